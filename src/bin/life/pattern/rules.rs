//! How text formats state a rule and a board: in Golly's notation, or in a comment.

use std::io::Write;

use anyhow::{Result, anyhow, bail};

use super::lines::{parse_integer, quoted};
use super::{Pattern, board_size};
use greenfly::life::{Board, Edges, Point, Rule};

/// Reads a rule such as `B3/S23:T30,20` into the pattern, and returns the board after its colon.
pub fn read_rule(text: &str, line: u64, pattern: &mut Pattern) -> Result<Option<Edges>> {
    let (rule, board) = text.trim().trim_end_matches(',').split_once(':').unwrap_or((text, ""));
    pattern.rule = rule_on_line(rule, line);
    (!board.is_empty()).then(|| read_topology(board)).transpose()
}

/// Tells a rule after `#R` from a comment such as `#Random soup`. The space is optional.
pub fn starts_rule(text: &str) -> bool {
    let digits = text.strip_prefix(['B', 'S', 'b', 's']).unwrap_or(text);
    text.starts_with([' ', '\t']) || digits.starts_with(|c: char| c.is_ascii_digit() || c == '/')
}

/// Writes a rule with its board, such as `B3/S23:T30,20`.
pub fn golly_rule(rule: Rule, edges: Edges) -> String {
    let kind = if matches!(edges, Edges::Wrap(_)) { 'T' } else { 'P' };
    let board = edges.size().map(|size| format!(":{kind}{},{}", size.width, size.height));
    format!("{rule}{}", board.unwrap_or_default())
}

/// The cell of a board that Golly calls 0, 0.
pub fn golly_origin(edges: Edges) -> Point {
    edges.size().map_or((0, 0), |size| ((size.width / 2).into(), (size.height / 2).into()))
}

/// Reads a board such as `T30,20`.
fn read_topology(text: &str) -> Result<Edges> {
    let mut letters = text.chars();
    let kind = match letters.next().map(|letter| letter.to_ascii_uppercase()) {
        Some('K') => "a Klein bottle",
        Some('C') => "a cross-surface",
        Some('S') => "a sphere",
        Some(_) if text.contains(['+', '-', '*']) => "a shifted torus",
        Some(letter @ ('P' | 'T')) => {
            let (width, height) =
                letters.as_str().split_once(',').unwrap_or((letters.as_str(), letters.as_str()));
            match (parse_integer(width)?, parse_integer(height)?) {
                (0, 0) => return Ok(Edges::None),
                (0, _) | (_, 0) => "an endless strip or tube",
                (width, height) => {
                    return board_size(width, height).map(if letter == 'P' {
                        Edges::Dead
                    } else {
                        Edges::Wrap
                    });
                }
            }
        }
        _ => "unknown",
    };
    bail!(
        "the topology {} is {kind}; \
         only :P (a plane) and :T (a torus), with a width and a height, are supported",
        quoted(text)
    )
}

fn rule_on_line(text: &str, line: u64) -> Option<Result<Rule>> {
    Some(text.parse::<Rule>().map_err(|fault| anyhow!("line {line}: {fault}")))
}

/// Writes the board in a comment, and the rule after `before_rule`, unless they are the defaults.
pub fn write_comments(
    out: &mut dyn Write,
    [start, before_rule]: [&str; 2],
    board: &Board,
) -> Result<()> {
    if let Some(size) = board.edges().size() {
        writeln!(out, "{start}Board {size} {}", board.edges().name())?;
    }
    if board.rule() != Rule::CONWAY {
        writeln!(out, "{before_rule} {}", board.rule())?;
    }
    Ok(())
}

pub fn read_comment(text: &str, line: u64, pattern: &mut Pattern) {
    if let ["Board", size, name] = text.split_whitespace().take(4).collect::<Vec<_>>()[..] {
        let size = size
            .parse::<greenfly::grid::Size>()
            .ok()
            .and_then(|size| board_size(size.width.into(), size.height.into()).ok());
        let mut kinds = size
            .into_iter()
            .flat_map(|size| [Edges::Dead(size), Edges::Frame(size), Edges::Wrap(size)]);
        pattern.edges = kinds.find(|edges| edges.name() == name).unwrap_or(pattern.edges);
    } else if let Some(rule) = declared_rule(text).filter(|word| looks_like_rule(word)) {
        pattern.rule = rule_on_line(rule, line);
    }
}

/// Returns the word in `Rule WORD`. With more words the comment is prose, unless it has a `:` or
/// `=`.
fn declared_rule(comment: &str) -> Option<&str> {
    let (label, rest) = comment.trim().split_once([':', '=', ' ', '\t'])?;
    let mut words = rest.trim_start_matches([':', '=', ' ', '\t']).split_whitespace();
    let word = words.next().filter(|_| label.eq_ignore_ascii_case("rule"))?;
    let has_mark = comment.trim()[label.len()..].trim_start().starts_with([':', '=']);
    (has_mark || words.next().is_none()).then(|| word.trim_end_matches(['.', ',', ';']))
}

/// Whether the word is a rule, supported or not. A comment such as `Rule 110` or `Rule: unknown`
/// must not make a file be refused.
fn looks_like_rule(word: &str) -> bool {
    let word = word.to_lowercase();
    let is_digit = |c: char| c.is_ascii_digit();
    word.parse::<Rule>().is_ok()
        || (word.contains('/') && word.contains(is_digit))
        || word.strip_prefix(['b', 's', 'r']).is_some_and(|rest| rest.starts_with(is_digit))
        || (word.starts_with("map") && word.len() > 8)
        || word.ends_with("history")
}
