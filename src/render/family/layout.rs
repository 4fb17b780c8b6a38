//! Where each box of a chart goes across its row, so that none overlap and few lines cross.

use crate::algo::merge_sort_by;
use crate::family::{Chart, Couple};

const GAP: f64 = 18.0;
/// Passes down the rows and back up.
const SWEEPS: usize = 8;
/// Past so many, long lines go straight and may pass behind boxes.
const MOST_WAYPOINTS: usize = 200_000;

pub struct Layout {
    /// The middle of each person's box, and then of each waypoint.
    pub x: Vec<f64>,
    pub rows: Vec<usize>,
    /// For each edge: the parent, a waypoint in each row that it crosses, and the child.
    pub routes: Vec<Vec<usize>>,
    pub width: f64,
}

/// The nodes that a box or a waypoint is joined to.
#[derive(Clone, Default)]
struct Neighbours {
    above: Vec<usize>,
    below: Vec<usize>,
}

/// Where a node would go if nothing were in its way.
struct IdealPlace {
    node: usize,
    x: f64,
}

pub fn arrange(chart: &Chart, box_widths: &[f64]) -> Layout {
    let mut rows = chart.rows.clone();
    let routes = add_routes(chart, &mut rows);
    let mut widths = box_widths.to_vec();
    widths.resize(rows.len(), 0.0);
    let neighbours = neighbours(&routes, rows.len());

    let row_count = rows.iter().max().map_or(0, |last| last + 1);
    let mut members = vec![Vec::new(); row_count];
    for node in walk(&neighbours, &chart.couples) {
        members[rows[node]].push(node);
    }
    let mut x = vec![0.0; rows.len()];
    for row in &members {
        let centred = row.iter().map(|&node| IdealPlace { node, x: 0.0 });
        spread(centred, &widths, &mut x);
    }
    for _ in 0..SWEEPS {
        for row in &mut members {
            align(row, |node| &neighbours[node].above, &widths, &mut x);
        }
        for row in members.iter_mut().rev() {
            align(row, |node| &neighbours[node].below, &widths, &mut x);
        }
    }

    let width = move_to_left_edge(&mut x, &widths);
    Layout {
        x,
        rows,
        routes,
        width,
    }
}

/// Each edge's route. Its waypoints are new nodes, added to `rows`.
fn add_routes(chart: &Chart, rows: &mut Vec<usize>) -> Vec<Vec<usize>> {
    let most_nodes = rows.len() + MOST_WAYPOINTS;
    let mut routes = Vec::new();
    for edge in &chart.edges {
        let parent = edge.parent as usize;
        let child = edge.child as usize;
        let mut route = vec![parent];
        if rows.len() < most_nodes {
            for crossed in rows[parent] + 1..rows[child] {
                route.push(rows.len());
                rows.push(crossed);
            }
        }
        route.push(child);
        routes.push(route);
    }
    routes
}

fn neighbours(routes: &[Vec<usize>], nodes: usize) -> Vec<Neighbours> {
    let mut neighbours = vec![Neighbours::default(); nodes];
    for route in routes {
        for &[upper, lower] in route.array_windows() {
            neighbours[lower].above.push(upper);
            neighbours[upper].below.push(lower);
        }
    }
    neighbours
}

/// Depth first, which leaves a plain tree with no crossings.
fn walk(neighbours: &[Neighbours], couples: &[Couple]) -> Vec<usize> {
    let spouses = Couple::spouses(couples);
    let mut order = Vec::new();
    let mut seen = vec![false; neighbours.len()];
    let mut stack: Vec<usize> = (0..neighbours.len()).rev().collect();
    while let Some(node) = stack.pop() {
        if seen[node] {
            continue;
        }
        seen[node] = true;
        order.push(node);
        stack.extend(spouses.of(node as u32).map(|spouse| spouse as usize));
        stack.extend(neighbours[node].below.iter().rev());
        stack.extend(neighbours[node].above.iter().rev());
    }
    order
}

/// Reorders a row, and moves each of its nodes towards the mean of its anchors.
fn align<'a>(
    row: &mut Vec<usize>,
    anchors_of: impl Fn(usize) -> &'a [usize],
    widths: &[f64],
    x: &mut [f64],
) {
    let mut ideals = Vec::with_capacity(row.len());
    for &node in row.iter() {
        let ideal = mean_x(anchors_of(node), x).unwrap_or(x[node]);
        ideals.push(IdealPlace { node, x: ideal });
    }
    let ideals = merge_sort_by(ideals, |a, b| a.x.total_cmp(&b.x));
    *row = ideals.iter().map(|ideal| ideal.node).collect();
    spread(ideals, widths, x);
}

fn mean_x(nodes: &[usize], x: &[f64]) -> Option<f64> {
    if nodes.is_empty() {
        return None;
    }
    let sum: f64 = nodes.iter().map(|&node| x[node]).sum();
    Some(sum / nodes.len() as f64)
}

/// Nodes that push against each other, and so move as one.
struct Cluster {
    /// The sum of how far each wishes to move.
    ideal_shifts: f64,
    nodes: usize,
}

impl Cluster {
    fn shift(&self) -> f64 {
        self.ideal_shifts / self.nodes as f64
    }
}

/// Puts a row's nodes as near their wishes as they can be in that order without touching.
fn spread(ideals: impl IntoIterator<Item = IdealPlace>, widths: &[f64], x: &mut [f64]) {
    // The row is packed tight from 0, and then each cluster is shifted.
    let mut order = Vec::new();
    let mut clusters: Vec<Cluster> = Vec::new();
    let mut cursor = 0.0;
    for IdealPlace { node, x: ideal } in ideals {
        order.push(node);
        x[node] = cursor + widths[node] / 2.0;
        cursor += widths[node] + GAP;
        let mut cluster = Cluster {
            ideal_shifts: ideal - x[node],
            nodes: 1,
        };
        while let Some(before) = clusters.pop_if(|before| before.shift() > cluster.shift()) {
            cluster.ideal_shifts += before.ideal_shifts;
            cluster.nodes += before.nodes;
        }
        clusters.push(cluster);
    }
    let mut order = order.into_iter();
    for cluster in clusters {
        for node in order.by_ref().take(cluster.nodes) {
            x[node] += cluster.shift();
        }
    }
}

/// Makes the leftmost box start at 0, and returns the width of the whole.
fn move_to_left_edge(x: &mut [f64], widths: &[f64]) -> f64 {
    let mut left = f64::MAX;
    let mut right = f64::MIN;
    for (middle, width) in x.iter().zip(widths) {
        left = left.min(middle - width / 2.0);
        right = right.max(middle + width / 2.0);
    }
    for middle in x {
        *middle -= left;
    }
    right - left
}
