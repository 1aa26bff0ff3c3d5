//! Experiments whose answers are known.

use serde_json::{Value, json};

use super::Page;
use crate::model::{Model, Occupant, PRESETS};

fn plan(link: &Value, vary: &str, values: &str, [from, turns]: [u64; 2]) -> Value {
    json!({ "do": "startExperiment", "plan": {
        "link": link, "vary": vary, "values": values, "runs": 5, "turns": turns, "from": from, "measures": []
    } })
}

/// The report, and the means of its first outcome.
fn run(page: &mut Page, vary: &str, values: &str, turns: [u64; 2]) -> (Value, Vec<f64>) {
    let link = page.ask(json!({ "do": "worldToRepeat" }));
    page.ask(plan(&link, vary, values, turns));
    let report = page.ask(json!({ "do": "experiment" }))["report"].take();
    let estimates = report["outcomes"][0]["estimates"].as_array().unwrap();
    let means = estimates.iter().map(|estimate| estimate["value"].as_f64().unwrap()).collect();
    (report, means)
}

const STONES: &str = "size = \"10x10\"\n[[species]]\nname = \"Stone\"\ncount = 40\nmove = \"stay\"";

#[test]
fn a_control_with_no_ladybirds_has_the_most_greenflies() {
    let (_, means) = run(&mut Page::open(&[("seed", "1")]), "ladybird.count", "0,20", [0, 80]);
    assert!(means[0] > 370.0 && means[1] < 330.0, "{means:?}");
}

#[test]
fn a_dose_follows_the_models_own_events_and_a_run_that_dies_out_counts_as_none() {
    let mut page = Page::open(&[("model", STONES), ("event", "1 cull stones 20")]);
    let (report, means) = run(&mut page, "5 cull stones {}%", "0, 50%, 100", [8, 10]);
    assert_eq!(means, [20.0, 10.0, 0.0]);
    let words = report["sentences"].to_string();
    assert!(words.contains("with a dose of 0 than with a dose of 100"), "{words}");
}

#[test]
fn an_experiment_has_the_painted_landscape_but_not_the_painted_creatures() {
    let mut page = Page::open(&[("preset", "hedges"), ("hedge.cover", "0%"), ("seed", "3")]);
    page.paint([0, 0], [19, 0], "rock");
    page.paint([0, 5], [9, 5], "habitat 1");
    page.paint([0, 9], [19, 9], "0");
    let model = Model::from_toml(page.ask(json!({ "do": "modelText" })).as_str().unwrap()).unwrap();
    let map = model.map.as_ref().unwrap();
    assert_eq!((map.count(Occupant::Rock), map.has_creatures()), (20, false));
    assert_eq!(model.land.unwrap().rows().flatten().filter(|&&code| code == 1).count(), 10);
    let (_, means) = run(&mut page, "ladybird.count", "0", [60, 70]);
    assert_eq!(means, [380.0]);
}

#[test]
fn a_species_that_a_link_has_renamed_can_be_varied() {
    let mut page = Page::open(&[("model", STONES), ("stone.name", "Pebble")]);
    assert_eq!(run(&mut page, "pebble.count", "3,9", [0, 2]).1, [3.0, 9.0]);
}

#[test]
fn every_suggested_value_of_every_preset_can_be_played() {
    for preset in PRESETS {
        let link = json!([["preset", preset.name]]);
        let mut page = Page::open(&[("preset", preset.name)]);
        let rules = page.ask(json!({ "do": "describe", "link": link }));
        for setting in
            rules["settings"].as_array().unwrap().iter().filter(|one| one["isMain"] == true)
        {
            let name = setting["name"].as_str().unwrap();
            let values: Vec<String> =
                serde_json::from_value(page.ask(json!({ "do": "suggest", "name": name }))).unwrap();
            assert!(values.len() > 1, "{} {name}", preset.name);
            page.ask(plan(&link, name, &values.join(","), [0, 1]));
        }
    }
}
