//! `tool quitar`.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use serde_json::json;

use super::app::App;
use super::output::did_you_mean;
use crate::import::{EXAMPLES, stored_path};
use crate::render::Text;
use crate::store::{Access, Change, Store};
use crate::text::{Suggestions, name_key};

#[derive(clap::Args)]
pub struct Args {
    #[arg(
        value_name = "RUTA",
        required_unless_present = "examples",
        help = "Ficheros o carpetas, aunque ya no existan"
    )]
    paths: Vec<PathBuf>,
    #[arg(long = "ejemplos", help = "Quita los datos de ejemplo")]
    examples: bool,
}

pub fn run(app: &mut App, args: &Args) -> Result<()> {
    let store = app.open(Access::Write)?;
    let mut removed = if args.examples {
        store.paths_under(EXAMPLES)?
    } else {
        Vec::new()
    };
    if args.examples && removed.is_empty() {
        bail!("los ejemplos no están importados; «tool estado» lista lo que hay");
    }
    for path in &args.paths {
        let stored = store.paths_under(&stored_path(path))?;
        if stored.is_empty() {
            bail!(
                "{} no está importado; «tool estado» lista lo que hay.{}",
                path.display(),
                did_you_mean(&alike(&store, path)?)
            );
        }
        removed.extend(stored);
    }
    let change = Change::begin(&store)?;
    removed
        .iter()
        .try_for_each(|path| change.remove_file(path))?;
    change.settle()?;
    store.finish()?;
    // The removal stands whether or not there is room to pack the file.
    let _ = store.shrink();

    let mut text = Text::default();
    for path in &removed {
        text.line(format!("Quitado: {path}"));
    }
    app.out.answer(&json!({"quitadas": removed}), text)
}

/// The stored paths whose file name is like this one's.
fn alike(store: &Store, path: &Path) -> Result<Vec<String>> {
    let name = |path: &Path| {
        path.file_name()
            .unwrap_or_default()
            .to_string_lossy()
            .into_owned()
    };
    let mut suggestions = Suggestions::new(&name(path));
    for file in store.files()? {
        suggestions.offer(&file.path, &name_key(&name(Path::new(&file.path))));
    }
    Ok(suggestions.names())
}
