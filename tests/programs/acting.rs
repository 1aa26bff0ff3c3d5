//! Culling, releasing and forecasting in the game, and other models on its screen.

use crate::folder::{Folder, csv_rows, read_png, values};
use crate::terminal::{RIGHT, Terminal};

#[test]
fn the_a_key_starts_a_new_world_whose_table_is_that_of_the_same_event() {
    let folder = Folder::new();
    let mut game = Terminal::open(&folder, "greenfly --preset steady-cycles --seed 2", "Turn 0 ");
    game.press("g30\r", "Turn 30 ");
    game.press("arelease wolves 3\r", "'wolves'");
    game.press("release ladybirds 3\r", "Released 3 ladybirds; this is world 2.");
    game.expect("▲ turn 30: release ladybirds 3");
    game.press("g60\r", "Turn 60 ");
    game.leave();
    folder.assert_replays("output", 1);
    assert_eq!(
        values(&folder.read("output/Information1.txt"), "Came from"),
        ["world 1, at turn 30"]
    );

    let mut run = folder.command("greenfly run --preset steady-cycles --seed 2 --turns 60");
    run.args(["--output", "run", "--event", "30 release ladybirds 3"]);
    assert!(run.output().unwrap().status.success());
    assert_eq!(folder.read("output/Table1w2.csv"), folder.read("run/Table1w1.csv"));
}

#[test]
fn keys_work_while_a_long_forecast_runs_and_it_changes_no_table() {
    let folder = Folder::new();
    let mut game = Terminal::open(&folder, "greenfly --size 2000x2000 --seed 1", "Turn 0 ");
    game.press("p", "Forecast");
    game.press(RIGHT, "Turn 1 ");
    game.press(RIGHT, "Turn 2 ");
    game.leave();
    folder.succeed("greenfly run --size 2000x2000 --seed 1 --turns 2 --output run");
    assert_eq!(folder.read("output/Table1w1.csv"), folder.read("run/Table1w1.csv"));
}

#[test]
fn key_8_starts_a_model_file_from_the_current_folder() {
    let folder = Folder::new();
    folder.write("pond.toml", "[[species]]\nname = 'Newt'\ncount = 7\nbreed = 9\n");
    let mut game = Terminal::open(&folder, "greenfly", "More worlds");
    game.press("8", "pond.toml");
    game.press("\r", "n Newts 7");
    game.leave();
    assert_eq!(csv_rows(&folder.read("output/Table1w1.csv"))[0]["Newt"], "7");
}

#[test]
fn a_picture_has_drawings_and_a_key_that_changes_with_the_turn() {
    let folder = Folder::new();
    folder.write("map.txt", "o#\n##\n");
    let picture = |turn: u32| {
        folder.succeed(&format!(
            "greenfly run --map map.txt --keep-going --turns {turn} --save {turn}.png"
        ));
        read_png(&folder.bytes(&format!("{turn}.png")))
    };
    let ((width, first), (_, second)) = (picture(0), picture(1));
    let ((grid, key), (same_grid, later_key)) =
        (first.split_at(width * width), second.split_at(width * width));
    assert!(grid == same_grid && key != later_key);
    let greenfly = grid.iter().filter(|&&pixel| pixel == [0, 158, 115]).count();
    assert!((width * width / 40..width * width / 12).contains(&greenfly), "{greenfly}");
    assert!(key.contains(&[213, 94, 0]), "the key has a ladybird, though the grid has none");
}

#[test]
fn a_release_into_a_full_grid_is_refused() {
    let folder = Folder::new();
    let mut game = Terminal::open(&folder, "greenfly --greenflies 399 --ladybirds 1", "Turn 0 ");
    game.press("arelease ladybirds 3\r", "no empty cell");
    game.leave();
    assert!(!folder.path("output/Table1w2.csv").exists());
}

#[test]
fn a_repeated_event_that_was_stopped_after_one_turn_is_saved() {
    let folder = Folder::new();
    let ran = folder.shell(
        "greenfly run --seed 1 --event '10..100:10 cull all 20%' --turns 15 --save a.world && \
         greenfly run --load a.world --event none --turns 30 --save b.world",
    );
    assert_eq!(ran.status, 0);
    folder.succeed("greenfly run --load b.world --turns 30");
    assert_eq!(folder.read("output/Table3w1.csv"), folder.read("output/Table2w1.csv"));
}

#[test]
fn founders_that_are_all_culled_have_died_out() {
    let folder = Folder::new();
    let ran = folder.shell(
        "greenfly sweep --runs 5 --turns 9 --seed 1 --event '0 cull all 90%' --vary ladybirds=0,2",
    );
    assert_eq!(ran.status, 0);
    let summary = csv_rows(&folder.read("output/summary.csv"));
    let shares = summary.iter().map(|row| row["extinct_share"].parse::<f64>().unwrap());
    assert_eq!(Vec::from_iter(shares), [0.0, 1.0]);
    assert_eq!(summary[1]["median_turns"], "0");
}
