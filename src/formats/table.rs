//! A world's Table, as the game writes it.

use crate::world::Population;

pub const HEADER: &str = "TimeStep,Greenfly,Ladybird\n";

/// The cells are whole numbers, so nothing needs quoting.
pub fn push_row(out: &mut Vec<u8>, turn: u64, population: Population) {
    let mut digits = itoa::Buffer::new();
    for (number, end) in
        [(turn, b','), (population.greenflies.into(), b','), (population.ladybirds.into(), b'\n')]
    {
        out.extend_from_slice(digits.format(number).as_bytes());
        out.push(end);
    }
}
