//! The bit work under the rules.
//!
//! Cell (x, y) has the class (x + 2y) mod 5. Two cells of one class are at least three steps
//! apart and share no neighbour, so a whole class can act at once with the same result as one
//! creature after another. Each phase takes the classes in a freshly drawn order.
//!
//! A *site* is a group of 128 or 256 cells of one class, each in a *lane* of its own. A site
//! stores a few *planes*: vectors with a bit a lane. [`layout`] says which cell is where.
//!
//! A turn's result depends on the grid, the seed and the turn number alone: never on the
//! instruction set or the number of threads.

mod bits;
mod coil;
mod dice;
mod layout;
mod neighbourhood;
mod plan;
mod planes;
mod random;
mod row;
mod scatter;
mod schedule;
mod tiles;
mod ways;
mod work;
#[cfg(target_arch = "x86_64")]
mod x86;

pub(super) use bits::Bits;
pub(super) use dice::Dice;
pub(super) use neighbourhood::Neighbourhood;
pub(super) use planes::{Planes, Species};
pub(super) use scatter::scatter;
pub(super) use schedule::{play_turn, useful_threads};
pub(super) use work::Instructions;
