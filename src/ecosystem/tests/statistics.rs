//! Models that the engine and the plain reference must agree on. Between them, they change every
//! rule from its default.

use super::comparison::{agrees, agrees_in_every_way};
use super::*;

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

#[test]
fn rivals_and_a_hunter_that_they_can_escape() {
    let species = [
        "count = '25%';move = 'roam';breed = 2;escape_chance = 0.6;death_chance = 0.15",
        "count = '20%';breed = 1;birth = 'scatter';starve = 9;share_reserve = true;lifespan = 5",
        "count = '10%';eats = ['A', 'B'];move = 'roam';move_chance = 0.1;catch_chance = 0.8;\
            breed = 3;birth = 'behind';starve = 4",
    ];
    agrees_in_every_way("ages = 'mixed'", &species, &["order", "escape_chance", "birth"]);
}

#[test]
fn grazers_that_are_eaten_after_their_meal() {
    let species = [
        "count = '30%';eats = ['P'];move = 'roam';move_chance = 0.4;starve = 4;meal = 2;breed = 3;\
            escape_chance = 0.3;mutates_to = 'B';mutation_chance = 0.3",
        "count = '10%';eats = ['A', 'P'];starve = 3;breed = 2;birth = 'behind';offspring = 'A';\
            mutates_to = 'C';mutation_chance = 0.3",
        "count = '5%';eats = ['P'];move = 'stay';breed = 'none';death_chance = 0.1",
    ];
    let plants = "[plants];name = 'P';cover = 0.7;regrow = 2;regrow_chance = 0.6";
    agrees_in_every_way(plants, &species, &["move_chance", "offspring"]);
}

#[test]
fn an_epidemic_with_immunity_that_wanes() {
    let species = [
        "count = '45%';move = 'roam';breed = 3;birth = 'behind';starve = 9",
        "count = '6%';breed = 'none';infects = ['A'];infect_chance = 0.3;starve = 5;\
            becomes = 'C';after = 3;become_chance = 0.6;death_chance = 0.05",
        "count = '10%';move = 'stay';breed = 2;birth = 'scatter';offspring = 'A';becomes = 'A';\
            become_chance = 0.2",
    ];
    let keys = ["infects", "infect_chance", "becomes", "after", "become_chance", "offspring"];
    agrees_in_every_way("", &species, &keys);
}

#[test]
fn parasites_of_parasites() {
    let species = [
        "count = '40%';breed = 2;starve = 12;share_reserve = true",
        "count = '8%';move = 'stay';breed = 'none';becomes = 'C';after = 2;lifespan = 6;\
            infects = ['C'];infects_as = 'A';infect_chance = 0.2;starve = 3",
        "count = '8%';move = 'roam';breed = 'none';infects = ['A', 'B'];infects_as = 'B';\
            infect_chance = 0.3;lifespan = 4;eats = ['A'];catch_chance = 0.2;starve = 20",
    ];
    agrees_in_every_way("ages = 'mixed'", &species, &["infects_as", "after"]);
}

#[test]
fn scattered_habitats_that_shut_species_out() {
    let habitats = "[[habitats]];name = 'Crop';\
        [[habitats]];name = 'Hedge';cover = '25%';closed_to = ['B'];\
        [[habitats]];name = 'Road';cover = '15%';closed_to = ['A', 'C'];\
        [[habitats]];name = 'Pond';cover = '5%';closed_to = ['all']";
    let species = [
        "count = '30%';breed = 2",
        "count = '10%';eats = ['A', 'C'];move = 'roam';breed = 3;starve = 4",
        "count = '15%';breed = 1;birth = 'scatter';infects = ['B'];infect_chance = 0.1",
    ];
    agrees_in_every_way(habitats, &species, &["closed", "scattered"]);
}

#[test]
fn a_land_in_which_every_chance_differs() {
    let land = "land = 'omo/mwo/wwm/oom/mow/owo/wmm/omw/moo/owm/wow';\
        [plants];name = 'P';regrow = 2;cover = 0.3;\
        [[habitats]];name = 'Open';letter = 'o';\
        [[habitats]];name = 'Marsh';letter = 'm';A.move_chance = 0.1;B.catch_chance = 0.1;\
        C.infect_chance = 0.6;A.breed_chance = 0.1;plants.cover = 0.9;\
        [[habitats]];name = 'Wood';letter = 'w';A.escape_chance = 0.9;B.breed_chance = 0.1;\
        C.become_chance = 0.9;B.death_chance = 0.4;plants.regrow_chance = 0.1";
    let species = [
        "count = '30%';eats = ['P'];move = 'roam';breed = 2;starve = 6",
        "count = '10%';eats = ['A'];breed = 2;birth = 'behind';starve = 5",
        "count = '8%';breed = 'none';infects = ['A'];infect_chance = 0.05;becomes = 'A';\
            become_chance = 0.1",
    ];
    agrees_in_every_way(land, &species, &["land"]);
}

#[test]
fn an_arms_race_in_two_habitats() {
    let habitats = "[[habitats]];name = 'Pale';[[habitats]];name = 'Sooty';cover = '40%';\
        A.escape_chance = [0, 0.9];B.death_chance = [0.3, 0, 0.1]";
    let species = [
        "count = '35%';breed = 2;trait = 'T';trait_change = 0.5;escape_chance = [0.9, 0];\
            breed_chance = [1, 0.8, 0.1];move_chance = [0, 1]",
        "count = '12%';eats = ['A'];move = 'roam';breed = 2;birth = 'behind';starve = 4;\
            trait = 'T';trait_start = [0, 0, 15];trait_change = 0.9;catch_chance = [0.3, 1];\
            breed_chance = [1, 0.2]",
    ];
    agrees_in_every_way(habitats, &species, &["trait_start", "escape_chance", "breed_chance"]);
}

#[test]
fn levels_pass_through_infection_growth_and_birth() {
    let species = [
        "count = '45%';breed = 2;mutates_to = 'C';mutation_chance = 0.1",
        "count = '8%';breed = 'none';infects = ['A', 'C'];infect_chance = [0.1, 0.1, 0.6];\
            trait = 'T';trait_start = [0, 15];trait_change = 1;becomes = 'C';\
            become_chance = [0.1, 0.6];death_chance = [0, 0.2]",
        "count = '5%';breed = 2;offspring = 'B';trait = 'T';trait_start = '0..2';\
            trait_change = 0.5;becomes = 'A';after = 3",
    ];
    agrees_in_every_way("", &species, &["trait_start", "infect_chance", "become_chance"]);
}

#[test]
fn levels_spread_from_either_end() {
    let keys = "count = '30%';breed = 1;death_chance = 0.3;trait = 'T';trait_change = 0.6";
    let species = [0, 15].map(|level| format!("{keys};trait_start = {level}"));
    agrees_in_every_way("", &[&species[0], &species[1]], &["trait_change"]);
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
