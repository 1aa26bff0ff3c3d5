//! All that the page draws of a world at one turn.

use anyhow::Result;

use super::protocol::{Frame, Levels, Link, Mark, Rows};
use super::twins::Twins;
use crate::formats::information::StartFiles;
use crate::formats::table;
use crate::grid::Position;
use crate::model::{Event, Layer, MeasureId, Occupant, SettingId};
use crate::simulation::{Change, Edit, WorldLog, WorldState};
use crate::text::pluralise;
use crate::timeline::{Snapshot, Timeline, TraitLevels};

/// A longer side is sampled, since no screen has the pixels for it.
const LONGEST_SIDE: u32 = 1024;
/// The chart holds this many turns on each side of the one being shown.
const CHART_REACH: u64 = 500;

pub fn chart_turns(timeline: &Timeline) -> [u64; 2] {
    [timeline.turn().saturating_sub(CHART_REACH), timeline.turn() + CHART_REACH]
}

pub fn charted_measures(now: &Snapshot) -> Vec<MeasureId> {
    now.rows.measures.iter().map(|rows| rows.id).collect()
}

/// A settled frame with no rules, of a request that changed nothing.
pub fn frame(now: &Snapshot, timeline: &Timeline, twins: &Twins, link: &Link) -> Frame {
    let (log, mut row) = (timeline.log(), Vec::new());
    table::push_row(&mut row, now.turn, &now.counts);
    let (first, rows) = (now.rows.first_turn, &now.rows.counts);
    let counts = (0..now.counts.len())
        .map(|series| rows.iter().map(|row| Some(f64::from(row[series]))).collect());
    let measures = now
        .rows
        .measures
        .iter()
        .map(|measure| (first..).take(rows.len()).map(|turn| measure.value_at(turn)).collect());
    let levels = |levels: &TraitLevels| Levels {
        species: levels.species,
        now: levels.now.into(),
        at_start: levels.at_start.into(),
    };
    let start_files = StartFiles::needed_by(log, |extension| extension.into());
    Frame {
        rules: None,
        link: link.clone(),
        is_edited: log.origin.is_some(),
        is_changed: false,
        has_start_file: start_files.paths().next().is_some(),
        seed: now.seed.to_string(),
        stride: stride(timeline.world()),
        turn: now.turn,
        last_turn: now.last_turn,
        is_at_end: now.is_at_end,
        row: String::from_utf8_lossy(&row).trim_end().to_owned(),
        counts: now.counts.to_vec(),
        rows: Rows { first, lines: counts.chain(measures).collect() },
        without: twins.rows(log, &charted_measures(now), chart_turns(timeline)),
        is_settled: true,
        events: events(now, log),
        changes: log
            .changes
            .chunk_by(|a, b| a.turn == b.turn)
            .map(|all| changes(log, all))
            .collect(),
        traits: now.traits.iter().map(levels).collect(),
        notice: now.notice.clone(),
    }
}

fn events(now: &Snapshot, log: &WorldLog) -> Vec<Mark> {
    let mark = |&turn: &u64| {
        let mut labels = log.labels_at(turn, &log.model().events);
        labels.dedup();
        (!labels.is_empty()).then(|| Mark { turn, text: labels.join("; ") })
    };
    now.events.symbols.keys().filter_map(mark).collect()
}

/// Describes the changes of one turn, of which there is at least one.
fn changes(log: &WorldLog, changes: &[Change]) -> Mark {
    let (model, turn) = (log.model(), changes[0].turn);
    let (mut words, mut actions, mut painted) = (Vec::new(), Vec::new(), 0);
    let mut rules: Vec<&(SettingId, String)> = Vec::new();
    for Change { edit, .. } in changes {
        match edit {
            Edit::Cells(Layer::Marked, cells) if cells.iter().all(|&(_, mark)| mark == 0) => {
                words.push("took off the old marks".to_owned())
            }
            Edit::Cells(Layer::Marked, cells) => words.push(format!("marked {}", cells.len())),
            Edit::Cells(_, cells) => painted += cells.len() as u64,
            Edit::Act(action) => actions.push(Event::once(turn, action.clone())),
            Edit::Rules(values) => {
                rules.retain(|&&(id, _)| values.iter().all(|&(newer, _)| newer != id));
                rules.extend(values);
            }
            Edit::Seed(_) => words.push("a new seed".to_owned()),
            Edit::Engine(_) => words.push("another engine".to_owned()),
            Edit::Events(_) => words.push("new events".to_owned()),
        }
    }
    words.extend(rules.iter().map(|(id, value)| format!("{}: {value}", model.setting_label(*id))));
    words.extend(log.labels_at(turn, &actions));
    words.extend((painted > 0).then(|| format!("painted {}", pluralise(painted, "cell"))));
    Mark { turn, text: words.join("; ") }
}

fn stride(world: &WorldState) -> u32 {
    world.size().width.max(world.size().height).div_ceil(LONGEST_SIDE)
}

/// The bytes that go with a [`Frame`].
pub fn cells(world: &WorldState) -> Result<Vec<u8>> {
    let (model, size, stride) = (world.model(), world.size(), stride(world) as usize);
    let has_traits = model.species.iter().any(|species| species.trait_name.is_some());
    let has_details = has_traits || world.can_hold_marks();
    let (mut cells, mut details) = (Vec::new(), Vec::new());
    if stride > 1 {
        let rows = (0..size.height).step_by(stride);
        let row = |y| (0..size.width).step_by(stride).map(move |x| Position::new(x, y));
        for state in rows.flat_map(row).map(|at| world.state(at)) {
            let occupant = code(Layer::of_occupant(state.occupant));
            cells.push(occupant | u8::from(state.has_plant) << 4 | state.habitat << 5);
            details.extend(has_details.then_some(state.level | u8::from(state.is_marked) << 4));
        }
    } else {
        // Whole layers are read many times as fast as single cells.
        let add = |bytes: &mut [u8], layer: Layer, shift: u8, is_there: bool| -> Result<()> {
            let values = if is_there { world.layer(layer)? } else { Vec::new() };
            bytes
                .iter_mut()
                .zip(values)
                .for_each(|(byte, value)| *byte |= (value.max(0) as u8) << shift);
            Ok(())
        };
        cells = world.layer(Layer::Species)?.into_iter().map(code).collect();
        add(&mut cells, Layer::Plants, 4, model.plants.is_some())?;
        add(&mut cells, Layer::Habitat, 5, !model.habitats.is_empty())?;
        details.resize(if has_details { cells.len() } else { 0 }, 0);
        add(&mut details, Layer::Trait, 0, has_traits)?;
        add(&mut details, Layer::Marked, 4, world.can_hold_marks())?;
    }
    cells.append(&mut details);
    Ok(cells)
}

fn code(species_layer: i16) -> u8 {
    match Layer::occupant_for(species_layer) {
        Occupant::Creature(species) => 2 + species,
        Occupant::Rock => 1,
        _ => 0,
    }
}
