//! What one person is to another, in words.

use anyhow::Result;

use super::Drawn;
use super::text::{decimal, described, percentage};
use crate::answers::family::{Degree, Measures, Pair, Pairs, Relationship, Step, Way};
use crate::kinship::{Kin, Relation, Sex};
use crate::render::{Output, Render, Style, Text};
use crate::text::listed;

const UNRELATED: &str = "ninguna relación conocida";

impl Render for Pair {
    fn render(self, out: &mut Output) -> Result<()> {
        out.object(&self.relationship, in_full(&self.relationship))
    }
}

impl Render for Drawn<'_, Pair> {
    fn render(self, out: &mut Output) -> Result<()> {
        let mut text = in_full(&self.answer.relationship);
        text.line(format!("Dibujo escrito en {}.", self.path.display()));
        out.object(&self.answer.relationship, text)
    }
}

impl Render for Pairs {
    fn render(self, out: &mut Output) -> Result<()> {
        let sample = Relationship {
            measures: (!self.only_degree).then(Measures::default),
            ..Relationship::default()
        };
        out.stream(self.relationships, &sample, "Ningún par.", in_brief)
    }
}

pub fn sentence(relationship: &Relationship) -> String {
    let (a, b) = names(relationship);
    let both = listed(&[&a, &b], "y");
    let for_b = |relation| in_words(relation, relationship.b.person.sex);
    match (relationship.degree.count, relations(relationship)) {
        (Some(0), _) => format!("{both} son la misma persona."),
        (_, [only]) => format!("{b} es {} de {a}.", for_b(only)),
        (_, [first, second]) => {
            format!(
                "{b} es {} de {a}, y también su {}.",
                for_b(first),
                for_b(second)
            )
        }
        (None, _) => format!("{both}: {UNRELATED}."),
        (Some(_), _) if relationship.measures.is_some() => {
            format!("{both} tienen parientes en común, pero ningún antepasado.")
        }
        (Some(_), _) => format!("{both} están en la misma familia."),
    }
}

/// Namesakes are told apart by their ids.
fn names(Relationship { a, b, .. }: &Relationship) -> (String, String) {
    if a.person.name == b.person.name {
        (a.person.label(), b.person.label())
    } else {
        (a.person.name.to_string(), b.person.name.to_string())
    }
}

fn relations(relationship: &Relationship) -> &[Relation] {
    let measures = relationship.measures.as_ref();
    measures.map_or(&[], |measures| &measures.relations)
}

/// One line, for a list of pairs.
fn in_brief(relationship: &Relationship) -> String {
    let mut line = sentence(relationship);
    if let Some(degree) = relationship.degree.count {
        line += &format!(" Grado {degree}.");
    }
    if let Some(measures) = &relationship.measures {
        line += &format!(" Coancestría {}.", decimal(measures.kinship));
    }
    line
}

fn in_full(relationship: &Relationship) -> Text {
    let mut text = Text::default();
    text.heading(sentence(relationship));
    if relationship.degree.count.is_none() && relations(relationship).is_empty() {
        return text;
    }
    text.end();
    add_degree(&mut text, &relationship.degree);
    if let Some(measures) = &relationship.measures {
        add_measures(&mut text, measures);
    }
    text
}

fn add_degree(text: &mut Text, degree: &Degree) {
    let Some((first, rest)) = degree.path.split_first() else {
        text.line(format!("Grado de separación: {UNRELATED} por filiación"));
        return;
    };
    text.line(format!("Grado de separación: {}", rest.len()));
    text.line(format!("  {}", described(&first.person)));
    for (step, to) in degree.steps.iter().zip(rest) {
        text.push(Style::Faint, step_label(step, to.person.sex));
        text.line(described(&to.person));
    }
}

/// `  ↑ su madre: `.
fn step_label(step: &Step, sex: Option<Sex>) -> String {
    let arrow = match step.way {
        Way::Up => '↑',
        Way::Down => '↓',
        Way::Across => '→',
    };
    let relation = step
        .relation
        .as_ref()
        .map(|relation| in_words(relation, sex));
    format!("  {arrow} su {}: ", relation.unwrap_or_default())
}

fn add_measures(text: &mut Text, measures: &Measures) {
    if let Some(Kin { up, down, .. }) = &measures.kin {
        let steps = up + down;
        text.line(format!(
            "Grado civil: {steps} ({up} hacia arriba y {down} hacia abajo)"
        ));
        let ancestors = measures.common_ancestors.iter();
        let ancestors: Vec<String> = ancestors.map(|one| described(&one.person)).collect();
        text.line(format!(
            "Antepasados comunes más cercanos: {}",
            listed(&ancestors, "y")
        ));
    } else {
        text.line("Grado civil: ninguno, porque no comparten sangre");
    }
    text.line(format!(
        "Coancestría (Malécot): {}",
        percentage(measures.kinship)
    ));
    text.line(format!(
        "Coeficiente de relación (Wright): {}",
        percentage(measures.relatedness)
    ));
    if measures.relatedness.known().is_none() {
        text.line(
            "Alguien de estas líneas tiene más de dos padres biológicos; \
             corríjalo para obtener los coeficientes.",
        );
    }
}

/// Both forms where the sex is unknown and they differ: `padre o madre`.
fn in_words(relation: &Relation, sex: Option<Sex>) -> String {
    if sex.is_some() {
        return relation.for_sex(sex);
    }
    let masculine = relation.for_sex(Some(Sex::Male));
    let feminine = relation.for_sex(Some(Sex::Female));
    if masculine == feminine {
        masculine
    } else {
        format!("{masculine} o {feminine}")
    }
}
