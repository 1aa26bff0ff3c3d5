//! Each rule, on a map that forces its outcome.

use std::collections::BTreeMap;

use greenfly::world::{Cell, Population, Rules, World, WorldError};
use greenfly::{Position, Size};

const GLYPHS: [(char, Cell); 4] =
    [('.', Cell::Empty), ('o', Cell::Greenfly), ('x', Cell::Ladybird), ('#', Cell::Rock)];
const NEVER: u8 = 255;

/// Rows are separated by `/`.
fn world(map: &str, [greenfly_breed, ladybird_breed, starve]: [u8; 3], seed: u64) -> World {
    let size =
        Size::new(map.split('/').next().unwrap().len() as u32, map.split('/').count() as u32);
    let mut world =
        World::empty(size, Rules::new(greenfly_breed, ladybird_breed, starve).unwrap(), seed)
            .unwrap();
    for (position, glyph) in size.positions().zip(map.replace('/', "").chars()) {
        world.set(position, GLYPHS.iter().find(|known| known.0 == glyph).unwrap().1).unwrap();
    }
    world
}

fn map(world: &World) -> String {
    let glyph = |x, y| {
        GLYPHS.iter().find(|known| Some(known.1) == world.cell(Position::new(x, y))).unwrap().0
    };
    let row = |y| (0..world.size().width).map(|x| glyph(x, y)).collect::<String>();
    (0..world.size().height).map(row).collect::<Vec<_>>().join("/")
}

/// Over many seeds, the maps after one turn are just these, with these chances.
fn assert_chances(start: &str, timers: [u8; 3], expected: &[(&str, f64)]) {
    const SEEDS: u64 = 6000;
    let mut seen = BTreeMap::new();
    for seed in 0..SEEDS {
        let mut world = world(start, timers, seed);
        world.step();
        *seen.entry(map(&world)).or_insert(0.0) += 1.0 / SEEDS as f64;
    }
    assert_eq!(seen.len(), expected.len(), "{start}: {seen:?}");
    for (map, chance) in expected {
        assert!((seen[*map] - chance).abs() < 0.025, "{start}: {seen:?}");
    }
}

fn counts(mut world: World, turns: usize) -> (Vec<u32>, Vec<u32>) {
    let next = |_| {
        let now = world.population();
        world.step();
        (now.greenflies, now.ladybirds)
    };
    (0..=turns).map(next).unzip()
}

fn alone(glyph: char) -> String {
    let empty = format!("{}/", ".".repeat(9)).repeat(4);
    format!("{empty}....{glyph}..../{}", empty.trim_end_matches('/'))
}

#[test]
fn a_wanderer_picks_one_direction_and_gets_no_second_try() {
    assert_chances("o.", [3, 8, 3], &[("o.", 0.75), (".o", 0.25)]);
    assert_chances(".#/x.", [3, 8, 3], &[(".#/x.", 0.5), ("x#/..", 0.25), (".#/.x", 0.25)]);
    let moves = [".o./.../...", ".../o../...", ".../..o/...", ".../.../.o."];
    assert_chances(".../.o./...", [3, 8, 3], &moves.map(|map| (map, 0.25)));
}

#[test]
fn nobody_crosses_an_edge_or_a_rock() {
    assert_chances("#o/.#", [1, 1, 3], &[("#o/.#", 1.0)]);
    assert_chances("#x/o#", [1, 1, 3], &[("#x/o#", 1.0)]);
    assert_chances("x/#/o", [1, 1, 3], &[("x/#/o", 1.0)]);
}

#[test]
fn a_ladybird_beside_a_greenfly_eats_it_before_it_can_move() {
    assert_chances(".xo.", [3, 8, 3], &[("..x.", 1.0)]);
}

#[test]
fn ladybirds_do_not_eat_each_other() {
    assert_chances("xx", [3, 8, 3], &[("xx", 1.0)]);
}

#[test]
fn either_of_two_ladybirds_may_get_the_one_greenfly() {
    assert_chances("xox", [3, 8, 3], &[(".xx", 0.5), ("xx.", 0.5)]);
    assert_chances("x/o/x", [3, 8, 3], &[("./x/x", 0.5), ("x/x/.", 0.5)]);
    assert_chances("xo/#x", [3, 8, 3], &[(".x/#x", 0.5), ("xx/#.", 0.5)]);
}

#[test]
fn each_of_three_greenflies_is_as_likely_to_be_eaten() {
    let mut eaten = BTreeMap::new();
    for seed in 0..6000 {
        let mut world = world("#o#/oxo", [3, 8, 3], seed);
        world.step();
        *eaten.entry(map(&world).find('x').unwrap()).or_insert(0) += 1;
    }
    assert_eq!(eaten.keys().collect::<Vec<_>>(), [&1, &4, &6]);
    assert!(eaten.values().all(|count| (1850..2150).contains(count)), "{eaten:?}");
}

#[test]
fn a_newborn_goes_to_any_empty_neighbour_alike_and_waits_a_turn() {
    // The ladybird must move to the middle, and then has three nests.
    let nests = ["#x#/.x.", "#.#/xx.", "#.#/.xx"];
    assert_chances("#x#/.o.", [3, 1, 3], &nests.map(|map| (map, 1.0 / 3.0)));
}

#[test]
fn a_lone_greenfly_doubles_every_third_turn_and_a_lone_ladybird_starves_in_three() {
    for seed in 0..200 {
        assert_eq!(counts(world(&alone('o'), [3, 8, 3], seed), 6).0, [1, 1, 1, 2, 2, 2, 4]);
        assert_eq!(counts(world(&alone('x'), [3, 8, 3], seed), 3).1, [1, 1, 1, 0]);
    }
}

#[test]
fn every_timer_value_counts_exactly() {
    for turns in 1..=255 {
        let changes_at_last = |to: u32| [vec![1; turns.into()], vec![to]].concat();
        let after = |map, timers| counts(world(map, timers, 1), turns.into());
        assert_eq!(after("o..", [turns, 8, 3]).0, changes_at_last(2));
        assert_eq!(after("x..", [3, NEVER, turns]).1[..usize::from(turns)], vec![1; turns.into()]);
        assert_eq!(after("x", [3, 8, turns]).1, changes_at_last(0));
        // In the 255th turn it breeds and then starves.
        assert_eq!(
            after("x..", [3, turns, NEVER]).1,
            changes_at_last(if turns == NEVER { 1 } else { 2 })
        );
    }
}

#[test]
fn a_meal_restarts_the_count_to_starving() {
    let mut world = world("x#", [NEVER, 8, 3], 1);
    world.step();
    world.step();
    world.set(Position::new(1, 0), Cell::Greenfly).unwrap();
    assert_eq!(counts(world, 4).1, [1, 1, 1, 1, 0]);
}

#[test]
fn a_blocked_breeder_stays_ready() {
    let mut world = world("o#", [3, 8, 3], 1);
    for _ in 0..4 {
        world.step();
    }
    world.set(Position::new(1, 0), Cell::Empty).unwrap();
    assert_eq!(counts(world, 1).0, [1, 2]);
}

#[test]
fn ladybirds_breed_before_they_starve_and_greenflies_move_after() {
    assert_chances("x.", [3, 1, 1], &[("x.", 0.25), (".x", 0.75)]);
    // The starved one's cell is not yet free for a newborn ladybird.
    assert_chances("xx", [3, 1, 1], &[("..", 1.0)]);
    // A greenfly's newborn can take the cell that its parent has just left.
    assert_chances("o.", [1, 8, 3], &[("oo", 1.0)]);
}

#[test]
fn impossible_worlds_are_refused() {
    let make = |width, height, greenflies| {
        World::random(Size::new(width, height), Population::new(greenflies, 1), Rules::default(), 1)
    };
    assert!(matches!(make(0, 5, 0), Err(WorldError::Side(_))));
    assert!(matches!(make(65_535, 65_535, 0), Err(WorldError::TooManyCells(_))));
    assert!(matches!(make(3, 3, 9), Err(WorldError::Crowded { creatures: 10, free_cells: 9, .. })));
    assert_eq!(map(&make(3, 3, 8).unwrap()).matches('o').count(), 8);
}
