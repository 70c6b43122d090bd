//! The rules of docs/architecture.md, held against the source.

mod source;

use std::collections::{BTreeMap, BTreeSet};

use source::{Names, Tree};

/// Each module may import only those before it.
const ORDER: [&str; 9] =
    ["base", "peg", "engine", "store", "explore", "solver", "accordion", "formats", "coach"];

#[test]
fn imports_point_one_way_and_never_through_the_root() {
    let rank = |name: &str| ORDER.iter().position(|known| *known == name);
    let (library, mut seen, mut wrong) = (Tree::read("src"), BTreeSet::new(), Vec::new());
    for (module, file) in library.0.iter().filter(|(module, _)| !module.is_empty()) {
        let own = rank(&module[0]).unwrap_or_else(|| panic!("{} has no place", module[0]));
        for path in &file.paths {
            seen.insert((module[0].as_str(), path[0].as_str()));
            if rank(&path[0]).is_none_or(|rank| rank > own) {
                wrong.push(format!("{} uses {}", file.path.display(), path.join("::")));
            }
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
    assert!(seen.contains(&("solver", "store")) && !seen.contains(&("accordion", "peg")));
}

#[test]
fn no_files_import_each_other() {
    let mut cycles = Vec::new();
    for folder in ["src", "tools/common", "tools/lastpeg", "tools/query"] {
        let uses = Tree::read(folder).dependencies();
        assert!(uses.values().any(|used| !used.is_empty()), "{folder}");
        let leads_to = |from: &Names, to: &Names| {
            let (mut seen, mut waiting) = (BTreeSet::new(), vec![from]);
            while let Some(module) = waiting.pop() {
                waiting.extend(uses[module].iter().filter(|&used| seen.insert(used)));
            }
            seen.contains(to)
        };
        for (module, used) in &uses {
            let back: Vec<_> = used
                .iter()
                .filter(|used| leads_to(used, module))
                .map(|used| used.join("/"))
                .collect();
            if !back.is_empty() {
                cycles.push(format!("{folder}/{} uses {}", module.join("/"), back.join(", ")));
            }
        }
    }
    assert!(cycles.is_empty(), "{cycles:#?}");
}

#[test]
fn no_name_is_given_to_three_types() {
    let (library, mut homes) = (Tree::read("src"), BTreeMap::<_, Vec<_>>::new());
    for file in library.0.values() {
        let defines = |words: &&[String]| {
            ["struct", "enum", "trait"].contains(&words[0].as_str())
                && words[1].starts_with(char::is_uppercase)
        };
        for words in file.tokens.windows(2).filter(defines) {
            homes.entry(&words[1]).or_default().push(&file.path);
        }
    }
    assert!(homes.len() > 100);
    homes.retain(|_, homes| homes.len() >= 3);
    assert!(homes.is_empty(), "{homes:#?}");
}
