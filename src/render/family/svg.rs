use foldhash::HashSet;
use unicode_width::UnicodeWidthChar;

use super::Links;
use super::layout::{Layout, arrange};
use super::text::{detail, union_name};
use crate::answers::family::Figure;
use crate::family::{Couple, Person, Sex};
use crate::render::markup;

const MARGIN: f64 = 20.0;
const TITLE_HEIGHT: f64 = 56.0;
const BOX_HEIGHT: f64 = 44.0;
const ROW_HEIGHT: f64 = 100.0;
/// Left and right together.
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
const COUPLE_PEN: &str = r##"stroke="#a33" stroke-width="1.6" stroke-dasharray="2 3""##;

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

/// One generation a row.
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

    let mut parts = vec![opening_tag(width, height), heading(title, width / 2.0)];
    for (edge, route) in chart.edges.iter().zip(&layout.routes) {
        parts.push(descent(route, edge.adoptive, &layout));
    }
    let parents: HashSet<_> = chart.edges.iter().map(|edge| edge.parent).collect();
    for &couple in &chart.couples {
        let has_children = couple.partners.iter().any(|it| parents.contains(it));
        let tie = has_children
            .then(|| tie(couple, &layout, &box_widths))
            .flatten();
        parts.push(tie.unwrap_or_else(|| marriage(couple, &layout)));
    }
    for (index, who) in figure.people.iter().enumerate() {
        let person = &who.person;
        let x = layout.x[index];
        let top = top_of(chart.rows[index]);
        let fill = fill(person, index < figure.highlighted);
        let current = if index == 0 {
            r#" aria-current="true""#
        } else {
            ""
        };
        parts.extend(links.map(|url| format!(r#"<a href="{}"{current}>"#, markup(&url(who)))));
        parts.push(frame(x, top, box_widths[index], fill));
        parts.extend(caption(x, top, person));
        parts.extend(links.map(|_| "</a>".to_owned()));
    }
    parts.join("\n") + "\n</svg>\n"
}

fn box_width(person: &Person) -> f64 {
    let of_name = text_width(&person.name, NAME_SIZE);
    let of_detail = text_width(&detail(person), DETAIL_SIZE);
    of_name.max(of_detail) + BOX_PADDING
}

fn opening_tag(width: f64, height: f64) -> String {
    const NAMESPACE: &str = r#"xmlns="http://www.w3.org/2000/svg""#;
    const FONT: &str = r#"font-family="Helvetica, Arial, sans-serif" text-anchor="middle""#;
    let size = format!(r#"width="{width}" height="{height}" viewBox="0 0 {width} {height}""#);
    const PAPER: &str = r##"<rect width="100%" height="100%" fill="#fff"/>"##;
    format!("<svg {NAMESPACE} {size} {FONT}>{PAPER}")
}

fn heading(title: &str, x: f64) -> String {
    let title = markup(title);
    let place = format!(r#"x="{x}" y="{TITLE_BASELINE}""#);
    format!(r#"<title>{title}</title><text {place} font-size="{TITLE_SIZE}">{title}</text>"#)
}

/// Curves in the gaps between rows, and goes straight down through each row that it crosses.
fn descent(route: &[usize], is_adoptive: bool, layout: &Layout) -> String {
    const DASHES: &str = r#" stroke-dasharray="6 4""#;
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
    let dashes = if is_adoptive { DASHES } else { "" };
    format!(r##"<path d="{path}" fill="none" stroke="#667" stroke-width="1.2"{dashes}/>"##)
}

/// Straight from box to box, clear of the lines to their children. `None` unless they are side by side.
fn tie(couple: Couple, layout: &Layout, box_widths: &[f64]) -> Option<String> {
    let [mut left, mut right] = couple.partners.map(|spouse| spouse as usize);
    if layout.x[left] > layout.x[right] {
        (left, right) = (right, left);
    }
    let from = layout.x[left] + box_widths[left] / 2.0;
    let to = layout.x[right] - box_widths[right] / 2.0;
    let y = top_of(layout.rows[left]) + BOX_HEIGHT / 2.0;
    let name = union_name(couple);
    (layout.rows[left] == layout.rows[right] && to - from < WIDEST_TIE).then(|| {
        format!(r#"<path d="M{from:.1} {y}H{to:.1}" {COUPLE_PEN}><title>{name}</title></path>"#)
    })
}

fn marriage(couple: Couple, layout: &Layout) -> String {
    let [x1, x2] = couple.partners.map(|spouse| layout.x[spouse as usize]);
    let [y1, y2] = couple
        .partners
        .map(|spouse| bottom_of(layout.rows[spouse as usize]));
    let low = y1.max(y2) + MARRIAGE_DROP;
    let line = format!(r#"<path d="M{x1:.1} {y1}V{low}H{x2:.1}V{y2}" fill="none" {COUPLE_PEN}/>"#);
    let label = small_text(
        (x1 + x2) / 2.0,
        low + MARRIAGE_LABEL_DROP,
        "#a33",
        union_name(couple),
    );
    line + &label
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

fn frame(middle: f64, top: f64, width: f64, fill: &str) -> String {
    let left = middle - width / 2.0;
    let size = format!(r#"width="{width:.1}" height="{BOX_HEIGHT}""#);
    format!(r##"<rect x="{left:.1}" y="{top}" {size} rx="6" fill="{fill}" stroke="#445"/>"##)
}

/// The name, with the years and the id under it if there are any.
fn caption(x: f64, top: f64, person: &Person) -> Vec<String> {
    let detail = detail(person);
    if detail.is_empty() {
        return vec![name_text(x, top + LONE_NAME_BASELINE, &person.name)];
    }
    vec![
        name_text(x, top + NAME_BASELINE, &person.name),
        small_text(x, top + DETAIL_BASELINE, "#555", &detail),
    ]
}

fn name_text(x: f64, y: f64, name: &str) -> String {
    let name = markup(name);
    format!(r#"<text x="{x:.1}" y="{y}" font-size="{NAME_SIZE}">{name}</text>"#)
}

fn small_text(x: f64, y: f64, color: &str, text: &str) -> String {
    let text = markup(text);
    format!(r#"<text x="{x:.1}" y="{y}" font-size="{DETAIL_SIZE}" fill="{color}">{text}</text>"#)
}
