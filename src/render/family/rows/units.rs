//! A chart's links, gathered into couples with their children.

use foldhash::HashMap;

use crate::family::{Chart, Couple};

/// Past so many, long lines go straight and may pass behind boxes.
const MOST_WAYPOINTS: usize = 200_000;

/// Some parents, and the children who have just those in the chart. A node is a person's box, or a
/// waypoint: the place where a line goes down through a row.
pub struct Unit {
    /// For each parent, their box and then a waypoint in each row down to the unit's.
    pub parents: Vec<Vec<usize>>,
    /// For each child, a waypoint in each row from the one below the unit's, and then their box.
    pub children: Vec<Vec<usize>>,
    /// That of its lowest parent.
    pub row: usize,
    pub is_adoptive: bool,
    /// What the parents are to each other, if the chart says.
    pub couple: Option<Couple>,
}

impl Unit {
    /// The parents' nodes in the unit's row.
    pub fn uppers(&self) -> impl Iterator<Item = usize> + Clone {
        self.parents.iter().map(|route| route[route.len() - 1])
    }

    /// The children's nodes in the next row.
    pub fn lowers(&self) -> impl Iterator<Item = usize> + Clone {
        self.children.iter().map(|route| route[0])
    }
}

/// `rows` has each person's, and gets those of the waypoints.
pub fn units(chart: &Chart, rows: &mut Vec<usize>) -> Vec<Unit> {
    let mut builder = Builder {
        most_nodes: rows.len() + MOST_WAYPOINTS,
        rows,
        units: Vec::new(),
        places: HashMap::default(),
    };
    for edges in chart.edges.chunk_by(|a, b| a.child == b.child) {
        for is_adoptive in [false, true] {
            let of_kind = edges.iter().filter(|edge| edge.adoptive == is_adoptive);
            let parents = Vec::from_iter(of_kind.map(|edge| edge.parent as usize));
            if !parents.is_empty() {
                let place = builder.unit_of(parents, is_adoptive);
                builder.add_child(place, edges[0].child as usize);
            }
        }
    }
    for &couple in &chart.couples {
        let mut partners = Vec::from(couple.partners.map(|it| it as usize));
        partners.sort_unstable();
        let has = |is_adoptive| {
            builder
                .places
                .contains_key(&(partners.clone(), is_adoptive))
        };
        let has_only_adopted = has(true) && !has(false);
        let place = builder.unit_of(partners, has_only_adopted);
        builder.units[place].couple = Some(couple);
    }
    builder.units
}

struct Builder<'a> {
    rows: &'a mut Vec<usize>,
    most_nodes: usize,
    units: Vec<Unit>,
    /// Of each unit, by its parents in order and by whether they adopted.
    places: HashMap<(Vec<usize>, bool), usize>,
}

impl Builder<'_> {
    fn unit_of(&mut self, mut parents: Vec<usize>, is_adoptive: bool) -> usize {
        parents.sort_unstable();
        let next = self.units.len();
        let key = (parents.clone(), is_adoptive);
        let place = *self.places.entry(key).or_insert(next);
        if place == next {
            let row = parents.iter().map(|&it| self.rows[it]).max().unwrap_or(0);
            let route = |parent| [vec![parent], self.waypoints(parent, row)].concat();
            let parents = parents.into_iter().map(route).collect();
            self.units.push(Unit {
                parents,
                children: Vec::new(),
                row,
                is_adoptive,
                couple: None,
            });
        }
        place
    }

    fn add_child(&mut self, place: usize, child: usize) {
        let mut route = self.nodes_in(self.units[place].row + 1..self.rows[child]);
        route.push(child);
        self.units[place].children.push(route);
    }

    /// From below a parent down to a row.
    fn waypoints(&mut self, parent: usize, row: usize) -> Vec<usize> {
        self.nodes_in(self.rows[parent] + 1..row + 1)
    }

    fn nodes_in(&mut self, rows: std::ops::Range<usize>) -> Vec<usize> {
        let first = self.rows.len();
        if first < self.most_nodes {
            self.rows.extend(rows);
        }
        (first..self.rows.len()).collect()
    }
}
