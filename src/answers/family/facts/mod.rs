//! All that the files say of a person or a couple: events, notes, sources and media.

mod archive;
mod names;
mod reading;

use compact_str::CompactString;
use serde::Serialize;

pub use self::archive::Archive;
pub(super) use self::archive::PARTNERS;
pub(super) use self::names::follows_birth;
use self::reading::Reader;
use crate::answers::Result;
use crate::family::{Person, PersonId};
use crate::formats::gedcom::kept::{Node, Spelling};
use crate::store::{SourceId, StoredPerson, Union};

#[derive(Clone, Default, Serialize)]
pub struct Facts {
    /// In the order of the files. Joined records may give two births, or two deaths.
    #[serde(rename = "sucesos")]
    pub events: Vec<Event>,
    /// Those that belong to no event.
    #[serde(flatten)]
    pub annotations: Annotations,
    /// The whole person, or the whole family.
    #[serde(rename = "reservado")]
    pub is_restricted: bool,
}

/// What may hang from a person, a family or an event.
#[derive(Clone, Default, PartialEq, Serialize)]
pub struct Annotations {
    #[serde(rename = "notas")]
    pub notes: Vec<Remark>,
    /// Each with its author, its page and what it says, as far as the file gives them.
    #[serde(rename = "fuentes")]
    pub sources: Vec<Remark>,
    /// Each as its title and its file.
    #[serde(rename = "medios")]
    pub media: Vec<Remark>,
}

#[derive(Clone, PartialEq, Serialize)]
pub struct Remark {
    /// A note's may have several lines.
    #[serde(rename = "texto")]
    pub text: String,
    #[serde(rename = "reservado")]
    pub is_restricted: bool,
    /// If it hangs from a link, the person or the family at the other end, whom it is also about.
    #[serde(skip)]
    pub linked: Option<(SourceId, CompactString)>,
}

/// An event, or an attribute such as an occupation.
#[derive(Clone, Serialize)]
pub struct Event {
    /// GEDCOM's, such as `OCCU`.
    #[serde(rename = "etiqueta")]
    pub tag: String,
    /// Such as `Ocupación`.
    #[serde(rename = "tipo")]
    pub name: String,
    /// Such as `Herrero`.
    #[serde(rename = "valor")]
    pub value: Option<String>,
    /// As it was written.
    #[serde(rename = "fecha")]
    pub date: Option<String>,
    #[serde(rename = "lugar")]
    pub place: Option<String>,
    /// Such as `causa: fiebres` or `edad: 75`.
    #[serde(rename = "detalles")]
    pub details: Vec<String>,
    #[serde(flatten)]
    pub annotations: Annotations,
    #[serde(rename = "reservado")]
    pub is_restricted: bool,
    /// The path of the first file that gives it.
    #[serde(rename = "fuente")]
    pub file: String,
}

impl Event {
    /// Each is empty if it is unknown.
    pub fn date_and_place(&self) -> [&str; 2] {
        [&self.date, &self.place].map(|it| it.as_deref().unwrap_or_default())
    }

    fn is_same_as(&self, other: &Event) -> bool {
        (&self.name, &self.value, &self.details) == (&other.name, &other.value, &other.details)
            && self.date_and_place() == other.date_and_place()
    }
}

impl Annotations {
    fn absorb(&mut self, other: Annotations) {
        for (own, others) in self
            .lists()
            .into_iter()
            .zip([other.notes, other.sources, other.media])
        {
            for remark in others {
                match own.iter_mut().find(|known| known.text == remark.text) {
                    Some(known) => known.is_restricted |= remark.is_restricted,
                    None => own.push(remark),
                }
            }
        }
    }

    pub(super) fn lists(&mut self) -> [&mut Vec<Remark>; 3] {
        [&mut self.notes, &mut self.sources, &mut self.media]
    }
}

impl Facts {
    /// What both say is said once.
    fn absorb(&mut self, other: Facts) {
        self.is_restricted |= other.is_restricted;
        self.annotations.absorb(other.annotations);
        let known = self.events.len();
        for event in other.events {
            match self.events[..known]
                .iter_mut()
                .find(|it| it.is_same_as(&event))
            {
                Some(same) => {
                    same.is_restricted |= event.is_restricted;
                    same.annotations.absorb(event.annotations);
                }
                None => self.events.push(event),
            }
        }
    }

    pub fn is_empty(&self) -> bool {
        self.events.is_empty() && self.annotations == Annotations::default() && !self.is_restricted
    }
}

impl Archive<'_> {
    /// Those of all the person's records, as corrected. A table's record has its birth and its death.
    pub fn facts(&self, person: PersonId) -> Result<Facts> {
        let mut facts = Facts::default();
        for (record, mut lines) in self.records_of(person)? {
            let given = match self.has_lines(record.source) {
                true => self.store.imported_record(record.id)?.person,
                false => Person::default(),
            };
            if given != record.person {
                lines.correct(&given, &record.person, Spelling::AS_TYPED);
            }
            facts.absorb(Reader::of(self, &record).facts(&lines)?);
        }
        Ok(facts)
    }

    /// Those of each family in which the person is a partner, with the other partner. The couples come
    /// first, as [`crate::store::Store::unions`] gives them, and then any family of the person's alone.
    pub fn family_facts(&self, person: PersonId) -> Result<Vec<(Option<PersonId>, Facts)>> {
        let corrections = self.store.corrections()?;
        let own = self.families_of(person)?;
        let mut is_shared = vec![false; own.len()];
        let mut all = Vec::new();
        for union in self.store.unions(person)? {
            let theirs = self.families_of(union.partner)?;
            let mut shared = Vec::new();
            for (place, (record, family)) in own.iter().enumerate() {
                let is_same =
                    |it: &&(StoredPerson, Node)| it.0.source == record.source && it.1 == *family;
                let Some((partner, _)) = theirs.iter().find(is_same) else {
                    continue;
                };
                is_shared[place] = true;
                let mut family = family.clone();
                if let Some(correction) = corrections.couple([record.id, partner.id]) {
                    family.correct_couple(correction, Spelling::AS_TYPED);
                }
                shared.push((record.clone(), family));
            }
            all.push((Some(union.partner), self.couple_facts(&union, shared)?));
        }
        let mut alone = Facts::default();
        for ((record, family), is_shared) in own.iter().zip(is_shared) {
            if !is_shared && family.pointers(PARTNERS).count() < 2 {
                alone.absorb(Reader::of(self, record).facts(family)?);
            }
        }
        all.extend((!alone.is_empty()).then_some((None, alone)));
        Ok(all)
    }

    fn couple_facts(
        &self,
        union: &Union,
        mut families: Vec<(StoredPerson, Node)>,
    ) -> Result<Facts> {
        if families.is_empty() {
            let mut family = Node::new("FAM", "");
            family.correct_couple(&union.as_correction(), Spelling::AS_TYPED);
            families.push((StoredPerson::default(), family));
        }
        let mut facts = Facts::default();
        for (record, family) in &families {
            facts.absorb(Reader::of(self, record).facts(family)?);
        }
        Ok(facts)
    }

    /// Each with its lines as they were imported, which may be none.
    fn records_of(&self, person: PersonId) -> Result<Vec<(StoredPerson, Node)>> {
        let mut records = Vec::new();
        for id in self.store.joins()?.records(person) {
            let record = self.store.record(id)?;
            let lines = self.record(record.source, &record.person.xref, &["INDI"])?;
            records.push((record, lines.unwrap_or_else(|| Node::new("INDI", ""))));
        }
        Ok(records)
    }

    /// Each with the record that is a partner in it.
    fn families_of(&self, person: PersonId) -> Result<Vec<(StoredPerson, Node)>> {
        let mut families = Vec::new();
        for (record, lines) in self.records_of(person)? {
            for family in self.families(record.source, &lines)? {
                families.push((record.clone(), family));
            }
        }
        Ok(families)
    }
}
