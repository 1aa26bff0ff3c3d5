//! The inner loops: they find each site's neighbours and hand them to the rules.
//!
//! Everything under [`Work::perform`] is inlined, so that it is compiled once for each set of
//! instructions. That is also why it has no closures.

use std::cell::Cell;
use std::sync::LazyLock;

use super::bits::{Bits, NARROW, Portable, WIDE};
use super::dice::{DICE_VECTORS, Dice};
use super::layout::{CLASSES, Crossing, Layout, Shape};
use super::neighbourhood::{Neighbour, Neighbourhood};
use super::plan::{Plan, Step};
use super::planes::planes_in_site;
use crate::world::phases::Phase;
use crate::world::{Events, Rules};

#[derive(Clone, Copy, Debug)]
pub enum Instructions {
    Portable,
    #[cfg(target_arch = "x86_64")]
    X86(super::x86::Extension),
}

impl Instructions {
    /// Those that this processor has, the slowest first.
    pub fn available() -> impl Iterator<Item = Self> {
        let all = std::iter::once(Self::Portable);
        #[cfg(target_arch = "x86_64")]
        let all = all.chain(super::x86::Extension::detect().map(Self::X86));
        all
    }

    pub fn fastest() -> Self {
        static FASTEST: LazyLock<Instructions> =
            LazyLock::new(|| Instructions::available().last().unwrap_or(Instructions::Portable));
        *FASTEST
    }

    pub(super) fn perform(self, work: Work) -> Events {
        #[inline(never)]
        fn portably(work: Work) -> Events {
            work.perform::<Portable<NARROW>, Portable<WIDE>>()
        }
        match self {
            Self::Portable => portably(work),
            #[cfg(target_arch = "x86_64")]
            Self::X86(extension) => extension.perform(work),
        }
    }
}

/// One step of the plan, at one row of sites.
#[derive(Clone, Copy)]
pub struct Visit {
    step: u32,
    row: u32,
}

impl Visit {
    pub fn new(step: usize, row: usize) -> Self {
        Self { step: step as u32, row: row as u32 }
    }
}

/// Some rows of sites that follow one another.
pub struct Rows<'a> {
    pub first: usize,
    pub words: &'a mut [u64],
}

impl Rows<'_> {
    pub fn none() -> Self {
        Self { first: 0, words: &mut [] }
    }
}

/// One thread's piece of a turn. `rows` has every row that the visits touch.
pub struct Work<'a, 'rows> {
    pub layout: &'a Layout,
    pub rules: Rules,
    pub plan: &'a Plan,
    pub rows: [Rows<'rows>; 2],
    pub visits: &'a [Visit],
}

impl Work<'_, '_> {
    #[inline(always)]
    pub fn perform<Narrow: Bits, Wide: Bits>(self) -> Events {
        // Given the usual rules as a constant, the compiler unrolls the loops over their timers.
        let rules = self.rules;
        match (&self.layout.shape, rules == Rules::CLASSIC) {
            (Shape::Coil { links, .. }, true) => self.play_coil::<Narrow>(links, Rules::CLASSIC),
            (Shape::Coil { links, .. }, false) => self.play_coil::<Narrow>(links, rules),
            (Shape::Tiles { crossings, .. }, true) => {
                self.play_tiles::<Wide>(crossings, Rules::CLASSIC)
            }
            (Shape::Tiles { crossings, .. }, false) => self.play_tiles::<Wide>(crossings, rules),
        }
    }

    #[inline(always)]
    fn play_coil<B: Bits>(self, links: &[[(usize, Crossing); 4]], rules: Rules) -> Events {
        let [Rows { words, .. }, _] = self.rows;
        let row = Row::<B> { vectors: vectors(words), rules };
        let mut dice = Dice::new(self.plan.dice_for(0));
        let mut tally = Tally::new();
        for step in self.plan.steps {
            let (mut column, stride) = step.columns(0);
            let mut count = B::none();
            while let Some([up, down, left, right]) = links.get(column) {
                let beside = [
                    row.neighbour(up.0, Some(&up.1)),
                    row.neighbour(down.0, Some(&down.1)),
                    row.neighbour(left.0, Some(&left.1)),
                    row.neighbour(right.0, Some(&right.1)),
                ];
                let here = Neighbourhood { rules, site: row.site(column), beside };
                count = count.add_words(step.phase.play(&here, &mut dice).count_in_words());
                column += stride;
            }
            tally.add(step.phase, count);
        }
        tally.events()
    }

    #[inline(always)]
    fn play_tiles<B: Bits>(self, crossings: &[[Crossing; 2]; 4], rules: Rules) -> Events {
        let (columns, rows) = (self.layout.columns, self.layout.rows);
        let [upper, lower] = self.rows;
        let region = Region::<B> {
            parts: [(upper.first, vectors(upper.words)), (lower.first, vectors(lower.words))],
            row_length: DICE_VECTORS + columns * planes_in_site(rules),
            rules,
        };
        let mut tally = Tally::new();
        for visit in self.visits {
            let (step, y) = (self.plan.steps[visit.step as usize], visit.row as usize);
            let (top, bottom) = (y == 0, y == rows - 1);
            let row = region.row(y);
            let above = region.row(if top { rows - 1 } else { y - 1 });
            let below = region.row(if bottom { 0 } else { y + 1 });
            let mut dice =
                if visit.step == 0 { Dice::new(self.plan.dice_for(y)) } else { row.dice() };
            let (mut x, stride) = step.columns(y);
            let mut count = B::none();
            while x < columns {
                let (first, last, site) = (x == 0, x == columns - 1, row.site(x));
                let happened = if top || bottom || first || last {
                    let beside = [
                        above.neighbour(x, Some(&crossings[0][usize::from(top)])),
                        below.neighbour(x, Some(&crossings[1][usize::from(bottom)])),
                        row.neighbour(
                            if first { columns - 1 } else { x - 1 },
                            Some(&crossings[2][usize::from(first)]),
                        ),
                        row.neighbour(
                            if last { 0 } else { x + 1 },
                            Some(&crossings[3][usize::from(last)]),
                        ),
                    ];
                    step.phase.play(&Neighbourhood { rules, site, beside }, &mut dice)
                } else {
                    let beside = [
                        above.neighbour(x, None),
                        below.neighbour(x, None),
                        row.neighbour(x - 1, None),
                        row.neighbour(x + 1, None),
                    ];
                    step.phase.play(&Neighbourhood { rules, site, beside }, &mut dice)
                };
                count = count.add_words(happened.count_in_words());
                x += stride;
            }
            row.keep_dice(dice);
            tally.add(step.phase, count);
        }
        tally.events()
    }
}

impl Step {
    /// The first of a row's sites to act, and the distance to the next.
    #[inline(always)]
    fn columns(self, row: usize) -> (usize, usize) {
        match self.class {
            Some(class) => ((usize::from(class) + 3 * row) % CLASSES, CLASSES),
            None => (0, 1),
        }
    }
}

#[inline(always)]
fn vectors<B: Bits>(words: &mut [u64]) -> &[Cell<B>] {
    // An empty slice may not be aligned.
    if words.is_empty() {
        return &[];
    }
    Cell::from_mut(bytemuck::cast_slice_mut(words)).as_slice_of_cells()
}

struct Region<'a, B> {
    parts: [(usize, &'a [Cell<B>]); 2],
    row_length: usize,
    rules: Rules,
}

impl<'a, B: Bits> Region<'a, B> {
    #[inline(always)]
    fn row(&self, row: usize) -> Row<'a, B> {
        let [(upper_first, upper), (lower_first, lower)] = self.parts;
        let start = row.wrapping_sub(upper_first).wrapping_mul(self.row_length);
        let rest = if start < upper.len() {
            &upper[start..]
        } else {
            &lower[(row - lower_first) * self.row_length..]
        };
        Row { vectors: &rest[..self.row_length], rules: self.rules }
    }
}

struct Row<'a, B> {
    vectors: &'a [Cell<B>],
    rules: Rules,
}

impl<'a, B: Bits> Row<'a, B> {
    #[inline(always)]
    fn site(&self, column: usize) -> &'a [Cell<B>] {
        let planes = planes_in_site(self.rules);
        &self.vectors[DICE_VECTORS + column * planes..][..planes]
    }

    #[inline(always)]
    fn neighbour(&self, column: usize, crossing: Option<&'a Crossing>) -> Neighbour<'a, B> {
        Neighbour { site: self.site(column), crossing }
    }

    #[inline(always)]
    fn dice(&self) -> Dice<B> {
        Dice([self.vectors[0].get(), self.vectors[1].get()])
    }

    #[inline(always)]
    fn keep_dice(&self, dice: Dice<B>) {
        for (stored, state) in self.vectors[..DICE_VECTORS].iter().zip(dice.0) {
            stored.set(state);
        }
    }
}

/// What happened in each phase, counted in every word.
struct Tally<B>([B; Phase::TURN.len()]);

impl<B: Bits> Tally<B> {
    #[inline(always)]
    fn new() -> Self {
        Self([B::none(); Phase::TURN.len()])
    }

    #[inline(always)]
    fn add(&mut self, phase: Phase, count: B) {
        self.0[phase as usize] = self.0[phase as usize].add_words(count);
    }

    #[inline(always)]
    fn events(&self) -> Events {
        Events {
            meals: self.0[Phase::LadybirdsMove as usize].sum_words(),
            ladybird_births: self.0[Phase::LadybirdsBreed as usize].sum_words(),
            starvations: self.0[Phase::LadybirdsStarve as usize].sum_words(),
            greenfly_births: self.0[Phase::GreenfliesBreed as usize].sum_words(),
        }
    }
}
