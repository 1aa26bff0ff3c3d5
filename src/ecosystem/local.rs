//! What depends on a cell's habitat, or on its creature's level: sets of habitats, and chances.

use std::ops::Range;

use crate::bits::{Bits, Chance, Dice};
use crate::model::{Chances, LEVELS, MAX_HABITATS};

pub const LEVEL_PLANES: usize = 4;
const MOST_HABITAT_PLANES: usize = 3;

/// Some of the habitats.
#[derive(Clone)]
pub struct HabitatSet {
    planes: Range<usize>,
    /// A word of ones for each habitat that is in the set.
    members: [u64; MAX_HABITATS],
}

impl HabitatSet {
    /// `set` has a bit for each habitat.
    pub fn new(planes: Range<usize>, set: u8) -> Self {
        let member = |habitat: usize| u64::from(set >> habitat & 1).wrapping_neg();
        Self { planes, members: std::array::from_fn(member) }
    }

    /// Returns the lanes that are in the set. `plane` reads one of their planes.
    #[inline(always)]
    pub fn lanes<B: Bits>(&self, plane: impl Fn(usize) -> B) -> B {
        let (first, members) = (self.planes.start, &self.members);
        if self.planes.is_empty() {
            return B::splat(members[0]);
        }
        let ones = plane(first);
        let of_two = select(ones, members, 0);
        if self.planes.len() == 1 {
            return of_two;
        }
        let twos = plane(first + 1);
        let of_four = of_two.with(twos, select(ones, members, 2));
        if self.planes.len() == 2 {
            return of_four;
        }
        of_four
            .with(plane(first + 2), select(ones, members, 4).with(twos, select(ones, members, 6)))
    }
}

#[inline(always)]
fn select<B: Bits>(ones: B, members: &[u64; MAX_HABITATS], even: usize) -> B {
    B::splat(members[even]).with(ones, B::splat(members[even + 1]))
}

/// A chance that may differ from lane to lane.
pub struct LocalChance {
    /// It holds in every lane, unless the chance is uneven.
    pub even: Chance,
    uneven: Option<Box<Uneven>>,
}

/// A chance is drawn a binary digit at a time, as in [`Chance::happens`]. Here each lane reads its
/// own digit from a table, so the draw takes no more random bits than an even one.
struct Uneven {
    habitat_planes: Range<usize>,
    /// It is empty if no level matters.
    level_planes: Range<usize>,
    /// Habitats with the same chances share a class.
    classes: Vec<HabitatSet>,
    /// A row for each digit, with an entry for each class and each value of the level's two high
    /// bits. The entry has that digit for each value of the two low bits. The last row is of the
    /// chances that are 1.
    digits: Vec<u8>,
}

const DIGITS: usize = 32;

impl LocalChance {
    pub const NEVER: Self = Self { even: Chance::NEVER, uneven: None };

    /// It is given the chances in each habitat.
    pub fn new(
        by_habitat: &[&Chances],
        habitat_planes: Range<usize>,
        level_planes: Range<usize>,
    ) -> Self {
        if by_habitat.is_empty() {
            return Self::NEVER;
        }
        if let [Chances::One(first), ..] = by_habitat
            && by_habitat.iter().all(|chances| **chances == Chances::One(*first))
        {
            return Self { even: Chance::new(*first), uneven: None };
        }
        let mut classes: Vec<([Chance; LEVELS], u8)> = Vec::new();
        for (habitat, chances) in by_habitat.iter().enumerate() {
            let row = std::array::from_fn(|level| Chance::new(chances.at(level)));
            match classes.iter_mut().find(|(known, _)| *known == row) {
                Some((_, set)) => *set |= 1 << habitat,
                None => classes.push((row, 1 << habitat)),
            }
        }
        let is_by_level = classes.iter().any(|(row, _)| row.iter().any(|chance| *chance != row[0]));
        let entries = |place: usize| {
            let quarters = classes
                .iter()
                .flat_map(|(row, _)| row.chunks(4).take(if is_by_level { 4 } else { 1 }));
            quarters.map(move |four| {
                four.iter()
                    .rev()
                    .fold(0, |entry, chance| entry << 1 | u8::from(chance.digit(place)))
            })
        };
        let uneven = Uneven {
            digits: (0..=DIGITS).flat_map(entries).collect(),
            classes: classes
                .iter()
                .map(|&(_, set)| HabitatSet::new(0..habitat_planes.len(), set))
                .collect(),
            level_planes: if is_by_level { level_planes } else { 0..0 },
            habitat_planes,
        };
        Self { even: Chance::NEVER, uneven: Some(uneven.into()) }
    }

    #[inline(always)]
    pub fn is(&self, chance: Chance) -> bool {
        self.even == chance && self.uneven.is_none()
    }

    /// Returns those of `lanes` for which it happens. The two functions read a plane of the
    /// habitat that counts, and of the level.
    #[inline(always)]
    pub fn happens<B: Bits>(
        &self,
        lanes: B,
        habitat_plane: impl Fn(usize) -> B,
        level_plane: impl Fn(usize) -> B,
        dice: &mut Dice<B>,
    ) -> B {
        let Some(uneven) = self.uneven.as_ref().filter(|_| lanes.any()) else {
            return self.even.happens(lanes, dice);
        };
        let (mut habitat, mut level) =
            ([B::none(); MOST_HABITAT_PLANES], [B::none(); LEVEL_PLANES]);
        for (digit, plane) in habitat.iter_mut().zip(uneven.habitat_planes.clone()) {
            *digit = habitat_plane(plane);
        }
        for (digit, plane) in level.iter_mut().zip(uneven.level_planes.clone()) {
            *digit = level_plane(plane);
        }
        // The dice go by value, so that the caller can keep its own in registers.
        let happened;
        (happened, *dice) = uneven.happens(lanes, &habitat, &level, dice.clone());
        happened
    }
}

impl Uneven {
    #[inline(always)]
    fn happens<B: Bits>(
        &self,
        lanes: B,
        habitat: &[B; MOST_HABITAT_PLANES],
        level: &[B; LEVEL_PLANES],
        mut dice: Dice<B>,
    ) -> (B, Dice<B>) {
        B::out_of_line(
            #[inline(always)]
            move || {
                let (low, high) =
                    (four_values(level[0], level[1]), four_values(level[2], level[3]));
                // For each entry that the table can have, the lanes whose digit it makes 1.
                let mut with_entry = [B::none(); 16];
                for entry in 1..16_usize {
                    with_entry[entry] =
                        with_entry[entry & (entry - 1)] | low[entry.trailing_zeros() as usize];
                }
                let width = self.digits.len() / (DIGITS + 1);
                let (mut columns, quarters) =
                    ([B::none(); 4 * MAX_HABITATS], width / self.classes.len());
                for (class, columns) in self.classes.iter().zip(columns.chunks_mut(quarters)) {
                    let in_class = class.lanes(
                        #[inline(always)]
                        |plane| habitat[plane],
                    );
                    for (column, &quarter) in columns.iter_mut().zip(&high) {
                        *column = in_class & quarter;
                    }
                }
                let (mut undecided, mut happened) = (lanes, B::none());
                for (place, row) in self.digits.chunks_exact(width).enumerate() {
                    let mut ones = B::none();
                    for (&column, &entry) in columns.iter().zip(row) {
                        ones = ones | (column & with_entry[usize::from(entry) % 16]);
                    }
                    let decided =
                        if place < DIGITS { undecided & dice.random_bits() } else { undecided };
                    happened = happened | (decided & ones);
                    undecided = undecided & !decided;
                    if !undecided.any() {
                        break;
                    }
                }
                (happened, dice)
            },
        )
    }
}

/// Returns the lanes in which two binary digits make 0, 1, 2 and 3.
#[inline(always)]
pub fn four_values<B: Bits>(ones: B, twos: B) -> [B; 4] {
    [!(ones | twos), ones & !twos, twos & !ones, ones & twos]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::bits::{Portable, Stream, WIDE};

    #[test]
    fn each_habitat_and_level_has_its_own_chance() {
        let chances = ["0.25", "1", "[0, 1]", "0", "[0.9, 0, 0.001, 1]", "0.25", "[0.7, 0]", "0.5"];
        let chances = chances.map(|text| Chances::parse(text).unwrap());
        let chance = LocalChance::new(&chances.each_ref(), 0..3, 3..7);
        let mut dice = Dice::<Portable<WIDE>>::new(Stream::of_turn(1, 1));
        for cell in 0..128_usize {
            let plane =
                |plane: usize| Portable::<WIDE>::splat((cell as u64 >> plane & 1).wrapping_neg());
            let draw =
                |_| chance.happens(!Portable::<WIDE>::none(), plane, plane, &mut dice).count();
            let (happened, probability) =
                ((0..100).map(draw).sum::<u64>(), chances[cell % 8].at(cell / 8));
            let margin = 4.5 * (25_600.0 * probability * (1.0 - probability)).sqrt();
            assert!(
                (happened as f64 - 25_600.0 * probability).abs() <= margin,
                "{cell}: {happened}"
            );
        }
    }
}
