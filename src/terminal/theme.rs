//! Colours for whatever the terminal can show. Text keeps the terminal's own colours, so it
//! reads on a light background as on a dark one.

use ratatui::style::{Color, Style};

use crate::plot::Rgb;

pub const FAINT: Rgb = Rgb(128, 128, 128);
/// The dots and lines that mark out empty cells.
pub const GRID: Rgb = Rgb(70, 76, 82);
const ACCENT: Rgb = Rgb(0, 135, 215);
const TROUBLE: Rgb = Rgb(225, 60, 60);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Theme {
    Plain,
    Indexed,
    TrueColour,
}

impl Theme {
    pub fn from_environment() -> Self {
        let variable = |name: &str| std::env::var(name).unwrap_or_default();
        if !variable("NO_COLOR").is_empty() {
            Self::Plain
        } else if ["truecolor", "24bit"].contains(&&*variable("COLORTERM")) || cfg!(windows) {
            Self::TrueColour
        } else {
            Self::Indexed
        }
    }

    pub fn colour(self, rgb: Rgb) -> Color {
        match self {
            Self::Plain => Color::Reset,
            Self::Indexed => Color::Indexed(nearest_of_256(rgb)),
            Self::TrueColour => Color::Rgb(rgb.0, rgb.1, rgb.2),
        }
    }

    pub fn ink(self, rgb: Rgb) -> Style {
        Style::new().fg(self.colour(rgb))
    }

    pub fn faint(self) -> Style {
        self.ink(FAINT)
    }

    /// Blends the colour towards grey by `share`, which dims it on a dark background and on a light
    /// one.
    pub fn dimmed(self, colour: Rgb, share: f32) -> Style {
        if self == Self::Plain {
            Style::new().dim()
        } else {
            self.ink(colour.towards(FAINT, share))
        }
    }

    pub fn key(self) -> Style {
        self.ink(ACCENT).bold()
    }

    pub fn trouble(self) -> Style {
        self.ink(TROUBLE).bold()
    }

    pub fn species(self, colour: Rgb) -> Style {
        self.ink(colour).bold()
    }
}

/// Returns the nearest colour in xterm's colour cube or its ramp of greys.
fn nearest_of_256(Rgb(red, green, blue): Rgb) -> u8 {
    const LEVELS: [i32; 6] = [0, 95, 135, 175, 215, 255];
    let wanted = [red, green, blue].map(i32::from);
    let error = |shown: [i32; 3]| {
        (0..3).map(|channel| (shown[channel] - wanted[channel]).pow(2)).sum::<i32>()
    };
    let cube =
        wanted.map(|value| (0..6).min_by_key(|&level| (LEVELS[level] - value).abs()).unwrap_or(0));
    let grey = ((wanted.iter().sum::<i32>() / 3 - 3) / 10).clamp(0, 23);
    if error([8 + 10 * grey; 3]) < error(cube.map(|level| LEVELS[level])) {
        232 + grey as u8
    } else {
        (16 + 36 * cube[0] + 6 * cube[1] + cube[2]) as u8
    }
}
