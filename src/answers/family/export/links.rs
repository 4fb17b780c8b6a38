//! Putting each child in the families of their parents, where no kept lines do or an edit outdates them.

use foldhash::HashMap;

use super::Scope;
use super::couples::Households;
use super::draft::{Draft, Key, Kind, LINKS, pointing, target};
use crate::answers::Result;
use crate::family::{Link, LinkKind, PersonId};
use crate::formats::gedcom::kept::Node;
use crate::store::Store;

/// A link that counts, with the parent's key.
type Parent = (Key, Link);

pub fn correct(
    draft: &mut Draft,
    store: &Store,
    scope: &Scope,
    households: &mut Households,
) -> Result<()> {
    let joins = store.joins()?;
    let cut = joins.superseded().map(|[_, child]| child);
    let added = joins.added_links().map(|edge| edge.child);
    let joined = joins.iter().map(|(later, _)| later);
    let mut children = Vec::from_iter(cut.chain(added).chain(joined).map(|it| joins.person(it)));
    children.extend(&draft.without_lines);
    children.retain(|&child| scope.has(child));
    children.sort_unstable();
    children.dedup();

    let mut relinker = Relinker {
        draft,
        store,
        households,
        selfed: HashMap::default(),
    };
    for child in children {
        relinker.relink(child)?;
    }
    Ok(())
}

struct Relinker<'a> {
    draft: &'a mut Draft,
    store: &'a Store,
    households: &'a mut Households,
    /// The family in which each parent is both father and mother.
    selfed: HashMap<Key, Key>,
}

impl Relinker<'_> {
    fn relink(&mut self, person: PersonId) -> Result<()> {
        let Some(child) = self.draft.key_of(person) else {
            return Ok(());
        };
        let links = self.store.links_to_parents(person)?.into_iter();
        let keyed = links.filter_map(|link| Some((self.draft.key_of(link.parent)?, link)));
        let parents: Vec<Parent> = keyed.collect();
        let mut families = self.households.of_child.remove(&child).unwrap_or_default();

        let joins = self.store.joins()?;
        // A link that an import rejected for closing a cycle was never cut, and keeps its lines.
        let is_cut = |key: &Key| {
            let of_parent = || joins.records(self.draft.person(*key).unwrap_or_default());
            let was_cut = joins
                .records(person)
                .any(|it| of_parent().any(|parent| joins.is_superseded(parent, it)));
            was_cut && parents.iter().all(|it| it.0 != *key)
        };
        let has_stranger = |family: &mut Key| self.partners(*family).iter().any(is_cut);
        let mut left = Vec::from_iter(families.extract_if(.., has_stranger));
        let is_added = |link: &Link| {
            joins
                .added_links_up(person)
                .any(|it| joins.person(it.parent) == link.parent)
        };
        // The user's word replaces the file's, while two joined records both have their say.
        let is_corrected = |family: &mut Key| {
            let mut corrected = parents.iter().filter(|(_, link)| is_added(link));
            corrected
                .any(|it| self.partners(*family).contains(&it.0) && !self.gives(*family, child, it))
        };
        left.extend(families.extract_if(.., is_corrected));
        // A father alone and a new mother make one family, and not two.
        let is_by_birth = |parent: &&Parent| parent.1.kind == LinkKind::Birth;
        if self
            .missing(&parents, child, &families)
            .iter()
            .any(|it| is_by_birth(&it))
        {
            let is_single = |family: &mut Key| {
                let mut by_birth = parents.iter().filter(is_by_birth);
                by_birth
                    .any(|it| self.partners(*family) == [it.0] && self.gives(*family, child, it))
            };
            left.extend(families.extract_if(.., is_single));
        }

        let missing = self.missing(&parents, child, &families);
        left.iter().for_each(|&family| self.leave(child, family));
        for alike in missing.chunk_by(|a, b| a.1.kind == b.1.kind && !b.1.selfed) {
            for parents in alike.chunks(2) {
                let family = self.family_of(parents)?;
                self.enter(child, family, parents[0].1.kind, families.contains(&family));
            }
        }
        left.into_iter()
            .for_each(|family| self.drop_if_empty(family));
        Ok(())
    }

    fn partners(&self, family: Key) -> &[Key] {
        &self.draft.members[&family].partners
    }

    /// The parents that none of the families gives, with those of one kind together.
    fn missing(&self, parents: &[Parent], child: Key, families: &[Key]) -> Vec<Parent> {
        let is_given = |parent: &Parent| families.iter().any(|&it| self.gives(it, child, parent));
        let mut missing = Vec::from_iter(parents.iter().copied().filter(|it| !is_given(it)));
        missing.sort_by_key(|(_, link)| (link.kind, link.selfed));
        missing
    }

    /// Whether a family's lines make someone the child's parent, and by a tie as close as theirs.
    fn gives(&self, family: Key, child: Key, &(parent, link): &Parent) -> bool {
        if !self.partners(family).contains(&parent) {
            return false;
        }
        // Nearly every link is a bare pointer, and a large family is slow to take apart.
        if !self.draft.may_qualify_links(child) && !self.draft.may_qualify_links(family) {
            return true;
        }
        let [child_id, family_id, parent_id] = [child, family, parent].map(|key| key.to_string());
        let mut family = self.draft.get(family);
        family.xref = family_id.into();
        self.draft
            .get(child)
            .kind_of_link(&child_id, &family, &parent_id)
            <= link.kind
    }

    fn family_of(&mut self, parents: &[Parent]) -> Result<Key> {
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

    /// A child who `is_there` by a looser tie gets a second line, which must then say its kind.
    fn enter(&mut self, child: Key, family: Key, kind: LinkKind, is_there: bool) {
        let mut line = pointing("FAMC", family);
        if is_there || kind != LinkKind::Birth {
            line.children.push(Node::pedigree(kind, self.draft.version));
        }
        self.draft.append(child, &line);
        if !is_there {
            self.draft.append(family, &pointing("CHIL", child));
            self.draft
                .members
                .entry(family)
                .or_default()
                .children
                .push(child);
        }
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
