//! Says what is wrong with a model file that is not TOML, in the words of the person who typed it.

use super::error::ModelError;

pub fn explain(text: &str, error: &toml::de::Error) -> ModelError {
    let offset = error.span().unwrap_or_default().start;
    let index = text.bytes().take(offset).filter(|&byte| byte == b'\n').count();
    let lines: Vec<&str> = text.lines().take(index + 1).collect();
    let line = lines.get(index).copied().unwrap_or_default();
    let value = line.split_once('=').map_or("", |(_, value)| value);
    let lacks_zero = |number: &str| {
        number.strip_prefix('.').is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()))
    };
    let is_item = !line.contains('=') && !line.trim_start().starts_with('[');
    let (index, message) = match unclosed_list(&lines) {
        _ if line.contains(['“', '”', '‘', '’']) => {
            (index, "use straight quotes (\"), not curly ones".to_owned())
        }
        _ if value.split([' ', '[', ',']).any(lacks_zero) => {
            (index, "a number needs a digit before its point, as in 0.5".to_owned())
        }
        // A list can go on over several lines, so the parser notices only at the next key.
        Some(opening)
            if error.message().contains("unclosed array") || (opening < index && !is_item) =>
        {
            (opening, "the [ on this line has no ]; add one after the last item".to_owned())
        }
        _ => (index, format!("this is not TOML ({}); {}", error.message(), advice(line, error))),
    };
    ModelError { line: Some(index + 1), message }
}

fn advice(line: &str, error: &toml::de::Error) -> &'static str {
    if line.trim().starts_with("[species]") {
        "start each species with [[species]], in two brackets"
    } else if line.trim().starts_with("[habitats]") {
        "start each habitat with [[habitats]], in two brackets"
    } else if error.message().contains("duplicate") {
        "give each key once, and start each species with [[species]]"
    } else {
        "write key = value, with quotes round words, sizes, ranges and shares, as in count = \"25%\""
    }
}

/// Finds the line on which a value's `[` opens, if no `]` has followed it.
fn unclosed_list(lines: &[&str]) -> Option<usize> {
    let opens =
        |line: &&str| line.split_once('=').is_some_and(|(_, value)| value.trim().starts_with('['));
    // A heading's own bracket closes nothing.
    let closes = |line: &&str| line.contains(']') && !line.trim_start().starts_with('[');
    let mut opening = None;
    for (index, line) in lines.iter().enumerate() {
        let is_last = index + 1 == lines.len();
        match opening {
            None if opens(line) && !closes(line) => opening = Some(index),
            Some(_) if closes(line) && !(is_last && line.contains('=')) => opening = None,
            _ => {}
        }
    }
    opening
}
