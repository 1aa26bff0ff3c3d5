//! Drawing, a file a panel. Nothing here changes the state.

mod forecast;
mod grid;
mod histogram;
mod marks;
mod more_worlds;
mod phase;
mod populations;
mod side;
mod start;
mod status;
mod summary;

use ratatui::Frame;
use ratatui::text::Line;
use ratatui::widgets::{Paragraph, Wrap};

pub use side::turn_at;

use super::editor::editor_keys;
use super::keys::WORLD_KEYS;
use super::layout::WorldLayout;
use super::state::{Dialog, GameScreen, Page, WorldPage};
use greenfly::terminal::keys::{KeyHelp, describe};
use greenfly::terminal::theme::Theme;
use greenfly::terminal::widgets::{dialog, file_list, help, hint_line};

pub fn draw(screen: &GameScreen, frame: &mut Frame) {
    let theme = screen.theme;
    match &screen.page {
        // A form in front of the start screen would hide only half of its text.
        Page::Start { .. } if screen.dialog.is_some() => {}
        Page::Start { choice } => start::draw(frame, screen, *choice),
        Page::World(page) => draw_world(frame, screen, page),
    }
    match &screen.dialog {
        Some(Dialog::Help) => help(frame, &keys(screen, false), theme),
        Some(Dialog::MoreWorlds { worlds, choice }) => {
            more_worlds::draw(frame, worlds, *choice, theme)
        }
        Some(Dialog::Act(form, _)) => form.draw(frame, "do it", theme),
        Some(Dialog::Custom(form)) => form.draw(frame, "start", theme),
        Some(Dialog::Open { paths, choice }) => file_list(
            frame,
            paths,
            *choice,
            "There are none yet. W saves the world in play.",
            theme,
        ),
        Some(
            Dialog::Settings(form)
            | Dialog::Rules(form, _)
            | Dialog::GoTo(form)
            | Dialog::OtherFolder(form),
        ) => form.draw(frame, "done", theme),
        Some(Dialog::WriteFailed(reason)) => draw_write_failure(frame, reason, theme),
        None => {}
    }
}

/// The keys that work now.
fn keys(screen: &GameScreen, is_brief: bool) -> Vec<KeyHelp> {
    match &screen.page {
        Page::World(page) if screen.is_editing() => {
            page.scene.as_ref().map_or(Vec::new(), |now| editor_keys(&now.model, is_brief))
        }
        _ => describe(WORLD_KEYS),
    }
}

fn draw_world(frame: &mut Frame, screen: &GameScreen, page: &WorldPage) {
    let theme = screen.theme;
    let window = page.image.as_ref().map_or(page.viewport.window(), |image| image.window);
    let layout = WorldLayout::new(frame.area(), window);
    if let (Some(scene), Some(image)) = (&page.scene, &page.image) {
        grid::draw(frame, &layout, page, scene, image, theme);
        side::draw(frame, layout.side, page, scene, theme);
    }
    status::draw(frame, screen, page, &layout);
    frame.render_widget(hints(screen, page, layout.hints.width), layout.hints);
}

fn hints(screen: &GameScreen, page: &WorldPage, width: u16) -> Line<'static> {
    let theme = screen.theme;
    if let Some(now) = page.scene.as_ref().filter(|now| now.is_at_end && page.editor.is_none()) {
        let ways_on = [("←", "go back"), ("N", "new world"), ("A", "release"), ("E", "edit")];
        let ways_on = &ways_on[usize::from(now.turn == 0)..];
        return hint_line(&[ways_on, &[("?", "help"), ("Esc", "exit")]].concat(), width, theme);
    }
    let line = |is_brief: bool, width: u16| {
        let keys = keys(screen, is_brief);
        let hints = keys.iter().filter_map(|key| Some((&*key.label, key.hint.as_deref()?)));
        hint_line(&hints.collect::<Vec<_>>(), width, theme)
    };
    line(line(false, u16::MAX).width() > width.into(), width)
}

fn draw_write_failure(frame: &mut Frame, reason: &str, theme: Theme) {
    let hints = [("Enter", "try again"), ("F", "another folder"), ("Q", "quit"), ("Esc", "close")];
    let height = reason.len().div_ceil(50) as u16 + 3;
    let area = dialog(frame, "The results could not be written", (64, height), &hints, theme);
    let advice = "Nothing is lost: the game is paused, and all of it is in memory. Make room and try again, or choose another folder.";
    let lines = vec![Line::styled(reason, theme.trouble()), Line::default(), advice.into()];
    frame.render_widget(Paragraph::new(lines).wrap(Wrap { trim: true }), area);
}
