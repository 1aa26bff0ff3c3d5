//! The predator-prey game on the screen. The [`Game`] itself lives on a worker thread, and the
//! screen reads scenes of it, so keys are answered however long a turn takes.

mod acting;
mod app;
mod editor;
mod forecaster;
mod forms;
mod jobs;
mod keys;
mod layout;
mod menu;
mod mouse;
mod playback;
mod scene;
mod state;
#[cfg(test)]
mod tests;
mod update;
mod viewport;
mod views;
mod widgets;
mod worker;

use anyhow::Result;

use jobs::Job;
pub use playback::{DisplayMode, Pace};
use state::GameScreen;

use greenfly::game::Game;
use greenfly::simulation::Setup;
use greenfly::terminal::event_loop::EventLoop;
use greenfly::terminal::theme::Theme;

/// Plays until the user leaves or a signal comes. Returns the game, and the signal if one did.
pub fn play(game: Game, first_world: Option<Setup>, pace: Pace) -> Result<(Game, Option<i32>)> {
    let events = EventLoop::default();
    let mut screen = GameScreen::new(game, events.waker(), pace, Theme::from_environment())?;
    if let Some(setup) = first_world {
        screen.start_world(Job::Start(setup.into()), pace);
    }
    let signal = events.run(&mut screen)?;
    Ok((screen.finish()?, signal))
}
