//! Numbers as different countries write them.

use greenfly::formats::plain_text::SPREADSHEET_ERRORS;

/// The largest value that is read, so that sums of squares stay finite.
pub const LARGEST: f64 = 1e100;

#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
pub enum DecimalMark {
    #[value(alias = ".", help = "1,234.5")]
    Point,
    #[value(alias = ",", help = "1.234,5")]
    Comma,
}

impl DecimalMark {
    fn of(mark: char) -> Self {
        if mark == ',' { Self::Comma } else { Self::Point }
    }

    pub fn other(self) -> Self {
        if self == Self::Point { Self::Comma } else { Self::Point }
    }

    pub fn name(self) -> &'static str {
        if self == Self::Point { "point" } else { "comma" }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Number {
    /// The number reads the same in any country.
    Plain(f64),
    /// The number makes sense only with this decimal mark.
    NeedsMark(f64, DecimalMark),
    /// A number such as `1,234`. It has this value if its mark is the decimal one, and otherwise a
    /// thousand times it.
    Ambiguous(f64, DecimalMark),
}

impl Number {
    /// Its value, if the mark in it is the decimal one.
    pub fn value(self) -> f64 {
        let (Self::Plain(value) | Self::NeedsMark(value, _) | Self::Ambiguous(value, _)) = self;
        value
    }
}

pub fn is_missing(cell: &str) -> bool {
    [
        "", "na", "n/a", "#n/a", "n.a.", "<na>", "nan", "null", "none", "missing", "-", "–", "—",
        ".", "?",
    ]
    .iter()
    .any(|word| cell.eq_ignore_ascii_case(word))
}

/// A spreadsheet's errors start with `#` too, and their rows must not vanish.
pub fn is_comment(cell: &str) -> bool {
    cell.starts_with('#') && !SPREADSHEET_ERRORS.contains(&cell)
}

pub fn is_number(cell: &str) -> bool {
    parse(cell).is_some()
}

/// Quickly parses the usual cell: digits with at most a sign, a point and an exponent.
#[inline]
pub fn parse_simple(cell: &[u8]) -> Option<Number> {
    if (1..16).contains(&cell.len()) && cell.iter().all(u8::is_ascii_digit) {
        return Some(Number::Plain(
            cell.iter().fold(0, |sum, digit| sum * 10 + u64::from(digit - b'0')) as f64,
        ));
    }
    let value = fast_float2::parse::<f64, _>(cell).ok().filter(|value| value.abs() <= LARGEST)?;
    let digits = cell.strip_prefix(b"-").unwrap_or(cell);
    Some(match digits.iter().position(|&byte| byte == b'.') {
        None => Number::Plain(value),
        Some(point @ 1..=3)
            if digits[0] != b'0'
                && digits.len() == point + 4
                && digits[point + 1..].iter().all(u8::is_ascii_digit) =>
        {
            Number::Ambiguous(value, DecimalMark::Point)
        }
        Some(_) => Number::NeedsMark(value, DecimalMark::Point),
    })
}

pub fn parse(cell: &str) -> Option<Number> {
    let cell = cell.replace('−', "-");
    let is_gap = |c: char| matches!(c, ' ' | '\u{a0}' | '\u{202f}' | '\u{2009}' | '\'' | '’');
    let marks: Vec<char> = cell.chars().filter(|&c| matches!(c, '.' | ',') || is_gap(c)).collect();
    let with_mark = |number: Number, mark: char| match (number, DecimalMark::of(mark)) {
        (Number::Plain(_), _) => number,
        (Number::Ambiguous(value, _), mark) if marks.len() == 1 => Number::Ambiguous(value, mark),
        (_, mark) => Number::NeedsMark(number.value(), mark),
    };
    let grouping = match marks[..] {
        [] => return parse_simple(cell.as_bytes()),
        [mark @ ('.' | ',')] => {
            return Some(with_mark(parse_simple(cell.replace(',', ".").as_bytes())?, mark));
        }
        [first, ..] => first,
    };
    let (whole, fraction) = match marks[marks.len() - 1] {
        last if last == grouping => (&*cell, None),
        last if is_gap(last) => return None,
        last => cell.rsplit_once(last).map(|(whole, fraction)| (whole, Some((last, fraction))))?,
    };
    let groups: Vec<&str> = whole.trim_start_matches(['-', '+']).split(grouping).collect();
    let digits = |group: &&str| group.bytes().all(|byte| byte.is_ascii_digit());
    let are_thousands = groups[1..].iter().all(|group| group.len() == 3);
    (groups.iter().all(digits) && (1..=3).contains(&groups[0].len()) && are_thousands)
        .then_some(())?;
    let whole = whole.replace(grouping, "");
    match (fraction, parse_simple(whole.as_bytes())?) {
        (Some((mark, fraction)), _) => {
            Some(with_mark(parse_simple(format!("{whole}.{fraction}").as_bytes())?, mark))
        }
        (None, Number::Plain(value)) if !is_gap(grouping) => {
            Some(Number::NeedsMark(value, DecimalMark::of(grouping).other()))
        }
        (None, plain) => Some(plain),
    }
}

#[cfg(test)]
mod tests {
    use super::DecimalMark::{Comma, Point};
    use super::Number::{Ambiguous, NeedsMark, Plain};
    use super::*;

    #[test]
    fn each_way_of_writing_a_number_is_told_apart() {
        for (text, number) in [
            ("12", Plain(12.0)),
            ("1e3", Plain(1000.0)),
            ("1\u{a0}234", Plain(1234.0)),
            ("−4,5", NeedsMark(-4.5, Comma)),
            ("0,125", NeedsMark(0.125, Comma)),
            ("1234.567", NeedsMark(1234.567, Point)),
            ("1,234.5", NeedsMark(1234.5, Point)),
            ("1 234,5", NeedsMark(1234.5, Comma)),
            ("1.234.567", NeedsMark(1_234_567.0, Comma)),
            ("1,234", Ambiguous(1.234, Comma)),
            ("12.345", Ambiguous(12.345, Point)),
        ] {
            assert_eq!(parse(text), Some(number), "{text}");
        }
        for text in [
            "",
            "inf",
            "NaN",
            "1e999",
            "1,2,3",
            "01.02.2024",
            "2024-01-02",
            "12 kg",
            "5%",
            "1 2",
            "1,234 5",
        ] {
            assert_eq!(parse(text), None, "{text}");
        }
    }
}
