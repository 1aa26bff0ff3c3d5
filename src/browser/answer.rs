//! The form of an answer.

use anyhow::Result;
use serde::Serialize;

/// The answer to a request.
pub struct Answer {
    /// The result, as JSON.
    pub json: String,
    /// The cells of a frame, or a file.
    pub bytes: Vec<u8>,
}

impl Answer {
    pub(super) fn of(value: &impl Serialize) -> Result<Self> {
        Self::with_bytes(value, Vec::new())
    }

    pub(super) fn with_bytes(value: &impl Serialize, bytes: Vec<u8>) -> Result<Self> {
        Ok(Self { json: serde_json::to_string(value)?, bytes })
    }
}
