//! Keeps each of a plan's lands once, however many combinations have it.

use std::collections::HashMap;
use std::sync::Arc;

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};

use crate::grid::Size;
use crate::machine::check_memory;
use crate::model::Land;
use crate::sweep::plan::Combination;

/// Each land has its place in the order of first use.
pub struct Lands(HashMap<Arc<Land>, usize>);

#[derive(Serialize, Deserialize)]
pub struct StoredLand {
    width: u32,
    height: u32,
    /// A digit for each place, row by row: its habitat's index, or 8 for rock.
    codes: String,
}

impl Lands {
    pub fn of(combinations: &[Combination]) -> Self {
        let mut places = HashMap::new();
        for land in combinations.iter().filter_map(|combination| combination.model.land.clone()) {
            let count = places.len();
            places.entry(land).or_insert(count);
        }
        Self(places)
    }

    pub fn index_of(&self, land: &Arc<Land>) -> Option<usize> {
        self.0.get(land).copied()
    }

    pub fn stored(&self) -> Result<Vec<StoredLand>> {
        check_memory(self.0.keys().map(|land| 2 * land.size.cells()).sum())?;
        let mut lands: Vec<_> = self.0.iter().collect();
        lands.sort_by_key(|(_, place)| **place);
        let store = |(land, _): (&Arc<Land>, _)| StoredLand {
            width: land.size.width,
            height: land.size.height,
            codes: land.rows().flatten().map(|code| char::from(b'0' + code)).collect(),
        };
        Ok(lands.into_iter().map(store).collect())
    }
}

impl StoredLand {
    pub fn restore_all(lands: Vec<Self>) -> Result<Vec<Arc<Land>>> {
        let restore = |Self { width, height, codes }| {
            let (size, mut codes) = (Size::new(width, height), codes.into_bytes());
            codes.iter_mut().for_each(|digit| *digit = digit.wrapping_sub(b'0'));
            let is_whole = size.check_limits().is_ok() && size.cells() == codes.len() as u64;
            ensure!(is_whole && codes.iter().all(|&code| code <= Land::ROCK), "a land is wrong");
            Ok(Arc::new(Land::new(size, codes)))
        };
        lands.into_iter().map(restore).collect()
    }
}
