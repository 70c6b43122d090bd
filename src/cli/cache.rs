//! `lastpeg cache`.

use std::io::Write;

use crate::cli::shared::console::{json_line, stdout};
use crate::peg::Puzzle;
use crate::record::CachedStoreRecord;
use crate::{Cache, Size};

/// List or remove the stores in the cache (LASTPEG_HOME, or the user's cache directory)
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  lastpeg cache list
  lastpeg cache remove english      every store of that board
  lastpeg cache remove --all")]
pub struct CacheArgs {
    #[command(subcommand)]
    action: Option<Action>,

    /// Print one JSON object a store
    #[arg(long, global = true)]
    json: bool,
}

#[derive(clap::Subcommand)]
enum Action {
    /// List the stores with their sizes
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
}

pub fn run(args: CacheArgs) -> anyhow::Result<()> {
    let (cache, mut out) = (Cache::default(), stdout());
    let (mut stores, mut verb) = (cache.list()?, "in");
    if let Some(Action::Remove { mut names, all }) = args.action {
        let listed = || stores.iter().map(|store| store.name.clone());
        let named_by = |name: String| {
            let board = Puzzle::named(&name).map_or(name.clone(), |p| p.board().name().to_owned());
            let of_board = stores.iter().filter(|store| {
                store
                    .board
                    .as_ref()
                    .map_or(store.name.starts_with(&format!("{board}-")), |b| *b == board)
            });
            let of_board: Vec<_> = of_board.map(|store| store.name.clone()).collect();
            if of_board.is_empty() { vec![name] } else { of_board }
        };
        names =
            if all { listed().collect() } else { names.into_iter().flat_map(named_by).collect() };
        names.sort();
        names.dedup();
        stores = names.iter().map(|name| cache.remove(name)).collect::<Result<_, _>>()?;
        verb = "removed from";
    }
    let widest = stores.iter().map(|store| store.name.len()).max().unwrap_or(0);
    for store in &stores {
        let (name, size, what) = (&store.name, store.size, &store.description);
        if args.json {
            json_line(&mut out, &CachedStoreRecord::from(store))?;
        } else {
            let state = if store.finished || store.board.is_none() { "" } else { " (unfinished)" };
            writeln!(out, "{name:widest$}  {:>10}  {what}{state}", size.to_string())?;
        }
    }
    if !args.json {
        let total = Size(stores.iter().map(|store| store.size.0).sum());
        let plural = if stores.len() == 1 { "" } else { "s" };
        writeln!(
            out,
            "{} store{plural}, {total}, {verb} {}",
            stores.len(),
            cache.root().display()
        )?;
    }
    Ok(out.flush()?)
}
