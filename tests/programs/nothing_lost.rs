//! Files that vanish or belong to others, memory that runs out, and commands that are pasted.

use crate::folder::{Folder, Ran, SET_BY_CARGO, eventually, send_signal, values};
use crate::terminal::Terminal;

#[test]
fn a_game_whose_number_was_taken_moves_to_a_new_one() {
    let folder = Folder::new();
    let mut game = Terminal::open(&folder, "greenfly --seed 1", "Turn 0");
    game.press("\r\r", "Turn 2");
    assert!(eventually(|| folder.read_so_far("output/Information1.txt").contains("--turns 2")));
    std::fs::remove_dir_all(folder.path("output")).unwrap();
    folder.succeed("greenfly run --seed 2 --turns 30");
    let theirs =
        || ["Information1.txt", "Table1w1.csv"].map(|name| folder.read(&format!("output/{name}")));
    let before = theirs();
    game.leave();
    assert_eq!(theirs(), before);
    assert_eq!(values(&folder.read("output/Information2.txt"), "Turns"), ["2"]);
    folder.assert_replays("output", 2);
}

#[test]
fn an_earlier_worlds_table_is_written_again() {
    let folder = Folder::new();
    let mut game = Terminal::open(&folder, "greenfly --seed 1", "Turn 0");
    game.press("\rn", "Default world");
    game.press("0", "World 2");
    std::fs::remove_file(folder.path("output/Table1w1.csv")).unwrap();
    game.leave();
    folder.assert_replays("output", 1);
}

#[test]
fn many_worlds_get_a_short_summary_whose_command_works() {
    let folder = Folder::new();
    let mut game = Terminal::open(&folder, "greenfly --seed 1", "Turn 0");
    game.press(&"n0".repeat(9), "World 10");
    game.leave();
    game.expect("Wrote 10 Tables");
    game.expect("csv2graph output/Table1w*.csv");
}

#[test]
fn the_next_run_removes_a_killed_recordings_draft() {
    let folder = Folder::new();
    let hidden = || {
        let names =
            std::fs::read_dir(folder.path("")).unwrap().map(|entry| entry.unwrap().file_name());
        names.filter(|name| name.to_string_lossy().starts_with(".greenfly-")).count()
    };
    let record = "greenfly run --keep-going --ladybirds 0 --record a.gif --turns";
    let mut child = folder.command(&format!("{record} 1000000")).spawn().unwrap();
    assert!(eventually(|| folder.read_so_far("output/Table1w1.csv").lines().count() > 2));
    send_signal(child.id(), 9);
    child.wait().unwrap();
    assert_eq!(hidden(), 1);
    folder.succeed(&format!("{record} 1"));
    assert_eq!(hidden(), 0);
}

#[test]
#[cfg(target_os = "linux")]
fn printed_commands_work_for_any_name() {
    for name in ["-dash", "\"$(printf 'caf\\351')\"", "\"$(printf 'a\\342\\200\\256b')\""] {
        let folder = Folder::new();
        folder.write("-m.txt", "o.x.\n....\n");
        let ran = folder.shell(&format!("greenfly run --map=-m.txt --output={name}"));
        assert!(!ran.out.contains('\u{202e}') && !ran.err.contains('\u{202e}'));
        let sweep = folder
            .shell("greenfly sweep --map=-m.txt --runs 1 --output s && cat s/report.html")
            .out;
        let sweep =
            sweep.lines().find_map(|line| line.strip_prefix("<pre>")?.strip_suffix("</pre>"));
        let sweep = format!("cd s && {}", sweep.unwrap());
        let graphs = values(&ran.err, "To draw the graphs")[0];
        for command in [graphs, values(&ran.out, "Replay")[0], sweep.as_str()] {
            let again = folder.shell(&format!("rm -rf output; {command}"));
            assert_eq!(again.status, 0, "{command}: {}", again.err);
        }
    }
}

#[test]
fn a_closed_pipe_hides_no_failure() {
    let folder = Folder::new();
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let output = folder.command("csv2graph --stats none.csv").stdout(writer).output().unwrap();
    assert_eq!(output.status.code(), Some(1));
}

#[test]
#[cfg(target_os = "linux")]
fn a_history_that_fills_the_memory_ends_with_its_files_whole() {
    let folder = Folder::new();
    let world = "--size 2x1 --greenflies 1 --ladybirds 0 --keep-going --threads 1";
    let ran = folder.shell(&format!("ulimit -v 50000; greenfly run {world} --turns 1000000000"));
    assert!(ran.status == 1 && ran.err.contains("history cannot go beyond"), "{}", ran.err);
    let turns = values(&folder.read("output/Information1.txt"), "Turns")[0].to_owned();
    assert!(folder.read("output/Table1w1.csv").ends_with(&format!("\n{turns},2,0\n")));
}

#[test]
#[cfg(target_os = "linux")]
fn a_sweep_takes_the_threads_that_fit_and_a_refused_one_leaves_nothing() {
    let folder = Folder::new();
    let sweep = "ulimit -v 250000; greenfly sweep --runs 2 --turns 0 --threads 2 --size";
    let ran = folder.shell(&format!("{sweep} 20000x20000"));
    assert!(ran.status == 1 && ran.err.contains("MB of memory") && folder.list("").is_empty());
    let ran = folder.shell(&format!("{sweep} 11000x11000 --greenflies 9 --ladybirds 1"));
    assert_eq!(ran.status, 0, "{}", ran.err);
}

#[test]
fn under_cargo_run_the_graph_command_needs_no_install() {
    for (package, start) in [
        ("greenfly", "cargo run --release --bin csv2graph -- output"),
        ("another-project", "csv2graph output"),
    ] {
        let folder = Folder::new();
        let ran = Ran::of(folder.command("greenfly run --turns 1").env(SET_BY_CARGO, package));
        assert!(values(&ran.err, "To draw the graphs")[0].starts_with(start), "{}", ran.err);
        assert!(values(&ran.out, "Replay")[0].starts_with("greenfly run "), "{}", ran.out);
    }
}
