//! The signals that ask a program to stop, or to pause until `fg`.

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

    /// Stops the work as Ctrl-C would, for a caller that has its own handlers of signals.
    pub fn interrupt(&self) {
        self.0.store(SIGINT as usize, Ordering::Relaxed);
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

/// Does nothing, because outside Unix a program in raw mode gets no signal that it could act on.
#[cfg(not(unix))]
pub fn on_stop(_notify: impl Fn(i32) + Send + 'static) -> io::Result<()> {
    Ok(())
}

/// Makes a write beyond `ulimit -f` an ordinary error, like a full disk.
pub fn survive_file_size_limit() {
    #[cfg(unix)]
    let _ = signal_hook::flag::register(libc::SIGXFSZ, Arc::default());
}

/// What a shell's job control has done to the program.
#[cfg(unix)]
pub enum JobControl {
    AskedToSuspend,
    Continued,
}

/// Calls `notify` from another thread. From then on, only [`suspend`] acts on SIGTSTP.
#[cfg(unix)]
pub fn on_job_control(notify: impl Fn(JobControl) + Send + 'static) -> io::Result<()> {
    let watched = [libc::SIGTSTP, libc::SIGCONT].into_iter().filter(|&signal| !is_ignored(signal));
    let mut signals = signal_hook::iterator::Signals::new(watched)?;
    let meaning = |signal| match signal {
        libc::SIGTSTP => JobControl::AskedToSuspend,
        _ => JobControl::Continued,
    };
    std::thread::Builder::new()
        .spawn(move || signals.forever().map(meaning).for_each(notify))
        .map(drop)
}

/// Suspends the program, and returns when it is continued. As for Ctrl-Z, `whole_job` takes in a
/// script that started it.
///
/// signal-hook would raise SIGSTOP, which stops even a program that has no shell to continue it.
#[cfg(unix)]
#[allow(unsafe_code)]
pub fn suspend(whole_job: bool) {
    if is_ignored(libc::SIGTSTP) {
        return;
    }
    // SAFETY: all zeros is a valid `sigaction`, which asks for the default action. The handlers
    // that are put back are those that were taken out.
    unsafe {
        let default: libc::sigaction = std::mem::zeroed();
        let handlers = [libc::SIGTSTP, libc::SIGCONT].map(|signal| {
            let mut handler = default;
            libc::sigaction(signal, &default, &mut handler);
            (signal, handler)
        });
        libc::kill(if whole_job { 0 } else { libc::getpid() }, libc::SIGTSTP);
        for (signal, handler) in handlers {
            libc::sigaction(signal, &handler, std::ptr::null_mut());
        }
    }
}

#[cfg(not(unix))]
pub fn suspend(_whole_job: bool) {}

/// Under `nohup` a hang-up is ignored, and must stay so.
#[cfg(unix)]
fn stop_signals() -> impl Iterator<Item = i32> {
    [SIGINT, SIGTERM, libc::SIGQUIT].into_iter().chain((!is_ignored(HANG_UP)).then_some(HANG_UP))
}

#[cfg(not(unix))]
fn stop_signals() -> impl Iterator<Item = i32> {
    [SIGINT, SIGTERM].into_iter()
}

#[cfg(unix)]
#[allow(unsafe_code)]
fn is_ignored(signal: i32) -> bool {
    // SAFETY: all zeros is a valid `sigaction`, and with no new action the call only reads.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut action) == 0
            && action.sa_sigaction == libc::SIG_IGN
    }
}
