//! The settings of each `[[species]]`.

use super::row::Classic::{Any, OnlyDefault, When};
use super::row::Part::{Initialisation, Schedule, Submodel};
use super::row::Sentence::{Always, Never, UnlessDefault};
use super::row::{Role, Setting, chance, owner, setting, turns};
use crate::model::definition::{Birth, Model, Movement};
use crate::model::values;
use crate::text::listed;

#[rustfmt::skip]
pub static SETTINGS: &[Setting] = &[
    setting!(Species name as "name", NAME, Label, "the name of one", Any, Never, is_required: true),
    setting!(Species written_plural as "plural", PLURAL, Label, "the name of several", Any, Never),
    setting!(Species letter as "letter", LETTER, Label, "its mark on screens and maps", Any, Never),
    setting!(Species colour as "colour", COLOUR, Label, "#rrggbb", Any, Never),
    setting!(Species count as "count", AMOUNT, Start, "founders, or a share such as 5%", Any,
        Always(Initialisation, |count, model, species| {
            format!("The starting count of {} is {count}.", model.plural(species).to_lowercase())
        }),
        is_required: true,
        hint: "How many there are at the start."),
    setting!(Species breed as "breed", OPTIONAL_TURNS, Rule, "after this many turns",
        When(|model, species| model.species[species].breed.is_some()),
        Always(Submodel, |wait, _, _| match wait {
            "none" => "It never breeds.".into(),
            _ => format!("It is ready to breed {} after its birth or its last offspring.", turns(wait)),
        }),
        noun: "breeding time", phrase: "after {}",
        hint: "The turns between one birth and the next."),
    setting!(Species starve as "starve", OPTIONAL_TURNS, Rule, "after this many without a meal",
        When(|model, species| model.species[species].starve.is_some() == (species == 1)),
        Always(Submodel, |reserve, _, _| match reserve {
            "none" => "It never starves.".into(),
            _ => format!("Its full reserve lasts {} without a meal, and it starves when that is used up.", turns(reserve)),
        }),
        noun: "starving time", phrase: "after {} without a meal",
        hint: "The turns that one can last without a meal."),
    setting!(Species eats as "eats", FOOD, Rule, "names, or none",
        When(|model, species| model.species[species].eats.len() == species),
        UnlessDefault(Submodel, diet),
        label: "eat", noun: "food",
        hint: "Tick all that they feed on."),
    setting!(Species movement as "move", MOVEMENT, Rule, "wander, roam or stay", OnlyDefault,
        Always(Submodel, |movement, _, _| match movement {
            "roam" => "It moves to an empty neighbour, chosen evenly.".into(),
            "stay" => "It stays where it is.".into(),
            _ => "It draws a direction, and moves there if that cell is empty.".into(),
        }),
        noun: "movement",
        hint: "To wander is to try one direction. To roam is to find any free cell."),
    chance!(Species move_chance as "move_chance", CERTAINTY, Rule, "of moving, with no prey near",
        UnlessDefault(Submodel, |chance, _, _| format!("It makes that move with a chance of {chance}, and otherwise stays.")),
        needs: |model, species| (model.species[species].movement == Movement::Stay).then_some("move = wander or roam"),
        hint: "How likely one is to move when no prey is near."),
    chance!(Species catch_chance as "catch_chance", CERTAINTY, Rule, "of catching the prey it chose",
        UnlessDefault(Submodel, |chance, _, _| {
            format!("It catches the prey that it chose with a chance of {chance}, and stays where it is if it misses.")
        }),
        needs: |model, species| model.prey_of(species).next().is_none().then_some("a species in eats"),
        hint: "How likely a hunt is to end in a catch."),
    chance!(Species escape_chance as "escape_chance", RISK, Rule, "of getting away from a hunter",
        UnlessDefault(Submodel, |chance, _, _| {
            format!("It gets away from a hunter that would have caught it with a chance of {chance}, and both stay where they are.")
        }),
        needs: |model, species| (!model.is_eaten(species)).then_some("a species that eats it"),
        hint: "How likely one is to get away from a hunter."),
    setting!(Species meal as "meal", OPTIONAL_TURNS, Rule, "turns a meal adds; none fills up",
        When(|model, species| model.species[species].meal.is_none_or(|meal| Some(meal) >= model.species[species].starve)),
        Always(Submodel, |meal, _, _| match meal {
            "none" => "A meal fills the reserve.".into(),
            _ => format!("A meal adds {} to the reserve, up to full.", turns(meal)),
        }),
        label: "gain", phrase: "{} from a meal",
        needs: |model, species| needs_starve(model, species).or(model.species[species].eats.is_empty().then_some("eats")),
        hint: "The turns of life that one meal gives. With no limit, a meal fills it up."),
    chance!(Species breed_chance as "breed_chance", CERTAINTY, Rule, "each turn, once it is ready",
        UnlessDefault(Submodel, |chance, _, _| format!("Once ready, it breeds with a chance of {chance} in each turn.")),
        needs: needs_breed,
        hint: "How likely one is to breed in a turn, once it is ready."),
    setting!(Species breed_reserve as "breed_reserve", RESERVE, Rule, "the least with which it breeds", OnlyDefault,
        UnlessDefault(Submodel, |least, _, _| format!("To breed, it needs a reserve of at least {least}.")),
        needs: |model, species| needs_starve(model, species).or(needs_breed(model, species)),
        hint: "One breeds only if it has this many turns of food left."),
    setting!(Species share_reserve as "share_reserve", SWITCH, Rule, "true gives the newborn half", OnlyDefault,
        UnlessDefault(Submodel, |_, _, _| "The newborn takes half of its parent’s reserve, rounded down.".into()),
        needs: |model, species| needs_starve(model, species).or(needs_breed(model, species)),
        hint: "A parent gives half of its food to its young."),
    setting!(Species birth as "birth", BIRTH, Rule, "beside, behind, or scatter", OnlyDefault,
        Always(Submodel, |birth, _, _| match birth {
            "behind" => "It breeds only as it moves, and leaves the newborn in the cell that it came from.".into(),
            "scatter" => "It draws a direction for the newborn, which is lost unless that cell is empty. A loss restarts the wait.".into(),
            _ => "The newborn goes in an empty neighbour, chosen evenly; with none, the parent stays ready.".into(),
        }),
        label: "give birth",
        needs: |model, index| {
            let species = &model.species[index];
            let never_moves = species.movement == Movement::Stay && model.prey_of(index).next().is_none();
            (never_moves && species.birth == Birth::Behind).then_some("a way to move").or(needs_breed(model, index))
        },
        hint: "Young are put in a free cell beside it, left behind it, or scattered and lost if the cell is full."),
    setting!(Species offspring as "offspring", OPTIONAL_SPECIES, Rule, "another species, or none", OnlyDefault,
        UnlessDefault(Submodel, |young, _, _| format!("The newborn is of the species {young}.")),
        label: "give birth to", needs: needs_breed,
        hint: "Their young can be of another kind, as eggs are."),
    setting!(Species mutates_to as "mutates_to", OPTIONAL_SPECIES, Rule, "another species, or none", OnlyDefault,
        UnlessDefault(Submodel, |mutant, _, _| format!("A newborn may be of the species {mutant} instead.")),
        label: "mutate to", noun: "mutant", needs: needs_breed,
        hint: "The kind that a mutant young one belongs to."),
    setting!(Species mutation_chance as "mutation_chance", FIXED_RISK, Rule, "that a newborn is a mutant", OnlyDefault,
        UnlessDefault(Submodel, |chance, _, _| format!("The chance of that is {chance}.")),
        needs: |model, species| model.species[species].mutates_to.is_none().then_some("mutates_to").or(needs_breed(model, species)),
        hint: "How likely a young one is to be a mutant."),
    setting!(Species lifespan as "lifespan", OPTIONAL_TURNS, Rule, "at most this many turns, or none", OnlyDefault,
        UnlessDefault(Submodel, |age, _, _| format!("It dies of old age after {}.", turns(age))),
        label: "live", phrase: "for at most {}",
        hint: "The age, in turns, at which one dies of old age."),
    chance!(Species death_chance as "death_chance", RISK, Rule, "of dying anyway, each turn",
        UnlessDefault(Submodel, |chance, _, _| format!("In each turn, it dies of other causes with a chance of {chance}.")),
        hint: "How likely one is to die in each turn of something else, such as a spray, a net or the cold."),
    setting!(Species infects as "infects", SOME_SPECIES, Rule, "names, or none", OnlyDefault,
        UnlessDefault(Submodel, |hosts, _, _| {
            format!("In each turn, after moving, it tries to infect every neighbour of these species: {hosts}.")
        }),
        label: "infect", noun: "hosts",
        hint: "Tick all that can catch it from them."),
    chance!(Species infect_chance as "infect_chance", CERTAINTY, Rule, "for each neighbour, each turn",
        Always(Submodel, |chance, _, _| format!("Each try succeeds with a chance of {chance}.")),
        needs: needs_hosts,
        hint: "How likely each neighbour is to be infected in a turn."),
    setting!(Species infects_as as "infects_as", OPTIONAL_SPECIES, Rule, "what its hosts turn into", OnlyDefault,
        Always(Submodel, |infected, model, species| {
            let name = if infected == values::NONE { model.name(species) } else { infected };
            format!("One that is infected turns into the species {name}, and takes no part until the next turn.")
        }),
        label: "turn hosts into", noun: "infected stage", needs: needs_hosts,
        hint: "What an infected neighbour turns into."),
    setting!(Species becomes as "becomes", OPTIONAL_SPECIES, Rule, "another species, or none", OnlyDefault,
        UnlessDefault(Submodel, |next, _, _| format!("If it lives, it turns into the species {next}, with its timers started again.")),
        label: "become", noun: "next stage",
        hint: "The next stage of their life."),
    setting!(Species after as "after", TURNS, Rule, "the least age at which it does", OnlyDefault,
        Always(Submodel, |age, _, _| format!("It can do so once it has spent {} as this species.", turns(age))),
        label: "can change", noun: "age of change", phrase: "after {}", needs: needs_next_stage,
        hint: "The turns before one can move on to its next stage."),
    chance!(Species become_chance as "become_chance", CERTAINTY, Rule, "each turn, from that age",
        UnlessDefault(Submodel, |chance, _, _| format!("From then on, the chance is {chance} in each turn.")),
        needs: needs_next_stage,
        hint: "How likely one is to move on in a turn, once it is old enough."),
    setting!(Species trait_name as "trait", OPTIONAL_NAME, Start, "the name of what it inherits", OnlyDefault,
        UnlessDefault(Submodel, |name, _, _| format!(
            "It has a level of the trait “{name}”, from 0 to 15, which it passes to its young and to those that it infects. \
             A list of chances is spread evenly from level 0 to level 15, with straight lines between."
        )),
        label: "inherit",
        hint: "The name of something that young inherit, such as Speed."),
    setting!(Species trait_start as "trait_start", LEVELS, Rule, "founders' levels, such as 0..15", OnlyDefault,
        Always(Submodel, |levels, _, _| format!("One that inherits no level, such as a founder, draws it evenly from {levels}.")),
        noun: "starting level", needs: needs_trait,
        hint: "The levels of the first ones, such as 3 or 0..15."),
    setting!(Species trait_change as "trait_change", FIXED_RISK, Rule, "that a newborn's level differs", OnlyDefault,
        Always(Submodel, |chance, _, _| match chance {
            "0" => "A level is passed on unchanged.".into(),
            _ => format!("With a chance of {chance}, the level passed on is one higher or one lower, evenly, within 0 to 15."),
        }),
        needs: needs_trait,
        hint: "How likely a young one is to be a level above or below its parent."),
    setting!(Species trait_colour as "trait_colour", OPTIONAL_COLOUR, Label, "#rrggbb at level 15", OnlyDefault, Never,
        needs: needs_trait),
    setting!(Species optional as "optional", SWITCH, Rule, "true goes on without it", Any,
        UnlessDefault(Schedule, |_, model, species| {
            format!("A run goes on without {}.", model.plural(species).to_lowercase())
        }),
        hint: "The world goes on if they die out."),
];

fn needs_starve(model: &Model, species: usize) -> Option<&'static str> {
    model.species[species].starve.is_none().then_some("starve")
}

fn needs_breed(model: &Model, species: usize) -> Option<&'static str> {
    model.species[species].breed.is_none().then_some("breed")
}

fn needs_hosts(model: &Model, species: usize) -> Option<&'static str> {
    model.species[species].infects.is_empty().then_some("infects")
}

fn needs_next_stage(model: &Model, species: usize) -> Option<&'static str> {
    model.species[species].becomes.is_none().then_some("becomes")
}

fn needs_trait(model: &Model, species: usize) -> Option<&'static str> {
    model.species[species].trait_name.is_none().then_some("trait")
}

/// `food` lists names as the setting `eats` does.
fn diet(food: &str, model: &Model, _: usize) -> String {
    let eaten = food.split(", ").filter_map(|name| model.find_series(name).ok());
    let (prey, plants): (Vec<usize>, Vec<usize>) =
        eaten.partition(|&series| series < model.species.len());
    let plurals = |series: Vec<usize>| -> String {
        let plurals = series.into_iter().map(|series| model.plural(series).to_lowercase());
        listed(&plurals.collect::<Vec<_>>(), "and")
    };
    let hunting = |prey: &str| {
        format!(
            "It hunts {prey}: it chooses evenly among those beside it, and takes the cell of one \
             that it eats. It makes its usual move only with no prey beside it."
        )
    };
    match (&*plurals(prey), &*plurals(plants)) {
        ("", plants) => format!("It eats the {plants} in the cell where it stands after its move."),
        (prey, "") => hunting(prey),
        (prey, plants) => {
            format!(
                "{} If it catches nothing, it eats the {plants} where it stands.",
                hunting(prey)
            )
        }
    }
}
