//! Things that are done to a world at set turns. `event_text.rs` reads and writes them.

use super::amount::Amount;
use super::ids::SettingId;
use crate::grid::{Position, Size};

/// The last turn that a world can have.
pub const MAX_TURNS: u64 = 1_000_000_000;

#[derive(Clone, Debug, PartialEq)]
pub struct Event {
    pub first: u64,
    /// It is a turn on which the event happens.
    pub last: u64,
    pub step: u64,
    pub action: Action,
    /// What charts and reports call it, such as "Winter".
    pub name: Option<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    Cull(Target, Amount, Place),
    /// Holds the species and the number.
    Release(usize, u32, Place),
    /// Marks some of the unmarked creatures of a species.
    Mark(usize, Amount, Place),
    /// Turns some cells of one habitat into another.
    Convert {
        from: usize,
        to: usize,
        amount: Amount,
    },
    Set(SettingId, String),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Target {
    /// Each species, but not the plants.
    All,
    Series(usize),
}

/// The cells that an action is limited to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Place {
    Anywhere,
    Habitat(usize),
    /// Holds the top-left cell.
    Rectangle(Position, Size),
}

impl Action {
    /// The number of creatures or cells that it names, if it names a number of one kind.
    pub fn number_mut(&mut self) -> Option<&mut u32> {
        match self {
            Self::Cull(Target::Series(_), Amount::Number(number), _)
            | Self::Release(_, number, _)
            | Self::Mark(_, Amount::Number(number), _)
            | Self::Convert { amount: Amount::Number(number), .. } => Some(number),
            _ => None,
        }
    }

    pub fn place(&self) -> Place {
        match *self {
            Self::Cull(.., place) | Self::Release(.., place) | Self::Mark(.., place) => place,
            Self::Convert { from, .. } => Place::Habitat(from),
            Self::Set(..) => Place::Anywhere,
        }
    }
}

impl Event {
    pub fn once(turn: u64, action: Action) -> Self {
        Self { first: turn, last: turn, step: 1, action, name: None }
    }

    #[inline]
    pub fn happens_at(&self, turn: u64) -> bool {
        (self.first..=self.last).contains(&turn) && (turn - self.first).is_multiple_of(self.step)
    }

    pub fn turns(&self) -> impl Iterator<Item = u64> + use<> {
        (self.first..=self.last).step_by(self.step as usize)
    }

    /// The part of the event that falls within these turns, if any does.
    pub fn within(&self, from: u64, to: u64) -> Option<Self> {
        let first = self.first + from.saturating_sub(self.first).next_multiple_of(self.step);
        let span = self.last.min(to).checked_sub(first)?;
        let last = first + span - span % self.step;
        // A single turn is written without a step, and must equal what is read back.
        Some(Self { first, last, step: if first == last { 1 } else { self.step }, ..self.clone() })
    }

    /// Such as `50`, `50..500:25` or, with no end, `50..:25`.
    pub fn when(&self) -> String {
        let Self { first, last, step, .. } = *self;
        let end = if last + step > MAX_TURNS { String::new() } else { last.to_string() };
        match step {
            _ if first == last => first.to_string(),
            1 => format!("{first}..{end}"),
            _ => format!("{first}..{end}:{step}"),
        }
    }
}
