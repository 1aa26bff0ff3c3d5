//! What the game and the page both show of the world in play, apart from its grid.

use std::sync::Arc;

use super::census::LevelCounts;
use super::event_marks::EventMarks;
use super::play::Timeline;
use super::rows::Rows;
use super::worlds::Worlds;
use crate::model::{Counts, Model, PRESETS, Preset, Role, SettingId};
use crate::simulation::Change;
use crate::text::{capitalise, listed, with_commas};

pub struct Snapshot {
    /// The world's number.
    pub world: usize,
    /// The rules at the turn being shown.
    pub model: Arc<Model>,
    pub seed: u64,
    pub turn: u64,
    /// The latest turn played, which is beyond `turn` after going back.
    pub last_turn: u64,
    pub is_at_end: bool,
    pub counts: Counts,
    /// The number of creatures that are marked.
    pub marked: u32,
    pub traits: Vec<TraitLevels>,
    /// The rows for the chart.
    pub rows: Rows,
    pub parent: Option<Parent>,
    pub events: EventMarks,
    /// Each species that has died out by this turn, with the turn at which it did.
    pub extinctions: Vec<(usize, u64)>,
    /// Says who has died out, or else why the world has stopped.
    pub notice: Option<String>,
    /// Whether the model's `about` still holds. A preset's does not once its start or its rules
    /// have been changed. An author's own words always stay.
    pub is_as_described: bool,
}

/// The world that this one was edited from.
pub struct Parent {
    pub world: usize,
    pub parting_turn: u64,
    /// Its rows for the chart, from the turn of the edit on.
    pub rows: Rows,
}

/// How one species' trait is spread over its levels.
pub struct TraitLevels {
    pub species: usize,
    pub now: LevelCounts,
    pub at_start: LevelCounts,
}

impl Snapshot {
    /// `timeline` is the current one of `worlds`. The chart runs from `first` to `last`.
    pub fn new(worlds: &Worlds, timeline: &Timeline, [first, last]: [u64; 2]) -> Self {
        let (world, log, turn) = (timeline.world(), timeline.log(), timeline.turn());
        let parent = worlds.parent().map(|(world, log, parting_turn)| Parent {
            world,
            parting_turn,
            rows: Rows::of(log, [first.max(parting_turn), last]),
        });
        let levels = |(index, (species, now)): (usize, (usize, LevelCounts))| {
            let at_start = timeline.starting_levels.get(index).map(|&(_, levels)| levels);
            TraitLevels { species, now, at_start: at_start.unwrap_or_default() }
        };
        let extinctions: Vec<_> = log.extinctions(turn).collect();
        Self {
            world: worlds.count(),
            model: world.model().clone(),
            seed: world.conditions().seed,
            turn,
            last_turn: log.history.turns(),
            is_at_end: timeline.is_at_end(),
            counts: world.counts(),
            marked: world.marked(),
            traits: world.all_levels().into_iter().enumerate().map(levels).collect(),
            rows: Rows::of(log, [first, last]),
            parent,
            events: EventMarks::of(log, [first, last], turn),
            notice: notice(timeline, &extinctions),
            extinctions,
            is_as_described: is_as_described(timeline),
        }
    }

    /// Whether the world was changed at the turn being shown.
    pub fn is_at_change(&self) -> bool {
        self.parent.as_ref().is_some_and(|parent| parent.parting_turn == self.turn)
    }
}

fn is_as_described(timeline: &Timeline) -> bool {
    let (log, model) = (timeline.log(), &timeline.log().start.model);
    let is_its_own = |preset: &&Preset| preset.parsed().about == model.about;
    let Some(preset) = PRESETS.iter().find(is_its_own) else { return true };
    let preset = preset.model_of_size(model.size);
    let keeps_it_true = |id: SettingId| match id.role {
        Role::Label | Role::Record => true,
        _ => id.key == "count" && preset.scattered() == model.scattered(),
    };
    let is_harmless = |change: &Change| change.turn > 0 && change.edit.rules().next().is_none();
    preset.has_parts_of(model)
        && preset.events == model.events
        && preset.differences(model).all(keeps_it_true)
        && log.changes_up_to(timeline.turn()).iter().all(is_harmless)
}

fn notice(timeline: &Timeline, extinctions: &[(usize, u64)]) -> Option<String> {
    let log = timeline.log();
    let Some(turn) = extinctions.iter().map(|&(_, turn)| turn).max() else {
        return timeline.is_at_end().then(|| match log.never_there(timeline.turn()).next() {
            Some(species) => {
                format!("There are no {}.", log.model().plural(species).to_lowercase())
            }
            None => "This is the last turn that a world can have.".to_owned(),
        });
    };
    let who = log.model().species_in_words(extinctions.iter().map(|&(species, _)| species));
    // Those that recover, hatch or burn out have not died.
    if extinctions.iter().all(|&(species, _)| log.model().species[species].becomes.is_some()) {
        let plurals =
            extinctions.iter().map(|&(species, _)| log.model().plural(species).to_lowercase());
        let who = listed(&plurals.collect::<Vec<_>>(), "or");
        return Some(format!("There have been no {who} since turn {}.", with_commas(turn)));
    }
    let is_one_turn = extinctions.iter().all(|&(_, died_at)| died_at == turn);
    let when = if is_one_turn || who.starts_with("both") { "at" } else { "by" };
    Some(format!("{} died out {when} turn {}.", capitalise(&who), with_commas(turn)))
}
