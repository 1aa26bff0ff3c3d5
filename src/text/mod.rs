//! Numbers and users' text, made fit to show.

mod command;

use std::path::Path;

pub use command::CommandLine;

/// `1234567` as `1,234,567`.
pub fn with_commas(number: impl Into<u128>) -> String {
    let digits = number.into().to_string();
    let mut text = String::new();
    for (index, digit) in digits.chars().enumerate() {
        if index > 0 && (digits.len() - index).is_multiple_of(3) {
            text.push(',');
        }
        text.push(digit);
    }
    text
}

/// `1 turn`, `2,000 turns`.
pub fn pluralise(number: impl Into<u128>, noun: &str) -> String {
    let number = number.into();
    format!("{} {noun}{}", with_commas(number), if number == 1 { "" } else { "s" })
}

/// Joins items as in `a, b and c`, where the conjunction is `and`.
pub fn listed(items: &[String], conjunction: &str) -> String {
    match items {
        [earlier @ .., last] if !earlier.is_empty() => {
            format!("{} {conjunction} {last}", earlier.join(", "))
        }
        _ => items.concat(),
    }
}

/// A share in whole percent. It never rounds "some" to 0% or "not all" to 100%.
pub fn percent(share: f64) -> String {
    match (100.0 * share).round() {
        0.0 if share > 0.0 => "<1%".to_owned(),
        100.0 if share < 1.0 => ">99%".to_owned(),
        rounded => format!("{rounded}%"),
    }
}

/// Puts the first letter in upper case.
pub fn capitalise(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// Rounded to so many significant digits, without zeros at the end.
pub fn decimal(value: f64, digits: usize) -> String {
    let rounded: f64 = format!("{value:.*e}", digits - 1).parse().unwrap_or(value);
    if rounded != 0.0 && !(1e-6..1e16).contains(&rounded.abs()) {
        format!("{rounded:e}")
    } else {
        (rounded + 0.0).to_string()
    }
}

/// A whole number in `range`, as people type one: `1000000`, `1,000,000` or `1_000_000`.
pub fn whole_number(text: &str, range: std::ops::RangeInclusive<u64>) -> Result<u64, String> {
    let text = text.trim().replace('_', "");
    let number = text.replace(',', "").parse::<u64>().ok();
    number
        .filter(|&number| {
            range.contains(&number) && (!text.contains(',') || text == with_commas(number))
        })
        .ok_or_else(|| {
            format!(
                "must be a whole number from {} to {}",
                with_commas(*range.start()),
                with_commas(*range.end())
            )
        })
}

/// Whether a terminal or a page would obey the character instead of showing it.
fn is_unprintable(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}')
}

/// Spells out the characters that a terminal or a page would obey instead of showing.
pub fn printable(text: &str) -> String {
    text.chars()
        .map(|c| if is_unprintable(c) { c.escape_default().to_string() } else { c.to_string() })
        .collect()
}

/// As much of a file's text as a message or a label has room for.
pub fn clipped(text: &str) -> String {
    printable(&text.chars().take(60).collect::<String>())
}

/// Joins the notes that are present into one message.
pub fn joined(notes: impl IntoIterator<Item = Option<String>>) -> Option<String> {
    notes.into_iter().flatten().reduce(|all, next| all + "; " + &next)
}

/// Makes text safe for a CSV cell. A spreadsheet would run one that starts like a formula.
pub fn csv_text(text: &str) -> String {
    format!("{}{text}", if text.starts_with(['=', '+', '-', '@']) { "'" } else { "" })
}

pub fn html_text(text: &str) -> String {
    printable(text)
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace('"', "&quot;")
}

pub fn display_path(path: &Path) -> String {
    printable(&path.to_string_lossy())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn commas_count_only_between_thousands() {
        assert_eq!(whole_number(" 1,000,000 ", 0..=u64::MAX), Ok(1_000_000));
        assert_eq!(
            whole_number("1,5", 1..=1000),
            Err("must be a whole number from 1 to 1,000".into())
        );
        assert!(whole_number("0", 1..=9).is_err());
    }

    #[test]
    fn control_characters_are_spelt_out() {
        assert_eq!(printable("é\x1b[2J\n"), r"é\u{1b}[2J\n");
    }
}
