use std::io::{self, BufWriter, IsTerminal, Stdout};
use std::mem::ManuallyDrop;
use std::sync::atomic::{AtomicBool, Ordering};

use crossterm::clipboard::CopyToClipboard;
use crossterm::cursor::Show;
use crossterm::event::{DisableMouseCapture, EnableMouseCapture};
use crossterm::execute;
use crossterm::terminal::{
    Clear, ClearType, EnterAlternateScreen, LeaveAlternateScreen, disable_raw_mode, enable_raw_mode,
};
use ratatui::Terminal;
use ratatui::backend::CrosstermBackend;

/// Whether the terminal is in raw mode. The panic hook reads it, so it cannot be a field of the
/// guard.
static IS_TAKEN: AtomicBool = AtomicBool::new(false);

pub fn is_interactive() -> bool {
    terminal_needed().is_none()
}

/// Describes the terminal that a screen needs, unless the program has one.
pub fn terminal_needed() -> Option<&'static str> {
    if is_dumb() {
        Some("a terminal that can move its cursor, but TERM is \"dumb\"")
    } else {
        (!is_attached()).then_some("a terminal for its input and output")
    }
}

/// Whether there is a terminal, but one that can only print lines.
pub fn is_dumb() -> bool {
    is_attached() && std::env::var_os("TERM").is_some_and(|name| name == "dumb")
}

fn is_attached() -> bool {
    io::stdin().is_terminal() && io::stdout().is_terminal()
}

/// Whether the terminal belongs to another job, as it does after `bg`.
#[cfg(unix)]
pub fn is_in_background() -> bool {
    rustix::termios::tcgetpgrp(io::stdin()).is_ok_and(|job| job != rustix::process::getpgrp())
}

#[cfg(not(unix))]
pub fn is_in_background() -> bool {
    false
}

/// Asks the terminal to put text on the clipboard. One that does not allow that ignores it.
pub fn copy(text: &str) -> io::Result<()> {
    execute!(io::stdout(), CopyToClipboard::to_clipboard_from(text)).or_else(|error| {
        if error.kind() == io::ErrorKind::Unsupported { Ok(()) } else { Err(error) }
    })
}

/// The terminal, taken over until this is dropped or the program panics.
pub struct Guard {
    /// ratatui's `Drop` prints, which panics once the terminal has closed, so it is never run.
    pub terminal: ManuallyDrop<Terminal<CrosstermBackend<BufWriter<Stdout>>>>,
}

impl Guard {
    pub fn new() -> io::Result<Self> {
        // Each frame is one write, so that no half-drawn frame is seen.
        let backend = CrosstermBackend::new(BufWriter::with_capacity(1 << 20, io::stdout()));
        let mut guard = Self { terminal: ManuallyDrop::new(Terminal::new(backend)?) };
        let report_panic = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            restore();
            report_panic(panic);
        }));
        guard.take()?;
        Ok(guard)
    }

    /// Takes the terminal over. The next frame is drawn in full.
    pub fn take(&mut self) -> io::Result<()> {
        enable_raw_mode()?;
        IS_TAKEN.store(true, Ordering::Relaxed);
        execute!(io::stdout(), EnterAlternateScreen, Clear(ClearType::All), EnableMouseCapture)?;
        // On Windows, crossterm cannot read a bracketed paste.
        #[cfg(unix)]
        execute!(io::stdout(), crossterm::event::EnableBracketedPaste)?;
        // This forgets the last frame.
        self.terminal.swap_buffers();
        Ok(())
    }

    /// Gives the terminal back as it was found.
    pub fn release(&mut self) {
        restore();
    }
}

impl Drop for Guard {
    fn drop(&mut self) {
        restore();
    }
}

/// The terminal may be gone, and then there is nobody to tell of a failure.
fn restore() {
    if !IS_TAKEN.swap(false, Ordering::Relaxed) {
        return;
    }
    #[cfg(unix)]
    let _ = execute!(io::stdout(), crossterm::event::DisableBracketedPaste);
    let _ = execute!(io::stdout(), DisableMouseCapture, LeaveAlternateScreen, Show);
    let _ = disable_raw_mode();
}
