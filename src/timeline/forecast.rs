//! The odds: many futures of one world, played from the turn being shown.
//!
//! [`Futures`] plays any one of them, on any thread, and a [`Forecast`] adds them up as they
//! finish. After a change, [`super::Timeline::futures`] gives futures both with and without it.

use crate::bits::Stream;
use crate::model::{Action, Target};
use crate::simulation::{Edit, WorldState};
use crate::stats::{Interval, wilson};
use crate::text::{capitalise, percent, pluralise};
use crate::world::WorldError;

/// A world that is small enough gets this many futures.
pub const MOST_FUTURES: usize = 1000;
const FEWEST_FUTURES: usize = 10;
/// The work that all the futures may take together, which is some seconds.
const MOST_CELL_TURNS: u64 = 5_000_000_000;
/// It names the stream of the futures' seeds, apart from any that an engine uses.
const FUTURE_SEEDS: u64 = 0x6675_7475 << 32;
/// This stands for the odds of a species that no future has.
const ABSENT: &str = "none";

/// The futures of a world as it is and, just after a change, as it was.
pub struct Futures {
    /// The world as it is comes first.
    worlds: Vec<WorldState>,
    /// What a sentence calls the change, such as "spray".
    change: &'static str,
    horizon: usize,
}

/// For each of the worlds, the rows of one future from its first turn on.
pub struct Future(Vec<Vec<u32>>);

/// The median of a series at one turn, and the range that holds the middle 80% of the futures.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Band {
    pub turn: u64,
    pub low: u32,
    pub median: u32,
    pub high: u32,
}

/// A species' chance of dying out, with its interval, such as "24% (21–27%)".
pub struct Odds {
    pub species: usize,
    /// It is the chance in the world as it was, if there has been a change.
    pub before: Option<String>,
    pub now: String,
}

/// What the futures that have finished add up to.
#[derive(Clone, Debug, PartialEq)]
pub struct Forecast {
    first_turn: u64,
    horizon: usize,
    planned: usize,
    change: &'static str,
    plurals: Vec<String>,
    /// For each species, itself and those that can give rise to it.
    sources: Vec<Vec<usize>>,
    width: usize,
    /// For each world, and then each turn and series, the count in every future so far.
    samples: Vec<Vec<Vec<u32>>>,
}

impl Futures {
    /// The turns that a forecast looks ahead, unless the screen has room for another number.
    pub const USUAL_HORIZON: usize = 200;

    /// `before` is the same world at the same turn, without `edits`.
    pub fn new<'a>(
        world: &WorldState,
        before: Option<&WorldState>,
        edits: impl Iterator<Item = &'a Edit>,
        horizon: usize,
    ) -> Result<Self, WorldError> {
        let name = |edit: &Edit| match edit {
            Edit::Act(Action::Cull(Target::All, ..)) => ["spray", "sprays"],
            Edit::Act(Action::Cull(..)) => ["cull", "culls"],
            Edit::Act(Action::Release(..)) => ["release", "releases"],
            // One drawing is many edits.
            _ => ["change"; 2],
        };
        let both = |all: [&'static str; 2], next: [&str; 2]| {
            [if all[1] == next[1] { all[1] } else { "changes" }; 2]
        };
        let change = edits.map(name).reduce(both).map(|[name, _]| name);
        let worlds = [world]
            .into_iter()
            .chain(before)
            .map(WorldState::try_clone)
            .collect::<Result<_, _>>()?;
        Ok(Self { worlds, change: change.unwrap_or("change"), horizon })
    }

    /// The number of futures to play. A huge world gets fewer.
    pub fn count(&self) -> usize {
        let work = self.worlds[0].size().cells() * self.horizon.max(1) as u64;
        ((MOST_CELL_TURNS / work).min(MOST_FUTURES as u64) as usize).max(FEWEST_FUTURES)
    }

    /// Plays the future with this index, unless `should_stop` says so first. A future has the
    /// world's coming events, and goes on after an extinction so that none drops out of the bands.
    pub fn play(
        &self,
        index: usize,
        should_stop: &dyn Fn() -> bool,
    ) -> Result<Option<Future>, WorldError> {
        let mut future = Vec::new();
        for start in &self.worlds {
            let mut world = start.try_clone()?;
            // Both worlds get the same seed, so that their futures differ only by the change.
            let mut seeds = Stream::of_turn(self.worlds[0].conditions().seed, start.turn())
                .branch(FUTURE_SEEDS + index as u64);
            world.set_seed(seeds.word());
            let mut rows = Vec::with_capacity((self.horizon + 1) * world.counts().len());
            rows.extend_from_slice(&world.counts());
            for _ in 0..self.horizon {
                if should_stop() {
                    return Ok(None);
                }
                world.step(1)?;
                rows.extend_from_slice(&world.counts());
            }
            future.push(rows);
        }
        Ok(Some(Future(future)))
    }
}

impl Forecast {
    /// A forecast to which none of the futures has been added.
    pub fn new(futures: &Futures) -> Self {
        let model = futures.worlds[0].model();
        let width = model.series_count();
        Self {
            first_turn: futures.worlds[0].turn(),
            horizon: futures.horizon,
            planned: futures.count(),
            change: futures.change,
            plurals: model.species.iter().map(|species| capitalise(&species.plural)).collect(),
            sources: (0..model.species.len())
                .map(|species| model.sources(species).collect())
                .collect(),
            width,
            samples: vec![vec![Vec::new(); (futures.horizon + 1) * width]; futures.worlds.len()],
        }
    }

    /// The order in which futures are added changes no band or chance.
    pub fn add(&mut self, future: Future) {
        for (samples, rows) in self.samples.iter_mut().zip(future.0) {
            samples.iter_mut().zip(rows).for_each(|(sample, count)| sample.push(count));
        }
    }

    /// The number of futures added.
    pub fn finished(&self) -> usize {
        self.samples[0][0].len()
    }

    pub fn is_complete(&self) -> bool {
        self.finished() >= self.planned
    }

    /// A band for each turn from the first, in the world as it is. It is empty before any future.
    pub fn fan(&self, series: usize) -> Vec<Band> {
        self.fan_of(0, series)
    }

    /// As [`Forecast::fan`], in the world as it was. It is empty if there has been no change.
    pub fn fan_without_change(&self, series: usize) -> Vec<Band> {
        self.fan_of(1, series)
    }

    fn fan_of(&self, world: usize, series: usize) -> Vec<Band> {
        let samples =
            self.samples.get(world).into_iter().flatten().skip(series).step_by(self.width);
        let band = |(turn, sample): (u64, &Vec<u32>)| {
            let (mut sample, last) = (sample.clone(), sample.len().checked_sub(1)?);
            // A new future falls below the kth of n with the chance k / (n + 1).
            let outer = ((last + 2 + 5) / 10).saturating_sub(1);
            let [low, median, high] =
                [outer, last / 2, last - outer].map(|rank| *sample.select_nth_unstable(rank).1);
            Some(Band { turn, low, median, high })
        };
        (self.first_turn..).zip(samples).filter_map(band).collect()
    }

    /// The share of futures in which a species is gone by the horizon, with its 95% interval.
    /// `world` is 0 for the world as it is, and 1 for the world as it was.
    fn chance_of_dying_out(&self, world: usize, species: usize) -> Option<Interval<f64>> {
        let last = &self.samples.get(world)?[self.horizon * self.width..];
        let is_gone =
            |&future: &usize| self.sources[species].iter().all(|&source| last[source][future] == 0);
        let futures = self.finished();
        (futures > 0).then(|| wilson((0..futures).filter(is_gone).count() as u64, futures as u64))
    }

    /// The odds of each species. It is empty before any future.
    pub fn odds(&self) -> Vec<Odds> {
        let in_words = |chance: Interval<f64>| {
            format!(
                "{} ({}–{})",
                percent(chance.value),
                // An interval may be rounded outwards, which reads better than "99–>99%".
                percent(chance.low).replace("<1", "0").replace('>', "").trim_end_matches('%'),
                percent(chance.high).replace(">99", "100").replace('<', "")
            )
        };
        let odds = |species: usize| {
            let counts = || {
                self.samples
                    .iter()
                    .flat_map(|samples| samples.iter().skip(species).step_by(self.width))
                    .flatten()
            };
            let is_absent = counts().all(|&count| count == 0);
            let of_world = |world: usize| {
                let chance = self.chance_of_dying_out(world, species)?;
                Some(if is_absent { ABSENT.to_owned() } else { in_words(chance) })
            };
            Some(Odds { species, before: of_world(1), now: of_world(0)? })
        };
        (0..self.plurals.len()).filter_map(odds).collect()
    }

    /// A sentence for each of the odds, such as "Ladybirds die out within 200 turns: 24% (21–27%)
    /// as it was, 71% (68–74%) after the spray".
    pub fn sentences(&self) -> Vec<String> {
        let sentence = |Odds { species, before, now }| {
            if now == ABSENT {
                return format!("{}: none now or in any future", self.plurals[species]);
            }
            let chances = match before {
                Some(before) => format!("{before} as it was, {now} after the {}", self.change),
                None => now,
            };
            let horizon = pluralise(self.horizon as u64, "turn");
            format!("{} die out within {horizon}: {chances}", self.plurals[species])
        };
        self.odds().into_iter().map(sentence).collect()
    }

    /// Says how many futures it rests on, and why if they are few.
    pub fn basis(&self) -> String {
        let planned = pluralise(self.planned as u64, "future");
        let done =
            if self.is_complete() { planned } else { format!("{} of {planned}", self.finished()) };
        if self.planned < MOST_FUTURES {
            format!("{done}; a world this large gets fewer")
        } else {
            done
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::Size;
    use crate::model::Model;
    use crate::simulation::Setup;
    use crate::timeline::Timeline;

    fn at_turn(mut model: Model, seed: u64, turn: u64) -> Timeline {
        model.keep_going = true;
        let mut timeline = Timeline::new(Setup::new(model, seed), 1).unwrap();
        timeline.go_towards(turn, &|| false).unwrap();
        timeline
    }

    fn forecast(
        timeline: &Timeline,
        horizon: usize,
        indices: impl Iterator<Item = usize>,
    ) -> Forecast {
        let futures = timeline.futures(horizon).unwrap();
        let mut forecast = Forecast::new(&futures);
        indices.for_each(|index| forecast.add(futures.play(index, &|| false).unwrap().unwrap()));
        forecast
    }

    #[test]
    fn the_real_future_stays_in_the_band_four_times_in_five() {
        let small_meadow =
            crate::model::Preset::named("meadow").unwrap().model_of_size(Size::new(24, 24));
        for (model, seeds, futures) in [(Model::garden(), 250, 39), (small_meadow, 60, 19)] {
            let (mut inside, mut all) = (0.0, 0.0);
            for seed in 0..seeds {
                let mut timeline = at_turn(model.clone(), seed, 30);
                let fan = forecast(&timeline, 30, 0..futures).fan(0);
                timeline.go_towards(60, &|| false).unwrap();
                for band in fan.iter().skip(5).filter(|band| band.turn <= timeline.world().turn()) {
                    let count = timeline.log().history.row(band.turn)[0];
                    // Counts are whole numbers, so one on the edge is half inside.
                    inside += f64::from(
                        u8::from((band.low..=band.high).contains(&count))
                            + u8::from(band.low < count && count < band.high),
                    ) / 2.0;
                    all += 1.0;
                }
            }
            let margin = 1.0 / (seeds as f64).sqrt();
            assert!((inside / all - 0.8).abs() < margin, "{}: {}", model.title, inside / all);
        }
    }

    #[test]
    fn the_same_world_and_turn_give_the_same_forecast_and_it_changes_nothing() {
        let mut timeline = at_turn(Model::garden(), 5, 40);
        let first = forecast(&timeline, 50, 0..30);
        timeline.go_towards(90, &|| false).unwrap();
        assert_eq!(timeline.log().history, at_turn(Model::garden(), 5, 90).log().history);
        timeline.go_towards(40, &|| false).unwrap();
        let again = forecast(&timeline, 50, (0..30).rev());
        assert_eq!((first.fan(1), first.sentences()), (again.fan(1), again.sentences()));
        assert!(
            first.fan(0)[50].low < first.fan(0)[50].high && first.basis() == "30 of 1,000 futures"
        );
    }

    #[test]
    fn a_change_is_compared_with_the_world_as_it_was() {
        let mut timeline = at_turn(Model::garden(), 5, 10);
        let before = forecast(&timeline, 5, 0..20);
        timeline
            .edit(Edit::Act(Model::garden().parse_action("cull all 100%").unwrap()), 1)
            .unwrap();
        let after = forecast(&timeline, 5, 0..20);
        assert_eq!(after.fan_without_change(0), before.fan(0));
        assert_eq!(
            after.sentences()[1],
            "Ladybirds die out within 5 turns: 0% (0–16%) as it was, 100% (84–100%) after the spray"
        );
        timeline.edit(Edit::Act(Model::garden().parse_action("cull all 5%").unwrap()), 2).unwrap();
        assert!(forecast(&timeline, 5, 0..20).sentences()[1].ends_with("after the sprays"));
    }

    #[test]
    fn a_species_that_is_gone_is_said_to_be() {
        let mut model = Model::garden();
        model.set("ladybird.count", "0").unwrap();
        let sentences = forecast(&at_turn(model, 5, 10), 5, 0..3).sentences();
        assert_eq!(sentences[1], "Ladybirds: none now or in any future");
    }

    #[test]
    fn a_huge_world_gets_fewer_futures_and_says_so() {
        let timeline = at_turn(Model { size: Size::new(1000, 1000), ..Model::garden() }, 1, 0);
        assert_eq!(
            forecast(&timeline, 200, 0..0).basis(),
            "0 of 25 futures; a world this large gets fewer"
        );
    }
}
