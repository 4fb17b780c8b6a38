//! What a child's lines and a family's say of the tie between them.

use super::node::Node;
use super::version::Version;
use crate::family::{LinkKind, Sex};
use crate::formats::gedcom::childhood::Childhood;
use crate::formats::gedcom::register::Xref;

impl Node {
    /// Of a child, whose id is `id`: their tie with a partner of a family, as an import would take it.
    pub fn kind_of_link(&self, id: &str, family: &Node, partner: &str) -> LinkKind {
        let claims = |record: &Node, other: &str| {
            let pointers = record.as_part().children.into_iter();
            let other = Xref::new(other.as_bytes());
            pointers
                .filter(move |it| it.target == other)
                .map(|it| it.detail)
        };
        let claims = Vec::from_iter(claims(self, &family.xref).chain(claims(family, id)));
        let has_role = |role: &(&str, Sex)| family.pointers(&[role.0]).any(|it| it == partner);
        let role = [("HUSB", Sex::Male), ("WIFE", Sex::Female)]
            .into_iter()
            .find(has_role);
        let has_other_family = self.parent_families().any(|other| other != family.xref);
        Childhood::kind(
            claims.iter().copied(),
            role.map(|it| it.1),
            has_other_family,
        )
    }

    /// The line below a `FAMC` that gives its kind.
    pub fn pedigree(kind: LinkKind, version: Version) -> Node {
        let word = match kind {
            LinkKind::Birth => "birth",
            LinkKind::Adoption => "adopted",
            LinkKind::Foster => "foster",
            LinkKind::Step => "step",
            LinkKind::Other => "other",
        };
        match version {
            Version::Five => Node::new("PEDI", word),
            Version::Seven if kind == LinkKind::Step => {
                Node::new("PEDI", "OTHER").with(Node::new("PHRASE", word))
            }
            Version::Seven => Node::new("PEDI", &word.to_uppercase()),
        }
    }
}
