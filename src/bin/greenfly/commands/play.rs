use std::path::PathBuf;

use anyhow::{Result, bail};

use crate::screen;
use crate::screen::{DisplayMode, Pace};
use greenfly::flags::WorldFlags;
use greenfly::formats::table::TableKind;
use greenfly::game::Game;
use greenfly::machine::signals::Stopped;
use greenfly::terminal;
use greenfly::terminal::exit::{Usage, print, tell};
use greenfly::text::{CommandLine, display_path, whole_number, with_commas};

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
    if let Some(terminal) = terminal::terminal_needed() {
        bail!(Usage(format!("the game needs {terminal}; without one, use `greenfly run`")));
    }
    let pace = Pace { speed: arguments.speed, mode: arguments.display_mode };
    let (mut game, signal) = screen::play(Game::new(&arguments.output)?, first_world, pace)?;
    game.remember_world();
    let recorded = game.stop_recording();
    finish(&mut game)?;
    recorded?;
    let listed = list_files(&game, &game.recordings);
    signal.map_or(listed, |signal| Err(Stopped(signal).into()))
}

/// Writes the last of the files. If their folder has failed, it tries to save them elsewhere.
pub fn finish(game: &mut Game) -> Result<()> {
    game.worlds.finish();
    let Err(error) = game.write_everything() else {
        game.take_notice().into_iter().for_each(tell);
        return Ok(());
    };
    let rescue = tempfile::Builder::new().prefix("greenfly-").tempdir();
    match rescue {
        Ok(folder) if game.move_to(folder.path()).is_ok() => {
            tell(format!("The whole game is saved in {} instead.", display_path(&folder.keep())));
        }
        _ => game.sections().iter().for_each(tell),
    }
    Err(error)
}

/// Beyond this many, a game's files of one kind are counted instead of named.
const MOST_TABLES_NAMED: usize = 8;

pub fn list_files(game: &Game, others: &[PathBuf]) -> Result<()> {
    let Some(report) = game.report_path() else {
        return Ok(());
    };
    let wrote = |path: &PathBuf| match path.is_file() {
        true => print(format!("Wrote {}\n", display_path(path))),
        false => {
            tell(format!("note: {} was written, but is no longer there", display_path(path)));
            Ok(())
        }
    };
    wrote(&report)?;
    let tables = game.tables(TableKind::Counts);
    let measures = game.tables(TableKind::Measures);
    for (paths, plural) in [(&tables, "Tables"), (&measures, "Measures files")] {
        match &paths[..] {
            [first, .., last] if paths.len() > MOST_TABLES_NAMED => {
                let (count, [first, last]) =
                    (with_commas(paths.len() as u64), [first, last].map(|path| display_path(path)));
                print(format!("Wrote {count} {plural}, {first} to {last}\n"))?;
            }
            _ => paths.iter().try_for_each(wrote)?,
        }
    }
    let command = CommandLine::next_step("csv2graph", &[]);
    let command = match tables.len() > MOST_TABLES_NAMED {
        true => command.wildcard(game.folder(), &game.table_pattern()),
        false => tables.iter().chain(&measures).fold(command, |command, table| command.path(table)),
    };
    others.iter().try_for_each(wrote)?;
    tell(format!("To draw the graphs: {command}"));
    Ok(())
}
