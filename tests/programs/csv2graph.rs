use crate::folder::{Folder, csv_rows, read_png, values};

const TABLE: &str = "Year,Lynx,Hare\n1900,4,30\n1901,6,NA\n1902,11,70.5\n";

#[test]
fn a_bad_file_is_reported_and_the_others_are_drawn_beside_their_tables() {
    let folder = Folder::new();
    folder.write("a.csv", TABLE);
    folder.write("bad.csv", "Year,Lynx,Hare\n1900,4,lots\n");
    folder.write("output/b.csv", TABLE);
    let ran = folder.run("csv2graph a.csv bad.csv none.csv b.csv");
    assert_eq!(ran.status, 1);
    assert!(
        ran.err.contains("bad.csv: line 2: 'lots'")
            && ran.err.contains("none.csv: there is no such file")
    );
    for graph in ["a.png", "output/b.png"] {
        let (_, colours) = read_png(&folder.bytes(graph));
        assert!(colours.contains(&[0, 158, 115]) && colours.contains(&[213, 94, 0]));
    }
    assert!(!folder.path("bad.png").exists());
}

#[test]
fn no_graph_replaces_another() {
    let folder = Folder::new();
    folder.write("one/t.csv", TABLE);
    folder.write("two/t.csv", TABLE);
    for flags in ["", "--kind phase ", "--overlay --format svg "] {
        folder.succeed(&format!("csv2graph {flags}--output graphs */t.csv"));
    }
    assert_eq!(
        folder.list("graphs"),
        ["t-2.png", "t-phase-2.png", "t-phase.png", "t-t-overlay.svg", "t.png"]
    );
    let svg = folder.read("graphs/t-t-overlay.svg").replace('\\', "/");
    assert!(svg.contains("one/t") && svg.contains("two/t") && !svg.contains(".csv"));
}

#[test]
fn statistics_are_csv_with_the_prey_first_and_gaps_left_out() {
    let folder = Folder::new();
    folder.write("a.csv", TABLE);
    let expected = "file,series,rows,min,max,mean,period,lag\na.csv,Hare,2,30,70.5,50.25,,\na.csv,Lynx,3,4,11,7,,\n";
    assert_eq!(folder.succeed("csv2graph --stats a.csv"), expected);
    assert_eq!(folder.list(""), ["a.csv"]);
}

#[test]
fn two_uneven_cycles_in_21_years_are_enough() {
    let folder = Folder::new();
    let peaked = |year: i32, at: i32| {
        (1.2 * (f64::from(year - at) * std::f64::consts::TAU / 10.0).cos()).exp()
    };
    let row = |year: i32| {
        format!(
            "{},{:.1},{:.1}\n",
            1900 + year,
            22.0 * peaked(year, 3) + f64::from(year * 7 % 9),
            15.0 * peaked(year, 5)
        )
    };
    folder.write("a.csv", format!("Year,Hare,Lynx\n{}", (0..21).map(row).collect::<String>()));
    let statistics = folder.succeed("csv2graph --stats a.csv");
    let measured: Vec<f64> = statistics
        .trim()
        .rsplit(',')
        .take(2)
        .map(|cell| cell.parse::<f64>().unwrap().round())
        .collect();
    assert_eq!(measured, [2.0, 10.0]);
}

#[test]
fn names_from_a_file_stay_text() {
    let folder = Folder::new();
    folder.write("a.csv", "t,=hare(),<b>lynx & \x1b[2J\n0,1,2\n1,3,4\n");
    folder.succeed("csv2graph --format svg a.csv");
    let (svg, statistics) = (folder.read("a.svg"), folder.succeed("csv2graph --stats a.csv"));
    assert!(svg.contains("&lt;b&gt;lynx &amp;") && !svg.contains("<b>") && !svg.contains('\x1b'));
    assert!(statistics.contains(",'=hare(),") && !statistics.contains('\x1b'));
}

#[test]
fn flat_single_and_extreme_tables_are_drawn() {
    let folder = Folder::new();
    for rows in [
        "0,0,0\n",
        "5,1,1\n6,1,1\n",
        "-1e99,1e100,1e-300\n1e99,-1e100,0\n",
        "1e17,1,2\n100000000000000016,2,1\n",
    ] {
        folder.write("a.csv", format!("t,prey,predator\n{rows}"));
        for kind in ["line", "phase"] {
            assert!(
                folder.succeed(&format!("csv2graph --kind {kind} a.csv")).starts_with("Wrote a")
            );
        }
    }
}

#[test]
fn wrong_usage_is_status_2() {
    let folder = Folder::new();
    folder.fail("csv2graph", 2, "name the tables");
    folder.fail("csv2graph --columns 1 a.csv", 2, "1 to 12 series");
}

#[test]
fn a_wildcard_passes_over_graphs() {
    let folder = Folder::new();
    folder.write("output/Table1w1.csv", TABLE);
    for name in ["Table9.png", "output/Table1w1.png", "output/Table1w1.svg"] {
        folder.write(name, "a graph");
    }
    assert_eq!(folder.succeed("csv2graph --stats Table*").lines().count(), 3);
}

#[test]
#[cfg(target_os = "linux")]
fn a_table_too_large_for_the_memory_is_refused_and_the_others_are_drawn() {
    let folder = Folder::new();
    folder.write("small.csv", TABLE);
    let start = format!("run,hare,lynx\n{}", "0,1,2\n".repeat(2500));
    for rest in [
        "0,1,2\n".repeat(2_500_000),
        (0..500_000).map(|run| format!("{run},1,2\n")).collect(),
        format!("0,\"1,2\n{}", "0,1,2\n".repeat(4_000_000)),
        ",".repeat(5_000_000),
    ] {
        folder.write("large.csv", format!("{start}{rest}"));
        let ran = folder.shell("ulimit -v 70000; csv2graph large.csv small.csv");
        assert!(ran.status == 1 && ran.err.contains("of memory"), "{}", ran.err);
        assert_eq!(ran.out, "Wrote small.png\n");
    }
}

#[test]
fn the_advice_in_an_error_works_when_pasted() {
    let folder = Folder::new();
    let wide = |start: &str| {
        format!("{start}{}\n", (1..=13).map(|it| format!(",{start}{it}")).collect::<String>())
    };
    for (table, flags) in [
        ("day,lynx,hare\n1,4,30\nlater,6,50\n3,5,40\n".to_owned(), ""),
        ("day,lynx,hare\n1,4,30\n2,6,50\n2,5,40\n".to_owned(), ""),
        ("date,hare\n01/02/2024,30\n01/03/2024,50\n".to_owned(), ""),
        ("day;hare\n1;987\n2;1.234\n".to_owned(), ""),
        (wide("t") + &wide("1") + &wide("2"), ""),
        ("day,hare\n1,2\n2,4\n3,7\n4,9\n5,10\n".to_owned(), "--fit lotka-volterra "),
        ("day,hare\n1,2\n".to_owned(), "--kind phase "),
    ] {
        folder.write("a.csv", &table);
        let ran = folder.run(&format!("csv2graph {flags}a.csv"));
        assert_eq!(ran.status, 1, "{table}");
        let error = ran.err.lines().find(|line| line.starts_with("error")).unwrap();
        folder.succeed(&format!("csv2graph {} a.csv", &error[error.rfind("--").unwrap()..]));
    }
}

/// The texts of an SVG graph.
pub fn texts(folder: &Folder, graph: &str) -> Vec<String> {
    let svg = folder.read(graph);
    let text = |piece: &str| Some(piece.split_once('>')?.1.split('<').next()?.trim().to_owned());
    svg.split("<text").skip(1).filter_map(text).collect()
}

#[test]
fn a_graph_names_its_world_until_the_user_gives_her_own_words() {
    let folder = Folder::new();
    folder.succeed("greenfly run --preset steady-cycles --seed 7 --turns 100");
    folder.succeed("csv2graph --format svg Table1w1");
    let usual = texts(&folder, "output/Table1w1.svg");
    assert!(
        usual[0].ends_with("game 1, world 1")
            && usual[1].contains("seed 7")
            && usual.contains(&"Turn".to_owned())
    );
    folder.succeed(
        "csv2graph --format svg --title 'Mine <b>' --x-label Days --y-label Insects --legend Aphids,Beetles \
         --mark 50:Spray --mark 70 --smooth 3 --log --from 40 Table1w1",
    );
    let custom = texts(&folder, "output/Table1w1.svg");
    for text in ["Mine &lt;b&gt;", "Days", "Insects", "Aphids", "Beetles", "Spray"] {
        assert!(custom.contains(&text.to_owned()), "{text} in {custom:?}");
    }
    assert!(
        custom[1].contains("moving average of 3 rows") && !custom.concat().contains("Ladybird")
    );
    folder.fail("csv2graph --legend One Table1w1", 1, "each of Greenfly and Ladybird");
    folder.fail("csv2graph --smooth 500 Table1w1", 1, "more than its 101 rows");
    folder.fail("csv2graph --mark 500:Late Table1w1", 0, "'Late' is left out");
}

#[test]
fn overlaid_tables_take_the_users_names_and_a_note_if_they_share_no_times() {
    let folder = Folder::new();
    folder.write("a.csv", TABLE);
    folder.write("b.csv", "t,Hare,Lynx\n0,1,2\n1,3,4\n");
    folder.fail("csv2graph --overlay --format svg --legend Field,Model a b", 0, "share no times");
    assert_eq!(texts(&folder, "a-b-overlay.svg")[1..3], ["Field", "Model"]);
}

#[test]
fn a_range_of_times_includes_both_ends() {
    let folder = Folder::new();
    folder.write("a.csv", TABLE);
    folder.write(
        "d.csv",
        "when,hare\n2023-12-31,1\n2024-01-01 18:00,2\n2024-12-31,4\n2025-01-01,8\n",
    );
    for (flags, row) in [
        ("--from 1901 --to 1902 a", "Lynx,2,6,11,"),
        ("--to 2024-01-01 d", "hare,2,1,2,"),
        ("--from 2024 --to 2024 d", "hare,2,2,4,"),
    ] {
        assert!(folder.succeed(&format!("csv2graph --stats {flags}")).contains(row), "{flags}");
    }
    folder.fail("csv2graph --from 5 --to 4 a", 2, "swap them");
    folder.fail("csv2graph --to 4 a", 1, "from 1900 to 1902");
    folder.fail("csv2graph --to 4 d", 1, "the times are dates");
}

#[test]
fn a_fit_prints_only_its_parameters_and_says_when_it_is_poor() {
    let folder = Folder::new();
    let count = |day: i32| {
        if day > 30 { 3.0 } else { 800.0 / (1.0 + 99.0 * (-0.4 * f64::from(day)).exp()) }
    };
    let rows: String = (0..40).map(|day| format!("{day},{:.4}\n", count(day))).collect();
    folder.write("a.csv", format!("day,yeast\n{rows}"));
    let printed = csv_rows(&folder.succeed("csv2graph --fit logistic --to 30 --format svg a.csv"));
    assert_eq!(printed.len(), 3);
    for (row, (name, value)) in printed.iter().zip([("r", 0.4), ("K", 800.0), ("r_squared", 1.0)]) {
        assert!(
            row["parameter"] == name
                && (row["value"].parse::<f64>().unwrap() / value - 1.0).abs() < 1e-4
        );
    }
    assert!(texts(&folder, "a.svg").contains(&"yeast, fitted".to_owned()));
    folder.fail("csv2graph --fit logistic a.csv", 0, "the fit is poor");
}

#[test]
fn every_series_of_a_table_is_drawn_and_its_cycle_is_the_reports() {
    for preset in ["meadow", "wa-tor --size 60x60", "three-way --size 60x60"] {
        let folder = Folder::new();
        folder.succeed(&format!("greenfly run --preset {preset} --seed 1 --turns 1000"));
        let (table, report) =
            (folder.read("output/Table1w1.csv"), folder.read("output/Information1.txt"));
        let names: Vec<&str> = table.lines().next().unwrap().split(',').skip(1).collect();
        let rows = csv_rows(&folder.succeed("csv2graph --stats Table1w1"));
        assert!(rows.iter().map(|row| &row["series"]).eq(&names));
        for (label, column) in
            [("Cycle period".to_owned(), "period"), (format!("{} lag", names[1]), "lag")]
        {
            // Where the report finds no cycle, the cell is empty.
            let [reported, printed] =
                [values(&report, &label)[0].split(' ').next().unwrap(), &rows[1][column]]
                    .map(|text| text.parse().unwrap_or(-1.0_f64));
            assert!(
                (printed - reported).abs() < 0.11 && (printed > 0.0 || preset == "meadow"),
                "{preset}"
            );
        }
        for flags in ["", "--kind phase ", "--overlay Table1w1 "] {
            let wrote = folder.succeed(&format!("csv2graph --format svg {flags}Table1w1"));
            let svg = folder.read(wrote.trim().trim_start_matches("Wrote "));
            assert!(names.iter().all(|name| svg.matches(name).count() > 1), "{preset} {flags}");
        }
    }
}

#[test]
fn a_letter_that_the_font_lacks_is_named() {
    let folder = Folder::new();
    folder.write("a.csv", "day,兔\n0,1\n1,2\n");
    folder.fail("csv2graph --title Lièvres a.csv", 0, "no '兔'");
    folder.succeed("csv2graph --format svg a.csv");
    assert!(texts(&folder, "a.svg").iter().any(|text| text.contains('兔')));
}
