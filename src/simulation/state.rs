//! A world at one turn, on either engine.

use std::sync::Arc;

use super::classic;
use super::conditions::Conditions;
use crate::bits::Stream;
use crate::ecosystem::Ecosystem;
use crate::grid::{Position, Size};
use crate::machine::has_room_for;
use crate::model::{Action, CellState, Cells, Counts, Holding, LEVELS, Model, Occupant, Totals};
use crate::world::{World, WorldError};

#[derive(Clone, Debug)]
pub struct WorldState {
    conditions: Conditions,
    pub(super) engine: Engine,
    /// Those of this turn's events.
    pub(super) shortfalls: Vec<Shortfall>,
    /// What the engine has not counted: culls, releases, and the turns before it was made.
    pub(super) other_totals: Box<Totals>,
}

/// An action that found too few creatures, or too little room, for the number that it names.
#[derive(Clone, Debug, PartialEq)]
pub struct Shortfall {
    pub turn: u64,
    pub action: Action,
    pub done: u32,
}

#[derive(Clone, Debug)]
#[allow(clippy::large_enum_variant, reason = "there are few, and a box would slow each turn")]
pub(super) enum Engine {
    Classic(World),
    General(Ecosystem),
}

impl WorldState {
    /// The world at turn 0, before that turn's events.
    pub(super) fn founded(conditions: Conditions) -> Result<Self, WorldError> {
        let Conditions { model, seed, .. } = &conditions;
        let engine = match conditions.classic_rules() {
            Some(rules) => Engine::Classic(classic::new_world(model, rules, *seed)?),
            None => Engine::General(Ecosystem::new(model, *seed)?),
        };
        Ok(Self { conditions, engine, shortfalls: Vec::new(), other_totals: Box::default() })
    }

    /// A grid with nothing on it, to be filled by [`WorldState::set_state`].
    pub fn empty(conditions: Conditions, turn: u64, totals: Totals) -> Result<Self, WorldError> {
        let Conditions { model, seed, .. } = &conditions;
        let engine = match conditions.classic_rules() {
            Some(rules) => Engine::Classic(
                World::empty(model.size, rules, *seed)?.at_turn(turn, Default::default()),
            ),
            None => {
                Engine::General(Ecosystem::empty(model, *seed)?.at_turn(turn, Totals::default()))
            }
        };
        Ok(Self { conditions, engine, shortfalls: Vec::new(), other_totals: totals.into() })
    }

    /// Copies it, or fails instead of aborting.
    pub fn try_clone(&self) -> Result<Self, WorldError> {
        // Working out the bytes takes longer than copying a small world does.
        let bytes = if self.size().cells() < 100_000 { 0 } else { self.conditions.grid_bytes() };
        if has_room_for(bytes) {
            Ok(self.clone())
        } else {
            Err(WorldError::OutOfMemory { size: self.size(), bytes })
        }
    }

    pub fn conditions(&self) -> &Conditions {
        &self.conditions
    }

    /// The rules in force.
    pub fn model(&self) -> &Arc<Model> {
        &self.conditions.model
    }

    pub fn size(&self) -> Size {
        self.model().size
    }

    #[inline]
    pub fn turn(&self) -> u64 {
        match &self.engine {
            Engine::Classic(world) => world.turn(),
            Engine::General(ecosystem) => ecosystem.turn(),
        }
    }

    #[inline]
    pub fn counts(&self) -> Counts {
        match &self.engine {
            Engine::Classic(world) => Counts::new(&world.population().counts()),
            Engine::General(ecosystem) => Counts::new(ecosystem.counts()),
        }
    }

    pub fn totals(&self) -> Totals {
        let mut totals = Totals::default();
        match &self.engine {
            Engine::Classic(world) => totals = classic::totals(world),
            Engine::General(ecosystem) => {
                totals[..ecosystem.tallies().len()].copy_from_slice(ecosystem.tallies())
            }
        }
        totals.iter_mut().zip(*self.other_totals).for_each(|(tally, other)| *tally += other);
        totals
    }

    pub fn shortfalls(&self) -> &[Shortfall] {
        &self.shortfalls
    }

    pub fn rocks(&self) -> u32 {
        match &self.engine {
            Engine::Classic(world) => world.rocks(),
            Engine::General(ecosystem) => ecosystem.rocks(),
        }
    }

    pub fn empty_cells(&self) -> u32 {
        let creatures: u32 = self.counts()[..self.model().species.len()].iter().sum();
        self.size().cells() as u32 - self.rocks() - creatures
    }

    pub fn count(&self, cells: Cells) -> u32 {
        match (&self.engine, cells.holding) {
            (_, Holding::Nothing) if cells.habitats == u8::MAX => self.empty_cells(),
            (_, Holding::Series(series)) if cells.habitats == u8::MAX => self.counts()[series],
            (Engine::General(ecosystem), _) => ecosystem.count(cells),
            _ => self.size().positions().filter(|&at| self.is_among(cells, at)).count() as u32,
        }
    }

    /// `at` must be on the grid.
    #[inline]
    pub fn is_among(&self, cells: Cells, at: Position) -> bool {
        let holds = |species: usize| self.occupant(at) == Some(Occupant::Creature(species as u8));
        let is_held = match cells.holding {
            Holding::Nothing => self.occupant(at) == Some(Occupant::Empty),
            Holding::NoRock => self.occupant(at) != Some(Occupant::Rock),
            Holding::Series(series) if series == self.model().species.len() => self.has_plant(at),
            Holding::Series(species) => holds(species),
            Holding::Marked(species) => holds(species) && self.state(at).is_marked,
            Holding::Unmarked(species) => holds(species) && !self.state(at).is_marked,
        };
        is_held && (cells.habitats == u8::MAX || cells.habitats >> self.habitat(at) & 1 == 1)
    }

    /// `at` must be on the grid.
    #[inline]
    pub fn habitat(&self, at: Position) -> u8 {
        if let Engine::General(ecosystem) = &self.engine { ecosystem.habitat(at) } else { 0 }
    }

    /// The creatures at each level, if the species has a trait.
    pub fn levels(&self, species: usize) -> Option<[u32; LEVELS]> {
        if let Engine::General(ecosystem) = &self.engine { ecosystem.levels(species) } else { None }
    }

    /// Whether any creature may have a mark.
    pub fn can_hold_marks(&self) -> bool {
        matches!(&self.engine, Engine::General(ecosystem) if ecosystem.can_hold_marks())
    }

    /// Until this is called, marks are dropped. The classic engine always drops them.
    pub fn make_room_for_marks(&mut self) -> Result<(), WorldError> {
        match &mut self.engine {
            Engine::General(ecosystem) => ecosystem.make_room_for_marks(&self.conditions.model),
            Engine::Classic(_) => Ok(()),
        }
    }

    /// It is `None` off the grid.
    #[inline]
    pub fn occupant(&self, at: Position) -> Option<Occupant> {
        match &self.engine {
            Engine::Classic(world) => classic::occupant(world, at),
            Engine::General(ecosystem) => ecosystem.occupant(at),
        }
    }

    #[inline]
    pub fn has_plant(&self, at: Position) -> bool {
        matches!(&self.engine, Engine::General(ecosystem) if ecosystem.has_plant(at))
    }

    /// `at` must be on the grid.
    pub fn state(&self, at: Position) -> CellState {
        match &self.engine {
            Engine::Classic(world) => classic::state(world, at),
            Engine::General(ecosystem) => ecosystem.state(at),
        }
    }

    /// `at` must be on the grid. A timer beyond what the rules allow is cut to the most they do.
    pub fn set_state(&mut self, at: Position, state: CellState) {
        match &mut self.engine {
            Engine::Classic(world) => classic::set_state(world, at, state),
            Engine::General(ecosystem) => ecosystem.set_state(at, state),
        }
    }

    pub fn useful_threads(&self) -> usize {
        match &self.engine {
            Engine::Classic(world) => world.useful_threads(),
            Engine::General(ecosystem) => ecosystem.useful_threads(),
        }
    }

    /// Plays a turn, without its events.
    #[inline]
    pub(super) fn play_rules(&mut self, threads: usize) {
        match &mut self.engine {
            Engine::Classic(world) => _ = world.step_on(threads),
            Engine::General(ecosystem) => ecosystem.step_on(threads),
        }
    }

    /// A creature is placed newborn, with a full reserve and a founder's level. The ground stays as
    /// it is.
    pub(super) fn place(&mut self, at: Position, occupant: Occupant) {
        /// It names the stream of the levels, apart from any other.
        const LEVEL: u64 = 0x6c65_766c << 32;
        let CellState { has_plant, waited, habitat, .. } = self.state(at);
        let mut state = CellState { occupant, has_plant, waited, habitat, ..CellState::default() };
        if let Some(species) = occupant.species().map(|index| &self.model().species[index]) {
            state.reserve = species.starve.unwrap_or(0);
            if species.trait_name.is_some() {
                let stream = Stream::of_turn(self.conditions.seed, self.turn()).branch(LEVEL);
                let mut stream = stream.branch(u64::from(at.y) << 32 | u64::from(at.x));
                state.level =
                    species.trait_start[stream.below(species.trait_start.len() as u64) as usize];
            }
        }
        self.set_state(at, state);
    }

    /// Removes a creature to which the new habitat is closed, and returns its species.
    pub(super) fn set_habitat(&mut self, at: Position, habitat: u8) -> Option<usize> {
        let mut state = CellState { habitat, ..self.state(at) };
        let shut_out =
            state.occupant.species().filter(|&species| !self.model().is_open(habitat, species));
        if shut_out.is_some() {
            state.occupant = Occupant::Empty;
        }
        self.set_state(at, state);
        shut_out
    }

    pub(super) fn set_plant(&mut self, at: Position, has_plant: bool) {
        self.set_state(at, CellState { has_plant, waited: 0, ..self.state(at) });
    }

    pub fn set_seed(&mut self, seed: u64) {
        self.conditions.seed = seed;
        match &mut self.engine {
            Engine::Classic(world) => world.set_seed(seed),
            Engine::General(ecosystem) => ecosystem.set_seed(seed),
        }
    }

    /// After a failure, the world is unchanged.
    pub(super) fn change_conditions(&mut self, new: Conditions) -> Result<(), WorldError> {
        let is_done = match &mut self.engine {
            _ if new.engine != self.conditions.engine => false,
            Engine::Classic(world) => new.classic_rules() == Some(world.rules()),
            Engine::General(ecosystem) => ecosystem.try_to_change_rules(&new.model)?,
        };
        if is_done {
            self.set_seed(new.seed);
            self.conditions = new;
        } else {
            *self = self.rebuilt(new)?;
        }
        Ok(())
    }

    /// Copies it cell by cell, into whatever engine and layout the conditions call for.
    pub(super) fn rebuilt(&self, new: Conditions) -> Result<Self, WorldError> {
        let mut changed = Self::empty(new, self.turn(), self.totals())?;
        if self.can_hold_marks() {
            changed.make_room_for_marks()?;
        }
        for at in self.size().positions() {
            let mut state = self.state(at);
            if let Some(species) = state.occupant.species() {
                // A creature keeps its hunger, which is what its reserve lacks of being full.
                let [old, new] = [self, &changed]
                    .map(|world| world.model().species[species].starve.unwrap_or(0));
                state.reserve = new.saturating_sub(old.saturating_sub(state.reserve)).max(1);
            }
            if state != CellState::default() {
                changed.set_state(at, state);
            }
        }
        Ok(Self { shortfalls: self.shortfalls.clone(), ..changed })
    }
}
