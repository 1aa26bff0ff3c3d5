//! Does to a world what its events and its user ask for, between turns.

use super::conditions::{Conditions, Edit};
use super::state::{Shortfall, WorldState};
use crate::grid::Position;
use crate::model::{Action, Layer};
use crate::world::WorldError;

impl WorldState {
    /// The world at turn 0, after that turn's events.
    pub fn new(conditions: Conditions) -> Result<Self, WorldError> {
        let mut world = Self::founded(conditions)?;
        world.perform_events()?;
        Ok(world)
    }

    /// Plays a turn, and then its events. It fails only if an event's new rules find no memory.
    #[inline]
    pub fn step(&mut self, threads: usize) -> Result<(), WorldError> {
        self.play_rules(threads);
        if self.model().events.is_empty() { Ok(()) } else { self.perform_events() }
    }

    fn perform_events(&mut self) -> Result<(), WorldError> {
        self.shortfalls.clear();
        let turn = self.turn();
        let due = self.model().events.iter().filter(|event| event.happens_at(turn));
        for edit in due.map(|event| Edit::Act(event.action.clone())).collect::<Vec<_>>() {
            let shortfall = self.apply(&edit)?;
            self.shortfalls.extend(shortfall);
        }
        Ok(())
    }

    /// Checks a value for a cell of the grid, and says whether the cell has that layer at all.
    pub fn check_value(&self, layer: Layer, at: Position, value: i16) -> Result<bool, String> {
        let (model, key) = (self.model(), layer.key);
        if layer.widest_range(model).is_none() {
            return Err(format!("nothing in this model has the layer {key}"));
        }
        let species = usize::try_from(value)
            .ok()
            .filter(|_| layer == Layer::Species && self.size().contains(at));
        if let Some(species) = species.filter(|&species| !model.is_open(self.habitat(at), species))
        {
            let (habitat, plural) = (
                &model.habitats[usize::from(self.habitat(at))].name,
                model.plural(species).to_lowercase(),
            );
            return Err(format!("column {}, row {}: {habitat} is closed to {plural}", at.x, at.y));
        }
        match self.occupant(at).and_then(|occupant| layer.range(model, occupant)) {
            Some(range) if !range.contains(&value) => Err(format!(
                "column {}, row {}: {key} must be from {} to {} there, and is {value}",
                at.x,
                at.y,
                range.start(),
                range.end()
            )),
            range => Ok(range.is_some()),
        }
    }

    pub fn would_change(&self, edit: &Edit) -> bool {
        match edit {
            Edit::Cells(layer, cells) => cells.iter().any(|&(at, value)| {
                self.check_value(*layer, at, value) == Ok(true)
                    && (layer.get)(&self.state(at)) != value
            }),
            Edit::Act(action) if !matches!(action, Action::Set(..)) => true,
            _ => self.conditions().after(edit, self.turn()) != *self.conditions(),
        }
    }

    /// After a failure, the world is unchanged.
    pub fn apply(&mut self, edit: &Edit) -> Result<Option<Shortfall>, WorldError> {
        if edit.needs_marks() && !self.can_hold_marks() {
            self.change_conditions(self.conditions().after(edit, self.turn()))?;
            self.make_room_for_marks()?;
        }
        match edit {
            Edit::Cells(layer, cells) => {
                cells.iter().for_each(|&(at, value)| self.set_value(*layer, at, value));
            }
            Edit::Act(action) if !matches!(action, Action::Set(..)) => {
                let (done, mut action) = (self.act(action), action.clone());
                let is_short = action.number_mut().is_some_and(|number| done < *number);
                return Ok(is_short.then(|| Shortfall { turn: self.turn(), action, done }));
            }
            _ => self.change_conditions(self.conditions().after(edit, self.turn()))?,
        }
        Ok(None)
    }

    fn set_value(&mut self, layer: Layer, at: Position, value: i16) {
        match layer {
            Layer::Species => self.place(at, Layer::occupant_for(value)),
            Layer::Habitat => _ = self.set_habitat(at, value as u8),
            Layer::Plants => self.set_plant(at, value != 0),
            _ => {
                let mut state = self.state(at);
                (layer.set)(&mut state, value);
                self.set_state(at, state);
            }
        }
    }
}
