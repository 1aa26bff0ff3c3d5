//! Describes a sweep's model in sentences, under the headings of the ODD protocol.

mod values;

use serde::Serialize;

use self::values::{Family, alternatives, distinct};
use crate::model::{Action, Model, Part, Place, Scope, SettingId};
use crate::simulation::EngineKind;
use crate::sweep::measure::{Measure, recorded_id};
use crate::sweep::plan::Combination;
use crate::sweep::report::Report;
use crate::text::{listed, with_commas};

#[derive(Serialize)]
pub struct Description {
    /// This says which combinations are described, if there are others.
    scope: Option<String>,
    parts: Vec<Section>,
}

#[derive(Serialize)]
struct Section {
    heading: &'static str,
    paragraphs: Vec<String>,
}

/// There is a description for each set of species and habitats.
pub fn descriptions(report: &Report) -> Vec<Description> {
    let mut families: Vec<Vec<&Combination>> = Vec::new();
    for combination in &report.plan.combinations {
        match families.iter_mut().find(|family| family[0].model.has_parts_of(&combination.model)) {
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
            ("Design concepts", vec![design_concepts(report, &family)]),
            ("Initialisation", vec![initialisation(&family)]),
            ("Input data", vec![input_data(&family)]),
            ("Submodels", [submodels(&family), vec![later_changes(&family, true)]].concat()),
        ];
        let parts = parts.map(|(heading, paragraphs)| Section {
            heading,
            paragraphs: paragraphs
                .iter()
                .filter(|text| !text.is_empty())
                .map(|text| text.trim_end().to_owned())
                .collect(),
        });
        let scope = is_one_of_several.then(|| {
            let place = habitats(family.model, "and").map(|habitats| format!(", in {habitats}"));
            format!("The combinations with {}{}", plurals(&family, true), place.unwrap_or_default())
        });
        Description { scope, parts: parts.into() }
    };
    families.into_iter().map(describe).collect()
}

fn when(condition: bool, text: &str) -> &str {
    if condition { text } else { "" }
}

fn actions<'a>(family: &'a Family) -> impl Iterator<Item = &'a Action> {
    family.models().flat_map(|model| &model.events).map(|event| &event.action)
}

/// Whether any species has a value for this key, at the start or from an event.
fn uses(family: &Family, key: &str) -> bool {
    let ids: Vec<SettingId> = family.model.settings().filter(|id| id.key == key).collect();
    family.models().any(|model| ids.iter().any(|&id| !model.has_default(id)))
        || actions(family).any(|action| matches!(action, Action::Set(id, _) if id.key == key))
}

/// Such as `crop (c) or hedge (h)`.
fn habitats(model: &Model, conjunction: &str) -> Option<String> {
    let names = model.habitats.iter();
    let names =
        names.map(|habitat| format!("{} ({})", habitat.name.to_lowercase(), habitat.letter));
    (!model.habitats.is_empty()).then(|| listed(&names.collect::<Vec<_>>(), conjunction))
}

fn design_concepts(report: &Report, family: &Family) -> String {
    let measures: Vec<String> = (Measure::all(report.plan).into_iter())
        .filter(|measure| family.models().any(|model| recorded_id(model, &measure.name).is_some()))
        .map(|measure| format!("the {}", measure.noun))
        .collect();
    let measured = format!(" The last turn is also measured, for {}.", listed(&measures, "and"));
    [
        "Emergence: the counts, their cycles and any extinction follow from the creatures’ own \
         rules, and from any events. ",
        when(
            uses(family, "trait"),
            "Adaptation: the levels of a trait that are passed on more often become commoner. ",
        ),
        "Sensing and interaction: a creature knows only its own cell and its neighbours, and \
         affects others by ",
        when(uses(family, "eats"), "eating and by "),
        when(uses(family, "infects"), "infecting and by "),
        "taking up room. Creatures do not learn, predict or form groups. Stochasticity: the \
         starting places, the order of play, each choice of a neighbour and every chance are drawn \
         from the run’s seed. Observation: every species is counted after each turn.",
        when(!measures.is_empty(), &measured),
    ]
    .concat()
}

/// Has a paragraph for each species, for the plants, and for each habitat that has rules of its own.
fn submodels(family: &Family) -> Vec<String> {
    let paragraph = |name: &str, is_habitat: bool, index: usize| {
        let is_its = |id: SettingId| {
            id.scope != Scope::World
                && (id.scope == Scope::Habitat, id.series) == (is_habitat, index)
        };
        let sentences = family.sentences(Part::Submodel, is_its);
        if sentences.is_empty() { sentences } else { format!("{name}. {sentences}") }
    };
    let series =
        family.model.names().enumerate().map(|(index, name)| paragraph(name, false, index));
    let habitats = family.model.habitats.iter().enumerate();
    series.chain(habitats.map(|(index, habitat)| paragraph(&habitat.name, true, index))).collect()
}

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
        + &family.sentences(Part::Purpose, |_| true)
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
        format!(
            "Each has a place, the number of turns since it was born or last bred, and, where its \
             rules use them, a reserve of food{} and an age. ",
            when(uses(family, "trait"), ", a level of its trait")
        ),
        plants,
        habitats(family.model, "or").map_or(String::new(), |habitats| {
            format!(
                "Each cell that is not rock has one habitat: {habitats}. A creature’s chances are \
                 those of the habitat where it stands. "
            )
        }),
        family.sentences(Part::Entities, |_| true),
        later_changes(family, false),
        format!(
            "Time passes in turns, up to turn {}. Neither a cell nor a turn stands for a real unit.",
            with_commas(report.plan.turns)
        ),
    ]
    .concat()
}

/// Names the `set` events that change the rules just described: the submodels, or the world's.
fn later_changes(family: &Family, of_series: bool) -> String {
    let changes = family.combinations.iter().flat_map(|Combination { model, .. }| {
        model.events.iter().filter_map(move |event| {
            let Action::Set(id, _) = &event.action else { return None };
            ((id.scope != Scope::World) == of_series)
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
    let has_stages = ["offspring", "becomes", "infects_as"].iter().any(|key| uses(family, key));
    [
        when(family.model.plants.is_some(), "Each turn starts with the plants’ growth. "),
        match uses(family, "infects") {
            true => "There are four phases: creatures move and feed, then infect, ",
            false => "There are three phases: creatures move and feed, ",
        },
        "then breed, and then some die",
        when(uses(family, "becomes"), " or turn into another species"),
        ". A newborn",
        when(
            uses(family, "becomes") || uses(family, "infects"),
            ", or one that has changed species,",
        ),
        " takes no part until the next turn, but can be eaten",
        when(uses(family, "infects"), " or infected"),
        ". Any events come last, and then the turn is counted. ",
        &family.sentences(Part::Schedule, |_| true),
        when(has_stages, "A species is not gone while another that can give rise to it is alive."),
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
            "A run leaves it for the general engine where an event marks creatures or sets a rule that it cannot play, after turn {}. ",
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
    let mut text = family.sentences(Part::Initialisation, |id| id.scope == Scope::Species);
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
        [] => format!(
            "They are placed in cells chosen at random{}. ",
            when(uses(family, "closed_to"), ", among those open to them")
        ),
        _ => format!(
            "Runs that use {} start from that grid, whose rocks never move, and any creatures that it \
             lacks are placed at random. A saved world goes on as it was, with the run’s own seed. ",
            alternatives(&starts)
        ),
    };
    text += &family.sentences(Part::Initialisation, |id| id.scope != Scope::Species);
    match family.model.habitats.first() {
        Some(first) if family.models().any(|model| model.land.is_none()) => {
            let has_land = family.models().any(|model| model.land.is_some());
            let opening = if has_land { "With no map of the habitats, every" } else { "Every" };
            format!("{text}{opening} cell with no other habitat is {}.", first.name.to_lowercase())
        }
        _ => text,
    }
}

fn input_data(family: &Family) -> String {
    let events = distinct(family.combinations.iter().map(|combination| {
        format!("“{}”", combination.model.events_text(&combination.model.events))
    }));
    let has_grid = |combination: &&Combination| {
        combination.start_checksum.is_some() || combination.model.land.is_some()
    };
    let start = format!(
        "The model uses no outside data{}",
        when(family.combinations.iter().any(has_grid), " after its start")
    );
    let meanings: String =
        distinct(actions(family).map(|action| meaning(action).to_owned())).concat();
    match &events[..] {
        _ if family.combinations.iter().all(|combination| combination.model.events.is_empty()) => {
            format!("{start}, and has no events.")
        }
        events => format!(
            "{start}. Its events{} are {}. Each starts with its turn, or a range of turns and a step.{meanings}{}",
            if events.len() > 1 { ", which vary," } else { "" },
            alternatives(events),
            when(
                actions(family).any(is_limited),
                " “In” limits an action to a habitat or a rectangle."
            ),
        ),
    }
}

fn is_limited(action: &Action) -> bool {
    action.place() != Place::Anywhere && !matches!(action, Action::Convert { .. })
}

fn meaning(action: &Action) -> &'static str {
    match action {
        Action::Cull(..) => " A cull removes creatures or plants, chosen evenly.",
        Action::Release(..) => " A release puts newborns in empty cells, chosen evenly.",
        Action::Mark(..) => {
            " “Mark” marks unmarked creatures for life, chosen evenly, and changes none of their rules."
        }
        Action::Convert { .. } => {
            " “Convert” turns cells of one habitat into another, chosen evenly, and culls any \
             creature to which the new one is closed."
        }
        Action::Set(..) => " “Set” changes one of the rules from then on.",
    }
}
