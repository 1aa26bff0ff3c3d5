//! For each trait, the share of the creatures at each level, with that of turn 0 in dots behind.

use ratatui::Frame;
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Style;
use ratatui::text::Line;
use ratatui::widgets::Widget;
use unicode_width::UnicodeWidthStr;

use super::grid::cased;
use crate::screen::scene::Scene;
use crate::screen::widgets::shortened;
use greenfly::model::LEVELS;
use greenfly::plot::grid_image::SOIL;
use greenfly::terminal::theme::{FAINT, Theme};
use greenfly::terminal::widgets::panel;
use greenfly::timeline::{LevelCounts, TraitLevels};

/// A panel of this width has a column for each level.
const NARROWEST: u16 = LEVELS as u16 + 2;
/// The least and the most rows of a panel, with its border.
pub const HEIGHTS: [u16; 2] = [4, 12];
/// A character filled to each height from the bottom.
const BAR: [char; 8] = ['▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];
const DOTS: [char; 4] = ['⣀', '⣤', '⣶', '⣿'];

fn panels_a_row(width: u16) -> usize {
    (width / NARROWEST).max(1).into()
}

/// The rows of panels that all the traits take.
pub fn rows(scene: &Scene, width: u16) -> u16 {
    scene.traits.len().div_ceil(panels_a_row(width)) as u16
}

/// Draws as many rows of panels as fit.
pub fn draw(frame: &mut Frame, area: Rect, scene: &Scene, theme: Theme) {
    let rows = rows(scene, area.width).min(area.height / HEIGHTS[0]);
    let areas = Layout::vertical(vec![Constraint::Fill(1); rows.into()]).split(area);
    for (traits, &area) in scene.traits.chunks(panels_a_row(area.width)).zip(&*areas) {
        let areas = Layout::horizontal(vec![Constraint::Fill(1); traits.len()]).split(area);
        for (levels, &area) in
            traits.iter().zip(&*areas).filter(|(_, area)| area.width >= NARROWEST)
        {
            draw_panel(frame.buffer_mut(), area, levels, scene, theme);
        }
    }
}

fn shares(counts: LevelCounts) -> [f64; LEVELS] {
    let all: u32 = counts.iter().sum();
    counts.map(|count| f64::from(count) / f64::from(all.max(1)))
}

/// The character in a row, counted from the bottom, of a bar that is so many rows high. Any bar
/// above 0 shows.
fn part_of_bar(steps: &[char], height: f64, row: u16) -> Option<char> {
    let least = usize::from(height > 0.0);
    let filled = ((height * steps.len() as f64).round() as usize).max(least);
    let in_row = filled.checked_sub(usize::from(row) * steps.len() + 1)?;
    Some(steps[in_row.min(steps.len() - 1)])
}

fn draw_panel(buffer: &mut Buffer, area: Rect, levels: &TraitLevels, scene: &Scene, theme: Theme) {
    let (species, room) = (&scene.model.species[levels.species], usize::from(area.width - 4));
    let name = species.trait_name.as_deref().unwrap_or_default();
    let title = match format!("{} {}", species.name, name.to_lowercase()) {
        title if title.width() <= room => title,
        _ => shortened(&format!("{} {name}", species.letter), room),
    };
    let mut block = panel(&title, theme);
    let note = " ⣶ at turn 0 ";
    if title.width() + note.width() < room {
        block = block.title(Line::from(note).right_aligned());
    }
    let inside = block.inner(area);
    block.render(area, buffer);
    // The bars are on the soil, as the creatures are, so that every shade shows.
    buffer.set_style(inside, Style::new().bg(theme.colour(SOIL)));
    let pitch = inside.width / LEVELS as u16;
    let (left, width) = (inside.x + inside.width % LEVELS as u16 / 2, (pitch - 1).max(1));
    let (now, start) = (shares(levels.now), shares(levels.at_start));
    let highest = now.into_iter().chain(start).fold(f64::MIN_POSITIVE, f64::max);
    let height = |share: f64| share / highest * f64::from(inside.height);
    for level in 0..LEVELS {
        let (x, shade) =
            (left + level as u16 * pitch, scene.legend.shade(levels.species, level as f32));
        for (column, row) in
            (0..pitch).flat_map(|column| (0..inside.height).map(move |row| (column, row)))
        {
            let cell = &mut buffer[(x + column, inside.bottom() - 1 - row)];
            if let Some(bar) = part_of_bar(&BAR, height(now[level]), row).filter(|_| column < width)
            {
                cell.set_char(bar).set_style(theme.ink(shade));
                // A character cannot hold a bar and dots, and here there is no gap to show them in.
                if pitch == 1
                    && start[level] > now[level]
                    && height(start[level]) > f64::from(row) + 0.5
                {
                    cell.set_bg(theme.colour(SOIL.towards(FAINT, 0.4)));
                }
            } else if let Some(dots) = part_of_bar(&DOTS, height(start[level]), row) {
                cell.set_char(dots).set_style(theme.dimmed(SOIL, 0.75));
            }
        }
        if level % 5 == 0 {
            let label = match (level, theme) {
                // The grid tells the two ends apart by the case of the letter.
                (0 | 15, Theme::Plain) if pitch > 1 => {
                    format!("{level}={}", cased(species.letter, level > 0))
                }
                _ => level.to_string(),
            };
            let x = (x + (width - 1) / 2).min(inside.right() - label.width() as u16);
            buffer.set_string(x, inside.bottom(), label, Style::reset());
        }
    }
}
