//! `infects`, `infect_chance` and `infects_as`.

use super::pictures::*;

#[test]
fn an_infection_spreads_one_cell_in_a_turn() {
    for order in BOTH_ORDERS {
        let world = expect(&mapped("AAAB", order, &[STAYS, INFECTS]), &["AABB", "ABBB", "BBBB"]);
        assert_eq!([world.tallies()[0].infected, world.tallies()[1].from_infection], [3, 3]);
    }
}

#[test]
fn it_reaches_every_neighbour_that_is_a_host() {
    let play = |map, top, end| expect(&mapped(map, top, &[STAYS, INFECTS, STAYS]), &[end]);
    play("AAA ABC AAA", "", "ABA BBC ABA");
    play("AAA ABC AAA", "neighbours = 8", "BBB BBC BBB");
    play("BAA AAA AAA", "", "BBA BAA AAA");
    play("BAA AAA AAA", "edges = 'wrap'", "BBB BAA BAA");
    let two_hosts = "move = 'stay';infects = ['A', 'C']";
    expect(&mapped("ABC", "", &[STAYS, two_hosts, STAYS]), &["BBB"]);
}

#[test]
fn each_try_has_its_own_chance() {
    let species = [STAYS, &format!("{INFECTS};infect_chance = 0.3")];
    let ends = [("ABA", 0.49), ("BBA", 0.21), ("ABB", 0.21), ("BBB", 0.09)];
    expect_shares(&mapped("ABA", "", &species), &ends);
    expect_shares(&mapped("BAB", "", &species), &[("BAB", 0.49), ("BBB", 0.51)]);
}

#[test]
fn it_comes_after_moving_and_before_breeding_and_dying() {
    for order in BOTH_ORDERS {
        expect(&mapped("A.B", order, &[STAYS, "move = 'roam';infects = ['A']"]), &["BB."]);
        expect(&mapped("AB", order, &[STAYS, &format!("{INFECTS};lifespan = 1")]), &["B.", ".."]);
    }
    expect(&mapped(".AB", TOGETHER, &[BREEDS, INFECTS]), &[".BB"]);
    expect(&mapped("A.B", TOGETHER, &[BREEDS, INFECTS]), &["AAB"]);
    expect(&mapped("AB", TOGETHER, &["lifespan = 1", INFECTS]), &["BB"]);
}

#[test]
fn a_newborn_can_be_infected() {
    expect(&mapped("A.B", "order = ['A', 'B']", &[BREEDS, INFECTS]), &["ABB"]);
    let behind = "move = 'roam';breed = 1;birth = 'behind'";
    expect(&mapped(".AB", TOGETHER, &[behind, INFECTS]), &["ABB"]);
}

#[test]
fn one_that_is_infected_first_infects_nobody() {
    let species = ["move = 'stay';infects = ['B']", INFECTS];
    expect_shares(&mapped("AB", TOGETHER, &species), &[("AA", 0.5), ("BB", 0.5)]);
    expect(&mapped("AB", "", &species), &["BB"]);
}

#[test]
fn the_infected_rest_until_the_next_turn() {
    let carrier = format!("{INFECTS};infects_as = 'C'");
    for order in ["order = ['A', 'B', 'C']", "order = ['B', 'C', 'A']", TOGETHER] {
        let species = [STAYS, &carrier, "move = 'stay';breed = 1;lifespan = 1"];
        expect(&mapped("BA.", order, &species), &["BC.", "B.C"]);
        expect(&mapped("BA.", order, &[STAYS, &carrier, ROAMS]), &["BC.", "B.C"]);
    }
}

#[test]
fn the_infected_can_be_eaten_or_infected_at_once() {
    let carrier = format!("{INFECTS};infects_as = 'C'");
    for (enemy, end) in [("eats", "BD."), ("infects", "BDD")] {
        let species = [STAYS, &carrier, STAYS, &format!("{STAYS};{enemy} = ['C']")];
        expect(&mapped("BAD", "order = ['A', 'B', 'C', 'D']", &species), &[end]);
    }
    let species = [STAYS, &carrier, STAYS, "move = 'stay';infects = ['C']"];
    expect_shares(&mapped("BAD", TOGETHER, &species), &[("BCD", 0.5), ("BDD", 0.5)]);
}

#[test]
fn a_hunter_that_eats_the_resting_does_not_rest() {
    let carrier = format!("{INFECTS};infects_as = 'C'");
    let species = [STAYS, &carrier, STAYS, "move = 'stay';eats = ['C'];breed = 1;lifespan = 1"];
    expect(&mapped("BAD", "order = ['A', 'B', 'C', 'D']", &species), &["B.D"]);
}
