//! Between the board's cells and the screen. A pixel here is a braille dot: 2x4 to a character.
//!
//! A plane is too wide for the floating point of the game's viewport, so this one is in integers.

use ratatui::layout::{Constraint, Rect};

use greenfly::grid::{Position, Scale, Size};
use greenfly::life::{Area, PLANE, Point, Squares, Universe};

/// The sides that a cell can have, in dots. Above 1 they are even, to be drawn with half blocks.
const CELL_SIDES: [u32; 8] = [1, 2, 4, 6, 8, 12, 18, 24];
/// From this side up, a cell shares no character with another, so the mouse can point at it.
pub const DRAWING_SIDE: u32 = 4;
/// The view's centre is counted in this many parts of a cell. Each of [`CELL_SIDES`] divides it.
const FINE: i128 = 72;

pub struct Camera {
    /// The board, or the whole plane.
    limits: Area,
    room: Rect,
    /// `None` shows all that is within the limits.
    zoom: Option<Scale<u64>>,
    /// The middle of the view, from the corner of the limits.
    centre: [i128; 2],
    /// Whether the view keeps to the pattern as that grows, shrinks or moves.
    pub follows: bool,
}

fn is_closer(one: Scale<u64>, other: Scale<u64>) -> bool {
    (one.pixels, other.cells) > (other.pixels, one.cells)
}

impl Camera {
    pub fn new(universe: &Universe, room: Rect) -> Self {
        let limits = universe.edges().size().map_or(PLANE, Area::of);
        let mut camera = Self { limits, room, zoom: None, centre: [0; 2], follows: false };
        camera.centre_on(limits);
        if limits == PLANE {
            camera.fit(universe);
        }
        camera
    }

    pub fn resize(&mut self, room: Rect) {
        self.room = room;
        self.set_zoom(self.scale());
    }

    fn dots(&self) -> [u64; 2] {
        [2 * u64::from(self.room.width), 4 * u64::from(self.room.height)].map(|dots| dots.max(1))
    }

    /// Returns the largest scale at which this many cells fit.
    fn scale_for(&self, width: u64, height: u64) -> Scale<u64> {
        let [across, down] = self.dots();
        Scale {
            pixels: ((across / width).min(down / height) as u32 / 2 * 2).max(1),
            cells: width.div_ceil(across).max(height.div_ceil(down)),
        }
    }

    fn widest(&self) -> Scale<u64> {
        self.scale_for(self.limits.width, self.limits.height)
    }

    pub fn scale(&self) -> Scale<u64> {
        self.zoom.unwrap_or_else(|| self.widest())
    }

    fn set_zoom(&mut self, scale: Scale<u64>) {
        self.zoom = is_closer(scale, self.widest()).then_some(scale);
    }

    fn centre_on(&mut self, area: Area) {
        let middle = |first: i64, origin: i64, side: u64| {
            i128::from(first - origin) * FINE + i128::from(side) * FINE / 2
        };
        self.centre = [
            middle(area.corner.0, self.limits.corner.0, area.width),
            middle(area.corner.1, self.limits.corner.1, area.height),
        ];
    }

    /// Shows an area as large as it fits, up to the size for drawing.
    pub fn frame(&mut self, area: Area) {
        let with_margin = |side: u64| side + side / 8 + 2;
        let scale = self.scale_for(with_margin(area.width), with_margin(area.height));
        self.set_zoom(Scale { pixels: scale.pixels.min(DRAWING_SIDE), ..scale });
        self.centre_on(area);
    }

    /// Shows all that lives. If nothing does, it shows the whole board, or the middle of a plane.
    pub fn fit(&mut self, universe: &Universe) {
        match universe.bounds() {
            None if self.limits != PLANE => self.zoom = None,
            bounds => self.frame(bounds.unwrap_or(Area::between((0, 0), (0, 0)))),
        }
    }

    pub fn follow(&mut self, universe: &Universe) {
        let Some(all) = self.follows.then(|| universe.bounds()).flatten() else { return };
        let has_shrunk = 4 * self.scale_for(all.width, all.height).cells <= self.scale().cells;
        if has_shrunk || !self.area_in_view().encloses(all) {
            self.frame(all);
        }
    }

    /// Returns the squares in view, each of which is drawn as one cell or one dot.
    pub fn squares(&self) -> Squares {
        let Scale { pixels, cells } = self.scale();
        let axis = |side: u64, dots: u64, centre: i128| {
            let all = side.div_ceil(cells);
            let count = all.min((dots / u64::from(pixels)).max(1));
            // The view moves by whole squares, so that the picture slides and does not shimmer.
            let first = (2 * centre / (FINE * i128::from(cells)) + 1 - i128::from(count)) / 2;
            (first.clamp(0, (all - count).into()) as i64 * cells as i64, count as u32)
        };
        let (x, across) = axis(self.limits.width, self.dots()[0], self.centre[0]);
        let (y, down) = axis(self.limits.height, self.dots()[1], self.centre[1]);
        Squares {
            corner: self.limits.shifted((x, y)).corner,
            count: Size::new(across, down),
            side: cells,
        }
    }

    pub fn area_in_view(&self) -> Area {
        self.squares().area()
    }

    /// Keeps the dot `towards` over the same cell, as far as the board's edges allow.
    pub fn zoom(&mut self, inwards: bool, towards: Option<Position>) {
        let (Scale { pixels, cells }, dots) = (self.scale(), self.dots_in_use());
        let offset = towards.map_or([0; 2], |dot| {
            [(dot.x, dots.width), (dot.y, dots.height)]
                .map(|(at, side)| i64::from(at) - i64::from(side / 2))
        });
        let larger = CELL_SIDES.into_iter().find(|&side| side > pixels).unwrap_or(pixels);
        let smaller = CELL_SIDES.into_iter().rfind(|&side| side < pixels);
        self.pan([0; 2]);
        self.shift_centre(offset);
        self.set_zoom(match (inwards, smaller) {
            (true, _) if cells > 1 => Scale { pixels, cells: cells.next_power_of_two() / 2 },
            (true, _) => Scale { pixels: larger, cells },
            (false, Some(pixels)) => Scale { pixels, cells },
            (false, None) => Scale { pixels, cells: (cells + 1).next_power_of_two() },
        });
        self.pan(offset.map(|dots| -dots));
    }

    fn shift_centre(&mut self, dots: [i64; 2]) {
        let Scale { pixels, cells } = self.scale();
        for (centre, dots) in self.centre.iter_mut().zip(dots) {
            *centre += i128::from(dots) * FINE * i128::from(cells) / i128::from(pixels);
        }
    }

    /// Moves the view right and down by so many dots.
    pub fn pan(&mut self, dots: [i64; 2]) {
        self.shift_centre(dots);
        self.follows = false;
        let (view, cells) = (self.area_in_view(), self.scale().cells);
        let sides = [(self.limits.width, view.width), (self.limits.height, view.height)];
        for (centre, (side, in_view)) in self.centre.iter_mut().zip(sides) {
            let half = i128::from(in_view) * FINE / 2;
            *centre = (*centre).clamp(half, i128::from(side.next_multiple_of(cells)) * FINE - half);
        }
    }

    /// Pans for a key press: by a fraction of the view, and by at least one cell.
    pub fn nudge(&mut self, right: i32, down: i32) {
        let step = (self.dots()[0].min(self.dots()[1]) as i64 / 6).max(self.scale().pixels.into());
        self.pan([right, down].map(|steps| i64::from(steps) * step));
    }

    /// Pans as little as brings a cell into view.
    pub fn reveal(&mut self, (x, y): Point) {
        self.pan([0; 2]);
        let view = self.area_in_view();
        let beyond = |at: i64, first: i64, last: i64| i128::from(at - at.clamp(first, last));
        self.centre[0] += FINE * beyond(x, view.corner.0, view.last().0);
        self.centre[1] += FINE * beyond(y, view.corner.1, view.last().1);
    }

    /// Zooms in on a cell if cells are too small to point at. Returns whether it did.
    pub fn zoom_to_draw(&mut self, cell: Point) -> bool {
        let is_too_small = self.scale().pixels < DRAWING_SIDE;
        if is_too_small {
            self.frame(Area::between(cell, cell));
        }
        self.reveal(cell);
        is_too_small
    }

    /// Returns the nearest cell of the board.
    pub fn nearest(&self, (x, y): Point) -> Point {
        let (first, last) = (self.limits.corner, self.limits.last());
        (x.clamp(first.0, last.0), y.clamp(first.1, last.1))
    }

    pub fn middle(&self) -> Point {
        self.nearest(self.area_in_view().middle())
    }

    /// Whether all the columns are in view, and all the rows. `None` for a plane.
    pub fn sees_whole(&self) -> Option<[bool; 2]> {
        let (view, all) = (self.area_in_view(), self.limits);
        (all != PLANE).then_some([view.width >= all.width, view.height >= all.height])
    }

    fn dots_in_use(&self) -> Size {
        let (count, pixels) = (self.squares().count, self.scale().pixels);
        Size::new(count.width * pixels, count.height * pixels)
    }

    /// The characters that the board takes.
    pub fn screen_area(&self) -> Rect {
        let dots = self.dots_in_use();
        self.room.centered(
            Constraint::Length(dots.width.div_ceil(2) as u16),
            Constraint::Length(dots.height.div_ceil(4) as u16),
        )
    }

    /// The top left dot of a character.
    pub fn dot_at(&self, at: (u16, u16)) -> Option<Position> {
        let area = self.screen_area();
        area.contains(at.into())
            .then(|| Position::new(2 * u32::from(at.0 - area.x), 4 * u32::from(at.1 - area.y)))
    }

    /// The first cell under a dot.
    pub fn cell_at(&self, dot: Position) -> Point {
        let (squares, pixels) = (self.squares(), self.scale().pixels);
        let cells = |dots: u32| i64::from(dots / pixels) * squares.side as i64;
        self.nearest(squares.area().shifted((cells(dot.x), cells(dot.y))).corner)
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};

    use super::*;
    use greenfly::life::{Board, Cells, Edges, Rule};

    #[test]
    fn no_zoom_or_pan_leaves_the_limits_and_any_cell_can_be_shown() {
        let mut random = rand_xoshiro::Xoshiro256PlusPlus::seed_from_u64(1);
        for round in 0..200 {
            let size = Size::new(random.random_range(1..3000), random.random_range(1..3000));
            let edges = if round % 2 == 0 { Edges::None } else { Edges::Dead(size) };
            let room = Rect::new(0, 0, random.random_range(0..200), random.random_range(0..60));
            let mut camera =
                Camera::new(&Board::new(Cells::default(), Rule::CONWAY, edges).into(), room);
            let limits = camera.limits;
            for _ in 0..100 {
                camera.zoom(random.random_bool(0.2), Some(Position::new(3, 90)));
                camera.nudge(random.random_range(-1..=1), random.random_range(-1..=1));
                assert!(limits.contains(camera.area_in_view().corner));
            }
            for cell in [limits.corner, limits.last(), limits.middle()] {
                camera.zoom_to_draw(cell);
                assert!(camera.area_in_view().contains(cell), "{cell:?} in {room}");
            }
        }
    }
}
