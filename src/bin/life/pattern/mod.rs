//! Life patterns, in each of their formats.

mod coordinates;
pub mod golf;
mod image;
mod lif;
mod lines;
mod macrocell;
mod matrix;
mod npy;
mod pasted;
mod plaintext;
mod rle;
mod rules;
#[cfg(test)]
mod tests;

use std::io::{BufRead, BufReader, Read, Write};

use anyhow::{Result, ensure};
use flate2::Compression;
use flate2::bufread::MultiGzDecoder;
use flate2::write::GzEncoder;

pub use pasted::read_pasted;

use greenfly::grid::Size;
pub use greenfly::life::LONGEST_SIDE;
use greenfly::life::{Area, Board, Cells, Edges, LifeError, PLANE, Point, Rule, Tree, Universe};
use greenfly::machine::check_memory;
use greenfly::text::with_commas;

/// The most cells in a format that stores dead cells too.
const MOST_DENSE_CELLS: u64 = 400_000_000;
/// This limit stops a small compressed file from keeping the program busy for ever.
const MOST_UNPACKED_BYTES: u64 = 2_000_000_000;

const ENDINGS: &str = ".txt, .golf, .golfr, .png, .csv, .npy, .rle, .cells, .lif or .mc";

/// The contents of a pattern file.
pub struct Pattern {
    pub cells: Cells,
    /// A macrocell file's unbounded pattern is here, and not in `cells`.
    pub tree: Option<Tree>,
    pub edges: Edges,
    /// The rule is checked only if it is used, so that `--rule` can stand in for it.
    pub rule: Option<Result<Rule>>,
    /// The rectangle that the file describes, where that is not a board.
    pub extent: Option<Area>,
    /// A warning about a file that could still be read.
    pub note: Option<String>,
}

impl Pattern {
    fn empty_plane() -> Self {
        Self {
            cells: Cells::default(),
            tree: None,
            edges: Edges::None,
            rule: None,
            extent: None,
            note: None,
        }
    }

    /// Adopts the board stated after a rule, as in `B3/S23:T30,20`. That notation has no `frame`
    /// edges, so only a comment can state those.
    fn take_board(&mut self, board: Option<Edges>) {
        if let Some(edges) =
            board.filter(|edges| edges.size().map(Edges::Frame) != Some(self.edges))
        {
            self.edges = edges;
        }
    }

    fn on_board(cells: Cells, size: Size) -> Self {
        Self { cells, edges: Edges::Dead(size), ..Self::empty_plane() }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Kind {
    Coordinates,
    Golf,
    Recording,
    Png,
    OtherImage,
    Csv,
    Npy,
    Rle,
    Plaintext,
    Lif,
    Macrocell,
}

#[derive(Clone, Copy, Debug)]
pub struct Format {
    kind: Kind,
    compressed: bool,
}

impl Format {
    pub const GOLF: Self = Self { kind: Kind::Golf, compressed: false };
    pub const RLE: Self = Self { kind: Kind::Rle, compressed: false };
    pub const MACROCELL: Self = Self { kind: Kind::Macrocell, compressed: false };
    const CELLS: Self = Self { kind: Kind::Plaintext, compressed: false };

    pub fn of(name: &str) -> Result<Self, String> {
        let name = name.to_lowercase();
        let plain = name.strip_suffix(".gz");
        let kind = match plain.unwrap_or(&name).rsplit_once('.').unwrap_or_default().1 {
            "txt" => Kind::Coordinates,
            "golf" => Kind::Golf,
            "golfr" => Kind::Recording,
            "png" => Kind::Png,
            "jpg" | "jpeg" | "bmp" | "gif" => Kind::OtherImage,
            "csv" => Kind::Csv,
            "npy" => Kind::Npy,
            "rle" => Kind::Rle,
            "cells" => Kind::Plaintext,
            "lif" | "life" => Kind::Lif,
            "mc" => Kind::Macrocell,
            _ => return Err(format!("the name must end in {ENDINGS}")),
        };
        Ok(Self { kind, compressed: plain.is_some() })
    }

    pub fn is_image(self) -> bool {
        matches!(self.kind, Kind::Png | Kind::OtherImage)
    }

    /// Reads a pattern. With `invert`, an image's dark pixels are alive.
    pub fn read(self, input: impl Read, invert: bool) -> Result<Pattern> {
        unpacking(input, |plain| self.read_plain(plain, invert))
    }

    fn read_plain(self, input: &mut dyn Read, invert: bool) -> Result<Pattern> {
        match self.kind {
            Kind::Coordinates => coordinates::read(input),
            Kind::Golf => golf::read(input),
            Kind::Recording => golf::read_last_frame(input),
            Kind::Png | Kind::OtherImage => image::read(input, invert),
            Kind::Csv => matrix::read(input),
            Kind::Npy => npy::read(input),
            Kind::Rle | Kind::Plaintext | Kind::Lif | Kind::Macrocell => {
                read_by_contents(self.kind, input)
            }
        }
    }

    /// Checks that the board can be written in this format. A plane may pass now and grow too large
    /// later.
    pub fn check(self, universe: &Universe) -> Result<()> {
        let area @ Area { width, height, .. } = universe.area();
        ensure!(PLANE.encloses(area), LifeError::TooFar);
        if self.kind == Kind::Macrocell {
            return Ok(());
        }
        ensure!(
            width.max(height) <= LONGEST_SIDE.into(),
            "the pattern is over 1,000,000,000 cells across, too wide for this format; use .mc"
        );
        if let Universe::Tree { tree, .. } = universe {
            let cells = with_commas(tree.population());
            ensure!(
                tree.fits_in_tiles(),
                "{cells} live cells are too many for this format; use .mc"
            );
        }
        match self.kind {
            Kind::OtherImage => anyhow::bail!("images are written only as .png"),
            Kind::Golf | Kind::Recording => {
                ensure!(
                    width == height || universe.edges() == Edges::None,
                    "the format needs a square board, and this is {width}x{height}; \
                     use .txt or .rle"
                );
            }
            Kind::Png | Kind::Csv | Kind::Npy | Kind::Plaintext => {
                check_dense(width, height)?;
                // The writers hold a few rows at a time.
                check_memory(5 * width)?;
            }
            Kind::Coordinates | Kind::Rle | Kind::Lif | Kind::Macrocell => {}
        }
        Ok(())
    }

    /// Says what the file will not keep of a board's rule and edges.
    pub fn omission(self, rule: Rule, edges: Edges) -> Option<String> {
        let lost = !matches!(self.kind, Kind::Rle | Kind::Plaintext | Kind::Lif | Kind::Macrocell);
        unusual_settings(rule, edges).filter(|_| lost).map(|lost| format!("it omits {lost}"))
    }

    /// Says what the file keeps only in a comment, which other programs do not read.
    pub fn comment_note(self, board: &Universe) -> Option<String> {
        let settings = match self.kind {
            Kind::Plaintext => unusual_settings(board.rule(), board.edges()),
            Kind::Lif => unusual_settings(Rule::CONWAY, board.edges()),
            _ => None,
        };
        settings.map(|settings| format!("it keeps {settings} in a comment, which Golly ignores"))
    }

    pub fn write(self, out: &mut dyn Write, universe: &Universe) -> Result<()> {
        if self.compressed {
            let mut packed = std::io::BufWriter::new(GzEncoder::new(out, Compression::default()));
            Self { compressed: false, ..self }.write(&mut packed, universe)?;
            packed.into_inner().map_err(std::io::IntoInnerError::into_error)?.finish()?;
            return Ok(());
        }
        self.check(universe)?;
        match self.kind {
            Kind::Macrocell => macrocell::write(out, universe),
            _ => universe.with_tiles(|board| self.write_cells(out, board)),
        }
    }

    /// Writes one of the formats that list cells.
    fn write_cells(self, out: &mut dyn Write, board: &Board) -> Result<()> {
        let (cells, area) = (board.cells(), board.area());
        match self.kind {
            Kind::Coordinates => coordinates::write(out, cells, area),
            Kind::Golf => golf::write(out, cells, area.squared()),
            Kind::Recording => golf::write_size(out, area.squared())
                .and_then(|()| golf::write_frame(out, cells, area.squared())),
            Kind::Png | Kind::OtherImage => image::write(out, cells, area),
            Kind::Csv => matrix::write(out, cells, area),
            Kind::Npy => npy::write(out, cells, area),
            Kind::Rle | Kind::Macrocell => rle::write(out, board),
            Kind::Plaintext => plaintext::write(out, board),
            Kind::Lif => lif::write(out, board),
        }
    }
}

/// Names the rule and the edges, if they differ from those of a file that states neither.
fn unusual_settings(rule: Rule, edges: Edges) -> Option<String> {
    let rule = (rule != Rule::CONWAY).then(|| format!("the rule {rule}"));
    let edges = matches!(edges, Edges::Wrap(_) | Edges::Frame(_))
        .then(|| format!("the {} edges", edges.name()));
    rule.into_iter().chain(edges).reduce(|rule, edges| format!("{rule} and {edges}"))
}

/// Gives `read` the input, unpacked if its contents are gzip, whatever its name.
pub fn unpacking<T>(input: impl Read, read: impl FnOnce(&mut dyn Read) -> Result<T>) -> Result<T> {
    let mut input = BufReader::with_capacity(1 << 16, input);
    if !input.fill_buf()?.starts_with(&[0x1f, 0x8b]) {
        return read(&mut input);
    }
    let mut unpacked = MultiGzDecoder::new(input).take(MOST_UNPACKED_BYTES);
    let result = read(&mut unpacked)?;
    // Reading to the end checks the checksum.
    std::io::copy(&mut unpacked, &mut std::io::sink())?;
    ensure!(unpacked.limit() > 0, "it unpacks to over 2 GB");
    Ok(result)
}

/// Reads RLE, `.cells`, `.lif` or `.mc`. These are often found under each other's names, so the contents
/// decide.
fn read_by_contents(named: Kind, input: &mut dyn Read) -> Result<Pattern> {
    let mut lines = lines::Lines::new(input)?;
    let start = lines.preview()?;
    let first = start
        .lines()
        .map(str::trim)
        .find(|line| !line.is_empty() && !line.starts_with(['#', '!']))
        .unwrap_or_default();
    let is_rle =
        rle::is_header(first) || (first.contains(['$', '!']) && first.contains(['o', 'b']));
    match named {
        _ if start.trim_start().starts_with(macrocell::MARK) => macrocell::read(lines),
        _ if is_rle => rle::read(lines),
        _ if start.trim_start().starts_with("#Life") => lif::read(lines),
        Kind::Macrocell => anyhow::bail!("it does not start with [M2], as a macrocell file does"),
        Kind::Rle if !first.starts_with(['.', '*']) && !start.starts_with('!') => rle::read(lines),
        Kind::Lif if !start.starts_with('!') => lif::read(lines),
        _ => plaintext::read(lines),
    }
}

fn check_dense(width: u64, height: u64) -> Result<()> {
    let advice =
        "the limit for this format is 400,000,000; .rle and .txt hold more, and .mc the most";
    ensure!(
        width.saturating_mul(height) <= MOST_DENSE_CELLS,
        "{width}x{height} is too many cells: {advice}"
    );
    Ok(())
}

fn board_size(width: i64, height: i64) -> Result<Size> {
    let fits = |side: i64| (1..=LONGEST_SIDE.into()).contains(&side);
    ensure!(
        fits(width) && fits(height),
        "a board cannot be {width}x{height}: each side must be from 1 to 1,000,000,000"
    );
    Ok(Size::new(width as u32, height as u32))
}

/// Fails if a cell is off the board, or too far from the origin of a plane.
#[inline]
fn check_place(point: Point, edges: Edges) -> Result<()> {
    match edges.size() {
        Some(size) => ensure!(
            Area::of(size).contains(point),
            "the cell {} {} is outside the {size} board, which counts from 0",
            point.0,
            point.1
        ),
        None => ensure!(PLANE.contains(point), "a cell is over 2^61 from the origin"),
    }
    Ok(())
}

/// Gives `write` each row of the area, as a byte a cell.
fn each_dense_row(
    cells: &Cells,
    area: Area,
    [dead, alive]: [u8; 2],
    mut write: impl FnMut(&[u8]) -> std::io::Result<()>,
) -> Result<()> {
    let (mut live, mut row) = (cells.live().peekable(), vec![dead; area.width as usize]);
    for y in area.corner.1..=area.last().1 {
        row.fill(dead);
        while let Some((x, _)) = live.next_if(|point| point.1 == y) {
            row[(x - area.corner.0) as usize] = alive;
        }
        write(&row)?;
    }
    Ok(())
}
