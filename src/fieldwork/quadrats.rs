//! Where quadrats go, and what is in them.

use anyhow::{Result, ensure};
use rustc_hash::FxHashSet;

use crate::bits::Stream;
use crate::grid::{Position, Size};
use crate::simulation::WorldState;

/// The most that one survey can have.
pub const MOST_QUADRATS: usize = 200;

/// A quadrat, or the ground that traps cover. What hangs over an edge goes on at the opposite one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Square {
    /// Its top-left cell.
    pub corner: Position,
    pub side: u32,
}

fn check_side(side: u32, grid: Size) -> Result<()> {
    let most = grid.width.min(grid.height);
    ensure!((1..=most).contains(&side), "on a {grid} grid, a side must be from 1 to {most} cells");
    Ok(())
}

impl Square {
    /// The square nearest to being centred on a cell that lies wholly on the grid.
    pub fn around(centre: Position, side: u32, grid: Size) -> Result<Self> {
        check_side(side, grid)?;
        let start = |centre: u32, length: u32| centre.saturating_sub(side / 2).min(length - side);
        let corner = Position::new(start(centre.x, grid.width), start(centre.y, grid.height));
        Ok(Self { corner, side })
    }

    pub fn area(self) -> u64 {
        u64::from(self.side).pow(2)
    }

    pub fn cells(self, grid: Size) -> impl Iterator<Item = Position> {
        let Position { x, y } = self.corner;
        let on_grid =
            move |at: Position| Position::new((x + at.x) % grid.width, (y + at.y) % grid.height);
        Size::new(self.side, self.side).positions().map(on_grid)
    }

    /// The number of each species in it, and then of the cells with a plant if the model has any.
    pub fn counts(self, world: &WorldState) -> Vec<u32> {
        let (species, mut counts) =
            (world.model().species.len(), vec![0; world.model().series_count()]);
        for at in self.cells(world.size()) {
            if let Some(found) = world.occupant(at).and_then(|occupant| occupant.species()) {
                counts[found] += 1;
            }
            if world.has_plant(at) {
                counts[species] += 1;
            }
        }
        counts
    }

    /// The habitat that covers most of it, if the model has any.
    pub fn habitat(self, world: &WorldState) -> Option<usize> {
        let cover = |&habitat: &usize| {
            self.cells(world.size()).filter(|&at| usize::from(world.habitat(at)) == habitat).count()
        };
        (0..world.model().habitats.len()).max_by_key(cover)
    }

    /// Moves it by up to half its width each way, without leaving the grid.
    pub(super) fn nudged(self, grid: Size, stream: &mut Stream) -> Self {
        let reach = self.side.div_ceil(2);
        let mut nudge = |start: u32, length: u32| {
            let (least, most) =
                (start.saturating_sub(reach), (start + reach).min(length - self.side));
            least + stream.below(u64::from(most - least) + 1) as u32
        };
        let Position { x, y } = self.corner;
        Self { corner: Position::new(nudge(x, grid.width), nudge(y, grid.height)), ..self }
    }
}

/// Quadrats that do not overlap, with every cell as likely to be in one as any other. With the same
/// `draw`, a larger `number` keeps the quadrats of a smaller one.
pub fn random_quadrats(
    world: &WorldState,
    side: u32,
    number: usize,
    draw: u64,
) -> Result<Vec<Square>> {
    let grid = world.size();
    check_side(side, grid)?;
    let most = room_for(side, grid).min(MOST_QUADRATS);
    ensure!(number <= most, "a survey of this field can have at most {most} quadrats of that size");
    Ok(scatter(grid, side, number, &mut super::stream(world, draw)))
}

/// The number of quadrats that fit side by side.
fn room_for(side: u32, grid: Size) -> usize {
    (grid.width / side) as usize * (grid.height / side) as usize
}

/// Rules the grid into plots, and draws some. Quadrats dropped anywhere that they fit would miss
/// the edges more often than the middle. Where plots leave a strip over, the ruling starts at a
/// random cell and goes round the edge, so that the strip is as likely to be anywhere.
pub(super) fn scatter(grid: Size, side: u32, number: usize, stream: &mut Stream) -> Vec<Square> {
    let lengths = [grid.width, grid.height];
    let starts = lengths
        .map(|length| if length % side == 0 { 0 } else { stream.below(length.into()) as u32 });
    let (mut taken, mut quadrats) = (FxHashSet::default(), Vec::new());
    while quadrats.len() < number.min(room_for(side, grid)) {
        let [x, y] = [0, 1].map(|axis| {
            let plot = stream.below((lengths[axis] / side).into()) as u32;
            (starts[axis] + plot * side) % lengths[axis]
        });
        if taken.insert((x, y)) {
            quadrats.push(Square { corner: Position::new(x, y), side });
        }
    }
    quadrats
}

/// Quadrats along a tape between two cells, with `gap` cells between one and the next.
pub fn transect(grid: Size, ends: [Position; 2], side: u32, gap: u32) -> Result<Vec<Square>> {
    let (from, to) = (Square::around(ends[0], side, grid)?, Square::around(ends[1], side, grid)?);
    let tape = std::iter::once(from.corner).chain(from.corner.line_to(to.corner));
    let quadrats: Vec<_> = tape
        .step_by(side.saturating_add(gap) as usize)
        .map(|corner| Square { corner, side })
        .collect();
    ensure!(
        quadrats.len() > 1 && from != to,
        "the tape is too short for two quadrats; put its ends further apart"
    );
    ensure!(
        quadrats.len() <= MOST_QUADRATS,
        "that tape needs over {MOST_QUADRATS} quadrats; shorten it, or leave wider gaps"
    );
    Ok(quadrats)
}
