//! `.npy`: a NumPy matrix of booleans, integers or floats, in either order.

use std::io::{BufReader, Read};

use anyhow::{Context, Result, bail, ensure};

use crate::text::clipped;

pub const MAGIC: &[u8; 6] = b"\x93NUMPY";

/// A matrix whose header has been read, so that its size can be checked before its values are.
pub struct Matrix<R> {
    input: BufReader<R>,
    pub width: i64,
    pub height: i64,
    is_by_columns: bool,
    is_big_endian: bool,
    bytes: usize,
    /// Gives the value of a cell's bits.
    value: fn(u64) -> f64,
}

impl<R: Read> Matrix<R> {
    pub fn open(input: R) -> Result<Self> {
        let mut input = BufReader::new(input);
        let (mut start, mut length) = ([0; 8], [0; 4]);
        ensure!(
            input.read_exact(&mut start).is_ok() && start.starts_with(MAGIC),
            "it is not a NumPy file"
        );
        input
            .read_exact(&mut length[..if start[6] == 1 { 2 } else { 4 }])
            .context("it is cut short")?;
        let (mut header, length) = (Vec::new(), u32::from_le_bytes(length).min(1 << 16));
        input.by_ref().take(length.into()).read_to_end(&mut header)?;
        let header = String::from_utf8_lossy(&header).replace([' ', '\'', '"'], "");
        let entry = |key: &str, end: [char; 2]| {
            header
                .split_once(key)
                .and_then(|(_, rest)| rest.split(end).next())
                .context("its header is damaged")
        };
        let (kind, shape) = (entry("descr:", [',', '}'])?, entry("shape:(", [')'; 2])?);
        let is_by_columns = entry("fortran_order:", [',', '}'])? == "True";
        // Python 2 wrote an L after a long integer.
        let sides: Option<Vec<i64>> = shape
            .trim_end_matches(',')
            .split(',')
            .map(|side| side.trim_end_matches('L').parse().ok())
            .collect();
        let Some(&[height, width]) = sides.as_deref() else {
            bail!("its shape is '{}'; save an array of two dimensions", clipped(shape));
        };
        let (bytes, value): (usize, fn(u64) -> f64) = match kind.get(1..).unwrap_or_default() {
            // To NumPy any byte but 0 is true, and Pillow writes 255.
            "b1" => (1, |bits| f64::from(bits != 0)),
            "u1" => (1, |bits| bits as f64),
            "u2" => (2, |bits| bits as f64),
            "u4" => (4, |bits| bits as f64),
            "u8" => (8, |bits| bits as f64),
            "i1" => (1, |bits| f64::from(bits as i8)),
            "i2" => (2, |bits| f64::from(bits as i16)),
            "i4" => (4, |bits| f64::from(bits as i32)),
            "i8" => (8, |bits| bits as i64 as f64),
            "f2" => (2, half_float),
            "f4" => (4, |bits| f32::from_bits(bits as u32).into()),
            "f8" => (8, f64::from_bits),
            _ => bail!("its type is '{}'; save it as booleans, integers or floats", clipped(kind)),
        };
        let is_big_endian = kind.starts_with('>');
        Ok(Self { input, width, height, is_by_columns, is_big_endian, bytes, value })
    }

    /// Shows `visit` the column, the row and the value of every cell.
    pub fn each_cell(mut self, mut visit: impl FnMut(i64, i64, f64) -> Result<()>) -> Result<()> {
        let Self { width, height, bytes, .. } = self;
        let (lines, length) = if self.is_by_columns { (width, height) } else { (height, width) };
        for line in 0..lines {
            for place in 0..length {
                let mut bits = [0; 8];
                self.input.read_exact(&mut bits[..bytes]).ok().context("it is cut short")?;
                if self.is_big_endian {
                    bits[..bytes].reverse();
                }
                let (x, y) = if self.is_by_columns { (line, place) } else { (place, line) };
                visit(x, y, (self.value)(u64::from_le_bytes(bits)))?;
            }
        }
        Ok(())
    }
}

/// An IEEE 754 number of 16 bits.
fn half_float(bits: u64) -> f64 {
    let (exponent, fraction) = ((bits >> 10 & 31) as i32, (bits & 1023) as f64);
    let size = match exponent {
        0 => fraction / f64::from(1 << 24),
        31 if fraction > 0.0 => f64::NAN,
        31 => f64::INFINITY,
        _ => (1024.0 + fraction) * f64::from(1 << exponent) / f64::from(1 << 25),
    };
    if bits >> 15 == 1 { -size } else { size }
}
