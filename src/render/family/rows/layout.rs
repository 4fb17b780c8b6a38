//! Where each box of a chart goes across its row, so that none overlap and few lines cross.

use std::cmp::Ordering;

use super::blocks::blocks;
use super::units::{Unit, units};
use crate::algo::merge_sort_by;
use crate::family::Chart;

pub const GAP: f64 = 18.0;
/// Passes down the rows and back up.
const SWEEPS: usize = 8;

pub struct Layout {
    /// The middle of each person's box, and then of each waypoint.
    pub x: Vec<f64>,
    /// A waypoint has no width.
    pub widths: Vec<f64>,
    pub rows: Vec<usize>,
    pub units: Vec<Unit>,
    pub width: f64,
}

/// The nodes that a box or a waypoint is joined to.
#[derive(Clone, Default)]
struct Neighbours {
    above: Vec<usize>,
    below: Vec<usize>,
    beside: Vec<usize>,
}

/// Nodes that stay side by side, from left to right.
type Block = Vec<usize>;

/// Which neighbours a pass goes by.
#[derive(Clone, Copy)]
enum Anchors {
    Above,
    Below,
}

impl Layout {
    pub fn row_count(&self) -> usize {
        self.rows.iter().max().map_or(0, |last| last + 1)
    }
}

pub fn arrange(chart: &Chart, mut widths: Vec<f64>) -> Layout {
    let mut rows = chart.rows.clone();
    let units = units(chart, &mut rows);
    widths.resize(rows.len(), 0.0);
    let neighbours = neighbours(&units, rows.len());
    let mut layout = Layout {
        x: vec![0.0; rows.len()],
        widths,
        rows,
        units,
        width: 0.0,
    };

    let mut order = vec![Vec::new(); layout.row_count()];
    let is_loose = |node: usize| neighbours[node].above.is_empty();
    for block in blocks(&layout.units, &layout.rows, &walk(&neighbours), is_loose) {
        order[layout.rows[block[0]]].push(block);
    }
    let mut arranger = Arranger {
        neighbours,
        layout: &mut layout,
    };
    let order = arranger.untangled(order);
    for _ in 0..SWEEPS {
        order
            .iter()
            .for_each(|row| arranger.align(row, Anchors::Above));
        order
            .iter()
            .rev()
            .for_each(|row| arranger.align(row, Anchors::Below));
    }
    layout.width = move_to_left_edge(&mut layout.x, &layout.widths);
    layout
}

fn neighbours(units: &[Unit], nodes: usize) -> Vec<Neighbours> {
    let mut neighbours = vec![Neighbours::default(); nodes];
    for unit in units {
        let routes = unit.parents.iter().chain(&unit.children);
        let steps = routes.flat_map(|route| route.array_windows().copied());
        let to_children = |upper| unit.lowers().map(move |lower| [upper, lower]);
        for [upper, lower] in steps.chain(unit.uppers().flat_map(to_children)) {
            neighbours[lower].above.push(upper);
            neighbours[upper].below.push(lower);
        }
        for &[one, other] in Vec::from_iter(unit.uppers()).array_windows() {
            neighbours[one].beside.push(other);
            neighbours[other].beside.push(one);
        }
    }
    neighbours
}

/// Each node's place in a depth-first walk, which leaves a plain tree with no crossings.
fn walk(neighbours: &[Neighbours]) -> Vec<usize> {
    let mut ranks = vec![None; neighbours.len()];
    let mut counter = 0..;
    let mut stack: Vec<usize> = (0..neighbours.len()).rev().collect();
    while let Some(node) = stack.pop() {
        if ranks[node].is_none() {
            ranks[node] = counter.next();
            stack.extend(neighbours[node].beside.iter().rev());
            stack.extend(neighbours[node].below.iter().rev());
            stack.extend(neighbours[node].above.iter().rev());
        }
    }
    ranks.into_iter().flatten().collect()
}

struct Arranger<'a> {
    neighbours: Vec<Neighbours>,
    layout: &'a mut Layout,
}

impl Arranger<'_> {
    /// The order of the rows' blocks with the fewest crossings, of those that some sweeps go through.
    fn untangled(&mut self, mut order: Vec<Vec<Block>>) -> Vec<Vec<Block>> {
        self.pack(&order);
        let mut best = (self.crossings(), order.clone());
        for anchors in [Anchors::Above, Anchors::Below].repeat(SWEEPS) {
            if best.0 == 0 {
                break;
            }
            let mut rows = Vec::from_iter(&mut order);
            if let Anchors::Below = anchors {
                rows.reverse();
            }
            for row in rows {
                *row = self.sorted(std::mem::take(row), anchors);
                self.align(row, anchors);
            }
            let crossings = self.crossings();
            if crossings < best.0 {
                best = (crossings, order.clone());
            }
        }
        self.pack(&best.1);
        best.1
    }

    fn pack(&mut self, order: &[Vec<Block>]) {
        for row in order {
            spread(row, |_| 0.0, self.layout);
        }
    }

    /// How many pairs of lines between two rows start in one order and end in the other.
    fn crossings(&self) -> usize {
        let Layout { x, rows, units, .. } = &*self.layout;
        let mut lines = Vec::new();
        for unit in units {
            let stem = mean(unit.uppers().map(|node| x[node])).unwrap_or_default();
            lines.extend(unit.lowers().map(|lower| (unit.row, stem, x[lower])));
            let routes = unit.parents.iter().chain(&unit.children);
            let steps = routes.flat_map(|route| route.array_windows());
            lines.extend(steps.map(|&[upper, lower]| (rows[upper], x[upper], x[lower])));
        }
        let lines = merge_sort_by(lines, |a, b| a.partial_cmp(b).unwrap_or(Ordering::Equal));
        let by_row = lines.chunk_by(|a, b| a.0 == b.0);
        by_row
            .map(|row| inversions(&mut Vec::from_iter(row.iter().map(|it| it.2))))
            .sum()
    }

    /// The mean x of a node's anchors, if it has any.
    fn pull(&self, node: usize, anchors: Anchors) -> Option<f64> {
        let nodes = match anchors {
            Anchors::Above => &self.neighbours[node].above,
            Anchors::Below => &self.neighbours[node].below,
        };
        mean(nodes.iter().map(|&it| self.layout.x[it]))
    }

    /// By where their anchors are. A block is also turned round if its own lines would cross.
    fn sorted(&self, row: Vec<Block>, anchors: Anchors) -> Vec<Block> {
        let pulled = row.into_iter().map(|mut block| {
            let pulls = Vec::from_iter(block.iter().filter_map(|&it| self.pull(it, anchors)));
            if pulls.first() > pulls.last() {
                block.reverse();
            }
            let own = mean(block.iter().map(|&it| self.layout.x[it]));
            (mean(pulls.into_iter()).or(own).unwrap_or_default(), block)
        });
        let sorted = merge_sort_by(pulled.collect(), |a, b| a.0.total_cmp(&b.0));
        sorted.into_iter().map(|(_, block)| block).collect()
    }

    /// Moves each block of a row towards its anchors, as far as its neighbours let it.
    fn align(&mut self, row: &[Block], anchors: Anchors) {
        let x = &self.layout.x;
        let ideal_start = |block: &Block| {
            let shifts = block
                .iter()
                .filter_map(|&it| Some(self.pull(it, anchors)? - x[it]));
            x[block[0]] + mean(shifts).unwrap_or_default()
        };
        let ideals = Vec::from_iter(row.iter().map(ideal_start));
        spread(row, |place| ideals[place], self.layout);
    }
}

fn mean(values: impl Iterator<Item = f64>) -> Option<f64> {
    let (sum, count) = values.fold((0.0, 0.0), |(sum, count), it| (sum + it, count + 1.0));
    (count > 0.0).then_some(sum / count)
}

/// Sorts the values, and counts the pairs that were out of order.
fn inversions(values: &mut [f64]) -> usize {
    if values.len() < 2 {
        return 0;
    }
    let (left, right) = values.split_at_mut(values.len() / 2);
    let within = inversions(left) + inversions(right);
    let greater_than = |value: &f64| left.len() - left.partition_point(|it| it <= value);
    let across: usize = right.iter().map(greater_than).sum();
    values.sort_by(f64::total_cmp);
    within + across
}

/// Blocks that push against each other, and so move as one.
struct Cluster {
    /// The sum of how far each wishes to move.
    ideal_shifts: f64,
    blocks: usize,
}

impl Cluster {
    fn shift(&self) -> f64 {
        self.ideal_shifts / self.blocks as f64
    }
}

/// Puts a row's blocks as near their wishes as they can be in that order without touching. `ideal` gives the
/// x that the block at each place wishes for its first node.
fn spread(row: &[Block], ideal: impl Fn(usize) -> f64, Layout { x, widths, .. }: &mut Layout) {
    // The row is packed tight from 0, and then each cluster is shifted.
    let mut clusters: Vec<Cluster> = Vec::new();
    let mut cursor = 0.0;
    for (place, block) in row.iter().enumerate() {
        for &node in block {
            x[node] = cursor + widths[node] / 2.0;
            cursor += widths[node] + GAP;
        }
        let mut cluster = Cluster {
            ideal_shifts: ideal(place) - x[block[0]],
            blocks: 1,
        };
        while let Some(before) = clusters.pop_if(|before| before.shift() > cluster.shift()) {
            cluster.ideal_shifts += before.ideal_shifts;
            cluster.blocks += before.blocks;
        }
        clusters.push(cluster);
    }
    let mut blocks = row.iter();
    for cluster in clusters {
        for &node in blocks.by_ref().take(cluster.blocks).flatten() {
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
