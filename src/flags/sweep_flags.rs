//! The flags of a sweep, and the plan that they make.

use std::collections::{BTreeSet, HashSet};
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use super::combinations::Combinations;
use super::design::DesignFile;
use super::lands::names_a_file;
use super::world_flags::WorldFlags;
use super::world_setup::Sources;
use crate::game::random_seed;
use crate::model::MAX_TURNS;
use crate::simulation::Setup;
use crate::sweep::vary::Vary;
use crate::sweep::{self, Plan, Shard, StartFile};
use crate::terminal::exit::Usage;
use crate::terminal::values;
use crate::text::{CommandLine, whole_number};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  greenfly sweep --runs 1000 --vary size=10x10,20x20,30x30 --output gardens
  greenfly sweep --runs 200 --vary ladybird-starve=2..6 --vary ladybirds=5..50:5 --output hunger
  greenfly sweep --runs 5 --design sample.csv --burn-in 200 --output sensitivity
  greenfly sweep --runs 10000 --seed 1 --shard 3/8 --output part3

The same command on the same folder goes on where it stopped, and a larger --runs adds runs.")]
pub struct SweepFlags {
    /// A world flag without its dashes or a setting, and a list (2,3,5) or a range (2..6, 0.1..0.5:0.1). May be repeated
    #[arg(long, value_name = "NAME=VALUES")]
    vary: Vec<Vary>,

    /// A combination in each row, under a header of settings. It is crossed with any --vary
    #[arg(long, value_name = "FILE.csv")]
    design: Option<PathBuf>,

    /// Runs of each combination
    #[arg(long, value_name = "N", value_parser = |text: &str| whole_number(text, 1..=Plan::MOST_RUNS))]
    runs: u64,

    /// The turn at which a run is stopped
    #[arg(long, value_name = "N", default_value = "1000", value_parser = values::turns)]
    turns: u64,

    /// Take means and cycles from this turn on
    #[arg(long, value_name = "N", default_value = "0", value_parser = values::turns)]
    burn_in: u64,

    /// Also write series.csv, with every turn of every run, or every Nth
    #[arg(long, value_name = "N", num_args = 0..=1, default_missing_value = "1", value_parser = |text: &str| whole_number(text, 1..=MAX_TURNS))]
    series: Option<u64>,

    /// The results are the same with any number [default: all cores]
    #[arg(long, value_name = "N", value_parser = values::threads)]
    pub threads: Option<usize>,

    /// Do only part I of N, counted from 1; `greenfly report` joins the parts
    #[arg(long, value_name = "I/N")]
    pub shard: Option<Shard>,

    /// The folder for runs.csv, summary.csv and report.html
    #[arg(long, value_name = "DIR", default_value = "output")]
    pub output: PathBuf,

    #[command(flatten)]
    world: WorldFlags,
}

pub struct PlannedSweep {
    pub plan: Plan,
    /// There is one for each combination.
    pub setups: Vec<Setup>,
    /// What probably does not do what was meant.
    pub notes: Vec<String>,
}

/// Makes the plan, and a setup for each of its combinations. All of them are checked.
pub fn plan_sweep(arguments: &SweepFlags) -> Result<PlannedSweep> {
    let SweepFlags { runs, turns, burn_in, series: series_step, .. } = *arguments;
    let mut plan = Plan { runs, turns, burn_in, series_step, ..Plan::default() };
    if burn_in > turns {
        bail!(Usage(format!(
            "--burn-in {burn_in} is after the last turn, {turns}; lower it, or raise --turns"
        )));
    }
    if plan.most_series_rows() > Plan::MOST_SERIES_ROWS {
        let step = turns.div_ceil(Plan::MOST_SERIES_ROWS - 1);
        bail!(Usage(format!(
            "--series keeps at most 10,000,000 turns of a run; use --series={step}, or lower --turns"
        )));
    }
    let design =
        arguments.design.as_deref().map(|path| DesignFile::open(path).map(|file| (path, file)));
    let combinations = Combinations {
        world: &arguments.world,
        design: design.transpose()?,
        varies: &arguments.vary,
    };
    if runs > Plan::MOST_RUNS / combinations.count()? as u64 {
        bail!(Usage("--runs: a sweep can have at most 1,000,000,000 runs in all".to_owned()));
    }
    let mut sources = Sources::default();
    let setups;
    (plan.combinations, setups) = combinations.build(turns, &mut sources)?;
    (plan.varied, plan.design) = (combinations.names(), combinations.design());
    plan.measures = sweep::measure_names(&plan.combinations);
    let most_rows = Plan::MOST_SERIES_VALUES / plan.measures.len().max(1) as u64;
    if plan.most_series_rows() > most_rows {
        let step = turns.div_ceil(most_rows - 1);
        bail!(Usage(format!(
            "--series keeps at most 20,000,000 values of a run's measures; use --series={step}, or measure less"
        )));
    }
    plan.model_files = sources.models.into_iter().map(|file| file.text).collect();
    plan.start_files = start_files(&arguments.world, &plan);
    plan.seed = arguments.world.seed.map_or_else(|| unstated_seed(arguments), Ok)?;
    plan.command = command(arguments, &plan);
    let rounding = combinations.design.and_then(|(_, design)| design.note);
    let notes =
        rounding.into_iter().chain(sources.lands.notes).chain(warnings(&setups, turns)).collect();
    Ok(PlannedSweep { plan, setups, notes })
}

/// Says what probably does not do what was meant, in any of the combinations.
fn warnings(setups: &[Setup], turns: u64) -> Vec<String> {
    let mut warnings = Vec::new();
    if setups.iter().any(|setup| setup.model().stops_at(setup.first_turn(), &setup.founders())) {
        warnings
            .push("a world that lacks a species stops at once; --keep-going plays it on".into());
    }
    let late_event = setups.iter().map(Setup::model).find_map(|model| {
        Some(model.event_text(model.events.iter().find(|event| event.first > turns)?))
    });
    if let Some(event) = late_event {
        warnings.push(format!("the event '{event}' never happens, as --turns is {turns}"));
    }
    warnings.extend(setups.iter().flat_map(Setup::warnings).collect::<BTreeSet<_>>());
    warnings
}

/// A folder's sweep goes on with the seed that it drew before.
fn unstated_seed(arguments: &SweepFlags) -> Result<u64> {
    match sweep::stored_plan(&arguments.output)? {
        Some((stored, _)) => Ok(stored.seed),
        None if arguments.shard.is_some_and(|shard| shard.count > 1) => bail!(Usage(
            "--shard needs --seed, so that all the shards are parts of one sweep".to_owned()
        )),
        None => Ok(random_seed()),
    }
}

/// The maps, lands and saved worlds for the folder to keep. A pipe cannot be read again, so with one there are none.
fn start_files(world: &WorldFlags, plan: &Plan) -> Vec<StartFile> {
    let mut files = Vec::new();
    for (flag, given) in StartFile::FLAGS.into_iter().zip([&world.map, &world.load, &world.land]) {
        let varied =
            plan.varied.iter().position(|name| name == flag).into_iter().flat_map(|setting| {
                let values =
                    plan.combinations.iter().map(move |combination| &combination.values[setting]);
                values.filter(move |value| flag != "land" || names_a_file(value)).map(Path::new)
            });
        let mut seen = HashSet::new();
        let paths = given.as_deref().into_iter().chain(varied).filter(|&path| seen.insert(path));
        files.extend(
            paths.map(|path| StartFile {
                flag: flag.to_owned(),
                path: path.to_string_lossy().into(),
            }),
        );
    }
    if files.iter().all(|file| Path::new(&file.path).is_file()) { files } else { Vec::new() }
}

/// The command names the folder's copies of the user's files, which outlive the originals.
fn command(arguments: &SweepFlags, plan: &Plan) -> String {
    let copies = || plan.start_files.iter().zip(plan.start_file_names());
    let copy_of = |flag: &str, given: &Option<PathBuf>| {
        let copy = copies().find(|(file, _)| file.flag == flag).map(|(_, name)| name.into());
        given.clone().map(|path| copy.unwrap_or(path))
    };
    let world = WorldFlags {
        seed: Some(plan.seed),
        model: arguments.world.model.as_ref().map(|_| Plan::model_file_name(0).into()),
        map: copy_of("map", &arguments.world.map),
        land: copy_of("land", &arguments.world.land),
        load: copy_of("load", &arguments.world.load),
        ..arguments.world.clone()
    };
    let mut command = world.add_to(CommandLine::new("greenfly sweep"));
    if plan.design.is_some() {
        command = command.option("design", Plan::DESIGN_FILE);
    }
    for (vary, setting) in
        arguments.vary.iter().zip(plan.design.map_or(0, |design| design.columns)..)
    {
        if vary.name == "model" || StartFile::FLAGS.contains(&&*vary.name) {
            let (mut names, mut seen) = (plan.values_in_folder(setting), HashSet::new());
            names.retain(|name| seen.insert(name.clone()));
            command = command.option("vary", format!("{}={}", vary.name, names.join(",")));
        } else {
            command = command.option("vary", &vary.text);
        }
    }
    command = command.option("runs", plan.runs).option("turns", plan.turns);
    if plan.burn_in > 0 {
        command = command.option("burn-in", plan.burn_in);
    }
    match plan.series_step {
        Some(step @ 2..) => command.switch(&format!("series={step}"), true),
        step => command.switch("series", step.is_some()),
    }
    .to_string()
}
