use crate::answers::Result;
use crate::kinship::{Chart, Person};
use crate::store::Store;

/// All that it takes to draw some relatives.
pub struct Figure {
    pub chart: Chart,
    /// In the chart's order.
    pub people: Vec<Person>,
    /// So many of the first people are the ones that were asked about.
    pub highlighted: usize,
}

impl Figure {
    pub(super) fn load(store: &Store, chart: Chart, highlighted: usize) -> Result<Figure> {
        let mut people = Vec::new();
        for &id in &chart.people {
            people.push(store.person(id)?.person);
        }
        Ok(Figure {
            chart,
            people,
            highlighted,
        })
    }
}
