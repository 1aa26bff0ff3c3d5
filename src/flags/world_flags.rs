//! The flags that say what world to play, for the game, `run` and `sweep`.

use std::path::{Path, PathBuf};

use clap::{Arg, ArgMatches, Args, Command, FromArgMatches};

use crate::model::garden::{SHORTHANDS, Shorthand};
use crate::model::{Model, Preset};
use crate::simulation::EngineKind;
use crate::terminal::values;
use crate::text::CommandLine;

#[derive(Args, Clone, Debug, Default, PartialEq)]
#[command(next_help_heading = "World", allow_negative_numbers = true)]
pub struct WorldFlags {
    #[command(flatten)]
    pub shorthands: Shorthands,
    /// The same settings and seed give the same world [default: drawn at random]
    #[arg(long, value_name = "N", value_parser = values::seed)]
    pub seed: Option<u64>,
    /// Go on after a species dies out, until all have
    #[arg(long)]
    pub keep_going: bool,
    /// A starting grid as text: each species' letter (o greenfly, x ladybird), # rock, . or space empty
    #[arg(long, value_name = "FILE")]
    pub map: Option<PathBuf>,
    /// Each cell's habitat: text in their letters, their numbers from 0 as CSV, .asc or .npy, or a PNG in their colours
    #[arg(long, value_name = "FILE")]
    pub land: Option<PathBuf>,
    /// Go on from a saved world. The rules, --event and --seed can change it from there on
    #[arg(long, value_name = "FILE.world")]
    pub load: Option<PathBuf>,
    /// A built-in world, which other flags override; `greenfly model` lists them
    #[arg(long, value_name = "NAME", value_parser = Preset::named)]
    pub preset: Option<&'static Preset>,
    /// A model file with any food web, which other flags override; `greenfly model NAME` prints one
    #[arg(long, value_name = "FILE.toml")]
    pub model: Option<PathBuf>,
    /// Any setting of the model, such as edges=wrap or ladybird.count=5%. May be repeated
    #[arg(long, value_name = "NAME=VALUE", value_parser = values::assignment)]
    pub set: Vec<(String, String)>,
    /// Such as "50 cull all 90%; 60 release ladybirds 20", in place of the model's events. May be repeated
    #[arg(long, value_name = "TEXT")]
    pub event: Vec<String>,
    /// Record these beside the counts: such as greenfly.clumping,ladybird.births
    #[arg(long, value_name = "NAME[,NAME...]")]
    pub measure: Vec<String>,
    /// By default, the classic engine plays whatever it can
    #[arg(long, value_name = "classic|general")]
    pub engine: Option<EngineKind>,
}

/// The shorthand flags that were given, each with its value.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Shorthands(pub Vec<(String, String)>);

impl Args for Shorthands {
    fn augment_args(command: Command) -> Command {
        let garden = Model::garden();
        command.args(SHORTHANDS.map(|Shorthand { flag, setting, value_name, help }| {
            let help = format!("{help} [default: {}]", garden.get(setting).unwrap_or_default());
            Arg::new(flag).long(flag).value_name(value_name).help(help).allow_negative_numbers(true)
        }))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for Shorthands {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let given = |Shorthand { flag, .. }| {
            Some((flag.to_owned(), matches.get_one::<String>(flag)?.clone()))
        };
        Ok(Self(SHORTHANDS.into_iter().filter_map(given).collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|given| *self = given)
    }
}

impl WorldFlags {
    /// Names the starting grid as its flags do, but without dashes: to a spreadsheet, a cell that
    /// starts with a dash is a formula.
    pub fn start_label(&self) -> String {
        let files = [("map", &self.map), ("load", &self.load), ("land", &self.land)];
        let files = files.into_iter().filter_map(|(flag, path)| {
            Some(CommandLine::new(flag).path(path.as_ref()?).to_string())
        });
        let preset = self.preset.map(|preset| format!("preset {}", preset.name));
        preset.into_iter().chain(files).collect::<Vec<_>>().join(" ")
    }

    /// Adds all the flags to a command.
    pub fn add_to(&self, mut command: CommandLine) -> CommandLine {
        command = self
            .preset
            .iter()
            .fold(command, |command, preset| command.option("preset", preset.name));
        let files = [
            ("model", &self.model),
            ("map", &self.map),
            ("land", &self.land),
            ("load", &self.load),
        ];
        for (flag, path) in files {
            command = path
                .iter()
                .map(Path::new)
                .fold(command, |command, path| command.path_option(flag, path));
        }
        command = self
            .shorthands
            .0
            .iter()
            .fold(command, |command, (flag, value)| command.option(flag, value));
        command = self.set.iter().fold(command, |command, (name, value)| {
            command.option("set", format!("{name}={value}"))
        });
        command = self.event.iter().fold(command, |command, event| command.option("event", event));
        command =
            self.measure.iter().fold(command, |command, names| command.option("measure", names));
        command =
            self.engine.iter().fold(command, |command, engine| command.option("engine", engine));
        self.seed
            .iter()
            .fold(command, |command, seed| command.option("seed", seed))
            .switch("keep-going", self.keep_going)
    }
}
