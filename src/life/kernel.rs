//! Plays one generation of one tile, with bitwise adders. The loops are plain, and the compiler
//! vectorises them once for each instruction set.

use std::ops::Range;

use super::Rule;
use super::cells::Tile;

/// The steps to a tile's neighbours in reading order, with the tile itself in the middle.
pub const NEIGHBOURHOOD: [(i64, i64); 9] =
    [(-1, -1), (0, -1), (1, -1), (-1, 0), (0, 0), (1, 0), (-1, 1), (0, 1), (1, 1)];

/// A tile's surroundings. At a board's far edges, tiles are narrower or shorter than 64.
#[derive(Clone, Copy)]
pub struct Links {
    /// The tiles' numbers, in the order of [`NEIGHBOURHOOD`].
    pub tiles: [u32; 9],
    /// The last column and row in use, of this tile and of those to its west and north.
    pub last_column: u8,
    pub last_row: u8,
    pub west_last_column: u8,
    pub north_last_row: u8,
    /// The columns and the rows in which cells may live, as bits.
    pub columns: u64,
    pub rows: u64,
}

/// Rows are played in blocks of this many, which fill whole vectors.
const BLOCK: usize = 8;

static ROW_BITS: [u64; 64] = {
    let (mut bits, mut y) = ([0; 64], 0);
    while y < 64 {
        bits[y] = 1 << y;
        y += 1;
    }
    bits
};

/// The tiles and rows that some changed cells of a tile affect.
#[derive(Clone, Copy, Default)]
pub struct Affected {
    /// A bit for each tile of the [`NEIGHBOURHOOD`] that holds or touches one of the cells.
    pub directions: u16,
    pub rows: u64,
}

impl Links {
    /// Finds what `cells` affect, given the rows and the columns that have any of them.
    #[inline(always)]
    pub fn affected(&self, cells: &[u64; 64], rows: u64, columns: u64) -> Affected {
        let sides = |row: u64| {
            (row & 1) as u16
                | u16::from(row != 0) << 1
                | ((row >> self.last_column & 1) as u16) << 2
        };
        let row = |y: u8| cells[usize::from(y & 63)] & (rows >> (y & 63) & 1).wrapping_neg();
        Affected {
            directions: sides(row(0)) | sides(columns) << 3 | sides(row(self.last_row)) << 6,
            rows,
        }
    }

    /// Returns the rows that touch these rows, in the tiles to the north, on this level and to the
    /// south.
    #[inline(always)]
    pub fn rows_that_see(&self, rows: u64) -> [u64; 3] {
        [1 << (self.north_last_row & 63), rows << 1 | rows | rows >> 1, 1]
    }
}

/// A tile to play, and those of its rows that may change. It has at least one.
#[derive(Clone, Copy)]
pub struct Task {
    pub number: u32,
    pub rows: u64,
}

impl Task {
    #[inline(always)]
    fn span(self) -> Range<usize> {
        let (first, end) = (self.rows.trailing_zeros(), 64 - self.rows.leading_zeros());
        first as usize % 64 / BLOCK * BLOCK..(end as usize).next_multiple_of(BLOCK).min(64)
    }
}

/// Writes the next generation of the tasks' rows over `older`, which holds the generation before
/// `current`, starting at tile `first`. For each task, `all_affected` gets the tiles and rows next
/// to the cells that differ from that older generation.
#[multiversion::multiversion(targets("x86_64+avx2+avx512f+avx512vl", "x86_64+avx2"))]
pub fn play(
    rule: Rule,
    current: &[Tile],
    links: &[Links],
    tasks: &[Task],
    older: (usize, &mut [Tile]),
    all_affected: &mut [Affected],
) {
    // Each tile's rows are summed a step ahead: reading sums just written stalls the processor.
    let [mut sums, mut next_sums] = [&mut Sums([[0; 80]; 2]), &mut Sums([[0; 80]; 2])];
    let Tile(changes) = &mut Tile([0; 64]);
    if let Some(first) = tasks.first() {
        sum_rows(current, &links[first.number as usize], first.span(), next_sums);
    }
    for (index, (task, affected)) in tasks.iter().zip(all_affected).enumerate() {
        std::mem::swap(&mut sums, &mut next_sums);
        if let Some(following) = tasks.get(index + 1) {
            sum_rows(current, &links[following.number as usize], following.span(), next_sums);
        }
        let number = task.number as usize;
        let (links, older) = (&links[number], &mut older.1[number - older.0].0);
        successor(rule, &current[number].0, links, task.span(), sums, changes);
        if links.rows != u64::MAX {
            for y in task.span() {
                changes[y] &= if links.rows & ROW_BITS[y] == 0 { 0 } else { u64::MAX };
            }
        }
        let (mut rows, mut columns) = (0, 0);
        for y in task.span() {
            let change = changes[y] ^ older[y];
            (older[y], changes[y]) = (changes[y], change);
            rows |= ROW_BITS[y] & u64::from(change != 0).wrapping_neg();
            columns |= change;
        }
        *affected = links.affected(changes, rows, columns);
    }
}

/// The low and high bits of each row's sums. Row `y` is at `y + 8`, which keeps them aligned.
#[repr(align(64))]
struct Sums([[u64; 80]; 2]);

#[inline(always)]
fn add(a: u64, b: u64, c: u64) -> (u64, u64) {
    (a ^ b ^ c, (a & b) | (c & (a ^ b)))
}

/// Counts each cell of a row with its left and right neighbours, and returns the two bits of the
/// counts.
#[inline(always)]
fn row_sum(links: &Links, west: u64, row: u64, east: u64) -> (u64, u64) {
    let from_left = row << 1 | (west >> (links.west_last_column & 63) & 1);
    add(from_left, row, row >> 1 | (east & 1) << (links.last_column & 63))
}

#[inline(always)]
fn sum_rows(tiles: &[Tile], links: &Links, span: Range<usize>, Sums([ones, twos]): &mut Sums) {
    let tile = |index: usize| &tiles[links.tiles[index] as usize].0;
    let (west, middle, east) = (tile(3), tile(4), tile(5));
    let (above, below) =
        (usize::from(links.north_last_row & 63), usize::from(links.last_row & 63) + 9);
    let sum = |y: usize| row_sum(links, west[y % 64], middle[y % 64], east[y % 64]);
    // Where these two are beyond the tile, the right sums replace them below.
    (ones[span.start + 7], twos[span.start + 7]) = sum(span.start + 63);
    (ones[span.end + 8], twos[span.end + 8]) = sum(span.end);
    for y in span {
        (ones[y + 8], twos[y + 8]) = row_sum(links, west[y], middle[y], east[y]);
    }
    (ones[7], twos[7]) = row_sum(links, tile(0)[above], tile(1)[above], tile(2)[above]);
    (ones[below], twos[below]) = row_sum(links, tile(6)[0], tile(7)[0], tile(8)[0]);
}

#[inline(always)]
fn successor(
    rule: Rule,
    middle: &[u64; 64],
    links: &Links,
    span: Range<usize>,
    Sums([ones, twos]): &Sums,
    next: &mut [u64; 64],
) {
    // This counts all nine cells, and returns the four bits of the counts.
    let count = |y: usize| {
        let (one, carried) = add(ones[y + 7], ones[y + 8], ones[y + 9]);
        let (two, four) = add(twos[y + 7], twos[y + 8], twos[y + 9]);
        (one, two ^ carried, four ^ (two & carried), four & two & carried)
    };

    if rule == Rule::CONWAY {
        for y in span.clone() {
            let (one, two, four, _) = count(y);
            next[y] = ((one & two & !four) | (middle[y] & !one & !two & four)) & links.columns;
        }
        return;
    }
    next[span.clone()].fill(0);
    for total in (1..=9).filter(|total| (rule.birth | rule.survival << 1) >> total & 1 == 1) {
        let all_if = |set: u16, bit: u16| u64::from(set >> bit & 1).wrapping_neg();
        let (born, survives) = (all_if(rule.birth, total), all_if(rule.survival, total - 1));
        let wanted = [all_if(total, 0), all_if(total, 1), all_if(total, 2), all_if(total, 3)];
        for y in span.clone() {
            let (one, two, four, eight) = count(y);
            let differs =
                (one ^ wanted[0]) | (two ^ wanted[1]) | (four ^ wanted[2]) | (eight ^ wanted[3]);
            next[y] |= !differs & ((middle[y] & survives) | (!middle[y] & born)) & links.columns;
        }
    }
}
