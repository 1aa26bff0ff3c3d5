//! Habitats, infection, life stages and traits in sweeps, their stored plans and their reports.

use crate::folder::{Folder, csv_rows};
use crate::sweep::assert_same_files;
use crate::sweep_measures::FISHERY;
use crate::sweep_report::page;

const HEDGES: &str = r#"size = "24x24"
[[habitats]]
name = "Crop"
[[habitats]]
name = "Hedge"
cover = "15%"
patch = 3
[[species]]
name = "Greenfly"
count = "25%"
breed = 3
[[species]]
name = "Ladybird"
count = 7
eats = ["Greenfly"]
breed = 8
starve = 7
trait = "Speed"
"#;

const WASPS: &str = r#"size = "20x20"
[[species]]
name = "Greenfly"
count = "50%"
breed = 3
[[species]]
name = "Mummy"
count = 5
move = "stay"
becomes = "Wasp"
after = 8
[[species]]
name = "Wasp"
count = 0
infects = ["Greenfly"]
infects_as = "Mummy"
lifespan = 3
"#;

fn with_models() -> Folder {
    let folder = Folder::new();
    folder.write("hedges.toml", HEDGES);
    folder.write("woods.toml", HEDGES.replace("Hedge", "Wood").replace("trait = \"Speed\"", ""));
    folder.write("sea.toml", FISHERY);
    folder.write("wasps.toml", WASPS);
    folder
}

#[test]
fn each_new_kind_of_setting_varies_is_stored_and_replays() {
    for (model, name, values) in [
        ("hedges", "hedge.cover", "0..30%:10%"),
        ("hedges", "hedge.cover", "0,0.1"),
        ("hedges", "hedge.closed_to", "none,ladybird"),
        ("hedges", "hedge.ladybird.catch_chance", "none,0.1,0.2+1"),
        ("hedges", "hedge.ladybird.catch_chance", "0.1,none"),
        ("hedges", "ladybird.catch_chance", "0.7+0,0.5+0.2"),
        ("hedges", "ladybird.trait_start", "0..1,0+15"),
        ("hedges", "order", "together,ladybird+greenfly"),
        ("hedges", "land", "none,ch,c#/hc"),
        ("sea", "land", "ssssr,sssrr"),
        ("wasps", "mummy.after", "2,8"),
    ] {
        let (folder, world) = (with_models(), format!("--model {model}.toml --turns 20"));
        let sweep = format!("greenfly sweep {world} --vary {name}={values} --runs 1 --seed 1");
        folder.succeed(&format!("{sweep} --output s"));
        folder.succeed(&format!("{sweep} --output s"));
        folder.succeed("greenfly report s --output again");
        assert_same_files(&folder, "s", "again");
        let runs = csv_rows(&folder.read("s/runs.csv"));
        for (index, row) in runs.iter().enumerate() {
            let (value, seed) = (&row[name], &row["seed"]);
            folder.succeed(&format!(
                "greenfly run {world} --set {name}={value} --seed {seed} --output r{index}"
            ));
            let last = csv_rows(&folder.read(&format!("r{index}/Table1w1.csv"))).pop().unwrap();
            let (column, series) = if model == "sea" {
                ("final_fish", "Fish")
            } else {
                ("final_greenflies", "Greenfly")
            };
            let column = if row.contains_key(column) { column } else { "final_greenflys" };
            assert_eq!(row[column], last[series], "{name}={value}");
        }
    }
}

#[test]
fn another_local_chance_or_land_is_another_sweep() {
    for [first, second] in [
        ["--set hedge.ladybird.catch_chance=0.5", "--set title=Same"],
        ["--set title=Same", "--set hedge.ladybird.catch_chance=0.5"],
        ["--set land=ch", "--set land=hc"],
        ["--set land=chhc", "--set land=ch/hc"],
    ] {
        let (folder, sweep) =
            (with_models(), "greenfly sweep --model hedges.toml --runs 1 --turns 2");
        folder.succeed(&format!("{sweep} {first}"));
        folder.fail(&format!("{sweep} {second}"), 1, "other worlds");
    }
}

#[test]
fn a_design_can_mix_habitats_and_each_model_has_only_its_own_measures() {
    let folder = with_models();
    folder.write("d.csv", "model\nwoods.toml\nhedges.toml\nsea.toml\n");
    let page = page(&folder, "--design d.csv --runs 2 --turns 10 --series");
    folder.succeed("greenfly report output --output again");
    assert_same_files(&folder, "output", "again");
    let summary = csv_rows(&folder.read("output/summary.csv"));
    let has_trait: Vec<_> =
        summary.iter().map(|row| !row["final_ladybird.trait"].is_empty()).collect();
    assert_eq!(has_trait, [false, true, false]);
    for scope in [
        "in crop (c) and wood (w)",
        "in crop (c) and hedge (h)",
        "fish, in sea (s) and reserve (r)",
    ] {
        assert!(page.contains(scope), "{scope}");
    }
    assert!(!page.contains("had no value"));
}

#[test]
fn a_species_is_not_gone_while_its_other_stage_lives() {
    let folder = with_models();
    page(&folder, "--model wasps.toml --vary wasp.infect_chance=0,1 --runs 1 --turns 12");
    let runs = csv_rows(&folder.read("output/runs.csv"));
    // The mummies hatch at turn 8, and the wasps live for three turns more.
    let ending =
        |row: usize| ["outcome", "extinct_turn", "turns"].map(|name| runs[row][name].as_str());
    assert_eq!([ending(0), ending(1)], [["several_extinct", "11", "11"], ["coexisting", "", "12"]]);
}

#[test]
fn a_mark_moves_a_run_to_the_general_engine() {
    let folder = Folder::new();
    let flags = "--size 40x40 --vary 'event=none,5 mark greenflies 10' --measure greenfly.marked";
    let page = page(&folder, &format!("{flags} --runs 1 --turns 6"));
    let runs = csv_rows(&folder.read("output/runs.csv"));
    assert_eq!(
        [&runs[0]["engine"], &runs[1]["engine"], &runs[0]["final_greenfly.marked"]],
        ["classic", "general", "0"]
    );
    assert!(
        runs[1]["final_greenfly.marked"] != "0"
            && page.contains("marks creatures or sets a rule that it cannot play, after turn 5")
    );
}

#[test]
fn the_description_has_the_rules_that_have_an_effect_and_no_others() {
    let check = |flags: &str, wanted: &[&str], unwanted: &[&str]| {
        let page = page(&with_models(), &format!("{flags} --runs 1 --turns 3"));
        wanted.iter().for_each(|text| assert!(page.contains(text), "{flags} lacks {text}"));
        unwanted.iter().for_each(|text| assert!(!page.contains(text), "{flags} has {text}"));
    };
    check("--size 9x9", &["three phases"], &["habitat", "infect", "trait", "Each try", "“Mark”"]);
    check(
        "--model wasps.toml",
        &[
            "four phases",
            "turns into the species Mummy",
            "once it has spent 8 turns",
            "It never breeds. It never starves. It stays where it is. If it lives",
        ],
        &["A meal"],
    );
    check(
        "--model hedges.toml --vary hedge.cover=0..30%:10% --vary hedge.ladybird.catch_chance=0,0.5 \
         --vary ladybird.trait_start=2,9 --set hedge.closed_to=greenfly --event '2 convert crop hedge 5'",
        &[
            "that are hedge is 0% to 30%, drawn afresh for each run (varied).",
            "with a chance of 1, and stays where it is if it misses. In hedge, the chance is 0 or 0.5 instead (varied).",
            "evenly from 9 (in some combinations).",
            "Hedge. It is closed to these species",
            "“Convert” turns cells",
        ],
        &["A cull removes"],
    );
    check(
        "--model hedges.toml --set land=ch",
        &["over the grid: ch."],
        &["drawn afresh", "Patches of"],
    );
}

#[test]
fn columns_keep_a_plural_as_it_was_written() {
    let folder = Folder::new();
    folder.write("lynx.toml", "[[species]]\nname = 'Lynx'\ncount = 5\nbreed = 3\n");
    assert!(page(&folder, "--model lynx.toml --runs 1 --turns 3").contains("lynxes"));
    assert!(folder.read("output/runs.csv").contains("mean_lynxs,final_lynxs"));
    assert!(folder.read("output/summary.csv").contains("lynxs_extinct"));
}
