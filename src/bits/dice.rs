//! Random bits, and fair choices of direction, for each lane.

use super::directions::Directions;
use super::random::Stream;
use super::vector::Bits;

/// The number of vectors that it takes to store a [`Dice`].
pub const DICE_VECTORS: usize = 4;

#[derive(Clone)]
pub struct Dice<B> {
    /// A xoroshiro128++ generator (Blackman and Vigna, 2019) in each word.
    state: [B; 2],
    /// Results that nobody has used, kept for lanes that must roll again.
    spare: Roll<B>,
}

impl<B: Bits> Dice<B> {
    #[inline(always)]
    pub fn new(mut stream: Stream) -> Self {
        let mut state = [B::none(); 2];
        for word in bytemuck::cast_slice_mut::<B, u64>(&mut state) {
            *word = stream.word();
        }
        Self { state, spare: Roll { axis: !B::none(), side: !B::none() } }
    }

    #[inline(always)]
    pub fn from_vectors([first, second, axis, side]: [B; DICE_VECTORS]) -> Self {
        Self { state: [first, second], spare: Roll { axis, side } }
    }

    #[inline(always)]
    pub fn into_vectors(self) -> [B; DICE_VECTORS] {
        [self.state[0], self.state[1], self.spare.axis, self.spare.side]
    }

    #[inline(always)]
    pub fn random_bits(&mut self) -> B {
        let [first, second] = self.state;
        let mixed = first ^ second;
        self.state = [
            first.rotate_words_left(49) ^ mixed ^ mixed.shift_words_left(21),
            mixed.rotate_words_left(28),
        ];
        first.add_words(second).rotate_words_left(17).add_words(first)
    }

    #[inline(always)]
    pub fn roll(&mut self) -> Roll<B> {
        Roll { axis: self.random_bits(), side: self.random_bits() }
    }

    /// Rolls for the lanes of `users` alone, so that each can take [`Roll::one_of`] its
    /// `options` fairly. Four results do not divide among three options, so there the fourth is
    /// swapped for the spare, and rolled again only if that is a fourth too.
    #[inline(always)]
    pub fn roll_to_choose(&mut self, users: B, options: Directions<B>) -> Roll<B> {
        let mut roll = self.roll();
        let of_three = users & options.exactly_three();
        let restocked = !users & self.spare.is_fourth();
        roll.swap(&mut self.spare, of_three & roll.is_fourth() | restocked);
        while (of_three & roll.is_fourth()).any() {
            roll.swap(&mut self.roll(), of_three & roll.is_fourth());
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
    #[inline(always)]
    fn is_fourth(self) -> B {
        self.axis & self.side
    }

    #[inline(always)]
    fn swap(&mut self, other: &mut Self, lanes: B) {
        let (axis, side) = ((self.axis ^ other.axis) & lanes, (self.side ^ other.side) & lanes);
        *self = Self { axis: self.axis ^ axis, side: self.side ^ side };
        *other = Self { axis: other.axis ^ axis, side: other.side ^ side };
    }

    /// Chooses one of the four directions.
    #[inline(always)]
    pub fn direction(self) -> Directions<B> {
        let Self { axis, side } = self;
        Directions([axis & side, axis & !side, !axis & side, !axis & !side])
    }

    /// Chooses one of `options`, where there are any. Of three options, an `axis` of 0 chooses the
    /// two that are opposite each other.
    #[inline(always)]
    pub fn one_of(self, options: Directions<B>) -> Directions<B> {
        let [up, down, left, right] = options.0;
        let vertical = (up | down) & (!(left | right) | (self.axis ^ (up & down)));
        let upward = up & (!down | self.side);
        let leftward = left & (!right | self.side);
        Directions([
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

    use super::super::vector::{Portable, WIDE};
    use super::*;

    type Lanes = Portable<WIDE>;

    #[test]
    fn each_word_is_xoroshiro128_plus_plus() {
        let mut dice = Dice::from_vectors([3, 5, 0, 0].map(Lanes::splat));
        let seed = (5_u128 << 64 | 3).to_le_bytes();
        let mut theirs = rand_xoshiro::Xoroshiro128PlusPlus::from_seed(seed);
        for _ in 0..100 {
            assert_eq!(dice.random_bits(), Lanes::splat(theirs.next_u64()));
        }
    }

    fn count(lanes: Lanes) -> u64 {
        lanes.count_in_words().sum_words()
    }

    fn options_in(set: u32) -> Directions<Lanes> {
        Directions(
            [0, 1, 2, 3]
                .map(|direction| Lanes::splat(u64::from(set >> direction & 1).wrapping_neg())),
        )
    }

    #[test]
    fn every_set_of_options_is_chosen_from_evenly() {
        let (nobody, everyone) = (Lanes::none(), !Lanes::none());
        let mut dice = Dice::<Lanes>::new(Stream::of_turn(1, 1));
        for (set, with_spares) in (0_u32..16).flat_map(|set| [(set, false), (set, true)]) {
            let (options, mut counts) = (options_in(set), [0; 4]);
            for _ in 0..2000 {
                if with_spares {
                    dice.roll_to_choose(nobody, options);
                }
                let chosen = dice.roll_to_choose(everyone, options).one_of(options);
                counts =
                    std::array::from_fn(|direction| counts[direction] + count(chosen.0[direction]));
            }
            assert_eq!(counts.iter().sum::<u64>(), if set == 0 { 0 } else { 512_000 });
            for (count, open) in counts.into_iter().zip(options.0.map(Lanes::any)) {
                let (fair, margin) = if open { (512_000 / set.count_ones(), 1500) } else { (0, 0) };
                assert!(count.abs_diff(fair.into()) <= margin, "{set:04b}: {counts:?}");
            }
        }
    }

    #[test]
    fn a_choice_tells_nothing_of_the_next_in_its_lane() {
        let mut dice = Dice::<Lanes>::new(Stream::of_turn(1, 2));
        let (three, mut pairs) = (options_in(0b0111), [[0; 3]; 3]);
        for _ in 0..3600 {
            dice.roll_to_choose(Lanes::none(), three);
            let [first, second] =
                [(); 2].map(|()| dice.roll_to_choose(!Lanes::none(), three).one_of(three).0);
            for pair in 0..9 {
                pairs[pair / 3][pair % 3] += count(first[pair / 3] & second[pair % 3]);
            }
        }
        assert!(
            pairs.as_flattened().iter().all(|count| count.abs_diff(102_400) < 1300),
            "{pairs:?}"
        );
    }
}
