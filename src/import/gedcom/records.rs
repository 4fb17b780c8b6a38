//! Reading the records of one block, which needs nothing from the others.

use std::ops::Range;

use anyhow::Result;
use compact_str::CompactString;

use super::childhood::{Adopter, Childhood};
use super::line::{self, Line};
use super::register::Xref;
use crate::import::encoding::Fallback;
use crate::import::lines::Block;
use crate::import::notes::Notes;
use crate::kinship::{LinkKind, Person, Sex};
use crate::text::{clean, quoted};

#[derive(Default)]
pub struct Part {
    pub records: Vec<Record>,
    /// `FAMS`, and `HUSB` or `WIFE` as a sex.
    pub partners: Vec<Pointer<Option<Sex>>>,
    /// `FAMC` and `CHIL`.
    pub children: Vec<Pointer<Childhood>>,
    pub notes: Notes,
}

pub struct Record {
    pub line: u64,
    pub xref: Xref,
    pub content: Content,
    /// Its own pointers, among those of the part.
    pub partners: Range<usize>,
    pub children: Range<usize>,
}

pub enum Content {
    Header,
    Person(Person),
    Family(Wedding),
    Trailer,
}

#[derive(Default)]
pub struct Wedding {
    pub date: CompactString,
    pub divorced: bool,
}

/// From a person to a family, or from a family to a person.
pub struct Pointer<T> {
    pub target: Xref,
    pub line: u64,
    pub detail: T,
}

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

/// The level 1 structure that the lines below belong to.
#[derive(Clone, Copy, Default)]
enum Within {
    Name,
    Event(Field),
    /// The latest of the part's `children`.
    Childhood,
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
    fields: [Vec<u8>; 7],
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
        let continued = self.continued.take();
        match (
            line.level,
            line.tag,
            self.record.as_mut().map(|record| &mut record.content),
        ) {
            (0, ..) => self.open_record(line),
            (_, b"CONC" | b"CONT", _) => {
                if let Some(field) = continued {
                    self.fields[field as usize].extend(
                        (line.tag == b"CONT")
                            .then_some(b' ')
                            .iter()
                            .chain(line.value),
                    );
                    self.continued = continued;
                }
            }
            (1, b"SEX", Some(Content::Person(person))) => {
                person.sex = line.value.trim_ascii().get(..1).and_then(Sex::from_letter);
                self.within = Within::Other;
            }
            (1, b"DIV" | b"ANUL", Some(Content::Family(wedding))) => {
                wedding.divorced |= line.value.trim_ascii() != b"N";
                self.within = Within::Other;
            }
            (1, _, Some(Content::Person(_))) => self.within = self.person_line(line)?,
            (1, _, Some(Content::Family(_))) => self.within = self.family_line(line)?,
            _ => self.detail_line(line)?,
        }
        Ok(())
    }

    /// A line that is no GEDCOM is nearly always a note broken in two, unless it looks like a record or a link.
    fn take_stray(&mut self, number: u64, bytes: &[u8]) -> Result<()> {
        let text = self.fallback.decode(bytes);
        let mended = line::mended(&text);
        let has = |tags: &[&str]| {
            text.contains('@')
                && text
                    .split_whitespace()
                    .take(3)
                    .any(|word| tags.contains(&word))
        };
        let is_plausible = |line: &Line| {
            line.level > 0 || line.xref.is_some() || matches!(line.tag, b"HEAD" | b"TRLR")
        };
        if let Some(line) = Line::parse(number, mended.as_bytes()).filter(is_plausible) {
            self.take(&line)?;
        } else if has(&["INDI", "FAM", "HUSB", "WIFE", "CHIL", "FAMC", "FAMS"]) {
            if has(&["INDI", "FAM"]) {
                // What follows belongs to the lost record, and must not go to the one before.
                self.close_record();
            }
            let reason = format!(
                "la línea {} no se entiende; debe ser como «0 @I1@ INDI» o «1 CHIL @I1@»",
                quoted(&mended)
            );
            return self.part.notes.reject(number, reason);
        }
        self.part.notes.mended += u64::from(!mended.is_empty());
        Ok(())
    }

    fn open_record(&mut self, line: &Line) {
        self.close_record();
        // GEDCOM 7 lets a record that nothing points to go without an id.
        let anonymous = line.xref.is_none().then(|| format!("línea{}", line.number));
        let id = line
            .xref
            .or(anonymous.as_ref().map(String::as_bytes))
            .unwrap_or_default();
        let content = match line.tag {
            b"HEAD" => Content::Header,
            b"INDI" => Content::Person(Person {
                xref: self.fallback.decode(id).into(),
                ..Person::default()
            }),
            b"FAM" => Content::Family(Wedding::default()),
            b"TRLR" => Content::Trailer,
            _ => return,
        };
        let (partners, children) = (self.part.partners.len(), self.part.children.len());
        let (partners, children) = (partners..partners, children..children);
        self.record = Some(Record {
            line: line.number,
            xref: Xref::new(id),
            content,
            partners,
            children,
        });
    }

    fn close_record(&mut self) {
        self.within = Within::Other;
        let Some(mut record) = self.record.take() else {
            return;
        };
        // Slashes mark the surname.
        self.fields[Field::Name as usize]
            .iter_mut()
            .filter(|byte| **byte == b'/')
            .for_each(|slash| *slash = b' ');
        match &mut record.content {
            Content::Person(person) => {
                let in_parts = || {
                    [Field::Given, Field::Surname]
                        .into_iter()
                        .filter_map(|part| self.text(part))
                        .reduce(|a, b| a + " " + &b)
                };
                person.name = self
                    .text(Field::Name)
                    .or_else(in_parts)
                    .unwrap_or("(sin nombre)".into());
                person.born = self
                    .text(Field::Born)
                    .or_else(|| self.text(Field::Christened))
                    .unwrap_or_default();
                person.died = self.text(Field::Died).unwrap_or_default();
            }
            Content::Family(wedding) => {
                wedding.date = self.text(Field::Married).unwrap_or_default()
            }
            _ => {}
        }
        self.fields.iter_mut().for_each(Vec::clear);
        (record.partners.end, record.children.end) =
            (self.part.partners.len(), self.part.children.len());
        self.part.records.push(record);
    }

    fn text(&self, field: Field) -> Option<CompactString> {
        let bytes = Some(&self.fields[field as usize]).filter(|bytes| !bytes.is_empty())?;
        let decoded = self.fallback.decode(bytes);
        let text = if bytes.contains(&b'@') {
            clean(&decoded.replace("@@", "@")).into()
        } else {
            CompactString::new(clean(&decoded))
        };
        Some(text).filter(|text| !text.is_empty())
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

    /// `@VOID@` is GEDCOM 7's pointer to nobody.
    fn pointer<T>(&mut self, line: &Line, detail: T) -> Result<Option<Pointer<T>>> {
        let target = line.pointer();
        if target.is_none() {
            let value = quoted(&self.fallback.decode(line.value));
            self.part.notes.reject(
                line.number,
                format!("{value} no es un puntero; debe tener la forma @I1@"),
            )?;
        }
        Ok(target.filter(|&id| id != b"VOID").map(|id| Pointer {
            target: Xref::new(id),
            line: line.number,
            detail,
        }))
    }

    fn partner(&mut self, line: &Line, role: Option<Sex>) -> Result<Within> {
        let pointer = self.pointer(line, role)?;
        self.part.partners.extend(pointer);
        Ok(Within::Other)
    }

    fn child(&mut self, line: &Line, childhood: Childhood) -> Result<Within> {
        let Some(pointer) = self.pointer(line, childhood)? else {
            return Ok(Within::Other);
        };
        self.part.children.push(pointer);
        Ok(Within::Childhood)
    }

    fn person_line(&mut self, line: &Line) -> Result<Within> {
        Ok(match line.tag {
            b"NAME" if self.keep(Field::Name, line.value) => Within::Name,
            b"BIRT" => Within::Event(Field::Born),
            b"CHR" | b"BAPM" => Within::Event(Field::Christened),
            b"DEAT" => Within::Event(Field::Died),
            b"ADOP" => Within::Adoption,
            b"FAMC" => self.child(line, Childhood::default())?,
            b"FAMS" => self.partner(line, None)?,
            _ => Within::Other,
        })
    }

    fn family_line(&mut self, line: &Line) -> Result<Within> {
        match line.tag {
            b"MARR" => Ok(Within::Event(Field::Married)),
            b"HUSB" => self.partner(line, Some(Sex::Male)),
            b"WIFE" => self.partner(line, Some(Sex::Female)),
            b"CHIL" => self.child(line, Childhood::default()),
            _ => Ok(Within::Other),
        }
    }

    fn detail_line(&mut self, line: &Line) -> Result<()> {
        match (line.level, line.tag, self.within) {
            (2, b"GIVN", Within::Name) => _ = self.keep(Field::Given, line.value),
            (2, b"SURN", Within::Name) => _ = self.keep(Field::Surname, line.value),
            (2, b"DATE", Within::Event(field)) => _ = self.keep(field, line.value),
            (2, b"FAMC", Within::Event(Field::Born)) => {
                self.child(
                    line,
                    Childhood {
                        general: Some(LinkKind::Birth),
                        ..Childhood::default()
                    },
                )?;
            }
            (2, b"FAMC", Within::Adoption) => {
                self.within = self.child(
                    line,
                    Childhood {
                        adopter: Some(Adopter::Both),
                        ..Childhood::default()
                    },
                )?;
            }
            (.., Within::Childhood) => self
                .part
                .children
                .last_mut()
                .into_iter()
                .for_each(|child| child.detail.describe(line)),
            _ => {}
        }
        Ok(())
    }
}
