//! One generation of one tile, by bitwise adders. The loops are plain, and the compiler makes
//! vectors of them, once for each set of instructions.

use super::Rule;
use super::cells::Tile;

/// In reading order, with the tile itself in the middle.
pub const AROUND: [(i64, i64); 9] =
    [(-1, -1), (0, -1), (1, -1), (-1, 0), (0, 0), (1, 0), (-1, 1), (0, 1), (1, 1)];

/// A tile's surroundings. At a board's far edges, tiles are narrower or shorter than 64.
#[derive(Clone, Copy)]
pub struct Links {
    /// The tiles' numbers, as in [`AROUND`].
    pub tiles: [u32; 9],
    /// The last column and row in use, of this tile and of those to its west and north.
    pub last_column: u8,
    pub last_row: u8,
    pub west_last_column: u8,
    pub north_last_row: u8,
    /// The cells that may live.
    pub columns: u64,
    pub rows: u64,
}

impl Links {
    /// Which of [`AROUND`] can see any of `cells`, a bit for each.
    #[inline(always)]
    pub fn reach(&self, cells: &[u64; 64]) -> u16 {
        let sides = |row: u64| {
            (row & 1) as u16
                | u16::from(row != 0) << 1
                | ((row >> self.last_column & 1) as u16) << 2
        };
        sides(cells[0])
            | sides(cells.iter().fold(0, |all, row| all | row)) << 3
            | sides(cells[usize::from(self.last_row & 63)]) << 6
    }
}

/// Writes the next generation of the `active` tiles over `older`, which holds the generation
/// before `current` from tile `first` on. Returns who can see a difference from that one.
#[multiversion::multiversion(targets("x86_64+avx2+avx512f+avx512vl", "x86_64+avx2"))]
pub fn play(
    rule: Rule,
    current: &[Tile],
    links: &[Links],
    active: &[u32],
    older: (usize, &mut [Tile]),
    reaches: &mut [u16],
) {
    // Each tile's rows are summed a step ahead: reading sums just written stalls the processor.
    let [mut sums, mut coming] = [&mut Sums([[0; 80]; 2]), &mut Sums([[0; 80]; 2])];
    let Tile(next) = &mut Tile([0; 64]);
    if let Some(&first) = active.first() {
        sum_rows(current, &links[first as usize], coming);
    }
    for (index, (&number, reach)) in active.iter().zip(reaches).enumerate() {
        std::mem::swap(&mut sums, &mut coming);
        if let Some(&following) = active.get(index + 1) {
            sum_rows(current, &links[following as usize], coming);
        }
        let (links, older) = (&links[number as usize], &mut older.1[number as usize - older.0].0);
        successor(rule, &current[number as usize].0, links, sums, next);
        if links.rows != u64::MAX {
            for (index, row) in next.iter_mut().enumerate() {
                *row &= (links.rows >> index & 1).wrapping_neg();
            }
        }
        for (new, old) in next.iter_mut().zip(older) {
            (*old, *new) = (*new, *new ^ *old);
        }
        *reach = links.reach(next);
    }
}

/// The low and high bits of each row's sums. Row `y` is at `y + 8`, which keeps them aligned.
#[repr(align(64))]
struct Sums([[u64; 80]; 2]);

#[inline(always)]
fn add(a: u64, b: u64, c: u64) -> (u64, u64) {
    (a ^ b ^ c, (a & b) | (c & (a ^ b)))
}

/// For each cell of a row: the two bits of the count of itself and those left and right of it.
#[inline(always)]
fn row_sum(links: &Links, west: u64, row: u64, east: u64) -> (u64, u64) {
    let from_left = row << 1 | (west >> (links.west_last_column & 63) & 1);
    add(from_left, row, row >> 1 | (east & 1) << (links.last_column & 63))
}

#[inline(always)]
fn sum_rows(tiles: &[Tile], links: &Links, Sums([ones, twos]): &mut Sums) {
    let tile = |index: usize| &tiles[links.tiles[index] as usize].0;
    let (west, own, east) = (tile(3), tile(4), tile(5));
    let (above, below) =
        (usize::from(links.north_last_row & 63), usize::from(links.last_row & 63) + 9);
    for y in 0..64 {
        (ones[y + 8], twos[y + 8]) = row_sum(links, west[y], own[y], east[y]);
    }
    (ones[7], twos[7]) = row_sum(links, tile(0)[above], tile(1)[above], tile(2)[above]);
    (ones[below], twos[below]) = row_sum(links, tile(6)[0], tile(7)[0], tile(8)[0]);
}

#[inline(always)]
fn successor(
    rule: Rule,
    own: &[u64; 64],
    links: &Links,
    Sums([ones, twos]): &Sums,
    next: &mut [u64; 64],
) {
    // The count of all nine cells, a bit at a time.
    let count = |y: usize| {
        let (one, carried) = add(ones[y + 7], ones[y + 8], ones[y + 9]);
        let (two, four) = add(twos[y + 7], twos[y + 8], twos[y + 9]);
        (one, two ^ carried, four ^ (two & carried), four & two & carried)
    };

    if rule == Rule::CONWAY {
        for y in 0..64 {
            let (one, two, four, _) = count(y);
            next[y] = ((one & two & !four) | (own[y] & !one & !two & four)) & links.columns;
        }
        return;
    }
    next.fill(0);
    for total in (1..=9).filter(|total| (rule.birth | rule.survival << 1) >> total & 1 == 1) {
        let all_if = |set: u16, bit: u16| u64::from(set >> bit & 1).wrapping_neg();
        let (born, survives) = (all_if(rule.birth, total), all_if(rule.survival, total - 1));
        let wanted = [all_if(total, 0), all_if(total, 1), all_if(total, 2), all_if(total, 3)];
        for y in 0..64 {
            let (one, two, four, eight) = count(y);
            let differs =
                (one ^ wanted[0]) | (two ^ wanted[1]) | (four ^ wanted[2]) | (eight ^ wanted[3]);
            next[y] |= !differs & ((own[y] & survives) | (!own[y] & born)) & links.columns;
        }
    }
}
