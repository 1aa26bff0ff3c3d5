//! Turns the planes of a tiled grid into a number for each cell.
//!
//! A lane holds one tile. So the bits of 16 lanes are first gathered from every site, into pieces
//! as wide as the numbers. Then each of those tiles is a few long loops, which are vectorised.

use std::ops::Range;

use super::vector::WIDE;

const LANES_IN_PIECE: usize = 16;

/// How a grid is cut into tiles, which have a lane each, row by row.
pub struct Tiles {
    /// The grid's columns in each column of tiles.
    pub columns: Vec<Range<usize>>,
    /// The grid's rows in each row of tiles.
    pub rows: Vec<Range<usize>>,
    /// The sites in a row of sites.
    pub places_across: usize,
}

/// A cell's number is `base` plus the weight of each of these planes that is set for it.
pub struct Reading {
    pub base: i16,
    pub weights: Vec<(usize, i16)>,
}

impl Reading {
    /// A binary number, with the lowest digit first.
    pub fn number(planes: Range<usize>) -> Self {
        Self { base: 0, weights: planes.zip((0..).map(|place| 1 << place)).collect() }
    }

    /// Fills `numbers` with the grid, row by row. `sites` gives the words of every site.
    pub fn unpack<'a, I: Iterator<Item = &'a [u64]>>(
        &self,
        sites: impl Fn() -> I,
        tiles: &Tiles,
        numbers: &mut [i16],
    ) {
        let width = tiles.columns.last().map_or(0, |columns| columns.end);
        let (mut pieces, mut tile) =
            (vec![Vec::new(); self.weights.len()], vec![0; sites().count()]);
        for (word, first_bit) in
            (0..WIDE).flat_map(|word| (0..64).step_by(LANES_IN_PIECE).map(move |bit| (word, bit)))
        {
            for (pieces, (plane, _)) in pieces.iter_mut().zip(&self.weights) {
                pieces.clear();
                pieces.extend(sites().map(|site| (site[plane * WIDE + word] >> first_bit) as u16));
            }
            for bit in 0..LANES_IN_PIECE {
                let (lane, across) = ((first_bit + bit) * WIDE + word, tiles.columns.len());
                let (columns, Some(rows)) =
                    (&tiles.columns[lane % across], tiles.rows.get(lane / across))
                else {
                    break;
                };
                tile.fill(self.base);
                for (pieces, &(_, weight)) in pieces.iter().zip(&self.weights) {
                    for (number, &piece) in tile.iter_mut().zip(pieces) {
                        *number += (piece >> bit & 1) as i16 * weight;
                    }
                }
                for (y, row) in rows.clone().zip(tile.chunks_exact(tiles.places_across)) {
                    numbers[y * width..][columns.clone()].copy_from_slice(&row[..columns.len()]);
                }
            }
        }
    }
}
