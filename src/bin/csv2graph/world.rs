//! Which world a game's Table or Measures file holds, for the heading of its graph.

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::Path;

use greenfly::formats::information;

/// The game and the world in a name such as `Table3w2.csv` or `Measures3w2.csv`.
pub fn numbers(table: &Path) -> Option<(u64, u64)> {
    let name = table.file_stem()?.to_str()?;
    let (game, world) =
        name.strip_prefix("Table").or(name.strip_prefix("Measures"))?.split_once('w')?;
    Some((game.parse().ok()?, world.parse().ok()?))
}

/// The world's title, grid and seed, if its game's report is beside the Table.
pub fn description(table: &Path) -> Option<String> {
    let (game, world) = numbers(table)?;
    let path = table.with_file_name(format!("Information{game}.txt"));
    let report = BufReader::new(File::open(path.is_file().then_some(path)?).ok()?);
    information::description(report.lines().map_while(Result::ok), world)
}
