//! The how-to pages' models and commands work, and show what the pages say that they do.

use greenfly::model::Model;
use greenfly::{Simulation, SimulationBuilder};

use crate::folder::{Folder, csv_rows};
use crate::seeds::{assert_usually, played};

const DISEASE: &str = include_str!("../../docs/disease.md");
const HABITATS: &str = include_str!("../../docs/habitats.md");
const EVOLUTION: &str = include_str!("../../docs/evolution.md");
const MODELS: &str = include_str!("../../docs/models.md");
const WORLDS: &str = include_str!("../../docs/worlds.md");

/// The name and the text of each file that a page says to save.
fn files(page: &str) -> impl Iterator<Item = (&str, &str)> {
    page.split("Save this as `").skip(1).map(|rest| {
        let text = rest.split_once("```toml\n").unwrap().1.split_once("```").unwrap().0;
        (rest.split_once('`').unwrap().0, text)
    })
}

fn first_model(page: &str) -> SimulationBuilder {
    Simulation::builder().model(Model::from_toml(files(page).next().unwrap().1).unwrap())
}

#[test]
fn every_command_runs_with_no_note() {
    for page in [DISEASE, HABITATS, EVOLUTION, WORLDS] {
        let folder = Folder::new();
        files(page).for_each(|(name, text)| folder.write(name, text));
        let is_command =
            |line: &&str| line.starts_with("greenfly run") || line.starts_with("greenfly sweep");
        let commands: Vec<&str> = page.lines().filter(is_command).collect();
        assert!(commands.len() >= 2);
        for command in commands.into_iter().filter(|command| !command.contains("--record")) {
            let ran = folder.run(command.split(" #").next().unwrap().trim());
            assert!(ran.status == 0 && !ran.err.contains("note:"), "{command}: {}", ran.err);
        }
    }
}

#[test]
fn the_hares_grow_fast_only_with_variation_and_selection() {
    let speed = |world: &mut Simulation| played(world, 300).measure("hare.trait").unwrap().unwrap();
    let hares = first_model(EVOLUTION);
    assert_usually(hares.clone(), |world| speed(world) > 10.0);
    assert_usually(hares.clone().set("hare.trait_change", 0), |world| speed(world) <= 5.0);
    assert_usually(hares.set("hare.escape_chance", 0.6), |world| speed(world) < 7.0);
}

#[test]
fn the_farms_ladybirds_eat_every_greenfly_with_no_hedge() {
    assert_usually(first_model(HABITATS).set("hedge.cover", "0%"), |world| {
        played(world, 200).counts()[0] == 0
    });
}

#[test]
fn the_manuals_rabbits_level_off_and_its_foxes_bring_more_grass() {
    let blocks: Vec<&str> =
        MODELS.split("```toml\n").skip(1).map(|block| block.split("```").next().unwrap()).collect();
    let [alone, hunted] = [blocks[0].to_owned(), blocks.concat()].map(|model| {
        let folder = Folder::new();
        folder.write("mine.toml", model);
        folder.succeed("greenfly run --model mine.toml --seed 1 --turns 400");
        let rows = csv_rows(&folder.read("output/Table1w1.csv"));
        let mean = |name: &str, turns: std::ops::Range<usize>| {
            rows[turns].iter().map(|row| row[name].parse::<f64>().unwrap()).sum::<f64>() / 100.0
        };
        [mean("Rabbit", 200..300), mean("Rabbit", 300..400), mean("Grass", 300..400)]
    });
    assert!(
        (alone[0] / alone[1] - 1.0).abs() < 0.1 && hunted[2] > 1.2 * alone[2],
        "{alone:?} {hunted:?}"
    );
}
