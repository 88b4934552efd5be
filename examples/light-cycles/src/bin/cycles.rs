//! The `botliga` program, with Light Cycles.

fn main() -> std::process::ExitCode {
    botliga::botliga_main(&[light_cycles::PLUGIN])
}
