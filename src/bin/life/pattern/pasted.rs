//! Finds a pattern in pasted text, which may not be a pattern at all.

use anyhow::Result;

use super::{Format, Pattern, macrocell, rle};

/// Returns `None` for text that is not meant as a pattern, and fails on a faulty pattern.
pub fn read_pasted(text: &str) -> Result<Option<Pattern>> {
    // A forum or a chat may indent a pattern, or put it between fences.
    let lines = text.lines().flat_map(|line| line.split('\r')).map(str::trim);
    let lines = lines.filter(|line| !line.starts_with("```"));
    let lines: Vec<&str> = lines.collect();
    let is_header = |line: &&str| {
        (rle::is_header(line) && line.replace(' ', "").to_lowercase().contains(",y="))
            || line.starts_with(macrocell::MARK)
            || line.starts_with("#Life 1.0")
    };
    let first = match lines.iter().position(is_header) {
        Some(header) => header,
        None if is_only_cells(&lines) => 0,
        None => return Ok(None),
    };
    let text = [&split_header(lines[first])[..], &lines[first + 1..]].concat().join("\n");
    Format::CELLS.read(text.as_bytes(), false).map(Some)
}

/// A chat may join an RLE's lines with spaces, so that its cells follow the header's last value.
fn split_header(line: &str) -> Vec<&str> {
    let last_value = line.rsplit_once('=').map_or("", |(_, rest)| rest.trim_start());
    match last_value.split_once(' ').filter(|_| rle::is_header(line) && line.ends_with('!')) {
        Some((_, cells)) => vec![&line[..line.len() - cells.len()], cells],
        None => vec![line],
    }
}

/// Whether the lines are rows of a `.cells` file, or RLE without a header.
fn is_only_cells(lines: &[&str]) -> bool {
    let body: String = lines.iter().copied().filter(|line| !line.starts_with(['#', '!'])).collect();
    let consists_of = |symbols: &str| body.chars().all(|symbol| symbols.contains(symbol));
    let is_rows = consists_of("O*") || (consists_of(".O*o") && body.contains('.'));
    let is_runs = consists_of("0123456789bo$! ") && body.ends_with('!');
    // Without this, a word such as "boo!" would count.
    let has_structure = body.contains(|symbol: char| symbol == '$' || symbol.is_ascii_digit());
    body.len() > 1 && body.contains(['O', 'o', '*']) && (is_rows || (is_runs && has_structure))
}
