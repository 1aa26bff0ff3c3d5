//! The game's forms: their fields, and how each is read.

use std::path::{Path, PathBuf};

use super::playback::{DisplayMode, Pace};
use super::widgets::{Field, Form};
use greenfly::game::random_seed;
use greenfly::grid::Size;
use greenfly::model::{Action, Amount, Kind, MAX_TURNS, Model, Role, SettingId};
use greenfly::simulation::Setup;
use greenfly::store::prepare_folder;
use greenfly::text::with_commas;

type Read<T> = Result<T, (usize, String)>;

fn pace_fields(pace: Pace) -> [Field; 2] {
    [
        Field::new("Speed", pace.speed, "turns that Enter passes"),
        Field::new("Display mode", pace.mode as u8, "0 draws every grid, 1 the last"),
    ]
}

fn read_pace(form: &Form, first: usize) -> Read<Pace> {
    let speed = form.number(first, Pace::SPEEDS)?;
    let mode = DisplayMode::parse(form.value(first + 1)).map_err(|fault| (first + 1, fault))?;
    Ok(Pace { speed, mode })
}

fn setting_field(model: &Model, id: SettingId) -> Field {
    let help = if id.within.is_some() { "none is as elsewhere" } else { id.help };
    Field::new(model.setting_label(id), model.value(id), help)
}

/// Sets a model's `settings` from the form's fields, starting at field `first`.
fn read_settings_into(
    model: &Model,
    form: &Form,
    first: usize,
    settings: &[SettingId],
) -> Read<Model> {
    let typed =
        settings.iter().enumerate().map(|(index, &id)| (id, form.value(first + index).to_owned()));
    let changed: Vec<_> = typed.filter(|(id, value)| model.value(*id) != *value).collect();
    model.try_values(&changed).map_err(|(id, fault)| {
        (first + settings.iter().position(|setting| *setting == id).unwrap_or(0), fault)
    })
}

pub fn settings(pace: Pace) -> Form {
    Form::new("Settings", pace_fields(pace).into())
}

pub fn read_settings(form: &Form) -> Read<Pace> {
    read_pace(form, 0)
}

/// The rules that have an effect, and how many of them are the main ones. The timers come first,
/// then the other numbers that the model gives, and then all the rest.
fn rule_settings(model: &Model) -> (Vec<SettingId>, usize) {
    let timers: Vec<SettingId> = model.timers().collect();
    let local_chances = (0..model.habitats.len()).flat_map(|habitat| {
        let can_be_there = move |id: &SettingId| model.is_open(habitat as u8, id.series);
        model.possible_local_chances(habitat).filter(can_be_there)
    });
    let all = model.settings().filter(|id| id.within.is_none()).chain(local_chances);
    let (numbers, others): (Vec<_>, Vec<_>) = all
        .filter(|&id| {
            id.role == Role::Rule && model.unmet_need(id).is_none() && !timers.contains(&id)
        })
        .partition(|&id| {
            matches!(id.kind, Kind::Chance | Kind::Turns(_) | Kind::OptionalTurns)
                && !model.has_default(id)
        });
    let main = if timers.is_empty() { numbers.len().max(1) } else { timers.len() };
    ([timers, numbers, others].concat(), main)
}

pub fn rules(model: &Model) -> Form {
    let (settings, main) = rule_settings(model);
    let fields = settings.into_iter().map(|id| setting_field(model, id));
    Form::new("Rules from this turn on", fields.collect())
        .with_main_fields(main)
        .with_early_submit()
}

/// Returns the rules that have been changed, with their new values.
pub fn read_rules(form: &Form, model: &Model) -> Read<Vec<(SettingId, String)>> {
    Ok(model.rule_changes(&read_settings_into(model, form, 0, &rule_settings(model).0)?))
}

pub fn act(model: &Model) -> Form {
    let plural = |species: usize| model.species[species].plural.to_lowercase();
    let (first, last) = (plural(0), plural(model.species.len() - 1));
    let note = match &model.habitats[..] {
        [usual, other, ..] => {
            let [usual, other] = [usual, other].map(|habitat| habitat.name.to_lowercase());
            format!(
                "or an action such as 'cull {first} 30 in {other}', 'release {last} 20', \
                 'mark {first} 50' or 'convert {usual} {other} 10%'"
            )
        }
        _ if model.is_plain_garden() => {
            format!("or an action such as 'cull {first} 30' or 'release {last} 20'")
        }
        _ => format!(
            "or an action such as 'cull {first} 30', 'release {last} 20' or 'mark {first} 50'"
        ),
    };
    Form::new("Act now", vec![Field::new("Action", "cull all 90%", note)]).with_value_width(30)
}

pub fn read_act(form: &Form, model: &Model) -> Read<Action> {
    model.parse_action(form.value(0)).map_err(|fault| (0, fault))
}

pub fn go_to(turn: u64) -> Form {
    Form::new("Go to", vec![Field::new("Turn", turn, "an earlier one, or one still to be played")])
}

pub fn read_go_to(form: &Form) -> Read<u64> {
    form.number(0, 0..=MAX_TURNS)
}

pub fn custom_world(pace: Pace) -> Form {
    let garden = Model::garden();
    let mut fields = vec![
        Field::new("Rows", garden.size.height, "1 to 65,535"),
        Field::new("Columns", garden.size.width, "1 to 65,535"),
    ];
    fields.extend(garden.species.iter().zip(garden.scattered()).map(|(species, count)| {
        Field::new(&*species.plural, count, format!("usually {} of the cells", species.count))
    }));
    fields.extend(pace_fields(pace));
    let main_fields = fields.len();
    fields.push(Field::new("Seed", "", "leave empty for a random one"));
    fields.extend(garden.timers().map(|id| setting_field(&garden, id)));
    Form::new("Custom world", fields).with_main_fields(main_fields).with_value_width(21)
}

pub fn read_custom_world(form: &Form) -> Read<(Setup, Pace)> {
    let side = |field: usize| form.number(field, 1..=Size::MAX_SIDE.into()).map(|side| side as u32);
    let (height, width) = (side(0)?, side(1)?);
    let mut model = Model { size: Size::new(width, height), ..Model::garden() };
    model.size.check_limits().map_err(|fault| (1, fault))?;
    Setup::new(model.clone(), 0).check_memory().map_err(|error| (1, error.to_string()))?;
    let (cells, mut room, mut field) = (model.free_cells(), model.free_cells(), 2);
    for species in &mut model.species {
        let count =
            Amount::parse(form.value(field)).map_err(|fault| (field, fault))?.rounded_up(cells);
        room = room.checked_sub(count).ok_or((
            field,
            format!("more creatures than cells: there is room for {}", with_commas(room)),
        ))?;
        species.count = Amount::Number(count);
        field += 1;
    }
    let pace = read_pace(form, field)?;
    let seed = if form.value(field + 2).is_empty() {
        random_seed()
    } else {
        form.number(field + 2, 0..=u64::MAX)?
    };
    let model = read_settings_into(&model, form, field + 3, &model.timers().collect::<Vec<_>>())?;
    Ok((Setup::new(model, seed), pace))
}

pub fn other_folder(current: &Path) -> Form {
    let field = Field::new("Folder", current.display(), "made if it is not there");
    Form::new("Keep the game in another folder", vec![field]).with_value_width(34)
}

pub fn read_other_folder(form: &Form) -> Read<PathBuf> {
    let folder = match (form.value(0).strip_prefix("~/"), std::env::home_dir()) {
        (Some(rest), Some(home)) => home.join(rest),
        _ if form.value(0).is_empty() => return Err((0, "type the name of a folder".to_owned())),
        _ => PathBuf::from(form.value(0)),
    };
    prepare_folder(&folder).map_err(|error| (0, error.root_cause().to_string()))?;
    Ok(folder)
}
