//! A PNG, in which each pixel is the habitat nearest in colour, and a transparent one is rock.

use std::io::{Cursor, Read};

use anyhow::{Context, Result, ensure};

use super::cells::{checked_size, room_for};
use crate::colour::Rgb;
use crate::machine::reserve;
use crate::model::{Land, Model};

/// It has room for the largest land with 16 bits a channel, uncompressed.
const MOST_BYTES: usize = 1 << 30;
const PIECE: usize = 1 << 20;
const DAMAGED: &str = "it is damaged; save it again";

pub fn read(mut input: impl Read, model: &Model) -> Result<Land> {
    // The decoder must be able to seek, which a pipe cannot.
    let mut file = Vec::new();
    loop {
        ensure!(file.len() < MOST_BYTES, "it has over 1 GiB; make it coarser");
        reserve(&mut file, PIECE)?;
        if input.by_ref().take(PIECE as u64).read_to_end(&mut file)? < PIECE {
            break;
        }
    }
    let mut decoder = png::Decoder::new(Cursor::new(file));
    decoder.set_transformations(png::Transformations::normalize_to_color8());
    let header = decoder.read_header_info().context(DAMAGED)?;
    let size = checked_size(header.width.into(), header.height.into())?;
    let mut reader = decoder.read_info().context(DAMAGED)?;
    let bytes = reader.output_buffer_size().context(DAMAGED)?;
    let (mut pixels, mut codes) = (room_for(bytes as u64)?, room_for(size.cells())?);
    pixels.resize(bytes, 0);
    let frame = reader.next_frame(&mut pixels).context(DAMAGED)?;
    ensure!((frame.width, frame.height) == (size.width, size.height), DAMAGED);
    let code = |pixel: &[u8]| match *pixel {
        [_, ..128] | [_, _, _, ..128] => Land::ROCK,
        [red, green, blue, ..] => nearest(Rgb(red, green, blue), model),
        _ => nearest(Rgb(pixel[0], pixel[0], pixel[0]), model),
    };
    codes.extend(pixels.chunks_exact(frame.color_type.samples()).map(code));
    Ok(Land::new(size, codes))
}

fn nearest(colour: Rgb, model: &Model) -> u8 {
    let habitats = model.habitats.iter().zip(0..);
    habitats.min_by_key(|(habitat, _)| habitat.colour.distance(colour)).map_or(0, |(_, code)| code)
}
