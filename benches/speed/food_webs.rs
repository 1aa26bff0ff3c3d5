//! The general engine, against a plain program that plays the same models.

use std::fs;
use std::path::PathBuf;

use anyhow::Result;

use crate::harness::{Bench, GREENFLY, build, medians};

/// Says to the plain program what `ocean.toml` says.
fn ocean(width: u32, height: u32, fish: u32, sharks: u32) -> String {
    format!(
        "width={width} height={height} edges=wrap ages=mixed order=0,1 \
         species count={fish} move=roam breed=3 birth=behind \
         species count={sharks} eats=0 move=roam breed=10 birth=behind starve=3"
    )
}

/// This says to the plain program what `meadow.toml` says, at 1000x1000.
const LARGE_MEADOW: &str = "width=1000 height=1000 edges=wrap ages=mixed order=1,0 \
    cover=0.5 regrow=20 \
    species count=80000 grazes=true move=roam starve=20 meal=4 breed=4 breed_chance=0.5 \
    breed_reserve=8 share_reserve=true \
    species count=10000 eats=0 catch_chance=0.5 move=roam starve=60 meal=12 breed=12 \
    breed_chance=0.2 breed_reserve=40 share_reserve=true lifespan=120";

/// Writes the model files, and returns the plain program.
fn prepare(bench: &Bench) -> Result<PathBuf> {
    let folder = bench.folder.path();
    fs::write(folder.join("ocean.toml"), include_str!("../models/ocean.toml"))?;
    fs::write(folder.join("meadow.toml"), include_str!("../models/meadow.toml"))?;
    build(folder, "plain_web")
}

pub fn large_ocean(bench: &Bench) -> Result<()> {
    let flags = "--model ocean.toml --set fish.count=45% --set shark.count=4.5%";
    large(bench, flags, &ocean(1000, 1000, 450_000, 45_000))
}

pub fn large_meadow(bench: &Bench) -> Result<()> {
    large(bench, "--model meadow.toml", LARGE_MEADOW)
}

fn large(bench: &Bench, flags: &str, plain_model: &str) -> Result<()> {
    let plain = prepare(bench)?;
    let run = format!("run {flags} --size 1000x1000 --turns 100 --seed 1");
    let [baseline, one, all] = medians(|| {
        Ok([
            bench.time(&plain, &format!("100 1 {plain_model}"))?.0,
            bench.time(GREENFLY, &format!("{run} --threads 1"))?.0,
            bench.time(GREENFLY, &run)?.0,
        ])
    })?;
    println!("  plain Rust  {baseline:.3} s");
    println!("  one thread  {one:.3} s, {:.0} times as fast", baseline / one);
    println!("  all cores   {all:.3} s, {:.0} times as fast", baseline / all);
    Ok(())
}

pub fn many_oceans(bench: &Bench) -> Result<()> {
    let plain = prepare(bench)?;
    let sweep = "sweep --model ocean.toml --runs 1000 --turns 500 --seed 1";
    let [baseline, one, all] = medians(|| {
        let (seconds, turns) =
            bench.time(&plain, &format!("500 1000 {}", ocean(32, 14, 200, 20)))?;
        Ok([
            turns.trim().parse::<f64>()? / seconds,
            bench.sweep_rate(&format!("{sweep} --threads 1"))?,
            bench.sweep_rate(sweep)?,
        ])
    })?;
    println!("  plain Rust  {baseline:.0} turns a second");
    println!("  one thread  {one:.0} turns a second, {:.1} times as fast", one / baseline);
    println!("  all cores   {all:.0} turns a second, {:.1} times as fast", all / baseline);
    Ok(())
}

pub fn huge_meadow(bench: &Bench) -> Result<()> {
    prepare(bench)?;
    let run = |side| format!("run --model meadow.toml --size {side}x{side} --turns 100 --seed 1");
    let [small, large, peak] = medians(|| {
        let small = bench.time(GREENFLY, &run(1000))?.0;
        let (large, peak) = bench.watch(GREENFLY, &run(10_000))?;
        Ok([small * 1e9 / 1e8, large * 1e9 / 1e10, peak.unwrap_or(f64::NAN)])
    })?;
    println!("  {small:.2} and {large:.2} ns a cell: a ratio of {:.2}", large / small);
    println!("  {:.0} MB, {:.2} bytes a cell", peak / 1e6, peak / 1e8);
    Ok(())
}

pub fn seasons(bench: &Bench) -> Result<()> {
    let models = [
        ("plain", ""),
        ("set", "'1..:2 set plants.regrow 30', '2..:2 set plants.regrow 20'"),
        ("release", "'1.. release rabbit 10'"),
    ];
    for (name, events) in models {
        let text = format!("events = [{events}]\n{}", include_str!("../models/meadow.toml"));
        fs::write(bench.folder.path().join(name).with_extension("toml"), text)?;
    }
    let time = |name: &str| -> Result<f64> {
        let run = format!("run --model {name}.toml --size 1000x1000 --turns 100 --seed 1");
        Ok(bench.time(GREENFLY, &run)?.0)
    };
    let [plain, set, release] = medians(|| Ok([time("plain")?, time("set")?, time("release")?]))?;
    println!("  no events             {plain:.3} s");
    println!("  a set every turn      {set:.3} s, {:.2} times as long", set / plain);
    println!("  a release every turn  {release:.3} s, {:.2} times as long", release / plain);
    Ok(())
}
