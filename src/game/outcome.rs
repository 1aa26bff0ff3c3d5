use crate::world::Population;

/// Who is left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    LadybirdsExtinct,
    GreenfliesExtinct,
    BothExtinct,
    Coexisting,
}

impl Outcome {
    pub const ALL: [Self; 4] =
        [Self::LadybirdsExtinct, Self::GreenfliesExtinct, Self::BothExtinct, Self::Coexisting];

    /// As CSV files have it.
    pub fn name(self) -> &'static str {
        ["ladybirds_extinct", "greenflies_extinct", "both_extinct", "coexisting"][self as usize]
    }

    pub fn of(population: Population) -> Self {
        match (population.greenflies, population.ladybirds) {
            (0, 0) => Self::BothExtinct,
            (0, _) => Self::GreenfliesExtinct,
            (_, 0) => Self::LadybirdsExtinct,
            _ => Self::Coexisting,
        }
    }

    pub fn stops_world(self, keep_going: bool) -> bool {
        self == Self::BothExtinct || (self != Self::Coexisting && !keep_going)
    }

    pub fn in_words(self) -> &'static str {
        match self {
            Self::LadybirdsExtinct => "ladybirds died out",
            Self::GreenfliesExtinct => "greenflies died out",
            Self::BothExtinct => "both species died out",
            Self::Coexisting => "both species alive",
        }
    }
}
