use std::collections::HashSet;

use crate::folder::{Folder, csv_rows as rows, values};

const SWEEP: &str = "greenfly sweep --vary size=8x8,14x12 --vary ladybird-starve=2..4 --runs 25 --turns 200 --seed 5";

pub fn assert_same_files(folder: &Folder, first: &str, second: &str) {
    for name in ["runs.csv", "summary.csv", "report.html"] {
        assert!(
            folder.bytes(&format!("{first}/{name}")) == folder.bytes(&format!("{second}/{name}")),
            "{second}/{name}"
        );
    }
}

#[test]
fn every_row_replays_and_the_summary_adds_them_up() {
    let folder = Folder::new();
    assert!(folder.succeed(SWEEP).contains("log-rank test"));
    let (runs, summary) = (folder.read("output/runs.csv"), folder.read("output/summary.csv"));
    let settings =
        "width,height,greenflies,ladybirds,greenfly_breed,ladybird_breed,ladybird_starve";
    assert!(runs.starts_with(&format!(
        "{settings},replicate,seed,turns,outcome,mean_greenflies,mean_ladybirds,"
    )));
    assert!(summary.starts_with(&format!(
        "{settings},runs,ladybirds_extinct,greenflies_extinct,both_extinct,coexisting,extinct_share,extinct_share_low,\
         extinct_share_high,median_turns,median_turns_low,median_turns_high,"
    )));
    let (runs, summary) = (rows(&runs), rows(&summary));
    assert_eq!(runs.iter().map(|run| &run["seed"]).collect::<HashSet<_>>().len(), 150);
    for run in runs.iter().step_by(13) {
        let flags = ["greenflies", "ladybirds", "ladybird_starve", "seed"]
            .map(|name| format!("--{} {}", name.replace('_', "-"), run[name]));
        let report = folder.succeed(&format!(
            "greenfly run --size {}x{} {} --turns 200",
            run["width"],
            run["height"],
            flags.join(" ")
        ));
        assert_eq!(values(&report, "Turns"), [&run["turns"]]);
        let [ours, theirs] = [&*run["mean_ladybirds"], values(&report, "Average ladybirds")[0]]
            .map(|mean| mean.parse::<f64>().unwrap());
        assert!((ours - theirs).abs() < 0.0051);
    }
    assert_eq!(summary.len(), 6);
    for row in &summary {
        let its_runs =
            || runs.iter().filter(|run| settings.split(',').all(|name| run[name] == row[name]));
        let mut ends: Vec<u32> = its_runs()
            .filter(|run| run["outcome"] != "coexisting")
            .map(|run| run["turns"].parse().unwrap())
            .collect();
        ends.sort_unstable();
        assert_eq!([&row["runs"], &row["coexisting"]], ["25", &(25 - ends.len()).to_string()]);
        assert_eq!(row["median_turns"], ends.get(12).map_or(String::new(), u32::to_string));
    }
}

#[test]
fn threads_and_shards_change_no_byte() {
    let folder = Folder::new();
    folder.succeed(&format!("{SWEEP} --threads 1 --output one"));
    folder.succeed(&format!("{SWEEP} --threads 5 --output five"));
    for shard in 1..=4 {
        folder.succeed(&format!("{SWEEP} --shard {shard}/4 --output s{shard}"));
    }
    folder.succeed("greenfly report s3 s1 s4 s2 --output joined");
    assert_same_files(&folder, "one", "five");
    assert_same_files(&folder, "one", "joined");

    folder.succeed(&format!("{SWEEP}1 --shard 2/4 --output foreign"));
    folder.fail("greenfly report s1 s3 --output x", 1, "missing shards: 2/4, 4/4");
    folder.fail("greenfly report s1 s2 s3 s4 s2 --output x", 1, "shard 2/4 is given twice");
    folder.fail(
        "greenfly report s1 foreign --output x",
        1,
        "foreign (shard 2/4) is from a different sweep than s1: it has another --seed",
    );
    folder.fail("greenfly report nowhere --output x", 1, "nowhere is not a folder that");
    assert!(!folder.path("x").exists());
    assert!(
        folder
            .succeed("greenfly report s1 s3 --partial --output x")
            .contains("only 75 of the sweep's 150 runs")
    );
    folder.fail("greenfly report x --output y", 1, "name the shards' folders");
}

#[test]
fn a_cut_or_damaged_journal_is_made_good_and_is_balanced_meanwhile() {
    let folder = Folder::new();
    let sweep = format!("{} --output a", SWEEP.replace(" --seed 5", ""));
    folder.succeed(&sweep);
    folder.succeed("greenfly report a --output whole");
    let journal = folder.bytes("a/sweep.journal");
    let mut damaged = journal.clone();
    damaged[journal.len() / 3] ^= 1;
    for broken in [&journal[..0], &journal[..5], &journal[..journal.len() / 2], &damaged] {
        folder.write("a/sweep.journal", broken);
        assert!(folder.succeed("greenfly report a --output part").contains("has only"));
        let counts: Vec<u32> = rows(&folder.read("part/summary.csv"))
            .iter()
            .map(|row| row["runs"].parse().unwrap())
            .collect();
        assert!(counts[0] - counts[5] <= 1);
        folder.succeed(&sweep);
        assert_same_files(&folder, "a", "whole");
    }
}

#[test]
#[cfg(unix)]
fn it_goes_on_after_ctrl_c_and_kill_and_shares_its_folder_with_no_other() {
    use crate::folder::{eventually, send_signal};
    let folder = Folder::new();
    let sweep = "greenfly sweep --runs 1000000 --size 30x30 --threads 1 --output a";
    let length = || folder.path("a/sweep.journal").metadata().map_or(0, |metadata| metadata.len());
    for (signal, status) in [(9, None), (2, Some(130))] {
        let (before, child) = (length(), folder.command(sweep).spawn().unwrap());
        assert!(eventually(|| length() > before));
        let second = folder.run(sweep);
        send_signal(child.id(), signal);
        assert_eq!(child.wait_with_output().unwrap().status.code(), status);
        assert!(second.err.contains("another sweep is running"));
    }
    let runs = folder.read("a/runs.csv");
    let seed = folder
        .read("a/sweep.json")
        .split("--seed ")
        .nth(1)
        .unwrap()
        .split(' ')
        .next()
        .unwrap()
        .to_owned();
    folder.succeed(&format!(
        "greenfly sweep --runs {} --size 30x30 --seed {seed} --output b",
        runs.lines().count() - 1
    ));
    assert!(runs == folder.read("b/runs.csv"));
}

#[test]
fn a_folder_with_something_else_is_left_untouched() {
    let folder = Folder::new();
    folder.succeed("greenfly sweep --runs 3 --output a");
    folder.write("b/runs.csv", "mine");
    let contents = || {
        ["a", "b"].map(|name| {
            folder
                .list(name)
                .iter()
                .map(|file| folder.bytes(&format!("{name}/{file}")))
                .collect::<Vec<_>>()
        })
    };
    let before = contents();
    folder.fail("greenfly sweep --runs 2 --output a", 1, "a larger --runs");
    folder.fail("greenfly sweep --runs 3 --ladybirds 6 --output a", 1, "other worlds");
    folder.fail("greenfly sweep --runs 3 --shard 1/2 --output a", 1, "holds shard 1/1");
    folder.fail("greenfly sweep --runs 3 --output b", 1, "already has a runs.csv");
    folder.fail("greenfly report a --output b", 1, "already has a runs.csv");
    assert!(contents() == before);
}

#[test]
fn the_whole_plan_is_checked_before_the_first_run() {
    let folder = Folder::new();
    for (flags, message) in [
        (
            "--greenflies 90 --vary size=20x20,9x9",
            "with size=9x9: --greenflies 90 and --ladybirds 2",
        ),
        ("--ladybirds 3 --vary ladybirds=1,2", "given twice"),
        ("--vary greenflies=1..2000 --vary ladybirds=1..1000", "at most 500,000"),
        ("--shard 0/2", "I from 1 to N"),
        ("--shard 1/2", "needs --seed"),
    ] {
        folder.fail(&format!("greenfly sweep --runs 1 {flags}"), 2, message);
    }
    assert!(folder.list("").is_empty());
}

#[test]
#[cfg(unix)]
fn the_page_stands_alone_and_keeps_names_as_text() {
    let folder = Folder::new();
    folder.write("<b>.txt", "ox.");
    folder.write("two.txt", "oox");
    folder.succeed(
        "greenfly sweep --runs 2 --seed 9 --vary map=<b>.txt,two.txt --vary ladybird-breed=1..5",
    );
    let page = folder.read("output/report.html");
    assert!(!page.contains("<b>") && page.contains("&lt;b&gt;.txt"));
    assert!(
        !page.contains("src=")
            && page.matches("href=").count() == page.matches("href=\"data:").count()
            && page.contains("greenfly sweep --seed 9 --vary")
    );
}

#[test]
fn damage_is_named_and_no_report_is_replaced_by_less() {
    let folder = Folder::new();
    folder.succeed("greenfly sweep --runs 9 --seed 1 --output a");
    folder.succeed("greenfly report a --output whole");
    let mut journal = folder.bytes("a/sweep.journal");
    journal[20] ^= 1;
    folder.write("a/sweep.journal", journal);
    for output in ["a", "whole"] {
        folder.fail(
            &format!("greenfly report a --output {output}"),
            1,
            "sweep.journal is damaged after 0 of its 9 runs",
        );
        assert_eq!(rows(&folder.read(&format!("{output}/runs.csv"))).len(), 9);
    }
    assert!(folder.run("greenfly sweep --runs 9 --seed 1 --output a").err.contains("damaged"));
    assert_same_files(&folder, "a", "whole");

    for shard in 1..=2 {
        folder.succeed(&format!(
            "greenfly sweep --runs 9 --seed 1 --shard {shard}/2 --output s{shard}"
        ));
    }
    folder.write("s2/sweep.journal", &folder.bytes("s2/sweep.journal")[..30]);
    let joined = folder.run("greenfly report s1 s2 --output joined");
    assert!(joined.err.contains("(shard 2/2) is short") && !joined.err.contains("1/2"));
}

#[test]
fn runs_from_saved_worlds_are_at_risk_only_from_their_turn() {
    let folder = Folder::new();
    for turn in [100, 400] {
        folder.succeed(&format!(
            "greenfly run --size 16x16 --seed 7 --turns {turn} --save {turn}.world"
        ));
    }
    let sweep = "greenfly sweep --vary load=100.world,400.world --runs 300 --turns 3000 --seed 2";
    assert!(folder.succeed(sweep).contains("no clear difference in survival"));
}

#[test]
fn a_species_that_was_never_there_has_not_died_out() {
    let folder = Folder::new();
    let printed = folder.succeed("greenfly sweep --preset greenflies-alone --runs 3 --turns 50");
    assert!(printed.contains(" 0% (") && printed.contains("over 50"), "{printed}");
    let run = rows(&folder.read("output/runs.csv")).remove(0);
    assert_eq!([&run["outcome"], &run["extinct_turn"]], ["coexisting", ""]);
}

#[test]
fn a_period_comes_with_the_number_of_runs_that_have_one() {
    let folder = Folder::new();
    let printed = folder.succeed("greenfly sweep --size 13x13 --runs 50 --seed 1");
    let cycling = &rows(&folder.read("output/summary.csv"))[0]["cycling_runs"];
    assert!(printed.contains(&format!("(in {cycling} runs)")), "{printed}");
}

#[test]
fn a_small_shard_of_a_vast_sweep_is_a_small_job() {
    let folder = Folder::new();
    folder.succeed("greenfly sweep --runs 1000000000 --shard 7/1000000 --turns 1 --seed 1");
    let runs = rows(&folder.read("output/runs.csv"));
    assert_eq!((runs.len(), &*runs[999]["replicate"]), (1000, "999000007"));
}
