//! Statistics: pure functions, each naming its method.

mod correlation;
mod cycle;

pub use cycle::{CYCLE_WINDOW, Cycle, NoCycle, find_cycle};
