//! The worlds of a game or a page, in order. They are numbered from 1.

use anyhow::Result;

use super::play::Timeline;
use crate::simulation::{Edit, Source, WorldLog};

#[derive(Default)]
pub struct Worlds {
    /// Those that have ended, or that a later one was edited from.
    pub finished: Vec<WorldLog>,
    pub current: Option<Timeline>,
}

impl Worlds {
    /// Finishes the current world, if any, and makes this one current.
    pub fn start(&mut self, timeline: Timeline) {
        self.finish();
        self.current = Some(timeline);
    }

    /// A saved world whose history has yet to be checked is dropped.
    pub fn finish(&mut self) {
        let checked = self.current.take().filter(|timeline| timeline.is_checked());
        self.finished.extend(checked.map(Timeline::into_log));
    }

    /// Changes the world at the turn being shown. The world as it was is finished, and kept whole.
    pub fn edit(&mut self, edit: Edit) -> Result<()> {
        let id = self.count();
        if let Some(timeline) = &mut self.current {
            self.finished.extend(timeline.edit(edit, id)?);
        }
        Ok(())
    }

    /// It is also the number of the newest world.
    pub fn count(&self) -> usize {
        self.finished.len() + usize::from(self.current.is_some())
    }

    /// The number and the log of the world that the current one was edited from, and the turn.
    pub fn parent(&self) -> Option<(usize, &WorldLog, u64)> {
        let origin = self.current.as_ref()?.log().origin.as_ref()?;
        let Source::World(id) = origin.source else { return None };
        Some((id, &self.finished[id - 1], origin.turn))
    }

    /// The current world's log, unless it is a saved one whose history has yet to be checked.
    pub fn checked_log(&self) -> Option<&WorldLog> {
        self.current
            .as_ref()
            .filter(|timeline| timeline.is_checked())
            .map(|timeline| timeline.log())
    }
}
