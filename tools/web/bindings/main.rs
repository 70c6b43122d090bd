//! `bindings WASM FOLDER`: wasm-bindgen, at the version that Cargo.lock has for the engine.

fn main() -> anyhow::Result<()> {
    let [_, wasm, folder] = &std::env::args_os().collect::<Vec<_>>()[..] else {
        anyhow::bail!("usage: bindings WASM FOLDER");
    };
    let mut bindings = wasm_bindgen_cli_support::Bindgen::new();
    bindings.input_path(wasm).out_name("engine").web(true)?.typescript(false);
    bindings.remove_name_section(true).remove_producers_section(true).generate(folder)
}
