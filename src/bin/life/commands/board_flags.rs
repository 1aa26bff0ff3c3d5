//! The flags that describe a board, for the workbench and for `life run`.

use anyhow::{Result, bail};
use clap::ValueEnum;

use crate::pattern::LONGEST_SIDE;
use crate::workbench::BoardOptions;
use greenfly::grid::Size;
use greenfly::life::{Edges, Rule};
use greenfly::terminal::exit::Usage;

#[derive(clap::Args)]
#[command(next_help_heading = "Board")]
pub struct BoardFlags {
    /// A two-state rule without B0 [default: the file's, or B3/S23]
    #[arg(long, value_name = "B3/S23")]
    pub rule: Option<Rule>,

    /// Columns x rows. A board's cells keep their places, and an unbounded pattern is centred
    #[arg(long, value_name = "WxH", value_parser = board_size)]
    size: Option<Size>,

    /// What lies beyond the board [default: dead where the file states a board, or else none]
    #[arg(long, value_enum, ignore_case = true)]
    pub edges: Option<EdgeKind>,

    /// In an image that is read, dark cells are alive
    #[arg(long)]
    invert: bool,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum EdgeKind {
    /// Everything outside the board is dead
    Dead,
    /// The board's own outermost cells are held dead
    Frame,
    /// A torus
    Wrap,
    /// An unbounded plane
    None,
}

pub fn board_size(text: &str) -> Result<Size, &'static str> {
    let fits = |size: &Size| {
        [size.width, size.height].iter().all(|side| (1..=LONGEST_SIDE).contains(side))
    };
    text.parse()
        .ok()
        .filter(fits)
        .ok_or("write columns x rows, such as 200x120, each from 1 to 1,000,000,000")
}

impl BoardFlags {
    pub fn options(&self) -> Result<BoardOptions> {
        if self.size.is_some() && self.edges == Some(EdgeKind::None) {
            bail!(Usage("--size cannot go with --edges none: a plane has no size".to_owned()));
        }
        let edges = self.edges.map(|kind| match kind {
            EdgeKind::Dead => Edges::Dead,
            EdgeKind::Frame => Edges::Frame,
            EdgeKind::Wrap => Edges::Wrap,
            EdgeKind::None => |_| Edges::None,
        });
        Ok(BoardOptions { rule: self.rule, size: self.size, edges, invert: self.invert })
    }
}
