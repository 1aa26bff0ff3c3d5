//! Where habitats lie, and whom they shut out.

use super::pictures::*;
use super::*;

/// Makes a world with no creatures, whose habitats after the first have these keys.
fn landscape(top: &str, habitats: &[&str], seed: u64) -> Ecosystem {
    let mut top = format!("{top};[[habitats]];name = 'Rest'");
    for (index, keys) in habitats.iter().enumerate() {
        top += &format!(";[[habitats]];name = 'H{index}';{keys}");
    }
    Ecosystem::new(&model(&top, &[""]), seed).unwrap()
}

fn habitats(world: &Ecosystem) -> Vec<u8> {
    states(world).iter().map(|state| state.habitat).collect()
}

/// Whether a cell's habitat differs from that of the next to its right, and of the next below.
fn borders(world: &Ecosystem, at: Position) -> [bool; 2] {
    let Size { width, height } = world.size();
    [Position::new((at.x + 1) % width, at.y), Position::new(at.x, (at.y + 1) % height)]
        .map(|next| world.habitat(next) != world.habitat(at))
}

#[test]
fn a_cover_is_exact_to_the_nearest_cell() {
    let seven = ["1%", "2%", "3%", "4%", "5%", "6%", "79%"];
    for (size, covers, expected) in [
        ("24x24", &["15%"][..], &[490, 86][..]),
        ("7x9", &["30%", "0.7%", "0.8%"], &[43, 19, 0, 1]),
        ("1x50", &["100%"], &[0, 50]),
        ("100x30", &seven, &[0, 30, 60, 90, 120, 150, 180, 2370]),
    ] {
        for (seed, patch) in (0..).zip([1, 2, 5, 40, 1000]) {
            let keys = covers.iter().map(|cover| format!("cover = '{cover}';patch = {patch}"));
            let keys: Vec<String> = keys.collect();
            let keys: Vec<&str> = keys.iter().map(String::as_str).collect();
            let mut counts = vec![0; expected.len()];
            for habitat in habitats(&landscape(&format!("size = '{size}'"), &keys, seed)) {
                counts[usize::from(habitat)] += 1;
            }
            assert_eq!(counts, expected, "{size}, patch {patch}");
        }
    }
}

#[test]
fn a_landscape_is_drawn_for_each_seed_and_then_stays() {
    let top = "[[habitats]];name = 'Rest';[[habitats]];name = 'Hedge';cover = '40%';patch = 3";
    let model = model(top, &["count = '30%';breed = 2;death_chance = 0.2"]);
    let [mut world, same, other] = [1, 1, 2].map(|seed| Ecosystem::new(&model, seed).unwrap());
    (0..20).for_each(|_| world.step());
    assert!(habitats(&world) == habitats(&same) && habitats(&world) != habitats(&other));
}

#[test]
fn patches_are_about_as_wide_as_stated() {
    for edges in ["walls", "wrap"] {
        for patch in [1, 3, 8, 20] {
            let keys = format!("cover = '20%';patch = {patch}");
            let world = landscape(&format!("size = '400x300';edges = '{edges}'"), &[&keys], 1);
            for way in 0..2 {
                let ends = world.size().positions().filter(|&at| borders(&world, at)[way]).count();
                let width = 24_000.0 / (ends as f64 / 2.0);
                // Cells that are scattered evenly lie in runs of 1 / (1 - cover).
                let allowed = if patch == 1 { 1.23..1.27 } else { 0.8..1.3 };
                assert!(allowed.contains(&(width / f64::from(patch))), "{patch}: {width}");
            }
        }
    }
}

/// Each row and each column must have its fair share of the habitat, and of the habitat's borders.
#[test]
fn patches_wrap_without_a_seam() {
    let (mut covered, mut bordering) = ([[0.0; 25]; 2], [[0.0; 25]; 2]);
    for seed in 0..1000 {
        let world = landscape("size = '25x19';edges = 'wrap'", &["cover = '30%';patch = 6"], seed);
        for at in world.size().positions() {
            for (way, line) in [at.x, at.y].into_iter().enumerate() {
                covered[way][line as usize] += f64::from(world.habitat(at));
                bordering[way][line as usize] += f64::from(borders(&world, at)[way]);
            }
        }
    }
    for [columns, rows] in [covered, bordering] {
        for sums in [&columns[..], &rows[..19]] {
            let mean = sums.iter().sum::<f64>() / sums.len() as f64;
            assert!(sums.iter().all(|sum| (sum / mean - 1.0).abs() < 0.12), "{sums:?}");
        }
    }
}

#[test]
fn a_land_is_stretched_over_the_grid() {
    for (size, land, expected) in [
        ("10x1", "ooooh", "0000000011"),
        ("5x3", "oh/ho", "00011 00011 11100"),
        ("2x2", "ohhoh/hhhhh/hoooo/ooooo", "01 10"),
        ("4x1", "h#", "11##"),
    ] {
        let top = format!("size = '{size}';{}", hedged(land, ""));
        let world = Ecosystem::new(&model(&top, &[""]), 1).unwrap();
        let letter = |state: &CellState| match state.occupant {
            Occupant::Rock => '#',
            _ => char::from(b'0' + state.habitat),
        };
        assert_eq!(
            states(&world).iter().map(letter).collect::<String>(),
            expected.replace(' ', "")
        );
    }
}

#[test]
fn founders_start_only_where_they_may_and_a_share_is_of_those_cells() {
    let top = format!("size = '10x10';{}", hedged("hhhoo", "closed_to = ['B']"));
    for seed in 0..20 {
        let model = model(&top, &["count = '60%'", "count = '90%'"]);
        let world = Ecosystem::new(&model, seed).unwrap();
        assert_eq!(world.counts(), [60, 36]);
        let is_inside = |state: &CellState| state.habitat == 1;
        let mut inside = states(&world).into_iter().filter(is_inside);
        assert!(inside.all(|state| state.occupant != Occupant::Creature(1)));
    }
}

#[test]
fn nobody_steps_hunts_or_leaves_young_where_it_is_shut_out() {
    for order in BOTH_ORDERS {
        for closed_to in ["B", "all"] {
            let top = format!("{order};{}", hedged("hoo", &format!("closed_to = ['{closed_to}']")));
            let shut_out = |keys: &str| mapped(".B.", &top, &[STAYS, keys]);
            expect(&shut_out(ROAMS), &["..B", ".B."]);
            expect_shares(&shut_out(""), &[(".B.", 0.75), ("..B", 0.25)]);
            expect(&shut_out(BREEDS), &[".BB", ".BB"]);
            let scatters = format!("{BREEDS};birth = 'scatter'");
            expect_shares(&shut_out(&scatters), &[(".B.", 0.75), (".BB", 0.25)]);
        }
        let top = format!("{order};{}", hedged("hoo", "closed_to = ['B']"));
        expect(&mapped("AB.", &top, &[STAYS, "move = 'roam';eats = ['A']"]), &["A.B"]);
        expect(&mapped("ABA", &top, &[STAYS, HUNTS]), &["A.B"]);
        expect(&mapped(".AB", &top, &[BREEDS, BREEDS]), &["AAB"]);
        expect(&mapped(".AB", &top, &[ROAMS, STAYS]), &["A.B"]);
    }
}
