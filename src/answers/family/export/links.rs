//! Putting each child in the families of their parents, where no kept lines do or a correction undoes them.

use foldhash::HashMap;

use super::couples::Households;
use super::draft::{Draft, Key, Kind, LINKS, pointing, target};
use crate::answers::Result;
use crate::family::{Link, LinkKind, PersonId};
use crate::formats::gedcom::kept::{Node, Version};
use crate::store::Store;

pub fn correct(draft: &mut Draft, store: &Store, households: &mut Households) -> Result<()> {
    let joins = store.joins()?;
    let corrected = joins
        .superseded()
        .chain(joins.added_links().map(|it| [it.parent, it.child]));
    let mut children: Vec<PersonId> = corrected.map(|[_, child]| joins.person(child)).collect();
    children.extend(&draft.without_lines);
    children.sort_unstable();
    children.dedup();

    let mut relinker = Relinker {
        draft,
        store,
        households,
        selfed: HashMap::default(),
        arrivals: HashMap::default(),
    };
    for child in children {
        let added: Vec<PersonId> = joins
            .added_links_up(child)
            .map(|it| joins.person(it.parent))
            .collect();
        relinker.relink(child, &added)?;
    }
    for (family, children) in relinker.arrivals {
        draft.edit(family, |it| {
            it.children
                .extend(children.into_iter().map(|it| pointing("CHIL", it)))
        });
    }
    Ok(())
}

struct Relinker<'a> {
    draft: &'a mut Draft,
    store: &'a Store,
    households: &'a mut Households,
    /// The family in which each parent is both father and mother.
    selfed: HashMap<Key, Key>,
    /// Each family's new children, whose lines it takes all at once: a sire may have thousands.
    arrivals: HashMap<Key, Vec<Key>>,
}

impl Relinker<'_> {
    /// `added` are the birth parents whom the user has given, and who may have been step-parents.
    fn relink(&mut self, child: PersonId, added: &[PersonId]) -> Result<()> {
        let Some(key) = self.draft.key_of(child) else {
            return Ok(());
        };
        let links = self.store.links_to_parents(child)?.into_iter();
        let keyed = links.filter_map(|link| Some((self.draft.key_of(link.parent)?, link)));
        let mut wanted: Vec<(Key, Link)> = keyed.collect();
        let families = self.households.of_child.remove(&key).unwrap_or_default();
        let partners = |family: &Key| self.draft.members[family].partners.clone();
        let families: Vec<(Key, Vec<Key>)> =
            families.iter().map(|it| (*it, partners(it))).collect();

        let link_to = |parent: &Key| wanted.iter().find(|it| it.0 == *parent).map(|it| it.1);
        let stands = |parent: &Key| link_to(parent).is_some_and(|it| !added.contains(&it.parent));
        let (mut kept, mut left): (Vec<_>, Vec<_>) =
            families.into_iter().partition(|it| it.1.iter().all(stands));
        // A father alone and a new mother make one family, and not two.
        let is_given = |parent: &Key| kept.iter().any(|it| it.1.contains(parent));
        let is_by_birth =
            |parent: &Key| link_to(parent).is_some_and(|it| it.kind == LinkKind::Birth);
        if wanted
            .iter()
            .any(|(parent, _)| is_by_birth(parent) && !is_given(parent))
        {
            left.extend(kept.extract_if(.., |it| matches!(&it.1[..], [only] if is_by_birth(only))));
        }
        wanted.retain(|(parent, _)| kept.iter().all(|it| !it.1.contains(parent)));

        wanted.sort_by_key(|(_, link)| (link.kind, link.selfed));
        for alike in wanted.chunk_by(|a, b| a.1.kind == b.1.kind && !b.1.selfed) {
            for parents in alike.chunks(2) {
                let family = self.family_of(parents)?;
                // The user may have named again the parents that the file gave.
                let is_same =
                    |it: &mut (Key, Vec<Key>)| it.0 == family && self.is_plain_link(key, family);
                let is_there = parents[0].1.kind == LinkKind::Birth
                    && left.extract_if(.., is_same).count() > 0;
                for (family, _) in left.extract_if(.., |it| it.0 == family) {
                    self.leave(key, family);
                }
                if !is_there {
                    self.enter(key, family, parents[0].1.kind);
                }
            }
        }
        for (family, _) in left {
            self.leave(key, family);
            self.drop_if_empty(family);
        }
        Ok(())
    }

    fn family_of(&mut self, parents: &[(Key, Link)]) -> Result<Key> {
        let keys: Vec<Key> = parents.iter().map(|it| it.0).collect();
        if !parents[0].1.selfed {
            return self.households.family_of(self.draft, self.store, &keys);
        }
        if let Some(&family) = self.selfed.get(&keys[0]) {
            return Ok(family);
        }
        let family = self.households.add_family(self.draft, self.store, &keys)?;
        self.draft.append(family, &Node::new(Node::SELFED, "Y"));
        self.selfed.insert(keys[0], family);
        Ok(family)
    }

    /// Whether nothing says that the child is in the family by anything but birth.
    fn is_plain_link(&self, child: Key, family: Key) -> bool {
        let kinds = ["PEDI", "_PEDI", "_FREL", "_MREL", "STAT"];
        let is_qualified = |owner: Key, other: Key| {
            self.draft.get(owner).any(&|line| {
                let is_adoption =
                    line.tag == "ADOP" && line.children.iter().any(|it| target(it) == Some(other));
                is_adoption || (target(line) == Some(other) && line.all(&kinds).next().is_some())
            })
        };
        !is_qualified(child, family) && !is_qualified(family, child)
    }

    fn enter(&mut self, child: Key, family: Key, kind: LinkKind) {
        let mut line = pointing("FAMC", family);
        line.children.extend(pedigree(kind, self.draft.version));
        self.draft.append(child, &line);
        self.draft
            .members
            .entry(family)
            .or_default()
            .children
            .push(child);
        self.arrivals.entry(family).or_default().push(child);
    }

    fn leave(&mut self, child: Key, family: Key) {
        for (owner, tag, other) in [(child, "FAMC", family), (family, "CHIL", child)] {
            let mut is_kept = |line: &mut Node| line.tag != tag || target(line) != Some(other);
            self.draft.edit(owner, |record| record.prune(&mut is_kept));
        }
        let members = self.draft.members.entry(family).or_default();
        members.children.retain(|&other| other != child);
    }

    /// A family that was only there for a child says nothing without them.
    fn drop_if_empty(&mut self, family: Key) {
        let members = &self.draft.members[&family];
        let record = self.draft.get(family);
        let is_no_couple = members.partners.len() < 2 || record.child(Node::COPARENTS).is_some();
        let is_bare = record
            .children
            .iter()
            .all(|line| line.is(LINKS) || line.tag == Node::COPARENTS);
        if members.children.is_empty() && is_no_couple && is_bare {
            self.draft.records[family].kind = Kind::Gone;
            self.households.forget(&members.partners, family);
        }
    }
}

fn pedigree(kind: LinkKind, version: Version) -> Option<Node> {
    let word = match kind {
        LinkKind::Birth => return None,
        LinkKind::Adoption => "adopted",
        LinkKind::Foster => "foster",
        LinkKind::Step => "step",
        LinkKind::Other => "other",
    };
    Some(match version {
        Version::Five => Node::new("PEDI", word),
        Version::Seven if kind == LinkKind::Step => {
            Node::new("PEDI", "OTHER").with(Node::new("PHRASE", word))
        }
        Version::Seven => Node::new("PEDI", &word.to_uppercase()),
    })
}
