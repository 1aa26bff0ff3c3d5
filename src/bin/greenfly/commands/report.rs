use std::path::PathBuf;

use anyhow::Result;

use super::sweep::print_report;
use greenfly::machine::signals::StopFlag;
use greenfly::terminal::exit::tell;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  greenfly report part1 part2 part3 --output whole
  greenfly report unfinished --output so-far")]
pub struct Arguments {
    /// The folders that `greenfly sweep` ran in, one for each shard
    #[arg(value_name = "DIR", required = true)]
    folders: Vec<PathBuf>,

    /// The folder for runs.csv, summary.csv and report.html
    #[arg(long, value_name = "DIR")]
    output: PathBuf,

    /// Report even though some shards are missing
    #[arg(long)]
    partial: bool,
}

pub fn main(arguments: Arguments) -> Result<()> {
    let stop = StopFlag::watch()?;
    let report =
        greenfly::sweep::join(&arguments.folders, &arguments.output, arguments.partial, &stop)?;
    report.faults.iter().for_each(|fault| tell(format!("warning: {fault}")));
    print_report(&report)
}
