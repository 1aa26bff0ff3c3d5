//! `order = "together"`.

use super::pictures::*;
use super::*;

#[test]
fn hunter_and_prey_are_as_likely_to_go_first() {
    expect_shares(&mapped("BA.", TOGETHER, &[ROAMS, HUNTS]), &[(".B.", 0.5), ("B.A", 0.5)]);
}

#[test]
fn a_creature_that_has_moved_can_still_be_eaten() {
    expect_shares(&mapped("A.B", TOGETHER, &[ROAMS, HUNTS]), &[(".B.", 0.5), (".AB", 0.5)]);
}

#[test]
fn a_hunter_that_is_eaten_first_does_not_hunt() {
    let model = mapped("ABC", TOGETHER, &[STAYS, HUNTS, "move = 'stay';eats = ['B']"]);
    expect_shares(&model, &[("AC.", 0.5), ("B.C", 0.5)]);
}

#[test]
fn a_plant_stays_eaten_when_its_grazer_is() {
    let top = format!("{TOGETHER};[plants];name = 'P';regrow = 9");
    let model = mapped("AB", &top, &["move = 'stay';eats = ['P']", HUNTS]);
    expect_outcomes(&model, &[(1, 0.5), (2, 0.5)], |world| world.counts()[2]);
}

#[test]
fn rivals_are_as_likely_to_fill_a_gap() {
    expect_shares(&mapped("A.B", TOGETHER, &[BREEDS, BREEDS]), &[("AAB", 0.5), ("ABB", 0.5)]);
    expect(&mapped("A.B", "", &[BREEDS, BREEDS]), &["ABB"]);
}

#[test]
fn all_breed_before_any_dies() {
    expect(&mapped("AB", TOGETHER, &[BREEDS, "lifespan = 1"]), &["A.", "AA"]);
    expect(&mapped("AB", "", &[BREEDS, "lifespan = 1"]), &["AA"]);
}

#[test]
fn identical_species_stay_apart_only_if_they_act_together() {
    const RUNS: u64 = 100;
    let mean_share = |order: &str, [first, second]: [u32; 2]| {
        let keys = |count| format!("count = {count};breed = 1;death_chance = 0.1");
        let top = format!("size = '30x30';edges = 'wrap';{order}");
        let model = model(&top, &[&keys(first), &keys(second)]);
        let share = |seed| {
            let mut world = Ecosystem::new(&model, seed).unwrap();
            (0..300).for_each(|_| world.step());
            f64::from(world.counts()[0]) / f64::from(world.counts().iter().sum::<u32>())
        };
        (0..RUNS).map(share).sum::<f64>() / RUNS as f64
    };
    // Drift gives one run's share a standard deviation of about 0.1.
    for (counts, expected) in [([720, 80], 0.9), ([80, 720], 0.1)] {
        let [together, in_turn] = [TOGETHER, ""].map(|order| mean_share(order, counts));
        assert!((together - expected).abs() < 0.04, "{together}");
        assert!((in_turn - 0.5).abs() < 0.04, "{in_turn}");
    }
}
