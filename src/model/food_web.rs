//! Who eats, infects or gives rise to whom, and when a world has lost a species that it needs.

use super::definition::{Model, Species};
use super::event::{Action, MAX_TURNS};

#[doc(hidden)]
impl Model {
    /// The species that this one hunts, which leaves out the plants.
    pub fn prey_of(&self, species: usize) -> impl Iterator<Item = usize> {
        self.species[species].eats.iter().copied().filter(|&eaten| eaten < self.species.len())
    }

    pub fn grazes(&self, species: usize) -> bool {
        self.species[species].eats.contains(&self.species.len())
    }

    pub fn is_eaten(&self, series: usize) -> bool {
        self.species.iter().any(|eater| eater.eats.contains(&series))
    }

    /// The series of the prey and the predator whose cycle is reported: the first species that is
    /// hunted and its first hunter, or else the plants and the first species that grazes, or else
    /// the first host and the first species that infects it.
    pub fn cycle_pair(&self) -> Option<[usize; 2]> {
        let first_pair = |victims: fn(&Species) -> &[usize]| {
            (0..self.series_count()).find_map(|victim| {
                Some([
                    victim,
                    self.species.iter().position(|enemy| victims(enemy).contains(&victim))?,
                ])
            })
        };
        first_pair(|species| &species.eats).or_else(|| first_pair(|species| &species.infects))
    }

    /// The species that one of this species can make directly, by birth, growth or infection. A
    /// mutant is too rare to count.
    fn successors(&self, index: usize) -> impl Iterator<Item = usize> {
        let species = &self.species[index];
        let young = species.offspring.filter(|_| species.breed.is_some());
        let infected = species.infects_as.filter(|_| !species.infects.is_empty());
        [young, infected, species.becomes].into_iter().flatten()
    }

    /// Adds to a set of species, with a bit for each, all that `next` leads to from it.
    fn closure<I: Iterator<Item = usize>>(&self, mut set: u8, next: impl Fn(usize) -> I) -> u8 {
        loop {
            let members = (0..self.species.len()).filter(|species| set >> species & 1 == 1);
            let grown = members.flat_map(&next).fold(set, |set, species| set | 1 << species);
            if std::mem::replace(&mut set, grown) == grown {
                return set;
            }
        }
    }

    /// A series itself, and each species that can give rise to it, directly or through others.
    pub fn sources(&self, series: usize) -> impl Iterator<Item = usize> {
        (0..self.series_count()).filter(move |&source| {
            source == series
                || (source.max(series) < self.species.len()
                    && self.closure(1 << source, |species| self.successors(species)) >> series & 1
                        == 1)
        })
    }

    /// Whether there are none of a series, nor of any species that can give rise to it.
    pub fn is_gone(&self, series: usize, counts: &[u32]) -> bool {
        counts[series] == 0 && self.sources(series).all(|source| counts[source] == 0)
    }

    /// Two species that breed, of which neither lives off the other or gives rise to it.
    pub(super) fn competitors(&self) -> Option<[usize; 2]> {
        let victims = |index: usize| {
            self.prey_of(index)
                .chain(self.species[index].infects.iter().copied())
                .chain(self.successors(index))
        };
        let reaches = |from: usize, to: usize| self.closure(1 << from, victims) >> to & 1 == 1;
        let breeders =
            || (0..self.species.len()).filter(|&index| self.species[index].breed.is_some());
        let mut pairs = breeders().flat_map(|first| breeders().map(move |second| [first, second]));
        pairs.find(|&[first, second]| !reaches(first, second) && !reaches(second, first))
    }

    /// Whether a world with these counts stops after `turn`.
    #[inline]
    pub fn stops_at(&self, turn: u64, counts: &[u32]) -> bool {
        let counts = &counts[..self.species.len()];
        turn >= MAX_TURNS || (counts.contains(&0) && self.lacks_a_species(turn, counts))
    }

    fn lacks_a_species(&self, turn: u64, counts: &[u32]) -> bool {
        let released = self.events.iter().filter_map(|event| match event.action {
            Action::Release(species, 1.., _) if event.last > turn => Some(species),
            _ => None,
        });
        let alive = (0..counts.len()).filter(|&species| counts[species] > 0);
        let present = alive.chain(released).fold(0, |set, species| set | 1 << species);
        let possible = self.closure(present, |species| self.successors(species));
        let is_needed = |species: usize| !self.keep_going && !self.species[species].optional;
        possible == 0
            || (0..counts.len()).any(|species| is_needed(species) && possible >> species & 1 == 0)
    }
}
