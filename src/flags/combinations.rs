//! Crosses a design's rows with the values of `--vary`, and checks every world that they make.

use std::path::Path;

use anyhow::{Context, Result, bail};

use super::design::DesignFile;
use super::lands::names_a_file;
use super::world_flags::WorldFlags;
use super::world_setup::Sources;
use crate::machine::check_memory;
use crate::model::Preset;
use crate::simulation::Setup;
use crate::sweep::vary::{Vary, too_many};
use crate::sweep::{Combination, Design};
use crate::terminal::exit::Usage;
use crate::text::{clipped, display_path, printable};

/// About the most memory that a combination takes, with its summary and a stored plan's copy.
const BYTES_PER_COMBINATION: u64 = 5000;

pub struct Combinations<'a> {
    pub world: &'a WorldFlags,
    pub design: Option<(&'a Path, DesignFile)>,
    pub varies: &'a [Vary],
}

impl Combinations<'_> {
    /// The names of the settings that vary. The design's come first.
    pub fn names(&self) -> Vec<String> {
        let columns = self.design.iter().flat_map(|(_, design)| &design.names);
        columns.chain(self.varies.iter().map(|vary| &vary.name)).cloned().collect()
    }

    pub fn design(&self) -> Option<Design> {
        let (_, design) = self.design.as_ref()?;
        Some(Design { columns: design.names.len(), rows: design.rows.len() })
    }

    pub fn count(&self) -> Result<usize> {
        let rows = self.design().map_or(1, |design| design.rows);
        let count =
            self.varies.iter().fold(rows, |count, vary| count.saturating_mul(vary.values.len()));
        if count > crate::sweep::Plan::MOST_COMBINATIONS {
            bail!(Usage(format!("--vary: {}", too_many())));
        }
        Ok(count)
    }

    /// Makes every combination, with the setup that its runs start from.
    pub fn build(
        &self,
        turns: u64,
        sources: &mut Sources,
    ) -> Result<(Vec<Combination>, Vec<Setup>)> {
        let (count, names) = (self.count()?, self.names());
        self.check_names(&names)?;
        check_memory(count as u64 * BYTES_PER_COMBINATION)
            .context("cannot hold so many combinations; divide the sweep")?;
        let build = |index: usize| {
            let (line, values) = self.values(index, count);
            let mut choice = Choice { flags: self.world.clone(), settings: Vec::new() };
            let pairs = || names.iter().zip(&values);
            let applied = pairs().try_for_each(|(name, value)| choice.apply(name, value));
            let mut setup = applied
                .map_err(|fault| Usage(fault).into())
                .and_then(|()| choice.flags.setup_with(&choice.settings, sources));
            if let Some((path, design)) = &self.design {
                setup = setup.with_context(|| design.place_of_fault(path, line));
            } else if !values.is_empty() {
                let assignments = || pairs().map(|(name, value)| format!("{name}={value}"));
                setup = setup.with_context(|| {
                    format!("with {}", assignments().collect::<Vec<_>>().join(", "))
                });
            }
            let mut setup = setup?;
            if setup.first_turn() > turns {
                bail!(Usage(format!(
                    "--turns is the turn to run until, and the saved world is at turn {} already",
                    setup.first_turn()
                )));
            }
            let combination = Combination::new(values, &setup, choice.flags.start_label());
            if combination.start_checksum.is_none() {
                // The two models give the same worlds, so one copy is enough.
                setup.conditions.model = combination.model.clone();
            }
            Ok((combination, setup))
        };
        (0..count).map(build).collect()
    }

    fn check_names(&self, names: &[String]) -> Result<()> {
        let mut seen = std::collections::HashSet::new();
        let Some(name) = names.iter().find(|name| !seen.insert(*name)).map(|name| clipped(name))
        else {
            return Ok(());
        };
        bail!(Usage(match &self.design {
            Some((path, _)) => format!(
                "{name} is given twice; give it one column of {}, or one --vary",
                display_path(path)
            ),
            None =>
                format!("--vary {name}: {name} is given twice; list all its values in one --vary"),
        }))
    }

    /// The line of a combination's design row, if it has one, and its values. The last setting varies
    /// fastest.
    fn values(&self, index: usize, count: usize) -> (usize, Vec<String>) {
        let (mut block, mut line, mut values) = (count, 0, Vec::new());
        if let Some((_, design)) = &self.design {
            block /= design.rows.len();
            (line, values) = design.rows[index / block].clone();
        }
        for vary in self.varies {
            block /= vary.values.len();
            values.push(vary.values[index / block % vary.values.len()].clone());
        }
        (line, values)
    }
}

/// Where one combination's values go.
#[derive(Clone)]
struct Choice {
    flags: WorldFlags,
    settings: Vec<(String, String)>,
}

impl Choice {
    /// Gives a flag or a setting one of its values.
    fn apply(&mut self, name: &str, value: &str) -> Result<(), String> {
        let (flags, fault) =
            (&mut self.flags, |fault: &str| printable(&format!("{name}={value}: {fault}")));
        let was_given = match name {
            "map" => flags.map.replace(value.into()).is_some(),
            "load" => flags.load.replace(value.into()).is_some(),
            "land" if names_a_file(value) => flags.land.replace(value.into()).is_some(),
            "model" => flags.model.replace(value.into()).is_some(),
            "preset" => {
                flags.preset.replace(Preset::named(value).map_err(|text| fault(&text))?).is_some()
            }
            "engine" => flags.engine.replace(value.parse().map_err(fault)?).is_some(),
            // Those of `--event` happen in every combination.
            "event" => {
                flags.event.push(value.to_owned());
                false
            }
            _ => {
                self.settings.push((name.to_owned(), value.to_owned()));
                false
            }
        };
        if was_given {
            return Err(format!(
                "{name} is given twice; leave out --{name}, since the sweep varies it"
            ));
        }
        Ok(())
    }
}
