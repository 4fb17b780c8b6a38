//! GEDCOM 5.5 to 7: people, and the families that join them. Every other tag is passed over.

mod families;
mod line;
mod register;

use anyhow::{Result, bail};

use self::families::{Adopter, Families, pedigree_kind};
use self::line::Line;
use self::register::Place;
use super::encoding::Fallback;
use super::lines::Lines;
use super::notes::Notes;
use crate::kinship::{Identity, LinkKind, Person, Sex, Tree};
use crate::text::{clean, quoted};

/// The values that are kept. They stay bytes until their record ends, because `CONC` may split a letter.
#[derive(Clone, Copy)]
enum Field {
    Name,
    Given,
    Surname,
    Born,
    Christened,
    Died,
    Married,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Record {
    Header,
    Person(Place),
    Family(Place),
    Other,
}

/// The level 1 structure that the lines below belong to.
#[derive(Clone, Copy)]
enum Within {
    Name,
    Event(Field),
    /// `FAMC` or `CHIL`: the latest claim to be a child.
    Childhood,
    Adoption,
    Other,
}

struct Reader<'a> {
    notes: &'a mut Notes,
    fallback: Fallback,
    people: Vec<Person>,
    families: Families,
    record: Record,
    within: Within,
    fields: [Vec<u8>; 7],
    /// What a `CONC` would go on with.
    continued: Option<Field>,
    headers: usize,
    has_trailer: bool,
}

pub fn read(lines: &mut Lines, notes: &mut Notes) -> Result<Tree> {
    let mut reader = Reader {
        notes,
        fallback: Fallback::default(),
        people: Vec::new(),
        families: Families::default(),
        record: Record::Other,
        within: Within::Other,
        fields: Default::default(),
        continued: None,
        headers: 0,
        has_trailer: false,
    };
    while let Some(block) = lines.next_block()? {
        for (number, bytes) in block.lines() {
            match Line::parse(number, bytes) {
                Some(line) => reader.take(&line)?,
                None => reader.take_stray(number, bytes)?,
            }
        }
    }
    reader.close_record();
    if !reader.has_trailer {
        reader
            .notes
            .warnings
            .push("no termina en «0 TRLR», así que puede estar cortado; compruebe que no falte nadie".into());
    }
    let (links, marriages) = reader.families.resolve(&reader.people, reader.fallback, reader.notes)?;
    Ok(Tree { identity: Identity::FileId, people: reader.people, links, marriages })
}

impl Reader<'_> {
    fn take(&mut self, line: &Line) -> Result<()> {
        let continued = self.continued.take();
        match (line.level, line.tag, self.record) {
            (0, ..) => self.open_record(line)?,
            (_, b"CONC" | b"CONT", _) => {
                if let Some(field) = continued {
                    self.fields[field as usize].extend((line.tag == b"CONT").then_some(b' ').iter().chain(line.value));
                    self.continued = continued;
                }
            }
            (1, b"CHAR", Record::Header) => self.fallback = Fallback::declared(line.value),
            (1, _, Record::Person(person)) => self.within = self.person_line(person, line)?,
            (1, _, Record::Family(family)) => self.within = self.family_line(family, line)?,
            _ => self.detail_line(line)?,
        }
        Ok(())
    }

    /// A line with no level is nearly always a note broken in two, unless it looks like a link.
    fn take_stray(&mut self, number: u64, bytes: &[u8]) -> Result<()> {
        let text = self.fallback.decode(bytes);
        if let Some(line) = Line::parse(number, line::mended(&text).as_bytes()) {
            self.notes.mended += 1;
            return self.take(&line);
        }
        let is_structure = |tag| matches!(tag, "INDI" | "FAM" | "HUSB" | "WIFE" | "CHIL" | "FAMC" | "FAMS");
        if text.contains('@') && text.split_whitespace().take(3).any(is_structure) {
            return self
                .notes
                .reject(number, format!("la línea {} no empieza por su nivel; añádaselo", quoted(text.trim())));
        }
        self.notes.mended += u64::from(!text.trim().is_empty());
        Ok(())
    }

    fn open_record(&mut self, line: &Line) -> Result<()> {
        self.close_record();
        self.has_trailer = line.tag == b"TRLR";
        let defined = match (line.tag, line.xref) {
            (b"HEAD", _) => {
                self.headers += 1;
                Some(Record::Header)
            }
            (b"INDI", xref) => {
                // GEDCOM 7 lets a record that nothing points to go without an id.
                let xref =
                    xref.map_or_else(|| format!("L{}", line.number).into_bytes().into(), std::borrow::Cow::Borrowed);
                let place = self.families.define_person(&xref, self.people.len());
                self.people
                    .extend(place.map(|_| Person { xref: self.fallback.decode(&xref).into(), ..Person::default() }));
                place.map(Record::Person)
            }
            (b"FAM", xref) => self.families.define_family(xref).map(Record::Family),
            _ => Some(Record::Other),
        };
        self.record = defined.unwrap_or(Record::Other);
        if defined.is_none() {
            let xref = quoted(&format!("@{}@", self.fallback.decode(line.xref.unwrap_or_default())));
            if self.headers > 1 {
                bail!(
                    "línea {}: son varios GEDCOM unidos y repiten el identificador {xref}; impórtelos por separado",
                    line.number
                );
            }
            self.notes.reject(
                line.number,
                format!("el identificador {xref} está repetido; se conserva su primer registro"),
            )?;
        }
        Ok(())
    }

    fn close_record(&mut self) {
        // Slashes mark the surname.
        self.fields[Field::Name as usize].iter_mut().filter(|byte| **byte == b'/').for_each(|slash| *slash = b' ');
        let text = |field: Field| -> compact_str::CompactString {
            let decoded = self.fallback.decode(&self.fields[field as usize]);
            if decoded.contains("@@") { clean(&decoded.replace("@@", "@")).into() } else { clean(&decoded).into() }
        };
        match (self.record, self.people.last_mut()) {
            (Record::Person(_), Some(person)) => {
                person.name = text(Field::Name);
                if person.name.is_empty() {
                    let parts = format!("{} {}", text(Field::Given), text(Field::Surname));
                    person.name = if parts == " " { "(sin nombre)" } else { parts.trim() }.into();
                }
                person.born =
                    Some(text(Field::Born)).filter(|born| !born.is_empty()).unwrap_or_else(|| text(Field::Christened));
                person.died = text(Field::Died);
            }
            (Record::Family(family), _) => self.families.wedding(family).date = text(Field::Married),
            _ => {}
        }
        self.fields.iter_mut().for_each(Vec::clear);
        self.within = Within::Other;
    }

    /// The first value of a field is the preferred one.
    fn keep(&mut self, field: Field, value: &[u8]) -> bool {
        let is_first = self.fields[field as usize].is_empty();
        if is_first {
            self.fields[field as usize].extend_from_slice(value);
            self.continued = Some(field);
        }
        is_first
    }

    /// The id that a line points to. `@VOID@` is GEDCOM 7's pointer to nobody.
    fn pointer<'l>(&mut self, line: &Line<'l>) -> Result<Option<&'l [u8]>> {
        let pointer = line.pointer();
        if pointer.is_none() {
            let value = quoted(&self.fallback.decode(line.value));
            self.notes.reject(line.number, format!("{value} no es un puntero; debe tener la forma @I1@"))?;
        }
        Ok(pointer.filter(|&xref| xref != b"VOID"))
    }

    fn person_line(&mut self, person: Place, line: &Line) -> Result<Within> {
        Ok(match line.tag {
            b"NAME" if self.keep(Field::Name, line.value) => Within::Name,
            b"BIRT" => Within::Event(Field::Born),
            b"CHR" | b"BAPM" => Within::Event(Field::Christened),
            b"DEAT" => Within::Event(Field::Died),
            b"ADOP" => Within::Adoption,
            b"FAMC" => self.claim_childhood(person, line)?,
            b"FAMS" => {
                if let Some(xref) = self.pointer(line)? {
                    let family = self.families.family(xref);
                    self.families.claim_partner(family, person, None, line.number);
                }
                Within::Other
            }
            b"SEX" => {
                if let Some(person) = self.people.last_mut() {
                    person.sex = line.value.trim_ascii().get(..1).and_then(Sex::from_letter);
                }
                Within::Other
            }
            _ => Within::Other,
        })
    }

    fn claim_childhood(&mut self, person: Place, line: &Line) -> Result<Within> {
        let Some(xref) = self.pointer(line)? else { return Ok(Within::Other) };
        let family = self.families.family(xref);
        self.families.claim_child(family, person, line.number);
        Ok(Within::Childhood)
    }

    fn family_line(&mut self, family: Place, line: &Line) -> Result<Within> {
        match line.tag {
            b"MARR" => return Ok(Within::Event(Field::Married)),
            b"DIV" | b"ANUL" => self.families.wedding(family).divorced |= line.value.trim_ascii() != b"N",
            tag @ (b"HUSB" | b"WIFE" | b"CHIL") => {
                let Some(xref) = self.pointer(line)? else { return Ok(Within::Other) };
                let person = self.families.person(xref);
                if tag == b"CHIL" {
                    self.families.claim_child(family, person, line.number);
                    return Ok(Within::Childhood);
                }
                let role = if tag == b"HUSB" { Sex::Male } else { Sex::Female };
                self.families.claim_partner(family, person, Some(role), line.number);
            }
            _ => {}
        }
        Ok(Within::Other)
    }

    fn detail_line(&mut self, line: &Line) -> Result<()> {
        match (line.level, line.tag, self.within, self.record) {
            (2, b"GIVN", Within::Name, _) => drop(self.keep(Field::Given, line.value)),
            (2, b"SURN", Within::Name, _) => drop(self.keep(Field::Surname, line.value)),
            (2, b"DATE", Within::Event(field), _) => drop(self.keep(field, line.value)),
            (2, b"FAMC", within @ (Within::Adoption | Within::Event(Field::Born)), Record::Person(person)) => {
                if let (Within::Childhood, Some(claim)) =
                    (self.claim_childhood(person, line)?, self.families.last_child())
                {
                    if matches!(within, Within::Adoption) {
                        claim.adopter = Some(Adopter::Both);
                        self.within = Within::Childhood;
                    } else {
                        claim.general = Some(LinkKind::Birth);
                    }
                }
            }
            (_, tag, Within::Childhood, _) => {
                let Some(claim) = self.families.last_child() else { return Ok(()) };
                let value = line.value.trim_ascii().to_ascii_lowercase();
                match (line.level, tag, value.as_slice()) {
                    (2, b"PEDI" | b"_PEDI", _) => claim.general = pedigree_kind(&value),
                    (2, b"_FREL", _) => claim.by_parent[Sex::Male as usize] = pedigree_kind(&value),
                    (2, b"_MREL", _) => claim.by_parent[Sex::Female as usize] = pedigree_kind(&value),
                    (2, b"STAT", b"disproven") => claim.is_disproven = true,
                    (3, b"ADOP", b"husb") => claim.adopter = Some(Adopter::Only(Sex::Male)),
                    (3, b"ADOP", b"wife") => claim.adopter = Some(Adopter::Only(Sex::Female)),
                    // GEDCOM 7 has no step-parents but `OTHER` with a phrase.
                    (3, b"PHRASE", [b's', b't', b'e', b'p', ..]) if claim.general == Some(LinkKind::Other) => {
                        claim.general = Some(LinkKind::Step);
                    }
                    _ => {}
                }
            }
            _ => {}
        }
        Ok(())
    }
}
