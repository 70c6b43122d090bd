//! `bindings WASM FOLDER`: wasm-bindgen, at the version that Cargo.lock has for the engines.

use std::path::PathBuf;

use anyhow::Context;

fn main() -> anyhow::Result<()> {
    let [_, wasm, folder] = &std::env::args_os().map(PathBuf::from).collect::<Vec<_>>()[..] else {
        anyhow::bail!("usage: bindings WASM FOLDER");
    };
    let name = wasm.file_stem().context("no file is named")?.to_string_lossy();
    let mut config = walrus::ModuleConfig::new();
    config.generate_name_section(false).generate_producers_section(false);
    // The instances of a generic function are alike, and compress better side by side. A name ends in a hash.
    config.function_order(|module, functions| {
        functions.sort_by_cached_key(|function| {
            let name = module.funcs.get(function.id()).name.as_deref().unwrap_or_default();
            name.rsplit_once("::h").map_or(name, |(path, _)| path)
        });
    });
    let mut bindings = wasm_bindgen_cli_support::Bindgen::new();
    bindings.input_module(&name, config.parse_file(wasm)?);
    bindings.web(true)?.typescript(false).generate(folder)
}
