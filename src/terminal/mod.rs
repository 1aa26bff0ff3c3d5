//! What the three programs share: for their screens, an event loop, a theme and widgets; for their
//! command lines, exit statuses, completions and progress bars.
//!
//! On a screen, a key becomes an action, the action updates the state, and views only read it.

mod completions;
mod escape;
pub mod event_loop;
pub mod exit;
pub mod input;
pub mod keys;
mod mode;
pub mod progress;
pub mod theme;
pub mod values;
pub mod widgets;

pub use mode::{is_dumb, is_interactive, terminal_needed};
