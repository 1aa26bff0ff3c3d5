mod changes;
mod experiments;
mod released;
mod words;

use serde_json::{Value, json};

use super::Session;

/// A session whose clock stands still, so that every request is finished at once.
struct Page(Session);

impl Page {
    fn open(keys: &[(&str, &str)]) -> Self {
        let mut page = Self(Session::new(|| 0.0));
        page.ask(json!({ "do": "open", "link": keys }));
        page
    }

    fn try_to_ask(&mut self, request: Value) -> Result<Value, String> {
        Ok(serde_json::from_str(&self.0.answer(&request.to_string(), &[])?.json).unwrap())
    }

    fn ask(&mut self, request: Value) -> Value {
        self.try_to_ask(request).unwrap()
    }

    fn go_to(&mut self, turn: u64) -> Value {
        self.ask(json!({ "do": "goTo", "turn": turn }))
    }

    fn act(&mut self, action: &str) -> Value {
        self.ask(json!({ "do": "act", "action": action }))
    }

    fn paint(&mut self, from: [u32; 2], to: [u32; 2], brush: &str) -> Value {
        self.ask(json!({ "do": "paint", "from": from, "to": from, "brush": brush }));
        self.ask(json!({ "do": "paint", "from": from, "to": to, "brush": brush }))
    }
}
