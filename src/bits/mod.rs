//! The bit work that both engines share.
//!
//! An engine keeps one bit of many cells in a *vector*, each cell in a *lane* of its own, and so
//! plays them all with one instruction. No result depends on which instructions are used.

mod chance;
mod choice;
mod counter;
mod dice;
mod directions;
mod instructions;
mod job;
mod random;
mod sample;
mod unpack;
mod vector;
mod words;
#[cfg(target_arch = "x86_64")]
mod x86;

pub use chance::Chance;
pub use choice::{any_of, both, choose_any, choose_one, either};
pub use counter::{Counter, Digits, bits_to_hold, clear, set};
pub use dice::{DICE_VECTORS, Dice};
pub use directions::Directions;
pub use instructions::Instructions;
pub use job::Job;
pub use random::Stream;
pub use sample::mark_evenly;
pub use unpack::{Reading, Tiles};
pub use vector::{Bits, NARROW, Portable, Rotation, Shift, WIDE};
pub use words::{CacheLine, WORDS_IN_LINE, vectors};
