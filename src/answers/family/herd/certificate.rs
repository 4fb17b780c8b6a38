//! An animal with three generations of its ancestors, for a pedigree certificate.

use std::rc::Rc;

use super::inbreeding::Inbreeding;
use crate::answers::family::identify::identify;
use crate::answers::family::messages::FamilyNotice;
use crate::answers::family::{Privacy, Withheld};
use crate::answers::{Answer, Database, Result};
use crate::family::{Ancestry, KinshipCalculator, PedigreeDepth, father_and_mother, sex_as_parent};
use crate::store::StoredPerson;

pub const CERTIFIED_GENERATIONS: u32 = 3;

pub struct Certificate {
    /// The animal is first, and the father and mother of the one at `n` are at `2n + 1` and `2n + 2`.
    pub lineup: Vec<Option<Inbreeding>>,
    pub depth: Option<PedigreeDepth>,
}

pub fn certificate(
    database: &Database,
    person: &str,
    withheld: Withheld,
) -> Result<Answer<Certificate>> {
    let mut snapshot = database.read()?;
    let who = identify(&mut snapshot, person, None)?.who;
    let id = who.id;
    let store = Rc::clone(&snapshot.store);
    let privacy = Privacy::load(&store, withheld)?;
    let graph = snapshot.store.graph()?;
    let shown_parents = |child| {
        let parents = graph.known_parents(child);
        Vec::from_iter(parents.filter(|&parent| !privacy.hides_link(parent, child)))
    };
    let mut people: Vec<Option<StoredPerson>> = vec![Some(who)];
    for child in 0..(1 << CERTIFIED_GENERATIONS) - 1 {
        let parents = people[child].iter().flat_map(|it| shown_parents(it.id));
        let parents = snapshot.store.people(parents)?;
        people.extend(father_and_mother(parents, |it| sex_as_parent(&it.person)));
    }

    let mut calculator = KinshipCalculator::new(&graph);
    calculator.compute_inbreeding(people.iter().flatten().map(|it| it.id));
    if calculator.inbreeding(id).known().is_none()
        && let Some(child) = Ancestry::new(&mut calculator, &[id], &[]).first_doubtful()
    {
        let who = Box::new(snapshot.store.person(child)?);
        snapshot.note(FamilyNotice::ThirdParent { who }.into());
    }
    let mut with_inbreeding = |mut who: StoredPerson| {
        privacy.hide(&mut who);
        let coefficient = calculator.inbreeding(who.id);
        Inbreeding::new(who, coefficient)
    };
    let lineup = people.into_iter().map(|it| it.map(&mut with_inbreeding));
    let lineup = lineup.collect();
    privacy.report(&mut snapshot);
    let depth = PedigreeDepth::of(&graph, id);
    Ok(snapshot.answer(Certificate { lineup, depth }))
}
