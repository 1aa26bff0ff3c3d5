use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Result, bail};

use super::exit::{Usage, print, tell};
use super::world_flags::WorldFlags;
use super::{play, progress, values};
use crate::formats::map;
use crate::game::{Game, Timeline, all_cores, is_game_file};
use crate::signals::StopFlag;
use crate::store::{Draft, write_whole};
use crate::text::{grouped, shown};

/// Between writes to the Table, and looks at the signals.
const TIME_SLICE: Duration = Duration::from_millis(80);

#[derive(clap::Args)]
#[command(after_help = "Examples:
  greenfly run --seed 7 --turns 500
  greenfly run --size 1000x1000 --ladybird-starve 4 --output results
  greenfly run --map garden.txt --save after.txt")]
pub struct Arguments {
    /// Run until this turn, or until the world stops
    #[arg(long, value_name = "N", default_value = "1000", value_parser = values::turns)]
    turns: u64,

    /// The result is the same with any number [default: all cores]
    #[arg(long, value_name = "N", value_parser = values::threads)]
    threads: Option<usize>,

    /// The folder for the Information report and the Table
    #[arg(long, value_name = "DIR", default_value = "output")]
    output: PathBuf,

    /// Write the last state: .txt a map. May be repeated
    #[arg(long, value_name = "FILE")]
    save: Vec<PathBuf>,

    #[command(flatten)]
    world: WorldFlags,
}

pub fn main(arguments: Arguments) -> Result<()> {
    let setup = arguments.world.setup()?;
    for path in &arguments.save {
        check_save_name(path)?;
    }
    let mut game = Game::new(&arguments.output)?;
    for path in &arguments.save {
        Draft::new(path)?;
    }
    let timeline = Timeline::new(setup, arguments.threads.unwrap_or_else(all_cores))?;
    let stop = StopFlag::watch()?;
    game.start(timeline);

    let played = play_until(&mut game, arguments.turns, &stop);
    let saved = game
        .current()
        .map_or(Ok(()), |timeline| arguments.save.iter().try_for_each(|path| save(timeline, path)));
    let turn = game.current().map_or(0, |timeline| timeline.world().turn());
    play::finish(&mut game).and(played).and(saved)?;
    if stop.signal().is_some() {
        tell(format!("Stopped at turn {}; the files are complete up to there.", grouped(turn)));
    }
    let printed = game.sections().iter().try_for_each(|section| print(format!("{section}\n")));
    let printed = printed.and_then(|()| play::list_files(&game));
    stop.check()?;
    printed
}

fn play_until(game: &mut Game, last_turn: u64, stop: &StopFlag) -> Result<()> {
    let bar = progress::bar(last_turn, "turns");
    loop {
        game.write()?;
        let Some(timeline) = game.current_mut() else {
            return Ok(());
        };
        if timeline.world().turn() >= last_turn || timeline.is_at_end() || stop.signal().is_some() {
            return Ok(());
        }
        bar.set_position(timeline.world().turn());
        timeline.go_towards(last_turn, Instant::now() + TIME_SLICE)?;
    }
}

fn check_save_name(path: &Path) -> Result<()> {
    if !path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("txt")) {
        bail!(Usage(format!("--save {}: the name must end in .txt", shown(path))));
    }
    if is_game_file(path) {
        bail!(Usage(format!(
            "--save {}: that is a result of an earlier game; choose another name",
            shown(path)
        )));
    }
    Ok(())
}

fn save(timeline: &Timeline, path: &Path) -> Result<()> {
    let world = timeline.world();
    write_whole(path, |out| map::write(out, world.size(), |at| world.cell(at)))
}
