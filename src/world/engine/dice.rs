//! Fair choices of direction, a lane at a time.

use super::bits::Bits;
use super::random::Stream;
use super::ways::Ways;

/// Vectors of storage that a [`Dice`] takes.
pub const DICE_VECTORS: usize = 2;

/// A xoroshiro128++ generator (Blackman and Vigna, 2019) in each word.
pub struct Dice<B>(pub [B; DICE_VECTORS]);

impl<B: Bits> Dice<B> {
    #[inline(always)]
    pub fn new(mut stream: Stream) -> Self {
        let mut state = [B::none(); DICE_VECTORS];
        for word in bytemuck::cast_slice_mut::<B, u64>(&mut state) {
            *word = stream.word();
        }
        Self(state)
    }

    #[inline(always)]
    fn coins(&mut self) -> B {
        let [first, second] = self.0;
        let mixed = first ^ second;
        self.0 = [
            first.rotate_words_left(49) ^ mixed ^ mixed.shift_words_left(21),
            mixed.rotate_words_left(28),
        ];
        first.add_words(second).rotate_words_left(17).add_words(first)
    }

    #[inline(always)]
    pub fn roll(&mut self) -> Roll<B> {
        Roll { axis: self.coins(), side: self.coins() }
    }

    /// A roll with which each of `choosers` can take [`Roll::one_of`] its `options` fairly. Four
    /// results do not divide among three options, so there the fourth is rolled again.
    #[inline(always)]
    pub fn roll_to_choose(&mut self, choosers: B, options: Ways<B>) -> Roll<B> {
        let mut roll = self.roll();
        let mut void = choosers & options.exactly_three() & roll.axis & roll.side;
        while void.any() {
            let again = self.roll();
            roll.axis = void.select(again.axis, roll.axis);
            roll.side = void.select(again.side, roll.side);
            void = void & again.axis & again.side;
        }
        roll
    }
}

/// Two random bits for each lane.
#[derive(Clone, Copy)]
pub struct Roll<B> {
    axis: B,
    side: B,
}

impl<B: Bits> Roll<B> {
    /// One of the four directions.
    #[inline(always)]
    pub fn direction(self) -> Ways<B> {
        let Self { axis, side } = self;
        Ways([axis & side, axis & !side, !axis & side, !axis & !side])
    }

    /// One of `options`, where there are any. Of three, an `axis` of 0 means the opposite pair.
    #[inline(always)]
    pub fn one_of(self, options: Ways<B>) -> Ways<B> {
        let [up, down, left, right] = options.0;
        let vertical = (up | down) & (!(left | right) | (self.axis ^ (up & down)));
        let upward = up & (!down | self.side);
        let leftward = left & (!right | self.side);
        Ways([
            vertical & upward,
            vertical & !upward,
            !vertical & leftward,
            !vertical & !leftward & right,
        ])
    }
}

#[cfg(test)]
mod tests {
    use rand::{Rng, SeedableRng};

    use super::super::bits::{Portable, WIDE};
    use super::*;

    type Lanes = Portable<WIDE>;

    #[test]
    fn each_word_is_xoroshiro128_plus_plus() {
        let mut dice = Dice([Lanes::splat(3), Lanes::splat(5)]);
        let seed = (5_u128 << 64 | 3).to_le_bytes();
        let mut theirs = rand_xoshiro::Xoroshiro128PlusPlus::from_seed(seed);
        for _ in 0..100 {
            assert_eq!(dice.coins(), Lanes::splat(theirs.next_u64()));
        }
    }

    #[test]
    fn every_set_of_options_is_chosen_from_evenly() {
        let everyone = !Lanes::none();
        let mut dice = Dice::<Lanes>::new(Stream::of_turn(1, 1));
        for set in 0_u32..16 {
            let open = [0, 1, 2, 3].map(|way| set >> way & 1 == 1);
            let options = Ways(open.map(|open| if open { everyone } else { Lanes::none() }));
            let mut counts = [0; 4];
            for _ in 0..1000 {
                let chosen = dice.roll_to_choose(everyone, options).one_of(options);
                for (count, lanes) in counts.iter_mut().zip(chosen.0) {
                    *count += lanes.count_in_words().sum_words();
                }
            }
            assert_eq!(counts.iter().sum::<u64>(), if set == 0 { 0 } else { 512_000 });
            for (count, open) in counts.into_iter().zip(open) {
                let (fair, margin) = if open { (512_000 / set.count_ones(), 1500) } else { (0, 0) };
                assert!(count.abs_diff(fair.into()) <= margin, "{set:04b}: {counts:?}");
            }
        }
    }
}
