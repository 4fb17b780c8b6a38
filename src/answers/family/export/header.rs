//! The header of an export.

use crate::formats::gedcom::kept::{Node, Version};

/// These say how to read the records, and nothing about anyone.
const IMPERSONAL: &[&str] = &["LANG", "PLAC", "SCHMA"];
/// These were true of the file that came in.
const OUTDATED: &[&str] = &["GEDC", "CHAR"];

/// The first file's, with today's version and encoding. It still names the program that wrote the
/// records, by which others know how to read its own tags.
pub fn header(mut given: Node, version: Version) -> Node {
    given.tag = "HEAD".into();
    given.children.retain(|line| !line.is(OUTDATED));
    let mut format = Node::new("GEDC", "").with(Node::new("VERS", version.as_str()));
    let mut own = Vec::new();
    if version == Version::Five {
        format.children.push(Node::new("FORM", "LINEAGE-LINKED"));
        own.push(Node::new("CHAR", "UTF-8"));
    }
    own.insert(0, format);
    if given.child("SOUR").is_none() {
        let version = Node::new("VERS", env!("CARGO_PKG_VERSION"));
        own.push(Node::new("SOUR", "TRIVIUM").with(version));
    }
    given.children.splice(0..0, own);
    given
}

/// Without the names of the file, of its author and of the tree.
pub fn make_impersonal(header: &mut Node) {
    header.value.clear();
    header.children.retain(|line| line.is(IMPERSONAL));
    header.prune(&mut |line| line.is(IMPERSONAL) || line.is(&["FORM", "TAG"]));
}

/// A GEDCOM has one header, so another file's goes as a record that programs pass over.
pub fn set_aside(header: &mut Node) {
    header.tag = "_HEAD".into();
    header.children.retain(|line| !line.is(OUTDATED));
}

/// GEDCOM 5.5.1 requires one.
pub fn submitter() -> Node {
    Node::new("SUBM", "").with(Node::new("NAME", "trivium"))
}
