//! All that the screen knows of the world in play.

use std::ops::Deref;

use greenfly::game::Game;
use greenfly::grid::{Position, Window};
use greenfly::model::CellState;
use greenfly::plot::grid_image::{GridImage, Legend};
use greenfly::plot::ticks::growing_span;
use greenfly::stats::SharedCycle;
use greenfly::terminal::theme::Theme;
use greenfly::timeline::{Futures, Snapshot, Timeline};

/// What the screen has room for.
#[derive(Clone, Copy, PartialEq)]
pub struct View {
    pub window: Window,
    pub chart_turns: u64,
    pub cursor: Option<Position>,
    pub shows_forecast: bool,
    pub theme: Theme,
}

/// Identifies one state of one world in the game.
#[derive(Clone, Copy, PartialEq)]
pub struct Moment {
    /// The world's number in the game.
    pub world: usize,
    /// How many changes the world has had.
    pub changes: usize,
    pub turn: u64,
}

/// A snapshot, with the grid and what else only this screen shows.
pub struct Scene {
    snapshot: Snapshot,
    pub view: View,
    pub moment: Moment,
    pub legend: Legend,
    pub cycle: Option<SharedCycle>,
    /// The turns that the chart covers, from the first of its rows.
    pub chart_span: u64,
    /// The grid, or `None` while the world is on its way to another turn.
    pub image: Option<GridImage>,
    pub under_cursor: Option<CellState>,
    pub is_recording: bool,
}

impl Deref for Scene {
    type Target = Snapshot;

    fn deref(&self) -> &Snapshot {
        &self.snapshot
    }
}

impl Scene {
    pub fn new(game: &Game, timeline: &Timeline, view: View, with_image: bool) -> Self {
        let (world, log) = (timeline.world(), timeline.log());
        let (history, model) = (&log.history, world.model());
        let known_turns =
            game.worlds.parent().map_or(0, |(_, log, _)| log.history.turns()).max(history.turns());
        let (first_turn, chart_span) = chart_range(view, world.turn(), known_turns);
        let legend = match view.theme {
            Theme::Indexed => Legend::for_256_colours(model),
            Theme::Plain | Theme::TrueColour => Legend::of(model),
        };
        Self {
            snapshot: Snapshot::new(&game.worlds, timeline, [first_turn, first_turn + chart_span]),
            view,
            moment: Moment {
                world: game.worlds.count(),
                changes: log.changes.len(),
                turn: world.turn(),
            },
            cycle: log.start.model.cycle_pair().and_then(|pair| history.recent_cycle(pair).ok()),
            chart_span,
            image: with_image.then(|| GridImage::of(world, view.window, legend.clone())),
            legend,
            under_cursor: view
                .cursor
                .filter(|&at| world.size().contains(at))
                .map(|at| world.state(at)),
            is_recording: game.recording.is_some(),
        }
    }

    /// Says what to watch for in a lesson.
    pub fn caption(&self) -> Option<&str> {
        let [_, about] = self.model.title_and_about();
        about.filter(|_| self.is_as_described)
    }
}

/// The chart's first turn and its span. It grows with the history, and then scrolls.
fn chart_range(view: View, turn: u64, known_turns: u64) -> (u64, u64) {
    if view.shows_forecast {
        let horizon = Futures::USUAL_HORIZON as u64;
        let past = turn.min(view.chart_turns.saturating_sub(horizon).max(100));
        return (turn - past, past.next_multiple_of(50) + horizon);
    }
    let end = known_turns.min((turn + view.chart_turns / 2).max(view.chart_turns));
    (end.saturating_sub(view.chart_turns), growing_span(end).min(view.chart_turns))
}
