//! Runs a sweep in a folder, on threads or on a cluster.
//!
//! The folder holds the plan and a journal of finished runs. The files that users read are made
//! from those two alone, so threads, shards and interruptions cannot change them.

mod folder;
mod journal;
mod lands;
mod merge;
mod old_record;
mod plan_file;
mod record;
mod remote;
mod runner;
mod shard;
mod write;

pub use folder::{Folder, stored_plan};
pub use remote::{play_piece, run_on_cluster};
pub use runner::run_remaining;
pub use shard::Shard;
pub use write::{FullerReport, WrittenReport, join, write_report};
