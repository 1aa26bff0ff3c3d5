//! Cuts a board into chunks that can be played apart.
//!
//! A cell feels only its neighbours in one generation. So a chunk with a *halo* of `n` cells
//! around it is right for `n` generations, whatever happens beyond the halo.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use super::{Area, Board, Cells, Edges, LifeError, Point, Rule, out_of_memory};
use crate::grid::Size;
use crate::machine::{check_memory, reserve};

pub const MOST_CHUNKS: usize = 100_000;

/// Up to 64 cells of a row as bits, the lowest leftmost, with the position of that bit.
pub type Word = (Point, u64);

/// A chunk and its halo, cut out as a separate board.
pub struct Chunk {
    pub size: Size,
    /// The chunk without its halo.
    pub middle: Area,
    pub words: Vec<Word>,
}

impl Chunk {
    /// Plays the chunk, and returns the live cells of its middle, counted from the middle's corner.
    pub fn play(&self, rule: Rule, generations: u64) -> Result<Vec<Word>, LifeError> {
        let mut cells = Cells::default();
        self.words.iter().try_for_each(|&(point, word)| cells.set_word(point, word))?;
        let mut board = Board::new(cells, rule, Edges::Dead(self.size));
        board.advance(generations, 1, None)?;
        let mut words = Vec::new();
        for word in board.cells().words().filter_map(|word| within(self.middle, word)) {
            reserve(&mut words, 1).map_err(out_of_memory)?;
            words.push(word);
        }
        Ok(words)
    }
}

/// Returns the chunks that life can reach within `halo` generations, each with the corner of its
/// middle on the board, or `None` if there are more than [`MOST_CHUNKS`].
pub fn cut(board: &Board, size: Size, halo: u32) -> Result<Option<Vec<(Point, Chunk)>>, LifeError> {
    let living = board.edges().living_area();
    let wraps = matches!(board.edges(), Edges::Wrap(_));
    let axis = |side: u32, span: fn(Area) -> (i64, i64)| Axis {
        side: side.into(),
        halo: halo.into(),
        living: living.map_or((i64::MIN / 2, i64::MAX / 2), span),
        wraps,
    };
    let across = axis(size.width, |area| (area.corner.0, area.last().0));
    let down = axis(size.height, |area| (area.corner.1, area.last().1));
    let (mut chunks, mut word_count) = (BTreeMap::new(), 0_u64);
    for ((x, y), word) in board.cells().words() {
        let (first, last) = (x + i64::from(word.trailing_zeros()), x + i64::from(word.ilog2()));
        for (row, down_by) in down.chunks_that_see(y, y) {
            for (column, right_by) in across.chunks_that_see(first, last) {
                let area =
                    |(left, right), (top, bottom)| Area::between((left, top), (right, bottom));
                let whole = area(across.with_halo(column), down.with_halo(row));
                let Some(word) = within(whole, ((x + right_by, y + down_by), word)) else {
                    continue;
                };
                let (_, chunk) = chunks.entry((row, column)).or_insert_with(|| {
                    let middle = area(across.middle(column), down.middle(row));
                    let corner =
                        (middle.corner.0 - whole.corner.0, middle.corner.1 - whole.corner.1);
                    let size = Size::new(whole.width as u32, whole.height as u32);
                    (
                        middle.corner,
                        Chunk { size, middle: Area { corner, ..middle }, words: Vec::new() },
                    )
                });
                chunk.words.push(word);
                word_count += 1;
                if word_count.is_multiple_of(1 << 16) {
                    // Any of the lists may double before the next check.
                    check_memory(word_count * size_of::<Word>() as u64).map_err(out_of_memory)?;
                }
            }
        }
        if chunks.len() > MOST_CHUNKS {
            return Ok(None);
        }
    }
    Ok(Some(chunks.into_values().collect()))
}

/// The chunks along one side of the board.
#[derive(Clone, Copy)]
struct Axis {
    side: i64,
    halo: i64,
    /// The first and last cells that can live.
    living: (i64, i64),
    wraps: bool,
}

impl Axis {
    fn middle(self, chunk: i64) -> (i64, i64) {
        let first = chunk * self.side;
        (first.max(self.living.0), (first + self.side - 1).min(self.living.1))
    }

    /// On a torus the halo runs past the edge, into copies of the board.
    fn with_halo(self, chunk: i64) -> (i64, i64) {
        let (first, last) = self.middle(chunk);
        let (first, last) = (first - self.halo, last + self.halo);
        if self.wraps { (first, last) } else { (first.max(self.living.0), last.min(self.living.1)) }
    }

    /// Lists each chunk whose halo may hold some of these cells, with the distance to the copy of
    /// the board that it holds.
    fn chunks_that_see(self, first: i64, last: i64) -> impl Iterator<Item = (i64, i64)> {
        let (length, copies): (i64, RangeInclusive<i64>) = match self.wraps {
            true => {
                let length = self.living.1 + 1;
                (
                    length,
                    -((last + self.halo) / length)..=(self.living.1 + self.halo - first) / length,
                )
            }
            false => (0, 0..=0),
        };
        copies.map(move |copy| copy * length).flat_map(move |distance| {
            let near = (first + distance - self.halo).max(self.living.0);
            let far = (last + distance + self.halo).min(self.living.1);
            (near.div_euclid(self.side)..=far.div_euclid(self.side))
                .map(move |chunk| (chunk, distance))
        })
    }
}

/// Returns the part of a word that is in the area, counted from the area's corner.
fn within(area: Area, ((x, y), word): Word) -> Option<Word> {
    let (x, y) = (x - area.corner.0, y - area.corner.1);
    let cells = |count: i64| count.clamp(0, 64) as u32;
    let word = word & !u64::MAX.unbounded_shl(cells(area.width as i64 - x));
    let word = word.unbounded_shr(cells(-x));
    (word != 0 && (0..area.height as i64).contains(&y)).then_some(((x.max(0), y), word))
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};

    use super::*;

    #[test]
    fn chunks_played_apart_give_what_the_whole_board_gives() {
        let mut random = rand_xoshiro::Xoshiro256PlusPlus::seed_from_u64(1);
        for case in 0..240 {
            let mut size_up_to =
                |most: u32| Size::new(random.random_range(1..=most), random.random_range(1..=most));
            let (size, chunk) = (size_up_to([5, 40, 150][case % 3]), size_up_to(90));
            let edges =
                [Edges::Dead(size), Edges::Frame(size), Edges::Wrap(size), Edges::None][case % 4];
            let (halo, mut cells) = (random.random_range(1..=12), Cells::default());
            for at in size.positions() {
                cells.set((at.x.into(), at.y.into()), random.random_bool(0.35)).unwrap();
            }
            // With B1, life spreads at a cell a generation, and so needs all of the halo.
            let rule = ["B3/S23", "B13/S24"][case % 5 % 2].parse().unwrap();
            let (mut board, mut joined) = (Board::new(cells, rule, edges), Cells::default());
            for ((left, top), chunk) in cut(&board, chunk, halo).unwrap().unwrap() {
                for ((x, y), word) in chunk.play(rule, halo.into()).unwrap() {
                    joined.set_word((left + x, top + y), word).unwrap();
                }
            }
            board.advance(halo.into(), 1, None).unwrap();
            assert!(joined.words().eq(board.cells().words()), "{edges:?} in {chunk}, halo {halo}");
        }
    }
}
