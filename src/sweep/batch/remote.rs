//! Plays the runs that a folder still lacks, on a cluster. A piece is a stretch of the journal.

use std::collections::HashMap;
use std::sync::Arc;

use anyhow::{Context, Result, anyhow};
use serde::{Deserialize, Serialize};

use super::folder::Folder;
use super::journal;
use super::lands::{Lands, StoredLand};
use super::plan_file::StoredWorlds;
use super::record::Layout;
use crate::formats::world_file;
use crate::machine::cluster::{Cluster, DAMAGED};
use crate::machine::signals::{StopFlag, Stopped};
use crate::model::{Map, Model};
use crate::simulation::{Conditions, Setup, WorldFile};
use crate::sweep::plan::{Combination, Plan, RunSpec};
use crate::sweep::play::Run;

/// This is about a second's work: long beside Dask's cost for a task, and little to lose.
const CELL_TURNS_IN_PIECE: u64 = 2_000_000_000;
const MOST_RUNS_IN_PIECE: u64 = 20_000;
/// A smaller world's turn takes as long as that of one with this many cells.
const FEWEST_CELLS: u64 = 640;

/// All the pieces share these files, which go whole because workers share no disk with the leader.
#[derive(Serialize, Deserialize)]
struct SharedFiles {
    /// Each is kept under the checksum that the combinations have for it.
    starts: HashMap<u32, Start>,
    lands: Vec<StoredLand>,
}

#[derive(Serialize, Deserialize)]
enum Start {
    Map(Vec<u8>),
    Saved(Vec<u8>),
}

/// A piece carries only its own combinations, so its cost does not grow with the plan.
#[derive(Serialize, Deserialize)]
struct Piece {
    worlds: StoredWorlds,
    /// The plan's measures, which decide the fields of the records that are sent back.
    measures: Vec<String>,
    /// Each run comes with the index of its combination in `worlds`.
    runs: Vec<(RunSpec, usize)>,
}

/// Does what [`super::run_remaining`] does, on Dask's workers.
pub fn run_on_cluster(
    folder: &mut Folder,
    (plan, setups): (&Plan, &[Setup]),
    threads: Option<usize>,
    stop: &StopFlag,
    progress: impl Fn(u64),
) -> Result<()> {
    let shard = folder.shard;
    let (done, length) = (folder.finished_runs, shard.length(plan));
    if done == length {
        return Ok(());
    }
    let mut run = || {
        let lands = Lands::of(&plan.combinations);
        let mut cluster =
            Cluster::connect(&encode_start_files(plan, setups, &lands)?, threads, stop)?;
        let cells = setups.iter().map(|setup| setup.model().size.cells().max(FEWEST_CELLS));
        let work = cells.sum::<u64>() / setups.len() as u64 * (plan.turns + 1);
        let even_share = (length - done).div_ceil(cluster.most_at_once as u64);
        let piece = (CELL_TURNS_IN_PIECE / work).clamp(1, even_share.min(MOST_RUNS_IN_PIECE));
        let mut runs = shard.runs(plan).skip(done as usize).peekable();
        let pieces = std::iter::from_fn(|| {
            runs.peek()?;
            postcard::to_stdvec(&Piece::new(plan, &lands, runs.by_ref().take(piece as usize))).ok()
        });
        cluster.map(pieces, |entries| {
            folder.append(entries, length.min(folder.finished_runs + piece))?;
            progress(folder.finished_runs);
            Ok(())
        })
    };
    run().or_else(|error: anyhow::Error| match error.is::<Stopped>() {
        true => Ok(()),
        false => Err(anyhow!("{error:#}. The same command goes on with the runs that are left")),
    })
}

impl Piece {
    fn new(plan: &Plan, lands: &Lands, runs: impl Iterator<Item = u64>) -> Self {
        let (mut combinations, mut places) = (Vec::new(), HashMap::new());
        let with_place = |run: u64| {
            let place = places.entry(plan.combination_of(run)).or_insert_with_key(|&index| {
                combinations.push(&plan.combinations[index]);
                combinations.len() - 1
            });
            (plan.spec_of(run), *place)
        };
        let runs = runs.map(with_place).collect();
        Self {
            worlds: StoredWorlds::new(combinations, lands),
            measures: plan.measures.clone(),
            runs,
        }
    }
}

/// Does a worker's part, and returns the journal's entries for a piece's runs.
pub fn play_piece(start_files: &[u8], piece: &[u8]) -> Result<Vec<u8>> {
    let Piece { worlds, measures, runs } = postcard::from_bytes(piece).context(DAMAGED)?;
    let setups = decode_setups(start_files, worlds).context(DAMAGED)?;
    let (layout, mut entries) = (Layout::current(&measures), Vec::new());
    for (spec, place) in runs {
        let setup = setups.get(place).context(DAMAGED)?;
        let result = Run::start(spec, setup, &measures)?.advance(&|| false)?;
        entries.extend(result.iter().flat_map(|result| journal::entry(&layout, result)));
    }
    Ok(entries)
}

fn encode_start_files(plan: &Plan, setups: &[Setup], lands: &Lands) -> Result<Vec<u8>> {
    let mut files = HashMap::new();
    for (combination, setup) in plan.combinations.iter().zip(setups) {
        let Some(checksum) = combination.start_checksum.filter(|sum| !files.contains_key(sum))
        else {
            continue;
        };
        let file = match (&setup.saved, &setup.model().map) {
            (Some(file), _) => {
                let mut bytes = Vec::new();
                world_file::write(&mut bytes, &file.world)?;
                Start::Saved(bytes)
            }
            (None, map) => {
                Start::Map(map.as_ref().map(|map| map.codes().collect()).unwrap_or_default())
            }
        };
        files.insert(checksum, file);
    }
    Ok(postcard::to_stdvec(&SharedFiles { starts: files, lands: lands.stored()? })?)
}

fn decode_setups(start_files: &[u8], worlds: StoredWorlds) -> Result<Vec<Setup>> {
    let SharedFiles { starts: start_files, lands } = postcard::from_bytes(start_files)?;
    let (mut maps, mut saved) = (HashMap::new(), HashMap::new());
    for (&checksum, file) in &start_files {
        if let Start::Saved(bytes) = file {
            let (world, _) = world_file::read(&bytes[..])?;
            saved.insert(checksum, Arc::new(WorldFile { world, name: String::new(), checksum }));
        }
    }
    let setup = |combination: Combination| {
        let (checksum, mut model) = (combination.start_checksum, Model::clone(&combination.model));
        if let Some(Start::Map(codes)) = checksum.and_then(|sum| start_files.get(&sum)) {
            // Two maps of different shapes can have the same cells.
            let map = maps
                .entry((checksum, model.size))
                .or_insert_with(|| Arc::new(Map::new(model.size, codes.clone())));
            model.map = Some(map.clone());
        }
        let conditions = Conditions { model: model.into(), seed: 0, engine: combination.engine };
        Setup { conditions, saved: checksum.and_then(|sum| saved.get(&sum)).cloned() }
    };
    Ok(worlds.restore(&StoredLand::restore_all(lands)?)?.into_iter().map(setup).collect())
}
