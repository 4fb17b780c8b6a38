//! Joining a pedigree's rows into a tree.

use std::ops::Range;

use foldhash::HashSet;

use super::entry::Entry;
use super::sexes::Sexes;
use crate::family::{KeptColumns, Link, People, Person, Tree};
use crate::formats::Result;
use crate::formats::named_tree::NamedTree;
use crate::formats::notes::Notes;
use crate::formats::table::{SexCode, may_mean_nobody};
use crate::text::quoted;

#[derive(Default)]
pub struct Herd {
    tree: NamedTree,
    people: Vec<Person>,
    /// Each person's own row, once it has been read.
    rows: Vec<Option<OwnRow>>,
    sexes: Sexes,
    /// The rows that are totals unless their animal turns up as a parent.
    maybe_totals: Vec<Entry>,
}

#[derive(Clone)]
struct OwnRow {
    line: u64,
    /// The links that it gave, among the tree's.
    links: Range<usize>,
}

impl Herd {
    pub fn add(&mut self, entry: Entry, notes: &mut Notes) -> Result<()> {
        if entry.may_be_totals {
            self.maybe_totals.push(entry);
            return Ok(());
        }
        let child = self.person(&entry.id);
        if let Some(earlier) = self.rows[child as usize].clone() {
            return self.add_again(&entry, &earlier, notes);
        }
        let first_link = self.tree.links.len();
        self.link(child, &entry);
        self.rows[child as usize] = Some(OwnRow {
            line: entry.line,
            links: first_link..self.tree.links.len(),
        });
        self.describe(child, entry, notes);
        Ok(())
    }

    pub fn finish(mut self, notes: &mut Notes) -> Result<Tree> {
        for mut entry in std::mem::take(&mut self.maybe_totals) {
            if self.tree.find(&entry.id).is_some() {
                entry.may_be_totals = false;
                self.add(entry, notes)?;
            } else {
                let reason = format!("{} parece una fila de totales; quítela", quoted(&entry.id));
                notes.reject(entry.line, reason)?;
            }
        }
        let nobodies = self.unlink_nobodies(notes);
        for warning in self.selfing().into_iter().chain(self.doubtful_parent()) {
            notes.warn(warning);
        }
        std::mem::take(&mut self.sexes).assign(&mut self.people, notes);
        if !nobodies.is_empty() {
            self.remove(&nobodies);
        }
        let mut tree = self.tree.finish(notes, |_| People::ByFileId(self.people));
        let places = (0..).zip(&self.rows);
        tree.unlisted
            .extend(places.filter_map(|(place, row)| row.is_none().then_some(place)));
        Ok(tree)
    }

    /// Finds the parents with no row that stand for nobody, in order, and drops their links.
    fn unlink_nobodies(&mut self, notes: &mut Notes) -> Vec<u32> {
        // Where there are males and females, nobody is both parents at once.
        let selfings = self.tree.links.iter().filter(|link| link.selfed);
        let impossible = selfings.filter(|_| self.sexes.are_declared());
        let impossible: HashSet<u32> = impossible.map(|link| link.parent).collect();
        let is_nobody = |&place: &u32| {
            let name = &self.tree.names[place as usize];
            self.rows[place as usize].is_none()
                && !name.contains(char::is_numeric)
                && (impossible.contains(&place) || may_mean_nobody(name))
        };
        let nobodies: Vec<u32> = (0..self.rows.len() as u32).filter(is_nobody).collect();
        if let Some(&first) = nobodies.first() {
            notes.warn(format!(
                "{} no tiene fila propia, y se toma por un progenitor desconocido; \
                 si es un individuo, déle su fila",
                quoted(&self.tree.names[first as usize])
            ));
            let is_real = |link: &Link| nobodies.binary_search(&link.parent).is_err();
            self.tree.links.retain(is_real);
        }
        nobodies
    }

    /// Takes out some people who have no links, given in order, and moves up the rest.
    fn remove(&mut self, removed: &[u32]) {
        let is_kept = |place: u32| removed.binary_search(&place).is_err();
        let mut places = 0..;
        self.people.retain(|_| places.next().is_some_and(is_kept));
        let mut places = 0..;
        self.rows.retain(|_| places.next().is_some_and(is_kept));
        for link in &mut self.tree.links {
            for place in [&mut link.parent, &mut link.child] {
                *place -= removed.partition_point(|earlier| earlier < place) as u32;
            }
        }
    }

    fn selfing(&self) -> Option<String> {
        let link = self.tree.links.iter().find(|link| link.selfed)?;
        let [parent, child] = [link.parent, link.child].map(|it| &self.tree.names[it as usize]);
        Some(format!(
            "línea {}: {} es padre y madre de {}; cuenta como autofecundación",
            link.line,
            quoted(parent),
            quoted(child)
        ))
    }

    /// In a book that gives most parents a row, a word that has none and recurs may mean "unknown".
    fn doubtful_parent(&self) -> Option<String> {
        let mut children = vec![0u32; self.rows.len()];
        for link in &self.tree.links {
            children[link.parent as usize] += 1;
        }
        let parents = (0..children.len()).filter(|&place| children[place] > 0);
        let (listed, unlisted): (Vec<_>, Vec<_>) = parents.partition(|&it| self.rows[it].is_some());
        let is_word = |&&place: &&usize| !self.tree.names[place].contains(char::is_numeric);
        let &busiest = unlisted
            .iter()
            .filter(is_word)
            .max_by_key(|&&it| children[it])?;
        (listed.len() > unlisted.len() && children[busiest] > 1).then(|| {
            format!(
                "{} no tiene fila propia, y cuenta como progenitor de {}; \
                 si quiere decir «desconocido», deje esas celdas en blanco",
                quoted(&self.tree.names[busiest]),
                children[busiest]
            )
        })
    }

    fn person(&mut self, id: &str) -> u32 {
        let place = self.tree.person(id);
        if place as usize == self.people.len() {
            self.people.push(Person::named(id));
            self.rows.push(None);
        }
        place
    }

    /// A second row may repeat the first, or give parents of another kind.
    fn add_again(&mut self, entry: &Entry, earlier: &OwnRow, notes: &mut Notes) -> Result<()> {
        let links = &self.tree.links[earlier.links.clone()];
        let id = quoted(&entry.id);
        let line = earlier.line;
        if links.first().is_some_and(|link| link.kind != entry.kind) {
            let child = self.person(&entry.id);
            self.link(child, entry);
            return Ok(());
        }
        let mut parents: Vec<&str> = entry.parent_ids().collect();
        parents.dedup();
        let earlier_parents = links
            .iter()
            .map(|link| &self.tree.names[link.parent as usize]);
        if earlier_parents.eq(parents) {
            notes.mend(
                entry.line,
                format!("{id} ya figura en la línea {line}; cuenta una vez"),
            );
            let place = self.person(&entry.id);
            self.keep_columns(place, entry.columns.clone());
            return Ok(());
        }
        let reason =
            format!("{id} ya figura en la línea {line} con otros padres; deje una sola fila");
        notes.reject(entry.line, reason)
    }

    fn link(&mut self, child: u32, entry: &Entry) {
        let selfed = entry.is_selfed();
        for parent in &entry.parents {
            let place = self.person(&parent.id);
            self.tree.link(Link {
                selfed,
                ..Link::new(place, child, entry.kind, entry.line)
            });
            self.sexes.imply(place, parent.sex);
        }
    }

    fn describe(&mut self, place: u32, entry: Entry, notes: &mut Notes) {
        match SexCode::parse(&entry.sex) {
            Some(code) => self.sexes.declare(place, code),
            None => {
                let sex = quoted(&entry.sex);
                notes.mend(
                    entry.line,
                    format!("{sex} no es un sexo conocido, y se deja en blanco"),
                );
            }
        }
        let person = &mut self.people[place as usize];
        if !entry.name.is_empty() {
            person.name = entry.name;
        }
        person.born = entry.born;
        person.died = entry.died;
        self.keep_columns(place, entry.columns);
    }

    /// Of an animal's two rows, the later is the newer.
    fn keep_columns(&mut self, place: u32, columns: KeptColumns) {
        if !columns.is_empty() {
            let details = self.people[place as usize].details.get_or_insert_default();
            details.columns.update(columns);
        }
    }
}
