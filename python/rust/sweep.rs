//! A sweep, planned from the program's own flags and played in a folder as the program plays it.

use std::ffi::OsString;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use anyhow::Context;
use clap::{Args, Command, FromArgMatches};
use greenfly::flags::{PlannedSweep, SweepFlags, plan_sweep};
use greenfly::machine::signals::StopFlag;
use greenfly::sweep::{self, Folder, Shard};
use pyo3::prelude::*;

use crate::error::Result;
use crate::threads::all_cores;

/// The time between looks at Python's signals.
const TIME_SLICE: Duration = Duration::from_millis(100);

#[pyclass(frozen, module = "greenfly._native")]
pub struct Sweep {
    flags: SweepFlags,
    planned: PlannedSweep,
}

/// What the thread that plays tells the one that Python called.
#[derive(Default)]
struct Progress {
    runs: AtomicU64,
    stop: StopFlag,
}

impl Sweep {
    /// Returns what the sweep found, in words.
    fn play(&self, Progress { runs, stop }: &Progress) -> anyhow::Result<String> {
        let (PlannedSweep { plan, setups, .. }, output) = (&self.planned, &self.flags.output);
        let mut folder = Folder::open(output, plan, Shard::WHOLE)?;
        let threads = self.flags.threads.unwrap_or_else(all_cores);
        let note = |finished| runs.store(finished, Ordering::Relaxed);
        if let Err(error) = sweep::run_remaining(&mut folder, (plan, setups), threads, stop, note) {
            folder.remove_if_unused(plan);
            return Err(error);
        }
        folder.sync()?;
        stop.check()?;
        Ok(sweep::write_report(plan, folder.shard, output, stop)?.text)
    }
}

/// The rest of clap's message is about the command line.
fn first_line(error: clap::Error) -> String {
    error.to_string().trim_start_matches("error: ").lines().take(1).collect()
}

#[pymethods]
impl Sweep {
    #[new]
    fn new(py: Python, words: Vec<OsString>) -> Result<Self> {
        let command = SweepFlags::augment_args(Command::new("sweep").no_binary_name(true));
        let matches = command.try_get_matches_from(words).map_err(first_line)?;
        let flags = SweepFlags::from_arg_matches(&matches).map_err(first_line)?;
        Ok(Self { planned: py.detach(|| plan_sweep(&flags))?, flags })
    }

    #[getter]
    fn notes(&self) -> Vec<String> {
        self.planned.notes.clone()
    }

    #[getter]
    fn seed(&self) -> u64 {
        self.planned.plan.seed
    }

    #[getter]
    fn total_runs(&self) -> u64 {
        self.planned.plan.total_runs()
    }

    /// Plays on other threads, so that this one can run Python's signal handlers, and can call
    /// `show` with the number of finished runs. An exception from either stops the sweep.
    fn run(&self, py: Python, show: Py<PyAny>) -> Result<String> {
        let (progress, (sender, ending)) = (&Progress::default(), mpsc::channel());
        let look = |py: Python| {
            py.check_signals()?;
            show.call1(py, (progress.runs.load(Ordering::Relaxed),)).map(drop)
        };
        py.detach(move || {
            std::thread::scope(|scope| {
                std::thread::Builder::new()
                    .spawn_scoped(scope, move || drop(sender.send(self.play(progress))))
                    .context("cannot start the threads")?;
                loop {
                    match ending.recv_timeout(TIME_SLICE) {
                        Err(RecvTimeoutError::Timeout) => {
                            Python::attach(look).inspect_err(|_| progress.stop.interrupt())?;
                        }
                        ending => return Ok(ending.context("the sweep's thread has gone")??),
                    }
                }
            })
        })
    }
}
