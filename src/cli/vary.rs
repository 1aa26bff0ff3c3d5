//! `--vary NAME=VALUES`.

use std::str::FromStr;

use super::values;
use super::world_flags::WorldFlags;
use crate::game::Preset;
use crate::sweep::Plan;
use crate::text::{printable, whole_number};

const NAMES: &str = "size, greenflies, ladybirds, greenfly-breed, ladybird-breed, \
                     ladybird-starve, keep-going, map, load, preset";

#[derive(Clone, Debug)]
pub struct Vary {
    pub name: String,
    pub values: Vec<String>,
    /// As it was typed.
    pub text: String,
}

impl FromStr for Vary {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (name, list) = text
            .split_once('=')
            .ok_or("write NAME=VALUES, such as ladybirds=2,5,10 or ladybird-starve=2..6")?;
        let name = name.trim().trim_start_matches('-').replace('_', "-");
        let (mut values, of_files) = (Vec::new(), ["map", "load"].contains(&&*name));
        for item in list.split(',').map(str::trim) {
            if !of_files && follows_thousands_comma(item) {
                return Err(format!(
                    "'{}' looks like a part of a number; commas separate the values here, \
                     so write 1000, not 1,000",
                    printable(item)
                ));
            }
            match item.split_once("..").filter(|_| !of_files) {
                Some((first, rest)) => values.extend(range(first, rest, name == "size")?),
                None => values.push(item.to_owned()),
            }
            if values.len() > Plan::MOST_COMBINATIONS {
                return Err("a sweep can have at most 10,000 combinations".to_owned());
            }
        }
        let vary = Self { name, values, text: text.to_owned() };
        let mut seen: Vec<WorldFlags> = Vec::new();
        for value in &vary.values {
            let mut flags = WorldFlags::default();
            vary.apply(value, &mut flags)?;
            if seen.contains(&flags) {
                return Err(format!("'{}' is listed twice", printable(value)));
            }
            seen.push(flags);
        }
        Ok(vary)
    }
}

/// Such as `000`, or the `050..2` of `1,050..2,000`.
fn follows_thousands_comma(item: &str) -> bool {
    item.starts_with('0') && item.bytes().take_while(u8::is_ascii_digit).count() == 3
}

/// `FIRST..LAST` or `FIRST..LAST:STEP`. A range of sizes is of squares.
fn range(first: &str, rest: &str, of_sizes: bool) -> Result<Vec<String>, String> {
    let (last, step) =
        rest.trim_start_matches('=').split_once(':').unwrap_or((rest.trim_start_matches('='), "1"));
    let number = |text: &str| {
        let side = text
            .split_once('x')
            .filter(|(width, height)| of_sizes && width == height)
            .map_or(text, |(side, _)| side);
        whole_number(side, 0..=u32::MAX.into()).ok()
    };
    match (number(first), number(last), number(step)) {
        (Some(first), Some(last), Some(step @ 1..)) if first <= last => {
            let numbers = (first..=last).step_by(step as usize).take(Plan::MOST_COMBINATIONS + 1);
            Ok(numbers
                .map(
                    |number| {
                        if of_sizes { format!("{number}x{number}") } else { number.to_string() }
                    },
                )
                .collect())
        }
        _ => Err("a range goes upward in whole numbers up to a billion, \
                  such as 2..6, or 10..100:10 in steps of 10"
            .to_owned()),
    }
}

impl Vary {
    /// Sets the flag. Returns whether it was set already.
    pub fn apply(&self, value: &str, flags: &mut WorldFlags) -> Result<bool, String> {
        let mut set = || {
            Ok(match &*self.name {
                "size" => flags.size.replace(values::size(value)?).is_some(),
                "greenflies" => flags.greenflies.replace(values::creatures(value)?).is_some(),
                "ladybirds" => flags.ladybirds.replace(values::creatures(value)?).is_some(),
                "greenfly-breed" => flags.greenfly_breed.replace(values::timer(value)?).is_some(),
                "ladybird-breed" => flags.ladybird_breed.replace(values::timer(value)?).is_some(),
                "ladybird-starve" => flags.ladybird_starve.replace(values::timer(value)?).is_some(),
                "keep-going" => {
                    let keep_going: bool = value.parse().map_err(|_| "must be true or false")?;
                    flags.never_keep_going = !keep_going;
                    std::mem::replace(&mut flags.keep_going, keep_going)
                }
                "map" => flags.map.replace(value.into()).is_some(),
                "load" => flags.load.replace(value.into()).is_some(),
                "preset" => flags.preset.replace(Preset::named(value)?).is_some(),
                "seed" => {
                    return Err(
                        "every run has its own seed already; use --runs for more".to_owned()
                    );
                }
                _ => return Err(format!("NAME must be one of {NAMES}")),
            })
        };
        set().map_err(|fault: String| printable(&format!("{}={value}: {fault}", self.name)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lists_and_ranges_are_spelt_out() {
        let values = |text: &str| {
            text.parse::<Vary>().map_or_else(|fault| fault, |vary| vary.values.join(" "))
        };
        assert_eq!(values("ladybirds=2..4, 9,10..35:10"), "2 3 4 9 10 20 30");
        assert_eq!(values("size=10..20:10,5x7"), "10x10 20x20 5x7");
        assert_eq!(values("map=../a.txt"), "../a.txt");
        for (text, fault) in [
            ("ladybirds=6..2", "goes upward"),
            ("ladybirds=1..5:0", "goes upward"),
            ("ladybirds=1..4000000000", "at most 10,000"),
            ("ladybirds=3,03", "twice"),
            ("ladybird_starve=0..3", "ladybird-starve=0: must be a whole number from 1 to 255"),
            ("greenflies=1,000", "write 1000"),
            ("greenflies=1,050..2,000", "write 1000"),
            ("wolves=1", "NAME must be one of"),
        ] {
            assert!(values(text).contains(fault), "{text}: {}", values(text));
        }
    }
}
