//! `.mc`: Golly's macrocell format, a quadtree with a line for each distinct square.
//!
//! A square of 8x8 cells is its rows of `.` and `*`, each ending in `$`. A larger one is its level
//! and its four quarters, which are the numbers of earlier squares, from 1, or 0 for empty space.
//! The last square is the pattern.

use std::io::Write;

use anyhow::{Context, Result, bail, ensure};
use rustc_hash::FxHashMap;

use super::lines::{Lines, parse_integer, quoted};
use super::rules::{golly_origin, golly_rule, read_comment, read_rule, starts_rule};
use super::{Pattern, check_place};
use greenfly::life::tree::{Id, LEAF_LEVEL, Leaf, Parts, Root, Store};
use greenfly::life::{Edges, LifeError, Tree, Universe};
use greenfly::machine::reserve;
use greenfly::text::pluralise;

pub const MARK: &str = "[M2]";

/// A byte for each row, whose lowest bit is the leftmost cell.
type Rows = [u8; 8];

const ROWS_LEVEL: u32 = LEAF_LEVEL - 1;
/// Empty space may pad a pattern to well above the level that its cells can reach.
const HIGHEST_LEVEL: u32 = 1000;

#[derive(Clone, Copy, Default)]
struct Square {
    level: u32,
    /// The cells of a square of up to 8x8. A larger one has an `id`.
    rows: Rows,
    id: Id,
    is_used: bool,
}

struct Reader {
    pattern: Pattern,
    golly_board: Option<Edges>,
    store: Store,
    squares: Vec<Square>,
}

pub fn read(mut lines: Lines) -> Result<Pattern> {
    let mut reader = Reader {
        pattern: Pattern::empty_plane(),
        golly_board: None,
        store: Store::default(),
        squares: Vec::new(),
    };
    let read = lines.each(|line, number| reader.read_line(line.trim(), number));
    if read.is_err() {
        // If the rule is unsupported, that is the real cause of a bad line, so it is reported
        // first.
        reader.pattern.rule.take().transpose()?;
    }
    read.and_then(|()| reader.finish())
}

impl Reader {
    fn read_line(&mut self, line: &str, number: u64) -> Result<()> {
        if let Some(rule) = line.strip_prefix("#R").filter(|rest| starts_rule(rest)) {
            self.golly_board = read_rule(rule, number, &mut self.pattern)?;
        } else if line.starts_with("#FRAME") {
            bail!("it has a timeline of frames, which is not supported; delete that in Golly");
        } else if let Some(comment) = line.strip_prefix('#') {
            if comment.starts_with("C Board ") {
                read_comment(&comment[1..], number, &mut self.pattern);
            }
        } else if line.starts_with(MARK) {
            ensure!(self.squares.is_empty(), "a second pattern starts here; a file holds only one");
        } else if !line.is_empty() {
            let square = match line.starts_with(['.', '*', '$']) {
                true => Square { level: ROWS_LEVEL, rows: read_rows(line)?, ..Square::default() },
                false => self.read_node(line)?,
            };
            reserve(&mut self.squares, 1)?;
            self.squares.push(square);
        }
        Ok(())
    }

    fn read_node(&mut self, line: &str) -> Result<Square> {
        let expected = || format!("expected a level and four quarters, and found {}", quoted(line));
        let (mut numbers, mut fields) = ([0; 5], line.split_whitespace());
        for number in &mut numbers {
            *number =
                parse_integer(fields.next().with_context(expected)?).with_context(expected)?;
        }
        ensure!(fields.next().is_none(), expected());
        let [level, quarters @ ..] = numbers;
        ensure!(
            (1..=HIGHEST_LEVEL.into()).contains(&level),
            "a square's level must be from 1 to 1,000, and this is {level}"
        );
        let mut parts = [Square::default(); 4];
        for (part, number) in parts.iter_mut().zip(quarters) {
            *part = self.quarter(number, level as u32 - 1)?;
        }
        Ok(self.join(parts, level as u32)?)
    }

    /// At level 0, the number is a cell's state.
    fn quarter(&mut self, number: i64, level: u32) -> Result<Square> {
        if level == 0 || number == 0 {
            ensure!(
                (0..=1).contains(&number),
                "{number} is a cell of a multi-state pattern; only 0 and 1 are supported"
            );
            return Ok(Square { rows: (number as u64).to_le_bytes(), ..Square::default() });
        }
        let earlier = self.squares.len() as u64;
        let square = self.squares.get_mut((number - 1) as usize).with_context(|| {
            format!("it names square {number}, but follows only {}", pluralise(earlier, "square"))
        })?;
        ensure!(
            square.level == level,
            "square {number} is of level {}, so it cannot be a quarter of one of level {}",
            square.level,
            level + 1
        );
        square.is_used = true;
        Ok(*square)
    }

    fn join(&mut self, parts: [Square; 4], level: u32) -> Result<Square, LifeError> {
        let mut square = Square { level, ..Square::default() };
        if level > LEAF_LEVEL {
            square.id = self.store.join(parts.map(|part| part.id))?;
        } else if level == LEAF_LEVEL {
            square.id = self.store.leaf(Leaf::from_quarters(parts.map(|part| part.rows)))?;
        } else {
            let half = 1 << (level - 1);
            for (place, y) in (0..4).flat_map(|place| (0..half).map(move |y| (place, y))) {
                square.rows[place / 2 * half + y] |= parts[place].rows[y] << (place % 2 * half);
            }
        }
        Ok(square)
    }

    fn finish(mut self) -> Result<Pattern> {
        let last = self.squares.pop().unwrap_or_default();
        let mut root = Root { id: last.id, level: last.level };
        if last.level < LEAF_LEVEL {
            let margin = 8 - (1_usize << last.level) / 2;
            let row = |y: usize| last.rows.get(y.wrapping_sub(margin)).copied().unwrap_or(0);
            let leaf = Leaf::from_rows(|y| u16::from(row(y)) << margin);
            root = Root { id: self.store.leaf(leaf).map_err(LifeError::from)?, level: LEAF_LEVEL };
        }
        let (tree, mut pattern) = (self.store.tree(root)?, self.pattern);
        // A file that is cut at a line end is still valid, so unused squares are the only sign of a
        // cut.
        let unused = self.squares.iter().filter(|square| !square.is_used).count() as u64;
        pattern.note = (unused > 0).then(|| {
            let squares = pluralise(unused, "earlier square");
            format!(
                "it may be cut short: the pattern is its last square, which leaves out {squares}"
            )
        });
        pattern.take_board(self.golly_board);
        if pattern.edges == Edges::None {
            return Ok(Pattern { tree: Some(tree), ..pattern });
        }
        let origin = golly_origin(pattern.edges);
        if let Some(bounds) = tree.bounds().map(|bounds| bounds.shifted(origin)) {
            check_place(bounds.corner, pattern.edges)?;
            check_place(bounds.last(), pattern.edges)?;
        }
        Ok(Pattern { cells: tree.cells()?.shifted(origin)?, ..pattern })
    }
}

fn read_rows(line: &str) -> Result<Rows> {
    let (mut rows, mut x, mut y) = ([0; 8], 0, 0);
    for symbol in line.chars() {
        match symbol {
            '$' => (x, y) = (0, y + 1),
            '.' | '*' => {
                ensure!(x < 8 && y < 8, "a square of . and * can be at most 8x8");
                rows[y] |= u8::from(symbol == '*') << x;
                x += 1;
            }
            _ => bail!(
                "{} does not belong in a square of cells, which has . * and $",
                quoted(&symbol.to_string())
            ),
        }
    }
    Ok(rows)
}

pub fn write(out: &mut dyn Write, universe: &Universe) -> Result<()> {
    let (edges, (right, down)) = (universe.edges(), golly_origin(universe.edges()));
    let tree = match edges {
        Edges::None => universe.tree()?,
        _ => universe
            .with_tiles(|board| Tree::of(&board.cells().try_clone()?.shifted((-right, -down))?))?
            .into(),
    };
    writeln!(out, "{MARK} (greenfly life)\n#R {}", golly_rule(universe.rule(), edges))?;
    if let Edges::Frame(size) = edges {
        writeln!(out, "#C Board {size} frame")?;
    }
    let Root { id, level } = tree.root();
    Writer { out, tree: &tree, numbers: FxHashMap::default() }.square(id, level).map(drop)
}

#[derive(PartialEq, Eq, Hash)]
enum Key {
    Rows(Rows),
    Square(Id),
}

struct Writer<'a> {
    out: &'a mut dyn Write,
    tree: &'a Tree,
    numbers: FxHashMap<Key, usize>,
}

impl Writer<'_> {
    /// Writes a square after its quarters, unless it has been written, and returns its number.
    fn square(&mut self, id: Id, level: u32) -> Result<usize> {
        if let Some(&number) = self.numbers.get(&Key::Square(id)) {
            return Ok(number);
        }
        let [a, b, c, d] = match self.tree.parts(id) {
            Parts::Empty => return Ok(0),
            Parts::Leaf(leaf) => leaf.quarters().map(|rows| self.rows(rows)),
            Parts::Node(quarters) => quarters.map(|quarter| self.square(quarter, level - 1)),
        };
        writeln!(self.out, "{level} {} {} {} {}", a?, b?, c?, d?)?;
        self.number(Key::Square(id))
    }

    fn rows(&mut self, rows: Rows) -> Result<usize> {
        let Some(last) = rows.iter().rposition(|&row| row != 0) else { return Ok(0) };
        if let Some(&number) = self.numbers.get(&Key::Rows(rows)) {
            return Ok(number);
        }
        let mut line = Vec::with_capacity(80);
        for row in &rows[..=last] {
            line.extend((0..8 - row.leading_zeros()).map(|x| b".*"[usize::from(row >> x & 1)]));
            line.push(b'$');
        }
        line.push(b'\n');
        self.out.write_all(&line)?;
        self.number(Key::Rows(rows))
    }

    fn number(&mut self, key: Key) -> Result<usize> {
        self.numbers.try_reserve(1).map_err(|_| LifeError::OutOfMemory)?;
        self.numbers.insert(key, self.numbers.len() + 1);
        Ok(self.numbers.len())
    }
}
