//! The line under the grid: whatever most needs saying.

use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::WorldLayout;
use crate::text::{counted, grouped};
use crate::tui::game::snapshot::Snapshot;
use crate::tui::game::state::{GameScreen, WorldPage};

use crate::tui::widgets::hint_line;
use crate::world::Cell;

const BAR_WIDTH: u64 = 20;

pub fn line(screen: &GameScreen, page: &WorldPage, layout: &WorldLayout) -> Line<'static> {
    let theme = screen.theme;
    let Some(snapshot) = page.snapshot.as_ref().filter(|_| !screen.leaving) else {
        return Line::from(if screen.leaving {
            " Finishing the files…"
        } else {
            " Making the world…"
        });
    };
    match (page.playback.batch, &snapshot.notice) {
        (Some(batch), _)
            if batch.to > batch.from + 1
                && !(page.playback.playing && batch.to - batch.from < 1000) =>
        {
            let (done, all) =
                (snapshot.turn.clamp(batch.from, batch.to) - batch.from, batch.to - batch.from);
            let filled = (done * BAR_WIDTH / all) as usize;
            let mut line = Line::from(vec![
                Span::styled(format!(" {}", "█".repeat(filled)), theme.key()),
                Span::styled("░".repeat(BAR_WIDTH as usize - filled), theme.faint()),
                format!(" {} of {} turns ", grouped(done), grouped(all)).into(),
            ]);
            line.extend(hint_line(&[("Space", "stop")], layout.status.width, theme));
            line
        }
        (Some(batch), _) if page.portrait_is_stale => {
            format!(" Going to turn {}…", grouped(batch.to)).into()
        }
        _ if page.editor.is_some() => cursor_line(snapshot),
        (_, Some(notice)) => {
            let mut line =
                Line::from(Span::styled(format!(" {notice} "), Style::new().bold().reversed()));
            line.extend(hint_line(
                &[
                    ("N", "new world"),
                    if snapshot.turn > 0 { ("←", "go back") } else { ("E", "edit") },
                    ("Esc", "exit"),
                ],
                layout.status.width,
                theme,
            ));
            line
        }
        _ if layout.summary.is_empty() => {
            let [greenflies, ladybirds] = snapshot.population.counts().map(grouped);
            format!(" Turn {}  o {greenflies}  x {ladybirds}", grouped(snapshot.turn)).into()
        }
        _ => page
            .lesson
            .map_or(Line::default(), |lesson| Line::from(format!(" Watch: {}", lesson.watch_for))),
    }
}

fn cursor_line(snapshot: &Snapshot) -> Line<'static> {
    let Some((at, (cell, timers))) = snapshot.view.cursor.zip(snapshot.under_cursor) else {
        return Line::default();
    };
    let turns_left = |limit: u8, used: u8| counted(limit - used, "turn");
    let rules = snapshot.rules;
    let what = match cell {
        Cell::Empty => "empty".to_owned(),
        Cell::Rock => "a rock".to_owned(),
        Cell::Greenfly => {
            format!("a greenfly; breeds in {}", turns_left(rules.greenfly_breed(), timers.age))
        }
        Cell::Ladybird => format!(
            "a ladybird; breeds in {}, starves in {}",
            turns_left(rules.ladybird_breed(), timers.age),
            turns_left(rules.ladybird_starve(), timers.hunger)
        ),
    };
    Line::from(format!(" Cell {},{}: {what}", at.x, at.y))
}
