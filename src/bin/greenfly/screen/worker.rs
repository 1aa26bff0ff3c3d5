//! The thread that owns the game. It does one job at a time, and sleeps in between.

use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use anyhow::{Result, anyhow};

use super::jobs::{Job, Reply};
use super::scene::View;
use greenfly::game::Game;

pub struct Worker {
    jobs: Sender<(Job, Option<View>)>,
    replies: Receiver<Reply>,
    thread: JoinHandle<Game>,
    busy: bool,
}

impl Worker {
    pub fn spawn(mut game: Game, wake: impl Fn() + Send + 'static) -> Result<Self> {
        let (jobs, inbox) = mpsc::channel::<(Job, Option<View>)>();
        let (outbox, replies) = mpsc::channel();
        let thread = thread::Builder::new().spawn(move || {
            for (job, view) in inbox {
                let _ = outbox.send(job.run(&mut game, view));
                wake();
            }
            game
        })?;
        Ok(Self { jobs, replies, thread, busy: false })
    }

    pub fn is_busy(&self) -> bool {
        self.busy
    }

    /// Whether the thread has panicked, which is the only way that it ends early.
    pub fn has_failed(&self) -> bool {
        self.thread.is_finished()
    }

    pub fn send(&mut self, job: Job, view: Option<View>) {
        self.busy = self.jobs.send((job, view)).is_ok();
    }

    pub fn reply(&mut self, patience: Duration) -> Option<Reply> {
        let reply = self.busy.then(|| self.replies.recv_timeout(patience).ok())??;
        self.busy = false;
        Some(reply)
    }

    pub fn join(self) -> Result<Game> {
        drop(self.jobs);
        self.thread.join().map_err(|_| anyhow!("the game failed; its files are as last written"))
    }
}
