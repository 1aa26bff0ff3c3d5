//! What the screen asks of the game.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::acting;
use super::scene::{Scene, View};
use greenfly::game::{Game, SaveFormat, open_model, open_saved, random_seed};
use greenfly::machine::all_cores;
use greenfly::model::{Action, PRESETS};
use greenfly::simulation::{Edit, Setup};
use greenfly::store::has_extension;
use greenfly::terminal::widgets::saved;
use greenfly::text::{display_path, joined};
use greenfly::timeline::{Futures, Timeline};

/// The longest that one job spends on turns, unless a single turn takes longer.
const TIME_SLICE: Duration = Duration::from_millis(25);

pub enum Job {
    Start(Box<Setup>),
    /// Opens a saved world or a model file.
    Open(PathBuf),
    Edit(Vec<Edit>),
    Act(Action),
    /// Copies the world, for a forecast to play its futures from.
    CopyForForecast,
    Save(SaveFormat),
    StartOrStopRecording,
    GoTowards(u64),
    /// Only takes a scene and updates the files, as happens after every job.
    Look,
    FinishWorld,
    MoveTo(PathBuf),
}

pub struct Reply {
    /// What to tell the user of the job itself.
    pub outcome: Result<Option<String>>,
    /// Whether the game's files are up to date.
    pub written: Result<()>,
    pub report_due: Option<Instant>,
    pub scene: Option<Scene>,
    pub futures: Option<Result<Futures>>,
    pub folder: PathBuf,
}

impl Job {
    pub fn must_not_be_lost(&self) -> bool {
        matches!(
            self,
            Self::Edit(_)
                | Self::Act(_)
                | Self::Save(_)
                | Self::StartOrStopRecording
                | Self::MoveTo(_)
        )
    }

    pub fn run(self, game: &mut Game, view: Option<View>) -> Reply {
        let target = match self {
            Self::GoTowards(turn) => Some(turn),
            _ => None,
        };
        let is_ending = matches!(self, Self::FinishWorld);
        let copied = game.current().filter(|_| matches!(self, Self::CopyForForecast));
        let futures = copied.map(|timeline| timeline.futures(Futures::USUAL_HORIZON));
        let rules = |game: &Game| game.current().map(|timeline| timeline.world().model().clone());
        let before = rules(game).filter(|_| matches!(self, Self::Edit(_) | Self::Act(_)));
        let outcome = self.perform(game);
        let changed = before.zip(rules(game)).filter(|(before, now)| before != now);
        let warning = changed.and_then(|(before, now)| note(now.warnings_since(&before)));
        let written = if is_ending { game.write_everything() } else { game.write() };
        let outcome = outcome.map(|text| joined([text, warning, game.take_notice()]));
        let scene = game.current().zip(view).map(|(timeline, view)| {
            let arrived =
                target.is_none_or(|turn| turn == timeline.world().turn() || timeline.is_at_end());
            Scene::new(game, timeline, view, arrived)
        });
        Reply {
            outcome,
            written,
            report_due: game.report_due(),
            scene,
            futures,
            folder: game.folder().to_owned(),
        }
    }

    fn perform(self, game: &mut Game) -> Result<Option<String>> {
        match self {
            Self::Start(setup) => {
                setup.check_memory()?;
                // A note on a preset would hide its caption, and a class has nothing to put right.
                let is_preset = PRESETS.iter().any(|preset| preset.parsed() == setup.model());
                let warnings = if is_preset { Vec::new() } else { setup.warnings() };
                game.worlds.start(Timeline::new(*setup, all_cores())?.with_checkpoints());
                return Ok(note(warnings));
            }
            Self::Open(path) => {
                let setup = match has_extension(&path, "toml") {
                    true => Setup::new(open_model(&path, true)?.0, random_seed()),
                    false => open_saved(&path)?,
                };
                return Self::Start(setup.into()).perform(game);
            }
            Self::GoTowards(turn) => game.go_towards(turn, Instant::now() + TIME_SLICE)?,
            Self::Edit(edits) => return acting::edit(game, edits),
            Self::Save(format) => return Ok(Some(saved(game.save(format)?))),
            Self::StartOrStopRecording if game.recording.is_none() => game.start_recording()?,
            Self::StartOrStopRecording => return Ok(game.stop_recording()?.map(saved)),
            Self::Act(action) => return acting::act(game, action),
            Self::Look | Self::CopyForForecast => {}
            Self::FinishWorld => {
                let recorded = game.stop_recording();
                game.remember_world();
                game.worlds.finish();
                return Ok(recorded?.map(saved));
            }
            Self::MoveTo(folder) => {
                game.move_to(&folder)?;
                return Ok(Some(format!("The game's files are now in {}", display_path(&folder))));
            }
        }
        Ok(None)
    }
}

fn note(warnings: Vec<String>) -> Option<String> {
    (!warnings.is_empty()).then(|| format!("Note: {}.", warnings.join("; ")))
}
