use std::env;
use std::path::PathBuf;

const VARIABLE: &str = "TOOL_MOTOR";
const USUAL_ENGINE: &str = "stockfish";

/// The engine that an option names, or else `TOOL_MOTOR`, or else a Stockfish on the path.
pub fn find_engine(option: Option<PathBuf>) -> Option<PathBuf> {
    let variable = env::var_os(VARIABLE).filter(|path| !path.is_empty());
    let named = option.or(variable.map(PathBuf::from));
    named.or_else(usual_engine)
}

fn usual_engine() -> Option<PathBuf> {
    let name = format!("{USUAL_ENGINE}{}", env::consts::EXE_SUFFIX);
    let folders = env::var_os("PATH")?;
    // A relative entry would run whatever has that name in the folder at hand.
    let folders = env::split_paths(&folders).filter(|folder| folder.is_absolute());
    let mut paths = folders.map(|folder| folder.join(&name));
    paths.find(|path| path.is_file())
}
