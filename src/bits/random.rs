//! Where a world's randomness comes from. Every stream is named by the seed, the turn and its
//! purpose, so a world carries no generator state from one turn to the next.

const GOLDEN_GAMMA: u64 = 0x9e37_79b9_7f4a_7c15;

/// SplitMix64 (Steele, Lea and Flood, 2014). It is written out here because a seed's result must
/// not change with a dependency.
#[derive(Clone, Copy)]
pub struct Stream(u64);

impl Stream {
    #[inline]
    pub fn of_turn(seed: u64, turn: u64) -> Self {
        Self(mix(seed)).branch(turn)
    }

    /// Gives an unrelated stream for each `name`.
    #[inline(always)]
    pub fn branch(self, name: u64) -> Self {
        Self(mix(self.0 ^ mix(name.wrapping_add(GOLDEN_GAMMA))))
    }

    #[inline(always)]
    pub fn word(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(GOLDEN_GAMMA);
        mix(self.0)
    }

    /// Fills `order` with `numbers`, in an order drawn by Fisher and Yates's method.
    #[inline]
    pub fn shuffle(&mut self, numbers: impl Iterator<Item = u32>, order: &mut [u32]) {
        let (mut stream, mut digits) = (*self, 0);
        for (index, number) in numbers.enumerate() {
            // One word has enough digits for two draws.
            if index % 2 == 0 {
                digits = stream.word();
            }
            let product = u128::from(digits) * (index as u128 + 1);
            let other = (product >> 64) as usize;
            digits = product as u64;
            order[index] = order[other];
            order[other] = number;
        }
        *self = stream;
    }

    /// Each number under `bound` has its fair chance to within 2⁻⁶⁴.
    pub fn below(&mut self, bound: u64) -> u64 {
        ((u128::from(self.word()) * u128::from(bound)) >> 64) as u64
    }
}

#[inline(always)]
fn mix(mut word: u64) -> u64 {
    word = (word ^ (word >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    word = (word ^ (word >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    word ^ (word >> 31)
}

#[cfg(test)]
mod tests {
    use rand::{Rng, SeedableRng};

    #[test]
    fn every_shuffle_is_as_likely() {
        let (mut stream, mut order) = (super::Stream(1), [0; 4]);
        let mut counts = std::collections::HashMap::<_, u32>::new();
        for _ in 0..24_000 {
            stream.shuffle(3..7, &mut order);
            *counts.entry(order).or_default() += 1;
        }
        assert_eq!(counts.len(), 24);
        assert!(counts.values().all(|count| count.abs_diff(1000) < 120), "{counts:?}");
    }

    #[test]
    fn the_stream_is_splitmix64() {
        let mut ours = super::Stream(42);
        let mut theirs = rand_xoshiro::SplitMix64::seed_from_u64(42);
        for _ in 0..100 {
            assert_eq!(ours.word(), theirs.next_u64());
        }
    }
}
