//! From tables and flags to a figure.

use anyhow::{Context, Result, bail, ensure};

use super::arguments::{Arguments, Kind, Theory};
use super::input::{Input, note, span, span_in_words};
use super::overlay::{file_labels, match_series, quantities, shared_name};
use super::world;
use greenfly::machine::check_memory;
use greenfly::plot::Rgb;
use greenfly::plot::figure::{Figure, extent};
use greenfly::plot::populations::{
    FittedCurves, LabelledRun, Populations, Style, colours_of, cycle_in_words,
};
use greenfly::terminal::exit::tell;
use greenfly::text::{display_path, listed, pluralise};

/// There is at least one input. With `--smooth`, their rows are replaced by the averages.
pub fn figure(inputs: &mut [Input], arguments: &Arguments) -> Result<Figure> {
    check_times(inputs)?;
    let style = Style {
        title: arguments.title.clone(),
        x_label: arguments.x_label.clone(),
        y_label: arguments.y_label.clone(),
        is_log: arguments.log,
        marks: marks(inputs, arguments)?,
    };
    // The cycle is measured on the counts themselves, so this comes before they are smoothed.
    let remarks = remarks(inputs, arguments)?;
    for input in &mut *inputs {
        smooth(input, arguments.smooth.unwrap_or(1))?;
        note_zeros(input, arguments.log);
    }
    let label_bytes = |input: &Input| input.table.runs.len() * (input.path.as_os_str().len() + 120);
    check_memory(inputs.iter().map(label_bytes).sum::<usize>() as u64)?;
    let (files, (names, places)) = (file_labels(inputs), match_series(inputs)?);
    let mut runs = Vec::new();
    for ((input, file), series) in inputs.iter().zip(&files).zip(&places) {
        runs.extend(input.table.runs.iter().enumerate().map(|(index, (label, run))| {
            let label = match (inputs.len(), input.table.runs.len()) {
                (1, _) => label.clone(),
                (_, 1) => file.clone(),
                _ => format!("{file}, {label}"),
            };
            let fit = input.fits.get(index).and_then(Option::as_ref);
            let fit = fit.map(|fit| FittedCurves { curves: &fit.curves, series: &fit.series });
            LabelledRun { label, run, series, fit }
        }));
    }
    let time_name = shared_name(inputs.iter().map(|input| &input.table.time_name), "Time");
    let are_hours = inputs.iter().all(|input| input.table.time.unit() == Some("hours"));
    let mut populations = Populations {
        time_name: match time_name {
            name if are_hours && !name.ends_with(')') => format!("{name} (hours)"),
            name if name.eq_ignore_ascii_case("TimeStep") => "Turn".to_owned(),
            name => name,
        },
        quantities: quantities(inputs, &places),
        has_dates: inputs[0].table.time.has_dates(),
        colours: colours_of(&names),
        pair: inputs[0].table.roles.pair.or((names.len() > 1).then_some([0, 1])),
        source: match (&files[..], world::numbers(&inputs[0].path)) {
            ([_], Some((game, world))) => format!("game {game}, world {world}"),
            ([file], None) => file.clone(),
            _ => pluralise(files.len() as u64, "table"),
        },
        names,
        remarks,
        runs,
        style,
    };
    rename(&mut populations, &arguments.legend)?;
    check_memory(populations.figure_bytes())?;
    match arguments.kind {
        Kind::Line => Ok(populations.over_time()),
        Kind::Phase => populations
            .phase()
            .context("a phase plot needs two series, and it has one; use --kind line"),
    }
}

/// Overlaid tables need times of one kind, and can be compared only where their times meet.
fn check_times(inputs: &[Input]) -> Result<()> {
    let with_dates =
        |has_dates| inputs.iter().find(|input| input.table.time.has_dates() == has_dates);
    if let (Some(dates), Some(numbers)) = (with_dates(true), with_dates(false)) {
        let [dates, numbers] = [dates, numbers].map(|input| display_path(&input.path));
        bail!(
            "the times of {dates} are dates and those of {numbers} are not; draw them without --overlay"
        );
    }
    let by_end = |end: usize| {
        move |a: &&Input, b: &&Input| span(&a.table)[end].total_cmp(&span(&b.table)[end])
    };
    if let (Some(early), Some(late)) =
        (inputs.iter().min_by(by_end(1)), inputs.iter().max_by(by_end(0)))
        && span(&early.table)[1] < span(&late.table)[0]
    {
        let [early, late] = [early, late]
            .map(|it| format!("{} ({})", display_path(&it.path), span_in_words(&it.table)));
        tell(format!("note: {early} and {late} share no times, so their lines are side by side"));
    }
    Ok(())
}

fn marks(inputs: &[Input], arguments: &Arguments) -> Result<Vec<(f64, String)>> {
    let [first, last] = extent(inputs.iter().flat_map(|input| span(&input.table)));
    let mut marks = Vec::new();
    for mark in &arguments.mark {
        let [time, _] = mark.time.span_in(&inputs[0].table).context("--mark")?;
        let reason = match arguments.kind {
            Kind::Phase => "a phase plot has no axis of time",
            Kind::Line if !(first..=last).contains(&time) => {
                "it is outside the times that are drawn"
            }
            Kind::Line => {
                marks.push((time, mark.text.clone()));
                continue;
            }
        };
        note(&inputs[0].path, &format!("the mark '{}' is left out: {reason}", mark.text));
    }
    Ok(marks)
}

/// The parts of the subtitle: the world, its cycle, and what was done to the numbers.
fn remarks(inputs: &[Input], arguments: &Arguments) -> Result<Vec<String>> {
    let mut remarks = Vec::new();
    match (inputs, inputs.iter().map(|input| input.table.runs.len()).sum()) {
        ([only], 1) => {
            remarks.extend(world::description(&only.path));
            check_memory(only.table.runs[0].1.resampling_bytes())?;
            let table = &only.table;
            let names = if arguments.legend.len() == table.names.len() {
                &arguments.legend
            } else {
                &table.names
            };
            // Several measures have no one cycle.
            if table.roles.pair.is_some() || names.len() == 1 {
                let (run, unit) = (&table.runs[0].1, table.time.unit());
                remarks.extend(cycle_in_words(run, table.roles.pair, names, unit));
            }
        }
        (_, runs) if runs > Rgb::CATEGORIES.len() => remarks.push(pluralise(runs as u64, "run")),
        _ => {}
    }
    let window = arguments.smooth.filter(|&rows| rows > 1);
    remarks
        .extend(window.map(|rows| format!("moving average of {}", pluralise(rows as u64, "row"))));
    let theory =
        if arguments.fit == Some(Theory::Logistic) { "logistic" } else { "Lotka-Volterra" };
    match inputs.iter().flat_map(|input| &input.fits).flatten().collect::<Vec<_>>()[..] {
        [] => {}
        [fit] if inputs.len() == 1 && inputs[0].fits.len() == 1 => {
            let quality = if fit.is_poor() { "poor " } else { "" };
            remarks.push(format!("{quality}{theory} fit, R² {:.2}", fit.r_squared));
        }
        _ => remarks.push(format!("the darker lines are {theory} fits")),
    }
    Ok(remarks)
}

fn smooth(input: &mut Input, window: usize) -> Result<()> {
    if window == 1 {
        return Ok(());
    }
    let lengths = || input.table.runs.iter().map(|(_, run)| run.row_count());
    let longest = lengths().max().unwrap_or(0);
    ensure!(
        window <= longest,
        "--smooth {window} is more than its {}; use fewer",
        pluralise(longest as u64, "row")
    );
    if let short @ 1.. = lengths().filter(|length| (1..window).contains(length)).count() {
        note(
            &input.path,
            &format!(
                "--smooth leaves out {} of under {window} rows",
                pluralise(short as u64, "run")
            ),
        );
    }
    input.table.runs.iter_mut().for_each(|(_, run)| run.smooth(window));
    Ok(())
}

fn note_zeros(input: &Input, is_log: bool) {
    let rows = input.table.runs.iter().filter(|_| is_log).flat_map(|(_, run)| run.rows());
    if let zeros @ 1.. = rows.flat_map(|row| &row[1..]).filter(|&&count| count <= 0.0).count() {
        let zeros = pluralise(zeros as u64, "count");
        note(
            &input.path,
            &format!("a log scale cannot show {zeros} of zero or less, so the line has gaps"),
        );
    }
}

/// Puts the user's names on the runs if the legend lists those, and otherwise on the series.
fn rename(populations: &mut Populations, legend: &[String]) -> Result<()> {
    if populations.has_legend_of_runs() && legend.len() == populations.runs.len() {
        populations.runs.iter_mut().zip(legend).for_each(|(run, name)| run.label.clone_from(name));
    } else if legend.len() == populations.names.len() {
        populations.names = legend.to_vec();
    } else if !legend.is_empty() {
        let names = match populations.has_legend_of_runs() {
            true => populations.runs.iter().map(|run| run.label.clone()).collect(),
            false => populations.names.clone(),
        };
        bail!(
            "--legend has {}; give one for each of {}, in that order, with commas between",
            pluralise(legend.len() as u64, "name"),
            listed(&names, "and")
        );
    }
    Ok(())
}
