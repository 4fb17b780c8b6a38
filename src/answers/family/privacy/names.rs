//! Gathering every name by which someone hidden may be mentioned.

use super::Privacy;
use crate::answers::Result;
use crate::family::{HiddenNames, PersonId};
use crate::formats::gedcom::kept::Node;

/// The lines, of a person or of a name, that give a nickname or a married name.
const ALIASES: &[&str] = &["NICK", "_AKA", "_MARNM"];

impl Privacy<'_> {
    /// Those of everyone who is hidden.
    pub fn names(&self) -> Result<&HiddenNames> {
        if let Some(names) = self.names.get() {
            return Ok(names);
        }
        let mut names = HiddenNames::default();
        if self.living.is_some() || !self.restrictions.people.is_empty() {
            self.each_name(true, |name| names.add_hidden(name))?;
        }
        if !names.is_empty() {
            self.each_hidden_alias(|name| names.add_hidden(name))?;
            self.each_name(false, |name| names.add_shown(name))?;
        }
        Ok(self.names.get_or_init(|| names))
    }

    fn is_nameless(&self, person: PersonId) -> bool {
        self.is_living(person) || self.is_restricted(person)
    }

    fn each_name(&self, of_hidden: bool, mut visit: impl FnMut(&str)) -> Result<()> {
        let store = self.archive.store;
        let joins = store.joins()?;
        let corrections = store.corrections()?;
        let mut corrected = Vec::new();
        store.each_record(
            |_| true,
            |record| {
                if self.is_nameless(joins.person(record.id)) == of_hidden {
                    visit(&record.person.name);
                    record.person.other_names().iter().for_each(|it| visit(it));
                    corrected.extend(corrections.facts(record.id).map(|_| record.id));
                }
                Ok(())
            },
        )?;
        // The notes of a file still use the name that a correction has replaced.
        for record in corrected {
            visit(&store.imported_record(record)?.person.name);
        }
        Ok(())
    }

    fn each_hidden_alias(&self, mut visit: impl FnMut(&str)) -> Result<()> {
        let archive = &self.archive;
        let joins = archive.store.joins()?;
        for file in &archive.files {
            // Block by block, so that each is unpacked once.
            for block in 0..file.blocks {
                for tag in ALIASES {
                    archive.each_record(file.source, [block], tag, |id, lines| {
                        let record = archive.record_id(file.source, &id)?;
                        if record.is_some_and(|it| self.is_nameless(joins.person(it))) {
                            aliases(&lines, tag).iter().for_each(|it| visit(it));
                        }
                        Ok(())
                    })?;
                }
            }
        }
        Ok(())
    }
}

/// Each in full: one word stands for the surname if it is a married name, and else for the given name.
fn aliases(person: &Node, tag: &str) -> Vec<String> {
    let name = person.text_of("NAME");
    let (given, rest) = name.split_once('/').unwrap_or((&name, ""));
    let surname = rest.split('/').next().unwrap_or_default();
    let holders = person.all(&["NAME"]).chain([person]);
    let lines = holders
        .flat_map(|it| &it.children)
        .filter(|it| it.tag == tag);
    let in_full = |alias: String| match (alias.trim().contains(' '), tag) {
        (true, _) => alias,
        (false, "_MARNM") => format!("{given} {alias}"),
        (false, _) => format!("{alias} {surname}"),
    };
    lines.map(Node::text).map(in_full).collect()
}
