//! Chances that can depend on a creature's level of its trait, and the levels that founders have.

use std::fmt;
use std::sync::Arc;

use crate::text::whole_number;

/// A trait has the levels 0 to 15.
pub const LEVELS: usize = 16;

/// The chance of something that a creature does, or that happens to it.
#[derive(Clone, Debug, PartialEq)]
pub enum Chances {
    One(f64),
    /// From 2 to 16 chances, spread evenly from level 0 to level 15, with straight lines between.
    ByLevel(Arc<[f64]>),
}

/// The levels that founders are drawn from evenly. One that is listed twice is twice as likely.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Levels {
    levels: [u8; LEVELS],
    length: usize,
}

pub fn parse_chance(text: &str) -> Result<f64, String> {
    // Moving the decimal point gives 7% the same bits as 0.07, which dividing would not.
    let text = text.trim();
    let number =
        text.strip_suffix('%').map_or(text.to_owned(), |percent| format!("{}e-2", percent.trim()));
    let chance = number.parse::<f64>().ok().filter(|chance| (0.0..=1.0).contains(chance));
    chance
        .map(f64::abs)
        .ok_or("must be from 0 to 1, such as 0.25, or a share such as 25%".to_owned())
}

/// A plus serves as a separator where a comma cannot, as in `--vary`.
fn items(text: &str) -> std::str::Split<'_, [char; 2]> {
    let text = text.trim();
    text.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')).unwrap_or(text).split([',', '+'])
}

impl Chances {
    pub const NEVER: Self = Self::One(0.0);
    pub const ALWAYS: Self = Self::One(1.0);

    pub fn parse(text: &str) -> Result<Self, String> {
        if let Ok(chance) = parse_chance(text) {
            return Ok(Self::One(chance));
        }
        match items(text).take(LEVELS + 1).map(parse_chance).collect::<Result<Vec<_>, _>>()?[..] {
            [chance] => Ok(Self::One(chance)),
            ref list if list.len() <= LEVELS => Ok(Self::ByLevel(list.into())),
            _ => Err("can list at most 16 chances, one for each level".to_owned()),
        }
    }

    pub fn at(&self, level: usize) -> f64 {
        match self {
            Self::One(chance) => *chance,
            Self::ByLevel(list) => {
                let steps = level * (list.len() - 1);
                let (before, past) = (steps / (LEVELS - 1), steps % (LEVELS - 1));
                let rise = list.get(before + 1).map_or(0.0, |after| after - list[before]);
                list[before] + rise * past as f64 / (LEVELS - 1) as f64
            }
        }
    }
}

impl fmt::Display for Chances {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::One(chance) => write!(f, "{chance}"),
            Self::ByLevel(list) => {
                write!(f, "[{}]", list.iter().map(f64::to_string).collect::<Vec<_>>().join(", "))
            }
        }
    }
}

impl Levels {
    pub const ALL: Self =
        Self { levels: [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15], length: LEVELS };

    /// Reads a level, a range such as `0..15`, or a list of those.
    pub fn parse(text: &str) -> Result<Self, String> {
        let fault = "must be a level from 0 to 15, a rising range such as \"0..15\", or a list of up to 16 such as [0, 15]";
        let mut list = Self { levels: [0; LEVELS], length: 0 };
        for item in items(text) {
            let (first, last) = item.split_once("..").unwrap_or((item, item));
            let [first, last] =
                [first, last].map(|end| whole_number(end, 0..=LEVELS as u64 - 1).ok());
            let (first, last) =
                first.zip(last).filter(|(first, last)| first <= last).ok_or(fault)?;
            for level in first..=last {
                *list.levels.get_mut(list.length).ok_or(fault)? = level as u8;
                list.length += 1;
            }
        }
        Ok(list)
    }
}

impl std::ops::Deref for Levels {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.levels[..self.length]
    }
}

impl fmt::Display for Levels {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self[..] {
            [only] => write!(f, "{only}"),
            [first, .., last] if self.iter().copied().eq(first..=last) => {
                write!(f, "{first}..{last}")
            }
            _ => write!(f, "[{}]", self.iter().map(u8::to_string).collect::<Vec<_>>().join(", ")),
        }
    }
}
