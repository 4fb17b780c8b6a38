//! What one file says about a family.

use compact_str::CompactString;

use super::graph::Edge;
use super::name_list::NameList;
use super::person::Person;
use super::siblings::Sibling;

/// From the closest tie to the loosest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum LinkKind {
    Birth,
    Adoption,
    Foster,
    Step,
    /// Guardianship, a sealing, a disproven birth and the like.
    Other,
}

impl LinkKind {
    const ALL: [LinkKind; 5] = [
        LinkKind::Birth,
        LinkKind::Adoption,
        LinkKind::Foster,
        LinkKind::Step,
        LinkKind::Other,
    ];

    /// As in the database.
    pub fn as_str(self) -> &'static str {
        match self {
            LinkKind::Birth => "birth",
            LinkKind::Adoption => "adoption",
            LinkKind::Foster => "foster",
            LinkKind::Step => "step",
            LinkKind::Other => "other",
        }
    }

    pub fn parse(name: &str) -> Option<LinkKind> {
        LinkKind::ALL.into_iter().find(|kind| kind.as_str() == name)
    }

    pub fn counts_for_degree(self) -> bool {
        matches!(self, LinkKind::Birth | LinkKind::Adoption)
    }
}

/// In a [`Tree`], people are given by their place in its `people`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Link {
    pub parent: u32,
    pub child: u32,
    pub kind: LinkKind,
    /// The parent is both father and mother, as a plant can be.
    pub selfed: bool,
    pub line: u32,
}

impl Link {
    pub fn new(parent: u32, child: u32, kind: LinkKind, line: u64) -> Link {
        Link {
            parent,
            child,
            kind,
            selfed: false,
            line: u32::try_from(line).unwrap_or(u32::MAX),
        }
    }

    /// For a link that counts for the degree.
    pub fn edge(&self) -> Edge {
        Edge {
            parent: self.parent,
            child: self.child,
            adoptive: self.kind == LinkKind::Adoption,
            selfed: self.selfed,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Marriage {
    pub spouses: [u32; 2],
    pub date: CompactString,
    pub place: Box<str>,
    pub divorced: bool,
    /// `false` if the file says that they never married.
    pub married: bool,
}

/// A file's people, by what makes two mentions the same person.
#[derive(Debug, PartialEq, Eq)]
pub enum People {
    /// The same name, in any file that goes by names.
    ByName(NameList),
    /// The same id, within one file.
    ByFileId(Vec<Person>),
}

impl People {
    pub fn len(&self) -> usize {
        match self {
            People::ByName(names) => names.len(),
            People::ByFileId(people) => people.len(),
        }
    }
}

#[derive(Debug, PartialEq, Eq)]
pub struct Tree {
    pub people: People,
    /// In the order of the file, which decides the link that a cycle loses.
    pub links: Vec<Link>,
    pub marriages: Vec<Marriage>,
    /// Those whom a pedigree names only as a parent, ascending.
    pub unlisted: Vec<u32>,
    /// By family, and then by person.
    pub siblings: Vec<Sibling>,
}

impl Tree {
    pub fn new(people: People) -> Tree {
        Tree {
            people,
            links: Vec::new(),
            marriages: Vec::new(),
            unlisted: Vec::new(),
            siblings: Vec::new(),
        }
    }

    pub fn goes_by_name(&self) -> bool {
        matches!(self.people, People::ByName(_))
    }
}
