//! Small pieces that many pages share.

use std::path::Path;

use maud::{Markup, PreEscaped, html};

use super::address::Address;
use crate::import::STREAMED;
use crate::render::Align;
use crate::render::family::capitalized;

/// A message, as it stands by itself: with a capital and a full stop.
pub fn sentence(message: &str) -> String {
    // A file's name keeps its case.
    let starts_with_name = message.split(' ').next().is_some_and(|it| it.contains('.'));
    let mut sentence = if starts_with_name {
        message.to_owned()
    } else {
        capitalized(message)
    };
    if !sentence.ends_with(['.', '?', ':']) {
        sentence.push('.');
    }
    sentence
}

/// A text that starts with a count gets thin spaces between its thousands, from five digits up.
pub fn figure(text: impl ToString) -> String {
    let text = text.to_string();
    let rest = text.trim_start_matches(|c: char| c.is_ascii_digit());
    let digits = &text.as_bytes()[..text.len() - rest.len()];
    if digits.len() <= 4 {
        return text;
    }
    let groups: Vec<_> = digits
        .rchunks(3)
        .rev()
        .map(String::from_utf8_lossy)
        .collect();
    groups.join("\u{202f}") + rest
}

/// `caption` names the table for a screen reader. A narrow screen scrolls the table sideways.
pub fn table(
    caption: &str,
    columns: &[(&str, Align)],
    rows: impl IntoIterator<Item = Vec<Markup>>,
) -> Markup {
    let rows: Vec<_> = rows.into_iter().collect();
    html! {
        @if rows.is_empty() {
            p.nothing { "No hay nada que mostrar." }
        } @else {
            .scroller tabindex="0" role="region" aria-label=(caption) {
                table {
                    thead { tr {
                        @for &(heading, align) in columns {
                            th.number[align == Align::Right] scope="col" { (heading) }
                        }
                    } }
                    tbody {
                        @for row in &rows { tr {
                            @for (cell, &(_, align)) in row.iter().zip(columns) {
                                td.number[align == Align::Right] { (cell) }
                            }
                        } }
                    }
                }
            }
        }
    }
}

pub fn cell(content: impl maud::Render) -> Markup {
    html! { (content) }
}

pub fn link(address: &Address, label: impl maud::Render) -> Markup {
    html! { a href=(address) { (label) } }
}

pub fn download(address: &Address, label: &str) -> Markup {
    html! { a.button href=(address) download { "↓ " (label) } }
}

/// The browser saves it as it comes, where the script would hold it whole.
pub fn large_download(address: &Address, label: &str) -> Markup {
    html! { a.button href=(address) data-large { "↓ " (label) } }
}

/// A stored path, with its folder faint. An upload has no folder to speak of.
pub fn file_name(path: &str) -> Markup {
    let path = without_upload_folder(path);
    let name = Path::new(path).file_name().unwrap_or_default();
    let (folder, name) = path
        .split_at_checked(path.len().saturating_sub(name.len()))
        .unwrap_or(("", path));
    html! { span.path { span.faint { (folder) } (name) } }
}

pub fn without_upload_folder(path: &str) -> &str {
    let inside = path
        .strip_prefix(STREAMED)
        .and_then(|it| it.strip_prefix('/'));
    inside.unwrap_or(path)
}

/// Large figures, each over its label.
pub fn tiles(tiles: &[(&str, Markup)]) -> Markup {
    html! {
        dl.tiles { @for (label, value) in tiles { div { dt { (label) } dd { (value) } } } }
    }
}

/// Links to the views of one page. Each has its label, and says whether it is the one on show.
pub fn tabs(name: &str, tabs: impl IntoIterator<Item = (Address, &'static str, bool)>) -> Markup {
    html! {
        nav.tabs aria-label=(name) {
            @for (address, label, is_current) in tabs {
                a id=(label.replace(' ', "-")) href=(address) aria-current=[is_current.then_some("page")] { (label) }
            }
        }
    }
}

/// An SVG of `render`'s own, whose text is already inert.
pub fn picture(label: &str, svg: &str) -> Markup {
    let drawing = &svg[svg.find("<svg").unwrap_or_default()..];
    html! { .picture data-centered tabindex="0" role="group" aria-label=(label) { (PreEscaped(drawing)) } }
}
