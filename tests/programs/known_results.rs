//! What the released program gave for events and saved worlds is a promise. If a test here fails,
//! fix the code, never the samples.

use std::path::Path;

use serde_json::Value;

use crate::folder::Folder;

const TOTALS: [&str; 7] =
    ["births", "eaten", "starved", "died_of_age", "died_by_chance", "culled", "released"];

/// A scratch folder with a copy of one folder of samples.
fn folder_with(samples: &str) -> Folder {
    let folder = Folder::new();
    let samples = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples").join(samples);
    for entry in std::fs::read_dir(samples).unwrap().map(Result::unwrap) {
        folder.write(entry.file_name().to_str().unwrap(), std::fs::read(entry.path()).unwrap());
    }
    folder
}

fn folder_for_events() -> Folder {
    let folder = folder_with("events");
    for (width, height) in [(23, 17), (61, 47), (201, 1301)] {
        let cell =
            |x: u32, y: u32| if (x * x + 3 * y + x * y).is_multiple_of(11) { '#' } else { '.' };
        let row = |y| (0..width).map(move |x| cell(x, y)).chain(['\n']);
        let map: String = (0..height).flat_map(row).collect();
        folder.write(&format!("rocks-{width}x{height}.txt"), map);
    }
    folder
}

/// Plays a world, and gives its result in the form that `known.txt` has.
fn play(folder: &Folder, flags: &str) -> String {
    let _ = std::fs::remove_dir_all(folder.path("output"));
    let ran = folder.run(&format!("greenfly run --json {flags}"));
    if ran.status != 0 {
        return ran.err;
    }
    let report: Value = serde_json::from_str(&ran.out).unwrap();
    let series = report["species"].as_array().unwrap().iter().chain([&report["plants"]]);
    let totals: Vec<String> = series
        .filter(|series| !series.is_null())
        .map(|series| TOTALS.map(|total| series[total].to_string()).join(" "))
        .collect();
    let table = folder.read("output/Table1w1.csv");
    format!(
        "{}; {:08x}; {}; {}",
        table.lines().last().unwrap(),
        crc32fast::hash(table.as_bytes()),
        report["engine"].as_str().unwrap(),
        totals.join(" / ")
    )
}

/// It lists every case that differs, since what they share points to the cause.
fn assert_known(folder: &Folder, file: &str, result_of: impl Fn(&str) -> String) {
    let known = folder.read(file);
    let lines: Vec<&str> = known
        .lines()
        .map(str::trim)
        .filter(|line| !line.is_empty() && !line.starts_with('#'))
        .collect();
    let (cases, rest) = lines.as_chunks();
    assert!(!cases.is_empty() && rest.is_empty());
    let difference = |&[flags, released]: &[&str; 2]| {
        let now = result_of(flags);
        (now != released).then(|| format!("{flags}\n  released: {released}\n  now:      {now}\n"))
    };
    let differences: Vec<String> = cases.iter().filter_map(difference).collect();
    assert!(differences.is_empty(), "{} differ:\n{}", differences.len(), differences.concat());
}

#[test]
fn events_give_their_released_results() {
    let folder = folder_for_events();
    assert_known(&folder, "known.txt", |flags| play(&folder, flags));
}

#[test]
fn events_give_their_released_results_in_large_worlds() {
    let folder = folder_for_events();
    assert_known(&folder, "large.txt", |flags| play(&folder, &format!("{flags} --threads 3")));
}

#[test]
fn events_give_the_same_results_across_a_save() {
    let folder = folder_for_events();
    assert_known(&folder, "known.txt", |flags| {
        let (before, after) = flags.split_once(" --turns ").unwrap();
        let (turns, events) = after.split_once(' ').unwrap();
        let _ = std::fs::remove_file(folder.path("part.world"));
        play(&folder, &format!("{before} {events} --turns 12 --save part.world"));
        play(&folder, &format!("--load part.world --turns {turns}"))
    });
}

#[test]
fn released_worlds_of_each_version_open_and_play_on() {
    for folder in ["version-2", "version-3"].map(folder_with) {
        assert_known(&folder, "known.txt", |flags| play(&folder, flags));
    }
}

#[test]
fn a_large_released_world_without_its_grid_plays_on() {
    let folder = folder_with("version-2");
    assert_known(&folder, "large.txt", |flags| play(&folder, flags));
}

#[test]
fn released_worlds_can_be_saved_again_and_replayed() {
    let folder = folder_with("version-2");
    assert_known(&folder, "known.txt", |flags| {
        let _ = std::fs::remove_file(folder.path("again.world"));
        let result = play(&folder, &format!("{flags} --save again.world"));
        if !folder.path("again.world").exists() {
            return result;
        }
        folder.assert_replays("output", 1);
        let (last_turn, _) = result.split_once(',').unwrap();
        play(&folder, &format!("--load again.world --turns {last_turn}"))
    });
}
