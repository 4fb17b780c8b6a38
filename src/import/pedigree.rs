//! `id,padre,madre[,sexo]`, one person a row.

use anyhow::{Result, bail};
use foldhash::HashMap;

use super::lines::Lines;
use super::named_tree::NamedTree;
use super::notes::{Notes, Unusable};
use super::table::{Layout, Record, Role};
use super::unknown::is_unknown;
use crate::kinship::{Link, LinkKind, People, Person, Sex, Tree};
use crate::text::{name_key, quoted};

const PARENTS: [(Role, Option<Sex>); 4] = [
    (Role::Father, Some(Sex::Male)),
    (Role::Mother, Some(Sex::Female)),
    (Role::Parent, None),
    (Role::OtherParent, None),
];

/// A column of numbers with gaps is often saved as `7.0`, beside ids saved as `7`.
fn plain_id(field: &str) -> &str {
    field
        .strip_suffix(".0")
        .filter(|number| number.bytes().all(|byte| byte.is_ascii_digit()))
        .unwrap_or(field)
}

struct Pedigree {
    builder: NamedTree,
    people: Vec<Person>,
    /// The line and the parents of each person who has a row.
    rows: HashMap<u32, (u64, [Option<u32>; 4])>,
    /// Those whose sex is `M` or `H`, which may be masculino, macho or mujer, and hombre or hembra.
    lettered: Vec<(u32, char)>,
    /// The sex that being a father or a mother implies.
    implied: HashMap<u32, Sex>,
    has_letter_f: bool,
    has_letter_v: bool,
}

pub fn read(lines: &mut Lines, layout: &Layout, notes: &mut Notes) -> Result<Tree> {
    let mut pedigree = Pedigree {
        builder: NamedTree::default(),
        people: Vec::new(),
        rows: HashMap::default(),
        lettered: Vec::new(),
        implied: HashMap::default(),
        has_letter_f: false,
        has_letter_v: false,
    };
    let mut families = HashMap::default();
    let id_role = [Role::Id, Role::Child]
        .into_iter()
        .find(|&role| layout.has(role))
        .unwrap_or(Role::Name);
    layout.each_record(lines, notes, |record, notes| {
        if layout.has(Role::Family) {
            let (id, family) = (record.get(id_role), record.get(Role::Family));
            if *families.entry(id.to_string()).or_insert_with(|| family.to_string()) != family {
                let line = record.line;
                bail!(Unusable(format!("línea {line}: el identificador {} se repite en otra familia; hágalos únicos, o importe cada familia en su fichero", quoted(&id))));
            }
        }
        let added = pedigree.add(&record, id_role);
        notes.mended += u64::from(added == Ok(true));
        notes.check(record.line, added).map(drop)
    })?;
    Ok(pedigree.with_sexes(notes))
}

impl Pedigree {
    fn person(&mut self, id: &str) -> u32 {
        let place = self.builder.person(id);
        if place as usize == self.people.len() {
            self.people.push(Person::named(id));
        }
        place
    }

    /// Says whether the row had to be mended.
    fn add(&mut self, record: &Record, id_role: Role) -> Result<bool, String> {
        record.check_width()?;
        let id = record.get(id_role);
        if is_unknown(&id) {
            return Err(format!(
                "en {} falta el identificador; «0» y «NA» no valen como tal",
                record.quoted()
            ));
        }
        let names =
            PARENTS.map(|(role, _)| Some(record.get(role)).filter(|name| !is_unknown(name)));
        if id.eq_ignore_ascii_case("total") {
            return Err(format!(
                "{} parece una fila de totales; quítela",
                record.quoted()
            ));
        }
        if let [Some(one), Some(other), ..] | [_, _, Some(one), Some(other)] = &names
            && one == other
        {
            return Err(format!(
                "{} figura como padre y como madre de {}; corrija uno de los dos",
                quoted(one),
                quoted(&id)
            ));
        }
        let child = self.person(plain_id(&id));
        if let Some(&(line, earlier)) = self.rows.get(&child) {
            let people = &self.people;
            let earlier =
                earlier.map(|parent| parent.map(|parent| people[parent as usize].xref.as_str()));
            let is_repeat = earlier == names.each_ref().map(|name| name.as_deref().map(plain_id));
            let conflict = || {
                format!(
                    "{} ya figura en la línea {line} con otros padres; deje una sola fila",
                    quoted(&id)
                )
            };
            return is_repeat.then_some(true).ok_or_else(conflict);
        }
        let parents = names.map(|name| name.map(|name| self.person(plain_id(&name))));
        self.rows.insert(child, (record.line, parents));
        for (parent, (_, sex)) in parents.into_iter().zip(PARENTS) {
            if let Some(parent) = parent {
                self.builder
                    .link(Link::new(parent, child, LinkKind::Birth, record.line));
                self.implied.extend(sex.map(|sex| (parent, sex)));
            }
        }
        Ok(self.describe(child, record))
    }

    /// Says whether a sex that we don't know was left out.
    fn describe(&mut self, place: u32, record: &Record) -> bool {
        let person = &mut self.people[place as usize];
        let known = |role| Some(record.get(role)).filter(|value| !is_unknown(value));
        if let Some(name) = known(Role::Name) {
            person.name = name.into();
        }
        person.born = known(Role::Born).unwrap_or_default().into();
        person.died = known(Role::Died).unwrap_or_default().into();
        let sex = name_key(plain_id(&record.get(Role::Sex)));
        self.has_letter_f |= sex == "f";
        self.has_letter_v |= sex == "v";
        match sex.as_str() {
            "m" | "h" => self
                .lettered
                .extend(sex.chars().map(|letter| (place, letter))),
            "1" | "v" | "male" | "man" | "masculino" | "hombre" | "varon" | "macho" => {
                person.sex = Some(Sex::Male)
            }
            "2" | "f" | "w" | "female" | "woman" | "femenino" | "mujer" | "hembra" => {
                person.sex = Some(Sex::Female)
            }
            other => return !is_unknown(other) && !matches!(other, "u" | "x" | "3"),
        }
        false
    }

    /// What `M` means, from the other letters in use or from who is a father and who a mother.
    fn is_m_male(&self) -> Option<bool> {
        let vote = |&(place, letter): &(u32, char)| {
            Some((*self.implied.get(&place)? == Sex::Male) == (letter == 'm'))
        };
        let balance: i64 = self
            .lettered
            .iter()
            .filter_map(vote)
            .map(|male| if male { 1 } else { -1 })
            .sum();
        match (self.has_letter_f, self.has_letter_v, balance) {
            (true, ..) => Some(true),
            (_, true, _) => Some(false),
            (.., 0) => self
                .lettered
                .iter()
                .all(|&(_, letter)| letter == 'm')
                .then_some(true),
            _ => Some(balance > 0),
        }
    }

    fn with_sexes(self, notes: &mut Notes) -> Tree {
        let is_m_male = self.is_m_male();
        if is_m_male.is_none() {
            notes.warnings.push(
                "«H» y «M» pueden ser hombre y mujer, o hembra y macho; escriba el sexo con la palabra entera".into(),
            );
        }
        let mut people = self.people;
        for (place, letter) in self.lettered {
            let sex = |is_m_male| {
                if is_m_male == (letter == 'm') {
                    Sex::Male
                } else {
                    Sex::Female
                }
            };
            people[place as usize].sex = is_m_male.map(sex);
        }
        for (place, sex) in self.implied {
            people[place as usize].sex.get_or_insert(sex);
        }
        self.builder.finish(notes, |_| People::ByFileId(people))
    }
}
