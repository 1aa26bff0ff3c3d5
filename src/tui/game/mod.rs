//! The predator-prey game on the screen. The [`Game`] itself lives on a worker thread, and the
//! screen reads snapshots of it, so keys are answered however long a turn takes.

mod forms;
mod jobs;
mod keys;
mod playback;
mod snapshot;
mod state;
#[cfg(test)]
mod tests;
mod update;
mod views;
mod worker;

use anyhow::{Context, Result};

pub use playback::{DisplayMode, Pace};
use state::GameScreen;
use worker::Worker;

use super::event_loop::{Ending, EventLoop};
use super::theme::Theme;
use crate::game::{Game, Setup};

/// Plays until the user leaves or a signal comes. Returns the game, and the signal if one did.
pub fn play(game: Game, first_world: Option<Setup>, pace: Pace) -> Result<(Game, Option<i32>)> {
    let events = EventLoop::new();
    let worker = Worker::spawn(game, events.waker())?;
    let mut screen = GameScreen::new(worker, first_world, pace, Theme::from_environment());
    let ending = events.run(&mut screen).context("cannot use the terminal")?;
    let signal = match ending {
        Ending::Asked => None,
        Ending::Signal(signal) => Some(signal),
    };
    Ok((screen.worker.join()?, signal))
}
