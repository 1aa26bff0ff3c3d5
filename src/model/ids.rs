//! Handles on the rows of the tables that describe settings and measures. A model can hold them
//! without knowing the tables, which are written in terms of the model.

/// What a setting belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Scope {
    World,
    Plants,
    Species,
    Habitat,
}

/// One setting of one model: a row of its scope's table, and the series that it belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SettingId {
    pub scope: Scope,
    pub(super) row: usize,
    /// It is 0 for a setting of the whole world, and a habitat's index for one of a habitat.
    pub series: usize,
    /// The habitat in which it holds, if it is a series' chance there.
    pub within: Option<usize>,
}

/// One measure of one series.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct MeasureId {
    pub(super) row: usize,
    pub series: usize,
    /// The habitat that it counts in, or else 0.
    pub habitat: usize,
}
