use std::fs::{self, File};
use std::io::{BufWriter, ErrorKind, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use tempfile::NamedTempFile;

use crate::text::shown;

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
            // Before any contents, which may be private. Some file systems have no permissions.
            let _ = draft.file.as_file().set_permissions(existing.permissions());
        }
        Ok(draft)
    }

    /// It will replace nothing: if the name is taken, a number is added to it.
    pub fn under_free_name(path: &Path) -> Result<Self> {
        Ok(Self { replaces: false, ..Self::beside(path).with_context(|| cannot_write(path))? })
    }

    pub fn target(&self) -> &Path {
        &self.target
    }

    /// For a writer that needs a file of its own.
    pub fn hidden_path(&self) -> &Path {
        self.file.path()
    }

    fn beside(path: &Path) -> Result<Self> {
        // Through a link, the file that it points to is the one to replace.
        let target = if path.is_symlink() { fs::canonicalize(path)? } else { path.to_owned() };
        let folder = target
            .parent()
            .filter(|parent| !parent.as_os_str().is_empty())
            .unwrap_or(Path::new("."));
        match fs::metadata(&target) {
            Ok(existing) if existing.is_dir() => bail!("it is a folder"),
            Ok(existing) if !existing.is_file() => bail!("it is not an ordinary file"),
            Ok(existing) if existing.permissions().readonly() => bail!("it is read-only"),
            _ if !folder.is_dir() => bail!("there is no folder {}", shown(folder)),
            _ => {}
        }
        // Made by hand, for the usual permissions and an error without the hidden name in it.
        let create =
            |path: &Path| File::options().read(true).write(true).create_new(true).open(path);
        let file = tempfile::Builder::new().prefix(".greenfly-").make_in(folder, create)?;
        Ok(Self { file, target, replaces: true })
    }

    pub fn write(&mut self, write: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
        let mut buffered = BufWriter::with_capacity(1 << 16, self.file.as_file());
        write(&mut buffered)
            .and_then(|()| Ok(buffered.flush()?))
            .with_context(|| cannot_write(&self.target))
    }

    /// Returns the name that it was given.
    pub fn publish(self) -> Result<PathBuf> {
        let Self { mut file, target, replaces } = self;
        let (mut path, mut copy) = (target.clone(), 1);
        loop {
            match if replaces { file.persist(&path) } else { file.persist_noclobber(&path) } {
                Ok(_) => return Ok(path),
                Err(failure) if !replaces && failure.error.kind() == ErrorKind::AlreadyExists => {
                    file = failure.file
                }
                Err(failure) => return Err(failure.error).with_context(|| cannot_write(&path)),
            }
            copy += 1;
            let [stem, extension] = [target.file_stem(), target.extension()]
                .map(|part| part.unwrap_or_default().display());
            path.set_file_name(format!("{stem}-{copy}.{extension}"));
        }
    }
}

/// Writes all of a file or none of it.
pub fn write_whole(path: &Path, write: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
    let mut draft = Draft::new(path)?;
    draft.write(write)?;
    draft.publish().map(drop)
}

pub fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", shown(path))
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
