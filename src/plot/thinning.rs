//! Fewer points that draw the same picture.

use super::figure::Point;

/// More than a picture has columns of pixels.
const COLUMNS: f64 = 2000.0;
const DOT_GRID: [usize; 2] = [400, 260];

/// Keeps the first, lowest, highest and last point of each column, so that no peak is lost: the
/// M4 method (Jugel and others, 2014). A gap is kept if it is all that a column has.
pub fn thin_line(points: impl Iterator<Item = Point>, [first_x, last_x]: [f64; 2]) -> Vec<Point> {
    let mut kept = Vec::new();
    let mut column: Vec<Point> = Vec::new();
    let mut flush = |column: &mut Vec<Point>| {
        if column.len() > 4 && column.iter().any(|point| !point.1.is_nan()) {
            column.retain(|point| !point.1.is_nan());
        }
        let by_height = |a: &usize, b: &usize| column[*a].1.total_cmp(&column[*b].1);
        let all = || 0..column.len();
        let mut chosen: Vec<usize> = match column.len() {
            ..=4 => all().collect(),
            length => [0, length - 1]
                .into_iter()
                .chain(all().min_by(by_height))
                .chain(all().max_by(by_height))
                .collect(),
        };
        chosen.sort_unstable();
        chosen.dedup();
        kept.extend(chosen.into_iter().map(|index| column[index]));
        column.clear();
    };
    let (scale, mut current) = (COLUMNS / (last_x - first_x), 0);
    for point in points {
        let index = ((point.0 - first_x) * scale) as u32;
        if index != current {
            flush(&mut column);
            current = index;
        }
        column.push(point);
    }
    flush(&mut column);
    kept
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
