//! The people whom a book mentions, as they may be shown.

use std::collections::hash_map::Entry;

use foldhash::HashMap;

use crate::answers::Result;
use crate::answers::family::privacy::Privacy;
use crate::family::{Person, PersonId};
use crate::store::StoredPerson;
use crate::text::clean;

pub struct Character {
    pub person: Person,
    /// Their name is then a few words between brackets.
    pub is_hidden: bool,
    /// That of their own entry.
    pub number: Option<String>,
    /// The part of the name that a GEDCOM marks as that.
    pub surname: Option<String>,
    /// Siblings go by it, as their numbers do, even if they are hidden.
    pub(super) birth_order: i32,
}

pub(super) struct Cast<'a> {
    privacy: &'a Privacy<'a>,
    pub characters: HashMap<PersonId, Character>,
}

impl<'a> Cast<'a> {
    pub fn new(privacy: &'a Privacy<'a>) -> Cast<'a> {
        Cast {
            privacy,
            characters: HashMap::default(),
        }
    }

    pub fn add(&mut self, id: PersonId) -> Result<&mut Character> {
        let privacy = self.privacy;
        let vacant = match self.characters.entry(id) {
            Entry::Occupied(known) => return Ok(known.into_mut()),
            Entry::Vacant(vacant) => vacant,
        };
        let mut who = privacy.archive.store.person(id)?;
        let is_hidden = privacy.hides(id);
        let surname = if is_hidden {
            None
        } else {
            surname(privacy, &who)?
        };
        let birth_order = who.person.birth_order();
        privacy.hide(&mut who);
        Ok(vacant.insert(Character {
            person: who.person,
            is_hidden,
            number: None,
            surname,
            birth_order,
        }))
    }
}

/// A correction may have changed the name since the file gave it.
fn surname(privacy: &Privacy, who: &StoredPerson) -> Result<Option<String>> {
    let lines = privacy
        .archive
        .record(who.source, &who.person.xref, &["INDI"])?;
    let name = lines.map(|lines| lines.text_of("NAME")).unwrap_or_default();
    let surname = name.split('/').nth(1).map(|it| clean(it).into_owned());
    Ok(surname.filter(|it| !it.is_empty() && who.person.name.contains(it.as_str())))
}
