//! File formats, a module each. They work on readers and writers, never on paths.

pub mod binary;
#[cfg(feature = "programs")]
pub mod design;
#[cfg(feature = "results")]
pub mod information;
#[cfg(feature = "results")]
pub mod land;
#[cfg(feature = "results")]
pub mod map;
#[cfg(feature = "results")]
pub mod model_file;
#[cfg(feature = "results")]
pub mod npy;
#[cfg(feature = "results")]
pub mod plain_text;
#[cfg(feature = "results")]
pub mod table;
pub mod world_file;
