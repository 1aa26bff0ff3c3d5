//! Plays a forecast's futures on threads of their own, so that the game never waits for them.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, Sender, TryRecvError};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow};

use super::scene::Moment;
use greenfly::machine::all_cores;
use greenfly::timeline::{Band, Forecast, Futures, Odds};

/// A forecast that is filling in is summarised, and drawn, this often.
pub const UPDATE_INTERVAL: Duration = Duration::from_millis(50);

/// What the screen shows of the futures that have finished.
pub struct ForecastSummary {
    pub moment: Moment,
    /// For each series, the range of its futures at each turn.
    pub fans: Vec<Vec<Band>>,
    /// The same, had the world not been changed at this turn. Empty if it was not changed.
    pub fans_without_change: Vec<Vec<Band>>,
    pub odds: Vec<Odds>,
    pub sentences: Vec<String>,
    pub basis: String,
}

/// The state of the forecast while it is shown. Dropping it stops its threads.
#[derive(Default)]
pub struct Forecaster {
    /// The moment whose futures were last asked for.
    pub moment: Option<Moment>,
    pub summary: Option<ForecastSummary>,
    running: Option<Running>,
}

struct Running {
    work: Arc<Work>,
    summaries: Receiver<Result<ForecastSummary>>,
}

/// What the threads share.
struct Work {
    moment: Moment,
    series: usize,
    futures: Futures,
    next_future: AtomicUsize,
    is_cancelled: AtomicBool,
    /// The forecast so far, and when it is next to be summarised.
    progress: Mutex<(Forecast, Instant)>,
}

impl ForecastSummary {
    pub fn is_comparison(&self) -> bool {
        !self.fans_without_change[0].is_empty()
    }
}

impl Forecaster {
    pub fn start(&mut self, moment: Moment, series: usize, futures: Futures) -> Result<()> {
        let (sender, summaries) = mpsc::channel();
        let progress = Mutex::new((Forecast::new(&futures), Instant::now() + UPDATE_INTERVAL));
        let (next_future, is_cancelled) = Default::default();
        let work = Arc::new(Work { moment, series, futures, next_future, is_cancelled, progress });
        self.running = Some(Running { work: work.clone(), summaries });
        for _ in 0..all_cores() {
            let (work, sender) = (work.clone(), sender.clone());
            let play = move || work.play(&sender).map_err(|error| sender.send(Err(error)).is_ok());
            thread::Builder::new().spawn(play).context("cannot start a thread")?;
        }
        Ok(())
    }

    pub fn cancel(&mut self) {
        (self.moment, self.running) = (None, None);
    }

    pub fn is_running(&self) -> bool {
        self.running.is_some()
    }

    /// Takes the latest summary from the threads.
    pub fn receive(&mut self) -> Result<()> {
        while let Some(running) = &self.running {
            match running.summaries.try_recv() {
                Ok(summary) => self.summary = Some(summary?),
                Err(TryRecvError::Empty) => break,
                Err(TryRecvError::Disconnected) => self.running = None,
            }
        }
        Ok(())
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.work.is_cancelled.store(true, Relaxed);
    }
}

impl Work {
    fn play(&self, summaries: &Sender<Result<ForecastSummary>>) -> Result<()> {
        let is_cancelled = || self.is_cancelled.load(Relaxed);
        while let index = self.next_future.fetch_add(1, Relaxed)
            && index < self.futures.count()
            && !is_cancelled()
            && let Some(future) = self.futures.play(index, &is_cancelled)?
        {
            let mut progress = self.progress.lock().map_err(|_| anyhow!("a thread failed"))?;
            let (forecast, due) = &mut *progress;
            forecast.add(future);
            if forecast.is_complete() || *due <= Instant::now() {
                let started = Instant::now();
                // The lock is still held, so summaries arrive in order.
                let _ = summaries.send(Ok(self.summarise(forecast)));
                *due = Instant::now() + UPDATE_INTERVAL.max(20 * started.elapsed());
            }
        }
        Ok(())
    }

    fn summarise(&self, forecast: &Forecast) -> ForecastSummary {
        let series = || 0..self.series;
        ForecastSummary {
            moment: self.moment,
            fans: series().map(|series| forecast.fan(series)).collect(),
            fans_without_change: series().map(|index| forecast.fan_without_change(index)).collect(),
            odds: forecast.odds(),
            sentences: forecast.sentences(),
            basis: forecast.basis(),
        }
    }
}
