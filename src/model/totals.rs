//! The table of totals: the ways in which a series gains and loses. Reports, saves and measures
//! all read it.

use std::ops::{AddAssign, Index, IndexMut};

use super::chances::Chances;
use super::counts::MAX_SERIES;
use super::definition::Model;
use super::event::{Action, Target};

/// Each row has a field of [`Tally`], its variant of [`Total`], whether it is a gain, its words
/// in a report, and whether the rules or an action can add to it.
macro_rules! totals {
    ($($(#[$doc:meta])+ $field:ident, $variant:ident, $is_gain:literal, $label:literal, $cause:expr;)+) => {
        /// What one species, or the plants, has gained and lost over all the turns played.
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
        #[non_exhaustive]
        pub struct Tally {
            $($(#[$doc])+ pub $field: u64,)+
        }

        #[derive(Clone, Copy, Debug, PartialEq)]
        #[doc(hidden)]
        pub enum Total {
            $($variant,)+
        }

        impl Total {
            pub const ALL: &[Self] = &[$(Self::$variant,)+];

            /// Its name in measures, saved worlds and JSON.
            pub fn key(self) -> &'static str {
                match self { $(Self::$variant => stringify!($field),)+ }
            }

            /// It follows a plural: "Foxes *starved*".
            pub fn label(self) -> &'static str {
                match self { $(Self::$variant => $label,)+ }
            }

            #[inline]
            fn is_gain(self) -> bool {
                match self { $(Self::$variant => $is_gain,)+ }
            }

            fn cause(self) -> Cause {
                match self { $(Self::$variant => $cause,)+ }
            }
        }

        #[doc(hidden)]
        impl Index<Total> for Tally {
            type Output = u64;

            #[inline]
            fn index(&self, total: Total) -> &u64 {
                match total { $(Total::$variant => &self.$field,)+ }
            }
        }

        #[doc(hidden)]
        impl IndexMut<Total> for Tally {
            #[inline]
            fn index_mut(&mut self, total: Total) -> &mut u64 {
                match total { $(Total::$variant => &mut self.$field,)+ }
            }
        }
    };
}

/// Each function is given a series.
enum Cause {
    Rules(fn(&Model, usize) -> bool),
    Action(fn(&Model, usize, &Action) -> bool),
}

totals! {
    /// Those born as this species, or the plants that grew.
    births, Births, true, "born", Cause::Rules(|_, _| true);
    /// Those that were eaten.
    eaten, Eaten, false, "eaten", Cause::Rules(Model::is_eaten);
    /// Those that died with no reserve.
    starved, Starved, false, "starved",
        Cause::Rules(|model, series| model.species.get(series).is_some_and(|species| species.starve.is_some()));
    /// Those that reached their lifespan, and had not starved.
    died_of_age, DiedOfAge, false, "dead of old age",
        Cause::Rules(|model, series| model.species.get(series).is_some_and(|species| species.lifespan.is_some()));
    /// Those that died by `death_chance`, and of nothing else.
    died_by_chance, DiedByChance, false, "dead by chance",
        Cause::Rules(|model, series| model.species.get(series).is_some() && model.chances_by_habitat(series, "death_chance").iter().any(|&chance| *chance != Chances::NEVER));
    /// Those that an action removed.
    culled, Culled, false, "culled", Cause::Action(|model, series, action| match *action {
        Action::Cull(Target::All, ..) => series < model.species.len(),
        Action::Cull(target, ..) => target == Target::Series(series),
        Action::Convert { to, .. } => model.habitats[to].closed_to.contains(&series),
        _ => false,
    });
    /// Those that an action added.
    released, Released, true, "released",
        Cause::Action(|_, series, action| matches!(*action, Action::Release(species, ..) if species == series));
    /// Those that were infected, and so turned into another species.
    infected, Infected, false, "infected",
        Cause::Rules(|model, series| model.species.iter().any(|species| species.infects.contains(&series)));
    /// Those that an infection turned into this species.
    from_infection, FromInfection, true, "from infection", Cause::Rules(|model, series| {
        let mut species = model.species.iter().enumerate();
        species.any(|(index, species)| !species.infects.is_empty() && species.infects_as.unwrap_or(index) == series)
    });
    /// Those that became another species by themselves.
    became, Became, false, "that became another species",
        Cause::Rules(|model, series| model.species.get(series).is_some_and(|species| species.becomes.is_some()));
    /// Those of other species that became this one by themselves.
    from_becoming, FromBecoming, true, "from another species",
        Cause::Rules(|model, series| model.species.iter().any(|species| species.becomes == Some(series)));
}

/// A tally for each series. Those beyond the model's series stay at 0.
pub type Totals = [Tally; MAX_SERIES];

impl Total {
    pub fn with_key(key: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|total| total.key() == key)
    }

    /// Whether the model's rules, or one of these actions, can add to this total of a series.
    pub fn can_grow(self, model: &Model, series: usize, actions: &[Action]) -> bool {
        match self.cause() {
            Cause::Rules(applies) => applies(model, series),
            Cause::Action(applies) => actions.iter().any(|action| applies(model, series, action)),
        }
    }
}

#[doc(hidden)]
impl Tally {
    /// The gains less the losses.
    #[inline]
    pub fn balance(&self) -> i64 {
        let signed = |&total: &Total| self[total] as i64 * if total.is_gain() { 1 } else { -1 };
        Total::ALL.iter().map(signed).fold(0, i64::wrapping_add)
    }
}

#[doc(hidden)]
impl AddAssign for Tally {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        Total::ALL.iter().for_each(|&total| self[total] += other[total]);
    }
}
