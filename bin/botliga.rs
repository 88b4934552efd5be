//! The `botliga` program.

fn main() -> std::process::ExitCode {
    botliga::botliga_main(&[])
}
