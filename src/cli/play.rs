use std::path::PathBuf;

use anyhow::{Result, bail};

use super::exit::{Usage, print, tell};
use super::world_flags::WorldFlags;
use crate::game::Game;
use crate::signals::Stopped;
use crate::text::{shell_word, shown, whole_number};
use crate::tui;
use crate::tui::game::{DisplayMode, Pace};

#[derive(clap::Args)]
#[group(skip)]
pub struct Arguments {
    /// Turns that Enter passes
    #[arg(long, value_name = "N", default_value = "1", value_parser = |text: &str| whole_number(text, Pace::SPEEDS))]
    speed: u64,

    /// 0 draws every grid; 1 draws only the last of each batch
    #[arg(long, value_name = "0|1", default_value = "0", value_parser = DisplayMode::parse)]
    display_mode: DisplayMode,

    /// The folder for the game's files
    #[arg(long, value_name = "DIR", default_value = "output")]
    output: PathBuf,

    #[command(flatten)]
    world: WorldFlags,
}

pub fn main(arguments: Arguments) -> Result<()> {
    let first_world =
        (arguments.world != WorldFlags::default()).then(|| arguments.world.setup()).transpose()?;
    if !tui::is_interactive() {
        bail!(Usage(
            "the game needs a terminal for its input and output; without one, use `greenfly run`"
                .to_owned()
        ));
    }
    let pace = Pace { speed: arguments.speed, mode: arguments.display_mode };
    let (mut game, signal) =
        tui::game::play(Game::new(&arguments.output)?, first_world, arguments.world.preset, pace)?;
    game.remember_world();
    let recorded = game.stop_recording();
    finish(&mut game)?;
    recorded?;
    let listed = list_files(&game, &game.recordings);
    signal.map_or(listed, |signal| Err(Stopped(signal).into()))
}

/// Writes the last of the files. If their folder has failed, it tries to save them elsewhere.
pub fn finish(game: &mut Game) -> Result<()> {
    game.finish_world();
    let Err(error) = game.write() else {
        return Ok(());
    };
    let rescue = tempfile::Builder::new().prefix("greenfly-").tempdir();
    match rescue {
        Ok(folder) if game.move_to(folder.path()).is_ok() => {
            tell(format!("The whole game is saved in {} instead.", shown(&folder.keep())));
        }
        _ => game.sections().iter().for_each(tell),
    }
    Err(error)
}

pub fn list_files(game: &Game, others: &[PathBuf]) -> Result<()> {
    let paths = game.paths();
    let Some((_, tables)) = paths.split_first() else {
        return Ok(());
    };
    for path in paths.iter().chain(others) {
        print(format!("Wrote {}\n", shown(path)))?;
    }
    let tables: Vec<String> = tables.iter().map(|table| shell_word(table)).collect();
    tell(format!("To draw the graphs: csv2graph {}", tables.join(" ")));
    Ok(())
}
