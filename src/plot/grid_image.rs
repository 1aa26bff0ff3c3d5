//! What a part of a world looks like, for the screen and for pictures.

use super::Rgb;
pub use super::legend::{Legend, MARK, ROCK, SOIL};
use crate::grid::{Position, Window};
use crate::model::{MAX_HABITATS, MAX_SERIES, Occupant};
use crate::simulation::WorldState;

/// The most cells read for one image. Beyond it, each patch is sampled.
const MOST_SAMPLES: u64 = 1_200_000;

/// What the sampled cells of one square of the grid hold.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Patch {
    /// The number of cells with each occupant, indexed by its code.
    occupants: [u32; Occupant::CODES],
    /// For each species, the sum of its creatures' levels.
    levels: [u32; MAX_SERIES - 1],
    /// The number of cells of each habitat.
    habitats: [u32; MAX_HABITATS],
    plants: u32,
    marked: u32,
    cells: u32,
}

fn sums<const N: usize>(first: [u32; N], second: [u32; N]) -> [u32; N] {
    std::array::from_fn(|index| first[index] + second[index])
}

impl Patch {
    fn count(&self, occupant: Occupant) -> u32 {
        self.occupants[usize::from(occupant.code())]
    }

    fn share(&self, occupant: Occupant) -> f32 {
        self.count(occupant) as f32 / self.cells.max(1) as f32
    }

    pub fn has_plants(&self) -> bool {
        2 * self.plants > self.cells
    }

    /// Whether at least half of its cells hold a marked creature.
    pub fn is_marked(&self) -> bool {
        2 * self.marked >= self.cells.max(1)
    }

    /// The habitat that has the most of its cells.
    pub fn habitat(&self) -> usize {
        (0..MAX_HABITATS).rev().max_by_key(|&habitat| self.habitats[habitat]).unwrap_or(0)
    }

    /// The mean level of a species' creatures.
    pub fn level(&self, species: usize) -> f32 {
        self.levels[species] as f32 / self.count(Occupant::Creature(species as u8)).max(1) as f32
    }

    pub fn merged(self, other: Self) -> Self {
        Self {
            occupants: sums(self.occupants, other.occupants),
            levels: sums(self.levels, other.levels),
            habitats: sums(self.habitats, other.habitats),
            plants: self.plants + other.plants,
            marked: self.marked + other.marked,
            cells: self.cells + other.cells,
        }
    }

    /// How strongly a top predator colours the patch. It is rare even where it dominates, so it
    /// counts for more than its share.
    fn predator_weight(&self, species: usize) -> f32 {
        let share = self.share(Occupant::Creature(species as u8));
        (share * (0.5 + 22.0 * share)).min(1.0)
    }
}

impl Legend {
    /// The occupant that represents a patch. For a patch of one cell, it is what that cell holds.
    pub fn occupant(&self, patch: &Patch) -> Occupant {
        let creature = |species: usize| Occupant::Creature(species as u8);
        let predator = self.species(true).filter(|&species| patch.predator_weight(species) >= 0.5);
        let count = |occupant: &Occupant| patch.count(*occupant);
        let others =
            [Occupant::Empty, Occupant::Rock].into_iter().chain(self.species(false).map(creature));
        predator.map(creature).max_by_key(count).or(others.max_by_key(count)).unwrap_or_default()
    }

    /// The colour of what lies under the creatures.
    pub fn ground(&self, patch: &Patch) -> Rgb {
        let planted = patch.plants as f32 / patch.cells.max(1) as f32;
        let (mut colour, mut covered) = (SOIL, 0);
        for (ground, cells) in
            self.grounds.iter().zip(patch.habitats).filter(|(_, cells)| *cells > 0)
        {
            covered += cells;
            colour = colour.towards(
                ground.bare.towards(ground.planted, planted),
                cells as f32 / covered as f32,
            );
        }
        colour
    }

    /// Mixes the colours of all that a patch holds, apart from its marks.
    pub fn colour(&self, patch: &Patch) -> Rgb {
        let (mut colour, mut covered) = (self.ground(patch), patch.share(Occupant::Empty));
        let shade = |species: usize| self.shade(species, patch.level(species));
        let creatures = self.species(false).map(|species| Occupant::Creature(species as u8));
        for occupant in creatures.chain([Occupant::Rock]) {
            let share = patch.share(occupant);
            if share > 0.0 {
                covered += share;
                colour = colour.towards(occupant.species().map_or(ROCK, shade), share / covered);
            }
        }
        self.species(true).fold(colour, |colour, species| {
            colour.towards(shade(species), patch.predator_weight(species))
        })
    }

    /// The colour of a patch that is too small for a tag, so that its marks must tint it.
    pub fn dot_colour(&self, patch: &Patch) -> Rgb {
        match patch.marked {
            0 => self.colour(patch),
            // Marks are few, so they count for more than their share. A little pink on green is grey.
            marked => self
                .colour(patch)
                .towards(MARK, (marked as f32 / patch.cells as f32).sqrt().max(0.6)),
        }
    }
}

pub struct GridImage {
    pub window: Window,
    pub legend: Legend,
    patches: Vec<Patch>,
}

impl GridImage {
    pub fn of(world: &WorldState, window: Window, legend: Legend) -> Self {
        let side = window.scale.cells;
        let samples = ((MOST_SAMPLES / window.patches.cells()).isqrt() as u32).clamp(1, side);
        let needs_states = legend.has_traits() || world.can_hold_marks();
        let patch_at = |patch: Position| {
            let (first, mut patch) = (window.first_cell(patch), Patch::default());
            for y in (0..samples).map(|sample| first.y + sample * side / samples) {
                for at in
                    (0..samples).map(|sample| Position::new(first.x + sample * side / samples, y))
                {
                    let Some(occupant) = world.occupant(at) else { break };
                    patch.occupants[usize::from(occupant.code())] += 1;
                    patch.plants += u32::from(world.has_plant(at));
                    patch.habitats[usize::from(world.habitat(at))] += 1;
                    patch.cells += 1;
                    if needs_states && let Some(species) = occupant.species() {
                        let state = world.state(at);
                        patch.levels[species] += u32::from(state.level);
                        patch.marked += u32::from(state.is_marked);
                    }
                }
            }
            patch
        };
        Self { window, legend, patches: window.patches.positions().map(patch_at).collect() }
    }

    pub fn patch_at(&self, pixel: Position) -> Option<&Patch> {
        let patch = self.window.patch_at(pixel)?;
        Some(&self.patches[(patch.y * self.window.patches.width + patch.x) as usize])
    }
}
