//! What every screen does with its terminal: job control, pastes and `TERM=dumb`.

use crate::folder::{Folder, eventually, send_signal};
use crate::terminal::{ESC, Terminal, command, paste, shell};

/// Each screen's program and arguments, and the text that it draws last. The game's keys come
/// before its world, so there it is the panel's bottom corner.
const SCREENS: [(&str, &str, &str); 3] = [
    ("greenfly", "--seed 1", "╯╰────────────────────────────────────╯"),
    ("life", "--size 9x9", "Esc exit"),
    ("csv2graph", "a.csv", "close all"),
];

fn folder_with_a_table() -> Folder {
    let folder = Folder::new();
    folder.write("a.csv", "TimeStep,Greenfly,Ladybird\n0,9,2\n1,7,3\n2,4,5\n");
    folder
}

#[test]
fn a_suspended_screen_gives_the_terminal_back_and_returns_whole() {
    for (name, arguments, text) in SCREENS {
        let folder = folder_with_a_table();
        let pause = "echo \"pause $n\"; read line; n=$((n + 1)); fg";
        let script = format!("set -m; n=0; \"$0\" {arguments}; {pause}; {pause}; {pause}");
        let mut terminal = Terminal::spawn(shell(&folder, name, &script), text);
        let shown = |terminal: &Terminal| {
            terminal
                .screen()
                .contents()
                .lines()
                .map(|line| line.trim_end().to_owned())
                .collect::<Vec<_>>()
        };
        let (job, before) = (terminal.foreground_job(), shown(&terminal));
        for (round, signal) in [None, Some(libc::SIGTSTP), None].into_iter().enumerate() {
            match signal {
                Some(signal) => send_signal(job, signal),
                None => terminal.send("\x1a"),
            }
            terminal.expect(&format!("pause {round}"));
            terminal.assert_restored();
            assert!(terminal.is_cooked());
            terminal.press("\r", text);
            eventually(|| shown(&terminal) == before);
            assert_eq!(shown(&terminal), before, "{name}");
            assert!(!terminal.is_cooked() && terminal.screen().bracketed_paste());
        }
        terminal.leave();
    }
}

#[test]
fn a_screen_that_is_stopped_without_warning_takes_the_terminal_again() {
    let folder = Folder::new();
    let script = "set -m; \"$0\"; stty sane; echo scribble; read line; fg";
    let mut life = Terminal::spawn(shell(&folder, "life", script), "Esc exit");
    send_signal(life.foreground_job(), libc::SIGSTOP);
    life.expect("scribble");
    life.send("\r");
    assert!(eventually(|| !life.is_cooked() && !life.screen().contents().contains("scribble")));
    life.press("\r", "Generation 1");
    life.leave();
}

#[test]
fn killing_a_suspended_workbench_keeps_its_drawing() {
    let folder = Folder::new();
    let script = "set -m; \"$0\"; kill %1; bg; read line";
    let mut life = Terminal::spawn(shell(&folder, "life", script), "Esc exit");
    life.press("ex", "Population 1");
    life.press("\x1a", "Drawing1.rle");
    assert!(folder.path("output/Saved/Drawing1.rle").is_file());
    life.assert_restored();
}

#[test]
fn ctrl_z_does_not_freeze_a_screen_that_has_no_shell_to_return_to() {
    let folder = Folder::new();
    let mut life = Terminal::open(&folder, "life", "Esc exit");
    life.press("\x1a\r", "Generation 1");
    life.leave();
}

#[test]
fn the_graph_viewer_ignores_a_paste() {
    let folder = folder_with_a_table();
    folder.write("b.csv", folder.read("a.csv"));
    let mut graphs = Terminal::open(&folder, "csv2graph a.csv b.csv", "1 of 2");
    assert!(graphs.screen().bracketed_paste());
    graphs.press(&(paste("quick fox\r") + ESC), "2 of 2");
    graphs.signal(libc::SIGQUIT);
    graphs.assert_exits(131);
}

#[test]
fn a_dumb_terminal_gets_a_message_and_no_screen() {
    let folder = folder_with_a_table();
    for (line, advice, status) in [
        ("greenfly", "`greenfly run`", 2),
        ("life", "`life run --help`", 2),
        ("csv2graph a.csv", "saved but not shown", 0),
    ] {
        let mut command = command(&folder, line);
        command.env("TERM", "dumb");
        let mut terminal = Terminal::spawn(command, advice);
        terminal.expect("TERM is \"dumb\"");
        terminal.assert_exits(status);
    }
    assert!(folder.bytes("a.png").starts_with(b"\x89PNG"));
}

#[test]
fn sigquit_stops_a_run_with_its_files_complete() {
    let folder = Folder::new();
    let line = "greenfly run --size 300x300 --ladybirds 0 --keep-going --turns 100000000";
    let mut run = folder.command(line).spawn().unwrap();
    let table = folder.path("output/Table1w1.csv");
    assert!(eventually(|| table.metadata().is_ok_and(|file| file.len() > 100)));
    send_signal(run.id(), libc::SIGQUIT);
    assert_eq!(run.wait().unwrap().code(), Some(131));
    folder.assert_replays("output", 1);
}

#[test]
fn a_phase_plot_shows_its_way_round() {
    let folder = Folder::new();
    let rows = (0..40).map(|turn| {
        let (sine, cosine) = (f64::from(turn) / 6.0).sin_cos();
        format!("{turn},{:.0},{:.0}\n", 50.0 + 40.0 * cosine, 50.0 + 40.0 * sine)
    });
    folder.write("a.csv", format!("TimeStep,Greenfly,Ladybird\n{}", rows.collect::<String>()));
    let mut graphs = Terminal::open(&folder, "csv2graph --kind phase a.csv", "close all");
    let screen = graphs.screen().contents();
    // The path goes anticlockwise, so it goes left along the top and right along the bottom.
    assert!(screen.rfind('◄').unwrap() < screen.find('►').unwrap(), "{screen}");
    graphs.leave();
}
