//! The grid's memory. It is rows of sites, and each row starts with room for its dice.
//!
//! ```text
//! grid  | row 0 | row 1 | …
//! row   | dice | site 0 | site 1 | …
//! site  | greenfly | ladybird | moved | age: 1s, 2s, 4s … | hunger: 1s, 2s … |
//! ```
//!
//! Each part of a site is one plane. A rock is both greenfly and ladybird, and an empty cell is
//! neither. Timers are 0 where no creature has them, so a birth need not write any. Between
//! turns, nobody has moved.

use std::ops::Range;

use bytemuck::Zeroable;

use super::layout::{Layout, Shape};
use crate::bits::{CacheLine, DICE_VECTORS, Reading, Tiles, WORDS_IN_LINE, bits_to_hold};
use crate::grid::{Position, Size};
use crate::machine::reserve;
use crate::world::cell::{Cell, Timers};
use crate::world::error::WorldError;
use crate::world::rules::Rules;

pub const GREENFLY: usize = 0;
pub const LADYBIRD: usize = 1;
pub const MOVED: usize = 2;
const FIRST_TIMER: usize = 3;

#[derive(Clone, Copy, PartialEq)]
pub enum Species {
    Greenfly,
    Ladybird,
}

impl Species {
    #[inline(always)]
    pub fn breeding_time(self, rules: Rules) -> u8 {
        match self {
            Self::Greenfly => rules.greenfly_breed(),
            Self::Ladybird => rules.ladybird_breed(),
        }
    }

    #[inline(always)]
    pub fn plane(self) -> usize {
        match self {
            Self::Greenfly => GREENFLY,
            Self::Ladybird => LADYBIRD,
        }
    }

    /// Both species keep their age in the same planes, each using as many as it needs.
    #[inline(always)]
    pub fn age_planes(self, rules: Rules) -> Range<usize> {
        FIRST_TIMER..FIRST_TIMER + bits_to_hold(self.breeding_time(rules) - 1)
    }

    /// Every plane in which one of this species can have a timer's bit.
    #[inline(always)]
    pub fn timer_planes(self, rules: Rules) -> Range<usize> {
        match self {
            Self::Greenfly => self.age_planes(rules),
            Self::Ladybird => FIRST_TIMER..planes_in_site(rules),
        }
    }
}

/// The hunger has the last planes of a site.
#[inline(always)]
pub fn hunger_planes(rules: Rules) -> Range<usize> {
    let start =
        Species::Greenfly.age_planes(rules).end.max(Species::Ladybird.age_planes(rules).end);
    start..start + bits_to_hold(rules.ladybird_starve())
}

#[inline(always)]
pub fn planes_in_site(rules: Rules) -> usize {
    hunger_planes(rules).end
}

#[derive(Clone)]
pub struct Planes {
    layout: std::sync::Arc<Layout>,
    rules: Rules,
    lines: Vec<CacheLine>,
}

impl Planes {
    pub fn bytes_needed(size: Size, rules: Rules) -> u64 {
        let layout = Layout::new(size);
        8 * layout.rows as u64 * words_in_row(&layout, rules) as u64
    }

    pub fn empty(size: Size, rules: Rules) -> Result<Self, WorldError> {
        let layout = Layout::new(size);
        let length = (layout.rows * words_in_row(&layout, rules)).div_ceil(WORDS_IN_LINE);
        let mut lines = Vec::new();
        reserve(&mut lines, length).map_err(|_| WorldError::OutOfMemory {
            size,
            bytes: Self::bytes_needed(size, rules),
        })?;
        lines.resize(length, CacheLine::zeroed());
        let [by_column, by_row] = layout.lanes_on_grid();
        let (words, columns) = (layout.words, layout.columns);
        let mut planes = Self { layout: layout.into(), rules, lines };
        for (index, site) in planes.sites_mut().enumerate() {
            for word in 0..words {
                let walls = !(by_column[index % columns][word] & by_row[index / columns][word]);
                site[GREENFLY * words + word] = walls;
                site[LADYBIRD * words + word] = walls;
            }
        }
        Ok(planes)
    }

    /// Copies the grid, with room for other timers.
    pub fn with_rules(&self, rules: Rules) -> Result<Self, WorldError> {
        let mut planes = Self::empty(self.size(), rules)?;
        for at in self.size().positions().filter(|&at| self.cell(at) != Cell::Empty) {
            planes.set(at, self.cell(at), self.timers(at));
        }
        Ok(planes)
    }

    pub fn layout(&self) -> &Layout {
        &self.layout
    }

    pub fn size(&self) -> Size {
        self.layout.size
    }

    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// Returns the layout, and the words of all its rows.
    #[inline]
    pub fn split(&mut self) -> (&Layout, &mut [u64]) {
        let length = self.layout.rows * words_in_row(&self.layout, self.rules);
        (&self.layout, &mut bytemuck::cast_slice_mut(&mut self.lines)[..length])
    }

    /// Yields the words of each row, without its dice.
    fn rows(&self) -> impl Iterator<Item = &[u64]> {
        let all: &[u64] = bytemuck::cast_slice(&self.lines);
        let rows = all.chunks_exact(words_in_row(&self.layout, self.rules));
        rows.map(|row| &row[DICE_VECTORS * self.layout.words..])
    }

    /// Yields the words of each site, plane after plane.
    pub fn sites_mut(&mut self) -> impl Iterator<Item = &mut [u64]> {
        let rules = self.rules;
        let (layout, all) = self.split();
        let words = layout.words;
        all.chunks_exact_mut(words_in_row(layout, rules)).flat_map(move |row| {
            row[DICE_VECTORS * words..].chunks_exact_mut(planes_in_site(rules) * words)
        })
    }

    #[inline]
    fn address(&self, position: Position) -> Address {
        let (slot, words) = (self.layout.locate(position), self.layout.words);
        let site = slot.row * words_in_row(&self.layout, self.rules)
            + (DICE_VECTORS + slot.column * planes_in_site(self.rules)) * words;
        Address { word: site + (slot.lane & (words - 1)), words, bit: slot.lane >> words.ilog2() }
    }

    /// Reads the number whose bits are in `planes`, the lowest first.
    #[inline]
    fn read(&self, at: &Address, planes: Range<usize>) -> u8 {
        let all: &[u64] = bytemuck::cast_slice(&self.lines);
        let bit_in = |plane: usize| (all[at.word + plane * at.words] >> at.bit & 1) as u8;
        planes.rev().fold(0, |number, plane| number << 1 | bit_in(plane))
    }

    fn write(&mut self, at: &Address, planes: Range<usize>, number: u8) {
        let all: &mut [u64] = bytemuck::cast_slice_mut(&mut self.lines);
        for (place, plane) in planes.enumerate() {
            let word = &mut all[at.word + plane * at.words];
            *word = *word & !(1 << at.bit) | u64::from(number >> place & 1) << at.bit;
        }
    }

    #[inline]
    pub fn cell(&self, position: Position) -> Cell {
        Cell::ALL[usize::from(self.read(&self.address(position), GREENFLY..MOVED))]
    }

    /// Fills `numbers` with a reading of every cell, row by row, if the grid is cut into tiles. It
    /// says whether it has. Any other grid is small enough to be read cell by cell.
    pub fn read_all(&self, reading: &Reading, numbers: &mut [i16]) -> bool {
        let Layout { size, columns, rows, words, shape: Shape::Tiles { across, .. } } =
            *self.layout
        else {
            return false;
        };
        let stretches = |cells: u32, tiles: usize, places: usize| {
            let start = |tile: usize| (tile * places).min(cells as usize);
            (0..tiles).map(|tile| start(tile)..start(tile + 1)).collect()
        };
        let tiles = Tiles {
            columns: stretches(size.width, across, columns),
            rows: stretches(size.height, 64 * words / across, rows),
            places_across: columns,
        };
        let sites = || {
            self.rows()
                .take(rows)
                .flat_map(|row| row.chunks_exact(planes_in_site(self.rules) * words))
        };
        reading.unpack(sites, &tiles, numbers);
        true
    }

    pub fn timers(&self, position: Position) -> Timers {
        let (at, hunger) = (self.address(position), hunger_planes(self.rules));
        Timers { age: self.read(&at, FIRST_TIMER..hunger.start), hunger: self.read(&at, hunger) }
    }

    /// Timers beyond what the rules allow are cut to the most that they allow.
    pub fn set(&mut self, position: Position, cell: Cell, timers: Timers) {
        let (most_age, most_hunger) = match cell {
            Cell::Greenfly => (self.rules.greenfly_breed() - 1, 0),
            Cell::Ladybird => (self.rules.ladybird_breed() - 1, self.rules.ladybird_starve() - 1),
            Cell::Empty | Cell::Rock => (0, 0),
        };
        let (at, hunger) = (self.address(position), hunger_planes(self.rules));
        self.write(&at, GREENFLY..MOVED, cell as u8);
        self.write(&at, FIRST_TIMER..hunger.start, timers.age.min(most_age));
        self.write(&at, hunger, timers.hunger.min(most_hunger));
    }
}

/// The dice that are left from the last turn make no difference to a later one.
impl PartialEq for Planes {
    fn eq(&self, other: &Self) -> bool {
        self.size() == other.size() && self.rules == other.rules && self.rows().eq(other.rows())
    }
}

struct Address {
    /// The cell's word in the first plane.
    word: usize,
    /// The words from one plane to the next.
    words: usize,
    bit: usize,
}

#[inline(always)]
pub fn words_in_row(layout: &Layout, rules: Rules) -> usize {
    (DICE_VECTORS + layout.columns * planes_in_site(rules)) * layout.words
}
