//! What the rules can see and do at one site, and at the sites beside it.

use std::cell::Cell;
use std::ops::Range;

use super::local::{HabitatSet, LocalChance};
use super::planes::Timer;
use crate::bits::{self, Bits, Counter, Dice, any_of, both};

/// The planes of one site.
#[derive(Clone, Copy)]
pub struct Site<'a, B>(pub &'a [Cell<B>]);

impl<'a, B: Bits> Site<'a, B> {
    #[inline(always)]
    pub fn get(self, plane: usize) -> B {
        self.0[plane].get()
    }

    #[inline(always)]
    pub fn set(self, plane: usize, lanes: B) {
        bits::set(&self.0[plane], lanes);
    }

    #[inline(always)]
    pub fn clear(self, plane: usize, lanes: B) {
        bits::clear(&self.0[plane], lanes);
    }

    /// Returns a plane, and clears all of it.
    #[inline(always)]
    pub fn take(self, plane: usize) -> B {
        self.0[plane].replace(B::none())
    }

    #[inline(always)]
    pub fn counter(self, timer: &Timer) -> Counter<'a, B> {
        Counter(&self.0[timer.planes.clone()])
    }

    /// Returns those of `lanes` for which a chance happens, by their own habitat and level.
    #[inline(always)]
    pub fn draw(self, chance: &LocalChance, lanes: B, dice: &mut Dice<B>) -> B {
        chance.happens(
            lanes,
            #[inline(always)]
            |plane| self.get(plane),
            #[inline(always)]
            |plane| self.get(plane),
            dice,
        )
    }

    /// Counts a turn for `lanes`, and returns those whose timer could go no higher.
    #[inline(always)]
    pub fn tick(self, timer: &Timer, lanes: B) -> B {
        let counter = self.counter(timer);
        let due = lanes & counter.has_reached(&timer.most_digits);
        counter.add_one(lanes & !due);
        due
    }
}

/// The sites that one thread may use. They can run past the last site and on from the first.
#[derive(Clone, Copy)]
pub struct Window<'a, B> {
    /// The number of the first site in `upper`. `lower` starts at site 0.
    pub first: usize,
    pub upper: &'a [Cell<B>],
    pub lower: &'a [Cell<B>],
    pub planes: u32,
}

impl<'a, B: Bits> Window<'a, B> {
    /// Returns the part that holds a site, and the site's number in that part.
    #[inline(always)]
    pub fn find(&self, site: usize) -> (&'a [Cell<B>], usize) {
        match site.checked_sub(self.first) {
            Some(later) => (self.upper, later),
            None => (self.lower, site),
        }
    }

    #[inline(always)]
    pub fn site_in(&self, part: &'a [Cell<B>], site: usize) -> Site<'a, B> {
        // From two `u32`s the end cannot overflow, which saves a check.
        let start = site as u32 as usize * self.planes as usize;
        Site(&part[start..start + self.planes as usize])
    }

    #[inline(always)]
    pub fn site(&self, site: usize) -> Site<'a, B> {
        let (part, site) = self.find(site);
        self.site_in(part, site)
    }
}

/// The `N` neighbours of each of a site's cells. An array has a vector for each direction.
pub trait Neighbours<B: Bits, const N: usize> {
    fn here(&self) -> Site<'_, B>;

    /// Finds the directions in which the neighbour is one of the lanes that `test` returns.
    fn find(&self, test: impl Fn(Site<B>) -> B) -> [B; N];

    /// Sets the plane `flag` in the chosen neighbours, and copies `planes` to them. Each must be a
    /// neighbour that `find` has found.
    fn send(&self, chosen: &[B; N], flag: usize, planes: Range<usize>);

    /// Yields every site that holds a neighbour, and perhaps others, some more than once.
    fn sites<'s>(&'s self) -> impl Iterator<Item = Site<'s, B>>
    where
        B: 's;

    /// Reads a plane of the neighbour that each lane has chosen.
    #[inline(always)]
    fn gather(&self, chosen: &[B; N], plane: usize) -> B {
        let found = self.find(
            #[inline(always)]
            |there| there.get(plane),
        );
        any_of(&both(*chosen, found))
    }

    /// Finds the directions in which the neighbour is in one of these habitats.
    #[inline(always)]
    fn find_in(&self, habitats: &HabitatSet) -> [B; N] {
        self.find(
            #[inline(always)]
            |there| {
                habitats.lanes(
                    #[inline(always)]
                    |plane| there.get(plane),
                )
            },
        )
    }
}
