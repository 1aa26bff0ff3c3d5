//! A model for the plain program. Species and habitats are named by their numbers.

use super::random::Random;
use super::words::Words;

const HABITATS: usize = 8;
const LEVELS: usize = 16;

/// A chance for each level of a trait, in each habitat.
pub struct Chance {
    table: [f64; HABITATS * LEVELS],
    pub varies: bool,
}

impl Chance {
    /// Each habitat's points are spread evenly over the levels, with straight lines between them.
    fn new(words: &Words, key: &str, default: f64) -> Self {
        let (mut table, habitats) = ([default; HABITATS * LEVELS], words.rows::<f64>(key));
        for (row, points) in table.chunks_mut(LEVELS).zip(habitats.iter().cycle()) {
            for (level, chance) in row.iter_mut().enumerate() {
                let at = (level * (points.len() - 1)) as f64 / (LEVELS - 1) as f64;
                let [before, after] = [at.floor(), at.ceil()].map(|point| points[point as usize]);
                *chance = before + (after - before) * at.fract();
            }
        }
        Self { table, varies: table.iter().any(|&chance| chance != table[0]) }
    }

    pub fn of(&self, habitat: u8, level: u8) -> f64 {
        self.table[usize::from(habitat) * LEVELS + usize::from(level)]
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Move {
    Wander,
    Roam,
    Stay,
}

/// A `starve`, `breed` or `lifespan` of 0 means never.
pub struct Species {
    pub count: usize,
    /// A bit for each species that it eats.
    pub prey: u32,
    pub grazes: bool,
    pub moves: Move,
    pub move_chance: Chance,
    /// A bit for each habitat that it cannot enter.
    pub closed: u32,
    pub catch_chance: Chance,
    pub escape_chance: Chance,
    /// A bit for each species that it infects.
    pub infects: u32,
    pub infects_as: u8,
    pub infect_chance: Chance,
    pub becomes: Option<u8>,
    pub after: u8,
    pub become_chance: Chance,
    pub offspring: u8,
    /// It is empty where there is no trait.
    pub trait_start: Vec<u8>,
    pub trait_change: f64,
    pub starve: u8,
    pub meal: u8,
    pub breed: u8,
    pub breed_chance: Chance,
    pub breed_reserve: u8,
    pub births_behind: bool,
    pub scatters: bool,
    pub shares_reserve: bool,
    pub mutates_to: u8,
    pub mutation_chance: f64,
    pub lifespan: u8,
    pub death_chance: Chance,
    optional: bool,
}

impl Species {
    fn new(kind: u8, words: &Words) -> Self {
        let starve = words.get("starve", 0);
        let shares_reserve = words.get("share_reserve", false);
        Self {
            count: words.get("count", 0),
            prey: words.set("eats"),
            grazes: words.get("grazes", false),
            moves: match words.get("move", String::new()).as_str() {
                "roam" => Move::Roam,
                "stay" => Move::Stay,
                _ => Move::Wander,
            },
            move_chance: Chance::new(words, "move_chance", 1.0),
            closed: words.set("closed"),
            catch_chance: Chance::new(words, "catch_chance", 1.0),
            escape_chance: Chance::new(words, "escape_chance", 0.0),
            infects: words.set("infects"),
            infects_as: words.get("infects_as", kind),
            infect_chance: Chance::new(words, "infect_chance", 1.0),
            becomes: words.numbers("becomes").pop(),
            after: words.get("after", 1),
            become_chance: Chance::new(words, "become_chance", 1.0),
            offspring: words.get("offspring", kind),
            trait_start: words.numbers("trait_start"),
            trait_change: words.get("trait_change", 0.0),
            starve,
            meal: words.get("meal", starve),
            breed: words.get("breed", 0),
            breed_chance: Chance::new(words, "breed_chance", 1.0),
            breed_reserve: words.get("breed_reserve", 0).max(2 * u8::from(shares_reserve)),
            births_behind: words.is("birth", "behind"),
            scatters: words.is("birth", "scatter"),
            shares_reserve,
            mutates_to: words.get("mutates_to", kind),
            mutation_chance: words.get("mutation_chance", 0.0),
            lifespan: words.get("lifespan", 0),
            death_chance: Chance::new(words, "death_chance", 0.0),
            optional: words.get("optional", false),
        }
    }

    pub fn can_die(&self) -> bool {
        let has_risk = self.death_chance.varies || self.death_chance.of(0, 0) > 0.0;
        self.starve > 0 || self.lifespan > 0 || has_risk
    }

    pub fn first_level(&self, random: &mut Random) -> u8 {
        let levels = &self.trait_start;
        if levels.is_empty() { 0 } else { levels[random.below(levels.len())] }
    }

    /// Gives the level of a creature of this species that comes from one of `source`.
    pub fn level_from(&self, source: &Species, level: u8, change: f64, random: &mut Random) -> u8 {
        if self.trait_start.is_empty() || source.trait_start.is_empty() {
            self.first_level(random)
        } else if !random.happens(change) {
            level
        } else if random.happens(0.5) {
            level.saturating_sub(1)
        } else {
            (level + 1).min(LEVELS as u8 - 1)
        }
    }
}

pub struct Model {
    pub width: usize,
    pub height: usize,
    pub wraps: bool,
    pub neighbours: usize,
    pub mixed_ages: bool,
    /// It is empty where all the species act together.
    pub order: Vec<usize>,
    pub species: Vec<Species>,
    /// Each habitat's number of cells, for all but the first, where they are scattered.
    pub scattered: Vec<usize>,
    /// A map of habitats, which is stretched over the grid.
    pub land: Vec<Vec<u8>>,
    pub cover: Chance,
    /// It is 0 where there are no plants.
    pub regrow: u8,
    pub regrow_chance: Chance,
}

impl Model {
    /// The key `species` starts the keys of each species.
    pub fn new(text: &str) -> Self {
        let groups: Vec<Words> = text.split("species=").map(Words::new).collect();
        let top = &groups[0];
        Self {
            width: top.get("width", 20),
            height: top.get("height", 20),
            wraps: top.is("edges", "wrap"),
            neighbours: top.get("neighbours", 4),
            mixed_ages: top.is("ages", "mixed"),
            order: top.numbers("order"),
            species: (0..).zip(&groups[1..]).map(|(kind, it)| Species::new(kind, it)).collect(),
            scattered: top.numbers("scattered"),
            land: top.rows("land"),
            cover: Chance::new(top, "cover", 1.0),
            regrow: top.get("regrow", 0),
            regrow_chance: Chance::new(top, "regrow_chance", 1.0),
        }
    }

    /// A species is not gone while another that can give rise to it is alive.
    pub fn stops_with(&self, counts: &[usize]) -> bool {
        let mut possible: Vec<bool> = counts.iter().map(|&count| count > 0).collect();
        for _ in &self.species {
            for (kind, species) in self.species.iter().enumerate() {
                let is_possible = possible[kind];
                for next in [species.offspring, species.infects_as].iter().chain(&species.becomes) {
                    possible[usize::from(*next)] |= is_possible;
                }
            }
        }
        self.species.iter().zip(possible).any(|(species, possible)| !possible && !species.optional)
    }
}
