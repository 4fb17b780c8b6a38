//! How much to use each male.

use std::sync::Arc;

use serde::Serialize;

use super::breeders::Breeders;
use super::columns::{BookColumns, Column};
use super::group::{Member, ids, refuse_doubts};
use super::messages::{HerdError, HerdNotice};
use crate::algo::merge_sort_by;
use crate::answers::family::References;
use crate::answers::family::lookup::{as_people, records};
use crate::answers::{Answer, Database, Error, Result};
use crate::database::Snapshot;
use crate::family::{
    Ancestry, Candidates, Ceiling, Coefficient, Graph, KinshipCalculator, NumberStyle, PersonId,
    quotas,
};
use crate::store::{Store, StoredPerson};

/// The solver's time grows with their cube.
pub const MOST_CANDIDATE_MALES: usize = 2000;

/// With neither, the least mean kinship.
#[derive(Default)]
pub struct Aim {
    /// The column whose mean is to be the highest, if there is a ceiling too.
    pub value_column: Option<String>,
    pub ceiling: Option<Ceiling>,
}

#[derive(Serialize)]
pub struct Contributions {
    #[serde(rename = "coancestria")]
    pub kinship: f64,
    /// The column's mean over both sexes. `None` without a column, or if no female has a value.
    #[serde(rename = "valor")]
    pub value: Option<f64>,
    /// Every candidate, from the most used down.
    #[serde(rename = "machos")]
    pub males: Vec<Contribution>,
    #[serde(rename = "hembras")]
    pub females: usize,
    /// What using all the males alike would come to.
    #[serde(rename = "coancestria_por_igual")]
    pub even_kinship: f64,
    #[serde(rename = "valor_por_igual")]
    pub even_value: Option<f64>,
    #[serde(skip)]
    pub value_column: Option<String>,
}

#[derive(Serialize)]
pub struct Contribution {
    #[serde(flatten)]
    pub who: StoredPerson,
    /// The males' shares add up to ½.
    #[serde(rename = "contribucion")]
    pub share: f64,
    #[serde(rename = "hembras")]
    pub quota: usize,
    #[serde(rename = "valor")]
    pub value: Option<f64>,
    /// His id, with his file if the id alone would name someone else too.
    #[serde(skip)]
    pub reference: String,
}

struct Values {
    of_males: Vec<f64>,
    mean_of_females: Option<f64>,
}

impl Values {
    fn mean(&self, shares: &[f64]) -> Option<f64> {
        let weighed = self.of_males.iter().zip(shares);
        let of_males: f64 = weighed.map(|(value, share)| value * share).sum();
        Some(of_males + self.mean_of_females? / 2.0)
    }
}

pub fn contributions(
    database: &Database,
    breeders: Breeders,
    aim: &Aim,
) -> Result<Answer<Contributions>> {
    let mut snapshot = database.read()?;
    let book = BookColumns::load(&snapshot.store)?;
    let column = aim
        .value_column
        .as_deref()
        .map(|it| book.find(it))
        .transpose()?;
    let graph = snapshot.store.graph()?;
    let [mut males, females] = breeders.by_sex(&graph, &mut snapshot)?;
    if males.is_empty() || females.is_empty() {
        let has_males = !males.is_empty();
        return Err(HerdError::LacksSex { has_males }.into());
    }
    let values = column
        .as_ref()
        .map(|it| values(&mut snapshot, it, &mut males, &females));
    let values = values.transpose()?;
    if males.len() > MOST_CANDIDATE_MALES {
        let (males, most) = (males.len(), MOST_CANDIDATE_MALES);
        return Err(HerdError::TooManyMales { males, most }.into());
    }
    if values.is_some() && aim.ceiling.is_none() {
        snapshot.note(HerdNotice::ValueWithoutCeiling.into());
    }

    let (store, males) = (&snapshot.store, ids(&males));
    let candidates = Candidates {
        kinships: kinships(database, store, &graph, &males, &ids(&females))?,
        progress: Arc::clone(&database.progress),
    };
    let shares = best_shares(&candidates, values.as_ref(), aim.ceiling);
    let shares = shares.map_err(|error| database.unless_cancelled(error))?;
    let even = vec![0.5 / males.len() as f64; males.len()];
    let mean_value = |shares| values.as_ref()?.mean(shares);
    let contributions = Contributions {
        kinship: candidates.mean_kinship(&shares),
        value: mean_value(&shares),
        males: by_share(store, &males, &shares, females.len(), values.as_ref())?,
        females: females.len(),
        even_kinship: candidates.mean_kinship(&even),
        even_value: mean_value(&even),
        value_column: column.map(|it| it.name),
    };
    Ok(snapshot.answer(contributions))
}

/// It takes out the males who have none. The females' shares are fixed, so theirs decide nothing.
fn values(
    snapshot: &mut Snapshot,
    column: &Column,
    males: &mut Vec<Member>,
    females: &[Member],
) -> Result<Values> {
    let mut cells = column.cells(&snapshot.store, &ids(males))?;
    cells.extend(column.cells(&snapshot.store, &ids(females))?);
    let style = NumberStyle::of(cells.iter().map(String::as_str));
    column.note_odd_numbers(snapshot, &cells, style, |cell| style.read(cell));
    let numbers: Vec<Option<f64>> = cells.iter().map(|cell| style.read(cell)).collect();
    let (of_males, of_females) = numbers.split_at(males.len());

    let column = || column.name.clone();
    let mut lacks = of_males.iter().map(Option::is_none);
    let unvalued = males.extract_if(.., |_| lacks.next() == Some(true));
    let names: Vec<_> = unvalued.map(|male| male.name).collect();
    if males.is_empty() {
        return Err(HerdError::NoValuedMale { column: column() }.into());
    }
    if !names.is_empty() {
        snapshot.note(
            HerdNotice::UnvaluedMales {
                column: column(),
                names,
            }
            .into(),
        );
    }
    let known: Vec<f64> = of_females.iter().flatten().copied().collect();
    if let count @ 1.. = females.len() - known.len() {
        let (column, are_all) = (column(), known.is_empty());
        snapshot.note(
            HerdNotice::UnvaluedFemales {
                column,
                count,
                are_all,
            }
            .into(),
        );
    }
    Ok(Values {
        of_males: of_males.iter().flatten().copied().collect(),
        mean_of_females: (!known.is_empty())
            .then(|| known.iter().sum::<f64>() / known.len() as f64),
    })
}

/// It takes a sweep for each male and one for all the females, whose own matrix is never made.
fn kinships(
    database: &Database,
    store: &Store,
    graph: &Graph,
    males: &[PersonId],
    females: &[PersonId],
) -> Result<Vec<Vec<f64>>> {
    let everyone = [males, females].concat();
    let ancestry = Ancestry::new(&mut KinshipCalculator::new(graph), &everyone, &[]);
    let mut pooled = ancestry.mean_kinships(females, &everyone);
    let among_females = Coefficient::mean(&pooled.split_off(males.len()));
    let mut rows = Vec::new();
    for (&male, &with_females) in males.iter().zip(&pooled) {
        database.progress.go_on()?;
        rows.push([ancestry.mean_kinships(&[male], males), vec![with_females]].concat());
    }
    rows.push([pooled, vec![among_females]].concat());
    refuse_doubts(store, &ancestry, rows.iter().flatten())?;
    let approximate = |row: Vec<Coefficient>| row.iter().map(|it| it.approximate()).collect();
    Ok(rows.into_iter().map(approximate).collect())
}

fn best_shares(
    candidates: &Candidates,
    values: Option<&Values>,
    ceiling: Option<Ceiling>,
) -> Result<Vec<f64>, Error> {
    let shares = candidates.least_kinship().ok_or(HerdError::Unsolved)?;
    let Some(ceiling) = ceiling else {
        return Ok(shares);
    };
    let least = candidates.mean_kinship(&shares);
    if !ceiling.admits(least) {
        let least = Ceiling::just_over(least);
        return Err(HerdError::CeilingTooLow { ceiling, least }.into());
    }
    let Some(values) = values else {
        return Ok(shares);
    };
    let best = candidates.highest_value(&values.of_males, ceiling, &shares);
    Ok(best.ok_or(HerdError::Unsolved)?)
}

fn by_share(
    store: &Store,
    males: &[PersonId],
    shares: &[f64],
    females: usize,
    values: Option<&Values>,
) -> Result<Vec<Contribution>> {
    let references = References::of_files(store)?;
    let mut rows = Vec::new();
    for (place, quota) in quotas(shares, females).into_iter().enumerate() {
        let who = store.person(males[place])?;
        let reference = match as_people(store, records(store, &who.person.xref)?)?.len() {
            1 => who.person.xref.to_string(),
            _ => references.of(&who),
        };
        rows.push(Contribution {
            who,
            share: shares[place],
            quota,
            value: values.map(|it| it.of_males[place]),
            reference,
        });
    }
    Ok(merge_sort_by(rows, |a, b| b.share.total_cmp(&a.share)))
}
