//! Plays the runs that a folder still lacks, on many threads.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError, mpsc};
use std::time::Duration;

use anyhow::{Context, Result};

use super::folder::Folder;
use super::journal;
use super::record::Layout;
use crate::machine::has_room_for;
use crate::machine::signals::StopFlag;
use crate::simulation::Setup;
use crate::sweep::plan::Plan;
use crate::sweep::play::Run;

/// The time between writes to the journal.
const TIME_SLICE: Duration = Duration::from_millis(100);

/// The address space that a thread takes for its stack and its share of the allocator.
const THREAD_BYTES: u64 = 70 << 20;

/// Hands out runs, and puts their results back in order.
struct RunQueue<Runs> {
    /// The runs that have not started, each with its place in the journal.
    waiting: Runs,
    /// The entries that are waiting for an earlier run to finish.
    early: BTreeMap<usize, Vec<u8>>,
    /// The number of runs that have finished with none missing before them.
    in_order: usize,
    unwritten: Vec<u8>,
}

impl<Runs> RunQueue<Runs> {
    fn add(&mut self, place: usize, entry: Vec<u8>) {
        self.early.insert(place, entry);
        while let Some(entry) = self.early.remove(&self.in_order) {
            self.unwritten.extend(entry);
            self.in_order += 1;
        }
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// There is a setup for each combination. On a signal, this returns early with no error.
pub fn run_remaining(
    folder: &mut Folder,
    (plan, setups): (&Plan, &[Setup]),
    threads: usize,
    stop: &StopFlag,
    progress: impl Fn(u64),
) -> Result<()> {
    let (shard, done) = (folder.shard, folder.finished_runs as usize);
    let queue = Mutex::new(RunQueue {
        waiting: shard.runs(plan).enumerate().skip(done),
        early: BTreeMap::new(),
        in_order: done,
        unwritten: Vec::new(),
    });
    let layout = Layout::current(&plan.measures);
    let failed = AtomicBool::new(false);
    let should_stop = || stop.signal().is_some() || failed.load(Ordering::Relaxed);
    let work = || -> Result<()> {
        loop {
            let Some((place, run)) = lock(&queue).waiting.next() else { return Ok(()) };
            let setup = &setups[plan.combination_of(run)];
            let result =
                Run::start(plan.spec_of(run), setup, &plan.measures)?.advance(&should_stop)?;
            let Some(result) = result.filter(|_| !should_stop()) else { return Ok(()) };
            let entry = journal::entry(&layout, &result);
            lock(&queue).add(place, entry);
        }
    };

    let largest = setups.iter().map(|setup| setup.conditions.grid_bytes()).max().unwrap_or(0);
    let threads = (2..=threads)
        .rfind(|&threads| {
            largest < THREAD_BYTES / 64 || has_room_for((largest + THREAD_BYTES) * threads as u64)
        })
        .unwrap_or(1);
    let pool = rayon::ThreadPoolBuilder::new()
        .num_threads(threads)
        .build()
        .context("cannot start the threads")?;
    let (sender, endings) = mpsc::channel();
    pool.in_place_scope(|scope| {
        scope.spawn_broadcast(move |_, _| drop(sender.send(work())));
        let (mut result, mut running) = (Ok(()), threads);
        while running > 0 {
            match endings.recv_timeout(TIME_SLICE) {
                Ok(ending) => (result, running) = (result.and(ending), running - 1),
                Err(mpsc::RecvTimeoutError::Disconnected) => running = 0,
                Err(mpsc::RecvTimeoutError::Timeout) => {}
            }
            let (entries, finished) = {
                let mut queue = lock(&queue);
                (std::mem::take(&mut queue.unwritten), queue.in_order as u64)
            };
            result = result.and_then(|()| folder.append(&entries, finished));
            failed.store(result.is_err(), Ordering::Relaxed);
            progress(finished);
        }
        result
    })
}
