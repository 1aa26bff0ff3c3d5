//! Culls and releases. They work cell by cell, so they are the same on both engines.

use super::state::WorldState;
use crate::bits::Stream;
use crate::grid::Position;
use crate::model::{Amount, Occupant};

/// These name the random streams, apart from any that an engine uses.
const CULL: u64 = 0x6375_6c6c << 32;
const RELEASE: u64 = 0x7265_6c65 << 32;

/// Removes some of a series, and returns how many.
pub fn cull(world: &mut WorldState, series: usize, amount: Amount) -> u32 {
    let alive = world.counts()[series];
    let wanted = amount.rounded_to_nearest(alive).min(alive);
    let stream = stream_for(world, CULL, series);
    if series == world.model().species.len() {
        change_evenly(world, (wanted, alive), stream, WorldState::has_plant, |world, at| {
            world.set_plant(at, false)
        });
    } else {
        let is_one =
            |world: &WorldState, at| world.occupant(at) == Some(Occupant::Creature(series as u8));
        change_evenly(world, (wanted, alive), stream, is_one, |world, at| {
            world.place(at, Occupant::Empty)
        });
    }
    wanted
}

fn is_empty(world: &WorldState, at: Position) -> bool {
    world.occupant(at) == Some(Occupant::Empty)
}

/// Puts newborns in empty cells, and returns how many found room.
pub fn release(world: &mut WorldState, species: usize, number: u32) -> u32 {
    let room = world.empty_cells();
    let (wanted, stream) = (number.min(room), stream_for(world, RELEASE, species));
    change_evenly(world, (wanted, room), stream, is_empty, |world, at| {
        world.place(at, Occupant::Creature(species as u8))
    });
    wanted
}

/// The count is part of the name, so that two like actions in one turn draw different numbers.
fn stream_for(world: &WorldState, action: u64, series: usize) -> Stream {
    let stream = Stream::of_turn(world.conditions().seed, world.turn());
    stream.branch(action + series as u64).branch(world.counts()[series].into())
}

/// Changes `wanted` of the `candidates` cells that pass `is_candidate`, every choice being equally
/// likely. A changed cell must no longer be a candidate.
fn change_evenly(
    world: &mut WorldState,
    (mut wanted, mut candidates): (u32, u32),
    mut stream: Stream,
    is_candidate: impl Fn(&WorldState, Position) -> bool,
    change: impl Fn(&mut WorldState, Position),
) {
    let size = world.size();
    if u64::from(wanted) * 4 < candidates.into() {
        // For a few, trying cells at random is quicker than visiting them all.
        while wanted > 0 {
            let at = Position::new(
                stream.below(size.width.into()) as u32,
                stream.below(size.height.into()) as u32,
            );
            if is_candidate(world, at) {
                change(world, at);
                wanted -= 1;
            }
        }
    }
    // This is selection sampling (Knuth's Algorithm S).
    for at in size.positions() {
        if wanted == 0 {
            return;
        }
        if is_candidate(world, at) {
            if stream.below(candidates.into()) < wanted.into() {
                change(world, at);
                wanted -= 1;
            }
            candidates -= 1;
        }
    }
}
