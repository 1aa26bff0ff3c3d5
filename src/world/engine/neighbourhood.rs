//! What the rules can see and do at one site.

use std::cell::Cell;

use super::bits::{Bits, Shift};
use super::planes::{GREENFLY, LADYBIRD, MOVED, Species, hunger_planes};
use super::ways::Ways;
use crate::world::Rules;

/// A site and the four beside it.
pub struct Neighbourhood<'a, B> {
    pub(super) rules: Rules,
    pub(super) site: &'a [Cell<B>],
    pub(super) beside: [Neighbour<'a, B>; 4],
}

pub struct Neighbour<'a, B> {
    pub site: &'a [Cell<B>],
    pub lanes: Lanes<'a>,
}

/// Where a neighbouring site keeps the cell that is beside each of this site's.
#[derive(Clone, Copy)]
pub enum Lanes<'a> {
    Same,
    Lower(&'a Shift),
    Higher(&'a Shift),
}

impl<B: Bits> Neighbour<'_, B> {
    #[inline(always)]
    fn there(&self, lanes: B) -> B {
        match self.lanes {
            Lanes::Same => lanes,
            Lanes::Lower(by) => lanes.lanes_down(by),
            Lanes::Higher(by) => lanes.lanes_up(by),
        }
    }

    #[inline(always)]
    fn back(&self, lanes: B) -> B {
        match self.lanes {
            Lanes::Same => lanes,
            Lanes::Lower(by) => lanes.lanes_up(by),
            Lanes::Higher(by) => lanes.lanes_down(by),
        }
    }

    #[inline(always)]
    fn empty(&self) -> B {
        self.back(!(self.site[GREENFLY].get() | self.site[LADYBIRD].get()))
    }

    #[inline(always)]
    fn greenflies(&self) -> B {
        self.back(holding(self.site, Species::Greenfly))
    }
}

#[inline(always)]
fn holding<B: Bits>(site: &[Cell<B>], species: Species) -> B {
    let (greenfly, ladybird) = (site[GREENFLY].get(), site[LADYBIRD].get());
    match species {
        Species::Greenfly => greenfly & !ladybird,
        Species::Ladybird => ladybird & !greenfly,
    }
}

#[inline(always)]
fn set<B: Bits>(plane: &Cell<B>, lanes: B) {
    plane.set(plane.get() | lanes);
}

#[inline(always)]
fn clear<B: Bits>(plane: &Cell<B>, lanes: B) {
    plane.set(plane.get() & !lanes);
}

impl<B: Bits> Neighbourhood<'_, B> {
    #[inline(always)]
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// Those that have yet to move in this turn. From now on they count as having moved.
    #[inline(always)]
    pub fn call_to_move(&self, species: Species) -> B {
        let waiting = holding(self.site, species) & !self.site[MOVED].get();
        set(&self.site[MOVED], waiting);
        waiting
    }

    /// Those that have moved in this turn, which is all but the newborn. Their turn ends here.
    #[inline(always)]
    pub fn call_to_breed(&self) -> B {
        self.site[MOVED].replace(B::none())
    }

    #[inline(always)]
    pub fn empty_beside(&self) -> Ways<B> {
        let [up, down, left, right] = &self.beside;
        Ways([up.empty(), down.empty(), left.empty(), right.empty()])
    }

    #[inline(always)]
    pub fn greenflies_beside(&self) -> Ways<B> {
        let [up, down, left, right] = &self.beside;
        Ways([up.greenflies(), down.greenflies(), left.greenflies(), right.greenflies()])
    }

    #[inline(always)]
    pub fn age(&self, species: Species) -> Counter<'_, B> {
        Counter(&self.site[species.age_planes(self.rules)])
    }

    #[inline(always)]
    pub fn hunger(&self) -> Counter<'_, B> {
        Counter(&self.site[hunger_planes(self.rules)])
    }

    /// Moves creatures with their timers. A greenfly that a ladybird lands on is gone.
    #[inline(always)]
    pub fn move_out(&self, species: Species, ways: Ways<B>) {
        let [up, down, left, right] = &self.beside;
        self.arrive(species, up, ways.0[0]);
        self.arrive(species, down, ways.0[1]);
        self.arrive(species, left, ways.0[2]);
        self.arrive(species, right, ways.0[3]);
        let gone = ways.any();
        clear(&self.site[species.plane()], gone);
        clear(&self.site[MOVED], gone);
        Counter(&self.site[species.timer_planes(self.rules)]).reset(gone);
    }

    #[inline(always)]
    fn arrive(&self, species: Species, neighbour: &Neighbour<B>, leaving: B) {
        let (arrived, target) = (neighbour.there(leaving), neighbour.site);
        set(&target[species.plane()], arrived);
        set(&target[MOVED], arrived);
        if species == Species::Ladybird {
            clear(&target[GREENFLY], arrived);
            Counter(&target[Species::Greenfly.timer_planes(self.rules)]).reset(arrived);
        }
        for plane in species.timer_planes(self.rules) {
            set(&target[plane], neighbour.there(self.site[plane].get() & leaving));
        }
    }

    #[inline(always)]
    pub fn give_birth(&self, species: Species, ways: Ways<B>) {
        let [up, down, left, right] = &self.beside;
        set(&up.site[species.plane()], up.there(ways.0[0]));
        set(&down.site[species.plane()], down.there(ways.0[1]));
        set(&left.site[species.plane()], left.there(ways.0[2]));
        set(&right.site[species.plane()], right.there(ways.0[3]));
    }

    #[inline(always)]
    pub fn remove_ladybirds(&self, lanes: B) {
        clear(&self.site[LADYBIRD], lanes);
        Counter(&self.site[Species::Ladybird.timer_planes(self.rules)]).reset(lanes);
    }
}

/// A binary number in each lane, the lowest bit first.
pub struct Counter<'a, B>(&'a [Cell<B>]);

impl<B: Bits> Counter<'_, B> {
    #[inline(always)]
    pub fn add_one(&self, lanes: B) {
        let mut carry = lanes;
        for plane in self.0 {
            carry = carry & plane.replace(plane.get() ^ carry);
        }
    }

    #[inline(always)]
    pub fn reset(&self, lanes: B) {
        for plane in self.0 {
            clear(plane, lanes);
        }
    }

    #[inline(always)]
    pub fn equals(&self, number: u8) -> B {
        let mut differs = B::none();
        for (place, plane) in self.0.iter().enumerate() {
            let wanted = B::splat(u64::from(number >> place & 1).wrapping_neg());
            differs = differs | (plane.get() ^ wanted);
        }
        !differs
    }
}
