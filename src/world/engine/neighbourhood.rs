//! What the rules can see and do at one site.

use std::cell::Cell;

use super::bits::Bits;
use super::layout::Crossing;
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
    /// `None` where the lanes already line up.
    pub crossing: Option<&'a Crossing>,
}

impl<B: Bits> Neighbour<'_, B> {
    #[inline(always)]
    fn there(&self, lanes: B) -> B {
        match self.crossing {
            Some(crossing) => lanes.rotate_lanes(&crossing.there),
            None => lanes,
        }
    }

    #[inline(always)]
    fn back(&self, lanes: B) -> B {
        match self.crossing {
            Some(crossing) => lanes.rotate_lanes(&crossing.back),
            None => lanes,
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
        let (gone, arrivals) = (ways.any(), self.arrivals(ways));
        clear(&self.site[species.plane()], gone);
        clear(&self.site[MOVED], gone);
        for (neighbour, arrived) in self.beside.iter().zip(arrivals) {
            set(&neighbour.site[species.plane()], arrived);
            set(&neighbour.site[MOVED], arrived);
            if species == Species::Ladybird {
                clear(&neighbour.site[GREENFLY], arrived);
            }
        }
        let mut timers = species.age_planes(self.rules);
        if species == Species::Ladybird {
            timers.end = hunger_planes(self.rules).end;
        }
        for plane in timers {
            let carried = self.site[plane].get();
            self.site[plane].set(carried & !gone);
            for (neighbour, arrived) in self.beside.iter().zip(arrivals) {
                let target = &neighbour.site[plane];
                target.set(arrived.select(neighbour.there(carried), target.get()));
            }
        }
    }

    #[inline(always)]
    pub fn give_birth(&self, species: Species, ways: Ways<B>) {
        for (neighbour, born) in self.beside.iter().zip(self.arrivals(ways)) {
            set(&neighbour.site[species.plane()], born);
        }
    }

    #[inline(always)]
    pub fn remove_ladybirds(&self, lanes: B) {
        clear(&self.site[LADYBIRD], lanes);
        self.age(Species::Ladybird).reset(lanes);
        self.hunger().reset(lanes);
    }

    /// `ways` in the lanes of the sites that they lead to.
    #[inline(always)]
    fn arrivals(&self, Ways(ways): Ways<B>) -> [B; 4] {
        let [up, down, left, right] = &self.beside;
        [up.there(ways[0]), down.there(ways[1]), left.there(ways[2]), right.there(ways[3])]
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
