//! Which turn to show next, and when.

use std::time::{Duration, Instant};

use greenfly::model::MAX_TURNS;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum DisplayMode {
    EveryGrid = 0,
    LastGrid = 1,
}

impl DisplayMode {
    pub fn parse(text: &str) -> Result<Self, String> {
        match text.trim() {
            "0" => Ok(Self::EveryGrid),
            "1" => Ok(Self::LastGrid),
            _ => Err("must be 0 (draw every grid) or 1 (draw only the last)".to_owned()),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pace {
    /// The turns that Enter passes.
    pub speed: u64,
    pub mode: DisplayMode,
}

impl Pace {
    pub const SPEEDS: std::ops::RangeInclusive<u64> = 1..=MAX_TURNS;

    /// How long each grid stays up. The eye can follow creatures at 8 grids a second; waves and
    /// higher speeds need more.
    fn frame_time(self, shows_creatures: bool) -> Duration {
        Duration::from_millis(match (shows_creatures, self.mode) {
            (false, _) => 40,
            (true, DisplayMode::EveryGrid) => (1000 / self.speed).clamp(50, 125),
            (true, DisplayMode::LastGrid) => 125,
        })
    }
}

/// Turns asked for and not yet shown.
#[derive(Clone, Copy, Debug)]
pub struct Batch {
    pub from: u64,
    pub to: u64,
    mode: DisplayMode,
}

pub struct Playback {
    pub pace: Pace,
    pub playing: bool,
    pub batch: Option<Batch>,
    /// The grid on the screen stays until this time.
    next_frame: Instant,
}

impl Playback {
    pub fn new(pace: Pace) -> Self {
        Self { pace, playing: false, batch: None, next_frame: Instant::now() }
    }

    pub fn is_moving(&self) -> bool {
        self.playing || self.batch.is_some()
    }

    pub fn turns_a_frame(&self) -> u64 {
        if self.pace.mode == DisplayMode::EveryGrid { 1 } else { self.pace.speed }
    }

    pub fn stop(&mut self) {
        (self.playing, self.batch) = (false, None);
    }

    pub fn toggle(&mut self) {
        let was_moving = self.is_moving();
        self.stop();
        self.playing = !was_moving;
    }

    /// Asks for another batch of turns, on top of any that are still to be played.
    pub fn pass_turns(&mut self, turn: u64) {
        let (from, to) =
            self.batch.map_or((turn, turn), |batch| (batch.from.min(turn), batch.to.max(turn)));
        if self.batch.is_none() && !self.playing {
            self.next_frame = Instant::now();
        }
        self.batch =
            Some(Batch { from, to: to.saturating_add(self.pace.speed), mode: self.pace.mode });
    }

    /// Pauses, and goes so many turns on from the turn shown, or from the one being sought.
    pub fn step(&mut self, turn: u64, by: i64) {
        let sought = self.batch.filter(|batch| batch.from == batch.to);
        self.jump_to(sought.map_or(turn, |batch| batch.to).saturating_add_signed(by));
    }

    pub fn jump_to(&mut self, turn: u64) {
        self.playing = false;
        self.batch = Some(Batch { from: turn, to: turn, mode: DisplayMode::LastGrid });
        self.next_frame = Instant::now();
    }

    pub fn due(&self) -> Option<Instant> {
        self.is_moving().then_some(self.next_frame)
    }

    /// The turn to work towards now, if any.
    pub fn next_target(&mut self, turn: u64, shows_creatures: bool) -> Option<u64> {
        let now = Instant::now();
        self.due().filter(|&due| due <= now)?;
        let frame_end = now + self.pace.frame_time(shows_creatures);
        if self.batch.is_none() {
            self.pass_turns(turn);
        }
        let batch = self.batch?;
        let target =
            if batch.mode == DisplayMode::EveryGrid { batch.to.min(turn + 1) } else { batch.to };
        self.next_frame = frame_end;
        Some(target)
    }

    /// Ends the batch if the world has reached its last turn, or has stopped.
    pub fn reached(&mut self, turn: u64, is_at_end: bool) {
        match self.batch {
            Some(batch) if is_at_end && batch.to >= turn => self.stop(),
            Some(batch) if batch.to == turn => self.batch = None,
            Some(batch) if batch.mode == DisplayMode::LastGrid => self.next_frame = Instant::now(),
            _ => {}
        }
    }
}
