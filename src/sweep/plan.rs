//! What a sweep runs, in what order, and with which seeds.

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::model::{Amount, Kind, Model, Role, Series, SettingId};
use crate::simulation::{Conditions, Edit, EngineKind, Setup};

/// The most combinations whose populations over time are kept.
const MOST_TRACED: usize = 240;
const MOST_TRACES: u64 = 12_000;

/// Run number `n`, from 0, is combination `n % combinations` of replicate `n / combinations`. So
/// whenever a sweep stops, the combinations have had equal shares.
#[derive(Clone, Debug, Default)]
pub struct Plan {
    /// This command repeats the whole sweep.
    pub command: String,
    pub seed: u64,
    /// The number of runs of each combination.
    pub runs: u64,
    pub turns: u64,
    /// Means and cycles are taken from this turn on.
    pub burn_in: u64,
    /// If `series.csv` is wanted, it has the turns that are multiples of this.
    pub series_step: Option<u64>,
    /// The names of the settings that vary. The last varies fastest.
    pub varied: Vec<String>,
    pub design: Option<Design>,
    pub combinations: Vec<Combination>,
    /// The texts of the user's model files, which the folder keeps.
    pub model_files: Vec<String>,
    /// The user's maps, lands and saved worlds, which the folder keeps too.
    pub start_files: Vec<StartFile>,
    /// The names of the measures that each run reports, beside its counts.
    pub measures: Vec<String>,
    /// Whether the plan was read from a folder of format 1 or 2.
    pub has_older_format: bool,
}

/// A file that runs start from.
#[derive(Clone, Debug, Eq, Hash, PartialEq, Serialize, Deserialize)]
pub struct StartFile {
    /// It is one of [`StartFile::FLAGS`].
    pub flag: String,
    /// The path is as the user typed it.
    pub path: String,
}

impl StartFile {
    pub const FLAGS: [&str; 3] = ["map", "load", "land"];

    /// A plan may have been edited, so this is always safe as the end of a file's name.
    fn extension(&self) -> &str {
        let extension = Path::new(&self.path).extension().and_then(|extension| extension.to_str());
        let is_plain = |text: &&str| {
            (1..=8).contains(&text.len()) && text.bytes().all(|byte| byte.is_ascii_alphanumeric())
        };
        extension.filter(is_plain).unwrap_or("txt")
    }
}

/// The shape of a design. Its columns are the first of the settings that vary.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Design {
    pub columns: usize,
    pub rows: usize,
}

/// All that playing one run needs, beside its combination's setup.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct RunSpec {
    pub run: u64,
    pub seed: u64,
    pub turns: u64,
    pub burn_in: u64,
    pub series_step: Option<u64>,
    /// Whether the run keeps its populations over time for the report's charts.
    pub is_traced: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Combination {
    /// There is a value for each setting that varies.
    pub values: Vec<String>,
    /// The model has no map, and its counts are the numbers that play starts with.
    pub model: Arc<Model>,
    pub engine: EngineKind,
    /// The preset, map, land or saved world that the runs start from, as its flag without the dashes.
    pub start: String,
    /// The checksum tells one map or saved world from another.
    pub start_checksum: Option<u32>,
    /// The turn that the runs start from. Format 1 did not store it.
    pub first_turn: Option<u32>,
}

impl Combination {
    pub fn new(values: Vec<String>, setup: &Setup, start: String) -> Self {
        let mut model = setup.model().clone();
        let map_checksum = model.map.take().map(|map| map.checksum());
        for (species, count) in model.species.iter_mut().zip(setup.founders()) {
            species.count = Amount::Number(count);
        }
        Self {
            values,
            model: model.into(),
            engine: setup.conditions.engine,
            start,
            start_checksum: setup.saved.as_ref().map(|file| file.checksum).or(map_checksum),
            first_turn: Some(setup.first_turn() as u32),
        }
    }

    /// The turn at which an event first sets a rule that moves the runs to the general engine.
    pub fn engine_change(&self) -> Option<u64> {
        let first_turn = self.first_turn.unwrap_or(0).into();
        let start = Conditions { model: self.model.clone(), seed: 0, engine: self.engine };
        let events = self.model.events.iter().filter(|_| self.engine == EngineKind::Classic);
        let changes =
            events.filter_map(|event| event.within(first_turn, u64::MAX)).filter(|event| {
                start.after(&Edit::Act(event.action.clone()), event.first).engine != self.engine
            });
        changes.map(|event| event.first).min()
    }

    /// Whether both give the same runs, wherever their files were.
    pub fn gives_same_runs_as(&self, other: &Self) -> bool {
        let (ours, theirs) = (&self.model, &other.model);
        let same_settings = || {
            let is_passed_over = |id: &SettingId| {
                matches!(id.role, Role::Label | Role::Record) || id.kind == Kind::Land
            };
            let mut settings = ours.settings().chain(theirs.settings());
            settings.all(|id| is_passed_over(&id) || ours.agrees_on(theirs, id))
        };
        // Comparing the lands cell by cell would take too long for each of many combinations.
        let land = |model: &Model| model.land.as_ref().map(|land| (land.size, land.checksum()));
        (self.engine, self.start_checksum, land(ours), &ours.events)
            == (other.engine, other.start_checksum, land(theirs), &theirs.events)
            && ours.has_series_of(theirs)
            && same_settings()
    }
}

impl Plan {
    pub const MOST_COMBINATIONS: usize = 500_000;
    /// A run's rows for `series.csv` are held in memory, and must fit in a journal's entry.
    pub const MOST_SERIES_ROWS: u64 = 10_000_001;
    /// So must its measures' values in those rows.
    pub const MOST_SERIES_VALUES: u64 = 20_000_000;
    pub const DESIGN_FILE: &str = "sweep-design.csv";
    pub const MOST_RUNS: u64 = 1_000_000_000;

    /// The name of the folder's copy of a model file, counted from 0.
    pub fn model_file_name(index: usize) -> String {
        if index == 0 {
            "sweep-model.toml".to_owned()
        } else {
            format!("sweep-model-{}.toml", index + 1)
        }
    }

    /// The name of the folder's copy of each start file.
    pub fn start_file_names(&self) -> Vec<String> {
        let mut counts: HashMap<&str, usize> = HashMap::new();
        let names = self.start_files.iter().map(|file| {
            let count = counts.entry(&file.flag).and_modify(|count| *count += 1).or_insert(1);
            let number = if *count == 1 { String::new() } else { format!("-{count}") };
            match &*file.flag {
                "map" => format!("sweep-map{number}.txt"),
                "land" => format!("sweep-land{number}.{}", file.extension()),
                _ => format!("sweep-start{number}.world"),
            }
        });
        names.collect()
    }

    /// The names of the user's files that the folder keeps copies of, and that the command uses.
    pub fn copied_files(&self) -> impl Iterator<Item = String> {
        let models = (0..self.model_files.len()).map(Self::model_file_name);
        let design = self.design.map(|_| Self::DESIGN_FILE.to_owned());
        models.chain(self.start_file_names()).chain(design)
    }

    /// Each combination's value of a varied setting, with the name of the folder's copy in place of
    /// a file's path.
    pub fn values_in_folder(&self, setting: usize) -> Vec<String> {
        let name = &self.varied[setting];
        let files = self.start_files.iter().zip(self.start_file_names());
        let mut copies: HashMap<&Path, String> = files
            .filter(|(file, _)| file.flag == *name)
            .map(|(file, copy)| (Path::new(&file.path), copy))
            .collect();
        let values = self.combinations.iter().map(|combination| {
            let (value, count) = (&combination.values[setting], copies.len());
            if name == "model" {
                // Model files are numbered in the order in which they are first used.
                copies.entry(Path::new(value)).or_insert_with(|| Self::model_file_name(count));
            }
            copies.get(Path::new(value)).unwrap_or(value).clone()
        });
        values.collect()
    }

    pub fn is_in_design(&self, setting: usize) -> bool {
        self.design.is_some_and(|design| setting < design.columns)
    }

    /// The row of the design that a combination is from, counted from 1.
    pub fn design_row(&self, combination: usize) -> Option<usize> {
        self.design.map(|design| combination / (self.combinations.len() / design.rows) + 1)
    }

    /// The number of rows in `series.csv` of a run that lasts so many turns.
    pub fn series_rows(&self, turns: u64) -> u64 {
        self.series_step.map_or(0, |step| turns / step + 1)
    }

    pub fn most_series_rows(&self) -> u64 {
        self.series_rows(self.turns)
    }

    pub fn spec_of(&self, run: u64) -> RunSpec {
        let (replicate, combination) = self.place_of(run);
        RunSpec {
            run,
            seed: self.seed_of(run),
            turns: self.turns,
            burn_in: self.burn_in,
            series_step: self.series_step,
            is_traced: replicate < self.traced_runs() && self.is_traced(combination),
        }
    }

    pub fn total_runs(&self) -> u64 {
        self.runs * self.combinations.len() as u64
    }

    /// The replicate, from 0, and the combination of a run.
    pub fn place_of(&self, run: u64) -> (u64, usize) {
        (run / self.combinations.len() as u64, self.combination_of(run))
    }

    pub fn combination_of(&self, run: u64) -> usize {
        (run % self.combinations.len() as u64) as usize
    }

    pub fn model_of(&self, run: u64) -> &Model {
        &self.combinations[self.combination_of(run)].model
    }

    /// Each run is a fixed stride on from the last. The stride has no factor in common with the
    /// number of seeds, so none comes twice.
    pub fn seed_of(&self, run: u64) -> u64 {
        const STRIDE: u128 = 61_803_398_877;
        let start = u128::from(self.seed.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 8);
        ((start + u128::from(run) * STRIDE) % u128::from(Conditions::DRAWN_SEEDS)) as u64
    }

    /// Whether a combination keeps populations over time. Of very many, an even spread do.
    pub fn is_traced(&self, combination: usize) -> bool {
        combination * MOST_TRACED % self.combinations.len() < MOST_TRACED
    }

    /// How many runs of a traced combination keep their populations over time.
    pub fn traced_runs(&self) -> u64 {
        (MOST_TRACES / self.combinations.len().min(MOST_TRACED) as u64).min(1000).min(self.runs)
    }

    /// Whether every combination has the garden's two species, and so the released columns.
    pub fn is_of_gardens(&self) -> bool {
        self.combinations.iter().all(|combination| combination.model.has_garden_series())
    }

    /// The species of all the combinations, each once, and then their plants.
    pub fn series(&self) -> Vec<Series> {
        self.species_and_plants().concat()
    }

    pub fn species_and_plants(&self) -> [Vec<Series>; 2] {
        let (mut species, mut plants) = (Vec::<Series>::new(), Vec::<Series>::new());
        for Combination { model, .. } in &self.combinations {
            for (index, name) in model.names().enumerate() {
                let known = if index < model.species.len() { &mut species } else { &mut plants };
                if known.iter().all(|series| series.name != name) {
                    known.push(model.series().swap_remove(index));
                }
            }
        }
        [species, plants]
    }

    pub fn has_unlike_sizes(&self) -> bool {
        let cells = self.combinations[0].model.size.cells();
        self.combinations.iter().any(|combination| combination.model.size.cells() != cells)
    }

    /// Whether the runs start at different turns, or from saved worlds that may do so.
    pub fn has_unlike_first_turns(&self) -> bool {
        let first = &self.combinations[0];
        self.combinations.iter().any(|other| match other.first_turn {
            None => other.start_checksum != first.start_checksum,
            turn => turn != first.first_turn,
        })
    }

    /// Whether some runs start from a saved world at a turn that is not known.
    pub fn lacks_first_turns(&self) -> bool {
        self.combinations.iter().any(|combination| combination.first_turn.is_none())
    }

    /// What sets another plan apart from this one, other than its number of runs.
    pub fn difference(&self, other: &Self) -> Option<&'static str> {
        let same_worlds = self.combinations.len() == other.combinations.len()
            && self
                .combinations
                .iter()
                .zip(&other.combinations)
                .all(|(ours, theirs)| ours.gives_same_runs_as(theirs));
        let same_measures = (self.combinations.iter().zip(&other.combinations))
            .all(|(ours, theirs)| ours.model.measured() == theirs.model.measured());
        let checks = [
            (same_worlds, "other worlds"),
            (self.turns == other.turns, "another --turns"),
            (self.seed == other.seed, "another --seed"),
            (self.burn_in == other.burn_in, "another --burn-in"),
            (self.series_step == other.series_step, "another --series"),
            (same_measures && self.measures == other.measures, "another --measure"),
            (self.design == other.design, "another --design"),
        ];
        checks.into_iter().find(|(same, _)| !same).map(|(_, what)| what)
    }

    /// A plan read from a file may have been edited.
    pub fn is_valid(&self) -> bool {
        (1..=Self::MOST_COMBINATIONS).contains(&self.combinations.len())
            && (1..=Self::MOST_RUNS / self.combinations.len() as u64).contains(&self.runs)
            && self.series_step != Some(0)
            && self.turns <= crate::model::MAX_TURNS
            && self.most_series_rows() <= Self::MOST_SERIES_ROWS
            && self.design.is_none_or(|Design { columns, rows }| {
                columns <= self.varied.len() && self.combinations.len().is_multiple_of(rows)
            })
            && self
                .combinations
                .iter()
                .all(|combination| combination.values.len() == self.varied.len())
    }
}

#[cfg(test)]
pub(super) mod tests {
    use std::collections::HashSet;

    use super::*;

    pub fn plan(combinations: usize, runs: u64) -> Plan {
        let combination =
            Combination::new(Vec::new(), &Setup::new(Model::garden(), 0), String::new());
        Plan {
            seed: u64::MAX,
            runs,
            turns: 1,
            combinations: vec![combination; combinations],
            ..Plan::default()
        }
    }

    #[test]
    fn no_two_runs_share_a_seed_and_all_fit_a_spreadsheet() {
        let plan = plan(4, 50_000);
        let seeds: HashSet<u64> = (0..plan.total_runs()).map(|run| plan.seed_of(run)).collect();
        assert_eq!(seeds.len(), 200_000);
        assert!(seeds.iter().all(|seed| seed.to_string().len() <= 11));
    }

    #[test]
    fn a_limited_number_of_combinations_are_traced() {
        for (combinations, traced) in [(1, 1), (240, 240), (241, 240), (9999, 240)] {
            let plan = plan(combinations, 1);
            assert_eq!((0..combinations).filter(|&index| plan.is_traced(index)).count(), traced);
        }
    }
}
