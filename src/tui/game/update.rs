//! What each key and each move of the mouse does.

use crossterm::event::{KeyCode, MouseButton, MouseEvent, MouseEventKind};

use super::forms;
use super::jobs::Job;
use super::keys::{Action, WORLD_KEYS};
use super::state::{Dialog, GameScreen, Page};
use super::views::WorldLayout;
use crate::game::Setup;
use crate::tui::keys::action_for;
use crate::tui::widgets::{Form, FormEvent};

/// The start screen's choices, in order. Each is also picked by its number.
pub const START_CHOICES: [(&str, &str); 2] = [
    ("Default world", "20x20, with 100 greenflies and 5 ladybirds"),
    ("Custom world", "Choose the size, the creatures, the speed and the rules"),
];

impl GameScreen {
    pub fn on_key(&mut self, key: KeyCode) {
        self.message = None;
        if let Some(dialog) = self.dialog.take() {
            self.dialog = self.key_in_dialog(dialog, key);
        } else if self.leaving {
            // The files are being finished.
        } else if let Page::Start { choice } = self.page {
            self.key_at_start(choice, key);
        } else if let Some(action) = action_for(WORLD_KEYS, key) {
            self.act(action);
        }
    }

    fn key_at_start(&mut self, choice: usize, key: KeyCode) {
        let count = START_CHOICES.len();
        match key {
            KeyCode::Up | KeyCode::Left | KeyCode::BackTab => {
                self.page = Page::Start { choice: (choice + count - 1) % count }
            }
            KeyCode::Down | KeyCode::Right | KeyCode::Tab => {
                self.page = Page::Start { choice: (choice + 1) % count }
            }
            KeyCode::Enter => self.choose(choice),
            KeyCode::Char(digit @ '0'..='9') => self.choose(digit as usize - '0' as usize),
            _ => {
                if let Some(action @ (Action::Help | Action::Exit)) = action_for(WORLD_KEYS, key) {
                    self.act(action);
                }
            }
        }
    }

    fn choose(&mut self, choice: usize) {
        match choice {
            0 => self.start_world(Setup::usual(), self.usual_pace),
            1 => self.dialog = Some(Dialog::Custom(forms::custom_world(self.usual_pace))),
            _ => {}
        }
    }

    fn act(&mut self, action: Action) {
        match action {
            Action::Help => self.dialog = Some(Dialog::Help),
            Action::NewWorld => {
                self.jobs.push_back(Job::FinishWorld);
                self.page = Page::Start { choice: 0 };
            }
            Action::Exit => {
                self.pause();
                self.jobs.push_back(Job::FinishWorld);
                self.leaving = true;
            }
            _ => {}
        }
        let Page::World(page) = &mut self.page else {
            return;
        };
        let turn = page.snapshot.as_ref().map_or(0, |snapshot| snapshot.turn);
        match action {
            Action::PassTurns => page.playback.pass_turns(turn),
            Action::PlayOrPause => page.playback.toggle(),
            Action::Step(by) => page.playback.step(turn, by),
            Action::Settings => {
                page.playback.stop();
                self.dialog = Some(Dialog::Settings(forms::settings(page.playback.pace)));
            }
            Action::Zoom { inwards } => page.viewport.zoom(inwards, None),
            Action::Pan(right, down) => page.viewport.nudge(right, down),
            Action::Help | Action::NewWorld | Action::Exit => {}
        }
    }

    /// Returns the dialog that is open afterwards.
    fn key_in_dialog(&mut self, dialog: Dialog, key: KeyCode) -> Option<Dialog> {
        match dialog {
            Dialog::Help => {
                (!matches!(key, KeyCode::Esc | KeyCode::Enter | KeyCode::Char('?' | ' ')))
                    .then_some(Dialog::Help)
            }
            Dialog::Custom(form) => fill(form, key, forms::read_custom_world, |(setup, pace)| {
                self.start_world(setup, pace)
            })
            .map(Dialog::Custom),
            Dialog::Settings(form) => fill(form, key, forms::read_settings, |pace| {
                if let Page::World(page) = &mut self.page {
                    page.playback.pace = pace;
                }
            })
            .map(Dialog::Settings),
            Dialog::WriteFailed(reason) => self.key_after_failure(reason, key),
            Dialog::OtherFolder(form) => {
                let form = fill(form, key, forms::read_other_folder, |folder| {
                    self.jobs.push_back(Job::MoveTo(folder))
                });
                if form.is_none() {
                    // Brings the failure back, if it still holds.
                    self.jobs.push_back(Job::Look);
                }
                form.map(Dialog::OtherFolder)
            }
        }
    }

    fn key_after_failure(&mut self, reason: String, key: KeyCode) -> Option<Dialog> {
        match key {
            KeyCode::Enter | KeyCode::Char('r' | 'R') => self.jobs.push_back(Job::Look),
            KeyCode::Char('f' | 'F') => {
                return Some(Dialog::OtherFolder(forms::other_folder(&self.folder)));
            }
            KeyCode::Char('q' | 'Q') => self.gave_up = true,
            KeyCode::Esc if self.leaving => {
                (self.leaving, self.page) = (false, Page::Start { choice: 0 })
            }
            KeyCode::Esc => {}
            _ => return Some(Dialog::WriteFailed(reason)),
        }
        None
    }

    pub fn on_mouse(&mut self, mouse: MouseEvent) {
        let (Page::World(page), None) = (&mut self.page, &self.dialog) else {
            return;
        };
        let at = (mouse.column, mouse.row);
        let pixel = WorldLayout::new(self.area, page.viewport.window()).pixel_at(at);
        match mouse.kind {
            MouseEventKind::ScrollUp => page.viewport.zoom(true, pixel),
            MouseEventKind::ScrollDown => page.viewport.zoom(false, pixel),
            MouseEventKind::Down(MouseButton::Left) => page.drag = pixel.map(|_| at),
            MouseEventKind::Drag(MouseButton::Left) => {
                if let Some(last) = &mut page.drag {
                    let moved = [
                        f64::from(last.0) - f64::from(at.0),
                        2.0 * (f64::from(last.1) - f64::from(at.1)),
                    ];
                    page.viewport.pan(moved);
                    *last = at;
                }
            }
            MouseEventKind::Up(_) => page.drag = None,
            _ => {}
        }
    }
}

/// Gives a form a key, and gives the form back if it is still open.
fn fill<T>(
    mut form: Form,
    key: KeyCode,
    read: impl Fn(&Form) -> Result<T, (usize, String)>,
    submit: impl FnOnce(T),
) -> Option<Form> {
    match form.key(key, read) {
        Some(FormEvent::Submitted(result)) => submit(result),
        Some(FormEvent::Cancelled) => {}
        None => return Some(form),
    }
    None
}
