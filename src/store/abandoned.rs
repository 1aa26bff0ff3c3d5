//! Removes the drafts of programs that were killed.

use std::collections::BTreeSet;
use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

pub const DRAFT_PREFIX: &str = ".greenfly-";
const RANDOM_LETTERS: usize = 6;
/// Whether a draft in use is told by its lock. On Windows a lock would keep ffmpeg from writing the
/// draft, so its age is used instead.
const USES_LOCKS: bool = cfg!(unix);
const ABANDONED_AFTER: Duration = Duration::from_secs(24 * 60 * 60);

/// Locks a new draft until the program closes it or dies. A draft looks abandoned until then, so
/// this returns false if another program has removed it or is about to.
pub fn mark_in_use(draft: &File, path: &Path) -> bool {
    let is_held = USES_LOCKS && matches!(draft.try_lock(), Err(TryLockError::WouldBlock));
    !is_held && fs::exists(path).unwrap_or(true)
}

/// Removes a folder's abandoned drafts. It looks only once, since a game may write thousands of
/// files there.
pub fn remove_drafts(folder: &Path) {
    static SEEN: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());
    if !SEEN.lock().unwrap_or_else(PoisonError::into_inner).insert(folder.to_owned()) {
        return;
    }
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let name = entry.file_name();
        let letters = name.to_str().and_then(|name| name.strip_prefix(DRAFT_PREFIX));
        let is_draft = letters.is_some_and(|letters| {
            letters.len() == RANDOM_LETTERS
                && letters.bytes().all(|byte| byte.is_ascii_alphanumeric())
        });
        if is_draft && entry.file_type().is_ok_and(|kind| kind.is_file()) {
            let _ = remove_if_abandoned(&entry.path());
        }
    }
}

fn remove_if_abandoned(path: &Path) -> io::Result<()> {
    // The draft stays locked until it is deleted, so that the program that made it cannot start to
    // use it meanwhile.
    let draft = File::options().write(true).open(path)?;
    let is_abandoned = if USES_LOCKS {
        draft.try_lock().is_ok()
    } else {
        draft.metadata()?.modified()?.elapsed().is_ok_and(|age| age > ABANDONED_AFTER)
    };
    if is_abandoned { fs::remove_file(path) } else { Ok(()) }
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn only_drafts_that_nobody_holds_are_removed() {
        let folder = tempfile::tempdir().unwrap();
        let paths = [".greenfly-dead01", ".greenfly-live01", ".greenfly-notes.txt"]
            .map(|name| folder.path().join(name));
        let files = paths.each_ref().map(|path| File::create(path).unwrap());
        assert!(mark_in_use(&files[1], &paths[1]));
        remove_drafts(folder.path());
        assert_eq!(paths.map(|path| path.exists()), [false, true, true]);
    }

    #[test]
    fn a_new_draft_that_another_program_reaches_first_is_given_up() {
        let folder = tempfile::tempdir().unwrap();
        let [held, removed] = ["held", "removed"].map(|name| folder.path().join(name));
        let drafts = [&held, &removed].map(|path| File::create(path).unwrap());
        let remover = File::open(&held).unwrap();
        remover.lock().unwrap();
        remove_if_abandoned(&removed).unwrap();
        assert!(!mark_in_use(&drafts[0], &held));
        assert!(!mark_in_use(&drafts[1], &removed));
    }
}
