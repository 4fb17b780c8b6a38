//! A family chart as an SVG file: a box for each person, and a row for each generation.

use foldhash::HashMap;
use unicode_width::UnicodeWidthChar;

use super::layout::arrange;
use super::lines::Lines;
use crate::answers::family::{Figure, StoredPerson};
use crate::family::{Person, Sex};
use crate::render::family::text::detail;
use crate::render::family::{Links, file_name};
use crate::render::svg::Element;

const MARGIN: f64 = 20.0;
const TITLE_HEIGHT: f64 = 56.0;
pub(super) const BOX_HEIGHT: f64 = 44.0;
/// A box's left and right padding together.
const BOX_PADDING: f64 = 16.0;

const TITLE_SIZE: f64 = 16.0;
const NAME_SIZE: f64 = 13.0;
pub(super) const DETAIL_SIZE: f64 = 11.0;

// Baselines, from the top of the picture or of a box.
const TITLE_BASELINE: f64 = 32.0;
const NAME_BASELINE: f64 = 19.0;
const LONE_NAME_BASELINE: f64 = 27.0;
const DETAIL_BASELINE: f64 = 35.0;

/// The viewer picks the font, so this allows for a wide one.
pub(super) fn text_width(text: &str, size: f64) -> f64 {
    let ems = |c: char| match c {
        'i' | 'í' | 'j' | 'l' | 'I' | ' ' | '.' | ',' | '\'' => 0.33,
        'm' | 'w' | 'M' | 'W' | '@' | '%' | '—' => 1.0,
        _ if c.is_uppercase() => 0.79,
        _ if c.is_ascii() || c.is_lowercase() => 0.64,
        _ => 0.7 * c.width().unwrap_or(1) as f64,
    };
    text.chars().map(ems).sum::<f64>() * size
}

pub fn svg(title: &str, figure: &Figure, links: Links) -> String {
    let chart = &figure.chart;
    let details = details(&figure.people, links.is_some());
    let boxes = figure.people.iter().zip(&details);
    let box_widths = boxes
        .clone()
        .map(|(who, detail)| box_width(&who.person.name, detail));
    let mut layout = arrange(chart, box_widths.collect());

    let content_width = layout.width.max(text_width(title, TITLE_SIZE));
    let width = (content_width + 2.0 * MARGIN).ceil();
    let centring = (width - layout.width) / 2.0;
    for x in &mut layout.x {
        *x += centring;
    }

    let lines = Lines::new(&layout, TITLE_HEIGHT);
    let height = lines.tops[layout.row_count()] + MARGIN;

    let paper = Element::new("rect").size("100%", "100%");
    let heading = Element::new("text").at(width / 2.0, TITLE_BASELINE);
    let mut svg = Element::svg(width, height, "")
        .set("font-family", "Helvetica, Arial, sans-serif")
        .set("text-anchor", "middle")
        .child(paper.set("fill", "#fff"))
        .line(Element::title(title))
        .child(heading.set("font-size", TITLE_SIZE).text(title));
    svg = lines.add_to(svg);
    for (index, (who, detail)) in boxes.enumerate() {
        let x = layout.x[index];
        let top = lines.tops[chart.rows[index]];
        let fill = fill(&who.person, index < figure.highlighted);
        let mut parts = vec![frame(x, top, layout.widths[index], fill)];
        parts.extend(caption(x, top, &who.person.name, detail));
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

/// What goes under each name. On the site, namesakes from different files have their file too.
fn details(people: &[StoredPerson], with_files: bool) -> Vec<String> {
    let mut only_files: HashMap<&str, Option<&str>> = HashMap::default();
    for who in people.iter().filter(|_| with_files) {
        let only = only_files
            .entry(&who.person.name)
            .or_insert(Some(&who.file));
        *only = only.filter(|&file| file == who.file);
    }
    let of = |who: &StoredPerson| match only_files.get(who.person.name.as_str()) {
        Some(None) => format!("{} · {}", detail(&who.person), file_name(&who.file)),
        _ => detail(&who.person),
    };
    people.iter().map(of).collect()
}

fn box_width(name: &str, detail: &str) -> f64 {
    text_width(name, NAME_SIZE).max(text_width(detail, DETAIL_SIZE)) + BOX_PADDING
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
fn caption(x: f64, top: f64, name: &str, detail: &str) -> Vec<Element> {
    if detail.is_empty() {
        return vec![label(x, top + LONE_NAME_BASELINE, NAME_SIZE, name)];
    }
    vec![
        label(x, top + NAME_BASELINE, NAME_SIZE, name),
        label(x, top + DETAIL_BASELINE, DETAIL_SIZE, detail).set("fill", "#555"),
    ]
}

pub(super) fn label(x: f64, y: f64, size: f64, text: &str) -> Element {
    let label = Element::new("text").at(format!("{x:.1}"), y);
    label.set("font-size", size).text(text)
}
