//! The Measures file, and what the report and the pictures say of infection, habitats and traits.

use std::collections::HashSet;

use crate::folder::{Folder, csv_rows, read_png, values};

const WASPS: &str = r##"
size = "30x30"
keep_going = true
land = "cch"
habitats = [{ name = "Crop" }, { name = "Hedge", closed_to = ["Wasp"] }]
species = [
  { name = "Greenfly", count = "25%", breed = 6, death_chance = 0.02, colour = "#80ff80", trait = "Size", trait_colour = "#ffff80" },
  { name = "Mummy", count = 0, move = "stay", becomes = "Wasp", after = 8 },
  { name = "Wasp", count = 20, infects = ["Greenfly"], infects_as = "Mummy", infect_chance = 0.2, lifespan = 8 },
]"##;

fn with_wasps() -> Folder {
    let folder = Folder::new();
    folder.write("wasps.toml", WASPS);
    folder
}

/// The value of a line, without its remark. A line that is not there counts as 0.
fn number(report: &str, label: &str) -> f64 {
    values(report, label)
        .last()
        .map_or(0.0, |value| value.split(' ').next().unwrap().parse().unwrap())
}

/// Adds up the lines of the wasps' report, as a reader would.
fn assert_balances(report: &str) {
    let accounts: [(&str, &[&str], &[&str]); 3] = [
        (
            "greenflies",
            &["Greenfly births", "Greenflies added by hand"],
            &["Greenflies dead by chance", "Greenflies culled", "Greenflies infected by wasps"],
        ),
        (
            "mummies",
            &["Mummies from infected greenflies"],
            &["Mummies that became wasps", "Mummies culled"],
        ),
        (
            "wasps",
            &["Wasps that had been mummies", "Wasps released", "Wasps added by hand"],
            &["Wasps dead of old age", "Wasps culled"],
        ),
    ];
    let sum = |labels: &[&str]| labels.iter().map(|label| number(report, label)).sum::<f64>();
    for (plural, gains, losses) in accounts {
        let has_founders = report.contains(&format!("Founding {plural}"));
        let start = number(
            report,
            &format!("{} {plural}", if has_founders { "Founding" } else { "Starting" }),
        );
        let last = number(report, &format!("Final {plural}"));
        assert!(sum(gains) > 0.0 && start + sum(gains) - sum(losses) == last, "{plural}\n{report}");
        assert_eq!(
            sum(&[&format!("Final {plural} in Crop"), &format!("Final {plural} in Hedge")]),
            last
        );
    }
    assert_eq!(sum(&["Greenflies infected by wasps"]), sum(&["Mummies from infected greenflies"]));
    assert_eq!(sum(&["Mummies that became wasps"]), sum(&["Wasps that had been mummies"]));
}

#[test]
fn the_reports_counts_balance_and_name_who_infected_or_became_whom() {
    let events =
        ["none", "0 cull all 20%; 9 release wasps 30", "20 convert crop hedge 100 as Planting"];
    for (seed, events) in (0..6).zip(events.iter().cycle()) {
        let report = with_wasps().succeed(&format!(
            "greenfly run --model wasps.toml --seed {seed} --turns 60 --event '{events}'"
        ));
        assert_balances(&report);
        let is_planted = values(&report, "Event").concat().ends_with("as Planting");
        assert_eq!(number(&report, "Final cells of Hedge"), if is_planted { 400.0 } else { 300.0 });
    }
}

#[test]
#[cfg(unix)]
fn an_edited_world_balances_and_has_measures_that_replay() {
    let folder = with_wasps();
    let mut game =
        crate::terminal::Terminal::open(&folder, "greenfly --model wasps.toml --seed 1", "Turn 0 ");
    game.press("g30\r", "Turn 30 ");
    game.press("e.w", "a wasp");
    game.press("2g", "in Hedge: a greenfly of size");
    game.press("\x1b", "Enter step");
    game.press("g50\r", "Turn 50 ");
    game.leave();
    let report = folder.read("output/Information1.txt");
    let second = report.split_once("World 2\n").unwrap().1;
    assert_balances(second);
    assert!(values(second, "What changed")[0].contains("1 cell made Hedge"), "{second}");
    let again = Folder::new();
    again.succeed(values(second, "Replay")[0]);
    assert_eq!(again.read("output/Measures1w1.csv"), folder.read("output/Measures1w2.csv"));
}

#[test]
fn the_measures_file_the_report_and_the_json_agree_and_an_absent_value_is_empty() {
    let folder = with_wasps();
    let command =
        "greenfly run --model wasps.toml --seed 1 --turns 20 --measure mummy.clumping,wasp.in.crop";
    let report = folder.succeed(command);
    assert!(report.contains(
        "Wrote output/Measures1w1.csv".replace('/', std::path::MAIN_SEPARATOR_STR).as_str()
    ));
    assert_eq!(values(&report, "Measures"), ["Measures1w1.csv"]);
    let text = folder.read("output/Measures1w1.csv");
    assert!(
        text.starts_with(
            "TimeStep,mummy.clumping,wasp.in.crop,greenfly.trait,greenfly.trait_sd\n0,,20,"
        ),
        "{text}"
    );
    let rows = csv_rows(&text);
    let json: serde_json::Value =
        serde_json::from_str(&folder.succeed(&format!("{command} --json"))).unwrap();
    assert!(rows.len() == 21 && json["measures"].as_str().unwrap().ends_with("Measures2w1.csv"));
    for (name, label) in [
        ("mummy.clumping", "Mummy clumping"),
        ("wasp.in.crop", "Final wasps in Crop"),
        ("greenfly.trait", "Greenfly mean size"),
        ("greenfly.trait_sd", "Greenfly standard deviation of size"),
    ] {
        let value: f64 = rows[20][name].parse().unwrap();
        assert!((json["final_measures"][name].as_f64().unwrap() - value).abs() < 1e-12, "{name}");
        assert!((number(&report, label) - value).abs() <= 0.005, "{name}");
    }
    assert_eq!(json["habitats"][0]["final"][2].to_string(), rows[20]["wasp.in.crop"]);
}

#[test]
fn a_lone_measures_file_keeps_its_game_number_and_a_plain_run_writes_none() {
    let folder = Folder::new();
    folder.write("output/Measures4w1.csv", "mine");
    folder.succeed("greenfly run --turns 1");
    assert_eq!(folder.list("output"), ["Information5.txt", "Measures4w1.csv", "Table5w1.csv"]);
}

#[test]
fn a_picture_and_a_recording_have_every_shade_both_habitats_and_the_marks() {
    let folder = with_wasps();
    folder.succeed(
        "greenfly run --model wasps.toml --seed 1 --turns 2 --event '1 mark wasps 5' \
         --save last.png --record all.gif --record-chart",
    );
    let (width, pixels) = read_png(&folder.bytes("last.png"));
    let grid: HashSet<[u8; 3]> = pixels[..width * width].iter().copied().collect();
    let (crop, hedge) = (pixels[0], pixels[width - 1]);
    let shades =
        (0..16).map(|level: u32| [128 + (127 * level + 7) / 15, 255, 128].map(|part| part as u8));
    let gif = folder.bytes("all.gif");
    let gif = gif::Decoder::new(&gif[..]).unwrap();
    for colour in shades.chain([crop, hedge, [255, 70, 255]]) {
        assert!(grid.contains(&colour), "{colour:?}");
        assert!(gif.global_palette().unwrap().as_chunks().0.contains(&colour), "{colour:?}");
    }
    assert_ne!(crop, hedge);
}

#[test]
fn an_event_that_fell_short_says_what_it_did() {
    let folder = Folder::new();
    folder.succeed("greenfly run --seed 1 --turns 3 --event '0 mark ladybirds 50; 0..2 cull ladybirds 1; 1..3 mark ladybirds 9' --keep-going");
    let report = folder.read("output/Information1.txt");
    for event in [
        "0 mark ladybirds 50 (only 5 at turn 0)\n",
        "0..2 cull ladybirds 1\n",
        "1..3 mark ladybirds 9 (only 0 at turn 1, and too few 2 more times)\n",
    ] {
        assert!(report.contains(event), "{event}: {report}");
    }
}

#[test]
fn words_after_the_amount_of_a_conversion_are_named_as_the_mistake() {
    let ran = Folder::new()
        .run("greenfly run --preset hedges --event '2 convert crop hedge 100% in 5x5 at 0 0'");
    assert!(ran.err.contains("convert takes nothing after its amount"), "{}", ran.err);
}
