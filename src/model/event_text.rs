//! Events and actions as text: `50..:100 cull all 90% as Spray`.

use super::amount::Amount;
use super::definition::Model;
use super::event::{Action, Event, MAX_TURNS, Place, Target};
use super::ids::Scope;
use super::names::{normalise, unknown};
use super::settings::Role;
use super::values::{self, NONE};
use crate::grid::{Position, Size};
use crate::text::{clipped, whole_number};

const MOST_EVENTS: usize = 1000;
/// With this limit, the most events fit in a model file.
const LONGEST_EVENT: usize = 1000;

#[doc(hidden)]
impl Model {
    /// Adds to `events` those in `text`, which are joined with `;`. `none` is no event.
    pub fn parse_events(&self, text: &str, events: &mut Vec<Event>) -> Result<(), String> {
        for text in text.split(';').map(str::trim).filter(|text| !values::is_none(text)) {
            if events.len() >= MOST_EVENTS {
                return Err("a world can have at most 1,000 events; repeat one with a range such as 50..500:25".to_owned());
            }
            let event = self.parse_event(text);
            events.push(event.map_err(|fault| format!("the event '{}': {fault}", clipped(text)))?);
        }
        Ok(())
    }

    fn parse_event(&self, text: &str) -> Result<Event, String> {
        let (when, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
        let (range, step) = when.split_once(':').unwrap_or((when, "1"));
        let (first, last) = range.split_once("..").unwrap_or((range, range));
        let number = |text: &str| whole_number(text, 0..=MAX_TURNS).ok();
        let last = if last.is_empty() { Some(MAX_TURNS) } else { number(last) };
        let (Some(first), Some(last), Some(step @ 1..)) = (number(first), last, number(step))
        else {
            return Err("start with a turn up to a billion, or a rising range such as 50..500:25 or 50..:25, as in '50 cull all 90%'".to_owned());
        };
        let span =
            last.checked_sub(first).ok_or("start with a rising range, such as 50..500:25")?;
        let last = last - span % step;
        let (action, name) = before_word(rest, "as", |action| self.parse_action(action))?;
        let name =
            name.map(values::label).transpose().map_err(|fault| format!("its name {fault}"))?;
        Ok(Event { first, last, step: if first == last { 1 } else { step }, action, name })
    }

    /// An action that this accepts can be performed at any turn, whatever the rules are by then.
    pub fn parse_action(&self, text: &str) -> Result<Action, String> {
        if text.len() > LONGEST_EVENT {
            return Err("it is longer than 1,000 bytes".to_owned());
        }
        let text = text.replace(['\t', '\r', '\n'], " ");
        let (verb, rest) = text.trim().split_once(char::is_whitespace).unwrap_or((text.trim(), ""));
        match &*normalise(verb) {
            "cull" | "release" | "mark" => {
                let (action, place) = before_word(rest, "in", |rest| {
                    self.parse_on_creatures(verb, rest, Place::Anywhere)
                })?;
                match place {
                    Some(place) => {
                        let rest = &rest[..rest.len() - place.len() - " in ".len()];
                        self.parse_on_creatures(verb, rest, self.parse_place(place.trim())?)
                    }
                    None => Ok(action),
                }
            }
            "convert" => self.parse_convert(rest),
            "set" => self.parse_set(rest.trim()),
            _ => Err(unknown(verb, "an action", &["cull", "release", "set", "convert", "mark"])),
        }
    }

    fn parse_on_creatures(&self, verb: &str, text: &str, place: Place) -> Result<Action, String> {
        let (name, amount) = name_and_amount(text).ok_or_else(|| {
            let example = normalise(&self.species[0].plural);
            format!("name a species and then a number, as in '{verb} {example} 20'")
        })?;
        Ok(match (&*normalise(verb), &*normalise(name)) {
            ("cull", "all") => Action::Cull(Target::All, parse_amount(amount)?, place),
            ("cull", _) => {
                Action::Cull(Target::Series(self.find_series(name)?), parse_amount(amount)?, place)
            }
            ("mark", _) => Action::Mark(self.find_species(name)?, parse_amount(amount)?, place),
            _ => {
                let species = self.find_species(name)?;
                let number = whole_number(amount, 0..=Size::MAX_CELLS)
                    .map_err(|fault| format!("the number {fault}"))?;
                Action::Release(species, number as u32, place)
            }
        })
    }

    /// Reads a habitat's name, or a rectangle such as `10x10 at 40 25`.
    fn parse_place(&self, text: &str) -> Result<Place, String> {
        let fault = match self.find_habitat(text) {
            Ok(habitat) => return Ok(Place::Habitat(habitat)),
            Err(fault) => fault,
        };
        let lower = text.to_lowercase().replace(',', " ");
        let coordinate =
            |text| whole_number(text, 0..=Size::MAX_SIDE.into()).ok().map(|number| number as u32);
        let rectangle = match lower.split_whitespace().collect::<Vec<_>>()[..] {
            [size, "at", x, y] => {
                Size::parse_within_limits(size).ok().zip(coordinate(x).zip(coordinate(y)))
            }
            _ if !text.starts_with(|c: char| c.is_ascii_digit()) => return Err(fault),
            _ => None,
        };
        let (size, (x, y)) = rectangle.ok_or("write a rectangle as its size and its top-left cell, counted from 0, as in 'in 10x10 at 40 25'")?;
        let place = Place::Rectangle(Position::new(x, y), size);
        self.check_place(place).map(|()| place)
    }

    pub(super) fn check_place(&self, place: Place) -> Result<(), String> {
        match place {
            Place::Rectangle(at, size)
                if at.x + size.width > self.size.width || at.y + size.height > self.size.height =>
            {
                Err(format!(
                    "{size} at {} {} reaches past the {} grid, whose cells are counted from 0; move it, or make it smaller",
                    at.x, at.y, self.size
                ))
            }
            _ => Ok(()),
        }
    }

    /// Both habitats' names may have spaces, so each place to divide them is tried.
    fn parse_convert(&self, text: &str) -> Result<Action, String> {
        let usage =
            "name two habitats and then a number or a share, as in 'convert Forest Field 10%'";
        let (names, amount) = name_and_amount(text).ok_or(usage)?;
        let pairs = || names.match_indices(' ').map(|(at, _)| (&names[..at], &names[at..]));
        let is_habitat = |name| self.find_habitat(name).is_ok();
        let both = pairs().find(|(from, to)| is_habitat(from) && is_habitat(to));
        if both.is_none() && names.split(' ').any(|word| ["in", "as"].contains(&word)) {
            return Err(format!("convert takes nothing after its amount; {usage}"));
        }
        let (from, to) = both
            .or_else(|| pairs().find(|(from, _)| is_habitat(from)))
            .or(pairs().next())
            .ok_or(usage)?;
        let (from, to, amount) =
            (self.find_habitat(from)?, self.find_habitat(to)?, parse_amount(amount)?);
        if from == to {
            return Err("a habitat cannot be turned into itself; name another".to_owned());
        }
        Ok(Action::Convert { from, to, amount })
    }

    /// Both a species' name and a value may have spaces, so each place to divide them is tried.
    fn parse_set(&self, text: &str) -> Result<Action, String> {
        let breaks = || {
            text.match_indices([' ', '='])
                .map(|(at, _)| (&text[..at], text[at..].trim_start_matches([' ', '='])))
        };
        let first = breaks()
            .find(|(name, _)| name.contains('.'))
            .or(breaks().next())
            .ok_or("name a setting and a value, as in 'set edges wrap'")?;
        let (name, value) =
            breaks().find(|(name, _)| self.find_setting(name).is_ok()).unwrap_or(first);
        let id = self.find_setting(name)?;
        if id.role != Role::Rule {
            let advice = match id.key {
                "land" | "patch" => "use convert to change the habitats",
                "cover" if id.scope == Scope::Habitat => "use convert to change the habitats",
                "count" | "cover" => "use cull or release to change the numbers",
                _ => "give it in the model file, or with --set",
            };
            return Err(format!(
                "{} is fixed when the world starts; {advice}",
                self.setting_name(id)
            ));
        }
        let value = value.trim().to_owned();
        self.with_values(&[(id, value.clone())])?;
        Ok(Action::Set(id, value))
    }

    /// The text that [`Model::parse_action`] reads back.
    pub fn action_text(&self, action: &Action) -> String {
        let plural = |series: usize| {
            // A plural whose spelling was mended may be another species' name.
            let is_clear = self.find_series(self.plural(series)) == Ok(series);
            if is_clear { self.plural(series) } else { self.name(series) }.to_lowercase()
        };
        let habitat = |index: usize| self.habitats[index].name.as_str();
        let place = match action.place() {
            Place::Anywhere => String::new(),
            Place::Habitat(index) => format!(" in {}", habitat(index)),
            Place::Rectangle(at, size) => format!(" in {size} at {} {}", at.x, at.y),
        };
        match action {
            Action::Cull(Target::All, amount, _) => format!("cull all {amount}{place}"),
            Action::Cull(Target::Series(series), amount, _) => {
                format!("cull {} {amount}{place}", plural(*series))
            }
            Action::Release(species, number, _) => {
                format!("release {} {number}{place}", plural(*species))
            }
            Action::Mark(species, amount, _) => {
                format!("mark {} {amount}{place}", plural(*species))
            }
            Action::Convert { from, to, amount } => {
                let [from, to] = [from, to].map(|&index| habitat(index).replace(' ', "_"));
                format!("convert {from} {to} {amount}")
            }
            Action::Set(id, value) => format!("set {} {value}", self.setting_name(*id)),
        }
    }

    pub fn event_text(&self, event: &Event) -> String {
        let name = event.name.as_ref().map_or(String::new(), |name| format!(" as {name}"));
        format!("{} {}{name}", event.when(), self.action_text(&event.action))
    }

    /// The text that [`Model::parse_events`] reads back.
    pub fn events_text(&self, events: &[Event]) -> String {
        let texts: Vec<String> = events.iter().map(|event| self.event_text(event)).collect();
        if texts.is_empty() { NONE.to_owned() } else { texts.join("; ") }
    }
}

/// Takes the last word off `text`. A `%` may stand apart from its number.
fn name_and_amount(text: &str) -> Option<(&str, &str)> {
    let starts_with_digit = |text: &str| text.starts_with(|c: char| c.is_ascii_digit());
    let text = text.trim();
    let (name, amount) =
        text.split_at(text.trim_end_matches('%').trim_end().rfind(char::is_whitespace)?);
    Some((name.trim(), amount.trim()))
        .filter(|(name, amount)| starts_with_digit(amount) || !starts_with_digit(name))
}

fn parse_amount(text: &str) -> Result<Amount, String> {
    Amount::parse(text).map_err(|fault| format!("the amount {fault}"))
}

/// Parses `text` whole or, failing that, up to a `word` in it, and returns what follows the word.
/// The whole is tried first because a species' name may hold the same word.
fn before_word<'a, T>(
    text: &'a str,
    word: &str,
    parse: impl Fn(&str) -> Result<T, String>,
) -> Result<(T, Option<&'a str>), String> {
    let mut result = parse(text).map(|parsed| (parsed, None));
    let (spaced, lower) = (format!(" {word} "), text.to_ascii_lowercase());
    for (at, _) in lower.rmatch_indices(&spaced).filter(|_| text.len() <= LONGEST_EVENT) {
        if result.is_err() {
            result = parse(&text[..at]).map(|parsed| (parsed, Some(&text[at + spaced.len()..])));
        }
    }
    result
}
