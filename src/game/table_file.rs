//! Writes a Table or a Measures file as its rows are played.

use std::fs::File;
use std::io::{self, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use crc32fast::Hasher;

use crate::formats::table::TableKind;
use crate::simulation::WorldLog;
use crate::store::{Ownership, Stamp, cannot_write, sync};

const ROWS_A_WRITE: u64 = 16_384;

/// A file that grows by whole rows.
pub struct TableFile {
    pub kind: TableKind,
    path: PathBuf,
    stamp: Option<Stamp>,
    written: Extent,
    /// The last row changes while a new world is being edited, and is then written again alone.
    before_last_row: Extent,
    last_row: Vec<u8>,
}

/// The start of a Table, up to the end of some row.
#[derive(Clone, Default)]
struct Extent {
    rows: u64,
    bytes: u64,
    checksum: Hasher,
}

impl Extent {
    fn grow(&mut self, rows: u64, text: &[u8]) {
        self.rows += rows;
        self.bytes += text.len() as u64;
        self.checksum.update(text);
    }
}

impl TableFile {
    pub fn new(kind: TableKind, path: PathBuf) -> Self {
        let (written, before_last_row, last_row) = Default::default();
        Self { kind, path, stamp: None, written, before_last_row, last_row }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn ownership(&self) -> Ownership {
        Stamp::ownership(self.stamp, &self.path)
    }

    /// Adds the rows that the file lacks. After a failure, it can be called again.
    pub fn update(&mut self, log: &WorldLog) -> Result<()> {
        self.append(log).with_context(|| cannot_write(&self.path))
    }

    /// Waits until the rows are on the disk.
    pub fn sync(&self) -> Result<()> {
        let file = File::options().write(true).open(&self.path);
        file.and_then(|file| sync(&file)).with_context(|| cannot_write(&self.path))
    }

    fn has_stale_last_row(&self, log: &WorldLog) -> bool {
        self.written.rows.checked_sub(1).is_some_and(|turn| {
            let mut row = Vec::new();
            self.kind.push_turn(&mut row, log, turn);
            row != self.last_row
        })
    }

    fn append(&mut self, log: &WorldLog) -> io::Result<()> {
        // It is opened afresh each time, since writes to a deleted file would vanish unnoticed.
        let mut file = File::options().write(true).create(true).truncate(false).open(&self.path)?;
        let length = file.metadata()?.len();
        if length != self.written.bytes {
            self.written = Extent::default();
        } else if self.has_stale_last_row(log) {
            self.written = self.before_last_row.clone();
        }
        if length != self.written.bytes {
            file.set_len(self.written.bytes)?;
        }
        file.seek(SeekFrom::Start(self.written.bytes))?;
        let mut firsts = (self.written.rows..=log.history.turns()).step_by(ROWS_A_WRITE as usize);
        let result = firsts.try_for_each(|first| self.write(&mut file, log, first));
        if result.is_err() {
            // Half a row would read as a wrong count.
            let _ = file.set_len(self.written.bytes);
        }
        drop(file);
        self.stamp = Stamp::new(&self.path, self.written.checksum.clone().finalize()).ok();
        result
    }

    fn write(&mut self, file: &mut File, log: &WorldLog, first: u64) -> io::Result<()> {
        let (mut text, mut last_row_start) = (Vec::new(), 0);
        let last = log.history.turns().min(first + ROWS_A_WRITE - 1);
        for turn in first..=last {
            last_row_start = text.len();
            self.kind.push_turn(&mut text, log, turn);
        }
        file.write_all(&text)?;
        self.written.grow(last - first, &text[..last_row_start]);
        self.before_last_row = self.written.clone();
        self.written.grow(1, &text[last_row_start..]);
        self.last_row = text.split_off(last_row_start);
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::Model;
    use crate::simulation::Setup;
    use crate::timeline::Timeline;

    #[test]
    fn a_deleted_table_is_written_again_and_an_edited_last_row_is_replaced() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("Table1w1.csv");
        let mut log = Timeline::new(Setup::new(Model::garden(), 1), 1).unwrap().into_log();
        log.history.replace_last(&[4, 1]);
        let mut table = TableFile::new(TableKind::Counts, path.clone());
        table.update(&log).unwrap();
        std::fs::remove_file(&path).unwrap();
        log.history.push(&[300, 1]);
        table.update(&log).unwrap();
        log.history.replace_last(&[3, 1]);
        log.history.push(&[9, 0]);
        table.update(&log).unwrap();
        assert_eq!(
            std::fs::read_to_string(&path).unwrap(),
            "TimeStep,Greenfly,Ladybird\n0,4,1\n1,3,1\n2,9,0\n"
        );
        File::options()
            .write(true)
            .open(&path)
            .unwrap()
            .set_modified(std::time::UNIX_EPOCH)
            .unwrap();
        assert_eq!(table.ownership(), Ownership::Own);
        std::fs::write(&path, "TimeStep,Greenfly,Ladybird\n0,4,1\n1,3,1\n2,8,0\n").unwrap();
        File::options()
            .write(true)
            .open(&path)
            .unwrap()
            .set_modified(std::time::UNIX_EPOCH)
            .unwrap();
        assert_eq!(table.ownership(), Ownership::Foreign);
    }
}
