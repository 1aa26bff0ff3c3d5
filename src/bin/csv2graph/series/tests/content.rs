//! Columns are chosen by what they hold, as well as by their names.

use super::*;

const PREY: [u32; 6] = [50, 90, 90, 50, 10, 10];
const PREDATORS: [u32; 6] = [4, 8, 16, 20, 16, 8];

/// Thirty rows with a period of 6, written by `row` from an index, the prey and the predators.
fn table(header: &str, row: impl Fn(usize, u32, u32) -> String) -> String {
    let rows = (0..30).map(|index| row(index, PREY[index % 6], PREDATORS[index % 6]) + "\n");
    format!("{header}\n{}", rows.collect::<String>())
}

fn noise(index: usize) -> usize {
    index * index * 37 % 101
}

#[test]
fn the_time_and_the_counts_are_found_among_other_columns() {
    let clean = outcome(&table("t,prey,predator", |t, a, b| format!("{t},{a},{b}")));
    let case = |header, row: fn(usize, u32, u32) -> String, note| (table(header, row), note);
    for (text, note) in [
        case(
            "census,fox,vole,ticks",
            |t, a, b| format!("{t},{b},{a},{}", noise(t)),
            "'census' as the time",
        ),
        case(
            "mites per day,year,fox,hare",
            |t, a, b| format!("{}.5,{t},{b},{a}", 2 * t),
            "'year' as the time",
        ),
        case(
            "t,mice,owls,seeds,rain",
            |t, a, b| format!("{t},{a},{b},{},3", noise(t)),
            "'owls' as the predator",
        ),
        case(
            ",Foxes,Hares,Grass",
            |t, a, b| format!("{t},{b},{a},{}", noise(t)),
            "column 1 as the time",
        ),
        case("t,7,8", |t, a, b| format!("{t},{a},{b}"), "'7' as the prey"),
        case("t,owls,voles", |t, a, b| format!("{t},{b},{a}"), "'voles' as the prey"),
        case("n,t,voles,owls", |t, a, b| format!("{},{t},{a},{b}", t + 1), "'voles' as the prey"),
        case("t,prey,prey n,predator,predator n", |t, a, b| format!("{t},vole,{a},owl,{b}"), ""),
        case("hare lynx", |t, a, b| format!("\"{t}\" {a} {b}"), "column 1 as the time"),
        case("month,hare,lynx", |_, a, b| format!("May,{a},{b}"), "the rows' numbers as the time"),
        case("taxon,t,n", |t, a, b| format!("owl,{t},{b}\nvole,{t},{a}"), "'vole' as the prey"),
        case(
            "t,what,n",
            |t, a, b| format!("{t},wolves,{b}\n{t},elk,{a}"),
            "'n' as the count of each 'what'",
        ),
    ] {
        let mut found = read_with(&text, None).unwrap_or_else(|error| panic!("{text}{error:#}"));
        assert!(found.notes.concat().contains(note), "{text}{:?}", found.notes);
        // Further columns of numbers are further series.
        for (_, run) in &mut found.runs {
            *run = Run::from_rows(run.rows().map(|row| [row[0], row[1], row[2]]));
        }
        assert_eq!(rows(&found), clean, "{text}");
    }
}

#[test]
fn the_flag_in_a_note_takes_the_same_columns() {
    for text in [
        table("x,owls,voles,rain", |t, a, b| format!("{t},{b},{a},{}", noise(t))),
        table("species,t,count", |t, a, b| format!("owl,{t},{b}\nvole,{t},{a}")),
        table("year,month,hare", |t, a, _| format!("{},{},{a}", 2000 + t / 12, t % 12 + 1)),
    ] {
        let found = read_with(&text, None).unwrap();
        let flag = found.notes[0].split("--columns=").nth(1);
        assert_eq!(rows(&read_with(&text, flag).unwrap()), rows(&found));
    }
}

#[test]
fn one_series_or_many_are_read() {
    for (text, expected) in [
        ("year,owl\n7,1\n8,3\n", "7:1 8:3"),
        ("owl\n5\n3\n4\n", "0:5 1:3 2:4"),
        ("rownames,time,value\n1,7,5\n2,8,3\n", "7:5 8:3"),
        ("t,a,b,c\n0,1,2,3\n", "0:1/2/3"),
        ("t,hare,rabbit,lynx\n0,1,2,3\n", "0:1/3/2"),
        ("TimeStep,Hare,Lynx,Seed\n0,1,2,3\n1,1,2,4\n", "0:1/2/3 1:1/2/4"),
        ("run,TimeStep,A,B,C\n1,0,1,2,3\n2,0,4,5,6\n", "0:1/2/3 | 0:4/5/6"),
        ("species,t,n\nred fox,0,1\nRed\u{a0}fox,1,2\nTotal,1,3\n", "0:1 1:2"),
        ("note,site,t,hare\nx,\"wet\nwood\",0,5\nx,y,1,6\nx,y,2,4\n", "0:5 1:6 2:4"),
        ("run,t,hare\n1,0,5\n1,1,4\n2,2,5\n2,3,6\n", "0:5 1:4 | 2:5 3:6"),
        ("site,hare,lynx\nA,1,2\nB,3,4\nTotal,4,6\n", "0:1/2 1:3/4"),
    ] {
        assert_eq!(outcome(text), expected, "{text}");
    }
}

#[test]
fn a_long_tables_experiments_stay_apart_and_its_species_can_be_chosen() {
    let text = "species,week,n,treatment\nprey,1,9,wet\nprey,2,8,wet\npredator,2,1,wet\npredator,3,2,wet\n\
                predator,1,3,dry\npredator,2,4,dry\nprey,1,7,dry\nprey,2,6,dry\n";
    let found = read_with(text, None).unwrap();
    assert_eq!(rows(&found), "1:9/NaN 2:8/1 3:NaN/2 | 1:7/3 2:6/4");
    assert_eq!(found.runs[1].0, "treatment dry");
    assert_eq!(rows(&read_with(text, Some("week,Predator")).unwrap()), "2:1 3:2 | 1:3 2:4");
}

#[test]
fn dates_are_read_as_days() {
    for (first, second) in [
        ("1971-01-01", "1971-01-15"),
        ("19710101", "19710115"),
        ("1971/01/01 00:00", "1971/01/15 12:00 AM"),
        ("1971-01-01T01:00:00+01:00", "1971-01-15T00:00:00Z"),
        ("01/01/1971", "15/01/1971"),
        ("1/1/1971", "1/15/1971"),
        ("1.1.1971", "15.1.1971"),
        ("1 January 1971", "15 Jan 1971"),
        ("\"Jan 1, 1971\"", "\"Jan 15, 1971\""),
        ("01-Jan-71", "15-Jan-71"),
    ] {
        let text = format!("date,hare,lynx\n{first},1,2\n{second},NA,NA\n");
        assert_eq!(outcome(&text), "365:1/2 379:NaN/NaN", "{text}");
    }
    assert_eq!(outcome("Year,Month,Day,hare\n1970,1,31,5\n1970,2,1,6\n"), "30:5 31:6");
    assert_eq!(
        outcome("Year,Month,hare\n1990,Jan,5\n1990,Jul,6\n1991,Jan,7\n"),
        "1990:5 1990.5:6 1991:7"
    );
}

#[test]
fn a_code_for_a_missing_count_is_a_gap_but_other_negatives_stay() {
    let found = read_with("t,hare,lynx\n0,5,-999\n1,-999,-3\n", None).unwrap();
    assert_eq!(rows(&found), "0:5/-999 1:NaN/-3");
    assert!(
        found.notes[0].contains("line 3: -999 in 'hare'") && found.notes[1].contains("below zero")
    );
}

#[test]
fn netlogos_other_exports_are_read_or_named() {
    let (start, plot) = NETLOGO_PLOT.split_at(NETLOGO_PLOT.find("\"\"\"populations").unwrap());
    let grass =
        format!("\"\"\"grass\"\"\"\nx,y,color,pen down?\n{}\n", "0,1,55,true\n".repeat(2500));
    assert_eq!(outcome(&format!("{start}{grass}{plot}")), CLEAN);
    let steps = "[run number],[step],ticks,count sheep,count wolves\n1,0,0,30,4\n1,1,1,40,6\n";
    assert_eq!(outcome(steps), "0:30/4 1:40/6");
    assert!(
        outcome("[run number],1,2\n[final value],count sheep,count sheep\n,5,6\n")
            .contains("final values")
    );
}

#[test]
fn dates_that_look_like_numbers_are_not_read_as_numbers() {
    for (first, second) in [("197012", "197101"), ("1970.12", "1971.01")] {
        assert_eq!(outcome(&format!("date,hare\n{first},1\n{second},2\n")), "334:1 365:2");
    }
    assert_eq!(outcome("year,hare\n1970.05,1\n1970.10,2\n"), "1970.05:1 1970.1:2");
    assert_eq!(outcome("Date;hare\n22.01;5\n29.01;3\n05.02;4\n"), "0:5 1:3 2:4");
    assert_eq!(outcome("Date,hare\n20.09,5\n27.09,3\n4.1,4\n"), "0:5 1:3 2:4");
    for (name, first) in [("Date", 210_501), ("Week", 202_401)] {
        let rows: String = (0..14).map(|row| format!("{},5\n", first + row)).collect();
        let found = read_with(&format!("{name},hare\n{rows}"), None).unwrap();
        assert!(!found.time.has_dates() && found.runs[0].1.row_count() == 14);
    }
}

#[test]
fn a_time_of_day_beside_the_date_is_a_part_of_the_time() {
    for (name, [early, late]) in [("Time", ["06:00", "6:00 PM"]), ("Hour", ["6", "18"])] {
        let rows = format!(
            "1970-01-02,{early},5\n1970-01-02,{late},3\n1970-01-03,{early},4\n1970-01-03,{late},9\n"
        );
        assert_eq!(outcome(&format!("Date,{name},hare\n{rows}")), "1.25:5 1.75:3 2.25:4 2.75:9");
    }
    let visits = "Date,Time,Site,hare\n1970-01-02,09:00,A,5\n1970-01-02,11:00,B,3\n\
                  1970-01-03,09:10,A,4\n1970-01-03,11:20,B,9\n";
    assert_eq!(outcome(visits), "1:5 2:4 | 1:3 2:9");
    let plants = visits.replace("Site", "Plant").replace(",A,", ",1,").replace(",B,", ",2,");
    assert_eq!(outcome(&plants), outcome(visits));
    let elapsed = "Date,Hours,run,hare\n1970-01-02,0,1,5\n1970-01-02,12,1,4\n1970-01-03,24,1,3\n\
                   1970-01-02,0,2,6\n1970-01-02,12,2,7\n1970-01-03,24,2,8\n";
    assert_eq!(outcome(elapsed), "0:5 12:4 24:3 | 0:6 12:7 24:8");
}

#[test]
fn a_year_or_a_month_stands_for_all_of_it() {
    let span = |table: &str, moment: &str| {
        moment.parse::<Moment>().unwrap().span_in(&read_with(table, None).unwrap()).unwrap()
    };
    let months = "Year,Month,hare\n1990,Jan,5\n1990,Jul,6\n1991,Jan,7\n";
    assert_eq!(span(months, "1990"), [1990.0, 1990.0 + 11.0 / 12.0]);
    for moment in ["1990-07", "1990-07-31", "1990.5"] {
        assert_eq!(span(months, moment), [1990.5; 2], "{moment}");
    }
    assert_eq!(span("date,hare\n1970-01-01,5\n", "1970-02"), [31.0, 59_f64.next_down()]);
}

#[test]
fn times_may_go_across_the_top() {
    for corner in ["", "Year", "Species"] {
        let text = format!("Pelts\n{corner},1950,1951,1952,1954\nLynx,4,6,,8\nHares,30,47,70,9\n");
        assert_eq!(outcome(&text), "1950:30/4 1951:47/6 1952:70/NaN 1954:9/8");
    }
    for (top, times) in [
        ("Species,0,1,4,7", [0, 1, 4, 7]),
        ("Species,Day 0,Day 1,Day 4,Day 7", [0, 1, 4, 7]),
        (",X1990,X1991,X1992,X1993", [1990, 1991, 1992, 1993]),
        (",Jan,Feb,Mar,Apr", [0, 1, 2, 3]),
    ] {
        let expected =
            times.iter().zip([5, 3, 4, 9]).map(|(time, hares)| format!("{time}:{hares}"));
        assert_eq!(outcome(&format!("{top}\nHares,5,3,4,9\n")), Vec::from_iter(expected).join(" "));
    }
    let many = ",2020,2021,2022,2023\nA,1,1,1,1\nB,2,2,2,2\nC,3,3,3,3\nD,4,4,4,4\nE,5,5,5,5\n";
    assert!(outcome(many).starts_with("2020:1/2/3/4/5 2021:"));
    assert_eq!(outcome("t,1,2,3,4\n0,5,5,5,5\n1,6,6,6,6\n"), "0:5/5/5/5 1:6/6/6/6");
}

#[test]
fn a_label_may_be_written_only_where_it_changes() {
    for (text, expected) in [
        ("Year,Site,hare\n7,A,5\n,B,3\n8,A,4\n,B,9\n", "7:5 8:4 | 7:3 8:9"),
        ("Site,Year,hare\nA,7,5\n,8,4\nB,7,3\n,8,9\n", "7:5 8:4 | 7:3 8:9"),
        ("Year,Month,hare\n1990,Jan,5\n,Jul,6\n1991,Jan,7\n", "1990:5 1990.5:6 1991:7"),
        ("Year,Month,hare\n1990.0,1,5\n,7,6\n1991.0,1,7\n", "1990:5 1990.5:6 1991:7"),
        ("Day,run,hare\n0,A,5\n0,B,1\n0,,3\n1,A,4\n1,B,2\n1,,9\n", "0:5 1:4 | 0:1 1:2 | 0:3 1:9"),
        ("Year,hare,seed\n7,5,42\n8,4,\n9,3,\n", "7:5 8:4 9:3"),
        ("Year,Animals\n7,5\n8,\n9,\n10,3\n", "7:5 8:NaN 9:NaN 10:3"),
    ] {
        assert_eq!(outcome(text), expected, "{text}");
    }
}
