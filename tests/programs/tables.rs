//! `csv2graph` decides which columns are times, labels and counts, and claims no more than it knows.

use crate::csv2graph::texts;
use crate::folder::{Folder, csv_rows};

fn with_fixture(name: &str) -> Folder {
    let folder = Folder::new();
    let path = format!("{}/tests/tables/{name}", env!("CARGO_MANIFEST_DIR"));
    folder.write(name, std::fs::read(path).unwrap());
    folder
}

fn with_table(header: &str, rows: u32, row: impl Fn(u32) -> String) -> Folder {
    let folder = Folder::new();
    folder.write(
        "a.csv",
        format!("{header}\n{}", String::from_iter((0..rows).map(|it| row(it) + "\n"))),
    );
    folder
}

/// Counts from 5 to 105 that follow no cycle.
fn noise(index: u32) -> u32 {
    5 + (index + 3).pow(2) * 37 % 101
}

/// Each series that `--stats` prints, with its number of rows.
fn series(folder: &Folder, arguments: &str) -> String {
    let rows = csv_rows(&folder.succeed(&format!("csv2graph --stats {arguments}")));
    Vec::from_iter(rows.iter().map(|row| format!("{}:{}", row["series"], row["rows"]))).join(" ")
}

fn flags_in(message: &str) -> Vec<&str> {
    message.split_whitespace().filter(|word| word.starts_with("--columns=")).collect()
}

fn graph_texts(folder: &Folder, arguments: &str) -> Vec<String> {
    let wrote = folder.succeed(&format!("csv2graph --format svg {arguments}"));
    texts(folder, wrote.trim().trim_start_matches("Wrote "))
}

#[test]
fn times_and_labels_are_not_drawn_and_a_notes_flag_takes_the_same_series() {
    for (name, expected) in [
        ("years-across.csv", "Moose:6 Wolf:6"),
        ("years-across-with-id.csv", "Moose:6 Wolf:6 Beaver:6"),
        ("species-in-time-name.csv", "Hinds:8 Stags:8"),
        ("two-times.csv", "Population:12"),
        ("numbered-sets.csv", "count (set 1):8 count (set 2):8 count (set 3):8"),
        ("elapsed.csv", "Paramecium:30 Didinium:30"),
    ] {
        let folder = with_fixture(name);
        assert_eq!(series(&folder, name), expected);
        for flag in flags_in(&folder.run(&format!("csv2graph --stats {name}")).err) {
            assert_eq!(series(&folder, &format!("{flag} {name}")), expected, "{flag}");
        }
    }
}

#[test]
fn values_show_a_time_or_a_label_under_any_name() {
    let case = |header, row: fn(u32) -> String, expected| (header, row, expected);
    for (header, row, expected) in [
        case("Jahr,Hasen", |it| format!("{},{}", 1990 + it + it * it / 3, noise(it)), "Hasen:12"),
        case(
            "Jahr,winter severity,elk",
            |it| format!("{},{},{}", 1990 + it, noise(it), noise(it + 20)),
            "elk:12 winter severity:12",
        ),
        case("Year,Day,voles", |it| format!("2020,{it},{}", noise(it)), "voles:12"),
        case("day,plants,snails", |it| format!("{it},{it}0,{}", noise(it)), "plants:12 snails:12"),
        case(
            "day,n,pot",
            |it| format!("{},{},{}", it / 2, noise(it), it % 2),
            "n (pot 0):6 n (pot 1):6",
        ),
        case(
            "day,n,dose",
            |it| format!("{},{},0.{}", it % 6, noise(it), it / 6),
            "n (run 1):6 n (run 2):6",
        ),
        case("Trial,Prey,Predator", |it| format!("{it},{},3", noise(it)), "Prey:12 Predator:12"),
        case(
            "day,2001,2002,2003,2004",
            |it| format!("{it},1,2,3,4"),
            "2001:12 2002:12 2003:12 2004:12",
        ),
    ] {
        assert_eq!(series(&with_table(header, 12, row), "a.csv"), expected, "{header}");
    }
}

#[test]
fn a_row_under_years_is_named_by_as_many_labels_as_it_needs() {
    for (table, expected) in [
        (
            "Land,Code,Species,1,2,3,4,Total\nChad,T,Goat,5,6,7,8,26\nMali,M,Goat,4,3,2,1,10\n",
            "Goat Chad:4 Goat Mali:4",
        ),
        ("id,Species,2001,2002,2003,2004\n1,Goat,5,6,7,8\nTotal,,5,6,7,8\n", "Goat:4 Total:4"),
        ("plot,2001,2002,2003,2004\n1,5,6,7,8\n2,4,3,2,1\n", "plot 1:4 plot 2:4"),
    ] {
        let folder = Folder::new();
        folder.write("a.csv", table);
        assert_eq!(series(&folder, "a.csv"), expected);
    }
}

#[test]
fn an_unclear_column_is_refused_with_each_flag_that_settles_it() {
    let case = |header, row: fn(u32) -> String, settled: &'static [&str]| (header, row, settled);
    for (header, row, settled) in [
        case(
            "Tag,Hasen",
            |it| format!("{},{}", it * it, noise(it)),
            &["Hasen:12", "Tag:12 Hasen:12"],
        ),
        case(
            "snow days,hare",
            |it| format!("{},{it}", noise(it)),
            &["hare:12", "snow days:12 hare:12"],
        ),
        case(
            "day,n,dose",
            |it| format!("{},{},{}", it / 2, noise(it), 5 + it % 2 * 15),
            &["n (dose 5):6 n (dose 20):6"],
        ),
        case("run,steps,hare", |it| format!("{it},500,{}", noise(it)), &["hare:12"]),
    ] {
        let folder = with_table(header, 12, row);
        let ran = folder.run("csv2graph a.csv");
        assert_eq!(ran.status, 1, "{header}");
        let with_flag = |flag| series(&folder, &format!("{flag} a.csv"));
        assert_eq!(Vec::from_iter(flags_in(&ran.err).into_iter().map(with_flag)), settled);
    }
}

#[test]
fn netlogo_exports_without_counts_over_time_are_refused() {
    with_fixture("world-export.csv").fail("csv2graph world-export.csv", 1, "holds no plot");
    let folder = with_fixture("final-values.csv");
    let ran = folder.run("csv2graph final-values.csv");
    assert!(ran.status == 1 && ran.err.contains("one row for each run"), "{}", ran.err);
    let settled = series(&folder, &format!("{} final-values.csv", flags_in(&ran.err)[0]));
    assert_eq!(settled, "count sheep:6 count wolves:6");
}

#[test]
fn elapsed_times_are_hours_and_a_clock_that_passes_midnight_is_not_sorted() {
    for name in ["elapsed.csv", "elapsed.xlsx"] {
        let texts = graph_texts(&with_fixture(name), name);
        assert_eq!(texts[1], "cycle period 60.1 hours, Didinium lag 11.9 hours");
        assert!(texts.contains(&"Time (hours)".to_owned()));
    }
    let clock = |minute: u32| format!("{}:{:02}", minute / 60 % 24, minute % 60);
    let early =
        with_table("Time,hare", 12, |it| format!("{},{}", clock(1200 + 60 * it), noise(it)));
    early.fail("csv2graph --stats a.csv", 0, "the rows' numbers as the time");
    // Here midnight comes after the rows that the columns are judged by.
    let late =
        with_table("Time,hare", 3000, |it| format!("{}:{:02},5", clock(1390 + it / 50), it % 50));
    late.fail("csv2graph --stats a.csv", 1, "line 2502: the time does not go forward");
    assert_eq!(series(&late, "--columns=-,2 a.csv"), "hare:3000");
}

#[test]
fn a_workbook_is_read_as_a_spreadsheet_shows_it() {
    let folder = with_fixture("hidden-sheet.xlsx");
    assert_eq!(series(&folder, "hidden-sheet.xlsx"), "Hares:30 Lynx:30");
    assert_eq!(series(&folder, "--sheet Old hidden-sheet.xlsx"), "Hares:12 Lynx:12");
    let folder = with_fixture("before-1900.xlsx");
    let first_two = series(&folder, "--from 1850-01-01 --to 1853-01-01 before-1900.xlsx");
    assert_eq!(first_two, "Hares:2 Lynx:2");
    folder.fail("csv2graph --to 1849 before-1900.xlsx", 1, "from 1850-01-01 to");
    let name = "formulas-not-calculated.xlsx";
    with_fixture(name).fail(&format!("csv2graph {name}"), 0, "its formulas hold no results");
}

#[test]
fn a_role_is_claimed_only_where_a_name_or_a_cycle_supports_it() {
    for (header, title, axis) in [
        ("Year,NDVI,Elk", "Elk and NDVI: a", "Elk and NDVI"),
        ("Year,Wolves,Packs", "Packs and Wolves: a", "Packs and Wolves"),
        ("Year,a,b", "A and b: a", "a and b"),
        ("Year,Hare,Canada lynx", "Hare and Canada lynx populations: a", "Population"),
    ] {
        let folder = with_table(header, 12, |it| format!("{it},{},{}", noise(it), noise(it + 20)));
        let texts = graph_texts(&folder, "a.csv");
        assert!(texts[0] == title && texts.contains(&axis.to_owned()), "{texts:?}");
        assert!(!folder.run("csv2graph a.csv").err.contains(" pre"), "{header}");
    }
    let wave = |time: u32| 50.0 + 40.0 * (f64::from(time) / 2.0).sin();
    let folder = with_table("t,owls,voles", 60, |it| format!("{it},{},{}", wave(it), wave(it + 3)));
    folder.fail("csv2graph a.csv", 0, "'voles' as the prey and 'owls' as the predator");
    assert_eq!(graph_texts(&folder, "a.csv")[0], "Voles and owls populations: a");
    let folder = with_table("t,a,b", 12, |it| format!("{it},{},{}", noise(it), noise(it + 20)));
    assert!(
        folder
            .run("csv2graph --fit lotka-volterra a.csv")
            .err
            .contains("assumes that 'b' eats 'a'")
    );
}

#[test]
fn each_measure_has_a_panel_and_none_is_a_prey_or_a_population() {
    let names = ["fox.births", "rabbit.clumping", "rabbit.in.hedge", "rabbit.trait", "fox.trait"];
    // One trait first exists after the rows that the columns are judged by, and one never does.
    let row = |turn: u32| {
        let (wave, level) = ((f64::from(turn) / 8.0).sin(), if turn < 2100 { "" } else { "0.25" });
        format!("{turn},{},{:.3},{:.0},{level},\n", 40 * turn, 2.0 + wave, 90.0 - 50.0 * wave)
    };
    let (folder, rows) = (Folder::new(), String::from_iter((0..2200).map(row)));
    folder.write("Measures1w1.csv", format!("TimeStep,{}\n{rows}", names.join(",")));
    let ran = folder.run("csv2graph --stats Measures1w1");
    let rows = csv_rows(&ran.out);
    assert!(ran.err.is_empty() && rows.iter().map(|row| &row["series"]).eq(names), "{}", ran.err);
    assert!(rows.iter().map(|row| &row["rows"]).eq(["2200", "2200", "2200", "100", "0"]));
    assert!(rows[1]["max"] == "3" && rows.iter().all(|row| row["lag"].is_empty()));

    let texts = graph_texts(&folder, "Measures1w1");
    assert_eq!(texts[0], "Measures: game 1, world 1");
    assert_eq!(texts.iter().filter(|text| *text == "Turn").count(), names.len());
    assert!(names.iter().all(|name| texts.iter().any(|text| text.starts_with(name))));
    for flags in ["--kind line", "--kind phase", "--log", "--columns 1,2,3"] {
        let words = graph_texts(&folder, &format!("{flags} Measures1w1")).concat().to_lowercase();
        assert!(["prey", "predator", "population"].iter().all(|it| !words.contains(it)), "{words}");
    }
    folder.fail("csv2graph --fit lotka-volterra Measures1w1", 1, "it holds measures");
}
