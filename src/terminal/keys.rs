//! One table of keys feeds the input, the line of hints and the help.

use crossterm::event::KeyCode;

pub struct Binding<Action: 'static> {
    /// Each key with its action. Letters are given in lower case, and either case matches.
    pub keys: &'static [(KeyCode, Action)],
    pub label: &'static str,
    /// For the line of hints, which shows only the main keys.
    pub hint: Option<&'static str>,
    pub help: &'static str,
}

pub fn action_for<Action: Copy>(bindings: &[Binding<Action>], key: KeyCode) -> Option<Action> {
    let key = key.as_char().map_or(key, |letter| KeyCode::Char(letter.to_ascii_lowercase()));
    let mut all = bindings.iter().flat_map(|binding| binding.keys);
    all.find(|(bound, _)| *bound == key).map(|(_, action)| *action)
}

pub fn hints<Action>(bindings: &[Binding<Action>]) -> Vec<(&'static str, &'static str)> {
    bindings.iter().filter_map(|binding| Some((binding.label, binding.hint?))).collect()
}

/// What the help and the line of hints say of a key, which may depend on the world in play.
pub struct KeyHelp {
    pub label: String,
    pub hint: Option<String>,
    pub help: String,
}

pub fn describe<Action>(bindings: &[Binding<Action>]) -> Vec<KeyHelp> {
    let describe = |binding: &Binding<Action>| KeyHelp {
        label: binding.label.into(),
        hint: binding.hint.map(Into::into),
        help: binding.help.into(),
    };
    bindings.iter().map(describe).collect()
}

pub fn closes_help(key: KeyCode) -> bool {
    matches!(key, KeyCode::Esc | KeyCode::Enter | KeyCode::Char('?' | ' '))
}

// These two are macros because a `const fn` cannot make a static slice of any screen's actions.

/// The binding for zooming. `$zoom` makes the action from `true` for in, or `false` for out.
#[doc(hidden)]
#[macro_export]
macro_rules! zoom_binding {
    ($zoom:path, $hint:expr) => {
        Binding {
            keys: &[(Char('+'), $zoom(true)), (Char('='), $zoom(true)), (Char('-'), $zoom(false))],
            label: "+ -",
            hint: $hint,
            help: "Zoom in and out, as does the mouse wheel",
        }
    };
}

/// The binding for panning. `$pan` makes the action from the steps right and down.
#[doc(hidden)]
#[macro_export]
macro_rules! pan_binding {
    ($pan:path, $help:expr) => {
        Binding {
            keys: &[
                (Char('h'), $pan(-1, 0)),
                (Char('j'), $pan(0, 1)),
                (Char('k'), $pan(0, -1)),
                (Char('l'), $pan(1, 0)),
            ],
            label: "h j k l",
            hint: None,
            help: $help,
        }
    };
}

pub use {pan_binding, zoom_binding};
