//! The cells of a picture, each kind drawn once at the size that is needed.

use super::creatures::Tone;
use super::grid_image::{Legend, ROCK, SOIL};
use super::{Raster, Rgb};
use crate::grid::{Position, Size};
use crate::model::Occupant;

/// In a smaller cell a creature is a disc, because its legs would be only a blur.
const SMALLEST_DRAWING: u32 = 12;
/// An edge is smoothed by taking this many samples along each side of a pixel.
const SAMPLES: u32 = 3;

/// A cell with this side in pixels.
pub fn sprite(legend: &Legend, occupant: Occupant, has_plant: bool, side: u32) -> Raster {
    let ground = legend.plant_colour().filter(|_| has_plant).unwrap_or(SOIL);
    let colour_at = |x: f32, y: f32| match occupant {
        Occupant::Empty => ground,
        Occupant::Rock => ROCK,
        Occupant::Creature(species) => {
            let tone = match side {
                ..SMALLEST_DRAWING => ((x - 0.5).hypot(y - 0.5) < 0.45).then_some(Tone::Body),
                _ => legend.drawings[usize::from(species)].tone_at(x, y),
            };
            tone.map_or(ground, |tone| tone.of(legend.series[usize::from(species)].colour))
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
