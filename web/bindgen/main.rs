//! Writes the JavaScript glue for a WebAssembly file, and the protocol's types for TypeScript:
//! `bindgen FILE.wasm FOLDER`.
//!
//! It stands in for wasm-bindgen's own program, which takes minutes to install and must match the
//! library's version exactly. Here one lock file fixes both.

#[allow(dead_code, unused_imports, reason = "only the shapes of its types are wanted here")]
#[path = "../../src/browser/protocol/mod.rs"]
mod protocol;

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::Context;
use ts_rs::{Config, TS, TypeVisitor};
use wasm_bindgen_cli_support::Bindgen;

/// The declaration of each type that has been visited, and of all that it uses.
struct Declarations {
    config: Config,
    by_name: BTreeMap<String, String>,
}

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        // Only a type of our own has a path.
        if T::output_path().is_some() && !self.by_name.contains_key(&T::ident(&self.config)) {
            let text =
                format!("{}export {}\n\n", T::docs().unwrap_or_default(), T::decl(&self.config));
            self.by_name.insert(T::ident(&self.config), text);
            T::visit_dependencies(self);
        }
    }
}

fn main() -> anyhow::Result<()> {
    let mut arguments = std::env::args_os().skip(1);
    let (input, folder) =
        arguments.next().zip(arguments.next()).context("usage: bindgen FILE.wasm FOLDER")?;
    let mut bindgen = Bindgen::new();
    bindgen.input_path(input).web(true)?.typescript(true).omit_default_module_path(true);
    bindgen.remove_name_section(true).remove_producers_section(true).generate(&folder)?;

    let config = Config::new().with_large_int("number");
    let mut types = Declarations { config, by_name: BTreeMap::new() };
    types.visit::<protocol::Request>();
    types.visit::<protocol::Answers>();
    let text: String = types.by_name.into_values().collect();
    Ok(std::fs::write(Path::new(&folder).join("protocol.ts"), text)?)
}
