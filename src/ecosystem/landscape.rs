//! Decides each cell's habitat at turn 0.
//!
//! A habitat with a `cover` takes the highest cells of a random surface of its own, which rises and
//! falls over about `patch` cells. Only whole numbers are used, so that every processor draws the
//! same surface.

use crate::bits::Stream;
use crate::machine::{OutOfMemory, reserve};
use crate::model::{Edges, Land, Model, Occupant};

/// It names the stream of the surfaces, apart from any other.
const LANDSCAPE: u64 = 0x6c61_6e64 << 32;
/// The heights are sorted into this many steps. Cells on the same step are chosen from evenly.
const STEPS: usize = 1024;
/// A weight is a whole number of these parts.
const WHOLE: u32 = 256;

/// Returns each cell's code as [`Land`] has them, row by row.
pub fn draw(model: &Model, seed: u64) -> Result<Vec<u8>, OutOfMemory> {
    let mut codes = Vec::new();
    reserve(&mut codes, model.size.cells() as usize)?;
    if let Some(land) = &model.land {
        land.codes_on(model.size).for_each(|row| codes.extend(row));
        return Ok(codes);
    }
    match &model.map {
        Some(map) => codes.extend(
            map.codes().map(|code| if code == Occupant::Rock.code() { Land::ROCK } else { 0 }),
        ),
        None => codes.resize(model.size.cells() as usize, 0),
    }
    let covers = model.habitats.iter().zip(model.covered_cells()).enumerate().skip(1);
    for (index, (habitat, cells)) in covers.filter(|(_, (_, cells))| *cells > 0) {
        let stream = Stream::of_turn(seed, 0).branch(LANDSCAPE + index as u64);
        claim(
            &mut codes,
            index as u8,
            cells,
            &Surface::new(model, habitat.patch.into(), stream),
            stream,
        );
    }
    Ok(codes)
}

/// Gives a habitat the highest `wanted` of the cells that the first habitat still has.
fn claim(codes: &mut [u8], habitat: u8, mut wanted: u32, surface: &Surface, mut stream: Stream) {
    let mut cells_on_step = vec![0_u32; STEPS];
    surface.each_row(codes, |codes, steps| {
        for (&code, &step) in codes.iter().zip(steps) {
            cells_on_step[usize::from(step) % STEPS] += u32::from(code == 0);
        }
    });
    let mut lowest = STEPS - 1;
    while cells_on_step[lowest] < wanted {
        wanted -= cells_on_step[lowest];
        lowest -= 1;
    }
    let (mut candidates, lowest) = (cells_on_step[lowest], lowest as u16);
    surface.each_row(codes, |codes, steps| {
        for (code, &step) in codes.iter_mut().zip(steps) {
            let mut is_claimed = (*code == 0) & (step > lowest);
            if step == lowest && *code == 0 {
                is_claimed = stream.below(candidates.into()) < wanted.into();
                (candidates, wanted) = (candidates - 1, wanted - u32::from(is_claimed));
            }
            *code |= habitat * u8::from(is_claimed);
        }
    });
}

/// Random heights at the points of a lattice, with smooth slopes between them.
struct Surface {
    stream: Stream,
    columns: Vec<Between>,
    rows: Vec<Between>,
    points_across: usize,
}

/// Where a column or a row lies: between two points, and this near the second.
#[derive(Clone, Copy)]
struct Between {
    points: [usize; 2],
    weight: u32,
}

impl Surface {
    fn new(model: &Model, patch: u32, stream: Stream) -> Self {
        let (wraps, mut shifts) = (model.edges == Edges::Wrap, stream.branch(u64::MAX));
        let mut side = |cells: u32| {
            // On a grid that wraps, the slopes must meet, so a whole number of them fits.
            let slopes = ((cells + patch / 2) / patch).max(2).min(cells);
            let [points, length] = if wraps { [slopes, cells] } else { [1, patch] }.map(u64::from);
            // Without a shift, patches would always be centred on the same cells.
            let shift = if patch == 1 { 0 } else { shifts.below(WHOLE.into()) };
            let between = |cell: u32| {
                let place = u64::from(cell) * u64::from(WHOLE) * points / length + shift;
                let (point, past) = ((place / u64::from(WHOLE)) as usize, place as u32 % WHOLE);
                let points = [point, point + 1]
                    .map(|point| if wraps { point % slopes as usize } else { point });
                Between { points, weight: past * past * (3 * WHOLE - 2 * past) / (WHOLE * WHOLE) }
            };
            (0..cells).map(between).collect::<Vec<_>>()
        };
        let (columns, rows) = (side(model.size.width), side(model.size.height));
        let points_across = columns.iter().flat_map(|column| column.points).max().unwrap_or(0) + 1;
        Self { stream, columns, rows, points_across }
    }

    /// The height of every column, along one row of the lattice.
    fn heights_along(&self, point_row: usize) -> Vec<u32> {
        let mut stream = self.stream.branch(point_row as u64);
        let points: Vec<u32> =
            (0..self.points_across).map(|_| (stream.word() >> 48) as u32).collect();
        let height = |column: &Between| {
            points[column.points[0]] * (WHOLE - column.weight)
                + points[column.points[1]] * column.weight
        };
        self.columns.iter().map(height).collect()
    }

    /// Shows `visit` each row of `codes`, with the step that each of its cells is on.
    fn each_row(&self, codes: &mut [u8], mut visit: impl FnMut(&mut [u8], &[u16])) {
        let mut known = [usize::MAX; 2];
        let (mut upper, mut lower, mut steps) = (Vec::new(), Vec::new(), Vec::new());
        for (codes, row) in codes.chunks_exact_mut(self.columns.len()).zip(&self.rows) {
            if row.points != known {
                upper = if row.points[0] == known[1] {
                    lower
                } else {
                    self.heights_along(row.points[0])
                };
                (lower, known) = (self.heights_along(row.points[1]), row.points);
            }
            let step = |(above, below): (&u32, &u32)| {
                ((above * (WHOLE - row.weight) + below * row.weight) >> (32 - STEPS.ilog2())) as u16
            };
            steps.clear();
            steps.extend(upper.iter().zip(&lower).map(step));
            visit(codes, &steps);
        }
    }
}
