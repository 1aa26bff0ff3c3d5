//! The settings of each `[[habitats]]`. Its local chances are rows of the other tables.

use super::row::Classic::OnlyDefault;
use super::row::Part::{Initialisation, Submodel};
use super::row::Sentence::{Never, UnlessDefault};
use super::row::{Role, Setting, owner, setting};
use crate::model::definition::Model;
use crate::model::values;

#[rustfmt::skip]
pub static SETTINGS: &[Setting] = &[
    setting!(Habitat name as "name", NAME, Label, "the habitat's name", OnlyDefault, Never, is_required: true),
    setting!(Habitat letter as "letter", LETTER, Label, "its mark in land", OnlyDefault, Never),
    setting!(Habitat colour as "colour", COLOUR, Label, "#rrggbb", OnlyDefault, Never),
    setting!(Habitat cover as "cover", SHARE, Start, "its share of the cells", OnlyDefault,
        UnlessDefault(Initialisation, |share, model, habitat| {
            format!("The share of the cells that are {} is {share}, drawn afresh for each run.", name(model, habitat))
        }),
        needs: needs_drawing,
        hint: "The share of the ground that it takes up."),
    setting!(Habitat patch as "patch", WIDTH, Start, "about how wide its patches are", OnlyDefault,
        UnlessDefault(Initialisation, |width, model, habitat| {
            format!("Patches of {} are about {width} cells across.", name(model, habitat))
        }),
        label: "patch width", noun: "patch width", needs: needs_drawing,
        hint: "About how many cells wide its patches are."),
    setting!(Habitat closed_to as "closed_to", SOME_OR_ALL_SPECIES, Rule, "names, all, or none", OnlyDefault,
        UnlessDefault(Submodel, |names, _, _| {
            format!("It is closed to these species, which do not start, step, hunt or leave young there: {names}.")
        }),
        label: "is closed to", noun: "closure",
        hint: "Tick all that cannot go there."),
];

fn name(model: &Model, habitat: usize) -> String {
    model.habitats[habitat].name.to_lowercase()
}

fn needs_drawing(model: &Model, habitat: usize) -> Option<&'static str> {
    match habitat {
        0 => Some("another habitat before it, since the first is wherever the others are not"),
        _ => model.land.is_some().then_some("habitats that fall at random, and land fixes them"),
    }
}
