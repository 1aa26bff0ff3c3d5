//! What a part of a world looks like, for the screen and for pictures.

use super::Rgb;
use super::creatures::Drawing;
use crate::grid::{Position, Window};
use crate::model::{Model, Occupant, Series};
use crate::simulation::WorldState;

/// The most cells read for one image. Beyond it, each patch is sampled.
const MOST_SAMPLES: u64 = 1_200_000;
pub const SOIL: Rgb = Rgb(18, 22, 26);
pub const ROCK: Rgb = Rgb(112, 112, 120);
/// Plants are dimmed towards the soil, so that creatures stand out on them.
const PLANT_STRENGTH: f32 = 0.3;

/// What the sampled cells of one square of the grid hold.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Patch {
    /// The number of cells with each occupant, indexed by its code.
    occupants: [u32; Occupant::CODES],
    plants: u32,
    cells: u32,
}

impl Patch {
    fn share(&self, occupant: Occupant) -> f32 {
        self.occupants[usize::from(occupant.code())] as f32 / self.cells.max(1) as f32
    }

    pub fn has_plants(&self) -> bool {
        2 * self.plants > self.cells
    }

    pub fn merged(self, other: Self) -> Self {
        let occupants = std::array::from_fn(|code| self.occupants[code] + other.occupants[code]);
        Self { occupants, plants: self.plants + other.plants, cells: self.cells + other.cells }
    }

    /// How strongly a top predator colours the patch. It is rare even where it dominates, so it
    /// counts for more than its share.
    fn predator_weight(&self, species: usize) -> f32 {
        let share = self.share(Occupant::Creature(species as u8));
        (share * (0.5 + 22.0 * share)).min(1.0)
    }
}

/// Adjusts a colour near black, which would vanish on the soil, or near white, which would on a
/// light terminal.
fn visible(colour @ Rgb(red, green, blue): Rgb) -> Rgb {
    const DARKEST: f32 = 95.0;
    const LIGHTEST: f32 = 205.0;
    match 0.3 * f32::from(red) + 0.59 * f32::from(green) + 0.11 * f32::from(blue) {
        luma @ ..DARKEST => colour.towards(Rgb(255, 255, 255), (DARKEST - luma) / (255.0 - luma)),
        luma @ LIGHTEST.. => colour.towards(Rgb(0, 0, 0), 1.0 - LIGHTEST / luma),
        _ => colour,
    }
}

/// How a model's species and plants are drawn.
#[derive(Clone)]
pub struct Legend {
    pub series: Vec<Series>,
    /// The drawing of each species.
    pub drawings: Vec<&'static Drawing>,
    /// For each species, whether it hunts and is not hunted.
    top_predators: Vec<bool>,
}

impl Legend {
    pub fn of(model: &Model) -> Self {
        let species = || 0..model.species.len();
        let is_top = |index: usize| {
            model.prey_of(index).next().is_some()
                && species().all(|other| model.prey_of(other).all(|prey| prey != index))
        };
        let visible = |series: Series| Series { colour: visible(series.colour), ..series };
        Self {
            series: model.series().into_iter().map(visible).collect(),
            drawings: species().map(|index| Drawing::of(model, index)).collect(),
            top_predators: species().map(is_top).collect(),
        }
    }

    pub fn is_top_predator(&self, species: usize) -> bool {
        self.top_predators[species]
    }

    fn species(&self, are_top_predators: bool) -> impl Iterator<Item = usize> {
        (0..self.top_predators.len())
            .filter(move |&species| self.top_predators[species] == are_top_predators)
    }

    /// The colour of the ground where every cell has a plant.
    pub fn plant_colour(&self) -> Option<Rgb> {
        self.series
            .get(self.top_predators.len())
            .map(|plants| SOIL.towards(plants.colour, PLANT_STRENGTH))
    }

    /// The occupant that represents a patch. For a patch of one cell, it is what that cell holds.
    pub fn occupant(&self, patch: &Patch) -> Occupant {
        let creature = |species: usize| Occupant::Creature(species as u8);
        let predator = self.species(true).filter(|&species| patch.predator_weight(species) >= 0.5);
        let count = |occupant: &Occupant| patch.occupants[usize::from(occupant.code())];
        let others =
            [Occupant::Empty, Occupant::Rock].into_iter().chain(self.species(false).map(creature));
        predator.map(creature).max_by_key(count).or(others.max_by_key(count)).unwrap_or_default()
    }

    /// The colour of what lies under the creatures.
    pub fn ground(&self, patch: &Patch) -> Rgb {
        self.plant_colour().map_or(SOIL, |plants| {
            SOIL.towards(plants, patch.plants as f32 / patch.cells.max(1) as f32)
        })
    }

    /// Mixes the colours of all that a patch holds.
    pub fn colour(&self, patch: &Patch) -> Rgb {
        let (mut colour, mut covered) = (self.ground(patch), patch.share(Occupant::Empty));
        let creatures = self
            .species(false)
            .map(|species| (Occupant::Creature(species as u8), self.series[species].colour));
        for (occupant, paint) in creatures.chain([(Occupant::Rock, ROCK)]) {
            let share = patch.share(occupant);
            if share > 0.0 {
                covered += share;
                colour = colour.towards(paint, share / covered);
            }
        }
        self.species(true).fold(colour, |colour, species| {
            colour.towards(self.series[species].colour, patch.predator_weight(species))
        })
    }
}

pub struct GridImage {
    pub window: Window,
    pub legend: Legend,
    patches: Vec<Patch>,
}

impl GridImage {
    pub fn of(world: &WorldState, window: Window) -> Self {
        let side = window.scale.cells;
        let samples = ((MOST_SAMPLES / window.patches.cells()).isqrt() as u32).clamp(1, side);
        let patch_at = |patch: Position| {
            let (first, mut patch) = (window.first_cell(patch), Patch::default());
            for y in (0..samples).map(|sample| first.y + sample * side / samples) {
                for at in
                    (0..samples).map(|sample| Position::new(first.x + sample * side / samples, y))
                {
                    let Some(occupant) = world.occupant(at) else { break };
                    patch.occupants[usize::from(occupant.code())] += 1;
                    patch.plants += u32::from(world.has_plant(at));
                    patch.cells += 1;
                }
            }
            patch
        };
        Self {
            window,
            legend: Legend::of(world.model()),
            patches: window.patches.positions().map(patch_at).collect(),
        }
    }

    pub fn patch_at(&self, pixel: Position) -> Option<&Patch> {
        let patch = self.window.patch_at(pixel)?;
        Some(&self.patches[(patch.y * self.window.patches.width + patch.x) as usize])
    }
}
