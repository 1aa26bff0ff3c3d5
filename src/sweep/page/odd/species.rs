//! The rules of each species and of the plants, in sentences.

use super::values::Family;
use crate::text::listed;

pub fn submodels(family: &Family) -> Vec<String> {
    let species = (0..family.model.species.len()).map(|species| of_species(family, species));
    species.chain(of_plants(family)).collect()
}

fn turns(value: &str) -> String {
    format!("{value} turn{}", if value == "1" { "" } else { "s" })
}

fn of_species(family: &Family, species: usize) -> String {
    let model = family.model;
    let say = |key: &str, sentence: &dyn Fn(&str) -> String| {
        family.describe(Some(species), key, sentence)
    };
    // A setting with this value changes nothing, and so needs no sentence.
    let unless = |key: &str, usual: &str, sentence: &dyn Fn(&str) -> String| {
        say(key, &|value| if value == usual { String::new() } else { sentence(value) })
    };
    let hunts = family
        .combinations
        .iter()
        .any(|combination| combination.model.prey_of(species).next().is_some());
    let mover = if hunts { "With no prey beside it, it" } else { "It" };
    [
        format!("{}. ", model.name(species)),
        unless("eats", "none", &|food| diet(family, food)),
        unless("catch_chance", "1", &|chance| {
            format!("It catches the prey that it chose with a chance of {chance}, and stays where it is if it misses.")
        }),
        say("move", &|movement| match movement {
            "roam" => format!("{mover} moves to an empty neighbour, chosen evenly."),
            "stay" => format!("{mover} stays where it is."),
            _ => format!("{mover} draws a direction, and moves there if that cell is empty."),
        }),
        say("starve", &|reserve| match reserve {
            "none" => "It never starves.".to_owned(),
            _ => format!("Its full reserve lasts {} without a meal, and it starves when that is used up.", turns(reserve)),
        }),
        say("meal", &|meal| match meal {
            "none" if model.species[species].starve.is_none() || model.species[species].eats.is_empty() => String::new(),
            "none" => "A meal fills the reserve.".to_owned(),
            _ => format!("A meal adds {} to the reserve, up to full.", turns(meal)),
        }),
        say("breed", &|wait| format!("It is ready to breed {} after its birth or its last offspring.", turns(wait))),
        unless("breed_chance", "1", &|chance| format!("Once ready, it breeds with a chance of {chance} in each turn.")),
        unless("breed_reserve", "0", &|least| format!("To breed, it needs a reserve of at least {least}.")),
        say("birth", &|birth| match birth {
            "behind" => "It breeds only as it moves, and leaves the newborn in the cell that it came from.".to_owned(),
            _ => "The newborn goes in an empty neighbour, chosen evenly; with none, the parent stays ready.".to_owned(),
        }),
        unless("share_reserve", "false", &|_| "The newborn takes half of its parent’s reserve, rounded down.".to_owned()),
        unless("mutates_to", "none", &|mutant| format!("A newborn may be of the species {mutant} instead.")),
        unless("mutation_chance", "0", &|chance| format!("The chance of that is {chance}.")),
        unless("lifespan", "none", &|age| format!("It dies of old age after {}.", turns(age))),
        unless("death_chance", "0", &|chance| format!("In each turn, it dies of other causes with a chance of {chance}.")),
    ]
    .concat()
}

/// `food` lists names as the setting `eats` does.
fn diet(family: &Family, food: &str) -> String {
    let (model, series) = (family.model, family.model.series());
    let eaten: Vec<usize> =
        food.split(", ").filter_map(|name| model.find_series(name).ok()).collect();
    let (prey, plants): (Vec<usize>, Vec<usize>) =
        eaten.into_iter().partition(|&index| index < model.species.len());
    let plurals = |indices: &[usize]| -> Vec<String> {
        indices.iter().map(|&index| series[index].plural.to_lowercase()).collect()
    };
    let hunting = format!(
        "It hunts {}: it chooses evenly among those beside it, and takes the cell of one that it eats.",
        listed(&plurals(&prey), "and")
    );
    match (prey.is_empty(), &plurals(&plants)[..]) {
        (true, plants) => {
            format!("It eats the {} in the cell where it stands after its move.", plants.concat())
        }
        (false, []) => hunting,
        (false, plants) => format!(
            "{hunting} If it catches nothing, it eats the {} where it stands.",
            plants.concat()
        ),
    }
}

fn of_plants(family: &Family) -> Option<String> {
    let (plants, series) = (family.model.plants.as_ref()?, Some(family.model.species.len()));
    let wait =
        family.describe(series, "regrow", |wait| format!("A bare cell waits {}.", turns(wait)));
    let growth = family.describe(series, "regrow_chance", |chance| match chance {
        "1" => "Then a plant grows there.".to_owned(),
        _ => format!("Then a plant grows there with a chance of {chance} in each turn."),
    });
    Some(format!("{}. {wait}{growth}", plants.name))
}
