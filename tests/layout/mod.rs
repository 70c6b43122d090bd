//! The rules of docs/architecture.md, held against the source.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

/// Each module may import only those before it.
const ORDER: &str = "platform words error report count kernel map memory packing random text peg paste bitset search \
                     store direct explore fewest query catalog solver survey levels accordion record batch coach render carrier cli";

/// A file of the library, as its words and marks, without comments and tests.
struct File {
    path: PathBuf,
    /// The module of the root that it belongs to, and how many `super`s lead to the root.
    module: String,
    depth: usize,
    tokens: Vec<String>,
}

fn tokens(text: &str) -> Vec<String> {
    let code = text.lines().take_while(|line| *line != "mod tests {");
    let mut tokens = Vec::new();
    for line in code.filter(|line| !line.trim_start().starts_with("//")) {
        let chars: Vec<_> = line.replace("::", "\u{2237}").chars().collect();
        let in_word = |c: &char| c.is_alphanumeric() || *c == '_';
        let runs = chars.chunk_by(|a, b| in_word(a) && in_word(b));
        tokens.extend(runs.filter(|run| !run[0].is_whitespace()).map(String::from_iter));
    }
    tokens
}

fn files() -> Vec<File> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let (mut waiting, mut files) = (vec![root.clone()], Vec::new());
    while let Some(path) = waiting.pop() {
        let inside = path.strip_prefix(&root).unwrap().with_extension("");
        let parts: Vec<_> = inside.iter().map(|part| part.to_str().unwrap()).collect();
        if parts.last().is_some_and(|name| ["tests", "testing"].contains(name)) {
            continue;
        } else if path.is_dir() {
            waiting.extend(fs::read_dir(&path).unwrap().map(|entry| entry.unwrap().path()));
        } else if path.extension().is_some_and(|ending| ending == "rs") {
            let depth = parts.iter().filter(|&&part| part != "mod").count();
            let tokens = tokens(&fs::read_to_string(&path).unwrap());
            files.push(File { module: parts[0].to_owned(), depth, tokens, path });
        }
    }
    files
}

/// The first name of each path that `tokens` begins with: `a` of `a::b`, `a` and `c` of `{a::b, c}`.
fn first_names(tokens: &[String]) -> Vec<&str> {
    let (mut names, mut depth) = (Vec::new(), 0);
    for (index, token) in tokens.iter().enumerate() {
        match token.as_str() {
            "{" => depth += 1,
            "}" => depth -= 1,
            name if index == 0 || depth == 1 && "{,".contains(&tokens[index - 1]) => {
                names.push(name)
            }
            _ => {}
        }
        if depth == 0 {
            break;
        }
    }
    names
}

impl File {
    /// The names of the root that it uses.
    fn imports(&self) -> Vec<&str> {
        let supers = ["super", "\u{2237}"].repeat(self.depth);
        let from = |index: usize| {
            let rest = &self.tokens[index..];
            let starts = |with: &[&str]| rest.iter().take(with.len()).eq(with);
            let root = [&["crate", "\u{2237}"], &supers[..]].into_iter().find(|path| starts(path));
            root.map_or(Vec::new(), |path| first_names(&rest[path.len()..]))
        };
        (0..self.tokens.len()).flat_map(from).collect()
    }
}

/// Each name that the root exports, with the module that it comes from.
fn exports(files: &[File]) -> BTreeMap<&str, &str> {
    let root = &files.iter().find(|file| file.module == "lib").unwrap().tokens;
    let mut exports = BTreeMap::new();
    for (index, words) in root.windows(3).enumerate().filter(|(_, words)| words[0] == "pub") {
        let names = match words[1].as_str() {
            "mod" => vec![words[2].as_str()],
            "use" if words[2] != "crate" => first_names(&root[index + 4..]),
            _ => continue,
        };
        exports.extend(names.into_iter().map(|name| (name, words[2].as_str())));
    }
    exports
}

fn is_program(file: &File) -> bool {
    ["carrier", "cli"].contains(&file.module.as_str())
}

#[test]
fn imports_point_one_way() {
    let files = files();
    let exports = exports(&files);
    let rank = |module: &str| ORDER.split_whitespace().position(|known| known == module);
    let (mut seen, mut wrong) = (BTreeSet::new(), Vec::new());
    for file in files.iter().filter(|file| !["lib", "main"].contains(&file.module.as_str())) {
        let own = rank(&file.module).unwrap_or_else(|| panic!("{} has no place", file.module));
        for name in file.imports() {
            let module = exports.get(name).copied().unwrap_or(name);
            seen.insert((file.module.as_str(), module));
            // `fault` gathers types from every level.
            if rank(module).map_or(module == "fault" && !is_program(file), |rank| rank > own) {
                wrong.push(format!("{} uses {name}", file.path.display()));
            }
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
    assert!(seen.contains(&("solver", "catalog")) && seen.contains(&("cli", "solver")));
}

#[test]
fn the_programs_import_only_what_the_library_exports() {
    let files = files();
    let exports = exports(&files);
    for file in files.iter().filter(|file| is_program(file)) {
        for name in file.imports() {
            assert!(exports.contains_key(name), "{} uses {name}", file.path.display());
        }
    }
}

#[test]
fn no_name_is_given_to_three_types() {
    let mut homes = BTreeMap::<_, Vec<_>>::new();
    let files = files();
    for file in &files {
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
