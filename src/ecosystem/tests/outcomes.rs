//! Small worlds in which a key leaves only one outcome, or a known share of each.

use super::pictures::*;
use super::*;

#[test]
fn each_way_of_moving() {
    expect(&mapped(".A.", "", &[STAYS]), &[".A."]);
    expect(&mapped("A.#", "", &[ROAMS]), &[".A#", "A.#"]);
    expect_shares(&mapped(".A.", "", &[ROAMS]), &[("A..", 0.5), ("..A", 0.5)]);
    let third = 1.0 / 3.0;
    let ends = [("A.. #.#", third), ("..A #.#", third), ("... #A#", third)];
    expect_shares(&mapped(".A. #.#", "", &[ROAMS]), &ends);
    expect_shares(&mapped("A.", "", &[""]), &[("A.", 0.75), (".A", 0.25)]);
    expect_shares(&mapped("A.", "neighbours = 8", &[""]), &[("A.", 0.875), (".A", 0.125)]);
}

#[test]
fn edges_and_neighbours_decide_what_is_in_reach() {
    let play = |map, top, end| expect(&mapped(map, top, &[STAYS, HUNTS]), &[end]);
    play("A.B ... ...", "", "A.B ... ...");
    play("A.B ... ...", "edges = 'wrap'", "B.. ... ...");
    play("B.. ... A..", "edges = 'wrap'", "... ... B..");
    play("A. .B", "", "A. .B");
    play("A. .B", "neighbours = 8", "B. ..");
    play("A.. ... ..B", "neighbours = 8", "A.. ... ..B");
    play("A.. ... ..B", "neighbours = 8;edges = 'wrap'", "B.. ... ...");
}

#[test]
fn either_of_two_rivals_is_as_likely_to_go_first() {
    expect_shares(&mapped("BAB", "", &[STAYS, HUNTS]), &[(".BB", 0.5), ("BB.", 0.5)]);
    expect_shares(&mapped("AA.", "", &[ROAMS]), &[("A.A", 0.5), (".AA", 0.5)]);
}

#[test]
fn species_act_in_their_order() {
    expect(&mapped("BA.", "", &[ROAMS, HUNTS]), &[".B."]);
    expect(&mapped("BA.", "order = ['A', 'B']", &[ROAMS, HUNTS]), &["B.A"]);
}

#[test]
fn a_hunter_chooses_evenly_among_what_it_eats() {
    let model = mapped("ADB #C#", "", &[STAYS, STAYS, STAYS, "eats = ['A', 'B']"]);
    expect_shares(&model, &[("D.B #C#", 0.5), ("A.D #C#", 0.5)]);
}

#[test]
fn a_hunter_that_misses_stays_where_it_is() {
    let model = mapped("AB.", "", &[STAYS, "move = 'roam';eats = ['A'];catch_chance = 0.3"]);
    expect_shares(&model, &[("B..", 0.3), ("AB.", 0.7)]);
}

#[test]
fn meals_put_off_starving() {
    let hunter = |keys: &str| mapped("BAA", "", &[STAYS, &format!("{HUNTS};{keys}")]);
    let world = expect(&hunter("starve = 2"), &[".BA", "..B", "..B", "..."]);
    assert_eq!((world.tallies()[0].eaten, world.tallies()[1].starved), (2, 1));
    expect(&hunter("starve = 1"), &[".BA", "..B", "..."]);
    for (before, after) in [(1, 3), (6, 8), (7, 9), (8, 9), (9, 9)] {
        let mut world = Ecosystem::new(&hunter("starve = 9;meal = 3"), 1).unwrap();
        world.set_state(Position::new(0, 0), CellState { reserve: before, ..creature(1) });
        world.step();
        assert_eq!(reserves(&world), [0, after, 0]);
    }
}

#[test]
fn plants_are_eaten_and_grow_back() {
    let plants = "[plants];name = 'P';regrow = 3";
    let grazer = mapped("A.#", plants, &["move = 'roam';eats = ['P'];starve = 2;lifespan = 2"]);
    let world = expect(&grazer, &["\"A#", "..#", "..#", ".\"#", "\"\"#"]);
    assert_eq!((world.tallies()[1].eaten, world.tallies()[1].births), (2, 2));
    assert_eq!(world.counts(), [0, 2]);
    assert_eq!(world.tallies()[0].died_of_age, 1);
    expect(&mapped("A.", plants, &[ROAMS]), &["\"A", "A\""]);
    let slow = "[plants];name = 'P';regrow = 1;regrow_chance = 0.2;cover = 0";
    expect_shares(&mapped("A.", slow, &[STAYS]), &[("A.", 0.8), ("A\"", 0.2)]);
}

#[test]
fn a_hunter_grazes_only_if_it_caught_nothing() {
    let plants = "[plants];name = 'P';regrow = 9";
    for (chance, end, left) in [(1, "\"B", 2), (0, "BA", 1)] {
        let hunter = format!("eats = ['A', 'P'];starve = 1;catch_chance = {chance}");
        assert_eq!(expect(&mapped("BA", plants, &[STAYS, &hunter]), &[end]).counts()[2], left);
    }
}

#[test]
fn births_beside_and_behind() {
    let world =
        expect(&mapped("A..", "", &["move = 'stay';breed = 2"]), &["A..", "AA.", "AA.", "AAA"]);
    assert_eq!(world.tallies()[0].births, 2);
    expect(&mapped("A...", "", &["move = 'stay';breed = 1"]), &["AA..", "AAA.", "AAAA"]);
    let behind = "move = 'roam';birth = 'behind';breed = 1";
    expect(&mapped("A...", "", &[behind]), &["AA.."]);
    let hunter = format!("{HUNTS};birth = 'behind';breed = 1");
    expect(&mapped(".BA", "", &[STAYS, &hunter]), &[".BB", ".BB"]);
    let model = mapped("A.", "", &["move = 'stay';breed = 1;breed_chance = 0.1"]);
    expect_shares(&model, &[("A.", 0.9), ("AA", 0.1)]);
}

#[test]
fn a_parent_with_no_room_stays_ready() {
    let model = mapped("AB", "", &["move = 'stay';breed = 2", "lifespan = 3"]);
    expect(&model, &["AB", "AB", "AA"]);
}

#[test]
fn breeding_needs_its_reserve() {
    for (least, end) in [(7, "AA"), (8, "A."), (200, "A.")] {
        let keys = format!("{STAYS};breed = 2;starve = 9;breed_reserve = {least}");
        expect(&mapped("A.", "", &[&keys]), &["A.", end]);
    }
}

#[test]
fn a_newborn_starts_full_or_takes_the_smaller_half() {
    for (keys, expected) in [
        ("move = 'stay';starve = 8", [7, 8]),
        ("move = 'stay';starve = 8;share_reserve = true", [4, 3]),
        ("move = 'stay';starve = 3;share_reserve = true", [1, 1]),
        ("move = 'stay';starve = 2;share_reserve = true", [1, 0]),
        ("move = 'roam';birth = 'behind';starve = 8", [8, 7]),
        ("move = 'roam';birth = 'behind';starve = 8;share_reserve = true", [3, 4]),
    ] {
        let mut world =
            Ecosystem::new(&mapped("A.", "", &[&format!("breed = 1;{keys}")]), 1).unwrap();
        world.step();
        assert_eq!(reserves(&world), expected, "{keys}");
    }
}

#[test]
fn a_mutant_has_its_own_species_timers_and_waits_a_turn() {
    let parent = "move = 'stay';breed = 1;starve = 101;mutates_to = 'B';mutation_chance = 1";
    for (shares, starve, reserve) in [(false, 9, 9), (true, 9, 9), (true, 60, 50), (true, 200, 50)]
    {
        let parent = format!("{parent};share_reserve = {shares}");
        let mutant = format!("{ROAMS};starve = {starve};breed = 1;lifespan = 1");
        let world = expect(&mapped("A..", "order = ['A', 'B']", &[&parent, &mutant]), &["AB."]);
        assert_eq!(world.state(Position::new(1, 0)), CellState { reserve, ..creature(1) });
        assert_eq!([world.tallies()[0].births, world.tallies()[1].births], [0, 1]);
    }
    let parent = "move = 'stay';breed = 1;mutates_to = 'B';mutation_chance = 0.25";
    expect_shares(&mapped("A.", "", &[parent, ""]), &[("AA", 0.75), ("AB", 0.25)]);
}

#[test]
fn a_newborn_can_be_eaten() {
    let model = mapped("A.B", "order = ['A', 'B']", &["move = 'stay';breed = 1", HUNTS]);
    expect(&model, &["AB."]);
    let cannibal = "move = 'roam';eats = ['B'];birth = 'behind';breed = 1;mutates_to = 'B';mutation_chance = 1";
    expect_shares(&mapped("AA.", "", &[cannibal, ""]), &[("ABA", 0.5), ("BAA", 0.5)]);
}

#[test]
fn a_death_counts_under_its_first_cause() {
    for (keys, expected) in [
        ("starve = 1;lifespan = 1;death_chance = 1", [1, 0, 0]),
        ("starve = 2;lifespan = 1;death_chance = 1", [0, 1, 0]),
        ("starve = 2;lifespan = 2;death_chance = 1", [0, 0, 1]),
    ] {
        let tally = expect(&mapped("A", "", &[keys]), &["."]).tallies()[0];
        assert_eq!([tally.starved, tally.died_of_age, tally.died_by_chance], expected);
    }
    expect(&mapped("A", "", &["lifespan = 3"]), &["A", "A", "."]);
    expect(&mapped("A.", "", &["move = 'stay';breed = 1;lifespan = 1"]), &[".A", "A."]);
    expect_shares(&mapped("A", "", &["death_chance = 0.05"]), &[("A", 0.95), (".", 0.05)]);
}

#[test]
fn founders_and_plants_start_as_the_model_says() {
    let top = "size = '100x90';ages = 'mixed';[plants];name = 'P';regrow = 5;cover = 0.25";
    let species = ["count = 6000;breed = 3;lifespan = 4;starve = 7", "count = '10%'"];
    let world = Ecosystem::new(&model(top, &species), 1).unwrap();
    assert_eq!(world.counts()[..2], [6000, 900]);
    assert!(world.counts()[2].abs_diff(2250) < 160, "{world:?}");
    let cells = states(&world);
    let founders = || cells.iter().filter(|cell| cell.occupant == Occupant::Creature(0));
    assert!(founders().all(|cell| cell.reserve == 7));
    let is_even = |numbers: Vec<u8>, range: usize| {
        let count =
            |wanted| numbers.iter().filter(|&&number| usize::from(number) == wanted).count();
        (0..range).all(|number| count(number).abs_diff(numbers.len() / range) < 140)
    };
    assert!(is_even(founders().map(|cell| cell.since_breeding).collect(), 3));
    assert!(is_even(founders().map(|cell| cell.age).collect(), 4));
    assert!(is_even(
        cells.iter().filter(|cell| !cell.has_plant).map(|cell| cell.waited).collect(),
        5
    ));

    let newborn = Ecosystem::new(&model("size = '100x90'", &species), 1).unwrap();
    assert!(states(&newborn).iter().all(|cell| cell.age == 0 && cell.since_breeding == 0));
    let drawn = Ecosystem::new(&mapped(&"A".repeat(50), "ages = 'mixed'", &[""]), 1).unwrap();
    assert!(states(&drawn).iter().any(|cell| cell.since_breeding > 0));
}

#[test]
fn a_cell_that_is_set_has_its_timers_brought_into_range() {
    let top = "[plants];name = 'P';regrow = 5";
    let mut world =
        Ecosystem::empty(&model(top, &["breed = 3;starve = 6;lifespan = 9", ""]), 1).unwrap();
    let at = Position::new(7, 19);
    let high = CellState { since_breeding: 255, age: 255, waited: 255, ..creature(0) };
    let plant = CellState { has_plant: true, ..high };
    let rock = CellState { occupant: Occupant::Rock, ..CellState::default() };
    for (given, expected, counts) in [
        (high, CellState { since_breeding: 2, reserve: 6, age: 8, waited: 4, ..high }, [1, 0, 0]),
        (
            CellState { reserve: 0, ..creature(0) },
            CellState { reserve: 1, ..creature(0) },
            [1, 0, 0],
        ),
        (
            CellState { occupant: Occupant::Creature(1), ..plant },
            CellState { since_breeding: 254, reserve: 0, has_plant: true, ..creature(1) },
            [0, 1, 1],
        ),
        (CellState { occupant: Occupant::Rock, ..plant }, rock, [0, 0, 0]),
    ] {
        world.set_state(at, given);
        assert_eq!((world.state(at), world.counts()), (expected, &counts[..]));
    }
    assert_eq!(world.occupant(Position::new(20, 0)), None);
}
