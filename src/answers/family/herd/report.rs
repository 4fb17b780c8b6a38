//! A herd's report.

use std::collections::{BTreeMap, BTreeSet};

use foldhash::HashMap;
use serde::Serialize;

use super::columns::{book_name, each_of};
use super::group::{ids, note_doubts};
use super::messages::HerdNotice;
use super::selection::{Criteria, Selection, note_unreadable_births};
use crate::answers::{Answer, Database, Result};
use crate::database::Snapshot;
use crate::family::{
    Ancestry, Birth, Coefficient, DateStyle, Graph, Intervals, KinshipCalculator, PersonId, Sex,
    inbreeding_rate, sex_as_parent,
};
use crate::store::StoredPerson;

/// A figure is `None`, or unknown, if there is nobody or a third birth parent bears on it.
#[derive(Serialize)]
pub struct HerdReport {
    #[serde(rename = "personas")]
    pub members: usize,
    /// Those with no known parent, among the members and their ancestors.
    #[serde(rename = "fundadores")]
    pub founders: usize,
    #[serde(rename = "consanguinidad_media")]
    pub mean_inbreeding: Coefficient,
    #[serde(rename = "coancestria_media")]
    pub mean_kinship: Coefficient,
    #[serde(rename = "generaciones_equivalentes")]
    pub equivalent_generations: Option<f64>,
    /// Also `None` where there is no inbreeding to measure it by.
    #[serde(rename = "tamano_efectivo")]
    pub effective_size: Option<f64>,
    #[serde(rename = "fundadores_efectivos")]
    pub effective_founders: Option<f64>,
    #[serde(rename = "generaciones")]
    pub generations: Vec<Generation>,
    #[serde(rename = "ancestros_efectivos")]
    pub effective_ancestors: Option<f64>,
    #[serde(rename = "genomas_fundadores")]
    pub founder_genomes: Option<f64>,
    #[serde(rename = "intervalos")]
    pub intervals: Intervals,
    #[serde(rename = "por_anio")]
    pub years: Vec<Year>,
    /// From the largest contribution down.
    #[serde(rename = "ancestros")]
    pub ancestors: Vec<Ancestor>,
    /// The names of the files that the members come from, and what chose them among those.
    #[serde(skip)]
    pub files: Vec<String>,
    #[serde(skip)]
    pub criteria: Criteria,
}

/// The members whose equivalent generations round to one number.
#[derive(Serialize)]
pub struct Generation {
    #[serde(rename = "generacion")]
    pub number: usize,
    #[serde(flatten)]
    pub cohort: Cohort,
}

/// The members who were born in one year.
#[derive(Serialize)]
pub struct Year {
    #[serde(rename = "anio")]
    pub number: i32,
    #[serde(flatten)]
    pub cohort: Cohort,
}

#[derive(Clone, Copy, Serialize)]
pub struct Cohort {
    #[serde(rename = "personas")]
    pub members: usize,
    #[serde(rename = "consanguinidad_media")]
    pub mean: Coefficient,
    #[serde(rename = "consanguinidad_minima")]
    pub lowest: Coefficient,
    #[serde(rename = "consanguinidad_maxima")]
    pub highest: Coefficient,
}

#[derive(Serialize)]
pub struct Ancestor {
    #[serde(flatten)]
    pub who: StoredPerson,
    /// Boichard's marginal contribution.
    #[serde(rename = "aporte")]
    pub contribution: f64,
    /// With those of the ancestors before.
    #[serde(rename = "acumulado")]
    pub cumulative: f64,
}

impl HerdReport {
    /// How many of the first ancestors explain half the genes.
    pub fn ancestors_for_half(&self) -> Option<usize> {
        const HALF: f64 = 0.5 - 1e-12;
        let last = self.ancestors.iter().position(|it| it.cumulative >= HALF);
        last.map(|place| place + 1)
    }
}

/// What the report is made from, with an item for each member.
pub(super) struct Measures {
    pub herd: Vec<PersonId>,
    pub inbreeding: Vec<Coefficient>,
    pub kinships: Vec<Coefficient>,
    pub depths: Vec<f64>,
}

pub fn herd_report(database: &Database, selection: &Selection) -> Result<Answer<HerdReport>> {
    let mut snapshot = database.read()?;
    let graph = snapshot.store.graph()?;
    let (report, _) = measure(&mut snapshot, &graph, selection)?;
    Ok(snapshot.answer(report))
}

pub(super) fn measure(
    snapshot: &mut Snapshot,
    graph: &Graph,
    selection: &Selection,
) -> Result<(HerdReport, Measures)> {
    let herd = ids(&selection.members(snapshot)?);
    let mut calculator = KinshipCalculator::new(graph);
    let ancestry = Ancestry::new(&mut calculator, &herd, &[]);
    let inbreeding = calculator.inbreeding_of_sources(&herd);
    let kinships = ancestry.mean_kinships(&herd, &herd);
    let depths = ancestry.equivalent_generations(&herd);
    let founders = ancestry.founders(&herd);
    note_doubts(snapshot, &ancestry, &kinships)?;
    let ancestors = ancestors(snapshot, &ancestry, &herd)?;
    let lives = lives(snapshot, graph, &herd, selection)?;

    let size = herd.len() as f64;
    let with_depths = || inbreeding.iter().copied().zip(depths.iter().copied());
    let rates = with_depths().map(|(it, depth)| inbreeding_rate(it.approximate(), depth));
    let mean_rate = rates.sum::<f64>() / size;
    let mean_kinship = Coefficient::mean(&kinships);
    let squares = ancestors.iter().map(|it| it.contribution.powi(2));
    let known = |figure: f64| figure.is_finite().then_some(figure);
    let generations = depths.iter().map(|&it| Some(known(it)?.round() as usize));
    let years = herd.iter().map(|id| Some(lives.get(id)?.birth.year));
    let report = HerdReport {
        members: herd.len(),
        founders: founders.count,
        mean_inbreeding: Coefficient::mean(&inbreeding),
        mean_kinship,
        equivalent_generations: known(depths.iter().sum::<f64>() / size),
        effective_size: known(1.0 / (2.0 * mean_rate)),
        effective_founders: known(founders.effective),
        generations: cohorts(generations, &inbreeding, |number, cohort| Generation {
            number,
            cohort,
        }),
        effective_ancestors: known(squares.sum::<f64>().recip()),
        founder_genomes: known(1.0 / (2.0 * mean_kinship.approximate())),
        intervals: intervals(snapshot, graph, &herd, &lives),
        years: cohorts(years, &inbreeding, |number, cohort| Year { number, cohort }),
        ancestors,
        files: snapshot
            .store
            .files_of_people(&herd)?
            .iter()
            .map(|path| book_name(path))
            .collect(),
        criteria: selection.criteria(),
    };
    let measures = Measures {
        herd,
        inbreeding,
        kinships,
        depths,
    };
    Ok((report, measures))
}

fn ancestors(snapshot: &Snapshot, ancestry: &Ancestry, herd: &[PersonId]) -> Result<Vec<Ancestor>> {
    let mut ancestors = Vec::new();
    let mut cumulative = 0.0;
    for (id, contribution) in ancestry.marginal_contributions(herd) {
        cumulative += contribution;
        ancestors.push(Ancestor {
            who: snapshot.store.person(id)?,
            contribution,
            cumulative: cumulative.min(1.0),
        });
    }
    Ok(ancestors)
}

struct Life {
    birth: Birth,
    sex: Option<Sex>,
}

/// Of the members and their parents, as far as their years of birth are known.
fn lives(
    snapshot: &mut Snapshot,
    graph: &Graph,
    herd: &[PersonId],
    selection: &Selection,
) -> Result<HashMap<PersonId, Life>> {
    let mut people = Vec::new();
    each_of(&snapshot.store, &with_parents(graph, herd), |id, person| {
        people.push((id, sex_as_parent(&person), person.born));
    })?;
    let order = DateStyle::of(people.iter().map(|(.., born)| born.as_str()));
    let lives = people.iter().filter_map(|&(id, sex, ref born)| {
        let birth = order.read(born)?;
        Some((id, Life { birth, sex }))
    });
    let lives: HashMap<PersonId, Life> = lives.collect();
    // The filter by year has said it already.
    if selection.born.is_none() {
        let undated = people.iter().filter(|(id, ..)| !lives.contains_key(id));
        note_unreadable_births(snapshot, undated.map(|(.., born)| born.as_str()));
    }
    Ok(lives)
}

/// In import order.
pub(super) fn with_parents(graph: &Graph, herd: &[PersonId]) -> Vec<PersonId> {
    let parents = herd.iter().flat_map(|&id| graph.known_parents(id));
    Vec::from_iter(parents.chain(herd.iter().copied()).collect::<BTreeSet<_>>())
}

/// Over the members who have offspring of their own, in the group or outside it.
fn intervals(
    snapshot: &mut Snapshot,
    graph: &Graph,
    herd: &[PersonId],
    lives: &HashMap<PersonId, Life>,
) -> Intervals {
    let age = |parent: PersonId, child: PersonId| {
        let (parent, child) = (lives.get(&parent)?, lives.get(&child)?);
        Some((
            [parent.sex?, child.sex?],
            parent.birth.years_until(child.birth),
        ))
    };
    let mut ages = Vec::new();
    for &child in herd
        .iter()
        .filter(|&&it| graph.birth_children(it).next().is_some())
    {
        ages.extend(
            graph
                .birth_parents(child)
                .filter_map(|parent| age(parent, child)),
        );
    }
    if let count @ 1.. = ages.iter().filter(|&&(_, age)| age < 0.0).count() {
        snapshot.note(HerdNotice::BornBeforeParent { count }.into());
    }
    Intervals::of(&ages)
}

/// The inbreeding of the members who share each key.
fn cohorts<K: Ord, T>(
    keys: impl Iterator<Item = Option<K>>,
    inbreeding: &[Coefficient],
    make: fn(K, Cohort) -> T,
) -> Vec<T> {
    let mut by_key: BTreeMap<K, Vec<Coefficient>> = BTreeMap::new();
    for (key, &value) in keys.zip(inbreeding) {
        if let Some(key) = key {
            by_key.entry(key).or_default().push(value);
        }
    }
    let summaries = by_key.into_iter().map(|(key, values)| {
        let all = || values.iter().copied();
        let cohort = Cohort {
            members: values.len(),
            mean: Coefficient::mean(&values),
            lowest: all().min_by(Coefficient::compare).unwrap_or_default(),
            highest: all().max_by(Coefficient::compare).unwrap_or_default(),
        };
        make(key, cohort)
    });
    summaries.collect()
}
