//! How a level is drawn and passed on, and what theory says of one that has no effect.

use super::pictures::*;
use super::*;

fn level_at(x: u32) -> impl Fn(&Ecosystem) -> u8 {
    move |world| world.state(Position::new(x, 0)).level
}

#[test]
fn founders_draw_their_levels_evenly_from_the_start() {
    let all: Vec<usize> = (0..LEVELS).collect();
    for (start, listed) in [
        ("", &all[..]),
        ("trait_start = 9", &[9]),
        ("trait_start = '4..6'", &[4, 5, 6]),
        ("trait_start = [0, 15]", &[0, 15]),
        ("trait_start = [1, 1, 1, 8, 14]", &[1, 1, 1, 8, 14]),
    ] {
        let keys = format!("count = 24000;trait = 'T';{start}");
        let world = Ecosystem::new(&model("size = '200x200'", &[&keys]), 1).unwrap();
        for (level, count) in world.levels(0).unwrap().into_iter().enumerate() {
            let times = listed.iter().filter(|&&listed| listed == level).count();
            let expected = (24_000 * times / listed.len()) as f64;
            assert!((f64::from(count) - expected).abs() <= 4.0 * expected.sqrt(), "{start}");
        }
    }
}

#[test]
fn a_level_moves_with_its_creature() {
    let [prey, hunter] = [(STAYS, 5), ("move = 'roam';eats = ['A']", 10)]
        .map(|(keys, level)| format!("{keys};trait = 'T';trait_start = {level};trait_change = 1"));
    for order in BOTH_ORDERS {
        let world = expect(&mapped("B.A", order, &[&prey, &hunter]), &[".BA", "..B"]);
        assert_eq!(level_at(2)(&world), 10);
    }
}

#[test]
fn a_newborn_is_a_level_from_its_parent_at_most_and_within_the_ends() {
    for (parent, levels) in [
        (0, &[(0, 0.8), (1, 0.2)][..]),
        (7, &[(6, 0.2), (7, 0.6), (8, 0.2)]),
        (8, &[(7, 0.2), (8, 0.6), (9, 0.2)]),
        (15, &[(14, 0.2), (15, 0.8)]),
    ] {
        for (birth, nest) in [(BREEDS, 1), ("move = 'roam';breed = 1;birth = 'behind'", 0)] {
            let keys = format!("{birth};trait = 'T';trait_start = {parent};trait_change = 0.4");
            for order in BOTH_ORDERS {
                let model = mapped("A.", order, &[&keys, ""]);
                expect_outcomes(&model, levels, level_at(nest));
                expect_outcomes(&model, &[(parent, 1.0)], level_at(1 - nest));
            }
        }
    }
}

/// In each way, `A` gives rise to a `B`, whose own `trait_change` must play no part.
#[test]
fn a_level_comes_from_its_source_or_else_from_the_start() {
    let (changed, kept) = (&[(6, 0.2), (7, 0.6), (8, 0.2)][..], &[(7, 1.0)][..]);
    let heir = "move = 'stay';trait = 'T';trait_start = [1, 12];trait_change = 1";
    let host = "move = 'stay';trait = 'T';trait_start = 3";
    let (beside, behind) = (BREEDS, "move = 'roam';breed = 1;birth = 'behind'");
    let (offspring, mutant) = ("offspring = 'B'", "mutates_to = 'B';mutation_chance = 1");
    for (map, keys, cell, levels) in [
        ("A.", [beside, offspring], 1, changed),
        ("A.", [behind, offspring], 0, changed),
        ("A.", [beside, mutant], 1, changed),
        ("A.", [behind, mutant], 0, changed),
        ("AC", [STAYS, "infects = ['C'];infects_as = 'B'"], 1, changed),
        ("A.", [STAYS, "becomes = 'B'"], 0, kept),
    ] {
        for order in BOTH_ORDERS {
            let plain = keys.join(";");
            let source = format!("{plain};trait = 'T';trait_start = 7;trait_change = 0.4");
            expect_outcomes(&mapped(map, order, &[&source, heir, host]), levels, level_at(cell));
            let model = mapped(map, order, &[&plain, heir, host]);
            expect_outcomes(&model, &[(1, 0.5), (12, 0.5)], level_at(cell));
        }
    }
}

#[test]
fn a_level_is_lost_in_a_stage_that_has_no_trait() {
    let [first, last] = [7, 2].map(|level| format!("trait = 'T';trait_start = {level}"));
    let species = [&*format!("{first};becomes = 'B'"), "becomes = 'C'", &last];
    assert_eq!(level_at(0)(&expect(&mapped("A", "", &species), &["B", "C"])), 2);
}

#[test]
fn a_mutant_that_is_left_behind_has_its_level_at_once() {
    let parent = "move = 'roam';eats = ['B'];birth = 'behind';breed = 1;mutates_to = 'B';\
        mutation_chance = 1";
    let mutant = "move = 'stay';trait = 'T';trait_start = 15;escape_chance = [0, 1]";
    for order in BOTH_ORDERS {
        expect(&mapped("AA.", order, &[parent, mutant]), &["ABA"]);
    }
}

#[test]
fn with_no_change_no_new_level_appears() {
    let species = [
        "count = '40%';breed = 1;death_chance = [0.1, 0.3];trait = 'T';trait_start = [5, 10]",
        "count = '5%';eats = ['A'];catch_chance = [0.1, 0.4];move = 'roam';breed = 3;starve = 6;\
            birth = 'behind';trait = 'T';trait_start = [3, 12]",
        "count = '5%';breed = 'none';infects = ['A'];infect_chance = 0.15;becomes = 'A';after = 3;\
            trait = 'T';trait_start = [5, 10]",
    ];
    for (order, arrangement) in
        BOTH_ORDERS.map(|order| Arrangement::ALL.map(|way| (order, way))).concat()
    {
        let model = model(&format!("size = '7x66';edges = 'wrap';{order}"), &species);
        let mut world = arrangement.empty(&model, 1).with_founders(&model).unwrap();
        for _ in 0..100 {
            world.step();
            for (species, [low, high]) in [[5, 10], [3, 12], [5, 10]].into_iter().enumerate() {
                let levels = world.levels(species).unwrap();
                assert_eq!(levels[low] + levels[high], world.counts()[species], "{levels:?}");
            }
        }
        assert!(world.tallies()[1].births > 0 && world.tallies()[2].became > 0);
    }
}

#[test]
fn a_neutral_level_keeps_its_share_on_average_and_takes_over_that_often() {
    const RUNS: u64 = 600;
    let keys = "count = 24;breed = 1;death_chance = 0.3;trait = 'T';trait_start = [0, 0, 0, 15]";
    for order in BOTH_ORDERS {
        let model = model(&format!("size = '6x6';edges = 'wrap';{order}"), &[keys, ""]);
        let (mut shares, mut takeovers) = ([0.0; 30], 0.0);
        for seed in 0..RUNS {
            let mut world = Ecosystem::new(&model, seed).unwrap();
            let share = |world: &Ecosystem| {
                f64::from(world.levels(0).unwrap()[15]) / f64::from(world.counts()[0])
            };
            for sum in &mut shares {
                world.step();
                *sum += share(&world);
            }
            while share(&world).fract() > 0.0 {
                world.step();
            }
            takeovers += share(&world);
        }
        let margin = 4.0 * (0.25 * 0.75 / RUNS as f64).sqrt();
        for sum in shares.into_iter().chain([takeovers]) {
            assert!((sum / RUNS as f64 - 0.25).abs() < margin, "{shares:?}, {takeovers}");
        }
    }
}
