//! `.rle`, with Golly's position comment and its bounded boards.

use std::io::Write;

use anyhow::{Context, Result, bail, ensure};

use super::lines::{Lines, parse_integer, parse_pair, quoted};
use super::rules::{golly_origin, golly_rule, read_comment, read_rule};
use super::{LONGEST_SIDE, Pattern, check_place};
use greenfly::life::{Area, Board, Edges, Point};

const LINE_LENGTH: usize = 70;

const RUN: u32 = 0x10;
const ALIVE: u32 = 0x20;
const OTHER: u8 = u8::MAX;

/// For each byte: the value of `1` to `9`, the flags of `b` and `o`, or `OTHER`.
const KINDS: [u8; 256] = {
    let (mut kinds, mut digit) = ([OTHER; 256], 1);
    while digit <= 9 {
        kinds[(b'0' + digit) as usize] = digit;
        digit += 1;
    }
    kinds[b'b' as usize] = RUN as u8;
    kinds[b'o' as usize] = (RUN | ALIVE) as u8;
    kinds
};

pub fn is_header(line: &str) -> bool {
    line.strip_prefix(['x', 'X']).is_some_and(|rest| rest.trim_start().starts_with('='))
}

struct Parser {
    pattern: Pattern,
    corner: Point,
    has_position: bool,
    /// The position of the next cell, counted from the corner.
    at: Point,
    /// The count read so far, which may be split over lines.
    count: Option<i64>,
    has_begun: bool,
    has_ended: bool,
    /// Whether reading stopped at a cell that only the file's unsupported rule explains.
    needs_unsupported_rule: bool,
    /// The board that a `#r` line gave.
    early_board: Option<Edges>,
}

pub fn read(mut lines: Lines) -> Result<Pattern> {
    let mut parser = Parser {
        pattern: Pattern::empty_plane(),
        corner: (0, 0),
        has_position: false,
        at: (0, 0),
        count: None,
        has_begun: false,
        has_ended: false,
        needs_unsupported_rule: false,
        early_board: None,
    };
    while !parser.has_ended
        && lines.next(|line, number| parser.read_line(line.trim(), number))?.is_some()
    {}
    if parser.needs_unsupported_rule {
        // The error about the rule is returned here, because it already has the right line number.
        parser.pattern.rule.take().transpose()?;
    }
    ensure!(parser.has_begun, "it has no pattern");
    ensure!(
        parser.count.is_none() || parser.has_ended,
        "line {}: it is cut short, after a count",
        lines.number
    );
    let rows = parser.at.1 as u64 + u64::from(parser.at.0 > 0);
    if let Some(Area { height, .. }) = parser.pattern.extent
        && !parser.has_ended
        && rows < height
    {
        parser.pattern.note =
            Some(format!("it may be cut short: it has {rows} of its {height} rows, and no !"));
    }
    Ok(parser.pattern)
}

impl Parser {
    fn read_line(&mut self, line: &str, number: u64) -> Result<()> {
        if let Some(position) = line
            .strip_prefix("#CXRLE")
            .and_then(|rest| rest.split_once("Pos="))
            .filter(|_| !self.has_begun)
        {
            self.corner =
                parse_pair(position.1.split("Gen").next().unwrap_or_default(), "Pos=X,Y")?
                    .unwrap_or_default();
            self.has_position = true;
            check_place(self.corner, Edges::None)?;
        } else if let Some(rule) = line.strip_prefix("#r ") {
            self.early_board = read_rule(rule, number, &mut self.pattern)?;
        } else if let Some(comment) = line.strip_prefix('#') {
            if comment.starts_with("C Board ") && !self.has_begun {
                read_comment(&comment[1..], number, &mut self.pattern);
            }
        } else if is_header(line) && !self.has_begun {
            self.read_header(line, number)?;
            self.has_begun = true;
        } else if !line.is_empty() {
            if !self.has_begun && self.early_board.is_some() {
                self.place_on_board(self.early_board, self.corner);
            }
            self.has_begun = true;
            self.read_runs(line)?;
        }
        Ok(())
    }

    fn read_header(&mut self, line: &str, number: u64) -> Result<()> {
        let packed = line.replace([' ', '\t'], "");
        let (sides, rule) = packed
            .to_ascii_lowercase()
            .find("rule=")
            .map_or((&*packed, None), |at| (&packed[..at], Some(&packed[at + 5..])));
        let side = |name: &str| {
            let value = sides.split(',').find_map(|entry| {
                entry.split_once('=').filter(|entry| entry.0.eq_ignore_ascii_case(name))
            });
            parse_integer(value.with_context(|| format!("the header has no {name} ="))?.1)
                .map(|side| side.clamp(0, LONGEST_SIDE.into()))
        };
        let (width, height) = (side("x")?, side("y")?);
        let board = match rule {
            Some(rule) => read_rule(rule, number, &mut self.pattern)?,
            None => self.early_board,
        };
        // Golly centres a pattern whose stated size fits, and starts any other at the top left.
        let corner = match board.unwrap_or(self.pattern.edges).size() {
            Some(size) if !self.has_position => {
                let (across, down) = (i64::from(size.width), i64::from(size.height));
                let fits = (1..=across).contains(&width) && (1..=down).contains(&height);
                if fits { (-(width / 2), -(height / 2)) } else { (-(across / 2), -(down / 2)) }
            }
            _ => self.corner,
        };
        self.place_on_board(board, corner);
        self.pattern.extent = (width > 0 && height > 0).then_some(Area {
            corner: self.corner,
            width: width as u64,
            height: height as u64,
        });
        Ok(())
    }

    /// `corner` is in Golly's coordinates, which count from the middle of a board.
    fn place_on_board(&mut self, board: Option<Edges>, corner: Point) {
        self.pattern.take_board(board);
        let (right, down) = golly_origin(self.pattern.edges);
        self.corner = (corner.0 + right, corner.1 + down);
    }

    /// Takes runs of `b` and `o` for up to 64 cells, and returns their length in bytes. It does
    /// not branch on which comes next, which in a dense pattern cannot be foreseen.
    fn read_short_runs(&mut self, text: &[u8]) -> Result<usize> {
        let (mut word, mut cells, mut used) = (0_u64, 0, 0);
        let Ok(mut count @ ..64) = u32::try_from(self.count.unwrap_or(0)) else { return Ok(0) };
        for kind in text.iter().map(|&byte| u32::from(KINDS[usize::from(byte)])) {
            // Each is 1 or 0, so that multiplying can stand in for a branch.
            let (is_run, is_alive) = (u32::from(kind & RUN != 0), u64::from(kind & ALIVE != 0));
            let length = count.max(1) * is_run;
            // Anything else, a count of two digits and a full word are left to `read_runs`.
            if (kind > (RUN | ALIVE)) | (count > 9) | (cells + length > 63) {
                break;
            }
            let ones_if_alive = (is_alive << length) - is_alive;
            word |= ones_if_alive << cells;
            cells += length;
            // A digit adds to the count, and a run uses it up.
            count = (count * 10 + kind) * (1 - is_run);
            used += 1;
        }
        let (x, y) = (self.corner.0 + self.at.0, self.corner.1 + self.at.1);
        if word != 0 {
            [word.trailing_zeros(), word.ilog2()]
                .into_iter()
                .try_for_each(|bit| check_place((x + i64::from(bit), y), self.pattern.edges))?;
            self.pattern.cells.set_word((x, y), word)?;
        }
        self.at.0 += i64::from(cells);
        self.count = (count > 0).then_some(count.into());
        Ok(used)
    }

    fn read_runs(&mut self, line: &str) -> Result<()> {
        let mut rest = line.chars();
        while !self.has_ended {
            rest = rest.as_str()[self.read_short_runs(rest.as_str().as_bytes())?..].chars();
            let Some(symbol) = rest.find(|symbol| !symbol.is_whitespace()) else { break };
            if let Some(digit) = symbol.to_digit(10) {
                let count = self.count.unwrap_or(0) * 10 + i64::from(digit);
                ensure!(
                    count <= LONGEST_SIDE.into(),
                    "a count is over 1,000,000,000, the most that a pattern can be across"
                );
                self.count = Some(count);
                continue;
            }
            let count = self.count.take().unwrap_or(1);
            match symbol {
                'b' | '.' => self.at.0 += count,
                '$' => self.at = (0, self.at.1 + count),
                'o' | 'A' | 'x' | 'y' | 'z' => {
                    let first = (self.corner.0 + self.at.0, self.corner.1 + self.at.1);
                    check_place(first, self.pattern.edges)?;
                    check_place((first.0 + count.max(1) - 1, first.1), self.pattern.edges)?;
                    self.pattern.cells.set_run(first, count)?;
                    self.at.0 += count;
                }
                '!' => self.has_ended = true,
                _ if matches!(self.pattern.rule, Some(Err(_))) => {
                    (self.needs_unsupported_rule, self.has_ended) = (true, true);
                }
                'B'..='X' | 'p'..='w' => bail!(
                    "'{symbol}' is a cell of a multi-state pattern; \
                     only b (dead) and o (alive) are supported"
                ),
                _ => bail!(
                    "{} does not belong in RLE, which has counts, b, o, $ and !",
                    quoted(&symbol.to_string())
                ),
            }
        }
        Ok(())
    }
}

pub fn write(out: &mut dyn Write, board: &Board) -> Result<()> {
    let Area { corner, width, height } = board.area();
    match board.edges() {
        Edges::None if corner != (0, 0) => writeln!(out, "#CXRLE Pos={},{}", corner.0, corner.1)?,
        Edges::Frame(size) => writeln!(out, "#C Board {size} frame")?,
        _ => {}
    }
    writeln!(out, "x = {width}, y = {height}, rule = {}", golly_rule(board.rule(), board.edges()))?;
    let (mut line_length, mut digits) = (0, itoa::Buffer::new());
    let mut put = |count: i64, symbol: u8| -> std::io::Result<()> {
        if count == 0 {
            return Ok(());
        }
        let count = if count == 1 { "" } else { digits.format(count) };
        if line_length + count.len() >= LINE_LENGTH {
            line_length = 0;
            out.write_all(b"\n")?;
        }
        line_length += count.len() + 1;
        out.write_all(count.as_bytes()).and_then(|()| out.write_all(&[symbol]))
    };
    // Where the run of live cells so far ends, and its length.
    let (mut end, mut run) = (corner, 0);
    for (x, y) in board.cells().live() {
        if (x, y) != end {
            put(std::mem::take(&mut run), b'o')?;
            put(y - end.1, b'$')?;
            put(x - if y == end.1 { end.0 } else { corner.0 }, b'b')?;
        }
        (end, run) = ((x + 1, y), run + 1);
    }
    put(run, b'o').and_then(|()| put(1, b'!'))?;
    Ok(writeln!(out)?)
}
