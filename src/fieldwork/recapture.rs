//! Catching and marking animals.

use super::quadrats::Square;
use crate::bits::Stream;
use crate::grid::Size;
use crate::model::{Action, Amount, Cells, Holding, Layer, Place};
use crate::simulation::{Edit, WorldState};

/// How one catch is made. Every animal within reach is as likely to be caught as any other.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Trapping {
    pub species: usize,
    /// Fewer are caught if fewer are within reach.
    pub wanted: u32,
    /// It must lie wholly on the grid. Without it, animals are caught anywhere.
    pub traps: Option<Square>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Catch {
    pub caught: u32,
    pub marked: u32,
}

impl Trapping {
    /// Catches animals, looks for marks, and puts them back. Each `draw` gives another catch.
    pub fn catch(self, world: &WorldState, draw: u64) -> Catch {
        self.catch_with(world, &mut super::stream(world, draw))
    }

    pub(super) fn catch_with(self, world: &WorldState, stream: &mut Stream) -> Catch {
        let [all, with_marks] = [Holding::Series(self.species), Holding::Marked(self.species)]
            .map(|holding| self.within_reach(world, Cells { holding, habitats: u8::MAX }));
        let (caught, mut marked) = (self.wanted.min(all), 0);
        for taken in 0..caught {
            marked += u32::from(stream.below((all - taken).into()) < (with_marks - marked).into());
        }
        Catch { caught, marked }
    }

    fn within_reach(self, world: &WorldState, cells: Cells) -> u32 {
        self.traps.map_or_else(
            || world.count(cells),
            |traps| {
                traps.cells(world.size()).filter(|&at| world.is_among(cells, at)).count() as u32
            },
        )
    }

    /// The edit that marks as many as are caught, and that number. Old marks must be removed first.
    pub fn marking(self, world: &WorldState) -> (Edit, u32) {
        let cells = Cells { holding: Holding::Series(self.species), habitats: u8::MAX };
        let number = self.wanted.min(self.within_reach(world, cells));
        let place = self.traps.map_or(Place::Anywhere, |Square { corner, side }| {
            Place::Rectangle(corner, Size::new(side, side))
        });
        (Edit::Act(Action::Mark(self.species, Amount::Number(number), place)), number)
    }
}

/// The edit that takes a species' marks off, if it has any, so that a new study counts only its own.
pub fn removing_marks(world: &WorldState, species: usize) -> Option<Edit> {
    let cells = Cells { holding: Holding::Marked(species), habitats: u8::MAX };
    let marked = world.size().positions().filter(|&at| world.is_among(cells, at));
    (world.count(cells) > 0).then(|| Edit::Cells(Layer::Marked, marked.map(|at| (at, 0)).collect()))
}
