use std::collections::HashMap;
use std::fs::File;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::exit::Usage;
use super::values;
use crate::formats::map;
use crate::game::{Setup, Start};
use crate::grid::Size;
use crate::text::{shell_word, shown};
use crate::world::{Population, Rules, WorldError};

#[derive(clap::Args, Clone, Debug, Default, PartialEq)]
#[command(next_help_heading = "World", allow_negative_numbers = true)]
pub struct WorldFlags {
    /// Columns x rows; sides 1 to 65,535, at most 1,000,000,000 cells [default: 20x20]
    #[arg(long, value_name = "WxH", value_parser = values::size)]
    pub size: Option<Size>,

    /// Greenflies at the start [default: 1/4 of the free cells]
    #[arg(long, value_name = "N", value_parser = values::creatures)]
    pub greenflies: Option<u32>,

    /// Ladybirds at the start [default: 1/80 of the free cells]
    #[arg(long, value_name = "N", value_parser = values::creatures)]
    pub ladybirds: Option<u32>,

    /// Turns after which a greenfly breeds, 1 to 255 [default: 3]
    #[arg(long, value_name = "N", value_parser = values::timer)]
    pub greenfly_breed: Option<u8>,

    /// Turns after which a ladybird breeds, 1 to 255 [default: 8]
    #[arg(long, value_name = "N", value_parser = values::timer)]
    pub ladybird_breed: Option<u8>,

    /// Turns without a meal that kill a ladybird, 1 to 255 [default: 3]
    #[arg(long, value_name = "N", value_parser = values::timer)]
    pub ladybird_starve: Option<u8>,

    /// The same settings and seed give the same world [default: drawn at random]
    #[arg(long, value_name = "N", value_parser = values::seed)]
    pub seed: Option<u64>,

    /// Go on after one species dies out, until both have
    #[arg(long)]
    pub keep_going: bool,

    /// A starting grid as text: o greenfly, x ladybird, # rock, . or space empty
    #[arg(long, value_name = "FILE")]
    pub map: Option<PathBuf>,
}

/// The starting grids read so far, so that a sweep reads each file once.
#[derive(Default)]
pub struct Starts(HashMap<PathBuf, Start>);

impl Starts {
    fn read(&mut self, path: &Path, read: fn(&Path) -> Result<Start>) -> Result<Start> {
        if let Some(start) = self.0.get(path) {
            return Ok(start.clone());
        }
        Ok(self.0.entry(path.to_owned()).or_insert(read(path)?).clone())
    }
}

impl WorldFlags {
    /// The flags that name a starting grid, as a command has them.
    pub fn start_words(&self) -> Vec<String> {
        self.map.iter().map(|path| format!("--map {}", shell_word(path))).collect()
    }

    /// All the flags, as a command has them.
    pub fn words(&self) -> Vec<String> {
        let numbers = [
            ("greenflies", self.greenflies.map(u64::from)),
            ("ladybirds", self.ladybirds.map(u64::from)),
            ("greenfly-breed", self.greenfly_breed.map(u64::from)),
            ("ladybird-breed", self.ladybird_breed.map(u64::from)),
            ("ladybird-starve", self.ladybird_starve.map(u64::from)),
            ("seed", self.seed),
        ];
        let mut words = self.start_words();
        words.extend(self.size.map(|size| format!("--size {size}")));
        words.extend(
            numbers.into_iter().filter_map(|(name, number)| Some(format!("--{name} {}", number?))),
        );
        words.extend(self.keep_going.then(|| "--keep-going".to_owned()));
        words
    }

    /// Reads the map, if there is one, and checks that the world can be made.
    pub fn setup(&self) -> Result<Setup> {
        self.setup_with(&mut Starts::default())
    }

    pub fn setup_with(&self, starts: &mut Starts) -> Result<Setup> {
        let start = match (&self.map, self.size) {
            (Some(path), _) => starts.read(path, read_map)?,
            (None, size) => size.map_or(Start::USUAL, Start::Open),
        };
        if let Some(size) = self.size.filter(|&size| size != start.size()) {
            return Err(Usage(format!(
                "--size {size} does not match the map, which is {}; leave it out",
                start.size()
            ))
            .into());
        }
        let usual = Rules::CLASSIC;
        let rules = Rules::new(
            self.greenfly_breed.unwrap_or(usual.greenfly_breed()),
            self.ladybird_breed.unwrap_or(usual.ladybird_breed()),
            self.ladybird_starve.unwrap_or(usual.ladybird_starve()),
        );
        let setup = Setup {
            scattered: self.scattered(&start)?,
            start,
            rules: rules.unwrap_or(usual),
            seed: self.seed.unwrap_or_else(Setup::random_seed),
            keep_going: self.keep_going,
        };
        match setup.check() {
            Err(error @ WorldError::Crowded { .. }) => {
                let Population { greenflies, ladybirds } = setup.scattered;
                Err(Usage(format!(
                    "--greenflies {greenflies} and --ladybirds {ladybirds}: {error}"
                ))
                .into())
            }
            checked => Ok(checked.map(|()| setup)?),
        }
    }

    fn scattered(&self, start: &Start) -> Result<Population> {
        if matches!(start, Start::Map(map) if map.population().total() > 0) {
            if self.greenflies.is_some() || self.ladybirds.is_some() {
                let advice = "the map has its own creatures; leave out --greenflies and --ladybirds, or use a map with none";
                return Err(Usage(advice.to_owned()).into());
            }
            return Ok(Population::default());
        }
        let usual = Population::usual(start.empty_cells());
        Ok(Population::new(
            self.greenflies.unwrap_or(usual.greenflies),
            self.ladybirds.unwrap_or(usual.ladybirds),
        ))
    }
}

fn read_map(path: &Path) -> Result<Start> {
    let map = File::open(path).map_err(Into::into).and_then(map::read);
    Ok(Start::Map(map.with_context(|| format!("cannot read the map {}", shown(path)))?.into()))
}
