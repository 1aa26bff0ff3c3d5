use std::collections::HashMap;

use crate::plot::Rgb;
use crate::plot::portrait::{GREENFLY, LADYBIRD, ROCK, SOIL};

/// One set of colours for every frame, so that nothing flickers.
pub struct Palette {
    colours: Vec<Rgb>,
    nearest: HashMap<Rgb, u8>,
}

impl Palette {
    pub fn new() -> Self {
        let ramp = |from: Rgb, to: Rgb, steps: u8| {
            (0..=steps).map(move |step| from.towards(to, f32::from(step) / f32::from(steps)))
        };
        let white = Rgb(255, 255, 255);
        let mut colours: Vec<Rgb> =
            ramp(SOIL, GREENFLY, 11).flat_map(|ground| ramp(ground, LADYBIRD, 11)).collect();
        colours
            .extend([SOIL, GREENFLY, LADYBIRD].into_iter().flat_map(|other| ramp(ROCK, other, 8)));
        colours.extend(Rgb::SPECIES.into_iter().flat_map(|line| ramp(white, line, 15)));
        colours.extend(ramp(white, Rgb(0, 0, 0), 31));
        Self { colours, nearest: HashMap::new() }
    }

    /// Red, green and blue for each index.
    pub fn bytes(&self) -> Vec<u8> {
        self.colours.iter().flat_map(|&Rgb(red, green, blue)| [red, green, blue]).collect()
    }

    pub fn indices(&mut self, pixels: &[Rgb]) -> Vec<u8> {
        let mut indices = Vec::with_capacity(pixels.len());
        for run in pixels.chunk_by(|a, b| a == b) {
            let closest = || {
                (0..self.colours.len())
                    .min_by_key(|&index| self.colours[index].distance(run[0]))
                    .unwrap_or(0) as u8
            };
            indices.resize(
                indices.len() + run.len(),
                *self.nearest.entry(run[0]).or_insert_with(closest),
            );
        }
        indices
    }
}
