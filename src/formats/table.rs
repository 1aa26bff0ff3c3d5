//! A world's Table and its Measures file, as the game writes them.

use crate::model::Model;
use crate::simulation::WorldLog;
use crate::text::csv_text;

/// The files that have a row for each of a world's turns.
#[derive(Clone, Copy, PartialEq)]
pub enum TableKind {
    Counts,
    Measures,
}

impl TableKind {
    /// The Table, and the Measures file if the world measures anything.
    pub fn all_for(log: &WorldLog) -> impl Iterator<Item = Self> + use<> {
        let measures = (!log.measured.ids.is_empty()).then_some(Self::Measures);
        [Self::Counts].into_iter().chain(measures)
    }

    /// What its files' names start with, which is also its label in the report.
    pub fn name(self) -> &'static str {
        match self {
            Self::Counts => "Table",
            Self::Measures => "Measures",
        }
    }

    /// Adds a turn's row. That of turn 0 follows the header.
    pub fn push_turn(self, out: &mut Vec<u8>, log: &WorldLog, turn: u64) {
        let (model, measured) = (log.model(), &log.measured);
        if turn == 0 {
            let header = match self {
                Self::Counts => header(model),
                Self::Measures => header_of(measured.ids.iter().map(|&id| model.measure_name(id))),
            };
            out.extend_from_slice(header.as_bytes());
        }
        if self == Self::Counts {
            return push_row(out, turn, log.history.row(turn));
        }
        out.extend_from_slice(itoa::Buffer::new().format(turn).as_bytes());
        for column in 0..measured.ids.len() {
            out.push(b',');
            out.extend(
                measured
                    .value(turn, column)
                    .map_or(String::new(), |value| value.to_string())
                    .bytes(),
            );
        }
        out.push(b'\n');
    }
}

pub fn header(model: &Model) -> String {
    header_of(model.names().map(String::from))
}

/// A name is quoted only if it has a quote in it, since it can have no comma or line end.
fn header_of(names: impl Iterator<Item = String>) -> String {
    let cell = |name: String| match csv_text(&name) {
        name if name.contains('"') => format!(",\"{}\"", name.replace('"', "\"\"")),
        name => format!(",{name}"),
    };
    format!("TimeStep{}\n", names.map(cell).collect::<String>())
}

pub fn push_row(out: &mut Vec<u8>, turn: u64, counts: &[u32]) {
    let mut digits = itoa::Buffer::new();
    out.extend_from_slice(digits.format(turn).as_bytes());
    for &count in counts {
        out.push(b',');
        out.extend_from_slice(digits.format(count).as_bytes());
    }
    out.push(b'\n');
}
