//! What a seed gives with infection, life stages, habitats, traits and marks is a promise. If a
//! test here fails, fix the code, never the numbers.

use crate::folder::Folder;

/// The flags, and then the last row and a checksum of the Table and the Measures file after 60
/// turns. The sizes cover packed grids, tiles and bands.
const KNOWN: [(&str, &str); 22] = [
    ("--preset hedges", "60,64,69 03ae3a11"),
    ("--preset wasps", "60,1491,47,26 2778932b"),
    ("--preset epidemic", "60,193,75,538 4e2b83eb"),
    ("--preset fishery", "60,223 92f57af9"),
    ("--preset forest-fire", "60,604,18,978 d145fb25"),
    ("--preset competitors", "60,177,125 c8fcf9d4"),
    ("--preset cascade", "60,529,0,295 6a152cc7"),
    ("--preset seasons", "60,73,59 6966442c"),
    ("--preset camouflage", "60,635,192 94a96e95"),
    ("--preset drift", "60,9,975 7eed51ea"),
    ("--preset prudent", "60,2103,2523 2ec135da"),
    ("--preset arms-race", "60,663,534 bdc84cfd"),
    ("--preset hedges --size 20x18 --set edges=wrap --set order=together", "60,65,71 9c671c2b"),
    (
        "--preset hedges --size 201x1301 --set hedge.patch=9 --measure greenfly.in.hedge",
        "60,43931,26457 e9d22664",
    ),
    ("--preset wasps --size 19x21 --set order=together", "60,375,13,7 867b2610"),
    ("--preset epidemic --size 201x1301 --set neighbours=8", "54,594,0,131138 2b28a0ce"),
    ("--preset camouflage --size 301x901 --set edges=wrap", "60,103124,32545 4dcd90a8"),
    (
        "--preset meadow --set order=together --set rabbit.birth=behind --set rabbit.offspring=fox",
        "28,0,82,2384 479c28f9",
    ),
    (
        "--preset meadow --set rabbit.birth=scatter --set fox.move_chance=0.4 --set rabbit.escape_chance=0.3",
        "60,313,51,854 a26f6316",
    ),
    (
        "--preset meadow --set fox.trait=Speed --set fox.trait_change=0.3 --set fox.catch_chance=0.1+0.9+0.5 --event '9 release foxes 30'",
        "60,188,116,1308 b4bdc264",
    ),
    (
        "--event '5 mark greenflies 40%; 30 mark greenflies 3 in 9x9 at 2 2' --measure greenfly.marked",
        "60,35,2 00312891",
    ),
    (
        "--preset hedges --event '3..:9 convert Crop Hedge 5%; 4..:9 cull greenflies 50% in Hedge; 20 release ladybirds 9'",
        "60,104,66 67aad192",
    ),
];

#[test]
fn each_seed_gives_its_known_world() {
    let play = |((flags, _), seed): ((&str, &str), u64)| {
        let folder = Folder::new();
        folder.succeed(&format!("greenfly run {flags} --seed {seed} --turns 60 --threads 2"));
        let names = folder.list("output").into_iter().filter(|name| name.ends_with(".csv"));
        let tables: String = names.map(|name| folder.read(&format!("output/{name}"))).collect();
        format!("{} {:08x}", tables.lines().last().unwrap(), crc32fast::hash(tables.as_bytes()))
    };
    let found: Vec<String> = KNOWN.into_iter().zip(1..).map(play).collect();
    assert_eq!(found, KNOWN.map(|(_, expected)| expected));
}
