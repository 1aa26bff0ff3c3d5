use std::num::NonZeroU8;

/// The three timers, in turns.
///
/// ```
/// use greenfly::world::Rules;
///
/// let hardy = Rules::new(3, 8, 5).expect("no timer is 0");
/// assert_eq!(hardy.ladybird_starve(), 5);
/// assert_eq!(Rules::default().with_ladybird_starve(5), Some(hardy));
/// assert_eq!(Rules::new(3, 8, 3), Some(Rules::default()));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rules {
    greenfly_breed: NonZeroU8,
    ladybird_breed: NonZeroU8,
    ladybird_starve: NonZeroU8,
}

impl Rules {
    #[doc(hidden)]
    pub const CLASSIC: Self = Self::new(3, 8, 3).unwrap();

    /// Makes rules with these timers, or returns `None` if one of them is 0.
    pub const fn new(greenfly_breed: u8, ladybird_breed: u8, ladybird_starve: u8) -> Option<Self> {
        match (
            NonZeroU8::new(greenfly_breed),
            NonZeroU8::new(ladybird_breed),
            NonZeroU8::new(ladybird_starve),
        ) {
            (Some(greenfly_breed), Some(ladybird_breed), Some(ladybird_starve)) => {
                Some(Self { greenfly_breed, ladybird_breed, ladybird_starve })
            }
            _ => None,
        }
    }

    /// Changes [`Rules::greenfly_breed`], or returns `None` if `turns` is 0.
    pub const fn with_greenfly_breed(self, turns: u8) -> Option<Self> {
        Self::new(turns, self.ladybird_breed(), self.ladybird_starve())
    }

    /// Changes [`Rules::ladybird_breed`], or returns `None` if `turns` is 0.
    pub const fn with_ladybird_breed(self, turns: u8) -> Option<Self> {
        Self::new(self.greenfly_breed(), turns, self.ladybird_starve())
    }

    /// Changes [`Rules::ladybird_starve`], or returns `None` if `turns` is 0.
    pub const fn with_ladybird_starve(self, turns: u8) -> Option<Self> {
        Self::new(self.greenfly_breed(), self.ladybird_breed(), turns)
    }

    /// The turns from a greenfly's birth or last offspring to its next.
    pub const fn greenfly_breed(self) -> u8 {
        self.greenfly_breed.get()
    }

    /// The turns from a ladybird's birth or last offspring to its next.
    pub const fn ladybird_breed(self) -> u8 {
        self.ladybird_breed.get()
    }

    /// The turns in a row without a meal that kill a ladybird.
    pub const fn ladybird_starve(self) -> u8 {
        self.ladybird_starve.get()
    }
}

impl Default for Rules {
    /// Greenflies breed after 3 turns; ladybirds breed after 8 and starve after 3.
    fn default() -> Self {
        Self::CLASSIC
    }
}
