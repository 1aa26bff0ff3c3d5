//! Counts the connected groups of some cells, a row at a time (Hoshen and Kopelman, 1976). The
//! memory that it takes depends on the width alone.

use std::ops::Range;

/// Cells side by side in a row, and the group that they are in.
#[derive(Clone)]
struct Stretch {
    columns: Range<usize>,
    group: usize,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Patches {
    pub count: u64,
    /// The cells of the largest.
    pub largest: u64,
}

pub struct PatchCounter {
    wraps: bool,
    has_diagonals: bool,
    width: usize,
    /// On a grid that wraps, the first row is kept for the last to meet.
    first_row: Option<Vec<Stretch>>,
    last_row: Vec<Stretch>,
    /// For each open group, the one that it has been merged into, or else itself.
    parents: Vec<usize>,
    cells: Vec<u64>,
    finished: Patches,
}

impl PatchCounter {
    pub fn new(width: usize, wraps: bool, has_diagonals: bool) -> Self {
        let (first_row, last_row, parents, cells, finished) = Default::default();
        Self { wraps, has_diagonals, width, first_row, last_row, parents, cells, finished }
    }

    pub fn add_row(&mut self, is_member: impl Fn(usize) -> bool) {
        let mut row: Vec<Stretch> = Vec::new();
        for x in (0..self.width).filter(|&x| is_member(x)) {
            match row.last_mut().filter(|stretch| stretch.columns.end == x) {
                Some(stretch) => stretch.columns.end += 1,
                None => {
                    row.push(Stretch { columns: x..x + 1, group: self.parents.len() + row.len() })
                }
            }
        }
        self.parents.extend(row.iter().map(|stretch| stretch.group));
        self.cells.extend(row.iter().map(|stretch| stretch.columns.len() as u64));
        if self.wraps {
            self.join_round_the_side(&row, &row);
            self.first_row.get_or_insert_with(|| row.clone());
        }
        let above = std::mem::take(&mut self.last_row);
        self.join_rows(&above, &row);
        self.last_row = row;
        self.close_groups();
    }

    pub fn finish(mut self) -> Patches {
        let (first, last) = (self.first_row.take(), std::mem::take(&mut self.last_row));
        self.join_rows(&first.unwrap_or_default(), &last);
        self.close_groups();
        self.finished
    }

    fn join_rows(&mut self, upper: &[Stretch], lower: &[Stretch]) {
        let reach = usize::from(self.has_diagonals);
        let (mut above, mut below) = (0, 0);
        while let (Some(top), Some(bottom)) = (upper.get(above), lower.get(below)) {
            let (top_end, bottom_end) = (top.columns.end, bottom.columns.end);
            if top.columns.start < bottom_end + reach && bottom.columns.start < top_end + reach {
                self.merge(top.group, bottom.group);
            }
            *(if top_end < bottom_end { &mut above } else { &mut below }) += 1;
        }
        if self.wraps && self.has_diagonals {
            self.join_round_the_side(upper, lower);
            self.join_round_the_side(lower, upper);
        }
    }

    /// Joins a stretch at the left edge of one row to one at the right edge of another.
    fn join_round_the_side(&mut self, left: &[Stretch], right: &[Stretch]) {
        if let (Some(left), Some(right)) = (left.first(), right.last())
            && (left.columns.start, right.columns.end) == (0, self.width)
        {
            self.merge(left.group, right.group);
        }
    }

    fn merge(&mut self, first: usize, second: usize) {
        let [first, second] = [first, second].map(|group| root(&mut self.parents, group));
        if first != second {
            self.parents[first.max(second)] = first.min(second);
            self.cells[first.min(second)] += std::mem::take(&mut self.cells[first.max(second)]);
        }
    }

    /// Counts the groups that no later row can reach, and numbers the others afresh.
    fn close_groups(&mut self) {
        let (mut numbers, mut open_cells) = (vec![None; self.parents.len()], Vec::new());
        for stretch in self.last_row.iter_mut().chain(self.first_row.iter_mut().flatten()) {
            let root = root(&mut self.parents, stretch.group);
            stretch.group = *numbers[root].get_or_insert_with(|| {
                open_cells.push(std::mem::take(&mut self.cells[root]));
                open_cells.len() - 1
            });
        }
        for &cells in self.cells.iter().filter(|&&cells| cells > 0) {
            self.finished.count += 1;
            self.finished.largest = self.finished.largest.max(cells);
        }
        (self.parents, self.cells) = ((0..open_cells.len()).collect(), open_cells);
    }
}

fn root(parents: &mut [usize], mut group: usize) -> usize {
    while parents[group] != group {
        parents[group] = parents[parents[group]];
        group = parents[group];
    }
    group
}
