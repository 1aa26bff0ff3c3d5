//! The rules of a model, written plainly: one thread, a struct for each cell, and the creatures
//! shuffled before each phase.

use super::model::{Model, Move, Species};
use crate::random::Random;

/// A column and a row.
type Place = (u16, u16);

const EMPTY: u8 = 30;
const WALL: u8 = 31;
const STEPS: [(isize, isize); 8] =
    [(0, -1), (0, 1), (-1, 0), (1, 0), (-1, -1), (1, -1), (-1, 1), (1, 1)];

#[derive(Clone, Copy)]
struct Creature {
    kind: u8,
    since_breeding: u8,
    reserve: u8,
    age: u8,
    newborn: bool,
}

const NOBODY: Creature =
    Creature { kind: EMPTY, since_breeding: 0, reserve: 0, age: 0, newborn: false };

#[derive(Clone, Copy)]
enum Ground {
    Plant,
    Bare { waited: u8 },
}

pub struct World<'a> {
    model: &'a Model,
    cells: Vec<Creature>,
    ground: Vec<Ground>,
    random: Random,
}

impl<'a> World<'a> {
    pub fn new(model: &'a Model, seed: u64) -> Self {
        let area = model.width * model.height;
        let mut random = Random(seed.wrapping_mul(0xD134_2543_DE82_EF95));
        let mut places: Vec<usize> = (0..area).collect();
        random.shuffle(&mut places);
        let mut cells = vec![NOBODY; area];
        for (kind, species) in model.species.iter().enumerate() {
            for at in places.split_off(places.len() - species.count) {
                cells[at] = Creature { kind: kind as u8, reserve: species.starve, ..NOBODY };
                if model.mixed_ages {
                    cells[at].since_breeding = random.below(species.breed.into()) as u8;
                    cells[at].age = random.below(species.lifespan.into()) as u8;
                }
            }
        }
        cells.push(Creature { kind: WALL, ..NOBODY });
        let sow = |_| match random.happens(model.cover) {
            true => Ground::Plant,
            false => Ground::Bare { waited: random.below(model.regrow.into()) as u8 },
        };
        let ground = (0..if model.regrow > 0 { area } else { 0 }).map(sow).collect();
        World { model, cells, ground, random }
    }

    /// Beyond a wall is the spare cell after the last.
    fn neighbour(&self, (column, row): Place, direction: usize) -> usize {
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

    fn any_of(&mut self, place: Place, kinds: u32) -> Option<usize> {
        let (mut options, mut count) = ([0; 8], 0);
        for direction in 0..self.model.neighbours {
            options[count] = self.neighbour(place, direction);
            count += (kinds >> self.cells[options[count]].kind & 1) as usize;
        }
        (count > 0).then(|| options[self.random.below(count)])
    }

    fn shuffled(&mut self, wanted: impl Fn(&Creature) -> bool) -> Vec<Place> {
        let (mut found, mut count) = (vec![(0, 0); self.cells.len()], 0);
        for (row, cells) in self.cells.chunks_exact(self.model.width).enumerate() {
            for (column, one) in cells.iter().enumerate() {
                found[count] = (column as u16, row as u16);
                count += usize::from(wanted(one) & !one.newborn);
            }
        }
        found.truncate(count);
        self.random.shuffle(&mut found);
        found
    }

    fn index(&self, (column, row): Place) -> usize {
        usize::from(row) * self.model.width + usize::from(column)
    }

    fn move_one(&mut self, species: &Species, place: Place) {
        let from = self.index(place);
        let mut me = self.cells[from];
        me.since_breeding = me.since_breeding.saturating_add(1);
        me.age = me.age.saturating_add(1);
        me.reserve = me.reserve.saturating_sub(1);
        let prey = if species.prey == 0 { None } else { self.any_of(place, species.prey) };
        let step = match (prey, species.moves) {
            (Some(_), _) => prey.filter(|_| self.random.happens(species.catch_chance)),
            (None, Move::Wander) => {
                let direction = self.random.below(self.model.neighbours);
                Some(self.neighbour(place, direction)).filter(|&to| self.cells[to].kind == EMPTY)
            }
            (None, Move::Roam) => self.any_of(place, 1 << EMPTY),
            (None, Move::Stay) => None,
        };
        let to = step.unwrap_or(from);
        let mut has_eaten = prey.is_some() && step.is_some();
        if !has_eaten && species.grazes && matches!(self.ground[to], Ground::Plant) {
            self.ground[to] = Ground::Bare { waited: 0 };
            has_eaten = true;
        }
        if has_eaten {
            me.reserve = me.reserve.saturating_add(species.meal).min(species.starve);
        }
        self.cells[from] = NOBODY;
        self.cells[to] = me;
        if species.births_behind && to != from && self.will_breed(species, to) {
            self.give_birth(species, to, from);
        }
    }

    fn will_breed(&mut self, species: &Species, at: usize) -> bool {
        self.cells[at].since_breeding >= species.breed
            && self.cells[at].reserve >= species.breed_reserve
            && self.random.happens(species.breed_chance)
    }

    fn give_birth(&mut self, species: &Species, at: usize, nest: usize) {
        let mutates = self.random.happens(species.mutation_chance);
        let parent = &mut self.cells[at];
        let kind = if mutates { species.mutates_to } else { parent.kind };
        let mut reserve = self.model.species[usize::from(kind)].starve;
        parent.since_breeding = 0;
        if species.shares_reserve {
            let half = parent.reserve / 2;
            parent.reserve -= half;
            reserve = reserve.min(half);
        }
        self.cells[nest] = Creature { kind, reserve, newborn: true, ..NOBODY };
    }

    fn play_species(&mut self, kind: u8) {
        let species = &self.model.species[usize::from(kind)];
        for place in self.shuffled(|one| one.kind == kind) {
            self.move_one(species, place);
        }
        if !species.births_behind {
            let ready = |one: &Creature| (one.kind == kind) & (one.since_breeding >= species.breed);
            for place in self.shuffled(ready) {
                let at = self.index(place);
                if self.will_breed(species, at)
                    && let Some(nest) = self.any_of(place, 1 << EMPTY)
                {
                    self.give_birth(species, at, nest);
                }
            }
        }
        if species.starve == 0 && species.lifespan == 0 && species.death_chance == 0.0 {
            return;
        }
        for one in self.cells.iter_mut().filter(|one| one.kind == kind && !one.newborn) {
            if species.starve > 0 && one.reserve == 0
                || species.lifespan > 0 && one.age >= species.lifespan
                || self.random.happens(species.death_chance)
            {
                *one = NOBODY;
            }
        }
    }

    pub fn step(&mut self) {
        let model = self.model;
        for ground in &mut self.ground {
            if let Ground::Bare { waited } = ground {
                *waited = waited.saturating_add(1);
                if *waited >= model.regrow && self.random.happens(model.regrow_chance) {
                    *ground = Ground::Plant;
                }
            }
        }
        for &kind in &model.order {
            self.play_species(kind as u8);
        }
        self.cells.iter_mut().for_each(|one| one.newborn = false);
    }

    pub fn counts(&self) -> Vec<usize> {
        let count = |kind| self.cells.iter().filter(|one| usize::from(one.kind) == kind).count();
        let mut counts: Vec<usize> = (0..self.model.species.len()).map(count).collect();
        if self.model.regrow > 0 {
            counts.push(self.ground.iter().filter(|it| matches!(it, Ground::Plant)).count());
        }
        counts
    }
}
