//! What the mouse does.

use crossterm::event::{MouseButton, MouseEvent, MouseEventKind};

use super::editor::{Brush, Editor};
use super::layout::WorldLayout;
use super::state::{Drag, GameScreen, Page};
use super::views;
use greenfly::model::Occupant;

impl GameScreen {
    pub fn on_mouse(&mut self, mouse: MouseEvent) {
        let (Page::World(page), None, false) = (&mut self.page, &self.dialog, self.leaving) else {
            return;
        };
        let (at, window) = ((mouse.column, mouse.row), page.viewport.window());
        let layout = WorldLayout::new(self.area, window);
        let pixel = layout.pixel_at(at);
        let cell = pixel.and_then(|pixel| window.cell_at(pixel));
        // Zoomed far out, a click could not say which cell it meant.
        let editor = page.editor.as_mut().filter(|_| window.scale.pixels > 1);
        match (mouse.kind, editor.zip(cell)) {
            (MouseEventKind::ScrollUp, _) => page.viewport.zoom(true, pixel),
            (MouseEventKind::ScrollDown, _) => page.viewport.zoom(false, pixel),
            (MouseEventKind::Down(button) | MouseEventKind::Drag(button), Some((editor, cell))) => {
                let from = if matches!(mouse.kind, MouseEventKind::Drag(_)) {
                    editor.cursor
                } else {
                    cell
                };
                let species = page.scene.as_ref().map_or(1, |now| now.model.species.len() as u8);
                let brush = match (button, editor.brush) {
                    (MouseButton::Right, _) => Brush::Occupant(Occupant::Empty),
                    (_, brush) => brush.unwrap_or(Brush::Occupant(Occupant::Creature(species - 1))),
                };
                editor.cursor = cell;
                self.message = None;
                self.edit(from.line_to(cell).map(|cell| brush.paint(cell)));
            }
            (MouseEventKind::Down(MouseButton::Left), None) => {
                page.drag = pixel.map(|_| Drag { last: at, has_moved: false });
                if let Some(turn) = views::turn_at(layout.side, page, at) {
                    page.playback.jump_to(turn);
                }
            }
            (MouseEventKind::Drag(MouseButton::Left), None) => {
                if let Some(Drag { last, .. }) = page.drag {
                    page.viewport.pan([
                        f64::from(last.0) - f64::from(at.0),
                        2.0 * (f64::from(last.1) - f64::from(at.1)),
                    ]);
                    page.drag = Some(Drag { last: at, has_moved: true });
                }
            }
            (MouseEventKind::Up(_), _) => {
                if let (Some(Drag { has_moved: false, .. }), Some(cell)) = (page.drag.take(), cell)
                {
                    page.playback.stop();
                    page.editor = Some(Editor::at(cell, &mut page.viewport));
                    self.message = None;
                }
            }
            _ => {}
        }
    }
}
