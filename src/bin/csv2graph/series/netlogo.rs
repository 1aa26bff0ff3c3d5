//! What NetLogo exports: plots, each with four columns a pen, and BehaviorSpace's spreadsheets.

use anyhow::{Result, bail};

use super::line::{Line, split_one};

const PEN_COLUMNS: [&str; 4] = ["x", "y", "color", "pen down?"];

/// Whether a file's first line is that of an export of plots, or of a world with its plots.
pub fn starts_export(line: &[u8]) -> bool {
    let line = String::from_utf8_lossy(line);
    line.contains("export-") && line.contains("NetLogo")
}

/// Whether it is the line of repeated column names that stands between a plot's pens and its rows.
pub fn is_plot_header(line: &Line) -> bool {
    line.cells.iter().take(4).map(|cell| cell.to_lowercase()).eq(PEN_COLUMNS)
}

/// Returns the pens' names, if the last of these lines is a plot's header.
pub fn pens_of_last(raw: &[Vec<u8>]) -> Option<Vec<String>> {
    let [.., pens, header] = raw else { return None };
    header.contains(&b'?').then_some(())?;
    let delimiter = *b",;\t"
        .iter()
        .find(|&&it| split_one(header, it).is_some_and(|line| is_plot_header(&line)))?;
    Some(split_one(pens, delimiter)?.cells)
}

/// Names the first column as the time, and each pen's second column after the pen.
pub fn column_names(pens: &Line, header: &Line) -> Vec<String> {
    let name = |column: usize| match column % 4 {
        1 => pens.cells.get(column - 1).cloned().unwrap_or_default(),
        _ if column == 0 => "time".to_owned(),
        _ => String::new(),
    };
    (0..header.filled_width()).map(name).collect()
}

/// Refuses the exports whose numbers are not a table of counts. It is for files that have no plot.
pub fn refuse_without_counts(lines: &[Line]) -> Result<()> {
    if lines.first().is_some_and(|line| line.cells[0].starts_with("export-world")) {
        bail!("it is a NetLogo world that holds no plot; use Export Plot in NetLogo instead");
    }
    let has = |starts: &[&str]| lines.iter().any(|line| starts.contains(&&*line.cells[0]));
    if has(&["[all run data]"]) {
        bail!("it is BehaviorSpace's spreadsheet output; export the experiment as a table instead");
    }
    if has(&["[final value]", "[final values]", "[initial & final values]"]) {
        bail!(
            "it is BehaviorSpace's spreadsheet of each run's final values, with no counts over time; \
             run the experiment again with table output, measuring at every step"
        );
    }
    Ok(())
}
