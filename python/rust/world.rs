//! A `Simulation` that Python's threads can share, and that Ctrl-C can stop.

use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use greenfly::Simulation;
use greenfly::formats::map;
use greenfly::game::{open_saved, random_seed};
use greenfly::machine::{check_memory, reserve, try_to_vec};
use greenfly::plot::picture;
use greenfly::simulation::{Edit, EngineKind};
use greenfly::store::{has_extension, write_whole};
use pyo3::prelude::*;
use pyo3::sync::MutexExt;

use crate::array::Array;
use crate::error::Result;
use crate::model::Model;
use crate::threads;

/// The time between looks at Python's signals.
const TIME_SLICE: Duration = Duration::from_millis(100);

#[pyclass(frozen, module = "greenfly._native")]
pub struct World(Mutex<Simulation>);

impl From<Simulation> for World {
    fn from(simulation: Simulation) -> Self {
        Self(simulation.into())
    }
}

impl World {
    /// For a quick look. It runs no Python code, which might want the same lock.
    fn lock(&self, py: Python) -> MutexGuard<'_, Simulation> {
        self.0.lock_py_attached(py).unwrap_or_else(PoisonError::into_inner)
    }

    /// For work that can take time, during which other Python threads run.
    fn detached<T: Send>(&self, py: Python, work: impl FnOnce(&mut Simulation) -> T + Send) -> T {
        py.detach(|| work(&mut self.0.lock().unwrap_or_else(PoisonError::into_inner)))
    }
}

/// Plays up to `turns` for a slice of time, and returns the turns that are still to be played.
fn play_slice(simulation: &mut Simulation, turns: u64, threads: usize) -> Result<u64> {
    let (last, deadline) = (simulation.turn().saturating_add(turns), Instant::now() + TIME_SLICE);
    simulation.set_threads(threads);
    simulation.play_towards(last, &|| Instant::now() >= deadline, |_| {})?;
    Ok(if simulation.has_stopped() { 0 } else { last - simulation.turn() })
}

/// Collects bytes, and fails instead of aborting if the memory is refused.
#[derive(Default)]
struct Buffer(Vec<u8>);

impl Write for Buffer {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        reserve(&mut self.0, bytes.len())
            .map_err(|error| io::Error::new(io::ErrorKind::OutOfMemory, error))?;
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[pymethods]
impl World {
    #[new]
    fn new(py: Python, model: &Model, seed: Option<u64>, engine: Option<&str>) -> Result<Self> {
        let builder = Simulation::builder().model((*model.model).clone());
        let engine = engine.map(str::parse::<EngineKind>).transpose();
        let engine = engine.map_err(|fault| format!("engine {fault}"))?;
        let builder = engine.into_iter().fold(builder, |builder, engine| builder.engine(engine));
        Ok(py.detach(|| builder.seed(seed.unwrap_or_else(random_seed)).build())?.into())
    }

    #[staticmethod]
    fn load(py: Python, path: PathBuf) -> Result<Self> {
        let setup = py.detach(|| open_saved(&path))?;
        let saved_turn = setup.first_turn();
        let world = Self::from(py.detach(|| Simulation::start(setup, 1))?);
        // A file without its grid is played again from its start.
        world.step(py, saved_turn - world.turn(py), None)?;
        Ok(world)
    }

    #[staticmethod]
    fn from_bytes(py: Python, bytes: &[u8]) -> Result<Self> {
        Ok(py.detach(|| Simulation::load(bytes))?.into())
    }

    fn to_bytes(&self, py: Python) -> Result<Array> {
        let mut buffer = Buffer::default();
        self.detached(py, |simulation| simulation.save(&mut buffer))?;
        Ok(buffer.0.into())
    }

    fn save(&self, py: Python, path: PathBuf) -> Result<()> {
        Ok(self.detached(py, |simulation| {
            let world = simulation.world();
            write_whole(&path, |out| {
                if has_extension(&path, "png") {
                    picture::still(world)?.write_png(out)
                } else if has_extension(&path, "txt") {
                    map::write(out, world.model(), |at| world.occupant(at).unwrap_or_default())
                } else {
                    Ok(simulation.save(out)?)
                }
            })
        })?)
    }

    fn png(&self, py: Python) -> Result<Array> {
        let mut buffer = Buffer::default();
        self.detached(py, |simulation| picture::still(simulation.world())?.write_png(&mut buffer))?;
        Ok(buffer.0.into())
    }

    fn copy(&self, py: Python, seed: Option<u64>) -> Result<Self> {
        self.detached(py, |simulation| {
            let log = simulation.log();
            let edits = log.changes.iter().map(|change| match &change.edit {
                Edit::Cells(_, cells) => size_of_val(&cells[..]),
                _ => 0,
            });
            let history = size_of_val(log.history.counts(0..=simulation.turn()));
            let bytes = edits.sum::<usize>() + history + size_of_val(&log.measured.values[..]);
            check_memory(simulation.world().conditions().grid_bytes() + bytes as u64)?;
            let mut copy = simulation.clone();
            seed.into_iter().try_for_each(|seed| copy.edit(Edit::Seed(seed)))?;
            Ok(copy.into())
        })
    }

    fn step(&self, py: Python, mut turns: u64, threads: Option<usize>) -> Result<()> {
        let threads = threads.unwrap_or(usize::MAX).min(threads::all_cores());
        while turns > 0 {
            // Handing a small world to a pool would take longer than its turn.
            let is_large = threads > 1 && self.lock(py).world().useful_threads() > 1;
            let pool = is_large.then(|| threads::pool(py)).transpose()?;
            turns = self.detached(py, |simulation| match pool {
                Some(pool) => pool.install(|| play_slice(simulation, turns, threads)),
                None => play_slice(simulation, turns, 1),
            })?;
            py.check_signals()?;
        }
        Ok(())
    }

    fn act(&self, py: Python, action: &str) -> Result<()> {
        Ok(self.detached(py, |simulation| simulation.act(action))?)
    }

    fn measure(&self, py: Python, name: &str) -> Result<f64> {
        Ok(self.detached(py, |simulation| simulation.measure(name))?.unwrap_or(f64::NAN))
    }

    fn layer(&self, py: Python, name: &str) -> Result<Array> {
        Ok(self.detached(py, |simulation| simulation.layer(name))?.into())
    }

    /// `bytes` holds 16-bit integers, row by row, in this machine's byte order.
    fn set_layer(&self, py: Python, name: &str, bytes: &[u8]) -> Result<()> {
        let ((pairs, _), mut values) = (bytes.as_chunks(), Vec::new());
        reserve(&mut values, pairs.len())?;
        values.extend(pairs.iter().copied().map(i16::from_ne_bytes));
        Ok(self.detached(py, |simulation| simulation.set_layer(name, &values))?)
    }

    fn table(&self, py: Python) -> Result<Array> {
        let simulation = self.lock(py);
        Ok(try_to_vec(simulation.log().history.counts(0..=simulation.turn()))?.into())
    }

    /// The recorded measures' names, their values row by row, and the number of rows.
    fn measures(&self, py: Python) -> Result<(Vec<String>, Array, u64)> {
        let simulation = self.lock(py);
        let (measured, turn) = (&simulation.log().measured, simulation.turn());
        let names = measured.ids.iter().map(|&id| simulation.model().measure_name(id)).collect();
        Ok((names, try_to_vec(measured.up_to(turn))?.into(), turn + 1))
    }

    #[getter]
    fn model(&self, py: Python) -> Model {
        Model::new(self.lock(py).world().model().clone())
    }

    #[getter]
    fn counts(&self, py: Python) -> Vec<u32> {
        self.lock(py).counts().to_vec()
    }

    #[getter]
    fn turn(&self, py: Python) -> u64 {
        self.lock(py).turn()
    }

    #[getter]
    fn seed(&self, py: Python) -> u64 {
        self.lock(py).seed()
    }

    #[getter]
    fn has_stopped(&self, py: Python) -> bool {
        self.lock(py).has_stopped()
    }
}
