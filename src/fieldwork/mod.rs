//! Estimating a population as an ecologist would, in a world whose true numbers are known.
//!
//! Quadrats and catches only read a world. Marking is an edit, which changes nothing else, except
//! that a classic world moves to the general engine.

mod quadrats;
mod recapture;
mod repeats;
mod spread;
#[cfg(test)]
mod tests;
mod working;

pub use quadrats::{MOST_QUADRATS, Square, random_quadrats, transect};
pub use recapture::{Catch, Trapping, removing_marks};
pub use repeats::{Method, REPEATS, Repeats};
pub use spread::{Bins, Spread};
pub use working::Working;

use crate::bits::Stream;
use crate::simulation::WorldState;

/// It names the stream of the samples, apart from any that an engine uses.
const SAMPLES: u64 = 0x6669_656c << 32;

/// The chance in one sample of a world. Each `draw` gives another.
fn stream(world: &WorldState, draw: u64) -> Stream {
    Stream::of_turn(world.conditions().seed, world.turn()).branch(SAMPLES).branch(draw)
}
