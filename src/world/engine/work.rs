//! One thread's piece of a turn, and the instructions that it is played with.
//!
//! Everything under [`Bits::apart`] is inlined, so that it is compiled once for each set of
//! instructions. That is also why the rules have no closures.

use std::sync::LazyLock;

use super::bits::{Bits, NARROW, Portable, WIDE};
use super::layout::{Layout, Shape};
use super::plan::Plan;
use super::row::{Classic, KnownRules};
use super::{coil, tiles};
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
        match self {
            // Few x86 processors lack AVX2, so there a quicker build is worth more.
            Self::Portable if cfg!(target_arch = "x86_64") => {
                let rules = work.rules;
                work.under::<Portable<NARROW>, Portable<WIDE>>(rules)
            }
            Self::Portable => work.perform::<Portable<NARROW>, Portable<WIDE>>(),
            #[cfg(target_arch = "x86_64")]
            Self::X86(extension) => extension.perform(work),
        }
    }
}

/// One step of the plan, at one row of sites.
#[derive(Clone, Copy)]
pub struct Visit {
    pub step: u32,
    pub row: u32,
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

/// `rows` has every row that the visits touch.
pub struct Work<'a, 'rows> {
    pub layout: &'a Layout,
    pub rules: Rules,
    pub plan: &'a Plan,
    pub rows: [Rows<'rows>; 2],
    pub visits: &'a [Visit],
}

impl Work<'_, '_> {
    pub fn perform<Narrow: Bits, Wide: Bits>(self) -> Events {
        match self.rules {
            Rules::CLASSIC => self.under::<Narrow, Wide>(Classic),
            rules => self.under::<Narrow, Wide>(rules),
        }
    }

    fn under<Narrow: Bits, Wide: Bits>(self, rules: impl KnownRules) -> Events {
        match &self.layout.shape {
            Shape::Coil { links, .. } if self.layout.words == NARROW => Narrow::apart(
                #[inline(always)]
                || coil::play::<Narrow>(self, links, rules),
            ),
            Shape::Coil { links, .. } => Wide::apart(
                #[inline(always)]
                || coil::play::<Wide>(self, links, rules),
            ),
            Shape::Tiles { shifts, .. } => tiles::play::<Wide>(self, shifts, rules),
        }
    }
}
