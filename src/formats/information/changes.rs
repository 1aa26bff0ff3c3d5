//! What a user's edits came to, in words.

use std::collections::{BTreeMap, HashMap};

use crate::model::{Action, Layer, Occupant};
use crate::simulation::{Change, Conditions, Edit};
use crate::text::{pluralise, with_commas};

/// `before` holds the conditions that the changes were made to.
pub fn describe(changes: &[Change], before: &Conditions) -> String {
    let (after, model) = (before.after_all(changes), &before.model);
    let rule = |(id, new)| format!("{} from {} to {new}", model.setting_noun(id), model.value(id));
    let mut parts: Vec<String> = model.rule_changes(&after.model).into_iter().map(rule).collect();
    parts.extend(
        (before.seed != after.seed).then(|| format!("seed from {} to {}", before.seed, after.seed)),
    );
    parts.extend(
        (before.engine != after.engine)
            .then(|| format!("engine from {} to {}", before.engine, after.engine)),
    );
    let mut cells = HashMap::new();
    for change in changes {
        match &change.edit {
            Edit::Cells(layer, values) => {
                cells.extend(values.iter().map(|&(at, value)| ((*layer, at), value)))
            }
            Edit::Act(Action::Set(..)) | Edit::Rules(_) | Edit::Seed(_) | Edit::Engine(_) => {}
            Edit::Act(action) => parts.push(model.action_text(action)),
            Edit::Events(events) => {
                parts.push(format!("events to come: {}", model.events_text(events)))
            }
        }
    }
    let mut counts = BTreeMap::new();
    cells
        .into_iter()
        .for_each(|((layer, _), value)| *counts.entry((layer.key, value)).or_insert(0_u64) += 1);
    let mut take = |layer: Layer, value: i16| counts.remove(&(layer.key, value)).unwrap_or(0);
    for (index, species) in model.species.iter().enumerate() {
        let count = take(Layer::Species, index as i16);
        let name = if count == 1 { &species.name } else { &species.plural };
        parts.extend(
            (count > 0).then(|| format!("{} {} placed", with_commas(count), name.to_lowercase())),
        );
    }
    for (count, noun, verb) in [
        (take(Layer::Species, Layer::of_occupant(Occupant::Rock)), "rock", "placed"),
        (take(Layer::Species, Layer::of_occupant(Occupant::Empty)), "cell", "cleared"),
        (take(Layer::Plants, 1), "plant", "placed"),
        (take(Layer::Plants, 0), "plant", "removed"),
    ] {
        parts.extend((count > 0).then(|| format!("{} {verb}", pluralise(count, noun))));
    }
    for (index, habitat) in model.habitats.iter().enumerate() {
        let count = take(Layer::Habitat, index as i16);
        parts.extend(
            (count > 0).then(|| format!("{} made {}", pluralise(count, "cell"), habitat.name)),
        );
    }
    for layer in Layer::ALL {
        let count: u64 = counts
            .range((layer.key, i16::MIN)..=(layer.key, i16::MAX))
            .map(|(_, count)| count)
            .sum();
        parts.extend(
            (count > 0).then(|| format!("{} changed in {}", layer.key, pluralise(count, "cell"))),
        );
    }
    if parts.is_empty() { "nothing".to_owned() } else { parts.join("; ") }
}
