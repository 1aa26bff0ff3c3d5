//! The grid: how it starts, what a creature can see of it, and what is counted.

use super::model::{Chance, Model};
use super::random::Random;

/// A column and a row.
pub type Place = (u16, u16);

pub const EMPTY: u8 = 30;
const WALL: u8 = 31;
const STEPS: [(isize, isize); 8] =
    [(0, -1), (0, 1), (-1, 0), (1, 0), (-1, -1), (1, -1), (-1, 1), (1, 1)];

#[derive(Clone, Copy)]
pub struct Creature {
    pub kind: u8,
    pub since_breeding: u8,
    pub reserve: u8,
    pub age: u8,
    pub level: u8,
    pub newborn: bool,
    pub has_moved: bool,
}

impl Creature {
    pub fn grow_older(&mut self) {
        self.since_breeding = self.since_breeding.saturating_add(1);
        self.age = self.age.saturating_add(1);
        self.reserve = self.reserve.saturating_sub(1);
    }
}

pub const NOBODY: Creature = Creature {
    kind: EMPTY,
    since_breeding: 0,
    reserve: 0,
    age: 0,
    level: 0,
    newborn: false,
    has_moved: false,
};

#[derive(Clone, Copy)]
pub enum Ground {
    Plant,
    Bare { waited: u8 },
}

pub struct World<'a> {
    pub model: &'a Model,
    pub cells: Vec<Creature>,
    pub ground: Vec<Ground>,
    pub habitats: Vec<u8>,
    pub random: Random,
}

impl<'a> World<'a> {
    pub fn new(model: &'a Model, seed: u64) -> Self {
        let area = model.width * model.height;
        let mut random = Random(seed.wrapping_mul(0xD134_2543_DE82_EF95));
        let mut places: Vec<usize> = (0..area).collect();
        let mut habitats = vec![0; area + 1];
        if !model.land.is_empty() {
            for (at, habitat) in habitats[..area].iter_mut().enumerate() {
                let row = &model.land[at / model.width * model.land.len() / model.height];
                *habitat = row[at % model.width * row.len() / model.width];
            }
        } else if !model.scattered.is_empty() {
            random.shuffle(&mut places);
            let mut unclaimed = places.iter();
            for (habitat, &cells) in (1..).zip(&model.scattered) {
                unclaimed.by_ref().take(cells).for_each(|&at| habitats[at] = habitat);
            }
        }
        random.shuffle(&mut places);
        let mut cells = vec![NOBODY; area];
        for (kind, species) in model.species.iter().enumerate() {
            if species.closed != 0 || kind > 0 && model.species[kind - 1].closed != 0 {
                random.shuffle(&mut places);
                places.sort_by_key(|&at| species.closed >> habitats[at] & 1 == 0);
            }
            for at in places.split_off(places.len() - species.count) {
                let level = species.first_level(&mut random);
                cells[at] = Creature { kind: kind as u8, reserve: species.starve, level, ..NOBODY };
                if model.mixed_ages {
                    cells[at].since_breeding = random.below(species.breed.into()) as u8;
                    cells[at].age = random.below(species.lifespan.into()) as u8;
                }
            }
        }
        cells.push(Creature { kind: WALL, ..NOBODY });
        let sow = |at: usize| match random.happens(model.cover.of(habitats[at], 0)) {
            true => Ground::Plant,
            false => Ground::Bare { waited: random.below(model.regrow.into()) as u8 },
        };
        let ground = (0..if model.regrow > 0 { area } else { 0 }).map(sow).collect();
        World { model, cells, ground, habitats, random }
    }

    /// Draws one of the chances of the creature in a cell.
    pub fn lucky(&mut self, chance: &Chance, at: usize) -> bool {
        let here = if chance.varies {
            chance.of(self.habitats[at], self.cells[at].level)
        } else {
            chance.of(0, 0)
        };
        self.random.happens(here)
    }

    fn is_open(&self, at: usize, closed: u32) -> bool {
        closed == 0 || closed >> self.habitats[at] & 1 == 0
    }

    /// Beyond a wall is the spare cell after the last.
    pub fn neighbour(&self, (column, row): Place, direction: usize) -> usize {
        let (width, height) = (self.model.width as isize, self.model.height as isize);
        let (x, y) = (column as isize + STEPS[direction].0, row as isize + STEPS[direction].1);
        if (0..width).contains(&x) && (0..height).contains(&y) {
            (y * width + x) as usize
        } else if self.model.wraps {
            (y.rem_euclid(height) * width + x.rem_euclid(width)) as usize
        } else {
            self.cells.len() - 1
        }
    }

    pub fn any_of(&mut self, place: Place, kinds: u32, closed: u32) -> Option<usize> {
        let (mut options, mut count) = ([0; 8], 0);
        for direction in 0..self.model.neighbours {
            options[count] = self.neighbour(place, direction);
            let is_wanted = kinds >> self.cells[options[count]].kind & 1 == 1;
            count += usize::from(is_wanted & self.is_open(options[count], closed));
        }
        (count > 0).then(|| options[self.random.below(count)])
    }

    pub fn drawn_if_empty(&mut self, place: Place, closed: u32) -> Option<usize> {
        let direction = self.random.below(self.model.neighbours);
        Some(self.neighbour(place, direction))
            .filter(|&to| self.cells[to].kind == EMPTY && self.is_open(to, closed))
    }

    pub fn shuffled(&mut self, kinds: u32, wanted: impl Fn(&Creature) -> bool) -> Vec<Place> {
        if kinds == 0 {
            return Vec::new();
        }
        let (mut found, mut count) = (vec![(0, 0); self.cells.len()], 0);
        for (row, cells) in self.cells.chunks_exact(self.model.width).enumerate() {
            for (column, one) in cells.iter().enumerate() {
                found[count] = (column as u16, row as u16);
                count += usize::from((kinds >> one.kind & 1 == 1) & wanted(one) & !one.newborn);
            }
        }
        found.truncate(count);
        self.random.shuffle(&mut found);
        found
    }

    pub fn index(&self, (column, row): Place) -> usize {
        usize::from(row) * self.model.width + usize::from(column)
    }

    pub fn counts(&self) -> Vec<usize> {
        let count = |kind| self.cells.iter().filter(|one| usize::from(one.kind) == kind).count();
        let mut counts: Vec<usize> = (0..self.model.species.len()).map(count).collect();
        if self.model.regrow > 0 {
            counts.push(self.ground.iter().filter(|it| matches!(it, Ground::Plant)).count());
        }
        counts
    }

    /// Lists the counts. Each species then has its mean level, if it has a trait, and its count in
    /// the first habitat, if there are others.
    pub fn figures(&self) -> Vec<f64> {
        let mut figures: Vec<f64> = self.counts().into_iter().map(|count| count as f64).collect();
        for (kind, species) in (0..).zip(&self.model.species) {
            let members = self.cells.iter().zip(&self.habitats).filter(|(one, _)| one.kind == kind);
            if !species.trait_start.is_empty() {
                let sum: f64 = members.clone().map(|(one, _)| f64::from(one.level)).sum();
                figures.push(sum / figures[usize::from(kind)].max(1.0));
            }
            if !self.model.scattered.is_empty() {
                figures.push(members.filter(|(_, habitat)| **habitat == 0).count() as f64);
            }
        }
        figures
    }
}
