//! Flags and small numbers, with one in each lane.

use std::cell::Cell;

use super::vector::Bits;

/// The number of binary digits in `most`.
#[inline(always)]
pub fn bits_to_hold(most: u8) -> usize {
    (u8::BITS - most.leading_zeros()) as usize
}

#[inline(always)]
pub fn set<B: Bits>(plane: &Cell<B>, lanes: B) {
    plane.set(plane.get() | lanes);
}

#[inline(always)]
pub fn clear<B: Bits>(plane: &Cell<B>, lanes: B) {
    plane.set(plane.get() & !lanes);
}

/// A number that is ready to be given to every lane. Each of its digits fills a word.
#[derive(Clone, Copy, Debug)]
pub struct Digits([u64; 8]);

impl Digits {
    pub fn of(number: u8) -> Self {
        Self(std::array::from_fn(|place| u64::from(number >> place & 1).wrapping_neg()))
    }
}

/// A binary number in each lane, with a vector for each digit, the lowest first.
pub struct Counter<'a, B>(pub &'a [Cell<B>]);

impl<B: Bits> Counter<'_, B> {
    #[inline(always)]
    pub fn add_one(&self, lanes: B) {
        let mut carry = lanes;
        for plane in self.0 {
            carry = carry & plane.replace(plane.get() ^ carry);
        }
    }

    #[inline(always)]
    pub fn subtract_one(&self, lanes: B) {
        let mut borrow = lanes;
        for plane in self.0 {
            borrow = borrow & !plane.replace(plane.get() ^ borrow);
        }
    }

    /// Adds `number`. The sum must fit.
    #[inline(always)]
    pub fn add(&self, number: &Digits, lanes: B) {
        let mut carry = B::none();
        for (plane, &digit) in self.0.iter().zip(&number.0) {
            let (old, added) = (plane.get(), B::splat(digit) & lanes);
            plane.set(old ^ added ^ carry);
            carry = old.with(old ^ added, carry);
        }
    }

    /// Divides by 2, and returns the lanes in which that left a remainder.
    #[inline(always)]
    pub fn halve(&self, lanes: B) -> B {
        let mut higher = B::none();
        for plane in self.0.iter().rev() {
            higher = plane.replace(plane.get().with(lanes, higher));
        }
        higher & lanes
    }

    #[inline(always)]
    pub fn assign(&self, number: &Digits, lanes: B) {
        for (plane, &digit) in self.0.iter().zip(&number.0) {
            plane.set(plane.get().with(lanes, B::splat(digit)));
        }
    }

    /// Returns the lanes that hold `number` or more. `number` must fit in the counter.
    #[inline(always)]
    pub fn at_least(&self, number: &Digits) -> B {
        let mut is_less = B::none();
        for (plane, &digit) in self.0.iter().zip(&number.0) {
            let digit = B::splat(digit);
            is_less = is_less.with(plane.get() ^ digit, digit);
        }
        !is_less
    }

    /// Returns the lanes that hold `number`, of those that hold no more. This is quicker than
    /// [`Counter::at_least`].
    #[inline(always)]
    pub fn has_reached(&self, number: &Digits) -> B {
        let mut is_less = B::none();
        for (plane, &digit) in self.0.iter().zip(&number.0) {
            is_less = is_less | (B::splat(digit) & !plane.get());
        }
        !is_less
    }

    #[inline(always)]
    pub fn is_zero(&self) -> B {
        let mut digits = B::none();
        for plane in self.0 {
            digits = digits | plane.get();
        }
        !digits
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

#[cfg(test)]
mod tests {
    use super::super::vector::{Portable, WIDE};
    use super::*;

    type Lanes = Portable<WIDE>;

    fn lanes_where(test: impl Fn(u8) -> bool) -> Lanes {
        let word = |word: u8| (0..64).map(|bit| u64::from(test(64 * word + bit)) << bit).sum();
        Portable([0, 1, 2, 3].map(word))
    }

    /// Gives each of the 256 lanes a number that is computed from its index.
    fn planes(number: impl Fn(u8) -> u8) -> [Cell<Lanes>; 8] {
        std::array::from_fn(|place| Cell::new(lanes_where(|lane| number(lane) >> place & 1 == 1)))
    }

    #[test]
    fn counters_agree_with_plain_arithmetic() {
        let is_chosen = |lane: u8| lane % 3 != 1;
        let chosen = lanes_where(is_chosen);
        let check = |change: &dyn Fn(Counter<Lanes>), plain: &dyn Fn(u8) -> u8| {
            let numbers = planes(|lane| lane);
            change(Counter(&numbers));
            assert_eq!(numbers, planes(|lane| if is_chosen(lane) { plain(lane) } else { lane }));
        };
        check(&|counter| counter.add_one(chosen), &|old| old.wrapping_add(1));
        check(&|counter| counter.subtract_one(chosen), &|old| old.wrapping_sub(1));
        let odd = chosen & lanes_where(|lane| lane % 2 == 1);
        check(&|counter| assert_eq!(counter.halve(chosen), odd), &|old| old / 2);
        for number in [0, 1, 6, 77, 128, 255] {
            let digits = &Digits::of(number);
            check(&|counter| counter.add(digits, chosen), &|old| old.wrapping_add(number));
            check(&|counter| counter.assign(digits, chosen), &|_| number);
            let (all, capped) = (planes(|lane| lane), planes(|lane| lane.min(number)));
            assert_eq!(Counter(&all).at_least(digits), lanes_where(|lane| lane >= number));
            assert_eq!(Counter(&capped).has_reached(digits), lanes_where(|lane| lane >= number));
        }
    }
}
