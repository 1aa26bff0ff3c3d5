//! The inner loop of a small world, which is one row of sites.

use super::bits::{Bits, Shift};
use super::dice::Dice;
use super::layout::CLASSES;
use super::neighbourhood::{Lanes, Neighbourhood};
use super::plan::Plan;
use super::row::{KnownRules, Row, vectors};
use super::work::Work;
use crate::world::Events;
use crate::world::phases::Phase;

#[inline(always)]
pub fn play<B: Bits>(work: Work, links: &[[(usize, Shift); 4]], rules: impl KnownRules) -> Events {
    let [rows, _] = work.rows;
    let row = Row::<B, _> { vectors: vectors(rows.words), rules };
    let mut coil = Coil { row, links, plan: work.plan, dice: Dice::new(work.plan.dice_for(0)) };
    // Written out, so that each phase is compiled as a loop of its own.
    let [first, second, third, fourth, fifth] = Phase::TURN;
    Phase::events([
        coil.play(first),
        coil.play(second),
        coil.play(third),
        coil.play(fourth),
        coil.play(fifth),
    ])
}

struct Coil<'a, B, R> {
    row: Row<'a, B, R>,
    links: &'a [[(usize, Shift); 4]],
    plan: &'a Plan,
    dice: Dice<B>,
}

impl<B: Bits, R: KnownRules> Coil<'_, B, R> {
    #[inline(always)]
    fn play(&mut self, phase: Phase) -> u64 {
        let (row, mut count) = (self.row, B::none());
        for &class in self.plan.order(phase).unwrap_or(&[0, 1, 2, 3, 4]) {
            let mut column = usize::from(class);
            while let Some([up, down, left, right]) = self.links.get(column) {
                let beside = [
                    row.neighbour(up.0, Lanes::Lower(&up.1)),
                    row.neighbour(down.0, Lanes::Higher(&down.1)),
                    row.neighbour(left.0, Lanes::Lower(&left.1)),
                    row.neighbour(right.0, Lanes::Higher(&right.1)),
                ];
                let here = Neighbourhood { rules: row.rules.get(), site: row.site(column), beside };
                count = count.add_words(phase.play(&here, &mut self.dice).count_in_words());
                column += CLASSES;
            }
        }
        count.sum_words()
    }
}
