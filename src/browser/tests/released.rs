//! The released page's links are a promise. If a test here fails, fix the code, never the samples.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use serde_json::json;

use crate::browser::Session;

const LINKS: &str = include_str!("../../../tests/samples/page/links.txt");

/// Opens a link as `web/src/work/address.ts` does, and gives its Table.
fn table_of(address: &str) -> Result<String, String> {
    let (_, keys) = address.split_once('#').unwrap();
    let mut link: Vec<(String, String)> =
        form_urlencoded::parse(keys.as_bytes()).into_owned().collect();
    let mut take = |wanted: &str| link.extract_if(.., |(key, _)| key == wanted).next();
    let world = take("world").map_or(Vec::new(), |(_, text)| URL_SAFE_NO_PAD.decode(text).unwrap());
    let turn = take("turn").map(|(_, turn)| turn.parse::<u64>().unwrap());
    let mut session = Session::new(|| 0.0);
    session.answer(&json!({ "do": "open", "link": link }).to_string(), &world)?;
    if let Some(turn) = turn {
        session.answer(&json!({ "do": "goTo", "turn": turn }).to_string(), &[])?;
    }
    let table = session.answer(&json!({ "do": "download", "file": "table" }).to_string(), &[])?;
    Ok(String::from_utf8(table.bytes).unwrap())
}

#[test]
fn each_released_link_gives_its_table() {
    let lines: Vec<&str> =
        LINKS.lines().filter(|line| !line.is_empty() && !line.starts_with('#')).collect();
    let (cases, rest) = lines.as_chunks();
    assert!(!cases.is_empty() && rest.is_empty());
    for [address, released] in cases {
        let result = table_of(address).map(|table| {
            format!("{}; {:08x}", table.lines().last().unwrap(), crc32fast::hash(table.as_bytes()))
        });
        assert_eq!(result.as_deref(), Ok(released.trim()), "{address}");
    }
}
