//! The signals that ask a program to stop.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use signal_hook::consts::{SIGINT, SIGTERM};

pub const HANG_UP: i32 = 1;

/// Notes a request to stop, for long work to look at between its steps.
#[derive(Clone, Default)]
pub struct StopFlag(Arc<AtomicUsize>);

impl StopFlag {
    pub fn watch() -> io::Result<Self> {
        let flag = Self::default();
        for signal in stop_signals() {
            signal_hook::flag::register_usize(signal, flag.0.clone(), signal as usize)?;
        }
        Ok(flag)
    }

    pub fn signal(&self) -> Option<i32> {
        Some(self.0.load(Ordering::Relaxed) as i32).filter(|&signal| signal != 0)
    }

    /// Fails once a signal has come.
    pub fn check(&self) -> Result<(), Stopped> {
        self.signal().map_or(Ok(()), |signal| Err(Stopped(signal)))
    }
}

#[derive(Debug, thiserror::Error)]
#[error("stopped by signal {0}")]
pub struct Stopped(pub i32);

/// Calls `notify` from another thread, which sleeps until a signal comes.
#[cfg(unix)]
pub fn on_stop(notify: impl Fn(i32) + Send + 'static) -> io::Result<()> {
    let mut signals = signal_hook::iterator::Signals::new(stop_signals())?;
    std::thread::Builder::new().spawn(move || signals.forever().for_each(notify)).map(drop)
}

/// Elsewhere a program in raw mode is sent no signal that it could act on.
#[cfg(not(unix))]
pub fn on_stop(_notify: impl Fn(i32) + Send + 'static) -> io::Result<()> {
    Ok(())
}

/// Makes a write beyond `ulimit -f` an ordinary error, like a full disk.
pub fn survive_file_size_limit() {
    #[cfg(unix)]
    let _ = signal_hook::flag::register(libc::SIGXFSZ, Arc::default());
}

fn stop_signals() -> impl Iterator<Item = i32> {
    [SIGINT, SIGTERM].into_iter().chain(heeds_hang_up().then_some(HANG_UP))
}

/// Under `nohup` it is ignored, and must stay so.
#[cfg(unix)]
#[allow(unsafe_code)]
fn heeds_hang_up() -> bool {
    // SAFETY: all zeros is a valid `sigaction`, and with no new action the call only reads.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(HANG_UP, std::ptr::null(), &mut action) != 0
            || action.sa_sigaction != libc::SIG_IGN
    }
}

#[cfg(not(unix))]
fn heeds_hang_up() -> bool {
    false
}
