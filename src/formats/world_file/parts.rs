//! The parts that the versions of the format share. A reader gives `None` for a part that is unsound.

use std::borrow::Cow;
use std::io;
use std::sync::Arc;

use anyhow::{Context, Result, anyhow, ensure};

use crate::formats::binary::{Reader, Writer};
use crate::grid::{Position, Size};
use crate::model::{CellState, Map, Model, Occupant};
use crate::simulation::{Conditions, EngineKind, SavedWorld, WorldState};

pub const DAMAGED: &str = "it is damaged: its parts do not agree";

/// Takes the body's bytes as they are made.
pub type Sink<'a> = &'a mut dyn FnMut(&[u8]) -> io::Result<()>;

pub fn newer(what: &str, name: &str) -> anyhow::Error {
    anyhow!(
        "it has the {what} '{}', so it is from a newer greenfly; use that one",
        crate::text::clipped(name)
    )
}

/// The numbers 0, -1, 1, -2… are stored as 0, 1, 2, 3…
pub fn write_signed(body: &mut Writer, number: i16) -> &mut Writer {
    body.number(((number << 1) ^ (number >> 15)) as u16)
}

pub fn read_signed(input: &mut Reader) -> Option<i16> {
    input.number::<u16>().map(|code| (code >> 1) as i16 ^ -((code & 1) as i16))
}

pub fn read_engine(input: &mut Reader) -> Option<EngineKind> {
    input.text()?.parse().ok()
}

pub fn read_occupant(input: &mut Reader, model: &Model) -> Option<Occupant> {
    Some(Occupant::from_code(input.number()?)).filter(|&occupant| is_in(model, occupant))
}

fn is_in(model: &Model, occupant: Occupant) -> bool {
    occupant.species().is_none_or(|species| species < model.species.len())
}

pub fn read_position(input: &mut Reader, size: Size) -> Option<Position> {
    Some(Position::new(input.number()?, input.number()?)).filter(|&at| size.contains(at))
}

/// The limit is far above any real total, and low enough to be added to.
pub fn read_total(input: &mut Reader) -> Option<u64> {
    input.number().filter(|&total| total < 1 << 60)
}

pub fn write_map(body: &mut Writer, model: &Model, out: Sink) -> io::Result<()> {
    model.map.iter().flat_map(|map| map.codes()).try_for_each(|code| body.number(code).spill(out))
}

pub fn read_map(input: &mut Reader, model: &mut Model) -> Option<()> {
    let codes =
        input.list(model.size.cells(), |input| Some(read_occupant(input, model)?.code()))?;
    model.map = Some(Arc::new(Map::new(model.size, codes)));
    Some(())
}

pub fn write_history(body: &mut Writer, saved: &SavedWorld, out: Sink) -> io::Result<()> {
    body.number(saved.turn() + 1);
    saved.counts.iter().try_for_each(|&count| body.number(count).spill(out))
}

pub fn read_history(input: &mut Reader, model: &Model) -> Option<Vec<u32>> {
    let rows = input.number::<u64>().filter(|&rows| rows > 0)?;
    input.list(rows.checked_mul(model.series_count() as u64)?, Reader::number)
}

/// Gives the saved world a grid of the cells that `next_cell` yields, row by row.
pub fn fill_grid(
    saved: &mut SavedWorld,
    mut next_cell: impl FnMut() -> Option<CellState>,
) -> Result<()> {
    let mut world = WorldState::empty(saved.latest.clone(), saved.turn(), saved.totals)?;
    for at in world.size().positions() {
        let state =
            next_cell().filter(|state| is_in(world.model(), state.occupant)).context(DAMAGED)?;
        if state.is_marked {
            world.make_room_for_marks()?;
        }
        if state != CellState::default() {
            world.set_state(at, state);
        }
    }
    saved.grid = Some(Cow::Owned(world));
    Ok(())
}

/// Reads the grid of version 1 or 2, if the file has one, which is a number for each cell.
pub fn read_numbered_grid(
    input: &mut Reader,
    saved: &mut SavedWorld,
    decode: impl Fn(u64) -> CellState,
) -> Result<()> {
    if input.number::<u8>().context(DAMAGED)? == 0 {
        return Ok(());
    }
    ensure!(saved.latest.model.size.cells() <= input.0.len() as u64, DAMAGED);
    fill_grid(saved, || {
        input.number().map(|code| if code == 0 { CellState::default() } else { decode(code) })
    })
}

/// Whether the engines that the file names can play its first model and its last.
pub fn are_playable(saved: &SavedWorld) -> bool {
    let is_playable =
        |now: &Conditions| now.engine == EngineKind::General || now.model.is_classic();
    saved.start.model.check().is_ok() && is_playable(&saved.start) && is_playable(&saved.latest)
}

/// Checks what can be checked without playing the world again.
pub fn agree(saved: &SavedWorld) -> bool {
    let model = &saved.start.model;
    let fits = |row: &[u32]| {
        let (species, plants) = row.split_at(model.species.len());
        [species, plants].iter().all(|counts| {
            counts.iter().map(|&count| u64::from(count)).sum::<u64>() <= model.size.cells()
        })
    };
    are_playable(saved)
        && saved.counts.chunks_exact(model.series_count()).all(fits)
        && saved.changes.is_sorted_by_key(|change| change.turn)
        && saved.shortfalls.is_sorted_by_key(|shortfall| shortfall.turn)
        && saved.changes.last().is_none_or(|change| change.turn <= saved.turn())
        && saved.grid.as_ref().is_none_or(|grid| *grid.counts() == *saved.last_row())
}
