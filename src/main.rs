//! The `moonstack` command.

fn main() -> std::process::ExitCode {
    moonstack::run()
}
