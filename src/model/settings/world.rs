//! The settings at the top of a model file.

use super::row::Classic::{Any, OnlyDefault};
use super::row::Part::{Entities, Initialisation, Purpose, Schedule};
use super::row::Sentence::{Always, Never, UnlessDefault};
use super::row::{Role, Setting, owner, setting};
use crate::model::values;

#[rustfmt::skip]
pub static SETTINGS: &[Setting] = &[
    setting!(World title as "title", TEXT, Label, "the world's name", Any, Never),
    setting!(World about as "about", TEXT, Label, "what to watch for", Any,
        UnlessDefault(Purpose, |about, _, _| format!("The model’s own description is “{about}”"))),
    setting!(World size as "size", SIZE, Start, "columns x rows", Any,
        Always(Entities, |size, _, _| format!("The grid has {size} cells.")),
        hint: "The columns and rows of cells."),
    setting!(World edges as "edges", EDGES, Rule, "walls, or wrap round", OnlyDefault,
        Always(Entities, |edges, _, _| match edges {
            "wrap" => "Opposite edges are joined, so the grid is a torus.".into(),
            _ => "Nothing crosses the grid’s edge.".into(),
        }),
        hint: "Walls keep creatures in. With wrap, what leaves one side comes in at the other."),
    setting!(World neighbours as "neighbours", NEIGHBOURS, Rule, "4, or 8 with the diagonals", OnlyDefault,
        Always(Entities, |count, _, _| match count {
            "4" => "A cell’s neighbours are the 4 that share a side with it.".into(),
            "8" => "A cell’s neighbours are the 8 that touch it.".into(),
            _ => format!("A cell has {count} neighbours."),
        }),
        hint: "With 8, creatures can also reach the cells at their corners."),
    setting!(World ages as "ages", AGES, Start, "founders are newborn or mixed", OnlyDefault,
        Always(Initialisation, |ages, _, _| match ages {
            "mixed" => "Founders have full reserves, and evenly drawn ages and times since breeding.".into(),
            _ => "Founders are newborn, with full reserves.".into(),
        }),
        hint: "The first creatures are all newborn, or of mixed ages."),
    setting!(World order as "order", ORDER, Rule, "together, or the species in turn", OnlyDefault,
        Always(Schedule, |order, model, _| match model.species.len() {
            1 => String::new(),
            _ if order == values::TOGETHER => "Each phase is played once in a turn, for the creatures of every species in one order.".into(),
            _ => format!("In each turn the species act in this order, each playing all its phases before the next: {order}."),
        }),
        hint: "The species move one after another as listed, or type together."),
    setting!(World keep_going as "keep_going", SWITCH, Rule, "true stops only when all are gone", Any,
        Always(Schedule, |keeps_going, _, _| match keeps_going {
            "true" => "A run stops early only when every species is gone, with no release to come.".into(),
            _ => "A run stops early when a species is gone, with no release to come.".into(),
        }),
        hint: "The world goes on when a species dies out."),
    setting!(World land as "land", LAND, Start, "rows of the habitats' letters", OnlyDefault,
        UnlessDefault(Initialisation, |land, _, _| format!("The habitats are fixed by a land, which is stretched over the grid: {land}."))),
    setting!(World measures as "measure", MEASURES, Record, "what to record at every turn", Any, Never,
        label: "measured"),
];
