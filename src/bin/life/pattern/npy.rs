//! `.npy`: a NumPy matrix of 0 and 1, of any number type and in either order.

use std::io::{BufReader, Read, Write};

use anyhow::{Context, Result, bail, ensure};

use super::lines::quoted;
use super::{Pattern, board_size, check_dense, each_dense_row};
use greenfly::life::{Area, Cells};

const MAGIC: &[u8; 6] = b"\x93NUMPY";

pub fn read(input: &mut dyn Read) -> Result<Pattern> {
    let mut input = BufReader::new(input);
    let (mut start, mut length) = ([0; 8], [0; 4]);
    ensure!(
        input.read_exact(&mut start).is_ok() && start.starts_with(MAGIC),
        "it is not a NumPy file"
    );
    input
        .read_exact(&mut length[..if start[6] == 1 { 2 } else { 4 }])
        .context("it is cut short")?;
    let mut header = Vec::new();
    input.by_ref().take(u32::from_le_bytes(length).min(1 << 16).into()).read_to_end(&mut header)?;
    let header = String::from_utf8_lossy(&header).replace([' ', '\'', '"'], "");
    let entry = |key: &str, end: [char; 2]| {
        header
            .split_once(key)
            .and_then(|(_, rest)| rest.split(end).next())
            .context("its header is damaged")
    };
    let (kind, shape) = (entry("descr:", [',', '}'])?, entry("shape:(", [')'; 2])?);
    let by_columns = entry("fortran_order:", [',', '}'])? == "True";
    // Python 2 wrote an L after a long integer.
    let sides: Option<Vec<i64>> = shape
        .trim_end_matches(',')
        .split(',')
        .map(|side| side.trim_end_matches('L').parse().ok())
        .collect();
    let Some(&[height, width]) = sides.as_deref() else {
        bail!("its shape is {}; a board needs two dimensions", quoted(shape));
    };
    let size = board_size(width, height)?;
    check_dense(size.width.into(), size.height.into())?;
    let (bytes, one): (usize, u64) = match kind.get(1..).unwrap_or_default() {
        "b1" | "u1" | "i1" => (1, 1),
        "u2" | "i2" => (2, 1),
        "u4" | "i4" => (4, 1),
        "u8" | "i8" => (8, 1),
        "f2" => (2, 0x3c00),
        "f4" => (4, 1_f32.to_bits().into()),
        "f8" => (8, 1_f64.to_bits()),
        _ => bail!("its type is {}; save it as booleans, integers or floats", quoted(kind)),
    };
    let is_boolean = kind.ends_with("b1");
    let minus_zero = if kind.contains('f') { 1 << (8 * bytes - 1) } else { 0 };
    let mut cells = Cells::default();
    for index in 0..width * height {
        let mut value = [0; 8];
        input.read_exact(&mut value[..bytes]).ok().context("it is cut short")?;
        if kind.starts_with('>') {
            value[..bytes].reverse();
        }
        let value = u64::from_le_bytes(value);
        if value != 0 && value != minus_zero {
            let (x, y) = if by_columns {
                (index / height, index % height)
            } else {
                (index % width, index / width)
            };
            // To NumPy any byte but 0 is true, and Pillow writes 255.
            ensure!(value == one || is_boolean, "the cell [{y}, {x}] is not 0 or 1");
            cells.set((x, y), true)?;
        }
    }
    Ok(Pattern::on_board(cells, size))
}

pub fn write(out: &mut dyn Write, cells: &Cells, area: Area) -> Result<()> {
    let header = format!(
        "{{'descr': '|u1', 'fortran_order': False, 'shape': ({}, {}), }}",
        area.height, area.width
    );
    // The data starts at byte 128.
    out.write_all(&[MAGIC, &[1, 0, 118, 0][..], format!("{header:117}\n").as_bytes()].concat())?;
    each_dense_row(cells, area, [0, 1], |row| out.write_all(row))
}
