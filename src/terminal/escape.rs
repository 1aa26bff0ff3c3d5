//! Over a slow link, an arrow key can arrive as Esc, `[`, `A`. This puts it together again.

use std::time::{Duration, Instant};

use crossterm::event::KeyCode;

/// How long to wait after Esc for the rest of a sequence. The wait is longer where Esc would exit,
/// since a mistake costs more.
const PATIENCE: Duration = Duration::from_millis(70);
const PATIENCE_BEFORE_EXIT: Duration = Duration::from_millis(300);

/// What follows Esc at the start of pasted text.
const PASTE: &str = "[200~";

#[derive(Default)]
pub struct EscapeJoiner {
    /// What has followed an Esc so far, and until when to wait for more.
    pending: Option<(String, Instant)>,
}

impl EscapeJoiner {
    pub fn deadline(&self) -> Option<Instant> {
        self.pending.as_ref().map(|(_, deadline)| *deadline)
    }

    /// Ends the wait. A lone Esc is returned as a key, and half a sequence is dropped.
    pub fn give_up(&mut self) -> Option<KeyCode> {
        self.pending.take().and_then(|(sequence, _)| sequence.is_empty().then_some(KeyCode::Esc))
    }

    /// Takes a key, and returns the keys that can now be acted on.
    pub fn push(&mut self, key: KeyCode, escape_exits: bool) -> Vec<KeyCode> {
        match (&mut self.pending, key) {
            // The start of a paste came in pieces, so its text comes as keys and its end is not
            // reported. Everything is dropped until there is a pause.
            (Some((sequence, deadline)), _) if sequence == PASTE => {
                *deadline = Instant::now() + PATIENCE_BEFORE_EXIT;
                Vec::new()
            }
            (Some((sequence, deadline)), KeyCode::Char(next))
                if !sequence.is_empty() || "[O".contains(next) =>
            {
                sequence.push(next);
                *deadline = Instant::now() + PATIENCE_BEFORE_EXIT;
                if sequence.len() == 1 || sequence == PASTE || !('@'..='~').contains(&next) {
                    return Vec::new();
                }
                self.pending = None;
                let arrows = [
                    ('A', KeyCode::Up),
                    ('B', KeyCode::Down),
                    ('C', KeyCode::Right),
                    ('D', KeyCode::Left),
                ];
                arrows
                    .into_iter()
                    .filter(|&(last, _)| last == next)
                    .map(|(_, arrow)| arrow)
                    .collect()
            }
            (_, KeyCode::Esc) => {
                let earlier = self.give_up();
                let patience =
                    if escape_exits || earlier.is_some() { PATIENCE_BEFORE_EXIT } else { PATIENCE };
                self.pending = Some((String::new(), Instant::now() + patience));
                earlier.into_iter().collect()
            }
            _ => self.give_up().into_iter().chain([key]).collect(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn joined(text: &str) -> Vec<KeyCode> {
        let mut joiner = EscapeJoiner::default();
        let keys = text.chars().map(|c| if c == '\x1b' { KeyCode::Esc } else { KeyCode::Char(c) });
        let mut joined: Vec<_> = keys.flat_map(|key| joiner.push(key, true)).collect();
        joined.extend(joiner.give_up());
        joined
    }

    #[test]
    fn a_paste_whose_start_is_split_presses_no_key() {
        assert_eq!(joined("n\x1b[200~words\x1b[C"), [KeyCode::Char('n')]);
    }

    #[test]
    fn split_sequences_are_joined_and_other_keys_pass() {
        assert_eq!(joined("\x1b[C\x1bOD"), [KeyCode::Right, KeyCode::Left]);
        assert_eq!(joined("\x1b[<0;12;5Ms"), [KeyCode::Char('s')]);
        assert_eq!(
            joined("\x1bn\x1b\x1b"),
            [KeyCode::Esc, KeyCode::Char('n'), KeyCode::Esc, KeyCode::Esc]
        );
    }
}
