//! Vectors of lanes.
//!
//! The lanes are dealt out to the words in turn, so that shifting them by any amount is one
//! shuffle of the words and one shift within each. With four words, the lanes lie like this:
//!
//! ```text
//!          bit 0   bit 1   bit 2   …   bit 63
//! word 0     0       4       8          252
//! word 1     1       5       9          253
//! word 2     2       6      10          254
//! word 3     3       7      11          255
//! ```

use std::cell::Cell;
use std::ops::{BitAnd, BitOr, BitXor, Not};

use bytemuck::{Pod, Zeroable};

/// The words in the vectors of a very small classic world.
pub const NARROW: usize = 2;
/// The words in any other vector. With 8, AVX2 runs out of registers.
pub const WIDE: usize = 4;

/// A vector, with a bit in each lane.
pub trait Bits:
    Pod + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self> + Not<Output = Self>
{
    /// Whether so few processors use these vectors that a quick build is worth more than speed.
    const IS_FALLBACK: bool;

    fn splat(word: u64) -> Self;
    fn add_words(self, other: Self) -> Self;
    fn shift_words_left(self, by: u32) -> Self;
    fn rotate_words_left(self, by: u32) -> Self;
    fn count_in_words(self) -> Self;
    fn lanes_up(self, by: &Shift) -> Self;
    fn lanes_down(self, by: &Shift) -> Self;
    fn rotate_lanes(self, by: &Rotation) -> Self;
    fn any(self) -> bool;

    /// Runs `work`, which must be inlined, as a function of its own that may use these vectors.
    /// Small functions keep the build quick: as one, the engine takes minutes to compile.
    fn out_of_line<R>(work: impl FnOnce() -> R) -> R;

    /// Asks for memory that will soon be needed.
    #[inline(always)]
    fn prefetch(_vector: &Cell<Self>) {}

    #[inline(always)]
    fn none() -> Self {
        Self::splat(0)
    }

    #[inline(always)]
    fn from_words(words: &[u64; WIDE]) -> Self {
        bytemuck::pod_read_unaligned(&bytemuck::bytes_of(words)[..size_of::<Self>()])
    }

    /// Takes `chosen` in the given `lanes`, and keeps the rest.
    #[inline(always)]
    fn with(self, lanes: Self, chosen: Self) -> Self {
        self ^ ((self ^ chosen) & lanes)
    }

    /// Counts the lanes that are set.
    #[inline(always)]
    fn count(self) -> u64 {
        let mut count = 0;
        for word in bytemuck::cast_slice::<Self, u64>(&[self]) {
            count += u64::from(word.count_ones());
        }
        count
    }

    #[inline(always)]
    fn sum_words(self) -> u64 {
        bytemuck::cast_slice::<Self, u64>(&[self]).iter().sum()
    }
}

/// A number of lanes to move up or down by. Those that pass the end are lost, and zeros come in.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shift {
    pub up: Shuffle,
    pub down: Shuffle,
}

#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C, align(32))]
pub struct Shuffle {
    /// Where each half word of the result comes from: the form that AVX2's shuffle takes.
    pub sources: [u32; 2 * WIDE],
    /// How far each word of the result then shifts, up to 64.
    pub bits: [u64; WIDE],
    /// The same sources, by the byte, for narrow vectors.
    pub source_bytes: [u8; 8 * NARROW],
}

impl Shuffle {
    fn new(words: usize, source: impl Fn(usize) -> usize, lanes: impl Fn(usize) -> usize) -> Self {
        let source = |word: usize| source(word) & (words - 1);
        Self {
            sources: std::array::from_fn(|half| (2 * source(half / 2) + half % 2) as u32),
            bits: std::array::from_fn(|word| (lanes(word & (words - 1)) >> words.ilog2()) as u64),
            source_bytes: std::array::from_fn(|byte| (8 * source(byte / 8) + byte % 8) as u8),
        }
    }
}

impl Shift {
    pub fn new(words: usize, lanes: usize) -> Self {
        let last = words - 1;
        Self {
            up: Shuffle::new(words, |word| word.wrapping_sub(lanes), |word| lanes + last - word),
            down: Shuffle::new(words, |word| word + lanes, |word| lanes + word),
        }
    }
}

/// A number of lanes to move up by. Those that pass the end come in at the start.
#[derive(Clone, Copy, Debug)]
pub struct Rotation(pub Shuffle);

impl Rotation {
    /// A negative number of `lanes` moves them down.
    pub fn new(words: usize, lanes: isize) -> Self {
        let lanes = lanes as usize & (64 * words - 1);
        Self(Shuffle::new(words, |word| word.wrapping_sub(lanes), |word| lanes + words - 1 - word))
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
    fn shuffled_word(self, shuffle: &Shuffle, index: usize) -> u64 {
        self.0[shuffle.sources[2 * index] as usize / 2 % WORDS]
    }
}

/// Each word is written out, since loops and closures here would multiply the time to compile.
macro_rules! portable {
    ($words:expr, $($index:tt)*) => {
        bit_operators!(Portable<$words>, |a, b|
            and: Self([$(a.0[$index] & b.0[$index]),*]),
            or: Self([$(a.0[$index] | b.0[$index]),*]),
            xor: Self([$(a.0[$index] ^ b.0[$index]),*]));

        impl Bits for Portable<$words> {
            const IS_FALLBACK: bool = cfg!(target_arch = "x86_64");

            #[inline(always)]
            fn splat(word: u64) -> Self {
                Self([word; $words])
            }
            #[inline(always)]
            fn add_words(self, other: Self) -> Self {
                Self([$(self.0[$index].wrapping_add(other.0[$index])),*])
            }
            #[inline(always)]
            fn shift_words_left(self, by: u32) -> Self {
                Self([$(self.0[$index] << by),*])
            }
            #[inline(always)]
            fn rotate_words_left(self, by: u32) -> Self {
                Self([$(self.0[$index].rotate_left(by)),*])
            }
            #[inline(always)]
            fn count_in_words(self) -> Self {
                Self([$(self.0[$index].count_ones().into()),*])
            }
            #[inline(always)]
            fn lanes_up(self, by: &Shift) -> Self {
                Self([$(self.shuffled_word(&by.up, $index).unbounded_shl(by.up.bits[$index] as u32)),*])
            }
            #[inline(always)]
            fn lanes_down(self, by: &Shift) -> Self {
                Self([$(self.shuffled_word(&by.down, $index).unbounded_shr(by.down.bits[$index] as u32)),*])
            }
            #[inline(always)]
            fn rotate_lanes(self, Rotation(by): &Rotation) -> Self {
                Self([$(self.shuffled_word(by, $index).rotate_left(by.bits[$index] as u32)),*])
            }
            #[inline(always)]
            fn any(self) -> bool {
                $(self.0[$index])|* != 0
            }
            #[inline(never)]
            fn out_of_line<R>(work: impl FnOnce() -> R) -> R {
                work()
            }
        }
    };
}
portable!(NARROW, 0 1);
portable!(WIDE, 0 1 2 3);

#[cfg(test)]
mod tests {
    use super::*;

    /// Sets one lane, or none if `number` is beyond either end.
    fn lane(number: isize) -> Portable<WIDE> {
        let mut words = [0; WIDE];
        if (0..256).contains(&number) {
            words[number as usize % WIDE] = 1 << (number as usize / WIDE);
        }
        Portable(words)
    }

    #[test]
    fn shifts_and_rotations_move_each_lane_by_their_amount() {
        for by in 0..=256 {
            let shift = Shift::new(WIDE, by as usize);
            for from in [0, 1, 3, 4, 150, 255] {
                assert_eq!(lane(from).lanes_up(&shift), lane(from + by));
                assert_eq!(lane(from).lanes_down(&shift), lane(from - by));
                for by in [by, -by] {
                    let rotated = lane(from).rotate_lanes(&Rotation::new(WIDE, by));
                    assert_eq!(rotated, lane((from + by).rem_euclid(256)));
                }
            }
        }
    }
}
