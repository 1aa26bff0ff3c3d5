//! Version 1 holds the garden on the classic engine, with any size, map, founders and timers.

use std::io;

use anyhow::{Context, Result};

use super::parts::{self, DAMAGED, Sink};
use crate::formats::binary::{Reader, Writer};
use crate::grid::Size;
use crate::model::{CellState, Layer, Model, Occupant, Totals};
use crate::simulation::{Change, Conditions, Edit, EngineKind, SavedWorld};

pub fn can_hold(saved: &SavedWorld) -> bool {
    let (garden, mut now) = (Model::garden(), saved.start.clone());
    let keep_going = now.model.keep_going;
    let is_plain = |now: &Conditions| {
        let model = &now.model;
        now.engine == EngineKind::Classic
            && model.is_plain_garden()
            && (&model.title, &model.about, model.keep_going)
                == (&garden.title, &garden.about, keep_going)
    };
    is_plain(&now)
        && saved.measures.is_empty()
        && saved.changes.iter().all(|change| match &change.edit {
            Edit::Cells(Layer::Species, cells) => cells.len() == 1,
            Edit::Seed(_) => true,
            Edit::Rules(_) => {
                now = now.after(&change.edit, change.turn);
                is_plain(&now)
            }
            _ => false,
        })
}

fn write_timers<'a>(body: &'a mut Writer, model: &Model) -> &'a mut Writer {
    let [greenfly, ladybird] = [&model.species[0], &model.species[1]];
    body.numbers(&[greenfly.breed, ladybird.breed, ladybird.starve].map(|turns| turns.unwrap_or(0)))
}

fn read_timers(input: &mut Reader, model: &Model) -> Option<Edit> {
    let timers = model
        .timers()
        .map(|id| Some((id, input.number::<u8>().filter(|&turns| turns > 0)?.to_string())));
    timers.collect::<Option<_>>().map(Edit::Rules)
}

pub fn write(saved: &SavedWorld, out: Sink) -> io::Result<()> {
    let (mut body, mut now) = (Writer::default(), saved.start.clone());
    body.number(now.model.size.width).number(now.model.size.height);
    parts::write_map(body.number(now.model.map.is_some()), &now.model, out)?;
    write_timers(now.model.scattered().into_iter().fold(&mut body, Writer::number), &now.model);
    body.number(now.seed).number(saved.latest.model.keep_going).number(saved.changes.len() as u64);
    for change in saved.changes.iter() {
        now = now.after(&change.edit, change.turn);
        body.number(change.turn);
        match &change.edit {
            Edit::Cells(_, cells) => cells.iter().fold(&mut body, |body, &(at, value)| {
                body.number(0_u8)
                    .number(at.x)
                    .number(at.y)
                    .number(Layer::occupant_for(value).code())
            }),
            Edit::Seed(seed) => body.number(2_u8).number(*seed),
            _ => write_timers(body.number(1_u8), &now.model),
        };
    }
    parts::write_history(&mut body, saved, out)?;
    let [greenflies, ladybirds, ..] = saved.totals;
    body.number(greenflies.births)
        .number(ladybirds.births)
        .number(greenflies.eaten)
        .number(ladybirds.starved);
    let starve = now.model.species[1].starve.unwrap_or(0);
    body.number(saved.grid.is_some());
    for state in
        saved.grid.iter().flat_map(|world| world.size().positions().map(|at| world.state(at)))
    {
        let hunger = if state.reserve > 0 { starve - state.reserve } else { 0 };
        let code = u64::from(state.occupant.code())
            | u64::from(state.since_breeding) << 2
            | u64::from(hunger) << 10;
        body.number(code).spill(out)?;
    }
    out(&body.0)
}

pub fn read(input: &mut Reader) -> Result<SavedWorld<'static>> {
    let mut saved = read_without_grid(input).context(DAMAGED)?;
    let starve = saved.latest.model.species[1].starve.unwrap_or(0);
    parts::read_numbered_grid(input, &mut saved, |code| CellState {
        occupant: Occupant::from_code(code as u8 & 3),
        since_breeding: (code >> 2) as u8,
        reserve: starve.saturating_sub((code >> 10) as u8),
        ..CellState::default()
    })?;
    Ok(saved)
}

fn read_without_grid(input: &mut Reader) -> Option<SavedWorld<'static>> {
    let mut ground = Model::garden_of(Size::new(input.number()?, input.number()?), [0; 2], [1; 3])?;
    if input.number::<u8>()? != 0 {
        parts::read_map(input, &mut ground)?;
    }
    let founders = [input.number()?, input.number()?];
    let timers = [input.number()?, input.number()?, input.number()?];
    let garden = Model::garden_of(ground.size, founders, timers)?;
    let (seed, keep_going) = (input.number()?, input.number::<u8>()? == 1);
    let start = Conditions::new(Model { map: ground.map, keep_going, ..garden }, seed);
    let count = input.number()?;
    let changes = input.list(count, |input| read_change(input, &start.model))?;
    let counts = parts::read_history(input, &start.model)?;
    let mut totals = Totals::default();
    (totals[0].births, totals[1].births) = (parts::read_total(input)?, parts::read_total(input)?);
    (totals[0].eaten, totals[1].starved) = (parts::read_total(input)?, parts::read_total(input)?);
    let latest = start.after_all(&changes);
    Some(SavedWorld::new(start, changes, counts, latest, totals))
}

fn read_change(input: &mut Reader, model: &Model) -> Option<Change> {
    let turn = input.number()?;
    let edit = match input.number::<u8>()? {
        0 => Edit::occupant(
            parts::read_position(input, model.size)?,
            parts::read_occupant(input, model)?,
        ),
        1 => read_timers(input, model)?,
        2 => Edit::Seed(input.number()?),
        _ => return None,
    };
    Some(Change { turn, edit })
}
