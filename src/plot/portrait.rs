//! What a part of a world looks like, for the screen and for pictures.

use super::Rgb;
use crate::grid::{Position, Window};
use crate::world::{Cell, World};

/// The most cells read for one portrait. Beyond it, each patch is sampled.
const MOST_SAMPLES: u64 = 1_200_000;

// Teal and orange differ in lightness and along the blue-yellow axis, so they stay apart under
// every common kind of colour blindness.
pub const SOIL: Rgb = Rgb(18, 22, 26);
pub const GREENFLY: Rgb = Rgb(0, 168, 150);
pub const LADYBIRD: Rgb = Rgb(255, 160, 40);
pub const ROCK: Rgb = Rgb(112, 112, 120);

/// How many of the cells looked at hold each kind, in the order of [`Cell`].
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Patch([u32; 4]);

impl Patch {
    pub fn share(self, kind: Cell) -> f32 {
        self.0[kind as usize] as f32 / self.0.iter().sum::<u32>().max(1) as f32
    }

    pub fn merged(self, other: Self) -> Self {
        Self([0, 1, 2, 3].map(|kind| self.0[kind] + other.0[kind]))
    }

    /// Ladybirds are few even where they rule, so they count for more than their share.
    fn ladybird_weight(self) -> f32 {
        let share = self.share(Cell::Ladybird);
        (share * (0.5 + 22.0 * share)).min(1.0)
    }

    /// The kind that stands for the patch; for one cell, its own.
    pub fn kind(self) -> Cell {
        if self.ladybird_weight() >= 0.5 {
            return Cell::Ladybird;
        }
        let kinds = [Cell::Empty, Cell::Rock, Cell::Greenfly];
        kinds.into_iter().max_by_key(|&kind| self.0[kind as usize]).unwrap_or_default()
    }

    pub fn colour(self) -> Rgb {
        let (greenflies, rocks) = (self.share(Cell::Greenfly), self.share(Cell::Rock));
        SOIL.towards(GREENFLY, greenflies)
            .towards(ROCK, rocks)
            .towards(LADYBIRD, self.ladybird_weight())
    }
}

#[derive(Clone, Debug)]
pub struct Portrait {
    pub window: Window,
    patches: Vec<Patch>,
}

impl Portrait {
    pub fn of(world: &World, window: Window) -> Self {
        let side = window.scale.cells;
        let samples = ((MOST_SAMPLES / window.patches.cells()).isqrt() as u32).clamp(1, side);
        let patch_at = |patch: Position| {
            let (first, mut counts) = (window.first_cell(patch), [0; 4]);
            for y in (0..samples).map(|sample| first.y + sample * side / samples) {
                let row =
                    (0..samples).map(|sample| Position::new(first.x + sample * side / samples, y));
                for cell in row.map_while(|at| world.cell(at)) {
                    counts[cell as usize] += 1;
                }
            }
            Patch(counts)
        };
        Self { window, patches: window.patches.positions().map(patch_at).collect() }
    }

    pub fn patch_at(&self, pixel: Position) -> Option<Patch> {
        let patch = self.window.patch_at(pixel)?;
        Some(self.patches[(patch.y * self.window.patches.width + patch.x) as usize])
    }

    /// Whether a pixel is on its cell's tile, and not in the gap or the rounded corner.
    pub fn is_on_tile(&self, pixel: Position) -> bool {
        let side = self.window.scale.pixels;
        let tile = side - if side >= 4 { side.div_ceil(12) } else { 0 };
        let (x, y) = (pixel.x % side, pixel.y % side);
        let in_corner =
            |at: u32| (tile / 4).saturating_sub(at.min(tile.saturating_sub(at + 1))).pow(2);
        x < tile && y < tile && (side < 6 || in_corner(x) + in_corner(y) <= (tile / 4).pow(2))
    }

    pub fn colour_at(&self, pixel: Position) -> Option<Rgb> {
        let patch = self.patch_at(pixel)?;
        let solid = patch.kind() == Cell::Rock || self.is_on_tile(pixel);
        Some(if solid { patch.colour() } else { SOIL })
    }
}
