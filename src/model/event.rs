//! Things that are done to a world at set turns: `50 cull all 90%`.

use super::amount::Amount;
use super::definition::Model;
use super::names::{normalise, unknown};
use super::settings::{Role, SettingId};
use super::values::NONE;
use crate::text::{clipped, whole_number};

/// The last turn that a world can have.
pub const MAX_TURNS: u64 = 1_000_000_000;
const MOST_EVENTS: usize = 1000;

#[derive(Clone, Debug, PartialEq)]
#[doc(hidden)]
pub struct Event {
    pub first: u64,
    /// It is a turn on which the event happens.
    pub last: u64,
    pub step: u64,
    pub action: Action,
}

#[derive(Clone, Debug, PartialEq)]
#[doc(hidden)]
pub enum Action {
    Cull(Target, Amount),
    /// Holds the species and the number.
    Release(usize, u32),
    Set(SettingId, String),
}

#[derive(Clone, Copy, Debug, PartialEq)]
#[doc(hidden)]
pub enum Target {
    /// Each species, but not the plants.
    All,
    Series(usize),
}

impl Event {
    #[inline]
    pub fn happens_at(&self, turn: u64) -> bool {
        (self.first..=self.last).contains(&turn) && (turn - self.first).is_multiple_of(self.step)
    }

    /// The part of the event that falls within these turns, if any does.
    pub fn within(&self, from: u64, to: u64) -> Option<Self> {
        let first = self.first + from.saturating_sub(self.first).next_multiple_of(self.step);
        let span = self.last.min(to).checked_sub(first)?;
        let last = first + span - span % self.step;
        // A single turn is written without a step, and must equal what is read back.
        Some(Self { first, last, step: if first == last { 1 } else { self.step }, ..self.clone() })
    }

    /// Such as `50` or `50..500:25`.
    pub fn when(&self) -> String {
        match self.step {
            _ if self.first == self.last => self.first.to_string(),
            1 => format!("{}..{}", self.first, self.last),
            step => format!("{}..{}:{step}", self.first, self.last),
        }
    }
}

#[doc(hidden)]
impl Model {
    /// Adds to `events` those in `text`, which are joined with `;`. `none` is no event.
    pub fn parse_events(&self, text: &str, events: &mut Vec<Event>) -> Result<(), String> {
        for text in
            text.split(';').map(str::trim).filter(|text| !["", NONE].contains(&&*normalise(text)))
        {
            if events.len() >= MOST_EVENTS {
                return Err("a world can have at most 1,000 events; repeat one with a range such as 50..500:25".to_owned());
            }
            events.push(
                self.parse_event(text)
                    .map_err(|fault| format!("the event '{}': {fault}", clipped(text)))?,
            );
        }
        Ok(())
    }

    fn parse_event(&self, text: &str) -> Result<Event, String> {
        let (when, action) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
        let (range, step) = when.split_once(':').unwrap_or((when, "1"));
        let (first, last) = range.split_once("..").unwrap_or((range, range));
        match [first, last, step].map(|number| whole_number(number, 0..=MAX_TURNS).ok()) {
            [Some(first), Some(last), Some(step @ 1..)] if first <= last => {
                let last = last - (last - first) % step;
                Ok(Event { first, last, step: if first == last { 1 } else { step }, action: self.parse_action(action)? })
            }
            _ => Err("start with a turn up to a billion, or a rising range such as 50..500:25, as in '50 cull all 90%'".to_owned()),
        }
    }

    pub fn parse_action(&self, text: &str) -> Result<Action, String> {
        let text = text.trim().replace(" %", "%");
        let (verb, rest) = text.split_once(char::is_whitespace).unwrap_or((&text, ""));
        let example = normalise(&self.species[0].plural);
        let name_and_amount = || {
            rest.trim()
                .rsplit_once(char::is_whitespace)
                .filter(|(name, amount)| {
                    let has_digit = |text: &str| text.starts_with(|c: char| c.is_ascii_digit());
                    has_digit(amount) || !has_digit(name)
                })
                .ok_or(format!("name a species and then a number, as in '{verb} {example} 20'"))
        };
        match &*normalise(verb) {
            "cull" => {
                let (name, amount) = name_and_amount()?;
                let target = if normalise(name) == "all" {
                    Target::All
                } else {
                    Target::Series(self.find_series(name)?)
                };
                Ok(Action::Cull(
                    target,
                    Amount::parse(amount).map_err(|fault| format!("the amount {fault}"))?,
                ))
            }
            "release" => {
                let (name, number) = name_and_amount()?;
                let species = self.find_species(name)?;
                let number = whole_number(number, 0..=crate::grid::Size::MAX_CELLS)
                    .map_err(|fault| format!("the number {fault}"))?;
                Ok(Action::Release(species, number as u32))
            }
            "set" => self.parse_set(rest.trim()),
            _ => Err(unknown(verb, "an action", &["cull", "release", "set"])),
        }
    }

    /// Both a species' name and a value may have spaces, so each place to divide them is tried.
    fn parse_set(&self, text: &str) -> Result<Action, String> {
        let breaks = || {
            text.match_indices([' ', '\t', '='])
                .take(40)
                .map(|(at, _)| (&text[..at], text[at..].trim_start_matches([' ', '\t', '='])))
        };
        let first = breaks()
            .find(|(name, _)| name.contains('.'))
            .or(breaks().next())
            .ok_or("name a setting and a value, as in 'set edges wrap'")?;
        let (name, value) =
            breaks().find(|(name, _)| self.find_setting(name).is_ok()).unwrap_or(first);
        let id = self.find_setting(name)?;
        if id.role != Role::Rule {
            return Err(format!(
                "{} is fixed when the world starts; use cull or release to change the numbers",
                self.setting_name(id)
            ));
        }
        Ok(Action::Set(id, value.to_owned()))
    }

    /// The text that [`Model::parse_action`] reads back.
    pub fn action_text(&self, action: &Action) -> String {
        let plural = |series: usize| {
            self.species
                .get(series)
                .map_or(self.name(series), |species| &species.plural)
                .to_lowercase()
        };
        match action {
            Action::Cull(Target::All, amount) => format!("cull all {amount}"),
            Action::Cull(Target::Series(series), amount) => {
                format!("cull {} {amount}", plural(*series))
            }
            Action::Release(species, number) => format!("release {} {number}", plural(*species)),
            Action::Set(id, value) => format!("set {} {value}", self.setting_name(*id)),
        }
    }

    pub fn event_text(&self, event: &Event) -> String {
        format!("{} {}", event.when(), self.action_text(&event.action))
    }

    /// The text that [`Model::parse_events`] reads back.
    pub fn events_text(&self, events: &[Event]) -> String {
        let texts: Vec<String> = events.iter().map(|event| self.event_text(event)).collect();
        if texts.is_empty() { NONE.to_owned() } else { texts.join("; ") }
    }

    /// Whether a world with these counts stops after `turn`.
    #[inline]
    pub fn stops_at(&self, turn: u64, counts: &[u32]) -> bool {
        let counts = &counts[..self.species.len()];
        if turn >= MAX_TURNS || !counts.contains(&0) {
            return turn >= MAX_TURNS;
        }
        let is_gone = |species: usize| {
            let releases = |event: &Event| {
                event.last > turn
                    && matches!(event.action, Action::Release(own, 1..) if own == species)
            };
            counts[species] == 0 && !self.events.iter().any(releases)
        };
        let is_needed = |species: usize| !self.keep_going && !self.species[species].optional;
        (0..counts.len()).all(is_gone)
            || (0..counts.len()).any(|species| is_needed(species) && is_gone(species))
    }
}
