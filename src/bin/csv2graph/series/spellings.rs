//! A species is the same in any letter case, and with any spaces between its words.

use std::collections::HashMap;

use super::line::trim_cell;
use greenfly::machine::{OutOfMemory, check_memory};

#[derive(Default)]
pub struct Spellings(HashMap<String, String>);

impl Spellings {
    /// Returns the name in this cell as the table first spelled it.
    pub fn first(&mut self, cell: &[u8]) -> Result<String, OutOfMemory> {
        if self.0.len() == self.0.capacity() {
            check_memory(self.0.len() as u64 * 250)?;
        }
        let name = trim_cell(cell).split_whitespace().collect::<Vec<_>>().join(" ");
        Ok(self.0.entry(name.to_lowercase()).or_insert(name).clone())
    }
}
