//! The `gridlock` command, or in a browser the game alone.

#[cfg(not(target_family = "wasm"))]
fn main() -> std::process::ExitCode {
    gridlock::cli::Cli::default().main()
}

#[cfg(target_family = "wasm")]
fn main() {
    gridlock::run_in_browser();
}
