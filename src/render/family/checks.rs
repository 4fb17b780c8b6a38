//! Faults, duplicates and joins.

use anyhow::Result;

use super::text::with_years;
use crate::answers::Listing;
use crate::answers::family::{Finding, Join, LikelySame, Referred, StoredPerson};
use crate::changes::{Joined, Separated};
use crate::render::{Format, Output, Render, Style, Text};
use crate::text::{listed, shell_word};

impl Render for Listing<Finding> {
    fn render(self, out: &mut Output) -> Result<()> {
        out.stream(self, &Finding::default(), "Nada imposible.", |finding| {
            format!(
                "{}: {}.",
                super::people::file_name(&finding.people[0].file),
                finding.reason
            )
        })
    }
}

impl Render for Listing<LikelySame> {
    fn render(self, out: &mut Output) -> Result<()> {
        if out.format != Format::Text {
            return out.stream(self, &LikelySame::default(), "", |_| String::new());
        }
        let mut is_empty = true;
        self.try_for_each(|pair| {
            is_empty = false;
            out.text(offer(&pair))
        })?;
        if is_empty {
            out.text("Ningún duplicado probable.")?;
        }
        Ok(())
    }
}

/// The two, why, and the command that joins them.
fn offer(LikelySame { a, b, reason }: &LikelySame) -> Text {
    let mut text = Text::default();
    text.heading(listed(&[a, b].map(|it| with_years(&it.who.person)), "y"));
    text.push(Style::Faint, format!("  {reason}")).end();
    let [a, b] = [a, b].map(|it| shell_word(&it.reference));
    text.line(format!("  tool familia unir {a} {b}"));
    text
}

fn records(records: &[Referred]) -> String {
    let named = records
        .iter()
        .map(|it| format!("{} ({})", it.who.person.name, it.reference));
    listed(&Vec::from_iter(named), "y")
}

impl Joined {
    pub fn sentence(&self) -> String {
        let records = records(&self.records);
        match self.records.len() {
            1 => format!("{records} es un solo registro: no hay nada que unir."),
            _ if self.is_new => format!("{records} son ahora una sola persona."),
            _ => format!("{records} ya eran una sola persona."),
        }
    }
}

impl Render for Joined {
    fn render(self, out: &mut Output) -> Result<()> {
        let mut text = Text::from(self.sentence());
        if !self.suggestions.is_empty() {
            text.end().line("Falta unir a sus padres:");
        }
        for suggestion in &self.suggestions {
            text.append(offer(suggestion));
        }
        out.object(&self, text)
    }
}

impl Separated {
    pub fn sentence(&self) -> String {
        let outcome = match self.records.len() {
            1 => "vuelve a ser una persona aparte",
            _ => "vuelven a ser personas distintas",
        };
        format!("{} {outcome}.", records(&self.records))
    }
}

impl Render for Separated {
    fn render(self, out: &mut Output) -> Result<()> {
        out.object(&self, self.sentence())
    }
}

impl Render for Vec<Join> {
    fn render(self, out: &mut Output) -> Result<()> {
        let record = |who: &StoredPerson| {
            let file = super::people::file_name(&who.file);
            format!("{} ({file}:{})", who.person.name, who.person.xref)
        };
        out.list(&self, || {
            let mut text = Text::default();
            for Join { a, b, reason, .. } in &self {
                text.line(format!("{} = {}", record(a), record(b)));
                if let Some(reason) = reason {
                    text.line(format!("  en suspenso: {reason}"));
                }
            }
            if self.is_empty() {
                text.line("Ninguna unión.");
            }
            text
        })
    }
}
