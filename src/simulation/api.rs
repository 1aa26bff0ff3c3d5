//! What the library offers of a [`Simulation`]. Saving and loading are in `formats/world_file/`.

use super::builder::SimulationBuilder;
use super::conditions::Edit;
use super::error::SimulationError;
use super::play::Simulation;
use crate::machine::reserve;
use crate::model::{Layer, Model, Tally};
use crate::text::with_commas;

type Result<T> = std::result::Result<T, SimulationError>;

impl Simulation {
    /// Starts from the classic game, with the seed 0.
    pub fn builder() -> SimulationBuilder {
        SimulationBuilder::default()
    }

    /// Plays this many turns, each with its events, or fewer if the world stops.
    ///
    /// # Errors
    /// If the memory is refused. The turns played until then are kept.
    pub fn run(&mut self, turns: u64) -> Result<()> {
        Ok(self.play_towards(self.turn().saturating_add(turns), &|| false, |_| {})?)
    }

    /// Whether the world has lost a species that it needs. A release or a new layer can bring it
    /// back.
    pub fn has_stopped(&self) -> bool {
        self.is_at_end()
    }

    /// The turns played.
    pub fn turn(&self) -> u64 {
        self.world.turn()
    }

    /// The seed of every random choice.
    pub fn seed(&self) -> u64 {
        self.world.conditions().seed
    }

    /// The model, with the rules that are now in force.
    pub fn model(&self) -> &Model {
        self.world.model()
    }

    /// Sets the most threads that a turn may use, which changes no result. It is 1 at first.
    pub fn set_threads(&mut self, threads: usize) {
        self.threads = threads.max(1);
    }

    /// The number alive of each species, in the order of [`Model::names`], with the plants last.
    pub fn counts(&self) -> &[u32] {
        self.log.history.row(self.turn())
    }

    /// The counts at every turn from 0, which are the rows of the world's Table.
    pub fn table(&self) -> impl Iterator<Item = &[u32]> {
        self.log.history.counts(0..=self.turn()).chunks_exact(self.log.history.width())
    }

    /// What each series has gained and lost, in the same order as the counts.
    pub fn tallies(&self) -> Vec<Tally> {
        self.world.totals()[..self.counts().len()].to_vec()
    }

    /// Works out a measure such as `rabbit.clumping` for this turn. It is `None` if it has no
    /// value, as with the clumping of no creatures. `docs/measures.md` lists them.
    ///
    /// # Errors
    /// If there is no such measure.
    pub fn measure(&self, name: &str) -> Result<Option<f64>> {
        Ok(self.world.measure(&[self.model().find_measure(name)?])[0])
    }

    /// Does now what an event would, such as `cull foxes 50%` or `set fox.breed 8`.
    ///
    /// # Errors
    /// If the text is not an action, or the memory is refused. The world is then unchanged.
    pub fn act(&mut self, action: &str) -> Result<()> {
        let action = self.model().parse_action(action)?;
        Ok(self.edit(Edit::Act(action))?)
    }

    /// Copies a layer of the grid, row by row. In `species`, a cell is its species' place in the
    /// model from 0, or -1 if empty, or -2 for a rock. `docs/library.md` lists the other layers.
    ///
    /// # Errors
    /// If there is no such layer, or the memory is refused.
    pub fn layer(&self, name: &str) -> Result<Vec<i16>> {
        Ok(self.world.layer(Layer::named(name)?).map_err(anyhow::Error::from)?)
    }

    /// Replaces a layer. A creature that is new to its cell is newborn. A cell that cannot have
    /// the layer, as an empty one has no reserve, is left as it is.
    ///
    /// # Errors
    /// If there is no such layer, the length is not that of the grid, a value is out of range, or
    /// the memory is refused. The world is then unchanged.
    pub fn set_layer(&mut self, name: &str, values: &[i16]) -> Result<()> {
        let (layer, size, old) = (Layer::named(name)?, self.world.size(), self.layer(name)?);
        if values.len() != old.len() {
            let (cells, given) = (with_commas(size.cells()), with_commas(values.len() as u64));
            return Err(format!("a {size} layer has {cells} values, and this has {given}").into());
        }
        let mut cells = Vec::new();
        for ((at, &value), _) in
            size.positions().zip(values).zip(old).filter(|((_, new), old)| *new != old)
        {
            if self.world.check_value(layer, at, value)? {
                reserve(&mut cells, 1).map_err(anyhow::Error::from)?;
                cells.push((at, value));
            }
        }
        if !cells.is_empty() {
            self.edit(Edit::Cells(layer, cells))?;
        }
        Ok(())
    }
}
