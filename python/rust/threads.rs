//! The threads that share a large world's turns.

use std::sync::{Mutex, OnceLock, PoisonError};

use anyhow::Context;
use pyo3::Python;
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::error::Result;

pub fn all_cores() -> usize {
    // Counting them reads files, which takes longer than a small world's turn.
    static CORES: OnceLock<usize> = OnceLock::new();
    *CORES.get_or_init(greenfly::machine::all_cores)
}

/// A process that `multiprocessing` forks has none of its parent's threads, and would wait for
/// rayon's global pool for ever. So each process makes a pool. Holding the GIL keeps a fork from
/// happening while this is locked.
pub fn pool(_: Python) -> Result<&'static ThreadPool> {
    static POOL: Mutex<Option<(u32, &ThreadPool)>> = Mutex::new(None);
    let mut latest = POOL.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some((_, pool)) = latest.filter(|(process, _)| *process == std::process::id()) {
        return Ok(pool);
    }
    let pool = ThreadPoolBuilder::new().num_threads(all_cores()).build();
    let pool = &*Box::leak(Box::new(pool.context("cannot start the threads")?));
    *latest = Some((std::process::id(), pool));
    Ok(pool)
}
