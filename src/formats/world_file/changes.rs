//! A user's edits in version 3. Each starts with the name of its kind, or of its layer.

use std::io;

use anyhow::{Context, Result};

use super::parts::{self, DAMAGED, Sink, newer};
use crate::formats::binary::{Reader, Writer};
use crate::machine::reserve;
use crate::model::{Layer, Model, Role, SettingId};
use crate::simulation::{Change, Edit};

pub fn write(body: &mut Writer, edit: &Edit, model: &Model, out: Sink) -> io::Result<()> {
    match edit {
        Edit::Cells(layer, cells) => {
            body.text(layer.key).number(cells.len() as u64);
            for &(at, value) in cells {
                parts::write_signed(body.number(at.x).number(at.y), value).spill(out)?;
            }
            body
        }
        Edit::Rules(values) => write_rules(body.text("rules"), values, model),
        Edit::Seed(seed) => body.text("seed").number(*seed),
        Edit::Engine(engine) => body.text("engine").text(&engine.to_string()),
        Edit::Act(action) => body.text("action").text(&model.action_text(action)),
        Edit::Events(events) => body.text("events").text(&model.events_text(events)),
    }
    .spill(out)
}

pub fn write_rules<'a>(
    body: &'a mut Writer,
    values: &[(SettingId, String)],
    model: &Model,
) -> &'a mut Writer {
    body.number(values.len() as u64);
    values.iter().fold(body, |body, (id, value)| body.text(&model.setting_name(*id)).text(value))
}

pub fn read_all(input: &mut Reader, model: &Model) -> Result<Vec<Change>> {
    let mut changes = Vec::new();
    for _ in 0..input.number::<u64>().context(DAMAGED)? {
        let (turn, kind) = input.number().zip(input.text()).context(DAMAGED)?;
        let edit = match Layer::named(kind) {
            Ok(layer) => read_cells(input, layer, model),
            Err(_) if KINDS.contains(&kind) => read_other(input, kind, model),
            Err(_) => return Err(newer("edit", kind)),
        };
        reserve(&mut changes, 1)?;
        changes.push(Change { turn, edit: edit.context(DAMAGED)? });
    }
    Ok(changes)
}

const KINDS: [&str; 5] = ["rules", "seed", "engine", "action", "events"];

/// Version 2 has these kinds of edit in the same form.
pub fn read_other(input: &mut Reader, kind: &str, model: &Model) -> Option<Edit> {
    Some(match kind {
        "rules" => read_rules(input, model)?,
        "seed" => Edit::Seed(input.number()?),
        "engine" => Edit::Engine(parts::read_engine(input)?),
        "action" => Edit::Act(model.parse_action(input.text()?).ok()?),
        _ => {
            let mut events = Vec::new();
            model.parse_events(input.text()?, &mut events).ok()?;
            Edit::Events(events)
        }
    })
}

pub fn read_rules(input: &mut Reader, model: &Model) -> Option<Edit> {
    let count = input.number()?;
    let values = input.list(count, |input| {
        let id = model.find_setting(input.text()?).ok().filter(|id| id.role == Role::Rule)?;
        Some((id, input.text()?.to_owned()))
    })?;
    model.with_values(&values).is_ok().then_some(Edit::Rules(values))
}

fn read_cells(input: &mut Reader, layer: Layer, model: &Model) -> Option<Edit> {
    // A timer's range depends on the rules of its day, and the engine cuts it to fit.
    let range = if layer == Layer::Species { layer.widest_range(model)? } else { 0..=255 };
    let count = input.number()?;
    let cells = input.list(count, |input| {
        let at = parts::read_position(input, model.size)?;
        Some((at, parts::read_signed(input).filter(|value| range.contains(value))?))
    })?;
    Some(Edit::Cells(layer, cells))
}
