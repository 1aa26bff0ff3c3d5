//! Chooses the plurals, letters and colours that a model file leaves out.

use super::definition::Model;
use super::ids::Scope;
use super::map_text::is_same_letter;
use super::values::is_usable_letter;
use crate::colour::Rgb;

/// A name, with its letter and its colour.
type Labels<'a> = (&'a str, &'a mut char, &'a mut Rgb);

/// `is_given` is asked whether the file has a key for a species or a habitat.
pub fn choose(model: &mut Model, is_given: impl Fn(Scope, usize, &str) -> bool) {
    for (index, species) in model.species.iter_mut().enumerate() {
        if !is_given(Scope::Species, index, "plural") {
            species.written_plural = format!("{}s", species.name);
            species.respell_plural();
        }
    }
    // Among plants, a green species would be hard to see.
    let mut palette = Rgb::SERIES;
    palette.rotate_left(usize::from(model.plants.is_some()));
    let species = model
        .species
        .iter_mut()
        .map(|species| (&*species.name, &mut species.letter, &mut species.colour));
    choose_distinct(species.collect(), palette, |index, key| is_given(Scope::Species, index, key));
    let habitats = model
        .habitats
        .iter_mut()
        .map(|habitat| (&*habitat.name, &mut habitat.letter, &mut habitat.colour));
    choose_distinct(habitats.collect(), Rgb::GROUNDS, |index, key| {
        is_given(Scope::Habitat, index, key)
    });
}

fn choose_distinct(
    mut all: Vec<Labels>,
    palette: [Rgb; 8],
    is_given: impl Fn(usize, &str) -> bool,
) {
    for index in 0..all.len() {
        let others = |key: &'static str| {
            let is_given = &is_given;
            let has_one =
                move |&other: &usize| other < index || (other > index && is_given(other, key));
            (0..all.len()).filter(has_one).map(|other| (*all[other].1, *all[other].2))
        };
        let letter = all[index].0.to_lowercase().chars().chain('a'..='z').find(|&letter| {
            letter.is_alphabetic()
                && is_usable_letter(letter)
                && others("letter").all(|(other, _)| !is_same_letter(other, letter))
        });
        let colour =
            palette.into_iter().find(|&colour| others("colour").all(|(_, other)| other != colour));
        let (_, old_letter, old_colour) = &mut all[index];
        **old_letter = letter.filter(|_| !is_given(index, "letter")).unwrap_or(**old_letter);
        **old_colour = colour.filter(|_| !is_given(index, "colour")).unwrap_or(**old_colour);
    }
}
