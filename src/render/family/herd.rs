//! A breeder's answers.

use anyhow::Result;
use foldhash::HashSet;
use serde::Serialize;

use super::people::NOBODY;
use super::text::{UNKNOWN, decimal, described, percentage, ranked};
use super::{Drawn, written};
use crate::algo::merge_sort_by_key;
use crate::answers::Listing;
use crate::answers::family::{HerdReport, MatingPlan, MeanKinship, PairKinship};
use crate::family::Coefficient;
use crate::render::Align::{Left, Right};
use crate::render::{Format, Output, Render, Text};
use crate::text::{counted, listed};

impl Render for HerdReport {
    fn render(self, out: &mut Output) -> Result<()> {
        out.object(&self, report(&self))
    }
}

impl Render for Drawn<'_, HerdReport> {
    fn render(self, out: &mut Output) -> Result<()> {
        let mut text = report(&self.answer);
        text.end().line(written(self.path));
        out.object(&self.answer, text)
    }
}

/// Each with its name.
pub fn herd_figures(herd: &HerdReport) -> [(&'static str, String); 7] {
    let figure = |value: Option<f64>| value.map_or(UNKNOWN.to_owned(), |it| format!("{it:.2}"));
    let effective_size = match herd.effective_size {
        None if herd.mean_inbreeding.known().is_some() => {
            "sin medir, a falta de consanguinidad".to_owned()
        }
        size => figure(size),
    };
    [
        ("Individuos", herd.members.to_string()),
        ("Fundadores", herd.founders.to_string()),
        ("Fundadores efectivos", figure(herd.effective_founders)),
        (
            "Generaciones equivalentes",
            figure(herd.equivalent_generations),
        ),
        ("Consanguinidad media", percentage(herd.mean_inbreeding)),
        ("Coancestría media", percentage(herd.mean_kinship)),
        ("Tamaño efectivo", effective_size),
    ]
}

fn report(herd: &HerdReport) -> Text {
    if herd.members == 0 {
        return NOBODY.into();
    }
    let mut text = Text::default();
    for (name, value) in herd_figures(herd) {
        text.line(format!("{name}: {value}"));
    }
    let columns = [
        ("Generación", Right),
        ("Individuos", Right),
        ("Consanguinidad media", Left),
        ("Máxima", Left),
    ];
    let rows = herd.generations.iter().map(|it| {
        let counts = [it.number, it.members].map(|count| count.to_string());
        [counts, [it.mean, it.highest].map(decimal)].concat()
    });
    text.end().table(&columns, rows);
    text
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
        let mut text = Text::table_or("Ninguna hembra que cruzar.", &columns, rows);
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
