//! Someone's ancestors or descendants.

use std::rc::Rc;

use compact_str::CompactString;
use serde::Serialize;

use super::card::Partner;
use super::fan::{self, MOST_PARTNERS_IN_FAN, MOST_RINGS, Wedge};
use super::figure::Figure;
use super::identify::find_person;
use super::messages::{FamilyError, FamilyNotice};
use super::numbers::number;
use super::privacy::{Privacy, Withheld};
use crate::answers::{Answer, Database, Result};
use crate::database::Snapshot;
use crate::family::{Branch, Chart, Couple, Direction, Graph, PersonId, Tie, branches};
use crate::store::{Store, StoredPerson, Union};

/// On paper or in a fan. So many take over a hundred sheets.
const MOST_CHARTED: usize = 5_000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ChartKind {
    /// A generation to a row, with each person once.
    Svg,
    Dot,
    /// A generation to a column, on sheets of A4.
    Pdf,
    FanSvg,
    FanPdf,
}

impl ChartKind {
    fn is_fan(self) -> bool {
        matches!(self, ChartKind::FanSvg | ChartKind::FanPdf)
    }
}

pub struct TreeQuery {
    pub person: String,
    pub direction: Direction,
    /// Beyond the person's own.
    pub generations: usize,
    pub with_partners: bool,
    pub chart: Option<ChartKind>,
    pub withheld: Withheld,
}

pub struct FamilyTree {
    pub root_name: CompactString,
    pub direction: Direction,
    /// Each before those that hang from it.
    pub entries: Vec<TreeEntry>,
    pub chart: Option<TreeChart>,
}

/// What each kind of chart takes, besides the entries.
pub enum TreeChart {
    Svg(Figure),
    Dot(Figure),
    Pdf,
    FanSvg(Vec<Wedge>),
    FanPdf(Vec<Wedge>),
}

#[derive(Default, Serialize)]
pub struct TreeEntry {
    #[serde(flatten)]
    pub who: StoredPerson,
    #[serde(rename = "generacion")]
    pub depth: usize,
    /// The id of the entry that it hangs from.
    #[serde(rename = "desde")]
    pub above: Option<CompactString>,
    #[serde(rename = "adopcion")]
    pub is_adoptive: bool,
    /// The person's own branches are at another entry.
    #[serde(rename = "repetida")]
    pub is_repeat: bool,
    /// Empty unless they were asked for. An ancestor's lack the one who is beside them in the tree.
    #[serde(rename = "parejas")]
    pub partners: Vec<Partner>,
    /// Sosa's for an ancestor, and d'Aboville's for a descendant.
    #[serde(rename = "numero")]
    pub number: Option<String>,
    /// Of a descendant: the other parent's place among the partners of the entry that it hangs from.
    #[serde(skip)]
    pub other_parent: Option<usize>,
    /// Of those that hang from the same entry.
    #[serde(skip)]
    pub is_last: bool,
}

pub fn tree(database: &Database, query: &TreeQuery) -> Result<Answer<FamilyTree>> {
    let mut snapshot = database.read()?;
    let root = find_person(&mut snapshot, &query.person, None)?;
    let store = Rc::clone(&snapshot.store);
    let privacy = Privacy::load(&store, query.withheld)?;
    let graph = privacy.graph(store.graph_of_links()?);
    let tree = tree_of(&mut snapshot, &privacy, &graph, &root, query)?;
    privacy.report(&mut snapshot);
    Ok(snapshot.answer(tree))
}

/// For a root that has been found already. `graph` must come of [`Privacy::graph`].
pub(super) fn tree_of(
    snapshot: &mut Snapshot,
    privacy: &Privacy,
    graph: &Graph,
    root: &StoredPerson,
    query: &TreeQuery,
) -> Result<FamilyTree> {
    let mut branches = branches(graph, root.id, query.direction, query.generations);
    if query.chart.is_some_and(ChartKind::is_fan) && branches.iter().any(|it| it.depth > MOST_RINGS)
    {
        branches.retain(|branch| branch.depth <= MOST_RINGS);
        snapshot.note(FamilyNotice::FanCut { most: MOST_RINGS }.into());
    }
    let has_limit = query
        .chart
        .is_some_and(|kind| kind == ChartKind::Pdf || kind.is_fan());
    if has_limit && branches.len() > MOST_CHARTED {
        let people = branches.len();
        return Err(FamilyError::ChartTooLarge {
            people,
            most: MOST_CHARTED,
        }
        .into());
    }
    let mut entries = entries(privacy, graph, query, branches)?;
    number(&mut entries, query.direction);
    let is_crowded = |entry: &TreeEntry| {
        let has_partners_drawn = query.direction == Direction::Descendants || entry.depth == 0;
        has_partners_drawn && entry.partners.len() > MOST_PARTNERS_IN_FAN
    };
    if query.chart.is_some_and(ChartKind::is_fan) && entries.iter().any(is_crowded) {
        let most = MOST_PARTNERS_IN_FAN;
        snapshot.note(FamilyNotice::PartnersCut { most }.into());
    }
    let chart = query
        .chart
        .map(|kind| chart(privacy.archive.store, graph, query, &entries, kind));
    let mut tree = FamilyTree {
        root_name: root.person.name.clone(),
        direction: query.direction,
        chart: chart.transpose()?,
        entries,
    };
    privacy.hide_in_tree(&mut tree);
    Ok(tree)
}

fn entries(
    privacy: &Privacy,
    graph: &Graph,
    query: &TreeQuery,
    branches: Vec<Branch>,
) -> Result<Vec<TreeEntry>> {
    let store = privacy.archive.store;
    let mut entries: Vec<TreeEntry> = Vec::new();
    // The place of the latest entry at each depth, which is the one that the next hangs from.
    let mut latest: Vec<usize> = Vec::new();
    for branch in branches {
        latest.truncate(branch.depth);
        let above = latest.last().map(|&place| &entries[place]);
        let mut partners = Vec::new();
        if query.with_partners && !branch.is_repeat {
            for union in unions(privacy, graph, query.direction, &branch)? {
                partners.push(Partner::load(store, &union)?);
            }
        }
        let is_parent = |partner: &Partner| graph.edge(partner.who.id, branch.person).is_some();
        let entry = TreeEntry {
            who: store.person(branch.person)?,
            depth: branch.depth,
            above: above.map(|above| above.who.person.xref.clone()),
            is_adoptive: branch.edge.is_some_and(|edge| edge.adoptive),
            is_repeat: branch.is_repeat,
            partners,
            number: None,
            other_parent: above.and_then(|above| above.partners.iter().position(is_parent)),
            is_last: branch.is_last,
        };
        latest.push(entries.len());
        entries.push(entry);
    }
    Ok(entries)
}

/// A table makes no couples, so among descendants whoever shares a child counts as a partner.
fn unions(
    privacy: &Privacy,
    graph: &Graph,
    direction: Direction,
    branch: &Branch,
) -> Result<Vec<Union>> {
    let person = branch.person;
    let mut unions = privacy.unions(person)?;
    match (direction, branch.edge) {
        (Direction::Ancestors, None) => {}
        (Direction::Ancestors, Some(edge)) => {
            unions.retain(|union| graph.edge(union.partner, edge.child).is_none());
        }
        (Direction::Descendants, _) => {
            let mut listed: foldhash::HashSet<_> = unions.iter().map(|it| it.partner).collect();
            let children = graph.birth_children(person);
            for partner in children.flat_map(|child| graph.birth_parents(child)) {
                if partner != person && listed.insert(partner) {
                    unions.push(Union {
                        partner,
                        ..Union::default()
                    });
                }
            }
        }
    }
    Ok(unions)
}

fn chart(
    store: &Store,
    graph: &Graph,
    query: &TreeQuery,
    entries: &[TreeEntry],
    kind: ChartKind,
) -> Result<TreeChart> {
    let figure = || {
        let mut people: Vec<PersonId> = entries.iter().map(|entry| entry.who.id).collect();
        let mut couples = Vec::new();
        for entry in entries {
            for partner in &entry.partners {
                people.push(partner.who.id);
                couples.push(Couple {
                    partners: [entry.who.id, partner.who.id],
                    tie: Tie::of_partners(partner.is_married),
                });
            }
        }
        Figure::load(
            store,
            Chart::new(graph, people, &couples, query.direction),
            1,
        )
    };
    let wedges = || match query.direction {
        Direction::Ancestors => {
            fan::of_ancestors(store, graph, &entries[0], query.generations.min(MOST_RINGS))
        }
        Direction::Descendants => Ok(fan::of_descendants(entries)),
    };
    Ok(match kind {
        ChartKind::Svg => TreeChart::Svg(figure()?),
        ChartKind::Dot => TreeChart::Dot(figure()?),
        ChartKind::Pdf => TreeChart::Pdf,
        ChartKind::FanSvg => TreeChart::FanSvg(wedges()?),
        ChartKind::FanPdf => TreeChart::FanPdf(wedges()?),
    })
}
