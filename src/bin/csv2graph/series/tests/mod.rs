mod content;
mod workbooks;

use rand::{RngExt, SeedableRng};

use super::*;

fn read_with(text: &str, columns: Option<&str>) -> Result<Table> {
    read(
        text.as_bytes(),
        &Options { columns: columns.map(|text| text.parse().unwrap()), ..Options::default() },
    )
}

/// Each run's rows, as `time:prey/predator`.
fn rows(series: &Table) -> String {
    let run = |(_, run): &(String, Run)| {
        let counts =
            |row: &[f64]| row[1..].iter().map(f64::to_string).collect::<Vec<_>>().join("/");
        run.rows().map(|row| format!("{}:{}", row[0], counts(row))).collect::<Vec<_>>().join(" ")
    };
    series.runs.iter().map(run).collect::<Vec<_>>().join(" | ")
}

fn outcome(text: &str) -> String {
    read_with(text, None).map_or_else(|error| format!("{error:#}"), |series| rows(&series))
}

const CLEAN: &str = "0:30/4.5 1:47/6 2:70/9";

const NETLOGO_PLOT: &str = r#""export-plot data (NetLogo 6.4.0)"
"Garden.nlogo"
"01/02/2026 10:00:00:000 +0000"

"MODEL SETTINGS"
"initial-number-sheep","initial-number-wolves","wolf-reproduce"
"100","50","5"

"""populations"""
"x min","x max","y min","y max","autoplot?","current pen","legend open?","number of pens"
"0","100","0","100","true","""sheep""","true","3"

"pen name","pen down?","mode","interval","color","x"
"""wolves""","true","0","1","15","2"
"""grass / 4""","true","0","1","55","2"
"""sheep""","true","0","1","105","2"

"""wolves""",,,,"""grass / 4""",,,,"""sheep"""
"x","y","color","pen down?","x","y","color","pen down?","x","y","color","pen down?"
"0","4.5","15","true","0","300","55","true","0","30","105","true"
"1","6","15","true","1","290","55","true","1","47","105","true"
"2","9","15","true",,,,,"2","70","105","true"
"#;

const BEHAVIOR_SPACE: &str = r#""BehaviorSpace results (NetLogo 6.4.0)","Table version 2.0"
"Garden.nlogo"
"experiment"
"01/02/2026 10:00:00:000 +0000"
"min-pxcor","max-pxcor","min-pycor","max-pycor"
"-25","25","-25","25"
"[run number]","initial-number-sheep","wolf-reproduce","[step]","count sheep","count wolves"
"1","30","5","0","30","4"
"2","30","5","0","31","5"
"2","30","5","1","41","7"
"1","30","5","1","40","6"
"#;

#[test]
fn every_way_of_saving_a_table_gives_the_same_rows() {
    for text in [
        "Year,Hare,Lynx\n0,30,4.5\n1,47,6\n2,70,9\n",
        "\u{feff}Year,Hare,Lynx\r\n0,30,4.5\r\n1,47,6\r\n2,70,9",
        "\nYear,Hare,Lynx\n\n0,30,4.5\n,,\n1,47,6\n\n2,70,9\n,,\n\n",
        "# 5\" traps, set in 1900, 1901\nYear,Hare,Lynx\n0,30,4.5\n# a \"wet year\n1,47,6 # a guess\n2,70,9\n",
        "Hares, lynx and snow,,\nSeed,42,Size,20\n\nYear,Hare,Lynx\n0,30,4.5\n1,47,6\n2,70,9\n",
        "Year,Hare,Lynx\n(years),(thousands),(thousands)\n0,30,4.5\n1,47,6\n2,70,9\nTotal,147,19.5\nSource: a notebook\n",
        "sep=;\nYear;Hare;Lynx\n0;30,0;4,5\n1;47;6\n2;70;9\n",
        "Year,Hare,Lynx\n0,30,\"4,5\"\n1,47,6\n2,70,9\n",
        "Year\tHare\tLynx\n0\t30\t4.5\n1\t47\t6\n2\t70\t9\n",
        "Year  Hare  Lynx\n   0    30   4.5\n   1    47     6\n   2    70     9\n",
        "| Year | Hare | Lynx |\n|---|---|---|\n| 0 | 30 | 4.5 |\n| 1 | 47 | 6 |\n| 2 | 70 | 9 |\n",
        "\"Year\", \"Hare\", \"Lynx\"\n\"0\", \"30\", \"4.5\"\n1, 47, 6\n2, 70, 9\n",
        "WOLVES,time,Number of sheep\n4.5,0,30\n6,1,47\n9,2,70\n",
        ",TimeStep,Greenflies,LadyBirds\n7,0,30,4.5\n8,1,47,6\n9,2,70,9\n",
        "\"t\" \"prey\" \"predators\"\n\"1\" 0 30 4.5\n\"2\" 1 47 6\n\"3\" 2 70 9\n",
        "site,Year,hare_births,Hares,Lynx,notes\nA,0,1,30,4.5,\"wet,\ncold\"\nA,1,2,47,6,\nA,2,3,70,9,dry\n",
        "Year,Hare,Lynx,\n0,30,4.5,\n1,47,6,\n2,70,9,\n",
        "Year,Hare,Lynx\n0,30,4.5\n1,47,6\n2,70,9\n3,7",
        "Year,Hare,Lynx\n2,70,9\n1,47,6\n0,30,4.5\n",
        "# time lynx hare\n0.0e+00 4.5e+00 3.0e+01\n1 6 47\n2 9 70\n",
        "0,30,4.5\n1,47,6\n2,70,9\n",
        "Lynx,Hare\n4.5,30\n6,47\n9,70\n",
        "Date,Day,Hare,Lynx\n2024-01-01,0,30,4.5\n2024-01-02,1,47,6\n2024-01-03,2,70,9\n",
        "Date,Hare,Lynx\n0,30,4.5\n1,47,6\n2,70,9\n",
        "|Hare|Lynx|\n|-|-|\n|30|4.5|\n|47|6|\n|70|9|\n",
        "0,1,2\n0,30,4.5\n1,47,6\n2,70,9\n",
        NETLOGO_PLOT,
    ] {
        assert_eq!(outcome(text), CLEAN, "{text}");
    }
}

#[test]
fn the_files_own_names_are_kept() {
    assert_eq!(read_with(NETLOGO_PLOT, None).unwrap().names, ["sheep", "wolves"]);
    assert_eq!(
        read_with("Year, Lynx\x1b, Hare\n0,1,2\n", None).unwrap().names,
        ["Hare", r"Lynx\u{1b}"]
    );
}

#[test]
fn a_missing_cell_is_a_gap() {
    assert_eq!(outcome("t,prey,predator\n0,NA,\n1,,2\n2,3,#N/A\n"), "0:NaN/NaN 1:NaN/2 2:3/NaN");
}

#[test]
fn where_rows_are_counted_one_without_counts_keeps_its_place() {
    for gap in ["NA,NA", ",", "-,-", "#N/A,"] {
        let between = outcome(&format!("Hare,Lynx\n1,2\n{gap}\n3,4\n,\n"));
        assert_eq!(between, "0:1/2 1:NaN/NaN 2:3/4", "{gap}");
        assert_eq!(outcome(&format!("a,b\n{gap}\n3,4\n")), "0:NaN/NaN 1:3/4", "{gap}");
    }
}

#[test]
fn several_runs_stay_apart() {
    for text in [
        BEHAVIOR_SPACE,
        "t,prey,predator\n0,30,4\n1,40,6\nt,prey,predator\n0,31,5\n1,41,7\n",
        "World 1\nt,prey,predator\n0,30,4\n1,40,6\n2,5\n\nWorld 2\n\u{feff}t,prey,predator\n0,31,5\n1,41,7\n",
        "t,prey,predator\n0,30,4\n1,40,6\n0,31,5\n1,41,7\n",
    ] {
        assert_eq!(outcome(text), "0:30/4 1:40/6 | 0:31/5 1:41/7", "{text}");
    }
}

#[test]
fn the_rest_of_the_file_settles_thousands() {
    assert_eq!(outcome("t;prey;predator\n0;1.234;4\n1;987;6,5\n"), "0:1234/4 1:987/6.5");
    assert_eq!(outcome("t,prey,predator\n0,\"1,234\",4\n1,987,6.5\n"), "0:1234/4 1:987/6.5");
    assert_eq!(outcome("t,prey,predator\n0,1.234,4\n1,987,6\n"), "0:1.234/4 1:987/6");
    let options = Options { decimal_mark: Some(DecimalMark::Comma), ..Options::default() };
    assert_eq!(rows(&read(&b"t;prey;predator\n0;1.234;4\n"[..], &options).unwrap()), "0:1234/4");
}

#[test]
fn what_is_wrong_or_ambiguous_is_named() {
    for (text, message) in [
        ("t,prey,predator\n0,1e308,2\n", "too large"),
        ("", "it is empty"),
        ("t,prey,predator\n", "no rows of numbers"),
        (
            "t,prey,predator\n0,1,2\n\n1,many,2\n",
            "line 4: 'many' is not a number, in the column 'prey'",
        ),
        ("t,prey,predator\n0,1,2\n#REF!,1,2\n2,1,2\n", "line 3: '#REF!' is not a number"),
        ("t,prey,predator\n0,inf,2\n", "line 2: 'inf' is not a number"),
        ("t,prey,predator\n0,1,2\n1,1\n2,1,2\n", "line 3: the row has 2 of the table's 3 cells"),
        ("t,prey,predator\n0,1,2\nl,1,2\n2,1,2\n", "line 3: 'l' is not a number"),
        ("t,prey,predator\n0,1,2\nt,predator,prey\n0,1,2\n", "line 3: it is a second header"),
        ("t,prey,predator\n0,1,5,2,5\n1,1,5,2,5\n", "line 2: '2' is beyond the table's 3 columns"),
        ("t,prey,predator,notes\n0,1,2,\"wet\n1,1,2,\n2,1,2,\n", "line 2: a quote is opened"),
        ("t,prey,predator\n0,1,2\n1,1,2\n1,3,4\n", "lines 3 and 4 are both for time 1"),
        ("t,prey,predator\n0,1,\n1,1,NA\n", "the column 'predator' has no numbers"),
        (
            "t;prey;predator\n0;987;2\n1;1.234;2\n",
            "line 3: '1.234' could be 1.234 or 1234; say which with --decimal",
        ),
        ("t;prey;predator\n0;1,5;2\n1;1.5;2\n", "line 3: 1.5 is written for a decimal point"),
        (
            "date,prey\n01/02/2024,1\n01/03/2024,2\n",
            "'01/02/2024' could have its day or its month first",
        ),
        (
            "date,prey\n2024-02-27,1\n2024-02-30,2\n2024-03-01,2\n",
            "line 3: '2024-02-30' is not a date",
        ),
        ("year,notes\n2001,wet\n2002,dry\n", "no column of counts"),
    ] {
        assert!(outcome(text).contains(message), "{text:?} gave {:?}", outcome(text));
    }
}

#[test]
fn whatever_is_assumed_or_left_out_is_noted() {
    for (text, note) in [
        ("t,a,b\n0,1,2\n", "'a', 'b' as the series"),
        ("t,prey,predator\n0,1,26\n1,1,2", "its last number, 2, may be cut short"),
        ("0,1,2\n", "no header"),
        ("t,prey,predator\n0,1,2\n1,1", "line 3 is left out: it is cut short"),
        ("t,prey,predator\n0,987,2\n1,\"1,234\",2\n", "took '1,234' as 1234"),
    ] {
        assert!(read_with(text, None).unwrap().notes.concat().contains(note), "{text}");
    }
    assert!(read_with("t,prey,predator\n0,1,2\n", None).unwrap().notes.is_empty());
}

#[test]
fn columns_are_chosen_by_name_or_number() {
    let text = "t,a,b,c\n5,1,2,3\n";
    for (columns, expected) in [("T,c,A", "5:3/1"), ("1,3,4", "5:2/3"), ("-,b,2", "0:2/1")] {
        assert_eq!(rows(&read_with(text, Some(columns)).unwrap()), expected);
    }
    assert!(
        read_with(text, Some("t,a,z"))
            .unwrap_err()
            .to_string()
            .contains("no column 'z'; the columns are 1 't'")
    );
}

#[test]
fn mangled_tables_never_panic() {
    let mut random = rand_xoshiro::Xoshiro256PlusPlus::seed_from_u64(1);
    let samples = [
        NETLOGO_PLOT,
        BEHAVIOR_SPACE,
        "t,prey,predator\n0,1,2\n1,3,4\n2,5,6\n",
        "0 1 2\n1 3 4\n",
        "species,date,n,site\nhare,2024-01-02,1,a\nlynx,2024-01-02,2,a\nhare,2024-01-03,-999,b\n",
        "year,month,n\n2000,1,5\n2000,2,6\n",
        "t;a;b\n0;1,5;2\n1;1.234;3\n",
    ];
    let mut read_some = 0;
    for round in 0..3000 {
        let mut bytes = samples[round % samples.len()].as_bytes().to_vec();
        for _ in 0..random.random_range(1..5) {
            let at = random.random_range(0..bytes.len());
            match random.random_range(0..3) {
                0 if bytes.len() > 1 => drop(bytes.remove(at)),
                1 => bytes.truncate(at + 1),
                _ => bytes.insert(at, b",;\"\n #.-e09\xff\t|"[random.random_range(0..14)]),
            }
        }
        let columns = (round % 3 == 0).then(|| ["1,2,3", "-,4,2"][round % 2].parse().unwrap());
        if let Ok(series) = read(&bytes[..], &Options { columns, ..Options::default() }) {
            assert!(series.runs.iter().all(|(_, run)| run.steps().all(|step| step > 0.0)));
            read_some += 1;
        }
    }
    assert!(read_some > 300);
}
