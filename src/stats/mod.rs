//! Statistics: pure functions, each naming its method.

mod abundance;
mod association;
mod autocorrelation;
mod correlation;
mod cycle;
mod diversity;
mod log_rank;
mod moments;
mod proportion;
mod pulse;
mod quadrature;
mod run;
mod survival;

pub use abundance::{Recapture, density_times_area};
pub use association::Association;
pub use cycle::{CYCLE_WINDOW, Cycle, NoCycle, SharedCycle, find_cycle};
pub use diversity::{simpson_complement, simpson_reciprocal};
pub use log_rank::{LogRank, log_rank};
pub use moments::{Anova, Moments};
pub use proportion::{wilson, wilson_of_share};
pub use run::Run;
pub use survival::Lifetimes;

/// The normal distribution's 97.5th percentile.
const Z_95: f64 = 1.959_963_984_540_054;

/// An estimate and its 95% confidence interval.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Interval<T> {
    pub value: T,
    pub low: T,
    pub high: T,
}
