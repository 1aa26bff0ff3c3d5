//! A world's events, as marks on a chart.

use std::collections::BTreeMap;

use crate::model::Action;
use crate::text::with_commas;
use crate::timeline::WorldLog;

/// The events in some range of turns.
pub struct EventMarks {
    /// Each turn that has an event, with the symbol of its last one.
    pub symbols: BTreeMap<u64, char>,
    /// Describes the latest event that has happened, or else the next.
    pub caption: Option<String>,
}

fn symbol(action: &Action) -> char {
    match action {
        Action::Cull(..) => '▼',
        Action::Release(..) => '▲',
        Action::Set(..) => '◆',
    }
}

impl EventMarks {
    pub fn of(log: &WorldLog, [first, last]: [u64; 2], now: u64) -> Self {
        let events: Vec<_> = log.events().filter_map(|event| event.within(first, last)).collect();
        let mut symbols = BTreeMap::new();
        for event in &events {
            let turns = (event.first..=event.last).step_by(event.step as usize);
            symbols.extend(turns.map(|turn| (turn, symbol(&event.action))));
        }
        let nearest = symbols.range(..=now).next_back().or(symbols.first_key_value());
        let caption = nearest.map(|(&turn, symbol)| {
            let due = events.iter().filter(|event| event.happens_at(turn));
            let actions: Vec<_> = due.map(|event| log.model().action_text(&event.action)).collect();
            format!("{symbol} turn {}: {}", with_commas(turn), actions.join("; "))
        });
        Self { symbols, caption }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::Model;
    use crate::timeline::{Setup, Timeline};

    #[test]
    fn a_repeated_event_is_marked_only_within_the_chart_and_the_latest_is_named() {
        let (mut model, mut events) = (Model::garden(), Vec::new());
        let text = "10..1000000000:30 cull all 5%; 40 release ladybirds 2";
        model.parse_events(text, &mut events).unwrap();
        model.events = events;
        let timeline = Timeline::new(Setup::new(model, 1), 1).unwrap();
        let marks = |now| EventMarks::of(timeline.log(), [20, 100], now);
        assert_eq!(Vec::from_iter(marks(0).symbols), [(40, '▲'), (70, '▼'), (100, '▼')]);
        assert_eq!(marks(20).caption.unwrap(), "▲ turn 40: cull all 5%; release ladybirds 2");
        assert_eq!(marks(99).caption.unwrap(), "▼ turn 70: cull all 5%");
    }
}
