//! Well-known patterns, in RLE.

pub const CLASSICS: [(&str, &str); 9] = [
    ("Glider", "bo$2bo$3o!"),
    ("Lightweight spaceship", "bo2bo$o$o3bo$4o!"),
    ("Blinker", "3o!"),
    (
        "Pulsar",
        "2b3o3b3o2$o4bobo4bo$o4bobo4bo$o4bobo4bo$2b3o3b3o2$2b3o3b3o$o4bobo4bo$o4bobo4bo$o4bobo4bo2$2b3o3b3o!",
    ),
    ("Pentadecathlon", "2bo4bo$2ob4ob2o$2bo4bo!"),
    ("R-pentomino", "b2o$2o$bo!"),
    ("Acorn", "bo$3bo$2o2b3o!"),
    ("Diehard", "6bo$2o$bo3b3o!"),
    (
        "Gosper's glider gun",
        "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!",
    ),
];

#[cfg(test)]
mod tests {
    use crate::formats::pattern::Format;
    use crate::life::{Board, Edges, Rule};

    #[test]
    fn each_does_what_it_is_known_for() {
        let known = [
            (4, 5),
            (4, 9),
            (2, 3),
            (3, 48),
            (15, 12),
            (1103, 116),
            (5206, 633),
            (130, 0),
            (300, 86),
        ];
        for ((name, rle), (generations, population)) in super::CLASSICS.into_iter().zip(known) {
            let cells = Format::RLE.read(rle.as_bytes(), false).unwrap().cells;
            let mut board = Board::new(cells, Rule::CONWAY, Edges::None);
            board.advance(generations, 1, None).unwrap();
            assert_eq!(board.cells().population(), population, "{name}");
        }
    }
}
