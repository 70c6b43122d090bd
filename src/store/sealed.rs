//! The form of the marker and the manifest: the format version, one line of JSON, and a checksum of
//! both.

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::files::Files;
use crate::base::{Error, ErrorKind, Result};

/// The newest version. The fields that each adds to version 1 all have defaults.
const VERSION: u32 = 3;
pub const FIRST_WORDS: &str = "lastpeg store ";
const MOST_BYTES: u64 = 1 << 20;

fn last_line(text: &[u8]) -> String {
    format!("crc32 {:08x}\n", crc32fast::hash(text))
}

/// Writes `value`, to outlast a power cut.
pub fn write(files: &Files, name: &str, version: u32, value: &impl Serialize) -> Result<()> {
    let json = serde_json::to_string(value).map_err(Error::internal)?;
    let mut text = format!("{FIRST_WORDS}{version}\n{json}\n");
    text += &last_line(text.as_bytes());
    files.replace(name, text.as_bytes())
}

/// `None` if there is no such file.
pub fn read<T: DeserializeOwned>(files: &Files, name: &str) -> Result<Option<T>> {
    let Some(bytes) = files.read_small(name, MOST_BYTES)? else { return Ok(None) };
    let (text, last) = bytes.split_at(bytes.len().saturating_sub(last_line(b"").len()));
    let intact = last == last_line(text).as_bytes();
    let text = String::from_utf8_lossy(text);
    let (first, json) = text.split_once('\n').unwrap_or_default();
    let version = first.strip_prefix(FIRST_WORDS).and_then(|digits| digits.parse::<u32>().ok());
    match (intact, version) {
        (true, Some(1..=VERSION)) => serde_json::from_str(json)
            .map(Some)
            .map_err(|cause| files.damaged(name, format_args!("makes no sense ({cause})"))),
        (true, Some(found)) if found > VERSION => {
            let file = files.path(name);
            let message = format!(
                "{} has format version {found}, and this lastpeg reads up to {VERSION}; upgrade it",
                file.display()
            );
            Err(Error::new(ErrorKind::NewerFormat, message))
        }
        (_, Some(found)) if !(1..=VERSION).contains(&found) => {
            let damage = format!("is damaged: it claims format version {found}, not {VERSION}");
            Err(files.damaged(name, damage))
        }
        _ => Err(files.damaged(name, "fails its checksum")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::store::testing::{damage, put};

    fn read_back(text: &str) -> Result<Option<Vec<u8>>> {
        let files = Files::in_memory();
        put(&files, "a", text.as_bytes());
        read(&files, "a")
    }

    fn sealed(text: &str) -> String {
        text.to_owned() + &last_line(text.as_bytes())
    }

    #[test]
    fn a_value_is_written_as_three_lines_and_read_back() {
        let files = Files::in_memory();
        assert_eq!(read::<u8>(&files, "a").unwrap(), None);
        write(&files, "a", 2, &[1, 2]).unwrap();
        let text = files.read_small("a", 99).unwrap().unwrap();
        assert_eq!(text, b"lastpeg store 2\n[1,2]\ncrc32 1ed5dcb0\n");
        assert_eq!(read(&files, "a").unwrap(), Some([1, 2]));
    }

    #[test]
    fn only_an_intact_file_can_be_of_a_newer_version() {
        let error = read_back(&sealed("lastpeg store 7\nanything\n")).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::NewerFormat);
        assert!(error.to_string().contains("version 7, and this lastpeg reads up to 3"));
        let flipped = sealed("lastpeg store 1\n[1]\n").replacen('1', "5", 1);
        assert_eq!(damage(read_back(&flipped)), "is damaged: it claims format version 5, not 3");
    }

    #[test]
    fn altered_and_senseless_files_are_damage() {
        for text in
            ["", "lastpeg store 1\n[1]\n", &sealed("lastpeg store 1\n[4]\n").replace("[4", "[5")]
        {
            assert_eq!(damage(read_back(text)), "fails its checksum");
        }
        assert!(damage(read_back(&sealed("lastpeg store 1\n{}\n"))).starts_with("makes no sense"));
    }
}
