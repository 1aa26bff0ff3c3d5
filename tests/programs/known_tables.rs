//! What a seed gives is a promise. If a test here fails, mend the code, never the numbers.

use crate::folder::Folder;

/// Flags, then the last row and the CRC-32 of the Table after 100 turns. The sizes cover every
/// layout of the engine, and the timers every length of counter.
const KNOWN: [(&str, &str, u32); 14] = [
    ("--size 3x2 --seed 3 --keep-going", "5,0,0", 0x9982df26),
    ("--seed 1", "100,32,53", 0x5de2f43c),
    ("--seed 18446744073709551615", "100,150,42", 0x48fd522c),
    (
        "--size 33x31 --seed 2 --greenfly-breed 2 --ladybird-breed 11 --ladybird-starve 4",
        "100,693,141",
        0xe86e4838,
    ),
    ("--size 60x50 --seed 3", "100,935,191", 0x7dbe3679),
    ("--size 110x120 --seed 4 --ladybird-starve 5", "100,10582,577", 0x19f18298),
    ("--size 130x130 --seed 5", "100,6609,1551", 0x35f91cb6),
    ("--size 1x20000 --seed 6 --keep-going", "100,18240,25", 0x76dad760),
    ("--size 20000x2 --seed 7", "100,21396,435", 0x26d90134),
    (
        "--size 400x300 --seed 8 --greenfly-breed 40 --ladybird-breed 90 --ladybird-starve 70",
        "100,18286,2980",
        0x5827de41,
    ),
    ("--size 1000x1000 --seed 9", "100,431752,92767", 0x49b827b7),
    ("--size 2100x1700 --seed 10 --ladybird-breed 5", "100,1756778,238154", 0x2cd83922),
    ("--preset corridors --seed 11", "100,667,117", 0xfa7165a4),
    ("--preset waves --seed 12", "100,13098,4124", 0xf0c067b9),
];

#[test]
fn each_seed_gives_its_known_table_on_any_number_of_threads() {
    for ((flags, last_row, checksum), threads) in
        KNOWN.into_iter().flat_map(|known| [(known, 1), (known, 3)])
    {
        let folder = Folder::new();
        folder.succeed(&format!("greenfly run {flags} --turns 100 --threads {threads}"));
        let table = folder.read("output/Table1w1.csv");
        assert_eq!(table.lines().last(), Some(last_row), "{flags}");
        assert_eq!(crc32fast::hash(table.as_bytes()), checksum, "{flags}");
    }
}

#[test]
fn a_sweep_gives_its_known_runs_and_its_stored_form_opens() {
    let folder = Folder::new();
    folder.succeed("greenfly sweep --vary size=10x10,20x20 --runs 3 --turns 400 --seed 1");
    folder.write("old/sweep.json", include_bytes!("../samples/sweep-1/sweep.json"));
    folder.write("old/sweep.journal", include_bytes!("../samples/sweep-1/sweep.journal"));
    folder.succeed("greenfly report old --output again");
    for runs in ["output/runs.csv", "again/runs.csv"] {
        assert_eq!(folder.read(runs), include_str!("../samples/sweep-1/runs.csv"));
    }
}
