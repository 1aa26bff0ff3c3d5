//! The flags of `csv2graph`.

use std::path::PathBuf;
use std::str::FromStr;

use clap::{Parser, ValueEnum};

use crate::series::{ColumnChoice, DateOrder, DecimalMark, Moment};
use greenfly::text::{printable, whole_number};

const READING: &str = "Reading the table";
const GRAPH: &str = "The graph";

/// Draws tables of populations as graphs.
///
/// Each graph is written beside its table. On a terminal the graphs are also shown, one after
/// another.
#[derive(Parser)]
#[command(name = "csv2graph", version)]
#[command(after_help = "Examples:
  csv2graph Table1w1.csv Table1w2.csv
  csv2graph --overlay --legend Unsprayed,Sprayed Table1w1 Table1w2
  csv2graph --title \"After the spray\" --from 40 --mark 50:Spray Table1w2
  csv2graph --kind phase --columns Year,Hare,Lynx pelts.xlsx
  csv2graph --fit lotka-volterra pelts.csv
  csv2graph --stats Table1w1.csv")]
pub struct Arguments {
    /// Tables or workbooks, looked for here and then in output/. With none, it asks
    #[arg(value_name = "FILE")]
    pub files: Vec<PathBuf>,

    /// Write the graphs in this folder instead
    #[arg(long, value_name = "DIR")]
    pub output: Option<PathBuf>,

    /// The kind of picture file
    #[arg(long, value_enum, default_value_t = Format::Png, ignore_case = true)]
    pub format: Format,

    /// Only write the files
    #[arg(long)]
    pub no_show: bool,

    /// Draw nothing; print each series' range, mean, cycle period and lag as CSV
    #[arg(long)]
    pub stats: bool,

    /// Draw a model's best curves over the counts, and print its parameters as CSV
    #[arg(long, value_enum, value_name = "MODEL", ignore_case = true)]
    pub fit: Option<Theory>,

    /// The time and 1 to 12 series, by name or number from 1, with any prey and predator
    /// first. A TIME of - counts the rows [default: found in the table]
    #[arg(long, value_name = "TIME,A[,B...]", allow_hyphen_values = true, help_heading = READING)]
    pub columns: Option<ColumnChoice>,

    /// The sheet of an .xlsx or .ods workbook [default: the first with a table]
    #[arg(long, value_name = "NAME", help_heading = READING)]
    pub sheet: Option<String>,

    /// The decimal mark, for a table whose numbers do not show it
    #[arg(long, value_name = "point|comma", help_heading = READING)]
    pub decimal: Option<DecimalMark>,

    /// Whether the day or the month comes first, for a table whose dates do not show it
    #[arg(long, value_name = "dmy|mdy", ignore_case = true, help_heading = READING)]
    pub dates: Option<DateOrder>,

    /// Leave out the rows before this time or date
    #[arg(long, value_name = "T", allow_negative_numbers = true, help_heading = READING)]
    pub from: Option<Moment>,

    /// Leave out the rows after this time or date
    #[arg(long, value_name = "T", allow_negative_numbers = true, help_heading = READING)]
    pub to: Option<Moment>,

    /// Populations over time, or predators against prey
    #[arg(long, value_enum, default_value_t = Kind::Line, ignore_case = true, help_heading = GRAPH)]
    pub kind: Kind,

    /// Draw all the files in one figure
    #[arg(long, help_heading = GRAPH)]
    pub overlay: bool,

    /// Your own title
    #[arg(long, value_name = "TEXT", value_parser = user_text, help_heading = GRAPH)]
    pub title: Option<String>,

    /// Your own label for the axis along the bottom
    #[arg(long, value_name = "TEXT", value_parser = user_text, help_heading = GRAPH)]
    pub x_label: Option<String>,

    /// Your own label for the axis on the left
    #[arg(long, value_name = "TEXT", value_parser = user_text, help_heading = GRAPH)]
    pub y_label: Option<String>,

    /// Your own name for each series, or for each overlaid file or run
    #[arg(long, value_name = "A,B,...", value_delimiter = ',', value_parser = user_text, help_heading = GRAPH)]
    pub legend: Vec<String>,

    /// Put the populations on a log scale
    #[arg(long, help_heading = GRAPH)]
    pub log: bool,

    /// Draw a moving average of N rows
    #[arg(long, value_name = "N", value_parser = window, help_heading = GRAPH)]
    pub smooth: Option<usize>,

    /// Draw a labelled upright line at a time or date. Repeatable
    #[arg(long, value_name = "T[:TEXT]", allow_hyphen_values = true, help_heading = GRAPH)]
    pub mark: Vec<Mark>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Format {
    Png,
    Svg,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Kind {
    Line,
    Phase,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Theory {
    /// x' = αx - βxy, y' = δxy - γy, for the prey and the predator
    LotkaVolterra,
    /// x' = rx(1 - x/K), for the first series
    Logistic,
}

#[derive(Clone)]
pub struct Mark {
    pub time: Moment,
    pub text: String,
}

impl FromStr for Mark {
    type Err = String;

    /// A mark without a text is labelled with its time.
    fn from_str(mark: &str) -> Result<Self, String> {
        let (time, text) = mark.split_once(':').unwrap_or((mark, mark));
        let advice = |fault| format!("its time {fault}, as in --mark 50:Spray");
        Ok(Self { time: time.parse().map_err(advice)?, text: user_text(text)? })
    }
}

fn user_text(text: &str) -> Result<String, String> {
    match text.chars().count() {
        ..=200 => Ok(printable(text.trim())),
        _ => Err("must be at most 200 characters".to_owned()),
    }
}

fn window(text: &str) -> Result<usize, String> {
    Ok(whole_number(text, 1..=1_000_000_000)? as usize)
}
