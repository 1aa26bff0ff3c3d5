//! A row of sites, as the inner loops see it.

use std::cell::Cell;

use super::neighbourhood::{Lanes, Neighbour};
use super::planes::planes_in_site;
use crate::bits::{Bits, DICE_VECTORS, Dice};
use crate::world::rules::Rules;

/// Rules that are known when the program is compiled, or only when it runs.
pub trait KnownRules: Copy {
    fn get(self) -> Rules;
}

/// The usual rules as a constant, which lets the compiler unroll the loops over their timers.
#[derive(Clone, Copy)]
pub struct ClassicRules;

impl KnownRules for ClassicRules {
    #[inline(always)]
    fn get(self) -> Rules {
        Rules::CLASSIC
    }
}

impl KnownRules for Rules {
    #[inline(always)]
    fn get(self) -> Rules {
        self
    }
}

#[derive(Clone, Copy)]
pub struct Row<'a, B, R> {
    pub vectors: &'a [Cell<B>],
    pub rules: R,
}

impl<'a, B: Bits, R: KnownRules> Row<'a, B, R> {
    #[inline(always)]
    pub fn site(self, column: usize) -> &'a [Cell<B>] {
        let planes = planes_in_site(self.rules.get());
        // As a `u32` it cannot overflow, which saves a check.
        let start = DICE_VECTORS + column as u32 as usize * planes;
        &self.vectors[start..start + planes]
    }

    #[inline(always)]
    pub fn neighbour(self, column: usize, lanes: Lanes<'a>) -> Neighbour<'a, B> {
        Neighbour { site: self.site(column), lanes }
    }

    #[inline(always)]
    pub fn dice(self) -> Dice<B> {
        let stored = &self.vectors[..DICE_VECTORS];
        Dice::from_vectors([stored[0].get(), stored[1].get(), stored[2].get(), stored[3].get()])
    }

    #[inline(always)]
    pub fn store_dice(self, dice: Dice<B>) {
        for (stored, vector) in self.vectors[..DICE_VECTORS].iter().zip(dice.into_vectors()) {
            stored.set(vector);
        }
    }
}
