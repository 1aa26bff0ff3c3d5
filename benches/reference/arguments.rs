//! Writes one of the crate's models as the plain program's words. The benchmark and the engine's
//! tests both include this file.
//!
//! The plain program has no maps, rocks or events, and it scatters a habitat whatever its `patch`.

use std::fmt::Display;

use super::model::{Chances, Model, Order};

const CHANCES: [&str; 9] = [
    "move_chance",
    "catch_chance",
    "escape_chance",
    "infect_chance",
    "become_chance",
    "breed_chance",
    "death_chance",
    "cover",
    "regrow_chance",
];

pub fn arguments(model: &Model) -> String {
    let land = model.land.iter().flat_map(|land| land.rows()).map(list);
    let order = if model.order == Order::Together { Vec::new() } else { model.species_in_order() };
    let covered = &model.covered_cells()[1..model.habitats.len().max(1)];
    let mut pairs = vec![
        ("width", model.size.width.to_string()),
        ("height", model.size.height.to_string()),
        ("edges", format!("{:?}", model.edges)),
        ("neighbours", model.neighbours.to_string()),
        ("ages", format!("{:?}", model.ages)),
        ("order", list(order)),
        ("land", land.collect::<Vec<_>>().join("/")),
        ("scattered", list(covered)),
    ];
    if let Some(plants) = &model.plants {
        pairs.push(("regrow", plants.regrow.to_string()));
        pairs.extend(chances(model, model.species.len()));
    }
    for (index, (species, count)) in model.species.iter().zip(model.scattered()).enumerate() {
        let habitats = model.habitats.iter().enumerate();
        let closed = habitats.filter(|(_, habitat)| habitat.closed_to.contains(&index));
        let levels = species.trait_name.iter().flat_map(|_| species.trait_start.iter());
        pairs.extend([
            ("species", index.to_string()),
            ("count", count.to_string()),
            ("optional", (species.optional || model.keep_going).to_string()),
            ("closed", list(closed.map(|(habitat, _)| habitat))),
            ("eats", list(model.prey_of(index))),
            ("grazes", model.grazes(index).to_string()),
            ("move", format!("{:?}", species.movement)),
            ("starve", list(species.starve)),
            ("meal", list(species.meal)),
            ("breed", list(species.breed)),
            ("breed_reserve", species.breed_reserve.to_string()),
            ("share_reserve", species.share_reserve.to_string()),
            ("birth", format!("{:?}", species.birth)),
            ("offspring", list(species.offspring)),
            ("mutates_to", list(species.mutates_to)),
            ("mutation_chance", species.mutation_chance.to_string()),
            ("lifespan", list(species.lifespan)),
            ("infects", list(&species.infects)),
            ("infects_as", list(species.infects_as)),
            ("becomes", list(species.becomes)),
            ("after", species.after.to_string()),
            ("trait_start", list(levels)),
            ("trait_change", species.trait_change.to_string()),
        ]);
        pairs.extend(chances(model, index));
    }
    let given = pairs.iter().filter(|(_, value)| !value.is_empty());
    given.map(|(key, value)| format!("{key}={value}").to_lowercase()).collect::<Vec<_>>().join(" ")
}

/// Each chance has its list for each habitat, as in `0.7,0/0.2`.
fn chances(model: &Model, series: usize) -> [(&'static str, String); CHANCES.len()] {
    let points = |chances: &Chances| match chances {
        Chances::One(chance) => chance.to_string(),
        Chances::ByLevel(points) => list(points.iter()),
    };
    CHANCES.map(|key| {
        let by_habitat = model.chances_by_habitat(series, key).into_iter().map(points);
        (key, by_habitat.collect::<Vec<_>>().join("/"))
    })
}

fn list(items: impl IntoIterator<Item = impl Display>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(",")
}
