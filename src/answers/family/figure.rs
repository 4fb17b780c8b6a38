use crate::answers::Result;
use crate::family::Chart;
use crate::store::{Store, StoredPerson};

/// All that it takes to draw some relatives.
pub struct Figure {
    pub chart: Chart,
    /// In the chart's order.
    pub people: Vec<StoredPerson>,
    /// So many of the first people are the ones that were asked about.
    pub highlighted: usize,
}

impl Figure {
    pub(super) fn load(store: &Store, chart: Chart, highlighted: usize) -> Result<Figure> {
        Ok(Figure {
            people: store.people(chart.people.iter().copied())?,
            chart,
            highlighted,
        })
    }
}
