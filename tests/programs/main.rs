//! The real programs, run as a user would run them.
#![allow(clippy::unwrap_used)]

#[cfg(unix)]
mod acting;
mod csv2graph;
mod cycles;
mod experiments;
mod folder;
#[cfg(unix)]
mod game;
mod guides_how_to;
mod information;
mod known_landscapes;
mod known_results;
mod known_tables;
mod lands;
mod lessons;
mod lessons_ecology;
mod lessons_evolution;
mod life;
mod links;
mod median;
mod models;
#[cfg(unix)]
mod nothing_lost;
mod round_trips;
mod run;
mod saving;
#[cfg(unix)]
mod screens;
mod seeds;
mod sweep;
mod sweep_measures;
mod sweep_report;
mod sweep_rules;
#[cfg(unix)]
mod tables;
mod terminal;
#[cfg(unix)]
mod what_if;
#[cfg(unix)]
mod workbench;
