//! Claiming file names, and writing so that no file is ever left half done.

mod draft;
mod folder;

pub use draft::{Draft, cannot_write, write_whole};
pub use folder::{claim_number, has_extension, newest_files, prepare_folder};
