//! Finding out what a folder holds, in order to read it.

use std::path::Path;

use super::fault::{Damage, StoreFault};
use super::files::Files;
use super::lock::Lock;
use super::manifest::{Identity, Manifest};
use super::names::{FileKind, MANIFEST, MARKER, is_negligible};
use crate::base::{Limits, Result};

/// What a folder turns out to be.
pub enum Found {
    /// Missing or empty.
    Nothing,
    /// A store whose listed files are all there.
    Store(Box<Manifest>),
}

impl Found {
    pub fn in_folder(folder: &Path) -> Result<Self> {
        let files = &Files::in_folder(folder);
        // A sound store needs no listing.
        let manifest = match (Manifest::read(files), Identity::read(files)) {
            (Ok(Some(manifest)), Ok(Some(identity))) if manifest.identity == identity => manifest,
            _ => match Self::by_listing(folder, files)? {
                Some(manifest) => manifest,
                None => return Ok(Self::Nothing),
            },
        };
        files.check_lens(manifest.files().map(|(name, info)| (name, info.bytes)))?;
        Ok(Self::Store(Box::new(manifest)))
    }

    fn by_listing(folder: &Path, files: &Files) -> Result<Option<Manifest>> {
        if !folder.exists() {
            return Ok(None);
        }
        if !folder.is_dir() {
            return Err(StoreFault::NotAFolder { path: folder.to_owned() }.into());
        }
        // Listed first: a writer makes the marker, the manifest and the data files in that order.
        let names = files.names()?;
        if names.iter().all(|name| is_negligible(name)) {
            return Ok(None);
        }
        let has_data = names.iter().any(|name| FileKind::is_file_name(name));
        if !has_data && !names.iter().any(|name| name == MARKER) {
            return Err(StoreFault::NotAStore { folder: files.path("") }.into());
        }
        let manifest = Manifest::read(files)?;
        let identity =
            Identity::read(files)?.ok_or_else(|| files.damaged(MARKER, Damage::Missing))?;
        match manifest {
            Some(manifest) if manifest.identity == identity => Ok(Some(manifest)),
            Some(_) => Err(files.damaged(MANIFEST, Damage::OtherMarker)),
            None if has_data => Err(files.damaged(MANIFEST, Damage::Missing)),
            None => Ok(Some(Manifest::new(identity))),
        }
    }
}

/// Whether `path` is a file of some store. Later versions may have more files than this one knows, so
/// any that lies beside a marker and has no extension counts.
pub fn is_store_file(path: &Path) -> bool {
    path.exists() && path.extension().is_none() && path.with_file_name(MARKER).exists()
}

/// The manifest of a finished store. Waits if another program is writing it.
pub fn read_finished(folder: &Path, limits: &Limits) -> Result<Manifest> {
    let mut found = Found::in_folder(folder)?;
    if folder.exists() && !matches!(&found, Found::Store(manifest) if manifest.is_finished()) {
        let _lock = Lock::wait_for(folder, limits)?;
        found = Found::in_folder(folder)?;
    }
    let folder = folder.to_owned();
    match found {
        Found::Store(manifest) if manifest.is_finished() => Ok(*manifest),
        Found::Store(manifest) => {
            let (width, puzzle) =
                (manifest.identity.width_limit(), manifest.identity.puzzle.into());
            Err(StoreFault::Unfinished { folder, puzzle, width }.into())
        }
        Found::Nothing => Err(StoreFault::NoStore { folder }.into()),
    }
}
