//! Workbooks, which are built here from their XML.

use std::io::{Cursor, Write};

use zip::write::{SimpleFileOptions, ZipWriter};

use super::*;
use crate::series::ods_span::spanned_cells;

fn zip(files: &[(&str, String)]) -> Vec<u8> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in files {
        archive.start_file(*name, SimpleFileOptions::default()).unwrap();
        archive.write_all(text.as_bytes()).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

const SHEETS: [(&str, &str); 3] = [
    ("Notes", "Counted by class 9"),
    ("Pond", "Day,Hare,Lynx\n0,30,4.5\n1,47,6\n2,70,9"),
    ("Wood", "Day,Hare\n0,1.234\n1,2"),
];

/// Wraps each cell and each row of a sheet in its XML.
fn sheet_xml(sheet: &str, row_tag: &str, cell: fn(&str, bool) -> String) -> String {
    let cells = |row: &str| {
        row.split(',').map(|text| cell(text, text.parse::<f64>().is_ok())).collect::<String>()
    };
    sheet.lines().map(|row| format!("<{row_tag}>{}</{row_tag}>", cells(row))).collect()
}

/// `more_rows` is XML that goes at the end of each sheet.
fn xlsx(more_rows: &str) -> Vec<u8> {
    let each = |xml: fn(&str) -> String| SHEETS.map(|sheet| xml(sheet.0)).concat();
    let sheets = each(|name| format!(r#"<sheet name="{name}" r:id="{name}"/>"#));
    let links = each(|name| {
        format!(
            r#"<Relationship Id="{name}" Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/worksheet" Target="worksheets/{name}.xml"/>"#
        )
    });
    let root = r#"<Relationships><Relationship Id="a" Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/officeDocument" Target="xl/workbook.xml"/></Relationships>"#;
    let paths = SHEETS.map(|sheet| format!("xl/worksheets/{}.xml", sheet.0));
    let mut files = vec![
        ("_rels/.rels", root.to_owned()),
        ("xl/workbook.xml", format!("<workbook><sheets>{sheets}</sheets></workbook>")),
        ("xl/_rels/workbook.xml.rels", format!("<Relationships>{links}</Relationships>")),
    ];
    for (path, (_, sheet)) in paths.iter().zip(SHEETS) {
        let rows = sheet_xml(sheet, "row", |text, is_number| match is_number {
            true => format!("<c><v>{text}</v></c>"),
            false => format!(r#"<c t="inlineStr"><is><t>{text}</t></is></c>"#),
        });
        files.push((
            path,
            format!("<worksheet><sheetData>{rows}{more_rows}</sheetData></worksheet>"),
        ));
    }
    zip(&files)
}

fn ods(more_rows: &str) -> Vec<u8> {
    let sheets = SHEETS.map(|(name, sheet)| {
        let rows = sheet_xml(sheet, "table:table-row", |text, is_number| match is_number {
            true => {
                format!(r#"<table:table-cell office:value-type="float" office:value="{text}"/>"#)
            }
            false => format!(
                r#"<table:table-cell office:value-type="string" office:string-value="{text}"/>"#
            ),
        });
        format!(r#"<table:table table:name="{name}">{rows}{more_rows}</table:table>"#)
    });
    zip(&[
        ("mimetype", "application/vnd.oasis.opendocument.spreadsheet".to_owned()),
        ("META-INF/manifest.xml", "<manifest:manifest/>".to_owned()),
        ("content.xml", format!("<office:spreadsheet>{}</office:spreadsheet>", sheets.concat())),
    ])
}

#[test]
fn a_workbook_gives_its_first_table_or_the_chosen_sheet() {
    for book in [xlsx(""), ods("")] {
        let sheet = |name: Option<&str>| {
            read(&book[..], &Options { sheet: name.map(String::from), ..Options::default() })
        };
        let first = sheet(None).unwrap();
        assert!(rows(&first) == CLEAN && first.notes[0].contains("took sheet 'Pond'"));
        assert_eq!(rows(&sheet(Some("wood")).unwrap()), "0:1.234 1:2");
        assert!(sheet(Some("Sea")).unwrap_err().to_string().contains("'Notes', 'Pond', 'Wood'"));
        assert!(
            read(&book[..99], &Options::default()).unwrap_err().to_string().contains("damaged")
        );
    }
}

#[test]
fn a_stray_cell_far_from_the_table_changes_nothing() {
    let book = |cell: &str| xlsx(&format!(r#"<row><c r="{cell}" t="str"><v>x</v></c></row>"#));
    for cell in ["XFD1048576", "A1048576", "XFD9", "E7"] {
        assert_eq!(rows(&read(&book(cell)[..], &Options::default()).unwrap()), CLEAN, "{cell}");
    }
    let beyond = read(&book("A4000000000")[..], &Options::default()).unwrap_err();
    assert!(format!("{beyond:#}").contains("save it as CSV"));
}

#[test]
fn an_ods_workbook_is_refused_if_its_empty_cells_would_not_fit() {
    let book = |rows: u64, columns: u64, last_cell: &str| {
        ods(&format!(
            r#"<table:table-row table:number-rows-repeated="{rows}"/><table:table-row>
               <table:table-cell table:number-columns-repeated="{columns}"/>
               <table:table-cell {last_cell}/></table:table-row>"#
        ))
    };
    let (filled, styled) = (r#"office:value="1""#, r#"table:style-name="a""#);
    // The sheets are 1x1, 3x4 and 2x3, and spreadsheets pad them with styled, empty cells.
    let padded = book(1_000_000, 16_000, styled);
    assert_eq!(spanned_cells(&padded).unwrap(), 1 + 12 + 6);
    assert_eq!(rows(&read(&padded[..], &Options::default()).unwrap()), CLEAN);
    assert_eq!(spanned_cells(&book(9, 4, filled)).unwrap(), 5 * (11 + 14 + 13));
    for (rows, columns) in [(1_000_000, 16_000), (u64::MAX, u64::MAX)] {
        let error = read(&book(rows, columns, filled)[..], &Options::default()).unwrap_err();
        assert!(error.to_string().contains("more than the free memory holds"), "{error}");
    }
}
