//! Books that give parents by name, in which two animals may share one.

use compact_str::{CompactString, format_compact};
use foldhash::HashMap;

use super::entry::{Entry, Parent};
use super::sexes::Sexes;
use crate::family::{Period, Person, Sex};
use crate::formats::notes::Notes;
use crate::formats::table::{Layout, Role, SexCode, heads_tags};
use crate::text::{name_key, quoted};

/// A row with no tag is compared with so many earlier bearers of its name, to bound the cost.
const MOST_COMPARED: usize = 50;

/// How a table that goes by names tells their bearers apart.
#[derive(Clone, Copy)]
pub struct Naming {
    /// A column that may give each animal a number of its own.
    pub tag_column: Option<usize>,
    /// The header says that they are names. Else they may be ids, which only two births show to be shared.
    is_sure: bool,
    /// With one column of parents, a second row may just give the other.
    has_both_parents: bool,
}

impl Naming {
    /// `None` for a table that goes by ids. `first` is whom its first row is about.
    pub fn of(layout: &Layout, first: &str) -> Option<Naming> {
        let header = layout.header.as_ref()?;
        let heading = header.cell(layout.roles.person_column()?);
        let is_sure = Role::of_header(heading) == Some(Role::Name);
        let are_ids = name_key(heading) == "id" || first.contains(char::is_numeric);
        if !is_sure && (are_ids || !layout.roles.has(Role::Born)) {
            return None;
        }
        let unused = || (0..header.cells.len()).filter(|&column| layout.roles.at(column).is_none());
        let is_id = |&column: &usize| Role::of_header(header.cell(column)) == Some(Role::Id);
        let is_first = |&column: &usize| column == 0 && !header.cell(0).is_empty();
        let tag_column = unused()
            .find(is_id)
            .or_else(|| unused().find(|&column| heads_tags(header.cell(column))))
            .or_else(|| unused().find(is_first));
        Some(Naming {
            tag_column,
            is_sure,
            has_both_parents: layout.roles.parent_columns().len() > 1,
        })
    }

    fn are_two(self, one: &Entry, other: &Entry) -> bool {
        if !one.tag.is_empty() && !other.tag.is_empty() {
            return one.tag != other.tag;
        }
        let [born, other_born] = [one, other].map(|entry| Period::of(&entry.born));
        if born != Period::UNKNOWN && other_born != Period::UNKNOWN && born.gap(other_born) > 0 {
            return true;
        }
        let sex = |entry: &Entry| SexCode::parse(&entry.sex).filter(|&it| it != SexCode::Unknown);
        let sexes_differ = sex(one).zip(sex(other)).is_some_and(|(a, b)| a != b);
        // On one day of birth, other parents are more likely a slip.
        let parents_differ = self.has_both_parents
            && one.kind == other.kind
            && !one.parent_ids().eq(other.parent_ids())
            && !(born == other_born && born.days() == 1);
        self.is_sure && (sexes_differ || parents_differ)
    }
}

/// If two animals share a name, gives them ids of their own, and finds which of them each parent is.
pub fn tell_apart(entries: &mut [Entry], naming: Naming, notes: &mut Notes) {
    if !are_tags(entries) {
        entries.iter_mut().for_each(|entry| entry.tag.clear());
    }
    let book = Book::new(entries, naming);
    let ids = book.ids();
    if let Some(row) = book.first_namesake() {
        let Entry { line, id, .. } = &entries[row];
        let [one, other] = [book.bearers[id.as_str()][0], row].map(|row| quoted(&ids[row]));
        notes.warn(format!(
            "línea {line}: hay más de un {}, y se distinguen como {one} y {other}",
            quoted(id)
        ));
    } else if !book.has_parents_by_tag() {
        return;
    }

    let sexes = book.sexes();
    let mut parents = Vec::new();
    let mut doubts = Vec::new();
    for (row, entry) in entries.iter().enumerate() {
        let mut known = Vec::new();
        for parent in &entry.parents {
            let id = match book.candidates(parent, row, &sexes)[..] {
                [] => parent.id.clone(),
                [only] => ids[only].clone(),
                [one, other, ..] => {
                    doubts.push((entry.line, book.doubt(parent, [one, other])));
                    continue;
                }
            };
            known.push(Parent { id, ..*parent });
        }
        parents.push(known);
    }
    if let Some((line, doubt)) = doubts.first() {
        notes.warn(format!("línea {line}: {doubt}"));
    }
    doubts.dedup_by_key(|(line, _)| *line);
    for (line, doubt) in doubts {
        notes.mend(line, doubt);
    }
    for ((entry, id), parents) in entries.iter_mut().zip(ids).zip(parents) {
        let name = std::mem::replace(&mut entry.id, id);
        if entry.name.is_empty() {
            entry.name = name;
        }
        entry.parents = parents;
    }
}

/// A litter's number or a farm's is shared by several names, and a tag never is.
fn are_tags(entries: &[Entry]) -> bool {
    let mut names = HashMap::default();
    let mut tagged = entries.iter().filter(|entry| !entry.tag.is_empty());
    tagged.all(|entry| **names.entry(&entry.tag).or_insert(&entry.id) == entry.id)
}

/// An animal is given by the place of its first row.
struct Book<'a> {
    entries: &'a [Entry],
    /// Each row's animal.
    animals: Vec<usize>,
    bearers: HashMap<&'a str, Vec<usize>>,
    by_tag: HashMap<&'a str, usize>,
    /// Each row's birth and death, once there is a namesake to choose by them.
    lives: Vec<[Period; 2]>,
}

impl<'a> Book<'a> {
    fn new(entries: &'a [Entry], naming: Naming) -> Book<'a> {
        let mut book = Book {
            entries,
            animals: Vec::new(),
            bearers: HashMap::default(),
            by_tag: HashMap::default(),
            lives: Vec::new(),
        };
        for (row, entry) in entries.iter().enumerate() {
            let bearers = book.bearers.entry(&entry.id).or_default();
            let mut latest = bearers.iter().rev().take(MOST_COMPARED);
            let same = book.by_tag.get(entry.tag.as_str());
            let same = same.or_else(|| latest.find(|&&it| !naming.are_two(&entries[it], entry)));
            let animal = same.copied().unwrap_or(row);
            if animal == row {
                bearers.push(row);
            }
            if !entry.tag.is_empty() {
                book.by_tag.insert(&entry.tag, animal);
            }
            book.animals.push(animal);
        }
        if book.first_namesake().is_some() {
            let life = |entry: &Entry| [&entry.born, &entry.died].map(|date| Period::of(date));
            book.lives = entries.iter().map(life).collect();
        }
        book
    }

    fn first_namesake(&self) -> Option<usize> {
        self.bearers
            .values()
            .filter_map(|it| it.get(1))
            .min()
            .copied()
    }

    fn has_parents_by_tag(&self) -> bool {
        let mut parents = self.entries.iter().flat_map(Entry::parent_ids);
        parents.any(|id| self.by_tag.contains_key(id))
    }

    /// Each row's id. With namesakes it is the tag, or else the name, numbered if it is shared.
    fn ids(&self) -> Vec<CompactString> {
        let has_namesakes = self.first_namesake().is_some();
        let id_of = |&animal: &usize| {
            let Entry { id: name, tag, .. } = &self.entries[animal];
            let bearers = &self.bearers[name.as_str()];
            if has_namesakes && !tag.is_empty() && !self.bearers.contains_key(tag.as_str()) {
                return tag.clone();
            }
            if bearers.len() == 1 {
                return name.clone();
            }
            let number = bearers.partition_point(|&earlier| earlier <= animal);
            let mut id = format_compact!("{name}_{number}");
            // A parent may be written so, to say which. Only another animal's name or tag is in the way.
            while self.bearers.contains_key(id.as_str()) || self.by_tag.contains_key(id.as_str()) {
                id.push('_');
            }
            id
        };
        self.animals.iter().map(id_of).collect()
    }

    /// Each row's sex. What `M` means shows in the parents whose names are not shared.
    fn sexes(&self) -> Vec<Option<Sex>> {
        let mut sexes = Sexes::default();
        for (row, entry) in self.entries.iter().enumerate() {
            sexes.declare(
                row as u32,
                SexCode::parse(&entry.sex).unwrap_or(SexCode::Unknown),
            );
            for parent in &entry.parents {
                if let Some(&[only]) = self.bearers.get(parent.id.as_str()).map(Vec::as_slice) {
                    sexes.imply(only as u32, parent.sex);
                }
            }
        }
        let mut people = vec![Person::default(); self.entries.len()];
        sexes.assign(&mut people, &mut Notes::default());
        people.into_iter().map(|person| person.sex).collect()
    }

    /// Whom a row's parent may be: none if it has no row, and two if the book does not say which.
    fn candidates(&self, parent: &Parent, row: usize, sexes: &[Option<Sex>]) -> Vec<usize> {
        let Some(bearers) = self.bearers.get(parent.id.as_str()) else {
            return Vec::from_iter(self.by_tag.get(parent.id.as_str()).copied());
        };
        if bearers.len() == 1 {
            return bearers.clone();
        }
        let [birth, _] = self.lives[row];
        let may_be = |&animal: &usize| {
            let [born, died] = self.lives[animal];
            let is_of_other_sex = sexes[animal].zip(parent.sex).is_some_and(|(a, b)| a != b);
            // A sire may have offspring long after his death.
            let was_gone = parent.sex == Some(Sex::Female) && died.is_before(birth);
            let is_older = born.most_until(birth) > 0;
            animal != self.animals[row] && is_older && !is_of_other_sex && !was_gone
        };
        bearers.iter().copied().filter(may_be).take(2).collect()
    }

    fn doubt(&self, parent: &Parent, animals: [usize; 2]) -> String {
        let [one, other] = animals.map(|animal| self.entries[animal].line);
        format!(
            "{} puede ser el animal de la línea {one} o el de la {other}, y ese progenitor queda \
             en blanco; escriba su identificador en vez de su nombre",
            quoted(&parent.id)
        )
    }
}
