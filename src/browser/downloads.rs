//! The files that the page hands out, which are those that the programs write for a first game.

use anyhow::{Context, Result};

use super::request::{Answer, Download};
use crate::formats::information::{self, Section, StartFiles, WorldPaths};
use crate::formats::table::TableKind;
use crate::formats::{table, world_file};
use crate::plot::figure::Figure;
use crate::plot::populations::{
    LabelledRun, Populations, Quantity, Style, colours_of, cycle_in_words,
};
use crate::plot::render::{Paper, to_raster};
use crate::simulation::WorldLog;
use crate::stats::Run;
use crate::timeline::Timeline;

const GAME: u64 = 1;

fn table_name(world: usize) -> String {
    format!("Table{GAME}w{world}.csv")
}

/// A download is one file, so the model keeps its map.
fn start_files(log: &WorldLog, world: usize) -> StartFiles {
    let path_for = |extension: &str| format!("Start{GAME}w{world}.{extension}").into();
    let files = StartFiles::needed_by(log, path_for);
    match files.model {
        Some(_) if log.start.model.fits_in_a_file(true) => StartFiles { map: None, ..files },
        Some(_) => StartFiles { world: Some(path_for("world")), ..StartFiles::default() },
        None => files,
    }
}

fn table_bytes(log: &WorldLog) -> Vec<u8> {
    let mut bytes = table::header(log.model()).into_bytes();
    (0..=log.history.turns())
        .for_each(|turn| table::push_row(&mut bytes, turn, log.history.row(turn)));
    bytes
}

fn report(finished: &[WorldLog], current: &WorldLog) -> String {
    let section = |(world, log): (usize, &WorldLog)| {
        let tables = vec![(TableKind::Counts, table_name(world))];
        let start_files = start_files(log, world);
        let is_missing = world <= finished.len() && start_files.paths().next().is_some();
        let missing_start_file = is_missing.then_some("the page offers only the latest world's");
        Section::new(
            log,
            &WorldPaths { world, tables, start_files, missing_start_file, finished: true },
        )
    };
    information::report(
        GAME,
        &(1..).zip(finished.iter().chain([current])).map(section).collect::<Vec<_>>(),
    )
}

/// The graph that `csv2graph` draws of the world's Table.
fn graph(log: &WorldLog, world: usize, description: Option<String>) -> Figure {
    let history = &log.history;
    let row = |turn: u64| {
        [turn as f64].into_iter().chain(history.row(turn).iter().map(|&count| count.into()))
    };
    let run = Run::new((0..=history.turns()).flat_map(row).collect(), history.width() + 1);
    let names: Vec<String> = log.model().names().map(String::from).collect();
    let pair = log.start.model.cycle_pair().or((names.len() > 1).then_some([0, 1]));
    let series: Vec<Option<usize>> = (0..names.len()).map(Some).collect();
    let populations = Populations {
        time_name: "Turn".to_owned(),
        has_dates: false,
        quantities: vec![Quantity::Population; names.len()],
        colours: colours_of(&names),
        pair,
        source: format!("game {GAME}, world {world}"),
        remarks: description.into_iter().chain(cycle_in_words(&run, pair, &names, None)).collect(),
        names,
        runs: vec![LabelledRun { label: String::new(), run: &run, series: &series, fit: None }],
        style: Style::default(),
    };
    populations.over_time()
}

/// The answer's value is the file's name. `finished` holds the worlds before the one in play.
pub fn make(file: Download, finished: &[WorldLog], timeline: &Timeline) -> Result<Answer> {
    anyhow::ensure!(
        timeline.is_checked(),
        "the saved world is still being checked; let it reach its last turn"
    );
    let (log, world, mut bytes) = (timeline.log(), finished.len() + 1, Vec::new());
    let name = match file {
        Download::Table => {
            bytes = table_bytes(log);
            table_name(world)
        }
        Download::Report => {
            bytes = report(finished, log).into_bytes();
            format!("Information{GAME}.txt")
        }
        Download::Graph => {
            let description = information::description(
                report(finished, log).lines().map(String::from),
                world as u64,
            );
            to_raster(&graph(log, world, description), Paper::REPORT)?.write_png(&mut bytes)?;
            table_name(world).replace(".csv", ".png")
        }
        Download::World | Download::WorldWithoutGrid => {
            world_file::write(&mut bytes, &timeline.saved(file == Download::World))?;
            format!("World{GAME}w{world}-turn{}.world", timeline.world().turn())
        }
        Download::Start => {
            let files = start_files(log, world);
            let path = files.paths().next().context("this world's Replay line needs no file")?;
            files.write(path, log, &mut bytes)?;
            path.display().to_string()
        }
    };
    Ok(Answer::new(name.into(), bytes))
}
