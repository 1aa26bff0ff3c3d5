//! A trait that changes no chance, in a small population.

use anyhow::{Result, ensure};
use greenfly::Simulation;
use greenfly::model::Model;
use rayon::prelude::*;

use crate::estimate::Estimate;

/// The founders' levels, and the share of each in `trait_start`.
pub const LEVELS: [(i16, f64); 3] = [(0, 0.125), (7, 0.25), (15, 0.625)];
pub const TURNS_BETWEEN_LOOKS: u64 = 10;
const RUNS: u64 = 4000;

const MODEL: &str = r#"
    size = "8x8"
    edges = "wrap"

    [[species]]
    name = "Snail"
    count = 48
    breed = 1
    death_chance = 0.2
    trait = "Banding"
    trait_start = [0, 7, 7, 15, 15, 15, 15, 15]
"#;

/// For each run, the share of each level at each look, until one level is left.
pub struct Drift(pub Vec<Vec<[f64; 3]>>);

impl Drift {
    /// It fails if a level that no founder had ever shows.
    pub fn play() -> Result<Self> {
        let model = Model::from_toml(MODEL)?;
        Ok(Self((0..RUNS).into_par_iter().map(|seed| run(&model, seed)).collect::<Result<_>>()?))
    }

    /// The mean share of one of the [`LEVELS`] at a look. A run that has ended keeps its last.
    pub fn mean_share(&self, level: usize, look: usize) -> Estimate {
        let shares = self.0.iter().map(|run| run[look.min(run.len() - 1)][level]);
        Estimate::of_mean(&shares.collect::<Vec<_>>())
    }

    /// The share of the runs in which that level takes over.
    pub fn takeovers(&self, level: usize) -> Estimate {
        self.mean_share(level, usize::MAX)
    }
}

fn run(model: &Model, seed: u64) -> Result<Vec<[f64; 3]>> {
    let mut world = Simulation::builder().model(model.clone()).seed(seed).build()?;
    let mut looks = Vec::new();
    loop {
        let (cells, alive) = (world.layer("trait")?, world.counts()[0] as usize);
        let counts = LEVELS.map(|(level, _)| cells.iter().filter(|&&cell| cell == level).count());
        ensure!(alive > 0, "the snails died out with the seed {seed}");
        ensure!(counts.iter().sum::<usize>() == alive, "a new level appeared with the seed {seed}");
        looks.push(counts.map(|count| count as f64 / alive as f64));
        if counts.contains(&alive) {
            return Ok(looks);
        }
        world.run(TURNS_BETWEEN_LOOKS)?;
    }
}
