//! The inner loop of a large world: one step at one row of sites, again and again.

use std::cell::Cell;

use super::turn_order::STEPS;
use super::work::Work;
use crate::bits::{Bits, DICE_VECTORS, Dice, Shift, vectors};
use crate::world::counts::Events;
use crate::world::phases::Phase;
use crate::world::storage::layout::CLASSES;
use crate::world::storage::neighbourhood::{Lanes, Neighbourhood};
use crate::world::storage::planes::planes_in_site;
use crate::world::storage::row::{KnownRules, Row};

const CACHE_LINE: usize = 64;

pub fn play<B: Bits>(work: Work, shifts: &[Shift; 3], rules: impl KnownRules) -> Events {
    let (columns, rows, steps) = (work.layout.columns, work.layout.rows, work.order.steps());
    let [upper, lower] = work.rows;
    let region = Region::<B, _> {
        parts: [(upper.first, vectors(upper.words)), (lower.first, vectors(lower.words))],
        row_length: DICE_VECTORS + columns * planes_in_site(rules.get()),
        rules,
    };
    let mut counts = [0; Phase::TURN.len()];
    let (mut ahead, share) = (&[][..], region.row_length.div_ceil(STEPS));
    for visit in work.visits {
        let (step, y) = (steps[visit.step as usize], visit.row as usize);
        let (top, bottom) = (y == 0, y == rows - 1);
        let row = region.row(y);
        if visit.step == 0 {
            B::out_of_line(
                #[inline(always)]
                || row.store_dice(Dice::new(work.order.dice_for(y))),
            );
            ahead = region.upcoming(y + 2);
        }
        // The first step finds each row outside the cache, in an order that the processor cannot
        // predict.
        let (now, later) = ahead.split_at(share.min(ahead.len()));
        for vector in now.iter().step_by(CACHE_LINE / size_of::<B>()) {
            B::prefetch(vector);
        }
        ahead = later;
        let strip = Strip {
            above: region.row(if top { rows - 1 } else { y - 1 }),
            row,
            below: region.row(if bottom { 0 } else { y + 1 }),
            first_column: step.class.map_or(0, |class| (usize::from(class) + 3 * y) % CLASSES),
            columns,
            top,
            bottom,
            shifts,
        };
        counts[step.phase as usize] += strip.play_out_of_line(step.phase);
    }
    Phase::events(counts)
}

/// The rows that one thread has, in one or two parts, each with the number of its first row.
struct Region<'a, B, R> {
    parts: [(usize, &'a [Cell<B>]); 2],
    row_length: usize,
    rules: R,
}

impl<'a, B: Bits, R: KnownRules> Region<'a, B, R> {
    #[inline(always)]
    fn row(&self, row: usize) -> Row<'a, B, R> {
        let [(upper_first, upper), (lower_first, lower)] = self.parts;
        let start = row.wrapping_sub(upper_first).wrapping_mul(self.row_length);
        let rest = if start < upper.len() {
            &upper[start..]
        } else {
            &lower[(row - lower_first) * self.row_length..]
        };
        Row { vectors: &rest[..self.row_length], rules: self.rules }
    }

    /// Returns a row to prefetch, or nothing if it is not in the first part.
    #[inline(always)]
    fn upcoming(&self, row: usize) -> &'a [Cell<B>] {
        let (first, vectors) = self.parts[0];
        let start = row.wrapping_sub(first).wrapping_mul(self.row_length);
        vectors.get(start..start.wrapping_add(self.row_length)).unwrap_or_default()
    }
}

/// A row with the two that it touches.
struct Strip<'a, B, R> {
    above: Row<'a, B, R>,
    row: Row<'a, B, R>,
    below: Row<'a, B, R>,
    first_column: usize,
    columns: usize,
    top: bool,
    bottom: bool,
    shifts: &'a [Shift; 3],
}

impl<B: Bits, R: KnownRules> Strip<'_, B, R> {
    /// Gives each phase a function of its own, in which the phase is a constant.
    #[inline(always)]
    fn play_out_of_line(&self, phase: Phase) -> u64 {
        macro_rules! one_of {
            ($($name:ident),*) => {
                match phase {
                    $(Phase::$name => B::out_of_line(#[inline(always)] || self.play(Phase::$name)),)*
                }
            };
        }
        one_of!(LadybirdsMove, LadybirdsBreed, LadybirdsStarve, GreenfliesMove, GreenfliesBreed)
    }

    /// Each kind of edge has its own copy of the phase, with only the shifts that it needs.
    #[inline(always)]
    fn play(&self, phase: Phase) -> u64 {
        use Lanes::{Higher, Lower, Same};
        let [unshifted, horizontal, vertical] = self.shifts;
        let (mut dice, mut count) = (self.row.dice(), B::none());
        let (mut x, last) = (self.first_column, self.columns - 1);
        while x <= last {
            let happened = if const { B::IS_FALLBACK } || self.top || self.bottom {
                let lanes = [
                    Lower(if self.top { vertical } else { unshifted }),
                    Higher(if self.bottom { vertical } else { unshifted }),
                    Lower(if x == 0 { horizontal } else { unshifted }),
                    Higher(if x == last { horizontal } else { unshifted }),
                ];
                let sides = [x.checked_sub(1).unwrap_or(last), if x == last { 0 } else { x + 1 }];
                phase.play(&self.around(x, sides, lanes), &mut dice)
            } else if x == 0 {
                phase.play(
                    &self.around(x, [last, 1], [Same, Same, Lower(horizontal), Same]),
                    &mut dice,
                )
            } else if x == last {
                phase.play(
                    &self.around(x, [x - 1, 0], [Same, Same, Same, Higher(horizontal)]),
                    &mut dice,
                )
            } else {
                phase.play(&self.around(x, [x - 1, x + 1], [Same; 4]), &mut dice)
            };
            count = count.add_words(happened.count_in_words());
            x += if phase == Phase::LadybirdsStarve { 1 } else { CLASSES };
        }
        self.row.store_dice(dice);
        count.sum_words()
    }

    #[inline(always)]
    fn around<'b>(
        &'b self,
        column: usize,
        [left, right]: [usize; 2],
        lanes: [Lanes<'b>; 4],
    ) -> Neighbourhood<'b, B> {
        let beside = [
            self.above.neighbour(column, lanes[0]),
            self.below.neighbour(column, lanes[1]),
            self.row.neighbour(left, lanes[2]),
            self.row.neighbour(right, lanes[3]),
        ];
        Neighbourhood { rules: self.row.rules.get(), site: self.row.site(column), beside }
    }
}
