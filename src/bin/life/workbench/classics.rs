//! Well-known patterns.

use anyhow::{Context, Result};

use super::Piece;
use crate::pattern::Format;

pub struct Classic {
    pub name: &'static str,
    /// What it does under Conway's rule, with room enough.
    pub about: &'static str,
    rle: &'static str,
}

impl Classic {
    pub fn piece(&self) -> Result<Piece> {
        Piece::of_pattern(Format::RLE.read(self.rle.as_bytes(), false)?)?.context("it is empty")
    }
}

pub const CLASSICS: [Classic; 9] = [
    Classic {
        name: "Glider",
        about: "It moves one cell diagonally every 4 generations.",
        rle: "bo$2bo$3o!",
    },
    Classic {
        name: "Lightweight spaceship",
        about: "It moves two cells to the left every 4 generations.",
        rle: "bo2bo$o$o3bo$4o!",
    },
    Classic { name: "Blinker", about: "It lies down and stands up, for ever.", rle: "3o!" },
    Classic {
        name: "Pulsar",
        about: "It comes back to this shape every 3 generations.",
        rle: "2b3o3b3o2$o4bobo4bo$o4bobo4bo$o4bobo4bo$2b3o3b3o2$2b3o3b3o$o4bobo4bo$o4bobo4bo$o4bobo4bo2$2b3o3b3o!",
    },
    Classic {
        name: "Pentadecathlon",
        about: "It comes back to this shape every 15 generations.",
        rle: "2bo4bo$2ob4ob2o$2bo4bo!",
    },
    Classic {
        name: "R-pentomino",
        about: "With no edges, five cells take 1,103 generations to settle.",
        rle: "b2o$2o$bo!",
    },
    Classic {
        name: "Acorn",
        about: "With no edges, seven cells grow to 633 in 5,206 generations.",
        rle: "bo$3bo$2o2b3o!",
    },
    Classic {
        name: "Diehard",
        about: "It dies out after 130 generations, and leaves nothing.",
        rle: "6bo$2o$bo3b3o!",
    },
    Classic {
        name: "Gosper's glider gun",
        about: "It fires a new glider every 30 generations.",
        rle: "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!",
    },
];

#[cfg(test)]
mod tests {
    use greenfly::life::{Board, Edges, Rule};

    #[test]
    fn each_does_what_it_is_known_for() {
        // The generations, the population then, and how far the same shape has moved.
        let known = [
            (4, 5, Some((1, 1))),
            (4, 9, Some((-2, 0))),
            (2, 3, Some((0, 0))),
            (3, 48, Some((0, 0))),
            (15, 12, Some((0, 0))),
            (1103, 116, None),
            (5206, 633, None),
            (130, 0, None),
            (300, 86, None),
        ];
        for (classic, (generations, population, shift)) in super::CLASSICS.iter().zip(known) {
            let cells = classic.piece().unwrap().cells().unwrap();
            let mut board = Board::new(cells.clone(), Rule::CONWAY, Edges::None);
            board.advance(generations, 1, None).unwrap();
            assert_eq!(board.cells().population(), population, "{}", classic.name);
            if let Some(shift) = shift {
                assert!(board.cells().live().eq(cells.shifted(shift).unwrap().live()));
            }
        }
    }
}
