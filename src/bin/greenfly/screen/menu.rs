//! The start screen's choices.

use std::path::PathBuf;

use greenfly::game::model_files;
use greenfly::model::{PRESETS, Preset};
use greenfly::text::display_path;

#[derive(Clone, Copy)]
pub enum Choice {
    Default,
    Custom,
    Lesson(&'static Preset),
    LastWorld,
    MoreWorlds,
}

/// An entry in the list of more worlds.
pub enum OtherWorld {
    Preset(&'static Preset),
    File(PathBuf),
}

impl Choice {
    /// Lists the choices, each with the digit that picks it.
    pub fn all(has_last_world: bool) -> Vec<(u32, Self)> {
        let choices = [Self::Default, Self::Custom]
            .into_iter()
            .chain(Preset::LESSONS.iter().map(Self::Lesson));
        let numbered = (0..).zip(choices.chain([Self::LastWorld, Self::MoreWorlds]));
        numbered
            .filter(|(_, choice)| has_last_world || !matches!(choice, Self::LastWorld))
            .collect()
    }

    /// Its name and its description.
    pub fn label(self) -> [String; 2] {
        match self {
            Self::Default => ["Default world", "20x20, with 100 greenflies and 5 ladybirds"],
            Self::Custom => ["Custom world", "Choose the size, creatures, speed and rules"],
            Self::Lesson(preset) => return OtherWorld::Preset(preset).label(),
            Self::LastWorld => ["Last world", "Go on from where you left it"],
            Self::MoreWorlds => {
                ["More worlds", "Oceans, meadows, pest control and your own models"]
            }
        }
        .map(String::from)
    }
}

impl OtherWorld {
    /// The model files in the current folder, and then the presets that the start screen lacks.
    /// The presets fill the dialog, so files after them would be out of sight.
    pub fn all() -> Vec<Self> {
        let presets = PRESETS
            .iter()
            .filter(|preset| *preset != Preset::GARDEN && !Preset::LESSONS.contains(preset));
        model_files().into_iter().map(Self::File).chain(presets.map(Self::Preset)).collect()
    }

    /// Its name and its description.
    pub fn label(&self) -> [String; 2] {
        match self {
            Self::Preset(preset) => {
                let model = preset.model();
                [model.title, model.about]
            }
            Self::File(path) => [
                display_path(path.strip_prefix(".").unwrap_or(path)),
                "A model file in this folder".to_owned(),
            ],
        }
    }
}
