//! How many there are of each series, and what has changed that.

use std::ops::{Deref, DerefMut};

/// Eight species and the plants.
pub const MAX_SERIES: usize = 9;

/// A row of a Table: the count of each species, and then of the plants.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[doc(hidden)]
pub struct Counts {
    values: [u32; MAX_SERIES],
    length: u32,
}

impl Counts {
    #[inline]
    pub fn new(counts: &[u32]) -> Self {
        let mut values = [0; MAX_SERIES];
        values[..counts.len()].copy_from_slice(counts);
        Self { values, length: counts.len() as u32 }
    }
}

impl Deref for Counts {
    type Target = [u32];

    #[inline]
    fn deref(&self) -> &[u32] {
        &self.values[..self.length as usize]
    }
}

impl DerefMut for Counts {
    #[inline]
    fn deref_mut(&mut self) -> &mut [u32] {
        &mut self.values[..self.length as usize]
    }
}

/// The births and deaths of one species, or of the plants, over all the turns played.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tally {
    /// Those born as this species, or the plants that grew.
    pub births: u64,
    /// Those that were eaten.
    pub eaten: u64,
    /// Those that died with no reserve.
    pub starved: u64,
    /// Those that reached their lifespan, and had not starved.
    pub died_of_age: u64,
    /// Those that died by `death_chance`, and of nothing else.
    pub died_by_chance: u64,
    #[doc(hidden)]
    pub culled: u64,
    #[doc(hidden)]
    pub released: u64,
}

#[doc(hidden)]
impl Tally {
    /// The order is that of saved worlds.
    pub fn fields(&mut self) -> [&mut u64; 7] {
        let Self { births, eaten, starved, died_of_age, died_by_chance, culled, released } = self;
        [births, eaten, starved, died_of_age, died_by_chance, culled, released]
    }
}

/// A tally for each series. Those beyond the model's series stay at 0.
pub type Totals = [Tally; MAX_SERIES];
