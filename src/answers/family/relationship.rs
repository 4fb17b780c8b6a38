//! Working out what one person is to another.

use serde::Serialize;

use crate::algo::merge_sort_by;
use crate::answers::Result;
use crate::kinship::{
    Coefficient, DegreeError, Graph, InLaw, Kin, KinshipCalculator, Lineage, PersonId, Relation,
    blood_name, in_law, shortest_path,
};
use crate::store::{Store, StoredPerson};

/// What B is to A.
#[derive(Default, Serialize)]
pub struct Relationship {
    #[serde(skip)]
    pub a: StoredPerson,
    #[serde(skip)]
    pub b: StoredPerson,
    #[serde(flatten)]
    pub degree: Degree,
    /// `None` if only the degree was asked for.
    #[serde(flatten)]
    pub measures: Option<Measures>,
}

#[derive(Default, Serialize)]
pub struct Degree {
    /// `None` if nothing connects them.
    #[serde(rename = "grado")]
    pub count: Option<usize>,
    /// From A to B.
    #[serde(rename = "camino")]
    pub path: Vec<StoredPerson>,
    /// The specification's sentence, if there is no path.
    #[serde(rename = "motivo")]
    reason: Option<String>,
    /// One for each person of the path but the first.
    #[serde(skip)]
    pub steps: Vec<Step>,
}

/// What a person on a path is to the one before.
pub struct Step {
    pub way: Way,
    pub relation: Option<Relation>,
}

#[derive(Clone, Copy)]
pub enum Way {
    Up,
    Down,
    Across,
}

#[derive(Default, Serialize)]
pub struct Measures {
    /// By blood, or else by adoption, or else by marriage.
    #[serde(rename = "relacion")]
    name: Option<String>,
    #[serde(rename = "afinidad")]
    in_law_name: Option<String>,
    #[serde(rename = "grado_civil")]
    civil_degree: Option<usize>,
    /// The nearest, by name.
    #[serde(rename = "ancestros_comunes")]
    pub common_ancestors: Vec<StoredPerson>,
    /// Malécot's.
    #[serde(rename = "coancestria")]
    pub kinship: Coefficient,
    /// Wright's.
    #[serde(rename = "coeficiente_relacion")]
    pub relatedness: Coefficient,
    /// That of blood or adoption, and then that of marriage.
    #[serde(skip)]
    pub relations: Vec<Relation>,
    #[serde(skip)]
    pub kin: Option<Kin>,
    #[serde(skip)]
    pub in_law: Option<InLaw>,
}

/// Relates pairs of one graph. What it works out for one pair serves the next.
pub(super) struct Relater<'a> {
    store: &'a Store,
    graph: &'a Graph,
    calculator: Option<KinshipCalculator<'a>>,
}

impl<'a> Relater<'a> {
    pub fn new(store: &'a Store, graph: &'a Graph, only_degree: bool) -> Self {
        Relater {
            store,
            graph,
            calculator: (!only_degree).then(|| KinshipCalculator::new(graph)),
        }
    }

    pub fn relate(&mut self, [a, b]: [StoredPerson; 2]) -> Result<Relationship> {
        Ok(Relationship {
            degree: self.degree(a.id, b.id)?,
            measures: self.measures(&a, &b)?,
            a,
            b,
        })
    }

    fn degree(&self, a: PersonId, b: PersonId) -> Result<Degree> {
        let Some(path) = shortest_path(self.graph, a, b) else {
            return Ok(Degree {
                reason: Some(DegreeError::NoConnection.to_string()),
                ..Degree::default()
            });
        };
        let steps = path
            .windows(2)
            .map(|pair| step(self.graph, pair[0], pair[1]));
        Ok(Degree {
            count: Some(path.len() - 1),
            path: self.load(&path)?,
            reason: None,
            steps: steps.collect(),
        })
    }

    fn measures(&mut self, a: &StoredPerson, b: &StoredPerson) -> Result<Option<Measures>> {
        let Some(calculator) = &mut self.calculator else {
            return Ok(None);
        };
        let kinship = calculator.kinship(a.id, b.id);
        let relatedness = calculator.relationship(a.id, b.id, kinship);

        let kin = self.kin(a.id, b.id, false);
        let by_descent = match &kin {
            Some(kin) => name_of(kin),
            None => self.by_adoption(a.id, b.id),
        };
        let in_law = self.in_law(a.id, b.id)?;
        let by_marriage = in_law.as_ref().map(|tie| tie.relation.clone());
        let for_b = |relation: &Relation| relation.for_sex(b.person.sex);
        let in_law_name = by_marriage.as_ref().map(for_b);
        let relations: Vec<Relation> = by_descent.into_iter().chain(by_marriage).collect();

        Ok(Some(Measures {
            name: relations.first().map(for_b),
            in_law_name,
            civil_degree: kin.as_ref().map(|kin| kin.up + kin.down),
            common_ancestors: self.common_ancestors(kin.as_ref())?,
            kinship,
            relatedness,
            relations,
            kin,
            in_law,
        }))
    }

    fn kin(&self, a: PersonId, b: PersonId, with_adoption: bool) -> Option<Kin> {
        let lineage = |person| Lineage::new(self.graph, person, with_adoption);
        lineage(a).kin(&lineage(b))
    }

    fn by_adoption(&self, a: PersonId, b: PersonId) -> Option<Relation> {
        let kin = self.kin(a, b, true)?;
        name_of(&kin).map(adoptive)
    }

    fn in_law(&self, a: PersonId, b: PersonId) -> Result<Option<InLaw>> {
        let of_a = self.store.household(self.graph, a)?;
        let of_b = self.store.household(self.graph, b)?;
        Ok(in_law(self.graph, &of_a, &of_b))
    }

    fn common_ancestors(&self, kin: Option<&Kin>) -> Result<Vec<StoredPerson>> {
        let ancestors = self.load(kin.map_or(&[], |kin| &kin.ancestors))?;
        Ok(merge_sort_by(ancestors, |x, y| {
            x.person.name.cmp(&y.person.name).then(x.id.cmp(&y.id))
        }))
    }

    fn load(&self, ids: &[PersonId]) -> Result<Vec<StoredPerson>> {
        ids.iter().map(|&id| Ok(self.store.person(id)?)).collect()
    }
}

fn name_of(kin: &Kin) -> Option<Relation> {
    blood_name(kin.up, kin.down, kin.half)
}

fn adoptive(relation: Relation) -> Relation {
    relation.qualified("adoptivo")
}

fn step(graph: &Graph, from: PersonId, to: PersonId) -> Step {
    let named = |way, relation: Option<Relation>, is_adoptive| Step {
        way,
        relation: if is_adoptive {
            relation.map(adoptive)
        } else {
            relation
        },
    };
    if let Some(edge) = graph.edge(to, from) {
        return named(Way::Up, blood_name(1, 0, false), edge.adoptive);
    }
    if let Some(edge) = graph.edge(from, to) {
        return named(Way::Down, blood_name(0, 1, false), edge.adoptive);
    }
    let sibling = blood_name(1, 1, graph.are_half_siblings(from, to));
    named(
        Way::Across,
        sibling,
        graph.shared_birth_parents(from, to) == 0,
    )
}
