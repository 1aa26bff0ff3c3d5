//! All that is known of one world. Any turn of it can be made again from its start and changes.

use std::borrow::Cow;

use anyhow::{Result, ensure};

use super::conditions::{Change, Conditions, Edit};
use super::history::{History, Outcome};
use super::measured::Measured;
use super::state::{Shortfall, WorldState};
use crate::machine::{OutOfMemory, reserve, try_to_vec};
use crate::model::{Counts, Event, MeasureId, Model, Total, Totals};
use crate::text::with_commas;
use crate::world::WorldError;

#[derive(Clone, Debug)]
pub struct WorldLog {
    /// The conditions before turn 0.
    pub start: Conditions,
    /// They are in order of turn. A row of the history counts the changes made at its turn.
    pub changes: Vec<Change>,
    pub history: History,
    pub measured: Measured,
    /// They are in order of turn.
    pub shortfalls: Vec<Shortfall>,
    /// The conditions at the last turn of the history.
    pub latest: Conditions,
    /// The totals up to the last turn of the history.
    pub totals: Totals,
    pub origin: Option<Origin>,
    /// What each habitat holds at the last turn. Only reports need it, so a timeline fills it in.
    pub by_habitat: Vec<HabitatCounts>,
}

#[derive(Clone, Copy, Debug)]
pub struct HabitatCounts {
    /// The habitat's cells, without those that are rock.
    pub cells: u32,
    pub counts: Counts,
}

/// Where a world came from, when that was not a new grid.
#[derive(Clone, Debug)]
pub struct Origin {
    pub source: Source,
    pub turn: u64,
    /// The source's conditions at that turn.
    pub conditions: Conditions,
    /// The totals at that turn, after this world's own changes.
    pub totals: Totals,
    /// The index of the first of the world's changes that its source did not have.
    pub first_change: usize,
}

#[derive(Clone, Debug)]
pub enum Source {
    World(usize),
    File(String),
}

/// A world up to some turn, as a `.world` file holds it. The fields are those of [`WorldLog`].
#[derive(Clone, Debug)]
pub struct SavedWorld<'a> {
    pub start: Conditions,
    pub changes: Cow<'a, [Change]>,
    /// The rows of the history, one after another. There is at least one.
    pub counts: Cow<'a, [u32]>,
    pub measures: Vec<MeasureId>,
    /// The measures' rows, one after another.
    pub measured: Cow<'a, [f64]>,
    pub shortfalls: Cow<'a, [Shortfall]>,
    pub latest: Conditions,
    pub totals: Totals,
    /// The grid at the last turn. Without it, the world is played again from its start.
    pub grid: Option<Cow<'a, WorldState>>,
}

impl SavedWorld<'_> {
    /// A world with no measures, shortfalls or grid.
    pub fn new(
        start: Conditions,
        changes: Vec<Change>,
        counts: Vec<u32>,
        latest: Conditions,
        totals: Totals,
    ) -> Self {
        let (measures, measured, shortfalls, grid) = Default::default();
        let (changes, counts) = (changes.into(), counts.into());
        Self { start, changes, counts, measures, measured, shortfalls, latest, totals, grid }
    }

    pub fn turn(&self) -> u64 {
        (self.counts.len() / self.start.model.series_count()) as u64 - 1
    }

    pub fn last_row(&self) -> &[u32] {
        &self.counts[self.counts.len() - self.start.model.series_count()..]
    }
}

impl WorldLog {
    /// `world` is at turn 0.
    pub(super) fn new(
        start: Conditions,
        ids: Vec<MeasureId>,
        world: &WorldState,
    ) -> Result<Self, OutOfMemory> {
        let mut log = Self {
            measured: Measured { ids, values: Vec::new() },
            start,
            changes: Vec::new(),
            history: History::new(&world.counts()),
            shortfalls: world.shortfalls().to_vec(),
            latest: world.conditions().clone(),
            totals: world.totals(),
            origin: None,
            by_habitat: Vec::new(),
        };
        log.measure_if_new(world)?;
        Ok(log)
    }

    pub fn from_saved(saved: &SavedWorld) -> Result<Self, OutOfMemory> {
        Ok(Self {
            start: saved.start.clone(),
            changes: try_to_vec(&saved.changes)?,
            history: History::from_counts(&saved.counts, saved.start.model.series_count())?,
            measured: Measured {
                ids: saved.measures.clone(),
                values: try_to_vec(&saved.measured)?,
            },
            shortfalls: try_to_vec(&saved.shortfalls)?,
            latest: saved.latest.clone(),
            totals: saved.totals,
            origin: None,
            by_habitat: Vec::new(),
        })
    }

    /// Makes sure that the next row can be pushed.
    #[inline]
    pub(super) fn reserve_row(&mut self) -> Result<(), OutOfMemory> {
        self.history.reserve_row()?;
        reserve(&mut self.measured.values, self.measured.ids.len())?;
        reserve(&mut self.shortfalls, self.latest.model.events.len())
    }

    /// Records the turn that `world` has just played.
    #[inline]
    pub(super) fn push_row(&mut self, world: &WorldState) {
        self.history.push(&world.counts());
        self.shortfalls.extend_from_slice(world.shortfalls());
        if !self.measured.ids.is_empty() {
            self.measure(world);
        }
    }

    /// Records the last turn again, after an edit.
    pub(super) fn replace_last_row(&mut self, world: &WorldState) {
        self.history.replace_last(&world.counts());
        self.measured.values.truncate(world.turn() as usize * self.measured.ids.len());
        self.measure(world);
        (self.latest, self.totals) = (world.conditions().clone(), world.totals());
        if let Some(origin) = self.origin.as_mut().filter(|origin| origin.turn == world.turn()) {
            origin.totals = self.totals;
        }
    }

    pub(super) fn measure_if_new(&mut self, world: &WorldState) -> Result<(), OutOfMemory> {
        if self.measured.rows() == world.turn() {
            reserve(&mut self.measured.values, self.measured.ids.len())?;
            self.measure(world);
        }
        Ok(())
    }

    fn measure(&mut self, world: &WorldState) {
        let values = world.measure(&self.measured.ids).into_iter();
        self.measured.values.extend(values.map(|value| value.unwrap_or(f64::NAN)));
    }

    /// The rules at the last turn. Names, letters and colours are the same at every turn.
    pub fn model(&self) -> &Model {
        &self.latest.model
    }

    pub fn has_stopped(&self) -> bool {
        self.model().stops_at(self.history.turns(), self.history.last())
    }

    /// The turn at which a series died out, if it is gone at `turn` and was there before. That is
    /// when the last went of all that could give rise to it.
    pub fn extinction(&self, series: usize, turn: u64) -> Option<u64> {
        let last_seen = |series: usize| {
            self.history
                .extinction(series, turn)
                .or_else(|| self.culls_founders(series).then_some(0))
        };
        self.model().is_gone(series, self.history.row(turn)).then(|| last_seen(series))??;
        self.model().sources(series).filter_map(last_seen).max()
    }

    /// Whether a species had founders and a cull at turn 0. The history has no row from before it.
    fn culls_founders(&self, species: usize) -> bool {
        let at_start = self.events().filter(|event| event.first == 0).map(|event| event.action);
        let model = &self.start.model;
        Total::Culled.can_grow(model, species, &at_start.collect::<Vec<_>>())
            && model.scattered().get(species).is_some_and(|count| count + model.drawn(species) > 0)
    }

    /// Each species that has died out by `turn`, with the turn at which it did.
    pub fn extinctions(&self, turn: u64) -> impl Iterator<Item = (usize, u64)> {
        (0..self.model().species.len())
            .filter_map(move |species| Some((species, self.extinction(species, turn)?)))
    }

    /// The species that have not been there at any turn up to this one.
    pub fn never_there(&self, turn: u64) -> impl Iterator<Item = usize> {
        let is_absent = move |&species: &usize| {
            self.model().is_gone(species, self.history.row(turn))
                && self.extinction(species, turn).is_none()
        };
        (0..self.model().species.len()).filter(is_absent)
    }

    pub fn outcome(&self) -> Outcome {
        Outcome::of(self.extinctions(self.history.turns()).map(|(species, _)| species))
    }

    /// The model's events, past and to come, and then the user's own actions as events.
    pub fn events(&self) -> impl Iterator<Item = Event> {
        let actions = self.changes.iter().filter_map(|change| match &change.edit {
            Edit::Act(action) => Some(Event::once(change.turn, action.clone())),
            _ => None,
        });
        self.model().events.iter().cloned().chain(actions)
    }

    /// What a chart calls each of these events that happens at `turn`: its name, or else its
    /// action, with the number that it really took or placed.
    pub fn labels_at(&self, turn: u64, events: &[Event]) -> Vec<String> {
        let from_now =
            &self.shortfalls[self.shortfalls.partition_point(|short| short.turn < turn)..];
        let mut shortfalls: Vec<_> =
            from_now.iter().take_while(|short| short.turn == turn).collect();
        let label = |event: &Event| {
            let mut action = event.action.clone();
            let shortfall = shortfalls.iter().rposition(|short| short.action == action);
            let remark = shortfall.zip(action.number_mut()).map(|(index, number)| {
                let done = shortfalls.remove(index).done;
                (done, with_commas(std::mem::replace(number, done)))
            });
            match (&event.name, remark) {
                (Some(name), None) => name.clone(),
                (Some(name), Some((done, wanted))) => {
                    format!("{name} ({} of {wanted})", with_commas(done))
                }
                (None, None) => self.model().action_text(&action),
                (None, Some((_, wanted))) => {
                    format!("{} (of {wanted})", self.model().action_text(&action))
                }
            }
        };
        // Of two like actions in one turn, it is the later that falls short.
        let mut labels: Vec<_> =
            events.iter().rev().filter(|event| event.happens_at(turn)).map(label).collect();
        labels.reverse();
        labels
    }

    pub fn first_world(&self) -> Result<WorldState, WorldError> {
        let mut world = WorldState::new(self.start.clone())?;
        self.redo_changes(&mut world)?;
        Ok(world)
    }

    /// Makes the changes of the turn that `world` has just played.
    pub fn redo_changes(&self, world: &mut WorldState) -> Result<(), WorldError> {
        self.changes_at(world.turn()).try_for_each(|change| world.apply(&change.edit).map(drop))
    }

    pub(super) fn changes_at(&self, turn: u64) -> impl Iterator<Item = &Change> {
        let from_now = &self.changes[self.changes.partition_point(|change| change.turn < turn)..];
        from_now.iter().take_while(move |change| change.turn == turn)
    }

    /// Checks a replayed turn against the history, which may have come from a file.
    pub(super) fn check_turn(&self, world: &WorldState) -> Result<()> {
        let turn = world.turn();
        let agrees_at_end = || self.totals == world.totals() && self.latest == *world.conditions();
        ensure!(
            *self.history.row(turn) == *world.counts()
                && (turn < self.history.turns() || agrees_at_end()),
            "it is damaged: the saved history does not follow from its start, at turn {turn}"
        );
        Ok(())
    }

    pub fn changes_up_to(&self, turn: u64) -> &[Change] {
        &self.changes[..self.changes.partition_point(|change| change.turn <= turn)]
    }

    /// The world up to `turn`, without its grid. `latest` and `totals` are those of that turn.
    pub(super) fn saved_at(&self, turn: u64, latest: Conditions, totals: Totals) -> SavedWorld<'_> {
        let shortfalls = self.shortfalls.partition_point(|short| short.turn <= turn);
        SavedWorld {
            start: self.start.clone(),
            changes: self.changes_up_to(turn).into(),
            counts: self.history.counts(0..=turn).into(),
            measures: self.measured.ids.clone(),
            measured: self.measured.up_to(turn).into(),
            shortfalls: self.shortfalls[..shortfalls].into(),
            latest,
            totals,
            grid: None,
        }
    }

    /// The world where its own course begins: just after it left its source, or else at turn 0.
    /// All later turns follow from that.
    pub fn saved_at_origin(&self) -> Result<SavedWorld<'_>, WorldError> {
        Ok(match &self.origin {
            Some(origin) => {
                let latest = origin.conditions.after_all(&self.changes[origin.first_change..]);
                self.saved_at(origin.turn, latest, origin.totals)
            }
            None => {
                let world = self.first_world()?;
                self.saved_at(0, world.conditions().clone(), world.totals())
            }
        })
    }
}
