//! The grid in version 3: the layers that it has, and then each cell's bits in each of them.

use std::io;

use anyhow::{Context, Result, ensure};

use super::parts::{self, DAMAGED, Sink, newer};
use crate::formats::binary::{Reader, Writer};
use crate::model::{CellState, Layer};
use crate::simulation::{SavedWorld, WorldState};

/// A layer's values are stored less its `lowest`, in so many bits.
struct Field {
    layer: Layer,
    lowest: i16,
    bits: u32,
}

pub fn write(body: &mut Writer, world: &WorldState, out: Sink) -> io::Result<()> {
    let field = |layer: Layer| {
        let range = layer
            .widest_range(world.model())
            .filter(|_| layer != Layer::Marked || world.can_hold_marks())?;
        // A cell that lacks the layer has 0 in it.
        let lowest = *range.start().min(&0);
        Some(Field { layer, lowest, bits: i16::BITS - (range.end() - lowest).leading_zeros() })
    };
    let fields: Vec<Field> = Layer::ALL.into_iter().filter_map(field).collect();
    body.number(fields.len() as u64);
    for Field { layer, lowest, bits } in &fields {
        parts::write_signed(body.text(layer.key), *lowest).number(*bits);
    }
    let (mut pending, mut pending_bits) = (0_u32, 0);
    for at in world.size().positions() {
        let state = world.state(at);
        for Field { layer, lowest, bits } in &fields {
            pending |= (((layer.get)(&state) - lowest) as u32) << pending_bits;
            pending_bits += bits;
            while pending_bits >= 8 {
                body.0.push(pending as u8);
                (pending, pending_bits) = (pending >> 8, pending_bits - 8);
            }
        }
        body.spill(out)?;
    }
    body.0.extend((pending_bits > 0).then_some(pending as u8));
    Ok(())
}

pub fn read(input: &mut Reader, saved: &mut SavedWorld) -> Result<()> {
    let mut fields = Vec::new();
    for _ in 0..input.number::<u8>().context(DAMAGED)? {
        let key = input.text().context(DAMAGED)?;
        let layer = Layer::named(key).map_err(|_| newer("layer", key))?;
        let (lowest, bits) = parts::read_signed(input).zip(input.number()).context(DAMAGED)?;
        ensure!(bits <= 14 && (-255..=255).contains(&lowest), DAMAGED);
        fields.push(Field { layer, lowest, bits });
    }
    let model = saved.latest.model.clone();
    let cell_bits: u64 = fields.iter().map(|field| u64::from(field.bits)).sum();
    let length = usize::try_from((model.size.cells() * cell_bits).div_ceil(8))
        .ok()
        .filter(|&length| length > 0);
    let mut bytes = length.and_then(|length| input.0.split_off(..length)).context(DAMAGED)?.iter();
    let (mut pending, mut pending_bits) = (0_u32, 0);
    parts::fill_grid(saved, || {
        let mut state = CellState::default();
        for Field { layer, lowest, bits } in &fields {
            while pending_bits < *bits {
                pending |= u32::from(*bytes.next()?) << pending_bits;
                pending_bits += 8;
            }
            (layer.set)(&mut state, (pending & !(u32::MAX << bits)) as i16 + lowest);
            (pending, pending_bits) = (pending >> bits, pending_bits - bits);
        }
        Some(state)
    })
}
