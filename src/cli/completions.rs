//! `--completions SHELL`, which every program has.

use clap::builder::PossibleValuesParser;
use clap::{Arg, ArgMatches, Command, value_parser};
use clap_complete::Shell;

use crate::game::PRESETS;

const FLAG: &str = "completions";

pub fn flag() -> Arg {
    Arg::new(FLAG)
        .long(FLAG)
        .value_name("SHELL")
        .value_parser(value_parser!(Shell))
        .exclusive(true)
        .help_heading(None)
        .help("Print a script that completes this program's flags")
}

/// The script, if one was asked for.
pub fn script(command: &Command, matches: &ArgMatches) -> Option<String> {
    let (shell, mut script) = (*matches.get_one::<Shell>(FLAG)?, Vec::new());
    clap_complete::generate(
        shell,
        &mut with_presets(command.clone()),
        command.get_name(),
        &mut script,
    );
    Some(String::from_utf8_lossy(&script).into_owned())
}

/// The flag's own parser forgives other spellings, and so lists none.
fn with_presets(command: Command) -> Command {
    let names = || PossibleValuesParser::new(PRESETS.map(|preset| preset.name));
    command
        .mut_args(|flag| if flag.get_id() == "preset" { flag.value_parser(names()) } else { flag })
        .mut_subcommands(with_presets)
}
