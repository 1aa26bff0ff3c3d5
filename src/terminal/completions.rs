//! `--completions SHELL`, which every program has.

use clap::builder::PossibleValuesParser;
use clap::{Arg, ArgMatches, Command, ValueHint, value_parser};
use clap_complete::Shell;

use crate::model::PRESETS;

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
        &mut with_hints(command.clone()),
        command.get_name(),
        &mut script,
    );
    let script = String::from_utf8_lossy(&script).into_owned();
    Some(match shell {
        Shell::Zsh if command.has_subcommands() => with_command_first(&script),
        // The script's test for "no command yet" fails while a flag lacks its value, when it should
        // pass.
        Shell::Fish => {
            script.replace("2>/dev/null\n    or return\n", "2>/dev/null\n    or return 0\n")
        }
        _ => script,
    })
}

fn with_hints(command: Command) -> Command {
    let hinted = |flag: Arg| {
        if flag.get_id() == "preset" {
            // The flag's real parser accepts other spellings too, and so lists no values.
            flag.value_parser(PossibleValuesParser::new(PRESETS.iter().map(|preset| preset.name)))
        } else if flag.get_action().takes_values() && flag.get_value_hint() == ValueHint::Unknown {
            // Without this, the shell would offer file names.
            flag.value_hint(ValueHint::Other)
        } else {
            flag
        }
    };
    command.mut_args(hinted).mut_subcommands(with_hints)
}

/// Mends zsh's script, which expects `life`'s FILE and then a command. `life` takes one or the
/// other.
fn with_command_first(script: &str) -> String {
    let lines = script.split_inclusive('\n').filter(|line| !line.starts_with("'::file "));
    let script = lines.collect::<String>().replace("$line[2]", "$line[1]");
    script.replacen(":: :_life_commands", ":: :{_life_commands; _files}", 1)
}
