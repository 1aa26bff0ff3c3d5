//! The `csv2graph` program: it reads each table, and writes its graph or prints its figures.

mod arguments;
mod figure;
mod fit;
mod gallery;
mod input;
mod overlay;
mod series;
mod statistics;
mod table_names;
mod terminal_chart;
mod world;

use std::collections::HashSet;
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, bail};

use arguments::{Arguments, Format, Kind};
use greenfly::machine::check_memory;
use greenfly::plot::figure::{Curve, Figure, Stroke};
use greenfly::plot::render::{self, Paper};
use greenfly::store::{prepare_folder, write_whole};
use greenfly::terminal;
use greenfly::terminal::exit::{self, Reported, Usage, print, report, tell};
use greenfly::text::display_path;
use input::{Input, with_memory_advice};

fn main() -> ExitCode {
    exit::run(run, wild::args_os())
}

fn run(mut arguments: Arguments) -> Result<()> {
    if let (Some(from), Some(to)) = (&arguments.from, &arguments.to)
        && from.is_after(to)
    {
        bail!(Usage("--from is after --to; swap them".to_owned()));
    }
    if arguments.files.is_empty() {
        if !io::stdin().is_terminal() {
            bail!(Usage("name the tables to draw, as in: csv2graph Table1w1.csv".to_owned()));
        }
        arguments.files = table_names::ask()?;
    }
    if let Some(folder) = arguments.output.as_ref().filter(|_| !arguments.stats) {
        prepare_folder(folder)?;
    }
    let shows = !arguments.no_show && terminal::is_interactive();
    if terminal::is_dumb() && !arguments.no_show && !arguments.stats {
        tell("note: TERM is \"dumb\", so the graphs are saved but not shown");
    }
    let mut job = Job {
        arguments: &arguments,
        shows,
        failed: false,
        taken: HashSet::new(),
        figures: Vec::new(),
    };
    let found: Vec<_> =
        arguments.files.iter().filter_map(|name| job.attempt(table_names::find(name))).collect();
    let paths = found.concat();
    job.taken.extend(paths.iter().cloned());

    if arguments.stats {
        print(statistics::HEADER)?;
    }
    let (mut overlaid, mut fit_rows) = (Vec::new(), String::new());
    for path in paths {
        let Some(mut input) = job.attempt(Input::read(path, &arguments)) else { continue };
        if let Some(theory) = arguments.fit {
            input.fit(theory).into_iter().for_each(|error| _ = job.attempt::<()>(Err(error)));
            for (run, fit) in input.fits.iter().enumerate() {
                fit_rows.extend(
                    fit.as_ref()
                        .map(|fit| statistics::fit_rows(&input.run_name(run), fit))
                        .transpose()?,
                );
            }
        }
        if arguments.stats {
            if let Some(rows) = job.attempt(statistics_of(&input)) {
                print(rows)?;
            }
        } else if arguments.overlay {
            overlaid.push(input);
        } else {
            job.draw(&mut [input]);
        }
    }
    job.draw(&mut overlaid);
    if arguments.fit.is_some() {
        let gap = if arguments.stats { "\n" } else { "" };
        print(format!("{gap}{}{fit_rows}", statistics::FIT_HEADER))?;
    }
    if !job.figures.is_empty() {
        gallery::show(&job.figures)?;
    }
    if job.failed { Err(Reported.into()) } else { Ok(()) }
}

fn statistics_of(Input { path, table, .. }: &Input) -> Result<String> {
    let file = display_path(path);
    let cycle_bytes = table.runs.iter().map(|(_, run)| run.resampling_bytes()).max().unwrap_or(0);
    // Each run has a line for each series, in a text that doubles as it grows.
    let text_bytes = 2 * (table.runs.len() * table.names.len() * (file.len() + 150)) as u64;
    let checked = check_memory(cycle_bytes + text_bytes);
    checked.map_err(|fault| with_memory_advice(fault.into())).with_context(|| file.clone())?;
    statistics::rows(&file, table)
}

fn write_graph(out: &mut dyn Write, figure: &Figure, format: Format) -> Result<()> {
    if format == Format::Png {
        check_memory(10 * Paper::REPORT.size.cells())?;
        return render::to_raster(figure, Paper::REPORT)?.write_png(out);
    }
    // The text doubles as it grows, and is then copied once.
    let curves = figure.panels.iter().flat_map(|panel| &panel.curves);
    let text_bytes = |curve: &Curve| match curve.stroke {
        Stroke::Dots | Stroke::Marks => 100 * curve.points.len(),
        _ => 10 * curve.points.len() + 120 * curve.stretches().count(),
    };
    check_memory(3 * curves.map(text_bytes).sum::<usize>() as u64)?;
    Ok(out.write_all(render::to_svg(figure, Paper::REPORT)?.as_bytes())?)
}

struct Job<'a> {
    arguments: &'a Arguments,
    shows: bool,
    failed: bool,
    /// The tables and the graphs so far, which a graph must not replace.
    taken: HashSet<PathBuf>,
    figures: Vec<Figure>,
}

impl Job<'_> {
    /// Reports a failure, so that the other files can still be drawn.
    fn attempt<T>(&mut self, result: Result<T>) -> Option<T> {
        self.failed |= result.is_err();
        result.inspect_err(report).ok()
    }

    /// Draws the tables in one figure.
    fn draw(&mut self, inputs: &mut [Input]) {
        let Some(first) = inputs.first().map(|input| input.path.clone()) else { return };
        let figure = figure::figure(inputs, self.arguments).map_err(with_memory_advice);
        let Some(figure) = self.attempt(figure.with_context(|| display_path(&first))) else {
            return;
        };
        let path = self.graph_path(&first, inputs[1..].last().map(|last| last.path.as_path()));
        if let Some(letter) = figure.missing_letter()
            && self.arguments.format == Format::Png
        {
            let advice = "with --format svg, the viewer's own fonts draw it";
            input::note(&path, &format!("the font has no '{letter}', so a box is drawn; {advice}"));
        }
        let written = write_whole(&path, |out| write_graph(out, &figure, self.arguments.format));
        self.figures.extend(self.shows.then_some(figure));
        match (self.attempt(written), format!("Wrote {}", display_path(&path))) {
            (None, _) => {}
            // The parameters are the result, and must stay a clean CSV.
            (_, message) if self.arguments.fit.is_some() => tell(message),
            // With nobody reading the names, the other graphs are still wanted.
            (_, message) => _ = print(message + "\n"),
        }
    }

    fn graph_path(&mut self, table: &Path, last_overlaid: Option<&Path>) -> PathBuf {
        let Arguments { output, format, kind, overlay, .. } = self.arguments;
        let mut copy = 1;
        loop {
            let mut name = table.file_stem().unwrap_or_default().to_owned();
            name.extend(
                last_overlaid
                    .and_then(Path::file_stem)
                    .into_iter()
                    .flat_map(|last| ["-".as_ref(), last]),
            );
            name.push(if *overlay { "-overlay" } else { "" });
            name.push(if *kind == Kind::Phase { "-phase" } else { "" });
            name.push(if copy > 1 { format!("-{copy}") } else { String::new() });
            name.push(if *format == Format::Png { ".png" } else { ".svg" });
            let path = output
                .as_ref()
                .map_or_else(|| table.with_file_name(&name), |folder| folder.join(&name));
            if self.taken.insert(path.clone()) {
                return path;
            }
            copy += 1;
        }
    }
}
