//! The general engine, which plays any [`Model`]. It does no input or output.
//!
//! In a turn, the plants grow, and then the species move, infect, breed and die: each in the
//! model's order, or all together. In each phase the creatures act one after another, in a
//! freshly drawn order. `docs/reference/rules.md` gives the rules in full.
//!
//! The same model and seed give the same [`Ecosystem`], turn for turn, on any processor and with
//! any number of threads.

mod axis;
mod bands;
mod census;
mod engine;
mod founders;
mod grid;
mod landscape;
mod layers;
mod layout;
mod local;
mod packed;
mod phases;
mod planes;
mod rule_change;
mod rules;
mod schedule;
mod site;
mod start;
mod sums;
#[cfg(test)]
mod tests;
mod tiled;
mod work;

use std::fmt;
use std::sync::Arc;

use engine::Engine;
use grid::Grid;
use layout::Layout;
use rules::Rules;

use crate::bits::{Instructions, Stream};
use crate::grid::{Position, Size};
use crate::model::{
    CellState, Cells, Counts, Edges, LEVELS, MAX_SERIES, Model, Occupant, Tally, Totals,
};
use crate::world::{World, WorldError};

/// A model's grid of creatures, plants and rocks, at some turn.
///
/// It plays the model's rules alone. Events, and when to stop, are left to the caller.
///
/// ```
/// use greenfly::ecosystem::Ecosystem;
/// use greenfly::model::Model;
///
/// let model = Model::from_toml(
///     r#"
///     size = "60x40"
///     edges = "wrap"
///
///     [[species]]
///     name = "Fish"
///     count = "40%"
///     breed = 3
///
///     [[species]]
///     name = "Shark"
///     count = 50
///     eats = ["Fish"]
///     breed = 10
///     starve = 3
///     "#,
/// )?;
/// let seed = 7;
/// let mut ocean = Ecosystem::new(&model, seed)?;
/// let fish_at_first = u64::from(ocean.counts()[0]);
/// for _ in 0..10 {
///     ocean.step();
/// }
/// let fish = ocean.tallies()[0];
/// assert_eq!(u64::from(ocean.counts()[0]), fish_at_first + fish.births - fish.eaten);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Ecosystem {
    engine: Arc<Engine>,
    grid: Grid,
    seed: u64,
    turn: u64,
    counts: Counts,
    rocks: u32,
    totals: Totals,
}

impl Ecosystem {
    /// Makes a world at turn 0, with what the model's map shows, its other founders placed
    /// uniformly at random, and its plants.
    ///
    /// # Errors
    /// If the size is beyond the limits, the founders do not fit, or the memory is refused.
    pub fn new(model: &Model, seed: u64) -> Result<Self, WorldError> {
        Self::empty(model, seed)?.with_founders(model)
    }

    /// Makes a world at turn 0 with no rocks, creatures or plants.
    pub(crate) fn empty(model: &Model, seed: u64) -> Result<Self, WorldError> {
        World::check_size(model.size)?;
        Self::with_layout(model, seed, layout_of(model))
    }

    fn with_layout(model: &Model, seed: u64, layout: Layout) -> Result<Self, WorldError> {
        let rules = Rules::new(model);
        let grid = Grid::empty(layout, &rules).map_err(|_| WorldError::OutOfMemory {
            size: model.size,
            bytes: Grid::bytes_needed(&layout, &rules),
        })?;
        Ok(Self {
            engine: Arc::new(Engine::new(rules, layout)),
            grid,
            seed,
            turn: 0,
            counts: Counts::new(&[0; MAX_SERIES][..model.series_count()]),
            rocks: 0,
            totals: Totals::default(),
        })
    }

    /// Plays one turn. It goes on after an extinction: when to stop is the caller's choice.
    pub fn step(&mut self) {
        self.step_on(1);
    }

    /// Plays the same turn as [`Ecosystem::step`], on up to `threads` threads. A small world uses
    /// only the calling thread, as does a `threads` of 0.
    pub fn step_on(&mut self, threads: usize) {
        self.step_with(threads, Instructions::fastest());
    }

    fn step_with(&mut self, threads: usize, instructions: Instructions) {
        self.turn += 1;
        // The counts change by as much as the tallies' balances do.
        for (count, tally) in self.counts.iter_mut().zip(&self.totals) {
            *count = count.wrapping_sub(tally.balance() as u32);
        }
        let (stream, words) = (Stream::of_turn(self.seed, self.turn), self.grid.words_mut());
        schedule::play_turn(&self.engine, words, stream, threads, instructions, &mut self.totals);
        for (count, tally) in self.counts.iter_mut().zip(&self.totals) {
            *count = count.wrapping_add(tally.balance() as u32);
        }
    }

    /// The turns played.
    pub fn turn(&self) -> u64 {
        self.turn
    }

    /// The columns and rows.
    #[inline]
    pub fn size(&self) -> Size {
        self.grid.layout.size
    }

    /// The seed of every random choice.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// The number alive of each species, in the order of [`Model::names`], with the plants last.
    pub fn counts(&self) -> &[u32] {
        &self.counts
    }

    /// The births and deaths of all the turns played, in the same order as the counts. A mutant is
    /// a birth of the species that it is born as.
    pub fn tallies(&self) -> &[Tally] {
        &self.totals[..self.counts.len()]
    }

    /// Returns what stands at a position, or `None` if that is off the grid.
    #[inline]
    pub fn occupant(&self, at: Position) -> Option<Occupant> {
        self.size().contains(at).then(|| self.grid.occupant(&self.engine.rules, at))
    }

    /// Tells whether a plant grows at a position. None does off the grid.
    #[inline]
    pub fn has_plant(&self, at: Position) -> bool {
        self.size().contains(at) && self.grid.has_plant(&self.engine.rules, at)
    }

    /// A position off the grid reads as an empty cell.
    pub(crate) fn state(&self, at: Position) -> CellState {
        if !self.size().contains(at) {
            return CellState::default();
        }
        self.grid.state(&self.engine.rules, at)
    }

    /// Replaces a cell, with its timers brought into range, and leaves the tallies as they are. It
    /// ignores a position off the grid, and a species that the model lacks.
    pub(crate) fn set_state(&mut self, at: Position, state: CellState) {
        let rules = &self.engine.rules;
        let is_known = state.occupant.species().is_none_or(|index| index < rules.species.len());
        let Some(old) = self.occupant(at).filter(|_| is_known) else { return };
        let had_plant = self.has_plant(at);
        self.grid.set_state(rules, at, state);
        self.rocks += u32::from(state.occupant == Occupant::Rock);
        self.rocks -= u32::from(old == Occupant::Rock);
        if let Some(index) = old.species() {
            self.counts[index] -= 1;
        }
        if let Some(index) = state.occupant.species() {
            self.counts[index] += 1;
        }
        if let Some(plants) = &rules.plants {
            self.counts[plants.index] += u32::from(self.grid.has_plant(rules, at));
            self.counts[plants.index] -= u32::from(had_plant);
        }
    }

    /// Plays by another model's rules from now on, unless that moves the cells to other lanes, as
    /// new edges or neighbours can. It says whether it does. After a failure, nothing has changed.
    pub(crate) fn try_to_change_rules(&mut self, model: &Model) -> Result<bool, WorldError> {
        let Engine { rules, layout, .. } = &*self.engine;
        let keeps_layout = (rules.neighbours, layout.across.wraps)
            == (model.neighbours.into(), model.edges == Edges::Wrap);
        if keeps_layout {
            self.change_rules(Rules::with_room(model, &rules.planes))?;
        }
        Ok(keeps_layout)
    }

    /// Gives the grid a plane for marks, without which it drops them. `model` has its present rules.
    pub(crate) fn make_room_for_marks(&mut self, model: &Model) -> Result<(), WorldError> {
        match self.can_hold_marks() {
            true => Ok(()),
            false => {
                self.change_rules(Rules::with_room(model, &self.engine.rules.planes.with_marks()))
            }
        }
    }

    pub(crate) fn can_hold_marks(&self) -> bool {
        self.engine.rules.planes.mark.is_some()
    }

    fn change_rules(&mut self, new: Rules) -> Result<(), WorldError> {
        let Engine { rules: old, layout, geometry, .. } = &*self.engine;
        if new.planes != old.planes {
            self.grid = rule_change::widened(&self.grid, old, &new).map_err(|_| {
                WorldError::OutOfMemory {
                    size: layout.size,
                    bytes: Grid::bytes_needed(layout, &new),
                }
            })?;
        }
        Instructions::fastest().run(rule_change::FitTimers {
            grid: &mut self.grid,
            old,
            new: &new,
        });
        self.engine = Engine::with_geometry(new, *layout, geometry.clone()).into();
        Ok(())
    }

    /// `at` must be on the grid.
    #[inline]
    pub(crate) fn habitat(&self, at: Position) -> u8 {
        self.grid.habitat(&self.engine.rules, at)
    }

    pub(crate) fn count(&self, cells: Cells) -> u32 {
        Instructions::fastest().run(census::CountCells(&self.grid, &self.engine.rules, cells))
    }

    /// The creatures at each level, if the species has a trait.
    pub(crate) fn levels(&self, species: usize) -> Option<[u32; LEVELS]> {
        let rules = &self.engine.rules;
        rules.species.get(species)?.inherits.as_ref()?;
        Some(Instructions::fastest().run(census::CountLevels(&self.grid, rules, species)))
    }

    pub(crate) fn rocks(&self) -> u32 {
        self.rocks
    }

    pub(crate) fn at_turn(self, turn: u64, totals: Totals) -> Self {
        Self { turn, totals, ..self }
    }

    pub(crate) fn set_seed(&mut self, seed: u64) {
        self.seed = seed;
    }

    pub(crate) fn bytes_needed(model: &Model) -> u64 {
        match World::check_size(model.size) {
            Ok(()) => Grid::bytes_needed(&layout_of(model), &Rules::new(model)),
            Err(_) => 0,
        }
    }

    pub(crate) fn useful_threads(&self) -> usize {
        self.engine.bands.count
    }
}

fn layout_of(model: &Model) -> Layout {
    Layout::new(model.size, model.edges == Edges::Wrap, model.neighbours.into())
}

impl fmt::Debug for Ecosystem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Ecosystem")
            .field("size", &self.size())
            .field("seed", &self.seed)
            .field("turn", &self.turn)
            .field("counts", &self.counts())
            .finish_non_exhaustive()
    }
}
