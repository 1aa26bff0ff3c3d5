//! File formats, a module each. They work on readers and writers, never on paths.

pub mod binary;
#[cfg(feature = "programs")]
pub mod design;
pub mod information;
pub mod map;
pub mod model_file;
pub mod plain_text;
pub mod table;
pub mod world_file;
