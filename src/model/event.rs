//! Things that are done to a world at set turns. `event_text.rs` reads and writes them.

use super::amount::Amount;
use super::ids::SettingId;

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
    Cull(Target, Amount),
    /// Holds the species and the number.
    Release(usize, u32),
    Set(SettingId, String),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Target {
    /// Each species, but not the plants.
    All,
    Series(usize),
}

impl Action {
    /// The number of creatures that it names, if it names a number of one series.
    pub fn number_mut(&mut self) -> Option<&mut u32> {
        match self {
            Self::Cull(Target::Series(_), Amount::Number(number)) | Self::Release(_, number) => {
                Some(number)
            }
            _ => None,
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
