//! The `framewright` command.

fn main() -> std::process::ExitCode {
    framewright::run_command_line()
}
