use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use crossterm::event::KeyCode;
use ratatui::Frame;
use ratatui::layout::Rect;

use super::escape::EscapeJoiner;
use super::input::{self, Event, Input};
use super::mode::{Guard, copy, is_in_background};
use crate::machine::signals::{self, HANG_UP, StopFlag};

pub trait App {
    fn input(&mut self, input: Input);

    /// Takes pasted text, which is never treated as keys.
    fn paste(&mut self, _text: &str) {}

    /// Returns any text that the user has just copied, for the terminal's clipboard.
    fn take_copied_text(&mut self) -> Option<String> {
        None
    }

    /// Runs before each frame. Returns when it next needs to, if no event comes first.
    fn update(&mut self, area: Rect) -> Option<Instant>;

    fn draw(&self, frame: &mut Frame);

    fn escape_exits(&self) -> bool;

    fn is_done(&self) -> bool;
}

pub struct EventLoop {
    sender: Sender<Event>,
    events: Receiver<Event>,
}

impl Default for EventLoop {
    fn default() -> Self {
        let (sender, events) = mpsc::channel();
        Self { sender, events }
    }
}

impl EventLoop {
    /// Makes a function for another thread to call when the app has something new to draw.
    pub fn waker(&self) -> impl Fn() + Send + 'static {
        let sender = self.sender.clone();
        move || drop(sender.send(Event::Wake))
    }

    /// Runs the app until it is done, sleeping whenever there is nothing to do. Restores the
    /// terminal, and returns the signal that ended it, if one did. Ctrl-C arrives as a key, and
    /// counts as an ordinary exit.
    pub fn run(self, app: &mut impl App) -> Result<Option<i32>> {
        let stop = StopFlag::watch()?;
        let mut guard = Guard::new().context("cannot use the terminal")?;
        input::listen(&self.sender)?;
        // A signal may have come before there was a thread to pass it on.
        if let Some(signal) = stop.signal() {
            return Ok(Some(signal));
        }
        let mut joiner = EscapeJoiner::default();
        let mut next = None;
        while !app.is_done() {
            let mut wake_at = None;
            let drawn = guard.terminal.draw(|frame| {
                wake_at = app.update(frame.area());
                app.draw(frame);
            });
            if drawn.is_err() || app.take_copied_text().is_some_and(|text| copy(&text).is_err()) {
                return Ok(Some(HANG_UP));
            }
            if app.is_done() {
                break;
            }
            let mut event = next
                .take()
                .or_else(|| self.wait(wake_at.into_iter().chain(joiner.deadline()).min()));
            // All the waiting mouse events are handled before the next frame is drawn.
            while let Some(Event::Input(mouse @ Input::Mouse(_))) = event {
                app.input(mouse);
                event = Some(Event::Wake);
                match self.events.try_recv() {
                    Ok(more @ Event::Input(Input::Mouse(_))) => event = Some(more),
                    other => next = other.ok(),
                }
            }
            let keys = match event {
                Some(Event::CtrlC) => break,
                Some(Event::Signal(signal)) => return Ok(Some(signal)),
                Some(event @ (Event::Suspend { .. } | Event::Continued)) => {
                    guard.release();
                    if let Event::Suspend { whole_job } = event {
                        signals::suspend(whole_job);
                    }
                    if let Some(signal) = resume(&mut guard, &stop) {
                        return Ok(Some(signal));
                    }
                    Vec::new()
                }
                Some(Event::Paste(text)) => {
                    if let Some(escape) = joiner.give_up() {
                        app.input(Input::Key(escape));
                    }
                    app.paste(&text);
                    Vec::new()
                }
                Some(Event::Input(Input::Key(key))) => joiner.push(key, app.escape_exits()),
                // A stray Alt may close a dialog, but must not exit.
                Some(Event::AfterEscape(key)) if !app.escape_exits() => vec![KeyCode::Esc, key],
                _ if joiner.deadline().is_some_and(|deadline| deadline <= Instant::now()) => {
                    joiner.give_up().into_iter().collect()
                }
                _ => Vec::new(),
            };
            for key in keys {
                if !app.is_done() {
                    app.input(Input::Key(key));
                }
            }
        }
        Ok(None)
    }

    fn wait(&self, deadline: Option<Instant>) -> Option<Event> {
        match deadline {
            Some(deadline) => {
                self.events.recv_timeout(deadline.saturating_duration_since(Instant::now())).ok()
            }
            None => self.events.recv().ok(),
        }
    }
}

/// Takes the terminal again once the shell hands it over. Returns a signal that comes first, as
/// one does when a suspended job is killed.
fn resume(guard: &mut Guard, stop: &StopFlag) -> Option<i32> {
    // A shell sends no signal when it brings a running job to the foreground.
    while is_in_background() && stop.signal().is_none() {
        std::thread::sleep(Duration::from_millis(50));
    }
    stop.signal().or_else(|| guard.take().err().map(|_| HANG_UP))
}
