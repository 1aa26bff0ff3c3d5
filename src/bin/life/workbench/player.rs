//! Plays a universe on the engine that was asked for, or on whichever is faster.

use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow};

use super::chooser::Chooser;
use greenfly::life::{Edges, HashLife, LifeError, Universe};
use greenfly::text::with_commas;

/// The most memory for HashLife's squares, unless the user says otherwise.
pub const HASHLIFE_MEGABYTES: u64 = 2000;

/// HashLife's steps start at 2 to this power, and double. That gives early results to show and to
/// time, and costs little, since each step finds the smaller squares already played.
const FIRST_STEP: u32 = 3;
/// For fewer generations than this, a trial of HashLife cannot pay.
const FEWEST_TRIAL_GENERATIONS: u64 = 32;
/// The tiles play this many generations before they are measured, as they start with every tile.
const SETTLING_GENERATIONS: u64 = 3;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Engine {
    Tiles,
    HashLife,
}

pub struct Player {
    asked_for: Option<Engine>,
    /// The engine that is left, once the pattern has outgrown the other.
    last_resort: Option<Engine>,
    threads: usize,
    megabytes: u64,
    hashlife: Option<HashLife>,
    highest_step: u32,
    chooser: Chooser,
}

fn within(seconds: f64, deadline: Instant) -> Instant {
    deadline.min(Instant::now() + Duration::from_secs_f64(seconds.clamp(0.0, 3600.0)))
}

impl Player {
    pub fn new(asked_for: Option<Engine>, threads: usize, megabytes: u64) -> Self {
        Self {
            asked_for,
            last_resort: None,
            threads,
            megabytes,
            hashlife: None,
            highest_step: FIRST_STEP,
            chooser: Chooser::default(),
        }
    }

    /// Forgets the engines' times, as the pattern has been changed.
    pub fn start_afresh(&mut self) {
        let hashlife = self.hashlife.take();
        *self = Self { hashlife, ..Self::new(self.asked_for, self.threads, self.megabytes) };
    }

    /// Plays that many generations, or as many as fit before the deadline. That may be none, but
    /// the work is not lost. After an error, the universe is at the last generation played.
    pub fn advance(
        &mut self,
        universe: &mut Universe,
        generations: u64,
        deadline: Instant,
    ) -> Result<()> {
        let end = universe.generation().saturating_add(generations);
        while let left @ 1.. = end - universe.generation() {
            let for_edges = (universe.edges() != Edges::None).then_some(Engine::Tiles);
            match for_edges.or(self.asked_for).or(self.last_resort) {
                Some(Engine::Tiles) => {
                    universe.make_tiles()?.advance(left, self.threads, Some(deadline))?
                }
                Some(Engine::HashLife) => self.play_hashlife(universe, left, deadline)?,
                None if matches!(universe, Universe::Tiles(_)) => {
                    self.take_tiles_turn(universe, left, deadline)?
                }
                None => self.take_hashlife_turn(universe, left, deadline)?,
            }
            if Instant::now() >= deadline {
                break;
            }
        }
        Ok(())
    }

    fn take_tiles_turn(
        &mut self,
        universe: &mut Universe,
        left: u64,
        deadline: Instant,
    ) -> Result<()> {
        let board = universe.make_tiles()?;
        let is_trial_due = left >= FEWEST_TRIAL_GENERATIONS
            && self.chooser.is_trial_due(board.cells().tile_count() as f64, left);
        let count = if is_trial_due { left % self.chooser.round_number() } else { left };
        if count > 0 {
            let (start, first) = (Instant::now(), board.generation);
            let played = board.advance(
                count,
                self.threads,
                Some(within(self.chooser.tile_slice(), deadline)),
            );
            self.chooser.tiles_played(board.generation - first, start.elapsed().as_secs_f64());
            self.last_resort = played.is_err().then_some(Engine::HashLife);
            return Ok(());
        }
        let start = Instant::now();
        match universe.make_tree() {
            Ok(tree) => {
                self.chooser.price(tree.tiles() as f64);
                self.chooser.hashlife_played(0, 0.0, start.elapsed().as_secs_f64());
            }
            Err(_) => self.last_resort = Some(Engine::Tiles),
        }
        Ok(())
    }

    fn take_hashlife_turn(
        &mut self,
        universe: &mut Universe,
        left: u64,
        deadline: Instant,
    ) -> Result<()> {
        let tree = universe.tree()?;
        let (tiles, mut turn) = (tree.tiles() as f64, f64::INFINITY);
        if tree.fits_in_tiles() {
            if self.chooser.time_until_measure(tiles) <= 0.0 {
                self.measure_tiles(universe, tiles);
            }
            turn = self.chooser.time_for_step(1 << self.step_for(left), tiles, left);
            if turn <= 0.0 && universe.make_tiles().is_ok() {
                // A step that is broken off is wasted, so the next trial starts with shorter ones.
                self.highest_step = self.step_for(left).saturating_sub(2).max(FIRST_STEP);
                return Ok(());
            }
            turn = turn.min(self.chooser.time_until_measure(tiles));
        }
        let (start, first) = (Instant::now(), universe.generation());
        let played = self.play_hashlife(universe, left, within(turn, deadline));
        let generations = universe.generation() - first;
        self.chooser.hashlife_played(generations, tiles, start.elapsed().as_secs_f64());
        let lacks_memory = |error: &anyhow::Error| error.downcast_ref() != Some(&LifeError::TooFar);
        if played.as_ref().is_err_and(lacks_memory) && universe.make_tiles().is_ok() {
            self.last_resort = Some(Engine::Tiles);
            return Ok(());
        }
        played
    }

    /// Times the tiles on a copy, which leaves HashLife in the middle of its step.
    fn measure_tiles(&mut self, universe: &Universe, tiles: f64) {
        let measure = || -> Result<(u64, f64), LifeError> {
            let mut copy = universe.try_clone()?;
            let board = copy.make_tiles()?;
            board.generation = 0;
            board.advance(SETTLING_GENERATIONS, self.threads, None)?;
            let start = Instant::now();
            board.advance(u64::MAX, self.threads, Some(start))?;
            Ok((board.generation - SETTLING_GENERATIONS, start.elapsed().as_secs_f64()))
        };
        // If the tiles cannot play the pattern, they count as far too slow.
        let (generations, time) = measure().unwrap_or((1, 1e6));
        self.chooser.tiles_measured(generations, time);
        self.chooser.price(tiles);
    }

    /// Returns the next step, as a power of two. The low binary digits of `left` are played first,
    /// so that the steps never have to shrink again.
    fn step_for(&self, left: u64) -> u32 {
        left.trailing_zeros().min(self.highest_step)
    }

    /// Plays one step, or a part of one.
    fn play_hashlife(
        &mut self,
        universe: &mut Universe,
        left: u64,
        deadline: Instant,
    ) -> Result<()> {
        let (rule, step) = (universe.rule(), self.step_for(left));
        let hashlife = self.hashlife.take().filter(|hashlife| hashlife.rule() == rule);
        let mut hashlife =
            hashlife.unwrap_or_else(|| HashLife::new(rule, self.megabytes * 1_000_000));
        let mut play = || {
            hashlife.load(&universe.make_tree()?)?;
            if hashlife.step(step, Some(deadline))? {
                let generation = universe.generation() + (1 << step);
                *universe = Universe::Tree { tree: hashlife.tree()?, rule, generation };
                self.highest_step = self.highest_step.max(step + 1);
            }
            Ok(())
        };
        match play() {
            Ok(()) => self.hashlife = Some(hashlife),
            // A shorter step has less to hold at once.
            Err(LifeError::OutOfMemory) if step > 0 => self.highest_step = step / 2,
            Err(error @ LifeError::OutOfMemory) => {
                let limit = with_commas(self.megabytes);
                return Err(error).with_context(|| format!("HashLife may use up to {limit} MB"));
            }
            Err(error) => return Err(anyhow!(error)),
        }
        Ok(())
    }
}
