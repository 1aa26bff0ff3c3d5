//! One table of keys feeds the input, the line of hints and the help.

use crossterm::event::KeyCode;

pub struct Binding<Action: 'static> {
    /// Letters in lower case; either case matches.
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
