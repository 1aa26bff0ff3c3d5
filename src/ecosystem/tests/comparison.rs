//! Compares the engine's means and spreads with those of the plain reference, which moves one
//! creature at a time.
//!
//! `GREENFLY_TEST_RUNS=1000` makes the comparison finer. Several thousand runs show the limits in
//! `docs/reference/rules.md`.

#[path = "../../../benches/reference/arguments.rs"]
mod arguments;
#[path = "../../../benches/reference/plain/mod.rs"]
#[allow(dead_code)]
mod plain;

use arguments::arguments;

use super::pictures::BOTH_ORDERS;
use super::*;
use crate::model::{self, Holding};

/// The turns at which the figures are compared.
const TURNS: [u64; 3] = [1, 3, 7];

/// The standard errors by which two figures may differ.
const TOLERANCE: f64 = 4.5;

/// For each run, each figure at each of the turns.
type Runs = Vec<Vec<f64>>;

/// Compares one model, on every arrangement.
#[track_caller]
pub fn agrees(top: &str, species: &[&str]) {
    compare(&super::model(&format!("size = '7x66';{top}"), species), &Arrangement::ALL);
}

/// Compares a model with 4 and 8 neighbours, and in both orders. It also shows that the comparison
/// would notice if any one of the reference's `keys` were ignored.
#[track_caller]
pub fn agrees_in_every_way(top: &str, species: &[&str], keys: &[&str]) {
    // Species that act in turn have more phases, whose bands need a taller grid.
    for (order, size) in BOTH_ORDERS.into_iter().zip(["5x100", "7x66"]) {
        let edges = if order.is_empty() { ["wrap", "walls"] } else { ["walls", "wrap"] };
        for (neighbours, edges) in [4, 8].into_iter().zip(edges) {
            let grid = format!("size = '{size}';edges = '{edges}';neighbours = {neighbours}");
            let model = super::model(&format!("{grid};{order};{top}"), species);
            // Bands use few lanes, and so are slow. Each order and each neighbourhood has them once.
            let is_banded = order.is_empty() == (neighbours == 4);
            let found = compare(&model, &Arrangement::ALL[..2 + usize::from(is_banded)]);
            for key in keys.iter().filter(|_| order.is_empty() && neighbours == 4) {
                let expected = play_plainly(&without(key, &arguments(&model)));
                assert!(difference(&found, &expected).is_some(), "{key} makes no difference");
            }
        }
    }
}

/// Gives a key its default. The keys that decide which figures there are get one that keeps them.
fn without(key: &str, words: &str) -> String {
    let default = |word| match word {
        "scattered" | "trait_start" => format!("{word}=0"),
        _ => String::new(),
    };
    let words = words.split(' ').map(|word| match word.split_once('=') {
        Some((found, _)) if found == key => default(found),
        _ => word.to_owned(),
    });
    words.collect::<Vec<_>>().join(" ")
}

/// Returns the runs of the first arrangement.
#[track_caller]
fn compare(model: &Model, arrangements: &[Arrangement]) -> Runs {
    let (expected, mut all) = (play_plainly(&arguments(model)), Vec::new());
    for &arrangement in arrangements {
        let found = play(model, arrangement);
        if let Some(difference) = difference(&found, &expected) {
            panic!("{arrangement:?}, {difference}\n{}", model.to_toml());
        }
        all.push(found);
    }
    all.swap_remove(0)
}

fn seeds() -> std::ops::Range<u64> {
    0..std::env::var("GREENFLY_TEST_RUNS").map_or(100, |runs| runs.parse().unwrap())
}

fn play(model: &Model, arrangement: Arrangement) -> Runs {
    let empty = arrangement.empty(model, 0);
    let should_pack = arrangement == Arrangement::Usual && model.neighbours == 4;
    assert_eq!(empty.engine.layout.is_packed, should_pack);
    assert_eq!(empty.useful_threads() > 1, arrangement == Arrangement::Banded);
    let start = |seed| Ecosystem { seed, ..empty.clone() }.with_founders(model).unwrap();
    seeds().map(|seed| one_run(start(seed), Ecosystem::step, figures)).collect()
}

fn play_plainly(words: &str) -> Runs {
    let model = plain::Model::new(words);
    let start = |seed| plain::World::new(&model, seed);
    seeds().map(|seed| one_run(start(seed), plain::World::step, plain::World::figures)).collect()
}

fn one_run<W>(mut world: W, step: fn(&mut W), figures: fn(&W) -> Vec<f64>) -> Vec<f64> {
    let mut run = Vec::new();
    for turn in 1..=TURNS[TURNS.len() - 1] {
        step(&mut world);
        if TURNS.contains(&turn) {
            run.extend(figures(&world));
        }
    }
    run
}

/// Lists what [`plain::World::figures`] does.
fn figures(world: &Ecosystem) -> Vec<f64> {
    let mut figures: Vec<f64> = world.counts().iter().map(|&count| count.into()).collect();
    for species in 0..world.engine.rules.species.len() {
        if let Some(levels) = world.levels(species) {
            let sum: u32 = (0..).zip(levels).map(|(level, count)| level * count).sum();
            figures.push(f64::from(sum) / figures[species].max(1.0));
        }
        if world.engine.rules.habitats > 1 {
            let in_first = Cells { holding: Holding::Series(species), habitats: 1 };
            figures.push(world.count(in_first).into());
        }
    }
    figures
}

/// Describes the first mean or variance that differs by more than chance allows.
fn difference(found: &Runs, expected: &Runs) -> Option<String> {
    assert_eq!(found[0].len(), expected[0].len());
    let per_turn = found[0].len() / TURNS.len();
    for column in 0..found[0].len() {
        let [ours, theirs] = [found, expected].map(|runs| mean_and_variance(runs, column));
        for (index, name) in ["mean", "variance"].into_iter().enumerate() {
            let ((ours, our_error), (theirs, their_error)) = (ours[index], theirs[index]);
            if (ours - theirs).abs() > TOLERANCE * (our_error + their_error).sqrt() {
                let (turn, figure) = (TURNS[column / per_turn], column % per_turn);
                return Some(format!(
                    "turn {turn}, {name} of figure {figure}: {ours}, not {theirs}"
                ));
            }
        }
    }
    None
}

/// Returns the mean and the variance of one figure over the runs, each with its squared error.
fn mean_and_variance(runs: &Runs, column: usize) -> [(f64, f64); 2] {
    let count = runs.len() as f64;
    let mean = runs.iter().map(|run| run[column]).sum::<f64>() / count;
    let moment =
        |power| runs.iter().map(|run| (run[column] - mean).powi(power)).sum::<f64>() / count;
    [(mean, moment(2) / count), (moment(2), (moment(4) - moment(2).powi(2)).max(0.0) / count)]
}
