//! Going back, changing the world and saving, by key and by mouse.

use crate::folder::{Folder, read_gif, read_png, values};
use crate::terminal::{ESC, LEFT, RIGHT, Terminal, click, mouse};

const GAME: &str = "greenfly --preset steady-cycles --seed 2";

#[test]
fn going_back_and_forward_changes_nothing() {
    let folder = Folder::new();
    let mut game = Terminal::open(&folder, GAME, "Turn 0 ");
    game.press("g180\r", "Turn 180 ");
    let table = folder.read("output/Table1w1.csv");
    game.press(&LEFT.repeat(3), "Turn 177 of 180");
    game.press("\x1b[H", "Turn 0 of 180");
    game.press(&click(0, 68, 15), "Turn 100 of 180");
    game.press(&format!("{RIGHT}\x1b[F"), "Turn 180 ─");
    game.leave();
    assert_eq!((folder.read("output/Table1w1.csv"), folder.list("output").len()), (table, 2));
}

#[test]
fn several_changes_at_one_turn_make_one_new_world_with_the_shared_past() {
    let folder = Folder::new();
    let mut game = Terminal::open(&folder, GAME, "Turn 0 ");
    game.press("g80\r", "Turn 80 ");
    let old = folder.read("output/Table1w1.csv");
    game.press("g30\r", "Turn 30 of 80");
    game.press("t\r\r\re", "Cell 10,10");
    game.expect("World 1");
    game.press(&format!("#{RIGHT}.x"), "a ladybird; breeds in 12 turns, starves in 2 turns");
    game.close("Cell 11,10");
    game.press("t\r\r5\r", "12        5");
    game.expect("forked at 30; world 1 is dim");
    game.press("g50\r", "Turn 50 ");
    game.leave();

    let report = folder.read("output/Information1.txt");
    assert_eq!(values(&report, "Came from"), ["world 1, at turn 30"]);
    assert_eq!(
        values(&report, "What changed"),
        ["ladybird starving time from 2 to 5; 1 ladybird placed; 1 rock placed"]
    );
    assert_eq!(folder.read("output/Table1w1.csv"), old);
    assert!(folder.read("output/Table1w2.csv").lines().take(31).eq(old.lines().take(31)));
    folder.assert_replays("output", 1);
}

#[test]
fn the_mouse_looks_paints_and_removes_and_revives_a_stopped_world() {
    let folder = Folder::new();
    folder.write("map.txt", format!("o{}", format!("{}\n", ".".repeat(19)).repeat(20)));
    let mut game = Terminal::open(&folder, "greenfly --map map.txt", "There are no ladybirds.");
    game.press(&click(0, 2, 2), "Cell 0,0: a greenfly; breeds in 3 turns");
    game.press(&(mouse(0, 4, 5) + &mouse(32, 13, 5)), "Ladybirds  5");
    game.press(&click(2, 8, 5), "Cell 3,3: empty");
    game.expect("· x x · x x ·");
    game.press("\r", "Turn 1 ");
    game.close("Cell 3,3");
    game.leave();
    assert_eq!(folder.read("output/Table1w2.csv"), "TimeStep,Greenfly,Ladybird\n0,1,4\n1,1,4\n");
    folder.assert_replays("output", 1);
}

#[test]
fn the_wheel_zooms_and_dragging_pans() {
    let folder = Folder::new();
    let mut game = Terminal::open(&folder, "greenfly --size 120x120", "3x3 cells a dot");
    game.press(&mouse(64, 2, 2), "2x2 cells a dot, from 0,0");
    game.press(&(mouse(0, 20, 10) + &mouse(32, 15, 8)), "from 10,8");
    game.leave();
}

#[test]
fn a_world_is_saved_listed_opened_and_offered_next_time() {
    let folder = Folder::new();
    let mut game = Terminal::open(&folder, GAME, "Turn 0 ");
    game.press("f", "There are none yet");
    game.close("There are none yet");
    game.press("g25\rw", "Saved output/Saved/World1w1-turn25.world");
    game.press("W", "turn25-2.world");
    game.press("g70\r", "Turn 70 ");
    game.press("f\r", "World 2");
    game.press(LEFT, "Turn 24 of 25");
    game.press("g60\r", "Turn 60 ");
    game.leave();

    let mut game = Terminal::open(&folder, "greenfly", "Last world");
    game.press("7", "Turn 60 ");
    game.press("g70\r", "Turn 70 ");
    game.leave();
    assert_eq!(folder.read("output/Table2w1.csv"), folder.read("output/Table1w1.csv"));
    (1..=2).for_each(|game| folder.assert_replays("output", game));
}

#[test]
fn a_damaged_saved_world_is_explained() {
    let folder = Folder::new();
    folder.write("bad.world", "GREENFLY");
    let mut game = Terminal::open(&folder, "greenfly", "Default world");
    game.press("f\r", "bad.world: it is cut short");
    game.press("3", "Watch: Hardy ladybirds");
    game.leave();
}

#[test]
fn pictures_and_recordings_are_kept_even_on_exit() {
    let folder = Folder::new();
    let mut game =
        Terminal::open(&folder, &format!("{GAME} --speed 6 --display-mode 1"), "Turn 0 ");
    game.press("c", "Saved output/Snapshots/World1w1-turn0.png");
    game.press("r", "recording");
    game.press("\r", "Turn 6 ");
    game.press("R", "Saved output/Recordings/World1w1-turn0.gif");
    game.press("r", "recording");
    game.press(RIGHT, "Turn 7 ");
    game.send(ESC);
    game.assert_exits(0);
    assert_eq!(read_png(&folder.bytes("output/Snapshots/World1w1-turn0.png")).0, 800);
    assert_eq!(
        [0, 6].map(|turn| read_gif(
            &folder.bytes(&format!("output/Recordings/World1w1-turn{turn}.gif"))
        )
        .1),
        [7, 2]
    );
}
