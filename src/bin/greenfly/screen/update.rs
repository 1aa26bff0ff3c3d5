//! What each key does.

use std::path::PathBuf;

use crossterm::event::KeyCode;

use super::editor::{Editor, EditorAction, editor_action};
use super::forecaster::Forecaster;
use super::forms;
use super::jobs::Job;
use super::keys::{Action, WORLD_KEYS};
use super::menu::{Choice, OtherWorld};
use super::state::{Dialog, GameScreen, Page};
use super::widgets::{Form, FormEvent};
use greenfly::game::{last_world, random_seed, saved_worlds};
use greenfly::model::Preset;
use greenfly::simulation::{Edit, Setup};
use greenfly::terminal::keys::{action_for, closes_help};
use greenfly::terminal::widgets::move_choice;

impl GameScreen {
    pub fn on_key(&mut self, key: KeyCode) {
        self.message = None;
        if let Some(dialog) = self.dialog.take() {
            self.dialog = self.key_in_dialog(dialog, key);
        } else if self.leaving {
            // Keys are ignored while the files are being finished.
        } else if let Page::Start { choice } = self.page {
            self.key_at_start(choice, key);
        } else if let Some(action) = self.editor_action_for(key) {
            self.act_in_editor(action);
        } else if let Some(action) = action_for(WORLD_KEYS, key) {
            self.act(action);
        }
    }

    /// Returns `None` if the cursor is hidden, or the key is not one of the editor's.
    fn editor_action_for(&self, key: KeyCode) -> Option<EditorAction> {
        let Page::World(page) = &self.page else { return None };
        editor_action(&page.editor.and(page.scene.as_ref())?.model, key)
    }

    fn act_in_editor(&mut self, action: EditorAction) {
        let Page::World(page) = &mut self.page else { return };
        let Some(editor) = &mut page.editor else { return };
        match action {
            EditorAction::Move(right, down) => editor.move_by(right, down, &mut page.viewport),
            EditorAction::Place(brush) => {
                editor.brush = Some(brush);
                let edit = brush.paint(editor.cursor);
                page.viewport.reveal(editor.cursor, 2);
                self.edit([edit]);
            }
            EditorAction::Help => self.dialog = Some(Dialog::Help),
            EditorAction::Close => page.editor = None,
        }
    }

    fn key_at_start(&mut self, choice: usize, key: KeyCode) {
        let choices = Choice::all(self.has_last_world);
        self.page = Page::Start { choice: move_choice(choice, choices.len(), key) };
        let chosen = match key {
            KeyCode::Enter => choices.get(choice),
            _ => key.as_char().and_then(|digit| {
                choices.iter().find(|(number, _)| digit.to_digit(10) == Some(*number))
            }),
        };
        let pace = self.default_pace;
        match (chosen.map(|(_, choice)| *choice), action_for(WORLD_KEYS, key)) {
            (Some(Choice::Default), _) => self.start_preset(Preset::GARDEN),
            (Some(Choice::Custom), _) => {
                self.dialog = Some(Dialog::Custom(forms::custom_world(pace)))
            }
            (Some(Choice::Lesson(preset)), _) => self.start_preset(preset),
            (Some(Choice::LastWorld), _) => {
                self.start_world(Job::Open(last_world(&self.folder)), pace)
            }
            (Some(Choice::MoreWorlds), _) => {
                self.dialog = Some(Dialog::MoreWorlds { worlds: OtherWorld::all(), choice: 0 })
            }
            (None, Some(action @ (Action::Help | Action::Open | Action::Exit))) => self.act(action),
            (None, _) => {}
        }
    }

    fn start_preset(&mut self, preset: &Preset) {
        self.start_world(
            Job::Start(Setup::new(preset.model(), random_seed()).into()),
            self.default_pace,
        );
    }

    fn act(&mut self, action: Action) {
        match action {
            Action::Help => self.dialog = Some(Dialog::Help),
            Action::Open => {
                self.pause();
                self.dialog = Some(Dialog::Open { paths: saved_worlds(&self.folder), choice: 0 });
            }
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
        let (turn, last_turn) =
            page.scene.as_ref().map(|now| (now.turn, now.last_turn)).unwrap_or_default();
        if matches!(
            action,
            Action::Settings | Action::GoTo | Action::Rules | Action::Act | Action::Edit
        ) {
            page.playback.stop();
        }
        match action {
            Action::PassTurns => page.playback.pass_turns(turn),
            Action::PlayOrPause => page.playback.toggle(),
            Action::Step(by) => page.playback.step(turn, by),
            Action::Settings => {
                self.dialog = Some(Dialog::Settings(forms::settings(page.playback.pace)))
            }
            Action::GoTo => self.dialog = Some(Dialog::GoTo(forms::go_to(turn))),
            Action::ToStart => page.playback.jump_to(0),
            Action::ToEnd => page.playback.jump_to(last_turn),
            Action::Rules => {
                self.dialog = page
                    .scene
                    .as_ref()
                    .map(|now| Dialog::Rules(forms::rules(&now.model), now.model.clone()))
            }
            Action::Act => {
                let model = page.scene.as_ref().map(|now| &now.model);
                self.dialog = model.map(|model| Dialog::Act(forms::act(model), model.clone()))
            }
            Action::Forecast => {
                page.forecaster = page.forecaster.is_none().then(Forecaster::default)
            }
            Action::Edit => page.editor = Some(Editor::in_the_middle(&mut page.viewport)),
            Action::Save(format) => self.jobs.push_back(Job::Save(format)),
            Action::Record => self.jobs.push_back(Job::StartOrStopRecording),
            Action::Zoom(inwards) => page.viewport.zoom(inwards, None),
            Action::Pan(right, down) => page.viewport.nudge(right, down),
            Action::Help | Action::Open | Action::NewWorld | Action::Exit => {}
        }
    }

    /// Returns the dialog that is open afterwards.
    fn key_in_dialog(&mut self, dialog: Dialog, key: KeyCode) -> Option<Dialog> {
        match dialog {
            Dialog::Help => (!closes_help(key)).then_some(Dialog::Help),
            Dialog::Custom(form) => fill(form, key, forms::read_custom_world, |(setup, pace)| {
                self.start_world(Job::Start(setup.into()), pace)
            })
            .map(Dialog::Custom),
            Dialog::Settings(form) => fill(form, key, forms::read_settings, |pace| {
                if let Page::World(page) = &mut self.page {
                    page.playback.pace = pace;
                }
            })
            .map(Dialog::Settings),
            Dialog::Rules(form, model) => {
                let form = fill(
                    form,
                    key,
                    |form| forms::read_rules(form, &model),
                    |changes| self.edit([Edit::Rules(changes)]),
                );
                form.map(|form| Dialog::Rules(form, model))
            }
            Dialog::Act(form, model) => {
                let read = |form: &Form| forms::read_act(form, &model);
                let form = fill(form, key, read, |action| self.jobs.push_back(Job::Act(action)));
                form.map(|form| Dialog::Act(form, model))
            }
            Dialog::MoreWorlds { worlds, choice } => self.key_among_worlds(worlds, choice, key),
            Dialog::GoTo(form) => fill(form, key, forms::read_go_to, |turn| {
                if let Page::World(page) = &mut self.page {
                    page.playback.jump_to(turn);
                }
            })
            .map(Dialog::GoTo),
            Dialog::Open { paths, choice } => self.key_in_list(paths, choice, key),
            Dialog::WriteFailed(reason) => self.key_after_failure(reason, key),
            Dialog::OtherFolder(form) => {
                let form = fill(form, key, forms::read_other_folder, |folder| {
                    self.jobs.push_back(Job::MoveTo(folder))
                });
                if form.is_none() {
                    // Writing the files again shows the failure again, unless it has been put
                    // right.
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

    fn key_among_worlds(
        &mut self,
        worlds: Vec<OtherWorld>,
        choice: usize,
        key: KeyCode,
    ) -> Option<Dialog> {
        match (key, worlds.get(choice)?) {
            (KeyCode::Enter, OtherWorld::Preset(preset)) => self.start_preset(preset),
            (KeyCode::Enter, OtherWorld::File(path)) => {
                self.start_world(Job::Open(path.clone()), self.default_pace)
            }
            (KeyCode::Esc, _) => {}
            _ => {
                return Some(Dialog::MoreWorlds {
                    choice: move_choice(choice, worlds.len(), key),
                    worlds,
                });
            }
        }
        None
    }

    fn key_in_list(&mut self, paths: Vec<PathBuf>, choice: usize, key: KeyCode) -> Option<Dialog> {
        match key {
            KeyCode::Enter => {
                self.start_world(Job::Open(paths.get(choice)?.clone()), self.default_pace)
            }
            KeyCode::Esc => {}
            _ => {
                return Some(Dialog::Open { choice: move_choice(choice, paths.len(), key), paths });
            }
        }
        None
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
