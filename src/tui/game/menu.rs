//! The start screen's choices.

use crate::game::{PRESETS, Preset};

#[derive(Clone, Copy)]
pub enum Choice {
    Default,
    Custom,
    Lesson(&'static Preset),
    LastWorld,
}

impl Choice {
    /// Each is also picked by its number here.
    pub fn all(has_last_world: bool) -> Vec<Self> {
        let lessons = PRESETS.iter().map(Self::Lesson);
        [Self::Default, Self::Custom]
            .into_iter()
            .chain(lessons)
            .chain(has_last_world.then_some(Self::LastWorld))
            .collect()
    }

    pub fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::Default => ("Default world", "20x20, with 100 greenflies and 5 ladybirds"),
            Self::Custom => {
                ("Custom world", "Choose the size, the creatures, the speed and the rules")
            }
            Self::Lesson(preset) => (preset.title, preset.watch_for),
            Self::LastWorld => ("Last world", "Go on from where you left it"),
        }
    }
}
