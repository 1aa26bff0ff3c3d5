//! A world's events, as marks on a chart.

use std::collections::BTreeMap;

use crate::model::{Action, Event};
use crate::simulation::WorldLog;
use crate::text::with_commas;

/// The events in some range of turns.
pub struct EventMarks {
    /// Each turn that has an event, with the symbol of its last named one, or else its last.
    pub symbols: BTreeMap<u64, char>,
    /// Each turn that has an event with a name, with the name of the last such.
    pub names: BTreeMap<u64, String>,
    /// Describes the latest event that has happened, or else the next.
    pub caption: Option<String>,
    events: Vec<Event>,
}

fn symbol(action: &Action) -> char {
    match action {
        Action::Cull(..) => '▼',
        Action::Release(..) => '▲',
        Action::Mark(..) => '●',
        Action::Set(..) | Action::Convert { .. } => '◆',
    }
}

impl EventMarks {
    pub fn of(log: &WorldLog, [first, last]: [u64; 2], now: u64) -> Self {
        let events: Vec<_> = log.events().filter_map(|event| event.within(first, last)).collect();
        let (mut symbols, mut names) = (BTreeMap::new(), BTreeMap::new());
        for event in &events {
            // A name stays with its own event's symbol.
            let turns =
                event.turns().filter(|turn| event.name.is_some() || !names.contains_key(turn));
            symbols.extend(turns.map(|turn| (turn, symbol(&event.action))));
            if let Some(name) = &event.name {
                names.extend(event.turns().map(|turn| (turn, name.clone())));
            }
        }
        let marks = Self { symbols, names, caption: None, events };
        let nearest = marks.symbols.range(..=now).next_back().or(marks.symbols.first_key_value());
        let caption = nearest.map(|(&turn, symbol)| {
            format!("{symbol} turn {}: {}", with_commas(turn), marks.text(log, turn))
        });
        Self { caption, ..marks }
    }

    /// Describes a turn's events. Several that share a name, as a season's rules do, are one.
    pub fn text(&self, log: &WorldLog, turn: u64) -> String {
        let mut labels = log.labels_at(turn, &self.events);
        let is_name =
            |label: &String| self.events.iter().any(|event| event.name.as_ref() == Some(label));
        labels.dedup_by(|label, earlier| label == earlier && is_name(label));
        labels.join("; ")
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::Model;
    use crate::simulation::Setup;
    use crate::timeline::Timeline;

    #[test]
    fn a_repeated_event_is_marked_only_within_the_chart_and_the_latest_is_named() {
        let (mut model, mut events) = (Model::garden(), Vec::new());
        let text = "10..:30 cull all 5%; 40 release ladybirds 2; 100 set edges wrap as Spring; \
            100 set neighbours 8 as Spring";
        model.parse_events(text, &mut events).unwrap();
        model.events = events;
        let timeline = Timeline::new(Setup::new(model, 1), 1).unwrap();
        let marks = |now| EventMarks::of(timeline.log(), [20, 100], now);
        assert_eq!(Vec::from_iter(marks(0).symbols), [(40, '▲'), (70, '▼'), (100, '◆')]);
        assert_eq!(marks(20).caption.unwrap(), "▲ turn 40: cull all 5%; release ladybirds 2");
        assert_eq!(Vec::from_iter(marks(0).names), [(100, "Spring".to_owned())]);
        assert_eq!(marks(99).caption.unwrap(), "▼ turn 70: cull all 5%");
        assert_eq!(marks(100).caption.unwrap(), "◆ turn 100: cull all 5%; Spring");
    }

    #[test]
    fn an_action_that_falls_short_is_shown_with_what_it_did() {
        let events =
            "0 release ladybirds 200; 0 release ladybirds 200; 0 cull greenflies 1000 as Frost";
        let setup = crate::Simulation::builder().event(events).setup().unwrap();
        let marks = EventMarks::of(Timeline::new(setup, 1).unwrap().log(), [0, 9], 0);
        assert_eq!(
            marks.caption.unwrap(),
            "▼ turn 0: release ladybirds 200; release ladybirds 95 (of 200); Frost (100 of 1,000)"
        );
    }
}
