//! The `gridlock` command.

fn main() -> std::process::ExitCode {
    gridlock::cli::Cli::default().main()
}
