use std::fs::File;
use std::io::{self, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::formats::table;
use crate::store::cannot_write;
use crate::world::Population;

const ROWS_A_WRITE: usize = 16_384;

/// A Table that grows by whole rows.
pub struct TableFile {
    path: PathBuf,
    rows: usize,
    bytes: u64,
    /// As it was written. It changes while a new world is being edited.
    last_row: Population,
}

impl TableFile {
    pub fn new(path: PathBuf) -> Self {
        Self { path, rows: 0, bytes: 0, last_row: Population::default() }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Adds the rows that it lacks. After a failure, it can be called again.
    pub fn update(&mut self, rows: &[Population]) -> Result<()> {
        self.append(rows).with_context(|| cannot_write(&self.path))
    }

    fn append(&mut self, rows: &[Population]) -> io::Result<()> {
        // Opened afresh each time: writes to a file deleted during play would vanish unnoticed.
        let mut file = File::options().write(true).create(true).truncate(false).open(&self.path)?;
        if file.metadata()?.len() != self.bytes
            || rows[..self.rows].last().is_some_and(|&row| row != self.last_row)
        {
            (self.rows, self.bytes) = (0, 0);
            file.set_len(0)?;
        }
        file.seek(SeekFrom::Start(self.bytes))?;
        let mut text = Vec::new();
        for batch in rows[self.rows..].chunks(ROWS_A_WRITE) {
            text.clear();
            if self.rows == 0 {
                text.extend_from_slice(table::HEADER.as_bytes());
            }
            for (turn, &population) in (self.rows as u64..).zip(batch) {
                table::push_row(&mut text, turn, population);
            }
            if let Err(error) = file.write_all(&text) {
                // Half a row would read as a wrong count.
                let _ = file.set_len(self.bytes);
                return Err(error);
            }
            self.rows += batch.len();
            self.last_row = rows[self.rows - 1];
            self.bytes += text.len() as u64;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_table_deleted_or_changed_in_play_is_written_again_whole() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("Table1w1.csv");
        let rows = [Population::new(4, 1), Population::new(3, 1), Population::new(9, 0)];
        let mut table = TableFile::new(path.clone());
        table.update(&rows[..1]).unwrap();
        std::fs::remove_file(&path).unwrap();
        table.update(&rows[..2]).unwrap();
        std::fs::write(&path, "junk").unwrap();
        table.update(&rows).unwrap();
        assert_eq!(
            std::fs::read_to_string(&path).unwrap(),
            "TimeStep,Greenfly,Ladybird\n0,4,1\n1,3,1\n2,9,0\n"
        );
    }
}
