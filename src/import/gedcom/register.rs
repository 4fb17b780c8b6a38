//! A GEDCOM's ids, which may be pointed to before their records come.

use foldhash::HashMap;

use crate::import::encoding::Fallback;
use crate::text::quoted;

/// The number given to an id when it is first seen, in a record or in a pointer.
pub type Place = u32;

const UNSEEN: Place = Place::MAX;

/// Ids, and what each one's record holds once it has been seen.
pub struct Register<T> {
    /// Most programs write a letter and a count, as in `I52`. Indexing by the count spares a million cache misses.
    letter: Option<u8>,
    by_count: Vec<Place>,
    others: HashMap<Vec<u8>, Place>,
    pub records: Vec<Option<T>>,
}

impl<T> Default for Register<T> {
    fn default() -> Self {
        Register { letter: None, by_count: Vec::new(), others: HashMap::default(), records: Vec::new() }
    }
}

impl<T> Register<T> {
    pub fn place(&mut self, xref: &[u8]) -> Place {
        let slot = match self.count_in(xref) {
            Some(count) => {
                if self.by_count.len() <= count {
                    self.by_count.resize(count + 1, UNSEEN);
                }
                &mut self.by_count[count]
            }
            None => self.others.entry(xref.to_vec()).or_insert(UNSEEN),
        };
        if *slot == UNSEEN {
            *slot = self.records.len() as Place;
            self.records.push(None);
        }
        *slot
    }

    /// Without leading zeros, so that `I7` and `I07` stay apart; and small enough for an index.
    fn count_in(&mut self, xref: &[u8]) -> Option<usize> {
        const LARGEST: usize = 5_000_000;
        let (letter, digits) = xref.split_first().filter(|(_, digits)| matches!(digits, [b'1'..=b'9', ..] | [b'0']))?;
        let append = |count: usize, digit: &u8| {
            Some(count * 10 + char::from(*digit).to_digit(10)? as usize).filter(|&count| count <= LARGEST)
        };
        digits.iter().try_fold(0, append).filter(|_| self.letter.get_or_insert(*letter) == letter)
    }

    /// `None` if the id already has a record.
    pub fn define(&mut self, xref: &[u8], record: T) -> Option<Place> {
        let place = self.place(xref);
        let slot = &mut self.records[place as usize];
        slot.is_none().then(|| *slot = Some(record)).map(|()| place)
    }

    /// The ids that have no record, quoted.
    pub fn dangling(&self, fallback: Fallback) -> HashMap<Place, String> {
        let is_dangling = |place: Place| self.records.get(place as usize).is_some_and(Option::is_none);
        let letter = char::from(self.letter.unwrap_or_default());
        let counted = self.by_count.iter().enumerate().filter(|&(_, &place)| is_dangling(place));
        let counted = counted.map(|(count, &place)| (place, format!("{letter}{count}")));
        let others = self.others.iter().filter(|&(_, &place)| is_dangling(place));
        let others = others.map(|(xref, &place)| (place, fallback.decode(xref).into_owned()));
        counted.chain(others).map(|(place, xref)| (place, quoted(&format!("@{xref}@")))).collect()
    }
}
