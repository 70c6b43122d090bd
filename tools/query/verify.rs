//! `verify`.

use std::io::Write;

use super::context::{Context, Which};
use crate::common::console::{grouped, json_line, stdout};
use lastpeg::Store;
use lastpeg::record::VerifyRecord;

#[derive(clap::Args)]
pub struct VerifyArgs {
    /// Also check layers, transitions and counts against the rules
    #[arg(long)]
    deep: bool,

    /// Chooses the sample that --deep takes of a large store
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,

    #[command(flatten)]
    which: Which,
}

pub fn run(context: &Context, args: &VerifyArgs) -> anyhow::Result<()> {
    let limits = context.limits();
    // Whatever else the flags say, a store that is named is checked, and all of it.
    let at_hand =
        context.given.clone().map_or_else(|| context.cached(args.which), |s| Ok(Some(s)))?;
    let store = at_hand.map_or_else(|| context.whole_store(args.which), Ok)?;
    let mut out = stdout();
    let found = match args.deep {
        true => store.verify_deep(args.seed, limits)?,
        false => store.verify(limits)?,
    };
    if context.options.json {
        json_line(&mut out, &VerifyRecord::new(context.puzzle(), found))?;
    } else {
        writeln!(out, "{}", context.given.as_ref().map_or(context.puzzle(), Store::puzzle))?;
        writeln!(out, "ok: {} files, {}, pass their checksums", found.files, found.size)?;
        if let Some(positions) = found.positions_checked {
            let which = if found.sampled { "a sample of" } else { "all" };
            writeln!(out, "ok: {which} {} stored positions obey the rules", grouped(positions))?;
        }
    }
    Ok(out.flush()?)
}
