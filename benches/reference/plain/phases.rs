//! The rules of a turn, one creature at a time.

use super::model::{Move, Species};
use super::world::{Creature, EMPTY, Ground, NOBODY, Place, World};

impl<'a> World<'a> {
    pub fn step(&mut self) {
        let model = self.model;
        for (ground, &habitat) in self.ground.iter_mut().zip(&self.habitats) {
            if let Ground::Bare { waited } = ground {
                *waited = waited.saturating_add(1);
                if *waited >= model.regrow
                    && self.random.happens(model.regrow_chance.of(habitat, 0))
                {
                    *ground = Ground::Plant;
                }
            }
        }
        for &kind in &model.order {
            self.play(1 << kind);
        }
        if model.order.is_empty() {
            self.play(u32::MAX >> (32 - model.species.len()));
        }
        self.cells.iter_mut().for_each(|one| (one.newborn, one.has_moved) = (false, false));
    }

    /// Plays the phases of these `kinds`, with a bit for each, in one order.
    fn play(&mut self, kinds: u32) {
        let model = self.model;
        let those = |test: fn(&Species) -> bool| -> u32 {
            let passing = (0..).zip(&model.species).filter(|(_, species)| test(species));
            kinds & passing.map(|(kind, _)| 1 << kind).sum::<u32>()
        };
        let is_in = |kinds: u32, one: &Creature| (kinds >> one.kind & 1 == 1) & !one.newborn;

        let still = those(|it| it.moves == Move::Stay && it.prey == 0 && !it.grazes);
        if still != 0 {
            self.cells.iter_mut().filter(|one| is_in(still, one)).for_each(Creature::grow_older);
        }
        for place in self.shuffled(kinds & !still, |_| true) {
            let at = self.index(place);
            if kinds.is_power_of_two() {
                self.move_one(&model.species[kinds.trailing_zeros() as usize], place);
            } else if is_in(kinds & !still, &self.cells[at]) && !self.cells[at].has_moved {
                self.move_one(self.species_at(at), place);
            }
        }
        let infectious = those(|it| it.infects != 0);
        for place in self.shuffled(infectious, |_| true) {
            let at = self.index(place);
            if is_in(infectious, &self.cells[at]) {
                self.infect_neighbours(self.species_at(at), place);
            }
        }
        let breeders = those(|it| it.breed > 0 && !it.births_behind);
        let soonest = (0..)
            .zip(&model.species)
            .filter(|(kind, _)| breeders >> kind & 1 == 1)
            .map(|(_, it)| it.breed)
            .min();
        for place in self.shuffled(breeders, |one| Some(one.since_breeding) >= soonest) {
            let at = self.index(place);
            let species = self.species_at(at);
            if !self.will_breed(species, at) {
                continue;
            }
            let nest = match species.scatters {
                true => self.drawn_if_empty(place, species.closed),
                false => self.any_of(place, 1 << EMPTY, species.closed),
            };
            if let Some(nest) = nest {
                self.give_birth(species, at, nest);
            } else if species.scatters {
                self.cells[at].since_breeding = 0;
            }
        }
        let mortal = those(|it| it.can_die() || it.becomes.is_some());
        for at in 0..if mortal == 0 { 0 } else { self.cells.len() } {
            if is_in(mortal, &self.cells[at]) {
                self.die_or_change(self.species_at(at), at);
            }
        }
    }

    fn move_one(&mut self, species: &Species, place: Place) {
        let from = self.index(place);
        let mut me = self.cells[from];
        me.grow_older();
        me.has_moved = true;
        let closed = species.closed;
        let prey = if species.prey == 0 { None } else { self.any_of(place, species.prey, closed) };
        let step = match (prey, species.moves) {
            (Some(at), _) => {
                let hunted = &self.model.species[usize::from(self.cells[at].kind)];
                prey.filter(|_| {
                    self.lucky(&species.catch_chance, from)
                        && !self.lucky(&hunted.escape_chance, at)
                })
            }
            (None, Move::Stay) => None,
            (None, _) if !self.lucky(&species.move_chance, from) => None,
            (None, Move::Wander) => self.drawn_if_empty(place, closed),
            (None, Move::Roam) => self.any_of(place, 1 << EMPTY, closed),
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
        species.breed > 0
            && self.cells[at].since_breeding >= species.breed
            && self.cells[at].reserve >= species.breed_reserve
            && self.lucky(&species.breed_chance, at)
    }

    fn give_birth(&mut self, species: &Species, at: usize, nest: usize) {
        let mutates = self.random.happens(species.mutation_chance);
        let parent = &mut self.cells[at];
        let kind = if mutates { species.mutates_to } else { species.offspring };
        let young = &self.model.species[usize::from(kind)];
        let level = young.level_from(species, parent.level, species.trait_change, &mut self.random);
        let mut reserve = young.starve;
        parent.since_breeding = 0;
        if species.shares_reserve {
            let half = parent.reserve / 2;
            parent.reserve -= half;
            reserve = reserve.min(half);
        }
        self.cells[nest] = Creature { kind, reserve, level, newborn: true, ..NOBODY };
    }

    fn change_species(&mut self, at: usize, kind: u8, level: u8) {
        let old = self.cells[at];
        let full = self.model.species[usize::from(kind)].starve;
        let could_starve = self.model.species[usize::from(old.kind)].starve > 0;
        let reserve = if could_starve { old.reserve.min(full) } else { full };
        self.cells[at] = Creature { kind, reserve, level, newborn: true, ..NOBODY };
    }

    fn infect_neighbours(&mut self, species: &Species, place: Place) {
        let from = self.index(place);
        let infected = &self.model.species[usize::from(species.infects_as)];
        for direction in 0..self.model.neighbours {
            let at = self.neighbour(place, direction);
            if species.infects >> self.cells[at].kind & 1 == 1
                && self.lucky(&species.infect_chance, from)
            {
                let level = self.cells[from].level;
                let level =
                    infected.level_from(species, level, species.trait_change, &mut self.random);
                self.change_species(at, species.infects_as, level);
            }
        }
    }

    fn species_at(&self, at: usize) -> &'a Species {
        &self.model.species[usize::from(self.cells[at].kind)]
    }

    fn die_or_change(&mut self, species: &Species, at: usize) {
        let one = self.cells[at];
        if species.starve > 0 && one.reserve == 0
            || species.lifespan > 0 && one.age >= species.lifespan
            || self.lucky(&species.death_chance, at)
        {
            self.cells[at] = NOBODY;
        } else if let Some(next) = species.becomes
            && one.age >= species.after
            && self.lucky(&species.become_chance, at)
        {
            let grown = &self.model.species[usize::from(next)];
            let level = grown.level_from(species, one.level, 0.0, &mut self.random);
            self.change_species(at, next, level);
        }
    }
}
