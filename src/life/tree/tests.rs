use std::sync::Arc;
use std::time::Instant;

use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::*;
use crate::grid::Size;
use crate::life::{Board, Edges, Rule};

/// Makes patches of soup over the corners of tiles and of the root's quarters.
fn soup(random: &mut Xoshiro256PlusPlus, side: i64) -> Cells {
    let mut cells = Cells::default();
    for _ in 0..3 {
        let corner = [0; 2].map(|_| [0, 64, -128, 1 << 20][random.random_range(0..4)] - side / 2);
        for _ in 0..side * side / 2 {
            let [x, y] = corner.map(|first| first + random.random_range(0..side));
            cells.set((x, y), true).unwrap();
        }
    }
    cells
}

fn assert_same(tree: &Tree, cells: &Cells) {
    assert!(tree.cells().unwrap().words().eq(cells.words()));
    assert_eq!((tree.population(), tree.bounds()), (cells.population().into(), cells.bounds()));
}

#[test]
fn hashlife_agrees_with_the_tiles_on_soups_under_any_rule() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    for round in 0..60 {
        let any_rule =
            Rule { birth: random.random_range(0..512) & !1, survival: random.random_range(0..512) };
        let (rule, highest_step) = if round % 3 == 0 { (Rule::CONWAY, 8) } else { (any_rule, 5) };
        let mut board = Board::new(soup(&mut random, 20), rule, Edges::None);
        let mut hashlife = HashLife::new(rule, u64::MAX);
        hashlife.load(&Arc::new(Tree::of(board.cells()).unwrap())).unwrap();
        for _ in 0..4 {
            let step = random.random_range(0..=highest_step);
            assert!(hashlife.step(step, None).unwrap());
            board.advance(1 << step, 1, None).unwrap();
            assert_same(&hashlife.tree().unwrap(), board.cells());
        }
    }
}

#[test]
fn deadlines_and_a_tight_limit_on_memory_change_nothing() {
    let cells = soup(&mut Xoshiro256PlusPlus::seed_from_u64(2), 120);
    let tree = Arc::new(Tree::of(&cells).unwrap());
    let mut board = Board::new(cells, Rule::CONWAY, Edges::None);
    board.advance(1 << 10, 1, None).unwrap();

    let mut hashlife = HashLife::new(Rule::CONWAY, 300_000);
    hashlife.load(&tree).unwrap();
    let attempts = (1..).find(|_| hashlife.step(10, Some(Instant::now())).unwrap()).unwrap();
    // So many attempts play more nodes than the store holds, so some must have been collected.
    assert!(attempts > 40, "{attempts}");
    assert_same(&hashlife.tree().unwrap(), board.cells());

    let mut hashlife = HashLife::new(Rule::CONWAY, 0);
    let played = hashlife.load(&tree).and_then(|()| hashlife.step(10, None));
    assert_eq!(played, Err(LifeError::OutOfMemory));
}

#[test]
fn a_tree_is_sampled_cut_and_painted_as_tiles_are() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(3);
    for _ in 0..100 {
        let mut cells = soup(&mut random, 30);
        let tree = Tree::of(&cells).unwrap();
        let squares = Squares {
            corner: (random.random_range(-200..10), random.random_range(-200..10)),
            count: Size::new(random.random_range(1..90), random.random_range(1..90)),
            side: [1, 2, 3, 7, 16, 50, 100_001][random.random_range(0..7)],
        };
        let mut expected = vec![false; squares.count.cells() as usize];
        for index in cells.live().filter_map(|cell| squares.index_of(squares.place_of(cell))) {
            expected[index] = true;
        }
        assert!(tree.sample(squares) == expected && cells.sample(squares) == expected);

        let area = squares.area();
        let inside: Vec<Point> = cells.live().filter(|&cell| area.contains(cell)).collect();
        let count = inside.len() as u64;
        for part in [tree.cells_in(area, count), cells.cells_in(area, count)] {
            assert!(part.unwrap().unwrap().live().eq(inside.iter().copied()));
        }
        assert!(count == 0 || tree.cells_in(area, count - 1).unwrap().is_none());

        let (brush, alive) = (soup(&mut random, 10), random.random());
        brush.live().for_each(|cell| cells.set(cell, alive).unwrap());
        assert_same(&tree.painted(&brush, alive).unwrap(), &cells);
    }
}
