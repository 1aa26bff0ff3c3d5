//! Plays generations, working only where cells are changing.
//!
//! Each tile is kept for this generation and the one before. If neither a tile nor the cells next
//! to it differ from two generations ago, its next state is the older one that it already holds. So
//! still lifes, blinkers and empty space cost nothing. The same is true of the rows within a tile.

use std::ops::RangeInclusive;
use std::time::Instant;

use rayon::prelude::*;

use super::cells::{EMPTY, Tile, reserve_tiles};
use super::kernel::{self, Affected, Links, NEIGHBOURHOOD, Task};
use super::{Area, Cells, Edges, LifeError, Point, Rule, out_of_memory};
use crate::machine::{check_memory, reserve, with_threads_awake};

/// With fewer tiles than this to play, a thread costs more than it saves.
const FEWEST_THREAD_TILES: usize = 400;

/// Empty tiles are dropped when the number of tiles has doubled. The number of new tiles that it
/// takes is kept within this range.
const CLEANUP_AFTER: RangeInclusive<usize> = 256..=100_000;

/// Reading the clock takes as long as playing a tile.
const TILES_BETWEEN_CLOCK_READS: usize = 2000;

/// The bit for the middle tile in a set of [`NEIGHBOURHOOD`] directions.
const ITSELF: u16 = 1 << 4;

pub struct Board {
    pub generation: u64,
    rule: Rule,
    edges: Edges,
    cells: Cells,
    older: Vec<Tile>,
    links: Vec<Links>,
    /// The tiles to play next. `due_rows` has the rows to play of each tile, and is 0 for the tiles
    /// that are not in this list.
    active: Vec<u32>,
    due_rows: Vec<u64>,
    /// The number of generations for which every tile must be played, because cells were edited and
    /// `older` is out of date.
    full_steps_left: u8,
    /// The number of tiles at which to drop those that have emptied.
    cleanup_at: usize,
}

impl Board {
    /// Makes a board of these cells, which must all be on it. Cells on a frame die.
    pub fn new(mut cells: Cells, rule: Rule, edges: Edges) -> Self {
        if let Edges::Frame(_) = edges {
            for (&place, tile) in cells.places.iter().zip(&mut cells.tiles).skip(1) {
                let Links { columns, rows, .. } = edges.links_at(place);
                (0..64).for_each(|y| tile.0[y] &= if rows >> y & 1 == 1 { columns } else { 0 });
            }
        }
        let cleanup_at = cells.tiles.len()
            + (cells.tiles.len() + CLEANUP_AFTER.start()).min(*CLEANUP_AFTER.end());
        Self {
            generation: 0,
            rule,
            edges,
            cells,
            older: Vec::new(),
            links: Vec::new(),
            active: Vec::new(),
            due_rows: Vec::new(),
            full_steps_left: 2,
            cleanup_at,
        }
    }

    pub fn rule(&self) -> Rule {
        self.rule
    }

    pub fn edges(&self) -> Edges {
        self.edges
    }

    pub fn cells(&self) -> &Cells {
        &self.cells
    }

    /// Returns the whole board, or the part of a plane that has life.
    pub fn area(&self) -> Area {
        self.edges.area_around(|| self.cells.bounds())
    }

    pub fn at(self, generation: u64) -> Self {
        Self { generation, ..self }
    }

    /// Makes a board with the same rule and edges, and other cells.
    pub fn with_cells(&self, cells: Cells, generation: u64) -> Self {
        Self::new(cells, self.rule, self.edges).at(generation)
    }

    /// Sets a cell, unless no cell can live there.
    pub fn set(&mut self, point: Point, alive: bool) -> Result<(), LifeError> {
        self.full_steps_left = 2;
        if self.edges.living_area().is_none_or(|area| area.contains(point)) {
            self.cells.set(point, alive)
        } else {
            Ok(())
        }
    }

    /// Plays that many generations, or as many as fit before the deadline.
    pub fn advance(
        &mut self,
        generations: u64,
        threads: usize,
        deadline: Option<Instant>,
    ) -> Result<(), LifeError> {
        let useful = threads.min(self.cells.tiles.len() / FEWEST_THREAD_TILES);
        with_threads_awake(useful, || self.play(generations, threads, deadline))
    }

    fn play(
        &mut self,
        generations: u64,
        threads: usize,
        deadline: Option<Instant>,
    ) -> Result<(), LifeError> {
        let end = self.generation.saturating_add(generations);
        let mut work = 0;
        while self.generation < end {
            if self.full_steps_left == 0 && self.active.is_empty() {
                self.generation += (end - self.generation) & !1;
                if self.generation == end {
                    break;
                }
            }
            work += 1 + self.step(threads).inspect_err(|_| self.full_steps_left = 2)?;
            if work > TILES_BETWEEN_CLOCK_READS {
                work = 0;
                if deadline.is_some_and(|deadline| Instant::now() >= deadline) {
                    break;
                }
            }
        }
        Ok(())
    }

    /// Plays one generation, and returns the number of tiles played.
    fn step(&mut self, threads: usize) -> Result<usize, LifeError> {
        if self.cells.tiles.len() > self.cleanup_at {
            self.drop_empty_tiles()?;
        }
        if self.full_steps_left > 0 {
            self.full_steps_left -= 1;
            self.link_new_tiles()?;
            for number in 1..self.cells.tiles.len() {
                let cells = &self.cells.tiles[number].0;
                let columns = cells.iter().fold(0, |all, row| all | row);
                let affected = self.links[number].affected(cells, u64::MAX, columns);
                self.schedule(
                    number,
                    Affected { directions: affected.directions | ITSELF, ..affected },
                )?;
            }
        }
        let threads = threads.min(self.active.len() / FEWEST_THREAD_TILES);
        if threads > 1 {
            self.active.sort_unstable();
        }
        let task_bytes = self.active.len() * (size_of::<Task>() + size_of::<Affected>());
        check_memory(task_bytes as u64).map_err(out_of_memory)?;
        let task = |number: u32| Task {
            number,
            rows: std::mem::take(&mut self.due_rows[number as usize]),
        };
        let tasks: Vec<Task> = self.active.drain(..).map(task).collect();
        let all_affected = self.play_tasks(&tasks, threads);
        std::mem::swap(&mut self.cells.tiles, &mut self.older);
        self.generation += 1;
        if tasks.len() * 4 > self.links.len() {
            self.schedule_many(&tasks, &all_affected)?;
        } else {
            for (task, affected) in tasks.iter().zip(all_affected) {
                self.schedule(task.number as usize, affected)?;
            }
        }
        Ok(tasks.len())
    }

    /// Plays the tasks. With several threads, they must be in order of tile number.
    fn play_tasks(&mut self, tasks: &[Task], threads: usize) -> Vec<Affected> {
        let mut all_affected = vec![Affected::default(); tasks.len()];
        let (rule, current, links) = (self.rule, &self.cells.tiles, &self.links);
        if threads < 2 {
            kernel::play(rule, current, links, tasks, (0, &mut self.older), &mut all_affected);
            return all_affected;
        }
        let (share, mut rest, mut first) = (tasks.len().div_ceil(threads), &mut self.older[..], 0);
        let mut pieces = Vec::new();
        for (tasks, all_affected) in tasks.chunks(share).zip(all_affected.chunks_mut(share)) {
            let end = tasks[tasks.len() - 1].number as usize + 1;
            let (tiles, after) = std::mem::take(&mut rest).split_at_mut(end - first);
            pieces.push((tasks, (first, tiles), all_affected));
            (rest, first) = (after, end);
        }
        pieces.into_par_iter().for_each(|(tasks, older, all_affected)| {
            kernel::play(rule, current, links, tasks, older, all_affected)
        });
        all_affected
    }

    /// Does what [`Board::schedule`] does, faster when most of the board is active: it marks rows
    /// without branching, and then lists the tiles in memory order.
    fn schedule_many(
        &mut self,
        tasks: &[Task],
        all_affected: &[Affected],
    ) -> Result<(), LifeError> {
        for (task, &affected) in tasks.iter().zip(all_affected) {
            let links = &self.links[task.number as usize];
            let rows = links.rows_that_see(affected.rows);
            for (direction, other) in links.tiles.into_iter().enumerate() {
                let sees = u64::from(affected.directions >> direction & 1).wrapping_neg();
                self.due_rows[other as usize] |= rows[direction / 3] & sees;
            }
            if std::mem::take(&mut self.due_rows[0]) != 0 {
                self.schedule(task.number as usize, affected)?;
            }
        }
        self.active.clear();
        let due = (0..).zip(&self.due_rows).filter(|(_, rows)| **rows != 0);
        self.active.extend(due.map(|(number, _)| number));
        Ok(())
    }

    /// Schedules the affected tiles for the next generation, and makes those that are missing.
    #[inline]
    fn schedule(&mut self, number: usize, affected: Affected) -> Result<(), LifeError> {
        let (mut directions, rows) =
            (affected.directions, self.links[number].rows_that_see(affected.rows));
        while directions != 0 {
            let direction = directions.trailing_zeros() as usize;
            directions &= directions - 1;
            let mut other = self.links[number].tiles[direction] as usize;
            if other == 0 {
                let Some(place) =
                    self.edges.neighbour(self.cells.places[number], NEIGHBOURHOOD[direction])
                else {
                    continue;
                };
                other = self.cells.tile_at(place)?;
                self.link_new_tiles()?;
            }
            if self.due_rows[other] == 0 {
                self.active.push(other as u32);
            }
            self.due_rows[other] |= rows[direction / 3];
        }
        Ok(())
    }

    fn link_new_tiles(&mut self) -> Result<(), LifeError> {
        let count = self.cells.tiles.len();
        let (new, idle) = (count - self.links.len(), count.saturating_sub(self.active.len()));
        reserve_tiles(&mut self.older, new)?;
        reserve(&mut self.links, new)
            .and_then(|()| reserve(&mut self.due_rows, new))
            .and_then(|()| reserve(&mut self.active, idle))
            .map_err(out_of_memory)?;
        self.older.resize(count, EMPTY);
        self.due_rows.resize(count, 0);
        if self.links.is_empty() {
            self.links.push(Edges::None.links_at((0, 0)));
        }
        for number in self.links.len()..count {
            let place = self.cells.places[number];
            self.links.push(self.edges.links_at(place));
            for (direction, &step) in NEIGHBOURHOOD.iter().enumerate() {
                let other = self
                    .edges
                    .neighbour(place, step)
                    .and_then(|place| self.cells.numbers.get(&place));
                // A tile with a higher number makes the link when the loop reaches it.
                if let Some(&other) = other.filter(|&&other| other as usize <= number) {
                    self.links[number].tiles[direction] = other;
                    self.links[other as usize].tiles[8 - direction] = number as u32;
                }
            }
        }
        Ok(())
    }

    /// Drops the empty tiles that gliders leave behind.
    fn drop_empty_tiles(&mut self) -> Result<(), LifeError> {
        let mut kept = Cells::default();
        for (&place, tile) in
            self.cells.places.iter().zip(&self.cells.tiles).filter(|(_, tile)| **tile != EMPTY)
        {
            let number = kept.tile_at(place)?;
            kept.tiles[number] = *tile;
        }
        // Leave room for twice the active tiles, so that scheduling a sparse pattern again does not
        // start another cleanup.
        let cleanup_at = self.active.len() * 2;
        *self = self.with_cells(kept, self.generation);
        self.cleanup_at += cleanup_at;
        Ok(())
    }
}
