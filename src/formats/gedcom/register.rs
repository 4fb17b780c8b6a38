//! A GEDCOM's ids, which may be pointed to before their records come.

use foldhash::HashMap;

use crate::formats::bytes::encoding::Fallback;
use crate::text::quoted;

/// An id, without its `@`s.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Xref {
    /// Most programs write a letter and a count, as in `I52`.
    Counted {
        letter: u8,
        count: u32,
    },
    Other(Box<[u8]>),
}

impl Xref {
    pub fn new(text: &[u8]) -> Xref {
        if let [letter, digits @ ..] = text
            && let Some(count) = parse_count(digits)
        {
            let letter = *letter;
            return Xref::Counted { letter, count };
        }
        Xref::Other(text.into())
    }

    pub fn quoted(&self, fallback: Fallback) -> String {
        let written = match self {
            Xref::Counted { letter, count } => format!("@{}{count}@", char::from(*letter)),
            Xref::Other(text) => format!("@{}@", fallback.decode(text)),
        };
        quoted(&written)
    }
}

/// A count has no leading zeros, so that `I7` and `I07` stay apart, and is small enough for an index.
fn parse_count(digits: &[u8]) -> Option<u32> {
    const LARGEST: u32 = 5_000_000;
    if !matches!(digits, [b'1'..=b'9', ..] | [b'0']) {
        return None;
    }
    let mut count = 0;
    for &digit in digits {
        count = count * 10 + char::from(digit).to_digit(10)?;
        if count > LARGEST {
            return None;
        }
    }
    Some(count)
}

/// The number given to an id when it is first seen, in a record or in a pointer.
pub type Place = u32;

const UNSEEN: Place = Place::MAX;

/// Ids, and what each one's record holds once it has been seen.
#[derive(Default)]
pub struct Register<T> {
    /// The ids with the first letter seen go by their count, which spares a million hash lookups.
    letter: Option<u8>,
    by_count: Vec<Place>,
    others: HashMap<Xref, Place>,
    /// The record at each place, once it is defined.
    pub records: Vec<Option<T>>,
}

impl<T> Register<T> {
    pub fn place(&mut self, xref: &Xref) -> Place {
        let next = self.records.len() as Place;
        let slot = self.slot(xref);
        if *slot != UNSEEN {
            return *slot;
        }
        *slot = next;
        self.records.push(None);
        next
    }

    /// Where an id's place is kept.
    fn slot(&mut self, xref: &Xref) -> &mut Place {
        if let Xref::Counted { letter, count } = *xref {
            let first_letter = *self.letter.get_or_insert(letter);
            if letter == first_letter {
                let index = count as usize;
                if self.by_count.len() <= index {
                    self.by_count.resize(index + 1, UNSEEN);
                }
                return &mut self.by_count[index];
            }
        }
        self.others.entry(xref.clone()).or_insert(UNSEEN)
    }

    /// `None` if the id already has a record.
    pub fn define(&mut self, xref: &Xref, record: T) -> Option<Place> {
        let place = self.place(xref);
        let known = &mut self.records[place as usize];
        if known.is_some() {
            return None;
        }
        *known = Some(record);
        Some(place)
    }

    /// The ids that have no record.
    pub fn dangling(&self) -> HashMap<Place, Xref> {
        let lacks_record = |place: Place| place != UNSEEN && self.records[place as usize].is_none();
        let mut dangling = HashMap::default();
        if let Some(letter) = self.letter {
            for (count, &place) in (0..).zip(&self.by_count) {
                if lacks_record(place) {
                    dangling.insert(place, Xref::Counted { letter, count });
                }
            }
        }
        for (xref, &place) in &self.others {
            if lacks_record(place) {
                dangling.insert(place, xref.clone());
            }
        }
        dangling
    }
}
