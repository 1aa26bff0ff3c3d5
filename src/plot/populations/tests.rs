use super::*;
use crate::plot::Rgb;
use crate::plot::figure::{Figure, Stroke};
use crate::stats::Run;

fn populations(runs: &[Run]) -> Populations<'_> {
    let labelled =
        |run| LabelledRun { label: String::new(), run, series: &[Some(0), Some(1)], fit: None };
    Populations {
        time_name: "Year".to_owned(),
        names: vec!["Hare".to_owned(), "Lynx".to_owned()],
        quantities: vec![Quantity::Population; 2],
        colours: Rgb::SPECIES.into(),
        pair: Some([0, 1]),
        source: String::new(),
        has_dates: false,
        remarks: Vec::new(),
        style: Style::default(),
        runs: runs.iter().map(labelled).collect(),
    }
}

fn figure(rows: Vec<[f64; 3]>) -> Figure {
    populations(&[Run::from_rows(rows)]).over_time()
}

#[test]
fn a_dwarfed_species_is_read_off_its_own_axis() {
    let panel = &figure(vec![[0.0, 1900.0, 12.0], [1.0, 800.0, 45.0]]).panels[0];
    let right = panel.right.as_ref().unwrap();
    assert_eq!((panel.y.range, right.range), ([0.0, 2000.0], [0.0, 50.0]));
    assert_eq!(panel.curves[1].points[1], (1.0, 45.0 / 50.0 * 2000.0));
    assert!(figure(vec![[0.0, 400.0, 5.0], [1.0, 100.0, 60.0]]).panels[0].right.is_none());
}

#[test]
fn rows_missing_from_an_even_table_are_a_gap() {
    let rows = (0..100).filter(|time| !(60..70).contains(time)).map(|time| [time.into(), 5.0, 4.0]);
    assert_eq!(figure(rows.collect()).panels[0].curves[0].stretches().count(), 2);
}

#[test]
fn of_very_many_runs_the_hidden_ones_are_left_out_and_an_outlier_is_not() {
    let run = |index: u32| {
        let middle = if index == 19_000 { 500.0 } else { f64::from(index % 50) };
        Run::from_rows([[0.0, 10.0, 5.0], [1.0, middle, 6.0], [2.0, 10.0, 5.0]])
    };
    let runs: Vec<Run> = (0..20_000).map(run).collect();
    let populations = populations(&runs);
    for (figure, peak) in
        [(populations.over_time(), (1.0, 500.0)), (populations.phase().unwrap(), (500.0, 6.0))]
    {
        let curves = &figure.panels[0].curves;
        assert!(curves.len() < 1000, "{}", curves.len());
        assert!(curves.iter().any(|curve| curve.points.contains(&peak)));
    }
}

#[test]
fn axes_are_never_flat() {
    for row in [[0.0; 3], [1e18, 5.0, 5.0], [-3.0, -1e100, 1e-310]] {
        let panel = &figure(vec![row]).panels[0];
        assert!(
            panel.x.range[0] < panel.x.range[1] && panel.y.range[0] < panel.y.range[1],
            "{row:?}"
        );
    }
}

#[test]
fn a_presets_species_keep_their_colours_and_twelve_series_all_differ() {
    let names = "a b foxes Shark Rabbit c d e f g h i".split(' ').map(String::from);
    let colours = colours_of(&names.collect::<Vec<_>>());
    let meadow = crate::model::Model::preset("meadow").unwrap().series();
    assert_eq!([colours[4], colours[2]], [meadow[0].colour, meadow[1].colour]);
    assert_eq!(colours.iter().collect::<std::collections::HashSet<_>>().len(), 12);
}

#[test]
fn a_plateau_has_room_above_it() {
    assert!(figure(vec![[0.0, 100.0, 90.0], [1.0, 400.0, 90.0]]).panels[0].y.range[1] > 400.0);
}

#[test]
fn a_log_scale_draws_powers_of_ten_and_leaves_zeros_as_gaps() {
    let runs = [Run::from_rows([[0.0, 1000.0, 10.0], [1.0, 100.0, 0.0]])];
    let style = Style { is_log: true, ..Style::default() };
    let panel = &Populations { style, ..populations(&runs) }.over_time().panels[0];
    assert_eq!(panel.curves[0].points, [(0.0, 3.0), (1.0, 2.0)]);
    assert!(panel.curves[1].points[1].1.is_nan() && panel.right.is_none());
    assert!(panel.y.ticks.contains(&(2.0, "100".to_owned())));
}

#[test]
fn arrows_point_the_way_that_time_goes() {
    let row = |time: u32| {
        let (sine, cosine) = (f64::from(time) / 5.0).sin_cos();
        [time.into(), 50.0 + 40.0 * cosine, 50.0 + 40.0 * sine]
    };
    let figure = populations(&[Run::from_rows((0..60).map(row))]).phase().unwrap();
    let arrows =
        figure.panels[0].curves.iter().find(|curve| curve.stroke == Stroke::Arrows).unwrap();
    let turns_left =
        |[a, b]: &[(f64, f64); 2]| (a.0 - 50.0) * (b.1 - 50.0) > (a.1 - 50.0) * (b.0 - 50.0);
    assert!(arrows.points.len() > 10 && arrows.points.as_chunks().0.iter().all(turns_left));
}
