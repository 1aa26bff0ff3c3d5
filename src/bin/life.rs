//! Conway's Life.

fn main() -> std::process::ExitCode {
    greenfly::cli::life()
}
