use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::Result;

use super::play;
use super::run_json::JsonReport;
use greenfly::flags::WorldFlags;
use greenfly::game::{Game, Recording, SaveFormat};
use greenfly::machine::all_cores;
use greenfly::machine::signals::StopFlag;
use greenfly::plot::video::VideoFormat;
use greenfly::store::{Draft, write_whole};
use greenfly::terminal::exit::{print, tell};
use greenfly::terminal::values::format_of;
use greenfly::terminal::{progress, values};
use greenfly::text::with_commas;
use greenfly::timeline::Timeline;

/// The time between writes to the Table, and between looks at the signals.
const TIME_SLICE: Duration = Duration::from_millis(80);

#[derive(clap::Args)]
#[command(after_help = "Examples:
  greenfly run --seed 7 --turns 500
  greenfly run --size 1000x1000 --ladybird-starve 4 --output results
  greenfly run --map garden.txt --save after.world --save after.png
  greenfly run --load after.world --turns 2000
  greenfly run --preset waves --turns 200 --record waves.gif --record-chart")]
pub struct Arguments {
    /// Run until this turn, or until the world stops
    #[arg(long, value_name = "N", default_value = "1000", value_parser = values::turns)]
    turns: u64,

    /// The result is the same with any number [default: all cores]
    #[arg(long, value_name = "N", value_parser = values::threads)]
    threads: Option<usize>,

    /// The folder for the Information report, the Table and any Measures file
    #[arg(long, value_name = "DIR", default_value = "output")]
    output: PathBuf,

    /// Write the last state: .txt a map, .png a picture, .world all that is needed to go on. May be repeated
    #[arg(long, value_name = "FILE")]
    save: Vec<PathBuf>,

    /// Write a frame for every turn: .gif, or .mp4 if ffmpeg is installed
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,

    /// Put the population chart beside the grid in the recording
    #[arg(long, requires = "record")]
    record_chart: bool,

    /// Print the report as one JSON object
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    world: WorldFlags,
}

pub fn main(arguments: Arguments) -> Result<()> {
    let setup = arguments.world.setup()?;
    let saves = arguments
        .save
        .iter()
        .map(|path| Ok((path, format_of("--save", path, &SaveFormat::EXTENSIONS)?)));
    let saves = saves.collect::<Result<Vec<_>>>()?;
    let video_formats = [("gif", VideoFormat::Gif), ("mp4", VideoFormat::Mp4)];
    let video = arguments
        .record
        .as_ref()
        .map(|path| format_of("--record", path, &video_formats))
        .transpose()?;
    video.map(VideoFormat::check).transpose()?;
    for path in &arguments.save {
        values::not_a_game_name("--save", path, &arguments.output)?;
    }
    if setup.model().plants.is_some() && saves.iter().any(|(_, format)| *format == SaveFormat::Map)
    {
        tell("note: a .txt map has the creatures and the rocks, but not the plants; save a .world to keep those".to_owned());
    }
    let outputs: Vec<&Path> =
        arguments.save.iter().chain(&arguments.record).map(PathBuf::as_path).collect();
    values::distinct(&outputs)?;
    let mut game = Game::new(&arguments.output)?;
    for path in outputs {
        Draft::new(path)?;
    }
    let first_turn = setup.first_turn();
    if first_turn > arguments.turns {
        tell(format!(
            "note: no turn is played: --turns is the turn to run until, \
             and the saved world is at turn {first_turn}"
        ));
    }
    game.worlds.start(Timeline::new(setup, arguments.threads.unwrap_or_else(all_cores))?);
    let stop = StopFlag::watch()?;

    let mut play = || {
        play_until(&mut game, first_turn, &stop)?;
        if let (Some(path), Some(format), Some(timeline)) =
            (&arguments.record, video, game.current())
        {
            game.recording = Some(Recording::start(
                Draft::new(path)?,
                format,
                arguments.record_chart,
                timeline,
            )?);
        }
        play_until(&mut game, arguments.turns, &stop)
    };
    let played = play();
    // Whatever has failed, all the rest is still written.
    let mut extras: Vec<Result<PathBuf>> = game.stop_recording().transpose().into_iter().collect();
    let checked = game.current().filter(|timeline| timeline.is_checked());
    if let Some(timeline) = checked {
        extras.extend(saves.into_iter().map(|(path, format)| {
            write_whole(path, |out| format.write(timeline, out)).map(|()| path.clone())
        }));
    }
    let turn = checked.map(|timeline| timeline.world().turn());
    let json = checked.filter(|_| arguments.json).map(|timeline| JsonReport::new(timeline.log()));
    play::finish(&mut game).and(played)?;
    let extras = extras.into_iter().collect::<Result<Vec<_>>>()?;
    if let Some(turn) = turn.filter(|_| stop.signal().is_some()) {
        tell(format!("Stopped at turn {}; the files are complete up to there.", with_commas(turn)));
    }
    let printed = match json {
        Some(json) => json.text(&game, &extras).and_then(print),
        None => game
            .sections()
            .iter()
            .try_for_each(|section| print(format!("{section}\n")))
            .and_then(|()| play::list_files(&game, &extras)),
    };
    stop.check()?;
    printed
}

fn play_until(game: &mut Game, last_turn: u64, stop: &StopFlag) -> Result<()> {
    let bar = progress::bar(last_turn, "turns");
    game.write()?;
    while let Some(timeline) = game.current()
        && timeline.world().turn() < last_turn
        && !timeline.is_at_end()
        && stop.signal().is_none()
    {
        bar.set_position(timeline.world().turn());
        game.go_towards(last_turn, Instant::now() + TIME_SLICE)?;
        game.write()?;
    }
    Ok(())
}
