//! Any sequence of steps, rewinds, edits, saves and loads leaves Tables that replay.

use std::path::Path;
use std::time::{Duration, Instant};

use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::*;
use crate::formats::table::TableKind;
use crate::grid::{Position, Size};
use crate::model::{CellState, Model, Occupant, PRESETS, Totals};
use crate::simulation::{Conditions, Edit, Setup, WorldState};
use crate::timeline::Timeline;

fn contents(world: &WorldState) -> (Vec<CellState>, Vec<String>, Totals) {
    let model = world.model();
    let states = world.size().positions().map(|at| world.state(at));
    (
        states.collect(),
        model
            .settings()
            .filter(|id| id.key != "count" && id.role != crate::model::Role::Label)
            .map(|id| model.value(id))
            .collect(),
        world.totals(),
    )
}

fn never() -> Instant {
    Instant::now() + Duration::from_secs(3600)
}

fn shown(game: &Game) -> &WorldState {
    game.current().unwrap().world()
}

fn open(path: &Path) -> Timeline {
    let setup = open_saved(path).unwrap();
    let turn = setup.first_turn();
    let mut timeline = Timeline::new(setup, 1).unwrap().with_checkpoints();
    timeline.go_towards(turn, &|| false).unwrap();
    timeline
}

fn any_edit(model: &Model, random: &mut Xoshiro256PlusPlus) -> Edit {
    let at = Position::new(
        random.random_range(0..model.size.width),
        random.random_range(0..model.size.height),
    );
    let name = model.name(random.random_range(0..model.species.len()));
    let act = |text: String| Edit::Act(model.parse_action(&text).unwrap());
    match random.random_range(0..20) {
        0..5 => Edit::Rules(
            model.timers().map(|id| (id, random.random_range(1..12).to_string())).collect(),
        ),
        5 => act("set edges wrap".to_owned()),
        6 => act(format!("cull {name} 30%")),
        7 => act(format!("release {name} 4")),
        8 => Edit::plant(at, random.random()),
        _ => Edit::occupant(
            at,
            Occupant::from_code(random.random_range(0..=model.species.len() as u8 + 1)),
        ),
    }
}

#[test]
fn whatever_the_player_does_every_table_replays() {
    for seed in 0..30 {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
        let folder = tempfile::tempdir().unwrap();
        let mut game = Game::new(folder.path()).unwrap();
        let size = [Size::new(6, 5), Size::new(20, 20), Size::new(41, 37)][seed as usize % 3];
        let mut model = PRESETS[seed as usize % PRESETS.len()].model_of_size(size);
        model.keep_going = seed % 2 == 0;
        if seed % 4 == 3 {
            let text = format!(
                "0..300:40 release {0} 3; 25 cull all 50%; 70 set {0}.lifespan 9",
                model.name(0)
            );
            model.clone().parse_events(&text, &mut model.events).unwrap();
        }
        let setup = Setup { conditions: Conditions::new(model, seed), saved: None };
        game.worlds.start(Timeline::new(setup.clone(), 1).unwrap().with_checkpoints());
        // What the world in play looked like, at the turns where it was seen.
        let mut seen = std::collections::BTreeMap::new();
        let mut saves = Vec::new();
        for _ in 0..40 {
            let turn = shown(&game).turn();
            match random.random_range(0..10) {
                0..3 => game.go_towards(turn + random.random_range(1..70), never()).unwrap(),
                3..5 => game
                    .go_towards(
                        seen.keys().copied().nth(random.random_range(0..=seen.len())).unwrap_or(0),
                        never(),
                    )
                    .unwrap(),
                5..8 => {
                    match game.worlds.edit(any_edit(&shown(&game).model().clone(), &mut random)) {
                        Ok(_) => drop(seen.split_off(&turn)),
                        Err(error) => assert!(error.to_string().contains("no empty cell")),
                    }
                }
                8 => saves.push((game.save(SaveFormat::World).unwrap(), turn, seen.clone())),
                _ if saves.is_empty() => {}
                _ => {
                    let (path, turn, then) = &saves[random.random_range(0..saves.len())];
                    game.worlds.start(open(path));
                    seen = then.clone();
                    seen.split_off(&(turn + 1));
                }
            }
            let now = contents(shown(&game));
            assert!(*seen.entry(shown(&game).turn()).or_insert(now.clone()) == now, "seed {seed}");
            game.write().unwrap();
        }
        game.worlds.finish();
        game.write().unwrap();
        for (index, log) in game.worlds.finished.iter().enumerate() {
            let mut again = Game::new(&folder.path().join("again")).unwrap();
            let start = folder.path().join(format!("Start1w{}.world", index + 1));
            again.worlds.start(if index == 0 {
                Timeline::new(setup.clone(), 1).unwrap()
            } else {
                open(&start)
            });
            again.go_towards(log.history.turns(), never()).unwrap();
            again.write().unwrap();
            let [ours, theirs] =
                [&game.tables(TableKind::Counts)[index], &again.tables(TableKind::Counts)[0]]
                    .map(|table| std::fs::read(table).unwrap());
            assert!(
                ours == theirs && shown(&again).totals() == log.totals,
                "seed {seed}, world {}",
                index + 1
            );
        }
    }
}

#[test]
fn only_a_games_own_names_have_its_number() {
    for name in [
        "Information12.txt",
        "Table12w3.csv",
        "table12w3.CSV",
        "Measures12w3.csv",
        "Start12w1.world",
    ] {
        assert_eq!(game_number(name), Some(12), "{name}");
    }
    for name in ["start2025.png", "start2025.txt", "Table2025.csv", "Information1 copy.txt"] {
        assert_eq!(game_number(name), None, "{name}");
    }
}
