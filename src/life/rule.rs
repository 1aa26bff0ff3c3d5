use std::fmt;
use std::str::FromStr;

use crate::text::printable;

/// Bit `n` says whether a cell with `n` live neighbours is born, or survives.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rule {
    pub birth: u16,
    pub survival: u16,
}

impl Rule {
    pub const CONWAY: Self = Self { birth: 1 << 3, survival: 1 << 2 | 1 << 3 };
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let digits = |set: u16| {
            (0..9)
                .filter(|count| set >> count & 1 == 1)
                .map(|count| count.to_string())
                .collect::<String>()
        };
        write!(f, "B{}/S{}", digits(self.birth), digits(self.survival))
    }
}

impl FromStr for Rule {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let rule = text.to_lowercase().replace([' ', '_'], "");
        let halves = match &*rule {
            "life" | "conway" | "conway'slife" => Some(("3", "23")),
            "highlife" => Some(("36", "23")),
            _ if rule.starts_with('b') => rule[1..].split_once('s'),
            _ if rule.starts_with('s') => {
                rule[1..].split_once('b').map(|(survival, birth)| (birth, survival))
            }
            _ => rule.split_once('/').map(|(survival, birth)| (birth, survival)),
        };
        let set = |digits: &str| {
            digits
                .strip_suffix('/')
                .unwrap_or(digits)
                .chars()
                .try_fold(0, |set, digit| Some(set | 1 << digit.to_digit(9)?))
        };
        let is_numbered = rule.contains(|c: char| c.is_ascii_digit()) && halves.is_some();
        let kind = match halves.and_then(|(birth, survival)| set(birth).zip(set(survival))) {
            Some((birth, survival)) if birth & 1 == 0 => return Ok(Self { birth, survival }),
            Some(_) => "a B0 rule, where empty space comes alive",
            None if rule.matches('/').count() > 1 || rule.contains("history") => {
                "a multi-state rule"
            }
            None if rule.starts_with('r') && rule.contains(',') => "a Larger than Life rule",
            None if is_numbered && rule.ends_with(['h', 'v']) => "for another neighbourhood",
            None if rule.starts_with("map")
                || (is_numbered && rule.contains(|c| "-cekainyqjrtwz".contains(c))) =>
            {
                "a non-totalistic rule"
            }
            None => "not a B/S rule, and may be a multi-state one",
        };
        let text: String = text.trim().chars().take(60).collect();
        Err(format!(
            "the rule '{}' is {kind}; supported are two-state rules such as B3/S23, without B0",
            printable(&text)
        ))
    }
}
