//! Which series are the prey and the predator.

use super::names::{PAIRS, PREDATOR, PREY, mentions};
use greenfly::machine::has_room_for;
use greenfly::model::PRESETS;
use greenfly::stats::{Cycle, Run};

/// Returns the pair of the preset whose Table has these series, as its report measures the cycle.
pub fn of_preset(names: &[String]) -> Option<[usize; 2]> {
    let mut models = PRESETS.iter().map(|preset| preset.model());
    let model = models.find(|model| model.names().eq(names))?;
    Some(model.cycle_pair().unwrap_or([0, 1]))
}

/// Returns the pair, if the names give both.
pub fn by_name(names: &[String]) -> Option<[usize; 2]> {
    let find = |ours, theirs| {
        names.iter().position(|name| mentions(name, ours) && !mentions(name, theirs))
    };
    let mut pairs = [[PREY, PREDATOR]].into_iter().chain(PAIRS);
    pairs.find_map(|[prey, predator]| Some([find(prey, predator)?, find(predator, prey)?]))
}

/// Whether the first series clearly peaks after the second, as a predator does.
pub fn first_peaks_later(run: &Run) -> bool {
    let is_later = |share: f64| (0.6..0.92).contains(&share.rem_euclid(1.0));
    has_room_for(run.resampling_bytes())
        && run
            .cycle([0, 1])
            .and_then(Cycle::shared)
            .is_ok_and(|cycle| is_later(cycle.lag / cycle.period))
}
