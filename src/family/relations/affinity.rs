//! Relations through a marriage.

use super::ancestors::{Kin, Lineage};
use super::names::{Distance, Relation, blood_name};
use crate::family::chart::{Couple, Tie};
use crate::family::graph::{Graph, PersonId};

/// A person's ties that are not in the [`Graph`].
#[derive(Default)]
pub struct Household {
    pub person: PersonId,
    pub spouses: Vec<PersonId>,
    /// Those whom the person never married. They make no in-laws.
    pub partners: Vec<PersonId>,
    pub step_parents: Vec<PersonId>,
    /// Each child with one of the child's spouses.
    pub married_children: Vec<[PersonId; 2]>,
    /// Each sibling with one of the sibling's spouses.
    pub married_siblings: Vec<[PersonId; 2]>,
}

/// What one person is to another through a marriage.
pub struct InLaw {
    pub relation: Relation,
    /// Those that join them: none if the file only says that one is the other's step-parent.
    pub couples: Vec<Couple>,
    /// The people on the way from one to the other.
    pub people: Vec<PersonId>,
}

struct Candidate {
    /// In generations, up and then down.
    distance: usize,
    in_law: InLaw,
}

/// Which of the two people is in the marriage.
#[derive(Clone, Copy)]
enum Married {
    A,
    B,
}

/// What `b` is to `a` through the closest marriage that joins them.
pub fn in_law(graph: &Graph, a: &Household, b: &Household) -> Option<InLaw> {
    let pair = [a.person, b.person];
    if a.spouses.contains(&b.person) {
        return Some(named("cónyuge", pair, vec![Couple::married(pair)]));
    }
    if a.partners.contains(&b.person) {
        let couple = Couple {
            partners: pair,
            tie: Tie::Partnership,
        };
        return Some(named("pareja", pair, vec![couple]));
    }

    let mut found = through_spouses(graph, a, b);
    if a.step_parents.contains(&b.person) {
        found.push(Candidate {
            distance: 1,
            in_law: named("padrastro", pair, Vec::new()),
        });
    }
    if b.step_parents.contains(&a.person) {
        found.push(Candidate {
            distance: 1,
            in_law: named("hijastro", pair, Vec::new()),
        });
    }
    if let Some(couple) = marriage_of_children(graph, a, b) {
        found.push(Candidate {
            distance: 2,
            in_law: named("consuegro", pair, vec![Couple::married(couple)]),
        });
    }
    if let Some(in_law) = co_sibling_in_law(graph, a, b) {
        // Further than a sibling-in-law, and nearer than a cousin's spouse.
        found.push(Candidate {
            distance: 3,
            in_law,
        });
    }
    let closest = found
        .into_iter()
        .min_by_key(|candidate| candidate.distance)?;
    Some(closest.in_law)
}

/// A relation with nobody on the way but the couples.
fn named(name: &str, pair: [PersonId; 2], couples: Vec<Couple>) -> InLaw {
    let mut people = pair.to_vec();
    people.extend(couples.iter().flat_map(|couple| couple.partners));
    InLaw {
        relation: Relation::new(name),
        couples,
        people,
    }
}

/// The spouses of two siblings are `concuñados`, and so are the siblings of two spouses.
fn co_sibling_in_law(graph: &Graph, a: &Household, b: &Household) -> Option<InLaw> {
    let pair = [a.person, b.person];
    if a.person == b.person || graph.shared_parents(pair).next().is_some() {
        return None;
    }
    let are_siblings =
        |two: [PersonId; 2]| two[0] != two[1] && graph.shared_parents(two).next().is_some();
    let through = |couples: &[[PersonId; 2]], siblings: &[[PersonId; 2]]| {
        let couples = couples.iter().copied().map(Couple::married);
        let mut in_law = named("concuñado", pair, couples.collect());
        let parents = siblings.iter().flat_map(|&two| graph.shared_parents(two));
        in_law.people.extend(parents);
        Some(in_law)
    };
    for &of_a in &a.spouses {
        if let Some(&of_b) = b.spouses.iter().find(|&&of_b| are_siblings([of_a, of_b])) {
            return through(&[[a.person, of_a], [of_b, b.person]], &[[of_a, of_b]]);
        }
    }
    let mut couples = a.married_siblings.iter().copied();
    let [sibling, spouse] = couples.find(|&[_sibling, spouse]| are_siblings([spouse, b.person]))?;
    through(
        &[[sibling, spouse]],
        &[[a.person, sibling], [spouse, b.person]],
    )
}

fn marriage_of_children(graph: &Graph, a: &Household, b: &Household) -> Option<[PersonId; 2]> {
    if a.person == b.person {
        return None;
    }
    let mut couples = a.married_children.iter().copied();
    couples.find(|&[_child, spouse]| graph.edge(b.person, spouse).is_some())
}

/// Each way in which one of the two is a relative of the other's spouse.
fn through_spouses(graph: &Graph, a: &Household, b: &Household) -> Vec<Candidate> {
    let mut found = Vec::new();
    if a.spouses.is_empty() && b.spouses.is_empty() {
        return found;
    }
    let pair = [a.person, b.person];
    let lineage = |person| Lineage::new(graph, person, true);
    let of_a = lineage(a.person);
    let of_b = lineage(b.person);
    for &spouse in &a.spouses {
        found.extend(through(pair, Married::A, spouse, &lineage(spouse), &of_b));
    }
    for &spouse in &b.spouses {
        found.extend(through(pair, Married::B, spouse, &of_a, &lineage(spouse)));
    }
    // A spouse's relative who is just as closely one's own, such as a child of both, is no in-law.
    if let Some(own) = of_a.kin(&of_b) {
        found.retain(|candidate| candidate.distance < own.distance.civil_degree());
    }
    found
}

/// `from` and `to` are the lineages of the pair, with the spouse's in place of the married one's.
fn through(
    [a, b]: [PersonId; 2],
    married: Married,
    spouse: PersonId,
    from: &Lineage,
    to: &Lineage,
) -> Option<Candidate> {
    let Kin { distance, apex, .. } = from.kin(to)?;
    let Distance { up, down, .. } = distance;
    let relation = in_law_name(married, up, down)?;
    let marriage = match married {
        Married::A => [a, spouse],
        Married::B => [spouse, b],
    };
    let mut people = vec![a, b];
    people.extend(from.line_to(apex));
    people.extend(to.line_to(apex));
    Some(Candidate {
        distance: up + down,
        in_law: InLaw {
            relation,
            couples: vec![Couple::married(marriage)],
            people,
        },
    })
}

fn in_law_name(married: Married, up: usize, down: usize) -> Option<Relation> {
    let name = match (married, up, down) {
        (Married::A, 1, 0) => "suegro",
        (Married::A, 0, 1) => "hijastro",
        (Married::B, 1, 0) => "padrastro",
        (Married::B, 0, 1) => "yerno",
        (_, 1, 1) => "cuñado",
        _ => return Some(blood_name(up, down, false)?.qualified("político")),
    };
    Some(Relation::new(name))
}
