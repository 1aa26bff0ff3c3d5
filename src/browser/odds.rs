//! The forecast of the turn being shown, with and without the latest change.

use anyhow::{Result, ensure};

use super::protocol::Odds;
use super::twins::{Twin, Twins};
use crate::timeline::{Band, Forecast, Futures, Timeline};

/// One future of a larger world would keep the page waiting for many seconds.
const MOST_CELLS: u64 = 1_000_000;

pub struct Forecaster {
    /// The world without the latest change. It must reach the turn being shown before any future.
    twin: Option<Twin>,
    started: Option<(Futures, Forecast)>,
}

impl Forecaster {
    pub fn new(timeline: &Timeline, twins: &Twins) -> Result<Self> {
        ensure!(
            timeline.world().size().cells() <= MOST_CELLS,
            "this page forecasts worlds of up to a million cells; the greenfly program can do more"
        );
        let (log, now) = (timeline.log(), timeline.turn());
        let twin = |turn| twins.copy(turn, now).map_or_else(|| Twin::from_start(log, turn), Ok);
        let twin = log.changes_up_to(now).last().map(|change| twin(change.turn)).transpose()?;
        Ok(Self { twin, started: None })
    }

    /// It gives nothing until the first future has been played.
    pub fn advance(
        &mut self,
        timeline: &Timeline,
        should_pause: &dyn Fn() -> bool,
    ) -> Result<Option<Odds>> {
        while let Some(twin) = self.twin.as_mut().filter(|twin| twin.world.turn() < timeline.turn())
        {
            if should_pause() {
                return Ok(None);
            }
            twin.step(timeline.log())?;
        }
        let (futures, forecast) = match &mut self.started {
            Some(started) => started,
            none => {
                let before = self.twin.as_ref().map(|twin| &twin.world);
                let futures =
                    Futures::new(timeline.world(), before, [].iter(), Futures::USUAL_HORIZON)?;
                let forecast = Forecast::new(&futures);
                none.insert((futures, forecast))
            }
        };
        while !forecast.is_complete() {
            let future = futures.play(forecast.finished(), &|| false)?;
            future.into_iter().for_each(|future| forecast.add(future));
            if should_pause() {
                break;
            }
        }
        let fans = |fan: fn(&Forecast, usize) -> Vec<Band>| {
            let ends = |band: Band| [band.low, band.median, band.high];
            let bands = |series| fan(forecast, series).into_iter().map(ends).collect();
            (0..timeline.log().history.width()).map(bands).collect()
        };
        Ok(Some(Odds {
            turn: timeline.turn(),
            fans: fans(Forecast::fan),
            fans_without_change: fans(Forecast::fan_without_change),
            change: self.twin.as_ref().map(|twin| twin.parting_turn),
            dying_out: forecast.odds().into_iter().map(|odds| (odds.now, odds.before)).collect(),
            basis: forecast.basis(),
            is_complete: forecast.is_complete(),
        }))
    }
}
