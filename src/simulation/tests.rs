use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::*;
use crate::grid::Position;
use crate::model::{Edges, Occupant};

/// Finds the clumping, the patches and the largest patch by visiting every neighbour of every cell.
fn plain_measures(simulation: &Simulation, series: usize) -> [Option<f64>; 3] {
    let (model, species) = (simulation.model(), simulation.layer("species").unwrap());
    let (width, height) = (model.size.width as i64, model.size.height as i64);
    let members: Vec<bool> = match series == model.species.len() {
        true => simulation.layer("plants").unwrap().iter().map(|&plant| plant == 1).collect(),
        false => species.iter().map(|&cell| cell == series as i16).collect(),
    };
    let neighbours = |cell: usize| {
        let steps = [(0, 1), (1, 0), (0, -1), (-1, 0), (1, 1), (1, -1), (-1, 1), (-1, -1)];
        let beside = steps.into_iter().take(model.neighbours.into()).filter_map(|(right, down)| {
            let (x, y) = (cell as i64 % width + right, cell as i64 / width + down);
            (model.edges == Edges::Wrap || ((0..width).contains(&x) && (0..height).contains(&y)))
                .then(|| (y.rem_euclid(height) * width + x.rem_euclid(width)) as usize)
        });
        beside.filter(|&other| species[other] != -2).collect::<Vec<_>>()
    };
    let cells: Vec<usize> = (0..members.len()).filter(|&cell| members[cell]).collect();
    let all: Vec<usize> = cells.iter().flat_map(|&cell| neighbours(cell)).collect();
    let alike = all.iter().filter(|&&cell| members[cell]).count() as f64;
    let share = cells.len() as f64 / species.iter().filter(|&&cell| cell != -2).count() as f64;
    let (mut unseen, mut patches) = (members.clone(), Vec::new());
    for cell in cells {
        let (mut queue, mut size) = (vec![cell], 0);
        while let Some(next) = queue.pop() {
            if std::mem::take(&mut unseen[next]) {
                size += 1;
                queue.extend(neighbours(next));
            }
        }
        patches.extend((size > 0).then_some(size));
    }
    [
        (!all.is_empty()).then(|| alike / all.len() as f64 / share),
        Some(patches.len() as f64),
        Some(patches.into_iter().max().unwrap_or(0).into()),
    ]
}

#[test]
fn clumping_and_patches_agree_with_a_plain_count() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    for case in 0..400 {
        let least = if case % 2 == 0 { 3 } else { 1 };
        let size = [(); 2].map(|()| random.random_range(least..14));
        let mut simulation = Simulation::builder()
            .preset("meadow")
            .set("size", format!("{}x{}", size[0], size[1]))
            .set("edges", ["wrap", "walls"][case % 2])
            .set("neighbours", [4, 8][case / 2 % 2])
            .seed(case as u64)
            .build()
            .unwrap();
        let density = random.random_range(0.0..1.0);
        let cell = |_| if random.random_bool(density) { 0 } else { random.random_range(-2..2) };
        simulation
            .set_layer("species", &(0..size[0] * size[1]).map(cell).collect::<Vec<_>>())
            .unwrap();
        for (series, name) in ["rabbit", "fox", "grass"].into_iter().enumerate() {
            let measure = |key| simulation.measure(&format!("{name}.{key}")).unwrap();
            let found = ["clumping", "patches", "largest_patch"].map(measure);
            assert_eq!(found, plain_measures(&simulation, series), "case {case}, {name}");
        }
    }
}

#[test]
fn scattered_creatures_have_a_clumping_of_about_1() {
    let garden = Simulation::builder().set("size", "200x200").build().unwrap();
    assert!((garden.measure("greenfly.clumping").unwrap().unwrap() - 1.0).abs() < 0.03);
}

#[test]
fn a_change_of_rules_by_planes_equals_one_cell_by_cell() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(2);
    let keys = [
        "rabbit.starve",
        "fox.starve",
        "fox.breed",
        "rabbit.lifespan",
        "fox.lifespan",
        "plants.regrow",
    ];
    for seed in 0..30 {
        let size = ["12x10", "45x31"][seed as usize % 2];
        let mut world = Simulation::builder()
            .preset("meadow")
            .set("size", size)
            .seed(seed)
            .build()
            .unwrap()
            .world;
        for _ in 0..12 {
            let key = keys[random.random_range(..keys.len())];
            let value = match random.random_range(0..4) {
                0 if key.ends_with(['e', 'n']) => "none".to_owned(),
                1 => random.random_range(1..=255).to_string(),
                _ => random.random_range(1..20).to_string(),
            };
            let mutation = [
                "set rabbit.mutates_to fox",
                "set rabbit.mutation_chance 0.1",
                "set rabbit.mutation_chance 0",
            ];
            for text in [&format!("set {key} {value}"), mutation[random.random_range(..3_usize)]] {
                let edit = Edit::Act(world.model().parse_action(text).unwrap());
                let mut expected = world.rebuilt(world.conditions().after(&edit, 0)).unwrap();
                world.apply(&edit).unwrap();
                for _ in 0..2 {
                    assert!(
                        world.size().positions().all(|at| world.state(at) == expected.state(at)),
                        "{text}"
                    );
                    [&mut world, &mut expected]
                        .into_iter()
                        .for_each(|world| world.step(1).unwrap());
                }
            }
        }
    }
}

#[test]
fn a_setting_keeps_its_value_while_it_has_no_effect() {
    let events = "10 set fox.eats none; 10 set fox.starve none; 11 set fox.eats Rabbit; 11 set fox.starve 60";
    let mut meadow = Simulation::builder().preset("meadow").event(events).build().unwrap();
    meadow.run(12).unwrap();
    let value = |key| meadow.model().get(key).unwrap();
    assert_eq!(
        ["fox.catch_chance", "fox.meal", "fox.breed_reserve"].map(value),
        ["0.5", "12", "40"]
    );
}

#[test]
fn a_layer_is_refused_whole_or_set_whole() {
    let mut meadow = Simulation::builder().preset("meadow").set("size", "10x10").build().unwrap();
    let (before, mut reserves) = (meadow.layer("reserve").unwrap(), vec![7; 100]);
    let rabbit = meadow.layer("species").unwrap().iter().rposition(|&cell| cell == 0).unwrap();
    reserves[rabbit] = 21;
    let fault = meadow.set_layer("reserve", &reserves).unwrap_err().to_string();
    assert!(fault.ends_with("reserve must be from 1 to 20 there, and is 21"), "{fault}");
    assert_eq!(meadow.layer("reserve").unwrap(), before);
    meadow.set_layer("reserve", &[7; 100]).unwrap();
    assert_eq!(
        meadow.layer("reserve").unwrap(),
        before.iter().map(|&old| old.min(7)).collect::<Vec<_>>()
    );
    assert!(meadow.set_layer("species", &[0; 99]).unwrap_err().to_string().contains("100 values"));
    assert!(meadow.layer("plant").unwrap_err().to_string().contains("did you mean plants?"));
}

#[test]
fn the_builder_scales_a_preset_and_makes_no_vast_map() {
    let waves = Simulation::builder().preset("waves").set("size", "400x400").build().unwrap();
    assert_eq!(waves.counts()[1], 84);
    let corridors = Simulation::builder().preset("corridors").set("size", "31622x31622");
    let map = corridors.final_model().unwrap().map.unwrap();
    assert_eq!(map.occupant(Position::new(31_615, 31_616)), Occupant::Rock);
}

#[test]
fn a_layer_read_whole_has_each_cells_own_value() {
    let habitats = "[[habitats]]\nname = 'A'\n[[habitats]]\nname = 'B'\ncover = 0.3\n[[habitats]]\nname = 'C'\ncover = 0.3";
    let meadow = crate::model::Preset::named("meadow").unwrap().text.to_owned() + habitats;
    let meadow = Simulation::builder().model(crate::model::Model::from_toml(&meadow).unwrap());
    let meadow = meadow.set("fox.trait", "Speed").event("2 mark rabbits 50%");
    for size in ["3x3", "20x21", "49x47", "3x401", "770x3", "211x203"] {
        for builder in [Simulation::builder(), meadow.clone(), meadow.clone().set("edges", "walls")]
        {
            let mut simulation = builder.set("size", size).build().unwrap();
            simulation.edit(Edit::occupant(Position::new(2, 1), Occupant::Rock)).unwrap();
            simulation.run(3).unwrap();
            let world = simulation.world();
            for layer in crate::model::Layer::ALL {
                let cells =
                    world.size().positions().map(|at| layer.value(world.model(), &world.state(at)));
                assert!(cells.eq(world.layer(layer).unwrap()), "{layer:?} at {size}");
            }
        }
    }
}
