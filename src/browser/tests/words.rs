//! What the page says of a world.

use serde_json::json;

use super::Page;
use crate::model::PRESETS;

#[test]
fn no_preset_is_explained_in_the_words_of_a_model_file() {
    for preset in PRESETS {
        let rules =
            Page::open(&[]).ask(json!({ "do": "describe", "link": [["preset", preset.name]] }));
        let hints = rules["settings"].as_array().unwrap().iter().map(|setting| &setting["hint"]);
        let series = rules["series"].as_array().unwrap().iter();
        for text in hints.chain(series.flat_map(|one| one["sentences"].as_array().unwrap())) {
            let text = text.as_str().unwrap();
            let is_sentence = text.starts_with(char::is_uppercase) && text.ends_with('.');
            assert!(is_sentence && !text.contains(['_', '[']), "{}: {text}", preset.name);
        }
    }
}

#[test]
fn a_mistake_names_the_control_and_not_its_key() {
    let mut page = Page::open(&[]);
    for request in [
        json!({ "do": "set", "name": "ladybird.starve", "value": "0" }),
        json!({ "do": "restart", "link": [["ladybird.starve", "0"]] }),
    ] {
        let message = page.try_to_ask(request).unwrap_err();
        assert!(message.starts_with("“Ladybirds starve” must be"), "{message}");
    }
}

#[test]
fn a_presets_caption_goes_when_its_start_is_changed_and_an_authors_stays() {
    let about = |keys: &[(&str, &str)]| {
        Page::open(&[]).ask(json!({ "do": "open", "link": keys }))["rules"]["about"].take()
    };
    assert_ne!(about(&[("preset", "greenflies-alone"), ("size", "30x30")]), "");
    assert_eq!(about(&[("preset", "greenflies-alone"), ("ladybird.count", "5")]), "");
    let mut page = Page::open(&[("about", "Ours")]);
    let frame = page.ask(json!({ "do": "set", "name": "ladybird.starve", "value": "5" }));
    assert_eq!(frame["rules"]["about"], "Ours");
}

#[test]
fn what_a_story_foretells_comes_true() {
    let model = "map = \"\"\"\n#####\n#x#o.\n#####\n\"\"\"\nkeep_going = true\n\
        [[species]]\nname = \"Greenfly\"\nletter = \"o\"\ncount = 0\nbreed = 4\nmove = \"stay\"\n\
        [[species]]\nname = \"Ladybird\"\nletter = \"x\"\ncount = 0\neats = [\"Greenfly\"]\nstarve = 3";
    let mut page = Page::open(&[("model", model)]);
    page.go_to(1);
    let mut story = |x: u32| page.ask(json!({ "do": "look", "at": [x, 1] }))["sentences"].take();
    assert_eq!(story(1), json!(["It will starve in 2 turns unless it eats."]));
    assert_eq!(story(3), json!(["It will be ready to breed in 3 turns."]));
    let counts = [2, 3, 4].map(|turn| page.go_to(turn)["counts"].take());
    assert_eq!(counts, [json!([1, 1]), json!([1, 0]), json!([2, 0])]);
}
