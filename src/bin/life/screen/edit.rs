//! Changing the board: the cursor, selections, and pieces that are being placed.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};

use super::Workbench;
use super::keys::{Action, CURSOR_KEYS, Edit, KEYS, PLACING_KEYS, SELECTION_KEYS};
use crate::pattern::read_pasted;
use crate::workbench::Piece;
use greenfly::life::{Area, Cells, PLANE, Point};
use greenfly::terminal::keys::Binding;
use greenfly::text::{display_path, joined, pluralise};

/// What the arrows and the left button work on.
#[derive(Default)]
pub enum Tool {
    #[default]
    None,
    Cursor(Point),
    Selection {
        anchor: Point,
        corner: Point,
    },
    /// The board is not changed until the piece is placed, so nothing is lost before then.
    Placing {
        piece: Box<Piece>,
        lifted: Option<Box<Piece>>,
    },
}

impl Tool {
    pub fn keys(&self) -> &'static [Binding<Action>] {
        match self {
            Self::None => KEYS,
            Self::Cursor(_) => CURSOR_KEYS,
            Self::Selection { .. } => SELECTION_KEYS,
            Self::Placing { .. } => PLACING_KEYS,
        }
    }

    /// Returns the cells that are highlighted for this tool.
    pub fn area(&self) -> Option<Area> {
        match *self {
            Self::None => None,
            Self::Cursor(cell) => Some(Area::between(cell, cell)),
            Self::Selection { anchor, corner } => Some(Area::between(anchor, corner)),
            Self::Placing { ref piece, .. } => Some(piece.area),
        }
    }

    /// Returns the cell that the arrows move.
    pub fn point(&self) -> Option<Point> {
        match *self {
            Self::Selection { corner, .. } => Some(corner),
            _ => self.area().map(Area::middle),
        }
    }

    /// Moves the cursor, the corner of the selection, or the piece, which stays within `room`.
    pub fn move_to(&mut self, cell: Point, room: Area) {
        match self {
            Self::None => {}
            Self::Cursor(point) | Self::Selection { corner: point, .. } => *point = cell,
            Self::Placing { piece, .. } => piece.move_to(cell, room),
        }
    }
}

/// Tells the user of the file, if any, in which an unsaved drawing was kept.
pub fn rescued(path: Option<PathBuf>) -> Option<String> {
    path.map(|path| format!("Your drawing is kept in {}; F opens it", display_path(&path)))
}

impl Workbench<'_> {
    /// Returns the area in which cells can live.
    pub fn room(&self) -> Area {
        self.session.universe().edges().living_area().unwrap_or(PLANE)
    }

    fn point(&self) -> Point {
        self.tool.point().unwrap_or_else(|| self.camera.middle())
    }

    /// Makes an edit, and returns any message for the user.
    pub fn edit(&mut self, edit: Edit) -> Result<Option<String>> {
        let (point, room) = (self.point(), self.room());
        if !matches!(edit, Edit::ShowCursor | Edit::Move(..) | Edit::PutAway) {
            self.pause();
        }
        match edit {
            Edit::ShowCursor => {
                self.tool = Tool::Cursor(point);
                self.camera.zoom_to_draw(point);
            }
            Edit::Move(right, down) => {
                if let Tool::Cursor(_) = self.tool {
                    self.camera.zoom_to_draw(point);
                }
                // Zoomed out, a step covers a whole dot, because a shorter one could not be seen.
                let cells = |steps: i32| i64::from(steps) * self.camera.scale().cells as i64;
                let cell = self.camera.nearest((point.0 + cells(right), point.1 + cells(down)));
                self.tool.move_to(cell, room);
                self.camera.reveal(self.point());
            }
            Edit::Toggle => {
                self.session.draw(&Cells::of([point])?, !self.session.universe().is_alive(point))?
            }
            Edit::Select => self.tool = Tool::Selection { anchor: point, corner: point },
            Edit::SelectAll => {
                let all = self.session.universe().bounds().context("There is nothing to select")?;
                self.tool = Tool::Selection { anchor: all.corner, corner: all.last() };
            }
            Edit::Copy | Edit::Cut => return self.copy(matches!(edit, Edit::Cut)),
            Edit::Erase => return self.session.erase(&self.selected()?.cells()?).map(rescued),
            Edit::Lift => self.lift()?,
            Edit::Insert => {
                let copied = self.copied.clone();
                self.hold(copied.context("Nothing has been copied; V selects, and then C copies")?)
            }
            Edit::Transform(transform) => {
                self.lift()?;
                if let Tool::Placing { piece, .. } = &mut self.tool {
                    piece.transform(transform, room)?;
                }
            }
            Edit::Place => return self.place_held(),
            Edit::PutAway => self.tool = Tool::None,
        }
        Ok(None)
    }

    fn selected(&self) -> Result<Piece> {
        let piece = Piece::copied_from(self.session.universe(), self.tool.area().unwrap_or(PLANE))?;
        ensure!(piece.population() > 0, "The selection has no live cell");
        Ok(piece)
    }

    fn copy(&mut self, cuts: bool) -> Result<Option<String>> {
        let piece = self.selected()?;
        let drawing = if cuts { self.session.erase(&piece.cells()?)? } else { None };
        let (verb, cells) = (if cuts { "Cut" } else { "Copied" }, piece.population());
        self.for_clipboard = piece.as_text(self.session.universe().rule());
        (self.copied, self.tool) = (Some(piece), Tool::None);
        let done = format!("{verb} {}; I inserts a copy", pluralise(cells, "live cell"));
        Ok(joined([Some(done), rescued(drawing)]))
    }

    fn lift(&mut self) -> Result<()> {
        if let Tool::Selection { .. } = self.tool {
            let piece = Box::new(self.selected()?);
            self.tool = Tool::Placing { lifted: Some(piece.clone()), piece };
        }
        Ok(())
    }

    /// Offers a piece for placing, at the cursor or in the middle of the view.
    pub fn hold(&mut self, mut piece: Piece) {
        self.pause();
        piece.move_to(self.point(), self.room());
        if !self.camera.area_in_view().encloses(piece.area) {
            self.camera.frame(piece.area);
        }
        self.tool = Tool::Placing { piece: Box::new(piece), lifted: None };
    }

    pub fn on_paste(&mut self, text: &str) -> Result<Option<String>> {
        let read = || {
            let Some(mut pattern) = read_pasted(text)? else { return Ok(None) };
            let note = pattern.note.take();
            anyhow::Ok(Some((Piece::of_pattern(pattern)?.context("no cell is alive")?, note)))
        };
        let Some((piece, note)) = read().context("Cannot use the pasted pattern")? else {
            return Ok(None);
        };
        let misfit = self.check_fit(&piece).err().map(|error| error.to_string());
        (self.dialog, self.message, self.is_new) = (None, None, false);
        self.hold(piece);
        Ok(joined([misfit, note.map(|note| format!("As for the pasted pattern, {note}"))]))
    }

    fn check_fit(&self, piece: &Piece) -> Result<()> {
        let (Area { width, height, .. }, room) = (piece.area, self.room());
        ensure!(
            width <= room.width && height <= room.height,
            "That pattern is {width}x{height}, and does not fit on this board; B makes it unbounded"
        );
        Ok(())
    }

    fn place_held(&mut self) -> Result<Option<String>> {
        let Tool::Placing { piece, lifted } = &self.tool else { return Ok(None) };
        self.check_fit(piece)?;
        let (cells, stated_rule) = (piece.cells()?, piece.rule);
        let universe = self.session.universe();
        let (rule, is_empty) = (universe.rule(), universe.population() == 0);
        if let Some(lifted) = lifted {
            self.session.draw(&lifted.cells()?, false)?;
        }
        self.session.draw(&cells, true)?;
        self.tool = Tool::None;
        match stated_rule.filter(|&stated| stated != rule) {
            Some(stated) if is_empty && self.options.rule.is_none() => {
                self.session.set_rule(stated)?;
                Ok(Some(format!("The board now has the pattern's rule, {stated}")))
            }
            stated => Ok(stated
                .map(|stated| format!("That pattern is for {stated}, but this board has {rule}"))),
        }
    }

    /// Places a piece at once, at the cursor or in the middle of the view.
    pub fn place(&mut self, mut piece: Piece) -> Result<()> {
        self.check_fit(&piece)?;
        piece.move_to(self.point(), self.room());
        self.session.draw(&piece.cells()?, true)
    }
}
