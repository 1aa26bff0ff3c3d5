use super::origin::Origin;
use super::{History, MAX_TURNS, Outcome, Setup, Start};
use crate::formats::world_file::SavedWorld;
use crate::world::{Change, Events, World, WorldError};

/// What is known of one world. Any turn of it can be made again from its setup and changes.
#[derive(Clone, Debug)]
pub struct Record {
    /// Of turn 0, so never a saved world.
    pub setup: Setup,
    /// In order of turn. A row of the history counts the changes made at its turn.
    pub changes: Vec<Change>,
    pub history: History,
    /// Up to the last turn of the history.
    pub totals: Events,
    pub origin: Option<Origin>,
}

impl Record {
    pub fn outcome(&self) -> Outcome {
        Outcome::of(self.history.last())
    }

    pub fn has_stopped(&self) -> bool {
        self.outcome().stops_world(self.setup.keep_going) || self.history.turns() >= MAX_TURNS
    }

    pub(super) fn first_world(&self) -> Result<World, WorldError> {
        let mut world = self.setup.build()?;
        self.redo_changes(&mut world)?;
        Ok(world)
    }

    /// Makes the changes of the turn that `world` has just played.
    pub(super) fn redo_changes(&self, world: &mut World) -> Result<(), WorldError> {
        let turn = world.turn();
        let from_now = &self.changes[self.changes.partition_point(|change| change.turn < turn)..];
        from_now
            .iter()
            .take_while(|change| change.turn == turn)
            .try_for_each(|change| world.apply(change.edit))
    }

    /// Without its grid. `totals` are those up to `turn`.
    pub(super) fn saved_at(&self, turn: u64, totals: Events) -> SavedWorld<'_> {
        let Setup { ref start, scattered, rules, seed, keep_going } = self.setup;
        SavedWorld {
            size: start.size(),
            map: if let Start::Map(map) = start { Some(map.clone()) } else { None },
            scattered,
            rules,
            seed,
            keep_going,
            changes: self.changes[..self.changes.partition_point(|change| change.turn <= turn)]
                .into(),
            history: self.history.rows()[..=turn as usize].into(),
            totals,
            grid: None,
        }
    }

    pub(super) fn from_saved(saved: &SavedWorld, keep_going: bool) -> Self {
        let start = saved.map.clone().map_or(Start::Open(saved.size), Start::Map);
        let last = saved.turn() as usize;
        Self {
            setup: Setup {
                start,
                scattered: saved.scattered,
                rules: saved.rules,
                seed: saved.seed,
                keep_going,
            },
            changes: saved.changes.to_vec(),
            history: History::from_rows(&saved.history[..last], saved.history[last]),
            totals: saved.totals,
            origin: None,
        }
    }
}
