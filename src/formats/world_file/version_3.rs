//! Version 3 names each of its fields, totals, measures and layers. So a new rule, which brings
//! new ones of those, needs no new version, and an older program can say what it does not know.

use std::io;
use std::sync::Arc;

use anyhow::{Context, Result, anyhow, bail, ensure};

use super::parts::{self, DAMAGED, Sink, newer};
use super::{changes, layers};
use crate::formats::binary::{Reader, Writer};
use crate::model::{Model, Total, Totals};
use crate::simulation::{Conditions, Edit, EngineKind, SavedWorld, Shortfall};

pub fn write(saved: &SavedWorld, out: Sink) -> io::Result<()> {
    let (mut body, start, latest) = (Writer::default(), &saved.start, &saved.latest);
    let model = &start.model;
    body.text("model").text(&model.to_toml_without_map());
    if model.map.is_some() {
        parts::write_map(body.text("map"), model, out)?;
    }
    body.text("seed").number(start.seed);
    body.text("engines").text(&start.engine.to_string()).text(&latest.engine.to_string());
    body.text("changes").number(saved.changes.len() as u64);
    for change in saved.changes.iter() {
        changes::write(body.number(change.turn), &change.edit, model, out)?;
    }
    changes::write_rules(body.text("rules"), &model.rule_changes(&latest.model), model);
    parts::write_history(body.text("counts"), saved, out)?;
    write_totals(body.text("totals"), &saved.totals, model);
    if !saved.measures.is_empty() {
        body.text("measures").number(saved.measures.len() as u64);
        saved.measures.iter().for_each(|&id| _ = body.text(&model.measure_name(id)));
        for value in saved.measured.iter() {
            // A whole number's low bytes are zeros, so they go last, where they take no room.
            body.number(value.to_bits().swap_bytes()).spill(out)?;
        }
    }
    if !saved.shortfalls.is_empty() {
        body.text("shortfalls").number(saved.shortfalls.len() as u64);
        for Shortfall { turn, action, done } in saved.shortfalls.iter() {
            body.number(*turn).text(&model.action_text(action)).number(*done).spill(out)?;
        }
    }
    if let Some(grid) = &saved.grid {
        layers::write(body.text("grid"), grid, out)?;
    }
    out(&body.0)
}

fn write_totals(body: &mut Writer, totals: &Totals, model: &Model) {
    let tallies = &totals[..model.series_count()];
    let is_used = |total: &&Total| tallies.iter().any(|tally| tally[**total] > 0);
    body.number(Total::ALL.iter().filter(is_used).count() as u64);
    for &total in Total::ALL.iter().filter(is_used) {
        tallies.iter().fold(body.text(total.key()), |body, tally| body.number(tally[total]));
    }
}

/// Each field is read in the light of those before it, so they must come in the order written.
pub fn read(input: &mut Reader) -> Result<SavedWorld<'static>> {
    ensure!(input.text() == Some("model"), DAMAGED);
    let model = Model::from_stored_toml(input.text().context(DAMAGED)?)
        .map_err(|error| anyhow!("its model is damaged, or from a newer greenfly: {error}"))?;
    let start = Conditions::new(model, 0);
    let mut saved =
        SavedWorld::new(start.clone(), Vec::new(), Vec::new(), start, Totals::default());
    let (mut last_engine, mut last_field) = (None, 0);
    while !input.0.is_empty() {
        const FIELDS: [&str; 10] = [
            "map",
            "seed",
            "engines",
            "changes",
            "rules",
            "counts",
            "totals",
            "measures",
            "shortfalls",
            "grid",
        ];
        let name = input.text().context(DAMAGED)?;
        let place =
            FIELDS.iter().position(|&field| field == name).ok_or_else(|| newer("field", name))?;
        ensure!(std::mem::replace(&mut last_field, place + 1) <= place, DAMAGED);
        let model = saved.start.model.clone();
        match name {
            "map" => {
                parts::read_map(input, Arc::make_mut(&mut saved.start.model)).context(DAMAGED)?
            }
            "seed" => saved.start.seed = input.number().context(DAMAGED)?,
            "engines" => {
                saved.start.engine = parts::read_engine(input).context(DAMAGED)?;
                last_engine = parts::read_engine(input);
            }
            "changes" => saved.changes = changes::read_all(input, &model)?.into(),
            "rules" => {
                let rules = changes::read_rules(input, &model).context(DAMAGED)?;
                saved.latest = latest(&saved, &rules, last_engine.take().context(DAMAGED)?);
            }
            "counts" => saved.counts = parts::read_history(input, &model).context(DAMAGED)?.into(),
            "totals" => saved.totals = read_totals(input, &model)?,
            _ if saved.counts.is_empty() || !parts::are_playable(&saved) => bail!(DAMAGED),
            "measures" => read_measures(input, &mut saved)?,
            "shortfalls" => {
                saved.shortfalls = read_shortfalls(input, &model).context(DAMAGED)?.into()
            }
            _ => layers::read(input, &mut saved)?,
        }
    }
    ensure!(!saved.counts.is_empty() && last_engine.is_none(), DAMAGED);
    Ok(saved)
}

/// The seed and the events follow from the changes. The rules and the engine depend on the events
/// of every turn too, so they are stored, with the rules as their differences from the first.
fn latest(saved: &SavedWorld, rules: &Edit, engine: EngineKind) -> Conditions {
    let others = saved.changes.iter().filter(|change| change.edit.rules().next().is_none());
    let now = others
        .fold(saved.start.after(rules, 0), |now, change| now.after(&change.edit, change.turn));
    Conditions { engine, ..now }
}

fn read_totals(input: &mut Reader, model: &Model) -> Result<Totals> {
    let mut totals = Totals::default();
    for _ in 0..input.number::<u8>().context(DAMAGED)? {
        let key = input.text().context(DAMAGED)?;
        let total = Total::with_key(key).ok_or_else(|| newer("total", key))?;
        for tally in &mut totals[..model.series_count()] {
            tally[total] = parts::read_total(input).context(DAMAGED)?;
        }
    }
    Ok(totals)
}

fn read_measures(input: &mut Reader, saved: &mut SavedWorld) -> Result<()> {
    for _ in 0..input.number::<u16>().context(DAMAGED)? {
        let name = input.text().context(DAMAGED)?;
        saved
            .measures
            .push(saved.start.model.find_measure(name).map_err(|_| newer("measure", name))?);
    }
    let count = (saved.turn() + 1) * saved.measures.len() as u64;
    let value = |input: &mut Reader| Some(f64::from_bits(input.number::<u64>()?.swap_bytes()));
    saved.measured = input.list(count, value).context(DAMAGED)?.into();
    Ok(())
}

fn read_shortfalls(input: &mut Reader, model: &Model) -> Option<Vec<Shortfall>> {
    let count = input.number()?;
    input.list(count, |input| {
        let (turn, action) = (input.number()?, model.parse_action(input.text()?).ok()?);
        Some(Shortfall { turn, action, done: input.number()? })
    })
}
