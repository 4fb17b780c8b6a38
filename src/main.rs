use std::process::ExitCode;

fn main() -> ExitCode {
    trivium::run_tool(std::env::args_os().collect())
}
