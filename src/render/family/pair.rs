//! What one person is to another, in words.

use std::collections::BTreeSet;

use anyhow::Result;

use super::lines::add_lines;
use super::text::{decimal, described, percentage};
use super::{Drawn, file_name, written};
use crate::answers::family::{
    Figure, Measures, Pair, Pairs, Relationship, Route, Step, StepKind, StoredPerson,
};
use crate::family::{Distance, Relation, Sex, blood_name};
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
        text.line(written(self.path));
        out.object(&self.answer.relationship, text)
    }
}

impl Render for Pairs {
    fn render(self, out: &mut Output) -> Result<()> {
        let sample = Relationship::sample(self.only_degree);
        out.stream(self.relationships, &sample, "Ningún par.", in_brief)
    }
}

pub fn sentence(relationship: &Relationship) -> String {
    sentence_about(relationship, names(&relationship.a, &relationship.b))
}

/// It names the two as the figure does, which may hide them.
pub fn figure_title(pair: &Pair, figure: &Figure) -> String {
    let (a, b) = names(&figure.people[0], &figure.people[figure.highlighted - 1]);
    if pair.is_figure_cut {
        return format!("{}.", listed(&[a, b], "y"));
    }
    sentence_about(&pair.relationship, (a, b))
}

fn sentence_about(relationship: &Relationship, (a, b): (String, String)) -> String {
    let both = listed(&[&a, &b], "y");
    let for_b = |relation: &Relation| relation.in_words(relationship.b.person.sex);
    match (relationship.degree, relations(relationship)) {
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
        (Some(_), _) if relationship.path.couples().next().is_some() => {
            format!("{both} están en la misma familia, a través de algún matrimonio.")
        }
        (Some(_), _) if relationship.measures.is_some() => {
            format!("{both} tienen parientes en común, pero ningún antepasado.")
        }
        (Some(_), _) => format!("{both} están en la misma familia."),
    }
}

/// Namesakes are told apart by their ids, or else by their files.
fn names(a: &StoredPerson, b: &StoredPerson) -> (String, String) {
    if a.person.label() == b.person.label() && a.file != b.file {
        let with_file =
            |who: &StoredPerson| format!("{} de {}", who.person.label(), file_name(&who.file));
        (with_file(a), with_file(b))
    } else if a.person.name == b.person.name {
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
    if let Some(degree) = relationship.degree {
        line += &format!(" Grado {degree}.");
    }
    if let Some(measures) = &relationship.measures {
        line += &format!(" Coancestría {}.", decimal(measures.kinship));
    }
    line
}

pub fn in_full(relationship: &Relationship) -> Text {
    let mut text = Text::default();
    text.heading(sentence(relationship));
    if relationship.degree.is_none() && relations(relationship).is_empty() {
        return text;
    }
    text.end();
    add_ways(&mut text, relationship);
    if let Some(measures) = &relationship.measures {
        add_measures(&mut text, measures, relationship.b.person.sex);
    }
    if let Some(lines) = &relationship.lines {
        add_lines(&mut text, lines, relationship.b.person.sex);
    }
    text
}

/// The line that gives the name, and the shortest path too if that is shorter.
fn add_ways(text: &mut Text, relationship: &Relationship) {
    let degree = match relationship.degree {
        Some(degree) => format!("Grado de separación: {degree}"),
        None => format!("Grado de separación: {UNRELATED} por filiación"),
    };
    let line = relationship
        .measures
        .as_ref()
        .map(|measures| &measures.line);
    match line.filter(|line| !line.people.is_empty()) {
        Some(line) if Some(line.steps.len()) == relationship.degree => {
            add_route(text, degree, line)
        }
        Some(line) => {
            add_route(text, "Línea que da el nombre:".to_owned(), line);
            let aside = if relationship.degree.is_some() {
                ", por otro camino"
            } else {
                ""
            };
            add_route(text, degree + aside, &relationship.path);
        }
        None => add_route(text, degree, &relationship.path),
    }
}

fn add_route(text: &mut Text, heading: String, route: &Route) {
    text.line(heading);
    let Some((first, rest)) = route.people.split_first() else {
        return;
    };
    text.line(format!("  {}", described(&first.person)));
    for (step, to) in route.steps.iter().zip(rest) {
        text.push(Style::Faint, step_label(step, to.person.sex));
        text.line(described(&to.person));
    }
}

/// `  ↑ su madre: `.
fn step_label(step: &Step, sex: Option<Sex>) -> String {
    let arrow = match step.way {
        StepKind::Up => '↑',
        StepKind::Down => '↓',
        StepKind::Across => '→',
        StepKind::ToPartner => '=',
    };
    let relation = step
        .relation
        .as_ref()
        .map(|relation| relation.in_words(sex));
    format!("  {arrow} su {}: ", relation.unwrap_or_default())
}

fn add_measures(text: &mut Text, measures: &Measures, sex: Option<Sex>) {
    if let Some(distance) = measures.distance {
        add_ancestors(text, measures, distance, sex);
    } else {
        text.line("Grado civil: ninguno, porque no comparten sangre");
    }
    if let Some(degree) = &measures.canonical_degree {
        text.line(format!("Grado canónico: {degree}"));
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

/// Those at the same degree by other steps up and down would give another name, and are listed apart.
fn add_ancestors(text: &mut Text, measures: &Measures, distance: Distance, sex: Option<Sex>) {
    let steps = distance.civil_degree();
    let way = |up: usize| format!("{up} hacia arriba y {} hacia abajo", steps - up);
    let ancestors = |up: usize| {
        let all = measures.common_ancestors.iter().zip(&measures.ups);
        let names = all
            .filter(|it| *it.1 == up)
            .map(|it| described(&it.0.person));
        match &Vec::from_iter(names)[..] {
            [] => "no constan".to_owned(),
            names => listed(names, "y"),
        }
    };
    text.line(format!("Grado civil: {steps} ({})", way(distance.up)));
    text.line(format!(
        "Antepasados comunes más cercanos: {}",
        ancestors(distance.up)
    ));
    let others: BTreeSet<usize> = measures.ups.iter().copied().collect();
    for up in others.into_iter().filter(|&up| up != distance.up) {
        let name = blood_name(up, steps - up, false).map(|it| it.in_words(sex));
        text.line(format!(
            "En el mismo grado, como {} ({}): {}",
            name.unwrap_or_default(),
            way(up),
            ancestors(up)
        ));
    }
}
