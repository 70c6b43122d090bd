//! Stores whose contents are altered and whose checksums are then made good, so that the reader's
//! other checks are reached. Written from `docs/format.md`, with none of the library's code.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use std::sync::LazyLock;

use lastpeg::solver::Method;
use lastpeg::store::{Export, Format};
use lastpeg::{Cache, Silent, Solver, Store};
use serde_json::{Value, json};

const INDEX_ENTRY: usize = 20;

/// A store taken apart.
#[derive(Clone)]
pub struct Unpacked {
    version: u32,
    pub manifest: Value,
    /// The decompressed frames of each data file.
    pub files: BTreeMap<String, Vec<Vec<u8>>>,
}

/// Each data file's name, with the JSON pointer to its record in the manifest.
fn records(manifest: &Value) -> Vec<(String, String)> {
    let kinds = [
        ("layer", "forward", "layer_file"),
        ("transitions", "forward", "transition_file"),
        ("winning", "forward", "winning/file"),
        ("counts", "forward", "counts_file"),
        ("backward", "backward", "layer_file"),
    ];
    let all = kinds.iter().flat_map(|(stem, table, field)| {
        (0..16).map(move |depth| {
            (format!("{stem}-{depth:02}"), format!("/{table}/depths/{depth}/{field}"))
        })
    });
    all.filter(|(_, pointer)| manifest.pointer(pointer).is_some_and(Value::is_object)).collect()
}

/// The three lines of a marker or a manifest.
pub fn sealed(version: u32, json: &[u8]) -> Vec<u8> {
    let text = [format!("lastpeg store {version}\n").as_bytes(), json, b"\n"].concat();
    [&text[..], format!("crc32 {:08x}\n", crc32fast::hash(&text)).as_bytes()].concat()
}

impl Unpacked {
    pub fn fixture(version: u32, name: &str) -> Self {
        let data = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data");
        let folder = data.join(format!("store-v{version}/{name}"));
        let text = fs::read_to_string(folder.join("manifest")).unwrap();
        let manifest: Value = serde_json::from_str(text.lines().nth(1).unwrap()).unwrap();
        let frames = |(name, pointer): (String, String)| {
            let bytes = fs::read(folder.join(&name)).unwrap();
            let count = manifest.pointer(&pointer).unwrap()["frames"].as_u64().unwrap() as usize;
            let (mut frames, index) = bytes.split_at(bytes.len() - count * INDEX_ENTRY);
            let unpack = |entry: &[u8]| {
                let len = u32::from_le_bytes(entry[8..12].try_into().unwrap());
                zstd::decode_all(frames.split_off(..len as usize).unwrap()).unwrap()
            };
            (name, index.chunks(INDEX_ENTRY).map(unpack).collect())
        };
        Self { version, files: records(&manifest).into_iter().map(frames).collect(), manifest }
    }

    pub fn write(&self, folder: &Path) {
        drop(fs::remove_dir_all(folder));
        fs::create_dir_all(folder).unwrap();
        let mut manifest = self.manifest.clone();
        for (name, pointer) in records(&self.manifest) {
            let Some(frames) = self.files.get(&name) else { continue };
            let (mut bytes, mut index) = (Vec::new(), Vec::new());
            for frame in frames {
                let packed = zstd::bulk::compress(frame, 1).unwrap();
                index.extend(frame.first_chunk().unwrap_or(&[0u8; 8]));
                let numbers = [packed.len() as u32, frame.len() as u32, crc32fast::hash(&packed)];
                index.extend(numbers.into_iter().flat_map(u32::to_le_bytes));
                bytes.extend(packed);
            }
            bytes.extend(&index);
            *manifest.pointer_mut(&pointer).unwrap() = json!({"bytes": bytes.len(), "frames": frames.len(), "index_crc32": crc32fast::hash(&index)});
            fs::write(folder.join(name), bytes).unwrap();
        }
        for (name, value) in [("lastpeg-store", &manifest["identity"]), ("manifest", &manifest)] {
            fs::write(folder.join(name), sealed(self.version, value.to_string().as_bytes()))
                .unwrap();
        }
    }

    /// Changes one value of the manifest, or one place of a frame.
    fn edit(&mut self, [how, which, high, low, byte]: [u8; 5]) {
        let at = usize::from(u16::from_be_bytes([high, low]));
        if how % 2 == 0 {
            let mut value = &mut self.manifest;
            for choice in [which, high, low, byte, how / 2].map(usize::from) {
                let children =
                    value.as_array().map(Vec::len).or(value.as_object().map(|map| map.len()));
                let Some(index) = children.and_then(|len| choice.checked_rem(len)) else { break };
                value = match value {
                    Value::Array(items) => &mut items[index],
                    map => map.as_object_mut().unwrap().values_mut().nth(index).unwrap(),
                };
            }
            *value = match &*value {
                _ if how == 0 => Value::Null,
                Value::Bool(flag) => json!(!flag),
                Value::Number(number) => json!(number.as_u64().unwrap_or(0) ^ 1 << (byte % 64)),
                Value::String(text) if !text.is_empty() => {
                    let (at, with) = (usize::from(how / 2) % text.len(), usize::from(byte % 6));
                    json!([&text[..at], &"x._/07"[with..=with], &text[at + 1..]].concat())
                }
                _ => json!(byte),
            };
            return;
        }
        let index = usize::from(which) % self.files.len();
        let frames = self.files.values_mut().nth(index).unwrap();
        let frame = &mut frames[0];
        let at = at % frame.len().max(1);
        match how / 2 % 8 {
            0 => frame.truncate(at),
            1 => frame.insert(at, byte),
            2 => {
                let rest = frame.split_off(at);
                frames.insert(1, rest);
            }
            _ => frame.iter_mut().skip(at).take(1).for_each(|old| *old ^= byte),
        }
    }
}

/// Forges a fixture in `scratch` as `input` says. Nothing may panic, and if the deep check passes,
/// the answers must be right.
pub fn check(input: &[u8], scratch: &Path) {
    static HONEST: LazyLock<[[(Unpacked, u128); 2]; 2]> = LazyLock::new(|| {
        let games = [("plus", 16), ("triangle15", 29_760)];
        [1, 2].map(|version| games.map(|(name, ways)| (Unpacked::fixture(version, name), ways)))
    });
    let Some((choice, edits)) = input.split_first() else { return };
    let (honest, solutions) = match choice % 8 {
        0 => &HONEST[0][1],
        1 | 2 => &HONEST[0][0],
        3 | 4 => &HONEST[1][0],
        _ => &HONEST[1][1],
    };
    let mut forged = honest.clone();
    edits.as_chunks().0.iter().take(16).for_each(|&edit| forged.edit(edit));
    forged.write(&scratch.join("store"));

    let Ok(store) = Store::open(scratch.join("store"), &Silent) else { return };
    let sound = store.verify_deep(0, &Silent).is_ok();
    drop(store.summary());
    for (depth, what) in
        (0..6).zip([Export::States, Export::Transitions, Export::Winning].into_iter().cycle())
    {
        drop(store.export(what, depth, Format::Csv, std::io::sink()));
    }
    // Another puzzle might need a large table built.
    if forged.manifest["identity"] != honest.manifest["identity"] {
        return;
    }
    let (puzzle, start) = (store.puzzle().clone(), store.puzzle().start());
    let solver = Solver::new(puzzle, Cache::at(scratch.join("cache"))).with_store(store).unwrap();
    drop((solver.solve(start), solver.hints(start), solver.shortest(start)));
    for method in [Method::Uniform, Method::Stepwise] {
        drop(
            solver.sampler(start, method, 0).map(|found| found.map(|sampler| sampler.paths(0..8))),
        );
    }
    let count = solver.count(start);
    assert!(!sound || count.unwrap() == (*solutions).into());
}
