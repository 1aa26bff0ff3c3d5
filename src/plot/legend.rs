//! The colours and figures of a model's species, plants and habitats.

use super::Rgb;
use super::creatures::Drawing;
use crate::model::{LEVELS, Model, Series};

pub const SOIL: Rgb = Rgb(18, 22, 26);
pub const ROCK: Rgb = Rgb(112, 112, 120);
/// The tag on a marked creature. No species or habitat has it by default.
pub const MARK: Rgb = Rgb(255, 70, 255);
const WHITE: Rgb = Rgb(255, 255, 255);
const BLACK: Rgb = Rgb(0, 0, 0);
/// Plants and habitats are dimmed towards the soil, so that creatures stand out on them.
const PLANT_STRENGTH: f32 = 0.3;
const HABITAT_STRENGTH: f32 = 0.4;
/// These are limits on luma, which runs from 0 to 255. A creature darker than the limit would
/// vanish on the soil, and a name lighter than the limit would on a light terminal.
const LIGHTEST_HABITAT: f32 = 66.0;
const DARKEST_CREATURE: f32 = 95.0;
const LIGHTEST_NAME: f32 = 205.0;
/// Every creature's luma is at least this far above that of any habitat.
const LEAST_CONTRAST: f32 = 55.0;
/// These take the place of a chosen colour at level 15 that an earlier species has too.
const SPARE_TRAIT_COLOURS: [Rgb; 3] = [Rgb(190, 225, 255), Rgb(255, 205, 225), WHITE];

fn luma(Rgb(red, green, blue): Rgb) -> f32 {
    0.3 * f32::from(red) + 0.59 * f32::from(green) + 0.11 * f32::from(blue)
}

/// Lightens or darkens a colour by as little as brings its luma into a range.
fn with_luma(colour: Rgb, least: f32, most: f32) -> Rgb {
    match luma(colour) {
        luma if luma < least => colour.towards(WHITE, (least - luma) / (255.0 - luma)),
        luma if luma > most => colour.towards(BLACK, 1.0 - most / luma),
        _ => colour,
    }
}

/// A habitat's colours, or the soil's.
#[derive(Clone, Copy)]
pub struct Ground {
    pub bare: Rgb,
    /// It is the same as `bare` in a model with no plants.
    pub planted: Rgb,
}

#[derive(Clone)]
pub struct Legend {
    pub series: Vec<Series>,
    /// The drawing of each species.
    pub drawings: Vec<&'static Drawing>,
    /// There is one for each habitat, or just the soil.
    pub grounds: Vec<Ground>,
    /// For each species with a trait, its colours at the lowest level and the highest.
    pub trait_colours: Vec<Option<[Rgb; 2]>>,
    /// For each species, whether it hunts and is not hunted.
    top_predators: Vec<bool>,
}

impl Legend {
    pub fn of(model: &Model) -> Self {
        let dimmed =
            |colour| with_luma(SOIL.towards(colour, HABITAT_STRENGTH), 0.0, LIGHTEST_HABITAT);
        Self::with_grounds(
            model,
            model.habitats.iter().map(|habitat| dimmed(habitat.colour)).collect(),
        )
    }

    /// A terminal with 256 colours has few dark ones, and would show most habitats as one grey. So
    /// each takes the most like it of those that are left.
    pub fn for_256_colours(model: &Model) -> Self {
        let mut greys = [18, 38, 58, 78].map(|level| Rgb(level, level, level)).to_vec();
        let mut hues: Vec<Rgb> =
            (1..7).map(|bits| Rgb(bits / 4 * 95, bits / 2 % 2 * 95, bits % 2 * 95)).collect();
        let mut grounds = Vec::new();
        for (habitat, usual) in model.habitats.iter().zip(Self::of(model).grounds) {
            let Rgb(red, green, blue) = habitat.colour;
            let (most, least) = (red.max(green).max(blue), red.min(green).min(blue));
            let is_grey = hues.is_empty() || (least >= most / 2 && !greys.is_empty());
            let (left, wanted) = match is_grey {
                true => (&mut greys, usual.bare),
                false => (&mut hues, BLACK.towards(habitat.colour, 95.0 / f32::from(most.max(1)))),
            };
            let nearest = (0..left.len()).min_by_key(|&index| left[index].distance(wanted));
            grounds.push(nearest.map_or(usual.bare, |index| left.remove(index)));
        }
        Self::with_grounds(model, grounds)
    }

    /// `habitats` has the colour of each habitat's bare ground.
    fn with_grounds(model: &Model, habitats: Vec<Rgb>) -> Self {
        let plants = model
            .plants
            .as_ref()
            .map(|plants| with_luma(plants.colour, DARKEST_CREATURE, LIGHTEST_NAME));
        let ground = |bare: Rgb| Ground {
            bare,
            planted: plants.map_or(bare, |plants| bare.towards(plants, PLANT_STRENGTH)),
        };
        let mut grounds: Vec<Ground> = habitats.into_iter().map(ground).collect();
        let lumas = grounds.iter().flat_map(|ground| [ground.bare, ground.planted]).map(luma);
        let darkest = lumas.map(|luma| luma + LEAST_CONTRAST).fold(DARKEST_CREATURE, f32::max);
        grounds.extend(grounds.is_empty().then(|| ground(SOIL)));
        let species = || 0..model.species.len();
        let is_top = |index: usize| {
            model.prey_of(index).next().is_some()
                && species().all(|other| model.prey_of(other).all(|prey| prey != index))
        };
        let visible = |series: Series| Series {
            colour: with_luma(series.colour, darkest, LIGHTEST_NAME),
            ..series
        };
        Self {
            series: model.series().into_iter().map(visible).collect(),
            drawings: species().map(|index| Drawing::of(model, index)).collect(),
            grounds,
            trait_colours: trait_colours(model, darkest),
            top_predators: species().map(is_top).collect(),
        }
    }

    pub fn is_top_predator(&self, species: usize) -> bool {
        self.top_predators[species]
    }

    pub(super) fn species(&self, are_top_predators: bool) -> impl Iterator<Item = usize> {
        (0..self.top_predators.len())
            .filter(move |&species| self.top_predators[species] == are_top_predators)
    }

    pub fn has_traits(&self) -> bool {
        self.trait_colours.iter().any(Option::is_some)
    }

    /// A species' colour at a level of its trait, if it has one.
    pub fn shade(&self, species: usize, level: f32) -> Rgb {
        self.trait_colours[species].map_or(self.series[species].colour, |[lowest, highest]| {
            lowest.towards(highest, level / (LEVELS - 1) as f32)
        })
    }
}

fn trait_colours(model: &Model, darkest: f32) -> Vec<Option<[Rgb; 2]>> {
    let (mut taken, mut spare) = (Vec::new(), SPARE_TRAIT_COLOURS.into_iter());
    let colours = model.species.iter().map(|species| {
        species.trait_name.as_ref()?;
        let [lowest, mut highest] = [0, LEVELS - 1].map(|level| species.colour_at(level as f32));
        if species.trait_colour.is_none() && taken.contains(&highest) {
            highest = spare.next().unwrap_or(highest);
        }
        taken.push(highest);
        Some([lowest, highest].map(|colour| with_luma(colour, darkest, 255.0)))
    });
    colours.collect()
}
