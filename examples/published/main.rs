//! Reproduces published thresholds, and the theory of drift. `docs/published.md` has the method.
//!
//! Usage: `cargo run --release --example published -- [FOLDER]`. It prints the tables, draws the
//! plots in FOLDER or in `output`, and fails if a figure is too far from the published one.

mod drift;
mod estimate;
mod plots;
mod processes;
mod threshold;

use std::path::PathBuf;

use anyhow::{Result, ensure};

use drift::{Drift, LEVELS, TURNS_BETWEEN_LOOKS};
use estimate::Estimate;
use processes::{PROCESSES, Process};
use threshold::Scan;

/// The standard errors by which a figure of drift may differ from theory.
const DRIFT_TOLERANCE: f64 = 4.0;

struct Measured {
    process: &'static Process,
    scans: Vec<Scan>,
}

impl Measured {
    /// The threshold at each time step, with the times divided by `shortening`.
    fn thresholds(&self, shortening: usize) -> Vec<(f64, Estimate)> {
        let threshold = |scan: &Scan| (scan.step, scan.threshold(scan.turns() / shortening));
        self.scans.iter().map(threshold).collect()
    }

    fn threshold(&self, shortening: usize) -> Estimate {
        Estimate::at_zero(&self.thresholds(shortening))
    }

    /// The share by which the threshold is above the published one.
    fn excess(&self) -> f64 {
        self.threshold(1).value / self.process.published - 1.0
    }

    fn print_row(&self) {
        let Process { name, parameter, published, .. } = self.process;
        let exponent = match self.process.exponent {
            Some(_) => "Assumed".to_owned(),
            None => shown(self.scans[self.scans.len() - 1].exponent(), 3),
        };
        println!(
            "| {name} | {parameter} | {published} | {} | {:+.2}% | {} | {exponent} |",
            shown(self.threshold(1), 4),
            100.0 * self.excess(),
            shown(self.threshold(2), 4),
        );
    }
}

fn shown(Estimate { value, error }: Estimate, decimals: usize) -> String {
    if error.is_nan() {
        return "Too noisy".to_owned();
    }
    // Rounding up keeps a small error from reading as none.
    let unit = 0.1_f64.powi(decimals as i32);
    format!("{value:.decimals$} ± {:.decimals$}", (error / unit).ceil() * unit)
}

/// Returns whether every figure agrees with theory.
fn print_drift(drift: &Drift) -> bool {
    const TURNS: [u64; 2] = [20, 100];
    println!(
        "\n| Level | Founders' share | At turn {} | At turn {} | Runs that it takes over |",
        TURNS[0], TURNS[1]
    );
    println!("|---|---|---|---|---|");
    let mut agrees = true;
    for (index, (level, share)) in LEVELS.into_iter().enumerate() {
        let [early, late] =
            TURNS.map(|turn| drift.mean_share(index, (turn / TURNS_BETWEEN_LOOKS) as usize));
        let figures = [early, late, drift.takeovers(index)];
        println!("| {level} | {share} | {} |", figures.map(|figure| shown(figure, 3)).join(" | "));
        agrees &= figures.iter().all(|it| (it.value - share).abs() <= DRIFT_TOLERANCE * it.error);
    }
    println!("\nNo new level appeared in {} runs.", drift.0.len());
    agrees
}

fn main() -> Result<()> {
    let folder = std::env::args_os().nth(1).map_or("output".into(), PathBuf::from);
    println!(
        "| Process | Parameter | Published | Measured | Difference | With half the time | Exponent |"
    );
    println!("|---|---|---|---|---|---|---|");
    let mut all = Vec::new();
    for process in &PROCESSES {
        let measured = Measured { process, scans: Scan::all_of(process)? };
        measured.print_row();
        all.push(measured);
    }
    let drift = Drift::play()?;
    let drift_agrees = print_drift(&drift);
    plots::write(&folder, &all, &drift)?;
    for measured in &all {
        let Process { name, tolerance, .. } = measured.process;
        ensure!(
            measured.excess().abs() <= *tolerance,
            "{name} is out by over {}%",
            100.0 * tolerance
        );
    }
    ensure!(drift_agrees, "drift is over {DRIFT_TOLERANCE} standard errors from theory");
    Ok(())
}
