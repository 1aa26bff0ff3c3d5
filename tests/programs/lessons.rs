//! Each preset shows what its sentence says.

use greenfly::model::PRESETS;

use crate::folder::{Folder, csv_rows, values};
use crate::seeds::{played, preset};

fn summary(flags: &str) -> impl Fn(&str) -> f64 + use<> {
    let folder = Folder::new();
    folder.succeed(&format!("greenfly sweep --seed 1 --runs 100 {flags}"));
    let row = csv_rows(&folder.read("output/summary.csv")).remove(0);
    move |column| row[column].parse().unwrap()
}

#[test]
fn steady_cycles_last_and_the_ladybirds_peak_later() {
    let value = summary("--preset steady-cycles --turns 500");
    assert!(value("coexisting") >= 90.0 && value("cycling_runs") >= 85.0);
    assert!((0.15..0.35).contains(&(value("lag") / value("period"))));
}

#[test]
fn boom_and_crash_loses_both_species() {
    assert!(summary("--preset boom-and-crash --turns 200")("both_extinct") >= 90.0);
}

#[test]
fn greenflies_alone_double_and_then_fill_the_garden() {
    let folder = Folder::new();
    folder.succeed("greenfly run --preset greenflies-alone --seed 1 --turns 120");
    let counts: Vec<u32> = csv_rows(&folder.read("output/Table1w1.csv"))
        .iter()
        .map(|row| row["Greenfly"].parse().unwrap())
        .collect();
    assert_eq!([counts[0], counts[3], counts[6], counts[120]], [2, 4, 8, 400]);
    assert!(counts.is_sorted());
}

#[test]
fn waves_and_hedges_have_the_timers_of_boom_and_crash() {
    for name in ["boom-and-crash", "waves", "hedges"] {
        let report = Folder::new().succeed(&format!("greenfly run --preset {name} --turns 0"));
        let timers = ["Greenflies breed", "Ladybirds breed", "Ladybirds starve"]
            .map(|label| values(&report, label)[0].split(' ').nth(1).unwrap().to_owned());
        assert_eq!(timers, ["3", "8", "7"], "{name}");
    }
}

#[test]
fn waves_are_large_and_they_travel() {
    let folder = Folder::new();
    // The share of greenflies in each block of 10x10 cells.
    let blocks = |turn: u32| {
        folder.succeed(&format!(
            "greenfly run --preset waves --seed 1 --turns {turn} --save map.txt"
        ));
        let mut blocks = vec![0.0_f64; 24 * 24];
        for (y, row) in folder.read("map.txt").lines().enumerate() {
            row.match_indices('o').for_each(|(x, _)| blocks[y / 10 * 24 + x / 10] += 0.01);
        }
        blocks
    };
    let (before, after) = (blocks(400), blocks(430));
    let count = |holds: &dyn Fn(f64, f64) -> bool| {
        before.iter().zip(&after).filter(|(a, b)| holds(**a, **b)).count()
    };
    assert!(count(&|a, b| a > 0.6 && b < 0.1) > 20, "full places empty");
    assert!(count(&|a, b| a < 0.1 && b > 0.6) > 20, "while empty places fill");
}

#[test]
fn corridors_keep_both_species_where_an_open_garden_loses_them() {
    assert!(summary("--preset corridors --turns 500")("extinct_share") < 0.15);
    let open = "--size 36x36 --greenflies 300 --ladybirds 15 --ladybird-breed 6 --ladybird-starve 5 --turns 500";
    assert!(summary(open)("extinct_share") > 0.75);
}

#[test]
fn a_spray_ends_with_more_greenflies_and_a_release_does_not() {
    let [none, spray, release] =
        ["none", "50 cull all 90%", "50 release ladybirds 20"].map(|event| {
            summary(&format!("--preset greenhouse --turns 300 --event '{event}'"))(
                "greenfly_density",
            )
        });
    assert!(
        (0.55..0.65).contains(&none) && spray > 0.8 && (0.55..none + 0.02).contains(&release),
        "{none} {spray} {release}"
    );
}

#[test]
fn other_flags_override_a_preset() {
    let value = summary("--preset waves --size 24x24 --ladybird-starve 2 --turns 0");
    assert_eq!(
        ["width", "greenflies", "ladybirds", "ladybird_starve"].map(value),
        [24.0, 144.0, 1.0, 2.0]
    );
    Folder::new().fail("greenfly run --preset wolves", 2, "steady-cycles, boom-and-crash");
}

#[test]
fn wa_tors_sharks_peak_after_its_fish_and_most_runs_last() {
    let value = summary("--preset wa-tor --turns 400");
    assert!(value("coexisting") >= 70.0 && (0.15..0.4).contains(&(value("lag") / value("period"))));
}

/// The mean of each of the Table's columns, over the second half of one run that must not stop.
fn late_means(flags: &str, turns: usize) -> impl Fn(&str) -> f64 + use<> {
    let folder = Folder::new();
    folder.succeed(&format!("greenfly run --seed 1 --turns {turns} {flags}"));
    let rows = csv_rows(&folder.read("output/Table1w1.csv"))[turns / 2..=turns].to_vec();
    move |name| {
        rows.iter().map(|row| row[name].parse::<f64>().unwrap()).sum::<f64>() / rows.len() as f64
    }
}

#[test]
fn the_meadow_keeps_three_levels_and_slower_grass_feeds_fewer_rabbits() {
    let mean = late_means("--preset meadow", 400);
    assert!(
        mean("Grass") > 2.0 * mean("Rabbit")
            && mean("Rabbit") > 2.0 * mean("Fox")
            && mean("Fox") > 30.0
    );
    assert!(
        late_means("--preset meadow --set plants.regrow=60 --keep-going", 400)("Rabbit")
            < 0.7 * mean("Rabbit")
    );
}

#[test]
fn three_way_shares_a_large_grid_and_loses_a_species_on_a_small_one() {
    let mean = late_means("--preset three-way", 300);
    assert!(
        ["Stone", "Paper", "Scissors"]
            .iter()
            .all(|name| (0.28..0.39).contains(&(mean(name) / 14_400.0)))
    );
    assert!(summary("--preset three-way --size 15x15 --turns 500")("extinct_share") > 0.9);
}

#[test]
fn resistant_greenflies_take_over_only_under_the_spray() {
    let [sprayed, spared] = ["0.12", "0.01"].map(|spray| {
        late_means(&format!("--preset resistance --set greenfly.death_chance={spray}"), 400)
    });
    assert!(
        sprayed("Resistant") > 20.0 * sprayed("Greenfly")
            && spared("Greenfly") > 20.0 * spared("Resistant")
    );
}

#[test]
fn every_preset_starts_with_no_note_and_plays_at_other_sizes() {
    // This one was released with its competitors acting in turn.
    for name in PRESETS.iter().map(|preset| preset.name).filter(|&name| name != "resistance") {
        for size in ["10x10", "17x33", "150x90"] {
            let mut world = preset(name).set("size", size).build().unwrap();
            assert_eq!(world.model().warnings(), [""; 0], "{name} at {size}");
            assert_eq!(played(&mut world, 1).turn(), 1, "{name} at {size}");
        }
    }
}

#[test]
fn a_presets_release_is_scaled_with_its_area() {
    for (size, wasps) in [("8x8", 1), ("40x40", 20), ("120x40", 60)] {
        let mut world =
            preset("wasps").set("size", size).set("greenfly.breed", 100).build().unwrap();
        assert_eq!(played(&mut world, 50).counts()[2], wasps, "{size}");
    }
}
