use unicode_width::UnicodeWidthChar;

use super::layout::{Layout, arrange};
use super::{Picture, detail};
use crate::kinship::Sex;
use crate::render::markup;

const MARGIN: f64 = 20.0;
const TITLE_HEIGHT: f64 = 56.0;
const BOX_HEIGHT: f64 = 44.0;
const ROW_HEIGHT: f64 = 100.0;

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

/// One generation a row.
pub fn svg(picture: &Picture) -> String {
    let Picture {
        title,
        chart,
        people,
        highlighted,
    } = picture;
    let widths: Vec<f64> = people
        .iter()
        .map(|one| text_width(&one.name, 13.0).max(text_width(&detail(one), 11.0)) + 16.0)
        .collect();
    let mut layout = arrange(chart, &widths);
    let width = (layout.width.max(text_width(title, 16.0)) + 2.0 * MARGIN).ceil();
    let height = top_of(chart.rows.iter().copied().max().unwrap_or(0)) + BOX_HEIGHT + 2.0 * MARGIN;
    layout
        .x
        .iter_mut()
        .for_each(|x| *x += (width - layout.width) / 2.0);

    let title = markup(title);
    let mut parts = vec![
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" role="img" font-family="Helvetica, Arial, sans-serif" text-anchor="middle" style="background:#fff">"#
        ),
        format!(
            r#"<title>{title}</title><text x="{}" y="32" font-size="16">{title}</text>"#,
            width / 2.0
        ),
    ];
    for (edge, route) in chart.edges.iter().zip(&layout.routes) {
        let dashes = if edge.adoptive {
            r#" stroke-dasharray="6 4""#
        } else {
            ""
        };
        parts.push(format!(
            r##"<path d="{}" fill="none" stroke="#667" stroke-width="1.2"{dashes}/>"##,
            descent(route, &layout)
        ));
    }
    for couple in &chart.marriages {
        // It hangs below the row, clear of whoever sits between the two.
        let [(x1, y1), (x2, y2)] = couple.map(|one| {
            (
                layout.x[one as usize],
                top_of(layout.rows[one as usize]) + BOX_HEIGHT,
            )
        });
        let (middle, low) = ((x1 + x2) / 2.0, y1.max(y2) + 14.0);
        parts.push(format!(
            r##"<path d="M{x1:.1} {y1}V{low}H{x2:.1}V{y2}" fill="none" stroke="#a33" stroke-width="1.6" stroke-dasharray="2 3"/><text x="{middle:.1}" y="{}" font-size="11" fill="#a33">matrimonio</text>"##,
            low + 13.0
        ));
    }
    for (index, person) in people.iter().enumerate() {
        let (x, y, width, detail) = (
            layout.x[index],
            top_of(chart.rows[index]),
            widths[index],
            detail(person),
        );
        let fill = match person.sex {
            _ if index < *highlighted => "#ffe9a8",
            Some(Sex::Male) => "#e3edf9",
            Some(Sex::Female) => "#e6f4e4",
            None => "#f3f3f1",
        };
        parts.push(format!(
            r##"<rect x="{:.1}" y="{y}" width="{width:.1}" height="{BOX_HEIGHT}" rx="6" fill="{fill}" stroke="#445"/>"##,
            x - width / 2.0
        ));
        let baseline = y + if detail.is_empty() { 27.0 } else { 19.0 };
        parts.push(format!(
            r#"<text x="{x:.1}" y="{baseline}" font-size="13">{}</text>"#,
            markup(&person.name)
        ));
        if !detail.is_empty() {
            parts.push(format!(
                r##"<text x="{x:.1}" y="{}" font-size="11" fill="#555">{}</text>"##,
                y + 35.0,
                markup(&detail)
            ));
        }
    }
    parts.join("\n") + "\n</svg>\n"
}

/// Curves in the gaps between rows, and goes straight down through each row that it crosses.
fn descent(route: &[usize], layout: &Layout) -> String {
    let mut path = format!(
        "M{:.1} {}",
        layout.x[route[0]],
        top_of(layout.rows[route[0]]) + BOX_HEIGHT
    );
    for pair in route.windows(2) {
        let (from, to) = (
            top_of(layout.rows[pair[0]]) + BOX_HEIGHT,
            top_of(layout.rows[pair[1]]),
        );
        let (x1, x2, middle) = (layout.x[pair[0]], layout.x[pair[1]], (from + to) / 2.0);
        path += &format!("V{from}C{x1:.1} {middle} {x2:.1} {middle} {x2:.1} {to}");
    }
    path
}
