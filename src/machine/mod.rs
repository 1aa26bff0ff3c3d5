//! What the program runs on: its cores, its memory, its signals and a cluster.

#[cfg(feature = "programs")]
pub mod cluster;
mod memory;
#[cfg(feature = "programs")]
pub mod signals;
mod threads;

pub use memory::{OutOfMemory, check_memory, has_room_for, reserve, try_to_vec};
pub use threads::{all_cores, with_threads_awake};
