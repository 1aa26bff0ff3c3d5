//! Whatever the programs write, they can read. Random models are played with random events, edits
//! and loads, with names and numbers at their limits. The settings come from the model's own
//! tables, so a new one is tried here too. `GREENFLY_TEST_RUNS=5000` tries more.

use std::time::{Duration, Instant};

use greenfly::formats::world_file;
use greenfly::game::{Game, SaveFormat, last_world, open_saved};
use greenfly::model::{Kind, Layer, Model, Role, SettingId};
use greenfly::simulation::{Edit, EngineKind, Setup};
use greenfly::timeline::Timeline;
use greenfly::{Position, Simulation, SimulationBuilder};
use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::folder::Folder;

const NAMES: [&str; 12] = [
    "Lynx",
    "Arctic fox",
    "Forty letters long and not one letter less",
    "Bug as big in 2",
    "St. Mark's \"fly\"",
    "50 % hybrid",
    "İSTANBUL ΣΑΣ",
    "-dash\\back",
    "@run",
    "Fly  #2",
    "Lynxes",
    "蚜虫",
];

struct Maker(Xoshiro256PlusPlus);

impl Maker {
    fn pick<T: Clone>(&mut self, items: &[T]) -> T {
        items.choose(&mut self.0).unwrap().clone()
    }

    fn name_in(&mut self, model: &Model) -> String {
        model.names().choose(&mut self.0).unwrap().to_owned()
    }

    fn value(&mut self, model: &Model, id: SettingId) -> String {
        match id.kind {
            Kind::Turns(_) | Kind::OptionalTurns => {
                self.pick(&["1", "2", "3", "8", "255", "none"]).into()
            }
            Kind::Chance => self
                .pick(&["0", "1", "0.3", "7%", "1e-300", "0.999999999999", "0+1", "[0.7, 0, 1]"])
                .into(),
            Kind::Share => self.pick(&["0", "15%", "0.5", "100%"]).into(),
            Kind::Width => self.pick(&["1", "3", "65,535"]).into(),
            Kind::Levels => self.pick(&["2", "0..15", "[0, 0, 15]"]).into(),
            Kind::Land => {
                let letters: Vec<char> =
                    model.habitats.iter().map(|habitat| habitat.letter).chain(['#']).collect();
                let rows = (0..self.0.random_range(1..4))
                    .map(|_| String::from_iter([(); 4].map(|()| self.pick(&letters))));
                rows.collect::<Vec<_>>().join("/")
            }
            Kind::Names if id.key == "order" && self.0.random() => "together".into(),
            Kind::Switch => self.pick(&["true", "false"]).into(),
            Kind::Choice(choices) => self.pick(choices).into(),
            Kind::Size => self.pick(&["1x9", "3x3", "9x7", "40x17"]).into(),
            Kind::Amount => self.pick(&["0", "1", "12.000000001%", "30%"]).into(),
            Kind::Names if id.role == Role::Record => {
                format!("{}.{}", self.name_in(model), self.pick(&["clumping", "patches", "culled"]))
            }
            Kind::Names | Kind::OptionalName => {
                let count = self.0.random_range(0..=model.species.len());
                let names = model.names().sample(&mut self.0, count);
                if names.is_empty() { "none".into() } else { names.join(", ") }
            }
            Kind::Text => {
                self.pick(&["é", "#00ff00", "A \"title\" \\ with 'marks'", &"x".repeat(400)]).into()
            }
        }
    }

    fn setting(&mut self, model: &Model, only_rules: bool) -> (SettingId, String) {
        let local_chances =
            model.habitats.len().checked_sub(1).map(|last| model.possible_local_chances(last));
        let settings = model
            .settings()
            .chain(local_chances.into_iter().flatten())
            .filter(|id| !only_rules || id.role == Role::Rule);
        let id = settings.choose(&mut self.0).unwrap();
        (id, self.value(model, id))
    }

    fn action(&mut self, model: &Model) -> String {
        let (name, (id, value)) = (self.name_in(model), self.setting(model, true));
        let habitats: Vec<&str> =
            model.habitats.iter().map(|habitat| &*habitat.name).chain(["3x2 at 1 0"]).collect();
        let [first, second] = [(); 2].map(|()| self.pick(&habitats));
        let place = self.pick(&[String::new(), format!(" in {first}")]);
        match self.0.random_range(0..8) {
            0 => format!("cull {name} {}{place}", self.pick(&["0", "2", "1,000,000,000", "50 %"])),
            1 => format!("cull all {}{place}", self.pick(&["1", "10%"])),
            2 => format!("release {name} {}{place}", self.pick(&["1", "5", "1000000000"])),
            3 => format!("mark {name} {}{place}", self.pick(&["2", "50%"])),
            4 => format!("convert {first} {second} {}", self.pick(&["2", "50%"])),
            _ => format!("set {}\t{value}", model.setting_name(id)),
        }
    }

    /// Adds events that the model accepts, and sometimes as many as it can have.
    fn events(
        &mut self,
        mut builder: SimulationBuilder,
        model: &Model,
        now: u64,
    ) -> SimulationBuilder {
        if self.0.random_bool(0.05) {
            let events = (0..1000).map(|index| format!("{} cull all 0;", now + index % 3));
            return builder.event(&events.collect::<String>());
        }
        for _ in 0..self.0.random_range(0..6) {
            let first = now + self.0.random_range(0..8);
            let range = self.pick(&["", "..", "..:3", "..1000000000:999999999", "..40:2"]);
            let name = self.pick(&["", "", " as Winter", " as \"Dry\" as dust in June"]);
            let text = format!("{first}{range} {}{name}", self.action(model));
            if model.parse_events(&text, &mut Vec::new()).is_ok() {
                builder = builder.event(&text);
            }
        }
        builder
    }

    fn model(&mut self) -> Model {
        let mut text = format!("size = '9x7'\n{}", self.pick(&["", "[plants]\nregrow = 3\n"]));
        let count = self.0.random_range(1..=8);
        for name in NAMES.sample(&mut self.0, count) {
            let name: String = name.chars().take(40).collect();
            text += &format!("[[species]]\nname = '''{name}'''\ncount = 3\nbreed = 3\n");
        }
        for name in ["Open field", "Hedge in bloom", "\"Wet\" as ever"]
            .iter()
            .take(self.0.random_range(0..4))
        {
            text += &format!("[[habitats]]\nname = '{name}'\n");
        }
        if self.0.random_bool(0.2) {
            let letter = Model::from_toml(&text).unwrap().species[0].letter;
            text = format!("map = '''\n{}'''\n{text}", format!("..#{letter}.....\n").repeat(7));
        }
        let mut model = match self.0.random_range(0..4) {
            0 => Model::preset(self.pick(&["garden", "garden", "waves", "meadow"])).unwrap(),
            _ => Model::from_toml(&text).unwrap(),
        };
        for _ in 0..self.pick(&[0, 2, 20 * count]) {
            let (id, value) = self.setting(&model, false);
            // A value that is refused must leave the model as it was, which the saves then show.
            let _ = model.set(&model.setting_name(id), &value);
        }
        model
    }

    fn edit(&mut self, model: &Model) -> Option<Edit> {
        let at = Position::new(
            self.0.random_range(..model.size.width),
            self.0.random_range(..model.size.height),
        );
        Some(match self.0.random_range(0..4) {
            0 => {
                let layer = self.pick(&Layer::ALL);
                Edit::Cells(layer, vec![(at, self.0.random_range(layer.widest_range(model)?))])
            }
            1 => Edit::Rules(
                model.rule_changes(&model.with_values(&[self.setting(model, true)]).ok()?),
            ),
            _ => Edit::Act(model.parse_action(&self.action(model)).ok()?),
        })
    }

    fn changes_on_loading(&mut self, setup: Setup) -> SimulationBuilder {
        let (model, now) = (setup.model().clone(), setup.first_turn());
        let mut builder = self.events(Simulation::builder().saved(setup), &model, now);
        let (id, value) = self.setting(&model, true);
        if model.with_values(&[(id, value.clone())]).is_ok() {
            builder = builder.set(&model.setting_name(id), value);
        }
        match self.0.random_range(0..6) {
            0 => builder.seed(u64::MAX),
            1 => builder.engine(EngineKind::General),
            2 => builder.measure(&format!("{}.largest_patch", self.name_in(&model))),
            _ => builder,
        }
    }
}

fn go_to(game: &mut Game, turn: u64) {
    game.go_towards(turn, Instant::now() + Duration::from_secs(600)).unwrap();
}

/// The file must give the same world, both by its stored grid and by being played again.
fn assert_opens_as(path: &std::path::Path, timeline: &Timeline) -> Setup {
    let (stored, _) = world_file::read(std::fs::File::open(path).unwrap()).unwrap();
    let (world, grid) = (timeline.world(), stored.grid.as_ref().unwrap());
    assert!(world.size().positions().all(|at| world.state(at) == grid.state(at)));
    assert_eq!(stored.start.model.title, world.model().title);
    assert_eq!(stored.shortfalls, timeline.saved(false).shortfalls);
    let bits = |values: &[f64]| values.iter().map(|value| value.to_bits()).collect::<Vec<_>>();
    assert_eq!(bits(&stored.measured), bits(timeline.log().measured.up_to(world.turn())));
    open_saved(path).unwrap()
}

#[test]
fn every_save_opens_and_every_replay_line_gives_its_table() {
    let cases = std::env::var("GREENFLY_TEST_RUNS").map_or(60, |cases| cases.parse().unwrap());
    for case in 0..cases {
        println!("case {case}");
        let (mut maker, folder) = (Maker(Xoshiro256PlusPlus::seed_from_u64(case)), Folder::new());
        let model = maker.model();
        assert_eq!(Model::from_toml(&model.to_toml()).as_ref(), Ok(&model));
        let mut builder =
            maker.events(Simulation::builder().model(model.clone()).seed(case), &model, 0);
        let mut game = Game::new(&folder.path("output")).unwrap();
        for _ in 0..3 {
            let setup = builder.setup().unwrap();
            let first_turn = setup.first_turn();
            game.worlds.start(Timeline::new(setup, 1).unwrap().with_checkpoints());
            go_to(&mut game, first_turn);
            for _ in 0..maker.0.random_range(0..4) {
                let turn = game.current().unwrap().turn() + maker.0.random_range(0..6);
                go_to(&mut game, turn.saturating_sub(1));
                let edit = maker.edit(game.current().unwrap().model());
                // Only a release into a full grid is refused.
                let refusal = edit.and_then(|edit| game.worlds.edit(edit).err());
                assert!(refusal.is_none_or(|error| error.to_string().contains("no empty cell")));
            }
            let turn = game.current().unwrap().turn() + maker.0.random_range(0..6);
            go_to(&mut game, turn);
            game.write_everything().unwrap();
            game.remember_world();
            assert_opens_as(&last_world(game.folder()), game.current().unwrap());
            let setup =
                assert_opens_as(&game.save(SaveFormat::World).unwrap(), game.current().unwrap());
            builder = maker.changes_on_loading(setup);
        }
        folder.assert_replays("output", 1);
    }
}
