use std::fs::{self, File};
use std::io::{self, BufWriter, ErrorKind, Seek, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use tempfile::NamedTempFile;

use super::abandoned::{self, DRAFT_PREFIX};
use crate::text::display_path;

/// A file being written under a hidden name. Its real name keeps its old contents until
/// [`Draft::publish`], and a draft that is dropped leaves nothing.
pub struct Draft {
    file: NamedTempFile,
    target: PathBuf,
    replaces: bool,
}

impl Draft {
    pub fn new(path: &Path) -> Result<Self> {
        let draft = Self::beside(path).with_context(|| cannot_write(path))?;
        if let Ok(existing) = fs::metadata(&draft.target) {
            // The permissions are copied before any contents, which may be private, are written.
            // Some file systems have none.
            let _ = draft.file.as_file().set_permissions(existing.permissions());
        }
        Ok(draft)
    }

    /// Starts a draft that replaces nothing: if the name is taken, a number is added to it.
    pub fn under_free_name(path: &Path) -> Result<Self> {
        Ok(Self { replaces: false, ..Self::beside(path).with_context(|| cannot_write(path))? })
    }

    pub fn target(&self) -> &Path {
        &self.target
    }

    /// The draft's hidden name, for a writer that opens the file itself.
    pub fn hidden_path(&self) -> &Path {
        self.file.path()
    }

    fn beside(path: &Path) -> Result<Self> {
        // Through a link, the file that it points to is the one to replace.
        let target = if path.is_symlink() { fs::canonicalize(path)? } else { path.to_owned() };
        let folder = folder_of(&target);
        match fs::metadata(&target) {
            Ok(existing) if existing.is_dir() => bail!("it is a folder"),
            Ok(existing) if !existing.is_file() => bail!("it is not an ordinary file"),
            Ok(existing) if existing.permissions().readonly() => bail!("it is read-only"),
            _ if !folder.is_dir() => bail!("there is no folder {}", display_path(folder)),
            _ => {}
        }
        // Creating the file ourselves gives it the usual permissions, and keeps the hidden name out
        // of errors.
        let create = |path: &Path| {
            let file = File::create_new(path)?;
            // This kind of error makes the builder try another name.
            abandoned::mark_in_use(&file, path)
                .then_some(file)
                .ok_or(ErrorKind::AlreadyExists.into())
        };
        abandoned::remove_drafts(folder);
        let file = tempfile::Builder::new().prefix(DRAFT_PREFIX).make_in(folder, create)?;
        Ok(Self { file, target, replaces: true })
    }

    pub fn write(&mut self, write: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
        let mut buffered = BufWriter::with_capacity(1 << 16, self.file.as_file());
        match write(&mut buffered).and_then(|()| Ok(buffered.flush()?)) {
            // `write` may fill other files too, and then only the one that failed is named.
            Err(error) if error.is::<CannotWrite>() => Err(error),
            written => written.with_context(|| cannot_write(&self.target)),
        }
    }

    /// Puts the file on the disk under its real name, and returns that name.
    pub fn publish(self) -> Result<PathBuf> {
        let target = self.target.clone();
        self.rename().with_context(|| cannot_write(&target))
    }

    fn rename(mut self) -> Result<PathBuf> {
        if !self.hidden_path().exists() {
            self = self.written_again()?;
        }
        // Without this, a power cut could leave the new name on an empty file.
        sync(self.file.as_file())?;
        let path = if self.replaces { self.target } else { claim_free_name(&self.target)? };
        if let Err(failure) = self.file.persist(&path) {
            if !self.replaces {
                let _ = fs::remove_file(&path);
            }
            return Err(failure.error.into());
        }
        // Not every system can open or sync a folder.
        let _ = File::open(folder_of(&path)).and_then(|folder| folder.sync_all());
        Ok(path)
    }

    /// Copies a draft that was deleted while it was open, perhaps with its folder.
    fn written_again(mut self) -> Result<Self> {
        fs::create_dir_all(folder_of(&self.target))?;
        let mut copy = Self { replaces: self.replaces, ..Self::new(&self.target)? };
        self.file.rewind()?;
        io::copy(&mut self.file, &mut copy.file)?;
        Ok(copy)
    }
}

/// Waits until the file is on the disk, where its file system can say so.
pub fn sync(file: &File) -> io::Result<()> {
    match file.sync_all() {
        Err(error) if matches!(error.kind(), ErrorKind::Unsupported | ErrorKind::InvalidInput) => {
            Ok(())
        }
        synced => synced,
    }
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Creates an empty file for the draft to replace. Unlike a hard link or an exclusive rename, that
/// works on every file system.
fn claim_free_name(wanted: &Path) -> io::Result<PathBuf> {
    let (mut path, mut copy) = (wanted.to_owned(), 1);
    loop {
        match File::create_new(&path) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => copy += 1,
            created => return created.map(|_| path),
        }
        let [stem, extension] =
            [wanted.file_stem(), wanted.extension()].map(|part| part.unwrap_or_default().display());
        path.set_file_name(format!("{stem}-{copy}.{extension}"));
    }
}

/// Writes all of a file or none of it.
pub fn write_whole(path: &Path, write: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
    let mut draft = Draft::new(path)?;
    draft.write(write)?;
    draft.publish().map(drop)
}

#[derive(Debug, thiserror::Error)]
#[error("cannot write {}", display_path(.0))]
pub struct CannotWrite(PathBuf);

/// The context for an error in writing this file.
pub fn cannot_write(path: &Path) -> CannotWrite {
    CannotWrite(path.to_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failed_write_leaves_the_old_file_and_nothing_else() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("kept.txt");
        write_whole(&path, |out| Ok(out.write_all(b"old")?)).unwrap();
        let failure = write_whole(&path, |out| {
            out.write_all(&[0; 100_000])?;
            bail!("the disk is full")
        });
        assert!(format!("{:#}", failure.unwrap_err()).ends_with("kept.txt: the disk is full"));
        assert_eq!(fs::read(&path).unwrap(), b"old");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }

    #[test]
    fn of_files_written_together_only_the_one_that_failed_is_named() {
        let folder = tempfile::tempdir().unwrap();
        let [outer, inner] = ["runs.csv", "series.csv"].map(|name| folder.path().join(name));
        for failed in [&outer, &inner] {
            let fail = || Err(anyhow::anyhow!("the disk is full").context(cannot_write(failed)));
            let error = write_whole(&outer, |_| write_whole(&inner, |_| fail())).unwrap_err();
            assert_eq!(
                format!("{error:#}"),
                format!("cannot write {}: the disk is full", display_path(failed))
            );
        }
    }

    #[test]
    #[cfg(unix)]
    fn a_draft_deleted_with_its_folder_is_still_published_under_a_free_name() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("film.gif");
        let mut draft = Draft::under_free_name(&path).unwrap();
        draft.write(|out| Ok(out.write_all(b"frames")?)).unwrap();
        fs::remove_dir_all(folder.path()).unwrap();
        fs::create_dir(folder.path()).unwrap();
        fs::write(&path, "another's").unwrap();
        let published = draft.publish().unwrap();
        assert!(published.ends_with("film-2.gif"));
        assert_eq!(
            [fs::read(published).unwrap(), fs::read(path).unwrap()],
            [&b"frames"[..], b"another's"]
        );
    }

    #[test]
    #[cfg(unix)]
    fn a_replaced_file_keeps_its_permissions() {
        use std::os::unix::fs::PermissionsExt;
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("private.txt");
        fs::write(&path, "old").unwrap();
        fs::set_permissions(&path, fs::Permissions::from_mode(0o600)).unwrap();
        write_whole(&path, |out| Ok(out.write_all(b"new")?)).unwrap();
        assert_eq!(path.metadata().unwrap().permissions().mode() & 0o777, 0o600);
    }
}
