//! How a command's result becomes a message and an exit status.

use std::fmt::Display;
use std::io::{self, ErrorKind, Write};
use std::process::ExitCode;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Context, Result};
use clap::error::ContextKind;
use clap::{Command, Parser};

use super::completions;
use crate::machine::signals::{self, Stopped};
use crate::text::printable;

/// Flags that are each well formed, but that ask for the impossible.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Usage(pub String);

/// An error that needs no message, because each failure has been reported already.
#[derive(Debug, thiserror::Error)]
#[error("already reported")]
pub struct Reported;

#[derive(Debug, thiserror::Error)]
#[error("nobody is reading the output")]
struct ClosedPipe;

/// A closed pipe ends a command early, and must not hide the failures before it.
static HAS_REPORTED_FAILURE: AtomicBool = AtomicBool::new(false);

pub fn run<Arguments: Parser>(
    main: fn(Arguments) -> Result<()>,
    words: impl Iterator<Item = std::ffi::OsString>,
) -> ExitCode {
    signals::survive_file_size_limit();
    let command = Arguments::command().arg(completions::flag());
    let matches = command
        .clone()
        .try_get_matches_from(words)
        .unwrap_or_else(|error| with_tip(error, &command).exit());
    status_of(match completions::script(&command, &matches) {
        Some(script) => print(script),
        None => main(Arguments::from_arg_matches(&matches).unwrap_or_else(|error| error.exit())),
    })
}

/// Rewords one error. clap calls an extra argument a misplaced command, which is baffling if it is
/// a file's name.
fn with_tip(error: clap::Error, command: &Command) -> clap::Error {
    let is_misplaced = error.kind() == clap::error::ErrorKind::ArgumentConflict
        && error.get(ContextKind::InvalidSubcommand).is_some();
    if !is_misplaced {
        return error;
    }
    let name = command.get_name();
    let tip =
        format!("too many arguments; a command comes before all others, as in `{name} run ...`");
    command.clone().error(error.kind(), tip)
}

pub fn status_of(result: Result<()>) -> ExitCode {
    let Err(error) = result else {
        return ExitCode::SUCCESS;
    };
    if let Some(Stopped(signal)) = error.downcast_ref() {
        return ExitCode::from(128 + *signal as u8);
    }
    if error.is::<ClosedPipe>() {
        return ExitCode::from(u8::from(HAS_REPORTED_FAILURE.load(Ordering::Relaxed)));
    }
    if !error.is::<Reported>() {
        report(&error);
    }
    ExitCode::from(if error.is::<Usage>() { 2 } else { 1 })
}

pub fn report(error: &anyhow::Error) {
    HAS_REPORTED_FAILURE.store(true, Ordering::Relaxed);
    tell(format!("error: {}", printable(&format!("{error:#}"))));
}

/// Writes a message to stderr. Unlike `eprintln!`, it does not panic when that is closed.
pub fn tell(message: impl Display) {
    let _ = writeln!(io::stderr(), "{message}");
}

/// Writes a result to stdout.
pub fn print(text: impl Display) -> Result<()> {
    let mut out = io::stdout().lock();
    match write!(out, "{text}").and_then(|()| out.flush()) {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Err(ClosedPipe.into()),
        written => written.context("cannot write to standard output"),
    }
}
