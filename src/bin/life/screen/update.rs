//! What the keys do.

use std::path::PathBuf;
use std::time::Instant;

use anyhow::Result;
use crossterm::event::KeyCode;

use super::camera::DRAWING_SIDE;
use super::edit::{Tool, rescued};
use super::keys::{Action, KEYS, View};
use super::{Dialog, HIGHEST_STEP, SPEEDS, Workbench};
use crate::workbench::{CLASSICS, Opened, SavedRecording, padding_note, video_command};
use greenfly::life::{Area, Cells, Edges};
use greenfly::terminal::keys::{action_for, closes_help};
use greenfly::terminal::widgets::{move_choice, saved};
use greenfly::text::{display_path, joined, pluralise};

/// The longest side of a random fill. A larger board is filled only around the view.
const LONGEST_FILL: u64 = 2048;
const FILL_DENSITY: f64 = 0.35;

impl Workbench<'_> {
    /// Acts on a key, and returns any message for the user.
    pub fn on_key(&mut self, key: KeyCode) -> Result<Option<String>> {
        self.message = None;
        match (self.dialog.take(), key) {
            (None, _) => {
                let is_placing = matches!(self.tool, Tool::Placing { .. });
                let usual = action_for(KEYS, key).filter(|_| !is_placing);
                let action = action_for(self.tool.keys(), key).or(usual);
                return action.map_or(Ok(None), |action| self.act(action));
            }
            (Some(Dialog::Help), _) => self.dialog = (!closes_help(key)).then_some(Dialog::Help),
            (Some(_), KeyCode::Esc) => {}
            (Some(Dialog::Patterns(choice)), KeyCode::Enter) => {
                self.place(CLASSICS[choice].piece()?)?
            }
            (Some(Dialog::Patterns(choice)), KeyCode::Char('m' | 'M')) => {
                self.hold(CLASSICS[choice].piece()?)
            }
            (Some(Dialog::Files(paths, choice)), KeyCode::Enter) => {
                let Some(path) = paths.get(choice) else { return Ok(None) };
                let Opened { note, recording, drawing } = self.session.open(path, self.options)?;
                (self.tool, self.playing, self.step) = (Tool::None, None, 0);
                self.reset_camera();
                let ended =
                    recording.map(|path| format!("The recording ended in {}", display_path(&path)));
                return Ok(joined([ended, rescued(drawing), note]));
            }
            (Some(Dialog::Patterns(choice)), _) => {
                self.dialog = Some(Dialog::Patterns(move_choice(choice, CLASSICS.len(), key)))
            }
            (Some(Dialog::Files(paths, choice)), _) => {
                self.dialog =
                    Some(Dialog::Files(paths.clone(), move_choice(choice, paths.len(), key)))
            }
        }
        Ok(None)
    }

    fn act(&mut self, action: Action) -> Result<Option<String>> {
        self.is_new &= matches!(action, Action::Help | Action::Patterns | Action::Open);
        let step = 1 << self.step;
        match action {
            Action::Next => {
                if self.playing.is_some() {
                    self.pause();
                }
                self.session.go_forward(1, step)?;
                self.play_on()?;
            }
            Action::Previous => {
                self.playing = None;
                let drawing = self.session.go_back(step)?;
                return self.play_on().map(|()| rescued(drawing));
            }
            Action::PlayOrPause if self.playing.is_some() || self.session.goal().is_some() => {
                self.pause()
            }
            Action::PlayOrPause => self.playing = Some(Instant::now()),
            Action::Speed(by) => {
                self.speed = self.speed.saturating_add_signed(by).min(SPEEDS.len() - 1)
            }
            Action::Step(by) => {
                self.step = self.step.saturating_add_signed(by).min(HIGHEST_STEP);
                self.camera.follows |= by > 0 && self.session.universe().edges() == Edges::None;
                if self.playing.is_some() {
                    self.session.halt();
                }
                return Ok(Some(format!(
                    "A step is {}",
                    pluralise(1_u64 << self.step, "generation")
                )));
            }
            Action::Clear => {
                self.pause();
                return self.session.replace(Cells::default()).map(rescued);
            }
            Action::Fill => return self.fill().map(rescued),
            Action::RemoveEdges => return self.remove_edges().map(Some),
            Action::Edit(edit) => return self.edit(edit),
            Action::Patterns => self.dialog = Some(Dialog::Patterns(0)),
            Action::Save => {
                let (path, omission) = self.session.save()?;
                return Ok(joined([Some(saved(path)), omission]));
            }
            Action::Open => self.dialog = Some(Dialog::Files(self.session.files(), 0)),
            Action::Snapshot => return Ok(Some(saved(self.session.snapshot()?))),
            Action::Record => return self.start_or_stop_recording(),
            Action::View(view) => return Ok(self.change_view(view)),
            Action::Help => self.dialog = Some(Dialog::Help),
            Action::Exit => self.is_done = true,
        }
        Ok(None)
    }

    fn change_view(&mut self, view: View) -> Option<String> {
        match view {
            View::Zoom(inwards) => self.camera.zoom(inwards, None),
            View::Pan(right, down) => self.camera.nudge(right, down),
            View::Fit => match &self.tool {
                Tool::Placing { piece, .. } => self.camera.frame(piece.area),
                _ => {
                    self.camera.fit(self.session.universe());
                    self.camera.follows = true;
                }
            },
            View::GridLines => {
                self.has_grid_lines = !self.has_grid_lines;
                return (self.has_grid_lines && self.camera.scale().pixels < DRAWING_SIDE)
                    .then(|| "Zoom in to see the grid lines".to_owned());
            }
        }
        None
    }

    fn start_or_stop_recording(&mut self) -> Result<Option<String>> {
        if let Some(SavedRecording { path, side }) = self.session.stop_recording()? {
            let command = video_command(&path, side).map(|line| format!("for a video: {line}"));
            return Ok(joined([Some(saved(path)), command]));
        }
        self.session.start_recording(self.camera.area_in_view())?;
        Ok(match self.session.universe().edges() {
            Edges::None => Some("Recording the part of the plane that is now in view".to_owned()),
            edges => padding_note(edges),
        })
    }

    fn remove_edges(&mut self) -> Result<String> {
        let view = self.camera.area_in_view();
        if self.session.universe().edges() == Edges::None {
            return Ok("The board is unbounded already".to_owned());
        }
        self.session.remove_edges()?;
        self.reset_camera();
        self.camera.frame(self.tool.area().map_or(view, |area| area.union(view)));
        Ok("The board is now unbounded".to_owned())
    }

    fn fill(&mut self) -> Result<Option<PathBuf>> {
        let board = self.session.universe().edges().size().map(Area::of);
        let area = board
            .filter(|area| area.width * area.height <= LONGEST_FILL.pow(2))
            .unwrap_or_else(|| {
                let ((x, y), view) = (self.camera.middle(), self.camera.area_in_view());
                let [width, height] = [view.width, view.height].map(|side| side.min(LONGEST_FILL));
                Area { corner: (x - width as i64 / 2, y - height as i64 / 2), width, height }
            });
        let row = |y: i64| (area.corner.0..=area.last().0).map(move |x| (x, y));
        let points = (area.corner.1..=area.last().1).flat_map(row);
        let is_chosen =
            |&cell: &_| self.camera.nearest(cell) == cell && rand::random_bool(FILL_DENSITY);
        let cells = Cells::of(points.filter(is_chosen))?;
        self.session.replace(cells)
    }
}
