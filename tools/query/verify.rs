//! `verify`.

use std::io::Write;

use serde_json::json;

use crate::context::{Context, Which};
use crate::shared::console::{grouped, stdout};

#[derive(clap::Args)]
pub struct Args {
    /// Also check layers, transitions and counts against the rules
    #[arg(long)]
    deep: bool,

    /// Chooses the sample that --deep takes of a large store
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,

    #[command(flatten)]
    which: Which,
}

pub fn run(context: &Context, args: &Args) -> anyhow::Result<()> {
    let (store, mut out) = (context.whole_store(args.which)?, stdout());
    let found = match args.deep {
        true => store.verify_deep(args.seed, &*context.console)?,
        false => store.verify(&*context.console)?,
    };
    if context.json {
        let record = json!({
            "ok": true, "files": found.files, "bytes": found.size.0,
            "positions_checked": found.positions_checked, "sampled": args.deep.then_some(found.sampled),
        });
        context.write_json(&mut out, record)?;
    } else {
        writeln!(out, "{}", context.puzzle())?;
        writeln!(out, "ok: {} files, {}, pass their checksums", found.files, found.size)?;
        if let Some(positions) = found.positions_checked {
            let which = if found.sampled { "a sample of" } else { "all" };
            writeln!(out, "ok: {which} {} stored positions obey the rules", grouped(positions))?;
        }
    }
    Ok(out.flush()?)
}
