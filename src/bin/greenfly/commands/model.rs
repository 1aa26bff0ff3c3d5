//! `greenfly model`.

use anyhow::Result;

use greenfly::model::{PRESETS, Preset};
use greenfly::terminal::exit::print;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  greenfly model
  greenfly model meadow > mine.toml
  greenfly --model mine.toml")]
pub struct Arguments {
    /// The preset to print. With none, they are listed
    #[arg(value_name = "NAME", value_parser = Preset::named)]
    preset: Option<&'static Preset>,
}

pub fn main(arguments: Arguments) -> Result<()> {
    match arguments.preset {
        Some(preset) => print(preset.text),
        None => PRESETS
            .iter()
            .try_for_each(|preset| print(format!("{:18}{}\n", preset.name, preset.model().about))),
    }
}
