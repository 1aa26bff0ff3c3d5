//! Imports point only down the layers that `src/lib.rs` lists, and never round in a circle.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::io;
use std::path::Path;

/// A module's path from `src/`, such as `["plot", "video"]` or `["bin", "life", "screen"]`.
type Module = Vec<String>;

/// Adds the text of each source file under `path`, without its comments and its tests.
fn read_sources(path: &Path, sources: &mut BTreeMap<Module, String>) -> io::Result<()> {
    if path.is_dir() {
        return fs::read_dir(path)?.try_for_each(|entry| read_sources(&entry?.path(), sources));
    }
    let stem = path.with_extension("");
    let mut module: Module = stem.iter().skip(1).map(|part| part.display().to_string()).collect();
    module.retain(|part| !["mod", "main", "lib"].contains(&part.as_str()));
    if path.extension() == Some("rs".as_ref()) && !module.iter().any(|part| part == "tests") {
        let text = fs::read_to_string(path)?;
        let code = text.lines().take_while(|line| !line.ends_with("mod tests {"));
        sources.insert(module, code.filter(|line| !line.trim().starts_with("//")).collect());
    }
    Ok(())
}

/// Finds the files that `module` names by `crate::` or `super::`.
fn imports(module: &Module, sources: &BTreeMap<Module, String>) -> BTreeSet<Module> {
    let root = &module[..if module.first().is_some_and(|top| top == "bin") { 2 } else { 0 }];
    let parent = &module[..module.len().saturating_sub(1)];
    let mut found = BTreeSet::new();
    for (prefix, base) in [("crate::", root), ("super::", parent)] {
        for rest in sources[module].split(prefix).skip(1) {
            let end = rest.find(|letter: char| !letter.is_alphanumeric() && !"_:".contains(letter));
            let (path, rest) = rest.split_at(end.unwrap_or(rest.len()));
            let group = rest.strip_prefix('{').and_then(|rest| rest.split('}').next());
            for name in group.unwrap_or("").split(',') {
                let parts = path.split("::").chain(name.trim().split("::"));
                let mut target = base.to_vec();
                target.extend(parts.filter(|part| !part.is_empty()).map(str::to_owned));
                while !sources.contains_key(&target) {
                    target.pop();
                }
                found.insert(target);
            }
        }
    }
    found.remove(module);
    found
}

fn import_graph() -> io::Result<BTreeMap<Module, BTreeSet<Module>>> {
    let mut sources = BTreeMap::new();
    read_sources(Path::new("src"), &mut sources)?;
    Ok(sources.keys().map(|module| (module.clone(), imports(module, &sources))).collect())
}

#[test]
fn imports_point_down_the_layers() -> io::Result<()> {
    let declarations = include_str!("../src/lib.rs")
        .lines()
        .filter_map(|line| line.trim_start_matches("pub ").strip_prefix("mod ")?.strip_suffix(';'));
    let layers: Vec<&str> = ["bin"].into_iter().chain(declarations).collect();
    let depth = |module: &Module| layers.iter().position(|&layer| module[0] == layer);
    for (module, imports) in import_graph()? {
        for import in imports.iter().filter(|import| !import.is_empty()) {
            assert!(depth(&module) <= depth(import), "{module:?} imports {import:?}");
        }
    }
    Ok(())
}

#[test]
fn no_files_import_each_other_in_a_circle() -> io::Result<()> {
    let mut graph = import_graph()?;
    // A file that imports none of those left, or that none of them imports, is on no circle.
    loop {
        let before = graph.clone();
        graph.retain(|module, imports| {
            imports.retain(|import| before.contains_key(import));
            !imports.is_empty() && before.values().any(|imports| imports.contains(module))
        });
        if graph.len() == before.len() {
            break;
        }
    }
    let lines = graph.iter().map(|(module, imports)| format!("{module:?} imports {imports:?}\n"));
    assert!(graph.is_empty(), "{}", lines.collect::<String>());
    Ok(())
}
