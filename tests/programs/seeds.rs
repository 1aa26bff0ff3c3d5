//! Plays a preset with many seeds, through the library.

use std::ops::Range;

use greenfly::{Simulation, SimulationBuilder};

pub fn preset(name: &str) -> SimulationBuilder {
    Simulation::builder().preset(name)
}

/// Checks that something holds in at least 9 seeds of 10. Each world is given at turn 0.
#[track_caller]
pub fn assert_usually(builder: SimulationBuilder, holds: impl Fn(&mut Simulation) -> bool) {
    let fails = |&seed: &u64| !holds(&mut builder.clone().seed(seed).build().unwrap());
    let failures: Vec<u64> = (1..=10).filter(fails).collect();
    assert!(failures.len() <= 1, "it fails with the seeds {failures:?}");
}

pub fn played(world: &mut Simulation, turns: u64) -> &Simulation {
    world.run(turns).unwrap();
    world
}

/// The mean count of a series over these turns. It is 0 at any turn after the world has stopped.
pub fn mean(world: &Simulation, series: usize, turns: Range<usize>) -> f64 {
    let rows = world.table().skip(turns.start).take(turns.len());
    rows.map(|row| f64::from(row[series])).sum::<f64>() / turns.len() as f64
}
