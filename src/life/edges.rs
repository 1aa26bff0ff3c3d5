//! What lies beyond a board.

use super::kernel::Links;
use super::{Area, Point};
use crate::grid::Size;

/// The size of a board, and what lies beyond it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Edges {
    /// Every cell outside the board is dead.
    Dead(Size),
    /// The board's own outermost cells are held dead.
    Frame(Size),
    /// Opposite edges are joined, which makes a torus.
    Wrap(Size),
    /// The board is an unbounded plane.
    None,
}

impl Edges {
    /// Returns the board's size, unless it is unbounded.
    pub fn size(self) -> Option<Size> {
        match self {
            Self::Dead(size) | Self::Frame(size) | Self::Wrap(size) => Some(size),
            Self::None => None,
        }
    }

    #[doc(hidden)]
    pub fn name(self) -> &'static str {
        match self {
            Self::Dead(_) => "dead",
            Self::Frame(_) => "frame",
            Self::Wrap(_) => "wrap",
            Self::None => "none",
        }
    }

    /// Returns the whole board, or on a plane the `bounds` of its life.
    #[doc(hidden)]
    pub fn area_around(self, bounds: impl FnOnce() -> Option<Area>) -> Area {
        self.size().map(Area::of).or_else(bounds).unwrap_or(Area::of(Size::new(1, 1)))
    }

    /// Returns the area where cells can live, unless the board is unbounded.
    #[doc(hidden)]
    pub fn living_area(self) -> Option<Area> {
        let margin = u64::from(matches!(self, Self::Frame(_)));
        let Area { width, height, .. } = Area::of(self.size()?);
        Some(Area {
            corner: (margin as i64, margin as i64),
            width: width.saturating_sub(2 * margin),
            height: height.saturating_sub(2 * margin),
        })
    }

    /// Returns the position of the tile one step from another, if the board has one there.
    pub(super) fn neighbour(self, (x, y): Point, (right, down): Point) -> Option<Point> {
        let (x, y) = (x + right, y + down);
        let Some(size) = self.size() else { return Some((x, y)) };
        let [across, tall] = [size.width, size.height].map(|side| i64::from(side.div_ceil(64)));
        match self {
            Self::Wrap(_) => Some((x.rem_euclid(across), y.rem_euclid(tall))),
            _ => ((0..across).contains(&x) && (0..tall).contains(&y)).then_some((x, y)),
        }
    }

    /// Returns the links of the tile at this position, with its neighbours' numbers left at 0.
    pub(super) fn links_at(self, place: Point) -> Links {
        let last = |tile: i64, side: Option<u32>| {
            side.map_or(63, |side| (i64::from(side) - 1 - 64 * tile).clamp(0, 63) as u8)
        };
        let (width, height) = self.size().map(|size| (size.width, size.height)).unzip();
        let west = self.neighbour(place, (-1, 0)).unwrap_or(place);
        let north = self.neighbour(place, (0, -1)).unwrap_or(place);
        let under = |count: i64| {
            u64::MAX.checked_shl(count.clamp(0, 64) as u32).map_or(u64::MAX, |rest| !rest)
        };
        let mask = |tile: i64, first: i64, last: i64| {
            under(last + 1 - 64 * tile) & !under(first - 64 * tile)
        };
        let (columns, rows) = self.living_area().map_or((u64::MAX, u64::MAX), |area| {
            (
                mask(place.0, area.corner.0, area.last().0),
                mask(place.1, area.corner.1, area.last().1),
            )
        });
        Links {
            tiles: [0; 9],
            last_column: last(place.0, width),
            last_row: last(place.1, height),
            west_last_column: last(west.0, width),
            north_last_row: last(north.1, height),
            columns,
            rows,
        }
    }
}
