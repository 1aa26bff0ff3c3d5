//! The kinds of value that a setting can have, and how each is read from text and shown.

use std::borrow::Borrow;
use std::sync::Arc;

use super::amount::{Amount, WHOLE};
use super::chances::{Chances, Levels, parse_chance};
use super::definition::{Ages, Birth, Edges, Model, Movement, Order};
use super::ids::MeasureId;
use super::land::Land;
use super::names::{normalise, unknown};
use crate::colour::Rgb;
use crate::grid::Size;
use crate::text::{printable, whole_number};

/// Takes an optional setting away.
pub const NONE: &str = "none";
const LONGEST_NAME: usize = 40;
const LONGEST_TEXT: usize = 400;

#[derive(Clone, Copy, Debug, PartialEq)]
#[doc(hidden)]
pub enum Kind {
    /// A whole number from this one to 255.
    Turns(u8),
    /// A whole number from 1 to 255, or `none`.
    OptionalTurns,
    /// One chance or, for a species with a trait, a list of them.
    Chance,
    /// From 0% to 100%.
    Share,
    /// A number of cells.
    Width,
    /// Levels of a trait.
    Levels,
    Land,
    Switch,
    Choice(&'static [&'static str]),
    Size,
    Amount,
    /// Names of series or of measures, separated by commas.
    Names,
    /// A species' name, or `none`.
    OptionalName,
    Text,
}

/// Reading and showing are given the model, because some values name its species.
pub struct Codec<T> {
    pub kind: Kind,
    pub parse: fn(&str, &Model) -> Result<T, String>,
    pub show: fn(&T, &Model) -> String,
}

fn display<T: ToString>(value: &T, _: &Model) -> String {
    value.to_string()
}

pub fn is_none(text: &str) -> bool {
    ["", NONE].contains(&&*normalise(text))
}

fn turns(text: &str, least: u64) -> Result<u8, String> {
    whole_number(text, least..=255).map(|turns| turns as u8)
}

pub const TURNS: Codec<u8> =
    Codec { kind: Kind::Turns(1), parse: |text, _| turns(text, 1), show: display };

pub const RESERVE: Codec<u8> = Codec {
    kind: Kind::Turns(0),
    parse: |text, _| if is_none(text) { Ok(0) } else { turns(text, 0) },
    show: display,
};

pub const OPTIONAL_TURNS: Codec<Option<u8>> = Codec {
    kind: Kind::OptionalTurns,
    parse: |text, _| {
        (!is_none(text)).then(|| turns(text, 1)).transpose().map_err(|fault| fault + ", or none")
    },
    show: |turns, _| turns.map_or(NONE.to_owned(), |turns| turns.to_string()),
};

/// The chance of something that always happens by default.
pub const CERTAINTY: Codec<Chances> = Codec {
    kind: Kind::Chance,
    parse: |text, _| {
        if normalise(text) == NONE { Ok(Chances::ALWAYS) } else { Chances::parse(text) }
    },
    show: display,
};

/// The chance of something that never happens by default.
pub const RISK: Codec<Chances> = Codec {
    parse: |text, _| {
        if normalise(text) == NONE { Ok(Chances::NEVER) } else { Chances::parse(text) }
    },
    ..CERTAINTY
};

/// As [`RISK`], for a chance that is the same at every level and in every habitat.
pub const FIXED_RISK: Codec<f64> = Codec {
    kind: Kind::Chance,
    parse: |text, _| if normalise(text) == NONE { Ok(0.0) } else { parse_chance(text) },
    show: display,
};

/// It may be written as a chance is.
pub const SHARE: Codec<Amount> = Codec {
    kind: Kind::Share,
    parse: |text, _| {
        let share = if is_none(text) { 0.0 } else { parse_chance(text)? };
        Ok(Amount::Share((share * WHOLE as f64).round() as u64))
    },
    show: display,
};

pub const WIDTH: Codec<u16> = Codec {
    kind: Kind::Width,
    parse: |text, _| whole_number(text, 1..=u16::MAX.into()).map(|cells| cells as u16),
    show: display,
};

pub const LEVELS: Codec<Levels> =
    Codec { kind: Kind::Levels, parse: |text, _| Levels::parse(text), show: display };

/// A land whose letters spell `none` is shown with a space in it, which is only layout.
pub const LAND: Codec<Option<Arc<Land>>> = Codec {
    kind: Kind::Land,
    parse: |text, model| {
        (!text.trim().eq_ignore_ascii_case(NONE))
            .then(|| model.read_land(text).map(Arc::new))
            .transpose()
    },
    show: |land, model| match land.as_ref().map(|land| model.land_text(land)) {
        Some(text) if text.eq_ignore_ascii_case(NONE) => format!("{} {}", &text[..2], &text[2..]),
        text => text.unwrap_or(NONE.to_owned()),
    },
};

pub const SWITCH: Codec<bool> = Codec {
    kind: Kind::Switch,
    parse: |text, _| normalise(text).parse().map_err(|_| "must be true or false".to_owned()),
    show: display,
};

macro_rules! choice {
    ($($word:literal => $value:expr),+) => {
        Codec {
            kind: Kind::Choice(&[$($word),+]),
            parse: |text, _| match &*normalise(text) {
                $($word => Ok($value),)+
                _ => Err(unknown(text, "a choice here", &[$($word),+])),
            },
            show: |value, _| {
                let choices = [$(($word, $value)),+];
                choices.iter().find(|choice| choice.1 == *value).map_or("", |choice| choice.0).to_owned()
            },
        }
    };
}

pub const EDGES: Codec<Edges> = choice!("walls" => Edges::Walls, "wrap" => Edges::Wrap);
pub const NEIGHBOURS: Codec<u8> = Codec {
    parse: |text, _| {
        text.trim()
            .parse()
            .ok()
            .filter(|count| [4, 8].contains(count))
            .ok_or("must be 4 or 8".to_owned())
    },
    kind: Kind::Choice(&["4", "8"]),
    show: display,
};
pub const AGES: Codec<Ages> = choice!("newborn" => Ages::Newborn, "mixed" => Ages::Mixed);
pub const MOVEMENT: Codec<Movement> =
    choice!("wander" => Movement::Wander, "roam" => Movement::Roam, "stay" => Movement::Stay);
pub const BIRTH: Codec<Birth> =
    choice!("beside" => Birth::Beside, "behind" => Birth::Behind, "scatter" => Birth::Scatter);

pub const SIZE: Codec<Size> =
    Codec { kind: Kind::Size, parse: |text, _| Size::parse_within_limits(text), show: display };

pub const AMOUNT: Codec<Amount> =
    Codec { kind: Kind::Amount, parse: |text, _| Amount::parse(text), show: display };

/// A plus serves as a separator where a comma cannot, as in `--vary`.
fn list<T: PartialEq>(
    text: &str,
    find: impl Fn(&str) -> Result<T, String>,
) -> Result<Vec<T>, String> {
    let mut list = Vec::new();
    for name in text.split([',', '+']).filter(|_| !is_none(text)) {
        let item = find(name)?;
        if list.contains(&item) {
            return Err(format!("'{}' is listed twice", name.trim()));
        }
        list.push(item);
    }
    Ok(list)
}

fn show_list<T: Borrow<str>>(names: impl Iterator<Item = T>) -> String {
    let names: Vec<T> = names.collect();
    if names.is_empty() { NONE.to_owned() } else { names.join(", ") }
}

pub const FOOD: Codec<Vec<usize>> = Codec {
    kind: Kind::Names,
    parse: |text, model| {
        let mut food = list(text, |name| model.find_series(name))?;
        food.sort_unstable();
        Ok(food)
    },
    show: |list, model| show_list(list.iter().map(|&series| model.name(series))),
};

pub const SOME_SPECIES: Codec<Vec<usize>> = Codec {
    parse: |text, model| {
        let mut species = list(text, |name| model.find_species(name))?;
        species.sort_unstable();
        Ok(species)
    },
    ..FOOD
};

pub const SOME_OR_ALL_SPECIES: Codec<Vec<usize>> = Codec {
    parse: |text, model| match &*normalise(text) {
        "all" => Ok((0..model.species.len()).collect()),
        _ => (SOME_SPECIES.parse)(text, model),
    },
    ..FOOD
};

pub const TOGETHER: &str = "together";

pub const ORDER: Codec<Order> = Codec {
    kind: Kind::Names,
    parse: |text, model| {
        // A released model may have one species of this name.
        let is_only_name = model.species.len() == 1 && model.find_species(text).is_ok();
        if normalise(text) == TOGETHER && !is_only_name {
            return Ok(Order::Together);
        }
        let order = list(text, |name| model.find_species(name))
            .map_err(|fault| fault + " (or write together, for all the species at once)")?;
        match (0..model.species.len()).find(|species| !order.contains(species)) {
            Some(missing) if !order.is_empty() => {
                Err(format!("must list every species; add {}", model.name(missing)))
            }
            _ if order.iter().rev().is_sorted() => Ok(Order::LastToFirst),
            _ => Ok(Order::Listed(order)),
        }
    },
    show: |order, model| match order {
        Order::Together => TOGETHER.to_owned(),
        _ => show_list(model.species_in_order().into_iter().map(|index| model.name(index))),
    },
};

pub const MEASURES: Codec<Vec<MeasureId>> = Codec {
    kind: Kind::Names,
    parse: |text, model| list(text, |name| model.find_measure(name)),
    show: |list, model| show_list(list.iter().map(|&id| model.measure_name(id))),
};

pub const OPTIONAL_SPECIES: Codec<Option<usize>> = Codec {
    kind: Kind::OptionalName,
    parse: |text, model| (!is_none(text)).then(|| model.find_species(text)).transpose(),
    show: |species, model| species.map_or(NONE, |species| model.name(species)).to_owned(),
};

fn text(text: &str, longest: usize) -> Result<String, String> {
    if text.chars().count() > longest {
        return Err(format!("must have at most {longest} characters"));
    }
    if printable(text) != text {
        return Err("must be one line of ordinary characters".to_owned());
    }
    Ok(text.trim().to_owned())
}

pub const TEXT: Codec<String> = Codec {
    kind: Kind::Text,
    parse: |typed, _| text(&typed.split_whitespace().collect::<Vec<_>>().join(" "), LONGEST_TEXT),
    show: display,
};

/// The name of an event.
pub fn label(typed: &str) -> Result<String, String> {
    text(typed.trim(), LONGEST_NAME)
}

fn name(typed: &str, longest: usize) -> Result<String, String> {
    if typed.contains([',', ';', '=', '+']) {
        return Err("cannot hold , ; = or +, which separate names in flags and events".to_owned());
    }
    if !typed.chars().any(char::is_alphabetic) {
        return Err("must have a letter in it".to_owned());
    }
    if [NONE, "all", "timestep"].contains(&&*normalise(typed)) {
        return Err(format!("'{}' has a meaning of its own; choose another name", typed.trim()));
    }
    text(typed, longest)
}

pub const NAME: Codec<String> = Codec { parse: |typed, _| name(typed, LONGEST_NAME), ..TEXT };

/// It has room for the longest name and an s.
pub const PLURAL: Codec<String> = Codec { parse: |typed, _| name(typed, LONGEST_NAME + 1), ..TEXT };

pub const OPTIONAL_NAME: Codec<Option<String>> = Codec {
    kind: Kind::Text,
    parse: |typed, _| (!is_none(typed)).then(|| name(typed, LONGEST_NAME)).transpose(),
    show: |name, _| name.as_deref().unwrap_or(NONE).to_owned(),
};

/// These are the characters that take one column in any terminal, and mean nothing else on a map.
pub fn is_usable_letter(letter: char) -> bool {
    letter.is_ascii_alphanumeric()
        || "*@%&$^~<>!/".contains(letter)
        || (letter.is_alphabetic() && ('\u{c0}'..'\u{530}').contains(&letter))
}

pub const LETTER: Codec<char> = Codec {
    kind: Kind::Text,
    parse: |text, _| {
        let letter = text.parse().ok().filter(|&letter| is_usable_letter(letter));
        letter.ok_or("must be one letter or digit, or one of * @ % & $ ^ ~ < > ! /".to_owned())
    },
    show: display,
};

pub const COLOUR: Codec<Rgb> = Codec {
    kind: Kind::Text,
    parse: |text, _| {
        Rgb::from_hex(text.trim())
            .ok_or("must be #rrggbb in hexadecimal, such as #d55e00".to_owned())
    },
    show: |colour, _| colour.hex(),
};

pub const OPTIONAL_COLOUR: Codec<Option<Rgb>> = Codec {
    kind: Kind::Text,
    parse: |text, model| (!is_none(text)).then(|| (COLOUR.parse)(text, model)).transpose(),
    show: |colour, _| colour.map_or(NONE.to_owned(), Rgb::hex),
};
