use crate::folder::{Folder, csv_rows, read_gif, read_png, values};

const SAMPLE: &[u8] = include_bytes!("../samples/version-1.world");

#[test]
fn a_loaded_world_goes_on_as_if_never_stopped() {
    for world in [
        "--preset corridors",
        "--size 90x70 --greenfly-breed 5 --ladybird-breed 40 --ladybird-starve 17",
    ] {
        let folder = Folder::new();
        let straight = folder
            .succeed(&format!("greenfly run {world} --seed 4 --turns 150 --save straight.world"));
        folder.succeed(&format!("greenfly run {world} --seed 4 --turns 61 --save half.world"));
        let resumed =
            folder.succeed("greenfly run --load half.world --turns 150 --save half.world");
        assert_eq!(folder.read("output/Table1w1.csv"), folder.read("output/Table3w1.csv"));
        assert!(folder.bytes("straight.world") == folder.bytes("half.world"));
        assert_eq!(values(&straight, "Meals"), values(&resumed, "Meals"));
        folder.assert_replays("output", 3);
    }
}

#[test]
fn flags_change_a_loaded_world_from_its_turn_on_and_a_sweep_tries_many_futures() {
    let folder = Folder::new();
    folder.succeed("greenfly run --size 30x30 --seed 4 --turns 40 --save a.world");
    let report = folder.succeed("greenfly run --load a.world --ladybird-starve 5 --turns 90");
    assert_eq!(values(&report, "Came from"), ["the saved world a.world, at turn 40"]);
    assert_eq!(values(&report, "What changed"), ["ladybird starving time from 3 to 5"]);
    assert!(folder.read("output/Table2w1.csv").starts_with(&folder.read("output/Table1w1.csv")));
    folder.assert_replays("output", 2);

    folder.succeed("greenfly sweep --load a.world --runs 3 --turns 90");
    let runs = csv_rows(&folder.read("output/runs.csv"));
    assert_ne!(runs[0]["mean_greenflies"], runs[1]["mean_greenflies"]);
    let again = folder
        .succeed(&format!("greenfly run --load a.world --seed {} --turns 90", runs[2]["seed"]));
    assert_eq!(values(&again, "Final greenflies"), [&runs[2]["final_greenflies"]]);
}

/// The sample must open, whole, for good. Never write it afresh.
#[test]
fn version_1_opens() {
    let folder = Folder::new();
    folder.write("old.world", SAMPLE);
    let report = folder.succeed("greenfly run --load old.world --turns 0 --save map.txt");
    assert_eq!(folder.read("map.txt"), include_str!("../samples/version-1.txt"));
    assert_eq!(folder.read("output/Table1w1.csv"), include_str!("../samples/version-1.csv"));
    assert_eq!(
        [values(&report, "Seed"), values(&report, "Greenflies breed")],
        [["77"], ["after 4 turns"]]
    );
    folder.assert_replays("output", 1);
}

#[test]
fn a_cut_damaged_or_newer_file_is_refused() {
    let folder = Folder::new();
    let changed = |at: usize| [&SAMPLE[..at], &[SAMPLE[at] ^ 3], &SAMPLE[at + 1..]].concat();
    for (bytes, message) in [
        (SAMPLE[..50].to_vec(), "cut short"),
        (changed(50), "checksum"),
        (
            [&SAMPLE[..8], &[4], &SAMPLE[9..]].concat(),
            "version 4 of the format, from a newer greenfly",
        ),
        (b"o.x".to_vec(), "not a saved world"),
    ] {
        folder.write("bad.world", bytes);
        folder.fail("greenfly run --load bad.world", 1, message);
    }
    folder.write("good.world", SAMPLE);
    folder.fail("greenfly run --load good.world --ladybirds 3", 2, "its own creatures");
    assert!(folder.list("output").is_empty());
}

#[test]
fn a_picture_shows_each_cell_in_its_place() {
    let folder = Folder::new();
    folder.write("map.txt", "o.\n#x\n");
    folder.succeed("greenfly run --map map.txt --turns 0 --save a.PNG");
    let (width, pixels) = read_png(&folder.bytes("a.PNG"));
    let middles = [(1, 1), (3, 1), (1, 3), (3, 3)]
        .map(|(x, y)| pixels[y * width / 4 * width + x * width / 4]);
    assert_eq!(middles, [[0, 158, 115], [18, 22, 26], [112, 112, 120], [213, 94, 0]]);
}

#[test]
fn a_recording_has_a_frame_for_every_turn_from_its_first() {
    let folder = Folder::new();
    folder.succeed("greenfly run --seed 1 --turns 12 --record a.gif --save a.world");
    folder.succeed("greenfly run --load a.world --turns 15 --record b.gif --record-chart");
    folder.succeed("greenfly run --size 65535x1 --turns 1 --record c.gif");
    assert_eq!(
        ["a.gif", "b.gif", "c.gif"].map(|name| read_gif(&folder.bytes(name))),
        [(480, 13), (1040, 4), (1024, 2)]
    );
}

#[test]
fn without_ffmpeg_an_mp4_is_refused_before_the_run() {
    let folder = Folder::new();
    let output = folder.command("greenfly run --record a.mp4").env("PATH", "").output().unwrap();
    assert!(
        output.status.code() == Some(1)
            && String::from_utf8_lossy(&output.stderr).contains("needs the ffmpeg program")
    );
    assert!(folder.list("").is_empty());
}

#[test]
#[cfg(unix)]
fn an_ffmpeg_that_fails_leaves_no_video_and_loses_no_table() {
    use std::os::unix::fs::PermissionsExt;
    let folder = Folder::new();
    folder.write(
        "bin/ffmpeg",
        "#!/bin/sh\n[ \"$1\" = -version ] && exit 0\necho no encoder >&2\nexit 3\n",
    );
    std::fs::set_permissions(folder.path("bin/ffmpeg"), PermissionsExt::from_mode(0o755)).unwrap();
    let output = folder
        .command("greenfly run --record a.mp4")
        .env("PATH", folder.path("bin"))
        .output()
        .unwrap();
    assert!(
        output.status.code() == Some(1)
            && String::from_utf8_lossy(&output.stderr).contains("no encoder")
    );
    assert_eq!(std::fs::read_dir(folder.path("")).unwrap().count(), 2);
    folder.assert_replays("output", 1);
}

#[test]
#[ignore = "needs ffmpeg"]
fn an_mp4_with_odd_sides_has_every_frame() {
    let folder = Folder::new();
    folder.succeed("greenfly run --size 403x211 --turns 9 --record a.mp4");
    let options =
        "-v error -count_frames -show_entries stream=width,height,nb_read_frames -of csv=p=0";
    let probe = std::process::Command::new("ffprobe")
        .args(options.split(' '))
        .arg(folder.path("a.mp4"))
        .output()
        .unwrap();
    // The key is under the grid.
    assert_eq!(String::from_utf8_lossy(&probe.stdout).trim(), "404,328,10");
}

/// A world of 2x2 cells or more with one of each species, whose file claims these rows.
fn world_claiming(side: u16, rows: &[[u8; 2]]) -> Vec<u8> {
    let side = [side as u8 | 0x80, (side >> 7) as u8];
    let start = [0, 1, 1, 3, 8, 3, 1, 0, 0, rows.len() as u8];
    let body = [&side[..], &side, &start, rows.as_flattened(), &[0; 5]].concat();
    let file =
        [b"GREENFLY", &1_u32.to_le_bytes()[..], &(body.len() as u64).to_le_bytes(), &body].concat();
    [&file[..], &crc32fast::hash(&file).to_le_bytes()].concat()
}

#[test]
fn a_false_history_reaches_no_file() {
    let folder = Folder::new();
    // The last is too large to be replayed as it is opened.
    let long = [&[[1, 1], [9, 9]][..], &[[1, 1]; 120]].concat();
    for (side, rows) in [
        (2, &[[1, 1], [100, 1], [1, 1]][..]),
        (20, &[[2, 1]]),
        (20, &[[1, 1], [7, 7]]),
        (3000, &long),
    ] {
        folder.write("false.world", world_claiming(side, rows));
        folder.fail("greenfly run --load false.world --save a.txt", 1, "it is damaged");
        folder.fail("greenfly sweep --load false.world --runs 2", 1, "it is damaged");
        assert!(folder.list("output").is_empty() && !folder.path("a.txt").exists());
    }
    folder.write("true.world", world_claiming(20, &[[1, 1]]));
    folder.succeed("greenfly run --load true.world");
}

/// The sample is a meadow at turn 20, with one event behind it and one to come. Never write it
/// afresh.
#[test]
fn version_2_opens_and_plays_on() {
    let folder = Folder::new();
    folder.write("old.world", include_bytes!("../samples/version-2.world"));
    let report = folder.succeed("greenfly run --load old.world --turns 50");
    assert_eq!(folder.read("output/Table1w1.csv"), include_str!("../samples/version-2.csv"));
    assert_eq!(values(&report, "Event"), ["10 cull rabbits 20%", "30 release foxes 3"]);
    folder.assert_replays("output", 1);
}
