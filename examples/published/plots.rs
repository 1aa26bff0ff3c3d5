//! The plots of `docs/published.md`.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use greenfly::Size;
use greenfly::plot::Rgb;
use greenfly::plot::figure::{Axis, Curve, Figure, Panel, Stroke, extent};
use greenfly::plot::render::{Paper, to_svg};

use crate::Measured;
use crate::drift::{Drift, LEVELS, TURNS_BETWEEN_LOOKS};

const BLUE: Rgb = Rgb(0, 114, 178);
const ORANGE: Rgb = Rgb(213, 94, 0);
const GREEN: Rgb = Rgb(0, 158, 115);
const GREY: Rgb = Rgb(150, 150, 150);

pub fn write(folder: &Path, measured: &[Measured], drift: &Drift) -> Result<()> {
    fs::create_dir_all(folder).with_context(|| format!("cannot make {}", folder.display()))?;
    for (name, figure, height) in [
        ("published-bending.svg", bending(measured), 720),
        ("published-steps.svg", steps(measured), 640),
        ("published-drift.svg", drifting(drift), 420),
    ] {
        let (path, paper) = (folder.join(name), Paper { size: Size::new(900, height), text: 14 });
        fs::write(&path, to_svg(&figure, paper)?)
            .with_context(|| format!("cannot write {}", path.display()))?;
    }
    Ok(())
}

fn figure(title: &str, subtitle: &str, legend: &[(&str, Rgb)], panels: Vec<Panel>) -> Figure {
    let legend = legend.iter().map(|&(name, colour)| (name.to_owned(), colour)).collect();
    Figure { title: title.to_owned(), subtitle: subtitle.to_owned(), legend, panels }
}

/// The least and the greatest x of some curves, and the same for y.
fn extents(curves: &[Curve]) -> [[f64; 2]; 2] {
    let points = || curves.iter().flat_map(|curve| &curve.points);
    [extent(points().map(|point| point.0)), extent(points().map(|point| point.1))]
}

fn bending(measured: &[Measured]) -> Figure {
    let panel = |Measured { process, scans }: &Measured| {
        let scan = &scans[scans.len() - 1];
        let curve = |value: usize| {
            let lasts = (0..6).map(|halvings| scan.turns() >> halvings);
            let point = |last: usize| {
                ((0.75 * last as f64).log10(), scan.mean_count(value, last, None).log10())
            };
            let colour = BLUE.towards(ORANGE, value as f32 / 4.0);
            Curve::new(lasts.map(point).collect(), colour, Stroke::Line)
        };
        let curves: Vec<Curve> = (0..5).map(curve).collect();
        let [turns, counts] = extents(&curves);
        let label = format!("{}: turn", process.name);
        Panel::new(
            Axis::logarithmic(&label, turns, 3),
            Axis::logarithmic("Count", counts, 4),
            curves,
        )
    };
    figure(
        "At a threshold, the count falls in a straight line",
        "Five values of each parameter, on log scales",
        &[("Lowest value", BLUE), ("Highest value", ORANGE)],
        measured.iter().map(panel).collect(),
    )
}

fn steps(measured: &[Measured]) -> Figure {
    let panel = |measured: &Measured| {
        let (process, at_zero) = (measured.process, measured.threshold(1).value);
        let thresholds = measured.thresholds(1);
        let points: Vec<_> = thresholds.iter().map(|(step, found)| (*step, found.value)).collect();
        // A least-squares line passes through the centre of its points.
        let count = points.len() as f64;
        let centre =
            points.iter().fold((0.0, 0.0), |(x, y), at| (x + at.0 / count, y + at.1 / count));
        let end = (points[0].0, at_zero + (centre.1 - at_zero) * points[0].0 / centre.0);
        let mut curves = vec![
            Curve::new(vec![(0.0, at_zero), end], GREY, Stroke::Line),
            Curve::new(points, BLUE, Stroke::Marks),
            Curve::new(vec![(0.0, process.published)], ORANGE, Stroke::Marks),
        ];
        curves.extend(thresholds.iter().map(|&(step, found)| {
            let ends = [-2.0, 2.0].map(|errors| (step, found.value + errors * found.error));
            Curve::new(ends.into(), BLUE, Stroke::Line)
        }));
        let [[_, longest], [low, high]] = extents(&curves);
        let x = Axis::new(&format!("{}: time step", process.name), [0.0, 1.05 * longest], 5);
        let margin = 0.1 * (high - low);
        Panel::new(x, Axis::new(process.parameter, [low - margin, high + margin], 4), curves)
    };
    figure(
        "Thresholds as the time step goes to 0",
        "The bars reach two standard errors each way",
        &[("Measured", BLUE), ("Fitted line", GREY), ("Published", ORANGE)],
        measured.iter().filter(|measured| measured.scans.len() > 1).map(panel).collect(),
    )
}

fn drifting(drift: &Drift) -> Figure {
    const LOOKS: usize = 30;
    let line = |share: &dyn Fn(usize) -> f64, colour, stroke| {
        let points =
            (0..=LOOKS).map(|look| (look as f64 * TURNS_BETWEEN_LOOKS as f64, share(look)));
        Curve::new(points.collect(), colour, stroke)
    };
    let one_run =
        |run: &Vec<[f64; 3]>| line(&|look| run[look.min(run.len() - 1)][1], ORANGE, Stroke::Faint);
    let mut curves: Vec<Curve> = drift.0[..20].iter().map(one_run).collect();
    let colours = [BLUE, ORANGE, GREEN];
    for (level, colour) in colours.into_iter().enumerate() {
        curves.push(line(&|look| drift.mean_share(level, look).value, colour, Stroke::Line));
    }
    let names = LEVELS.map(|(level, _)| format!("Level {level}"));
    let turns = Axis::new("Turn", extents(&curves)[0], 6);
    figure(
        "Each run drifts, but the mean share stays level",
        &format!(
            "Means of {} runs, with 20 runs of level {} faint behind",
            drift.0.len(),
            LEVELS[1].0
        ),
        &[0, 1, 2].map(|level| (&*names[level], colours[level])),
        vec![Panel::new(turns, Axis::new("Share", [0.0, 1.0], 4), curves)],
    )
}
