//! The real programs, run as a user would run them.
#![allow(clippy::unwrap_used)]

mod csv2graph;
mod folder;
#[cfg(unix)]
mod game;
mod run;
mod sweep;
#[cfg(unix)]
mod terminal;
