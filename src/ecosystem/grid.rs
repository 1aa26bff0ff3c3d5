//! The grid's memory, which is the sites one after another, and access to single cells.

use std::ops::Range;
use std::sync::Arc;

use bytemuck::Zeroable;

use super::layout::{Layout, Locator, in_both};
use super::planes::{FIRST_SPECIES, OCCUPIED};
use super::rules::Rules;
use crate::bits::{CacheLine, Reading, Tiles, WIDE, WORDS_IN_LINE};
use crate::grid::Position;
use crate::machine::{OutOfMemory, reserve};
use crate::model::{CellState, Occupant};

#[derive(Clone)]
pub struct Grid {
    pub layout: Layout,
    pub locator: Arc<Locator>,
    planes: usize,
    lines: Vec<CacheLine>,
}

/// Where a cell is in the first plane of its site.
#[derive(Clone, Copy)]
struct Address {
    word: usize,
    bit: usize,
}

impl Grid {
    pub fn bytes_needed(layout: &Layout, rules: &Rules) -> u64 {
        8 * layout.sites() as u64 * (rules.planes.count() * WIDE) as u64
    }

    /// Makes a grid of bare, empty cells. Lanes that hold no cell are rock.
    pub fn empty(layout: Layout, rules: &Rules) -> Result<Self, OutOfMemory> {
        let bytes = Self::bytes_needed(&layout, rules);
        let length = usize::try_from(bytes).map_err(|_| OutOfMemory(bytes))?;
        let length = length.div_ceil(8 * WORDS_IN_LINE);
        let mut lines = Vec::new();
        reserve(&mut lines, length)?;
        lines.resize(length, CacheLine::zeroed());
        let mut grid = Self {
            layout,
            locator: Locator::new(&layout).into(),
            planes: rules.planes.count(),
            lines,
        };

        let Layout { across, down, .. } = layout;
        let everywhere = layout.tile_rows(|_| true);
        let column = |place| match across.is_in_every_tile(place) {
            true => everywhere,
            false => layout.tile_columns(|tile| across.is_on_grid(tile, place)),
        };
        let columns: Vec<_> = (0..across.places).map(column).collect();
        let mut sites = grid.sites_mut();
        for place in 0..down.places {
            let row = match down.is_in_every_tile(place) {
                true => everywhere,
                false => layout.tile_rows(|tile| down.is_on_grid(tile, place)),
            };
            for (column, site) in columns.iter().zip(&mut sites) {
                for (word, on_grid) in in_both(column, &row).into_iter().enumerate() {
                    site[OCCUPIED * WIDE + word] = !on_grid;
                    if let Some(plants) = &rules.plants {
                        site[plants.bare * WIDE + word] = on_grid;
                    }
                }
            }
        }
        Ok(grid)
    }

    pub fn words_mut(&mut self) -> &mut [u64] {
        let length = self.layout.sites() * self.planes * WIDE;
        &mut bytemuck::cast_slice_mut(&mut self.lines)[..length]
    }

    /// Yields the words of each site, plane after plane.
    pub fn sites(&self) -> impl Iterator<Item = &[u64]> {
        let words: &[u64] = bytemuck::cast_slice(&self.lines);
        words.chunks_exact(self.planes * WIDE).take(self.layout.sites())
    }

    pub fn sites_mut(&mut self) -> std::slice::ChunksExactMut<'_, u64> {
        let length = self.planes * WIDE;
        self.words_mut().chunks_exact_mut(length)
    }

    /// Fills `numbers` with a reading of every cell, row by row.
    pub fn read_all(&self, reading: &Reading, numbers: &mut [i16]) {
        let Layout { across, down, .. } = &self.layout;
        let tiles = Tiles {
            columns: across.stretches(),
            rows: down.stretches(),
            places_across: across.places,
        };
        reading.unpack(|| self.sites(), &tiles, numbers);
    }

    #[inline]
    fn address(&self, at: Position) -> Address {
        let (site, lane) = self.locator.locate(at);
        Address { word: site * self.planes * WIDE + lane % WIDE, bit: lane / WIDE }
    }

    #[inline]
    fn is_set(&self, at: Address, plane: usize) -> bool {
        let words: &[u64] = bytemuck::cast_slice(&self.lines);
        words[at.word + plane * WIDE] >> at.bit & 1 == 1
    }

    fn read(&self, at: Address, planes: &Range<usize>) -> u8 {
        planes.clone().rev().fold(0, |number, plane| number << 1 | u8::from(self.is_set(at, plane)))
    }

    fn write(&mut self, at: Address, planes: Range<usize>, number: u8) {
        let words: &mut [u64] = bytemuck::cast_slice_mut(&mut self.lines);
        for (place, plane) in planes.enumerate() {
            let word = &mut words[at.word + plane * WIDE];
            *word = *word & !(1 << at.bit) | u64::from(number >> place & 1) << at.bit;
        }
    }

    #[inline]
    pub fn occupant(&self, rules: &Rules, at: Position) -> Occupant {
        self.occupant_at(rules, self.address(at))
    }

    #[inline]
    fn occupant_at(&self, rules: &Rules, at: Address) -> Occupant {
        if !self.is_set(at, OCCUPIED) {
            return Occupant::Empty;
        }
        let species = (0..rules.species.len()).find(|index| self.is_set(at, FIRST_SPECIES + index));
        species.map_or(Occupant::Rock, |index| Occupant::Creature(index as u8))
    }

    #[inline]
    pub fn has_plant(&self, rules: &Rules, at: Position) -> bool {
        rules.plants.as_ref().is_some_and(|plants| self.is_set(self.address(at), plants.plant))
    }

    #[inline]
    pub fn habitat(&self, rules: &Rules, at: Position) -> u8 {
        self.read(self.address(at), &rules.planes.habitat)
    }

    #[inline]
    pub fn set_habitat(&mut self, rules: &Rules, at: Position, habitat: u8) {
        self.write(self.address(at), rules.planes.habitat.clone(), habitat);
    }

    pub fn state(&self, rules: &Rules, at: Position) -> CellState {
        let at = self.address(at);
        let mut state = CellState { occupant: self.occupant_at(rules, at), ..CellState::default() };
        if let Some(species) = state.occupant.species().map(|index| &rules.species[index]) {
            state.since_breeding = self.read(at, &species.since_breeding.planes);
            state.reserve = self.read(at, &species.reserve.planes);
            state.age = self.read(at, &species.age.planes);
            state.is_marked = rules.planes.mark.is_some_and(|plane| self.is_set(at, plane));
            if species.inherits.is_some() {
                state.level = self.read(at, &rules.planes.level);
            }
        }
        state.habitat = self.read(at, &rules.planes.habitat);
        if let Some(plants) = &rules.plants {
            state.has_plant = self.is_set(at, plants.plant);
            state.waited = self.read(at, &plants.waited.planes);
        }
        state
    }

    /// Timers beyond what the rules allow are brought into range.
    pub fn set_state(&mut self, rules: &Rules, at: Position, state: CellState) {
        let at = self.address(at);
        let species = state.occupant.species();
        self.write(at, OCCUPIED..OCCUPIED + 1, u8::from(state.occupant != Occupant::Empty));
        let species_planes = FIRST_SPECIES..FIRST_SPECIES + rules.species.len();
        self.write(at, species_planes, species.map_or(0, |index| 1 << index));
        if let Some(species) = species.map(|index| &rules.species[index]) {
            for (timer, number) in [
                (&species.since_breeding, state.since_breeding),
                (&species.reserve, state.reserve.max(1)),
                (&species.age, state.age),
            ] {
                self.write(at, timer.planes.clone(), number.min(timer.most));
            }
            self.write(at, rules.planes.level.clone(), state.level.min(15));
            if let Some(mark) = rules.planes.mark {
                self.write(at, mark..mark + 1, state.is_marked.into());
            }
        }
        self.write(at, rules.planes.habitat.clone(), state.habitat.min(rules.habitats.max(1) - 1));
        if let Some(plants) = &rules.plants {
            let is_soil = state.occupant != Occupant::Rock;
            let is_bare = is_soil && !state.has_plant;
            self.write(at, plants.plant..plants.plant + 1, u8::from(is_soil && state.has_plant));
            self.write(at, plants.bare..plants.bare + 1, u8::from(is_bare));
            let waited = if is_bare { state.waited.min(plants.waited.most) } else { 0 };
            self.write(at, plants.waited.planes.clone(), waited);
        }
    }
}
