//! The imports of the source keep to the layers that `docs/architecture.md` gives.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use crate::support::repository;

/// A module's path from the crate's root.
type Module = Vec<String>;

/// Each module, with the text of its file.
fn modules(folder: &Path, parent: &Module, found: &mut BTreeMap<Module, String>) {
    for path in fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path())
    {
        let name = path.file_stem().unwrap().to_str().unwrap();
        let module: Module = parent
            .iter()
            .cloned()
            .chain((name != "mod").then(|| name.to_owned()))
            .collect();
        if path.is_dir() {
            modules(&path, &module, found);
        } else {
            found.insert(module, fs::read_to_string(&path).unwrap());
        }
    }
}

/// The paths into the crate that a module's code names, one for each item of a `{..}` list.
fn imports(module: &Module, source: &str) -> Vec<Module> {
    let code: String = source
        .lines()
        .filter(|line| !line.trim_start().starts_with("//"))
        .collect();
    let mut paths = Vec::new();
    for (root, base) in [
        ("crate::", &[][..]),
        ("super::", &module[..module.len() - 1]),
    ] {
        for rest in code.split(root).skip(1) {
            let end = rest
                .find(|c: char| !c.is_alphanumeric() && !"_:".contains(c))
                .unwrap_or(rest.len());
            let (stem, after) = rest.split_at(end);
            let list = after
                .strip_prefix('{')
                .and_then(|list| list.split('}').next());
            for item in list.unwrap_or("").split(',') {
                let path = format!("{stem}{}", item.trim());
                paths.push(
                    base.iter()
                        .cloned()
                        .chain(path.split("::").map(str::to_owned))
                        .collect(),
                );
            }
        }
    }
    paths
}

/// Every import, as the two siblings that it joins.
fn links() -> BTreeSet<(Module, Module)> {
    let mut all = BTreeMap::new();
    modules(&repository("src"), &Module::new(), &mut all);
    let mut links = BTreeSet::new();
    for (module, source) in &all {
        for path in imports(module, source) {
            let shared = module.iter().zip(&path).take_while(|(a, b)| a == b).count();
            if let (Some(from), Some(to)) = (module.get(..=shared), path.get(..=shared))
                && all.contains_key(to)
            {
                links.insert((from.to_vec(), to.to_vec()));
            }
        }
    }
    links
}

#[test]
fn each_layer_stands_only_on_those_that_it_may() {
    let allowed = BTreeMap::from([
        ("sim", "district"),
        ("render", "district sim"),
        ("music", "district sim"),
        ("play", "district sim render music"),
        ("analysis", "district sim"),
        ("format", "district sim"),
        ("blocks", "district render format"),
        ("phone", "district sim play analysis format"),
        (
            "editor",
            "district sim render music play analysis format phone",
        ),
        (
            "gui",
            "district sim render music play analysis format phone blocks editor",
        ),
        (
            "cli",
            "district sim render music play analysis format phone blocks editor gui",
        ),
    ]);
    let links = links();
    assert!(links.contains(&(vec!["gui".into()], vec!["editor".into()])));
    for (from, to) in links.iter().filter(|(from, _)| from.len() == 1) {
        let below = allowed.get(from[0].as_str()).unwrap_or(&"");
        assert!(
            below.split(' ').any(|layer| layer == to[0]),
            "{from:?} uses {to:?}"
        );
    }
}

#[test]
fn no_files_of_the_window_import_each_other_in_a_circle() {
    let mut links = links();
    links.retain(|(from, _)| from.len() > 1 && from[0] == "gui");
    assert!(links.len() > 50);
    // What is left after peeling off every link to a module that imports nothing is a circle.
    while let Some(link) = links
        .iter()
        .find(|(_, to)| links.iter().all(|(from, _)| from != to))
        .cloned()
    {
        links.remove(&link);
    }
    assert_eq!(links, BTreeSet::new());
}
