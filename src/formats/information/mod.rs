//! The Information report: a section a world, of aligned `Label: value` lines.

mod changes;
mod describe;
mod replay;
mod totals;

use std::fmt;

pub use describe::WorldPaths;
pub use replay::StartFiles;

use crate::text::clipped;

const LABEL_WIDTH: usize = 22;

/// Labels, with their values.
type Lines = Vec<(String, String)>;

fn line(label: impl ToString, value: impl ToString) -> (String, String) {
    (label.to_string(), value.to_string())
}

#[derive(Clone, Debug)]
pub struct Section {
    world: usize,
    /// Blank lines set them apart.
    groups: Vec<Lines>,
}

impl Section {
    /// The value of the first line with this label.
    pub fn value(&self, label: &str) -> Option<&str> {
        self.groups.iter().flatten().find(|line| line.0 == label).map(|line| &*line.1)
    }
}

impl fmt::Display for Section {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let title = format!("World {}", self.world);
        write!(f, "{title}\n{}", "-".repeat(title.len()))?;
        let labels = self.groups.iter().flatten().map(|(label, _)| label.chars().count() + 2);
        let width = labels.fold(LABEL_WIDTH, usize::max);
        for group in &self.groups {
            writeln!(f)?;
            for (label, value) in group {
                writeln!(f, "{:width$}{value}", format!("{label}: "))?;
            }
        }
        Ok(())
    }
}

pub fn report(game: u64, sections: &[Section]) -> String {
    let heading = format!(
        "Greenflies and ladybirds, game {game} (greenfly {})\n\
         Turn 0 is the starting grid, and counts in the averages.\n",
        env!("CARGO_PKG_VERSION")
    );
    sections.iter().fold(heading, |report, section| report + "\n\n" + &section.to_string())
}

/// A world's title, grid and seed from the lines of a report, for the heading of its graph.
pub fn description(lines: impl Iterator<Item = String>, world: u64) -> Option<String> {
    let heading = format!("World {world}");
    let section = lines.skip_while(|line| *line != heading);
    let part = |line: String| match line.split_once(':')? {
        ("Title", title) => Some(clipped(title.trim())),
        ("Grid", size) => Some(format!("{} grid", clipped(size.split_whitespace().next()?))),
        ("Seed", seed) => Some(format!("seed {}", clipped(seed.trim()))),
        _ => None,
    };
    let settings = section.take_while(|line| !line.is_empty());
    settings.filter_map(part).reduce(|all, next| all + ", " + &next)
}
