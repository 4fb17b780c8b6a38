//! A text for each person that can be typed back, and that outlives imports: `fichero.ged:I52`.

use std::path::{Path, PathBuf};

use foldhash::HashMap;
use serde::Serialize;

use crate::answers::{Answer, Database, Result};
use crate::store::{Store, StoredPerson};
use crate::text::clean;

/// For each file, the shortest ending of its path that no other file has.
#[derive(Clone)]
pub struct References {
    labels: HashMap<String, String>,
    /// Whether the people who are on show come from several files.
    has_several_files: bool,
}

/// A person, with what to type for them alone.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Referred {
    #[serde(flatten)]
    pub who: StoredPerson,
    #[serde(rename = "referencia")]
    pub reference: String,
}

pub fn references(database: &Database) -> Result<Answer<References>> {
    let snapshot = database.read()?;
    let references = References::of_files(&snapshot.store)?;
    Ok(snapshot.answer(references))
}

impl References {
    pub fn of_files(store: &Store) -> Result<References> {
        let paths = store.family_paths()?;
        // What is typed gets cleaned, so two endings must still differ after that.
        let key = |ending: &str| clean(ending).into_owned();
        let mut uses: HashMap<String, usize> = HashMap::default();
        for ending in paths.iter().flat_map(|path| endings(path)) {
            *uses.entry(key(&ending)).or_default() += 1;
        }
        let will_do = |ending: &String| uses[&key(ending)] == 1 && !ending.starts_with('-');
        let labelled = paths.iter().map(|path| {
            let label = endings(path).find(will_do);
            (path.clone(), label.unwrap_or_else(|| path.clone()))
        });
        Ok(References {
            labels: labelled.collect(),
            has_several_files: false,
        })
    }

    pub fn of(&self, who: &StoredPerson) -> String {
        format!("{}:{}", self.of_file(&who.file), who.person.xref)
    }

    pub fn of_file<'a>(&'a self, path: &'a str) -> &'a str {
        self.labels.get(path).map_or(path, String::as_str)
    }

    /// The same, for showing some people together.
    pub fn among<'a>(&self, people: impl IntoIterator<Item = &'a StoredPerson>) -> References {
        let mut files = people.into_iter().map(|who| &who.file);
        let first = files.next();
        References {
            has_several_files: files.any(|file| Some(file) != first),
            ..self.clone()
        }
    }

    /// Someone's file, if that tells them from others of those given to [`References::among`].
    pub fn telling_file<'a>(&'a self, who: &'a StoredPerson) -> Option<&'a str> {
        self.has_several_files.then(|| self.of_file(&who.file))
    }

    pub fn refer(&self, who: StoredPerson) -> Referred {
        Referred {
            reference: self.of(&who),
            who,
        }
    }
}

/// The shortest name of the file in someone's reference.
pub fn file_in<'a>(reference: &'a str, who: &StoredPerson) -> &'a str {
    let file = reference.strip_suffix(who.person.xref.as_str());
    file.and_then(|it| it.strip_suffix(':'))
        .unwrap_or(reference)
}

/// Shortest first.
fn endings(path: &str) -> impl Iterator<Item = String> {
    let parts: Vec<_> = Path::new(path).components().collect();
    (0..parts.len()).rev().map(move |start| {
        let ending: PathBuf = parts[start..].iter().collect();
        ending.display().to_string()
    })
}
