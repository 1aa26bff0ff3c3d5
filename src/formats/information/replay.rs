//! The command that plays a world again, and the files that it starts from.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::formats::{map, world_file};
use crate::simulation::{EngineKind, WorldLog};
use crate::text::CommandLine;

/// A replay starts from copies, because the user's own files may change.
#[derive(Clone, Debug, Default)]
pub struct StartFiles {
    pub world: Option<PathBuf>,
    pub model: Option<PathBuf>,
    pub map: Option<PathBuf>,
}

impl StartFiles {
    /// The files that a world needs. `path_for` is given an extension.
    pub fn needed_by(log: &WorldLog, path_for: impl Fn(&str) -> PathBuf) -> Self {
        let model = &log.start.model;
        // Beside `--map`, the flags could not scatter a species that the map leaves out.
        let is_mixed = model.map.as_ref().is_some_and(|map| map.has_creatures())
            && model.scattered().iter().any(|&count| count > 0);
        if log.origin.is_some() || !model.fits_in_a_file(is_mixed) {
            return Self { world: Some(path_for("world")), ..Self::default() };
        }
        Self {
            world: None,
            model: (is_mixed || !model.is_plain_garden()).then(|| path_for("toml")),
            map: (model.map.is_some() && !is_mixed).then(|| path_for("txt")),
        }
    }

    pub fn paths(&self) -> impl Iterator<Item = &PathBuf> {
        [&self.world, &self.model, &self.map].into_iter().flatten()
    }

    /// Writes the one of these files that is at `path`.
    pub fn write(&self, path: &Path, log: &WorldLog, out: &mut dyn Write) -> Result<()> {
        let model = &log.start.model;
        match &model.map {
            _ if self.world.is_some() => world_file::write(out, &log.saved_at_origin()?),
            Some(start)
                if self.map.as_ref().is_some_and(|map| map.extension() == path.extension()) =>
            {
                map::write(out, model, |at| start.occupant(at))
            }
            _ => Ok(out.write_all(
                if self.map.is_some() { model.to_toml_without_map() } else { model.to_toml() }
                    .as_bytes(),
            )?),
        }
    }

    /// A command that writes the same Table.
    pub fn replay(&self, log: &WorldLog) -> CommandLine {
        let (mut command, turns) = (CommandLine::new("greenfly run"), log.history.turns());
        for (flag, path) in [("load", &self.world), ("model", &self.model), ("map", &self.map)] {
            command = path.iter().fold(command, |command, path| command.path_option(flag, path));
        }
        if self.world.is_some() {
            return command.option("turns", turns);
        }
        if self.model.is_none() {
            let model = &log.start.model;
            let flags = model.garden_flags().into_iter();
            command = flags.fold(command, |command, (flag, value)| command.option(flag, value));
            command = command.switch("keep-going", model.keep_going);
            for &id in &model.measures {
                command = command.option("measure", model.measure_name(id));
            }
        }
        if log.start.engine != EngineKind::usual_for(&log.start.model) {
            command = command.option("engine", log.start.engine);
        }
        command.option("seed", log.start.seed).option("turns", turns)
    }
}
