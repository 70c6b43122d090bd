//! Which files of a folder lastpeg wrote. Nothing else is ever removed or replaced.
//!
//! A name proves nothing by itself, since a user's file may be called `layer-01` too. A file is ours if it is
//! a plain one with a name of ours, and either begins as such a file does or is listed in the manifest.

use super::files::Files;
use super::lock::Lock;
use super::manifest::Manifest;
use super::names::{FileKind, MANIFEST, MARKER, NO_MANIFEST_YET, UNASKED, UNFINISHED, VERDICTS};
use super::sealed::FIRST_WORDS;
use super::verdicts::FIRST_LINE;
use crate::base::Result;

/// The first bytes of a zstd frame, and so of every data file.
const FRAME_MAGIC: &[u8] = b"\x28\xb5\x2f\xfd";

/// Whether its name and its first bytes show a file to be ours.
pub fn is_ours(files: &Files, name: &str) -> bool {
    let whole_name = name.strip_suffix(UNFINISHED).unwrap_or(name);
    let expected = match whole_name {
        MARKER | MANIFEST => FIRST_WORDS.as_bytes(),
        VERDICTS => FIRST_LINE.as_bytes(),
        _ if FileKind::is_file_name(whole_name) => FRAME_MAGIC,
        _ => return false,
    };
    let start = files.is_plain(name).then(|| files.read_small(name, expected.len() as u64));
    let Some(Ok(Some(start))) = start else { return false };
    // A kill may leave an unfinished file empty, and a power cut may leave it full of zeros.
    start == expected || name != whole_name && start.iter().all(|&byte| byte == 0)
}

/// Whether any of `names` is a whole data file of ours.
pub fn has_data(files: &Files, names: &[String]) -> bool {
    names.iter().any(|name| FileKind::is_file_name(name) && is_ours(files, name))
}

/// Removes what stopped runs have left: those of our files that `manifest` does not list.
pub fn remove_leftovers(files: &Files, manifest: &Manifest) -> Result<()> {
    let listed: Vec<_> = manifest.files().map(|(name, _)| name).collect();
    let is_needed =
        |name: &String| listed.contains(name) || [MARKER, MANIFEST, UNASKED].contains(&&**name);
    let mut names = files.names()?;
    names.retain(|name| !is_needed(name) && is_ours(files, name));
    names.iter().try_for_each(|name| files.remove(name))
}

/// Removes a store's own files, and its folder if that has no others.
///
/// This may end at any point: by a kill, or because Windows keeps a file that a reader has mapped. So the
/// manifest is first set aside, which leaves a store in which nothing is finished, and the marker goes
/// last, so that what is left can still be listed, removed or built anew.
pub fn remove_store(files: &Files, lock: Lock) -> Result<()> {
    let manifest = Manifest::read(files).ok().flatten();
    let listed: Vec<_> = manifest.iter().flat_map(Manifest::files).map(|(name, _)| name).collect();
    let mut names = files.names()?;
    names.retain(|name| listed.contains(name) || is_ours(files, name));
    names.retain(|name| ![MARKER, MANIFEST].contains(&&**name));
    if files.is_plain(MANIFEST) {
        match files.has(NO_MANIFEST_YET) {
            true => files.remove(MANIFEST)?,
            false => files
                .rename(MANIFEST, NO_MANIFEST_YET)
                .map(|()| names.push(NO_MANIFEST_YET.into()))?,
        }
    }
    names.sort_by_key(|name| (name == UNASKED, name == NO_MANIFEST_YET));
    names.iter().try_for_each(|name| files.remove(name))?;
    files.remove(MARKER)?;
    lock.remove_folder();
    Ok(())
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;
    use crate::base::{ErrorKind, Limits};
    use crate::store::testing::{Failures, contents, fixture};
    use crate::store::{Store, find_manifest};

    /// As on Windows, which refuses to remove a file that a reader has mapped.
    #[test]
    fn a_removal_that_fails_at_any_point_leaves_neither_a_whole_store_nor_a_damaged_one() {
        let whole = contents(fixture("plus").place());
        for nth in 1..=whole.len() {
            let root = tempfile::tempdir().unwrap();
            let (folder, files) = (root.path(), Files::in_folder(root.path()));
            whole.iter().for_each(|(name, bytes)| fs::write(folder.join(name), bytes).unwrap());
            let remove = |files| remove_store(&files, Lock::try_for(folder).unwrap().unwrap());
            let error = remove(Failures::at(nth).of(files.clone())).unwrap_err();
            assert!(error.to_string().starts_with("cannot remove"), "{error}");
            let error = Store::open(folder, Limits::default()).err().unwrap();
            assert!(error.kind() != ErrorKind::Damaged, "{nth}: {error}");
            assert!(find_manifest(folder).unwrap().unwrap().forward.is_none());
            remove(files).unwrap();
            assert!(!folder.exists());
        }
    }

    #[test]
    fn the_names_that_nfs_leaves_for_open_files_are_no_store_and_no_obstacle() {
        let root = tempfile::tempdir().unwrap();
        let (folder, files) = (root.path(), Files::in_folder(root.path()));
        for (name, bytes) in contents(fixture("plus").place()) {
            fs::write(folder.join(name), bytes).unwrap();
        }
        fs::copy(folder.join("layer-01"), folder.join(".nfs0000000000a1b2c300000001")).unwrap();
        remove_store(&files, Lock::try_for(folder).unwrap().unwrap()).unwrap();
        assert!(contents(folder).len() == 1 && find_manifest(folder).unwrap().is_none());
    }
}
