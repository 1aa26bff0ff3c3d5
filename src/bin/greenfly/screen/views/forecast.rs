//! Each species' chance of dying out: in sentences, or in a table where those do not fit.

use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::Paragraph;
use unicode_width::UnicodeWidthStr;

use crate::screen::forecaster::ForecastSummary;
use crate::screen::scene::Scene;
use crate::screen::state::WorldPage;
use crate::screen::widgets::{padded, shortened};
use greenfly::terminal::theme::Theme;
use greenfly::terminal::widgets::panel;
use greenfly::timeline::{Futures, Odds};

/// These are the widest that the parts of a sentence can be, so the panel keeps still as it fills in.
const CLAIM: &str = " die out within 200 turns:";
const CHANCE: &str = " >99% (99–100%)";
const COMPARISON: &str = " >99% (99–100%) as it was, >99% (99–100%) after the changes";

/// The lines that each sentence takes, unless a name is too long for any.
fn lines_each(scene: &Scene, width: u16) -> Option<u16> {
    let room = usize::from(width.saturating_sub(2));
    let plurals = scene.model.species.iter().map(|species| species.plural.width());
    let claim = plurals.max()? + CLAIM.width();
    let chances = if scene.is_at_change() { COMPARISON } else { CHANCE }.width();
    (claim <= room).then_some(1 + u16::from(claim + chances > room) + u16::from(chances + 1 > room))
}

/// The panel's height. It is that of the table if the sentences would take over `room` rows.
pub fn height(scene: &Scene, width: u16, room: u16) -> u16 {
    let species = scene.model.species.len() as u16;
    let sentences = lines_each(scene, width).map(|lines| 2 + lines * species);
    sentences.filter(|&rows| rows <= room).unwrap_or(2 + species + u16::from(scene.is_at_change()))
}

pub fn draw(frame: &mut Frame, area: Rect, page: &WorldPage, scene: &Scene, theme: Theme) {
    let species = scene.model.species.len() as u16;
    let lines_each =
        lines_each(scene, area.width).filter(|lines| 2 + lines * species <= area.height);
    let room = usize::from(area.width.saturating_sub(2));
    let title = match lines_each {
        Some(_) => "Forecast: median and middle 80%".to_owned(),
        None => format!("Die out within {} turns", Futures::USUAL_HORIZON),
    };
    let mut block = panel(&title, theme);
    let lines = match page.forecast() {
        Some(forecast) => {
            let basis = match forecast.basis.split_once(';') {
                Some((count, _)) if forecast.basis.width() + 2 > room => {
                    format!("{count}; large world")
                }
                _ => forecast.basis.clone(),
            };
            block = block.title_bottom(Line::from(format!(" {basis} ")).right_aligned());
            match lines_each {
                Some(lines) => sentences(forecast, lines, scene, theme),
                None => table(forecast, room, scene, theme),
            }
        }
        None if page.can_forecast() => vec![Line::styled(" Playing futures…", theme.faint())],
        None => vec![Line::styled(" Pause to see the forecast.", theme.faint())],
    };
    frame.render_widget(Paragraph::new(lines).block(block), area);
}

fn sentences(
    forecast: &ForecastSummary,
    lines_each: u16,
    scene: &Scene,
    theme: Theme,
) -> Vec<Line<'static>> {
    let mut lines = Vec::new();
    for (sentence, odds) in forecast.sentences.iter().zip(&forecast.odds) {
        let (claim, chances) = sentence.rsplit_once(": ").unwrap_or((sentence, ""));
        let colour = scene.legend.series[odds.species].colour;
        let mut line = Line::from(Span::styled(format!("{claim}:"), theme.ink(colour)));
        for (index, part) in chances.split_inclusive(',').enumerate() {
            if index + 1 < lines_each.into() {
                lines.push(std::mem::replace(&mut line, Line::from(" ")));
            }
            let (chance, rest) = part.trim().split_once(' ').unwrap_or((part, ""));
            line.push_span(Span::styled(format!(" {chance}"), Style::new().bold()));
            line.push_span(format!(" {rest}"));
        }
        lines.push(line);
    }
    lines
}

fn table(
    forecast: &ForecastSummary,
    room: usize,
    scene: &Scene,
    theme: Theme,
) -> Vec<Line<'static>> {
    let columns = 1 + usize::from(forecast.is_comparison());
    let name_width = room.saturating_sub(columns * CHANCE.width()).clamp(2, 24);
    let cell = |text: &str| padded(text, CHANCE.width());
    let row = |odds: &Odds| {
        let series = &scene.legend.series[odds.species];
        let name = match name_width {
            ..8 => format!(" {}", series.letter),
            _ => shortened(&format!(" {} {}", series.letter, series.plural), name_width),
        };
        let chances = odds.before.iter().chain([&odds.now]).map(|text| cell(&format!(" {text}")));
        let name = Span::styled(padded(&name, name_width), theme.species(series.colour));
        Line::from(vec![name, chances.collect::<String>().into()])
    };
    let header = format!("{:name_width$}{} as it is now", "", cell(" as it was"));
    let header = forecast.is_comparison().then(|| Line::styled(header, theme.faint()));
    header.into_iter().chain(forecast.odds.iter().map(row)).collect()
}
