use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail};

use super::board_flags::BoardFlags;
use super::runner::Runner;
use crate::pattern::Format;
use crate::picture;
use crate::workbench::{BoardRecording, Engine, HASHLIFE_MEGABYTES, Player, padding_note};
use greenfly::life::{Board, Cells, Edges, LifeError, Rule, Universe};
use greenfly::machine::all_cores;
use greenfly::machine::cluster;
use greenfly::plot::video::VideoFormat;
use greenfly::store::{Draft, cannot_write, write_whole};
use greenfly::terminal::exit::{Usage, print, tell};
use greenfly::terminal::values;
use greenfly::terminal::values::format_of;
use greenfly::text::{display_path, pluralise, whole_number, with_commas};

const FRAMES_A_SECOND: u16 = 25;

#[derive(clap::Args)]
#[command(
    allow_negative_numbers = true,
    after_help = "Examples:
  life run input.txt output.txt 100
  life run gun.rle gun.png 0             0 generations converts a file
  life run gun.rle gun.mc 2^40           .mc holds a pattern of any size
  life run start.csv end.csv 1337 --edges frame --overlay picture.png"
)]
pub struct Arguments {
    /// .txt, .golf, .golfr (its last frame), .csv, .npy, .rle, .cells, .lif, .mc or an image
    input: PathBuf,

    /// A file in any of those formats, chosen by its extension. An image must be a .png
    output: PathBuf,

    /// The number of generations to play, such as 1000 or 2^40
    #[arg(value_parser = generations)]
    generations: u64,

    /// The engine, which does not change the result
    #[arg(long, value_enum, ignore_case = true, default_value = "auto")]
    algorithm: Algorithm,

    /// The most memory for what HashLife remembers
    #[arg(long, value_name = "MB", default_value_t = HASHLIFE_MEGABYTES, value_parser = |text: &str| whole_number(text, 1..=100_000))]
    memory: u64,

    /// The number of threads, which does not change the result [default: all cores]
    #[arg(long, value_name = "N", value_parser = values::threads)]
    threads: Option<usize>,

    /// Draw the start faintly under the result, black on white
    #[arg(long, value_name = "FILE.png")]
    overlay: Option<PathBuf>,

    /// Write a frame for every generation: .golfr, .gif, or .mp4 if ffmpeg is installed
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,

    #[command(flatten)]
    board: BoardFlags,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Algorithm {
    /// Time both, and use whichever is faster
    Auto,
    /// Play every changing cell: best for soups, and the only one for a board with edges
    Tiles,
    /// Play what repeats only once: best for long runs of regular patterns
    Hashlife,
}

fn generations(text: &str) -> Result<u64, String> {
    let Some((base, power)) = text.split_once('^') else { return whole_number(text, 0..=u64::MAX) };
    let power = whole_number(base, 0..=u64::MAX).ok().zip(power.trim().parse().ok());
    power.and_then(|(base, power)| base.checked_pow(power)).ok_or_else(|| {
        format!("must be a whole number or a power such as 2^40, up to {}", with_commas(u64::MAX))
    })
}

impl Arguments {
    fn player(&self, edges: Edges) -> Result<Player> {
        let engine = match self.algorithm {
            Algorithm::Auto => None,
            Algorithm::Tiles => Some(Engine::Tiles),
            Algorithm::Hashlife if cluster::is_leader() => {
                bail!(Usage("a cluster plays only tiles; for HashLife, use `life run`".to_owned()))
            }
            Algorithm::Hashlife if edges != Edges::None => bail!(Usage(format!(
                "HashLife plays only an unbounded plane, and this board has {} edges; \
                 use --algorithm auto, or --edges none without --size",
                edges.name()
            ))),
            Algorithm::Hashlife => Some(Engine::HashLife),
        };
        Ok(Player::new(engine, self.threads.unwrap_or_else(all_cores), self.memory))
    }

    /// Adds advice to an error about a limit, naming the flag that would get past it.
    fn advised(&self, error: anyhow::Error, board: &Universe) -> anyhow::Error {
        let advice = match (error.downcast_ref(), self.algorithm) {
            _ if board.edges() != Edges::None => return error,
            (Some(LifeError::TooLarge), Algorithm::Tiles) => "--algorithm auto holds more",
            (Some(LifeError::OutOfMemory), Algorithm::Hashlife | Algorithm::Auto) => {
                "if more is free, --memory lets HashLife use it"
            }
            _ => return error,
        };
        anyhow!("{error:#}; {advice}")
    }

    /// Checks every output before any work is done. Returns the formats of the result and the video.
    fn formats(&self) -> Result<(Format, Option<VideoFormat>)> {
        let name = self.output.to_string_lossy().to_lowercase();
        if name.ends_with(".gif") || name.ends_with(".mp4") {
            bail!(Usage(format!(
                "{}: OUTPUT is the last generation; use --record for a video",
                display_path(&self.output)
            )));
        }
        let format = Format::of(&self.output.to_string_lossy())
            .map_err(|fault| Usage(format!("{}: {fault}", display_path(&self.output))))?;
        if let Some(path) = &self.overlay {
            format_of("--overlay", path, &[("png", ())])?;
            values::not_the_input("--overlay", path, &self.input)?;
        }
        let recordings =
            [("golfr", None), ("gif", Some(VideoFormat::Gif)), ("mp4", Some(VideoFormat::Mp4))];
        let video = match &self.record {
            Some(path) => {
                values::not_the_input("--record", path, &self.input)?;
                format_of("--record", path, &recordings)?
            }
            None => None,
        };
        video.map(VideoFormat::check).transpose()?;
        let paths = [Some(&*self.output), self.overlay.as_deref(), self.record.as_deref()];
        let paths: Vec<&Path> = paths.into_iter().flatten().collect();
        values::distinct(&paths)?;
        paths.into_iter().try_for_each(|path| Draft::new(path).map(drop))?;
        Ok((format, video))
    }

    fn tell_what_is_lost(&self, format: Format, video: Option<VideoFormat>, board: &Universe) {
        // A rule or edges that came from a flag need no note: the user knows that the file lacks
        // them.
        let rule = if self.board.rule.is_some() { Rule::CONWAY } else { board.rule() };
        let edges = if self.board.edges.is_some() { Edges::None } else { board.edges() };
        if let Some(note) = format.omission(rule, edges).or(format.comment_note(board)) {
            tell(format!("note: {}: {note}", display_path(&self.output)));
        }
        if let (Some(path), None, Some(note)) = (&self.record, video, padding_note(board.edges())) {
            tell(format!("note: {}: {note}", display_path(path)));
        }
    }
}

pub fn main(arguments: Arguments) -> Result<()> {
    let ((format, video), output) = (arguments.formats()?, &arguments.output);
    let (mut board, note) = arguments.board.options()?.open(&arguments.input)?;
    note.iter().for_each(|note| tell(format!("note: {}: {note}", display_path(&arguments.input))));
    // The board is checked without its cells, because a plane may shrink to fit the format.
    let bare = Board::new(Cells::default(), board.rule(), board.edges());
    format.check(&bare.into()).with_context(|| cannot_write(output))?;

    let player = arguments.player(board.edges())?;
    let mut runner = Runner::new(&mut board, arguments.generations, player, arguments.threads)?;
    let start = arguments.overlay.as_ref().map(|_| board.try_clone()).transpose()?;
    let recorder = match &arguments.record {
        Some(path) => {
            let area = runner.area_ever_used(&board)?;
            let scale = picture::video_scale(area);
            let mut recorder = BoardRecording::start(path, video, area, scale, FRAMES_A_SECOND)?;
            runner.each_generation(&mut board, |board| recorder.add(board))?;
            Some(recorder)
        }
        None => runner
            .run(&mut board)
            .map(|()| None)
            .map_err(|error| arguments.advised(error, &board))?,
    };

    // If one output fails, the others are still written.
    let result = write_whole(output, |out| format.write(out, &board)).map(|()| output.clone());
    let recording = recorder.map(BoardRecording::finish);
    let overlay = arguments.overlay.clone().zip(start).map(|(path, start)| {
        let picture = picture::overlay(&start, &board).with_context(|| cannot_write(&path))?;
        write_whole(&path, |out| picture.write_png(out)).map(|()| path)
    });
    let written =
        [result].into_iter().chain(recording).chain(overlay).collect::<Result<Vec<_>>>()?;
    arguments.tell_what_is_lost(format, video, &board);
    let population = pluralise(board.population(), "live cell");
    print(format!("Generation {}: {population}\n", with_commas(board.generation())))?;
    written.iter().try_for_each(|path| print(format!("Wrote {}\n", display_path(path))))
}
