//! The columns of a herd book that are no part of the pedigree, such as the farm or a breeding value.

pub mod condition;
pub mod numbers;
pub mod standing;

use foldhash::HashSet;
use serde::Serialize;
use serde_json::{Map, Value};

use crate::text::name_key;

/// One animal's filled cells, by header and in the order of the table.
///
/// They stay as the JSON object that is stored, since most questions never look at them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct KeptColumns(Box<str>);

impl KeptColumns {
    pub fn new<'a>(cells: impl IntoIterator<Item = (&'a str, impl AsRef<str>)>) -> KeptColumns {
        let cells: Vec<_> = cells.into_iter().collect();
        let filled = cells.iter().map(|(header, cell)| (header, cell.as_ref()));
        let mut filled = filled.filter(|(_, cell)| !cell.is_empty()).peekable();
        if filled.peek().is_none() {
            return KeptColumns::default();
        }
        let mut json = serde_json::Serializer::new(Vec::new());
        serde::Serializer::collect_map(&mut json, filled).expect("texts can be written to memory");
        KeptColumns::from_json(&String::from_utf8_lossy(&json.into_inner()))
    }

    pub fn from_json(json: &str) -> KeptColumns {
        KeptColumns(json.into())
    }

    /// It is empty if there are no cells.
    pub fn as_json(&self) -> &str {
        &self.0
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Each header with its cell.
    pub fn cells(&self) -> Vec<(String, String)> {
        if self.is_empty() {
            return Vec::new();
        }
        let object: Map<String, Value> = serde_json::from_str(&self.0).unwrap_or_default();
        // Only an edit by hand leaves a value that is not a text.
        let as_text = |(header, value)| match value {
            Value::String(cell) => Some((header, cell)),
            Value::Null => None,
            other => Some((header, other.to_string())),
        };
        object.into_iter().filter_map(as_text).collect()
    }

    /// Takes the cells of a later table, which win because animals change farms and are valued again.
    pub fn update(&mut self, later: KeptColumns) {
        if later.is_empty() {
            return;
        }
        if self.is_empty() {
            *self = later;
            return;
        }
        let mut cells = self.cells();
        let keys: Vec<String> = cells.iter().map(|(header, _)| name_key(header)).collect();
        for (header, cell) in later.cells() {
            let key = name_key(&header);
            match keys.iter().position(|known| *known == key) {
                Some(place) => cells[place].1 = cell,
                None => cells.push((header, cell)),
            }
        }
        *self = KeptColumns::new(cells.iter().map(|(header, cell)| (header.as_str(), cell)));
    }
}

impl Serialize for KeptColumns {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.cells())
    }
}

/// The headers of one table. One that repeats another, case and accents aside, gets a number.
#[derive(Default)]
pub struct DistinctHeaders(HashSet<String>);

impl DistinctHeaders {
    pub fn add(&mut self, header: &str) -> String {
        let mut distinct = header.to_owned();
        let mut number = 1;
        while !self.0.insert(name_key(&distinct)) {
            number += 1;
            distinct = format!("{header} ({number})");
        }
        distinct
    }
}
