//! Tests that need to see timers, or to choose the layout, the bands or the instructions.

mod chances;
mod comparison;
mod habitats;
mod infection;
mod life_stages;
mod order;
mod outcomes;
mod pictures;
mod properties;
mod statistics;
mod traits;

use super::*;

/// Makes a model from its top-level keys, and the keys of species that are named A, B, C and so on.
/// Semicolons separate the keys. A species has no founders and hardly breeds, unless its keys say
/// so.
fn model(top: &str, species: &[&str]) -> Model {
    let mut text = top.to_owned();
    for (name, keys) in ('A'..).zip(species) {
        text += &format!(";[[species]];name = '{name}';letter = '{name}';{keys}");
        for (key, value) in [("count =", 0), ("breed =", 255)] {
            if !keys.contains(key) {
                text += &format!(";{key} {value}");
            }
        }
    }
    Model::from_toml(&text.replace(';', "\n")).unwrap_or_else(|fault| panic!("{fault}\n{text}"))
}

/// The ways in which the engine can hold and play a grid. A small grid can be given any of them.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Arrangement {
    /// The engine chooses, so the grid is packed if it can be.
    Usual,
    /// The tiles are as small as they can be, and nearly all edge.
    SmallTiles,
    /// The tiles are tall, and have as many bands as that allows. A tall grid has two rows of them.
    Banded,
}

impl Arrangement {
    const ALL: [Self; 3] = [Self::Usual, Self::SmallTiles, Self::Banded];

    fn empty(self, model: &Model, seed: u64) -> Ecosystem {
        let wraps = model.edges == Edges::Wrap;
        let layout = match self {
            Self::Usual => layout_of(model),
            Self::SmallTiles => Layout::with_tiles(model.size, wraps, 7, 36),
            Self::Banded => {
                Layout::with_tiles(model.size, wraps, 5, 1 + usize::from(model.size.height > 100))
            }
        };
        let mut world = Ecosystem::with_layout(model, seed, layout).unwrap();
        if self == Self::Banded {
            let bands = &mut Arc::get_mut(&mut world.engine).unwrap().bands;
            bands.count = bands.most().max(1);
        }
        world
    }
}

fn creature(species: u8) -> CellState {
    CellState { occupant: Occupant::Creature(species), reserve: 255, ..CellState::default() }
}

fn states(world: &Ecosystem) -> Vec<CellState> {
    world.size().positions().map(|at| world.state(at)).collect()
}
