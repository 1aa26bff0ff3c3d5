use crossterm::event::KeyCode::{self, *};
use ratatui::Terminal;
use ratatui::backend::TestBackend;

use super::{Field, Form};
use greenfly::terminal::theme::Theme;

fn one_field(value: &str) -> Form {
    Form::new("Title", vec![Field::new("Name", value, "")])
}

fn long_form() -> Form {
    let field = |number| Field::new(format!("Setting {number}"), number, format!("note {number}"));
    Form::new("Title", (1..=40).map(field).collect())
}

/// Returns the screen, and the character under the cursor.
fn draw(form: &Form, width: u16, height: u16) -> (String, String) {
    let mut terminal = Terminal::new(TestBackend::new(width, height)).unwrap();
    terminal.draw(|frame| form.draw(frame, "done", Theme::Plain)).unwrap();
    let cursor = terminal.get_cursor_position().unwrap();
    let under_cursor = terminal.backend().buffer().cell(cursor).map_or("", |cell| cell.symbol());
    (terminal.backend().to_string(), under_cursor.to_owned())
}

/// Draws after every key, as the event loop does, and returns the last screen.
fn press(form: &mut Form, keys: &[KeyCode]) -> String {
    for &key in keys {
        assert!(form.key(key, |_| Ok(())).is_none());
        draw(form, 80, 12);
    }
    draw(form, 80, 12).0
}

#[test]
fn keys_edit_at_the_cursor() {
    let cases: [(&[KeyCode], &str); 8] = [
        (&[Char('9')], "9"),
        (&[Left, Char('9')], "1293"),
        (&[Home, Right, Delete], "13"),
        (&[Home, Char('9'), End, Char('8')], "91238"),
        (&[Left, Backspace], "13"),
        (&[Left, Delete, Delete], "12"),
        (&[Char('4'), Char('5'), Delete], ""),
        (&[Home, Tab, Backspace], "12"),
    ];
    for (keys, expected) in cases {
        let mut form = one_field("123");
        press(&mut form, keys);
        assert_eq!(form.value(0), expected, "{keys:?}");
    }
}

#[test]
fn the_cursor_stays_on_its_character_in_a_long_value() {
    let mut form = one_field("a\x1b天道虫天道虫天道虫e\u{301}z");
    for (key, expected) in [(Left, "z"), (Left, "e\u{301}"), (Home, "a"), (End, " ")] {
        press(&mut form, &[key]);
        assert_eq!(draw(&form, 80, 12).1, expected);
    }
}

#[test]
fn a_paste_is_neither_run_together_nor_cut_short() {
    let mut form = one_field("123");
    form.paste("\n");
    form.paste(&"9".repeat(5000));
    assert_eq!(form.value(0), "123");
    assert!(press(&mut form, &[]).contains("too long"));
    form.paste("4\r5\r\n");
    assert_eq!(form.value(0), "4 5");
}

#[test]
fn a_long_form_scrolls_only_when_the_focus_leaves_the_view() {
    let mut form = long_form();
    assert!(press(&mut form, &[]).contains("─ ↓ 30 more "));
    assert!(press(&mut form, &[Down; 14]).contains("↑ 5 more  ↓ 25 more"));
    assert!(press(&mut form, &[Up; 9]).contains("↑ 5 more  ↓ 25 more"));
    assert!(press(&mut form, &[Up]).contains("↑ 4 more  ↓ 26 more"));
    let screen = press(&mut form, &[PageDown; 4]);
    assert!(screen.contains("↑ 30 more ─") && screen.contains("note 40"), "{screen}");
    assert!(draw(&form, 80, 50).0.contains("Setting 1 "));
}

#[test]
fn a_long_note_is_wrapped() {
    let note =
        "the turns that a creature of this species can last without a meal, before it starves";
    let form = Form::new("Title", vec![Field::new("Starve", 3, note)]);
    assert!(draw(&form, 80, 12).0.contains("starves") && draw(&form, 50, 12).0.contains("starves"));
}

#[test]
fn the_focus_is_in_view_on_any_screen_with_room_for_it() {
    let mut form = long_form();
    press(&mut form, &[Down; 20]);
    for (width, height) in [0, 1, 7, 40, 80].into_iter().flat_map(|x| (0..50).map(move |y| (x, y)))
    {
        let mut terminal = Terminal::new(TestBackend::new(width, height)).unwrap();
        terminal.draw(|frame| form.draw(frame, "done", Theme::Plain)).unwrap();
        assert!(width < 40 || height < 3 || terminal.backend().to_string().contains("Setting 21"));
    }
}
