//! Measures in a sweep's files and in its report.

use std::collections::{HashMap, HashSet};

use crate::folder::{Folder, csv_rows};
use crate::sweep::assert_same_files;
use crate::sweep_report::{figures, lead, page};

pub const FISHERY: &str = r#"size = "30x20"
ages = "mixed"
land = "ssssr"
[[habitats]]
name = "Sea"
[[habitats]]
name = "Reserve"
fish.death_chance = 0
[[species]]
name = "Fish"
plural = "Fish"
letter = "f"
count = "50%"
move = "roam"
breed = 8
birth = "scatter"
death_chance = 0.06
"#;

/// The moths of level 15 never die, and the rest all do in their first turn.
const MOTHS: &str = r#"size = "20x20"
[[species]]
name = "Moth"
count = 100
breed = 3
trait = "Darkness"
trait_start = [0, 15]
death_chance = [1, 0]
"#;

fn number(row: &HashMap<String, String>, column: &str) -> f64 {
    row[column].parse().unwrap_or_else(|_| panic!("{column} in {row:?}"))
}

/// The fish's clumping, patches, largest patch and count in the reserve, from a map with walls.
fn count_by_hand(map: &str) -> [f64; 4] {
    let cells = map
        .lines()
        .zip(0..)
        .flat_map(|(line, y)| (0..).zip(line.chars()).map(move |(x, mark)| ((x, y), mark)));
    let cells: HashMap<(i32, i32), char> = cells.collect();
    let fish: HashSet<_> =
        cells.iter().filter(|(_, mark)| **mark == 'f').map(|(at, _)| *at).collect();
    let around = |(x, y): (i32, i32)| [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)];
    let neighbours: Vec<_> =
        fish.iter().flat_map(|&at| around(at)).filter(|at| cells.contains_key(at)).collect();
    let alike = neighbours.iter().filter(|at| fish.contains(at)).count() as f64;
    let clumping = alike / neighbours.len() as f64 / (fish.len() as f64 / cells.len() as f64);
    let (mut left, mut sizes) = (fish.clone(), Vec::new());
    while let Some(&start) = left.iter().next() {
        let (mut waiting, before) = (vec![start], left.len());
        while let Some(at) = waiting.pop() {
            waiting.extend(left.remove(&at).then(|| around(at)).into_iter().flatten());
        }
        sizes.push(before - left.len());
    }
    let in_reserve = fish.iter().filter(|(x, _)| *x >= 24).count();
    [clumping, sizes.len() as f64, *sizes.iter().max().unwrap() as f64, in_reserve as f64]
}

#[test]
fn every_value_agrees_with_a_plain_count_on_the_saved_map() {
    let folder = Folder::new();
    folder.write("sea.toml", FISHERY);
    let names = ["fish.clumping", "fish.patches", "fish.largest_patch", "fish.in.reserve"];
    folder.succeed(&format!(
        "greenfly sweep --model sea.toml --runs 3 --turns 25 --series=10 --seed 1 --output s \
         --measure {},fish.births,fish.died_by_chance",
        names.join(",")
    ));
    let [runs, series, summary] =
        ["runs", "series", "summary"].map(|name| csv_rows(&folder.read(&format!("s/{name}.csv"))));
    assert_eq!((runs.len(), series.len()), (3, 9));
    for (index, run) in runs.iter().enumerate() {
        let rows = series[3 * index..][..3].iter().map(|row| (&row["TimeStep"], row, ""));
        for (turn, row, prefix) in rows.chain([(&run["turns"], run, "final_")]) {
            let seed = &run["seed"];
            folder.succeed(&format!(
                "greenfly run --model sea.toml --seed {seed} --turns {turn} --save end.txt"
            ));
            let (map, value) =
                (folder.read("end.txt"), |name: &str| number(row, &format!("{prefix}{name}")));
            for (name, expected) in names.iter().zip(count_by_hand(&map)) {
                assert!((value(name) - expected).abs() < 1e-8, "{name} at turn {turn}: {row:?}");
            }
            let count = 300.0 + value("fish.births") - value("fish.died_by_chance");
            assert_eq!(count, map.matches('f').count() as f64);
        }
    }
    let mean = runs.iter().map(|run| number(run, "final_fish.patches")).sum::<f64>() / 3.0;
    let [low, value, high] =
        ["_low", "", "_high"].map(|end| number(&summary[0], &format!("final_fish.patches{end}")));
    assert!((value - mean).abs() < 1e-7 && low < value && value < high);
}

#[test]
fn measures_change_no_count_and_survive_shards_and_more_runs() {
    let folder = Folder::new();
    let plain = "greenfly sweep --vary ladybirds=2,9 --turns 60 --series=7 --seed 1";
    let sweep = format!("{plain} --measure greenfly.clumping,ladybird.starved");
    folder.succeed(&format!("{sweep} --runs 5 --output whole"));
    for flags in [
        "2 --output grown",
        "5 --output grown",
        "5 --shard 1/2 --output a",
        "5 --shard 2/2 --output b",
    ] {
        folder.succeed(&format!("{sweep} --runs {flags}"));
    }
    folder.succeed("greenfly report a b --output joined");
    for other in ["grown", "joined"] {
        assert_same_files(&folder, "whole", other);
        assert_eq!(folder.read("whole/series.csv"), folder.read(&format!("{other}/series.csv")));
    }
    folder.fail(&format!("{plain} --runs 5 --output whole"), 1, "another --measure");
    folder.succeed(&format!("{plain} --runs 5 --output plain"));
    for name in ["runs.csv", "summary.csv", "series.csv"] {
        let [measured, plain] =
            ["whole", "plain"].map(|sweep| folder.read(&format!("{sweep}/{name}")));
        assert!(measured.lines().zip(plain.lines()).all(|(long, short)| long.starts_with(short)));
    }
    folder.fail(
        &format!("{sweep},ladybird.births --runs 1 --turns 10000000 --series")
            .replace("--turns 60 --series=7 ", ""),
        2,
        "--series=2",
    );
}

#[test]
fn a_saved_world_gives_the_turns_that_it_recorded_and_no_others() {
    let folder = Folder::new();
    folder.succeed(
        "greenfly run --size 40x40 --seed 1 --turns 5 --measure greenfly.patches --save a.world",
    );
    folder.succeed("greenfly sweep --load a.world --measure greenfly.births --runs 1 --turns 9 --series=3 --output s");
    let rows = csv_rows(&folder.read("s/series.csv"));
    let has = |name: &str| rows.iter().map(|row| !row[name].is_empty()).collect::<Vec<_>>();
    assert_eq!(
        (has("greenfly.patches"), has("greenfly.births")),
        (vec![true; 4], vec![false, false, true, true])
    );
}

#[test]
fn a_catch_is_drawn_against_effort_even_where_the_stock_collapses() {
    let folder = Folder::new();
    folder.write("sea.toml", FISHERY);
    let page = page(
        &folder,
        "--model sea.toml --set land=s --vary fish.death_chance=0..0.3:0.03 --measure fish.died_by_chance --runs 5 --turns 300",
    );
    let summary = csv_rows(&folder.read("output/summary.csv"));
    let catches: Vec<f64> =
        summary.iter().map(|row| number(row, "final_fish.died_by_chance")).collect();
    assert!(
        catches[0] == 0.0 && catches[2] > 3.0 * catches[10] && summary[10]["fish_extinct"] == "5"
    );
    let figure = &figures(&page, "Total number of fish dead by chance, by fish death chance")[0];
    assert!(
        figure.contains("every creature died sooner") && !figure.contains("Nothing is drawn"),
        "{figure}"
    );
}

#[test]
fn totals_of_runs_that_were_cut_short_are_not_compared() {
    let flags = "--size 40x40 --vary ladybirds=0,20 --measure greenfly.births --runs 5 --turns 20";
    let page = page(&Folder::new(), flags);
    assert!(!page.contains("born was higher") && !page.contains("born was "), "{page}");
    assert!(
        figures(&page, "Total number of greenflies born")[0].contains("5 of 5 runs stopped early")
    );
}

#[test]
fn a_traits_mean_is_stated_and_is_empty_with_no_creatures() {
    let report = |flags: &str| {
        let folder = Folder::new();
        folder.write("moths.toml", MOTHS);
        let page = page(&folder, &format!("--model moths.toml --runs 4 --turns 30 {flags}"));
        (page, csv_rows(&folder.read("output/summary.csv")))
    };
    assert_eq!(
        lead(&report("--burn-in 0").0),
        "Averaged over 4 runs, the final mean darkness of moths was 15, on a scale from 0 to 15."
    );
    let (page, summary) = report("--vary moth.death_chance=1+0,0+1,1 --series");
    let column = |name: &str| summary.iter().map(|row| row[name].clone()).collect::<Vec<_>>();
    assert_eq!(column("final_moth.trait"), ["15", "0", ""]);
    assert_eq!(column("final_moth.trait_runs"), ["4", "4", "0"]);
    assert!(page.contains(
        "The final mean darkness of moths was higher with moth death chance 1+0 than with moth death \
         chance 0+1: 15 on average, against 0. That is a large difference (15 on the scale from 0 to 15). \
         This leaves out 1 combination in which runs stopped early or had no value."
    ));
    assert!(
        figures(&page, "Final mean darkness of moths")[0]
            .contains("only of the runs that have a value")
    );
    assert!(
        figures(&page, "Mean darkness of moths, over time")[0]
            .contains("only of the runs that have a value")
    );
}

#[test]
fn totals_on_unlike_grids_are_compared_by_density() {
    let folder = Folder::new();
    folder.write("moths.toml", MOTHS);
    let flags = "--set moth.count=50% --set moth.death_chance=1 --vary size=10,20 --measure moth.died_by_chance";
    let page = page(&folder, &format!("--model moths.toml {flags} --runs 3 --turns 5"));
    assert!(
        page.contains("the total number of moths dead by chance per 100 cells was 50."),
        "{page}"
    );
    assert_eq!(csv_rows(&folder.read("output/summary.csv"))[1]["final_moth.died_by_chance"], "200");
}
