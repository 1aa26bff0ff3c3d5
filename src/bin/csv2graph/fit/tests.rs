use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::observations::NoFit;
use super::*;
use greenfly::stats::Run;

/// Solves the equations as they are written, by small midpoint steps that share nothing with the fit.
fn predation(
    [alpha, beta, gamma, delta]: [f64; 4],
    mut now: [f64; 2],
    step: f64,
    rows: u32,
) -> Vec<[f64; 3]> {
    let moved = |from: [f64; 2], [x, y]: [f64; 2], time: f64| {
        [from[0] + time * x * (alpha - beta * y), from[1] + time * y * (delta * x - gamma)]
    };
    let row = |row: u32| {
        let [x, y] = now;
        (0..500).for_each(|_| now = moved(now, moved(now, now, step / 1000.0), step / 500.0));
        [1900.0 + f64::from(row) * step, x, y]
    };
    (0..rows).map(row).collect()
}

fn assert_near(fit: &Fit, truth: &[f64], share: f64) {
    let is_near = |((_, found), truth): (&(&str, f64), &f64)| (found / truth - 1.0).abs() < share;
    assert!(fit.parameters.iter().zip(truth).all(is_near), "{:?} for {truth:?}", fit.parameters);
}

const WORLDS: [([f64; 4], [f64; 2], f64, u32); 6] = [
    ([0.6, 0.03, 0.8, 0.02], [30.0, 4.0], 1.0, 25),
    ([1.1, 0.4, 0.4, 0.1], [10.0, 10.0], 0.5, 80),
    ([0.1, 2e-5, 0.15, 5e-6], [40_000.0, 4000.0], 4.0, 250),
    ([2.0, 1.0, 0.1, 0.5], [1.0, 1.0], 0.5, 120),
    ([300.0, 9e4, 500.0, 2e4], [0.01, 0.001], 2e-4, 60),
    ([1.0, 0.1, 1.5, 0.075], [10.0, 5.0], 0.1, 120),
];

#[test]
fn known_rates_are_found_at_any_scale_swing_and_number_of_cycles() {
    for (rates, start, step, rows) in WORLDS {
        let fit =
            lotka_volterra(&Run::from_rows(predation(rates, start, step, rows)), [0, 1]).unwrap();
        assert_near(&fit, &rates, 0.002);
        assert!(fit.r_squared > 0.9999);
    }
}

#[test]
fn noise_zeros_and_gaps_do_not_break_a_fit() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    for (rates, start, step, rows) in WORLDS {
        let mut table = predation(rates, start, step, rows);
        for (index, row) in table.iter_mut().enumerate() {
            row[1..].iter_mut().for_each(|count| *count *= random.random_range(0.9..1.1));
            match index % 13 {
                0 => row[2] = 0.0,
                5 => row[1] = f64::NAN,
                _ => {}
            }
        }
        let fit = lotka_volterra(&Run::from_rows(table), [0, 1]).unwrap();
        assert_near(&fit, &rates, 0.12);
        assert!(!fit.is_poor() && fit.zeros == rows.div_ceil(13) as usize);
    }
}

#[test]
fn logistic_growth_and_decline_are_found() {
    for (rate, capacity, start, rows) in
        [(0.3, 500.0, 5.0, 40), (0.05, 2e6, 10.0, 3000), (0.2, 50.0, 400.0, 30)]
    {
        let row = |time: u32| {
            let time = f64::from(time);
            [time, capacity / (1.0 + (capacity / start - 1.0) * (-rate * time).exp())]
        };
        assert_near(
            &logistic(&Run::from_rows((0..rows).map(row)), 0).unwrap(),
            &[rate, capacity],
            0.001,
        );
    }
}

#[test]
fn noise_is_a_poor_fit_and_too_little_is_none() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(2);
    let row =
        |time: u32| [time.into(), random.random_range(1.0..99.0), random.random_range(1.0..9.0)];
    let noise = Run::from_rows((0..60).map(row));
    assert!(
        lotka_volterra(&noise, [0, 1]).unwrap().is_poor() && logistic(&noise, 0).unwrap().is_poor()
    );
    let run = |predators: f64| {
        Run::from_rows((0..9).map(|time| [time.into(), f64::from(time + 1), predators]))
    };
    assert_eq!(lotka_volterra(&run(0.0), [0, 1]).unwrap_err(), NoFit::TooFewCounts);
    assert_eq!(lotka_volterra(&run(3.0), [0, 1]).unwrap_err(), NoFit::Flat);
}
