//! The source as words and marks, and the file that each of its imports leads to.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

/// The names that lead from a crate's root to a module or an item.
pub type Names = Vec<String>;

const COLONS: &str = "\u{2237}";

/// A file without its comments and tests.
pub struct File {
    pub path: PathBuf,
    /// All but its `use` items.
    pub tokens: Vec<String>,
    /// What each name that it imports stands for.
    imports: BTreeMap<String, Names>,
    /// The paths that its code depends on, which leaves out what it only exports.
    pub paths: Vec<Names>,
}

/// The files under one folder, by their modules.
pub struct Tree(pub BTreeMap<Names, File>);

impl Tree {
    pub fn read(folder: &str) -> Self {
        let root = Path::new(env!("CARGO_MANIFEST_DIR")).join(folder);
        let (mut waiting, mut files) = (vec![root.clone()], BTreeMap::new());
        while let Some(path) = waiting.pop() {
            let inside = path.strip_prefix(&root).unwrap().with_extension("");
            let mut module: Names =
                inside.iter().map(|part| part.to_str().unwrap().into()).collect();
            module.retain(|name| !["mod", "lib", "main"].contains(&name.as_str()));
            if module.last().is_some_and(|name| ["tests", "testing"].contains(&name.as_str())) {
                continue;
            } else if path.is_dir() {
                waiting.extend(fs::read_dir(&path).unwrap().map(|entry| entry.unwrap().path()));
            } else if path.extension().is_some_and(|ending| ending == "rs") {
                files.insert(module.clone(), File::read(path, &module));
            }
        }
        Self(files)
    }

    /// The module whose file defines what `path` names.
    fn home(&self, path: &[String]) -> Names {
        let known = (0..=path.len()).rev().find(|&len| self.0.contains_key(&path[..len])).unwrap();
        let (module, rest) = path.split_at(known);
        match rest.first().and_then(|name| self.0[module].imports.get(name)) {
            Some(source) if source[..] != path[..=known] => {
                self.home(&[source, &rest[1..]].concat())
            }
            _ => module.to_vec(),
        }
    }

    /// The other modules whose items each module uses.
    pub fn dependencies(&self) -> BTreeMap<Names, BTreeSet<Names>> {
        let of = |(module, file): (&Names, &File)| {
            // The programs share a folder, which is a tree of its own.
            let homes =
                file.paths.iter().filter(|path| path[0] != "common").map(|path| self.home(path));
            (module.clone(), homes.filter(|home| home != module).collect())
        };
        self.0.iter().map(of).collect()
    }
}

impl File {
    fn read(path: PathBuf, module: &[String]) -> Self {
        let all = tokens(&fs::read_to_string(&path).unwrap());
        let children: Vec<_> =
            all.windows(3).filter(|w| w[0] == "mod" && w[2] == ";").map(|w| &w[1]).collect();
        let absolute = |path: &[String]| -> Option<Names> {
            let ups = path.iter().take_while(|name| *name == "super").count();
            match path[0].as_str() {
                "crate" => Some(path[1..].to_vec()),
                "self" => Some([module, &path[1..]].concat()),
                _ if ups == 0 && !children.contains(&&path[0]) => None,
                _ => Some([&module[..module.len().checked_sub(ups)?], &path[ups..]].concat()),
            }
        };
        let (mut tokens, mut imports, mut paths) = (Vec::new(), BTreeMap::new(), Vec::new());
        let (mut rest, mut exported) = (&all[..], Vec::new());
        while let [first, ..] = rest {
            if first == "use" && rest[1] != "<" {
                let is_export = tokens.last().is_some_and(|last| last == "pub" || last == ")");
                rest = &rest[1..];
                for path in use_tree(&mut rest, Vec::new()).iter().filter_map(|path| absolute(path))
                {
                    imports.extend(path.last().map(|name| (name.clone(), path.clone())));
                    if is_export { exported.push(path) } else { paths.push(path) }
                }
                continue;
            }
            if rest.get(1).is_some_and(|next| next == COLONS)
                && tokens.last().is_none_or(|last| last != COLONS)
            {
                let steps = rest[1..].chunks_exact(2).take_while(|step| step[0] == COLONS);
                paths.extend(absolute(
                    &[first]
                        .into_iter()
                        .chain(steps.map(|step| &step[1]))
                        .cloned()
                        .collect::<Names>(),
                ));
            }
            tokens.push(first.clone());
            rest = &rest[1..];
        }
        let is_used =
            |name: &String| tokens.windows(2).any(|words| words[1] == *name && words[0] != "mod");
        paths.extend(exported.into_iter().filter(|path| path.last().is_some_and(is_used)));
        Self { path, tokens, imports, paths }
    }
}

/// Takes one tree of a `use` off the front of `rest`: `a::{b, c}` gives `a::b` and `a::c`.
fn use_tree(rest: &mut &[String], mut path: Names) -> Vec<Names> {
    while ![",", ";", "}"].contains(&rest[0].as_str()) {
        let token = rest.split_off_first().unwrap();
        match token.as_str() {
            "{" => {
                let mut paths = Vec::new();
                while rest[0] != "}" {
                    paths.extend(use_tree(rest, path.clone()));
                    *rest = &rest[usize::from(rest[0] == ",")..];
                }
                *rest = &rest[1..];
                return paths;
            }
            "as" => *rest = &rest[1..],
            "self" if !path.is_empty() => {}
            COLONS => {}
            _ => path.push(token.clone()),
        }
    }
    vec![path]
}

fn tokens(text: &str) -> Vec<String> {
    let code = text.lines().take_while(|line| *line != "mod tests {");
    let mut tokens = Vec::new();
    for line in code.filter(|line| !line.trim_start().starts_with("//")) {
        // What lies between two quotes is text.
        let line: String =
            line.replace("\\\"", "").replace("'\"'", "").split('"').step_by(2).collect();
        let chars: Vec<_> = line.replace("::", COLONS).chars().collect();
        let in_word = |c: &char| c.is_alphanumeric() || *c == '_';
        let runs = chars.chunk_by(|a, b| in_word(a) && in_word(b));
        tokens.extend(runs.filter(|run| !run[0].is_whitespace()).map(String::from_iter));
    }
    tokens
}
