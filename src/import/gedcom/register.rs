//! A GEDCOM's ids, which may be pointed to before their records come.

use foldhash::HashMap;

use crate::import::encoding::Fallback;
use crate::text::quoted;

/// An id, without its `@`s.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Xref {
    /// Most programs write a letter and a count, as in `I52`.
    Counted(u8, u32),
    Other(Box<[u8]>),
}

impl Xref {
    /// A count has no leading zeros, so that `I7` and `I07` stay apart, and is small enough for an index.
    pub fn new(text: &[u8]) -> Xref {
        const LARGEST: u32 = 5_000_000;
        let append = |count: u32, digit: &u8| {
            Some(count * 10 + char::from(*digit).to_digit(10)?).filter(|&count| count <= LARGEST)
        };
        let split = text
            .split_first()
            .filter(|(_, digits)| matches!(digits, [b'1'..=b'9', ..] | [b'0']));
        let counted = split.and_then(|(&letter, digits)| {
            Some(Xref::Counted(letter, digits.iter().try_fold(0, append)?))
        });
        counted.unwrap_or_else(|| Xref::Other(text.into()))
    }

    pub fn quoted(&self, fallback: Fallback) -> String {
        quoted(&match self {
            Xref::Counted(letter, count) => format!("@{}{count}@", char::from(*letter)),
            Xref::Other(text) => format!("@{}@", fallback.decode(text)),
        })
    }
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
    pub records: Vec<Option<T>>,
}

impl<T> Register<T> {
    pub fn place(&mut self, xref: &Xref) -> Place {
        let slot = match *xref {
            Xref::Counted(letter, count) if *self.letter.get_or_insert(letter) == letter => {
                if self.by_count.len() <= count as usize {
                    self.by_count.resize(count as usize + 1, UNSEEN);
                }
                &mut self.by_count[count as usize]
            }
            _ => self.others.entry(xref.clone()).or_insert(UNSEEN),
        };
        if *slot == UNSEEN {
            *slot = self.records.len() as Place;
            self.records.push(None);
        }
        *slot
    }

    /// `None` if the id already has a record.
    pub fn define(&mut self, xref: &Xref, record: T) -> Option<Place> {
        let place = self.place(xref);
        let slot = &mut self.records[place as usize];
        slot.is_none().then(|| *slot = Some(record)).map(|()| place)
    }

    /// The ids that have no record.
    pub fn dangling(&self) -> HashMap<Place, Xref> {
        let counted = self
            .by_count
            .iter()
            .zip(0..)
            .map(|(&place, count)| (place, Xref::Counted(self.letter.unwrap_or(0), count)));
        let all = counted.chain(
            self.others
                .iter()
                .map(|(xref, &place)| (place, xref.clone())),
        );
        all.filter(|&(place, _)| {
            self.records
                .get(place as usize)
                .is_some_and(Option::is_none)
        })
        .collect()
    }
}
