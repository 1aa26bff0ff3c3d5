//! A model's rules and mistakes, in a pupil's words.

use crate::model::{Chances, Edges, Model, Movement, Scope, Sentence, SettingId};
use crate::text::{listed, pluralise};

/// Such as "25%" or "0.05%".
fn share(chance: f64) -> String {
    format!("{}%", (chance * 1e8).round() / 1e6)
}

fn plurals(model: &Model, series: &[usize], conjunction: &str) -> String {
    listed(&Vec::from_iter(series.iter().map(|&one| model.plural(one).to_lowercase())), conjunction)
}

pub fn world(model: &Model) -> Vec<String> {
    let edges = match model.edges {
        Edges::Walls => "Nothing can leave it.",
        Edges::Wrap => "What leaves one side comes in at the other.",
    };
    let Model { size, neighbours, .. } = model;
    vec![
        format!("The world is a grid of {} by {} cells. {edges}", size.width, size.height),
        format!(
            "A cell holds one creature at most, which can reach the {neighbours} cells beside it."
        ),
    ]
}

/// Rules that start with these keys are told together, in this order. Any others come last.
const TOPICS: [&[&str]; 6] = [
    &["eats", "move", "catch", "escape"],
    &["starve", "meal"],
    &["breed", "share", "birth", "offspring", "mutat"],
    &["infect"],
    &["become", "after", "lifespan", "death"],
    &["trait"],
];

/// It gives a short paragraph for each topic.
pub fn series(model: &Model, series: usize) -> Vec<String> {
    let is_its_own = |id: &SettingId| {
        matches!(id.scope, Scope::Species | Scope::Plants)
            && id.series == series
            && id.within.is_none()
    };
    let mut topics = vec![Vec::new(); TOPICS.len() + 1];
    for id in model.settings().filter(is_its_own) {
        let topic = TOPICS.iter().position(|keys| keys.iter().any(|key| id.key.starts_with(key)));
        topics[topic.unwrap_or(TOPICS.len())].extend(sentence(model, id));
    }
    topics.iter().filter(|topic| !topic.is_empty()).map(|topic| topic.join(" ")).collect()
}

pub fn habitat(model: &Model, index: usize) -> Vec<String> {
    let habitat = &model.habitats[index];
    let closed = (!habitat.closed_to.is_empty())
        .then(|| format!("No {} can go there.", plurals(model, &habitat.closed_to, "or")));
    let local = habitat.chances.iter().filter_map(|(id, chances)| {
        Some(format!(
            "{} there: {}",
            model.plural(id.series),
            with_chance(id.key, chances)?.to_lowercase()
        ))
    });
    closed.into_iter().chain(local).collect()
}

fn with_chance(key: &str, chances: &Chances) -> Option<String> {
    let what = match key {
        "move_chance" => "moving in a turn",
        "catch_chance" => "catching the prey that they go for",
        "escape_chance" => "getting away from a hunter",
        "breed_chance" => "breeding in a turn, once they are ready,",
        "death_chance" => "dying of other causes in a turn",
        "infect_chance" => "infecting each neighbour in a turn",
        "become_chance" => "changing in a turn, once they can,",
        "regrow_chance" => "growing back in each turn after the wait",
        "cover" => "a cell having a plant at the start",
        _ => return None,
    };
    Some(match chances {
        Chances::One(chance) => format!("The chance of {what} is {}.", share(*chance)),
        Chances::ByLevel(_) => format!(
            "The chance of {what} runs from {} at level 0 to {} at level 15.",
            share(chances.at(0)),
            share(chances.at(15))
        ),
    })
}

/// A rule with no words here has those of a report.
fn sentence(model: &Model, id: SettingId) -> Option<String> {
    let is_telling =
        matches!(id.key, "move" | "regrow" | "infect_chance") || !model.has_default(id);
    if !is_telling || model.unmet_need(id).is_some() {
        return None;
    }
    let (value, species) = (model.value(id), model.species.get(id.series));
    let turns = || pluralise(value.parse::<u64>().unwrap_or(0), "turn");
    let others = || Some(model.plural(model.find_series(&value).ok()?).to_lowercase());
    Some(match id.key {
        "count" | "optional" => return None,
        "regrow" => format!("A plant that is eaten needs {} to grow back.", turns()),
        "breed" if value == "1" => "They can breed in every turn, if there is room.".to_owned(),
        "breed" => format!("They can breed every {}, if there is room.", turns()),
        "starve" => format!("They starve after {} without a meal.", turns()),
        "eats" => format!("They eat {}.", plurals(model, &species?.eats, "and")),
        "move" => match (species?.movement, model.prey_of(id.series).next()) {
            (Movement::Stay, None) => "They stay where they are.",
            (Movement::Stay, Some(_)) => "They move only to catch prey.",
            (_, Some(_)) => "They go for prey that is beside them, and otherwise move at random.",
            (_, None) => "They move at random, a cell at a time.",
        }
        .to_owned(),
        "meal" => format!("A meal gives them food for {}.", turns()),
        "breed_reserve" => format!("They breed only with food left for {}.", turns()),
        "share_reserve" => "A parent gives half of its food to its young.".to_owned(),
        "birth" if value == "scatter" => "Young that land on a full cell die.".to_owned(),
        "birth" => "They breed as they move, and leave their young behind.".to_owned(),
        "offspring" => format!("Their young are {}.", others()?),
        "mutates_to" => {
            format!("Their young can be mutants, which are counted as “{}”.", others()?)
        }
        "mutation_chance" => format!("The chance of that is {}.", share(species?.mutation_chance)),
        "lifespan" => format!("They die of old age after {}.", turns()),
        "infects" => {
            format!("They infect the {} beside them.", plurals(model, &species?.infects, "and"))
        }
        "infects_as" => format!("Those that they infect become {}.", others()?),
        "becomes" => format!("They can become {}.", others()?),
        "after" => format!("That takes at least {}.", turns()),
        "trait" => format!(
            "Each has a level of {} from 0 to 15, which its young inherit.",
            value.to_lowercase()
        ),
        "trait_start" => {
            format!("Levels at the start: {}.", value.replace("..", " to ").replace(['[', ']'], ""))
        }
        "trait_change" => format!(
            "The chance that a young one is a level above or below its parent is {}.",
            share(species?.trait_change)
        ),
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
