//! Describes a sweep's model in sentences, under the headings of the ODD protocol.

mod species;
mod values;

use serde::Serialize;

use self::values::{Family, alternatives, distinct};
use crate::model::Action;
use crate::simulation::EngineKind;
use crate::sweep::plan::Combination;
use crate::sweep::report::Report;
use crate::text::{listed, with_commas};

#[derive(Serialize)]
pub struct Description {
    /// This says which combinations are described, if there are others.
    scope: Option<String>,
    parts: Vec<Part>,
}

#[derive(Serialize)]
struct Part {
    heading: &'static str,
    paragraphs: Vec<String>,
}

/// There is a description for each set of species.
pub fn descriptions(report: &Report) -> Vec<Description> {
    let mut families: Vec<Vec<&Combination>> = Vec::new();
    for combination in &report.plan.combinations {
        match families.iter_mut().find(|family| family[0].model.has_series_of(&combination.model)) {
            Some(family) => family.push(combination),
            None => families.push(vec![combination]),
        }
    }
    let is_one_of_several = families.len() > 1;
    let describe = |combinations| {
        let family = Family::new(combinations);
        let parts = [
            ("Purpose and patterns", vec![purpose(report, &family)]),
            ("Entities, state variables and scales", vec![entities(report, &family)]),
            (
                "Process overview and scheduling",
                vec![schedule(&family), order_of_play(report, &family)],
            ),
            ("Design concepts", vec![DESIGN_CONCEPTS.to_owned()]),
            ("Initialisation", vec![initialisation(&family)]),
            ("Input data", vec![input_data(&family)]),
            (
                "Submodels",
                [species::submodels(&family), vec![later_changes(&family, true)]].concat(),
            ),
        ];
        let parts = parts.map(|(heading, paragraphs)| Part {
            heading,
            paragraphs: paragraphs
                .iter()
                .filter(|text| !text.is_empty())
                .map(|text| text.trim_end().to_owned())
                .collect(),
        });
        let scope =
            is_one_of_several.then(|| format!("The combinations with {}", plurals(&family, true)));
        Description { scope, parts: parts.into() }
    };
    families.into_iter().map(describe).collect()
}

const DESIGN_CONCEPTS: &str = "Emergence: the counts, their cycles and any extinction follow from \
    the creatures’ own rules, and from any events. Sensing and interaction: a creature knows only \
    its own cell and its neighbours, and affects others by eating and by taking up room. Creatures \
    do not learn, predict or form groups. Stochasticity: the starting places, the order of play, \
    each choice of a neighbour and every chance are drawn from the run’s seed. Observation: every \
    species is counted after each turn.";

fn plurals(family: &Family, with_plants: bool) -> String {
    let count = if with_plants { family.model.series_count() } else { family.model.species.len() };
    let series = family.model.series().into_iter().take(count);
    listed(&series.map(|series| series.plural.to_lowercase()).collect::<Vec<_>>(), "and")
}

fn purpose(report: &Report, family: &Family) -> String {
    let nouns: Vec<String> = report.groupings.all.iter().map(|grouping| grouping.title()).collect();
    let question = match &nouns[..] {
        [] => "how many there are, and how long they last".to_owned(),
        _ => {
            format!("how their numbers and their survival depend on the {}", listed(&nouns, "and"))
        }
    };
    format!("The model follows {} on a grid. This sweep asks {question}. ", plurals(family, true))
        + &family.describe(None, "about", |about| match about {
            "" => String::new(),
            _ => format!("The model’s own description is “{about}”"),
        })
}

fn entities(report: &Report, family: &Family) -> String {
    let plants = family.model.plants.as_ref().map_or(String::new(), |plants| {
        format!(
            "A cell can also have one plant ({}), which lies under any creature. ",
            plants.name.to_lowercase()
        )
    });
    [
        format!("The creatures are {}, at most one to a cell. ", plurals(family, false)),
        "Each has a place, the number of turns since it was born or last bred, and, where its rules \
         use them, a reserve of food and an age. "
            .to_owned(),
        plants,
        family.describe(None, "size", |size| format!("The grid has {size} cells.")),
        family.describe(None, "edges", |edges| match edges {
            "wrap" => "Opposite edges are joined, so the grid is a torus.".to_owned(),
            _ => "Nothing crosses the grid’s edge.".to_owned(),
        }),
        family.describe(None, "neighbours", |count| match count {
            "4" => "A cell’s neighbours are the 4 that share a side with it.".to_owned(),
            "8" => "A cell’s neighbours are the 8 that touch it.".to_owned(),
            _ => format!("A cell has {count} neighbours."),
        }),
        later_changes(family, false),
        format!(
            "Time passes in turns, up to turn {}. Neither a cell nor a turn stands for a real unit.",
            with_commas(report.plan.turns)
        ),
    ]
    .concat()
}

/// Names the `set` events that change the rules just described: a series' rules, or the world's.
fn later_changes(family: &Family, of_series: bool) -> String {
    let changes = family.combinations.iter().flat_map(|Combination { model, .. }| {
        model.events.iter().filter_map(move |event| {
            let Action::Set(id, _) = &event.action else { return None };
            (model.setting_name(*id).contains('.') == of_series)
                .then(|| format!("“{}”", model.event_text(event)))
        })
    });
    match &distinct(changes)[..] {
        [] => String::new(),
        changes => format!(
            "That holds at the start, and changes with the event {}. ",
            alternatives(changes)
        ),
    }
}

fn schedule(family: &Family) -> String {
    let plants = if family.model.plants.is_some() {
        "Each turn starts with the plants’ growth. "
    } else {
        ""
    };
    let optional = (0..family.model.species.len()).map(|species| {
        family.describe(Some(species), "optional", |value| match value {
            "true" => format!(
                "A run goes on without {}.",
                family.model.species[species].plural.to_lowercase()
            ),
            _ => String::new(),
        })
    });
    [
        plants.to_owned(),
        family.describe(None, "order", |order| match family.model.species.len() {
            1 => String::new(),
            _ => format!("In each turn the species act in this order: {order}."),
        }),
        "A species has three phases: its creatures move and feed, then breed, and then some die. A \
         newborn takes no part until the next turn, but can be eaten. Any events come last, and then \
         the turn is counted. "
            .to_owned(),
        family.describe(None, "keep_going", |value| match value {
            "true" => "A run stops early only when every species is gone, with no release to come.".to_owned(),
            _ => "A run stops early when a species is gone, with no release to come.".to_owned(),
        }),
        optional.collect(),
    ]
    .concat()
}

fn order_of_play(report: &Report, family: &Family) -> String {
    let starts_on =
        |engine| family.combinations.iter().any(|combination| combination.engine == engine);
    let changes = family.combinations.iter().filter_map(|combination| combination.engine_change());
    let change_turns = distinct(changes.filter(|&turn| turn < report.plan.turns).map(with_commas));
    let mut text = "In each phase, the creatures act one at a time. ".to_owned();
    if starts_on(EngineKind::Classic) {
        text += "The classic engine divides the cells into five classes, within which no two share a \
                 neighbour, and takes the classes in one freshly shuffled order for the whole grid. ";
    }
    if !change_turns.is_empty() {
        text += &format!(
            "A run leaves it for the general engine where an event sets a rule that it cannot play, after turn {}. ",
            alternatives(&change_turns)
        );
    }
    if starts_on(EngineKind::General) || !change_turns.is_empty() {
        text += "The general engine takes the creatures in a freshly drawn order, playing together only \
                 cells that share no neighbour. ";
    }
    text
}

fn initialisation(family: &Family) -> String {
    let counts = family.model.species.iter().enumerate().map(|(index, species)| {
        family.describe(Some(index), "count", |count| {
            format!("The starting count of {} is {count}.", species.plural.to_lowercase())
        })
    });
    let mut text: String = counts.collect();
    let with_grid =
        family.combinations.iter().filter(|combination| combination.start_checksum.is_some());
    let starts = distinct(with_grid.map(|combination| {
        if combination.start.is_empty() {
            "the model’s map".to_owned()
        } else {
            format!("“{}”", combination.start)
        }
    }));
    text += &match &starts[..] {
        [] => "They are placed in cells chosen at random. ".to_owned(),
        _ => format!(
            "Runs that use {} start from that grid, whose rocks never move, and any creatures that it \
             lacks are placed at random. A saved world goes on as it was, with the run’s own seed. ",
            alternatives(&starts)
        ),
    };
    text += &family.describe(None, "ages", |ages| match ages {
        "mixed" => "Founders have full reserves, and evenly drawn ages and times since breeding."
            .to_owned(),
        _ => "Founders are newborn, with full reserves.".to_owned(),
    });
    if family.model.plants.is_some() {
        text +=
            &family.describe(Some(family.model.species.len()), "cover", |chance| match chance {
                "1" => "Every cell that is not rock starts with a plant.".to_owned(),
                _ => format!("A cell starts with a plant with a chance of {chance}."),
            });
    }
    text
}

fn input_data(family: &Family) -> String {
    let events = distinct(family.combinations.iter().map(|combination| {
        format!("“{}”", combination.model.events_text(&combination.model.events))
    }));
    let start = "The model uses no outside data";
    match &events[..] {
        _ if family.combinations.iter().all(|combination| combination.model.events.is_empty()) => {
            format!("{start}, and has no events.")
        }
        events => format!(
            "{start}. Its events{} are {}. Each starts with its turn, or a range of turns and a step. A \
             cull removes creatures chosen evenly, a release puts newborns in empty cells chosen evenly, \
             and “set” changes one of the rules from then on.",
            if events.len() > 1 { ", which vary," } else { "" },
            alternatives(events)
        ),
    }
}
