//! A herd's report.

pub mod breeders;
pub mod group;
pub mod inbreeding;
pub mod mating;
pub mod mean_kinship;

use std::collections::BTreeMap;

use serde::Serialize;

use crate::answers::{Answer, Database, Result};
use crate::family::{Ancestry, Coefficient, KinshipCalculator, inbreeding_rate};
use group::{Group, ids, members, note_doubts};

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
}

/// The members whose equivalent generations round to one number.
#[derive(Serialize)]
pub struct Generation {
    #[serde(rename = "generacion")]
    pub number: usize,
    #[serde(rename = "personas")]
    pub members: usize,
    #[serde(rename = "consanguinidad_media")]
    pub mean: Coefficient,
    #[serde(rename = "consanguinidad_minima")]
    pub lowest: Coefficient,
    #[serde(rename = "consanguinidad_maxima")]
    pub highest: Coefficient,
}

pub fn herd_report(database: &Database, group: Option<&Group>) -> Result<Answer<HerdReport>> {
    let mut snapshot = database.read()?;
    let herd = ids(&members(&mut snapshot, group)?);
    let graph = snapshot.store.graph()?;
    let mut calculator = KinshipCalculator::new(&graph);
    let ancestry = Ancestry::new(&mut calculator, &herd, &[]);
    let inbreeding = calculator.inbreeding_of_sources(&herd);
    let kinships = ancestry.mean_kinships(&herd, &herd);
    let depths = ancestry.equivalent_generations(&herd);
    let founders = ancestry.founders(&herd);
    note_doubts(&mut snapshot, &ancestry, &kinships)?;

    let size = herd.len() as f64;
    let with_depths = || inbreeding.iter().copied().zip(depths.iter().copied());
    let rates = with_depths().map(|(it, depth)| inbreeding_rate(it.approximate(), depth));
    let mean_rate = rates.sum::<f64>() / size;
    let known = |figure: f64| figure.is_finite().then_some(figure);
    Ok(snapshot.answer(HerdReport {
        members: herd.len(),
        founders: founders.count,
        mean_inbreeding: Coefficient::mean(&inbreeding),
        mean_kinship: Coefficient::mean(&kinships),
        equivalent_generations: known(depths.iter().sum::<f64>() / size),
        effective_size: known(1.0 / (2.0 * mean_rate)),
        effective_founders: known(founders.effective),
        generations: generations(with_depths()),
    }))
}

fn generations(members: impl Iterator<Item = (Coefficient, f64)>) -> Vec<Generation> {
    let mut by_number: BTreeMap<usize, Vec<Coefficient>> = BTreeMap::new();
    for (inbreeding, depth) in members.filter(|(_, depth)| !depth.is_nan()) {
        by_number
            .entry(depth.round() as usize)
            .or_default()
            .push(inbreeding);
    }
    let summaries = by_number.into_iter().map(|(number, values)| {
        let all = || values.iter().copied();
        Generation {
            number,
            members: values.len(),
            mean: Coefficient::mean(&values),
            lowest: all().min_by(Coefficient::compare).unwrap_or_default(),
            highest: all().max_by(Coefficient::compare).unwrap_or_default(),
        }
    });
    summaries.collect()
}
