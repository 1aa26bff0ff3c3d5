use std::fmt;
use std::str::FromStr;

use super::LifeError;
use crate::text::printable;

/// A two-state rule, which says how many live neighbours make a cell be born or survive.
///
/// It is parsed from text such as `B36/S23`, `23/36` or `HighLife`. Rules with B0 are refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rule {
    /// Bit `n` says whether a dead cell with `n` live neighbours is born.
    pub(super) birth: u16,
    /// Bit `n` says whether a live cell with `n` live neighbours survives.
    pub(super) survival: u16,
}

impl Rule {
    /// Conway's own rule, B3/S23.
    pub const CONWAY: Self = Self { birth: 1 << 3, survival: 1 << 2 | 1 << 3 };

    /// Lists the numbers of live neighbours with which a cell is born, and with which it survives.
    #[doc(hidden)]
    pub fn counts(self) -> [Vec<u16>; 2] {
        [self.birth, self.survival]
            .map(|set| (0..9).filter(|count| set >> count & 1 == 1).collect())
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [birth, survival] =
            self.counts().map(|counts| counts.iter().map(u16::to_string).collect::<String>());
        write!(f, "B{birth}/S{survival}")
    }
}

impl FromStr for Rule {
    type Err = LifeError;

    fn from_str(text: &str) -> Result<Self, LifeError> {
        let rule = text.to_lowercase().replace([' ', '_'], "");
        // Golly allows a comma after the rule, and a colon with no board after it.
        let rule = rule.trim_end_matches([',', ':']);
        let halves = birth_and_survival(rule);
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
            None if rule.contains(":t") || rule.contains(":p") => {
                "followed by a board, which --size and --edges set"
            }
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
        Err(LifeError::BadRule(format!(
            "the rule '{}' is {kind}; only two-state rules without B0, such as B3/S23, are supported",
            printable(&text)
        )))
    }
}

/// Splits a rule in lower case into its two lists of digits. A list without a letter is the one
/// that the other is not, and with no letter at all survival comes first.
fn birth_and_survival(rule: &str) -> Option<(&str, &str)> {
    fn split(lists: &str, second_letter: char) -> Option<(&str, &str)> {
        let only_first = lists.starts_with(|c: char| c.is_ascii_digit()).then_some((lists, ""));
        lists.split_once(second_letter).or(lists.split_once('/')).or(only_first)
    }
    let swap = |(survival, birth)| (birth, survival);
    match rule {
        "life" | "conway" | "conway'slife" => Some(("3", "23")),
        "highlife" => Some(("36", "23")),
        _ if rule.starts_with('b') => split(&rule[1..], 's'),
        _ if rule.starts_with('s') => split(&rule[1..], 'b').map(swap),
        _ => rule.split_once("/s").or(rule.split_once("/b").or(rule.split_once('/')).map(swap)),
    }
}
