//! What the user asks to correct, as it was typed, and the checks that it must pass.

use compact_str::CompactString;

use crate::answers::Result;
use crate::answers::family::identify::identify;
use crate::answers::family::{CorrectionError, References};
use crate::database::Snapshot;
use crate::family::{
    CoupleStatus, Date, Fact, Facts, PersonId, Role, Sex, TieChange, WantedParent, Wedding,
};
use crate::formats::table::SexCode;
use crate::store::Union;
use crate::text::{clean, is_unsafe};

/// Of a name, a date or a place, in characters.
const LONGEST_VALUE: usize = 500;

/// People are given by their name or their id. An empty text clears what it stands for.
#[derive(Clone, Default, PartialEq)]
pub struct CorrectionQuery {
    pub facts: Facts,
    pub father: Option<String>,
    pub mother: Option<String>,
    /// Each is a father or a mother by their own sex.
    pub parents: Vec<String>,
    pub children: Vec<String>,
    /// If there is a wedding and no partner, it is that of the person's only couple.
    pub partner: Option<String>,
    pub wedding: Wedding,
    pub not_parents: Vec<String>,
    pub not_children: Vec<String>,
    pub not_partners: Vec<String>,
}

type Ties = Vec<TieChange<PersonId>>;

impl CorrectionQuery {
    /// In the form in which they are stored.
    pub(super) fn checked_facts(&self) -> Result<Facts> {
        let mut facts = Facts::new();
        for (&fact, typed) in &self.facts {
            let value = match fact {
                Fact::Sex => sex(typed)?.map_or("", Sex::as_str).into(),
                _ if fact.is_date() => date(typed)?,
                _ => plain(typed)?,
            };
            facts.insert(fact, value);
        }
        let is_cleared = |fact| facts.get(&fact).is_some_and(|it| it.is_empty());
        if is_cleared(Fact::Name) {
            return Err(CorrectionError::NoName.into());
        }
        if is_cleared(Fact::Dead) {
            for fact in Fact::OF_DEATH {
                if !facts.entry(fact).or_default().is_empty() {
                    return Err(CorrectionError::AliveAndDead.into());
                }
            }
        }
        Ok(facts)
    }

    /// Links are cut before any is made, so that one correction can turn a link round.
    pub(super) fn ties(&self, snapshot: &mut Snapshot, person: PersonId) -> Result<Ties> {
        let mut ties = Vec::new();
        for typed in &self.not_parents {
            let parent = find(snapshot, typed)?;
            ties.push(unlink(snapshot, parent, person)?);
        }
        for typed in &self.not_children {
            let child = find(snapshot, typed)?;
            ties.push(unlink(snapshot, person, child)?);
        }
        let parents = self.wanted_parents(snapshot)?;
        if !parents.is_empty() {
            let child = person;
            ties.push(TieChange::Parents { child, parents });
        }
        for typed in &self.parents {
            ties.push(link(find(snapshot, typed)?, person));
        }
        for typed in &self.children {
            ties.push(link(person, find(snapshot, typed)?));
        }
        ties.extend(self.couples(snapshot, person)?);
        Ok(ties)
    }

    fn wanted_parents(&self, snapshot: &mut Snapshot) -> Result<Vec<WantedParent<PersonId>>> {
        let mut wanted = Vec::new();
        for (role, typed) in [(Role::Father, &self.father), (Role::Mother, &self.mother)] {
            let Some(typed) = typed else { continue };
            let is_named = !clean(typed).is_empty();
            let parent = is_named.then(|| find(snapshot, typed)).transpose()?;
            if let Some(parent) = parent {
                let who = Box::new(snapshot.store.person(parent)?);
                let is_both = who.person.odd_role() == Some(Role::Both);
                let is_selfing = is_both && self.father == self.mother;
                if who.person.sex.is_some() && who.person.sex != role.sex() && !is_selfing {
                    return Err(CorrectionError::WrongSex { who, role }.into());
                }
            }
            let role = Some(role);
            wanted.push(WantedParent { role, parent });
        }
        Ok(wanted)
    }

    fn couples(&self, snapshot: &mut Snapshot, person: PersonId) -> Result<Ties> {
        let mut ties = Vec::new();
        for typed in &self.not_partners {
            let partner = find(snapshot, typed)?;
            let (store, joins) = (&snapshot.store, snapshot.store.joins()?);
            let is_it = |it: &Union| it.partner == joins.person(partner);
            if !store.unions(person)?.iter().any(is_it) {
                let pair = store.people([person, partner])?;
                return Err(CorrectionError::NotPartners { pair }.into());
            }
            let partners = [person, partner];
            ties.push(TieChange::Part { partners });
        }
        let wedding = self.checked_wedding()?;
        let has_wedding = wedding != Wedding::default();
        let partner = match &self.partner {
            Some(typed) if clean(typed).is_empty() => {
                let partners = only_partner(snapshot, person)?.map(|it| [person, it]);
                ties.extend(partners.map(|partners| TieChange::Part { partners }));
                return Ok(ties);
            }
            Some(typed) => find(snapshot, typed)?,
            None if has_wedding => {
                only_partner(snapshot, person)?.ok_or(CorrectionError::WeddingWithoutPartner)?
            }
            None => return Ok(ties),
        };
        let joins = snapshot.store.joins()?;
        if joins.person(partner) == joins.person(person) {
            return Err(CorrectionError::OwnPartner.into());
        }
        let partners = [person, partner];
        ties.push(TieChange::Couple { partners, wedding });
        Ok(ties)
    }

    fn checked_wedding(&self) -> Result<Wedding> {
        let mut wedding = Wedding {
            date: self.wedding.date.as_deref().map(date).transpose()?,
            place: self.wedding.place.as_deref().map(plain).transpose()?,
            status: self.wedding.status,
        };
        if wedding.status == Some(CoupleStatus::Unmarried) {
            for value in [&mut wedding.date, &mut wedding.place] {
                if !value.get_or_insert_default().is_empty() {
                    return Err(CorrectionError::WeddingOfUnmarried.into());
                }
            }
        }
        Ok(wedding)
    }
}

fn find(snapshot: &mut Snapshot, typed: &str) -> Result<PersonId> {
    Ok(identify(snapshot, typed, None)?.records[0])
}

fn link(parent: PersonId, child: PersonId) -> TieChange<PersonId> {
    let (role, parent) = (None, Some(parent));
    let parents = vec![WantedParent { role, parent }];
    TieChange::Parents { child, parents }
}

fn unlink(snapshot: &Snapshot, parent: PersonId, child: PersonId) -> Result<TieChange<PersonId>> {
    let store = &snapshot.store;
    let whole = store.joins()?.person(parent);
    let links = store.links_to_parents(child)?;
    if !links.iter().any(|link| link.parent == whole) {
        let pair = store.people([parent, child])?;
        return Err(CorrectionError::NotLinked { pair }.into());
    }
    Ok(TieChange::Unlink { parent, child })
}

fn only_partner(snapshot: &Snapshot, person: PersonId) -> Result<Option<PersonId>> {
    let store = &snapshot.store;
    let partners: Vec<PersonId> = store.unions(person)?.iter().map(|it| it.partner).collect();
    if partners.len() <= 1 {
        return Ok(partners.first().copied());
    }
    let references = References::of_files(store)?;
    let partners = store.people(partners)?.into_iter();
    let partners = partners.map(|who| references.refer(who)).collect();
    Err(CorrectionError::SeveralPartners { partners }.into())
}

fn plain(typed: &str) -> Result<CompactString, CorrectionError> {
    let value = clean(typed);
    if value.chars().nth(LONGEST_VALUE).is_some() {
        let (typed, most) = (value.into_owned(), LONGEST_VALUE);
        return Err(CorrectionError::TooLong { typed, most });
    }
    if value.contains(is_unsafe) {
        let typed = value.into_owned();
        return Err(CorrectionError::ControlCharacter { typed });
    }
    Ok(value.into())
}

/// A file's date is kept even if it is half understood, but whoever types one can still mend it.
fn date(typed: &str) -> Result<CompactString, CorrectionError> {
    let value = plain(typed)?;
    if value.is_empty() || Date::is_sound(&value) {
        return Ok(value);
    }
    let typed = value.into();
    Err(CorrectionError::UnreadableDate { typed })
}

/// `M` is male, as in every answer. `H` may be either.
fn sex(typed: &str) -> Result<Option<Sex>, CorrectionError> {
    match SexCode::parse(&clean(typed)) {
        Some(SexCode::Known(sex)) => Ok(Some(sex)),
        Some(SexCode::LetterM | SexCode::LetterV) => Ok(Some(Sex::Male)),
        Some(SexCode::LetterF) => Ok(Some(Sex::Female)),
        Some(SexCode::Unknown) => Ok(None),
        Some(SexCode::LetterH) | None => Err(CorrectionError::UnreadableSex {
            typed: typed.to_owned(),
        }),
    }
}
