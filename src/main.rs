//! `lastpeg`.

fn main() -> std::process::ExitCode {
    lastpeg::cli::main()
}
