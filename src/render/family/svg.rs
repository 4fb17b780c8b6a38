//! A family chart as an SVG file: a box for each person, and a row for each generation.

use foldhash::HashSet;
use unicode_width::UnicodeWidthChar;

use super::Links;
use super::layout::{Layout, arrange};
use super::text::{detail, union_name};
use crate::answers::family::Figure;
use crate::family::{Couple, Person, Sex, Tie};
use crate::render::svg::Element;

const MARGIN: f64 = 20.0;
const TITLE_HEIGHT: f64 = 56.0;
const BOX_HEIGHT: f64 = 44.0;
const ROW_HEIGHT: f64 = 100.0;
/// A box's left and right padding together.
const BOX_PADDING: f64 = 16.0;

const TITLE_SIZE: f64 = 16.0;
const NAME_SIZE: f64 = 13.0;
const DETAIL_SIZE: f64 = 11.0;

// Baselines, from the top of the picture or of a box.
const TITLE_BASELINE: f64 = 32.0;
const NAME_BASELINE: f64 = 19.0;
const LONE_NAME_BASELINE: f64 = 27.0;
const DETAIL_BASELINE: f64 = 35.0;

/// A marriage's line hangs below the row, clear of whoever sits between the two.
const MARRIAGE_DROP: f64 = 14.0;
const MARRIAGE_LABEL_DROP: f64 = 13.0;
/// No box fits in a narrower gap.
const WIDEST_TIE: f64 = 56.0;
const COUPLE_COLOR: &str = "#a33";

/// The viewer picks the font, so this allows for a wide one.
fn text_width(text: &str, size: f64) -> f64 {
    let ems = |c: char| match c {
        'i' | 'í' | 'j' | 'l' | 'I' | ' ' | '.' | ',' | '\'' => 0.33,
        'm' | 'w' | 'M' | 'W' | '@' | '%' | '—' => 1.0,
        _ if c.is_uppercase() => 0.79,
        _ if c.is_ascii() || c.is_lowercase() => 0.64,
        _ => 0.7 * c.width().unwrap_or(1) as f64,
    };
    text.chars().map(ems).sum::<f64>() * size
}

fn top_of(row: usize) -> f64 {
    TITLE_HEIGHT + row as f64 * ROW_HEIGHT
}

fn bottom_of(row: usize) -> f64 {
    top_of(row) + BOX_HEIGHT
}

pub fn svg(title: &str, figure: &Figure, links: Links) -> String {
    let chart = &figure.chart;
    let box_widths: Vec<f64> = figure
        .people
        .iter()
        .map(|it| box_width(&it.person))
        .collect();
    let mut layout = arrange(chart, &box_widths);

    let content_width = layout.width.max(text_width(title, TITLE_SIZE));
    let width = (content_width + 2.0 * MARGIN).ceil();
    let last_row = chart.rows.iter().copied().max().unwrap_or(0);
    let height = bottom_of(last_row) + 2.0 * MARGIN;
    let centring = (width - layout.width) / 2.0;
    for x in &mut layout.x {
        *x += centring;
    }

    let paper = Element::new("rect").size("100%", "100%");
    let heading = Element::new("text").at(width / 2.0, TITLE_BASELINE);
    let mut svg = Element::svg(width, height, "")
        .set("font-family", "Helvetica, Arial, sans-serif")
        .set("text-anchor", "middle")
        .child(paper.set("fill", "#fff"))
        .line(Element::title(title))
        .child(heading.set("font-size", TITLE_SIZE).text(title));
    for (edge, route) in chart.edges.iter().zip(&layout.routes) {
        svg = svg.line(descent(route, edge.adoptive, &layout));
    }
    let parents: HashSet<_> = chart.edges.iter().map(|edge| edge.parent).collect();
    for &couple in &chart.couples {
        let has_children = couple.partners.iter().any(|it| parents.contains(it));
        // With no label, a line between two boxes reads as a couple.
        let is_plain = has_children && !matches!(couple.tie, Tie::Siblings);
        svg = match tie(couple, &layout, &box_widths).filter(|_| is_plain) {
            Some(tie) => svg.line(tie),
            None => {
                let (line, label) = marriage(couple, &layout);
                svg.line(line).child(label)
            }
        };
    }
    for (index, who) in figure.people.iter().enumerate() {
        let x = layout.x[index];
        let top = top_of(chart.rows[index]);
        let fill = fill(&who.person, index < figure.highlighted);
        let mut parts = vec![frame(x, top, box_widths[index], fill)];
        parts.extend(caption(x, top, &who.person));
        svg = match links {
            None => svg.lines(parts),
            Some(url) => {
                let link = Element::new("a").set("href", url(who));
                let link = link.set_some("aria-current", (index == 0).then_some(true));
                svg.line(link.lines(parts))
            }
        };
    }
    svg.into_file()
}

fn box_width(person: &Person) -> f64 {
    let of_name = text_width(&person.name, NAME_SIZE);
    let of_detail = text_width(&detail(person), DETAIL_SIZE);
    of_name.max(of_detail) + BOX_PADDING
}

/// The line from a parent to a child curves in the gaps between rows, and goes straight
/// down through each row that it crosses.
fn descent(route: &[usize], is_adoptive: bool, layout: &Layout) -> Element {
    let parent = route[0];
    let mut path = format!(
        "M{:.1} {}",
        layout.x[parent],
        bottom_of(layout.rows[parent])
    );
    for &[upper, lower] in route.array_windows() {
        let x1 = layout.x[upper];
        let y1 = bottom_of(layout.rows[upper]);
        let x2 = layout.x[lower];
        let y2 = top_of(layout.rows[lower]);
        let middle = (y1 + y2) / 2.0;
        path += &format!("V{y1}C{x1:.1} {middle} {x2:.1} {middle} {x2:.1} {y2}");
    }
    Element::path(path)
        .set("fill", "none")
        .set("stroke", "#667")
        .set("stroke-width", 1.2)
        .set_some("stroke-dasharray", is_adoptive.then_some("6 4"))
}

/// A line straight from box to box, clear of those to the couple's children. `None` unless the boxes
/// are side by side.
fn tie(couple: Couple, layout: &Layout, box_widths: &[f64]) -> Option<Element> {
    let [mut left, mut right] = couple.partners.map(|spouse| spouse as usize);
    if layout.x[left] > layout.x[right] {
        (left, right) = (right, left);
    }
    let from = layout.x[left] + box_widths[left] / 2.0;
    let to = layout.x[right] - box_widths[right] / 2.0;
    let y = top_of(layout.rows[left]) + BOX_HEIGHT / 2.0;
    let are_side_by_side = layout.rows[left] == layout.rows[right] && to - from < WIDEST_TIE;
    let line = dotted(Element::path(format!("M{from:.1} {y}H{to:.1}")));
    are_side_by_side.then(|| line.child(Element::title(union_name(couple))))
}

/// The line under two boxes, and its label.
fn marriage(couple: Couple, layout: &Layout) -> (Element, Element) {
    let [x1, x2] = couple.partners.map(|spouse| layout.x[spouse as usize]);
    let [y1, y2] = couple
        .partners
        .map(|spouse| bottom_of(layout.rows[spouse as usize]));
    let low = y1.max(y2) + MARRIAGE_DROP;
    let line = Element::path(format!("M{x1:.1} {y1}V{low}H{x2:.1}V{y2}"));
    let (x, y) = ((x1 + x2) / 2.0, low + MARRIAGE_LABEL_DROP);
    let name = label(x, y, DETAIL_SIZE, union_name(couple));
    (
        dotted(line.set("fill", "none")),
        name.set("fill", COUPLE_COLOR),
    )
}

fn dotted(line: Element) -> Element {
    line.set("stroke", COUPLE_COLOR)
        .set("stroke-width", 1.6)
        .set("stroke-dasharray", "2 3")
}

fn fill(person: &Person, is_highlighted: bool) -> &'static str {
    if is_highlighted {
        return "#ffe9a8";
    }
    match person.sex {
        Some(Sex::Male) => "#e3edf9",
        Some(Sex::Female) => "#e6f4e4",
        None => "#f3f3f1",
    }
}

fn frame(middle: f64, top: f64, width: f64, fill: &str) -> Element {
    Element::new("rect")
        .at(format!("{:.1}", middle - width / 2.0), top)
        .size(format!("{width:.1}"), BOX_HEIGHT)
        .set("rx", 6)
        .set("fill", fill)
        .set("stroke", "#445")
}

/// The name, with the years and the id under it if there are any.
fn caption(x: f64, top: f64, person: &Person) -> Vec<Element> {
    let detail = detail(person);
    if detail.is_empty() {
        return vec![label(x, top + LONE_NAME_BASELINE, NAME_SIZE, &person.name)];
    }
    vec![
        label(x, top + NAME_BASELINE, NAME_SIZE, &person.name),
        label(x, top + DETAIL_BASELINE, DETAIL_SIZE, &detail).set("fill", "#555"),
    ]
}

fn label(x: f64, y: f64, size: f64, text: &str) -> Element {
    let label = Element::new("text").at(format!("{x:.1}"), y);
    label.set("font-size", size).text(text)
}
