//! The turn, the key with its counts, and as many of the settings as there is room for.

use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Padding, Paragraph};
use unicode_width::UnicodeWidthStr;

use super::grid::{TAG, TEXTURES, tag_style};
use super::marks;
use crate::screen::playback::{DisplayMode, Pace};
use crate::screen::scene::Scene;
use crate::screen::state::WorldPage;
use crate::screen::widgets::{padded, shortened};
use greenfly::model::Habitat;
use greenfly::plot::Rgb;
use greenfly::terminal::theme::Theme;
use greenfly::terminal::widgets::panel;
use greenfly::text::{pluralise, with_commas};

/// The least height, with the key in two columns if it is long, and the height that shows it all.
pub fn heights(scene: &Scene, width: u16) -> [u16; 2] {
    let series = scene.legend.series.len() as u16;
    let has_cycle = u16::from(scene.model.cycle_pair().is_some());
    let frame = 2 + ground_key(scene, width.saturating_sub(4).into()).len() as u16;
    let key = if series > 3 { series.div_ceil(2) } else { series };
    [frame + key, frame + series + u16::from(has_timers(scene)) + 2 + has_cycle]
}

fn has_timers(scene: &Scene) -> bool {
    scene.model.species.iter().any(|species| species.breed.or(species.starve).is_some())
}

/// The habitats and the marks, in as many lines as they need. With the cursor up, each habitat
/// has the number that paints it.
fn ground_key(scene: &Scene, room: usize) -> Vec<Line<'static>> {
    let theme = scene.view.theme;
    let habitat = |(index, habitat): (usize, &Habitat)| {
        let texture = if theme == Theme::Plain { TEXTURES[index] } else { ' ' };
        let number = scene.view.cursor.map_or(texture, |_| char::from(b'1' + index as u8));
        let ground =
            theme.ink(Rgb(255, 255, 255)).bg(theme.colour(scene.legend.grounds[index].bare));
        let name = shortened(&habitat.name, (room / 2).saturating_sub(5));
        [Span::styled(format!("{texture}{number}{texture}"), ground), format!(" {name}").into()]
    };
    let marked = (scene.marked > 0).then(|| {
        [
            Span::styled(TAG.to_string(), tag_style(theme)),
            format!(" {} marked", with_commas(scene.marked)).into(),
        ]
    });
    let mut lines: Vec<Line> = Vec::new();
    for entry in scene.model.habitats.iter().enumerate().map(habitat).chain(marked) {
        match lines.last_mut() {
            Some(line)
                if line.width() + 2 + entry.iter().map(Span::width).sum::<usize>() <= room =>
            {
                line.extend([Span::raw("  ")].into_iter().chain(entry));
            }
            _ => lines.push(Line::from_iter(entry)),
        }
    }
    lines
}

pub fn draw(frame: &mut Frame, area: Rect, page: &WorldPage, scene: &Scene, theme: Theme) {
    let state = match (scene.is_at_end, page.playback.is_moving()) {
        (true, _) => "stopped",
        (false, true) => "playing",
        (false, false) => "paused",
    };
    let mut title = format!("Turn {}", with_commas(scene.turn));
    if scene.turn < scene.last_turn {
        title += &format!(" of {}", with_commas(scene.last_turn));
    }
    let block = panel(&title, theme)
        .title_bottom(Line::from(format!(" {state} ")).right_aligned())
        .padding(Padding::horizontal(1));
    let inside = block.inner(area);
    let (width, ground_key) = (inside.width.into(), ground_key(scene, inside.width.into()));
    let height = usize::from(inside.height).saturating_sub(ground_key.len());
    let settings = settings(page.playback.pace, scene, width, theme);
    let series = scene.legend.series.len();
    let mut lines = if height < series {
        let entries = key(page, scene, width.saturating_sub(1) / 2, theme);
        let join = |pair: &[Vec<Span<'static>>]| Line::from(pair.join(&Span::raw(" ")));
        entries.chunks(2).map(join).collect()
    } else {
        let mut lines: Vec<Line> =
            key(page, scene, width, theme).into_iter().map(Line::from).collect();
        if has_timers(scene) && height > series + settings.len().min(2) {
            add_timers(&mut lines, scene, width, theme);
        }
        lines
    };
    lines.extend(ground_key.into_iter().chain(settings));
    frame.render_widget(Paragraph::new(lines).block(block), area);
}

/// Each series' mark, name and count. They all have one width, which is at most `room`.
fn key(page: &WorldPage, scene: &Scene, room: usize, theme: Theme) -> Vec<Vec<Span<'static>>> {
    let count_width = count_width(scene);
    let image = page.image.as_ref().filter(|image| marks::has_drawings(image, theme));
    let mark_width = if image.is_some() { 5 } else { 1 };
    let longest = scene.legend.series.iter().map(|series| series.plural.width()).max().unwrap_or(0);
    let name_width = longest.min(room.saturating_sub(mark_width + count_width + 2));
    let entry = |index: usize| {
        let series = &scene.legend.series[index];
        let drawing = image.map_or(String::new(), |image| marks::for_key(image, index) + " ");
        let name = padded(&shortened(&series.plural, name_width), name_width);
        vec![
            Span::styled(drawing, theme.ink(series.colour)),
            Span::styled(format!("{} {name} ", series.letter), theme.species(series.colour)),
            Span::styled(
                padded(&with_commas(scene.counts[index]), count_width),
                Style::new().bold(),
            ),
        ]
    };
    (0..scene.legend.series.len()).map(entry).collect()
}

/// Adds a column for each timer to the key, and headings, unless that would be wider than `room`.
fn add_timers(key: &mut Vec<Line>, scene: &Scene, room: usize, theme: Theme) {
    let key_width = key[0].width();
    let column = (room.saturating_sub(key_width) / 2).min("  255 turns".len());
    if column < " starve".len() {
        return;
    }
    // The unit is written only if it fits beside every number.
    let species = &scene.model.species;
    let mut timers = species.iter().flat_map(|species| [species.breed, species.starve]).flatten();
    let has_unit = timers.all(|turns| pluralise(turns, "turn").len() + 2 <= column);
    let turns = |turns: u8| if has_unit { pluralise(turns, "turn") } else { turns.to_string() };
    for (line, species) in key.iter_mut().zip(species) {
        let [breed, starve] =
            [species.breed, species.starve].map(|timer| timer.map_or("never".to_owned(), turns));
        line.push_span(format!("{breed:>column$}{starve:>column$}"));
    }
    let now = padded("now", count_width(scene));
    let headings = format!("{now:>key_width$}{:>column$}{:>column$}", "breed", "starve");
    key.insert(0, Line::styled(headings, theme.faint()));
}

/// There is room for a count of every cell, and for the heading.
fn count_width(scene: &Scene) -> usize {
    with_commas(scene.model.size.cells()).len().max("now".len())
}

fn settings(pace: Pace, scene: &Scene, width: usize, theme: Theme) -> Vec<Line<'static>> {
    let line = |name: &str, value: String| {
        Line::from(vec![Span::styled(format!("{name:6}"), theme.faint()), value.into()])
    };
    let drawn = match pace.mode {
        DisplayMode::EveryGrid => "all drawn",
        DisplayMode::LastGrid => "last drawn",
    };
    let turns = pluralise(pace.speed, "turn");
    let mut speed = line("Speed", format!("{turns} a step, {drawn}"));
    if speed.width() > width {
        speed = line("Speed", format!("{turns}, {drawn}"));
    }
    let cycle = scene.cycle.map_or("none seen".to_owned(), |cycle| {
        let about = if cycle.is_provisional { "about " } else { "" };
        format!("{about}{:.0} turns, lag {:.0}", cycle.period, cycle.lag)
    });
    let cycle = scene.model.cycle_pair().map(|_| line("Cycle", cycle));
    [speed, line("Seed", scene.seed.to_string())].into_iter().chain(cycle).collect()
}
