//! Infection, habitats and traits, against the plain reference.

#[path = "../reference/arguments.rs"]
mod arguments;

use std::fs;

use anyhow::{Context, Result};
use greenfly::model::{self, Model};

use crate::harness::{Bench, GREENFLY, build, medians};

const CAMOUFLAGE: &str = include_str!("../models/camouflage.toml");
const RUN: &str = "run --model model.toml --turns 100 --seed 1";

pub fn large_epidemic(bench: &Bench) -> Result<()> {
    large(bench, include_str!("../models/epidemic.toml"))
}

pub fn large_hedges(bench: &Bench) -> Result<()> {
    large(bench, include_str!("../models/hedges.toml"))
}

pub fn large_camouflage(bench: &Bench) -> Result<()> {
    large(bench, CAMOUFLAGE)
}

/// A world can end early, so this compares turns a second.
fn large(bench: &Bench, text: &str) -> Result<()> {
    let folder = bench.folder.path();
    fs::write(folder.join("model.toml"), text)?;
    let reference = build(folder, "reference")?;
    let words = format!("100 1 {}", arguments::arguments(&Model::from_toml(text)?));
    let our_rate = |flags: &str| -> Result<f64> {
        let (seconds, _) = bench.time(GREENFLY, &format!("{RUN}{flags}"))?;
        Ok(last_turn(&fs::read_to_string(folder.join("output/Table1w1.csv"))?)? / seconds)
    };
    let [baseline, one, all] = medians(|| {
        let (seconds, printed) = bench.time(&reference, &words)?;
        Ok([last_turn(&printed)? / seconds, our_rate(" --threads 1")?, our_rate("")?])
    })?;
    println!("  plain Rust  {baseline:.1} turns a second");
    println!("  one thread  {one:.0} turns a second, {:.0} times as fast", one / baseline);
    println!("  all cores   {all:.0} turns a second, {:.0} times as fast", all / baseline);
    Ok(())
}

/// Reads the number that starts the last line.
fn last_turn(text: &str) -> Result<f64> {
    let turn = text.lines().last().and_then(|line| line.split([',', ' ']).next());
    Ok(turn.context("no turn was written")?.parse()?)
}

pub fn huge_camouflage(bench: &Bench) -> Result<()> {
    fs::write(bench.folder.path().join("model.toml"), CAMOUFLAGE)?;
    match bench.watch(GREENFLY, &format!("{RUN} --size 10000x10000"))? {
        (_, Some(peak)) => println!("  {:.0} MB, {:.2} bytes a cell", peak / 1e6, peak / 1e8),
        (_, None) => println!("  measured only on Linux"),
    }
    Ok(())
}
