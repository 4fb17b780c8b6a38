//! Lists of people.

use std::path::Path;

use anyhow::Result;

use super::text::{decimal, described};
use crate::answers::Listing;
use crate::answers::family::{FoundPerson, Inbreeding, StoredPerson};
use crate::render::Align::Left;
use crate::render::{Output, Render, Text};
use crate::text::quoted;

const NOBODY: &str = "Ninguna persona.";
const MOST_NAMESAKES_LISTED: usize = 50;

impl Render for Vec<FoundPerson> {
    fn render(self, out: &mut Output) -> Result<()> {
        let columns = [
            ("Id", Left),
            ("Nombre", Left),
            ("Años", Left),
            ("Fichero", Left),
        ];
        let rows = self.iter().map(|FoundPerson { who, .. }| {
            vec![
                who.person.xref.to_string(),
                who.person.name.to_string(),
                who.person.years(),
                file_name(&who.file),
            ]
        });
        out.list(&self, || Text::table_or(NOBODY, &columns, rows))
    }
}

impl Render for Listing<Inbreeding> {
    fn render(self, out: &mut Output) -> Result<()> {
        out.stream(self, &Inbreeding::default(), NOBODY, |row| {
            format!(
                "{:<8}  {}",
                decimal(row.coefficient),
                described(&row.who.person)
            )
        })
    }
}

/// Says that a name fits several people, and how to choose one.
pub fn namesakes(typed: &str, candidates: &[StoredPerson]) -> String {
    let example = candidates
        .first()
        .map(|first| format!("{}:{}", file_name(&first.file), first.person.xref));
    let mut message = format!(
        "{} puede ser {} personas; indique una por su identificador, como «{}»:",
        quoted(typed),
        candidates.len(),
        example.unwrap_or_default()
    );
    for StoredPerson { person, file, .. } in candidates.iter().take(MOST_NAMESAKES_LISTED) {
        message += &format!(
            "\n  {}  {}  {}  {file}",
            person.xref,
            person.name,
            person.years()
        );
    }
    if candidates.len() > MOST_NAMESAKES_LISTED {
        message += "\n  … «tool familia buscar» las lista todas";
    }
    message
}

fn file_name(path: &str) -> String {
    Path::new(path)
        .file_name()
        .unwrap_or_default()
        .display()
        .to_string()
}
