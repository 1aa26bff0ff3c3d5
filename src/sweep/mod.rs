//! Many runs of many settings.
//!
//! A [`Plan`] says which runs there are. `play` turns each into a result, a `Summary` adds up the
//! results of one combination, and a `Report` says what the summaries show of each `Quantity`.
//! `columns` and
//! `series` write the CSV files, and `page` the HTML. None of that touches a file, a clock, a
//! thread or a signal: `batch` has all of those.

#[cfg(feature = "programs")]
mod batch;
mod columns;
mod findings;
mod groups;
#[cfg(any(feature = "browser", test))]
mod in_memory;
mod measure;
mod measure_summary;
mod outcomes;
mod page;
mod plan;
mod play;
mod quantity;
mod report;
mod result;
mod sample;
mod sentences;
#[cfg(feature = "programs")]
mod series;
mod summary;
#[cfg(test)]
mod tests;
pub mod vary;
mod words;

#[cfg(feature = "programs")]
pub use batch::{
    Folder, FullerReport, Shard, WrittenReport, join, play_piece, run_on_cluster, run_remaining,
    stored_plan, write_report,
};
pub use measure::measure_names;
pub use outcomes::Ending;
pub use plan::{Combination, Design, Plan, StartFile};
#[cfg(any(feature = "browser", test))]
pub use {in_memory::MemorySweep, quantity::Quantity, sample::Sample, summary::Summary};
