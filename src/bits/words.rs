//! Storage that can be read as words or as any kind of vector.

use std::cell::Cell;

use bytemuck::{Pod, Zeroable};

use super::vector::Bits;

pub const WORDS_IN_LINE: usize = 8;

/// The unit of storage, which is aligned for any vector.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct CacheLine([u64; WORDS_IN_LINE]);

/// Views aligned words as vectors. They are in `Cell`s because a site can be its own neighbour, and
/// so be borrowed twice.
#[inline(always)]
pub fn vectors<B: Bits>(words: &mut [u64]) -> &[Cell<B>] {
    // An empty slice may not be aligned.
    if words.is_empty() {
        return &[];
    }
    Cell::from_mut(bytemuck::cast_slice_mut(words)).as_slice_of_cells()
}
