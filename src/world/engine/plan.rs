//! The order of play in one turn.

use super::layout::CLASSES;
use super::random::Stream;
use crate::world::phases::Phase;

/// Five classes in each of four phases, and starving, where order makes no difference.
pub const STEPS: usize = 4 * CLASSES + 1;

#[derive(Clone, Copy)]
pub struct Step {
    pub phase: Phase,
    /// `None` for all classes at once.
    pub class: Option<u8>,
}

pub struct Plan {
    pub steps: [Step; STEPS],
    dice: Stream,
}

const ORDERS: [[u8; CLASSES]; 120] = all_orders();

/// Order `n` is the Fisher-Yates shuffle whose choices are the digits of `n`.
const fn all_orders() -> [[u8; CLASSES]; 120] {
    let mut orders = [[0, 1, 2, 3, 4]; 120];
    let mut number = 0;
    while number < orders.len() {
        let (mut digits, mut choices) = (number, CLASSES);
        while choices > 1 {
            orders[number].swap(choices - 1, digits % choices);
            digits /= choices;
            choices -= 1;
        }
        number += 1;
    }
    orders
}

impl Plan {
    pub fn new(seed: u64, turn: u64) -> Self {
        let mut stream = Stream::of_turn(seed, turn);
        let dice = stream;
        let mut steps = [Step { phase: Phase::LadybirdsStarve, class: None }; STEPS];
        let mut next = 0;
        for phase in Phase::TURN {
            if phase == Phase::LadybirdsStarve {
                next += 1;
                continue;
            }
            for class in ORDERS[stream.below(ORDERS.len() as u64) as usize] {
                steps[next] = Step { phase, class: Some(class) };
                next += 1;
            }
        }
        Self { steps, dice }
    }

    /// Each row of sites has dice of its own, so it does not matter which thread plays it.
    #[inline(always)]
    pub fn dice_for(&self, row: usize) -> Stream {
        self.dice.branch(row as u64)
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_order_of_the_classes_is_listed_once() {
        let distinct: std::collections::HashSet<_> = super::ORDERS.into_iter().collect();
        assert_eq!(distinct.len(), 120);
    }
}
