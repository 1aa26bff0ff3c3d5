//! Charts and pictures, from series and worlds.

mod canvas;

pub mod creatures;
mod dark_canvas;
pub mod figure;
mod font;
mod frame_chart;
pub mod grid_image;
mod key;
mod legend;
pub mod picture;
pub mod populations;
mod raster;
pub mod render;
pub mod scale;
pub mod sheet;
mod sprites;
mod svg;
mod thinning;
pub mod ticks;
pub mod video;

pub use crate::colour::Rgb;

pub use raster::Raster;
