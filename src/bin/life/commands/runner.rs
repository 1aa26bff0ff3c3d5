//! Plays the generations of `life run`, here or on a cluster.

use std::time::{Duration, Instant};

use anyhow::{Context, Result};

use super::board_flags::board_size;
use crate::workbench::{Player, RemotePlayer};
use greenfly::life::{Area, Universe};
use greenfly::machine::cluster;
use greenfly::machine::signals::StopFlag;
use greenfly::terminal::exit::Usage;
use greenfly::terminal::progress;
use greenfly::text::with_commas;

/// How long to play between checks for a signal.
const TIME_SLICE: Duration = Duration::from_millis(80);

/// The environment variable in which the cluster's driver passes its `--chunks`.
const CHUNKS: &str = "GREENFLY_CLUSTER_CHUNKS";

/// Plays the generations. It fails on a signal, so that no file is written for a generation that
/// was not asked for.
pub struct Runner {
    generations: u64,
    player: Player,
    remote: Option<RemotePlayer>,
    stop: StopFlag,
}

impl Runner {
    /// `threads` limits how many pieces a cluster's workers play at once.
    pub fn new(
        universe: &mut Universe,
        generations: u64,
        player: Player,
        threads: Option<usize>,
    ) -> Result<Self> {
        let (stop, mut remote) = (StopFlag::watch()?, None);
        if cluster::is_leader() {
            let chunk = board_size(&std::env::var(CHUNKS).unwrap_or_default());
            let chunk = chunk.map_err(|fault| Usage(format!("--chunks: {fault}")))?;
            remote = Some(RemotePlayer::connect(universe.make_tiles()?, chunk, threads, &stop)?);
        }
        Ok(Self { generations, player, remote, stop })
    }

    pub fn run(&mut self, universe: &mut Universe) -> Result<()> {
        let bar = progress::bar(self.generations, "generations");
        while universe.generation() < self.generations {
            self.advance(universe, self.generations - universe.generation())?;
            bar.set_position(universe.generation());
        }
        Ok(())
    }

    pub fn each_generation(
        &mut self,
        universe: &mut Universe,
        mut visit: impl FnMut(&Universe) -> Result<()>,
    ) -> Result<()> {
        let bar = progress::bar(self.generations, "generations");
        visit(universe)?;
        for generation in 1..=self.generations {
            while universe.generation() < generation {
                self.advance(universe, 1)?;
            }
            visit(universe)?;
            bar.inc(1);
        }
        Ok(())
    }

    /// Returns an area that holds every generation. To find it, a plane is played once beforehand.
    pub fn area_ever_used(&mut self, universe: &Universe) -> Result<Area> {
        let mut area = universe.area();
        if universe.edges().size().is_none() {
            self.each_generation(&mut universe.try_clone()?, |universe| {
                area = universe.bounds().map_or(area, |bounds| area.union(bounds));
                Ok(())
            })?;
        }
        Ok(area)
    }

    /// Plays for one slice of time, and at most `most` generations.
    fn advance(&mut self, universe: &mut Universe, most: u64) -> Result<()> {
        self.stop.check()?;
        let played = match &mut self.remote {
            Some(remote) => remote.advance(universe.make_tiles()?, most),
            None => self.player.advance(universe, most, Instant::now() + TIME_SLICE),
        };
        played.with_context(|| format!("at generation {}", with_commas(universe.generation())))
    }
}
