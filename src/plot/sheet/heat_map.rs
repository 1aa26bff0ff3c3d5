//! Grids of coloured cells, side by side, that share their rows and columns.

use super::{Anchor, LINE_HEIGHT, MARGIN, Sheet, TEXT_SIZE, widest, wrap};
use crate::plot::Rgb;
use crate::plot::render::{INK, text_width};

const CELL_TEXT_SIZE: f64 = 11.0;
const GAP: f64 = 8.0;
/// A column's label is wrapped rather than made wider than this.
const WIDEST_CELL: f64 = 150.0;

#[derive(Clone, Default)]
pub struct HeatCell {
    /// A cell with no colour is left blank.
    pub colour: Option<Rgb>,
    /// The lines are written for as long as they fit.
    pub lines: Vec<String>,
}

pub struct HeatMap {
    pub row_title: String,
    pub column_title: String,
    pub rows: Vec<String>,
    pub columns: Vec<String>,
    /// Each panel has a title, and its cells row by row.
    pub panels: Vec<(String, Vec<HeatCell>)>,
}

/// The measurements that all the panels share.
struct Layout {
    label_width: f64,
    cell_width: f64,
    cell_height: f64,
    /// The number of lines of text in a cell.
    lines: usize,
}

impl HeatMap {
    fn layout(&self, room: f64) -> Layout {
        let titles = wrap(&self.row_title, TEXT_SIZE, 110.0);
        let label_width = widest(self.rows.iter().chain(&titles), 0.3 * room) + GAP + 1.0;
        let most = (room - label_width) / self.columns.len() as f64;
        let cells = || self.panels.iter().flat_map(|(_, cells)| cells);
        let line_width = |line: usize| {
            let texts: std::collections::HashSet<_> =
                cells().filter_map(|cell| cell.lines.get(line)).collect();
            texts.into_iter().map(|text| text_width(text, CELL_TEXT_SIZE) + 2.0).reduce(f64::max)
        };
        let widths: Vec<f64> =
            (0..).map_while(line_width).take_while(|&width| width <= most).collect();
        let wanted =
            widths.iter().copied().fold(widest(&self.columns, WIDEST_CELL), f64::max) + GAP;
        let least = if self.panels.len() == 1 { 110.0 } else { 44.0 };
        let row_lines = self.rows.iter().map(|row| wrap(row, TEXT_SIZE, label_width - GAP).len());
        let label_height = row_lines.max().unwrap_or(1) as f64 * LINE_HEIGHT;
        Layout {
            label_width,
            cell_width: wanted.max(least).min(most),
            cell_height: label_height.max(widths.len() as f64 * 13.0) + 6.0,
            lines: widths.len(),
        }
    }
}

impl Sheet {
    pub fn with_heat_map(mut self, map: &HeatMap) -> Self {
        let layout = map.layout(self.room());
        let width = layout.label_width + layout.cell_width * map.columns.len() as f64;
        let across = ((self.room() + 2.0 * GAP) / (width + 2.0 * GAP)).floor().max(1.0);
        for panels in map.panels.chunks(across as usize) {
            let top = self.bottom + GAP;
            let left_of = |index: usize| MARGIN + index as f64 * (width + 2.0 * GAP);
            let mut below_titles = top;
            for (index, (title, _)) in
                panels.iter().enumerate().filter(|(_, (title, _))| !title.is_empty())
            {
                self.bottom = top;
                self.centred(title, [left_of(index), left_of(index) + width]);
                self.rectangle((left_of(index), self.bottom + 1.0), (width, 1.0), INK);
                below_titles = below_titles.max(self.bottom + 6.0);
            }
            for (index, (_, cells)) in panels.iter().enumerate() {
                self.bottom = below_titles;
                self.heat_panel(map, &layout, cells, left_of(index));
            }
            self.bottom += GAP;
        }
        self
    }

    fn heat_panel(&mut self, map: &HeatMap, layout: &Layout, cells: &[HeatCell], edge: f64) {
        let &Layout { label_width, cell_width, cell_height, lines } = layout;
        let (left, top) = (edge + label_width, self.bottom);
        self.centred(&map.column_title, [left, left + cell_width * map.columns.len() as f64]);
        let labels: Vec<_> =
            map.columns.iter().map(|label| wrap(label, TEXT_SIZE, cell_width - 2.0)).collect();
        let height = labels.iter().map(Vec::len).max().unwrap_or(1) as f64 * LINE_HEIGHT;
        let row_title = wrap(&map.row_title, TEXT_SIZE, label_width - GAP);
        let title_height = row_title.len() as f64 * LINE_HEIGHT;
        self.bottom = (self.bottom + height).max(top + title_height);
        self.lines(&row_title, (left - GAP, self.bottom - title_height / 2.0), Anchor::End);
        for (column, label) in labels.iter().enumerate() {
            let x = left + (column as f64 + 0.5) * cell_width;
            self.lines(label, (x, self.bottom - height / 2.0), Anchor::Middle);
        }
        for (label, cells) in map.rows.iter().zip(cells.chunks(map.columns.len())) {
            let y = self.bottom + cell_height / 2.0;
            self.lines(&wrap(label, TEXT_SIZE, label_width - GAP), (left - GAP, y), Anchor::End);
            for (column, cell) in cells.iter().enumerate() {
                let Some(colour @ Rgb(red, green, blue)) = cell.colour else { continue };
                let x = left + column as f64 * cell_width;
                self.rectangle((x, self.bottom), (cell_width - 1.0, cell_height - 1.0), colour);
                let brightness =
                    0.3 * f64::from(red) + 0.59 * f64::from(green) + 0.11 * f64::from(blue);
                let ink = if brightness < 115.0 { Rgb(255, 255, 255) } else { Rgb(0, 0, 0) };
                let texts = &cell.lines[..lines.min(cell.lines.len())];
                for (index, text) in texts.iter().enumerate() {
                    let offset = (index as f64 - (texts.len() - 1) as f64 / 2.0) * 13.0;
                    self.text(
                        text,
                        (x + cell_width / 2.0, y + offset),
                        Anchor::Middle,
                        CELL_TEXT_SIZE,
                        ink,
                    );
                }
            }
            self.bottom += cell_height;
        }
    }
}
