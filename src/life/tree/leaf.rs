//! The smallest squares of a quadtree, and the kernel that plays them.

use std::array::from_fn;

use crate::life::{Area, Rule};

/// A square of 16x16 cells. A row's lowest bit is its leftmost cell.
///
/// Rows are dealt out in fours, so that the rows above and below those of one vector are in the
/// same lanes of other vectors:
///
/// ```text
/// [[0, 4, 8, 12], [1, 5, 9, 13], [2, 6, 10, 14], [3, 7, 11, 15]]
/// ```
#[derive(Clone, Copy, Default, PartialEq)]
#[repr(align(32))]
pub struct Leaf([[u16; 4]; 4]);

impl Leaf {
    pub fn from_rows(row: impl Fn(usize) -> u16) -> Self {
        Self(from_fn(|group| from_fn(|lane| row(4 * lane + group))))
    }

    /// Joins four squares of 8x8 cells, in reading order. Each has a byte for each row.
    pub fn from_quarters(quarters: [[u8; 8]; 4]) -> Self {
        Self::from_rows(|y| u16::from_le_bytes(from_fn(|x| quarters[y / 8 * 2 + x][y % 8])))
    }

    pub fn quarters(&self) -> [[u8; 8]; 4] {
        from_fn(|quarter| from_fn(|y| self.row(quarter / 2 * 8 + y).to_le_bytes()[quarter % 2]))
    }

    pub fn row(&self, y: usize) -> u16 {
        self.0[y % 4][y / 4]
    }

    #[inline(always)]
    pub(super) fn words(&self) -> [u64; 4] {
        bytemuck::cast(self.0)
    }

    pub(super) fn population(&self) -> u32 {
        self.words().into_iter().map(u64::count_ones).sum()
    }

    /// Returns the smallest area that holds the live cells. There must be some.
    pub(super) fn bounds(&self) -> Area {
        let columns = (0..16).fold(0, |all, y| all | self.row(y));
        let rows = (0..16).fold(0_u16, |all, y| all | u16::from(self.row(y) != 0) << y);
        Area::between(
            (columns.trailing_zeros().into(), rows.trailing_zeros().into()),
            (columns.ilog2().into(), rows.ilog2().into()),
        )
    }
}

/// Eight rows of 32 cells, which the compiler keeps in one vector.
type Rows = [u32; 8];

/// The two bits of each cell's count with its left and right neighbours.
type Sums = [Rows; 2];

/// Plays a square of four leaves for up to 8 generations, and returns its middle, which nothing
/// outside the square can reach in that time.
#[multiversion::multiversion(targets("x86_64+avx2"))]
pub fn play(rule: Rule, leaves: [&Leaf; 4], generations: u32) -> Leaf {
    let mut square: [Rows; 4] = [[0; 8]; 4];
    for (group, rows) in square.iter_mut().enumerate() {
        let column = |top: usize| -> [u16; 8] {
            bytemuck::cast([leaves[top].0[group], leaves[top + 2].0[group]])
        };
        let (left, right) = (column(0), column(1));
        *rows = lanes(|lane| u32::from(left[lane]) | u32::from(right[lane]) << 16);
    }
    if rule == Rule::CONWAY {
        for _ in 0..generations {
            square = step(square, conway);
        }
    } else {
        let outcomes = Outcomes::of(rule);
        for _ in 0..generations {
            square = step(
                square,
                #[inline(always)]
                |alive, count| outcomes.pick(alive, count),
            );
        }
    }
    let mut middle = Leaf::default();
    for (kept, rows) in middle.0.iter_mut().zip(square) {
        for lane in 0..4 {
            kept[lane] = (rows[lane + 2] >> 8) as u16;
        }
    }
    middle
}

/// This is `from_fn`, but sure to be inlined.
#[inline(always)]
fn lanes(lane: impl Fn(usize) -> u32) -> Rows {
    let mut rows = [0; 8];
    for (index, row) in rows.iter_mut().enumerate() {
        *row = lane(index);
    }
    rows
}

#[inline(always)]
fn add(a: u32, b: u32, c: u32) -> (u32, u32) {
    (a ^ b ^ c, (a & b) | (c & (a ^ b)))
}

/// `next` is given a row and the four bits of its counts of all nine cells.
#[inline(always)]
fn step(square: [Rows; 4], next: impl Fn(u32, [u32; 4]) -> u32 + Copy) -> [Rows; 4] {
    let [a, b, c, d] = [sum(square[0]), sum(square[1]), sum(square[2]), sum(square[3])];
    [
        successor(square[0], [rotated(d, 7), a, b], next),
        successor(square[1], [b, c, a], next),
        successor(square[2], [b, c, d], next),
        successor(square[3], [rotated(a, 1), c, d], next),
    ]
}

#[inline(always)]
fn sum(rows: Rows) -> Sums {
    let of = |lane: usize| add(rows[lane] << 1, rows[lane], rows[lane] >> 1);
    [lanes(|lane| of(lane).0), lanes(|lane| of(lane).1)]
}

/// Rotates the rows. The one that wraps round is wrong, which is harmless, since only the middle of
/// the square is kept.
#[inline(always)]
fn rotated([ones, twos]: Sums, by: usize) -> Sums {
    [lanes(|lane| ones[(lane + by) % 8]), lanes(|lane| twos[(lane + by) % 8])]
}

#[inline(always)]
fn successor(alive: Rows, [a, b, c]: [Sums; 3], next: impl Fn(u32, [u32; 4]) -> u32) -> Rows {
    lanes(
        #[inline(always)]
        |lane| {
            let (one, carried) = add(a[0][lane], b[0][lane], c[0][lane]);
            let (two, four) = add(a[1][lane], b[1][lane], c[1][lane]);
            next(alive[lane], [one, two ^ carried, four ^ (two & carried), four & two & carried])
        },
    )
}

#[inline(always)]
fn conway(alive: u32, [one, two, four, _]: [u32; 4]) -> u32 {
    // A count of 3 lives, and so does a live cell's count of 4.
    (one ^ four) & (two ^ four) & (one | alive)
}

/// For each count of all nine cells: whether a dead cell lives, and whether a live one does.
struct Outcomes([[u32; 2]; 10]);

impl Outcomes {
    fn of(rule: Rule) -> Self {
        let all_if = |set: u16, count: usize| u32::from(set >> count & 1).wrapping_neg();
        Self(from_fn(|count| [all_if(rule.birth, count), all_if(rule.survival << 1, count)]))
    }

    #[inline(always)]
    fn pick(&self, alive: u32, [one, two, four, eight]: [u32; 4]) -> u32 {
        let select = |bit: u32, clear: u32, set: u32| clear ^ (bit & (clear ^ set));
        let of = |count: usize| select(alive, self.0[count][0], self.0[count][1]);
        let pair = |count: usize| select(one, of(count), of(count + 1));
        let low = select(four, select(two, pair(0), pair(2)), select(two, pair(4), pair(6)));
        select(eight, low, pair(8))
    }
}
