//! Finding out what a folder holds, in order to read it.

use std::path::Path;

use super::files::Files;
use super::identity::Identity;
use super::lock::Lock;
use super::manifest::Manifest;
use super::names::{MANIFEST, MARKER, NO_MANIFEST_YET, is_negligible};
use super::owned::has_data;
use super::summary::Summary;
use super::table_info::TableInfo;
use crate::base::{Error, Limit, Limits, Result};
use crate::peg::Direction;

pub fn not_a_folder(path: &Path) -> Error {
    Error::input(format_args!("{} is not a folder", path.display()))
}

pub fn not_a_store(folder: &Path) -> Error {
    Error::input(format_args!("{} is not empty and is not a lastpeg store", folder.display()))
}

/// The manifest of the store in `folder`, whose listed files are all there. `None` if it has no store.
pub fn find_manifest(folder: &Path) -> Result<Option<Manifest>> {
    let files = &Files::in_folder(folder);
    let Some(manifest) = read_manifest(files)? else { return Ok(None) };
    manifest.files().try_for_each(|(name, info)| files.check_len(&name, info.bytes))?;
    Ok(Some(manifest))
}

fn read_manifest(files: &Files) -> Result<Option<Manifest>> {
    // A sound store needs no listing.
    match (Manifest::read(files), Identity::read(files)) {
        (Ok(Some(manifest)), Ok(Some(identity))) if manifest.identity == identity => {
            return Ok(Some(manifest));
        }
        _ if !files.place().exists() => return Ok(None),
        _ if !files.place().is_dir() => return Err(not_a_folder(files.place())),
        _ => {}
    }
    // Listed first: a writer makes the marker, the manifest and the data files in that order.
    let names = files.names()?;
    let (has, has_data) =
        (|wanted| names.iter().any(|name| name == wanted), has_data(files, &names));
    if !has_data && !has(MARKER) {
        return Ok(None);
    }
    let manifest = Manifest::read(files)?;
    let identity = Identity::read(files)?.ok_or_else(|| files.damaged(MARKER, "is missing"))?;
    match manifest {
        Some(manifest) if manifest.identity == identity => Ok(Some(manifest)),
        Some(_) => Err(files.damaged(MANIFEST, format_args!("disagrees with {MARKER}"))),
        None if has_data && !has(NO_MANIFEST_YET) => Err(files.damaged(MANIFEST, "is missing")),
        None => Ok(Some(Manifest::new(identity))),
    }
}

/// The manifest of a finished store. Waits if another program is writing it.
pub fn read_finished(folder: &Path, limits: &Limits) -> Result<Manifest> {
    if let Ok(Some(manifest)) = find_manifest(folder)
        && manifest.is_finished()
    {
        return Ok(manifest);
    }
    // A store that is changing may look damaged, so only a second look counts.
    Lock::wait_out(folder, limits)?;
    let names = || Files::in_folder(folder).names().unwrap_or_default();
    match find_manifest(folder)? {
        Some(manifest) if manifest.is_finished() => Ok(manifest),
        Some(Manifest { identity, .. }) => {
            let message = format!("the store {} ({identity}) is unfinished", folder.display());
            Err(Error::undecided(Limit::Time, message)
                .advise("run the same `lastpeg explore` again to resume"))
        }
        None if !names().iter().all(|name| is_negligible(name)) => Err(not_a_store(folder)),
        None => Err(Error::input(format_args!("there is no store in {}", folder.display()))
            .advise("`lastpeg explore` makes one with the same flags")),
    }
}

/// What the manifest says of the search that is running in `folder`, or that was stopped there. This
/// never waits. `None` if there is no such search, or the store is too damaged to tell.
pub fn unfinished(folder: &Path) -> Option<(Summary, Option<TableInfo>)> {
    let manifest = read_manifest(&Files::in_folder(folder)).ok()?.filter(|m| !m.is_finished())?;
    let (table, blank) = (manifest.unfinished(), TableInfo::default());
    let (direction, info) = table.unwrap_or((Direction::Forward, &blank));
    let summary = Summary {
        running: Lock::is_taken(folder),
        store: Some(folder.to_owned()),
        ..Summary::so_far(&manifest.identity, direction, info)
    };
    Some((summary, table.map(|(_, info)| info.clone())))
}
