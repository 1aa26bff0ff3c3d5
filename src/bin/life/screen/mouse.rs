//! What the mouse does.

use anyhow::Result;
use crossterm::event::{MouseButton, MouseEvent, MouseEventKind};

use super::Workbench;
use super::camera::DRAWING_SIDE;
use super::edit::Tool;
use greenfly::grid::Position;
use greenfly::life::{Area, Cells, Point};

#[derive(Clone, Copy)]
pub enum Drag {
    Paint {
        last: Point,
        alive: bool,
    },
    /// Moves a selection's corner, or a piece.
    Tool,
    Pan {
        last: (u16, u16),
    },
}

impl Workbench<'_> {
    pub fn on_mouse(&mut self, mouse: MouseEvent) -> Result<()> {
        if self.dialog.is_some() {
            return Ok(());
        }
        self.is_new = false;
        let (at, room) = ((mouse.column, mouse.row), self.room());
        let dot = self.camera.dot_at(at);
        match (mouse.kind, self.drag, dot.map(|dot| self.camera.cell_at(dot))) {
            (MouseEventKind::ScrollUp | MouseEventKind::ScrollDown, ..) => {
                self.drag = None;
                self.camera.zoom(mouse.kind == MouseEventKind::ScrollUp, dot)
            }
            (MouseEventKind::Down(MouseButton::Left), _, Some(cell)) => self.press(cell)?,
            (MouseEventKind::Down(_), ..) => self.drag = Some(Drag::Pan { last: at }),
            (MouseEventKind::Drag(_), Some(Drag::Paint { last, alive }), Some(cell)) => {
                self.drag = Some(Drag::Paint { last: cell, alive });
                // A key may have moved the view since, and then no line was dragged.
                let is_line = self.camera.scale().pixels >= DRAWING_SIDE
                    && self.camera.area_in_view().contains(last);
                if is_line {
                    self.session.draw(&Cells::of(line(last, cell))?, alive)?;
                }
            }
            (MouseEventKind::Drag(_), Some(Drag::Tool), Some(cell)) => {
                self.tool.move_to(cell, room)
            }
            (MouseEventKind::Drag(_), Some(Drag::Pan { last }), _) => {
                self.camera.pan([
                    2 * (i64::from(last.0) - i64::from(at.0)),
                    4 * (i64::from(last.1) - i64::from(at.1)),
                ]);
                self.drag = Some(Drag::Pan { last: at });
            }
            (MouseEventKind::Up(_), ..) => self.drag = None,
            _ => {}
        }
        Ok(())
    }

    fn press(&mut self, cell: Point) -> Result<()> {
        self.drag = Some(Drag::Tool);
        match self.tool {
            Tool::Selection { .. } => self.tool = Tool::Selection { anchor: cell, corner: cell },
            Tool::Placing { .. } => self.tool.move_to(cell, self.room()),
            // Smaller cells share a character, so the click could not say which it meant.
            _ if self.camera.zoom_to_draw(cell) => self.drag = None,
            _ => {
                let alive = !self.session.universe().is_alive(cell);
                self.drag = Some(Drag::Paint { last: cell, alive });
                self.session.draw(&Cells::of([cell])?, alive)?;
            }
        }
        Ok(())
    }
}

/// Lists the cells from one to another, both of which are in view.
fn line(from: Point, to: Point) -> impl Iterator<Item = Point> {
    let (left, top) = Area::between(from, to).corner;
    let position = |(x, y): Point| Position::new((x - left) as u32, (y - top) as u32);
    let positions = position(from).line_to(position(to));
    positions.map(move |at| (left + i64::from(at.x), top + i64::from(at.y)))
}
