//! A male for each female, within a breeder's limits.

use std::collections::BTreeMap;

use serde::Serialize;

use super::breeders::Breeders;
use super::columns::{BookColumns, Column};
use super::group::{Member, ids, refuse_doubts};
use super::messages::HerdNotice;
use super::quotas::quotas_of;
use crate::answers::family::messages::FamilyError;
use crate::answers::{Answer, Database, Result};
use crate::family::{Ancestry, Ceiling, Coefficient, KinshipCalculator, PersonId, best_matings};
use crate::formats::table::{is_unknown, plain_id};
use crate::import::List;
use crate::store::{Store, StoredPerson};
use crate::text::{name_key, quoted};

/// Males times females.
pub const LARGEST_PLAN: usize = 5_000_000;

#[derive(Default)]
pub struct Limits {
    /// The most females for any male.
    pub most_each: Option<usize>,
    /// On the inbreeding of each mating's offspring.
    pub ceiling: Option<Ceiling>,
    /// The column whose value mates must share.
    pub shared_column: Option<String>,
    pub quotas: Option<List>,
}

impl Limits {
    /// Without these, a plan that can't mate every female is refused.
    fn may_leave_females(&self) -> bool {
        self.ceiling.is_some() || self.shared_column.is_some() || self.quotas.is_some()
    }

    fn admits(&self, kinship: Coefficient) -> bool {
        self.ceiling
            .is_none_or(|it| it.admits(kinship.approximate()))
    }
}

#[derive(Serialize)]
pub struct MatingPlan {
    #[serde(rename = "consanguinidad_media")]
    pub mean_inbreeding: Coefficient,
    /// By female, in import order.
    #[serde(rename = "cruces")]
    pub matings: Vec<Mating>,
    /// What giving each of those females any male would come to.
    #[serde(rename = "consanguinidad_al_azar")]
    pub at_random: Coefficient,
    /// In import order.
    #[serde(rename = "sin_cruce")]
    pub unmated: Vec<Unmated>,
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

#[derive(Serialize)]
pub struct Unmated {
    #[serde(flatten)]
    pub who: StoredPerson,
    #[serde(rename = "motivo")]
    pub reason: String,
}

impl MatingPlan {
    /// Its males that are founders, in import order.
    pub fn founders(&self) -> Vec<&StoredPerson> {
        let matings = self.matings.iter().filter(|it| it.is_male_founder);
        let males: BTreeMap<_, _> = matings.map(|it| (it.male.id, &it.male)).collect();
        males.into_values().collect()
    }
}

/// The animals that may be mated with one another. No limit ties one lot to another.
#[derive(Default)]
struct Lot {
    males: Vec<PersonId>,
    /// How many females each male may take.
    room: Vec<usize>,
    females: Vec<PersonId>,
    /// Why its females have no male, if it has none.
    lack: String,
}

/// A female's male, their kinship, and her mean kinship with her lot's males; or else why she has none.
type Outcome = Result<(PersonId, Coefficient, Coefficient), String>;

/// It mates as many females as the limits allow, and among such plans has the least mean inbreeding.
pub fn mating_plan(
    database: &Database,
    breeders: Breeders,
    limits: &Limits,
) -> Result<Answer<MatingPlan>> {
    let mut snapshot = database.read()?;
    let shared = limits.shared_column.as_deref();
    let shared =
        shared.map(|typed| Result::<_>::Ok(BookColumns::load(&snapshot.store)?.find(typed)?));
    let shared = shared.transpose()?;
    let graph = snapshot.store.graph()?;
    let [males, females] = breeders.by_sex(&graph, &mut snapshot)?;
    let most_each = limits.most_each.unwrap_or(usize::MAX);
    let room = match &limits.quotas {
        Some(list) => quotas_of(&mut snapshot, list, &males)?,
        None => vec![most_each; males.len()],
    };
    let room = room.into_iter().map(|quota| quota.min(most_each));
    let store = &snapshot.store;
    let lots = lots(store, [&males, &females], room, shared.as_ref(), limits)?;
    check_size(&lots, limits)?;

    let (few, many) = scarcer_first(&lots);
    let ancestry = Ancestry::new(&mut KinshipCalculator::new(&graph), &few, &many);
    let mut outcomes = BTreeMap::new();
    for lot in &lots {
        database.progress.go_on()?;
        let kinships = kinship_table(&ancestry, lot);
        refuse_doubts(store, &ancestry, kinships.iter().flatten())?;
        outcomes.extend(
            lot.females
                .iter()
                .copied()
                .zip(mate(lot, &kinships, limits)),
        );
    }

    let (mut matings, mut unmated, mut at_random) = (Vec::new(), Vec::new(), Vec::new());
    for (female, outcome) in outcomes {
        let who = store.person(female)?;
        match outcome {
            Err(reason) => unmated.push(Unmated { who, reason }),
            Ok((male, inbreeding, with_any)) => {
                at_random.push(with_any);
                matings.push(Mating {
                    male: store.person(male)?,
                    female: who,
                    inbreeding,
                    is_male_founder: graph.known_parents(male).next().is_none(),
                });
            }
        }
    }
    if let count @ 1.. = unmated.len() {
        snapshot.note(HerdNotice::Unmated { count }.into());
    }
    let chosen: Vec<_> = matings.iter().map(|mating| mating.inbreeding).collect();
    Ok(snapshot.answer(MatingPlan {
        mean_inbreeding: Coefficient::mean(&chosen),
        matings,
        at_random: Coefficient::mean(&at_random),
        unmated,
    }))
}

fn lots(
    store: &Store,
    [males, females]: [&[Member]; 2],
    room: impl Iterator<Item = usize>,
    shared: Option<&Column>,
    limits: &Limits,
) -> Result<Vec<Lot>> {
    let cells = |animals: &[Member]| match shared {
        Some(column) => column.cells(store, &ids(animals)),
        None => Ok(vec![String::new(); animals.len()]),
    };
    // Two animals whose farms are unknown are not known to share one. A lot may be numbered 0.
    let is_blank = |cell: &str| shared.is_some() && plain_id(cell) != "0" && is_unknown(cell);
    let key = |cell: &str| (!is_blank(cell)).then(|| name_key(plain_id(cell)));
    let no_male = match limits.quotas {
        Some(_) => "no hay ningún macho que tenga cupo",
        None => "no hay ningún macho",
    };
    let mut lots: BTreeMap<Option<String>, Lot> = BTreeMap::new();
    for (female, cell) in females.iter().zip(cells(females)?) {
        let lot = lots.entry(key(&cell)).or_insert_with(|| Lot {
            lack: match shared.map(|column| quoted(&column.name)) {
                Some(column) if is_blank(&cell) => format!("no tiene ningún valor en {column}"),
                Some(column) => format!("{no_male} con {} en {column}", quoted(&cell)),
                None => no_male.to_owned(),
            },
            ..Lot::default()
        });
        lot.females.push(female.id);
    }
    for ((male, cell), room) in males.iter().zip(cells(males)?).zip(room) {
        if let Some(lot) = lots
            .get_mut(&key(&cell))
            .filter(|_| room > 0 && !is_blank(&cell))
        {
            lot.males.push(male.id);
            lot.room.push(room);
        }
    }
    Ok(lots.into_values().collect())
}

fn check_size(lots: &[Lot], limits: &Limits) -> Result<(), FamilyError> {
    let males: usize = lots.iter().map(|lot| lot.males.len()).sum();
    let females = lots.iter().map(|lot| lot.females.len()).sum();
    let most_each = limits.most_each.unwrap_or(usize::MAX);
    if !limits.may_leave_females() && males.saturating_mul(most_each) < females {
        return Err(FamilyError::TooFewMales {
            males,
            females,
            most_each,
        });
    }
    let pairs = lots
        .iter()
        .map(|lot| lot.males.len().saturating_mul(lot.females.len()));
    if pairs.fold(0, usize::saturating_add) > LARGEST_PLAN {
        return Err(FamilyError::PlanTooLarge {
            males,
            females,
            most: LARGEST_PLAN,
        });
    }
    Ok(())
}

impl Lot {
    fn has_fewer_females(&self) -> bool {
        self.females.len() <= self.males.len()
    }

    fn scarcer_first(&self) -> (&[PersonId], &[PersonId]) {
        if self.has_fewer_females() {
            (&self.females, &self.males)
        } else {
            (&self.males, &self.females)
        }
    }
}

fn scarcer_first(lots: &[Lot]) -> (Vec<PersonId>, Vec<PersonId>) {
    let (few, many): (Vec<_>, Vec<_>) = lots.iter().map(Lot::scarcer_first).unzip();
    (few.concat(), many.concat())
}

/// A row for each female, from one sweep for each animal of the scarcer sex.
fn kinship_table(ancestry: &Ancestry, lot: &Lot) -> Vec<Vec<Coefficient>> {
    let (few, many) = lot.scarcer_first();
    let sweep = |&one: &PersonId| ancestry.mean_kinships(&[one], many);
    let swept: Vec<_> = few.iter().map(sweep).collect();
    if lot.has_fewer_females() {
        return swept;
    }
    let of_female = |female: usize| swept.iter().map(|row| row[female]).collect();
    (0..lot.females.len()).map(of_female).collect()
}

fn mate(lot: &Lot, kinships: &[Vec<Coefficient>], limits: &Limits) -> Vec<Outcome> {
    let cost = |&kinship: &Coefficient| match limits.admits(kinship) {
        true => kinship.approximate(),
        false => f64::INFINITY,
    };
    let costs = kinships.iter().map(|row| row.iter().map(cost).collect());
    let chosen = best_matings(costs.collect(), &lot.room);
    let outcome = |(row, male): (&Vec<Coefficient>, Option<usize>)| {
        let male = male.ok_or_else(|| why_unmated(lot, row, limits))?;
        Ok((lot.males[male], row[male], Coefficient::mean(row)))
    };
    kinships.iter().zip(chosen).map(outcome).collect()
}

fn why_unmated(lot: &Lot, kinships: &[Coefficient], limits: &Limits) -> String {
    let Some(least) = kinships.iter().copied().min_by(Coefficient::compare) else {
        return lot.lack.clone();
    };
    match limits.ceiling.filter(|_| !limits.admits(least)) {
        Some(ceiling) => format!(
            "con cualquier macho la consanguinidad pasa de {ceiling}; la menor sería {}",
            Ceiling::just_over(least.approximate())
        ),
        None => "los machos que le valen ya tienen todas las hembras que pueden".to_owned(),
    }
}
