//! Where each box of a chart goes across its row, so that none overlap and few lines cross.

use crate::algo::merge_sort_by;
use crate::kinship::Chart;

const GAP: f64 = 18.0;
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

pub fn arrange(chart: &Chart, box_widths: &[f64]) -> Layout {
    let mut rows = chart.rows.clone();
    let mut routes = Vec::new();
    for edge in &chart.edges {
        let (parent, child, first) = (edge.parent as usize, edge.child as usize, rows.len());
        if first < box_widths.len() + MOST_WAYPOINTS {
            rows.extend(rows[parent] + 1..rows[child]);
        }
        routes.push(
            [parent]
                .into_iter()
                .chain(first..rows.len())
                .chain([child])
                .collect::<Vec<_>>(),
        );
    }
    let mut widths = box_widths.to_vec();
    widths.resize(rows.len(), 0.0);
    // Each node's neighbours in the row above, and in the row below.
    let mut neighbours = vec![[Vec::new(), Vec::new()]; rows.len()];
    for pair in routes.iter().flat_map(|route| route.windows(2)) {
        neighbours[pair[1]][0].push(pair[0]);
        neighbours[pair[0]][1].push(pair[1]);
    }

    let mut members = vec![Vec::new(); rows.iter().max().map_or(0, |last| last + 1)];
    for node in walk(&neighbours, &chart.marriages) {
        members[rows[node]].push(node);
    }
    let mut x = vec![0.0; rows.len()];
    for row in &members {
        spread(row.iter().map(|&node| (node, 0.0)), &widths, &mut x);
    }
    for sweep in 0..2 * SWEEPS {
        let side = sweep % 2;
        for step in 0..members.len() {
            let index = if side == 0 {
                step
            } else {
                members.len() - 1 - step
            };
            let wish = |&node: &usize| {
                let near = &neighbours[node][side];
                let mean = near.iter().map(|&other| x[other]).sum::<f64>() / near.len() as f64;
                (node, if near.is_empty() { x[node] } else { mean })
            };
            let wishes = merge_sort_by(members[index].iter().map(wish).collect(), |a, b| {
                a.1.total_cmp(&b.1)
            });
            members[index] = wishes.iter().map(|&(node, _)| node).collect();
            spread(wishes, &widths, &mut x);
        }
    }

    let edges = || {
        x.iter()
            .zip(&widths)
            .flat_map(|(x, width)| [x - width / 2.0, x + width / 2.0])
    };
    let (left, right) = (
        edges().fold(f64::MAX, f64::min),
        edges().fold(f64::MIN, f64::max),
    );
    Layout {
        x: x.iter().map(|x| x - left).collect(),
        rows,
        routes,
        width: right - left,
    }
}

/// Depth first, which leaves a plain tree with no crossings.
fn walk(neighbours: &[[Vec<usize>; 2]], marriages: &[[u32; 2]]) -> Vec<usize> {
    let (mut order, mut seen) = (Vec::new(), vec![false; neighbours.len()]);
    let mut stack: Vec<usize> = (0..neighbours.len()).rev().collect();
    while let Some(node) = stack.pop() {
        if !std::mem::replace(&mut seen[node], true) {
            order.push(node);
            stack.extend(
                marriages
                    .iter()
                    .filter(|couple| couple.contains(&(node as u32)))
                    .flatten()
                    .map(|&one| one as usize),
            );
            stack.extend(neighbours[node].iter().flatten().rev());
        }
    }
    order
}

/// Puts a row's nodes as near their wishes as they can be in that order without touching.
fn spread(wishes: impl IntoIterator<Item = (usize, f64)>, widths: &[f64], x: &mut [f64]) {
    // Nodes that push against each other move as one cluster: the sum of their wished shifts, and their count.
    let mut clusters: Vec<(f64, usize)> = Vec::new();
    let (mut packed, mut cursor) = (Vec::new(), 0.0);
    for (node, wish) in wishes {
        let middle = cursor + widths[node] / 2.0;
        cursor += widths[node] + GAP;
        packed.push((node, middle));
        let mut cluster = (wish - middle, 1);
        while let Some(before) =
            clusters.pop_if(|before| before.0 / before.1 as f64 > cluster.0 / cluster.1 as f64)
        {
            cluster = (before.0 + cluster.0, before.1 + cluster.1);
        }
        clusters.push(cluster);
    }
    let shifts = clusters
        .into_iter()
        .flat_map(|(sum, count)| std::iter::repeat_n(sum / count as f64, count));
    for ((node, middle), shift) in packed.into_iter().zip(shifts) {
        x[node] = middle + shift;
    }
}
