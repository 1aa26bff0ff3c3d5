use super::dice::Dice;
use super::vector::Bits;

/// A probability, as the first 32 binary digits of a fraction.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Chance(u64);

impl Chance {
    pub const NEVER: Self = Self(0);
    pub const ALWAYS: Self = Self(1 << 32);

    pub fn new(probability: f64) -> Self {
        Self((probability.clamp(0.0, 1.0) * Self::ALWAYS.0 as f64).round() as u64)
    }

    /// Its binary digit at a place after the point, from 0. A chance of 1 has a 1 at every place,
    /// and any other has none past the 32nd.
    pub fn digit(self, place: usize) -> bool {
        self == Self::ALWAYS || (place < 32 && self.0 >> (31 - place) & 1 == 1)
    }

    /// Returns the subset of `lanes` in which an event of this chance happens.
    ///
    /// Each lane draws the digits of a random fraction until one differs from the chance's. That
    /// decides half of the lanes with each digit, so about ten digits decide them all.
    #[inline(always)]
    pub fn happens<B: Bits>(self, lanes: B, dice: &mut Dice<B>) -> B {
        if self == Self::ALWAYS {
            return lanes;
        }
        let (mut digits, mut undecided, mut happened) = (self.0 as u32, lanes, B::none());
        while digits != 0 && undecided.any() {
            let decided = undecided & dice.random_bits();
            happened = happened | (decided & B::splat(u64::from(digits >> 31).wrapping_neg()));
            undecided = undecided & !decided;
            digits <<= 1;
        }
        happened
    }
}

#[cfg(test)]
mod tests {
    use super::super::random::Stream;
    use super::super::vector::{Portable, WIDE};
    use super::*;

    #[test]
    fn a_chance_happens_as_often_as_it_says() {
        let mut dice = Dice::<Portable<WIDE>>::new(Stream::of_turn(1, 1));
        for probability in [0.0, 0.00002, 0.01, 0.2, 0.5, 0.75, 0.999, 1.0] {
            let chance = Chance::new(probability);
            let mut count =
                || chance.happens(Portable([u64::MAX; WIDE]), &mut dice).count_in_words();
            let happened: u64 = (0..10_000).map(|_| count().sum_words()).sum();
            let expected = 2_560_000.0 * probability;
            let margin = 4.0 * (expected * (1.0 - probability)).sqrt();
            assert!((happened as f64 - expected).abs() <= margin, "{probability}: {happened}");
        }
    }
}
