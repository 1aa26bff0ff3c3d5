//! Fits text to a number of columns.

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

/// Text that is too wide ends in an ellipsis.
pub fn shortened(text: &str, width: usize) -> String {
    if text.width() <= width {
        return text.to_owned();
    }
    let mut used = 1;
    let fits = |letter: &char| {
        used += letter.width().unwrap_or(0);
        used <= width
    };
    text.chars().take_while(fits).chain((width > 0).then_some('…')).collect()
}

/// Adds spaces at the end. Unlike `format!`, it counts a wide letter as two columns.
pub fn padded(text: &str, width: usize) -> String {
    format!("{text}{}", " ".repeat(width.saturating_sub(text.width())))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wide_letters_count_twice() {
        assert_eq!([shortened("アブラムシ", 6), padded("アブ", 5)], ["アブ…", "アブ "]);
        assert_eq!([shortened("Foxes", 5), shortened("Foxes", 0)], ["Foxes", ""]);
    }
}
