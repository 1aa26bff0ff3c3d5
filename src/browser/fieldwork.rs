//! Checks the page's requests for fieldwork, and answers them.

use anyhow::{Context, Result, ensure};

use super::protocol::{self, Placing, Quadrat, Repeated, Study, Sum, Traps, Visit};
use crate::fieldwork::{
    Bins, Catch, MOST_QUADRATS, Method, REPEATS, Repeats, Spread, Square, Trapping, Working,
    random_quadrats, removing_marks, transect,
};
use crate::grid::Position;
use crate::model::Action;
use crate::simulation::{Change, Edit, WorldState};
use crate::stats::Recapture;
use crate::timeline::Timeline;

fn position([x, y]: [u32; 2]) -> Position {
    Position::new(x, y)
}

fn square(world: &WorldState, Traps { corner, side }: Traps) -> Result<Square> {
    let centre = position(corner.map(|start| start.saturating_add(side / 2)));
    let square = Square::around(centre, side, world.size())?;
    ensure!(square.corner == position(corner), "that is not on the grid");
    Ok(square)
}

fn plural(world: &WorldState, series: usize) -> Result<String> {
    ensure!(series < world.model().series_count(), "this world has no such species");
    Ok(world.model().plural(series).to_lowercase())
}

fn trapping(world: &WorldState, asked: protocol::Trapping) -> Result<Trapping> {
    let protocol::Trapping { species, wanted, traps } = asked;
    ensure!(species < world.model().species.len(), "this world has no such species");
    Ok(Trapping { species, wanted, traps: traps.map(|traps| square(world, traps)).transpose()? })
}

pub fn quadrats(world: &WorldState, side: u32, placing: Placing) -> Result<Vec<Quadrat>> {
    let squares = match placing {
        Placing::Chosen { at } => vec![Square::around(position(at), side, world.size())?],
        Placing::Random { number, draw } => random_quadrats(world, side, number, draw)?,
        Placing::Transect { ends, gap } => transect(world.size(), ends.map(position), side, gap)?,
    };
    let counted = |square: Square| Quadrat {
        corner: [square.corner.x, square.corner.y],
        counts: square.counts(world),
        habitat: square.habitat(world),
    };
    Ok(squares.into_iter().map(counted).collect())
}

/// The edits that start a study: off with any old marks, and on with the new.
pub fn marking(world: &WorldState, asked: protocol::Trapping) -> Result<Vec<Edit>> {
    let trapping = trapping(world, asked)?;
    let (edit, number) = trapping.marking(world);
    ensure!(number > 0, "no {} were caught, so none were marked", plural(world, asked.species)?);
    Ok(removing_marks(world, asked.species).into_iter().chain([edit]).collect())
}

/// `marked_at` is the turn of the first catch, if this is a second one.
pub fn catch(
    timeline: &Timeline,
    asked: protocol::Trapping,
    marked_at: Option<u64>,
    draw: u64,
) -> Result<protocol::Catch> {
    let is_marking = |change: &&Change| match change.edit {
        Edit::Act(Action::Mark(species, ..)) => species == asked.species,
        _ => false,
    };
    let latest = timeline.log().changes_up_to(timeline.turn()).iter().rfind(is_marking);
    ensure!(
        marked_at.is_none() || marked_at == latest.map(|change| change.turn),
        "the marks of that first catch are not in the world as it is now; mark some again"
    );
    let Catch { caught, marked } = trapping(timeline.world(), asked)?.catch(timeline.world(), draw);
    Ok(protocol::Catch { caught, marked })
}

pub fn work_out(world: &WorldState, sum: Sum) -> Result<protocol::Working> {
    let widened = |totals: Vec<u32>| Vec::from_iter(totals.into_iter().map(u64::from));
    let Working { value, tolerance, steps, meaning } = match sum {
        Sum::Population { series, side, counts } => {
            let quadrat_area = u64::from(side).pow(2);
            Working::population(
                &plural(world, series)?,
                &counts,
                quadrat_area,
                world.size().cells(),
            )
        }
        Sum::Lincoln { marked, caught, recaptured } => {
            Working::lincoln(Recapture { marked, caught, recaptured })
        }
        Sum::SimpsonReciprocal { totals } => Working::simpson_reciprocal(&widened(totals)),
        Sum::SimpsonComplement { totals } => Working::simpson_complement(&widened(totals)),
        Sum::Association { series: [first, second], observed } => Working::association(
            [&plural(world, first)?, &plural(world, second)?],
            observed.map(|row| row.map(u32::from)),
        ),
    };
    Ok(protocol::Working { value, tolerance, steps, meaning })
}

fn check_visit(timeline: &Timeline, Visit { turn, counts }: &Visit) -> Result<()> {
    let history = &timeline.log().history;
    ensure!(
        *turn <= history.turns() && history.row(*turn) == counts,
        "the world at turn {turn} has been changed since this survey; make a new one to repeat"
    );
    Ok(())
}

pub fn start_repeats(timeline: &Timeline, study: Study) -> Result<Repeats> {
    let world = timeline.world();
    let check_quadrats = |series: usize, number: usize| {
        ensure!(
            (1..=MOST_QUADRATS).contains(&number),
            "a survey has 1 to {MOST_QUADRATS} quadrats"
        );
        plural(world, series)
    };
    let (visit, method) = match study {
        Study::Random { visit, series, side, number } => {
            check_quadrats(series, number)?;
            random_quadrats(world, side, number, 0)?;
            (visit, Method::RandomQuadrats { series, side, number })
        }
        Study::Chosen { visit, series, side, corners } => {
            check_quadrats(series, corners.len())?;
            let quadrats = corners.into_iter().map(|corner| square(world, Traps { corner, side }));
            (visit, Method::ChosenQuadrats { series, quadrats: quadrats.collect::<Result<_>>()? })
        }
        Study::Recapture { visits: [visit, again], trappings: [first, second] } => {
            check_visit(timeline, &again)?;
            let wait = again.turn.checked_sub(visit.turn).context("the visits are out of order")?;
            // Another seed would make every future alike, and other marks are no part of the study.
            let is_between = |change: &&Change| {
                change.turn > visit.turn
                    && !change.edit.needs_marks()
                    && !matches!(change.edit, Edit::Seed(_))
            };
            let changes = timeline.log().changes_up_to(again.turn).iter().filter(is_between);
            let (first, second) = (trapping(world, first)?, trapping(world, second)?);
            let changes = changes.cloned().collect();
            (visit, Method::Recapture { first, second, wait, changes })
        }
    };
    check_visit(timeline, &visit)?;
    Repeats::new(timeline.world_at(visit.turn)?, method)
}

pub fn repeat(repeats: &mut Repeats, should_pause: &dyn Fn() -> bool) -> Result<Repeated> {
    repeats.advance(REPEATS, should_pause)?;
    let (names, spreads): (Vec<_>, Vec<_>) =
        repeats.estimates().map(|(name, estimates)| (name, Spread::of(estimates))).unzip();
    let bins = Bins::to_fit(&spreads, repeats.truth(), repeats.grain());
    let described = |(name, spread): (&str, Spread)| protocol::Spread {
        name: name.to_owned(),
        mean: spread.mean(),
        middle: spread.middle(),
        bars: spread.histogram(bins),
    };
    Ok(Repeated {
        finished: repeats.finished(),
        planned: REPEATS,
        truth: repeats.truth(),
        width: bins.width,
        spreads: names.into_iter().zip(spreads).map(described).collect(),
    })
}
