//! A family book: someone's ancestors or descendants, each with all that may be told of them.

mod cast;
mod households;

use std::rc::Rc;

use foldhash::{HashMap, HashSet};

use self::cast::Cast;
pub use self::cast::Character;
pub use self::households::{BookFamily, BookRelative};
use super::Wedge;
use super::facts::Facts;
use super::identify::find_person;
use super::messages::{FamilyError, FamilyNotice};
use super::privacy::{Privacy, Withheld};
use super::tree::{ChartKind, TreeChart, TreeEntry, TreeQuery, tree_of};
use crate::algo::{breadth_first, merge_sort_by_key};
use crate::answers::{Answer, Database, Result};
use crate::database::Snapshot;
use crate::family::{Direction, Graph, PersonId};
use crate::store::StoredPerson;

/// So many take over a thousand pages.
pub const MOST_IN_BOOK: usize = 10_000;
/// Each generation makes the numbers longer.
const MOST_GENERATIONS: usize = 100;
/// The chart must stay readable on one page.
const MOST_CHARTED: usize = 64;
const MOST_RINGS: usize = 5;

pub struct BookQuery {
    pub person: String,
    pub direction: Direction,
    /// Beyond the person's own. All of them, if it is `None`.
    pub generations: Option<usize>,
    pub withheld: Withheld,
}

pub struct BookPlan {
    pub root: StoredPerson,
    pub people: usize,
}

pub struct Book {
    pub root: PersonId,
    pub direction: Direction,
    /// By generation, and then by number. The first is the root's.
    pub entries: Vec<BookEntry>,
    /// Everyone who is mentioned.
    pub cast: HashMap<PersonId, Character>,
    pub chart: Vec<Wedge>,
}

pub struct BookEntry {
    pub life: Life,
    pub generation: usize,
    /// Those of the other lines that reach the same person.
    pub other_numbers: Vec<String>,
    pub families: Vec<BookFamily>,
}

pub struct Life {
    pub person: PersonId,
    pub parents: Vec<BookRelative>,
    pub facts: Facts,
}

/// One book, while it is put together.
struct Author<'a> {
    privacy: &'a Privacy<'a>,
    graph: &'a Graph,
    direction: Direction,
    cast: Cast<'a>,
    /// The couples that an entry has told of, and the partners whose lives it has.
    told_couples: HashSet<[PersonId; 2]>,
    told_lives: HashSet<PersonId>,
}

pub fn book(database: &Database, query: &BookQuery) -> Result<Answer<Book>> {
    let mut snapshot = database.read()?;
    let root = find_person(&mut snapshot, &query.person, None)?;
    let store = Rc::clone(&snapshot.store);
    let privacy = Privacy::load(&store, query.withheld)?;
    let graph = privacy.graph(store.graph_of_links()?);
    let (generations, _) = extent(&mut snapshot, &graph, root.id, query)?;
    let mut tree = |generations, chart| {
        let query = TreeQuery {
            person: String::new(),
            direction: query.direction,
            generations,
            with_partners: false,
            chart,
            withheld: query.withheld,
        };
        tree_of(&mut snapshot, &privacy, &graph, &root, &query)
    };
    let numbered = tree(generations, None)?.entries;
    let chart = match tree(rings(&numbered), Some(ChartKind::FanPdf))?.chart {
        Some(TreeChart::FanPdf(wedges)) => wedges,
        _ => Vec::new(),
    };

    let mut author = Author {
        privacy: &privacy,
        graph: &graph,
        direction: query.direction,
        cast: Cast::new(&privacy),
        told_couples: HashSet::default(),
        told_lives: HashSet::default(),
    };
    let entries = author.entries(numbered, database)?;
    privacy.report(&mut snapshot);
    Ok(snapshot.answer(Book {
        root: root.id,
        direction: query.direction,
        entries,
        cast: author.cast.characters,
        chart,
    }))
}

/// What [`book`] would hold, at a small part of its cost.
pub fn book_plan(database: &Database, query: &BookQuery) -> Result<Answer<BookPlan>> {
    let mut snapshot = database.read()?;
    let root = find_person(&mut snapshot, &query.person, None)?;
    let graph = snapshot.store.graph_of_links()?;
    let graph = match query.withheld {
        Withheld::Nothing => graph,
        _ => Privacy::load(&snapshot.store, Withheld::Restricted)?.graph(graph),
    };
    let (_, people) = extent(&mut snapshot, &graph, root.id, query)?;
    Ok(snapshot.answer(BookPlan { root, people }))
}

/// How many generations and people the book will have. One that would be too large is refused before
/// anyone is read.
fn extent(
    snapshot: &mut Snapshot,
    graph: &Graph,
    root: PersonId,
    query: &BookQuery,
) -> Result<(usize, usize)> {
    let reached = breadth_first(root, |person, next| match query.direction {
        Direction::Ancestors => next.extend(graph.parents(person)),
        Direction::Descendants => next.extend(graph.children(person)),
    });
    let asked = query.generations.unwrap_or(usize::MAX);
    let generations = asked.min(MOST_GENERATIONS);
    let people = reached.partition_point(|&(_, depth)| depth <= generations);
    if people > MOST_IN_BOOK {
        let fitting = reached[MOST_IN_BOOK].1 - 1;
        return Err(FamilyError::BookTooLarge { people, fitting }.into());
    }
    if asked > generations && people < reached.len() {
        let most = MOST_GENERATIONS;
        snapshot.note(FamilyNotice::BookCut { most }.into());
    }
    Ok((generations, people))
}

/// As many generations as fit in the chart.
fn rings(entries: &[TreeEntry]) -> usize {
    let within = |rings| entries.iter().filter(|it| it.depth <= rings).count();
    let deepest = entries.iter().map(|it| it.depth).max().unwrap_or(0);
    let mut fitting = (0..=deepest.min(MOST_RINGS)).filter(|&rings| within(rings) <= MOST_CHARTED);
    fitting.next_back().unwrap_or(0)
}

impl Author<'_> {
    fn entries(&mut self, tree: Vec<TreeEntry>, database: &Database) -> Result<Vec<BookEntry>> {
        let in_order = merge_sort_by_key(tree, |it| (it.depth, number_order(it)));
        let mut numbers: HashMap<PersonId, Vec<String>> = HashMap::default();
        let mut people = Vec::new();
        for entry in in_order {
            if !entry.is_repeat {
                people.push((entry.who.id, entry.depth));
                self.cast
                    .add(entry.who.id)?
                    .number
                    .clone_from(&entry.number);
                self.told_lives.insert(entry.who.id);
            } else if let Some(number) = entry.number {
                numbers.entry(entry.who.id).or_default().push(number);
            }
        }
        let mut entries = Vec::new();
        for (person, generation) in people {
            database.progress.go_on()?;
            entries.push(BookEntry {
                life: self.life(person)?,
                generation,
                other_numbers: numbers.remove(&person).unwrap_or_default(),
                families: self.families(person)?,
            });
        }
        Ok(entries)
    }

    fn life(&mut self, person: PersonId) -> Result<Life> {
        Ok(Life {
            person,
            parents: self.parents(person)?,
            facts: self.privacy.facts(person)?,
        })
    }
}

/// `1.10` follows `1.9`, and whoever has no number goes last.
fn number_order(entry: &TreeEntry) -> (bool, Vec<(usize, String)>) {
    let parts = entry.number.iter().flat_map(|number| number.split('.'));
    let parts = parts.map(|part| (part.len(), part.to_owned()));
    (entry.number.is_none(), parts.collect())
}
