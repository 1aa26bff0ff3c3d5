//! The settings of `[plants]`.

use super::row::Classic::{Any, OnlyDefault};
use super::row::Part::{Initialisation, Submodel};
use super::row::Sentence::{Always, Never};
use super::row::{Role, Setting, chance, owner, setting, turns};
use crate::model::values;

#[rustfmt::skip]
pub static SETTINGS: &[Setting] = &[
    setting!(Plants name as "name", NAME, Label, "the plants' name", Any, Never),
    setting!(Plants colour as "colour", COLOUR, Label, "#rrggbb", Any, Never),
    chance!(Plants cover as "cover", CERTAINTY, Start, "chance that a cell starts green",
        Always(Initialisation, |chance, _, _| match chance {
            "1" => "Every cell that is not rock starts with a plant.".into(),
            _ => format!("A cell starts with a plant with a chance of {chance}."),
        }),
        hint: "The share of the ground that has plants at the start."),
    setting!(Plants regrow as "regrow", TURNS, Rule, "turns that a bare cell waits", OnlyDefault,
        Always(Submodel, |wait, _, _| format!("A bare cell waits {}.", turns(wait))),
        label: "regrowth", noun: "regrowing time", phrase: "after {}", is_required: true,
        hint: "The turns before an eaten plant can grow back."),
    chance!(Plants regrow_chance as "regrow_chance", CERTAINTY, Rule, "each turn after that wait",
        Always(Submodel, |chance, _, _| match chance {
            "1" => "Then a plant grows there.".into(),
            _ => format!("Then a plant grows there with a chance of {chance} in each turn."),
        }),
        hint: "How likely it is to grow back in each turn after that."),
];
