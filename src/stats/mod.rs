//! Statistics: pure functions, each naming its method.

mod correlation;
mod cycle;
mod run;

pub use cycle::{CYCLE_WINDOW, Cycle, NoCycle, find_cycle};
pub use run::Run;
