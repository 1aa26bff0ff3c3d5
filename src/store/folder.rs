use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::cannot_write;
use crate::text::display_path;

/// Makes the folder if need be, and proves that a file can be written in it.
pub fn prepare_folder(folder: &Path) -> Result<()> {
    let prepare = || -> io::Result<()> {
        if folder.exists() && !folder.is_dir() {
            return Err(io::Error::other("it is a file, not a folder"));
        }
        fs::create_dir_all(folder)?;
        super::remove_drafts(folder);
        tempfile::tempfile_in(folder)?.write_all(b"?")
    };
    prepare().with_context(|| format!("cannot write in the folder {}", display_path(folder)))
}

/// Takes the number after the highest that `number_in` finds in the folder's file names, by
/// creating the file that `name_for` gives it. Two programs at once never get the same one.
pub fn claim_number(
    folder: &Path,
    number_in: impl Fn(&str) -> Option<u64>,
    name_for: impl Fn(u64) -> String,
) -> Result<u64> {
    let cannot_list = || format!("cannot use the folder {}", display_path(folder));
    fs::create_dir_all(folder).with_context(cannot_list)?;
    let mut highest = 0;
    for entry in fs::read_dir(folder).with_context(cannot_list)? {
        let name = entry.with_context(cannot_list)?.file_name();
        highest = highest.max(number_in(&name.to_string_lossy()).unwrap_or(0));
    }
    loop {
        let path = folder.join(name_for(highest));
        highest = highest
            .checked_add(1)
            .with_context(|| format!("no number comes after that of {}", display_path(&path)))?;
        let path = folder.join(name_for(highest));
        match File::create_new(&path) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
            created => return created.map(|_| highest).with_context(|| cannot_write(&path)),
        }
    }
}

/// Whether the path has this extension, in upper or lower case.
pub fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|end| end.eq_ignore_ascii_case(extension))
}

/// The files in some folders that are `wanted`, each once, the newest first.
pub fn newest_files(folders: &[PathBuf], wanted: impl Fn(&Path) -> bool) -> Vec<PathBuf> {
    let paths = folders.iter().flat_map(fs::read_dir).flatten().flatten().map(|entry| entry.path());
    let mut paths: Vec<PathBuf> = paths.filter(|path| wanted(path) && path.is_file()).collect();
    let age = |path: &PathBuf| {
        (
            path.metadata().and_then(|file| file.modified()).ok(),
            path.file_name().map(ToOwned::to_owned),
        )
    };
    paths.sort_by_cached_key(|path| std::cmp::Reverse(age(path)));
    paths.dedup_by_key(|path| path.canonicalize().ok());
    paths
}
