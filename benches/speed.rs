//! `cargo bench`: whole programs against a peer, taken in turn, as medians.
//! `cargo bench -- NAME` runs only the cases whose names contain NAME.

use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use std::{fs, thread};

use anyhow::{Context, Result, ensure};
use rand::{RngExt, SeedableRng};

const GREENFLY: &str = env!("CARGO_BIN_EXE_greenfly");
const CSV2GRAPH: &str = env!("CARGO_BIN_EXE_csv2graph");
const LIFE: &str = env!("CARGO_BIN_EXE_life");
const ROUNDS: usize = 3;

type Case = fn(&Bench) -> Result<()>;

fn main() -> Result<()> {
    let filter = std::env::args().skip(1).find(|word| !word.starts_with('-')).unwrap_or_default();
    let bench = Bench::new()?;
    let cases: [(&str, Case); 7] = [
        ("large world", large_world),
        ("many worlds", many_worlds),
        ("memory", memory),
        ("long table", long_table),
        ("soup", soup),
        ("sparse", sparse),
        ("big file", big_file),
    ];
    for (name, case) in cases.into_iter().filter(|(name, _)| name.contains(&filter)) {
        println!("{name}");
        case(&bench)?;
    }
    Ok(())
}

struct Bench {
    folder: tempfile::TempDir,
    baseline: PathBuf,
}

impl Bench {
    fn new() -> Result<Self> {
        let folder = tempfile::tempdir()?;
        let baseline =
            folder.path().join("plain_rust").with_extension(std::env::consts::EXE_EXTENSION);
        let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/plain_rust/main.rs");
        let mut rustc = Command::new("rustc");
        let built =
            rustc.args(["-C", "opt-level=3", "--edition", "2024", "-o"]).arg(&baseline).arg(source);
        ensure!(built.status()?.success(), "the baseline did not build");
        Ok(Self { folder, baseline })
    }

    fn command(&self, program: impl AsRef<Path>, arguments: &str) -> Command {
        let _ = fs::remove_dir_all(self.folder.path().join("output"));
        let mut command = Command::new(program.as_ref());
        command
            .args(arguments.split(' '))
            .current_dir(&self.folder)
            .stderr(Stdio::null())
            .env("LC_ALL", "C");
        command
    }

    /// The seconds taken, and what was printed.
    fn time(&self, program: impl AsRef<Path>, arguments: &str) -> Result<(f64, String)> {
        let mut command = self.command(program, arguments);
        let start = Instant::now();
        let output = command.output()?;
        ensure!(output.status.success(), "{command:?} failed");
        Ok((start.elapsed().as_secs_f64(), String::from_utf8(output.stdout)?))
    }

    /// The seconds taken and the most bytes in memory, where the system tells that.
    fn watch(&self, program: &str, arguments: &str) -> Result<(f64, Option<f64>)> {
        let (start, mut peak) = (Instant::now(), None);
        let mut child = self.command(program, arguments).stdout(Stdio::null()).spawn()?;
        while child.try_wait()?.is_none() {
            let status =
                fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap_or_default();
            let kibibytes = |line: &str| {
                line.strip_prefix("VmHWM:")?.split_whitespace().next()?.parse::<f64>().ok()
            };
            peak = status.lines().find_map(kibibytes).map(|kibibytes| kibibytes * 1024.0).or(peak);
            thread::sleep(Duration::from_millis(5));
        }
        ensure!(child.wait()?.success(), "{program} {arguments} failed");
        Ok((start.elapsed().as_secs_f64(), peak))
    }
}

/// Each column's median over the rounds.
fn medians<const N: usize>(round: impl Fn() -> Result<[f64; N]>) -> Result<[f64; N]> {
    let mut rounds = (0..ROUNDS).map(|_| round()).collect::<Result<Vec<_>>>()?;
    Ok(std::array::from_fn(|column| {
        rounds.sort_by(|a, b| a[column].total_cmp(&b[column]));
        rounds[ROUNDS / 2][column]
    }))
}

fn large_world(bench: &Bench) -> Result<()> {
    let run = "run --size 1000x1000 --turns 300 --seed 1";
    let [baseline, one, all] = medians(|| {
        Ok([
            bench.time(&bench.baseline, "1000 250000 12500 300 1")?.0,
            bench.time(GREENFLY, &format!("{run} --threads 1"))?.0,
            bench.time(GREENFLY, run)?.0,
        ])
    })?;
    println!("  plain Rust  {baseline:.3} s");
    println!("  one thread  {one:.3} s, {:.0} times as fast", baseline / one);
    println!("  all cores   {all:.3} s, {:.0} times as fast", baseline / all);
    Ok(())
}

fn many_worlds(bench: &Bench) -> Result<()> {
    let [baseline, ours] = medians(|| {
        let (baseline_seconds, baseline_turns) =
            bench.time(&bench.baseline, "20 100 5 500 3000")?;
        let (seconds, _) =
            bench.time(GREENFLY, "sweep --runs 3000 --turns 500 --seed 1 --output output")?;
        let runs = fs::read_to_string(bench.folder.path().join("output/runs.csv"))?;
        let turns = runs.lines().skip(1).map(|row| row.split(',').nth(9)?.parse::<f64>().ok());
        let turns = turns.sum::<Option<f64>>().context("runs.csv has no turns")?;
        Ok([baseline_turns.trim().parse::<f64>()? / baseline_seconds, turns / seconds])
    })?;
    println!("  plain Rust  {baseline:.0} turns a second");
    println!("  all cores   {ours:.0} turns a second, {:.1} times as fast", ours / baseline);
    Ok(())
}

fn memory(bench: &Bench) -> Result<()> {
    for (arguments, units, unit) in [
        ("run --size 10000x10000 --turns 100 --seed 1", 1e8, "cell"),
        ("sweep --runs 1000000 --turns 20 --seed 1", 1e6, "run"),
    ] {
        match bench.watch(GREENFLY, arguments)? {
            (_, Some(peak)) => {
                println!("  {arguments}: {:.0} MB, {:.2} bytes a {unit}", peak / 1e6, peak / units)
            }
            (_, None) => println!("  {arguments}: measured only on Linux"),
        }
    }
    Ok(())
}

fn long_table(bench: &Bench) -> Result<()> {
    for rows in [1_000_000, 10_000_000] {
        let mut table = BufWriter::new(fs::File::create(bench.folder.path().join("long.csv"))?);
        writeln!(table, "TimeStep,Greenfly,Ladybird")?;
        for row in 0..rows {
            let angle = f64::from(row) / 9.0;
            writeln!(
                table,
                "{row},{:.0},{:.0}",
                200.0 + 150.0 * angle.sin(),
                40.0 - 30.0 * angle.cos()
            )?;
        }
        table.flush()?;
        let (seconds, peak) = bench.watch(CSV2GRAPH, "long.csv")?;
        println!("  {rows} rows: {seconds:.2} s, {:.0} MB", peak.unwrap_or(f64::NAN) / 1e6);
    }
    Ok(())
}

fn write_random_board(bench: &Bench, side: u32, density: f64) -> Result<()> {
    let mut random = rand_xoshiro::Xoshiro256PlusPlus::seed_from_u64(1);
    let mut file = BufWriter::new(fs::File::create(bench.folder.path().join("in.txt"))?);
    writeln!(file, "{side} {side}")?;
    for cell in (0..side * side).filter(|_| random.random_bool(density)) {
        writeln!(file, "{} {}", cell % side, cell / side)?;
    }
    Ok(file.flush()?)
}

fn life_against(bench: &Bench, ours: &str, peer: &str, theirs: &str) -> Result<()> {
    if bench.command(peer, "--version").output().is_err() {
        println!("  skipped: {peer} is not installed");
        return Ok(());
    }
    let [peer_seconds, seconds] = medians(|| {
        let _ = fs::remove_file(bench.folder.path().join("out.txt"));
        Ok([bench.time(peer, theirs)?.0, bench.time(LIFE, ours)?.0])
    })?;
    let peak = bench.watch(LIFE, ours)?.1.unwrap_or(f64::NAN);
    println!("  {peer:10}  {peer_seconds:.3} s");
    println!(
        "  life        {seconds:.3} s, {:.1} times as fast, {:.0} MB",
        peer_seconds / seconds,
        peak / 1e6
    );
    Ok(())
}

fn soup(bench: &Bench) -> Result<()> {
    write_random_board(bench, 2048, 0.35)?;
    bench.time(LIFE, "run in.txt in.rle 0 --edges none")?;
    life_against(bench, "run in.rle out.rle 1000", "bgolly", "-q -q -m 1000 in.rle")
}

fn sparse(bench: &Bench) -> Result<()> {
    fs::write(bench.folder.path().join("in.rle"), "x = 7, y = 3, rule = B3/S23\nbo$3bo$2o2b3o!\n")?;
    life_against(bench, "run in.rle out.rle 100000", "bgolly", "-q -q -m 100000 in.rle")
}

fn big_file(bench: &Bench) -> Result<()> {
    write_random_board(bench, 10_000, 0.2)?;
    life_against(bench, "run in.txt out.txt 1", "wc", "-w in.txt")
}
