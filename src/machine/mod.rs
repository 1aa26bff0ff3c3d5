//! The cores and the memory that the program can use.

mod memory;
mod threads;

pub use memory::has_room_for;
pub use threads::{all_cores, with_threads_awake};
