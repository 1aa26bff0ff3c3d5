//! A number of creatures, or a share.

use std::fmt;

use crate::grid::Size;
use crate::text::whole_number;

/// A share is kept as a whole number of these parts, so that 1.25% of 400 is exactly 5.
const PARTS_IN_PERCENT: u64 = 1_000_000_000;
const DECIMALS: usize = 9;
pub const WHOLE: u64 = 100 * PARTS_IN_PERCENT;

#[derive(Clone, Copy, Debug, PartialEq)]
#[doc(hidden)]
pub enum Amount {
    Number(u32),
    /// It is out of [`WHOLE`].
    Share(u64),
}

impl Amount {
    pub fn parse(text: &str) -> Result<Self, String> {
        let Some(percent) = text.trim().strip_suffix('%') else {
            let number = whole_number(text, 0..=Size::MAX_CELLS);
            return number
                .map(|count| Self::Number(count as u32))
                .map_err(|fault| fault + ", or a share such as 25%");
        };
        let (whole, decimals) = percent.trim().split_once('.').unwrap_or((percent.trim(), ""));
        let digits = format!("{whole}{decimals:0<DECIMALS$}");
        let is_plain = decimals.len() <= DECIMALS
            && whole.len() + decimals.len() > 0
            && digits.bytes().all(|byte| byte.is_ascii_digit());
        let parts = digits.parse().ok().filter(|&parts| is_plain && parts <= WHOLE);
        parts
            .map(Self::Share)
            .ok_or("must be from 0% to 100%, with at most 9 decimals, such as 1.25%".to_owned())
    }

    pub fn rounded_up(self, out_of: u32) -> u32 {
        self.of(out_of, WHOLE - 1)
    }

    pub fn rounded_to_nearest(self, out_of: u32) -> u32 {
        self.of(out_of, WHOLE / 2)
    }

    fn of(self, out_of: u32, rounding: u64) -> u32 {
        match self {
            Self::Number(count) => count,
            Self::Share(parts) => {
                ((u128::from(parts) * u128::from(out_of) + u128::from(rounding))
                    / u128::from(WHOLE)) as u32
            }
        }
    }
}

impl fmt::Display for Amount {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(count) => write!(f, "{count}"),
            Self::Share(parts) => {
                let digits =
                    format!("{}.{:0DECIMALS$}", parts / PARTS_IN_PERCENT, parts % PARTS_IN_PERCENT);
                write!(f, "{}%", digits.trim_end_matches('0').trim_end_matches('.'))
            }
        }
    }
}
