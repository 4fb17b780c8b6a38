//! A breeder's answers in the terminal, and for other programs.

use std::path::Path;

use anyhow::Result;
use foldhash::HashSet;
use serde::Serialize;

use super::figures::{half_the_genes, herd_figures, interval_figures, per_cent};
use crate::algo::merge_sort_by_key;
use crate::answers::Listing;
use crate::answers::family::{
    Cohort, Contributions, HerdReport, MatingPlan, MeanKinship, PairKinship,
};
use crate::family::Coefficient;
use crate::render::Align::{Left, Right};
use crate::render::family::people::NOBODY;
use crate::render::family::text::{UNKNOWN, decimal, described, percentage, ranked};
use crate::render::spreadsheet::{Dialect, text_cell};
use crate::render::{Format, Output, Render, Text};
use crate::text::{counted, listed, quoted};

const ANCESTORS_SHOWN: usize = 10;

/// An answer that has been written to a file. Other programs get the answer alone.
pub struct Written<T> {
    answer: T,
    is_in_text: bool,
    sentence: String,
}

impl<T> Written<T> {
    /// `what` is a masculine noun.
    pub fn after(answer: T, what: &str, path: &Path) -> Written<T> {
        Written {
            answer,
            is_in_text: true,
            sentence: format!("{what} escrito en {}.", path.display()),
        }
    }

    /// For a list too long to read in the terminal as well.
    pub fn instead_of(answer: T, what: &str, path: &Path) -> Written<T> {
        Written {
            is_in_text: false,
            ..Written::after(answer, what, path)
        }
    }
}

impl<T: Render> Render for Written<T> {
    fn render(self, out: &mut Output) -> Result<()> {
        if out.format != Format::Text {
            return self.answer.render(out);
        }
        let mut text = Text::default();
        if self.is_in_text {
            self.answer.render(out)?;
            text.end();
        }
        text.line(self.sentence);
        out.text(text)
    }
}

impl Render for HerdReport {
    fn render(self, out: &mut Output) -> Result<()> {
        out.object(&self, report(&self))
    }
}

fn report(herd: &HerdReport) -> Text {
    if herd.members == 0 {
        return NOBODY.into();
    }
    let mut text = Text::default();
    for figure in herd_figures(herd) {
        text.line(format!("{}: {}", figure.name, figure.shown));
    }
    for figure in interval_figures(&herd.intervals) {
        let path = figure.name.to_lowercase();
        text.line(format!("Intervalo {path}: {}", figure.shown));
    }
    if let Some(sentence) = half_the_genes(herd) {
        let columns = [("Ancestro", Left), ("Aporte", Right), ("Acumulado", Right)];
        let rows = herd.ancestors.iter().take(ANCESTORS_SHOWN).map(|it| {
            let [share, so_far] = [it.contribution, it.cumulative].map(per_cent);
            vec![described(&it.who.person), share, so_far]
        });
        text.end()
            .line(format!("{sentence}."))
            .table(&columns, rows);
    }
    let generations = herd
        .generations
        .iter()
        .map(|it| (it.number.to_string(), it.cohort));
    add_cohorts(&mut text, "Generación", generations);
    if !herd.years.is_empty() {
        let years = herd
            .years
            .iter()
            .map(|it| (it.number.to_string(), it.cohort));
        add_cohorts(&mut text, "Año", years);
    }
    text
}

fn add_cohorts(text: &mut Text, key: &str, cohorts: impl Iterator<Item = (String, Cohort)>) {
    let columns = [
        (key, Right),
        ("Individuos", Right),
        ("Consanguinidad media", Left),
        ("Máxima", Left),
    ];
    let rows = cohorts.map(|(key, it)| {
        [
            [key, it.members.to_string()],
            [it.mean, it.highest].map(decimal),
        ]
        .concat()
    });
    text.end().table(&columns, rows);
}

impl Render for Listing<MeanKinship> {
    fn render(self, out: &mut Output) -> Result<()> {
        out.stream(self, &MeanKinship::default(), NOBODY, |row| {
            ranked(row.mean, &row.who.person)
        })
    }
}

fn is_spreadsheet(out: &Output) -> bool {
    matches!(out.format, Format::Csv | Format::Excel)
}

/// A spreadsheet has no use for more of two animals than their ids.
#[derive(Default, Serialize)]
struct PairRow {
    a: String,
    b: String,
    #[serde(rename = "coancestria")]
    kinship: Coefficient,
}

#[derive(Default, Serialize)]
struct MatingRow {
    #[serde(rename = "macho")]
    male: String,
    #[serde(rename = "hembra")]
    female: String,
    #[serde(rename = "consanguinidad")]
    inbreeding: Coefficient,
    #[serde(rename = "macho_fundador")]
    is_male_founder: bool,
}

impl Render for Listing<PairKinship> {
    fn render(self, out: &mut Output) -> Result<()> {
        if is_spreadsheet(out) {
            let rows = self.map(|it| PairRow {
                a: it.a.person.xref.into(),
                b: it.b.person.xref.into(),
                kinship: it.kinship,
            });
            return out.stream(rows, &PairRow::default(), "", |_| String::new());
        }
        out.stream(self, &PairKinship::default(), NOBODY, |pair| {
            let [a, b] = [&pair.a, &pair.b].map(|who| who.person.label());
            format!("{:<8}  {a} × {b}", decimal(pair.kinship))
        })
    }
}

/// A spreadsheet gets a row for each mating, and the text has each male's together.
impl Render for MatingPlan {
    fn render(self, out: &mut Output) -> Result<()> {
        if is_spreadsheet(out) {
            let rows = Listing::of(self.matings).map(|it| MatingRow {
                male: it.male.person.xref.into(),
                female: it.female.person.xref.into(),
                inbreeding: it.inbreeding,
                is_male_founder: it.is_male_founder,
            });
            return out.stream(rows, &MatingRow::default(), "", |_| String::new());
        }
        let by_male = merge_sort_by_key(self.matings.iter().collect(), |it| it.male.id);
        let rows = by_male.iter().map(|it| {
            let [male, female] = [&it.male, &it.female].map(|who| described(&who.person));
            vec![male, female, decimal(it.inbreeding)]
        });
        let columns = [("Macho", Left), ("Hembra", Left), ("Consanguinidad", Left)];
        let when_empty = match self.unmated.len() {
            0 => "Ninguna hembra que cruzar.",
            _ => "Ningún cruce cumple los límites.",
        };
        let mut text = Text::table_or(when_empty, &columns, rows);
        if !self.matings.is_empty() {
            let males: HashSet<_> = self.matings.iter().map(|it| it.male.id).collect();
            text.end().line(format!(
                "{} con {}. Consanguinidad media: {}; al azar sería {}.",
                counted(self.matings.len(), "cruce", "cruces"),
                counted(males.len(), "macho", "machos"),
                percentage(self.mean_inbreeding),
                percentage(self.at_random)
            ));
        }
        if let Some(founders) = plan_founders(&self) {
            text.line(founders);
        }
        if !self.unmated.is_empty() {
            let rows = self.unmated.iter();
            let rows = rows.map(|it| vec![described(&it.who.person), it.reason.clone()]);
            text.end()
                .table(&[("Sin cruce", Left), ("Motivo", Left)], rows);
        }
        out.object(&self, text)
    }
}

/// `None` if no male of the plan is a founder.
pub fn plan_founders(plan: &MatingPlan) -> Option<String> {
    let names: Vec<String> = plan.founders().iter().map(|it| it.person.label()).collect();
    let opening = match names.len() {
        0 => return None,
        1 => "Macho fundador",
        _ => "Machos fundadores",
    };
    let names = listed(&names, "y");
    Some(format!("{opening}, sin padres conocidos: {names}."))
}

/// A row of the quotas that a plan takes.
#[derive(Default, Serialize)]
struct QuotaRow {
    #[serde(rename = "macho")]
    male: String,
    #[serde(rename = "hembras")]
    quota: usize,
    #[serde(rename = "contribucion")]
    share: f64,
}

/// The text leaves out the males who are not used.
impl Render for Contributions {
    fn render(self, out: &mut Output) -> Result<()> {
        if is_spreadsheet(out) {
            let rows = Listing::of(self.males).map(|it| QuotaRow {
                male: it.reference,
                quota: it.quota,
                share: it.share,
            });
            return out.stream(rows, &QuotaRow::default(), "", |_| String::new());
        }
        let mut columns = vec![("Macho", Left), ("Contribución", Right), ("Hembras", Right)];
        columns.extend(self.value_column.as_deref().map(|name| (name, Right)));
        let rows = self.males.iter().filter(|it| it.share > 0.0).map(|it| {
            let value = it.value.map(|value| value.to_string()).unwrap_or_default();
            vec![
                described(&it.who.person),
                format!("{:.6}", it.share),
                it.quota.to_string(),
                value,
            ]
        });
        let mut text = Text::default();
        text.table(&columns, rows).end();
        for (name, value) in contribution_figures(&self) {
            text.line(format!("{name}: {value}"));
        }
        out.object(&self, text)
    }
}

/// Each with its name.
pub fn contribution_figures(answer: &Contributions) -> Vec<(String, String)> {
    let used = answer.males.iter().filter(|it| it.share > 0.0).count();
    let mut figures = vec![
        (
            "Machos que se usan".into(),
            format!("{used} de {}", answer.males.len()),
        ),
        ("Hembras".into(), answer.females.to_string()),
        ("Coancestría".into(), percentage(answer.kinship.into())),
        (
            "Coancestría con todos por igual".into(),
            percentage(answer.even_kinship.into()),
        ),
    ];
    if let Some(column) = answer.value_column.as_deref().map(quoted) {
        let shown = |value: Option<f64>| value.map_or(UNKNOWN.to_owned(), |it| format!("{it:.4}"));
        figures.push((format!("Media de {column}"), shown(answer.value)));
        figures.push(("Media con todos por igual".into(), shown(answer.even_value)));
    }
    figures
}

/// `macho,hembras`, for the males who have any.
pub fn quotas_csv(answer: &Contributions) -> Result<Vec<u8>> {
    let mut csv = Dialect::Plain.start(Vec::new())?;
    csv.write_record(["macho", "hembras"])?;
    for male in answer.males.iter().filter(|male| male.quota > 0) {
        csv.write_record([text_cell(&male.reference), male.quota.to_string()])?;
    }
    Ok(csv.into_inner()?)
}
