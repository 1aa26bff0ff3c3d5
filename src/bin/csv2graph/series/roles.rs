//! Which series are populations, and which are the prey and the predator. A role is claimed only
//! where a name or a cycle supports it.

use greenfly::machine::has_room_for;
use greenfly::model::PRESETS;
use greenfly::plot::populations::Quantity;
use greenfly::stats::{Cycle, Run};

use super::columns::{Basis, Columns};
use super::names::{PAIRS, is_measure, is_population, mentions};

#[derive(Clone, Debug)]
pub struct Roles {
    pub quantities: Vec<Quantity>,
    /// The two series that are compared for a cycle. One series alone has none, nor do measures.
    pub pair: Option<[usize; 2]>,
    /// Whether that pair is known to be a prey and its predator.
    pub are_known: bool,
}

/// Finds the roles. A prey that only its cycle shows is moved to the front, except in a Table.
pub fn assign(
    names: &mut [String],
    runs: &mut [(String, Run)],
    columns: &mut Columns,
    has_header: bool,
    notes: &mut Vec<String>,
) -> Roles {
    let basis = columns.basis;
    let can_pair = names.len() > 1 && basis != Basis::Measures;
    let preset = (basis == Basis::Table).then(|| of_preset(names)).flatten();
    let named = preset.or((basis == Basis::Pair).then_some([0, 1])).or_else(|| by_name(names));
    let cycling = (can_pair && named.is_none()).then(|| by_cycle(&runs[0].1)).flatten();
    // A cycle that contradicts a name supports no role.
    let mut cycling = cycling.filter(|&pair| pair == [0, 1] || basis != Basis::OneName);
    if cycling == Some([1, 0]) && basis != Basis::Table {
        runs.iter_mut().for_each(|(_, run)| run.swap_series(0, 1));
        names.swap(0, 1);
        if columns.labels.species.is_none() {
            columns.series.swap(0, 1);
        }
        let note = "the names do not tell which is the predator, so it is the one that peaks later";
        notes.push(note.to_owned());
        cycling = Some([0, 1]);
    }
    let are_known = can_pair && named.or(cycling).is_some();
    if are_known && !has_header && names.len() == 2 {
        names.clone_from_slice(&["Prey", "Predator"].map(String::from));
    }
    let is_whole = |series| runs[0].1.points(series).take(2000).all(|it| it.1.fract() == 0.0);
    let quantity = |(series, name): (usize, &String)| match basis {
        Basis::Table if is_whole(series) && !is_measure(name) => Quantity::Population,
        _ if is_population(name) || (cycling.is_some() && series < 2) => Quantity::Population,
        Basis::Measures => Quantity::Measure,
        _ => Quantity::Unknown,
    };
    let quantities = names.iter().enumerate().map(quantity).collect();
    Roles { quantities, pair: can_pair.then(|| named.or(cycling).unwrap_or([0, 1])), are_known }
}

/// Returns the pair of the preset whose Table has these series, as its report measures the cycle.
fn of_preset(names: &[String]) -> Option<[usize; 2]> {
    let mut models = PRESETS.iter().map(|preset| preset.model());
    let model = models.find(|model| model.names().eq(names))?;
    model.cycle_pair()
}

/// Returns the pair, if the names give both.
pub fn by_name(names: &[String]) -> Option<[usize; 2]> {
    let find = |ours, theirs| {
        names.iter().position(|name| mentions(name, ours) && !mentions(name, theirs))
    };
    PAIRS.iter().find_map(|&[prey, predator]| Some([find(prey, predator)?, find(predator, prey)?]))
}

/// Returns the first two series as a pair, if one clearly peaks after the other, as a predator does.
fn by_cycle(run: &Run) -> Option<[usize; 2]> {
    has_room_for(run.resampling_bytes()).then_some(())?;
    let cycle = run.cycle([0, 1]).and_then(Cycle::shared).ok()?;
    match (cycle.lag / cycle.period).rem_euclid(1.0) {
        0.08..0.4 => Some([0, 1]),
        0.6..0.92 => Some([1, 0]),
        _ => None,
    }
}
