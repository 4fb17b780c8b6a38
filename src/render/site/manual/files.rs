//! The copy of `docs/` that is built into the program, as `build/manual.rs` lists it, and its addresses.

use crate::render::site::Address;

/// The page that lists the others.
pub const CONTENTS: &str = "manual";
pub(in crate::render::site) const PATH: &str = "/ayuda";

static PAGES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/pages.rs"));
static PICTURES: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/pictures.rs"));

/// Each page's name, which has no extension, and its Markdown.
pub(super) fn pages() -> impl Iterator<Item = (&'static str, &'static str)> {
    let named = PAGES.iter();
    named.map(|&(file, text)| (file.trim_end_matches(".md"), text))
}

pub(super) fn markdown(page: &str) -> Option<&'static str> {
    pages().find(|it| it.0 == page).map(|it| it.1)
}

pub fn picture(name: &str) -> Option<&'static [u8]> {
    PICTURES.iter().find(|it| it.0 == name).map(|it| it.1)
}

pub(in crate::render::site) fn address(page: &str) -> Address {
    match page {
        CONTENTS => Address::of(PATH),
        _ => Address::of(PATH).with("pagina", page),
    }
}

/// Where a link in `page` leads on the site. `None` if it names a file that the site does not have.
pub(super) fn destination(page: &str, link: &str) -> Option<String> {
    if link.starts_with("https://") || link.starts_with("http://") {
        return Some(link.to_owned());
    }
    let (file, anchor) = link.split_at(link.find('#').unwrap_or(link.len()));
    let file = file.trim_start_matches("./");
    if let Some(name) = file.strip_prefix("images/") {
        return Some(Address::of("/imagen").with("nombre", name).to_string());
    }
    let named = match file {
        "" => page,
        _ => file.strip_suffix(".md")?,
    };
    if named == page && !anchor.is_empty() {
        return Some(anchor.to_owned());
    }
    markdown(named).map(|_| format!("{}{anchor}", address(named)))
}
