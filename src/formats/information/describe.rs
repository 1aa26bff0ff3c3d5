//! How the Information report puts a world.

use super::replay::StartFiles;
use super::{Lines, Section, changes, line, totals};
use crate::formats::table::TableKind;
use crate::model::{Event, MeasureId, Role, Series};
use crate::simulation::{EngineKind, Shortfall, Source, WorldLog};
use crate::text::{joined, listed, percent, pluralise};

/// Where a world's files are, and whether it is still in play.
pub struct WorldPaths<'a> {
    pub world: usize,
    /// The names of its Table and of any Measures file.
    pub tables: Vec<(TableKind, String)>,
    pub start_files: StartFiles,
    /// Why the file that the Replay line needs is missing, if it is.
    pub missing_start_file: Option<&'a str>,
    pub finished: bool,
}

impl Section {
    pub fn new(log: &WorldLog, paths: &WorldPaths) -> Self {
        let series = log.model().series();
        let mut groups =
            vec![settings(log), course(log, &series, paths.finished || log.has_stopped())];
        groups.extend(series.iter().enumerate().map(|(index, series)| counts(log, index, series)));
        groups.extend([totals::lines(log), habitats(log), measures(log)]);
        let mut files: Lines =
            paths.tables.iter().map(|(kind, name)| line(kind.name(), name)).collect();
        files.push(line("Replay", paths.start_files.replay(log)));
        files.extend(
            paths
                .missing_start_file
                .map(|why| line("Start file", format!("none (Replay needs it, but {why})"))),
        );
        groups.push(files);
        groups.retain(|group| !group.is_empty());
        Self { world: paths.world, groups }
    }
}

fn settings(log: &WorldLog) -> Lines {
    let model = log.model();
    let [title, _] = model.title_and_about();
    let mut lines = Lines::from_iter(title.map(|title| line("Title", title)));
    lines.extend([line("Grid", model.size), line("Seed", log.latest.seed)]);
    lines.extend(
        (log.latest.engine == EngineKind::General).then(|| line("Engine", log.latest.engine)),
    );
    // These have lines of their own, or go without saying in the classic game.
    let is_told_elsewhere = |key: &str| {
        ["size", "count", "keep_going"].contains(&key) || (key == "eats" && model.is_plain_garden())
    };
    let worth_telling = model.settings().filter(|&id| {
        matches!(id.role, Role::Start | Role::Rule)
            && !model.has_default(id)
            && !model.is_idle(id)
            && !is_told_elsewhere(id.key)
    });
    lines.extend(worth_telling.map(|id| line(model.setting_label(id), model.value_in_words(id))));
    for event in log.events() {
        lines.push(line("Event", model.event_text(&event) + &what_came_of(log, &event)));
    }
    if let Some(origin) = &log.origin {
        let source = match &origin.source {
            Source::World(world) => format!("world {world}"),
            Source::File(name) => format!("the saved world {name}"),
        };
        lines.push(line("Came from", format!("{source}, at turn {}", origin.turn)));
        lines.push(line(
            "What changed",
            changes::describe(&log.changes[origin.first_change..], &origin.conditions),
        ));
    }
    lines
}

/// A remark on an event that did less than it says.
fn what_came_of(log: &WorldLog, event: &Event) -> String {
    let is_its = |short: &&Shortfall| short.action == event.action && event.happens_at(short.turn);
    let mut shortfalls = log.shortfalls.iter().filter(is_its);
    match (shortfalls.next(), shortfalls.count() as u64) {
        (None, _) if event.first > log.history.turns() => " (not reached)".to_owned(),
        (None, _) => String::new(),
        (Some(Shortfall { turn, done, .. }), 0) => format!(" (only {done} at turn {turn})"),
        (Some(Shortfall { turn, done, .. }), more) => {
            format!(" (only {done} at turn {turn}, and too few {})", pluralise(more, "more time"))
        }
    }
}

/// Says who has died out by `turn` and when, and who was never there. It is `None` if all are alive.
fn absences(log: &WorldLog, turn: u64) -> Option<String> {
    let plural = |species: usize| log.model().species[species].plural.to_lowercase();
    let extinctions: Vec<(usize, u64)> = log.extinctions(turn).collect();
    let died_out = match extinctions[..] {
        [] => None,
        [(species, turn)] => Some(format!("{} died out (turn {turn})", plural(species))),
        _ => {
            let who = log.model().species_in_words(extinctions.iter().map(|&(species, _)| species));
            let when: Vec<String> = extinctions
                .iter()
                .map(|&(species, turn)| format!("{} at turn {turn}", plural(species)))
                .collect();
            Some(format!("{who} died out ({})", when.join(", ")))
        }
    };
    let never_there: Vec<String> = log.never_there(turn).map(plural).collect();
    joined([
        died_out,
        (!never_there.is_empty()).then(|| format!("there were no {}", listed(&never_there, "or"))),
    ])
}

fn course(log: &WorldLog, series: &[Series], finished: bool) -> Lines {
    let (model, history) = (log.model(), &log.history);
    let remark = if finished {
        ""
    } else {
        " (so far: the world was still in play, and its Table may have more)"
    };
    let all_alive = || model.species_in_words(0..model.species.len()) + " alive";
    let mut lines = vec![
        line("Turns", format!("{}{remark}", history.turns())),
        line("Outcome", absences(log, history.turns()).unwrap_or_else(all_alive)),
    ];
    let Some(pair @ [prey, predator]) = log.start.model.cycle_pair() else {
        lines.push(line("Cycle period", "none (no species eats anything)"));
        return lines;
    };
    let [period, lag] = match if finished {
        history.cycle(pair)
    } else {
        history.recent_cycle(pair)
    } {
        Ok(cycle) => {
            let doubt =
                if cycle.is_provisional { "; provisional, as few cycles were seen" } else { "" };
            [
                format!("{:.1} (turns from one peak to the next{doubt})", cycle.period),
                format!(
                    "{:.1} (turns behind the {})",
                    cycle.lag,
                    series[prey].plural.to_lowercase()
                ),
            ]
        }
        Err(reason) => [format!("none ({reason})"), "none".to_owned()],
    };
    lines.extend([
        line("Cycle period", period),
        line(format!("{} lag", series[predator].name), lag),
    ]);
    lines
}

fn counts(log: &WorldLog, index: usize, series: &Series) -> Lines {
    let (history, statistics) = (&log.history, log.history.statistics(index));
    [
        ("Starting", history.row(0)[index].to_string()),
        ("Final", history.last()[index].to_string()),
        ("Highest", format!("{} (turn {})", statistics.highest.count, statistics.highest.turn)),
        ("Lowest", format!("{} (turn {})", statistics.lowest.count, statistics.lowest.turn)),
        ("Average", format!("{:.2}", history.mean(index))),
    ]
    .map(|(label, value)| line(format!("{label} {}", series.plural.to_lowercase()), value))
    .into()
}

/// Each habitat's cells, and the counts there, at the last turn.
fn habitats(log: &WorldLog) -> Lines {
    let (model, mut lines) = (log.model(), Lines::new());
    let all_cells: u32 = log.by_habitat.iter().map(|there| there.cells).sum();
    for (habitat, there) in model.habitats.iter().zip(&log.by_habitat) {
        let share = percent(f64::from(there.cells) / f64::from(all_cells.max(1)));
        lines.push(line(
            format!("Final cells of {}", habitat.name),
            format!("{} ({share})", there.cells),
        ));
        lines.extend(there.counts.iter().enumerate().map(|(series, count)| {
            line(
                format!("Final {} in {}", model.plural(series).to_lowercase(), habitat.name),
                count,
            )
        }));
    }
    lines
}

/// Each measure at the last turn, and at the first.
fn measures(log: &WorldLog) -> Lines {
    let model = log.model();
    let measure = |(column, &id): (usize, &MeasureId)| {
        let [first, last] = [0, log.history.turns()].map(|turn| {
            log.measured.value(turn, column).map_or("none".to_owned(), |value| id.rounded(value))
        });
        let name = model.measure_name(id);
        line(
            model.measure_label(id),
            format!("{last} ({name} at the last turn; {first} at turn 0)"),
        )
    };
    log.measured.ids.iter().enumerate().map(measure).collect()
}
