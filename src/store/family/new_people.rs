//! Numbering the people of new trees, after all those who are stored.

use compact_str::CompactString;
use foldhash::HashMap;

use super::numbering::{RowId, Run};
use crate::family::{Graph, Link, Marriage, NameList, People, Person, PersonId, Sibling, Tree};
use crate::store::bulk::row;
use crate::store::{Error, Result, SourceId, Store};

/// A tree whose links and marriages name people by their ids.
pub(super) struct NumberedTree {
    pub source: SourceId,
    pub people: People,
    /// One for each of `people`.
    pub ids: Vec<PersonId>,
    /// Those with a higher id are first named by this tree.
    last_known: PersonId,
    pub links: Vec<Link>,
    pub marriages: Vec<Marriage>,
    pub siblings: Vec<Sibling>,
}

/// Someone who is not stored yet.
pub(super) struct NewPerson<'a> {
    pub id: PersonId,
    pub name: &'a str,
    pub xref: &'a str,
    /// `None` for someone who is only a name.
    pub details: Option<&'a Person>,
}

impl<'a> NewPerson<'a> {
    pub fn other_names(&self) -> &'a [CompactString] {
        self.details.map_or(&[], Person::other_names)
    }
}

impl NumberedTree {
    fn new(source: SourceId, mut tree: Tree, ids: Vec<PersonId>, last_known: PersonId) -> Self {
        for link in &mut tree.links {
            link.parent = ids[link.parent as usize];
            link.child = ids[link.child as usize];
        }
        for marriage in &mut tree.marriages {
            marriage.spouses = marriage.spouses.map(|place| ids[place as usize]);
        }
        for sibling in &mut tree.siblings {
            sibling.person = ids[sibling.person as usize];
        }
        NumberedTree {
            source,
            people: tree.people,
            ids,
            last_known,
            links: tree.links,
            marriages: tree.marriages,
            siblings: tree.siblings,
        }
    }

    /// Links that are already stored, and are to be checked again.
    pub fn of_links(source: SourceId, links: Vec<Link>) -> NumberedTree {
        let nobody = Tree::new(People::ByFileId(Vec::new()));
        NumberedTree {
            links,
            ..NumberedTree::new(source, nobody, Vec::new(), 0)
        }
    }

    /// Frees their memory, once they are stored.
    pub fn forget_people(&mut self) {
        self.people = People::ByFileId(Vec::new());
        self.ids = Vec::new();
    }

    pub fn new_people(&self) -> impl Iterator<Item = NewPerson<'_>> {
        let ids = self.ids.iter().copied().enumerate();
        ids.filter(|&(_, id)| id > self.last_known)
            .map(|(place, id)| match &self.people {
                People::ByName(names) => NewPerson {
                    id,
                    name: &names[place],
                    xref: &names[place],
                    details: None,
                },
                People::ByFileId(people) => NewPerson {
                    id,
                    name: &people[place].name,
                    xref: &people[place].xref,
                    details: Some(&people[place]),
                },
            })
    }
}

/// Hands out ids. In trees that go by names, a name that is already known keeps its id.
struct Numberer<'a> {
    store: &'a Store,
    last: PersonId,
    has_stored_names: bool,
    /// Those that earlier trees of this import gave.
    new_names: HashMap<String, PersonId>,
}

impl Numberer<'_> {
    fn next_id(&mut self) -> PersonId {
        self.last += 1;
        self.last
    }

    fn known_id(&self, name: &str) -> Result<Option<PersonId>> {
        let new = self.new_names.get(name).copied();
        if new.is_some() || !self.has_stored_names {
            return Ok(new);
        }
        self.store.person_going_by(name)
    }

    fn ids_of(&mut self, names: &NameList) -> Result<Vec<PersonId>> {
        let mut ids = Vec::with_capacity(names.len());
        for name in names.iter() {
            ids.push(self.known_id(name)?.unwrap_or_else(|| self.next_id()));
        }
        Ok(ids)
    }
}

impl Store {
    pub(super) fn number(&self, trees: Vec<(SourceId, Tree)>) -> Result<Vec<NumberedTree>> {
        let mut numberer = Numberer {
            store: self,
            last: self.numbering()?.last(),
            has_stored_names: self.exists("SELECT 1 FROM mentions", [])?,
            new_names: HashMap::default(),
        };
        let added: usize = trees.iter().map(|(_, tree)| tree.people.len()).sum();
        let most = Graph::MOST_PEOPLE;
        if numberer.last as usize + added >= most as usize {
            return Err(Error::TooManyPeople { most });
        }

        let last_by_name = trees.iter().rposition(|(_, tree)| tree.goes_by_name());
        let mut numbered = Vec::new();
        let mut runs = Vec::new();
        let mut last_row: RowId = self.value("SELECT max(id) FROM people", [])?.unwrap_or(0);
        for (index, (source, tree)) in trees.into_iter().enumerate() {
            let last_known = numberer.last;
            let unlisted = tree
                .unlisted
                .iter()
                .map(|&place| row![last_row + 1 + RowId::from(place)]);
            self.insert_all("INSERT OR REPLACE INTO unlisted_parents {rows}", unlisted)?;
            let ids = match &tree.people {
                People::ByName(names) => numberer.ids_of(names)?,
                People::ByFileId(people) => people.iter().map(|_| numberer.next_id()).collect(),
            };
            // Remembering names takes much memory, and serves only the trees that follow.
            if let People::ByName(names) = &tree.people
                && Some(index) != last_by_name
            {
                let names = names.iter().map(String::from);
                numberer.new_names.extend(names.zip(ids.iter().copied()));
            }
            numbered.push(NumberedTree::new(source, tree, ids, last_known));
            let run = Run {
                first: last_known + 1,
                first_row: last_row + 1,
                people: numberer.last - last_known,
                source,
            };
            last_row = run.last_row();
            runs.push(run);
        }
        self.add_runs(&runs)?;
        Ok(numbered)
    }
}
