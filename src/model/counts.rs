//! How many there are of each series.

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
