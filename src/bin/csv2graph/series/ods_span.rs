//! Counts the cells that the sheets of an `.ods` workbook span. The workbook reader makes room for
//! all of them, empty or not, and aborts the program if memory runs out.

use std::io::{BufReader, Cursor};

use anyhow::Result;
use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};
use zip::ZipArchive;

/// Each sheet counts from its first filled row to its last, and from column A.
pub fn spanned_cells(bytes: &[u8]) -> Result<u64> {
    let mut archive = ZipArchive::new(Cursor::new(bytes))?;
    let mut reader = Reader::from_reader(BufReader::new(archive.by_name("content.xml")?));
    let (mut buffer, mut total) = (Vec::new(), 0u64);
    let (mut top, mut rows, mut columns) = (None, 0..0u64, 0u64);
    let (mut height, mut width) = (0u64, 0);
    loop {
        buffer.clear();
        let tag = match reader.read_event_into(&mut buffer)? {
            Event::Start(tag) | Event::Empty(tag) => tag,
            Event::Eof => return Ok(total.saturating_add(height.saturating_mul(width))),
            _ => continue,
        };
        match tag.name().into_inner() {
            "table:table" => {
                total = total.saturating_add(height.saturating_mul(width));
                (top, height, width) = (None, 0, 0);
            }
            "table:table-row" => {
                let count = repeats(&tag, "table:number-rows-repeated")?;
                (rows, columns) = (rows.end..rows.end.saturating_add(count), 0);
            }
            "table:table-cell" | "table:covered-table-cell" => {
                columns = columns.saturating_add(repeats(&tag, "table:number-columns-repeated")?);
                if is_filled(&tag) {
                    height = rows.end - *top.get_or_insert(rows.start);
                    width = width.max(columns);
                }
            }
            _ => {}
        }
    }
}

fn repeats(tag: &BytesStart, attribute: &str) -> Result<u64> {
    Ok(tag.try_get_attribute(attribute)?.map_or(Ok(1), |count| count.value.parse())?)
}

fn is_filled(cell: &BytesStart) -> bool {
    let mut names = cell.attributes().flatten().map(|attribute| attribute.key.into_inner());
    names.any(|name| name.starts_with("office:") || name == "table:formula")
}
