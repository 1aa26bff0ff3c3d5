//! One method used many times, to show the spread of the estimates that it gives.

use anyhow::Result;

use super::quadrats::{Square, scatter};
use super::recapture::{Trapping, removing_marks};
use crate::bits::Stream;
use crate::simulation::{Change, WorldState};
use crate::stats::{Recapture, density_times_area};

pub const REPEATS: usize = 1000;

/// What a pupil did. A repeat gives one estimate by each of its [`Method::names`].
#[derive(Clone, Debug)]
pub enum Method {
    /// Each repeat draws new quadrats in the same world.
    RandomQuadrats { series: usize, side: u32, number: usize },
    /// The same spots would give the same estimate every time. So each repeat is by someone with
    /// the same taste in spots, who puts each quadrat within half its width of hers. There must be
    /// at least one, and all must be of one size and lie wholly on the grid.
    ChosenQuadrats { series: usize, quadrats: Vec<Square> },
    /// Each repeat marks other animals, and plays another future until the second catch.
    Recapture {
        first: Trapping,
        second: Trapping,
        wait: u64,
        /// What was done to the world between the visits, which is done again in each future.
        changes: Vec<Change>,
    },
}

impl Method {
    /// Her own way comes first, and then any that it is compared with.
    pub fn names(&self) -> &'static [&'static str] {
        match self {
            Self::RandomQuadrats { .. } => &["At random"],
            Self::ChosenQuadrats { .. } => &["Near your spots", "At random"],
            Self::Recapture { .. } => &["Lincoln index", "Chapman's form"],
        }
    }
}

pub struct Repeats {
    /// It is at the turn of the quadrats, or of the first catch.
    world: WorldState,
    method: Method,
    /// For each of the method's names, the estimate of every repeat so far, where it has one.
    estimates: Vec<Vec<Option<f64>>>,
}

impl Repeats {
    pub fn new(mut world: WorldState, method: Method) -> Result<Self> {
        if let Method::Recapture { first, .. } = &method
            && let Some(edit) = removing_marks(&world, first.species)
        {
            world.apply(&edit)?;
        }
        Ok(Self { world, estimates: vec![Vec::new(); method.names().len()], method })
    }

    pub fn finished(&self) -> usize {
        self.estimates[0].len()
    }

    /// Each of the method's names, with its estimates.
    pub fn estimates(&self) -> impl Iterator<Item = (&'static str, &[Option<f64>])> {
        self.method.names().iter().copied().zip(self.estimates.iter().map(Vec::as_slice))
    }

    /// The number that is being estimated.
    pub fn truth(&self) -> u32 {
        self.world.counts()[match self.method {
            Method::RandomQuadrats { series, .. } | Method::ChosenQuadrats { series, .. } => series,
            Method::Recapture { first, .. } => first.species,
        }]
    }

    /// What one more creature in a quadrat adds to an estimate. It is 1 for catches.
    pub fn grain(&self) -> f64 {
        let sampled = match &self.method {
            Method::RandomQuadrats { side, number, .. } => u64::from(*side).pow(2) * *number as u64,
            Method::ChosenQuadrats { quadrats, .. } => quadrats.iter().map(|one| one.area()).sum(),
            Method::Recapture { .. } => 0,
        };
        density_times_area(1, sampled, self.world.size().cells()).unwrap_or(1.0)
    }

    /// Repeats until there are `total`, or until `should_pause` says so after one.
    pub fn advance(&mut self, total: usize, should_pause: &dyn Fn() -> bool) -> Result<()> {
        while self.finished() < total {
            let estimates = self.repeat(&mut super::stream(&self.world, self.finished() as u64))?;
            self.estimates.iter_mut().zip(estimates).for_each(|(all, new)| all.push(new));
            if should_pause() {
                break;
            }
        }
        Ok(())
    }

    fn repeat(&self, stream: &mut Stream) -> Result<Vec<Option<f64>>> {
        let grid = self.world.size();
        Ok(match &self.method {
            &Method::RandomQuadrats { series, side, number } => {
                vec![self.estimate(series, &scatter(grid, side, number, stream))]
            }
            Method::ChosenQuadrats { series, quadrats } => {
                let near: Vec<_> = quadrats.iter().map(|one| one.nudged(grid, stream)).collect();
                let random = scatter(grid, quadrats[0].side, quadrats.len(), stream);
                vec![self.estimate(*series, &near), self.estimate(*series, &random)]
            }
            Method::Recapture { first, second, wait, changes } => {
                let mut world = self.world.try_clone()?;
                world.set_seed(stream.word());
                let (edit, marked) = first.marking(&world);
                world.apply(&edit)?;
                for _ in 0..*wait {
                    world.step(1)?;
                    let turn = world.turn();
                    for change in changes.iter().filter(|change| change.turn == turn) {
                        world.apply(&change.edit)?;
                    }
                }
                let catch = second.catch_with(&world, stream);
                let study = Recapture { marked, caught: catch.caught, recaptured: catch.marked };
                vec![study.lincoln(), Some(study.chapman())]
            }
        })
    }

    fn estimate(&self, series: usize, quadrats: &[Square]) -> Option<f64> {
        let counted = quadrats.iter().map(|one| u64::from(one.counts(&self.world)[series])).sum();
        let sampled = quadrats.iter().map(|one| one.area()).sum();
        density_times_area(counted, sampled, self.world.size().cells())
    }
}
