use anyhow::Result;

use greenfly::flags::{PlannedSweep, SweepFlags, plan_sweep};
use greenfly::machine::all_cores;
use greenfly::machine::cluster;
use greenfly::machine::signals::StopFlag;
use greenfly::sweep::{self, Folder, FullerReport, Shard, WrittenReport};
use greenfly::terminal::exit::{print, tell};
use greenfly::terminal::progress;
use greenfly::text::{display_path, with_commas};

pub fn main(arguments: SweepFlags) -> Result<()> {
    let PlannedSweep { plan, setups, notes } = plan_sweep(&arguments)?;
    let output = &arguments.output;
    notes.iter().for_each(|note| tell(format!("note: {note}")));
    let stop = StopFlag::watch()?;
    let mut folder = Folder::open(output, &plan, arguments.shard.unwrap_or(Shard::WHOLE))?;
    let shard = folder.shard;
    let length = shard.length(&plan);
    if folder.was_damaged {
        tell("warning: the journal is damaged; the runs from there on are played again");
    }
    if folder.finished_runs > 0 {
        tell(format!(
            "Going on: {} of {} runs are done already.",
            with_commas(folder.finished_runs),
            with_commas(length)
        ));
    }
    let bar = progress::bar(length, "runs").with_position(folder.finished_runs);
    bar.reset_eta();
    let (job, progress) = ((&plan, &setups[..]), |runs| bar.set_position(runs));
    let played = if cluster::is_leader() {
        sweep::run_on_cluster(&mut folder, job, arguments.threads, &stop, progress)
    } else {
        let threads = arguments.threads.unwrap_or_else(all_cores);
        sweep::run_remaining(&mut folder, job, threads, &stop, progress)
    };
    drop((bar, setups));
    if played.is_err() {
        folder.remove_if_unused(&plan);
        return played;
    }
    folder.sync()?;
    if folder.finished_runs < length {
        tell(format!(
            "Stopped after {} of {} runs. The same command goes on from there.",
            with_commas(folder.finished_runs),
            with_commas(length)
        ));
    }
    // The report of an interrupted sweep is still written, unless a second signal comes.
    let printed = match sweep::write_report(&plan, shard, output, &StopFlag::watch()?) {
        Err(error) if error.is::<FullerReport>() => {
            tell(format!("note: {error}"));
            Ok(())
        }
        report => print_report(&report?),
    };
    stop.check()?;
    printed
}

pub fn print_report(report: &WrittenReport) -> Result<()> {
    print(format!("{}\n", report.text))?;
    report.files.iter().try_for_each(|path| print(format!("Wrote {}\n", display_path(path))))
}
