//! The `botliga-server` program.

fn main() -> std::process::ExitCode {
    botliga::server_main(&[])
}
