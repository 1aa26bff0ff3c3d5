use super::*;
use crate::grid::{Position, Size};
use crate::model::Model;
use crate::simulation::{Change, Conditions, Edit};
use crate::stats::{Moments, Recapture};

fn world(model: &str, seed: u64) -> WorldState {
    WorldState::new(Conditions::new(Model::from_toml(model).unwrap(), seed)).unwrap()
}

/// All the daisies are along the left edge, and there is rock in the middle.
fn lawn(size: &str) -> WorldState {
    let model = format!(
        r#"size = "{size}"
        land = "abbbbbbb/abb##bbb/abbbbbbb"
        habitats = [
            {{ name = "Verge", letter = "a" }},
            {{ name = "Path", letter = "b", closed_to = ["Daisy"] }},
        ]
        plants = {{ name = "Grass", regrow = 5, cover = 0.5 }}
        species = [{{ name = "Daisy", count = 24, move = "stay" }}]"#
    );
    world(&model, 1)
}

fn woodlice(rules: &str) -> WorldState {
    let species = format!(r#"{{ name = "Woodlouse", count = 100, {rules} }}"#);
    world(&format!("size = \"24x16\"\nedges = \"wrap\"\nspecies = [{species}]"), 2)
}

fn spreads(world: WorldState, method: Method, total: usize) -> Vec<Spread> {
    let mut repeats = Repeats::new(world, method).unwrap();
    repeats.advance(total, &|| false).unwrap();
    repeats.estimates().map(|(_, estimates)| Spread::of(estimates)).collect()
}

/// The mean of Chapman's estimates, from catches of 30.
fn chapman(world: WorldState, traps: Option<Square>, wait: u64, changes: Vec<Change>) -> f64 {
    let first = Trapping { species: 0, wanted: 30, traps };
    let method = Method::Recapture { first, second: first, wait, changes };
    spreads(world, method, 400)[1].mean().unwrap()
}

#[test]
fn random_quadrats_never_overlap_and_cover_every_cell_as_often() {
    for size in ["16x12", "19x14"] {
        let (lawn, draws) = (lawn(size), 4000);
        let grid = lawn.size();
        let mut covered = vec![0; grid.cells() as usize];
        for draw in 0..draws {
            let quadrats = random_quadrats(&lawn, 4, 6, draw).unwrap();
            let cells: std::collections::HashSet<_> =
                quadrats.iter().flat_map(|quadrat| quadrat.cells(grid)).collect();
            assert_eq!(cells.len(), 96);
            cells.iter().for_each(|at| covered[(at.y * grid.width + at.x) as usize] += 1);
        }
        let fair = 96 * draws / grid.cells();
        // That is five standard deviations.
        assert!(covered.iter().all(|&times: &u64| times.abs_diff(fair) < 160), "{covered:?}");
    }
}

#[test]
fn random_quadrats_are_unbiased_beside_edges_and_rocks() {
    for (size, series) in [("16x12", 0), ("19x14", 0), ("19x14", 1)] {
        let method = Method::RandomQuadrats { series, side: 4, number: 5 };
        let mut repeats = Repeats::new(lawn(size), method).unwrap();
        repeats.advance(4000, &|| false).unwrap();
        let estimates = repeats.estimates().next().unwrap().1.iter().flatten().copied();
        let (mean, truth) =
            (Moments::of(estimates).interval().unwrap(), f64::from(repeats.truth()));
        assert!((mean.value - truth).abs() < mean.high - mean.low, "{size}: {mean:?} {truth}");
        assert!(mean.high - mean.low < 0.06 * truth);
    }
}

#[test]
fn more_quadrats_keep_the_earlier_ones_and_all_of_them_give_the_truth() {
    let lawn = lawn("16x12");
    let all = random_quadrats(&lawn, 4, 12, 7).unwrap();
    assert_eq!(random_quadrats(&lawn, 4, 5, 7).unwrap(), all[..5]);
    let total = |series: usize| all.iter().map(|one| one.counts(&lawn)[series]).sum::<u32>();
    assert_eq!([total(0), total(1)], lawn.counts()[..]);
    let fault = |side, number| random_quadrats(&lawn, side, number, 7).unwrap_err().to_string();
    assert!(fault(4, 13).contains("at most 12") && fault(0, 1).contains("from 1 to 12"));
}

#[test]
fn chosen_spots_show_their_bias_beside_random_ones() {
    let lawn = lawn("32x24");
    let spot = |y| Square::around(Position::new(0, y), 3, lawn.size()).unwrap();
    let method = Method::ChosenQuadrats { series: 0, quadrats: [1, 7, 15, 23].map(spot).to_vec() };
    let [chosen, random] = &spreads(lawn, method, REPEATS)[..] else { panic!() };
    assert!(chosen.middle().unwrap()[0] > 2.0 * 24.0);
    assert!((random.mean().unwrap() - 24.0).abs() < 4.0);
}

#[test]
fn a_transect_runs_along_its_tape_without_overlap() {
    let (lawn, at) = (lawn("32x24"), Position::new);
    let quadrats = transect(lawn.size(), [at(31, 0), at(0, 0)], 4, 3).unwrap();
    let corners: Vec<_> = quadrats.iter().map(|quadrat| quadrat.corner).collect();
    assert_eq!(corners, [28, 21, 14, 7, 0].map(|x| at(x, 0)));
    assert_eq!([0, 4].map(|index| quadrats[index].habitat(&lawn)), [Some(1), Some(0)]);
    let slanting = transect(lawn.size(), [at(0, 0), at(20, 23)], 3, 0).unwrap();
    let cells = slanting.iter().flat_map(|quadrat| quadrat.cells(lawn.size()));
    assert_eq!(cells.collect::<std::collections::HashSet<_>>().len(), 9 * 8);
    assert!(transect(lawn.size(), [at(5, 5); 2], 1, 0).is_err());
    assert!(transect(Size::new(500, 5), [at(0, 0), at(499, 0)], 1, 0).is_err());
}

#[test]
fn chapmans_estimate_is_right_in_a_closed_mixed_population() {
    let traps = Some(Square { corner: Position::new(6, 2), side: 12 });
    for (traps, wait) in [(None, 0), (None, 10), (traps, 250)] {
        let mean = chapman(woodlice(""), traps, wait, Vec::new());
        // The standard error is about 1.3.
        assert!((mean - 100.0).abs() < 5.0, "{traps:?} {wait}: {mean}");
    }
    assert!(chapman(woodlice(""), traps, 2, Vec::new()) < 50.0);
}

#[test]
fn newcomers_between_the_visits_raise_the_estimate_and_deaths_alone_do_not() {
    assert!(chapman(woodlice("breed = 8"), None, 10, Vec::new()) > 170.0);
    assert!((chapman(woodlice("death_chance = 0.05"), None, 10, Vec::new()) - 100.0).abs() < 5.0);
    let closed = woodlice("");
    let edit = Edit::Act(closed.model().parse_action("release woodlouse 50").unwrap());
    assert!((chapman(closed, None, 10, vec![Change { turn: 4, edit }]) - 150.0).abs() < 10.0);
}

#[test]
fn marking_and_catching_leave_a_general_world_on_its_course() {
    let meadow = crate::model::Preset::named("meadow").unwrap().model_of_size(Size::new(30, 20));
    let mut plain = WorldState::new(Conditions::new(meadow, 3)).unwrap();
    let mut studied = plain.clone();
    let trapping = Trapping { species: 0, wanted: 15, traps: None };
    for turn in 0..60 {
        if turn % 20 == 5 {
            if let Some(edit) = removing_marks(&studied, 0) {
                studied.apply(&edit).unwrap();
            }
            let (edit, marked) = trapping.marking(&studied);
            studied.apply(&edit).unwrap();
            let everyone = Trapping { wanted: u32::MAX, ..trapping }.catch(&studied, 0);
            assert_eq!((everyone, marked), (Catch { caught: plain.counts()[0], marked: 15 }, 15));
        }
        [&mut plain, &mut studied].into_iter().for_each(|world| world.step(1).unwrap());
        assert_eq!(plain.counts(), studied.counts());
    }
}

#[test]
fn a_histogram_holds_every_estimate_and_has_no_comb() {
    let mut estimates: Vec<_> = (0..80).map(|steps| Some(f64::from(steps) * 9.6)).collect();
    estimates.extend([None, Some(1e9)]);
    let spreads = [Spread::of(&estimates)];
    let bars = spreads[0].histogram(Bins::to_fit(&spreads, 400, 9.6));
    assert_eq!((bars.iter().sum::<u32>(), bars.last()), (81, Some(&1)));
    assert!(bars[1..15].iter().all(|&bar| bar == 5), "{bars:?}");
    assert_eq!((Spread::of(&[None]).mean(), Spread::of(&[None]).middle()), (None, None));
}

#[test]
fn the_working_shows_each_step() {
    let population = Working::population("daisies", &[3, 0, 9, 5], 16, 1600);
    assert_eq!(population.steps[2], "Estimate = density × whole area = 0.2656 × 1,600 = 425");
    let lincoln = Working::lincoln(Recapture { marked: 50, caught: 40, recaptured: 8 });
    assert_eq!(lincoln.steps[2], "Estimate = 50 × 40 ÷ 8 = 250");
    assert_eq!(Working::simpson_reciprocal(&[6, 0, 4]).steps[2], "Index = 10 × 9 ÷ 42 = 2.14");
    assert_eq!(Working::simpson_complement(&[6, 0, 4]).steps[2], "Index = 1 − 0.520 = 0.480");
    let test = Working::association(["ferns", "mosses"], [[22, 8], [6, 14]]);
    assert_eq!(test.steps[1], "Only ferns: O = 8, E = 30 × 22 ÷ 50 = 13.20, (O − E)² ÷ E = 2.05");
}

#[test]
fn the_working_says_what_too_few_counts_mean() {
    let test = |observed| Working::association(["ferns", "mosses"], observed);
    let lincoln = |recaptured| Working::lincoln(Recapture { marked: 9, caught: 9, recaptured });
    for (working, has_value, words) in [
        (Working::population("ferns", &[0, 0], 4, 100), true, "does not show that there are none"),
        (Working::population("ferns", &[1, 2], 4, 100), true, "So few were counted"),
        (lincoln(0), false, "would divide by 0"),
        (lincoln(2), true, "only 2 recaptured"),
        (lincoln(9), true, "have not yet mixed"),
        (Working::simpson_reciprocal(&[1, 1]), false, "found twice"),
        (Working::simpson_complement(&[0, 0]), false, "Nothing was found"),
        (test([[9, 9], [0, 0]]), false, "some without"),
        (test([[4, 0], [0, 4]]), true, "under 5"),
        (test([[22, 8], [6, 14]]), true, "more often"),
        (test([[2, 18], [15, 5]]), true, "less often"),
        (test([[11, 9], [9, 11]]), true, "no evidence"),
    ] {
        assert!(working.meaning[0].contains(words), "{working:?}");
        assert_eq!(working.value.is_some(), has_value, "{working:?}");
    }
}
