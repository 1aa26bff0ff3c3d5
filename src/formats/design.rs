//! A design: a header of settings' names, and then a row of values for each combination.
//!
//! It is read as spreadsheets, pandas, R and NumPy save it.

use std::io::{BufRead, BufReader, Read};

use anyhow::{Context, Result, bail, ensure};

use super::plain_text::{PlainText, SPREADSHEET_ERRORS, decode, read_line};
use crate::colour::Rgb;
use crate::text::{clipped, pluralise, with_commas};

/// A space comes last, since only it can also stand inside a name.
const DELIMITERS: [u8; 5] = *b",;\t| ";
/// The header is looked for in this many lines.
const MOST_TITLE_LINES: usize = 30;
const MOST_BYTES: u64 = 256 << 20;

pub struct DesignTable {
    pub names: Vec<String>,
    /// Each row comes with the number of its line.
    pub rows: Vec<(usize, Vec<String>)>,
    pub delimiter: u8,
}

/// Divides lines into cells.
struct Splitter {
    reader: csv::Reader<std::io::Cursor<Vec<u8>>>,
    delimiter: u8,
}

impl Splitter {
    fn new(delimiter: u8) -> Self {
        let mut builder = csv::ReaderBuilder::new();
        builder.delimiter(delimiter).has_headers(false).flexible(true);
        Self { reader: builder.from_reader(std::io::Cursor::default()), delimiter }
    }

    /// The cells have no spaces round them, and the list ends with the last that is not empty.
    fn cells(&mut self, line: &str) -> Result<Vec<String>> {
        let Self { reader, delimiter } = self;
        let line = if *delimiter == b' ' { line.replace('\t', " ") } else { line.to_owned() };
        // Making a reader takes far longer than reading a line, so one serves for all.
        *reader.get_mut() = std::io::Cursor::new(line.into_bytes());
        reader.seek_raw(std::io::SeekFrom::Start(0), csv::Position::new())?;
        let mut record = csv::StringRecord::new();
        reader.read_record(&mut record)?;
        let cells = record.iter().map(|cell| cell.trim().trim_matches('"').to_owned());
        let mut cells: Vec<String> =
            cells.filter(|cell| *delimiter != b' ' || !cell.is_empty()).collect();
        while cells.pop_if(|cell| cell.is_empty()).is_some() {}
        Ok(cells)
    }
}

/// A colour and a spreadsheet's error start with `#` too.
fn is_comment(line: &str) -> bool {
    let first = line.split(|c: char| c.is_ascii() && DELIMITERS.contains(&(c as u8))).next();
    first.is_some_and(|cell| {
        cell.starts_with('#')
            && Rgb::from_hex(cell).is_none()
            && !SPREADSHEET_ERRORS.contains(&cell)
    })
}

/// pandas and R number the rows in a first column, which has no name of its own.
fn is_row_number(name: &str) -> bool {
    ["", "Unnamed: 0", "design_row"].contains(&name)
}

fn read_lines(input: impl Read, most_lines: usize) -> Result<Option<Vec<(usize, String)>>> {
    let mut text = BufReader::new(PlainText::new(input)?).take(MOST_BYTES);
    let (mut lines, mut number) = (Vec::new(), 0);
    while !text.fill_buf()?.is_empty() && lines.len() <= most_lines {
        let line = decode(&read_line(&mut text)?);
        number += 1;
        let is_blank = line.chars().all(|c| c.is_whitespace() || ",;|\"\u{1a}".contains(c));
        lines.extend((!is_blank).then(|| (number, line.trim_end().to_owned())));
    }
    ensure!(text.limit() > 0, "it has over {} MiB; divide it", MOST_BYTES >> 20);
    Ok((lines.len() <= most_lines).then_some(lines))
}

/// Divides a line at the delimiter that gives the most cells. How the line is divided does not
/// depend on its names being right, so that a mistyped one can be pointed out.
fn split_header(
    line: &str,
    next_line: &str,
    is_name: &dyn Fn(&str) -> bool,
) -> Result<(u8, Vec<String>)> {
    // NumPy writes the header as a comment.
    let line = line.trim_start_matches(['#', ' ']);
    let (mut best, mut cells) = (DELIMITERS[0], Splitter::new(DELIMITERS[0]).cells(line)?);
    for delimiter in DELIMITERS {
        let parts = Splitter::new(delimiter).cells(line)?;
        let is_possible = delimiter != b' ' || {
            // One name with a space in it looks like two names, but has single values under it.
            let values = Splitter::new(delimiter).cells(next_line)?;
            cells.len() == 1
                && (parts.iter().filter(|part| is_name(part)).count() > 1
                    || (values.len() > 1
                        && values.iter().all(|value| value.parse::<f64>().is_ok())))
        };
        if is_possible && parts.len() > cells.len() {
            (best, cells) = (delimiter, parts);
        }
    }
    Ok((best, cells))
}

/// Finds the line that has the most names. It returns the line's index, its delimiter and its cells.
fn find_header(
    lines: &[(usize, String)],
    is_name: &dyn Fn(&str) -> bool,
) -> Result<(usize, u8, Vec<String>)> {
    let (mut best, mut best_score) = (None, (false, 0));
    for (index, (_, line)) in lines.iter().enumerate().take(MOST_TITLE_LINES) {
        let next_line = lines.get(index + 1).map_or("", |(_, line)| line);
        let (delimiter, cells) = split_header(line, next_line, is_name)?;
        let names = cells.iter().filter(|cell| is_name(cell)).count();
        let is_whole = cells.iter().all(|cell| is_name(cell) || is_row_number(cell));
        let score = (is_whole && names > 0, names);
        if score > best_score || best.is_none() {
            (best, best_score) = (Some((index, delimiter, cells)), score);
        }
    }
    best.context("it is empty; write a header of settings, and a row for each combination")
}

/// R's `write.table` starts each row with its number, for which the header has no cell. This gives
/// the delimiter of such rows.
fn delimiter_after_row_names(body: &[&(usize, String)], columns: usize) -> Option<u8> {
    DELIMITERS.into_iter().find(|&delimiter| {
        let mut splitter = Splitter::new(delimiter);
        body.iter().zip(1_usize..).all(|((_, line), number)| {
            // Without its quotes, the number could be the first half of one with a decimal comma.
            let is_marked = line.starts_with('"') || (delimiter != b',' && columns > 1);
            let is_numbered =
                |cells: Vec<String>| cells.len() == columns + 1 && cells[0] == number.to_string();
            is_marked && splitter.cells(line).is_ok_and(is_numbered)
        })
    })
}

/// `is_name` says whether a cell names a setting. A header may still have cells that do not.
pub fn read(
    input: impl Read,
    is_name: &dyn Fn(&str) -> bool,
    most_rows: usize,
) -> Result<DesignTable> {
    let too_many = || format!("it has over {} rows; divide it", with_commas(most_rows as u64));
    let lines = read_lines(input, most_rows + MOST_TITLE_LINES)?.with_context(too_many)?;
    let (header, header_delimiter, mut names) = find_header(&lines, is_name)?;
    let (header_line, header_text) = &lines[header];
    let numbers = header_text.split(|c: char| c.is_ascii() && DELIMITERS.contains(&(c as u8)));
    ensure!(
        !numbers.filter(|cell| !cell.is_empty()).all(|cell| cell.parse::<f64>().is_ok()),
        "it has no header; add a first line that names each column's setting, such as greenfly.breed,ladybird.starve"
    );
    // A land that is typed in a cell starts with # if its first place is rock.
    let is_land = |line: &str| {
        names.first().is_some_and(|name| name.eq_ignore_ascii_case("land"))
            && !line.starts_with("# ")
    };
    let is_row = |line: &str| !is_comment(line) || is_land(line);
    let body: Vec<_> = lines[header + 1..].iter().filter(|(_, line)| is_row(line)).collect();
    let (_, first_row) = body.first().context("it has no rows under its header")?;
    ensure!(body.len() <= most_rows, too_many());

    // NumPy writes the header as it is given, whatever separates the values.
    let fits = |&delimiter: &u8| {
        Splitter::new(delimiter).cells(first_row).is_ok_and(|cells| cells.len() == names.len())
    };
    let is_other = names.len() > 1 && !first_row.as_bytes().contains(&header_delimiter);
    let other = DELIMITERS.into_iter().find(fits).filter(|_| is_other);
    let after_row_names = delimiter_after_row_names(&body, names.len());
    if after_row_names.is_some() {
        names.insert(0, String::new());
    }
    let delimiter = after_row_names.or(other).unwrap_or(header_delimiter);

    let (mut splitter, mut rows) = (Splitter::new(delimiter), Vec::new());
    let is_kept: Vec<bool> = names.iter().map(|name| !is_row_number(name)).collect();
    for (line, text) in body {
        let mut cells = splitter.cells(text)?;
        if cells.len() > names.len() {
            bail!(
                "line {line} has {}, and the header on line {header_line} has {}; write decimals \
                 with a point, put quotes round a value that holds the separator, and leave out rows' names",
                pluralise(cells.len() as u64, "cell"),
                names.len()
            );
        }
        cells.resize(names.len(), String::new());
        for (column, (name, cell)) in names.iter().zip(&cells).enumerate() {
            if is_kept[column] && cell.is_empty() {
                bail!("line {line} has no value for {}; fill it in, or write none", clipped(name));
            }
            if name.is_empty() && column > 0 && !cell.is_empty() {
                bail!("column {} has no name on line {header_line}; name its setting", column + 1);
            }
        }
        let kept = cells.into_iter().zip(&is_kept).filter(|(_, is_kept)| **is_kept);
        rows.push((*line, kept.map(|(cell, _)| cell).collect()));
    }
    names.retain(|name| !is_row_number(name));
    ensure!(
        !names.is_empty(),
        "line {header_line} names no setting; write one, such as greenfly.breed"
    );
    Ok(DesignTable { names, rows, delimiter })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn table(text: &str) -> String {
        match read(text.as_bytes(), &|name| ["a", "b"].contains(&name), 3) {
            Ok(DesignTable { names, rows, .. }) => {
                let rows = std::iter::once(names).chain(rows.into_iter().map(|(_, cells)| cells));
                rows.map(|cells| cells.join("&")).collect::<Vec<_>>().join("/")
            }
            Err(error) => error.to_string(),
        }
    }

    #[test]
    fn every_way_of_saving_reads_alike() {
        for text in [
            "a,b\n1,2\n3,4",
            "\u{feff}a;b;;\r\n1;2;;\r\n;;;\r\n3;4;;\r\n",
            "# a b\n1 2\n  3 \t 4\n",
            "# a,b\n1 2\n3 4\n",
            "a b\n1,2\n3,4\n",
            ",a,b\n0,1,2\n1,3,4\n",
            "\"\",\"a\",\"b\"\n\"1\",1,2\n\"2\",3,4\n",
            "Trials of a and b\n\nsep=,\na, b\n1, 2\n# later\n3, 4\n",
            "\"a\" \"b\"\n\"1\" 1 2\n\"2\" 3 4\n",
            "\"a\",\"b\"\n\"1\",1,2\n\"2\",3,4\n",
            "a\tb\n1\t1\t2\n2\t3\t4\n",
            "\ta\tb\n0\t1\t2\n1\t3\t4\n",
        ] {
            assert_eq!(table(text), "a&b/1&2/3&4", "{text:?}");
        }
    }

    #[test]
    fn a_mistyped_name_stays_one_cell_of_the_header() {
        for delimiter in DELIMITERS.map(|delimiter| char::from(delimiter).to_string()) {
            let text = "x.c,y.a\n1,2\n".replace(',', &delimiter);
            // As with settings, only the end of a name can be checked.
            let design = read(text.as_bytes(), &|name| name.ends_with(".a"), 3).unwrap();
            assert_eq!(design.names, ["x.c", "y.a"], "{text:?}");
        }
        let design = read(&b"red fox.a\n1\n"[..], &|name| name.ends_with(".a"), 3).unwrap();
        assert_eq!(design.names, ["red fox.a"]);
    }

    #[test]
    fn a_fault_has_its_line() {
        for (text, fault) in [
            ("", "is empty"),
            ("1 2\n3 4\n", "no header"),
            ("a,b\n", "no rows"),
            ("a,b\n1,2\n\n3\n", "line 4 has no value for b"),
            ("a,b\n,2\n", "line 2 has no value for a"),
            ("a\n0,5\n", "line 2 has 2 cells"),
            ("a\n1,5\n2,5\n", "line 2 has 2 cells"),
            ("a b\n1 2 3\n4 5 6\n", "line 2 has 3 cells"),
            ("a,,b\n1,2,3\n", "column 2 has no name"),
            ("a\n1\n2\n3\n4\n", "over 3 rows"),
        ] {
            assert!(table(text).contains(fault), "{text:?}: {}", table(text));
        }
    }
}
