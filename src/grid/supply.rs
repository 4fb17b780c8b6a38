//! Counting the words in each bucket says whether a phrase can be filled, with no search.

use compact_str::CompactString;
use foldhash::HashMap;
use serde::Serialize;
use serde::ser::{SerializeStruct, Serializer};

use super::columns::{Bucket, Columns, row_buckets};

/// A pair of letters for which a phrase needs more words than there are.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Shortage {
    bucket: Bucket,
    pub missing: usize,
}

impl Shortage {
    /// `k-w`, or `k-` for a last word that must end before the second column.
    pub fn pair(&self) -> String {
        match self.bucket {
            (first, Some(second)) => format!("{first}-{second}"),
            (first, None) => format!("{first}-"),
        }
    }

    /// What a word must look like: `_k__w…`.
    pub fn pattern(&self, Columns(left, right): Columns) -> String {
        let before = "_".repeat(left - 1);
        let between = "_".repeat(right - left - 1);
        match self.bucket {
            (first, Some(second)) => format!("{before}{first}{between}{second}…"),
            (first, None) => format!("{before}{first}… de menos de {right} letras"),
        }
    }
}

impl Serialize for Shortage {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut object = serializer.serialize_struct("Shortage", 2)?;
        object.serialize_field("letras", &self.pair())?;
        object.serialize_field("palabras", &self.missing)?;
        object.end()
    }
}

/// Why a phrase can't be filled. The serialized names are promised JSON keys.
#[derive(Debug, Serialize)]
pub struct Unfillable {
    /// The phrase's own, or else those that come closest.
    #[serde(rename = "columnas")]
    pub columns: Columns,
    #[serde(rename = "faltan")]
    pub shortages: Vec<Shortage>,
    /// Others that would do, best first.
    #[serde(rename = "otras_columnas")]
    pub workable: Vec<Columns>,
}

/// How many words each bucket has, counted the first time that some columns are asked about.
pub struct Supply<'a> {
    words: Vec<&'a str>,
    counts: HashMap<Columns, HashMap<Bucket, usize>>,
}

impl<'a> Supply<'a> {
    /// `words` are the letters of distinct words.
    pub fn new(words: impl IntoIterator<Item = &'a str>) -> Self {
        Supply {
            words: words.into_iter().collect(),
            counts: HashMap::default(),
        }
    }

    /// The columns that a phrase is filled with, if it can be: its own, or else those that place
    /// the most `preferred` words and, among them, the best.
    pub fn choose_columns(
        &mut self,
        phrase: &str,
        own: Option<Columns>,
        preferred: &[CompactString],
    ) -> Option<Columns> {
        let rows = row_buckets(phrase);
        let candidates = own.map_or_else(Columns::candidates, |own| vec![own]);
        let mut workable = self.workable(&rows, candidates);
        if preferred.is_empty() {
            return workable.next();
        }
        let mut preferred = Supply::new(preferred.iter().map(CompactString::as_str));
        workable.min_by_key(|&columns| preferred.empty_rows(&rows, columns))
    }

    /// Explains a phrase that [`Supply::choose_columns`] finds no columns for.
    pub fn why_unfillable(&mut self, phrase: &str, own: Option<Columns>) -> Unfillable {
        let rows = row_buckets(phrase);
        let columns = own.unwrap_or_else(|| self.closest(&rows));
        Unfillable {
            columns,
            shortages: self.shortages(&rows, columns),
            workable: self.workable(&rows, Columns::candidates()).collect(),
        }
    }

    fn workable(
        &mut self,
        rows: &[Bucket],
        candidates: Vec<Columns>,
    ) -> impl Iterator<Item = Columns> {
        candidates
            .into_iter()
            .filter(move |&columns| self.empty_rows(rows, columns) == 0)
    }

    /// The columns that leave the fewest rows empty.
    fn closest(&mut self, rows: &[Bucket]) -> Columns {
        let candidates = Columns::candidates().into_iter();
        let closest = candidates.min_by_key(|&columns| self.empty_rows(rows, columns));
        closest.unwrap_or(Columns::BEST)
    }

    fn empty_rows(&mut self, rows: &[Bucket], columns: Columns) -> usize {
        self.shortages(rows, columns)
            .iter()
            .map(|shortage| shortage.missing)
            .sum()
    }

    /// The shortages come in the order of the rows that first need them.
    fn shortages(&mut self, rows: &[Bucket], columns: Columns) -> Vec<Shortage> {
        let counts = self.counts(columns);
        let mut shortages = Vec::new();
        for (row, &bucket) in rows.iter().enumerate() {
            let needed = rows.iter().filter(|&&other| other == bucket).count();
            let available = counts.get(&bucket).copied().unwrap_or(0);
            if needed > available && !rows[..row].contains(&bucket) {
                let missing = needed - available;
                shortages.push(Shortage { bucket, missing });
            }
        }
        shortages
    }

    fn counts(&mut self, columns: Columns) -> &HashMap<Bucket, usize> {
        self.counts.entry(columns).or_insert_with(|| {
            let mut counts = HashMap::default();
            for bucket in self.words.iter().filter_map(|word| columns.bucket(word)) {
                *counts.entry(bucket).or_default() += 1;
            }
            counts
        })
    }
}
