//! What the screen holds.

use std::collections::VecDeque;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Instant;

use ratatui::layout::Rect;

use super::editor::Editor;
use super::forecaster::{ForecastSummary, Forecaster};
use super::jobs::Job;
use super::layout::WorldLayout;
use super::menu::OtherWorld;
use super::playback::{Pace, Playback};
use super::scene::Scene;
use super::viewport::Viewport;
use super::widgets::Form;
use super::worker::Worker;
use greenfly::game::{Game, last_world};
use greenfly::grid::Size;
use greenfly::model::Model;
use greenfly::plot::grid_image::GridImage;
use greenfly::simulation::Edit;
use greenfly::terminal::theme::Theme;
use greenfly::terminal::widgets::Message;

/// The largest world that is forecast while it plays. A larger one would finish too few futures
/// between frames.
const MOST_CELLS_FORECAST_IN_PLAY: u64 = 10_000;

pub struct GameScreen {
    pub worker: Worker,
    pub jobs: VecDeque<Job>,
    pub page: Page,
    pub dialog: Option<Dialog>,
    pub message: Option<Message>,
    pub theme: Theme,
    pub area: Rect,
    /// A new world starts with this pace.
    pub default_pace: Pace,
    pub folder: PathBuf,
    pub has_last_world: bool,
    /// Whether the user has asked to exit.
    pub leaving: bool,
    pub gave_up: bool,
    pub report_due: Option<Instant>,
}

pub enum Page {
    Start { choice: usize },
    World(Box<WorldPage>),
}

pub struct WorldPage {
    pub viewport: Viewport,
    pub playback: Playback,
    /// The latest scene, or `None` while the world is being made.
    pub scene: Option<Scene>,
    /// The last grid drawn, which stays up while a batch runs.
    pub image: Option<GridImage>,
    pub image_is_stale: bool,
    pub drag: Option<Drag>,
    pub editor: Option<Editor>,
    /// The forecast, or `None` while it is hidden.
    pub forecaster: Option<Forecaster>,
}

/// A mouse button that went down on the grid and is still down.
#[derive(Clone, Copy)]
pub struct Drag {
    pub last: (u16, u16),
    pub has_moved: bool,
}

pub enum Dialog {
    Help,
    Custom(Form),
    Settings(Form),
    /// The form, and the rules that it was made from.
    Rules(Form, Arc<Model>),
    /// The form, and the model whose species it may name.
    Act(Form, Arc<Model>),
    GoTo(Form),
    Open {
        paths: Vec<PathBuf>,
        choice: usize,
    },
    MoreWorlds {
        worlds: Vec<OtherWorld>,
        choice: usize,
    },
    WriteFailed(String),
    OtherFolder(Form),
}

impl GameScreen {
    pub fn new(
        game: Game,
        wake: impl Fn() + Send + 'static,
        default_pace: Pace,
        theme: Theme,
    ) -> anyhow::Result<Self> {
        let folder = game.folder().to_owned();
        Ok(Self {
            worker: Worker::spawn(game, wake)?,
            jobs: VecDeque::new(),
            page: Page::Start { choice: 0 },
            dialog: None,
            message: None,
            theme,
            area: Rect::default(),
            default_pace,
            has_last_world: last_world(&folder).is_file(),
            folder,
            leaving: false,
            gave_up: false,
            report_due: None,
        })
    }

    /// Shows a new world, which `job` makes.
    pub fn start_world(&mut self, job: Job, pace: Pace) {
        self.page = Page::World(Box::new(WorldPage {
            // The first scene tells the real size.
            viewport: viewport(Size::new(1, 1), self.area, self.theme),
            playback: Playback::new(pace),
            scene: None,
            image: None,
            image_is_stale: false,
            drag: None,
            editor: None,
            forecaster: None,
        }));
        self.jobs.extend([Job::FinishWorld, job]);
    }

    pub fn is_editing(&self) -> bool {
        matches!(&self.page, Page::World(page) if page.editor.is_some())
    }

    /// Queues the edits, and pauses, so that they and any later ones fall on the same turn.
    pub fn edit(&mut self, edits: impl IntoIterator<Item = Edit>) {
        self.pause();
        match self.jobs.back_mut() {
            Some(Job::Edit(waiting)) => waiting.extend(edits),
            _ => self.jobs.push_back(Job::Edit(edits.into_iter().collect())),
        }
    }

    pub fn pause(&mut self) {
        if let Page::World(page) = &mut self.page {
            page.playback.stop();
        }
    }
}

fn viewport(grid: Size, area: Rect, theme: Theme) -> Viewport {
    let viewport = Viewport::new(grid, WorldLayout::room_for_grid(area));
    // Letters line up only in cells that are a whole number of rows high.
    if theme == Theme::Plain { viewport.with_even_pixels() } else { viewport }
}

impl WorldPage {
    /// Whether the turn being shown will stay for long enough to be worth a forecast.
    pub fn can_forecast(&self) -> bool {
        let is_small = self.viewport.grid().cells() <= MOST_CELLS_FORECAST_IN_PLAY;
        !self.playback.is_moving() || (is_small && !self.image_is_stale)
    }

    /// The forecast from the turn being shown. In play, the previous frame's stays up until the new
    /// one comes, so that the fan does not flicker.
    pub fn forecast(&self) -> Option<&ForecastSummary> {
        let (summary, now) =
            (self.forecaster.as_ref()?.summary.as_ref()?, self.scene.as_ref()?.moment);
        let lag = if self.playback.is_moving() { self.playback.turns_a_frame() } else { 0 };
        let then = summary.moment;
        let is_same_world = (then.world, then.changes) == (now.world, now.changes);
        (is_same_world && (then.turn..=then.turn + lag).contains(&now.turn)).then_some(summary)
    }

    pub fn show(&mut self, mut scene: Scene, area: Rect, theme: Theme) {
        if self.viewport.grid() != scene.model.size {
            self.viewport = viewport(scene.model.size, area, theme);
            scene.image = None;
        }
        if self.scene.is_none() && scene.turn < scene.last_turn {
            // A world that was saved without its grid is played again up to its last turn.
            self.playback.jump_to(scene.last_turn);
        }
        self.playback.reached(scene.turn, scene.is_at_end);
        self.image_is_stale = scene.image.is_none();
        self.image = scene.image.take().or(self.image.take());
        if let Some(forecaster) = &mut self.forecaster
            && forecaster.moment != Some(scene.moment)
        {
            forecaster.cancel();
        }
        self.scene = Some(scene);
    }
}
