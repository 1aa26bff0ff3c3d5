//! Puts creatures in empty cells, every arrangement being equally likely.
//!
//! Each empty cell is first marked by a weighted coin, 64 at a time. Then marks are added or
//! taken away at random until the count is exact. No cell is favoured at either stage.

use std::collections::BTreeSet;

use super::planes::{GREENFLY, LADYBIRD, MOVED, Planes, Species};
use super::random::Stream;
use crate::world::Population;

/// Nobody has moved between turns, so that plane is free to hold the marks.
const MARKED: usize = MOVED;

/// Binary digits in the coin's weight.
const PRECISION: u32 = 12;

pub fn scatter(planes: &mut Planes, newcomers: Population, empty_cells: u32, seed: u64, turn: u64) {
    let mut stream = Stream::of_turn(seed, turn).branch(u64::MAX);
    let (greenflies, ladybirds) = (newcomers.greenflies.into(), newcomers.ladybirds.into());
    let empty_cells = u64::from(empty_cells);
    place(planes, Species::Greenfly, greenflies, empty_cells, &mut stream);
    place(planes, Species::Ladybird, ladybirds, empty_cells - greenflies, &mut stream);
}

fn place(
    planes: &mut Planes,
    species: Species,
    wanted: u64,
    empty_cells: u64,
    stream: &mut Stream,
) {
    if wanted == 0 {
        return;
    }
    let weight = (wanted << PRECISION) / (empty_cells + 1);
    let mut marked = 0;
    each_word(planes, |empty, marks, _| {
        *marks = empty & weighted_coins(weight, stream);
        marked += u64::from(marks.count_ones());
    });

    let too_many = marked > wanted;
    let candidates = if too_many { marked } else { empty_cells - marked };
    let mut flips =
        distinct_numbers(marked.abs_diff(wanted), candidates, stream).into_iter().peekable();
    let mut passed = 0;
    each_word(planes, |empty, marks, occupants| {
        let candidates = if too_many { *marks } else { empty & !*marks };
        let end = passed + u64::from(candidates.count_ones());
        while let Some(rank) = flips.next_if(|&rank| rank < end) {
            let from_there = (passed..rank).fold(candidates, |bits, _| bits & (bits - 1));
            *marks ^= 1 << from_there.trailing_zeros();
        }
        passed = end;
        occupants[species.plane()] |= std::mem::take(marks);
    });
}

/// Visits each word's empty lanes, its marks, and its two species.
fn each_word(planes: &mut Planes, mut visit: impl FnMut(u64, &mut u64, &mut [u64; 2])) {
    let words = planes.layout().words;
    for site in planes.sites_mut() {
        for word in 0..words {
            let [greenfly, ladybird, marks] =
                [GREENFLY, LADYBIRD, MARKED].map(|plane| plane * words + word);
            let mut occupants = [site[greenfly], site[ladybird]];
            visit(!(site[greenfly] | site[ladybird]), &mut site[marks], &mut occupants);
            [site[greenfly], site[ladybird]] = occupants;
        }
    }
}

/// Bits that are each set with the chance `weight` / 2^[`PRECISION`].
fn weighted_coins(weight: u64, stream: &mut Stream) -> u64 {
    (0..PRECISION).fold(0, |coins, digit| match weight >> digit & 1 {
        1 => coins | stream.word(),
        _ => coins & stream.word(),
    })
}

/// Floyd's method of sampling without replacement.
fn distinct_numbers(count: u64, bound: u64, stream: &mut Stream) -> BTreeSet<u64> {
    let mut chosen = BTreeSet::new();
    for highest in bound - count..bound {
        if !chosen.insert(stream.below(highest + 1)) {
            chosen.insert(highest);
        }
    }
    chosen
}
