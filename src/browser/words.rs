//! A model's rules and mistakes, in a pupil's words.

use crate::model::{Chances, Edges, Model, Movement, Scope, Sentence, SettingId};
use crate::text::{listed, pluralise};

/// Such as "25%" or "0.05%".
fn share(chance: f64) -> String {
    format!("{}%", (chance * 1e8).round() / 1e6)
}

/// Such as "a 25% chance", or "a chance from 90% at level 0 to 0% at level 15".
fn chance(chances: &Chances) -> String {
    match chances {
        Chances::One(chance) => format!("a chance of {}", share(*chance)),
        Chances::ByLevel(_) => format!(
            "a chance that runs from {} at level 0 to {} at level 15",
            share(chances.at(0)),
            share(chances.at(15))
        ),
    }
}

fn plurals(model: &Model, series: &[usize]) -> String {
    listed(&Vec::from_iter(series.iter().map(|&one| model.plural(one).to_lowercase())), "and")
}

pub fn world(model: &Model) -> Vec<String> {
    let edges = match model.edges {
        Edges::Walls => "Nothing can leave it.",
        Edges::Wrap => "What leaves one side comes in at the other.",
    };
    vec![
        format!(
            "The world is a grid of {} by {} cells. {edges}",
            model.size.width, model.size.height
        ),
        format!(
            "A cell holds one creature at most. In each turn, a creature can reach the {} cells beside it.",
            model.neighbours
        ),
    ]
}

pub fn series(model: &Model, series: usize) -> Vec<String> {
    let is_its_own = |id: &SettingId| {
        matches!(id.scope, Scope::Species | Scope::Plants)
            && id.series == series
            && id.within.is_none()
    };
    model.settings().filter(is_its_own).filter_map(|id| sentence(model, id)).collect()
}

pub fn habitat(model: &Model, index: usize) -> Vec<String> {
    let habitat = &model.habitats[index];
    let closed = (!habitat.closed_to.is_empty()).then(|| {
        format!("No {} can go there.", plurals(model, &habitat.closed_to).replace(" and ", " or "))
    });
    let local = habitat.chances.iter().filter_map(|(id, chances)| {
        Some(format!("{} there: {}", model.plural(id.series), with_chance(id.key, chances)?))
    });
    closed.into_iter().chain(local).collect()
}

fn with_chance(key: &str, chances: &Chances) -> Option<String> {
    let what = match key {
        "move_chance" => "In a turn, one moves",
        "catch_chance" => "A hunt succeeds",
        "escape_chance" => "One gets away from a hunter",
        "breed_chance" => "One that is ready breeds",
        "death_chance" => "In a turn, one dies of other causes",
        "infect_chance" => "In a turn, each neighbour is infected",
        "become_chance" => "In a turn, one that is old enough changes",
        "regrow_chance" => "In a turn, one that is ready grows back",
        "cover" => "A cell starts with one",
        _ => return None,
    };
    Some(format!("{what} with {}.", chance(chances)))
}

/// A rule with no words here has those of a report.
fn sentence(model: &Model, id: SettingId) -> Option<String> {
    let is_telling =
        matches!(id.key, "move" | "regrow" | "infect_chance") || !model.has_default(id);
    if !is_telling || model.unmet_need(id).is_some() || id.key == "count" {
        return None;
    }
    let value = model.value(id);
    let turns = || pluralise(value.parse::<u64>().unwrap_or(0), "turn");
    let (species, other) = (model.species.get(id.series), value.to_lowercase());
    Some(match id.key {
        "regrow" => format!("Once eaten, it needs {} to grow back.", turns()),
        "breed" => {
            format!("One can have a young one every {}, if there is room beside it.", turns())
        }
        "starve" => format!("One starves after {} without a meal.", turns()),
        "eats" => format!("They eat {}.", plurals(model, &species?.eats)),
        "move"
            if species?.movement == Movement::Stay && model.prey_of(id.series).next().is_none() =>
        {
            "They stay where they are.".to_owned()
        }
        "move" if species?.movement == Movement::Stay => "They move only to catch prey.".to_owned(),
        "move" if model.prey_of(id.series).next().is_some() => {
            "They go for prey that is beside them, and otherwise move at random.".to_owned()
        }
        "move" => "They move at random, a cell at a time.".to_owned(),
        "meal" => format!("A meal gives it food for {}.", turns()),
        "breed_reserve" => format!("It breeds only if it has food left for {}.", turns()),
        "share_reserve" => "A parent gives half of its food to its young.".to_owned(),
        "birth" if value == "scatter" => "A young one dies if it lands on a full cell.".to_owned(),
        "birth" => "It breeds as it moves, and leaves its young behind it.".to_owned(),
        "offspring" => format!("Its young are of another kind: {other}."),
        "mutates_to" => format!("A young one can be a mutant: {other}."),
        "mutation_chance" => format!("The chance of that is {}.", share(species?.mutation_chance)),
        "infects" => format!("They infect the {} beside them.", plurals(model, &species?.infects)),
        "infects_as" => format!("One that they infect turns into this: {other}."),
        "becomes" => format!("In time, one turns into this: {other}."),
        "after" => format!("That takes at least {}.", turns()),
        "trait" => format!("Each has a level of {other} from 0 to 15, which its young inherit."),
        "trait_start" => {
            format!("The first ones have these levels: {}.", value.replace("..", " to "))
        }
        "trait_change" => format!(
            "A young one is a level above or below its parent with a chance of {}.",
            share(species?.trait_change)
        ),
        "optional" => return None,
        key => match (model.chances(id).and_then(|chances| with_chance(key, chances)), id.sentence)
        {
            (Some(words), _) => words,
            (None, Sentence::Always(_, words) | Sentence::UnlessDefault(_, words)) => {
                words(&value, model, id.series)
            }
            (None, Sentence::Never) => return None,
        },
    })
}

/// Gives a message such as `fox.breed=0: must be…` the label that the setting's control has.
pub fn with_label(model: &Model, message: String) -> String {
    let reworded = || {
        let (name, rest) = message.split_once('=')?;
        let (id, (value, fault)) = (model.find_setting(name).ok()?, rest.split_once(": ")?);
        Some(match fault.starts_with("must") {
            _ if value.contains('=') => fault.to_owned(),
            true => format!("“{}” {fault}", model.setting_label(id)),
            false => format!("“{}” cannot be {value}: {fault}", model.setting_label(id)),
        })
    };
    reworded().unwrap_or(message)
}
