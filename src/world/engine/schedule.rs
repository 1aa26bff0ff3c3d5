//! Cuts a turn into pieces that suit the cache and the threads, and changes no result.
//!
//! A step at one row of sites needs only the earlier steps at rows nearby. So all the steps can
//! cross a *band* of rows together, each trailing the last, and memory is read once a turn. Each
//! step stops further short of the band's ends. The wedges left over, a *seam* between each band
//! and the next, are played afterwards. The last row borders on the first.
//!
//! ```text
//!              rows of sites →
//! first step   s b b b b b b b b s | s b b b b b b b b s     b is played with its band
//!              s s b b b b b b s s | s s b b b b b b s s     s is played with its seam
//! last step    s s s b b b b s s s | s s s b b b b s s s
//! ```

use std::ops::Range;

use rayon::prelude::*;

use super::turn_order::{STEPS, TurnOrder};
use super::work::{Rows, Visit, Work};
use crate::bits::Instructions;
use crate::world::counts::Events;
use crate::world::storage::layout::{CLASSES, FEWEST_BAND_ROWS, Layout, Shape};
use crate::world::storage::planes::{Planes, words_in_row};

// The two wedges of a band grow by at most 3 rows a step, and need a margin of 2 rows each.
const _: () = assert!(FEWEST_BAND_ROWS >= 3 * (STEPS - 1) + 4);

pub fn play_turn(
    planes: &mut Planes,
    seed: u64,
    turn: u64,
    threads: usize,
    with: Instructions,
) -> Events {
    let (order, rules) = (&TurnOrder::new(seed, turn), planes.rules());
    let (layout, words) = planes.split();
    let row_words = words_in_row(layout, rules);
    let play =
        |rows: [Rows; 2], visits: &[Visit]| with.run(Work { layout, rules, order, rows, visits });
    if layout.rows < FEWEST_BAND_ROWS {
        return play([Rows { first: 0, words }, Rows::none()], &step_by_step(layout));
    }

    let count = threads.min(layout.most_bands()).max(1);
    let bands: Vec<Range<usize>> = (0..count)
        .map(|band| band * layout.rows / count..(band + 1) * layout.rows / count)
        .collect();
    let wedges = Wedges::new(order);

    let pieces = cut(words, bands.iter().cloned(), row_words).zip(&bands).collect();
    let in_bands = sum_in_parallel(pieces, |(rows, band): (Rows, &Range<usize>)| {
        let rows_of = |step: usize| band.start + wedges.below[step]..band.end - wedges.above[step];
        play([rows, Rows::none()], &wedges.sweep(rows_of, layout.rows))
    });

    let halves = bands.iter().flat_map(|band| {
        let middle = band.start + wedges.below[STEPS - 1] + 1;
        [band.start..middle, middle..band.end]
    });
    let mut halves: Vec<Rows> = cut(words, halves, row_words).collect();
    halves.rotate_left(1);
    let mut halves = halves.into_iter();
    let pairs = std::iter::from_fn(|| Some([halves.next()?, halves.next()?]));
    let in_seams =
        sum_in_parallel(pairs.zip(&bands).collect(), |(rows, band): ([Rows; 2], &Range<usize>)| {
            let rows_of =
                |step: usize| band.end - wedges.above[step]..band.end + wedges.below[step];
            play(rows, &wedges.sweep(rows_of, layout.rows))
        });
    in_bands + in_seams
}

pub fn useful_threads(planes: &Planes) -> usize {
    planes.layout().most_bands()
}

fn step_by_step(layout: &Layout) -> Vec<Visit> {
    match layout.shape {
        // A single row needs no plan: its steps are played straight from the order.
        Shape::SingleRow { .. } => Vec::new(),
        Shape::Tiles { .. } => (0..STEPS)
            .flat_map(|step| (0..layout.rows).map(move |row| Visit::new(step, row)))
            .collect(),
    }
}

fn cut(
    mut words: &mut [u64],
    ranges: impl Iterator<Item = Range<usize>>,
    row_words: usize,
) -> impl Iterator<Item = Rows<'_>> {
    ranges.map(move |range| {
        let (piece, rest) = std::mem::take(&mut words).split_at_mut(range.len() * row_words);
        words = rest;
        Rows { first: range.start, words: piece }
    })
}

fn sum_in_parallel<T: Send>(pieces: Vec<T>, play: impl Fn(T) -> Events + Send + Sync) -> Events {
    if pieces.len() == 1 {
        // This starts no thread pool.
        return pieces.into_iter().map(play).fold(Events::default(), |sum, events| sum + events);
    }
    pieces.into_par_iter().map(play).reduce(Events::default, |sum, events| sum + events)
}

/// For each step, the rows above and below a seam that it leaves until the bands are done.
struct Wedges {
    above: [usize; STEPS],
    below: [usize; STEPS],
}

impl Wedges {
    fn new(order: &TurnOrder) -> Self {
        let (mut above, mut below) = ([1; STEPS], [1; STEPS]);
        let steps = order.steps();
        for step in 1..STEPS {
            // Cells two rows apart share a neighbour only in one column, where their classes
            // differ by 4 going down. Otherwise a step waits on just the next row.
            let classes = steps[step - 1].class.zip(steps[step].class);
            let difference =
                classes.map(|(earlier, later)| usize::from(earlier + 5 - later) % CLASSES);
            above[step] = above[step - 1] + 1 + usize::from(difference == Some(4));
            below[step] = below[step - 1] + 1 + usize::from(difference == Some(1));
        }
        Self { above, below }
    }

    /// Takes all the steps down their rows together.
    fn sweep(&self, rows_of: impl Fn(usize) -> Range<usize>, all_rows: usize) -> Vec<Visit> {
        let fronts: [Range<usize>; STEPS] = std::array::from_fn(|step| {
            let rows = rows_of(step);
            rows.start + self.above[step]..rows.end + self.above[step]
        });
        let mut visits = Vec::with_capacity(fronts.iter().map(Range::len).sum());
        for front in fronts[0].start..fronts[0].end.max(fronts[STEPS - 1].end) {
            for step in (0..STEPS).filter(|&step| fronts[step].contains(&front)) {
                let row = front - self.above[step];
                visits.push(Visit::new(step, row.checked_sub(all_rows).unwrap_or(row)));
            }
        }
        visits
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::Size;
    use crate::world::{Population, Rules, World};

    #[test]
    fn bands_and_seams_give_what_one_step_after_another_gives() {
        for (size, threads) in [(Size::new(700, 1500), 1), (Size::new(900, 2100), 3)] {
            let start = Population::new(400_000, 100_000);
            let mut banded = World::random(size, start, Rules::CLASSIC, 5).unwrap().planes;
            let mut plain = banded.clone();
            assert!(plain.split().0.rows >= threads * FEWEST_BAND_ROWS);
            for turn in 1..=40 {
                let with = Instructions::fastest();
                let events = play_turn(&mut banded, 5, turn, threads, with);
                let (layout, words) = plain.split();
                let rows = [Rows { first: 0, words }, Rows::none()];
                let (order, visits) = (&TurnOrder::new(5, turn), &step_by_step(layout));
                assert_eq!(
                    with.run(Work { layout, rules: Rules::CLASSIC, order, rows, visits }),
                    events
                );
                assert!(plain.split().1 == banded.split().1, "{size}, turn {turn}");
            }
        }
    }
}
