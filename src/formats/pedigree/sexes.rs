//! Everyone's sex, from a column of codes and from who is a father or a mother.

use foldhash::HashMap;

use crate::family::{Person, Role, Sex};
use crate::formats::notes::Notes;
use crate::formats::table::SexCode;

/// People are given by their place in the tree.
#[derive(Default)]
pub struct Sexes {
    declared: Vec<(u32, SexCode)>,
    /// `None` for someone who is both a father and a mother.
    implied: HashMap<u32, Option<Sex>>,
}

impl Sexes {
    pub fn declare(&mut self, person: u32, code: SexCode) {
        if code != SexCode::Unknown {
            self.declared.push((person, code));
        }
    }

    pub fn are_declared(&self) -> bool {
        !self.declared.is_empty()
    }

    pub fn imply(&mut self, parent: u32, sex: Option<Sex>) {
        if sex.is_some() {
            let implied = self.implied.entry(parent).or_insert(sex);
            *implied = implied.filter(|&before| Some(before) == sex);
        }
    }

    pub fn assign(self, people: &mut [Person], notes: &mut Notes) {
        let of_letter_m = self.sex_of_letter_m();
        if of_letter_m.is_none() {
            let warning = "«H» y «M» pueden ser hombre y mujer, o hembra y macho; \
                           escriba el sexo con la palabra entera";
            notes.warn(warning);
        }
        for (person, code) in self.declared {
            people[person as usize].sex = match code {
                SexCode::Known(sex) => Some(sex),
                SexCode::LetterF => Some(Sex::Female),
                SexCode::LetterV => Some(Sex::Male),
                SexCode::LetterM => of_letter_m,
                SexCode::LetterH => of_letter_m.map(opposite),
                SexCode::Unknown => None,
            };
        }
        for (parent, implied) in self.implied {
            let parent = &mut people[parent as usize];
            parent.sex = parent.sex.or(implied);
            parent.note_role(implied.map_or(Role::Both, Role::of));
        }
    }

    /// What `M` means shows in the other letters in use or, failing those, in who is a father or a mother.
    fn sex_of_letter_m(&self) -> Option<Sex> {
        let uses = |wanted| self.declared.iter().any(|&(_, code)| code == wanted);
        if uses(SexCode::LetterF) {
            return Some(Sex::Male);
        }
        if uses(SexCode::LetterV) {
            return Some(Sex::Female);
        }
        let votes = self.declared.iter().filter_map(|(person, code)| {
            let implied = (*self.implied.get(person)?)?;
            match code {
                SexCode::LetterM => Some(implied),
                SexCode::LetterH => Some(opposite(implied)),
                _ => None,
            }
        });
        let for_male: i64 = votes.map(|sex| if sex == Sex::Male { 1 } else { -1 }).sum();
        match for_male {
            1.. => Some(Sex::Male),
            ..0 => Some(Sex::Female),
            0 => (!uses(SexCode::LetterH)).then_some(Sex::Male),
        }
    }
}

fn opposite(sex: Sex) -> Sex {
    match sex {
        Sex::Male => Sex::Female,
        Sex::Female => Sex::Male,
    }
}
