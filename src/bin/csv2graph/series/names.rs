//! Recognises the names that people give to columns.

pub const STEP: &str = "time timestep turn step tick t generation";
pub const CALENDAR: &str = "year month week day hour date";
const OTHER_TIME: &str = "winter summer season yr doy minute second iteration timestamp datetime";
/// These times are also things that are counted, or that head a count.
pub const TIME_OR_COUNT: &str = "tick winter summer";
pub const PREY: &str = "greenfly greenflies aphid hare rabbit sheep moose elk deer mouse mice prey";
pub const PREDATOR: &str = "ladybird ladybug lynx wolf wolves fox predator pred";
/// After the first pair, each is prey only beside its predator: fish, for one, also eat others.
pub const PAIRS: [[&str; 2]; 5] = [
    [PREY, PREDATOR],
    ["fish", "shark"],
    ["alga algae", "rotifer daphnia"],
    ["paramecium paramecia", "didinium"],
    ["host", "parasite parasitoid"],
];
pub const RUN: &str = "run runid replicate rep trial world seed";
/// Other things that a study repeats its counts for.
pub const GROUP: &str = "treatment experiment site plot location station tank scenario";
pub const SPECIES: &str = "species sp taxon animal organism variable series";
pub const COUNT: &str = "count value individual abundance density population number n total";
/// Things that are measured beside populations.
pub const MEASUREMENT: &str = "temp temperature rain rainfall precip precipitation snow humidity \
    ph ratio rate sd se stdev error lat latitude lon longitude effort";
pub const SUMMARY: &str = "total sum mean average min max median";
/// Words that do not change what a column counts.
const FILLER: &str = "count number num no n of population pop total id individual";

/// Splits a name into words in lower case. A capital letter also starts a word.
pub fn words(name: &str) -> Vec<String> {
    let mut spaced = String::new();
    for (letter, before) in name.chars().zip(" ".chars().chain(name.chars())) {
        if letter.is_uppercase() && before.is_lowercase() {
            spaced.push(' ');
        }
        spaced.push(if letter.is_alphanumeric() { letter } else { ' ' });
    }
    spaced.to_lowercase().split_whitespace().map(str::to_owned).collect()
}

pub fn is_in(list: &str, word: &str) -> bool {
    list.split(' ').any(|known| matches!(word.strip_prefix(known), Some("" | "s" | "es")))
}

pub fn mentions(name: &str, list: &str) -> bool {
    words(name).iter().any(|word| is_in(list, word)) || is_just(name, list)
}

/// Returns a name's words without its filler, or a unit in brackets.
fn main_words(name: &str) -> Vec<String> {
    let words = words(name.split('(').next().unwrap_or(name));
    words.into_iter().filter(|word| !is_in(FILLER, word)).collect()
}

/// Whether the name is a word of the list and nothing more.
pub fn is_just(name: &str, list: &str) -> bool {
    is_in(list, &main_words(name).concat())
}

pub fn is_same(name: &str, other: &str) -> bool {
    name.to_lowercase() == other.to_lowercase()
}

pub fn is_time(name: &str) -> bool {
    [STEP, CALENDAR, OTHER_TIME].iter().any(|list| is_just(name, list))
}

/// A number per day is no time.
pub fn mentions_time(name: &str) -> bool {
    [STEP, CALENDAR, OTHER_TIME].iter().any(|list| mentions(name, list)) && !mentions(name, "per")
}

/// Whether a name ends in a species, as `Snowshoe hare` does and `Wolf packs` does not.
pub fn is_population(name: &str) -> bool {
    let last = main_words(name).pop().filter(|_| !mentions(name, "per"));
    last.is_some_and(|word| PAIRS.as_flattened().iter().any(|list| is_in(list, &word)))
}

/// Whether it is written as greenfly's measures are, such as `rabbit.births`.
pub fn is_measure(name: &str) -> bool {
    let is_plain = !name.contains(|letter: char| letter.is_uppercase() || letter == ' ');
    is_plain && name.trim_matches('.').contains('.') && !is_population(name)
}

/// Whether it is named as the label of a run or of a species.
pub fn is_label(name: &str) -> bool {
    is_just(name, RUN) || is_just(name, SPECIES)
}

pub fn mentions_species(name: &str) -> bool {
    mentions(name, PREY) || mentions(name, PREDATOR)
}

/// Whether it is a name that programs give to their row numbers.
pub fn is_index(name: &str) -> bool {
    let names = ["", "unnamed0", "index", "id", "row", "rownames", "rowid"];
    name.is_ascii() && names.contains(&&*words(name).concat())
}

pub fn names_both_species(cells: &[String]) -> bool {
    let has = |ours: &str, theirs: &str| {
        cells.iter().any(|cell| mentions(cell, ours) && !mentions(cell, theirs))
    };
    has(PREY, PREDATOR) && has(PREDATOR, PREY)
}
