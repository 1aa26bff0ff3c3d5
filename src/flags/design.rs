//! `--design FILE.csv`: gives each cell the form that its setting takes.

use std::fs::File;
use std::path::Path;

use anyhow::{Context, Result};

use crate::formats::design::{self, DesignTable};
use crate::model::garden::setting_for;
use crate::model::{Kind, SettingId};
use crate::sweep::Plan;
use crate::sweep::vary::{FLAGS, usual_name};
use crate::terminal::exit::Usage;
use crate::text::{clipped, display_path, listed, pluralise, printable, whole_number};

pub struct DesignFile {
    /// The names are written as `--vary` has them.
    pub names: Vec<String>,
    /// Each row comes with the number of its line.
    pub rows: Vec<(usize, Vec<String>)>,
    /// This says so, if fractions were rounded.
    pub note: Option<String>,
}

fn kind_of(name: &str) -> Option<Kind> {
    let key = setting_for(name).rsplit('.').next()?;
    SettingId::any_with_key(key).map(|id| id.kind)
}

fn is_name(cell: &str) -> bool {
    usual_name(cell).is_ok_and(|name| FLAGS.contains(&&*name) || kind_of(&name).is_some())
}

impl DesignFile {
    /// Says where a fault in a row lies. If a column names no setting, that is the fault.
    pub fn place_of_fault(&self, path: &Path, line: usize) -> String {
        match self.names.iter().find(|name| !is_name(name)) {
            Some(name) => format!(
                "{}: correct the name of the column {}, or remove it",
                display_path(path),
                clipped(name)
            ),
            None => format!("{}, line {line}", display_path(path)),
        }
    }

    pub fn open(path: &Path) -> Result<Self> {
        let table = File::open(path)
            .map_err(Into::into)
            .and_then(|file| design::read(file, &is_name, Plan::MOST_COMBINATIONS))
            .with_context(|| format!("cannot read the design {}", display_path(path)))?;
        Ok(Self::new(table).map_err(|fault| Usage(format!("{}, {fault}", display_path(path))))?)
    }

    fn new(DesignTable { names, mut rows, delimiter }: DesignTable) -> Result<Self, String> {
        let names = names.iter().map(|name| {
            usual_name(name).map_err(|fault| format!("the column {}: {fault}", clipped(name)))
        });
        let names: Vec<String> = names.collect::<Result<_, _>>()?;
        let (mut rounded_names, mut rounded_cells) = (Vec::new(), 0_u64);
        for (column, name) in names.iter().enumerate() {
            let (Some(kind), rounded_before) = (kind_of(name), rounded_cells) else { continue };
            for (line, cells) in &mut rows {
                let cell = &mut cells[column];
                let fault = |fault| format!("line {line}: {name}={}: {fault}", clipped(cell));
                if let Some((value, was_rounded)) = number(cell, kind, delimiter).map_err(fault)? {
                    (*cell, rounded_cells) = (value, rounded_cells + u64::from(was_rounded));
                }
            }
            rounded_names.extend((rounded_cells > rounded_before).then(|| printable(name)));
        }
        let note = (rounded_cells > 0).then(|| {
            format!(
                "the design has {} for {}, rounded to the nearest whole number",
                pluralise(rounded_cells, "fraction"),
                listed(&rounded_names, "and")
            )
        });
        Ok(Self { names, rows, note })
    }
}

/// Rewrites a number as a setting of this kind takes it, and says whether it was rounded. Any other
/// cell gives `None`, and is left for the setting to judge.
fn number(cell: &str, kind: Kind, delimiter: u8) -> Result<Option<(String, bool)>, &'static str> {
    let (digits, is_share) =
        cell.strip_suffix('%').map_or((cell, false), |rest| (rest.trim(), true));
    if kind == Kind::Levels && cell.contains(',') {
        return Err("this could be a list or a fraction; write it as in 0+15 or 7.5");
    }
    let is_large = matches!(kind, Kind::Amount | Kind::Size) && !is_share;
    let has_thousands = |mark: char| {
        let with_commas = digits.replace(mark, ",");
        is_large && digits.contains(mark) && whole_number(&with_commas, 0..=u64::MAX).is_ok()
    };
    if (delimiter != b',' && has_thousands(',')) || (delimiter == b';' && has_thousands('.')) {
        return Err("this could be thousands or a fraction; write it as in 1500 or 1.5");
    }
    let digits = digits.replace(',', if has_thousands(',') { "" } else { "." });
    let Some(value) = digits.parse::<f64>().ok().filter(|value| (0.0..1e15).contains(value)) else {
        return Ok(None);
    };
    let (value, whole) = (value.abs(), value.abs().round());
    Ok(match (kind, is_share) {
        // A share of the cells has at most 9 decimals.
        (Kind::Amount, true) => Some((format!("{}%", (value * 1e9).round() / 1e9), false)),
        (Kind::Chance | Kind::Share, true) => Some((format!("{value}%"), false)),
        (_, true) => None,
        (Kind::Chance | Kind::Share | Kind::Choice(_), _) => Some((value.to_string(), false)),
        (Kind::Turns(_) | Kind::OptionalTurns | Kind::Amount | Kind::Width | Kind::Levels, _) => {
            Some((whole.to_string(), whole != value))
        }
        (Kind::Size, _) => Some((format!("{whole}x{whole}"), whole != value)),
        (Kind::Switch, _) if value == 0.0 || value == 1.0 => {
            Some(((value == 1.0).to_string(), false))
        }
        _ => None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_take_their_settings_form() {
        for (name, cell, delimiter, expected) in [
            ("fox.breed", "3.500000000000000000e+00", b' ', "4"),
            ("ladybird-starve", "2,4", b';', "2"),
            ("fox.starve", "none", b',', "none"),
            ("fox.starve", "-0.2", b',', "-0.2"),
            ("fox.catch_chance", "2.5e-01", b',', "0.25"),
            ("fox.catch_chance", "0,125", b';', "0.125"),
            ("fox.count", "1.23456789012 %", b',', "1.23456789%"),
            ("greenflies", "1,500", b',', "1500"),
            ("greenflies", "1.500", b',', "2"),
            ("greenflies", "1,500", b';', "unclear"),
            ("greenflies", "1.500", b';', "unclear"),
            ("size", "19.7", b',', "20x20"),
            ("neighbours", "8.0", b',', "8"),
            ("hedge.cover", "1,5e-01", b';', "0.15"),
            ("hedge.patch", "2.6", b',', "3"),
            ("moth.trait_start", "7.0", b',', "7"),
            ("moth.trait_start", "0,15", b',', "unclear"),
            ("moth.escape_chance", "0.7+0", b',', "0.7+0"),
            ("keep-going", "1", b',', "true"),
        ] {
            let value = number(cell, kind_of(name).unwrap(), delimiter)
                .map_or("unclear".to_owned(), |value| {
                    value.map_or(cell.to_owned(), |value| value.0)
                });
            assert_eq!(value, expected, "{name}={cell}");
        }
    }
}
