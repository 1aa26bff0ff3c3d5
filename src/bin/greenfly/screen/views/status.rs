//! The line under the grid, which says whatever most needs saying.

use ratatui::Frame;
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use crate::screen::layout::WorldLayout;
use crate::screen::playback::Batch;
use crate::screen::snapshot::Snapshot;
use crate::screen::state::{GameScreen, WorldPage};
use crate::screen::widgets::shortened;
use greenfly::model::{Chances, Occupant};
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
    let text = match (&page.snapshot, page.playback.batch) {
        _ if screen.leaving => "Finishing the files…".to_owned(),
        (None, _) => "Making the world…".to_owned(),
        (Some(now), Some(batch)) if is_long(batch) => {
            return frame.render_widget(progress_bar(batch, now.turn, area.width, theme), area);
        }
        (_, Some(batch)) if page.image_is_stale => {
            format!("Going to turn {}…", with_commas(batch.to))
        }
        (Some(now), _) if page.editor.is_some() => describe_cell(now),
        (Some(Snapshot { notice: Some(notice), .. }), _)
            if notice.width() + 2 <= area.width.into() =>
        {
            let notice = Span::styled(format!(" {notice} "), Style::new().bold().reversed());
            return frame.render_widget(notice, area);
        }
        (Some(Snapshot { notice: Some(notice), .. }), _) => notice.clone(),
        (Some(now), _) if layout.side.is_empty() => {
            let counts = now.series.iter().zip(now.counts.iter());
            let counts = counts
                .map(|(series, &count)| format!("  {} {}", series.letter, with_commas(count)));
            format!("Turn {}{}", with_commas(now.turn), counts.collect::<String>())
        }
        // A second line covers only the panels' borders, and a third would hide the grid.
        (Some(now), _) => now.caption.as_ref().map_or(String::new(), |caption| {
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

fn describe_cell(snapshot: &Snapshot) -> String {
    let Some((at, state)) = snapshot.view.cursor.zip(snapshot.under_cursor) else {
        return String::new();
    };
    let turns_left = |limit: u8, used: u8| pluralise(limit.saturating_sub(used), "turn");
    let mut what = match state.occupant {
        Occupant::Empty => "empty".to_owned(),
        Occupant::Rock => "a rock".to_owned(),
        Occupant::Creature(index) => {
            let species = &snapshot.model.species[usize::from(index)];
            let name = species.name.to_lowercase();
            let article = if name.starts_with(['a', 'e', 'i', 'o', 'u']) { "an" } else { "a" };
            let verb = if species.breed_chance != Chances::ALWAYS || species.breed_reserve > 0 {
                "may breed"
            } else {
                "breeds"
            };
            let breeds = |wait| format!("{verb} in {}", turns_left(wait, state.since_breeding));
            let mut timers = Vec::from_iter(species.breed.map(breeds));
            timers.extend(
                species.starve.map(|_| format!("starves in {}", turns_left(state.reserve, 0))),
            );
            timers.extend(species.lifespan.map(|_| format!("aged {}", state.age)));
            format!("{article} {name}; {}", timers.join(", "))
        }
    };
    if let Some(plants) =
        snapshot.model.plants.as_ref().filter(|_| state.occupant != Occupant::Rock)
    {
        what += &match state.has_plant {
            true => format!("; {}", plants.name.to_lowercase()),
            false if plants.regrow_chance != Chances::ALWAYS => format!(
                "; bare for at least {}",
                turns_left(plants.regrow, state.waited.min(plants.regrow.saturating_sub(1)))
            ),
            false => format!("; bare for {}", turns_left(plants.regrow, state.waited)),
        };
    }
    format!("Cell {},{}: {what}", at.x, at.y)
}
