//! Taking out of a record all that tells of someone hidden, or is restricted.

use super::draft::LINKS;
use crate::answers::family::privacy::{WEDDINGS, happens_once};
use crate::family::HiddenNames;
use crate::formats::gedcom::kept::Node;

/// The lines below a link that say what kind of link it is.
const LINK_KINDS: &[&str] = &[
    "PEDI",
    "_PEDI",
    "_FREL",
    "_MREL",
    "STAT",
    "ADOP",
    Node::ANY_ROLE,
];
const FILES: &[&str] = &["FILE", "_FILE", "WWW", "_URL", "_LINK", "TRAN"];
/// What looks like a name in these is a saint, a month, a keyword or the person's own name.
const NEVER_OTHERS: &[&str] = &[
    "SEX", "PLAC", "GIVN", "SURN", "CONC", "CONT", "FORM", "LANG", "PEDI", "STAT", "_FREL", "_MREL",
];

/// Leaves a person with only their sex and their links.
pub fn strip_person(person: &mut Node) {
    person.value.clear();
    person.children.retain_mut(|line| match line.tag.as_str() {
        "SEX" => {
            *line = Node::new("SEX", line.value.trim().get(..1).unwrap_or("U"));
            true
        }
        "FAMC" | "FAMS" => strip_link(line),
        "BIRT" | "ADOP" if !line.is_restricted() => {
            line.value.clear();
            line.children
                .retain_mut(|it| it.tag == "FAMC" && strip_link(it));
            !line.children.is_empty()
        }
        _ => false,
    });
}

/// Leaves a family with only its members.
pub fn strip_family(family: &mut Node) {
    family.value.clear();
    family.children.retain_mut(|line| {
        line.is(&[Node::COPARENTS, Node::SELFED]) || (line.is(LINKS) && strip_link(line))
    });
}

pub fn strip_weddings(person: &mut Node) {
    person.children.retain(|line| !line.is(WEDDINGS));
}

/// A joined record may repeat, with no mark, an event that another restricts.
pub fn strip_twins_of_restricted(record: &mut Node) {
    let restricted = record.children.iter().filter(|it| it.is_restricted_event());
    let restricted: Vec<Node> = restricted.cloned().collect();
    let said = |line: &Node| (line.text(), line.text_of("TYPE"), line.date_and_place());
    let are_twins = |one: &Node, other: &Node| {
        let says_the_same = || said(one) == said(other) && said(one) != Default::default();
        one.tag == other.tag && (happens_once(&one.tag) || says_the_same())
    };
    record
        .children
        .retain(|line| line.is(LINKS) || !restricted.iter().any(|it| are_twins(it, line)));
}

/// Leaves a link with only its kind. Returns whether it is a link at all.
pub fn strip_link(link: &mut Node) -> bool {
    link.children.retain(|line| line.is(LINK_KINDS));
    for kind in &mut link.children {
        let is_step = kind.text_of("PHRASE").to_lowercase().starts_with("step");
        kind.children = Vec::from_iter(is_step.then(|| Node::new("PHRASE", "step")));
        kind.value = kind
            .value
            .split_whitespace()
            .next()
            .unwrap_or_default()
            .into();
    }
    link.pointer().is_some()
}

/// Whether the line's own text names someone hidden. A medium does if any of its lines do.
pub fn names_hidden(line: &Node, names: &HiddenNames) -> bool {
    if line.tag == "OBJE" {
        let gives_away = |it: &Node| {
            let is_caption = it.is(FILES) || it.tag == "TITL";
            is_caption && names.are_in_file_name(&it.text())
        };
        return line.any(&gives_away);
    }
    let is_plain_date = line.is(&["DATE", "SDATE"]) && !line.value.contains('(');
    if is_plain_date || line.is(NEVER_OTHERS) || line.pointer().is_some() {
        return false;
    }
    if line.is(FILES) && line.tag != "TRAN" {
        return names.are_in_file_name(&line.text());
    }
    if line.is(&["NOTE", "SNOTE"]) {
        return names.are_in_note(&line.text());
    }
    names.are_in(&line.text())
}

/// Of a note, a source or a medium: whether its text or its title names someone hidden.
pub fn is_about_hidden(record: &Node, names: &HiddenNames) -> bool {
    let mut titles = record.all(&["TITL", "ABBR", "NAME"]);
    names_hidden(record, names) || titles.any(|title| names_hidden(title, names))
}

/// Whether such a record must go whole. Whoever made the file is alive, and gave their address.
pub fn is_withheld(record: &Node, names: &HiddenNames) -> bool {
    record.is(&["SUBM", "SUBN"]) || record.is_restricted() || is_about_hidden(record, names)
}
