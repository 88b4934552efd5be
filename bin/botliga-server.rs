//! The `botliga-server` program.

fn main() -> std::process::ExitCode {
    botliga::run_server(std::env::args_os()).into()
}
