//! The line under the grid, which says whatever most needs saying.

use ratatui::Frame;
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use crate::screen::layout::WorldLayout;
use crate::screen::playback::Batch;
use crate::screen::scene::Scene;
use crate::screen::state::{GameScreen, WorldPage};
use crate::screen::widgets::shortened;
use greenfly::model::{CellState, Chances, Model, Occupant, Species};
use greenfly::terminal::theme::Theme;
use greenfly::terminal::widgets::{Message, hint_line};
use greenfly::text::{pluralise, with_commas};

const BAR_WIDTH: u64 = 20;

pub fn draw(frame: &mut Frame, screen: &GameScreen, page: &WorldPage, layout: &WorldLayout) {
    let (theme, area) = (screen.theme, layout.status);
    if let Some(message) = &screen.message {
        return message.draw(frame, area, theme);
    }
    let is_long = |batch: Batch| {
        batch.to > batch.from + 1 && !(page.playback.playing && batch.to - batch.from < 1000)
    };
    let text = match (&page.scene, page.playback.batch) {
        _ if screen.leaving => "Finishing the files…".to_owned(),
        (None, _) => "Making the world…".to_owned(),
        (Some(now), Some(batch)) if is_long(batch) => {
            return frame.render_widget(progress_bar(batch, now.turn, area.width, theme), area);
        }
        (_, Some(batch)) if page.image_is_stale => {
            format!("Going to turn {}…", with_commas(batch.to))
        }
        (Some(now), _) if page.editor.is_some() => describe_cell(now),
        (Some(now), _) if now.notice.is_some() => {
            let notice = now.notice.clone().unwrap_or_default();
            if notice.width() + 2 > area.width.into() {
                return Message::Info(notice).draw(frame, area, theme);
            }
            let notice = Span::styled(format!(" {notice} "), Style::new().bold().reversed());
            return frame.render_widget(notice, area);
        }
        (Some(now), _) if layout.side.is_empty() => {
            let counts = now.legend.series.iter().zip(now.counts.iter());
            let counts = counts
                .map(|(series, &count)| format!("  {} {}", series.letter, with_commas(count)));
            format!("Turn {}{}", with_commas(now.turn), counts.collect::<String>())
        }
        // A second line covers only the panels' borders, and a third would hide the grid.
        (Some(now), _) => now.caption().map_or(String::new(), |caption| {
            shortened(&format!("Watch: {caption}"), usize::from(area.width) * 7 / 4)
        }),
    };
    Message::Info(text).draw(frame, area, theme);
}

fn progress_bar(batch: Batch, turn: u64, width: u16, theme: Theme) -> Line<'static> {
    let (done, all) = (turn.clamp(batch.from, batch.to) - batch.from, batch.to - batch.from);
    let filled = (done * BAR_WIDTH / all) as usize;
    let mut line = Line::from(vec![
        Span::styled(format!(" {}", "█".repeat(filled)), theme.key()),
        Span::styled("░".repeat(BAR_WIDTH as usize - filled), theme.faint()),
        format!(" {} of {} turns ", with_commas(done), with_commas(all)).into(),
    ]);
    line.extend(hint_line(&[("Space", "stop")], width, theme));
    line
}

fn describe_cell(scene: &Scene) -> String {
    let Some((at, state)) = scene.view.cursor.zip(scene.under_cursor) else {
        return String::new();
    };
    let mut what = match state.occupant {
        Occupant::Empty => "empty".to_owned(),
        Occupant::Rock => "a rock".to_owned(),
        Occupant::Creature(index) => {
            describe_creature(&scene.model, &scene.model.species[usize::from(index)], state)
        }
    };
    if let Some(plants) = scene.model.plants.as_ref().filter(|_| state.occupant != Occupant::Rock) {
        what += &match state.has_plant {
            true => format!("; {}", plants.name.to_lowercase()),
            false if plants.regrow_chance != Chances::ALWAYS => format!(
                "; bare for at least {}",
                turns_left(plants.regrow, state.waited.min(plants.regrow.saturating_sub(1)))
            ),
            false => format!("; bare for {}", turns_left(plants.regrow, state.waited)),
        };
    }
    let habitat = scene.model.habitats.get(usize::from(state.habitat));
    let place = habitat.map_or(String::new(), |habitat| format!(" in {}", habitat.name));
    format!("Cell {},{}{place}: {what}", at.x, at.y)
}

fn turns_left(limit: u8, used: u8) -> String {
    pluralise(limit.saturating_sub(used), "turn")
}

/// Such as "a fox" or "an owl".
fn with_article(name: &str) -> String {
    let name = name.to_lowercase();
    format!("{} {name}", if name.starts_with(['a', 'e', 'i', 'o', 'u']) { "an" } else { "a" })
}

fn describe_creature(model: &Model, species: &Species, state: CellState) -> String {
    let mut what =
        with_article(&format!("{}{}", if state.is_marked { "marked " } else { "" }, species.name));
    if let Some(name) = &species.trait_name {
        what += &format!(" of {} {}", name.to_lowercase(), state.level);
    }
    let index = state.occupant.species().unwrap_or_default();
    let is_certain = |key: &str| {
        model.chances_by_habitat(index, key).into_iter().all(|chance| *chance == Chances::ALWAYS)
    };
    let breeds = species.breed.map(|wait| {
        let verb = if is_certain("breed_chance") && species.breed_reserve == 0 {
            "breeds"
        } else {
            "may breed"
        };
        format!("{verb} in {}", turns_left(wait, state.since_breeding))
    });
    let starves = species.starve.map(|_| format!("starves in {}", turns_left(state.reserve, 0)));
    let becomes = species.becomes.map(|next| {
        let verb = if is_certain("become_chance") { "becomes" } else { "may become" };
        let wait = turns_left(species.after, state.age.min(species.after - 1));
        format!("{verb} {} in {wait}", with_article(model.name(next)))
    });
    let age = species.lifespan.map(|_| format!("aged {}", state.age));
    let timers: Vec<String> = [breeds, starves, becomes, age].into_iter().flatten().collect();
    if timers.is_empty() { what } else { format!("{what}; {}", timers.join(", ")) }
}
