//! Draws cells, as blocks or as braille dots.

use ratatui::Frame;
use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Rect};
use ratatui::style::Style;
use ratatui::widgets::{Block, Borders};

use crate::screen::Workbench;
use crate::screen::camera::DRAWING_SIDE;
use crate::screen::edit::Tool;
use greenfly::grid::Position;
use greenfly::life::{Area, Point, Squares};
use greenfly::plot::Rgb;
use greenfly::plot::grid_image::SOIL;
use greenfly::terminal::theme::{GRID, Theme};

pub const ALIVE: Rgb = Rgb(235, 235, 225);
/// The colours of a dead and a live cell under the cursor, in a selection or in a piece.
const MARKED: [Rgb; 2] = [Rgb(0, 95, 175), Rgb(95, 215, 255)];

/// Each braille dot's place in its character, in the order of the code's bits.
const DOTS: [(u32, u32); 8] = [(0, 0), (0, 1), (0, 2), (1, 0), (1, 1), (1, 2), (0, 3), (1, 3)];

pub struct Picture {
    pub squares: Squares,
    /// Whether each square has life, row by row.
    pub lit: Vec<bool>,
    /// The side of a square, in dots.
    pub side: u32,
    pub marked: Option<Area>,
    pub has_grid_lines: bool,
    pub theme: Theme,
}

pub fn draw(workbench: &Workbench, room: Rect, frame: &mut Frame) {
    let camera = &workbench.camera;
    let (squares, side) = (camera.squares(), camera.scale().pixels);
    let mut lit = workbench.session.universe().sample(squares);
    if let Tool::Placing { piece, lifted } = &workbench.tool {
        for (piece, alive) in lifted.iter().map(|lifted| (lifted, false)).chain([(piece, true)]) {
            let covered = lit.iter_mut().zip(piece.sample(squares)).filter(|(_, has)| *has);
            covered.for_each(|(lit, _)| *lit = alive);
        }
    }
    let picture = Picture {
        squares,
        lit,
        side,
        marked: workbench.tool.area(),
        has_grid_lines: workbench.has_grid_lines && side >= DRAWING_SIDE,
        theme: workbench.theme,
    };
    picture.draw(camera.screen_area(), frame.buffer_mut());
    draw_edges(workbench, room, frame);
}

/// Outlines the board where it ends short of the panel.
fn draw_edges(workbench: &Workbench, room: Rect, frame: &mut Frame) {
    let Some([across, down]) = workbench.camera.sees_whole() else { return };
    let board = workbench.camera.screen_area();
    let (sides, ends) =
        (across && board.width + 2 <= room.width, down && board.height + 2 <= room.height);
    let mut borders = Borders::NONE;
    borders.set(Borders::LEFT | Borders::RIGHT, sides);
    borders.set(Borders::TOP | Borders::BOTTOM, ends);
    let outline = Block::new().borders(borders).border_style(workbench.theme.faint());
    frame.render_widget(outline, board.outer(Margin::new(sides.into(), ends.into())));
}

impl Picture {
    pub fn draw(&self, area: Rect, buffer: &mut Buffer) {
        for at in area.intersection(buffer.area).positions() {
            let dot = Position::new(2 * u32::from(at.x - area.x), 4 * u32::from(at.y - area.y));
            let (symbol, style) = self.character(dot);
            buffer[at].set_char(symbol).set_style(style);
        }
    }

    /// Returns what to show in the character whose top left dot this is.
    fn character(&self, corner: Position) -> (char, Style) {
        let dot = |(right, down): (u32, u32)| [corner.x + right, corner.y + down];
        let place = |offset| -> Point { dot(offset).map(|at| i64::from(at / self.side)).into() };
        let is_lit = |offset| self.squares.index_of(place(offset)).is_some_and(|at| self.lit[at]);
        let on_line =
            |offset| self.has_grid_lines && dot(offset).iter().any(|at| at % self.side == 0);
        let is_marked = |first, last| {
            let places = |area: Area| {
                Area::between(
                    self.squares.place_of(area.corner),
                    self.squares.place_of(area.last()),
                )
            };
            let covered = Area::between(place(first), place(last));
            self.marked.is_some_and(|area| places(area).overlaps(covered))
        };
        let marks = [is_marked((0, 0), (1, 1)), is_marked((0, 2), (1, 3))];
        let colour = |is_marked: bool, is_lit: bool| {
            if is_marked { MARKED[usize::from(is_lit)] } else { [SOIL, ALIVE][usize::from(is_lit)] }
        };
        let (is_any_marked, halves) = (marks != [false; 2], [is_lit((0, 0)), is_lit((0, 2))]);
        let [top, bottom] = [0, 1].map(|half| colour(marks[half], halves[half]));
        let is_plain = self.theme == Theme::Plain;
        let (symbol, ink, paper) = match halves {
            _ if self.side == 1 => {
                (braille(is_lit), colour(is_any_marked, true), colour(is_any_marked, false))
            }
            [true, false] => ('▀', top, bottom),
            [false, true] => ('▄', bottom, top),
            _ if top != bottom && !is_plain => ('▀', top, bottom),
            [true, true] if self.has_grid_lines && !is_plain => (braille(on_line), GRID, top),
            [true, true] => ('█', top, top),
            [false, false] => (braille(on_line), GRID, top),
        };
        match symbol {
            '█' if is_plain && is_any_marked => ('#', Style::new().bold()),
            _ if is_plain && is_any_marked && !DOTS.into_iter().any(is_lit) => {
                // Bold marks would drown the dots beside them.
                ('+', if self.side == 1 { Style::new().dim() } else { Style::new().bold() })
            }
            _ => (symbol, self.theme.ink(ink).bg(self.theme.colour(paper))),
        }
    }
}

fn braille(has: impl Fn((u32, u32)) -> bool) -> char {
    let bits: u32 = DOTS.into_iter().zip(0..).map(|(dot, bit)| u32::from(has(dot)) << bit).sum();
    char::from_u32(0x2800 + bits).filter(|_| bits != 0).unwrap_or(' ')
}
