//! What decides a world's next turn, and the edits that a user can make between turns.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use super::classic;
use crate::ecosystem::Ecosystem;
use crate::grid::Position;
use crate::model::{Action, Event, Layer, Model, Occupant, SettingId};
use crate::world::World;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum EngineKind {
    Classic,
    General,
}

/// The model, the seed and the engine that are in force at some turn.
#[derive(Clone, Debug, PartialEq)]
pub struct Conditions {
    pub model: Arc<Model>,
    pub seed: u64,
    /// It is classic only if that engine can play the model.
    pub engine: EngineKind,
}

/// Something done to a world from outside, between two turns.
#[derive(Clone, Debug, PartialEq)]
pub enum Edit {
    /// Gives some cells new values in one layer.
    Cells(Layer, Vec<(Position, i16)>),
    Rules(Vec<(SettingId, String)>),
    Seed(u64),
    Engine(EngineKind),
    /// Does at once what an event would.
    Act(Action),
    /// Replaces the events that are still to come.
    Events(Vec<Event>),
}

/// An edit, and the turn after which it was made. It follows that turn's events.
#[derive(Clone, Debug, PartialEq)]
pub struct Change {
    pub turn: u64,
    pub edit: Edit,
}

impl Edit {
    pub fn occupant(at: Position, occupant: Occupant) -> Self {
        Self::Cells(Layer::Species, vec![(at, Layer::of_occupant(occupant))])
    }

    /// Grows a plant in a cell, or takes it away.
    pub fn plant(at: Position, grows: bool) -> Self {
        Self::Cells(Layer::Plants, vec![(at, grows.into())])
    }

    pub fn needs_marks(&self) -> bool {
        matches!(self, Self::Cells(Layer::Marked, _) | Self::Act(Action::Mark(..)))
    }

    /// The rules that it sets.
    pub fn rules(&self) -> impl Iterator<Item = (SettingId, &str)> {
        let (many, one) = match self {
            Self::Rules(values) => (&values[..], None),
            Self::Act(Action::Set(id, value)) => (&[][..], Some((*id, value.as_str()))),
            _ => (&[][..], None),
        };
        many.iter().map(|(id, value)| (*id, value.as_str())).chain(one)
    }
}

impl EngineKind {
    /// The classic engine plays whatever it can, so that its seeds keep their results.
    pub fn usual_for(model: &Model) -> Self {
        if model.is_classic() { Self::Classic } else { Self::General }
    }
}

impl Conditions {
    /// Seeds that are drawn or derived have at most 11 digits, which a spreadsheet shows in full.
    pub const DRAWN_SEEDS: u64 = 100_000_000_000;

    pub fn new(model: Model, seed: u64) -> Self {
        Self { engine: EngineKind::usual_for(&model), model: model.into(), seed }
    }

    /// The conditions once an edit has been made at `turn`.
    pub fn after(&self, edit: &Edit, turn: u64) -> Self {
        let mut after = self.clone();
        match edit {
            Edit::Rules(_) | Edit::Act(Action::Set(..)) => {
                let model = Arc::make_mut(&mut after.model);
                edit.rules().for_each(|(id, value)| model.set_rule(id, value));
            }
            Edit::Seed(seed) => after.seed = *seed,
            Edit::Engine(engine) => after.engine = *engine,
            Edit::Events(coming) => {
                let past = self.model.events.iter().filter_map(|event| event.within(0, turn));
                Arc::make_mut(&mut after.model).events =
                    past.chain(coming.iter().cloned()).collect();
            }
            _ if edit.needs_marks() => after.engine = EngineKind::General,
            Edit::Cells(..) | Edit::Act(_) => return after,
        }
        if after.engine == EngineKind::Classic && !after.model.is_classic() {
            after.engine = EngineKind::General;
        }
        after
    }

    pub fn after_all(&self, changes: &[Change]) -> Self {
        changes.iter().fold(self.clone(), |now, change| now.after(&change.edit, change.turn))
    }

    /// The memory that one grid takes.
    pub fn grid_bytes(&self) -> u64 {
        match self.classic_rules() {
            Some(rules) => World::bytes_needed(self.model.size, rules),
            None => Ecosystem::bytes_needed(&self.model),
        }
    }

    pub(super) fn classic_rules(&self) -> Option<crate::world::Rules> {
        classic::rules_for(&self.model).filter(|_| self.engine == EngineKind::Classic)
    }
}

impl fmt::Display for EngineKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if *self == Self::Classic { "classic" } else { "general" })
    }
}

impl FromStr for EngineKind {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let is_named = |engine: &Self| engine.to_string().eq_ignore_ascii_case(text.trim());
        [Self::Classic, Self::General]
            .into_iter()
            .find(is_named)
            .ok_or("must be classic or general")
    }
}
