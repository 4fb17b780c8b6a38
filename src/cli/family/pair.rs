//! The answer about two people: as JSON, in words and as a chart.

use anyhow::Result;
use serde_json::{Value, json};

use super::{coefficient_json, person_json};
use crate::algo::merge_sort_by;
use crate::kinship::{
    Chart, Coefficient, DegreeError, Direction, Graph, InLaw, Kin, KinshipCalculator, Lineage,
    PersonId, Relation, Sex, blood_name, in_law, shortest_path,
};
use crate::render::family::{decimal, described, percentage};
use crate::render::{Style, Text};
use crate::store::{Store, StoredPerson};
use crate::text::listed;

pub const KEYS: [&str; 9] = [
    "grado",
    "camino",
    "motivo",
    "relacion",
    "afinidad",
    "grado_civil",
    "ancestros_comunes",
    "coancestria",
    "coeficiente_relacion",
];
/// So many of the keys are given with `--solo-grado`.
pub const DEGREE_KEYS: usize = 3;
const UNRELATED: &str = "ninguna relación conocida";

pub struct Pair<'a> {
    graph: &'a Graph,
    people: [StoredPerson; 2],
    /// Empty if nothing connects them.
    path: Vec<StoredPerson>,
    measures: Option<Measures>,
}

struct Measures {
    /// By blood or, failing that, by adoption.
    relation: Option<Relation>,
    in_law: Option<InLaw>,
    by_blood: Option<Kin>,
    ancestors: Vec<StoredPerson>,
    kinship: Coefficient,
    relationship: Coefficient,
}

impl<'a> Pair<'a> {
    /// Without `blood`, only the degree is worked out.
    pub fn new(
        store: &Store,
        graph: &'a Graph,
        people: [StoredPerson; 2],
        blood: Option<&mut KinshipCalculator>,
    ) -> Result<Self> {
        let [a, b] = people.each_ref().map(|one| one.id);
        let load = |ids: &[PersonId]| {
            ids.iter()
                .map(|&id| store.person(id))
                .collect::<Result<Vec<_>>>()
        };
        let path = load(&shortest_path(graph, a, b).unwrap_or_default())?;
        let measure = |blood: &mut KinshipCalculator| -> Result<Measures> {
            let kin = |with_adoption| {
                Lineage::new(graph, a, with_adoption).kin(&Lineage::new(graph, b, with_adoption))
            };
            let name = |kin: &Kin| blood_name(kin.up, kin.down, kin.half);
            let by_blood = kin(false);
            let by_adoption = || Some(name(&kin(true)?)?.qualified("adoptivo"));
            let ancestors = load(by_blood.as_ref().map_or(&[], |kin| &kin.ancestors))?;
            let kinship = blood.kinship(a, b);
            Ok(Measures {
                relation: by_blood.as_ref().map_or_else(by_adoption, name),
                in_law: in_law(
                    graph,
                    &store.household(graph, a)?,
                    &store.household(graph, b)?,
                ),
                by_blood,
                ancestors: merge_sort_by(ancestors, |x, y| {
                    (&x.person.name, x.id).cmp(&(&y.person.name, y.id))
                }),
                kinship,
                relationship: blood.relationship(a, b, kinship),
            })
        };
        Ok(Pair {
            graph,
            people,
            path,
            measures: blood.map(measure).transpose()?,
        })
    }

    fn degree(&self) -> Option<usize> {
        self.path.len().checked_sub(1)
    }

    /// What B is to A, the closest kind of tie first.
    fn relations(&self) -> impl Iterator<Item = &Relation> {
        self.measures.iter().flat_map(|measures| {
            measures
                .relation
                .iter()
                .chain(measures.in_law.iter().map(|tie| &tie.relation))
        })
    }

    pub fn json(&self) -> Value {
        let people = |people: &[StoredPerson]| people.iter().map(person_json).collect::<Value>();
        let named = |relation: Option<&Relation>| {
            json!(relation.map(|relation| relation.for_sex(self.people[1].person.sex)))
        };
        let reason = self
            .path
            .is_empty()
            .then(|| DegreeError::NoConnection.to_string());
        let rest = self.measures.iter().flat_map(|measures| {
            [
                named(self.relations().next()),
                named(measures.in_law.as_ref().map(|tie| &tie.relation)),
                json!(measures.by_blood.as_ref().map(|kin| kin.up + kin.down)),
                people(&measures.ancestors),
                coefficient_json(measures.kinship),
                coefficient_json(measures.relationship),
            ]
        });
        KEYS.into_iter()
            .zip(
                [json!(self.degree()), people(&self.path), json!(reason)]
                    .into_iter()
                    .chain(rest),
            )
            .collect()
    }

    pub fn sentence(&self) -> String {
        let [a, b] = self.people.each_ref().map(|one| &one.person);
        let relations: Vec<String> = self
            .relations()
            .map(|relation| in_words(relation, b.sex))
            .collect();
        let (a, b) = if a.name == b.name {
            (a.label(), b.label())
        } else {
            (a.name.to_string(), b.name.to_string())
        };
        let both = listed(&[&a, &b], "y");
        match (self.degree(), &relations[..]) {
            (Some(0), _) => format!("{both} son la misma persona."),
            (_, [only]) => format!("{b} es {only} de {a}."),
            (_, [first, second]) => format!("{b} es {first} de {a}, y también su {second}."),
            (None, _) => format!("{both}: {UNRELATED}."),
            (Some(_), _) if self.measures.is_some() => {
                format!("{both} tienen parientes en común, pero ningún antepasado.")
            }
            (Some(_), _) => format!("{both} están en la misma familia."),
        }
    }

    /// One line, for a list of pairs.
    pub fn brief(&self) -> String {
        let degree = self.degree().map(|degree| format!(" Grado {degree}."));
        let kinship = self
            .measures
            .as_ref()
            .map(|measures| format!(" Coancestría {}.", decimal(measures.kinship)));
        [Some(self.sentence()), degree, kinship]
            .into_iter()
            .flatten()
            .collect()
    }

    pub fn text(&self) -> Text {
        let mut text = Text::default();
        text.heading(self.sentence());
        if self.path.is_empty() && self.relations().next().is_none() {
            return text;
        }
        let degree = self.degree().map_or_else(
            || format!("{UNRELATED} por filiación"),
            |degree| degree.to_string(),
        );
        text.end().line(format!("Grado de separación: {degree}"));
        for (index, one) in self.path.iter().enumerate() {
            let step = index
                .checked_sub(1)
                .map(|before| self.step(self.path[before].id, one))
                .unwrap_or_default();
            text.push(Style::Faint, format!("  {step}"))
                .line(described(&one.person));
        }
        let Some(measures) = &self.measures else {
            return text;
        };
        match &measures.by_blood {
            Some(Kin { up, down, .. }) => {
                let ancestors: Vec<String> = measures
                    .ancestors
                    .iter()
                    .map(|one| described(&one.person))
                    .collect();
                text.line(format!(
                    "Grado civil: {} ({up} hacia arriba y {down} hacia abajo)",
                    up + down
                ));
                text.line(format!(
                    "Antepasados comunes más cercanos: {}",
                    listed(&ancestors, "y")
                ))
            }
            None => text.line("Grado civil: ninguno, porque no comparten sangre"),
        };
        text.line(format!(
            "Coancestría (Malécot): {}",
            percentage(measures.kinship)
        ));
        text.line(format!(
            "Coeficiente de relación (Wright): {}",
            percentage(measures.relationship)
        ));
        if measures.relationship.known().is_none() {
            text.line(
                "Alguien de estas líneas tiene más de dos padres biológicos; corríjalo para obtener los coeficientes.",
            );
        }
        text
    }

    /// `↑ su madre: `.
    fn step(&self, from: PersonId, to: &StoredPerson) -> String {
        let (arrow, edge, up, down) =
            match (self.graph.edge(to.id, from), self.graph.edge(from, to.id)) {
                (edge @ Some(_), _) => ('↑', edge, 1, 0),
                (_, edge @ Some(_)) => ('↓', edge, 0, 1),
                _ => ('→', None, 1, 1),
            };
        let is_adoptive = edge.map_or_else(
            || self.graph.shared_birth_parents(from, to.id) == 0,
            |edge| edge.adoptive,
        );
        let relation = blood_name(
            up,
            down,
            edge.is_none() && !is_adoptive && self.graph.are_half_siblings(from, to.id),
        );
        let relation = relation.map(|relation| {
            if is_adoptive {
                relation.qualified("adoptivo")
            } else {
                relation
            }
        });
        format!(
            "{arrow} su {}: ",
            relation
                .map(|relation| in_words(&relation, to.person.sex))
                .unwrap_or_default()
        )
    }

    /// The tie that the sentence names or, failing one, the path. Also says how many people were asked about.
    pub fn chart(&self) -> (Chart, usize) {
        let [a, b] = self.people.each_ref().map(|one| one.id);
        let mut people = vec![a, b];
        let in_law = self
            .measures
            .as_ref()
            .and_then(|measures| measures.in_law.as_ref());
        people.extend(in_law.iter().flat_map(|tie| &tie.people));
        if let Some(kin) = self
            .measures
            .as_ref()
            .and_then(|measures| measures.by_blood.as_ref())
        {
            for lineage in [a, b].map(|person| Lineage::new(self.graph, person, false)) {
                people.extend(
                    kin.ancestors
                        .iter()
                        .flat_map(|&ancestor| lineage.line_to(ancestor)),
                );
            }
        } else if in_law.is_none() {
            for step in self.path.windows(2) {
                let (from, to) = (step[0].id, step[1].id);
                people.extend(
                    self.graph
                        .parents(from)
                        .filter(|&parent| self.graph.edge(parent, to).is_some())
                        .chain([to]),
                );
            }
        }
        (
            Chart::new(
                self.graph,
                people,
                in_law.and_then(|tie| tie.marriage),
                Direction::Ancestors,
            ),
            1 + usize::from(a != b),
        )
    }
}

/// Both forms where the sex is unknown: `padre o madre`.
fn in_words(relation: &Relation, sex: Option<Sex>) -> String {
    let mut forms = [Sex::Male, Sex::Female]
        .map(|either| relation.for_sex(sex.or(Some(either))))
        .to_vec();
    forms.dedup();
    forms.join(" o ")
}
