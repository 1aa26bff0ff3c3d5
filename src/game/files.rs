//! A game's files in its folder: the report, each world's rows, and what a replay starts from.

use std::fs::File;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::names::{game_number, report_name};
use super::table_file::TableFile;
use crate::formats::information::{self, Section, StartFiles, WorldPaths};
use crate::formats::table::TableKind;
use crate::simulation::WorldLog;
use crate::store::{Ownership, Stamp, cannot_write, claim_number, prepare_folder, write_whole};

/// How much a write brings up to date.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Scope {
    Tables,
    /// It adds the report and the Start files, which are written whole.
    Report,
    /// It adds any file of a finished world that has gone since it was written.
    Everything,
}

pub struct Files {
    folder: PathBuf,
    /// It is claimed when the first world starts.
    game: Option<u64>,
    report: Option<Stamp>,
    worlds: Vec<WorldFiles>,
    sections: Vec<Section>,
    /// This many worlds are finished and reported, and need no more work.
    settled: usize,
    /// The game had to leave a number, and the user has not been told.
    pub has_new_number: bool,
}

struct WorldFiles {
    tables: Vec<TableFile>,
    starts: Vec<StartFile>,
    /// The same files, by the full paths that a Replay line has.
    replay: StartFiles,
}

/// Keeps what a replay starts from, because the user's own map or saved world may change.
struct StartFile {
    path: PathBuf,
    stamp: Option<Stamp>,
    /// The number of changes that it was written with.
    changes: usize,
}

impl Files {
    pub fn new(folder: &Path) -> Result<Self> {
        prepare_folder(folder)?;
        Ok(Self {
            folder: folder.to_owned(),
            game: None,
            report: None,
            worlds: Vec::new(),
            sections: Vec::new(),
            settled: 0,
            has_new_number: false,
        })
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    pub fn game(&self) -> Option<u64> {
        self.game
    }

    pub fn table_pattern(&self) -> String {
        format!("Table{}w*.csv", self.game.unwrap_or(0))
    }

    pub fn sections(&self) -> &[Section] {
        &self.sections
    }

    pub fn report_path(&self) -> Option<PathBuf> {
        self.game.map(|game| self.folder.join(report_name(game)))
    }

    pub fn tables(&self, kind: TableKind) -> Vec<PathBuf> {
        let tables = self.worlds.iter().flat_map(|files| &files.tables);
        tables.filter(|table| table.kind == kind).map(|table| table.path().to_owned()).collect()
    }

    pub fn write(
        &mut self,
        finished: &[WorldLog],
        current: Option<&WorldLog>,
        mut scope: Scope,
    ) -> Result<()> {
        let count = finished.len() + usize::from(current.is_some());
        let log = |index: usize| finished.get(index).or(current);
        if count == 0 {
            return Ok(());
        }
        let game = loop {
            let game = self.game.map_or_else(|| self.claim_number(), Ok)?;
            for (index, log) in
                (self.worlds.len()..count).filter_map(|index| Some((index, log(index)?)))
            {
                self.worlds.push(WorldFiles::new(&self.folder, game, index + 1, log));
            }
            if self.keeps_number(game, &mut scope)? {
                break game;
            }
            *self = Self { has_new_number: true, ..Self::new(&self.folder)? };
            scope = Scope::Everything;
        };
        // A failure with one file must not keep the others from being written.
        let mut result = Ok(());
        for (index, log) in (self.settled..count).filter_map(|index| Some((index, log(index)?))) {
            let files = &mut self.worlds[index];
            let (finished, mut tables) = (index < finished.len(), Vec::new());
            for table in &mut files.tables {
                let mut updated = table.update(log);
                if finished && scope >= Scope::Report {
                    updated = updated.and_then(|()| table.sync());
                }
                let name = table.path().file_name().unwrap_or_default().display();
                let remark =
                    if updated.is_ok() { "" } else { " (incomplete: it could not be written)" };
                tables.push((table.kind, format!("{name}{remark}")));
                result = result.and(updated);
            }
            if scope >= Scope::Report {
                let started =
                    files.starts.iter_mut().try_for_each(|start| start.write(log, &files.replay));
                self.sections.truncate(index);
                self.sections.push(Section::new(
                    log,
                    &WorldPaths {
                        world: index + 1,
                        tables,
                        start_files: files.replay.clone(),
                        missing_start_file: started.is_err().then_some("it could not be written"),
                        finished,
                    },
                ));
                result = result.and(started);
            }
        }
        if scope >= Scope::Report {
            result.and(self.write_report(game))?;
            self.settled = finished.len();
            return Ok(());
        }
        result
    }

    fn claim_number(&mut self) -> Result<u64> {
        let game = claim_number(&self.folder, game_number, report_name)?;
        self.report = Stamp::of_contents(&self.folder.join(report_name(game))).ok();
        Ok(*self.game.insert(game))
    }

    /// Checks that no file to be written belongs to somebody else, such as a game that took the
    /// same number after the folder was emptied. Files that have gone are put back in `scope`.
    fn keeps_number(&mut self, game: u64, scope: &mut Scope) -> Result<bool> {
        let path = self.folder.join(report_name(game));
        let report = Stamp::ownership(self.report, &path);
        if report == Ownership::Missing {
            *scope = Scope::Everything;
        }
        let first = if *scope == Scope::Everything { 0 } else { self.settled };
        for (index, files) in self.worlds.iter().enumerate().skip(first) {
            let starts =
                files.starts.iter().map(|start| Stamp::ownership(start.stamp, &start.path));
            for ownership in starts.chain(files.tables.iter().map(TableFile::ownership)) {
                match ownership {
                    Ownership::Foreign => return Ok(false),
                    Ownership::Missing => self.settled = self.settled.min(index),
                    Ownership::Own => {}
                }
            }
        }
        if report == Ownership::Missing {
            prepare_folder(&self.folder)?;
            match File::create_new(&path) {
                Err(_) if path.is_file() => return Ok(false),
                created => created.with_context(|| cannot_write(&path))?,
            };
            self.report = Stamp::of_contents(&path).ok();
        }
        Ok(report != Ownership::Foreign)
    }

    fn write_report(&mut self, game: u64) -> Result<()> {
        let (path, text) =
            (self.folder.join(report_name(game)), information::report(game, &self.sections));
        write_whole(&path, |out| Ok(out.write_all(text.as_bytes())?))?;
        self.report = Stamp::new(&path, crc32fast::hash(text.as_bytes())).ok();
        Ok(())
    }
}

impl WorldFiles {
    fn new(folder: &Path, game: u64, world: usize, log: &WorldLog) -> Self {
        let path_for = |extension: &str| folder.join(format!("Start{game}w{world}.{extension}"));
        let starts = StartFiles::needed_by(log, path_for);
        let starts =
            starts.paths().map(|path| StartFile { path: path.clone(), stamp: None, changes: 0 });
        let table = |kind: TableKind| {
            TableFile::new(kind, folder.join(format!("{}{game}w{world}.csv", kind.name())))
        };
        Self {
            tables: TableKind::all_for(log).map(table).collect(),
            starts: starts.collect(),
            replay: StartFiles::needed_by(log, |extension| {
                std::path::absolute(path_for(extension)).unwrap_or(path_for(extension))
            }),
        }
    }
}

impl StartFile {
    fn write(&mut self, log: &WorldLog, files: &StartFiles) -> Result<()> {
        if self.stamp.is_some() && self.changes == log.changes.len() && self.path.exists() {
            return Ok(());
        }
        write_whole(&self.path, |out| files.write(&self.path, log, out))?;
        (self.stamp, self.changes) = (Stamp::of_contents(&self.path).ok(), log.changes.len());
        Ok(())
    }
}
