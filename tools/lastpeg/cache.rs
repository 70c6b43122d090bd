//! `lastpeg cache`.

use std::io::{self, Write};

use crate::common::console::{Console, counted, json_line, stdout};
use lastpeg::peg::Puzzle;
use lastpeg::record::{CacheLimitRecord, CachedStoreRecord};
use lastpeg::store::CachedStore;
use lastpeg::{Cache, ErrorKind, Reporter, Size};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  lastpeg cache list
  lastpeg cache remove english      every store of that board
  lastpeg cache remove --all
  lastpeg cache limit 500M")]
pub struct CacheArgs {
    #[command(subcommand)]
    action: Option<Action>,

    /// Print one JSON object a store, or one for the limit
    #[arg(long, global = true)]
    json: bool,
}

#[derive(clap::Subcommand)]
enum Action {
    /// List the stores with their sizes, and whether each is kept or may be evicted
    List,
    /// Delete stores
    Remove {
        /// A store's name as listed, or a board's name for all its stores
        #[arg(value_name = "NAME", required_unless_present = "all")]
        names: Vec<String>,

        /// Delete every store
        #[arg(long, conflicts_with = "names")]
        all: bool,
    },
    /// Show the limit on the cache's size, or set it for good (LASTPEG_CACHE_LIMIT overrides it)
    ///
    /// Tables that queries built are evicted to keep under it, least recently used first. What
    /// `lastpeg explore` made counts towards it, and is never evicted.
    Limit {
        /// Such as 500M or 4G; with 0, queries keep their tables in memory
        #[arg(value_parser = Cache::parse_limit, allow_negative_numbers = true)]
        size: Option<Size>,
    },
}

pub fn run(args: CacheArgs) -> anyhow::Result<()> {
    let (cache, mut out, json) = (Cache::default(), stdout(), args.json);
    match args.action.unwrap_or(Action::List) {
        Action::List => {
            let (limit, stores) = (cache.limit()?, cache.list()?);
            print(&mut out, &cache, &stores, "in", json)?;
            if !json {
                writeln!(out, "{}", usage(CacheLimitRecord::new(limit, &stores)))?;
            }
        }
        Action::Remove { names, all } => {
            print(&mut out, &cache, &remove(&cache, names, all)?, "removed from", json)?;
        }
        Action::Limit { size } => {
            let evicted = size.map(|size| set_limit(&cache, size)).transpose()?.unwrap_or_default();
            let record = CacheLimitRecord::new(cache.limit()?, &cache.list()?);
            if !json && !evicted.is_empty() {
                print(&mut out, &cache, &evicted, "evicted from", json)?;
            }
            if json { json_line(&mut out, &record) } else { writeln!(out, "{}", usage(record)) }?;
        }
    }
    Ok(out.flush()?)
}

/// Tells which stores had to go.
fn set_limit(cache: &Cache, size: Size) -> lastpeg::Result<Vec<CachedStore>> {
    cache.set_limit(size)?;
    if cache.limit()? != size {
        Console::default().note(&format!("saved {size}, but LASTPEG_CACHE_LIMIT overrides it"));
    }
    cache.trim()
}

fn remove(cache: &Cache, names: Vec<String>, all: bool) -> lastpeg::Result<Vec<CachedStore>> {
    let stores = cache.list()?;
    let listed: Vec<_> = stores.iter().map(|store| store.name.clone()).collect();
    let named_by = |name: String| {
        let board = Puzzle::named(&name).map_or(name.clone(), |p| p.board().name().to_owned());
        let of_board = stores.iter().filter(|store| {
            let by_name = store.name.starts_with(&format!("{board}-"));
            store.board.as_ref().map_or(by_name, |own| *own == board)
        });
        let of_board: Vec<_> = of_board.map(|store| store.name.clone()).collect();
        if of_board.is_empty() { vec![name] } else { of_board }
    };
    let mut names =
        if all { listed.clone() } else { names.into_iter().flat_map(named_by).collect() };
    names.sort();
    names.dedup();
    let removed = names.iter().filter_map(|name| match cache.remove(name) {
        // It was evicted a moment ago.
        Err(error) if listed.contains(name) && error.kind() == ErrorKind::Input => None,
        removed => Some(removed),
    });
    removed.collect()
}

/// `verb` says how the stores stand to the cache.
fn print(
    out: &mut impl Write,
    cache: &Cache,
    stores: &[CachedStore],
    verb: &str,
    json: bool,
) -> io::Result<()> {
    if json {
        // Stores can be removed even where the limit can't be read.
        let cache_limit = cache.limit().ok();
        return stores
            .iter()
            .try_for_each(|store| json_line(out, &CachedStoreRecord { store, cache_limit }));
    }
    let widest = stores.iter().map(|store| store.name.len()).max().unwrap_or(0);
    for store in stores {
        let (name, size, what) = (&store.name, store.size.to_string(), &store.description);
        let fate = if store.kept { "kept" } else { "may go" };
        let state = if store.finished || store.board.is_none() { "" } else { " (unfinished)" };
        writeln!(out, "{name:widest$}  {size:>10}  {fate:6}  {what}{state}")?;
    }
    let total = Size(stores.iter().map(|store| store.size.0).sum());
    writeln!(out, "{}, {total}, {verb} {}", counted(stores.len(), "store"), cache.root().display())
}

fn usage(record: CacheLimitRecord) -> String {
    let CacheLimitRecord { cache_limit: limit, disk_bytes: disk, kept_bytes: kept, .. } = record;
    format!("limit {limit}; {disk} of disk used, {kept} of it kept")
}
