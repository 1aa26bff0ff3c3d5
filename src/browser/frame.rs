//! All that the page draws of a world at one turn.

use serde_json::{Value, json};

use super::link::Link;
use super::request::Answer;
use crate::colour::Rgb;
use crate::formats::information::StartFiles;
use crate::formats::table;
use crate::grid::{Position, Size};
use crate::model::{Amount, Kind, Model, Occupant, Role, SettingId};
use crate::plot::creatures::Drawing;
use crate::plot::grid_image::{Legend, ROCK};
use crate::simulation::WorldState;
use crate::timeline::{Band, Forecast, Rows, Snapshot, Timeline, Worlds};

/// A longer side is sampled, since no screen has the pixels for it.
const LONGEST_SIDE: u32 = 1024;
/// The chart holds this many turns on each side of the one being shown.
const CHART_REACH: u64 = 500;

/// The bytes are the cells, row by row: 0 is empty, 1 is rock and 2 on are the species, with 16
/// added for a plant, and 32 times the habitat.
pub fn frame(worlds: &Worlds, timeline: &Timeline, link: &Link) -> Answer {
    let (world, log) = (timeline.world(), timeline.log());
    let (model, turn, size) = (world.model(), world.turn(), world.size());
    let now =
        Snapshot::new(worlds, timeline, [turn.saturating_sub(CHART_REACH), turn + CHART_REACH]);
    let rows = |rows: &Rows| {
        let counts: Vec<u32> = rows.counts.iter().flat_map(|row| row.iter().copied()).collect();
        json!({ "first": rows.first_turn, "counts": counts })
    };
    let marks = now
        .events
        .symbols
        .keys()
        .map(|&turn| json!({ "turn": turn, "text": now.events.text(log, turn) }));
    let mut row = Vec::new();
    table::push_row(&mut row, turn, &now.counts);
    let extinctions = now
        .extinctions
        .iter()
        .map(|&(species, turn)| json!({ "plural": model.plural(species), "turn": turn }));
    let stride = size.width.max(size.height).div_ceil(LONGEST_SIDE);
    let legend = Legend::of(model);
    let series = legend.series.iter().map(|series| {
        json!({ "name": series.name, "plural": series.plural, "colour": series.colour.hex() })
    });
    let ground = legend.grounds[0];
    let habitats = model.habitats.iter().zip(&legend.grounds).map(|(habitat, ground)| {
        json!({ "name": habitat.name, "bare": ground.bare.hex(), "planted": ground.planted.hex() })
    });
    let start_files = StartFiles::needed_by(log, |extension| extension.into());
    let json = json!({
        "title": model.title,
        "about": if now.is_as_described { model.about.as_str() } else { "" },
        "link": link,
        "isEdited": log.origin.is_some(),
        "hasStartFile": start_files.paths().next().is_some(),
        "seed": now.seed.to_string(),
        "size": [size.width, size.height],
        "stride": stride,
        "turn": turn,
        "lastTurn": now.last_turn,
        "isAtEnd": now.is_at_end,
        "row": String::from_utf8_lossy(&row).trim_end(),
        "series": series.collect::<Value>(),
        "species": model.species.len(),
        "ground": { "soil": ground.bare.hex(), "rock": ROCK.hex(), "plant": ground.planted.hex() },
        "habitats": habitats.collect::<Value>(),
        "counts": &now.counts[..],
        "rows": rows(&now.rows),
        "parent": now.parent.as_ref().map(|parent| rows(&parent.rows)),
        "marks": marks.collect::<Value>(),
        "extinctions": extinctions.collect::<Value>(),
        "settings": model.settings().filter_map(|id| setting(model, id)).collect::<Value>(),
    });
    Answer::new(json, cells(world, stride))
}

fn cells(world: &WorldState, stride: u32) -> Vec<u8> {
    let (size, has_plants) = (world.size(), world.model().plants.is_some());
    let has_habitats = !world.model().habitats.is_empty();
    let mut cells =
        Vec::with_capacity((size.width.div_ceil(stride) * size.height.div_ceil(stride)) as usize);
    for y in (0..size.height).step_by(stride as usize) {
        cells.extend((0..size.width).step_by(stride as usize).map(|x| {
            let at = Position::new(x, y);
            let occupant = match world.occupant(at) {
                Some(Occupant::Creature(species)) => 2 + species,
                Some(Occupant::Rock) => 1,
                _ => 0,
            };
            let habitat = if has_habitats { world.habitat(at) } else { 0 };
            occupant | u8::from(has_plants && world.has_plant(at)) << 4 | habitat << 5
        }));
    }
    cells
}

/// Describes the control for a setting, unless it has no effect or is only a label.
fn setting(model: &Model, id: SettingId) -> Option<Value> {
    let is_fixed_by_map = model.map.is_some()
        && (id.key == "size" || (id.key == "count" && model.drawn(id.series) > 0));
    if matches!(id.role, Role::Label | Role::Record)
        || model.unmet_need(id).is_some()
        || is_fixed_by_map
    {
        return None;
    }
    let others = |with_plants: bool| {
        let names = model.names().enumerate().take(if with_plants {
            usize::MAX
        } else {
            model.species.len()
        });
        names.filter(|(series, _)| *series != id.series).map(|(_, name)| name)
    };
    let mut value = model.value(id);
    let control = match id.kind {
        Kind::Turns(least) => json!({ "kind": "turns", "least": least }),
        Kind::OptionalTurns => json!({ "kind": "turns", "least": 1, "isOptional": true }),
        Kind::Chance if value.starts_with('[') => json!({ "kind": "text" }),
        Kind::Chance => json!({ "kind": "chance" }),
        Kind::Switch => json!({ "kind": "switch" }),
        Kind::Choice(choices) => json!({ "kind": "choice", "choices": choices }),
        Kind::OptionalName => {
            json!({ "kind": "choice", "choices": std::iter::once("none").chain(others(false)).collect::<Value>() })
        }
        Kind::Names if id.key == "eats" => {
            json!({ "kind": "names", "choices": others(true).collect::<Value>() })
        }
        Kind::Amount => {
            value = Amount::Number(model.scattered()[id.series]).to_string();
            json!({ "kind": "count", "most": model.free_cells() })
        }
        Kind::Size => json!({ "kind": "size" }),
        Kind::Land => return None,
        Kind::Names | Kind::Text | Kind::Share | Kind::Width | Kind::Levels => {
            json!({ "kind": "text" })
        }
    };
    Some(json!({
        "name": model.setting_name(id),
        "label": model.setting_label(id),
        "help": id.help,
        "value": value,
        "control": control,
        "restarts": id.role == Role::Start,
        "isMain": id.key == "regrow" || model.timers().any(|timer| timer == id),
        "series": model.setting_name(id).contains('.').then_some(id.series),
    }))
}

pub fn forecast(forecast: &Forecast, timeline: &Timeline) -> Answer {
    let fans = |fan: fn(&Forecast, usize) -> Vec<Band>| -> Value {
        let bands = |series: usize| {
            fan(forecast, series)
                .iter()
                .map(|band| json!([band.low, band.median, band.high]))
                .collect::<Value>()
        };
        (0..timeline.log().history.width()).map(bands).collect()
    };
    let json = json!({
        "turn": timeline.world().turn(),
        "fans": fans(Forecast::fan),
        "fansWithoutChange": fans(Forecast::fan_without_change),
        "sentences": forecast.sentences(),
        "basis": forecast.basis(),
        "isComplete": forecast.is_complete(),
    });
    Answer::new(json, Vec::new())
}

/// The bytes are a square of RGBA pixels for each species, and the value is the squares' side.
pub fn figures(model: &Model) -> Answer {
    const SIDE: u16 = 192;
    let mut pixels = Vec::new();
    for (index, species) in model.species.iter().enumerate() {
        let drawing = Drawing::of(model, index);
        for at in Size::new(SIDE.into(), SIDE.into()).positions() {
            let [x, y] = [at.x, at.y].map(|place| (place as f32 + 0.5) / f32::from(SIDE));
            let colour = drawing.tone_at(x, y).map(|tone| tone.of(species.colour));
            pixels.extend(colour.map_or([0; 4], |Rgb(red, green, blue)| [red, green, blue, 255]));
        }
    }
    Answer::new(SIDE.into(), pixels)
}
