//! Chooses between the two engines, by the times that they take.
//!
//! The tiles' speed is steady and quick to measure. HashLife starts slowly and may then become
//! millions of times faster, so it gets trials. It keeps playing for as long as the time that it has
//! lost against the tiles is within an allowance.

/// HashLife may lose a share of the time that the tiles would need for the whole run. The closer it
/// has come to their speed, the larger the share.
const TRIAL_SHARES: [f64; 2] = [1.0 / 16.0, 1.0];
/// It may never lose more than this share of the time that the tiles would have needed so far, so
/// a wrong forecast costs less than double.
const MOST_LOST_SHARE: f64 = 0.85;
/// Roughly the seconds that it takes to change one tile from one engine's form to the other's.
const CONVERSION_SECONDS: f64 = 2e-6;
/// A change of engine should cost no more than one part in this many of the time that follows it.
const CONVERSIONS_A_SLICE: f64 = 3.0;
const SHORTEST_TURN_SECONDS: f64 = 0.000_3;

/// All times are in seconds.
#[derive(Default)]
pub struct Chooser {
    tile_time: f64,
    /// The time of one generation on the tiles, when they last played.
    generation_time: f64,
    /// `generation_time` for each tile with life, once measured. It estimates what the tiles would
    /// have needed for HashLife's work.
    time_a_tile: Option<f64>,
    hashlife_time: f64,
    /// The sum, over the generations that HashLife has played, of the tiles with life.
    hashlife_work: f64,
    /// What `hashlife_time` was when the tiles were last measured.
    measured_at: f64,
}

fn shortest_slice(tiles: f64) -> f64 {
    SHORTEST_TURN_SECONDS + CONVERSIONS_A_SLICE * CONVERSION_SECONDS * tiles
}

impl Chooser {
    pub fn tiles_played(&mut self, generations: u64, time: f64) {
        self.tile_time += time;
        self.tiles_measured(generations, time);
    }

    pub fn tiles_measured(&mut self, generations: u64, time: f64) {
        self.generation_time = time / generations.max(1) as f64;
    }

    /// Sets `time_a_tile`, given that `generation_time` was measured on this many tiles with life.
    pub fn price(&mut self, tiles: f64) {
        self.time_a_tile = Some(self.generation_time / tiles.max(1.0));
        self.measured_at = self.hashlife_time;
    }

    pub fn hashlife_played(&mut self, generations: u64, tiles: f64, time: f64) {
        self.hashlife_time += time;
        self.hashlife_work += generations as f64 * tiles;
    }

    /// Returns how long the tiles should play before the choice is made again.
    pub fn tile_slice(&self) -> f64 {
        (self.tile_time / 4.0).max(SHORTEST_TURN_SECONDS)
    }

    /// Returns a power of two of generations that the tiles play within a slice of time. If HashLife takes
    /// over only when a multiple of it is left, its trials meet repeating patterns in the same
    /// phase, and can use each other's results.
    pub fn round_number(&self) -> u64 {
        1 << ((self.tile_slice() / self.generation_time) as u64).max(1).ilog2()
    }

    /// Returns whether HashLife should take over from the tiles.
    pub fn is_trial_due(&self, tiles: f64, generations_left: u64) -> bool {
        // Trials grow, since HashLife may need a long one to get going.
        let trial = shortest_slice(tiles).max(self.lost_time() / 4.0);
        let time_left = self.generation_time * generations_left as f64;
        trial <= (self.allowance(time_left) - self.lost_time()).min(time_left / 2.0)
    }

    /// Returns how long HashLife may play before the tiles are measured again.
    pub fn time_until_measure(&self, tiles: f64) -> f64 {
        // A measure costs about as much as a shortest slice.
        3.0 * (self.measured_at + shortest_slice(tiles)) - self.hashlife_time
    }

    /// Returns how long HashLife may spend on a step of this many generations, before the tiles
    /// take over.
    pub fn time_for_step(&self, step: u64, tiles: f64, generations_left: u64) -> f64 {
        let Some(time_a_tile) = self.time_a_tile else { return f64::INFINITY };
        let on_tiles = |generations: u64| time_a_tile * tiles * generations as f64;
        self.allowance(on_tiles(generations_left)) - self.lost_time()
            + on_tiles(step)
            + CONVERSION_SECONDS * tiles
    }

    fn allowance(&self, time_left_on_tiles: f64) -> f64 {
        let so_far = self.tile_time + self.spared_time();
        let closeness = self.spared_time() / self.hashlife_time.max(f64::MIN_POSITIVE);
        let share = (3.0 * closeness).clamp(TRIAL_SHARES[0], TRIAL_SHARES[1]);
        (share * (so_far + time_left_on_tiles) + SHORTEST_TURN_SECONDS)
            .min(MOST_LOST_SHARE * so_far)
    }

    /// Returns the time that the tiles would have needed for what HashLife has played.
    fn spared_time(&self) -> f64 {
        self.hashlife_work * self.time_a_tile.unwrap_or(0.0)
    }

    /// Returns how much longer HashLife has taken than the tiles would have. It is below 0 if
    /// HashLife has gained time.
    fn lost_time(&self) -> f64 {
        self.hashlife_time - self.spared_time()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const TILES: f64 = 1000.0;
    const TILE_GENERATION: f64 = 0.000_05;

    /// Returns the time that a run takes with made-up engines, over that of the better of them.
    /// `hashlife` gives the time that HashLife needs for its first so many generations.
    fn slowdown(generations: u64, hashlife: impl Fn(f64) -> f64) -> f64 {
        let (mut chooser, mut left, mut learnt, mut step) = (Chooser::default(), generations, 0, 8);
        while left > 0 {
            let count = ((chooser.tile_slice() / TILE_GENERATION) as u64).min(left);
            chooser.tiles_played(count, count as f64 * TILE_GENERATION);
            left -= count;
            if chooser.is_trial_due(TILES, left) {
                chooser.price(TILES);
                while left > 0 {
                    let count = step.min(left);
                    let needed = hashlife((learnt + count) as f64) - hashlife(learnt as f64);
                    let allowed = chooser.time_for_step(count, TILES, left);
                    if needed > allowed {
                        chooser.hashlife_played(0, TILES, allowed.max(0.0));
                        break;
                    }
                    chooser.hashlife_played(count, TILES, needed);
                    (left, learnt, step) = (left - count, learnt + count, 2 * step);
                }
            }
        }
        let best = hashlife(generations as f64).min(generations as f64 * TILE_GENERATION);
        (chooser.tile_time + chooser.hashlife_time) / best
    }

    #[test]
    fn a_pattern_that_never_repeats_loses_little_to_the_trials() {
        for generations in [1000, 100_000, 10_000_000] {
            let slowdown = slowdown(generations, |played| 30.0 * TILE_GENERATION * played);
            assert!(slowdown < 1.15, "{generations}: {slowdown}");
        }
    }

    #[test]
    fn a_pattern_that_hashlife_is_slow_to_learn_takes_under_twice_its_time() {
        for learning in [1e3, 1e4, 1e5, 1e6] {
            let hashlife =
                |played: f64| 5.0 * TILE_GENERATION * learning * (played / learning).ln_1p();
            let slowdown = slowdown(1 << 40, hashlife);
            assert!(slowdown < 2.0, "{learning}: {slowdown}");
        }
    }
}
