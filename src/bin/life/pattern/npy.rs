//! `.npy`: a NumPy matrix of 0 and 1, of any number type and in either order.

use std::io::{Read, Write};

use anyhow::{Result, ensure};

use super::{Pattern, board_size, check_dense, each_dense_row};
use greenfly::formats::npy::{MAGIC, Matrix};
use greenfly::life::{Area, Cells};

pub fn read(input: &mut dyn Read) -> Result<Pattern> {
    let matrix = Matrix::open(input)?;
    let size = board_size(matrix.width, matrix.height)?;
    check_dense(size.width.into(), size.height.into())?;
    let mut cells = Cells::default();
    matrix.each_cell(|x, y, value| {
        if value != 0.0 {
            ensure!(value == 1.0, "the cell [{y}, {x}] is not 0 or 1");
            cells.set((x, y), true)?;
        }
        Ok(())
    })?;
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
