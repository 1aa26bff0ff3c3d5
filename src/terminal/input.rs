//! The threads that wait for keys, signals and the terminal's closing. All feed one channel.

use std::io;
use std::sync::mpsc::Sender;
use std::thread;

use crossterm::event::{
    self, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseEvent, MouseEventKind,
};

use crate::machine::signals::{self, HANG_UP};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Input {
    Key(KeyCode),
    Mouse(MouseEvent),
}

#[derive(Debug, PartialEq)]
pub enum Event {
    Input(Input),
    /// Something has changed: the terminal's size, or a worker's progress.
    Wake,
    /// Alt with a key, or else Esc and that key in one read.
    AfterEscape(KeyCode),
    Paste(String),
    CtrlC,
    /// Ctrl-Z suspends the whole job, and SIGTSTP only this program.
    Suspend {
        whole_job: bool,
    },
    /// The program was stopped without warning, and a shell may have used the terminal since.
    #[cfg_attr(not(unix), allow(dead_code))]
    Continued,
    Signal(i32),
}

/// Starts the threads. They are never joined: once the terminal closes, crossterm's read may never
/// return.
pub fn listen(events: &Sender<Event>) -> io::Result<()> {
    let sender = events.clone();
    signals::on_stop(move |signal| drop(sender.send(Event::Signal(signal))))?;
    let sender = events.clone();
    thread::Builder::new().spawn(move || {
        while let Ok(event) = event::read() {
            if translate(event).is_some_and(|event| sender.send(event).is_err()) {
                return;
            }
        }
        let _ = sender.send(Event::Signal(HANG_UP));
    })?;
    #[cfg(unix)]
    {
        watch_for_closing(events.clone())?;
        watch_job_control(events.clone())?;
    }
    Ok(())
}

#[cfg(unix)]
fn watch_job_control(events: Sender<Event>) -> io::Result<()> {
    signals::on_job_control(move |change| {
        let _ = events.send(match change {
            signals::JobControl::AskedToSuspend => Event::Suspend { whole_job: false },
            signals::JobControl::Continued => Event::Continued,
        });
    })
}

/// Watches for the terminal closing, which sends no signal unless it is the program's controlling
/// terminal.
#[cfg(unix)]
fn watch_for_closing(events: Sender<Event>) -> io::Result<()> {
    use rustix::event::{PollFd, PollFlags, poll};
    let watch = move || {
        let stdin = io::stdin();
        let mut watched = [PollFd::new(&stdin, PollFlags::empty())];
        while poll(&mut watched, None) == Err(rustix::io::Errno::INTR) {}
        if watched[0].revents().contains(PollFlags::HUP) {
            let _ = events.send(Event::Signal(HANG_UP));
        }
    };
    thread::Builder::new().spawn(watch).map(drop)
}

fn translate(event: event::Event) -> Option<Event> {
    match event {
        // Windows reports releases too.
        event::Event::Key(key) if key.kind != KeyEventKind::Release => translate_key(key),
        event::Event::Mouse(mouse) if mouse.kind != MouseEventKind::Moved => {
            Some(Event::Input(Input::Mouse(mouse)))
        }
        event::Event::Paste(text) => Some(Event::Paste(text)),
        event::Event::Resize(..) => Some(Event::Wake),
        _ => None,
    }
}

fn translate_key(key: KeyEvent) -> Option<Event> {
    let held =
        [KeyModifiers::CONTROL, KeyModifiers::ALT].map(|modifier| key.modifiers.contains(modifier));
    let code = match (key.code, held) {
        (KeyCode::Char('c' | 'C'), [true, false]) => return Some(Event::CtrlC),
        (KeyCode::Char('z' | 'Z'), [true, false]) if cfg!(unix) => {
            return Some(Event::Suspend { whole_job: true });
        }
        (KeyCode::Char('j'), [true, false]) => KeyCode::Enter,
        (KeyCode::Char('h'), [true, false]) => KeyCode::Backspace,
        // Ctrl with a letter is ignored. Ctrl and Alt together are AltGr, which types ordinary
        // characters.
        (KeyCode::Char(_), [true, false]) => return None,
        (code @ (KeyCode::Char(_) | KeyCode::Enter), [false, true]) => {
            return Some(Event::AfterEscape(code));
        }
        (code, _) => code,
    };
    Some(Event::Input(Input::Key(code)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_key_counts_when_pressed_and_not_when_released() {
        let enter = |kind| {
            translate(event::Event::Key(KeyEvent::new_with_kind(
                KeyCode::Enter,
                KeyModifiers::NONE,
                kind,
            )))
        };
        assert_eq!(enter(KeyEventKind::Press), Some(Event::Input(Input::Key(KeyCode::Enter))));
        assert_eq!(enter(KeyEventKind::Release), None);
    }
}
