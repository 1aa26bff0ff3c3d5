//! Tells a file that this program wrote from another that has taken its name.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;
use std::time::SystemTime;

/// What a file was like just after it was written.
#[derive(Clone, Copy, Debug)]
pub struct Stamp {
    length: u64,
    modified: Option<SystemTime>,
    checksum: u32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ownership {
    Own,
    Missing,
    /// Somebody else has written or changed it.
    Foreign,
}

impl Stamp {
    /// Stamps a file that has just been written. `checksum` is the CRC-32 of its contents.
    pub fn new(path: &Path, checksum: u32) -> io::Result<Self> {
        let file = fs::metadata(path)?;
        Ok(Self { length: file.len(), modified: file.modified().ok(), checksum })
    }

    /// Reads the file for its checksum.
    pub fn of_contents(path: &Path) -> io::Result<Self> {
        let (mut file, mut hasher) = (File::open(path)?, crc32fast::Hasher::new());
        let mut buffer = vec![0; 1 << 16];
        while let length @ 1.. = file.read(&mut buffer)? {
            hasher.update(&buffer[..length]);
        }
        Self::new(path, hasher.finalize())
    }

    /// Finds whose file is at `path`. `stamp` is `None` if this program has not written it yet.
    pub fn ownership(stamp: Option<Self>, path: &Path) -> Ownership {
        // A folder in the way is reported by the write that fails on it.
        let Some(file) = fs::metadata(path).ok().filter(|file| !file.is_dir()) else {
            return Ownership::Missing;
        };
        // Network drives and backup tools can change the time alone, so the checksum decides.
        let is_unchanged = stamp.is_some_and(|stamp| {
            stamp.length == file.len()
                && (stamp.modified == file.modified().ok()
                    || Self::of_contents(path).is_ok_and(|now| now.checksum == stamp.checksum))
        });
        if is_unchanged { Ownership::Own } else { Ownership::Foreign }
    }
}
