//! What the tables say of each setting.

use crate::model::chances::Chances;
use crate::model::definition::Model;
use crate::model::values::Kind;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    /// It changes how a world is shown, and not what happens in it.
    Label,
    /// It changes what is recorded of a world, and not what happens in it.
    Record,
    /// It matters only at turn 0.
    Start,
    /// It can be changed at any turn.
    Rule,
}

/// The values of a setting that the classic engine can play.
#[derive(Clone, Copy)]
pub enum Classic {
    Any,
    OnlyDefault,
    /// The function is given the series, which is 0 for the prey and 1 for the predator.
    When(fn(&Model, usize) -> bool),
}

/// The headings of a report's model description under which settings are told.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Part {
    Purpose,
    Entities,
    Schedule,
    Initialisation,
    Submodel,
}

/// Puts a value into a sentence, or into none. It is given the model and the series. In a sweep's
/// report, the value can be a range in words, such as "3 to 8".
pub type Wording = fn(&str, &Model, usize) -> String;

/// How a report's model description tells of a setting.
#[derive(Clone, Copy)]
pub enum Sentence {
    Never,
    Always(Part, Wording),
    UnlessDefault(Part, Wording),
}

pub struct Setting {
    pub key: &'static str,
    pub role: Role,
    pub kind: Kind,
    pub classic: Classic,
    pub sentence: Sentence,
    /// It follows a species' plural in forms and reports: "Foxes *breed*".
    pub label: &'static str,
    /// It follows a species' name in a sentence: "fox *breeding time*".
    pub noun: &'static str,
    /// It fits beside a field of a form.
    pub help: &'static str,
    /// It explains the page's control, in a pupil's words.
    pub hint: &'static str,
    /// How a report words the value, which stands for the `{}`.
    pub phrase: &'static str,
    pub(in crate::model) is_required: bool,
    /// Says what the setting lacks, if it can have no effect.
    pub(super) needs: fn(&Model, usize) -> Option<&'static str>,
    /// Finds the chance, for one that can differ between habitats.
    pub(super) chances: Option<fn(&Model, usize) -> Option<&Chances>>,
    pub(super) get: fn(&Model, usize) -> String,
    pub(super) set: fn(&mut Model, usize, &str) -> Result<(), String>,
    pub(super) is_default: fn(&Model, usize) -> bool,
    pub(super) reset: fn(&mut Model, usize),
    pub(super) agree: fn(&Model, &Model, usize) -> bool,
}

/// Describes a field of the model, of its plants, or of each species or habitat. No row can leave out what
/// the classic engine and a report make of it. The named items at the end replace defaults.
macro_rules! setting {
    (
        $scope:ident $field:ident as $key:literal, $codec:ident, $role:ident, $help:literal,
        $classic:expr, $sentence:expr $(, $item:ident: $value:expr)* $(,)?
    ) => {
        Setting {
            $($item: $value,)*
            ..Setting {
                key: $key,
                role: Role::$role,
                kind: values::$codec.kind,
                classic: $classic,
                sentence: $sentence,
                label: $key,
                noun: $key,
                help: $help,
                hint: $help,
                phrase: "{}",
                is_required: false,
                needs: |_, _| None,
                chances: None,
                get: |model, _index| {
                    let owner = owner!($scope, model, _index, as_ref, get);
                    owner.map_or(String::new(), |owner| (values::$codec.show)(&owner.$field, model))
                },
                set: |model, _index, text| {
                    let value = (values::$codec.parse)(text, model)?;
                    if let Some(owner) = owner!($scope, model, _index, as_mut, get_mut) {
                        owner.$field = value;
                    }
                    Ok(())
                },
                is_default: |model, _index| {
                    let owner = owner!($scope, model, _index, as_ref, get);
                    owner.is_none_or(|owner| owner.$field == owner!($scope).$field)
                },
                reset: |model, _index| {
                    if let Some(owner) = owner!($scope, model, _index, as_mut, get_mut) {
                        owner.$field = owner!($scope).$field;
                    }
                },
                agree: |first, second, _index| {
                    owner!($scope, first, _index, as_ref, get).map(|owner| &owner.$field)
                        == owner!($scope, second, _index, as_ref, get).map(|owner| &owner.$field)
                },
            }
        }
    };
}

/// Gives what a setting belongs to in a model or, with a scope alone, one with every default.
macro_rules! owner {
    (World) => {
        crate::model::definition::Model::blank(0, false)
    };
    ($scope:ident) => {
        crate::model::definition::$scope::default()
    };
    (World, $model:ident, $index:ident, $option:ident, $get:ident) => {
        Some($model)
    };
    (Plants, $model:ident, $index:ident, $option:ident, $get:ident) => {
        $model.plants.$option()
    };
    (Species, $model:ident, $index:ident, $option:ident, $get:ident) => {
        $model.species.$get($index)
    };
    (Habitat, $model:ident, $index:ident, $option:ident, $get:ident) => {
        $model.habitats.$get($index)
    };
}

/// Describes a chance that can differ between habitats. The classic engine has no chances.
macro_rules! chance {
    ($scope:ident $field:ident as $key:literal, $codec:ident, $role:ident, $help:literal, $sentence:expr $(, $item:ident: $value:expr)*) => {
        setting!($scope $field as $key, $codec, $role, $help, OnlyDefault, $sentence,
            chances: Some(|model, _index| owner!($scope, model, _index, as_ref, get).map(|owner| &owner.$field))
            $(, $item: $value)*)
    };
}

pub(super) use {chance, owner, setting};

/// Such as "1 turn" or "3 to 8 turns".
pub(super) fn turns(value: &str) -> String {
    format!("{value} turn{}", if value == "1" { "" } else { "s" })
}
