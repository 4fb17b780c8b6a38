//! Whom to mate with whom. The inbreeding of the offspring is the kinship of the parents.

use std::collections::BTreeMap;
use std::rc::Rc;

use serde::Serialize;

use super::breeders::Breeders;
use super::group::{Member, ids, members, note_doubts, ranking};
use super::inbreeding::Inbreeding;
use crate::answers::family::Page;
use crate::answers::family::identify::find_person;
use crate::answers::family::messages::{FamilyError, FamilyNotice};
use crate::answers::{Answer, Database, Listing, Result};
use crate::family::{Ancestry, Coefficient, Graph, KinshipCalculator, PersonId, Sex, best_matings};
use crate::store::{Store, StoredPerson};

/// Males times females.
pub const LARGEST_PLAN: usize = 5_000_000;

#[derive(Serialize)]
pub struct MatingPlan {
    #[serde(rename = "consanguinidad_media")]
    pub mean_inbreeding: Coefficient,
    /// By female, in import order.
    #[serde(rename = "cruces")]
    pub matings: Vec<Mating>,
    /// What giving each female any male would come to.
    #[serde(rename = "consanguinidad_al_azar")]
    pub at_random: Coefficient,
}

#[derive(Default, Serialize)]
pub struct Mating {
    #[serde(rename = "macho")]
    pub male: StoredPerson,
    #[serde(rename = "hembra")]
    pub female: StoredPerson,
    #[serde(rename = "consanguinidad")]
    pub inbreeding: Coefficient,
    /// With no known parent, he looks unrelated to any female who does not descend from him.
    #[serde(rename = "macho_fundador")]
    pub is_male_founder: bool,
}

impl MatingPlan {
    /// Its males that are founders, in import order.
    pub fn founders(&self) -> Vec<&StoredPerson> {
        let matings = self.matings.iter().filter(|it| it.is_male_founder);
        let males: BTreeMap<_, _> = matings.map(|it| (it.male.id, &it.male)).collect();
        males.into_values().collect()
    }
}

/// The members who are not known to be of the person's sex, by the offspring's inbreeding, from the lowest up.
pub fn mates(
    database: &Database,
    person: &str,
    breeders: Breeders,
    page: Page,
) -> Result<Answer<Listing<Inbreeding>>> {
    let mut snapshot = database.read()?;
    let who = find_person(&mut snapshot, person, None)?;
    let mut mates = members(&mut snapshot, breeders.group)?;
    mates.retain(|mate| mate.id != who.id && (mate.sex.is_none() || mate.sex != who.person.sex));
    let store = Rc::clone(&snapshot.store);
    let graph = store.graph()?;
    breeders.keep(&mut mates, &graph, &mut snapshot);
    let others = ids(&mates);
    let ancestry = Ancestry::new(&mut KinshipCalculator::new(&graph), &[who.id], &others);
    let kinships = ancestry.mean_kinships(&[who.id], &others);
    note_doubts(&mut snapshot, &ancestry, &kinships)?;
    let rows = mates.into_iter().zip(kinships);
    Ok(snapshot.answer(ranking(
        store,
        rows,
        Coefficient::lowest_first,
        page,
        Inbreeding::new,
    )))
}

/// A male for each female, with the least mean inbreeding. Without `most_each`, a male takes any number.
pub fn mating_plan(
    database: &Database,
    breeders: Breeders,
    most_each: Option<usize>,
) -> Result<Answer<MatingPlan>> {
    let mut snapshot = database.read()?;
    let mut members = members(&mut snapshot, breeders.group)?;
    let store = Rc::clone(&snapshot.store);
    let graph = store.graph()?;
    let left_out = breeders.keep(&mut members, &graph, &mut snapshot);
    let [males, females] = [Sex::Male, Sex::Female].map(|sex| of_sex(&members, sex));
    let lacks_males = left_out.little_known > 0 || (left_out.dead > 0 && !females.is_empty());
    if males.is_empty() && lacks_males {
        return Err(FamilyError::NoMaleLeft(left_out).into());
    }
    let count = members.len() - males.len() - females.len();
    if count > 0 {
        snapshot.note(FamilyNotice::UnknownSex { count }.into());
    }
    let most_each = most_each.unwrap_or(usize::MAX);
    check_size(males.len(), females.len(), most_each)?;

    let kinships = kinship_table(&store, &graph, &females, &males)?;
    let approximate = |row: &Vec<Coefficient>| row.iter().map(|it| it.approximate()).collect();
    let costs: Vec<Vec<f64>> = kinships.iter().map(approximate).collect();
    let mut matings = Vec::new();
    for (female, male) in best_matings(&costs, most_each).into_iter().enumerate() {
        matings.push(Mating {
            male: store.person(males[male])?,
            female: store.person(females[female])?,
            inbreeding: kinships[female][male],
            is_male_founder: graph.known_parents(males[male]).next().is_none(),
        });
    }
    let chosen: Vec<_> = matings.iter().map(|mating| mating.inbreeding).collect();
    let means: Vec<_> = kinships.iter().map(|row| Coefficient::mean(row)).collect();
    Ok(snapshot.answer(MatingPlan {
        mean_inbreeding: Coefficient::mean(&chosen),
        matings,
        at_random: Coefficient::mean(&means),
    }))
}

fn of_sex(members: &[Member], sex: Sex) -> Vec<PersonId> {
    let wanted = members.iter().filter(|member| member.sex == Some(sex));
    wanted.map(|member| member.id).collect()
}

fn check_size(males: usize, females: usize, most_each: usize) -> Result<(), FamilyError> {
    if males.saturating_mul(most_each) < females {
        return Err(FamilyError::TooFewMales {
            males,
            females,
            most_each,
        });
    }
    if males.saturating_mul(females) > LARGEST_PLAN {
        return Err(FamilyError::PlanTooLarge {
            males,
            females,
            most: LARGEST_PLAN,
        });
    }
    Ok(())
}

/// A row for each female, from one sweep for each animal of the scarcer sex. None is unknown.
fn kinship_table(
    store: &Store,
    graph: &Graph,
    females: &[PersonId],
    males: &[PersonId],
) -> Result<Vec<Vec<Coefficient>>> {
    let by_female = females.len() <= males.len();
    let (few, many) = if by_female {
        (females, males)
    } else {
        (males, females)
    };
    let ancestry = Ancestry::new(&mut KinshipCalculator::new(graph), few, many);
    let swept: Vec<_> = few
        .iter()
        .map(|&one| ancestry.mean_kinships(&[one], many))
        .collect();
    if swept
        .iter()
        .flatten()
        .any(|kinship| kinship.known().is_none())
        && let Some(child) = ancestry.first_doubtful()
    {
        let who = Box::new(store.person(child)?);
        return Err(FamilyError::ThirdParent { who }.into());
    }
    if by_female {
        return Ok(swept);
    }
    let of_female = |female: usize| swept.iter().map(|row| row[female]).collect();
    Ok((0..females.len()).map(of_female).collect())
}
