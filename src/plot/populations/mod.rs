//! The figures that `csv2graph` draws.

mod colours;
mod cycle;
mod drawing;
mod over_time;
mod phase;
#[cfg(test)]
mod tests;

pub use colours::colours_of;
pub use cycle::cycle_in_words;
pub use drawing::{FittedCurves, LabelledRun, Populations, Quantity, Style};
