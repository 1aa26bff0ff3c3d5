//! All that decides a world's course.

use std::borrow::Cow;
use std::sync::Arc;

use anyhow::{Result, ensure};

use super::conditions::{Conditions, Edit};
use super::log::{SavedWorld, WorldLog};
use super::state::{Shortfall, WorldState};
use crate::machine::has_room_for;
use crate::model::{MAX_TURNS, Model};
use crate::world::WorldError;

/// A saved world that takes no more work than this, a second or so, is replayed as it is opened.
const MOST_CELL_TURNS_CHECKED: u64 = 500_000_000;
/// A smaller world's turn takes about as long as that of one with this many cells.
const FEWEST_CELLS: u64 = 1000;

#[derive(Clone, Debug)]
pub struct Setup {
    /// With a saved world, their rules, events, seed and engine hold from the saved turn on.
    pub conditions: Conditions,
    pub saved: Option<Arc<WorldFile>>,
}

#[derive(Debug)]
pub struct WorldFile {
    pub world: SavedWorld<'static>,
    pub name: String,
    /// It tells one file from another.
    pub checksum: u32,
}

impl Setup {
    pub fn new(model: Model, seed: u64) -> Self {
        Self { conditions: Conditions::new(model, seed), saved: None }
    }

    /// Goes on from a saved world just as it was. It fails if the world's history is found false.
    pub fn resume(mut file: WorldFile) -> Result<Self> {
        let saved = &mut file.world;
        if saved.start.model.size.cells().max(FEWEST_CELLS).saturating_mul(saved.turn())
            <= MOST_CELL_TURNS_CHECKED
        {
            let (grid, shortfalls) = replayed(saved)?;
            (saved.grid, saved.shortfalls) = (Some(Cow::Owned(grid)), shortfalls.into());
        }
        let mut conditions = saved.latest.clone();
        Arc::make_mut(&mut conditions.model).measures.clone_from(&saved.measures);
        Ok(Self { conditions, saved: Some(file.into()) })
    }

    /// Describes what is allowed, but probably does not do what was meant.
    pub fn warnings(&self) -> Vec<String> {
        let mut warnings = self.model().warnings();
        if let Some(file) = &self.saved {
            let changes = self.model().warnings_since(&file.world.latest.model);
            warnings.retain(|warning| !changes.contains(warning));
            warnings.extend(changes);
        }
        warnings
    }

    pub fn model(&self) -> &Model {
        &self.conditions.model
    }

    pub fn with_seed(&self, seed: u64) -> Self {
        Self {
            conditions: Conditions { seed, ..self.conditions.clone() },
            saved: self.saved.clone(),
        }
    }

    /// The turn that play starts from.
    pub fn first_turn(&self) -> u64 {
        self.saved.as_ref().map_or(0, |file| file.world.turn())
    }

    /// The number of each species that play starts with.
    pub fn founders(&self) -> Vec<u32> {
        let model = self.model();
        match &self.saved {
            Some(file) => file.world.last_row()[..model.species.len()].to_vec(),
            None => model
                .scattered()
                .into_iter()
                .enumerate()
                .map(|(species, count)| count + model.drawn(species))
                .collect(),
        }
    }

    /// Finds out whether the grid fits in memory, without the work of making it.
    pub fn check_memory(&self) -> Result<(), WorldError> {
        let bytes = self.conditions.grid_bytes();
        if has_room_for(bytes) {
            Ok(())
        } else {
            Err(WorldError::OutOfMemory { size: self.model().size, bytes })
        }
    }

    /// The edits that take a saved world from its own conditions to these.
    pub(super) fn edits_to(&self, saved: &SavedWorld) -> Vec<Edit> {
        let (old, new, turn) = (&saved.latest, &self.conditions, saved.turn());
        let rules = old.model.rule_changes(&new.model);
        let mut edits = Vec::new();
        edits.extend((!rules.is_empty()).then_some(Edit::Rules(rules)));
        edits.extend((new.seed != old.seed).then_some(Edit::Seed(new.seed)));
        edits.extend((new.engine != old.engine).then_some(Edit::Engine(new.engine)));
        if new.model.events != old.model.events {
            let events = || new.model.events.iter();
            edits.push(Edit::Events(
                events().filter_map(|event| event.within(turn + 1, MAX_TURNS)).collect(),
            ));
            let due = events()
                .filter(|event| event.happens_at(turn) && !old.model.events.contains(event));
            edits.extend(due.map(|event| Edit::Act(event.action.clone())));
        }
        edits
    }
}

/// Plays a saved world again from its start, checking all that the file says of it. It returns
/// the shortfalls too, which older files lack.
fn replayed(saved: &SavedWorld) -> Result<(WorldState, Vec<Shortfall>)> {
    let (log, mut shortfalls) = (WorldLog::from_saved(saved)?, Vec::new());
    let mut world = WorldState::new(saved.start.clone())?;
    loop {
        shortfalls.extend_from_slice(world.shortfalls());
        for change in log.changes_at(world.turn()) {
            shortfalls.extend(world.apply(&change.edit)?);
        }
        log.check_turn(&world)?;
        if world.turn() == saved.turn() {
            break;
        }
        world.step(1)?;
    }
    let agrees = |grid: &WorldState| {
        world.size().positions().all(|at| grid.occupant(at) == world.occupant(at))
    };
    ensure!(
        saved.grid.as_deref().is_none_or(agrees),
        "it is damaged: its grid does not follow from its start"
    );
    Ok((world, shortfalls))
}
