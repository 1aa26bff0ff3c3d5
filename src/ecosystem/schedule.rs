//! Shares the pieces of a turn among the threads, and changes no result.

use std::ops::Range;

use rayon::prelude::*;

use super::bands::Piece;
use super::engine::Engine;
use super::work::{Rows, Work};
use crate::bits::{Instructions, Stream};
use crate::model::Totals;

/// Plays a turn on the grid's `words`, and adds what happened to `totals`.
pub fn play_turn(
    engine: &Engine,
    words: &mut [u64],
    stream: Stream,
    threads: usize,
    instructions: Instructions,
    totals: &mut Totals,
) {
    let bands = &engine.bands;
    if bands.count == 1 {
        let rows = Rows { first: 0, upper: words, lower: &mut [] };
        return instructions.run(Work { engine, rows, pieces: &[(Piece::Whole, stream)], totals });
    }
    let cuts = bands.draw_cuts(stream);
    let band =
        |band: usize| (Piece::Band(cuts[band]..cuts[band + 1]), stream.branch(2 * band as u64));
    let seam = |band: usize| (Piece::Seam(cuts[band]), stream.branch(2 * band as u64 + 1));

    // Each thread has some bands in a row. It plays each seam between them as soon as it can,
    // while the rows are still in the cache.
    let threads = threads.clamp(1, bands.count);
    let share =
        |thread: usize| thread * bands.count / threads..(thread + 1) * bands.count / threads;
    let shares: Vec<Range<usize>> = (0..threads).map(share).collect();
    let inner = shares.iter().map(|share| {
        let later = share.clone().skip(1).flat_map(|later| [band(later), seam(later)]);
        (cuts[share.start], std::iter::once(band(share.start)).chain(later).collect())
    });
    play_together(engine, words, inner.collect(), instructions, totals);

    let outer =
        shares.iter().map(|share| (cuts[share.start] - bands.seam_rows(), vec![seam(share.start)]));
    play_together(engine, words, outer.collect(), instructions, totals);
}

/// Gives a thread to each list of pieces, with the rows from the one beside it up to the next
/// list's.
fn play_together(
    engine: &Engine,
    words: &mut [u64],
    mut lists: Vec<(usize, Vec<(Piece, Stream)>)>,
    instructions: Instructions,
    totals: &mut Totals,
) {
    let all_rows = engine.layout.down.places;
    let row_words = words.len() / all_rows;
    lists.iter_mut().for_each(|(first, _)| *first = engine.bands.real_row(*first) % all_rows);
    lists.sort_by_key(|(first, _)| *first);

    let (mut lower, mut rest) = words.split_at_mut(lists[0].0 * row_words);
    let mut sums = vec![Totals::default(); lists.len()];
    let mut works = Vec::new();
    for (&(first, ref pieces), totals) in lists.iter().zip(&mut sums).rev() {
        let upper;
        (rest, upper) = rest.split_at_mut((first - lists[0].0) * row_words);
        let rows = Rows { first, upper, lower: std::mem::take(&mut lower) };
        works.push(Work { engine, rows, pieces, totals });
    }
    if works.len() == 1 {
        // This starts no thread pool.
        works.into_iter().for_each(|work| instructions.run(work));
    } else {
        works.into_par_iter().for_each(|work| instructions.run(work));
    }
    for sum in sums {
        totals.iter_mut().zip(sum).for_each(|(total, tally)| *total += tally);
    }
}
