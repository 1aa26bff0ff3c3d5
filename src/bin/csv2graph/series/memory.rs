//! Checks for memory as a table is read.

use std::io::{self, Read};

use greenfly::formats::plain_text::LONGEST_LINE;
use greenfly::machine::{OutOfMemory, check_memory, reserve};

/// Checks for memory while a record grows. After a stray quote, a record is the rest of the file.
pub struct RecordGuard<R> {
    pub text: R,
    /// The caller sets this to 0 after each record.
    pub record_bytes: u64,
}

impl<R: Read> Read for RecordGuard<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let (before, length) = (self.record_bytes, self.text.read(buffer)?);
        self.record_bytes += length as u64;
        if before.leading_zeros() != self.record_bytes.leading_zeros() {
            // Until it has doubled again, each byte may be a cell, whose end takes eight more.
            let cells = (2 * self.record_bytes).min(LONGEST_LINE as u64);
            check_memory(4 * self.record_bytes + 16 * cells).map_err(|fault| {
                io::Error::other(format!("a row is too long, perhaps from an open quote: {fault}"))
            })?;
        }
        Ok(length)
    }
}

/// Adds an item that has a small allocation of its own, and now and then checks for room for more.
pub fn push_allocated<T>(items: &mut Vec<T>, item: T) -> Result<(), OutOfMemory> {
    if items.len() % 4096 == 4095 {
        check_memory(4 << 20)?;
    }
    reserve(items, 1)?;
    items.push(item);
    Ok(())
}
