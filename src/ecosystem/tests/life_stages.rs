//! Scattered births, `offspring`, `becomes`, and what a creature keeps when it changes species.

use super::pictures::*;
use super::*;

const GROWS: &str = "move = 'stay';becomes = 'B'";

#[test]
fn a_species_with_no_breed_never_breeds() {
    for order in BOTH_ORDERS {
        let model = mapped("A.B", order, &["move = 'stay';breed = 'none'"; 2]);
        expect(&model, &["A.B"; 300]);
    }
}

#[test]
fn a_scattered_newborn_is_lost_unless_its_cell_is_empty() {
    let parent = format!("{BREEDS};birth = 'scatter'");
    for order in BOTH_ORDERS {
        let ends = [("A.. .BB", 0.5), ("AA. .BB", 0.25), ("A.. ABB", 0.25)];
        expect_shares(&mapped("A.. .BB", order, &[&parent, STAYS]), &ends);
    }
    expect_shares(&mapped("A.", "neighbours = 8", &[&parent]), &[("A.", 0.875), ("AA", 0.125)]);
}

#[test]
fn a_lost_newborn_restarts_the_wait_and_costs_no_reserve() {
    for order in BOTH_ORDERS {
        for (birth, since_breeding) in [("scatter", 0), ("beside", 2)] {
            let keys =
                format!("{STAYS};breed = 3;starve = 9;share_reserve = true;birth = '{birth}'");
            let world = expect(&mapped("AB", order, &[&keys, STAYS]), &["AB"; 3]);
            assert_eq!(states(&world)[0], CellState { since_breeding, reserve: 6, ..creature(0) });
            assert_eq!(world.tallies()[0].births, 0);
        }
    }
}

#[test]
fn offspring_are_of_another_species_and_wait_a_turn() {
    let (parent, young) = (format!("{BREEDS};offspring = 'B'"), "move = 'roam';starve = 2");
    for order in ["order = ['A', 'B']", TOGETHER] {
        let world = expect(&mapped("A..", order, &[&parent, young]), &["AB."]);
        assert_eq!(reserves(&world), [0, 2, 0]);
        assert_eq!([world.tallies()[0].births, world.tallies()[1].births], [0, 1]);
        let behind = "move = 'roam';breed = 1;birth = 'behind';offspring = 'B'";
        expect(&mapped("A.", order, &[behind, "lifespan = 1"]), &["BA", ".A"]);
    }
    let parent = format!("{parent};mutates_to = 'C';mutation_chance = 0.25");
    expect_shares(&mapped("A.", "", &[&parent, "", ""]), &[("AB", 0.75), ("AC", 0.25)]);
}

#[test]
fn a_creature_becomes_another_at_its_age() {
    for order in BOTH_ORDERS {
        let model = mapped("A", order, &[&format!("{GROWS};after = 3"), "lifespan = 2"]);
        let world = expect(&model, &["A", "A", "B", "B", "."]);
        assert_eq!([world.tallies()[0].became, world.tallies()[1].from_becoming], [1, 1]);
    }
    let pictures = [vec!["A"; 254], vec!["B"]].concat();
    expect(&mapped("A", "", &[&format!("{GROWS};after = 255"), ""]), &pictures);
}

#[test]
fn from_that_age_it_has_the_same_chance_in_each_turn() {
    for lifespan in ["", "lifespan = 9"] {
        let keys = format!("count = '100%';{GROWS};after = 2;become_chance = 0.25;{lifespan}");
        let mut world = Ecosystem::new(&model("size = '200x200'", &[&keys, STAYS]), 1).unwrap();
        for left in [40_000, 30_000, 22_500, 16_875] {
            world.step();
            assert!(world.counts()[0].abs_diff(left) < 400, "{world:?}");
        }
    }
}

#[test]
fn only_a_survivor_changes_and_only_once_in_a_turn() {
    expect(&mapped("A", "", &[&format!("{GROWS};after = 2;lifespan = 2"), ""]), &["A", "."]);
    expect(&mapped("A", "", &[&format!("{GROWS};starve = 1"), ""]), &["."]);
    let risky = format!("{GROWS};death_chance = 0.4");
    expect_shares(&mapped("A", "", &[&risky, ""]), &[(".", 0.4), ("B", 0.6)]);
    for order in ["order = ['A', 'B', 'C']", "", TOGETHER] {
        expect(&mapped("A", order, &[GROWS, "becomes = 'C'", "becomes = 'A'"]), &["B", "C", "A"]);
    }
}

/// Each way gives `A` two turns of hunger, and then makes it a `B`.
#[test]
fn a_change_keeps_the_reserve_and_restarts_the_other_timers() {
    for (old, new, reserve) in [
        ("9", "20", 7),
        ("9", "7", 7),
        ("9", "5", 5),
        ("200", "7", 7),
        ("3", "200", 1),
        ("'none'", "6", 6),
        ("9", "'none'", 0),
    ] {
        let [old, new] = [old, new].map(|full| format!("{STAYS};lifespan = 50;starve = {full}"));
        for order in ["order = ['A', 'B', 'C', 'D']", TOGETHER] {
            let late_carrier = ["becomes = 'D'", "infects = ['A'];infects_as = 'B'"];
            for (becomes, [early, late]) in
                [("becomes = 'B';after = 2", [""; 2]), ("", late_carrier)]
            {
                let species = [&*format!("{old};{becomes}"), &new, early, late];
                let mut world = Ecosystem::new(&mapped("AC", order, &species), 1).unwrap();
                (0..2).for_each(|_| world.step());
                assert_eq!(states(&world)[0], CellState { reserve, ..creature(1) }, "{species:?}");
            }
        }
    }
}

#[test]
fn one_infected_with_no_reserve_left_has_a_turn_in_which_to_eat() {
    let species = ["starve = 1", "infects = ['A'];starve = 9"];
    expect(&mapped("AB", TOGETHER, &species), &["BB", ".B"]);
}
