//! Tables into graphs.

fn main() -> std::process::ExitCode {
    greenfly::cli::csv2graph()
}
