use super::*;
use crate::grid::{Position, Size};
use crate::model::{Model, Occupant};
use crate::simulation::{Conditions, Edit, EngineKind, Setup};
use crate::stats::{Cycle, find_cycle};
use crate::world::{Population, Rules, World};

fn garden(settings: &[(&str, &str)], events: &str, engine: EngineKind, seed: u64) -> Timeline {
    let mut model = Model::garden();
    settings.iter().for_each(|(name, value)| model.set(name, value).unwrap());
    Model::garden().parse_events(events, &mut model.events).unwrap();
    Timeline::new(
        Setup { conditions: Conditions { model: model.into(), seed, engine }, saved: None },
        1,
    )
    .unwrap()
}

fn played(mut timeline: Timeline, turn: u64) -> Timeline {
    timeline.go_towards(turn, &|| false).unwrap();
    timeline
}

const ENGINES: [EngineKind; 2] = [EngineKind::Classic, EngineKind::General];

#[test]
fn a_species_brought_back_dies_out_when_it_last_did() {
    let settings = [("greenfly.count", "0"), ("ladybird.count", "1"), ("keep_going", "true")];
    let mut timeline = played(garden(&settings, "", EngineKind::Classic, 1), 9);
    assert!(
        timeline.edit(Edit::occupant(Position::new(0, 0), Occupant::Rock), 1).unwrap().is_some()
    );
    assert!(
        timeline
            .edit(Edit::occupant(Position::new(5, 5), Occupant::Creature(1)), 2)
            .unwrap()
            .is_none()
    );
    let log = played(timeline, 9).into_log();
    assert!(log.extinctions(6).eq([(1, 6)]) && log.never_there(6).eq([0]));
}

#[test]
fn an_event_changes_its_own_row_and_none_before() {
    for engine in ENGINES {
        let plain = played(garden(&[], "", engine, 3), 12).into_log();
        let log = played(garden(&[], "12 cull all 90%; 12 release ladybirds 20", engine, 3), 12)
            .into_log();
        assert_eq!(log.history.counts(0..=11), plain.history.counts(0..=11));
        let left = |series: usize| {
            plain.history.last()[series] - (plain.history.last()[series] * 9 + 5) / 10
        };
        assert_eq!(log.history.last(), [left(0), left(1) + 20]);
        assert_eq!(
            (log.totals[0].culled, log.totals[1].released),
            ((plain.history.last()[0] - left(0)).into(), 20)
        );
    }
}

#[test]
fn a_release_fills_what_room_there_is_and_a_cull_takes_what_there_is() {
    for engine in ENGINES {
        let counts = |events: &str| garden(&[], events, engine, 1).world().counts().to_vec();
        assert_eq!(counts("0 release ladybirds 1000"), [100, 300]);
        assert_eq!(counts("0 cull greenflies 1000; 0 release greenflies 7"), [7, 5]);
    }
}

#[test]
fn culls_and_releases_favour_no_cell() {
    // The first count is of a few, and the second of many: each has a method of its own.
    for (settings, event, kept) in [
        ("100%", "0 cull all 3", 13),
        ("100%", "0 cull all 12", 4),
        ("0", "0 release greenflies 2", 2),
        ("0", "0 release greenflies 9", 9),
    ] {
        let settings = [("ladybird.count", "0"), ("greenfly.count", settings), ("size", "4x4")];
        let mut times = [0.0_f64; 16];
        for seed in 0..800 {
            let timeline = garden(&settings, event, EngineKind::Classic, seed);
            for (times, at) in times.iter_mut().zip(timeline.world().size().positions()) {
                *times += f64::from(timeline.world().occupant(at) == Some(Occupant::Creature(0)));
            }
        }
        let chance = f64::from(kept) / 16.0;
        let margin = 4.0 * (800.0 * chance * (1.0 - chance)).sqrt();
        assert!(
            times.iter().all(|times| (times - 800.0 * chance).abs() < margin),
            "{event}: {times:?}"
        );
    }
}

#[test]
fn a_rule_that_the_classic_engine_lacks_moves_the_world_over_whole() {
    let plain = played(garden(&[], "", EngineKind::Classic, 5), 20);
    let moved = played(garden(&[], "20 set edges wrap", EngineKind::Classic, 5), 20);
    let (plain, moved) = (plain.world(), moved.world());
    assert_eq!((moved.conditions().engine, moved.totals()), (EngineKind::General, plain.totals()));
    assert!(plain.size().positions().all(|at| plain.state(at) == moved.state(at)));
}

#[test]
fn default_worlds_that_survive_cycle_in_about_55_turns_with_a_lag_of_about_15() {
    let survivors: Vec<Vec<[f64; 2]>> = (0..400)
        .map(|seed| {
            let mut world =
                World::random(Size::new(20, 20), Population::new(100, 5), Rules::CLASSIC, seed)
                    .unwrap();
            let row = |_| {
                let now = world.population();
                world.step();
                [now.greenflies.into(), now.ladybirds.into()]
            };
            (0..=500).map(row).collect::<Vec<[f64; 2]>>()
        })
        .filter(|rows| !rows[500].contains(&0.0))
        .collect();
    let (mut periods, mut lags): (Vec<f64>, Vec<f64>) = survivors
        .iter()
        .filter_map(|rows| find_cycle(rows.len(), |row| rows[row]).and_then(Cycle::shared).ok())
        .map(|cycle| (cycle.period, cycle.lag))
        .unzip();
    periods.sort_by(f64::total_cmp);
    lags.sort_by(f64::total_cmp);
    assert!(periods.len() * 10 >= survivors.len() * 8);
    assert!((52.0..58.0).contains(&periods[periods.len() / 2]));
    assert!((13.0..17.0).contains(&lags[lags.len() / 2]));
    assert!(periods.iter().all(|period| (40.0..80.0).contains(period)));
}
