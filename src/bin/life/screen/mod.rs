//! The Life workbench on the screen.

mod camera;
mod edit;
mod keys;
mod mouse;
#[cfg(test)]
mod tests;
mod update;
mod views;

use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::Result;
use ratatui::Frame;
use ratatui::layout::Rect;

use camera::Camera;
use edit::Tool;
use mouse::Drag;

use crate::workbench::{BoardOptions, Piece, Session};
use greenfly::terminal::event_loop::{App, EventLoop};
use greenfly::terminal::input::Input;
use greenfly::terminal::theme::Theme;
use greenfly::terminal::widgets::Message;

/// The speeds of play, in steps a second.
const SPEEDS: [u64; 10] = [1, 2, 5, 10, 25, 100, 250, 1000, 10_000, 100_000];
/// The longest step is 2 to this power of generations.
const HIGHEST_STEP: u32 = 60;
const MOST_FRAMES_A_SECOND: u64 = 25;
const TIME_SLICE: Duration = Duration::from_millis(30);

enum Dialog {
    Help,
    Patterns(usize),
    Files(Vec<PathBuf>, usize),
}

struct Workbench<'a> {
    session: &'a mut Session,
    options: BoardOptions,
    camera: Camera,
    /// The room for the board. It is `None` until the first frame tells the screen's size.
    screen: Option<Rect>,
    tool: Tool,
    drag: Option<Drag>,
    copied: Option<Piece>,
    /// Text that is yet to be sent to the terminal's clipboard.
    for_clipboard: Option<String>,
    dialog: Option<Dialog>,
    message: Option<Message>,
    /// When the next frame is due, while playing.
    playing: Option<Instant>,
    speed: usize,
    /// A step is 2 to this power of generations.
    step: u32,
    has_grid_lines: bool,
    /// Whether the user has yet to do anything, so that an empty board shows a welcome.
    is_new: bool,
    is_done: bool,
    theme: Theme,
}

/// Runs the screen until the user leaves. Returns the signal that ended it, if one did.
pub fn show(
    session: &mut Session,
    options: BoardOptions,
    plays: bool,
    note: Option<String>,
) -> Result<Option<i32>> {
    let theme = Theme::from_environment();
    let mut workbench = Workbench {
        message: note.map(Message::Info),
        playing: plays.then(|| Instant::now() + Duration::from_millis(500)),
        ..Workbench::new(session, options, theme)
    };
    EventLoop::default().run(&mut workbench)
}

impl<'a> Workbench<'a> {
    fn new(session: &'a mut Session, options: BoardOptions, theme: Theme) -> Self {
        Self {
            camera: Camera::new(session.universe(), Rect::ZERO),
            is_new: session.universe().population() == 0,
            session,
            options,
            screen: None,
            tool: Tool::None,
            drag: None,
            copied: None,
            for_clipboard: None,
            dialog: None,
            message: None,
            playing: None,
            speed: 3,
            step: 0,
            has_grid_lines: false,
            is_done: false,
            theme,
        }
    }

    fn reset_camera(&mut self) {
        self.camera = Camera::new(self.session.universe(), self.screen.unwrap_or_default());
    }

    fn pause(&mut self) {
        self.playing = None;
        self.session.halt();
    }

    /// Plays towards the session's goal for a moment, so that keys are still answered.
    fn play_on(&mut self) -> Result<()> {
        let played = self.session.play_on(Instant::now() + TIME_SLICE);
        self.camera.follow(self.session.universe());
        played
    }

    fn play_frame(&mut self, now: Instant) -> Result<()> {
        if self.playing.is_some_and(|due| due <= now) && self.session.goal().is_none() {
            let frames = SPEEDS[self.speed].min(MOST_FRAMES_A_SECOND);
            self.playing = Some(now + Duration::from_millis(1000 / frames));
            self.session.go_forward(SPEEDS[self.speed] / frames, 1 << self.step)?;
        }
        if self.session.goal().is_some() { self.play_on() } else { Ok(()) }
    }

    fn report(&mut self, result: Result<Option<String>>) {
        match result {
            Ok(news) => self.message = news.map(Message::Info).or(self.message.take()),
            Err(error) => {
                self.message = Some(Message::Error(format!("{error:#}")));
                self.pause();
            }
        }
    }
}

impl App for Workbench<'_> {
    fn input(&mut self, input: Input) {
        let result = match input {
            Input::Key(key) => self.on_key(key),
            Input::Mouse(mouse) => self.on_mouse(mouse).map(|()| None),
        };
        self.report(result);
    }

    fn paste(&mut self, text: &str) {
        let result = self.on_paste(text);
        self.report(result);
    }

    fn take_copied_text(&mut self) -> Option<String> {
        self.for_clipboard.take()
    }

    fn update(&mut self, area: Rect) -> Option<Instant> {
        let room = views::room_for_board(area);
        match self.screen.replace(room) {
            Some(_) => self.camera.resize(room),
            None => self.reset_camera(),
        }
        if self.dialog.is_some() {
            return None;
        }
        let now = Instant::now();
        let played = self.play_frame(now);
        self.report(played.map(|()| None));
        self.session.goal().map(|_| now).or(self.playing)
    }

    fn draw(&self, frame: &mut Frame) {
        views::draw(self, frame);
    }

    fn escape_exits(&self) -> bool {
        self.dialog.is_none() && matches!(self.tool, Tool::None)
    }

    fn is_done(&self) -> bool {
        self.is_done
    }
}
