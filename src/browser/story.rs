//! What one cell holds, told as the story of its creature.

use super::protocol::Story;
use crate::grid::Position;
use crate::model::{CellState, Edges, Occupant};
use crate::simulation::WorldState;
use crate::text::{listed, pluralise};

/// `at` must be on the grid.
pub fn story(world: &WorldState, at: Position) -> Story {
    let (model, state) = (world.model(), world.state(at));
    let species = state.occupant.species();
    let mut sentences = species.map_or(Vec::new(), |species| creature(world, at, species, &state));
    let plants = model.plants.as_ref().filter(|_| state.occupant != Occupant::Rock);
    sentences.extend(plants.map(|plants| match state.has_plant {
        true => format!("The ground is covered in {}.", plants.name.to_lowercase()),
        false => format!("The ground is bare of {}.", plants.name.to_lowercase()),
    }));
    let habitat = model.habitats.get(usize::from(state.habitat));
    sentences
        .extend(habitat.map(|habitat| format!("The habitat is {}.", habitat.name.to_lowercase())));
    let title = match species {
        Some(species) => model.name(species),
        None if state.occupant == Occupant::Rock => "A rock",
        None => "An empty cell",
    };
    let has_trait = species.is_some_and(|species| model.species[species].trait_name.is_some());
    Story { title: title.to_owned(), species, level: has_trait.then_some(state.level), sentences }
}

fn creature(world: &WorldState, at: Position, index: usize, state: &CellState) -> Vec<String> {
    let (model, species) = (world.model(), &world.model().species[index]);
    let turns = |turns: u8| pluralise(turns, "turn");
    let within = |left: u8| match left {
        0 | 1 => "in the next turn".to_owned(),
        _ => format!("in {}", turns(left)),
    };
    let beside = neighbours(world, at);
    let near = |is_wanted: &dyn Fn(usize) -> bool| {
        let words =
            (0..model.species.len()).filter(|&other| is_wanted(other)).filter_map(|other| {
                let count = beside.iter().filter(|&&found| found == other).count();
                let name = if count == 1 { model.name(other) } else { model.plural(other) };
                (count > 0).then(|| format!("{count} {}", name.to_lowercase()))
            });
        Some(listed(&words.collect::<Vec<_>>(), "and")).filter(|words| !words.is_empty())
    };
    let is_threat = |other: usize| {
        model.species[other].eats.contains(&index) || model.species[other].infects.contains(&index)
    };
    let sentences = [
        species.trait_name.as_ref().map(|name| {
            format!("Its {} is {}, on a scale of 0 to 15.", name.to_lowercase(), state.level)
        }),
        species.starve.map(|full| match state.reserve >= full {
            true => format!("It is full, and can last {} without a meal.", turns(full)),
            false => format!("It will starve {} unless it eats.", within(state.reserve)),
        }),
        species.breed.map(|wait| {
            format!(
                "It will be ready to breed {}.",
                within(wait.saturating_sub(state.since_breeding))
            )
        }),
        species
            .lifespan
            .map(|most| format!("It is {} old, and can live for {most}.", turns(state.age))),
        species.becomes.map(|next| {
            let when = within(species.after.saturating_sub(state.age));
            format!("It can join the {} {when}.", model.plural(next).to_lowercase())
        }),
        near(&|other| species.eats.contains(&other))
            .map(|food| format!("Food is beside it: {food}.")),
        near(&is_threat).map(|threats| format!("Danger is beside it: {threats}.")),
        state.is_marked.then(|| "It has been caught and marked.".to_owned()),
    ];
    sentences.into_iter().flatten().collect()
}

/// The species of each creature beside a cell.
fn neighbours(world: &WorldState, at: Position) -> Vec<usize> {
    const STEPS: [[i32; 2]; 8] =
        [[1, 0], [0, 1], [-1, 0], [0, -1], [1, 1], [1, -1], [-1, 1], [-1, -1]];
    let (model, size) = (world.model(), world.size());
    let moved = |place: u32, step: i32, side: u32| match model.edges {
        Edges::Walls => place.checked_add_signed(step),
        Edges::Wrap => Some((place + side).checked_add_signed(step)? % side),
    };
    let species = |&[across, down]: &[i32; 2]| {
        let (x, y) = (moved(at.x, across, size.width)?, moved(at.y, down, size.height)?);
        world.occupant(Position::new(x, y))?.species()
    };
    STEPS[..usize::from(model.neighbours)].iter().filter_map(species).collect()
}
