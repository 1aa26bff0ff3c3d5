//! Compares the engine with a plain program that moves one creature at a time.
//!
//! Between them, the models here change every rule from its default. `GREENFLY_TEST_RUNS=1000`
//! makes the comparison finer. Several thousand runs show the limits in `docs/reference/rules.md`.

#[path = "../../../benches/plain_web/model.rs"]
#[allow(dead_code)]
mod model;
#[path = "../../../benches/plain_web/world.rs"]
mod world;

use super::*;
use crate::model::{Ages, Birth};

/// The turns at which the counts are compared.
const TURNS: [u64; 3] = [1, 3, 7];

/// The standard errors by which two figures may differ.
const TOLERANCE: f64 = 4.5;

fn plain_model(model: &Model) -> model::Model {
    let list = |numbers: &[usize]| numbers.iter().map(|n| format!("{n},")).collect::<String>();
    let Size { width, height } = model.size;
    let mut words = format!("width={width} height={height} neighbours={}", model.neighbours);
    words += &format!(" edges={:?} order={}", model.edges, list(&model.species_in_order()));
    words += if model.ages == Ages::Mixed { " ages=mixed" } else { "" };
    if let Some(plants) = &model.plants {
        let (cover, regrow, chance) = (&plants.cover, plants.regrow, &plants.regrow_chance);
        words += &format!(" cover={cover} regrow={regrow} regrow_chance={chance}");
    }
    for (index, (species, count)) in model.species.iter().zip(model.scattered()).enumerate() {
        let starve = species.starve.unwrap_or(0);
        let pairs = [
            ("count", count.to_string()),
            ("eats", list(&model.prey_of(index).collect::<Vec<_>>())),
            ("grazes", model.grazes(index).to_string()),
            ("move", format!("{:?}", species.movement)),
            ("catch_chance", species.catch_chance.to_string()),
            ("starve", starve.to_string()),
            ("meal", species.meal.unwrap_or(starve).to_string()),
            ("breed", species.breed.unwrap_or(255).to_string()),
            ("breed_chance", species.breed_chance.to_string()),
            ("breed_reserve", species.breed_reserve.to_string()),
            ("share_reserve", species.share_reserve.to_string()),
            ("birth", if species.birth == Birth::Behind { "behind" } else { "beside" }.to_owned()),
            ("mutates_to", species.mutates_to.unwrap_or(0).to_string()),
            ("mutation_chance", species.mutation_chance.to_string()),
            ("lifespan", species.lifespan.unwrap_or(0).to_string()),
            ("death_chance", species.death_chance.to_string()),
        ];
        words += " species";
        words.extend(pairs.map(|(key, value)| format!(" {key}={value}")));
    }
    model::Model::new(&words.to_lowercase())
}

/// Plays one run, and lists each count at each of the turns.
fn one_run(mut step: impl FnMut() -> Vec<f64>) -> Vec<f64> {
    let rows = (1..=TURNS[TURNS.len() - 1]).map(|turn| (turn, step()));
    rows.filter(|(turn, _)| TURNS.contains(turn)).flat_map(|(_, counts)| counts).collect()
}

/// Returns the mean and the variance of one count over the runs, each with its squared error.
fn mean_and_variance(runs: &[Vec<f64>], column: usize) -> [(f64, f64); 2] {
    let count = runs.len() as f64;
    let mean = runs.iter().map(|run| run[column]).sum::<f64>() / count;
    let moment =
        |power| runs.iter().map(|run| (run[column] - mean).powi(power)).sum::<f64>() / count;
    [(mean, moment(2) / count), (moment(2), (moment(4) - moment(2).powi(2)) / count)]
}

fn agrees(top: &str, species: &[&str]) {
    let runs = std::env::var("GREENFLY_TEST_RUNS").map_or(100, |runs| runs.parse().unwrap());
    let model = super::model(&format!("size = '7x66';{top}"), species);
    let plain_model = plain_model(&model);
    let play_plainly = |seed| {
        let mut world = world::World::new(&plain_model, seed);
        one_run(|| {
            world.step();
            world.counts().into_iter().map(|count| count as f64).collect()
        })
    };
    let expected: Vec<_> = (0..runs).map(play_plainly).collect();
    for arrangement in Arrangement::ALL {
        let empty = arrangement.empty(&model, 0);
        let should_pack = arrangement == Arrangement::Usual && model.neighbours == 4;
        assert_eq!(empty.engine.layout.is_packed, should_pack);
        assert_eq!(empty.useful_threads() > 1, arrangement == Arrangement::Banded);
        let play = |seed| {
            let mut world = Ecosystem { seed, ..empty.clone() }.with_founders(&model).unwrap();
            one_run(|| {
                world.step();
                world.counts().iter().map(|&count| count.into()).collect()
            })
        };
        let found: Vec<_> = (0..runs).map(play).collect();
        for column in 0..found[0].len() {
            let [ours, theirs] = [&found, &expected].map(|runs| mean_and_variance(runs, column));
            for ((ours, our_error), (theirs, their_error)) in ours.into_iter().zip(theirs) {
                assert!(
                    (ours - theirs).abs() <= TOLERANCE * (our_error + their_error).sqrt(),
                    "{arrangement:?}, column {column}: {ours} against {theirs}"
                );
            }
        }
    }
}

#[test]
fn the_classic_rules() {
    agrees("", &["count = '30%';breed = 3", "count = '5%';breed = 5;starve = 3;eats = ['A']"]);
}

#[test]
fn a_wrapped_ocean_with_births_behind() {
    let fish = "count = '45%';move = 'roam';breed = 3;birth = 'behind'";
    let shark = "count = '9%';move = 'roam';breed = 4;birth = 'behind';starve = 3;eats = ['A']";
    agrees("edges = 'wrap';ages = 'mixed';order = ['A', 'B']", &[fish, shark]);
}

#[test]
fn a_meadow_with_reserves_and_chances() {
    let rabbit = "count = '25%';eats = ['P'];move = 'roam';starve = 7;meal = 3;breed = 2;\
        breed_chance = 0.6;breed_reserve = 4;share_reserve = true";
    let fox = "count = '8%';eats = ['A'];catch_chance = 0.4;move = 'roam';starve = 12;meal = 5;\
        breed = 3;breed_chance = 0.3;breed_reserve = 9;share_reserve = true;lifespan = 11";
    let plants = "[plants];name = 'P';cover = 0.6;regrow = 3;regrow_chance = 0.7";
    agrees(&format!("edges = 'wrap';ages = 'mixed';{plants}"), &[rabbit, fox]);
}

#[test]
fn mutants_that_are_hunted_by_their_parents() {
    let parent = "count = '30%';move = 'roam';eats = ['B'];birth = 'behind';breed = 1;starve = 9;\
        meal = 3;share_reserve = true;mutates_to = 'B';mutation_chance = 0.6;death_chance = 0.1";
    let mutant =
        "count = '5%';move = 'stay';breed = 2;starve = 5;mutates_to = 'A';mutation_chance = 0.3";
    agrees("order = ['A', 'B']", &[parent, mutant]);
}

#[test]
fn three_species_that_chase_each_other_diagonally() {
    let species = [
        "count = '20%';eats = ['B'];breed = 2;catch_chance = 0.5;death_chance = 0.1",
        "count = '20%';eats = ['C'];breed = 2;move = 'roam';birth = 'behind';lifespan = 6",
        "count = '20%';eats = ['A', 'B'];breed = 3;move = 'stay';catch_chance = 0.3;starve = 4",
    ];
    agrees("neighbours = 8;edges = 'wrap';order = ['B', 'A', 'C']", &species);
}

#[test]
fn mutants_and_omnivores_between_walls() {
    let species = [
        "count = '20%';eats = ['P'];starve = 9;breed = 2;share_reserve = true;\
            mutates_to = 'B';mutation_chance = 0.3",
        "count = '10%';eats = ['P'];move = 'stay';starve = 3;breed = 2;death_chance = 0.05;\
            mutates_to = 'A';mutation_chance = 0.2",
        "count = '10%';eats = ['A', 'P'];catch_chance = 0.4;starve = 10;meal = 2;breed = 2;\
            birth = 'behind';breed_reserve = 6;share_reserve = true;breed_chance = 0.8;\
            mutates_to = 'A';mutation_chance = 0.4",
    ];
    agrees("neighbours = 8;[plants];name = 'P';regrow = 2", &species);
}

/// Each row and each column must hold its fair share of the creatures, wherever tiles and bands
/// end.
#[test]
fn a_wrapped_grid_is_the_same_everywhere() {
    let species = ["count = '50%';move = 'roam';breed = 1;birth = 'behind';death_chance = 0.4"];
    let model = super::model("size = '13x38';edges = 'wrap'", &species);
    for arrangement in Arrangement::ALL {
        let mut world = arrangement.empty(&model, 1).with_founders(&model).unwrap();
        let (mut columns, mut rows) = ([0.0; 13], [0.0; 38]);
        for _ in 0..3000 {
            world.step();
            for at in
                model.size.positions().filter(|&at| world.occupant(at) != Some(Occupant::Empty))
            {
                columns[at.x as usize] += 1.0;
                rows[at.y as usize] += 1.0;
            }
        }
        for sums in [&columns[..], &rows[..]] {
            let mean = sums.iter().sum::<f64>() / sums.len() as f64;
            let is_fair = |sum: &f64| (sum - mean).abs() < 4.0 * mean.sqrt();
            assert!(mean > 10_000.0 && sums.iter().all(is_fair), "{arrangement:?}: {sums:?}");
        }
    }
}
