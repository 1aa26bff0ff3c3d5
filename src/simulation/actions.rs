//! Culls, releases, marks and conversions. They work cell by cell, so they are the same on both
//! engines.

use super::state::WorldState;
use crate::bits::Stream;
use crate::grid::{Position, Size};
use crate::model::{Action, Amount, CellState, Cells, Holding, Occupant, Place, Target};

/// These name the random streams, apart from any that an engine uses.
const CULL: u64 = 0x6375_6c6c << 32;
const RELEASE: u64 = 0x7265_6c65 << 32;
const MARK: u64 = 0x6d61_726b << 32;
const CONVERT: u64 = 0x636f_6e76 << 32;

/// The cells that an action chooses from.
struct Candidates {
    cells: Cells,
    corner: Position,
    size: Size,
}

impl WorldState {
    /// Returns the number of cells that it changed.
    pub(super) fn act(&mut self, action: &Action) -> u32 {
        let (model, place) = (self.model().clone(), action.place());
        match *action {
            Action::Cull(Target::All, amount, _) => (0..model.species.len())
                .map(|species| self.act(&Action::Cull(Target::Series(species), amount, place)))
                .sum(),
            Action::Cull(Target::Series(series), amount, _) => {
                let candidates = self.candidates(Holding::Series(series), u8::MAX, place);
                let stream = self.stream_for(CULL + series as u64, self.counts()[series]);
                let culled = self.change_evenly(&candidates, amount, stream, |world, at| {
                    match series < model.species.len() {
                        true => world.place(at, Occupant::Empty),
                        false => world.set_plant(at, false),
                    }
                });
                self.other_totals[series].culled += u64::from(culled);
                culled
            }
            Action::Release(species, number, _) => {
                let candidates =
                    self.candidates(Holding::Nothing, model.open_habitats(species), place);
                let stream = self.stream_for(RELEASE + species as u64, self.counts()[species]);
                let released =
                    self.change_evenly(&candidates, Amount::Number(number), stream, |world, at| {
                        world.place(at, Occupant::Creature(species as u8))
                    });
                self.other_totals[species].released += u64::from(released);
                released
            }
            Action::Mark(species, amount, _) => {
                let candidates = self.candidates(Holding::Unmarked(species), u8::MAX, place);
                let stream = self.stream_for(MARK + species as u64, self.count(candidates.cells));
                self.change_evenly(&candidates, amount, stream, |world, at| {
                    world.set_state(at, CellState { is_marked: true, ..world.state(at) })
                })
            }
            Action::Convert { from, to, amount } => {
                let candidates = self.candidates(Holding::NoRock, u8::MAX, place);
                let stream = self.stream_for(CONVERT + from as u64, self.count(candidates.cells));
                self.change_evenly(&candidates, amount, stream, |world, at| {
                    if let Some(species) = world.set_habitat(at, to as u8) {
                        world.other_totals[species].culled += 1;
                    }
                })
            }
            Action::Set(..) => 0,
        }
    }

    /// A count is part of the name, so that two like actions in one turn draw different numbers.
    fn stream_for(&self, name: u64, count: u32) -> Stream {
        Stream::of_turn(self.conditions().seed, self.turn()).branch(name).branch(count.into())
    }

    fn candidates(&self, holding: Holding, habitats: u8, place: Place) -> Candidates {
        let everywhere = Candidates {
            cells: Cells { holding, habitats },
            corner: Position::new(0, 0),
            size: self.size(),
        };
        match place {
            Place::Anywhere => everywhere,
            Place::Habitat(habitat) => Candidates {
                cells: Cells { holding, habitats: habitats & 1 << habitat },
                ..everywhere
            },
            Place::Rectangle(corner, size) => Candidates { corner, size, ..everywhere },
        }
    }

    /// Changes an `amount` of the candidates, or all if they are too few, with every choice equally
    /// likely, and returns how many. A changed cell must no longer be a candidate.
    fn change_evenly(
        &mut self,
        candidates: &Candidates,
        amount: Amount,
        mut stream: Stream,
        change: impl Fn(&mut Self, Position),
    ) -> u32 {
        let Candidates { cells, corner, size } = *candidates;
        let on_grid = |at: Position| Position::new(corner.x + at.x, corner.y + at.y);
        let mut left = match size == self.size() {
            true => self.count(cells),
            false => {
                size.positions().filter(|&at| self.is_among(cells, on_grid(at))).count() as u32
            }
        };
        let changed = amount.rounded_to_nearest(left).min(left);
        let mut wanted = changed;
        if u64::from(wanted) * 4 < left.into() {
            // For a few, trying cells at random is quicker than visiting them all.
            while wanted > 0 {
                let [x, y] = [size.width, size.height].map(|side| stream.below(side.into()) as u32);
                let at = on_grid(Position::new(x, y));
                if self.is_among(cells, at) {
                    change(self, at);
                    wanted -= 1;
                }
            }
        }
        // This is selection sampling (Knuth's Algorithm S).
        for at in size.positions().map(on_grid) {
            if wanted == 0 {
                break;
            }
            if self.is_among(cells, at) {
                if stream.below(left.into()) < wanted.into() {
                    change(self, at);
                    wanted -= 1;
                }
                left -= 1;
            }
        }
        changed
    }
}
