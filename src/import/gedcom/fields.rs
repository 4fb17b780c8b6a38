//! The values kept from one record. They stay bytes until it ends, because `CONC` may split a letter.

use compact_str::CompactString;

use crate::import::encoding::Fallback;
use crate::kinship::Person;
use crate::text::clean;

#[derive(Clone, Copy)]
pub enum Field {
    Name,
    Given,
    Surname,
    Born,
    Christened,
    Died,
    Married,
}

/// Each is empty until a line gives it.
#[derive(Default)]
pub struct Fields {
    name: Vec<u8>,
    given: Vec<u8>,
    surname: Vec<u8>,
    born: Vec<u8>,
    christened: Vec<u8>,
    died: Vec<u8>,
    married: Vec<u8>,
}

impl Fields {
    pub fn get_mut(&mut self, field: Field) -> &mut Vec<u8> {
        match field {
            Field::Name => &mut self.name,
            Field::Given => &mut self.given,
            Field::Surname => &mut self.surname,
            Field::Born => &mut self.born,
            Field::Christened => &mut self.christened,
            Field::Died => &mut self.died,
            Field::Married => &mut self.married,
        }
    }

    /// Keeps their memory for the next record.
    pub fn clear(&mut self) {
        self.name.clear();
        self.given.clear();
        self.surname.clear();
        self.born.clear();
        self.christened.clear();
        self.died.clear();
        self.married.clear();
    }

    pub fn fill_in(&mut self, person: &mut Person, fallback: Fallback) {
        person.name = self.full_name(fallback);
        person.born = text(&self.born, fallback);
        if person.born.is_empty() {
            person.born = text(&self.christened, fallback);
        }
        person.died = text(&self.died, fallback);
    }

    pub fn wedding_date(&self, fallback: Fallback) -> CompactString {
        text(&self.married, fallback)
    }

    fn full_name(&mut self, fallback: Fallback) -> CompactString {
        // Slashes mark the surname.
        for byte in &mut self.name {
            if *byte == b'/' {
                *byte = b' ';
            }
        }
        let whole = text(&self.name, fallback);
        if !whole.is_empty() {
            return whole;
        }
        let given = text(&self.given, fallback);
        let surname = text(&self.surname, fallback);
        match (given.is_empty(), surname.is_empty()) {
            (false, false) => given + " " + &surname,
            (false, true) => given,
            (true, false) => surname,
            (true, true) => "(sin nombre)".into(),
        }
    }
}

fn text(bytes: &[u8], fallback: Fallback) -> CompactString {
    if bytes.is_empty() {
        return CompactString::default();
    }
    let mut decoded = fallback.decode(bytes);
    // GEDCOM doubles an `@` that is no pointer.
    if bytes.contains(&b'@') {
        decoded = decoded.replace("@@", "@").into();
    }
    CompactString::new(clean(&decoded))
}
