//! Vectors of lanes. Lane `n` is bit `n / WORDS` of word `n % WORDS`, so that rotating the lanes
//! by any amount is one shuffle of the words and one rotation within each.

use std::ops::{BitAnd, BitOr, BitXor, Not};

use bytemuck::{Pod, Zeroable};

/// Words in the vectors of a small world and of any other.
pub const NARROW: usize = 2;
pub const WIDE: usize = 8;

pub trait Bits:
    Pod + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self> + Not<Output = Self>
{
    fn splat(word: u64) -> Self;
    fn add_words(self, other: Self) -> Self;
    fn shift_words_left(self, by: u32) -> Self;
    fn rotate_words_left(self, by: u32) -> Self;
    fn count_in_words(self) -> Self;
    fn rotate_lanes(self, rotation: &Rotation) -> Self;
    fn any(self) -> bool;

    #[inline(always)]
    fn none() -> Self {
        Self::splat(0)
    }

    /// `chosen` in the lanes that are set, and `other` in the rest.
    #[inline(always)]
    fn select(self, chosen: Self, other: Self) -> Self {
        (self & chosen) | (!self & other)
    }

    #[inline(always)]
    fn sum_words(self) -> u64 {
        bytemuck::cast_slice::<Self, u64>(&[self]).iter().sum()
    }
}

/// Moves every lane up by a fixed number, the highest coming round to the bottom.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C, align(64))]
pub struct Rotation {
    /// Where each half word of the result comes from: the form that x86's shuffles take.
    pub sources: [u32; 2 * WIDE],
    /// How far each word of the result then turns left.
    pub turns: [u64; WIDE],
}

impl Rotation {
    pub fn new(words: usize, lanes_up: isize) -> Self {
        let by = lanes_up.rem_euclid(64 * words as isize) as usize;
        let source_word = |word: usize| (word + words - by % words) % words;
        Self {
            sources: std::array::from_fn(|half| (2 * source_word(half / 2) + half % 2) as u32),
            turns: std::array::from_fn(|word| {
                ((by + words - 1 - word % words) / words % 64) as u64
            }),
        }
    }
}

/// Defines the bitwise operators from an expression for each.
macro_rules! bit_operators {
    ($name:ty, |$a:ident, $b:ident| and: $and:expr, or: $or:expr, xor: $xor:expr) => {
        bit_operators!(@ $name, BitAnd, bitand, $a, $b, $and);
        bit_operators!(@ $name, BitOr, bitor, $a, $b, $or);
        bit_operators!(@ $name, BitXor, bitxor, $a, $b, $xor);
        impl std::ops::Not for $name {
            type Output = Self;
            #[inline(always)]
            fn not(self) -> Self {
                self ^ Self::splat(u64::MAX)
            }
        }
    };
    (@ $name:ty, $operator:ident, $method:ident, $a:ident, $b:ident, $body:expr) => {
        impl std::ops::$operator for $name {
            type Output = Self;
            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                let ($a, $b) = (self, other);
                $body
            }
        }
    };
}
#[cfg(target_arch = "x86_64")]
pub(super) use bit_operators;

/// Plain words, for any processor.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(transparent)]
pub struct Portable<const WORDS: usize>(pub [u64; WORDS]);

impl<const WORDS: usize> Portable<WORDS> {
    #[inline(always)]
    fn each(mut self, change: impl Fn(usize, u64) -> u64) -> Self {
        for (index, word) in self.0.iter_mut().enumerate() {
            *word = change(index, *word);
        }
        self
    }
}

macro_rules! portable {
    ($words:expr) => {
        bit_operators!(Portable<$words>, |a, b|
            and: a.each(|index, word| word & b.0[index]),
            or: a.each(|index, word| word | b.0[index]),
            xor: a.each(|index, word| word ^ b.0[index]));

        impl Bits for Portable<$words> {
            #[inline(always)]
            fn splat(word: u64) -> Self {
                Self([word; $words])
            }
            #[inline(always)]
            fn add_words(self, other: Self) -> Self {
                self.each(|index, word| word.wrapping_add(other.0[index]))
            }
            #[inline(always)]
            fn shift_words_left(self, by: u32) -> Self {
                self.each(|_, word| word << by)
            }
            #[inline(always)]
            fn rotate_words_left(self, by: u32) -> Self {
                self.each(|_, word| word.rotate_left(by))
            }
            #[inline(always)]
            fn count_in_words(self) -> Self {
                self.each(|_, word| word.count_ones().into())
            }
            #[inline(always)]
            fn rotate_lanes(self, rotation: &Rotation) -> Self {
                self.each(|index, _| {
                    let source = rotation.sources[2 * index] as usize / 2 % $words;
                    self.0[source].rotate_left(rotation.turns[index] as u32)
                })
            }
            #[inline(always)]
            fn any(self) -> bool {
                self.0 != [0; $words]
            }
        }
    };
}
portable!(NARROW);
portable!(WIDE);

#[cfg(test)]
mod tests {
    use super::*;

    fn lane(number: usize) -> Portable<WIDE> {
        let mut words = [0; WIDE];
        words[number % WIDE] = 1 << (number / WIDE);
        Portable(words)
    }

    #[test]
    fn a_rotation_moves_each_lane_by_its_amount() {
        for by in -520..520 {
            let rotation = Rotation::new(WIDE, by);
            for from in [0, 1, 7, 8, 300, 511] {
                let to = (from as isize + by).rem_euclid(512) as usize;
                assert_eq!(lane(from).rotate_lanes(&rotation), lane(to));
            }
        }
    }
}
