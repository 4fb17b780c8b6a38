//! Relations through a marriage.

use super::ancestors::{Kin, Lineage};
use super::graph::{Graph, PersonId};
use super::names::{Relation, blood_name};

/// A person's ties that are not in the [`Graph`].
pub struct Household {
    pub person: PersonId,
    pub spouses: Vec<PersonId>,
    pub step_parents: Vec<PersonId>,
    /// Each child with one of the child's spouses.
    pub married_children: Vec<[PersonId; 2]>,
}

/// What one person is to another through a marriage.
pub struct InLaw {
    pub relation: Relation,
    /// The couple that joins them, unless the file only says that one is the other's step-parent.
    pub marriage: Option<[PersonId; 2]>,
    /// The people on the way from one to the other.
    pub people: Vec<PersonId>,
}

/// What `b` is to `a` through the closest marriage that joins them.
pub fn in_law(graph: &Graph, a: &Household, b: &Household) -> Option<InLaw> {
    let named = |name, marriage: Option<[PersonId; 2]>| {
        let people = [a.person, b.person]
            .into_iter()
            .chain(marriage.into_iter().flatten())
            .collect();
        InLaw {
            relation: Relation::new(name),
            marriage,
            people,
        }
    };
    if a.spouses.contains(&b.person) {
        return Some(named("cónyuge", Some([a.person, b.person])));
    }

    // Each candidate goes with its distance in generations.
    let mut found: Vec<(usize, InLaw)> = Vec::new();
    let lineage = |person| Lineage::new(graph, person, true);
    let mut through = |from: &Lineage, to: &Lineage, marriage, own_names: [&str; 2]| {
        let Some(Kin { up, down, apex, .. }) = from.kin(to) else {
            return;
        };
        let relation = match (up, down) {
            (1, 0) => Some(Relation::new(own_names[0])),
            (0, 1) => Some(Relation::new(own_names[1])),
            (1, 1) => Some(Relation::new("cuñado")),
            _ => blood_name(up, down, false).map(|relation| relation.qualified("político")),
        };
        let people = [
            vec![a.person, b.person],
            from.line_to(apex),
            to.line_to(apex),
        ]
        .concat();
        found.extend(relation.map(|relation| {
            (
                up + down,
                InLaw {
                    relation,
                    marriage: Some(marriage),
                    people,
                },
            )
        }));
    };
    // A spouse's relative who is just as closely one's own, such as a child of both, is no in-law.
    if !a.spouses.is_empty() || !b.spouses.is_empty() {
        let (of_a, of_b) = (lineage(a.person), lineage(b.person));
        for &spouse in &a.spouses {
            through(
                &lineage(spouse),
                &of_b,
                [a.person, spouse],
                ["suegro", "hijastro"],
            );
        }
        for &spouse in &b.spouses {
            through(
                &of_a,
                &lineage(spouse),
                [spouse, b.person],
                ["padrastro", "yerno"],
            );
        }
        let own = of_a.kin(&of_b).map_or(usize::MAX, |kin| kin.up + kin.down);
        found.retain(|(distance, _)| *distance < own);
    }
    found.extend(
        a.step_parents
            .contains(&b.person)
            .then(|| (1, named("padrastro", None))),
    );
    found.extend(
        b.step_parents
            .contains(&a.person)
            .then(|| (1, named("hijastro", None))),
    );
    let joins_children = |couple: &&[PersonId; 2]| graph.edge(b.person, couple[1]).is_some();
    if a.person != b.person {
        found.extend(
            a.married_children
                .iter()
                .find(joins_children)
                .map(|&couple| (2, named("consuegro", Some(couple)))),
        );
    }
    found
        .into_iter()
        .min_by_key(|(distance, _)| *distance)
        .map(|(_, in_law)| in_law)
}
