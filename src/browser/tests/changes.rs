//! Each change is marked, and the world without it is played alongside.

use serde_json::{Value, json};

use super::Page;

const MOTHS: [(&str, &str); 3] = [("preset", "camouflage"), ("size", "16x16"), ("seed", "4")];

/// Each of a frame's lines, from a turn on.
fn lines_from(frame: &Value, turn: usize) -> Value {
    let lines = frame["rows"]["lines"].as_array().unwrap();
    lines.iter().map(|line| json!(line.as_array().unwrap()[turn..])).collect()
}

#[test]
fn each_twin_is_the_world_that_lacks_its_change_and_all_later_ones() {
    let changes =
        [(5, "cull moths 50%"), (12, "release birds 9"), (20, "set bird.catch_chance 0.2")];
    let played = |made: usize| {
        let mut page = Page::open(&MOTHS);
        for (turn, action) in &changes[..made] {
            page.go_to(*turn);
            page.act(action);
        }
        page.go_to(60)
    };
    let frame = played(3);
    for (index, (turn, _)) in changes.into_iter().enumerate() {
        assert_eq!(frame["without"][index]["turn"], turn);
        assert_eq!(
            frame["without"][index]["rows"]["lines"],
            lines_from(&played(index), turn as usize)
        );
    }
    assert_eq!(frame["changes"][1], json!({ "turn": 12, "text": "release birds 9" }));
}

#[test]
fn a_saved_world_has_the_twins_and_the_odds_that_it_had_before_it_was_saved() {
    let mut page = Page::open(&[("size", "8x8"), ("keep_going", "true"), ("seed", "2")]);
    for turn in 1..=6 {
        page.go_to(turn);
        page.act("cull greenflies 3");
    }
    let frame = page.go_to(9);
    let turns: Vec<_> =
        frame["without"].as_array().unwrap().iter().map(|twin| &twin["turn"]).collect();
    assert_eq!(turns, [1, 4, 5, 6]);
    let file = page.0.answer(r#"{"do":"download","file":"world"}"#, &[]).unwrap().bytes;
    let mut opened = Page::open(&[]);
    opened.0.answer(r#"{"do":"open","link":[]}"#, &file).unwrap();
    assert_eq!(opened.go_to(9)["without"], frame["without"]);
    for turn in [9, 7] {
        let [ours, theirs] = [&mut page, &mut opened].map(|page| {
            page.go_to(turn);
            page.ask(json!({ "do": "forecast" }))
        });
        assert_eq!((&ours["change"], &ours), (&json!(6), &theirs));
        assert_ne!(ours["fans"], ours["fansWithoutChange"]);
    }
}

#[test]
fn a_change_in_the_past_drops_the_later_twins_and_one_of_nothing_is_no_change() {
    let mut page = Page::open(&MOTHS);
    page.go_to(10);
    page.act("cull moths 50%");
    page.go_to(4);
    let frame = page.act("cull all 0%");
    assert_eq!((&frame["isChanged"], &frame["lastTurn"]), (&json!(false), &json!(10)));
    let frame = page.paint([0, 0], [2, 0], "habitat 1");
    assert_eq!(frame["changes"], json!([{ "turn": 4, "text": "painted 3 cells" }]));
    assert_eq!((&frame["without"][0]["turn"], &frame["without"][1]), (&json!(4), &json!(null)));
}

#[test]
fn a_change_that_ends_the_world_still_has_a_future_without_it() {
    let mut page = Page::open(&[("seed", "1")]);
    let frame = page.act("cull all 100%");
    assert_eq!(frame["isAtEnd"], true);
    assert_eq!(frame["without"][0]["rows"]["lines"][0].as_array().unwrap().len(), 51);
}

#[test]
fn the_cells_of_a_frame_add_up_to_its_counts_and_levels() {
    let mut page = Page::open(&MOTHS);
    page.act("mark moths 7");
    let answer = page.0.answer(r#"{"do":"goTo","turn":0}"#, &[]).unwrap();
    let (frame, (cells, details)) =
        (serde_json::from_str::<Value>(&answer.json).unwrap(), answer.bytes.split_at(256));
    let moths = || cells.iter().zip(details).filter(|(cell, _)| *cell % 16 == 2);
    assert_eq!(frame["counts"][0], moths().count());
    assert_eq!(moths().filter(|(_, detail)| **detail >= 16).count(), 7);
    let at_level = |level| moths().filter(|(_, detail)| *detail % 16 == level).count();
    assert_eq!(frame["traits"][0]["now"], json!(Vec::from_iter((0..16).map(at_level))));
}

#[test]
fn a_rule_that_is_changed_several_times_in_a_turn_is_marked_with_its_last_value() {
    let mut page = Page::open(&[]);
    let mut set =
        |value| page.ask(json!({ "do": "set", "name": "ladybird.starve", "value": value }));
    set("4");
    assert_eq!(set("6")["changes"][0]["text"], "Ladybirds starve: 6");
}
