use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// A bar on stderr, drawn only if that is a terminal, and cleared when dropped.
pub fn bar(length: u64, unit: &str) -> ProgressBar {
    let template =
        format!("{{wide_bar}} {{human_pos}} of {{human_len}} {unit}, {{eta}} left {{msg}}");
    let style =
        ProgressStyle::with_template(&template).unwrap_or_else(|_| ProgressStyle::default_bar());
    ProgressBar::new(length).with_style(style).with_finish(ProgressFinish::AndClear)
}
