//! The cells of a picture, each kind drawn once at the size that is needed.

use super::creatures::Tone;
use super::grid_image::{Legend, MARK, ROCK};
use super::{Raster, Rgb};
use crate::grid::{Position, Size};
use crate::model::{CellState, Occupant};

/// In a smaller cell a creature is a disc, because its legs would be only a blur.
const SMALLEST_DRAWING: u32 = 12;
/// An edge is smoothed by taking this many samples along each side of a pixel.
const SAMPLES: u32 = 3;
/// Where the tag on a marked creature is, and its radius, as shares of the cell's side.
const TAG: (f32, f32, f32) = (0.72, 0.28, 0.26);

/// All that decides how a cell is drawn.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Look {
    pub occupant: Occupant,
    pub has_plant: bool,
    pub habitat: u8,
    pub level: u8,
    pub is_marked: bool,
}

impl From<CellState> for Look {
    fn from(CellState { occupant, has_plant, habitat, level, is_marked, .. }: CellState) -> Self {
        Self { occupant, has_plant, habitat, level, is_marked }
    }
}

/// A cell with this side in pixels.
pub fn sprite(legend: &Legend, look: Look, side: u32) -> Raster {
    let ground = legend.grounds[usize::from(look.habitat)];
    let ground = if look.has_plant { ground.planted } else { ground.bare };
    let colour_at = |x: f32, y: f32| match look.occupant {
        _ if look.is_marked && (x - TAG.0).hypot(y - TAG.1) < TAG.2 => MARK,
        Occupant::Empty => ground,
        Occupant::Rock => ROCK,
        Occupant::Creature(species) => {
            let tone = match side {
                ..SMALLEST_DRAWING => ((x - 0.5).hypot(y - 0.5) < 0.45).then_some(Tone::Body),
                _ => legend.drawings[usize::from(species)].tone_at(x, y),
            };
            tone.map_or(ground, |tone| tone.of(legend.shade(species.into(), look.level.into())))
        }
    };
    let pixel = |at: Position| {
        let place =
            |pixel, sample| ((pixel * SAMPLES + sample) as f32 + 0.5) / (side * SAMPLES) as f32;
        let mut sums = [0; 3];
        for sample in Size::new(SAMPLES, SAMPLES).positions() {
            let Rgb(red, green, blue) = colour_at(place(at.x, sample.x), place(at.y, sample.y));
            sums.iter_mut()
                .zip([red, green, blue])
                .for_each(|(sum, level)| *sum += u32::from(level));
        }
        let [red, green, blue] = sums.map(|sum| (sum / SAMPLES.pow(2)) as u8);
        Rgb(red, green, blue)
    };
    let size = Size::new(side, side);
    Raster { size, pixels: size.positions().map(pixel).collect() }
}
