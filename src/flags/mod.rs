//! The flags that say what world or sweep to play, and the setups and plans that they make. The
//! `greenfly` program and the Python package both read them here, and so give the same results.

mod combinations;
mod design;
mod lands;
mod sweep_flags;
mod world_flags;
mod world_setup;

pub use sweep_flags::{PlannedSweep, SweepFlags, plan_sweep};
pub use world_flags::WorldFlags;
