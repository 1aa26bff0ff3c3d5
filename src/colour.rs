//! Colours, for models, screens and charts.

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rgb(pub u8, pub u8, pub u8);

impl Rgb {
    /// Prey, then predators, in charts: Okabe and Ito's bluish green and vermilion, which
    /// colour-blind readers can tell apart, and which show on white and on black.
    pub const SPECIES: [Self; 2] = [Self(0, 158, 115), Self(213, 94, 0)];

    /// These are for species with no colour of their own. All show on white and on black. Most
    /// follow Okabe and Ito's, which colour-blind readers can tell apart.
    pub const SERIES: [Self; 8] = [
        Self(0, 158, 115),
        Self(213, 94, 0),
        Self(30, 132, 220),
        Self(204, 121, 167),
        Self(230, 169, 0),
        Self(86, 190, 233),
        Self(150, 105, 225),
        Self(170, 130, 95),
    ];

    /// These are for curves that are not species: Okabe and Ito's, then Tol's wine and olive.
    pub const CATEGORIES: [Self; 8] = [
        Self(0, 114, 178),
        Self(230, 159, 0),
        Self(204, 121, 167),
        Self(0, 158, 115),
        Self(86, 180, 233),
        Self(136, 34, 85),
        Self(153, 153, 51),
        Self(110, 110, 110),
    ];

    /// These are for habitats with no colour of their own:
    /// earth, leaf, water, sand, heather, slate, clay and reed.
    pub const GROUNDS: [Self; 8] = [
        Self(150, 120, 80),
        Self(40, 130, 60),
        Self(60, 120, 200),
        Self(220, 200, 130),
        Self(150, 90, 160),
        Self(120, 130, 140),
        Self(190, 90, 60),
        Self(90, 180, 170),
    ];

    /// Reads `#rrggbb`.
    pub fn from_hex(text: &str) -> Option<Self> {
        let digits = text
            .strip_prefix('#')
            .filter(|digits| digits.len() == 6 && !digits.starts_with('+'))?;
        let [_, red, green, blue] = u32::from_str_radix(digits, 16).ok()?.to_be_bytes();
        Some(Self(red, green, blue))
    }

    pub fn hex(self) -> String {
        format!("#{:02x}{:02x}{:02x}", self.0, self.1, self.2)
    }

    /// The square of the distance between two colours.
    pub fn distance(self, other: Self) -> u32 {
        [(self.0, other.0), (self.1, other.1), (self.2, other.2)]
            .iter()
            .map(|&(a, b)| u32::from(a.abs_diff(b)).pow(2))
            .sum()
    }

    /// Mixes two colours: a `share` of 0 gives this one, and 1 gives `other`.
    pub fn towards(self, other: Self, share: f32) -> Self {
        let mix = |from: u8, to: u8| {
            (f32::from(from) + (f32::from(to) - f32::from(from)) * share + 0.5) as u8
        };
        Self(mix(self.0, other.0), mix(self.1, other.1), mix(self.2, other.2))
    }
}
