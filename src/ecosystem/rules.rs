//! A model's rules in the form that the phases use.

use std::ops::Range;

use super::local::{HabitatSet, LocalChance};
use super::planes::{FIRST_SPECIES, Planes, Timer};
use crate::bits::{Chance, Digits};
use crate::model::{Birth, Levels, Model, Movement, Order};

pub struct Rules {
    pub planes: Planes,
    pub species: Vec<Species>,
    /// They are in the order in which they act.
    pub groups: Vec<Group>,
    pub plants: Option<Plants>,
    pub neighbours: usize,
    pub habitats: u8,
}

/// Species that play each phase together: one alone, or all of them.
pub struct Group {
    pub members: Range<usize>,
    /// Whether a creature that moves or is born shows its species at once. That costs more, so
    /// it is done only where others can meet it before its group has finished, or it can infect.
    /// Otherwise it is entered in its species' plane at the finish.
    pub shows_species: bool,
    /// Whether it is one species that only eats, breeds, mutates and dies, with no habitats, traits
    /// or marks. Such a group has loops of its own, which leave out all the other rules.
    pub is_plain: bool,
    /// The planes that a creature takes with it when it moves.
    pub carried: Range<usize>,
    /// The planes that a parent hands to a newborn beside it.
    pub handed_down: Range<usize>,
    pub only_wanders: bool,
    /// The prey that must be looked at as they are caught, to be counted or to escape.
    pub watched_prey: Vec<usize>,
}

pub struct Species {
    pub index: usize,
    pub plane: usize,
    /// It is `None` if no habitat is closed to it.
    pub open: Option<HabitatSet>,
    /// The indices of the species that it hunts.
    pub prey: Vec<usize>,
    pub grazes: bool,
    pub movement: Movement,
    pub move_chance: LocalChance,
    pub catch_chance: LocalChance,
    pub escape_chance: LocalChance,
    pub starves: bool,
    /// `None` fills the reserve.
    pub meal: Option<Meal>,
    /// It is `None` if it never breeds.
    pub birth: Option<Birth>,
    pub breed_chance: LocalChance,
    pub breed_reserve: Option<Digits>,
    pub shares_reserve: bool,
    pub offspring: usize,
    pub mutation: Option<(usize, Chance)>,
    pub infection: Option<Infection>,
    pub next_stage: Option<NextStage>,
    pub inherits: Option<Trait>,
    pub has_lifespan: bool,
    pub death_chance: LocalChance,
    pub reserve: Timer,
    pub since_breeding: Timer,
    pub age: Timer,
}

pub struct Meal {
    pub turns: Digits,
    /// From this reserve upward, a meal fills it.
    pub fills_from: Digits,
}

pub struct Infection {
    pub hosts: Vec<usize>,
    pub chance: LocalChance,
    /// The species that a host turns into.
    pub infected: usize,
}

pub struct NextStage {
    pub species: usize,
    /// The age that it must have reached before this turn.
    pub least_age: Digits,
    pub chance: LocalChance,
}

pub struct Trait {
    pub start: Levels,
    pub change: Chance,
}

pub struct Plants {
    /// Their place among the counts.
    pub index: usize,
    pub plant: usize,
    pub bare: usize,
    pub waited: Timer,
    pub regrow_chance: LocalChance,
}

impl Rules {
    pub fn new(model: &Model) -> Self {
        Self::with_room(model, &Planes::default())
    }

    /// Rules whose sites have at least the room of those `planes`.
    pub fn with_room(model: &Model, planes: &Planes) -> Self {
        let model = &*model.in_effect();
        let (count, planes) = (model.species.len(), planes.grown_for(model));
        let species: Vec<_> = (0..count).map(|index| Species::new(model, index, &planes)).collect();
        let members = match model.order {
            Order::Together => Vec::from_iter(std::iter::once(0..count)),
            _ => model.species_in_order().into_iter().map(|index| index..index + 1).collect(),
        };
        let groups =
            members.into_iter().map(|members| Group::new(model, members, &species, &planes));
        let plants = model.plants.as_ref().map(|plants| Plants {
            index: count,
            plant: planes.plants,
            bare: planes.plants + 1,
            waited: Timer::new(planes.waited.clone(), plants.regrow - 1),
            regrow_chance: planes.chance(model, count, "regrow_chance"),
        });
        Self {
            groups: groups.collect(),
            species,
            plants,
            neighbours: model.neighbours.into(),
            habitats: model.habitats.len() as u8,
            planes,
        }
    }

    #[inline(always)]
    pub fn members(&self, group: &Group) -> &[Species] {
        &self.species[group.members.clone()]
    }
}

impl Group {
    fn new(model: &Model, members: Range<usize>, all: &[Species], planes: &Planes) -> Self {
        let species = &all[members.clone()];
        let shows_species = members.clone().any(|index| Planes::must_show_species(model, index));
        let has_trait = species.iter().any(|species| species.inherits.is_some());
        let inherited = if has_trait { planes.level.start } else { planes.level.end };
        let first = if shows_species { FIRST_SPECIES } else { planes.mark.unwrap_or(inherited) };
        let shared = species.iter().filter(|species| species.shares_reserve);
        let is_watched = |prey: &usize| {
            species.iter().any(|hunter| hunter.prey.contains(prey))
                && (shows_species || !all[*prey].escape_chance.is(Chance::NEVER))
        };
        let has_plain_rules = |species: &Species| {
            species.move_chance.is(Chance::ALWAYS)
                && species.birth != Some(Birth::Scatter)
                && species.offspring == species.index
                && species.next_stage.is_none()
        };
        Self {
            is_plain: !shows_species
                && model.habitats.is_empty()
                && (planes.mark, planes.level.len()) == (None, 0)
                && species.iter().all(has_plain_rules)
                && !(0..all.len()).any(|prey| is_watched(&prey)),
            carried: first
                ..species.iter().map(|species| species.age.planes.end).fold(first, usize::max),
            handed_down: if shows_species { FIRST_SPECIES } else { inherited }
                ..shared
                    .map(|species| species.reserve.planes.end)
                    .fold(planes.level.end, usize::max),
            only_wanders: species
                .iter()
                .all(|species| species.prey.is_empty() && species.movement == Movement::Wander),
            watched_prey: (0..all.len()).filter(is_watched).collect(),
            members,
            shows_species,
        }
    }
}

impl Species {
    fn new(model: &Model, index: usize, planes: &Planes) -> Self {
        let species = &model.species[index];
        let [reserve, since_breeding, age] = planes.timers(model, index);
        let chance = |key: &str| planes.chance(model, index, key);
        let full = reserve.most;
        let breed_reserve = species.breed_reserve.max(2 * u8::from(species.share_reserve));
        let meal = |turns| Meal { turns: Digits::of(turns), fills_from: Digits::of(full - turns) };
        let mutation_chance = Chance::new(species.mutation_chance);
        let open = model.open_habitats(index);
        Self {
            index,
            plane: FIRST_SPECIES + index,
            open: (open != u8::MAX).then(|| HabitatSet::new(planes.habitat.clone(), open)),
            prey: model.prey_of(index).collect(),
            grazes: model.grazes(index),
            movement: species.movement,
            move_chance: chance("move_chance"),
            catch_chance: chance("catch_chance"),
            escape_chance: chance("escape_chance"),
            starves: species.starve.is_some(),
            meal: species.meal.filter(|&turns| turns < full).map(meal),
            birth: species.breed.map(|_| species.birth),
            breed_chance: if breed_reserve <= full {
                chance("breed_chance")
            } else {
                LocalChance::NEVER
            },
            breed_reserve: (breed_reserve > 0).then(|| Digits::of(breed_reserve)),
            shares_reserve: species.share_reserve,
            offspring: species.offspring.unwrap_or(index),
            mutation: species
                .mutates_to
                .filter(|_| mutation_chance != Chance::NEVER)
                .map(|other| (other, mutation_chance)),
            infection: (!species.infects.is_empty()).then(|| Infection {
                hosts: species.infects.clone(),
                chance: chance("infect_chance"),
                infected: species.infects_as.unwrap_or(index),
            }),
            next_stage: species.becomes.filter(|_| species.after - 1 <= age.most).map(|next| {
                NextStage {
                    species: next,
                    least_age: Digits::of(species.after - 1),
                    chance: chance("become_chance"),
                }
            }),
            inherits: (species.trait_name.as_ref()).map(|_| Trait {
                start: species.trait_start,
                change: Chance::new(species.trait_change),
            }),
            has_lifespan: species.lifespan.is_some(),
            death_chance: chance("death_chance"),
            reserve,
            since_breeding,
            age,
        }
    }

    /// Whether it has nothing to do in the Move phase.
    pub fn is_still(&self) -> bool {
        self.movement == Movement::Stay && self.prey.is_empty() && !self.grazes && !self.starves
    }
}
