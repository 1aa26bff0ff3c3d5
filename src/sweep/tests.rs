//! Reports on made-up runs, whose right answer is known, over many seeds.

use super::columns::Columns;
use super::findings::{Magnitude, Verdict};
use super::page;
use super::plan::{Combination, Design, Plan};
use super::report::Report;
use super::result::{Measured, RunResult};
use super::series::SeriesWriter;
use super::summary::Summary;
use crate::model::Model;
use crate::simulation::Setup;

const TURNS: u32 = 100;
const SEEDS: u64 = 200;

/// SplitMix64.
struct Random(u64);

impl Random {
    /// A number from 0 to 1.
    fn next(&mut self) -> f64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        ((mixed ^ (mixed >> 31)) >> 11) as f64 / (1_u64 << 53) as f64
    }

    /// A number within 20 of `mean`.
    fn around(&mut self, mean: f64) -> f64 {
        mean + 20.0 * (self.next() - self.next())
    }
}

/// A sweep of gardens over the settings `a` and `b`, with a combination for each pair.
fn plan_of(pairs: impl IntoIterator<Item = [u32; 2]>, runs: u64) -> Plan {
    let garden = Combination::new(Vec::new(), &Setup::new(Model::garden(), 0), String::new());
    let combination = |pair: [u32; 2]| Combination {
        values: pair.map(|value| value.to_string()).into(),
        ..garden.clone()
    };
    Plan {
        runs,
        turns: TURNS.into(),
        varied: vec!["a".to_owned(), "b".to_owned()],
        combinations: pairs.into_iter().map(combination).collect(),
        ..Plan::default()
    }
}

fn crossed(a_values: u32, b_values: u32, runs: u64) -> Plan {
    plan_of((0..a_values).flat_map(|a| (0..b_values).map(move |b| [a, b])), runs)
}

/// A run that lasts, with this mean count of greenflies and 10 ladybirds.
fn lasting(greenflies: f64) -> RunResult {
    let sums = [greenflies, 10.0].map(|mean| (mean * f64::from(TURNS + 1)) as u64).into();
    RunResult {
        turns: TURNS,
        last: vec![1, 1],
        sums,
        extinct_turns: vec![None, None],
        ..RunResult::default()
    }
}

/// A run that stops at this turn, when its ladybirds die out.
fn dying(turns: u32, greenflies: f64) -> RunResult {
    let sums = [greenflies, 10.0].map(|mean| (mean * f64::from(turns + 1)) as u64).into();
    RunResult {
        turns,
        last: vec![1, 0],
        sums,
        extinct_turns: vec![None, Some(turns)],
        ..RunResult::default()
    }
}

type Play<'a> = &'a dyn Fn([f64; 2], &mut Random) -> RunResult;

fn report_of_first<'a>(runs: u64, plan: &'a Plan, seed: u64, play: Play) -> Report<'a> {
    let (mut summaries, mut random) = (Summary::for_each_combination(plan), Random(seed << 32));
    for run in 0..runs {
        let combination = plan.combination_of(run);
        let values =
            [0, 1].map(|setting| plan.combinations[combination].values[setting].parse().unwrap());
        summaries[combination].add(plan, RunResult { run, ..play(values, &mut random) });
    }
    Report::new(plan, summaries)
}

fn report<'a>(plan: &'a Plan, seed: u64, play: Play) -> Report<'a> {
    report_of_first(plan.total_runs(), plan, seed, play)
}

/// The number of seeds whose reports pass a check.
fn seeds_with(plan: &Plan, play: Play, check: impl Fn(&Report) -> bool) -> u64 {
    (0..SEEDS).filter(|&seed| check(&report(plan, seed, play))).count() as u64
}

fn says(report: &Report, words: &str) -> bool {
    report.sentences().iter().any(|sentence| sentence.contains(words))
}

/// At 5%, 200 seeds give 10 false claims on average, and over 18 once in 170 tries.
#[test]
fn with_no_effect_at_most_one_report_in_twenty_claims_one() {
    let sample = Plan {
        design: Some(Design { columns: 2, rows: 60 }),
        ..plan_of((0..60).map(|row| [row, row * 7 % 60]), 2)
    };
    for plan in [crossed(2, 1, 5), crossed(3, 3, 10), crossed(8, 5, 1), sample] {
        for risk in [0.0, 0.03, 0.6] {
            let play = |_, random: &mut Random| match random.next() < risk {
                true => dying((99.0 * random.next()) as u32, random.around(100.0)),
                false => lasting(random.around(200.0)),
            };
            let claims = seeds_with(&plan, &play, |report| !report.differences().is_empty());
            assert!(
                claims <= 18,
                "{claims} with {} combinations and a risk of {risk}",
                plan.combinations.len()
            );
        }
    }
}

#[test]
fn the_setting_with_the_effect_is_named_and_the_other_never_is() {
    let play = |[_, b]: [f64; 2], random: &mut Random| lasting(random.around(100.0 + 50.0 * b));
    let lead = "B mattered most to the mean count of greenflies. There were more greenflies with b 2 than with b 0: ";
    let is_right = |report: &Report| {
        report.sentences()[0].starts_with(lead)
            && says(report, "a large difference")
            && !says(report, "with a ")
    };
    assert_eq!(seeds_with(&crossed(3, 3, 5), &play, is_right), SEEDS);
}

#[test]
fn two_equal_effects_are_told_apart_in_at_most_one_report_in_twenty() {
    let play =
        |[a, b]: [f64; 2], random: &mut Random| lasting(random.around(100.0 + 5.0 * (a + b)));
    assert!(seeds_with(&crossed(3, 3, 5), &play, |report| says(report, "mattered most")) <= 10);
}

#[test]
fn a_small_difference_is_called_small_and_follows_a_large_one() {
    let plan = crossed(2, 1, 100);
    let play = |[a, _]: [f64; 2], random: &mut Random| {
        let mut run = lasting(random.around(208.0 + 12.0 * a));
        run.sums[1] *= 1 + 2 * a as u64;
        run
    };
    let is_right = |report: &Report| {
        let sentences = report.sentences();
        sentences[0]
            .ends_with("30 on average, against 10. That is a large difference (3 times as much).")
            && sentences[1].starts_with("There were more greenflies with a 1")
            && sentences[1].contains("a small difference")
    };
    assert_eq!(seeds_with(&plan, &play, is_right), SEEDS);
}

#[test]
fn a_control_that_stops_at_once_is_left_out_of_every_claim() {
    let play = |[a, _]: [f64; 2], random: &mut Random| match a {
        0.0 => RunResult { turns: 0, last: vec![100, 0], sums: vec![100, 0], ..lasting(0.0) },
        _ => lasting(random.around(400.0 - 50.0 * a)),
    };
    let is_right = |report: &Report| {
        says(report, "more greenflies with a 1 and b 0 than with a 3 and b 0")
            && says(report, "leaves out 1 combination")
            && !says(report, "a 0")
            && report.warnings()[0].contains("--keep-going")
    };
    assert_eq!(seeds_with(&crossed(4, 1, 10), &play, is_right), SEEDS);
}

/// A higher `a` always lowers the count, and kills all the thin populations.
#[test]
fn early_extinctions_never_turn_a_fall_into_a_rise() {
    let plan = crossed(2, 13, 10);
    let play = |[a, b]: [f64; 2], random: &mut Random| match (a, b) {
        (_, 12.0) => lasting(random.around(800.0 - 100.0 * a)),
        (0.0, _) => lasting(random.around(300.0)),
        _ => dying(5, random.around(900.0)),
    };
    let is_right = |report: &Report| {
        let finding =
            report.findings.iter().find(|finding| finding.quantity.series().is_some()).unwrap();
        let difference = finding.difference().unwrap();
        finding.ranking.is_empty() && difference.grouping.is_none() && difference.high.index == 12
    };
    assert_eq!(seeds_with(&plan, &play, is_right), SEEDS);
    let page = page::html(&report(&plan, 0, &play)).unwrap();
    assert!(!page.contains("aria-label=\"Mean count of greenflies, by a\""));
    assert!(page.contains("aria-label=\"Share of runs in which a species died out, by a\""));
}

#[test]
fn a_gap_that_the_short_runs_could_make_is_not_claimed() {
    let play = |[a, _]: [f64; 2], random: &mut Random| match a == 1.0 && random.next() < 0.03 {
        true => dying(1, 50.0),
        false => lasting(random.around(200.0)),
    };
    let plan = crossed(2, 1, 5000);
    let claims_fewer = |seed| says(&report(&plan, seed, &play), "more greenflies");
    assert!(!(0..10).any(claims_fewer));
}

#[test]
fn an_unfinished_sweep_does_not_credit_a_setting_with_anothers_effect() {
    let (plan, play) =
        (crossed(2, 30, 5), |[a, _]: [f64; 2], _: &mut Random| lasting(100.0 + 100.0 * a));
    for runs in [45, 105] {
        let report = report_of_first(runs, &plan, 0, &play);
        let samples = report.findings[0].quantity.samples(&report.summaries);
        let by_b = report.groupings.pooled(&report.groupings.all[1], &samples);
        assert!(by_b.iter().all(|sample| sample.values.mean().is_none_or(|mean| mean == 150.0)));
    }
}

#[test]
fn settings_that_always_change_together_share_the_credit() {
    let plan = Plan {
        design: Some(Design { columns: 2, rows: 3 }),
        ..plan_of([[0, 5], [1, 3], [2, 4]], 10)
    };
    let report = report(&plan, 0, &|[_, b], random| lasting(random.around(100.0 * b)));
    assert!(says(&report, "The design changes b along with it") && !says(&report, "mattered most"));
}

#[test]
fn a_measure_has_its_columns_its_sentence_and_its_figure() {
    let mut plan = Plan {
        measures: vec!["greenfly.clumping".to_owned()],
        series_step: Some(100),
        ..crossed(3, 1, 2)
    };
    for combination in &mut plan.combinations {
        std::sync::Arc::make_mut(&mut combination.model)
            .set("measure", "greenfly.clumping")
            .unwrap();
    }
    let play = |[a, _]: [f64; 2], _: &mut Random| {
        let last = (a < 2.0).then_some(1.25 + a);
        RunResult {
            rows: vec![5, 6, 7, 8],
            measures: vec![Measured { last, rows: vec![Some(1.0), last] }],
            ..lasting(50.0)
        }
    };
    let (mut runs, mut series, mut summary) =
        (csv::Writer::from_writer(Vec::new()), Vec::new(), Vec::new());
    let (columns, mut writer) =
        (Columns::of_runs(&plan), SeriesWriter::start(&plan, &mut series).unwrap());
    columns.write_header(&mut runs).unwrap();
    for a in [0, 2] {
        let result = play([a as f64, 0.0], &mut Random(0));
        columns.write_row(&mut runs, a, &result).unwrap();
        writer.write_run(&mut series, &result).unwrap();
    }
    let report = report(&plan, 0, &play);
    Columns::write_summaries(&mut summary, &plan, &report.summaries).unwrap();
    let last_cells = |bytes: Vec<u8>, count: usize| -> Vec<String> {
        let text = String::from_utf8(bytes).unwrap();
        let rows = text.lines().map(|line| line.split(',').collect::<Vec<_>>());
        rows.map(|cells| cells[cells.len() - count..].join(",")).collect()
    };
    assert_eq!(
        last_cells(runs.into_inner().unwrap(), 2),
        ["engine,final_greenfly.clumping", "classic,1.25", "classic,"]
    );
    assert_eq!(last_cells(series, 2), ["Ladybird,greenfly.clumping", "6,1", "8,1.25", "6,1", "8,"]);
    assert_eq!(
        last_cells(summary, 3),
        [
            "final_greenfly.clumping_low,final_greenfly.clumping_high,final_greenfly.clumping_runs",
            "1.25,1.25,2",
            "2.25,2.25,2",
            ",,0"
        ]
    );
    assert!(
        matches!(&report.findings[2].verdict, Verdict::Differs(difference) if difference.size == Magnitude::Large)
    );
    assert!(says(&report, "The final clumping of greenflies was higher with a 1"));
    assert!(page::html(&report).unwrap().contains("aria-label=\"Final clumping of greenflies\""));
}
