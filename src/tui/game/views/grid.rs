//! The grid: letters where there is room for them, and half blocks where there is not.

use ratatui::Frame;
use ratatui::style::Style;
use ratatui::text::Line;

use super::WorldLayout;
use crate::formats::map::glyph;
use crate::grid::Position;
use crate::plot::Rgb;
use crate::plot::portrait::{Portrait, ROCK, SOIL};
use crate::tui::game::snapshot::Snapshot;
use crate::tui::game::state::WorldPage;
use crate::tui::theme::{GRID, Theme};
use crate::tui::widgets::{panel, recording_title};
use crate::world::Cell;

const CURSOR: Rgb = Rgb(255, 255, 255);

pub fn draw(
    frame: &mut Frame,
    layout: &WorldLayout,
    page: &WorldPage,
    snapshot: &Snapshot,
    portrait: &Portrait,
    theme: Theme,
) {
    let window = portrait.window;
    let mut block = panel(&format!("World {}: {}", snapshot.world, snapshot.size), theme);
    if snapshot.is_recording {
        block = block.title(recording_title(theme));
    }
    let mut remarks = Vec::new();
    let side = window.scale.cells;
    if theme == Theme::Plain && window.scale.pixels == 1 {
        remarks.push(format!("{side}x{} cells a letter", 2 * side));
    } else if side > 1 {
        remarks.push(format!("{side}x{side} cells a dot"));
    }
    if page.viewport.is_zoomed() {
        remarks.push(format!("from {},{}", window.corner.x, window.corner.y));
    }
    if !remarks.is_empty() {
        block = block.title_bottom(Line::from(format!(" {} ", remarks.join(", "))).right_aligned());
    }
    frame.render_widget(block, layout.grid_panel);
    for at in layout.grid.positions() {
        let Some(pixel) = layout.pixel_at(at.into()) else { continue };
        let (symbol, style) = if theme == Theme::Plain {
            plain(portrait, pixel)
        } else {
            coloured(portrait, pixel, theme)
        };
        let is_cursor =
            page.editor.is_some_and(|editor| window.cell_at(pixel) == Some(editor.cursor));
        let (symbol, style) = match (is_cursor, theme) {
            (false, _) => (symbol, style),
            (true, Theme::Plain) => (symbol, Style::new().reversed().underlined()),
            (true, _) => (
                if symbol == '▀' { ' ' } else { symbol },
                theme.ink(SOIL).bg(theme.colour(CURSOR)).bold(),
            ),
        };
        frame.buffer_mut()[at].set_char(symbol).set_style(style);
    }
}

fn below(pixel: Position) -> Position {
    Position::new(pixel.x, pixel.y + 1)
}

fn letter(cell: Cell) -> char {
    if cell == Cell::Empty { '·' } else { glyph(cell) }
}

/// Whether the character at `upper` is the one in the middle of its cell.
fn holds_letter(portrait: &Portrait, upper: Position) -> bool {
    let side = portrait.window.scale.pixels;
    let (x, y) = (upper.x % side, upper.y % side);
    let first_row = side.saturating_sub(3) / 2;
    side > 1 && x == (side - 1) / 2 && (first_row..first_row + 2).contains(&y)
}

fn coloured(portrait: &Portrait, upper: Position, theme: Theme) -> (char, Style) {
    let patch = portrait.patch_at(upper).unwrap_or_default();
    let (kind, small) = (patch.kind(), portrait.window.scale.pixels == 2);
    let paint = |ink: Rgb, paper: Rgb| theme.ink(ink).bg(theme.colour(paper));
    match (holds_letter(portrait, upper), kind) {
        (true, Cell::Empty) => return (letter(kind), paint(GRID, SOIL)),
        (true, Cell::Rock) => return (letter(kind), paint(SOIL, ROCK)),
        (true, _) if small => return (letter(kind), paint(patch.colour(), SOIL).bold()),
        (true, _) => return (letter(kind), paint(SOIL, patch.colour()).bold()),
        (false, _) if small && kind != Cell::Rock => return (' ', paint(SOIL, SOIL)),
        (false, _) => {}
    }
    let top = portrait.colour_at(upper).unwrap_or(SOIL);
    match portrait.colour_at(below(upper)) {
        // A space fills its whole line, where a block can leave a seam.
        Some(bottom) if bottom == top && portrait.window.scale.pixels > 1 => (' ', paint(top, top)),
        Some(bottom) => ('▀', paint(top, bottom)),
        None => ('▀', theme.ink(top)),
    }
}

fn plain(portrait: &Portrait, upper: Position) -> (char, Style) {
    let mut patch = portrait.patch_at(upper).unwrap_or_default();
    let side = portrait.window.scale.pixels;
    if side == 1 {
        patch = patch.merged(portrait.patch_at(below(upper)).unwrap_or_default());
    }
    let kind = patch.kind();
    let filled = side == 1
        || kind == Cell::Rock
        || (side > 3 && kind != Cell::Empty && portrait.is_on_tile(upper));
    match kind {
        _ if !filled && !holds_letter(portrait, upper) => (' ', Style::new()),
        Cell::Ladybird => (letter(kind), Style::new().bold().reversed()),
        _ => (letter(kind), Style::new()),
    }
}
