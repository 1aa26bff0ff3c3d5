//! The predator-prey game.

fn main() -> std::process::ExitCode {
    greenfly::cli::greenfly()
}
