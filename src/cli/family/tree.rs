//! `tool familia arbol`.

use std::path::Path;

use anyhow::Result;
use serde_json::json;

use super::{draw, find};
use crate::cli::app::App;
use crate::kinship::{Chart, Direction, branches};
use crate::render::family as render;
use crate::store::StoredPerson;

pub fn run(
    app: &mut App,
    typed: &str,
    direction: Direction,
    generations: usize,
    output: Option<&Path>,
) -> Result<()> {
    let store = app.read()?;
    let (root, graph) = (find::person(&store, typed, None)?, store.graph()?);
    let branches = branches(&graph, root.id, direction, generations);
    let title = format!(
        "{} de {}",
        if direction == Direction::Ancestors {
            "Antepasados"
        } else {
            "Descendientes"
        },
        root.person.name
    );
    if let Some(path) = output {
        let chart = Chart::new(
            &graph,
            branches.iter().map(|branch| branch.person).collect(),
            None,
            direction,
        );
        draw(app, &store, path, title.clone(), chart, 1)?;
    }

    let (mut entries, mut rows) = (Vec::new(), Vec::new());
    // The id of the latest entry at each depth, which is the one that the next hangs from.
    let mut above = Vec::new();
    for branch in branches {
        let StoredPerson { person, file, .. } = store.person(branch.person)?;
        above.truncate(branch.depth);
        let is_adoptive = branch.edge.is_some_and(|edge| edge.adoptive);
        rows.push(json!([
            person.xref,
            person.name,
            file,
            branch.depth,
            above.last(),
            is_adoptive,
            branch.is_repeat
        ]));
        above.push(person.xref.clone());
        entries.push((branch, person));
    }
    app.out.rows(
        &[
            "id",
            "nombre",
            "fuente",
            "generacion",
            "desde",
            "adopcion",
            "repetida",
        ],
        rows,
        || match output {
            Some(path) => format!("{title}: dibujo escrito en {}.", path.display()).into(),
            None => render::tree(&entries),
        },
    )
}
