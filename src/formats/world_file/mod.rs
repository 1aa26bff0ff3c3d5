//! `.world`: how a world began, what was done to it, its history, and usually its grid.
//! `docs/reference/world-format.md` gives the layouts.

mod changes;
mod layers;
mod parts;
#[cfg(test)]
mod tests;
mod version_1;
mod version_2;
mod version_3;

use std::io::{self, Read, Write};

use anyhow::{Context, Result, ensure};

use super::binary::Reader;
use crate::machine::reserve;
use crate::simulation::{SavedWorld, Setup, Simulation, SimulationError, WorldFile};

const MAGIC: &[u8; 8] = b"GREENFLY";
const HEADER_BYTES: usize = 20;
const NEWEST_VERSION: u32 = 3;

/// It writes version 1 where that can hold the world, so that the first release can open it.
pub fn write(out: &mut dyn Write, saved: &SavedWorld) -> Result<()> {
    let version: u32 = if version_1::can_hold(saved) { 1 } else { NEWEST_VERSION };
    let write_body = if version == 1 { version_1::write } else { version_3::write };
    // The body may be too large for memory, so it is made once for its length and once to be written.
    let mut length = 0;
    write_body(saved, &mut |part| {
        length += part.len() as u64;
        Ok(())
    })?;
    let mut checksum = crc32fast::Hasher::new();
    let mut write_part = |part: &[u8]| -> io::Result<()> {
        checksum.update(part);
        out.write_all(part)
    };
    write_part(&[MAGIC, &version.to_le_bytes()[..], &length.to_le_bytes()].concat())?;
    write_body(saved, &mut write_part)?;
    Ok(out.write_all(&checksum.finalize().to_le_bytes())?)
}

/// Reads a saved world, and returns it with its checksum.
pub fn read(mut input: impl Read) -> Result<(SavedWorld<'static>, u32)> {
    let mut bytes = Vec::new();
    input.by_ref().take(HEADER_BYTES as u64).read_to_end(&mut bytes)?;
    ensure!(!bytes.is_empty(), "it is empty");
    ensure!(bytes.iter().zip(MAGIC).all(|(byte, magic)| byte == magic), "it is not a saved world");
    let cut = "it is cut short";
    let (version, length) = bytes.get(8..).and_then(<[u8]>::split_first_chunk).context(cut)?;
    let (version, length) =
        (u32::from_le_bytes(*version), u64::from_le_bytes(length.try_into().ok().context(cut)?));
    ensure!(
        version <= NEWEST_VERSION,
        "it is in version {version} of the format, from a newer greenfly; this one reads up to version {NEWEST_VERSION}"
    );
    // One byte more shows whether anything follows the checksum.
    let mut input = input.take(length.saturating_add(5));
    while input.limit() > 0 {
        let part = input.limit().min(1 << 20);
        reserve(&mut bytes, part as usize + 32)?;
        if input.by_ref().take(part).read_to_end(&mut bytes)? == 0 {
            break;
        }
    }
    ensure!((bytes.len() - HEADER_BYTES) as u64 >= length.saturating_add(4), cut);
    let (checked, checksum) = bytes.split_last_chunk().context(cut)?;
    let checksum = u32::from_le_bytes(*checksum);
    ensure!(crc32fast::hash(checked) == checksum, "it is damaged: its checksum does not match");

    let mut body = Reader::new(&checked[HEADER_BYTES..]);
    let saved = match version {
        1 => version_1::read(&mut body),
        2 => version_2::read(&mut body),
        _ => version_3::read(&mut body),
    };
    let saved = saved.map_err(|error| body.1.map_or(error, Into::into))?;
    ensure!(body.0.is_empty() && parts::agree(&saved), parts::DAMAGED);
    Ok((saved, checksum))
}

/// Reads a saved world, to go on from it just as it was. Reports call it by `name`.
pub fn open(input: impl Read, name: String) -> Result<Setup> {
    let (world, checksum) = read(input)?;
    Setup::resume(WorldFile { world, name, checksum })
}

impl Simulation {
    /// Writes a `.world` file, which the programs and the page open too. It has the world's whole
    /// history, with every action and every new layer.
    ///
    /// # Errors
    /// If writing fails.
    pub fn save(&self, mut out: impl Write) -> Result<(), SimulationError> {
        write(&mut out, &self.saved(true))?;
        Ok(out.flush()?)
    }

    /// Goes on from a `.world` file, just as the world would have.
    ///
    /// # Errors
    /// If reading fails, the file is damaged or from a newer release, or the memory is refused.
    pub fn load(input: impl Read) -> Result<Self, SimulationError> {
        Self::builder().saved(open(input, "saved world".to_owned())?).build()
    }
}
