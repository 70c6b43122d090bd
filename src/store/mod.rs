//! Stores: sets of checksummed, compressed files. `docs/format.md` describes them.
//!
//! From the bottom up: a [`storage`] keeps named files; [`Files`] makes each appear whole or not at
//! all; a data file is a run of [`frames`], which hold tiles in the form of [`codec`]; the
//! [`manifest`] lists the files that are finished. A [`Writer`] adds to a store, and a [`Table`]
//! reads one search from it, through a [`View`] for single positions. Only what is [`owned`] is ever
//! removed or replaced.

mod audit;
mod cache;
mod codec;
mod export;
mod files;
mod finished;
mod frame_cache;
mod frames;
mod identity;
mod labelled;
mod lock;
pub(crate) mod lookup;
mod manifest;
mod names;
mod owned;
mod parts;
mod pieces;
mod reader;
mod sealed;
mod storage;
mod summary;
mod table;
mod table_info;
#[cfg(test)]
pub(crate) mod testing;
mod tile_file;
mod verdicts;
mod view;
mod writer;

pub(crate) use cache::{Allowance, StoreFolder, note_use};
pub use cache::{Cache, CachedStore};
pub(crate) use codec::StoredTile;
pub use export::{Export, Format};
pub(crate) use files::Files;
pub use finished::{Store, Verified};
pub(crate) use frames::FileInfo;
pub(crate) use identity::Identity;
pub use labelled::{Draw, Labelled};
pub(crate) use lock::Lock;
pub(crate) use manifest::Manifest;
pub(crate) use names::FileKind;
pub(crate) use parts::{PartWriter, open_parts, open_submatrices, write_submatrices};
pub(crate) use pieces::{Piece, SPARE, TileHead};
pub(crate) use reader::{find_manifest, unfinished};
pub use summary::{DepthSummary, Summary};
pub(crate) use table::Table;
pub(crate) use table_info::{Counts, Depth, MatrixInfo, PartInfo, TableInfo, impossible_layout};
pub(crate) use tile_file::TileFile;
pub(crate) use verdicts::{VerdictLayout, Verdicts};
pub(crate) use view::View;
pub(crate) use writer::{Tenure, Writer};
