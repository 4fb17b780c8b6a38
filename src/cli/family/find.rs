//! From what a user types to a person; and `tool familia buscar`.

use std::path::Path;

use anyhow::{Result, bail};
use serde_json::json;

use crate::algo::merge_sort_by;
use crate::cli::app::App;
use crate::cli::output::{did_you_mean, warn};
use crate::import::stored_path;
use crate::kinship::DegreeError;
use crate::render::Align::Left;
use crate::render::Text;
use crate::store::{Store, StoredPerson};
use crate::text::{Suggestions, clean, name_key, name_words, quoted};

/// The one person that a name or id stands for. Namesakes are listed, never guessed.
pub fn person(store: &Store, typed: &str, if_unknown: Option<DegreeError>) -> Result<StoredPerson> {
    const MOST_LISTED: usize = 50;
    let typed = clean(typed);
    let mut found = candidates(store, &typed)?;
    if found.len() > 1 {
        let line = |StoredPerson { person, file, .. }: &StoredPerson| {
            format!(
                "\n  {}  {}  {}  {file}",
                person.xref,
                person.name,
                person.years()
            )
        };
        let more = if found.len() > MOST_LISTED {
            "\n  … «tool familia buscar» las lista todas"
        } else {
            ""
        };
        let file = Path::new(&found[0].file)
            .file_name()
            .unwrap_or_default()
            .display();
        bail!(
            "{} puede ser {} personas; indique una por su identificador, como «{file}:{}»:{}{more}",
            quoted(&typed),
            found.len(),
            found[0].person.xref,
            found.iter().take(MOST_LISTED).map(line).collect::<String>()
        );
    }
    match found.pop() {
        Some(only) => Ok(only),
        None => {
            let ending = if_unknown
                .map(|error| format!(" {error}"))
                .unwrap_or_default();
            bail!(
                "{} no está en el árbol familiar.{}{ending}",
                quoted(&typed),
                did_you_mean(&nearest(store, &typed)?)
            )
        }
    }
}

fn candidates(store: &Store, typed: &str) -> Result<Vec<StoredPerson>> {
    let mut found = called(store, typed, |_| Ok(true))?;
    // Both a path and a name may have colons of their own.
    for (at, _) in typed.match_indices(':') {
        if found.is_empty() {
            let file = Path::new(&typed[..at]);
            let exact = stored_path(file);
            let in_file = |is_wanted: &dyn Fn(&String) -> bool| {
                called(store, typed[at + 1..].trim(), |one| {
                    Ok(store.files_naming(one.id)?.iter().any(is_wanted))
                })
            };
            found = in_file(&|path| *path == exact)?;
            if found.is_empty() {
                found = in_file(&|path| Path::new(path).ends_with(file))?;
            }
        }
    }
    Ok(found)
}

/// Exact matches if there are any, or else those that differ in case, accents or spacing.
fn called(
    store: &Store,
    typed: &str,
    is_wanted: impl Fn(&StoredPerson) -> Result<bool>,
) -> Result<Vec<StoredPerson>> {
    let mut found = store.people_called(typed)?;
    let bare = typed
        .strip_prefix('@')
        .and_then(|id| id.strip_suffix('@'))
        .filter(|_| found.is_empty());
    if let Some(id) = bare {
        found = store.people_called(id)?;
    }
    let (mut exact, mut loose, typed) = (Vec::new(), Vec::new(), bare.unwrap_or(typed));
    for one in found {
        if is_wanted(&one)? {
            if one.person.name == typed || one.person.xref == typed {
                &mut exact
            } else {
                &mut loose
            }
            .push(one);
        }
    }
    Ok(if exact.is_empty() { loose } else { exact })
}

fn nearest(store: &Store, typed: &str) -> Result<Vec<String>> {
    let mut suggestions = Suggestions::new(typed);
    store.each_person_name(|_, name| suggestions.offer(name, &name_key(name)))?;
    Ok(suggestions.names())
}

/// Whole words rank before the starts of words, and those before other parts.
pub fn search(app: &mut App, typed: &str, limit: usize) -> Result<()> {
    let (store, typed) = (app.read()?, clean(typed));
    let wanted = name_words(&typed);
    let mut ranked: Vec<(usize, StoredPerson)> = candidates(&store, &typed)?
        .into_iter()
        .map(|one| (0, one))
        .collect();
    let named: foldhash::HashSet<_> = ranked.iter().map(|(_, one)| one.id).collect();
    if let Some(longest) = wanted.iter().max_by_key(|word| word.len()) {
        store.each_person_with(longest, |one| {
            let words = name_words(&one.person.name);
            let fit = |part: &String, word: &String| {
                [word == part, word.starts_with(part), word.contains(part)]
                    .iter()
                    .position(|&is| is)
            };
            let rank: Option<usize> = wanted
                .iter()
                .map(|part| words.iter().filter_map(|word| fit(part, word)).min())
                .sum();
            ranked.extend(
                rank.filter(|_| !named.contains(&one.id))
                    .map(|rank| (rank + 1, one)),
            );
        })?;
    }
    let suggestions = if ranked.is_empty() {
        did_you_mean(&nearest(&store, &typed)?)
    } else {
        String::new()
    };
    if !suggestions.is_empty() {
        warn(&format!("nadie se llama así.{suggestions}"));
    }
    let keyed = ranked
        .into_iter()
        .map(|(rank, one)| ((rank, name_key(&one.person.name)), one))
        .collect();
    let found: Vec<StoredPerson> = merge_sort_by(keyed, |a, b| a.0.cmp(&b.0))
        .into_iter()
        .take(limit)
        .map(|(_, one)| one)
        .collect();

    let rows = found.iter().map(|StoredPerson { person, file, .. }| {
        let [born, died] =
            [&person.born, &person.died].map(|date| Some(date).filter(|date| !date.is_empty()));
        json!([
            person.xref,
            person.name,
            file,
            person.sex.map(|sex| sex.as_str()),
            born,
            died
        ])
    });
    app.out.rows(
        &["id", "nombre", "fuente", "sexo", "nacimiento", "defuncion"],
        rows,
        || {
            let row = |StoredPerson { person, file, .. }: &StoredPerson| {
                let file = Path::new(file)
                    .file_name()
                    .unwrap_or_default()
                    .display()
                    .to_string();
                vec![
                    person.xref.to_string(),
                    person.name.to_string(),
                    person.years(),
                    file,
                ]
            };
            let (mut text, columns) = (
                Text::default(),
                [
                    ("Id", Left),
                    ("Nombre", Left),
                    ("Años", Left),
                    ("Fichero", Left),
                ],
            );
            if found.is_empty() {
                text.line("Ninguna persona.")
            } else {
                text.table(&columns, found.iter().map(row))
            };
            text
        },
    )
}
