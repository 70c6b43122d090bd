//! `lastpeg-query`.

fn main() -> std::process::ExitCode {
    lastpeg::cli::query::main()
}
