//! A game: its worlds in order, their histories and their files. The screen and `greenfly run`
//! both play through [`Game`], so they cannot disagree.

mod files;
mod names;
mod open;
mod recording;
mod saves;
mod state;
mod table_file;
#[cfg(test)]
mod tests;

pub use names::{game_number, is_game_file};
pub use open::{open_land, open_map, open_model, open_saved, random_seed};
pub use recording::Recording;
pub use saves::{SaveFormat, last_world, model_files, saved_worlds};
pub use state::Game;
