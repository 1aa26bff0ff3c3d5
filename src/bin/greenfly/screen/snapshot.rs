//! All that the screen knows of the world in play.

use std::sync::{Arc, LazyLock};

use greenfly::game::Game;
use greenfly::grid::{Position, Size, Window};
use greenfly::model::{Action, CellState, Counts, Model, PRESETS, Preset, Series};
use greenfly::plot::events::EventMarks;
use greenfly::plot::grid_image::{GridImage, Legend};
use greenfly::plot::ticks::growing_span;
use greenfly::simulation::{Edit, History};
use greenfly::stats::SharedCycle;
use greenfly::text::{capitalise, with_commas};
use greenfly::timeline::{Futures, Timeline};

/// What the screen has room for.
#[derive(Clone, Copy, PartialEq)]
pub struct View {
    pub window: Window,
    pub chart_turns: u64,
    pub cursor: Option<Position>,
    pub shows_forecast: bool,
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

/// Some rows of a Table.
pub struct Rows {
    pub first_turn: u64,
    pub counts: Vec<Counts>,
}

/// The world that this one was edited from.
pub struct Parent {
    pub world: usize,
    pub parting_turn: u64,
    /// Its rows for the chart, from the turn of the edit on.
    pub rows: Rows,
}

pub struct Snapshot {
    pub view: View,
    pub moment: Moment,
    pub world: usize,
    /// The model's title. The classic game has none.
    pub title: Option<String>,
    pub size: Size,
    /// The rules at the turn being shown.
    pub model: Arc<Model>,
    pub series: Vec<Series>,
    pub seed: u64,
    pub turn: u64,
    /// The latest turn played, which is beyond `turn` after going back.
    pub last_turn: u64,
    pub counts: Counts,
    pub is_at_end: bool,
    /// Says who has died out by this turn, and when.
    pub notice: Option<String>,
    /// Says what to watch for in a lesson.
    pub caption: Option<String>,
    pub cycle: Option<SharedCycle>,
    /// The rows of the Table for the chart.
    pub rows: Rows,
    /// The turns that the chart covers, from the first of its rows.
    pub chart_span: u64,
    pub events: EventMarks,
    /// The grid, or `None` while the world is on its way to another turn.
    pub image: Option<GridImage>,
    pub parent: Option<Parent>,
    pub under_cursor: Option<CellState>,
    pub is_recording: bool,
}

impl Rows {
    fn of(history: &History, first_turn: u64, last_turn: u64) -> Self {
        let rows = history.counts(first_turn..=last_turn).chunks_exact(history.width());
        Self { first_turn, counts: rows.map(Counts::new).collect() }
    }

    /// Each turn, with the count of one series.
    pub fn points(&self, series: usize) -> impl Iterator<Item = (u64, u32)> {
        (self.first_turn..).zip(self.counts.iter().map(move |row| row[series]))
    }

    pub fn highest(&self, series: usize) -> u32 {
        self.counts.iter().map(|row| row[series]).max().unwrap_or(0)
    }
}

impl Snapshot {
    pub fn new(game: &Game, timeline: &Timeline, view: View, with_image: bool) -> Self {
        let (world, log) = (timeline.world(), timeline.log());
        let (history, model) = (&log.history, world.model());
        let known_turns =
            game.worlds.parent().map_or(0, |(_, log, _)| log.history.turns()).max(history.turns());
        let (first_turn, chart_span) = chart_range(view, world.turn(), known_turns);
        let chart_end = first_turn + chart_span;
        let parent = game.worlds.parent().map(|(world, log, parting_turn)| Parent {
            world,
            parting_turn,
            rows: Rows::of(&log.history, first_turn.max(parting_turn), chart_end),
        });
        let has_title = !model.title.is_empty() && model.title != Model::garden().title;
        Self {
            view,
            moment: Moment {
                world: game.worlds.count(),
                changes: log.changes.len(),
                turn: world.turn(),
            },
            world: game.worlds.count(),
            title: has_title.then(|| model.title.clone()),
            size: world.size(),
            model: model.clone(),
            series: Legend::of(model).series,
            seed: world.conditions().seed,
            turn: world.turn(),
            last_turn: history.turns(),
            counts: world.counts(),
            is_at_end: timeline.is_at_end(),
            notice: notice(timeline),
            caption: caption(timeline),
            cycle: log.start.model.cycle_pair().and_then(|pair| history.recent_cycle(pair).ok()),
            rows: Rows::of(history, first_turn, chart_end),
            chart_span,
            events: EventMarks::of(log, [first_turn, chart_end], world.turn()),
            parent,
            under_cursor: view
                .cursor
                .filter(|&at| world.size().contains(at))
                .map(|at| world.state(at)),
            is_recording: game.recording.is_some(),
            image: with_image.then(|| GridImage::of(world, view.window)),
        }
    }

    /// Whether the world was changed at the turn being shown.
    pub fn is_at_change(&self) -> bool {
        self.parent.as_ref().is_some_and(|parent| parent.parting_turn == self.turn)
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

/// The model's caption. It describes the original rules, so there is none once a key or a flag has
/// changed them.
fn caption(timeline: &Timeline) -> Option<String> {
    static PRESET_MODELS: LazyLock<Vec<Model>> =
        LazyLock::new(|| PRESETS.iter().map(Preset::model).collect());
    let (log, turn) = (timeline.log(), timeline.world().turn());
    let model = &log.start.model;
    if model.about.is_empty() || model.about == Model::garden().about {
        return None;
    }
    let differs = |preset: &Model| {
        preset.about == model.about
            && !(preset.has_series_of(model) && preset.rule_changes(model).is_empty())
    };
    let mut edits =
        log.changes.iter().filter(|change| change.turn <= turn).map(|change| &change.edit);
    let is_changed = edits.any(|edit| matches!(edit, Edit::Rules(_) | Edit::Act(Action::Set(..))));
    (!is_changed && !PRESET_MODELS.iter().any(differs)).then(|| model.about.clone())
}

fn notice(timeline: &Timeline) -> Option<String> {
    let (log, now) = (timeline.log(), timeline.world().turn());
    let Some(turn) = log.extinctions(now).map(|(_, turn)| turn).max() else {
        return timeline.is_at_end().then(|| match log.never_there(now).next() {
            Some(species) => {
                format!("There are no {}.", log.model().species[species].plural.to_lowercase())
            }
            None => "This is the last turn that a world can have.".to_owned(),
        });
    };
    let who = log.model().species_in_words(log.extinctions(now).map(|(species, _)| species));
    let when =
        if log.extinctions(now).all(|(_, died_at)| died_at == turn) || who.starts_with("both") {
            "at"
        } else {
            "by"
        };
    Some(format!("{} died out {when} turn {}.", capitalise(&who), with_commas(turn)))
}
