//! The game's forms: their fields, and how each is read.

use std::path::{Path, PathBuf};

use super::playback::{DisplayMode, Pace};
use crate::game::{MAX_TURNS, Setup, Start};
use crate::grid::Size;
use crate::store::prepare_folder;
use crate::text::grouped;
use crate::tui::widgets::{Field, Form};
use crate::world::{Population, Rules, World};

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

fn rules_fields(rules: Rules) -> [Field; 3] {
    [
        Field::new("Greenflies breed", rules.greenfly_breed(), "after this many turns"),
        Field::new("Ladybirds breed", rules.ladybird_breed(), "after this many turns"),
        Field::new("Ladybirds starve", rules.ladybird_starve(), "after this many without a meal"),
    ]
}

fn read_rules(form: &Form, first: usize) -> Read<Rules> {
    let timer = |field: usize| form.number(first + field, 1..=255).map(|turns| turns as u8);
    Ok(Rules::new(timer(0)?, timer(1)?, timer(2)?).unwrap_or_default())
}

pub fn settings(pace: Pace) -> Form {
    Form::new("Settings", pace_fields(pace).into())
}

pub fn read_settings(form: &Form) -> Read<Pace> {
    read_pace(form, 0)
}

pub fn timers(rules: Rules) -> Form {
    Form::new("Timers from this turn on", rules_fields(rules).into())
}

pub fn read_timers(form: &Form) -> Read<Rules> {
    read_rules(form, 0)
}

pub fn go_to(turn: u64) -> Form {
    Form::new("Go to", vec![Field::new("Turn", turn, "an earlier one, or one still to be played")])
}

pub fn read_go_to(form: &Form) -> Read<u64> {
    form.number(0, 0..=MAX_TURNS)
}

pub fn custom_world(pace: Pace) -> Form {
    let usual = Setup::usual();
    let mut fields = vec![
        Field::new("Rows", usual.start.size().height, "1 to 65,535"),
        Field::new("Columns", usual.start.size().width, "1 to 65,535"),
        Field::new("Greenflies", usual.scattered.greenflies, "usually 1/4 of the cells"),
        Field::new("Ladybirds", usual.scattered.ladybirds, "usually 1/80 of the cells"),
    ];
    fields.extend(pace_fields(pace));
    fields.push(Field::new("Seed", "", "leave empty for a random one"));
    fields.extend(rules_fields(usual.rules));
    Form::new("Custom world", fields).with_main_fields(6).with_value_width(21)
}

pub fn read_custom_world(form: &Form) -> Read<(Setup, Pace)> {
    let side =
        |field: usize| form.number(field, 1..=World::MAX_SIDE.into()).map(|side| side as u32);
    let (height, width) = (side(0)?, side(1)?);
    let mut setup = Setup {
        start: Start::Open(Size::new(width, height)),
        scattered: Population::default(),
        ..Setup::usual()
    };
    setup.check().map_err(|error| (1, error.to_string()))?;
    let cells = setup.start.empty_cells();
    let count = |field: usize, room: u32| {
        let too_many = form.number(field, 0..=u64::MAX).is_ok_and(|count| count > room.into());
        if too_many {
            return Err((
                field,
                format!("more creatures than cells: there is room for {}", grouped(room)),
            ));
        }
        form.number(field, 0..=room.into()).map(|count| count as u32)
    };
    let greenflies = count(2, cells)?;
    setup.scattered = Population::new(greenflies, count(3, cells - greenflies)?);
    let pace = read_pace(form, 4)?;
    if !form.value(6).is_empty() {
        setup.seed = form.number(6, 0..=u64::MAX)?;
    }
    setup.rules = read_rules(form, 7)?;
    Ok((setup, pace))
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
