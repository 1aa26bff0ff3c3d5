//! The files that the page hands out, which are those that the programs write for a first game.

use anyhow::{Context, Result};

use super::answer::Answer;
use super::protocol::Download;
use crate::formats::information::{self, Section, StartFiles, WorldPaths};
use crate::formats::table::TableKind;
use crate::formats::world_file;
use crate::simulation::WorldLog;
use crate::timeline::Timeline;

const GAME: u64 = 1;

fn table_name(kind: TableKind, world: usize) -> String {
    format!("{}{GAME}w{world}.csv", kind.name())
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

fn report(finished: &[WorldLog], current: &WorldLog) -> String {
    let section = |(world, log): (usize, &WorldLog)| {
        let tables = TableKind::all_for(log).map(|kind| (kind, table_name(kind, world))).collect();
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

/// The answer's value is the file's name. `finished` holds the worlds before the one in play.
pub fn make(file: Download, finished: &[WorldLog], timeline: &Timeline) -> Result<Answer> {
    anyhow::ensure!(
        timeline.is_checked(),
        "the saved world is still being checked; let it reach its last turn"
    );
    let (log, world, mut bytes) = (timeline.log(), finished.len() + 1, Vec::new());
    let name = match file {
        Download::Table | Download::Measures => {
            let kind =
                if file == Download::Table { TableKind::Counts } else { TableKind::Measures };
            (0..=log.history.turns()).for_each(|turn| kind.push_turn(&mut bytes, log, turn));
            table_name(kind, world)
        }
        Download::Report => {
            bytes = report(finished, log).into_bytes();
            format!("Information{GAME}.txt")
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
    Answer::with_bytes(&name, bytes)
}
