//! Life boards and their files: what the `life` screen and `life run` share.

mod chooser;
mod classics;
mod history;
mod live_recording;
mod piece;
mod player;
mod recording;
mod remote;
mod session;

use std::fs::File;
use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};

pub use classics::CLASSICS;
pub use piece::{Piece, Transform};
pub use player::{Engine, HASHLIFE_MEGABYTES, Player};
pub use recording::{BoardRecording, LONGEST_VIDEO_SIDE, padding_note, video_command};
pub use remote::{RemotePlayer, play_piece};
pub use session::{Opened, SavedRecording, Session};

use crate::pattern::{Format, LONGEST_SIDE, Pattern};
use greenfly::grid::Size;
use greenfly::life::{Area, Board, Cells, Edges, Rule, Universe};
use greenfly::text::{display_path, joined, pluralise};

/// The user's choices, which override what a file says.
#[derive(Clone, Copy, Default)]
pub struct BoardOptions {
    pub rule: Option<Rule>,
    pub size: Option<Size>,
    pub edges: Option<fn(Size) -> Edges>,
    pub invert: bool,
}

impl BoardOptions {
    /// The size of an empty board. It is square, so that it can be saved as `.golf`, and an 80x24
    /// terminal shows it with a dot for each cell.
    const BLANK: Size = Size::new(80, 80);

    pub fn blank_board(self) -> Universe {
        let edges = self.edges.unwrap_or(Edges::Dead)(self.size.unwrap_or(Self::BLANK));
        Board::new(Cells::default(), self.rule.unwrap_or(Rule::CONWAY), edges).into()
    }

    /// Reads a board from a file, and returns it with any note for the user.
    pub fn open(self, path: &Path) -> Result<(Universe, Option<String>)> {
        let open = || {
            let format = Format::of(&path.to_string_lossy()).map_err(|fault| anyhow!(fault))?;
            self.board(format.read(File::open(path)?, self.invert)?, format)
        };
        open().with_context(|| format!("cannot read {}", display_path(path)))
    }

    fn board(self, pattern: Pattern, format: Format) -> Result<(Universe, Option<String>)> {
        let Pattern { mut cells, tree, edges: file_edges, rule, extent, note } = pattern;
        let rule = self.rule.map(Ok).or(rule).unwrap_or(Ok(Rule::CONWAY))?;
        let kind = self.edges.unwrap_or(match (file_edges, self.size) {
            (Edges::Wrap(_), _) => Edges::Wrap,
            (Edges::Frame(_), _) => Edges::Frame,
            (Edges::None, None) => |_| Edges::None,
            _ => Edges::Dead,
        });
        if let Some(tree) = tree.filter(|tree| tree.population() > 0) {
            if kind(Self::BLANK) == Edges::None {
                return Ok((Universe::Tree { tree: tree.into(), rule, generation: 0 }, note));
            }
            cells = tree.cells().context("only an unbounded plane can hold it")?;
        }
        let bounds = cells.bounds();
        let file_area = file_edges
            .size()
            .map(Area::of)
            .or(extent.into_iter().chain(bounds).reduce(Area::union));
        let file_area = file_area.unwrap_or(Area::of(Size::new(1, 1)));
        let side = |cells: u64| cells.min(LONGEST_SIDE.into()) as u32;
        let edges =
            kind(self.size.unwrap_or(Size::new(side(file_area.width), side(file_area.height))));
        if let (Some(size), Some(bounds)) = (edges.size(), bounds) {
            // A board's cells keep their places. A plane's pattern goes in the middle.
            let centred = |corner: i64, length: u64, side: u32| {
                (i64::from(side) - length as i64).max(0) / 2 - corner
            };
            let shift = match file_edges {
                Edges::None => (
                    centred(file_area.corner.0, file_area.width, size.width),
                    centred(file_area.corner.1, file_area.height, size.height),
                ),
                _ => (0, 0),
            };
            let (left, top) = (bounds.corner.0 + shift.0, bounds.corner.1 + shift.1);
            ensure!(
                left >= 0 && top >= 0,
                "the pattern starts at {left} {top}, outside the {size} board, which counts from 0"
            );
            let last = (bounds.last().0 + shift.0, bounds.last().1 + shift.1);
            let needed = match file_edges {
                Edges::None => format!("{}x{}", file_area.width, file_area.height),
                _ => format!("{}x{}", last.0 + 1, last.1 + 1),
            };
            ensure!(
                Area::of(size).contains(last),
                "the pattern needs a board of {needed}, and would have cells outside {size}"
            );
            cells = cells.shifted(shift)?;
        }
        let before = cells.population();
        let board = Board::new(cells, rule, edges);
        let about_cells = match before - board.cells().population() {
            _ if before == 0 => Some(self.why_empty(format).to_owned()),
            0 => None,
            lost => Some(format!(
                "the frame is held dead, which removed {}",
                pluralise(lost, "live cell")
            )),
        };
        let fitted = edges.size().filter(|_| file_edges == Edges::None && self.size.is_none());
        let fitted = fitted.map(|size| {
            format!("it states no board, so one of {size} was fitted to it; --size gives more room")
        });
        Ok((board.into(), joined([note, about_cells, fitted])))
    }

    fn why_empty(self, format: Format) -> &'static str {
        match (format.is_image(), self.invert) {
            (false, _) => "no cell is alive",
            (true, false) => {
                "no cell is alive; light pixels are read as alive, or dark ones with --invert"
            }
            (true, true) => "no cell is alive; with --invert, only dark pixels are read as alive",
        }
    }
}
