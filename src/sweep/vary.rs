//! `--vary NAME=VALUES`.

use std::collections::HashSet;
use std::str::FromStr;

use super::plan::Plan;
use crate::model::normalise;
use crate::text::{printable, with_commas};

/// The values of these are taken as they are typed, since they may have `..` in them.
const FREE_TEXT: [&str; 5] = ["map", "load", "land", "model", "event"];
/// These flags can vary, though they are not settings of a model.
pub const FLAGS: [&str; 6] = ["map", "load", "model", "event", "preset", "engine"];
const MOST_DECIMALS: usize = 9;

#[derive(Clone, Debug)]
pub struct Vary {
    /// A flag's name has dashes, as the flag does. A setting's name has underscores.
    pub name: String,
    pub values: Vec<String>,
    /// The whole of it, as it was typed.
    pub text: String,
}

pub fn too_many() -> String {
    format!("a sweep can have at most {} combinations", with_commas(Plan::MOST_COMBINATIONS as u64))
}

/// Writes the name of a flag with dashes, and that of a species' setting with underscores.
pub fn usual_name(typed: &str) -> Result<String, String> {
    let name = normalise(typed.trim().trim_start_matches('-'));
    match &*name {
        "seed" => Err("every run has its own seed already; use --runs for more".to_owned()),
        "events" => Ok("event".to_owned()),
        _ if name.contains('.') => Ok(name),
        _ => Ok(name.replace('_', "-")),
    }
}

impl FromStr for Vary {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (name, list) = text
            .split_once('=')
            .ok_or("write NAME=VALUES, such as ladybirds=2,5,10 or ladybird-starve=2..6")?;
        let name = usual_name(name)?;
        let (mut values, is_free_text) = (Vec::new(), FREE_TEXT.contains(&&*name));
        for item in list.split(',').map(str::trim) {
            if !is_free_text && follows_thousands_comma(item) {
                return Err(format!(
                    "'{}' looks like a part of a number; commas separate the values here, so write 1000, not 1,000",
                    printable(item)
                ));
            }
            if !is_free_text && item.starts_with('[') && !item.ends_with(']') {
                return Err(
                    "commas separate the values here, so write a list with +, as in 0.7+0,0.5+0.2"
                        .to_owned(),
                );
            }
            match item.split_once("..").filter(|_| !is_free_text) {
                Some((first, rest)) => values.extend(range(first, rest, name == "size")?),
                None => values.push(item.to_owned()),
            }
            if values.len() > Plan::MOST_COMBINATIONS {
                return Err(too_many());
            }
        }
        for side in values.iter_mut().filter(|value| name == "size" && value.parse::<u32>().is_ok())
        {
            *side = format!("{side}x{side}");
        }
        let mut seen = HashSet::new();
        let meaning = |value: &str| match value.parse::<f64>() {
            _ if is_free_text => value.to_owned(),
            Ok(number) => number.to_string(),
            Err(_) => normalise(value),
        };
        if let Some(value) =
            values.iter().find(|value| value.is_empty() || !seen.insert(meaning(value)))
        {
            return Err(if value.is_empty() {
                "a value is missing between the commas".to_owned()
            } else {
                format!("'{}' is listed twice", printable(value))
            });
        }
        Ok(Self { name, values, text: text.to_owned() })
    }
}

/// Such as `000`, or the `050..2` of `1,050..2,000`.
fn follows_thousands_comma(item: &str) -> bool {
    item.starts_with('0') && item.bytes().take_while(u8::is_ascii_digit).count() == 3
}

/// Spells out `FIRST..LAST` or `FIRST..LAST:STEP`. It counts in whole units of the last decimal
/// place, so that `0.1..0.3:0.1` ends on exactly 0.3.
fn range(first: &str, rest: &str, of_sizes: bool) -> Result<Vec<String>, String> {
    let rest = rest.trim_start_matches('=');
    let (last, step) = rest.split_once(':').map_or((rest, None), |(last, step)| (last, Some(step)));
    let suffix = if last.trim().ends_with('%') { "%" } else { "" };
    let parts = [first, last, step.unwrap_or("1")].map(|text| {
        let square = text.split_once('x').filter(|(width, height)| of_sizes && width == height);
        let number = square.map_or(text, |(side, _)| side).trim();
        let number = number.strip_suffix(suffix).unwrap_or(number);
        number.split_once('.').unwrap_or((number, ""))
    });
    let decimals = parts.iter().map(|(_, decimals)| decimals.len()).max().unwrap_or(0);
    if decimals > 0 && step.is_none() {
        return Err("a range with fractions needs its step, as in 0.1..0.5:0.1".to_owned());
    }
    let units = parts.map(|(whole, fraction)| {
        let units = format!("{}{fraction:0<decimals$}", whole.replace('_', "")).parse::<u64>().ok();
        units.filter(|_| whole.len() + fraction.len() > 0)
    });
    let [Some(first), Some(last), Some(step @ 1..)] = units else {
        return Err(NOT_A_RANGE.to_owned());
    };
    if first > last || decimals > MOST_DECIMALS {
        return Err(NOT_A_RANGE.to_owned());
    }
    let show = |units: u64| {
        let scale = 10_u64.pow(decimals as u32);
        let fraction = format!(".{:0decimals$}", units % scale);
        format!("{}{}{suffix}", units / scale, fraction.trim_end_matches('0').trim_end_matches('.'))
    };
    Ok((first..=last).step_by(step as usize).take(Plan::MOST_COMBINATIONS + 1).map(show).collect())
}

const NOT_A_RANGE: &str =
    "a range goes upward, such as 2..6, or 10..100:10 in steps of 10, or 0.1..0.5:0.1";

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lists_and_ranges_are_spelt_out() {
        let values = |text: &str| {
            text.parse::<Vary>().map_or_else(|fault| fault, |vary| vary.values.join(" "))
        };
        assert_eq!(values("ladybirds=2..4, 9,10..35:10"), "2 3 4 9 10 20 30");
        assert_eq!(values("size=10..20:10,5x7,12"), "10x10 20x20 5x7 12x12");
        assert_eq!(values("map=../a.txt"), "../a.txt");
        assert_eq!(values("fox.catch_chance=0..0.3:0.1,.95..1:0.05"), "0 0.1 0.2 0.3 0.95 1");
        assert_eq!(values("fox.count=1%..2%:0.5%"), "1% 1.5% 2%");
        assert_eq!(values("event=none,5..9:2 cull all 1"), "none 5..9:2 cull all 1");
        for (text, fault) in [
            ("ladybirds=6..2", "goes upward"),
            ("ladybirds=1..5:0", "goes upward"),
            ("ladybirds=1..4000000000", "at most"),
            ("moth.escape_chance=[0.7,0],[0.5,0.2]", "with +"),
            ("ladybirds=3,03", "twice"),
            ("fox.catch_chance=0.1..0.5", "needs its step"),
            ("greenflies=1,000", "write 1000"),
            ("greenflies=1,050..2,000", "write 1000"),
        ] {
            assert!(values(text).contains(fault), "{text}: {}", values(text));
        }
    }
}
