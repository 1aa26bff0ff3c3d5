//! Reads a run's result as formats 1 and 2 kept it, with its fields known only by their order.

use crate::formats::binary::Reader;
use crate::sweep::plan::Plan;
use crate::sweep::result::RunResult;

/// This follows the fields of format 1, whose entries end without it.
const CYCLE_METHOD: u8 = 2;
/// It stands in place of a species' index.
const SEVERAL_SPECIES: u8 = u8::MAX;

/// The plan says how many series the run has, and whether it has a burn-in and rows.
pub fn decode(bytes: &[u8], plan: &Plan) -> Option<RunResult> {
    let mut input = Reader::new(bytes);
    let (run, turns) = (input.number()?, input.number::<u32>()?);
    let model = plan.model_of(run);
    let width = model.series_count() as u64;
    let (last, sums): (Vec<u32>, Vec<u64>) =
        (input.list(width, Reader::number)?, input.list(width, Reader::number)?);
    let mut extinct_turn = input.number::<u32>()?.checked_sub(1);
    let cycle = Some([input.number::<u64>()? as i64, input.number::<u64>()? as i64])
        .filter(|cycle| cycle[0] > 0);
    let trace_length = input.number::<u64>()?.checked_mul(width)?;
    let trace = input.list(trace_length, Reader::number)?;
    let has_old_cycle = input.number() != Some(CYCLE_METHOD);
    let burn_in_sums = input.list(if plan.burn_in > 0 { width } else { 0 }, Reader::number)?;
    let rows = input.list(plan.series_rows(turns.into()) * width, Reader::number)?;

    // The counts cannot show that a species was there before a cull at turn 0, so format 2 names it.
    let culled_at_start = input.number::<u8>();
    if extinct_turn == Some(0) && culled_at_start.is_none() {
        // Format 1 had a species that was never there die out at turn 0.
        extinct_turn = Some(turns);
    }
    let has_died_out = |species: usize| match culled_at_start {
        Some(SEVERAL_SPECIES) => last[species] == 0,
        Some(only) => species == usize::from(only),
        None => last[species] == 0 && sums[species] > 0,
    };
    // Only the first extinction's turn was kept.
    let extinct_turns = (0..model.species.len())
        .map(|species| extinct_turn.filter(|_| has_died_out(species)))
        .collect();
    Some(RunResult {
        run,
        turns,
        last,
        sums,
        burn_in_sums,
        extinct_turns,
        cycle,
        has_old_cycle,
        trace,
        rows,
        measures: Vec::new(),
    })
}
