//! Stores: folders of checksummed, compressed files. `docs/format.md` describes them.

mod cache;
mod codec;
mod frames;
mod manifest;
mod reader;
mod shelf;
mod table;
mod view;
mod volume;
mod writer;

pub use cache::{Cache, CachedStore};
pub(crate) use codec::StoredTile;
pub(crate) use manifest::{Depth, FileKind, Identity, TableRecord, Winning};
pub(crate) use reader::{Found, read_finished};
pub(crate) use table::Table;
pub(crate) use view::View;
pub(crate) use volume::Volume;
#[cfg(test)]
pub(crate) use volume::faults;
pub(crate) use writer::Writer;
