//! Seeded property tests, over random models and awkward sizes.

use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::super::engine::Geometry;
use super::super::layout::{LANES, Locator};
use super::super::tiled::STEPS;
use super::*;

use crate::model::{Birth, Chances, Habitat, Movement, Order, Plants, Species};

type Random = Xoshiro256PlusPlus;

/// These are lines, primes, and sizes at which tiles are uneven or a vector is just full.
const AWKWARD_SIZES: [(u32, u32); 24] = [
    (1, 1),
    (1, 2),
    (2, 2),
    (3, 3),
    (4, 5),
    (5, 7),
    (73, 6),
    (5, 6),
    (256, 2),
    (1, 511),
    (7, 4),
    (1, 769),
    (770, 2),
    (3, 401),
    (997, 3),
    (13, 11),
    (20, 20),
    (24, 24),
    (25, 24),
    (32, 14),
    (48, 48),
    (49, 47),
    (17, 149),
    (101, 83),
];

/// Yields every awkward size between walls, and wrapped if it can be.
fn awkward_grids() -> impl Iterator<Item = (Size, Edges)> {
    let sizes = AWKWARD_SIZES.into_iter().map(|(width, height)| Size::new(width, height));
    let grids = sizes.flat_map(|size| [(size, Edges::Walls), (size, Edges::Wrap)]);
    grids.filter(|(size, edges)| *edges == Edges::Walls || size.width.min(size.height) >= 3)
}

fn any_turns(random: &mut Random) -> u8 {
    let most = if random.random_bool(0.8) { 9 } else { 255 };
    random.random_range(1..=most)
}

fn any_chance(random: &mut Random, usual: f64) -> f64 {
    if random.random() { usual } else { random.random() }
}

fn any_chances(random: &mut Random, usual: f64, has_trait: bool) -> Chances {
    match has_trait && random.random() {
        true => Chances::ByLevel([usual, random.random(), random.random()].into()),
        false => Chances::One(any_chance(random, usual)),
    }
}

fn any_species(index: usize, count: usize, series: usize, random: &mut Random) -> Species {
    let starve = random.random_bool(0.7).then(|| any_turns(random));
    let [mutates_to, offspring, infects_as, becomes] = [2, 4, 2, 4].map(|rarity| {
        Some(random.random_range(0..rarity * count)).filter(|&to| to < count && to != index)
    });
    let has_trait = random.random_bool(0.3);
    Species {
        eats: (0..series).filter(|&food| food != index && random.random_bool(0.4)).collect(),
        movement: [Movement::Wander, Movement::Roam, Movement::Stay][random.random_range(0..3)],
        move_chance: any_chances(random, 1.0, has_trait),
        catch_chance: any_chances(random, 1.0, has_trait),
        escape_chance: any_chances(random, 0.0, has_trait),
        starve,
        meal: random.random_bool(0.5).then(|| any_turns(random)),
        breed: random.random_bool(0.9).then(|| any_turns(random)),
        breed_chance: any_chances(random, 1.0, has_trait),
        breed_reserve: random.random_range(0..=starve.unwrap_or(0) / 2),
        share_reserve: starve.is_some() && random.random(),
        birth: [Birth::Beside, Birth::Behind, Birth::Scatter][random.random_range(0..3)],
        offspring,
        mutates_to,
        mutation_chance: random.random(),
        lifespan: random.random_bool(0.4).then(|| any_turns(random)),
        death_chance: Chances::One(any_chance(random, 0.0) / 8.0),
        infects: (0..count).filter(|&host| host != index && random.random_bool(0.15)).collect(),
        infect_chance: any_chances(random, 0.3, has_trait),
        infects_as,
        becomes,
        after: any_turns(random),
        become_chance: any_chances(random, 1.0, has_trait),
        trait_name: has_trait.then(|| "Size".to_owned()),
        trait_change: any_chance(random, 0.0),
        name: format!("s{index}"),
        ..Species::default()
    }
}

fn any_model(size: Size, edges: Edges, random: &mut Random) -> Model {
    let count = [1, 2, 2, 3, 4, 8][random.random_range(0..6)];
    let plants = random.random_bool(0.5).then(|| Plants {
        regrow: any_turns(random),
        regrow_chance: any_chances(random, 1.0, false),
        ..Plants::default()
    });
    let series = count + usize::from(plants.is_some());
    let mut order: Vec<usize> = (0..count).collect();
    order.rotate_left(random.random_range(0..count));
    let order = if random.random_bool(0.4) { Order::Together } else { Order::Listed(order) };
    let species = (0..count).map(|index| any_species(index, count, series, random)).collect();
    let neighbours = if random.random() { 4 } else { 8 };
    let mut model = Model { size, edges, neighbours, order, plants, species, ..model("", &[""]) };
    for index in 0..[0, 0, 2, 3, 8][random.random_range(0..5)] {
        let closed_to = (0..count).filter(|_| random.random_bool(0.2)).collect();
        model.habitats.push(Habitat { name: format!("h{index}"), closed_to, ..Habitat::default() });
        for id in model.possible_local_chances(index).collect::<Vec<_>>() {
            if random.random_bool(0.2) {
                model.set_rule(id, &random.random::<f64>().to_string());
            }
        }
    }
    model
}

fn filled(mut world: Ecosystem, random: &mut Random) -> Ecosystem {
    let species = world.engine.rules.species.len() as u8;
    for at in world.size().positions() {
        let occupant = match random.random_range(0..10) {
            0 => Occupant::Rock,
            1..5 => Occupant::Empty,
            _ => Occupant::Creature(random.random_range(0..species)),
        };
        let [since_breeding, reserve, age, waited] = [(); 4].map(|()| any_turns(random) - 1);
        let (has_plant, is_marked) = random.random();
        let [habitat, level] = [8, 16].map(|end| random.random_range(0..end));
        let state = CellState {
            occupant,
            since_breeding,
            reserve,
            age,
            has_plant,
            waited,
            habitat,
            level,
            is_marked,
        };
        world.set_state(at, state);
    }
    world
}

/// Yields a random world on every awkward grid: as the engine arranges it, and in one other way.
fn any_worlds(seed: u64) -> impl Iterator<Item = Ecosystem> {
    let mut random = Random::seed_from_u64(seed);
    awkward_grids().flat_map(move |(size, edges)| {
        let [first, second] = [(); 2].map(|()| any_model(size, edges, &mut random));
        let arrangement = Arrangement::ALL[random.random_range(0..3)];
        [Ecosystem::empty(&first, seed).unwrap(), arrangement.empty(&second, seed)]
            .map(|world| filled(world, &mut random))
    })
}

fn census(cells: &[CellState], world: &Ecosystem) -> Vec<u32> {
    let mut counts = vec![0; world.counts().len()];
    for cell in cells {
        cell.occupant.species().into_iter().for_each(|species| counts[species] += 1);
        counts[world.counts().len() - 1] += u32::from(cell.has_plant);
    }
    counts
}

fn neighbour(at: Position, direction: usize, size: Size, edges: Edges) -> Option<Position> {
    let step = |from: u32, by: isize, side: u32| {
        let to = from as isize + by;
        (edges == Edges::Wrap || (0..side as isize).contains(&to))
            .then(|| to.rem_euclid(side as isize) as u32)
    };
    let (x, y) = STEPS[direction];
    Some(Position::new(step(at.x, x, size.width)?, step(at.y, y, size.height)?))
}

#[test]
fn counts_balance_and_rocks_stay() {
    for mut world in any_worlds(1) {
        let start = states(&world);
        for _ in 0..8 {
            // The counts are kept from the tallies alone, so a census checks both.
            world.step();
            assert_eq!(world.counts(), census(&states(&world), &world), "{world:?}");
        }
        for (old, new) in start.into_iter().zip(states(&world)) {
            assert!(
                (old.occupant != Occupant::Rock && new.occupant != Occupant::Rock) || old == new
            );
        }
    }
}

#[test]
fn a_world_copied_cell_by_cell_goes_on_in_the_same_way() {
    let mut random = Random::seed_from_u64(2);
    for (size, edges) in awkward_grids() {
        let model = any_model(size, edges, &mut random);
        let mut world = filled(Ecosystem::empty(&model, 2).unwrap(), &mut random);
        (0..5).for_each(|_| world.step());
        let mut copy = Ecosystem::empty(&model, 2).unwrap().at_turn(world.turn, world.totals);
        size.positions().for_each(|at| copy.set_state(at, world.state(at)));
        // This also shows that every timer was in range, or the copy would have changed it.
        assert!(states(&copy) == states(&world), "{model:?}");
        (0..5).for_each(|_| [&mut world, &mut copy].into_iter().for_each(Ecosystem::step));
        assert!(states(&copy) == states(&world), "{model:?}");
        assert_eq!((copy.counts(), copy.tallies()), (world.counts(), world.tallies()));
    }
}

#[test]
fn threads_and_instructions_change_nothing() {
    let mut random = Random::seed_from_u64(3);
    let tall = [Edges::Walls, Edges::Wrap].repeat(3).into_iter().map(|edges| {
        let model = any_model(Size::new(11, 211), edges, &mut random);
        filled(Arrangement::Banded.empty(&model, 3), &mut random)
    });
    for start in any_worlds(3).chain(tall) {
        let play = |threads, instructions| {
            let mut world = start.clone();
            (0..5).for_each(|_| world.step_with(threads, instructions));
            (states(&world), world.totals)
        };
        let plain = play(1, Instructions::Portable);
        for instructions in Instructions::available().skip(1) {
            assert!(play(1, instructions) == plain, "{instructions:?} on {start:?}");
        }
        for threads in [0, 2, 3, 99].into_iter().filter(|_| start.useful_threads() > 1) {
            assert!(play(threads, Instructions::fastest()) == plain, "{threads} on {start:?}");
        }
    }
}

/// In so many turns, the cuts fall at every distance from the ends of the long and the short tiles.
#[test]
fn bands_can_be_cut_anywhere() {
    for (size, edges) in [("3x101", "wrap"), ("3x102", "wrap"), ("2x103", "walls")] {
        let keys = "count = '25%';move = 'roam';breed = 2;death_chance = 0.2";
        let model = model(&format!("size = '{size}';edges = '{edges}'"), &[keys]);
        let mut alone = Arrangement::Banded.empty(&model, 5).with_founders(&model).unwrap();
        let mut shared = alone.clone();
        assert!(alone.useful_threads() > 1);
        for _ in 0..300 {
            alone.step();
            shared.step_on(3);
            let cells = states(&alone);
            assert!(states(&shared) == cells && alone.counts() == census(&cells, &alone));
        }
        assert!(alone.counts()[0] > 0);
    }
}

/// Two timers serve as a name tag: each creature must turn up one turn older, at most a step away.
#[test]
fn everyone_acts_exactly_once() {
    let mut random = Random::seed_from_u64(4);
    for (size, edges) in awkward_grids() {
        for arrangement in Arrangement::ALL {
            let neighbours = if random.random() { 4 } else { 8 };
            let keys = "move = 'roam';starve = 255;lifespan = 255";
            let model = Model { size, edges, neighbours, ..model("", &[keys, keys]) };
            let mut world = arrangement.empty(&model, random.random());
            let tagged = |at: Position, turn: u8| CellState {
                since_breeding: (at.x % 251) as u8 + turn,
                age: (at.y % 251) as u8 + turn,
                reserve: 255 - turn,
                ..creature((at.x + at.y) as u8 % 2)
            };
            let starts: Vec<_> = size.positions().filter(|_| random.random_bool(0.5)).collect();
            starts.iter().for_each(|&at| world.set_state(at, tagged(at, 0)));
            world.step();
            assert_eq!(census(&states(&world), &world).iter().sum::<u32>(), starts.len() as u32);
            for start in starts {
                let near =
                    (0..neighbours.into()).filter_map(|to| neighbour(start, to, size, edges));
                let found = near.chain([start]).filter(|&at| world.state(at) == tagged(start, 1));
                assert_eq!(found.count(), 1, "{start:?} in {size}, {edges:?}, {arrangement:?}");
            }
        }
    }
}

/// Hunters that are far apart each have one prey, so together they try every cell and direction.
#[test]
fn each_cell_reaches_its_neighbours_and_no_wall_is_crossed() {
    for (size, edges) in awkward_grids().filter(|(size, _)| size.cells() < 800 && size.width < 300)
    {
        for (neighbours, arrangement) in
            [4, 8].into_iter().zip(Arrangement::ALL).chain([(4, Arrangement::Banded)])
        {
            let species = ["move = 'stay'", "move = 'stay';eats = ['A'];starve = 9"];
            let model = Model { size, edges, neighbours, ..model("", &species) };
            let empty = arrangement.empty(&model, 1);
            // The cells at one place in tiles that are 3 or more across share no neighbour.
            let spacing = Layout::with_tiles(size, size.width.min(size.height) >= 3, 999, 999);
            let locator = Locator::new(&spacing);
            for (place, direction) in
                (0..spacing.sites()).flat_map(|place| (0..8).map(move |to| (place, to)))
            {
                let hunters = || size.positions().filter(|&at| locator.locate(at).0 == place);
                let (mut world, mut expected) = (empty.clone(), empty.clone());
                for at in hunters() {
                    world.set_state(at, creature(1));
                    // Between walls, this prey can be on the far side, where it must be safe.
                    let prey = neighbour(at, direction, size, Edges::Wrap).unwrap();
                    let is_beside = |to| neighbour(at, to, size, edges) == Some(prey);
                    let is_clear = size.width.min(size.height) >= 3 || is_beside(direction);
                    let mut end = (at, 8);
                    if is_clear {
                        world.set_state(prey, creature(0));
                        expected.set_state(prey, CellState { since_breeding: 1, ..creature(0) });
                        if (0..neighbours.into()).any(is_beside) {
                            end = (prey, 9);
                        }
                    }
                    expected.set_state(
                        end.0,
                        CellState { since_breeding: 1, reserve: end.1, ..creature(1) },
                    );
                }
                world.step();
                assert!(states(&world) == states(&expected), "{size}, {edges:?}, {arrangement:?}");
            }
        }
    }
}

#[test]
fn cells_that_act_at_once_share_no_neighbour() {
    let small = (1..=24).flat_map(|width| (1..=12).map(move |height| Size::new(width, height)));
    let long = (25..3000).step_by(149).map(|width| Size::new(width, 2 + width % 7));
    for size in small.chain(long) {
        for (edges, neighbours) in
            [(Edges::Walls, 4), (Edges::Wrap, 4), (Edges::Walls, 8), (Edges::Wrap, 8)]
        {
            if edges == Edges::Wrap && size.width.min(size.height) < 3 {
                continue;
            }
            let model = Model { size, edges, neighbours, ..model("", &[""]) };
            let Ecosystem { engine, grid, .. } = Ecosystem::empty(&model, 0).unwrap();
            let group_of = |at: Position| {
                let (site, lane) = grid.locator.locate(at);
                assert!(lane < LANES);
                let Geometry::Packed(packing) = &*engine.geometry else { return Some(site) };
                let mut groups = packing.batches.iter();
                groups.position(|group| {
                    group.site == site && group.lanes[lane % 4] >> (lane / 4) & 1 == 1
                })
            };
            for at in size.positions() {
                let near = (0..neighbours.into()).filter_map(|to| neighbour(at, to, size, edges));
                let mut groups: Vec<_> = near.chain([at]).map(|at| group_of(at).unwrap()).collect();
                groups.sort_unstable();
                assert!(groups.windows(2).all(|two| two[0] != two[1]), "{at:?} in {model:?}");
            }
        }
    }
}

#[test]
fn sizes_beyond_the_limits_are_refused_and_those_within_waste_little_memory() {
    let sized = |width, height| Model { size: Size::new(width, height), ..model("", &[""]) };
    assert!(matches!(Ecosystem::new(&sized(0, 5), 1), Err(WorldError::Side(_))));
    assert!(matches!(Ecosystem::new(&sized(60_000, 60_000), 1), Err(WorldError::TooManyCells(_))));
    let meadow = Model::from_toml(include_str!("../../../benches/models/meadow.toml")).unwrap();
    for size in [(10_000, 10_000), (65_535, 15_000), (3, 65_535), (65_521, 3), (1009, 997)] {
        let size = Size::new(size.0, size.1);
        assert!(Ecosystem::bytes_needed(&Model { size, ..meadow.clone() }) < 5 * size.cells());
    }
}
