//! The settings of each `[[species]]`.

use super::row::Classic::{Any, OnlyDefault, When};
use super::row::Part::{Initialisation, Schedule, Submodel};
use super::row::Sentence::{Always, Never, UnlessDefault};
use super::row::{Role, Setting, owner, setting, turns};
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
        is_required: true),
    setting!(Species breed as "breed", TURNS, Rule, "after this many turns", Any,
        Always(Submodel, |wait, _, _| format!("It is ready to breed {} after its birth or its last offspring.", turns(wait))),
        noun: "breeding time", phrase: "after {}", is_required: true),
    setting!(Species starve as "starve", OPTIONAL_TURNS, Rule, "after this many without a meal",
        When(|model, species| model.species[species].starve.is_some() == (species == 1)),
        Always(Submodel, |reserve, _, _| match reserve {
            "none" => "It never starves.".into(),
            _ => format!("Its full reserve lasts {} without a meal, and it starves when that is used up.", turns(reserve)),
        }),
        noun: "starving time", phrase: "after {} without a meal"),
    setting!(Species eats as "eats", FOOD, Rule, "names, or none",
        When(|model, species| model.species[species].eats.len() == species),
        UnlessDefault(Submodel, diet),
        label: "eat", noun: "food"),
    setting!(Species movement as "move", MOVEMENT, Rule, "wander, roam or stay", OnlyDefault,
        Always(Submodel, |movement, _, _| match movement {
            "roam" => "It moves to an empty neighbour, chosen evenly.".into(),
            "stay" => "It stays where it is.".into(),
            _ => "It draws a direction, and moves there if that cell is empty.".into(),
        }),
        noun: "movement"),
    setting!(Species catch_chance as "catch_chance", CERTAINTY, Rule, "of catching the prey it chose", OnlyDefault,
        UnlessDefault(Submodel, |chance, _, _| {
            format!("It catches the prey that it chose with a chance of {chance}, and stays where it is if it misses.")
        }),
        needs: |model, species| model.prey_of(species).next().is_none().then_some("a species in eats")),
    setting!(Species meal as "meal", OPTIONAL_TURNS, Rule, "turns a meal adds; none fills up",
        When(|model, species| model.species[species].meal.is_none_or(|meal| Some(meal) >= model.species[species].starve)),
        Always(Submodel, |meal, _, _| match meal {
            "none" => "A meal fills the reserve.".into(),
            _ => format!("A meal adds {} to the reserve, up to full.", turns(meal)),
        }),
        label: "gain", phrase: "{} from a meal",
        needs: |model, species| needs_starve(model, species).or(model.species[species].eats.is_empty().then_some("eats"))),
    setting!(Species breed_chance as "breed_chance", CERTAINTY, Rule, "each turn, once it is ready", OnlyDefault,
        UnlessDefault(Submodel, |chance, _, _| format!("Once ready, it breeds with a chance of {chance} in each turn."))),
    setting!(Species breed_reserve as "breed_reserve", RESERVE, Rule, "the least with which it breeds", OnlyDefault,
        UnlessDefault(Submodel, |least, _, _| format!("To breed, it needs a reserve of at least {least}.")),
        needs: needs_starve),
    setting!(Species share_reserve as "share_reserve", SWITCH, Rule, "true gives the newborn half", OnlyDefault,
        UnlessDefault(Submodel, |_, _, _| "The newborn takes half of its parent’s reserve, rounded down.".into()),
        needs: needs_starve),
    setting!(Species birth as "birth", BIRTH, Rule, "beside, or behind as it moves", OnlyDefault,
        Always(Submodel, |birth, _, _| match birth {
            "behind" => "It breeds only as it moves, and leaves the newborn in the cell that it came from.".into(),
            _ => "The newborn goes in an empty neighbour, chosen evenly; with none, the parent stays ready.".into(),
        }),
        label: "give birth",
        needs: |model, index| {
            let species = &model.species[index];
            let never_moves = species.movement == Movement::Stay && model.prey_of(index).next().is_none();
            (never_moves && species.birth == Birth::Behind).then_some("a way to move")
        }),
    setting!(Species mutates_to as "mutates_to", OPTIONAL_SPECIES, Rule, "another species, or none", OnlyDefault,
        UnlessDefault(Submodel, |mutant, _, _| format!("A newborn may be of the species {mutant} instead.")),
        label: "mutate to", noun: "mutant"),
    setting!(Species mutation_chance as "mutation_chance", RISK, Rule, "that a newborn is a mutant", OnlyDefault,
        UnlessDefault(Submodel, |chance, _, _| format!("The chance of that is {chance}.")),
        needs: |model, species| model.species[species].mutates_to.is_none().then_some("mutates_to")),
    setting!(Species lifespan as "lifespan", OPTIONAL_TURNS, Rule, "at most this many turns, or none", OnlyDefault,
        UnlessDefault(Submodel, |age, _, _| format!("It dies of old age after {}.", turns(age))),
        label: "live", phrase: "for at most {}"),
    setting!(Species death_chance as "death_chance", RISK, Rule, "of dying anyway, each turn", OnlyDefault,
        UnlessDefault(Submodel, |chance, _, _| format!("In each turn, it dies of other causes with a chance of {chance}."))),
    setting!(Species optional as "optional", SWITCH, Rule, "true goes on without it", Any,
        UnlessDefault(Schedule, |_, model, species| {
            format!("A run goes on without {}.", model.plural(species).to_lowercase())
        })),
];

fn needs_starve(model: &Model, species: usize) -> Option<&'static str> {
    model.species[species].starve.is_none().then_some("starve")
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
