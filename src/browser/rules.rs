//! A model, as the page's keys and controls need it.

use super::protocol::{Control, Habitat, Link, Measure, Rules, Series, Setting, Trait};
use super::words;
use crate::colour::Rgb;
use crate::model::{Amount, Kind, MeasureId, Model, PRESETS, Preset, Quantity, Role, Scope};
use crate::model::{SettingId, Total};

/// `measures` are those on the chart.
pub fn rules(model: &Model, measures: &[MeasureId], is_as_described: bool) -> Rules {
    let presets = || PRESETS.iter().map(Preset::parsed);
    let series = model.series().into_iter().enumerate().map(|(index, series)| {
        let is_usual = presets()
            .flat_map(Model::series)
            .any(|usual| usual.name == series.name && usual.colour == series.colour);
        let is_default = Rgb::SERIES.contains(&series.colour)
            || series.colour == crate::model::Plants::default().colour;
        let inherits = model.species.get(index).and_then(|species| {
            Some(Trait { name: species.trait_name.clone()?, colour: species.colour_at(15.0).hex() })
        });
        Series {
            colour: series.colour.hex(),
            is_colour_chosen: !is_usual && !is_default,
            inherits,
            sentences: words::series(model, index),
            name: series.name,
            plural: series.plural,
        }
    });
    let habitats = model.habitats.iter().enumerate().map(|(index, habitat)| Habitat {
        name: habitat.name.clone(),
        colour: habitat.colour.hex(),
        is_colour_chosen: !Rgb::GROUNDS.contains(&habitat.colour)
            && !presets()
                .flat_map(|preset| &preset.habitats)
                .any(|usual| usual.name == habitat.name && usual.colour == habitat.colour),
        sentences: words::habitat(model, index),
    });
    let measure = |&id: &MeasureId| Measure {
        name: model.measure_name(id),
        label: model.measure_label(id),
        series: id.series,
        is_level: id.quantity() == Quantity::TraitMean,
    };
    Rules {
        title: model.title.clone(),
        about: if is_as_described { model.about.clone() } else { String::new() },
        size: [model.size.width, model.size.height],
        series: series.collect(),
        species: model.species.len(),
        habitats: habitats.collect(),
        measures: measures.iter().map(measure).collect(),
        measurable: measurable(model)
            .iter()
            .filter(|id| !measures.contains(id))
            .map(measure)
            .collect(),
        settings: model.settings().filter_map(|id| setting(model, id)).collect(),
        sentences: words::world(model),
    }
}

fn measurable(model: &Model) -> Vec<MeasureId> {
    let of_species = |species: usize| {
        let totals = Total::ALL
            .iter()
            .filter(move |&&total| total == Total::Culled || total.can_grow(model, species, &[]));
        let in_habitats = (0..model.habitats.len()).map(move |habitat| {
            let mut id = MeasureId::of(Quantity::InHabitat, species);
            id.habitat = habitat;
            id
        });
        totals.map(move |&total| MeasureId::of(Quantity::Total(total), species)).chain(in_habitats)
    };
    (0..model.species.len()).flat_map(of_species).collect()
}

/// Describes the control for a setting, unless it has no effect or is only a label.
fn setting(model: &Model, id: SettingId) -> Option<Setting> {
    let is_fixed_by_map = model.map.is_some()
        && (id.key == "size" || (id.key == "count" && model.drawn(id.series) > 0));
    if matches!(id.role, Role::Label | Role::Record)
        || model.unmet_need(id).is_some()
        || is_fixed_by_map
    {
        return None;
    }
    let names = |count: usize| {
        let is_offered = move |&series: &usize| id.scope == Scope::Habitat || series != id.series;
        (0..count).filter(is_offered).map(|series| model.name(series).to_owned())
    };
    let mut value = model.value(id);
    let control = match id.kind {
        Kind::Turns(least) => Control::Turns { least, is_optional: false },
        Kind::OptionalTurns => Control::Turns { least: 1, is_optional: true },
        Kind::Chance if value.starts_with('[') => Control::Text,
        Kind::Chance => Control::Chance,
        Kind::Share => Control::Share,
        Kind::Switch => Control::Switch,
        Kind::Choice(all) => {
            Control::Choice { choices: all.iter().map(|&one| one.into()).collect() }
        }
        Kind::OptionalName => Control::Choice {
            choices: ["none".to_owned()].into_iter().chain(names(model.species.len())).collect(),
        },
        Kind::Names if id.scope != Scope::World => {
            let count = if id.key == "eats" { model.series_count() } else { model.species.len() };
            let choices: Vec<String> = names(count).collect();
            value = if value == "all" { choices.join(", ") } else { value };
            Control::Names { choices }
        }
        Kind::Amount => {
            value = Amount::Number(model.scattered()[id.series]).to_string();
            Control::Count { most: model.free_cells() }
        }
        Kind::Size => Control::Size,
        Kind::Land => return None,
        Kind::Names | Kind::Text | Kind::Width | Kind::Levels => Control::Text,
    };
    // With one species, there is nothing for these to name.
    match &control {
        Control::Choice { choices } if choices.len() < 2 => return None,
        Control::Names { choices } if choices.is_empty() => return None,
        _ => {}
    }
    let owner = match (id.within, id.scope) {
        (Some(habitat), _) => &model.habitats[habitat].name,
        (_, Scope::Habitat) => &model.habitats[id.series].name,
        (_, Scope::World) => "The world",
        _ => model.plural(id.series),
    };
    // A chance that its author has set is what the model is about.
    let is_set_chance = matches!(control, Control::Chance | Control::Share)
        && id.key != "breed_chance"
        && !model.has_default(id);
    Some(Setting {
        name: model.setting_name(id),
        label: model.setting_label(id),
        hint: id.hint.to_owned(),
        value,
        control,
        restarts: id.role == Role::Start,
        is_main: id.key == "regrow"
            || (is_set_chance && id.scope != Scope::Plants)
            || model.timers().any(|timer| timer == id),
        owner: owner.to_owned(),
    })
}

/// Values on both sides of a setting's own, without any that the world of `link` cannot have.
pub fn suggest(link: &Link, model: &Model, id: SettingId) -> Vec<String> {
    let Some(Setting { name, value, control, .. }) = setting(model, id) else { return Vec::new() };
    let number = value.trim_end_matches('%').parse::<f64>().ok().filter(|&number| number > 0.0);
    let around = |usual: f64| [0.5, 1.0, 1.5, 2.0].map(|factor| factor * number.unwrap_or(usual));
    let whole = |usual: f64| around(usual).map(|number| number.round().to_string());
    let mut values: Vec<String> = match control {
        Control::Turns { .. } => whole(10.0).into(),
        Control::Count { .. } => ["0".to_owned()].into_iter().chain(whole(10.0)).collect(),
        Control::Chance if number > Some(0.5) => {
            ["0.25", "0.5", "0.75", "1"].map(String::from).into()
        }
        Control::Chance => {
            let chances = [0.0].into_iter().chain(around(0.05));
            chances.map(|chance| ((chance * 1e9).round() / 1e9).to_string()).collect()
        }
        Control::Share => ["0%", "10%", "20%", "40%"].map(String::from).into(),
        Control::Switch => ["false", "true"].map(String::from).into(),
        Control::Choice { choices } => choices,
        Control::Size => [1, 2, 3, 4]
            .map(|halves| {
                format!("{}x{}", model.size.width * halves / 2, model.size.height * halves / 2)
            })
            .into(),
        Control::Names { .. } | Control::Text => Vec::new(),
    };
    values.dedup();
    values.retain(|value| link.clone().with(&name, value).setup().is_ok());
    values
}
