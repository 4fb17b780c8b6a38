//! The lines of a chart: a couple's joins the two, and from its middle hangs the one of their children.

use super::lanes::{self, Bar};
use super::layout::{GAP, Layout};
use super::svg::{BOX_HEIGHT, DETAIL_SIZE, label, text_width};
use super::units::Unit;
use crate::family::{Couple, Tie};
use crate::render::family::text::union_name;
use crate::render::svg::Element;

const LANE: f64 = 9.0;
/// Between a row and the lane nearest to it.
const LANE_MARGIN: f64 = 14.0;
const LEAST_ROW_GAP: f64 = 44.0;
const LABEL_DROP: f64 = 12.0;
/// A line meets a box no nearer to its corner than this.
const CORNER: f64 = 10.0;
const COUPLE_COLOR: &str = "#a33";

/// Where one unit's lines go.
struct Wiring<'a> {
    unit: &'a Unit,
    /// The parents are side by side, and their line goes straight from box to box.
    is_tied: bool,
    has_label: bool,
    /// From one parent to the other. Its stem is where the children's line hangs from.
    couple: Bar,
    couple_y: f64,
    /// Where each child's line leaves that of them all.
    drops: Vec<f64>,
    children_y: f64,
}

pub struct Lines<'a> {
    layout: &'a Layout,
    wirings: Vec<Wiring<'a>>,
    /// The top of each row, and then the end of the lines below the last.
    pub tops: Vec<f64>,
}

impl<'a> Lines<'a> {
    pub fn new(layout: &'a Layout, top: f64) -> Lines<'a> {
        let mut by_row: Vec<Vec<Wiring>> = Vec::new();
        by_row.resize_with(layout.row_count(), Vec::new);
        let mut is_parent = vec![false; layout.x.len()];
        for unit in layout.units.iter().filter(|it| !it.children.is_empty()) {
            unit.parents.iter().for_each(|it| is_parent[it[0]] = true);
        }
        for unit in &layout.units {
            by_row[unit.row].push(Wiring::new(unit, layout, &is_parent));
        }
        let mut tops = vec![top];
        for (row, wirings) in by_row.iter_mut().enumerate() {
            let gap = set_heights(wirings, tops[row]);
            let is_last = row + 1 == layout.row_count();
            let least = if is_last { 0.0 } else { LEAST_ROW_GAP };
            tops.push(tops[row] + BOX_HEIGHT + gap.max(least));
        }
        let wirings = by_row.into_iter().flatten().collect();
        Lines {
            layout,
            wirings,
            tops,
        }
    }

    pub fn add_to(&self, mut svg: Element) -> Element {
        for wiring in &self.wirings {
            let (mut descent, between) = (self.to_children(wiring), self.between_parents(wiring));
            match wiring.unit.couple {
                Some(couple) => svg = add_couple(svg, couple, between, wiring),
                None => descent.insert_str(0, &between),
            }
            if !descent.is_empty() {
                let line = Element::path(descent)
                    .set("fill", "none")
                    .set("stroke", "#667")
                    .set("stroke-width", 1.2)
                    .set_some("stroke-dasharray", wiring.unit.is_adoptive.then_some("6 4"));
                svg = svg.line(line);
            }
        }
        svg
    }

    fn between_parents(&self, wiring: &Wiring) -> String {
        let (Bar { left, right, .. }, y) = (wiring.couple, wiring.couple_y);
        let mut path = String::new();
        for route in wiring.unit.parents.iter().filter(|_| !wiring.is_tied) {
            let bottom = self.tops[self.layout.rows[route[0]]] + BOX_HEIGHT;
            path += &format!(
                "M{:.1} {bottom}{}V{y}",
                self.layout.x[route[0]],
                self.along(route)
            );
        }
        if left < right {
            path += &format!("M{left:.1} {y}H{right:.1}");
        }
        path
    }

    fn to_children(&self, wiring: &Wiring) -> String {
        let Some(Bar {
            left, right, stem, ..
        }) = wiring.children()
        else {
            return String::new();
        };
        let y = wiring.children_y;
        let mut path = format!("M{stem:.1} {}V{y}", wiring.couple_y);
        if left < right {
            path += &format!("M{left:.1} {y}H{right:.1}");
        }
        for (route, x) in wiring.unit.children.iter().zip(&wiring.drops) {
            let top = self.tops[self.layout.rows[route[route.len() - 1]]];
            path += &format!("M{x:.1} {y}{}V{top}", self.along(route));
        }
        path
    }

    /// Down a route, to just above its last node. It goes straight through each row, and steps aside before
    /// the next if it must.
    fn along(&self, route: &[usize]) -> String {
        let Layout {
            x, widths, rows, ..
        } = self.layout;
        let is_aside =
            |&&[from, to]: &&[usize; 2]| (x[from] - x[to]).abs() > widths[to] / 2.0 - CORNER;
        let step = |&[_, to]: &[usize; 2]| {
            format!("V{}H{:.1}", self.tops[rows[to]] - LANE_MARGIN / 2.0, x[to])
        };
        route.array_windows().filter(is_aside).map(step).collect()
    }
}

impl<'a> Wiring<'a> {
    fn new(unit: &'a Unit, layout: &Layout, is_parent: &[bool]) -> Wiring<'a> {
        let (x, widths) = (&layout.x, &layout.widths);
        let by_x = |a: &usize, b: &usize| x[*a].total_cmp(&x[*b]);
        let [first, last] =
            [unit.uppers().min_by(by_x), unit.uppers().max_by(by_x)].map(Option::unwrap_or_default);
        let facing = [x[first] + widths[first] / 2.0, x[last] - widths[last] / 2.0];
        let is_box = |node: usize| widths[node] > 0.0 && layout.rows[node] == unit.row;
        let are_side_by_side = unit.parents.len() == 2
            && unit.uppers().all(is_box)
            && facing[1] - facing[0] < GAP + 1.0;
        // With no label and no child, a line between two boxes says little.
        let has_children = unit.uppers().any(|node| is_parent[node]);
        let has_label = unit.children.is_empty()
            && unit.couple.is_some_and(|couple| {
                !are_side_by_side || !has_children || matches!(couple.tie, Tie::Siblings)
            });
        let is_tied = are_side_by_side && !has_label;
        let [left, right] = if is_tied { facing } else { [x[first], x[last]] };
        let stem = left.midpoint(right);

        let drop = |route: &Vec<usize>| {
            let is_above_box = (stem - x[route[0]]).abs() < widths[route[0]] / 2.0 - CORNER;
            if is_above_box { stem } else { x[route[0]] }
        };
        Wiring {
            unit,
            is_tied,
            has_label,
            couple: Bar {
                left,
                right,
                stem,
                lanes: if has_label { 2 } else { 1 },
            },
            couple_y: 0.0,
            drops: unit.children.iter().map(drop).collect(),
            children_y: 0.0,
        }
    }

    /// The stretch below the row that the couple's line and its label take, if they take any.
    fn couple_below(&self) -> Option<Bar> {
        let name = self.unit.couple.filter(|_| self.has_label).map(union_name);
        let reach = text_width(name.unwrap_or_default(), DETAIL_SIZE) / 2.0;
        let bar = Bar {
            left: self.couple.left.min(self.couple.stem - reach),
            right: self.couple.right.max(self.couple.stem + reach),
            ..self.couple
        };
        (!self.is_tied && self.unit.parents.len() > 1).then_some(bar)
    }

    fn children(&self) -> Option<Bar> {
        let stem = self.couple.stem;
        let bar = Bar {
            left: self.drops.iter().copied().fold(stem, f64::min),
            right: self.drops.iter().copied().fold(stem, f64::max),
            stem,
            lanes: 1,
        };
        (!self.drops.is_empty()).then_some(bar)
    }
}

/// Puts the couples' lines just below a row, and the children's below those. Returns the room that they need.
fn set_heights(wirings: &mut [Wiring], top: f64) -> f64 {
    let bottom = top + BOX_HEIGHT;
    for wiring in wirings.iter_mut() {
        wiring.couple_y = if wiring.is_tied {
            top + BOX_HEIGHT / 2.0
        } else {
            bottom
        };
    }
    let mut taken = 0;
    let y_of = |lane: usize| bottom + LANE_MARGIN + lane as f64 * LANE;

    let couples = wirings
        .iter_mut()
        .filter_map(|it| Some((it.couple_below()?, it)));
    let (bars, couples): (Vec<Bar>, Vec<_>) = couples.unzip();
    for (wiring, lane) in couples.into_iter().zip(lanes::nested(&bars)) {
        wiring.couple_y = y_of(lane);
        taken = taken.max(lane + wiring.couple.lanes);
    }
    let first = taken + 1;
    let parents = wirings
        .iter_mut()
        .filter_map(|it| Some((it.children()?, it)));
    let (bars, parents): (Vec<Bar>, Vec<_>) = parents.unzip();
    for (wiring, lane) in parents.into_iter().zip(lanes::staggered(&bars)) {
        wiring.children_y = y_of(first + lane);
        taken = taken.max(first + lane + 1);
    }
    match taken {
        0 => 0.0,
        _ => y_of(taken) + LANE_MARGIN - bottom,
    }
}

fn add_couple(svg: Element, couple: Couple, path: String, wiring: &Wiring) -> Element {
    let line = Element::path(path)
        .set("fill", "none")
        .set("stroke", COUPLE_COLOR)
        .set("stroke-width", 1.6)
        .set("stroke-dasharray", "2 3");
    if !wiring.has_label {
        return svg.line(line.child(Element::title(union_name(couple))));
    }
    let (x, y) = (wiring.couple.stem, wiring.couple_y + LABEL_DROP);
    let name = label(x, y, DETAIL_SIZE, union_name(couple));
    svg.line(line).child(name.set("fill", COUPLE_COLOR))
}
