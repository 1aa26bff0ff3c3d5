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
        "100,392,241",
        0xca09ecef,
    ),
    ("--size 60x50 --seed 3", "100,1015,327", 0xfa5e9ddc),
    ("--size 110x120 --seed 4 --ladybird-starve 5", "100,7877,216", 0x0f105799),
    ("--size 160x150 --seed 5", "100,10536,1944", 0x3120587d),
    ("--size 1x20000 --seed 6 --keep-going", "100,18598,26", 0xc78d90a2),
    ("--size 20000x2 --seed 7", "100,22664,339", 0x34b312ef),
    (
        "--size 400x300 --seed 8 --greenfly-breed 40 --ladybird-breed 90 --ladybird-starve 70",
        "100,17641,2985",
        0x503dbd30,
    ),
    ("--size 1000x1000 --seed 9", "100,417626,94132", 0x901b4043),
    ("--size 2100x1700 --seed 10 --ladybird-breed 5", "100,1717655,244298", 0x9ca9f9ee),
    ("--preset corridors --seed 11", "59,49,0", 0x37f49e50),
    ("--preset waves --seed 12", "100,12991,4472", 0x7ee68063),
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
