//! Binary search, for a score among all the boards.

use serde::Serialize;

use crate::answers::chess::{BoardSource, ScoreSearch, from_order};
use crate::answers::{Answer, Result};

#[derive(Serialize)]
pub struct ScoreSteps {
    #[serde(flatten)]
    pub search: ScoreSearch,
    #[serde(rename = "pasos")]
    pub probes: Vec<ScoreProbe>,
}

/// The range holds its start, and not its end.
#[derive(Serialize)]
pub struct ScoreProbe {
    #[serde(rename = "inicio")]
    pub start: usize,
    #[serde(rename = "fin")]
    pub end: usize,
    #[serde(rename = "medio")]
    pub middle: usize,
    /// That of the board in the middle.
    #[serde(rename = "puntuacion")]
    pub score: i32,
}

pub fn score_search(source: &BoardSource, score: i32) -> Result<Answer<ScoreSteps>> {
    from_order(source, |order| {
        let mut probes = Vec::new();
        let (index, group) = order.observed_search(score, |probe| {
            probes.push(ScoreProbe {
                start: probe.low,
                end: probe.high,
                middle: probe.middle,
                score: order.score_at(probe.middle as u64).unwrap_or_default(),
            });
        });
        let is_found = group.is_some();
        let search = ScoreSearch {
            score,
            index,
            is_found,
        };
        ScoreSteps { search, probes }
    })
}
