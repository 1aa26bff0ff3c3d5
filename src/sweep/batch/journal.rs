//! Finished runs, in the plan's order. An entry is a length, a CRC-32 and a body; the first two are
//! little-endian `u32`s. Whatever follows a cut or damaged entry is run again.
//!
//! A body is a run's record, or a header that names the fields of the records after it. Records
//! before the first header are of format 1 or 2, so an old journal goes on with nothing rewritten.

use std::io::{self, BufReader, ErrorKind, Read};

use super::old_record;
use super::record::{self, Layout};
use crate::model::MAX_SERIES;
use crate::sweep::plan::Plan;
use crate::sweep::result::RunResult;

/// No entry is longer than this, apart from its rows for `series.csv`.
const LONGEST_ENTRY: u64 = 1 << 20;
const MOST_BYTES_IN_COUNT: u64 = 5;
const MOST_BYTES_IN_MEASURE: u64 = 10;

fn framed(body: &[u8]) -> Vec<u8> {
    [&(body.len() as u32).to_le_bytes()[..], &crc32fast::hash(body).to_le_bytes(), body].concat()
}

pub fn entry(layout: &Layout, result: &RunResult) -> Vec<u8> {
    framed(&layout.encode(result))
}

pub struct Entries<R> {
    input: Option<BufReader<R>>,
    /// The layout that the last header gave.
    layout: Option<Layout>,
    /// The length of the valid entries read so far.
    pub bytes: u64,
    /// Whether reading stopped at a bad entry. One that a kill cut short is not damage.
    pub is_damaged: bool,
}

impl<R: Read> Entries<R> {
    pub fn new(input: R) -> Self {
        Self { input: Some(BufReader::new(input)), layout: None, bytes: 0, is_damaged: false }
    }

    /// The entry that must come before any new records. It is empty if the last header will do.
    pub fn missing_header(&self, plan: &Plan) -> Vec<u8> {
        let is_current = self.layout == Some(Layout::current(&plan.measures));
        if is_current { Vec::new() } else { framed(&record::header(&plan.measures)) }
    }

    /// Reads the next run's entry, if it is there, valid and for an expected run. After one that is not,
    /// there are no more.
    pub fn read_next(
        &mut self,
        plan: &Plan,
        is_expected: impl Fn(u64) -> bool,
    ) -> io::Result<Option<RunResult>> {
        let Some(mut input) = self.input.take() else {
            return Ok(None);
        };
        let row = MOST_BYTES_IN_COUNT * MAX_SERIES as u64
            + MOST_BYTES_IN_MEASURE * plan.measures.len() as u64;
        let body = loop {
            let body = match read_body(&mut input, LONGEST_ENTRY + plan.most_series_rows() * row) {
                Err(error) if error.kind() == ErrorKind::UnexpectedEof => return Ok(None),
                body => body?,
            };
            let Some(layout) = Layout::from_header(&body, &plan.measures) else { break body };
            self.layout = Some(layout);
            self.bytes += 8 + body.len() as u64;
        };
        let result = match &self.layout {
            Some(layout) => layout.decode(&body, plan),
            None => old_record::decode(&body, plan),
        };
        let result = result.filter(|result| is_expected(result.run));
        self.is_damaged = result.is_none();
        if result.is_some() {
            self.bytes += 8 + body.len() as u64;
            self.input = Some(input);
        }
        Ok(result)
    }
}

/// The body is empty if its length or its checksum is wrong.
fn read_body(input: &mut impl Read, longest: u64) -> io::Result<Vec<u8>> {
    let mut head = [[0; 4]; 2];
    input.read_exact(head.as_flattened_mut())?;
    let [length, checksum] = head.map(u32::from_le_bytes);
    let mut body = vec![0; if u64::from(length) > longest { 0 } else { length as usize }];
    input.read_exact(&mut body)?;
    Ok(if crc32fast::hash(&body) == checksum { body } else { Vec::new() })
}
