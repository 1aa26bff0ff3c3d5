//! Fewer points that draw the same picture.

use super::figure::Point;

/// The number of columns that a line is thinned to. It is more than a picture has pixels across.
const COLUMNS: f64 = 2000.0;
const DOT_GRID: [usize; 2] = [400, 260];

/// Keeps the first, lowest, highest and last point of each column, so that no peak is lost: the
/// M4 method (Jugel and others, 2014). A gap is kept if it is all that a column has.
pub fn thin_line(points: impl Iterator<Item = Point>, [first_x, last_x]: [f64; 2]) -> Vec<Point> {
    let (mut kept, mut column) = (Vec::new(), Column::default());
    let (scale, mut current) = (COLUMNS / (last_x - first_x), 0);
    for point in points {
        let index = ((point.0 - first_x) * scale) as u32;
        if index != current {
            column.finish(&mut kept);
            current = index;
        }
        column.add(point);
    }
    column.finish(&mut kept);
    kept
}

/// The points of one column that may be kept. Its size does not grow with their number.
#[derive(Default)]
struct Column {
    count: usize,
    first_points: Vec<Point>,
    /// The first, lowest, highest and last point that is not a gap, each with its index.
    extremes: Option<[(usize, Point); 4]>,
}

impl Column {
    fn add(&mut self, point: Point) {
        if self.count < 4 {
            self.first_points.push(point);
        }
        if !point.1.is_nan() {
            let new = (self.count, point);
            let [_, lowest, highest, last] = self.extremes.get_or_insert([new; 4]);
            if point.1 < lowest.1.1 {
                *lowest = new;
            }
            if point.1 >= highest.1.1 {
                *highest = new;
            }
            *last = new;
        }
        self.count += 1;
    }

    fn finish(&mut self, kept: &mut Vec<Point>) {
        match self.extremes.take().filter(|_| self.count > 4) {
            Some(mut extremes) => {
                extremes.sort_unstable_by_key(|extreme| extreme.0);
                kept.extend(extremes.chunk_by(|a, b| a.0 == b.0).map(|same| same[0].1));
            }
            None => kept.extend(&self.first_points),
        }
        self.first_points.clear();
        self.count = 0;
    }
}

/// Counts the faint lines over each cell of a fine grid, to find those that would not show.
pub struct Coverage {
    counts: Vec<u8>,
    ranges: [[f64; 2]; 2],
}

impl Coverage {
    const GRID: [usize; 2] = [256, 128];
    /// So many faint lines through a cell look like solid colour.
    const SOLID: u8 = 16;

    pub fn new(x: [f64; 2], y: [f64; 2]) -> Self {
        Self { counts: vec![0; Self::GRID[0] * Self::GRID[1]], ranges: [x, y] }
    }

    /// Counts the line and returns true, unless all that it crosses is solid already.
    pub fn add_if_visible(&mut self, line: &[Point]) -> bool {
        let ranges = self.ranges;
        let is_visible = Self::cells(line, ranges).any(|cell| self.counts[cell] < Self::SOLID);
        if is_visible {
            let mut cells: Vec<usize> = Self::cells(line, ranges).collect();
            cells.dedup();
            cells.iter().for_each(|&cell| self.counts[cell] = self.counts[cell].saturating_add(1));
        }
        is_visible
    }

    fn cells(line: &[Point], [x, y]: [[f64; 2]; 2]) -> impl Iterator<Item = usize> {
        let [width, height] = Self::GRID;
        let scale = |value: f64, [low, high]: [f64; 2], cells: usize| {
            ((value - low) / (high - low)).clamp(0.0, 1.0) * (cells as f64 - 0.01)
        };
        let points = line.iter().map(move |at| (scale(at.0, x, width), scale(at.1, y, height)));
        let is_gap = |point: &Point| (point.0 + point.1).is_nan();
        let next = points.clone().skip(1).chain([(f64::NAN, f64::NAN)]);
        points.zip(next).filter(move |(from, _)| !is_gap(from)).flat_map(move |(from, to)| {
            let (right, up) = if is_gap(&to) { (0.0, 0.0) } else { (to.0 - from.0, to.1 - from.1) };
            let steps = right.abs().max(up.abs()).ceil().max(1.0);
            let (right, up) = (right / steps, up / steps);
            (0..steps as u32).map(f64::from).map(move |step| {
                (from.1 + up * step) as usize * width + (from.0 + right * step) as usize
            })
        })
    }
}

/// One point from each cell of a fine grid that has any.
pub fn thin_dots(points: impl Iterator<Item = Point>, x: [f64; 2], y: [f64; 2]) -> Vec<Point> {
    let [width, height] = DOT_GRID;
    let mut seen = vec![false; width * height];
    let place = |value: f64, [low, high]: [f64; 2], cells: usize| {
        (((value - low) / (high - low) * cells as f64) as usize).min(cells - 1)
    };
    let is_new = |point: &Point| {
        !std::mem::replace(
            &mut seen[place(point.1, y, height) * width + place(point.0, x, width)],
            true,
        )
    };
    points.filter(|point| !(point.0 + point.1).is_nan()).filter(is_new).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_line_keeps_its_one_row_peaks_and_its_gaps() {
        let value = |row: u32| match row {
            123_457 => 900.0,
            654_321 => -3.0,
            800_000..810_000 => f64::NAN,
            _ => f64::from(row % 7),
        };
        let kept = thin_line((0..1_000_000).map(|row| (row.into(), value(row))), [0.0, 999_999.0]);
        assert!(kept.len() <= 8004);
        assert!(kept.contains(&(123_457.0, 900.0)) && kept.contains(&(654_321.0, -3.0)));
        assert!(kept.iter().any(|point| point.1.is_nan()));
        assert!(kept.is_sorted_by(|a, b| a.0 < b.0));
    }
}
