//! Screens as snapshots, driven by keys.

mod acting;
mod landscapes;
mod models;

use crossterm::event::KeyCode;
use rand::{RngExt, SeedableRng};
use ratatui::Terminal;
use ratatui::backend::TestBackend;

use ratatui::buffer::Cell;

use super::scene::Scene;
use super::state::Page;
use super::*;
use greenfly::grid::Size;
use greenfly::model::Model;
use greenfly::plot::Rgb;
use greenfly::plot::grid_image::SOIL;
use greenfly::terminal::event_loop::App;
use greenfly::terminal::input::Input;

struct Player {
    screen: GameScreen,
    terminal: Terminal<TestBackend>,
    waits_for_forecast: bool,
    _folder: tempfile::TempDir,
}

impl Player {
    fn new(side: Option<u32>, screen_size: (u16, u16), theme: Theme) -> Self {
        let garden = |side| Model { size: Size::new(side, side), ..Model::garden() };
        Self::of(side.map(garden), screen_size, theme)
    }

    fn of(model: Option<Model>, (width, height): (u16, u16), theme: Theme) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let setup = model.map(|model| Setup::new(model, 7));
        let pace = Pace { speed: 1, mode: DisplayMode::EveryGrid };
        let mut screen =
            GameScreen::new(Game::new(folder.path()).unwrap(), || (), pace, theme).unwrap();
        if let Some(setup) = setup {
            screen.start_world(Job::Start(setup.into()), pace);
        }
        let mut player = Self {
            screen,
            terminal: Terminal::new(TestBackend::new(width, height)).unwrap(),
            waits_for_forecast: true,
            _folder: folder,
        };
        player.settle();
        player
    }

    fn usual(side: Option<u32>) -> Self {
        Self::new(side, (80, 24), Theme::TrueColour)
    }

    /// Draws a frame, and says whether more will follow by themselves.
    fn frame(&mut self) -> bool {
        let screen = &mut self.screen;
        let draw = |frame: &mut ratatui::Frame| {
            screen.update(frame.area());
            screen.draw(frame);
        };
        self.terminal.draw(draw).unwrap();
        assert!(!screen.worker.has_failed(), "the worker panicked");
        let in_batch = matches!(&screen.page, Page::World(page) if page.playback.batch.is_some() && !page.playback.playing);
        screen.worker.is_busy() || (in_batch && screen.dialog.is_none())
    }

    fn scene(&self) -> &Scene {
        let Page::World(page) = &self.screen.page else { panic!("there is no world") };
        page.scene.as_ref().unwrap()
    }

    fn settle(&mut self) {
        while self.frame() || (self.waits_for_forecast && self.screen.is_forecasting()) {
            std::thread::sleep(std::time::Duration::from_millis(1));
        }
    }

    fn press(&mut self, keys: &str) -> String {
        for key in keys.chars() {
            self.screen.input(Input::Key(match key {
                '\r' => KeyCode::Enter,
                '\t' => KeyCode::Tab,
                '\x1b' => KeyCode::Esc,
                '←' => KeyCode::Left,
                '→' => KeyCode::Right,
                '↑' => KeyCode::Up,
                '↓' => KeyCode::Down,
                letter => KeyCode::Char(letter),
            }));
            self.settle();
        }
        self.text()
    }

    fn text(&self) -> String {
        let buffer = self.terminal.backend().buffer();
        let row = |cells: &[Cell]| {
            cells.iter().map(|cell| cell.symbol()).collect::<String>().trim_end().to_owned()
        };
        buffer
            .content
            .chunks(buffer.area.width.max(1).into())
            .map(row)
            .collect::<Vec<_>>()
            .join("\n")
    }
}

#[test]
fn start_screen() {
    insta::assert_snapshot!(Player::usual(None).text());
}

#[test]
fn default_world() {
    insta::assert_snapshot!(Player::usual(Some(20)).press("s150\r1\r\r"));
}

#[test]
fn help() {
    insta::assert_snapshot!(Player::usual(Some(20)).press("?"));
}

#[test]
fn large_terminal() {
    insta::assert_snapshot!(
        Player::new(Some(20), (130, 44), Theme::TrueColour).press("s150\r1\r\r")
    );
}

#[test]
fn large_world_without_colour() {
    insta::assert_snapshot!(Player::new(Some(200), (80, 24), Theme::Plain).press("s150\r1\r\r+hk"));
}

#[test]
fn custom_form_with_a_fault() {
    insta::assert_snapshot!(Player::usual(None).press("15\r6\r28\r\r"));
}

#[test]
fn two_futures_and_the_cursor() {
    insta::assert_snapshot!(Player::usual(Some(20)).press("g140\rg60\rt\r\r6\rg110\re←←"));
}

#[test]
fn a_bad_setting_is_explained_and_passes_no_turn() {
    let mut player = Player::usual(Some(20));
    assert!(player.press("S0\r").contains("must be a whole number from 1"));
    assert!(player.press("4\r2\r").contains("must be 0"));
    let screen = player.press("1\r");
    assert!(screen.contains("4 turns a step, last drawn") && screen.contains("Turn 0 "));
}

#[test]
fn the_seed_and_the_rules_follow_the_six_main_fields() {
    let screen = Player::usual(None).press("1\t\t\t\t\t\t42\t2↓9\r4\r");
    assert!(
        ["Seed  42 ", "100  2 turns    never", "5    9 turns  4 turns"]
            .iter()
            .all(|text| screen.contains(text)),
        "{screen}"
    );
}

#[test]
fn mode_0_draws_every_grid_and_mode_1_only_the_last() {
    for (mode, expected) in [(0, vec![1, 2, 3, 4]), (1, vec![4])] {
        let mut player = Player::usual(Some(20));
        player.press(&format!("s4\r{mode}\r"));
        player.screen.input(Input::Key(KeyCode::Enter));
        let mut drawn = Vec::new();
        loop {
            let more = player.frame();
            if let Page::World(page) = &player.screen.page
                && !page.image_is_stale
            {
                drawn.push(page.scene.as_ref().unwrap().turn);
            }
            if !more {
                break;
            }
        }
        drawn.dedup();
        assert_eq!(drawn, expected);
    }
}

#[test]
fn edits_and_saves_still_waiting_are_done_on_the_way_out() {
    let mut player = Player::usual(Some(20));
    // Unlike `press`, this leaves the jobs in the queue, as a busy worker would.
    "e#w".chars().for_each(|key| player.screen.on_key(KeyCode::Char(key)));
    let game = player.screen.finish().unwrap();
    assert_eq!(game.worlds.count(), 2);
    assert!(game.folder().join("Saved/World1w2-turn0.world").is_file());
}

#[test]
#[should_panic(expected = "the worker panicked")]
fn a_worker_that_panics_fails_a_test_and_does_not_hang_it() {
    let mut player = Player::usual(None);
    let game = Game::new(&player.screen.folder).unwrap();
    player.screen.worker = worker::Worker::spawn(game, || panic!("on purpose")).unwrap();
    // The worker answers the first job before it panics, and never answers the second.
    player.screen.jobs.extend([Job::Look, Job::Look]);
    player.settle();
    while !player.screen.worker.has_failed() {
        std::thread::yield_now();
    }
    player.settle();
}

#[test]
fn a_paused_game_asks_for_no_more_frames() {
    let mut player = Player::usual(Some(20));
    player.press("\r");
    while player.screen.update(player.screen.area).is_some() || player.screen.worker.is_busy() {
        assert!(!player.screen.worker.has_failed(), "the worker panicked");
        std::thread::sleep(std::time::Duration::from_millis(20));
    }
    assert!(player.press("").contains("paused"));
}

#[test]
fn no_keys_on_any_screen_size_make_it_panic() {
    let mut random = rand_xoshiro::Xoshiro256PlusPlus::seed_from_u64(1);
    let keys: Vec<char> = "\r\r\t←→↑↓?sn012+-hjklgeetfwox#.ap\x1b".chars().collect();
    for round in 0..120 {
        let size = (
            random.random_range(0..100),
            random.random_range(0..if round % 2 == 0 { 12 } else { 50 }),
        );
        let theme = [Theme::Plain, Theme::Indexed][round / 2 % 2];
        let mut player = match round % 7 {
            3 => Player::of(Some(models::hedgerow()), size, theme),
            4 => Player::of(Some(models::nine_series()), size, theme),
            5 => Player::of(Some(landscapes::woodland()), size, theme),
            6 => Player::of(Some(landscapes::epidemic()), size, theme),
            garden => Player::new(Some([1, 20, 150][garden]), size, theme),
        };
        player.waits_for_forecast = false;
        for _ in 0..25 {
            let key = keys[random.random_range(0..keys.len())];
            // Typed digits could make a world or a batch too slow for a test.
            let types_digit = key.is_ascii_digit() && player.screen.dialog.is_some();
            if !types_digit && !player.screen.leaving {
                player.press(&key.to_string());
            }
        }
        assert!(!player.screen.worker.has_failed());
    }
}
