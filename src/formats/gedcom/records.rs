//! Reading the records of one block, which needs nothing from the others.

use super::childhood::Childhood;
use super::denial::denies_marriage;
use super::fields::{Event, Field, Fields};
use super::kept::{Node, RecordText};
use super::line::{self, Line, Meaning};
use super::marriage::{MarriageClaims, MarriageReader};
use super::part::{Content, Part, Pointer, Record, Wedding};
use super::register::Xref;
use crate::family::{IdHash, Person, Sex};
use crate::formats::Result;
use crate::formats::bytes::encoding::Fallback;
use crate::formats::bytes::lines::Block;
use crate::text::quoted;

/// GEDCOM 7's pointer to nobody.
const VOID: &[u8] = b"VOID";
/// A longer `NOTE` record is a biography, which tells of many people and is slow to search.
const WEDDING_NOTE_BYTES: usize = 1000;

/// The level 1 structure that the lines below belong to.
#[derive(Clone, Copy, Default)]
enum Within {
    Name,
    Event(Event),
    /// An earlier one of its kind gave the date or the place, and the two are never mixed.
    RepeatedEvent(Event),
    /// The latest of the part's `children`.
    Childhood,
    /// The latest of the part's `partners`.
    Partnership,
    Adoption,
    #[default]
    Other,
}

#[derive(Default)]
struct Reader {
    part: Part,
    fallback: Fallback,
    /// `None` within a record of no interest.
    record: Option<Record>,
    within: Within,
    fields: Fields,
    marriage: MarriageReader,
    /// The id and the text of the `NOTE` record that is being read.
    note: Option<(Xref, Vec<u8>)>,
    /// What a `CONC` would go on with.
    continued: Option<Field>,
}

/// The block starts and ends between records.
pub fn parse(block: &Block, fallback: Fallback) -> Result<Part> {
    let mut reader = Reader {
        fallback,
        ..Reader::default()
    };
    for (number, bytes) in block.lines() {
        match Line::parse(number, bytes) {
            Some(line) => reader.take(&line)?,
            None => reader.take_stray(number, bytes)?,
        }
    }
    reader.close_record();
    Ok(reader.part)
}

impl Reader {
    fn take(&mut self, line: &Line) -> Result<()> {
        if line.level > 0 && matches!(line.tag, b"CONC" | b"CONT") {
            self.continue_field(line);
            self.marriage.continue_line(line);
            if let (1, Some((_, text))) = (line.level, &mut self.note) {
                line.continue_lines(text);
            }
            return Ok(());
        }
        self.continued = None;
        self.part.has_restrictions |= line.tag == b"RESN" && line::restricts(line.value);
        self.marriage.describe(line, self.fallback);
        let content = self.record.as_mut().map(|record| &mut record.content);
        match (line.level, line.tag, content) {
            (0, ..) => self.open_record(line),
            (1, b"SEX", Some(Content::Person(person, _))) => {
                let initial = line.value.trim_ascii().get(..1);
                person.sex = initial.and_then(Sex::from_letter);
                self.within = Within::Other;
            }
            (1, _, Some(Content::Person(..))) => self.within = self.person_line(line)?,
            (1, _, Some(Content::Family(_))) => self.within = self.family_line(line)?,
            _ => self.detail_line(line)?,
        }
        Ok(())
    }

    fn take_stray(&mut self, number: u64, bytes: &[u8]) -> Result<()> {
        let text = self.fallback.decode(bytes);
        let shown = quoted(text.trim());
        let reason = match Meaning::of(&text) {
            Meaning::Mended(mended) => {
                if let Some(line) = Line::parse(number, mended.as_bytes()) {
                    self.take(&line)?;
                }
                let mended = quoted(&mended);
                format!(
                    "la línea {shown} lleva minúsculas o espacios que GEDCOM no admite; se lee como {mended}"
                )
            }
            Meaning::LostRecord => {
                // What follows belongs to the lost record, and must not go to the one before.
                self.close_record();
                return self.reject_stray(number, &line::mended(&text));
            }
            Meaning::LostLink => return self.reject_stray(number, &line::mended(&text)),
            Meaning::Stray => format!(
                "la línea {shown} no empieza por un nivel y una etiqueta; \
                 se toma por el resto de una nota y se pasa por alto"
            ),
            Meaning::Line(_) | Meaning::Blank => return Ok(()),
        };
        self.part.notes.mend(number, reason);
        Ok(())
    }

    fn reject_stray(&mut self, number: u64, text: &str) -> Result<()> {
        let text = quoted(text);
        let reason =
            format!("la línea {text} no se entiende; debe ser como «0 @I1@ INDI» o «1 CHIL @I1@»");
        self.part.notes.reject(number, reason)
    }

    fn open_record(&mut self, line: &Line) {
        self.close_record();
        let made_up;
        let id = match line.xref {
            Some(id) => id,
            // GEDCOM 7 lets a record that nothing points to go without an id.
            None => {
                made_up = format!("{}{}", RecordText::MADE_UP, line.number);
                made_up.as_bytes()
            }
        };
        self.index(id);
        let content = match line.tag {
            b"HEAD" => Content::Header,
            b"INDI" => {
                let person = Person {
                    xref: self.fallback.decode(id).into(),
                    ..Person::default()
                };
                Content::Person(person, MarriageClaims::default())
            }
            b"FAM" => Content::Family(Wedding::default()),
            b"TRLR" => Content::Trailer,
            b"NOTE" | b"SNOTE" => {
                self.note = Some((Xref::new(id), line.value.to_vec()));
                return;
            }
            _ => return,
        };
        let next_partner = self.part.partners.len();
        let next_child = self.part.children.len();
        self.record = Some(Record {
            line: line.number,
            xref: Xref::new(id),
            content,
            partners: next_partner..next_partner,
            children: next_child..next_child,
        });
    }

    /// Has an id lead to this block.
    fn index(&mut self, id: &[u8]) {
        self.part.ids.push(IdHash::of(&self.fallback.decode(id)));
    }

    fn close_record(&mut self) {
        self.within = Within::Other;
        if let Some((xref, text)) = self.note.take()
            && text.len() <= WEDDING_NOTE_BYTES
            && denies_marriage(&self.fallback.decode(&text))
        {
            self.part.denials.push(xref);
        }
        let wedding = self.marriage.finish(self.fallback);
        let Some(mut record) = self.record.take() else {
            return;
        };
        match &mut record.content {
            Content::Person(person, own_marriage) => {
                self.fields.fill_in(person, self.fallback);
                *own_marriage = wedding.marriage;
            }
            Content::Family(own_wedding) => *own_wedding = wedding,
            Content::Header | Content::Trailer => {}
        }
        self.fields.clear();
        record.partners.end = self.part.partners.len();
        record.children.end = self.part.children.len();
        self.part.records.push(record);
    }

    fn person_line(&mut self, line: &Line) -> Result<Within> {
        match line.tag {
            b"NAME" => {
                self.fields.close_name(self.fallback);
                self.keep(Field::Name, line.value);
                Ok(Within::Name)
            }
            b"BIRT" => Ok(self.open_event(Event::Birth)),
            b"CHR" | b"BAPM" => Ok(self.open_event(Event::Baptism)),
            b"DEAT" | b"BURI" | b"CREM" if line.says("N") => Ok(Within::Other),
            // With no value, it may only hold notes on whether the person has died.
            b"DEAT" => {
                self.fields.is_dead |= !line.says("");
                Ok(self.open_event(Event::Death))
            }
            b"BURI" => {
                self.fields.is_dead = true;
                Ok(self.open_event(Event::Burial))
            }
            b"CREM" => {
                self.fields.is_dead = true;
                Ok(Within::Other)
            }
            b"ADOP" => Ok(Within::Adoption),
            b"FAMC" => self.add_child(line, Childhood::default()),
            b"FAMS" => self.add_partner(line, None),
            _ => Ok(Within::Other),
        }
    }

    fn open_event(&self, event: Event) -> Within {
        if self.fields.has_event(event) {
            Within::RepeatedEvent(event)
        } else {
            Within::Event(event)
        }
    }

    fn family_line(&mut self, line: &Line) -> Result<Within> {
        // A partner's own record need not point to the family.
        if let (b"HUSB" | b"WIFE", Some(partner)) = (line.tag, line.pointer()) {
            self.index(partner);
        }
        match line.tag {
            b"HUSB" => self.add_partner(line, Some(Sex::Male)),
            b"WIFE" => self.add_partner(line, Some(Sex::Female)),
            b"CHIL" => self.add_child(line, Childhood::default()),
            _ => Ok(Within::Other),
        }
    }

    fn detail_line(&mut self, line: &Line) -> Result<()> {
        match (self.within, line.level, line.tag) {
            (Within::Name, 2, b"GIVN") => self.add_piece(Field::Given, line.value),
            (Within::Name, 2, b"SPFX") => self.add_piece(Field::SurnamePrefix, line.value),
            (Within::Name, 2, b"SURN") => self.add_piece(Field::Surname, line.value),
            (Within::Event(event), 2, b"DATE") => self.keep(Field::Date(event), line.value),
            (Within::Event(event), 2, b"PLAC") => self.keep(Field::Place(event), line.value),
            (Within::Event(Event::Death), 2 | 3, b"AGE" | b"CAUS" | b"PHRASE") => {
                self.fields.is_dead |= !line.says("")
            }
            // The birth's date may still follow, so the event stays open.
            (Within::Event(Event::Birth) | Within::RepeatedEvent(Event::Birth), 2, b"FAMC") => {
                self.add_child(line, Childhood::by_birth())?;
            }
            (Within::Adoption, 2, b"FAMC") => {
                self.within = self.add_child(line, Childhood::by_adoption())?;
            }
            (Within::Partnership, 2, tag) if tag == Node::ANY_ROLE.as_bytes() => {
                if let Some(partner) = self.part.partners.last_mut() {
                    partner.detail = None;
                }
            }
            (Within::Childhood, ..) => {
                if let Some(child) = self.part.children.last_mut() {
                    child.detail.describe(line);
                }
            }
            _ => {}
        }
        Ok(())
    }

    /// Keeps only a field's first value, which is the preferred one.
    fn keep(&mut self, field: Field, value: &[u8]) {
        if self.fields.get_mut(field).is_empty() {
            self.add_piece(field, value);
        }
    }

    /// GEDCOM 7 gives each of two surnames its own line.
    fn add_piece(&mut self, field: Field, value: &[u8]) {
        let kept = self.fields.get_mut(field);
        if !kept.is_empty() {
            kept.push(b' ');
        }
        kept.extend_from_slice(value);
        self.continued = Some(field);
    }

    fn continue_field(&mut self, line: &Line) {
        let Some(field) = self.continued else {
            return;
        };
        line.continue_value(self.fields.get_mut(field));
    }

    fn add_partner(&mut self, line: &Line, role: Option<Sex>) -> Result<Within> {
        if let Some(pointer) = self.pointer(line, role)? {
            self.part.partners.push(pointer);
            return Ok(Within::Partnership);
        }
        Ok(Within::Other)
    }

    fn add_child(&mut self, line: &Line, childhood: Childhood) -> Result<Within> {
        let Some(pointer) = self.pointer(line, childhood)? else {
            return Ok(Within::Other);
        };
        self.part.children.push(pointer);
        Ok(Within::Childhood)
    }

    /// `None` if the line points to nobody, or is rejected.
    fn pointer<T>(&mut self, line: &Line, detail: T) -> Result<Option<Pointer<T>>> {
        match line.pointer() {
            Some(VOID) => Ok(None),
            Some(id) => Ok(Some(Pointer {
                target: Xref::new(id),
                line: line.number,
                detail,
            })),
            None => {
                let value = quoted(&self.fallback.decode(line.value));
                let reason = format!("{value} no es un puntero; debe tener la forma @I1@");
                self.part.notes.reject(line.number, reason)?;
                Ok(None)
            }
        }
    }
}
