//! Lists of people.

use std::path::Path;

use anyhow::Result;
use foldhash::{HashMap, HashSet};

use super::text::{decimal, described, ranked};
use crate::answers::Listing;
use crate::answers::family::{FoundPerson, Inbreeding, Relative};
use crate::render::Align::Left;
use crate::render::{Output, Render, Text};

pub(super) const NOBODY: &str = "Ninguna persona.";

impl Render for Vec<FoundPerson> {
    fn render(self, out: &mut Output) -> Result<()> {
        let columns = [
            ("Id", Left),
            ("Nombre", Left),
            ("Años", Left),
            ("Fichero", Left),
        ];
        let labels = file_labels(&self);
        let rows = self.iter().map(|FoundPerson { who, .. }| {
            vec![
                who.person.xref.to_string(),
                who.person.name.to_string(),
                who.person.years(),
                labels[who.file.as_str()].clone(),
            ]
        });
        out.list(&self, || Text::table_or(NOBODY, &columns, rows))
    }
}

impl Render for Listing<Inbreeding> {
    fn render(self, out: &mut Output) -> Result<()> {
        out.stream(self, &Inbreeding::default(), NOBODY, |row| {
            ranked(row.coefficient, &row.who.person)
        })
    }
}

impl Render for Listing<Relative> {
    fn render(self, out: &mut Output) -> Result<()> {
        out.stream(self, &Relative::default(), "Ningún pariente.", |row| {
            let person = &row.who.person;
            let relation = row.distance.full_name().map(|it| it.in_words(person.sex));
            format!(
                "{}.º  {:<8}  {}: {}",
                row.distance.civil_degree(),
                decimal(row.kinship),
                relation.unwrap_or_default(),
                described(person)
            )
        })
    }
}

/// What to call each file of a list: its name, or its whole path if another has that name.
fn file_labels(people: &[FoundPerson]) -> HashMap<&str, String> {
    let paths: HashSet<&str> = people.iter().map(|one| one.who.file.as_str()).collect();
    let mut by_name: HashMap<String, Vec<&str>> = HashMap::default();
    for path in paths {
        by_name.entry(file_name(path)).or_default().push(path);
    }
    let mut labels = HashMap::default();
    for (name, paths) in by_name {
        match paths[..] {
            [only] => labels.extend([(only, name)]),
            _ => labels.extend(paths.into_iter().map(|path| (path, path.to_owned()))),
        }
    }
    labels
}

pub fn file_name(path: &str) -> String {
    Path::new(path)
        .file_name()
        .unwrap_or_default()
        .display()
        .to_string()
}
