//! Round numbers for an axis.

use chrono::{DateTime, Datelike, NaiveDate, NaiveTime, Timelike};

use crate::text::{decimal, with_commas};

/// 1, 2 or 5 times a power of ten: the smallest that cuts `span` into at most `most` parts.
/// It is whole if the span has room for that.
pub fn step(span: f64, most: usize) -> f64 {
    // Without the margin, rounding error could skip an exact fit.
    let least = span / most.max(1) as f64 * (1.0 - 1e-12);
    let least = least.max(if span >= 2.0 { 1.0 } else { 0.0 });
    let power = 10_f64.powi(least.log10().floor() as i32);
    [1.0, 2.0, 5.0]
        .map(|digit| digit * power)
        .into_iter()
        .find(|&step| step >= least)
        .unwrap_or(10.0 * power)
}

/// The round numbers in a range.
pub fn ticks([low, high]: [f64; 2], most: usize) -> Vec<f64> {
    let step = step(high - low, most);
    let first = (low / step - 1e-9).ceil();
    let all = (0..=most).map(|index| (first + index as f64) * step + 0.0);
    all.take_while(|&tick| tick <= high + step * 1e-9).collect()
}

/// The span of a time axis that must hold so many turns. It grows in steps, so that a live chart
/// is mostly full and yet keeps still from one turn to the next.
pub fn growing_span(turns: u64) -> u64 {
    let spans = [4, 6, 10, 15, 20, 30, 40, 60, 80, 100, 150];
    spans.into_iter().find(|&span| span >= turns).unwrap_or(turns.next_multiple_of(100))
}

/// Writes a tick, with commas only from five digits up, so that years have none.
pub fn label(value: f64) -> String {
    let size = value.abs();
    if (10_000.0..1e16).contains(&size) && size.fract() == 0.0 {
        format!("{}{}", if value < 0.0 { "-" } else { "" }, with_commas(size as u64))
    } else {
        decimal(value, 13)
    }
}

/// For where there is little room: `500k`, `2M`.
pub fn short_label(value: f64) -> String {
    let units = [(1e9, 1e9, "G"), (1e6, 1e6, "M"), (1e4, 1e3, "k")];
    match units.into_iter().find(|&(from, ..)| (from..1e13).contains(&value.abs())) {
        Some((_, unit, suffix)) => format!("{}{suffix}", label(value / unit)),
        None => label(value),
    }
}

/// The ticks of a log scale whose range is given as powers of ten. Each is such a power too.
pub fn log_ticks([low, high]: [f64; 2], most: usize) -> Vec<(f64, String)> {
    let digits: &[f64] = if 3.0 * (high - low) <= most as f64 { &[1.0, 2.0, 5.0] } else { &[1.0] };
    let stride = ((high - low) / most as f64).ceil().max(1.0) as i32;
    let powers = (low.floor() as i32..=high.ceil() as i32).filter(|power| power % stride == 0);
    let tick = |digit: f64, power: i32| {
        (digit.log10() + f64::from(power), label(digit * 10_f64.powf(power.into())))
    };
    let all = powers.flat_map(|power| digits.iter().map(move |&digit| tick(digit, power)));
    all.filter(|tick| (low - 1e-9..=high + 1e-9).contains(&tick.0)).collect()
}

/// Writes days since the start of 1970 as a date, with the time of day unless that is midnight.
pub fn date_label(days: f64) -> String {
    match DateTime::from_timestamp((days * 86_400.0).round() as i64, 0).map(|it| it.naive_utc()) {
        Some(at) if at.time() == NaiveTime::MIN => at.date().to_string(),
        Some(at) => format!("{} {:02}:{:02}", at.date(), at.hour(), at.minute()),
        None => label(days),
    }
}

/// The ticks of a range of days since the start of 1970: round hours, days, months or years.
pub fn date_ticks([low, high]: [f64; 2], most: usize) -> Vec<(f64, String)> {
    let least = (high - low) / most as f64;
    let short_steps = [1.0, 5.0, 15.0, 60.0, 180.0, 360.0, 720.0].map(|minutes| minutes / 1440.0);
    if let Some(step) =
        short_steps.into_iter().chain([1.0, 2.0, 7.0, 14.0]).find(|&step| step >= least)
    {
        let all = (0..=most).map(|index| ((low / step - 1e-6).ceil() + index as f64) * step);
        return all
            .take_while(|&day| day <= high + 1e-9)
            .map(|day| (day, date_label(day)))
            .collect();
    }
    let months = [1, 2, 3, 6].into_iter().find(|&months| 30.5 * f64::from(months) >= least);
    let months = months.unwrap_or(12 * step(((high - low) / 365.25).max(2.0), most) as i32);
    let year = |day: f64| NaiveDate::from_epoch_days(day as i32).map_or(0, |date| date.year());
    let tick = |month: i32| {
        let date = NaiveDate::from_ymd_opt(month / 12, month as u32 % 12 + 1, 1)?;
        let text = if months < 12 {
            format!("{}-{:02}", date.year(), date.month())
        } else {
            date.year().to_string()
        };
        Some((f64::from(date.to_epoch_days()), text))
    };
    let all = (12 * year(low)..12 * (year(high) + 1)).filter(|month| month % months == 0);
    all.filter_map(tick).filter(|tick| (low..=high).contains(&tick.0)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn dates_and_log_scales_have_round_ticks() {
        let labels = |ticks: Vec<(f64, String)>| {
            ticks.into_iter().map(|tick| tick.1).collect::<Vec<_>>().join(" ")
        };
        assert_eq!(labels(date_ticks([0.0, 2.0], 2)), "1970-01-01 1970-01-02 1970-01-03");
        assert_eq!(labels(date_ticks([10.0, 200.0], 4)), "1970-03 1970-05 1970-07");
        assert_eq!(labels(date_ticks([-4000.0, 4000.0], 3)), "1960 1970 1980");
        assert_eq!(labels(log_ticks([-1.0, 0.5], 8)), "0.1 0.2 0.5 1 2");
        assert_eq!(labels(log_ticks([0.0, 4.0], 8)), "1 10 100 1000 10,000");
    }

    #[test]
    fn ticks_are_round_and_labels_exact() {
        let labels =
            |range, most| ticks(range, most).into_iter().map(label).collect::<Vec<_>>().join(" ");
        assert_eq!(labels([1900.0, 1920.0], 5), "1900 1905 1910 1915 1920");
        assert_eq!(labels([0.0, 3.0], 10), "0 1 2 3");
        assert_eq!(labels([0.0, 0.3], 3), "0 0.1 0.2 0.3");
        assert_eq!(labels([-20_000.0, 25_000.0], 3), "-20,000 0 20,000");
        assert_eq!(labels([0.0, 3e-7], 3), "0 1e-7 2e-7 3e-7");
        assert_eq!([0, 41, 201].map(growing_span), [4, 60, 300]);
        assert_eq!(short_label(1_500_000.0), "1.5M");
    }
}
