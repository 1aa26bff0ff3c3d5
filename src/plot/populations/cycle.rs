//! A run's cycle, as the heading of its graph puts it.

use crate::stats::{Cycle, Run};
use crate::text::decimal;

/// `pair` holds the two series to compare. Without one, the first series is measured.
pub fn cycle_in_words(
    run: &Run,
    pair: Option<[usize; 2]>,
    names: &[String],
    unit: Option<&str>,
) -> Option<String> {
    let length =
        |time: f64| decimal(time, 3) + &unit.map_or(String::new(), |unit| format!(" {unit}"));
    let Some(pair @ [_, predator]) = pair else {
        return Some(format!("cycle period {}", length(run.period(0, None)?)));
    };
    let cycle = run.cycle(pair).and_then(Cycle::shared).ok()?;
    Some(format!(
        "cycle period {}, {} lag {}",
        length(cycle.period),
        names[predator],
        length(cycle.lag)
    ))
}
