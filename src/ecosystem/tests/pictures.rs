//! Plays small worlds that are drawn as maps, on every arrangement, and checks how they end.

use super::*;

pub const STAYS: &str = "move = 'stay'";
pub const ROAMS: &str = "move = 'roam'";
pub const HUNTS: &str = "move = 'stay';eats = ['A']";
pub const INFECTS: &str = "move = 'stay';infects = ['A']";
pub const BREEDS: &str = "move = 'stay';breed = 1";

pub const TOGETHER: &str = "order = 'together'";
pub const BOTH_ORDERS: [&str; 2] = ["", TOGETHER];

/// Makes a model from a map, whose rows are separated by spaces.
pub fn mapped(map: &str, top: &str, species: &[&str]) -> Model {
    model(&format!("map = \"{}\";{top}", map.replace(' ', "\\n")), species)
}

pub fn picture(world: &Ecosystem) -> String {
    let mark = |at: Position| match world.occupant(at).unwrap() {
        Occupant::Empty if world.has_plant(at) => '"',
        Occupant::Empty => '.',
        Occupant::Rock => '#',
        Occupant::Creature(species) => char::from(b'A' + species),
    };
    let Size { width, height } = world.size();
    let row = |y| (0..width).map(|x| mark(Position::new(x, y))).collect::<String>();
    (0..height).map(row).collect::<Vec<_>>().join(" ")
}

/// Checks the picture after each turn, for many seeds, and returns one of the worlds.
#[track_caller]
pub fn expect(model: &Model, pictures: &[&str]) -> Ecosystem {
    let mut worlds = Vec::new();
    for (seed, arrangement) in (0..21).zip(Arrangement::ALL.into_iter().cycle()) {
        let mut world = arrangement.empty(model, seed).with_founders(model).unwrap();
        for expected in pictures {
            world.step();
            assert_eq!(picture(&world), *expected, "{world:?}\n{}", model.to_toml());
        }
        worlds.push(world);
    }
    worlds.remove(0)
}

/// Checks the share of seeds that give each picture after one turn.
#[track_caller]
pub fn expect_shares(model: &Model, shares: &[(&str, f64)]) {
    expect_outcomes(model, shares, picture);
}

/// Checks the share of seeds for which `outcome` gives each value after one turn.
#[track_caller]
pub fn expect_outcomes<T: PartialEq<U> + fmt::Debug, U: fmt::Debug>(
    model: &Model,
    shares: &[(U, f64)],
    outcome: impl Fn(&Ecosystem) -> T,
) {
    const SEEDS: usize = 2000;
    let starts = Arrangement::ALL.map(|way| way.empty(model, 0).with_founders(model).unwrap());
    let mut counts = vec![0.0; shares.len()];
    for (seed, start) in (0..).zip(starts.iter().cycle().take(SEEDS)) {
        let mut world = Ecosystem { seed, ..start.clone() };
        world.step();
        let found = outcome(&world);
        match shares.iter().position(|(expected, _)| found == *expected) {
            Some(index) => counts[index] += 1.0,
            None => panic!("{found:?} cannot happen in\n{}", model.to_toml()),
        }
    }
    for (count, (expected, share)) in counts.iter().zip(shares) {
        let margin = 4.0 * (share * (1.0 - share) / SEEDS as f64).sqrt();
        let is_near = (count / SEEDS as f64 - share).abs() <= margin;
        assert!(is_near, "{expected:?}: {count} in\n{}", model.to_toml());
    }
}

pub fn reserves(world: &Ecosystem) -> Vec<u8> {
    states(world).iter().map(|state| state.reserve).collect()
}

/// The top of a model whose `land` is in the letters o, for open, and h, for a hedge with `keys`.
pub fn hedged(land: &str, keys: &str) -> String {
    let open = "[[habitats]];name = 'Open';letter = 'o'";
    format!("land = '{land}';{open};[[habitats]];name = 'Hedge';letter = 'h';{keys}")
}
