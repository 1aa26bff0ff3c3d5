//! Scales whose ticks are round numbers and a whole number of characters apart, so that they look even.

use greenfly::plot::ticks;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct EvenScale {
    /// What the value grows by from one tick to the next.
    step: u64,
    /// The characters from one tick to the next.
    spacing: u16,
}

/// The least round whole number that is not below `value`.
fn round_above(value: u64) -> u64 {
    let power = 10_u64.pow(value.max(1).ilog10());
    let tenths = [10, 15, 20, 25, 30, 40, 50, 60, 80].map(|tenths| tenths * power);
    let whole = tenths.into_iter().filter(|tenths| tenths % 10 == 0).map(|tenths| tenths / 10);
    whole.filter(|&round| round >= value).min().unwrap_or(10 * power)
}

impl EvenScale {
    /// Reaches `highest` at the last of so many characters, with as little to spare as it can.
    /// Ticks are at least `least_spacing` apart, if there is room for two.
    pub fn for_counts(highest: u64, characters: u16, least_spacing: u16) -> Self {
        let gaps = characters.max(2) - 1;
        let least = least_spacing.max(gaps / 6).min(gaps);
        let scale = |spacing: u16| {
            let step = (highest * u64::from(spacing)).div_ceil(gaps.into());
            Self { step: round_above(step), spacing }
        };
        let scales = (least..=gaps.min(2 * least)).map(scale);
        scales.min_by(|a, b| b.place(1.0).total_cmp(&a.place(1.0))).unwrap_or(scale(gaps))
    }

    /// Covers at least `span` turns in so many characters, with room for labels of this width.
    pub fn for_turns(span: u64, characters: u16, label_width: usize) -> Self {
        let (span, gaps) = (span.max(2), u64::from(characters.max(2) - 1));
        let most = (gaps as usize / (label_width + 2)).clamp(1, 8);
        let step = ticks::step(span as f64, most) as u64;
        Self { step, spacing: (gaps * step / span).max(1) as u16 }
    }

    /// How many characters from the start a value is.
    pub fn place(self, value: f64) -> f64 {
        value * f64::from(self.spacing) / self.step as f64
    }

    pub fn value_at(self, character: u16) -> f64 {
        f64::from(character) * self.step as f64 / f64::from(self.spacing)
    }

    /// The character and the value of each tick, on an axis that starts at `first`.
    pub fn ticks(self, first: u64, characters: u16) -> impl Iterator<Item = (u16, u64)> {
        let value = first.next_multiple_of(self.step);
        let start = self.place((value - first) as f64).round() as u16;
        (start..characters).step_by(self.spacing.into()).zip((value..).step_by(self.step as usize))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_scale_holds_its_highest_count_and_wastes_under_half_of_its_length() {
        for rows in 2..60 {
            for highest in [61, 83, 371, 2500, 19_564, 1_000_000_000] {
                let scale = EvenScale::for_counts(highest, rows, 2);
                let used = scale.place(highest as f64) / f64::from(rows - 1);
                assert!((0.5..=1.0).contains(&used), "{highest} in {rows} rows: {scale:?}");
                assert!(scale.ticks(0, rows).count() >= 2);
            }
        }
    }

    #[test]
    fn ticks_stay_even_as_time_scrolls() {
        let scale = EvenScale::for_turns(150, 30, 3);
        assert_eq!(Vec::from_iter(scale.ticks(0, 30)), [(0, 0), (9, 50), (18, 100), (27, 150)]);
        assert_eq!(Vec::from_iter(scale.ticks(25, 30)), [(5, 50), (14, 100), (23, 150)]);
    }
}
