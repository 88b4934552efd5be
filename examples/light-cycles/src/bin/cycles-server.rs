//! The `botliga-server` program, with Light Cycles.

fn main() -> std::process::ExitCode {
    botliga::server_main(&[light_cycles::PLUGIN])
}
