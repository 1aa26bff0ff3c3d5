//! Version 2 held any model, with its totals and its cells' timers by position. It is only read.

use anyhow::{Context, Result, ensure};

use super::changes::read_other;
use super::parts::{self, DAMAGED};
use crate::formats::binary::Reader;
use crate::model::{CellState, Model, Occupant, Total, Totals};
use crate::simulation::{Change, Conditions, Edit, SavedWorld};

const TOTALS: [Total; 7] = [
    Total::Births,
    Total::Eaten,
    Total::Starved,
    Total::DiedOfAge,
    Total::DiedByChance,
    Total::Culled,
    Total::Released,
];

pub fn read(input: &mut Reader) -> Result<SavedWorld<'static>> {
    let mut saved = read_without_grid(input).context(DAMAGED)?;
    ensure!(parts::are_playable(&saved), DAMAGED);
    parts::read_numbered_grid(input, &mut saved, |code| {
        let [ground, waited, since_breeding, reserve, age, ..] = code.to_le_bytes();
        let (occupant, has_plant) = (Occupant::from_code(ground & 15), ground >= 16);
        CellState {
            occupant,
            since_breeding,
            reserve,
            age,
            has_plant,
            waited,
            ..CellState::default()
        }
    })?;
    Ok(saved)
}

fn read_without_grid(input: &mut Reader) -> Option<SavedWorld<'static>> {
    let mut model = Model::from_stored_toml(input.text()?).ok()?;
    let (seed, engine) = (input.number()?, parts::read_engine(input)?);
    // The model at the saved turn follows from the rest, and could be past a model file's limits.
    input.text()?;
    let (last_seed, last_engine) = (input.number()?, parts::read_engine(input)?);
    if input.number::<u8>()? != 0 {
        parts::read_map(input, &mut model)?;
    }
    let count = input.number()?;
    let changes = input.list(count, |input| read_change(input, &model))?;
    let counts = parts::read_history(input, &model)?;
    let mut totals = Totals::default();
    for tally in &mut totals[..model.series_count()] {
        TOTALS
            .into_iter()
            .try_for_each(|total| parts::read_total(input).map(|sum| tally[total] = sum))?;
    }
    let last_turn = (counts.len() / model.series_count()) as u64 - 1;
    let start = Conditions { model: model.into(), seed, engine };
    let (changes, latest) = with_forgetting_spelt_out(&start, changes, last_turn)?;
    ((latest.seed, latest.engine) == (last_seed, last_engine))
        .then(|| SavedWorld::new(start, changes, counts, latest, totals))
}

fn read_change(input: &mut Reader, model: &Model) -> Option<Change> {
    let turn = input.number()?;
    let edit = match input.number::<u8>()? {
        0 => Edit::occupant(
            parts::read_position(input, model.size)?,
            parts::read_occupant(input, model)?,
        ),
        1 => read_other(input, "rules", model)?,
        2 => read_other(input, "seed", model)?,
        3 => Edit::plant(parts::read_position(input, model.size)?, input.number::<u8>()? == 1),
        4 => read_other(input, "engine", model)?,
        5 => read_other(input, "action", model)?,
        6 => read_other(input, "events", model)?,
        _ => return None,
    };
    Some(Change { turn, edit })
}

/// The release that wrote this version forgot a setting as soon as it had no effect. So that the
/// saved turns play again as they did, each such loss becomes a change of its own. It returns the
/// changes and the conditions at the last turn, unless the changes are out of order.
fn with_forgetting_spelt_out(
    start: &Conditions,
    changes: Vec<Change>,
    last_turn: u64,
) -> Option<(Vec<Change>, Conditions)> {
    let (mut then, mut now) = (start.clone(), start.clone());
    let (mut changes, mut spelt_out) = (changes.into_iter().peekable(), Vec::new());
    for turn in 0..=last_turn {
        let due = now.model.events.iter().filter(|event| event.happens_at(turn));
        let mut edits: Vec<Edit> = due.map(|event| Edit::Act(event.action.clone())).collect();
        loop {
            let sets_rules = edits.iter().any(|edit| edit.rules().next().is_some());
            for edit in &edits {
                (then, now) = (after_forgetting(&then, edit, turn), now.after(edit, turn));
            }
            let losses = if sets_rules { now.model.rule_changes(&then.model) } else { Vec::new() };
            if !losses.is_empty() {
                spelt_out.push(Change { turn, edit: Edit::Rules(losses) });
                now = then.clone();
            }
            let Some(change) = changes.next_if(|change| change.turn == turn) else { break };
            edits = vec![change.edit.clone()];
            spelt_out.push(change);
        }
    }
    changes.next().is_none().then_some((spelt_out, now))
}

fn after_forgetting(before: &Conditions, edit: &Edit, turn: u64) -> Conditions {
    let after = before.after(edit, turn);
    match edit.rules().next() {
        None => after,
        Some(_) if edit.rules().any(|(id, _)| after.model.is_idle(id)) => before.clone(),
        Some(_) => Conditions { model: after.model.in_effect().into_owned().into(), ..after },
    }
}
