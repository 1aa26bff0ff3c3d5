//! Labelled rows on one shared axis, each with a value and perhaps its interval.

use super::{Anchor, LINE_HEIGHT, MARGIN, Sheet, TEXT_SIZE, widest, wrap};
use crate::plot::Rgb;
use crate::plot::figure::Axis;
use crate::plot::render::{GREY, GRID, text_width};

const GAP: f64 = 14.0;

pub struct IntervalRow {
    pub label: String,
    pub value: Option<f64>,
    pub interval: Option<[f64; 2]>,
    /// This is written at the right of the row.
    pub remark: String,
    pub colour: Rgb,
}

impl Sheet {
    /// Adds a bar from zero for each row, with a dark line across its interval.
    pub fn with_rows(mut self, axis: &Axis, rows: &[IntervalRow]) -> Self {
        let label_room = widest(rows.iter().map(|row| &row.label), 0.36 * self.width) + 1.0;
        let remark_room = widest(rows.iter().map(|row| &row.remark), 0.24 * self.width) + 1.0;
        let (left, right) = (MARGIN + label_room + GAP, self.width - MARGIN - remark_room - GAP);
        let [low, high] = axis.range;
        let x_of =
            |value: f64| left + (right - left) * ((value - low) / (high - low)).clamp(0.0, 1.0);
        let wrapped = |row: &IntervalRow| {
            let texts = [(&row.label, label_room), (&row.remark, remark_room)];
            let [label, remark] = texts.map(|(text, room)| wrap(text, TEXT_SIZE, room));
            (label.len().max(remark.len()) as f64 * LINE_HEIGHT + 9.0, label, remark)
        };
        let texts: Vec<_> = rows.iter().map(wrapped).collect();
        let (top, height) =
            (self.bottom + 4.0, texts.iter().map(|(height, ..)| height).sum::<f64>());

        let tick_room = widest(axis.ticks.iter().map(|(_, label)| label), self.width) + 8.0;
        let stride = (tick_room * (axis.ticks.len() as f64 - 1.0) / (right - left)).ceil().max(1.0);
        for (value, label) in axis.ticks.iter().step_by(stride as usize) {
            let (x, half) = (x_of(*value), text_width(label, TEXT_SIZE - 1.0) / 2.0);
            self.rectangle((x - 0.5, top), (1.0, height), GRID);
            let at = (x.clamp(half, self.width - half), top + height + 11.0);
            self.text(label, at, Anchor::Middle, TEXT_SIZE - 1.0, GREY);
        }
        self.bottom = top;
        for (row, (height, label, remark)) in rows.iter().zip(texts) {
            let y = self.bottom + height / 2.0;
            self.lines(&label, (left - GAP, y), Anchor::End);
            self.lines(&remark, (right + GAP, y), Anchor::Start);
            if let Some(value) = row.value {
                let colour = row.colour.towards(Rgb(255, 255, 255), 0.3);
                self.rectangle((left, y - 8.0), (x_of(value) - left, 16.0), colour);
            }
            if let Some([from, to]) = row.interval.map(|ends| ends.map(x_of)) {
                let dark = Rgb(30, 30, 30);
                self.rectangle((from, y - 0.75), (to - from, 1.5), dark);
                [from, to]
                    .into_iter()
                    .for_each(|x| self.rectangle((x - 0.75, y - 5.0), (1.5, 10.0), dark));
            }
            self.bottom += height;
        }
        self.bottom += 22.0;
        self.centred(&axis.label, [left, right]);
        self
    }
}
