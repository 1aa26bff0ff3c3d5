use std::ops::Add;

/// How many of each species there are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Population {
    /// The prey.
    pub greenflies: u32,
    /// The predators.
    pub ladybirds: u32,
}

impl Population {
    /// A population of these two counts.
    pub const fn new(greenflies: u32, ladybirds: u32) -> Self {
        Self { greenflies, ladybirds }
    }

    /// The usual start: 1/4 and 1/80 of the free cells, rounded up, as far as they fit.
    pub fn usual(free_cells: u32) -> Self {
        let greenflies = free_cells.div_ceil(4);
        Self::new(greenflies, free_cells.div_ceil(80).min(free_cells - greenflies))
    }

    #[doc(hidden)]
    pub fn counts(self) -> [u32; 2] {
        [self.greenflies, self.ladybirds]
    }

    #[doc(hidden)]
    pub fn total(self) -> u64 {
        u64::from(self.greenflies) + u64::from(self.ladybirds)
    }

    pub(super) fn after(self, events: Events) -> Self {
        let change = |count: u32, gained: u64, lost: u64| (u64::from(count) + gained - lost) as u32;
        Self::new(
            change(self.greenflies, events.greenfly_births, events.meals),
            change(self.ladybirds, events.ladybird_births, events.starvations),
        )
    }
}

/// Everything that changed the population over some turns.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Events {
    /// Greenflies born.
    pub greenfly_births: u64,
    /// Ladybirds born.
    pub ladybird_births: u64,
    /// Greenflies eaten.
    pub meals: u64,
    /// Ladybirds starved.
    pub starvations: u64,
}

impl Add for Events {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            greenfly_births: self.greenfly_births + other.greenfly_births,
            ladybird_births: self.ladybird_births + other.ladybird_births,
            meals: self.meals + other.meals,
            starvations: self.starvations + other.starvations,
        }
    }
}
