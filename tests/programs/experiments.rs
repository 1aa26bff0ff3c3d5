//! Designs, burn-in, series, added runs and `run --json`.

use crate::folder::{Folder, csv_rows, values};
use crate::known_tables::assert_released_columns;
use crate::sweep::assert_same_files;

const DESIGN: &str =
    "rabbit.breed,Fox.Catch-Chance,event\n4.6,2.5e-1,none\n3,0.75,9 cull foxes 100%\n";
const SWEEP: &str = "greenfly sweep --preset meadow --size 15x15 --design design.csv --vary edges=wrap,walls \
                     --turns 40 --burn-in 10 --series=4 --seed 3";

fn with_design() -> Folder {
    let folder = Folder::new();
    folder.write("design.csv", DESIGN);
    folder
}

fn number(text: &str) -> f64 {
    text.parse().unwrap()
}

#[test]
fn a_designs_rows_keep_their_order_and_each_run_has_its_series_and_means() {
    let folder = with_design();
    let ran = folder.run(&format!("{SWEEP} --runs 2"));
    assert_eq!(
        ran.err,
        "note: the design has 1 fraction for rabbit.breed, rounded to the nearest whole number\n"
    );
    let [runs, summary, series] = ["runs", "summary", "series"]
        .map(|name| csv_rows(&folder.read(&format!("output/{name}.csv"))));
    let settings =
        ["design_row", "rabbit.breed", "fox.catch_chance", "edges", "runs_after_burn_in"];
    let rows: Vec<String> =
        summary.iter().map(|row| settings.map(|name| &*row[name]).join(" ")).collect();
    assert_eq!(
        rows,
        ["1 5 0.25 wrap 2", "1 5 0.25 walls 2", "2 3 0.75 wrap 0", "2 3 0.75 walls 0"]
    );
    assert!(folder.read("output/series.csv").starts_with("run,TimeStep,Rabbit,Fox,Grass\n1,0,"));

    for (index, run) in runs.iter().enumerate() {
        let set = settings[1..4].iter().map(|name| format!("--set {name}={}", run[*name]));
        folder.succeed(&format!(
            "greenfly run --preset meadow --size 15x15 {} --event '{}' --seed {} --turns 40 --output r{index}",
            set.collect::<Vec<_>>().join(" "),
            run["event"],
            run["seed"]
        ));
        let table = csv_rows(&folder.read(&format!("r{index}/Table1w1.csv")));
        let mut rows: Vec<_> =
            series.iter().filter(|row| row["run"] == (index + 1).to_string()).cloned().collect();
        rows.iter_mut().for_each(|row| _ = row.remove("run"));
        assert!(rows.iter().eq(table.iter().step_by(4)), "run {index}");
        let late: Vec<f64> = table.iter().skip(10).map(|row| number(&row["Rabbit"])).collect();
        match late.len() {
            0 => assert_eq!([&run["mean_rabbits"], &run["turns"]], ["", "9"]),
            rows => assert!(
                (number(&run["mean_rabbits"]) - late.iter().sum::<f64>() / rows as f64).abs()
                    < 1e-7
            ),
        }
    }

    // Student's t for two values is 12.706, and their standard error is half their difference.
    let [first, second] = [0, 4].map(|run| number(&runs[run]["mean_grass"]));
    let high = (first + second) / 2.0 + 12.706_204_736 * (first - second).abs() / 2.0;
    assert!((number(&summary[0]["mean_grass_high"]) - high).abs() < 1e-5);
    assert_eq!([&summary[2]["mean_grass"], &summary[2]["mean_grass_low"]], ["", ""]);
}

#[test]
fn a_burn_in_leaves_the_early_turns_out_of_the_cycle() {
    let folder = Folder::new();
    let period = |burn_in: u32| {
        let world =
            "--size 40x40 --event '600 set ladybird.breed 16' --event '600 set ladybird.starve 6'";
        let flags =
            format!("--runs 1 --turns 2000 --seed 1 --burn-in {burn_in} --output b{burn_in}");
        folder.succeed(&format!("greenfly sweep {world} {flags}"));
        csv_rows(&folder.read(&format!("b{burn_in}/runs.csv"))).remove(0).remove("period").unwrap()
    };
    assert!(number(&period(700)) > 75.0);
    assert_eq!(period(1995), "");
}

#[test]
fn threads_shards_cuts_and_added_runs_change_no_byte() {
    let folder = with_design();
    folder.succeed(&format!("{SWEEP} --runs 7 --threads 1 --output fresh"));
    folder.succeed(&format!("{SWEEP} --runs 3 --threads 3 --output grown"));
    let journal = folder.bytes("grown/sweep.journal");
    folder.write("grown/sweep.journal", &journal[..journal.len() - 3]);
    assert!(
        folder
            .run(&format!("{SWEEP} --runs 7 --output grown"))
            .err
            .contains("11 of 28 runs are done")
    );
    for runs in [3, 7] {
        for shard in 1..=3 {
            let ran =
                folder.run(&format!("{SWEEP} --runs {runs} --shard {shard}/3 --output s{shard}"));
            assert_eq!(ran.err.contains("4 of"), runs == 7, "{}", ran.err);
        }
        folder.succeed("greenfly report s2 s3 s1 --output joined");
    }
    for other in ["grown", "joined"] {
        assert_same_files(&folder, "fresh", other);
        for name in ["series.csv", "sweep.json", "sweep-design.csv"] {
            assert!(
                folder.read(&format!("fresh/{name}")) == folder.read(&format!("{other}/{name}")),
                "{name}"
            );
        }
    }
    folder.succeed(&format!("{SWEEP} --runs 7 --shard 2/3 --output late"));
    folder.fail(
        "greenfly report s1 late s3 --output x",
        1,
        "Run shard 2/3 in a new folder with --runs 3",
    );
    folder.fail(&format!("{SWEEP} --runs 6 --output fresh"), 1, "a larger --runs");
    folder.fail(
        &format!("{} --runs 7 --output fresh", SWEEP.replace("=4", "")),
        1,
        "another --series",
    );
}

#[test]
fn a_folder_of_format_1_takes_more_runs() {
    let folder = Folder::new();
    folder.write("old/sweep.json", include_bytes!("../samples/sweep-1/sweep.json"));
    folder.write("old/sweep.journal", include_bytes!("../samples/sweep-1/sweep.journal"));
    let sweep = "greenfly sweep --vary size=10x10,20x20 --runs 5 --turns 400 --seed 1";
    assert!(folder.run(&format!("{sweep} --output old")).err.contains("6 of 10 runs are done"));
    folder.succeed(&format!("{sweep} --output fresh"));
    let [old, fresh] = ["old", "fresh"].map(|name| {
        let mut rows = csv_rows(&folder.read(&format!("{name}/runs.csv")));
        // The first release measured cycles by another method.
        rows[..6]
            .iter_mut()
            .for_each(|row| row.retain(|name, _| name != "period" && name != "lag"));
        rows
    });
    assert_eq!(old, fresh);
}

/// Copies a sample to `old/`, checks that it reports as it did, and gives its `runs.csv`.
fn folder_with_old_sweep(sample: &str) -> (Folder, String) {
    let (folder, samples) = (Folder::new(), concat!(env!("CARGO_MANIFEST_DIR"), "/tests/samples"));
    for file in std::fs::read_dir(format!("{samples}/{sample}")).unwrap().map(Result::unwrap) {
        folder.write(
            &format!("old/{}", file.file_name().display()),
            std::fs::read(file.path()).unwrap(),
        );
    }
    folder.succeed("greenfly report old --partial --output again");
    for name in ["runs", "summary", "series"] {
        let [again, kept] = ["again", "old"].map(|side| folder.read(&format!("{side}/{name}.csv")));
        assert_released_columns(&again, &kept, &[]);
    }
    let runs = folder.read("old/runs.csv");
    (folder, runs)
}

#[test]
fn a_folder_of_format_3_opens_and_goes_on() {
    let (folder, kept) = folder_with_old_sweep("sweep-3");
    let ran = folder.run(
        "greenfly sweep --model old/sweep-model.toml --land old/sweep-land.csv --size 18x14 \
         --vary hedge.vole.breed_chance=0.2,0.8 --runs 3 --turns 20 --series=10 --output old",
    );
    assert!(ran.status == 0 && ran.err.contains("4 of 6 runs are done"), "{}", ran.err);
    let runs = folder.read("old/runs.csv");
    assert_eq!(runs.lines().count(), 7);
    // The start is named as it was last typed.
    assert_released_columns(
        &runs.split_inclusive('\n').take(5).collect::<String>(),
        &kept,
        &["start"],
    );
}

/// The sample is the second of two shards. It began with one run of each combination, and was cut
/// short after `--runs` was raised.
#[test]
fn an_unfinished_folder_of_format_2_opens_and_goes_on() {
    let (folder, kept) = folder_with_old_sweep("sweep-2-unfinished");
    let ran = folder.run(
        "greenfly sweep --model old/sweep-model.toml --design old/sweep-design.csv --vary edges=wrap,walls \
         --size 12x12 --runs 4 --turns 30 --burn-in 5 --series=10 --shard 2/2 --output old",
    );
    assert!(ran.status == 0 && ran.err.contains("5 of 8 runs are done"), "{}", ran.err);
    let runs = folder.read("old/runs.csv");
    assert_eq!(runs.lines().count(), 9);
    assert_released_columns(&runs.split_inclusive('\n').take(6).collect::<String>(), &kept, &[]);
}

#[test]
fn a_bad_design_is_named_before_any_run() {
    let folder = Folder::new();
    for (design, status, message) in [
        (
            "ladybird.starve\n3\n\n0.2\n",
            2,
            "d.csv, line 4: ladybird.starve=0: must be a whole number",
        ),
        ("ladybird-starve,size\n3,20\nNaN,20\n", 2, "d.csv, line 3: ladybird.starve=NaN"),
        ("size,ladybird.strave\n20,3\n", 2, "did you mean starve?"),
        ("greenfly.breed,ladybird.bred,ladybird.count\n2,8,10\n", 2, "the column ladybird.bred,"),
        ("greenflies,size\n90,20\n90,9\n", 2, "d.csv, line 3: --greenflies 90"),
        ("size,Size\n9,9\n", 2, "size is given twice"),
        ("size,notes\n9,good\n", 2, "correct the name of the column notes, or remove it"),
        ("size,seed\n9,1\n", 2, "its own seed"),
        ("3 4\n5 6\n", 1, "has no header"),
        ("size,ladybirds\n20,\n", 1, "line 2 has no value for ladybirds"),
    ] {
        folder.write("d.csv", design);
        folder.fail("greenfly sweep --design d.csv --runs 1", status, message);
    }
    folder.fail("greenfly sweep --runs 1 --burn-in 1001", 2, "raise --turns");
    folder.fail("greenfly sweep --runs 1 --series --turns 1000000000", 2, "use --series=100,");
    assert_eq!(folder.list(""), ["d.csv"]);
}

#[test]
fn the_json_report_agrees_with_the_table_and_the_information_report() {
    let folder = Folder::new();
    let printed = folder.succeed(
        "greenfly run --preset meadow --seed 2 --turns 60 --event '50 cull foxes 100%' --json",
    );
    let json: serde_json::Value = serde_json::from_str(&printed).unwrap();
    let table = csv_rows(&folder.read(json["table"].as_str().unwrap()));
    assert!(
        json["seed"] == 2 && json["turns"] == 50 && json["outcome"] == "foxes_extinct",
        "{json}"
    );
    for series in [&json["species"][0], &json["species"][1], &json["plants"]] {
        let counts: Vec<f64> =
            table.iter().map(|row| number(&row[series["name"].as_str().unwrap()])).collect();
        let [min, max] =
            [f64::min, f64::max].map(|pick| counts.iter().copied().reduce(pick).unwrap());
        let given =
            ["start", "final", "min", "max", "mean"].map(|key| series[key].as_f64().unwrap());
        let expected = [counts[0], counts[50], min, max, counts.iter().sum::<f64>() / 51.0];
        assert!(
            given.iter().zip(expected).all(|(given, expected)| (given - expected).abs() < 1e-9),
            "{series}"
        );
    }
    let json: serde_json::Value =
        serde_json::from_str(&folder.succeed("greenfly run --size 40x40 --seed 1 --json")).unwrap();
    let information = folder.read(json["information"].as_str().unwrap());
    let period = number(values(&information, "Cycle period")[0].split(' ').next().unwrap());
    assert!((json["period"].as_f64().unwrap() - period).abs() < 0.06);
    assert_eq!(json["replay"], values(&information, "Replay")[0]);
}

#[test]
fn no_species_name_doubles_or_hides_a_column() {
    let folder = Folder::new();
    let species = [("run", "several", 'a'), ("Cat", "x", 'b'), ("Dog", "x_low", 'c')].map(|(name, plural, letter)| {
        format!("[[species]]\nname = \"{name}\"\nplural = \"{plural}\"\nletter = \"{letter}\"\ncount = 3\nbreed = 9\n")
    });
    folder.write("m.toml", species.concat());
    folder.succeed("greenfly sweep --model m.toml --event '1 cull all 100%' --runs 2 --series");
    assert!(
        folder.read("output/series.csv").starts_with("run,TimeStep,run_2,Cat,Dog\n1,0,3,3,3\n")
    );
    assert_eq!(csv_rows(&folder.read("output/runs.csv"))[0]["outcome"], "several_extinct_2");
    let summary = csv_rows(&folder.read("output/summary.csv")).remove(0);
    let cells = ["several_extinct", "several_extinct_2", "mean_x_low", "mean_x_low_2"];
    assert_eq!(cells.map(|name| &*summary[name]), ["0", "2", "1.5", "1.5"]);
}
