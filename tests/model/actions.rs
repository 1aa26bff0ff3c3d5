//! Actions in a place, `convert` and `mark`, and when a species is gone.

use std::sync::LazyLock;

use greenfly::Simulation;
use greenfly::model::Model;

/// The left half of its 20x10 cells is forest, and the right half is field.
const FARM: &str = r#"
    size = "20x10"
    land = "fg"
    keep_going = true
    plants = { name = "Grass", regrow = 9 }
    habitats = [
        { name = "Forest", letter = "f" },
        { name = "Field", letter = "g" },
        { name = "Road", letter = "r", closed_to = ["Deer"] },
    ]
    species = [
        { name = "Deer", count = 0, move = "stay", trait = "Size", trait_start = [2, 9] },
        { name = "Crow", count = 0, move = "stay" },
    ]"#;

fn start(model: &str, seed: u64) -> Simulation {
    Simulation::builder().model(Model::from_toml(model).unwrap()).seed(seed).build().unwrap()
}

fn farm_after(actions: &[&str], seed: u64) -> Simulation {
    static MODEL: LazyLock<Model> = LazyLock::new(|| Model::from_toml(FARM).unwrap());
    let mut farm = Simulation::builder().model(MODEL.clone()).seed(seed).build().unwrap();
    actions.iter().for_each(|action| farm.act(action).unwrap());
    farm
}

fn cells_with(world: &Simulation, layer: &str, value: i16) -> Vec<usize> {
    let values = world.layer(layer).unwrap();
    (0..values.len()).filter(|&cell| values[cell] == value).collect()
}

#[test]
fn an_action_keeps_to_its_place() {
    let field: Vec<usize> = (0..200).filter(|cell| cell % 20 >= 10).collect();
    let rectangle = vec![97, 98, 99, 117, 118, 119];
    for (place, cells) in [("Field", field), ("3x2 at 17 4", rectangle)] {
        for (first, action, layer, value) in [
            ("release crow 0", "release deer 200", "species", 0),
            ("release deer 200", "cull deer 100%", "species", -1),
            ("release deer 200", "cull all 100%", "species", -1),
            ("release deer 200", "cull grass 500", "plants", 0),
            ("release deer 200", "mark deer 100%", "marked", 1),
        ] {
            let farm = farm_after(&[first, &format!("{action} in {place}")], 1);
            assert_eq!(cells_with(&farm, layer, value), cells, "{action} in {place}");
        }
        let farm = farm_after(&["release deer 200", &format!("cull deer 50% in {place}")], 1);
        assert_eq!(farm.tallies()[0].culled, cells.len() as u64 / 2);
    }
}

/// A few cells are chosen in one way, and many in another.
#[test]
fn an_action_chooses_evenly() {
    const SEEDS: u64 = 150;
    for number in [10, 60] {
        for (action, layer, value) in [
            (format!("convert Forest Road {number}"), "habitat", 2),
            (format!("mark deer {number} in Forest"), "marked", 1),
            (format!("cull deer {number} in 10x10 at 0 0"), "species", -1),
        ] {
            let mut times = [0.0; 200];
            for seed in 0..SEEDS {
                let cells =
                    cells_with(&farm_after(&["release deer 200", &action], seed), layer, value);
                assert_eq!(cells.len(), number);
                cells.into_iter().for_each(|cell| times[cell] += 1.0);
            }
            for (cell, times) in times.into_iter().enumerate() {
                let share = if cell % 20 < 10 { number as f64 / 100.0 } else { 0.0 };
                let margin = 4.5 * (share * (1.0 - share) / SEEDS as f64).sqrt();
                assert!((times / SEEDS as f64 - share).abs() <= margin, "{action}: cell {cell}");
            }
        }
    }
}

#[test]
fn a_conversion_culls_those_that_it_shuts_out() {
    let deer = farm_after(&["release deer 200", "convert Forest Road 30%"], 1);
    assert_eq!(cells_with(&deer, "habitat", 2), cells_with(&deer, "species", -1));
    assert_eq!((deer.counts(), deer.tallies()[0].culled), (&[170, 0, 200][..], 30));
    let crows = farm_after(&["release crow 200", "convert Forest Road 500"], 1);
    assert_eq!((crows.counts(), cells_with(&crows, "habitat", 2).len()), (&[0, 200, 200][..], 100));
}

#[test]
fn the_released_avoid_closed_habitats_and_have_founders_levels() {
    let farm = farm_after(&["convert Forest Road 30%", "release deer 200"], 1);
    assert_eq!(cells_with(&farm, "habitat", 2), cells_with(&farm, "species", -1));
    let [low, high] = [2, 9].map(|level| cells_with(&farm, "trait", level).len());
    assert!(low + high == 170 && low.abs_diff(85) < 26, "{low} and {high}");
}

#[test]
fn a_mark_goes_to_the_unmarked() {
    let farm = farm_after(&["release deer 200", "mark deer 40", "mark deer 50%", "mark deer 7"], 1);
    assert_eq!(farm.measure("deer.marked").unwrap(), Some(127.0));
}

/// Only the founders are marked, and only they are as old as the world.
#[test]
fn a_mark_stays_with_its_creature_and_is_not_inherited() {
    for order in ["'together'", "['Hare', 'Lynx']"] {
        for birth in ["beside", "behind", "scatter"] {
            let mut world = start(
                &format!(
                    "size = '40x30'\norder = {order}\nspecies = [
                    {{ name = 'Hare', count = 300, breed = 3, birth = '{birth}', lifespan = 200, death_chance = 0.03 }},
                    {{ name = 'Lynx', count = 20, eats = ['Hare'], catch_chance = 0.3 }}]"
                ),
                1,
            );
            world.act("mark hare 100%").unwrap();
            for turn in 1..=15 {
                world.run(1).unwrap();
                assert_eq!(cells_with(&world, "marked", 1), cells_with(&world, "age", turn));
            }
            assert!((50..250).contains(&cells_with(&world, "marked", 1).len()));
        }
    }
}

const ILLNESS: &str = r#"
    size = "30x30"
    species = [
        { name = "Well", count = 400 },
        { name = "Sick", count = 20, infects = ["Well"], infect_chance = 0.4, becomes = "Well", after = 4 },
    ]"#;

#[test]
fn a_mark_outlasts_a_change_of_species_or_of_rules() {
    let mut world = start(ILLNESS, 1);
    world.act("mark well 100").unwrap();
    for action in ["set well.lifespan 200", "set edges wrap", "set order together"] {
        world.run(5).unwrap();
        world.act(action).unwrap();
        assert_eq!(cells_with(&world, "marked", 1).len(), 100);
    }
    assert!(world.measure("sick.marked").unwrap() > Some(0.0));
}

#[test]
fn a_mark_changes_nothing_else() {
    let meadow = Simulation::builder().preset("meadow").seed(3).build().unwrap();
    for (mut plain, action) in [(meadow, "mark rabbit 50%"), (start(ILLNESS, 3), "mark well 50%")] {
        plain.run(3).unwrap();
        let mut marked = plain.clone();
        marked.act(action).unwrap();
        [&mut plain, &mut marked].into_iter().for_each(|world| world.run(30).unwrap());
        assert!(plain.table().eq(marked.table()) && plain.tallies() == marked.tallies());
        for layer in ["species", "plants", "reserve", "age", "since_breeding"] {
            assert_eq!(plain.layer(layer).unwrap(), marked.layer(layer).unwrap());
        }
    }
}

#[test]
fn a_species_is_not_gone_while_another_can_give_rise_to_it() {
    for (source, last_turn) in [
        ("lifespan = 5", 0),
        ("lifespan = 5, breed = 9, mutates_to = 'Egg', mutation_chance = 1", 0),
        ("lifespan = 5, breed = 9, offspring = 'Egg'", 5),
        ("lifespan = 5, infects = ['Host'], infect_chance = 0, infects_as = 'Egg'", 5),
        // The egg comes in turn 5, and the moth in turn 6. That lives for 3 more.
        ("after = 5, becomes = 'Egg'", 9),
    ] {
        let model = format!(
            "species = [
                {{ name = 'Source', count = 1, optional = true, {source} }},
                {{ name = 'Egg', count = 0, optional = true, becomes = 'Moth' }},
                {{ name = 'Moth', count = 0, lifespan = 3 }},
                {{ name = 'Host', count = 1 }}]"
        );
        let mut world = start(&model, 1);
        world.run(50).unwrap();
        assert_eq!((world.turn(), world.has_stopped()), (last_turn, true), "{source}");
    }
}
