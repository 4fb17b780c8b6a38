use crate::algo::TopK;
use crate::family::graph::PersonId;

/// The first few of many names, by a score and then by their keys.
pub struct Shortlist(TopK<(usize, String, PersonId)>);

impl Shortlist {
    pub fn new(most: usize) -> Shortlist {
        Shortlist(TopK::new(most))
    }

    pub fn without_namesakes(most: usize) -> Shortlist {
        Shortlist(TopK::distinct(most, |(_, a, _), (_, b, _)| a == b))
    }

    /// It compares the line as a key without making one.
    pub fn would_take(&self, score: usize, line: &str) -> bool {
        self.0.cutoff().is_none_or(|(worst_score, worst_key, _)| {
            let key = line.bytes().filter(|&byte| byte != b' ');
            let by_key = || key.cmp(worst_key.bytes());
            score.cmp(worst_score).then_with(by_key).is_lt()
        })
    }

    pub fn offer(&mut self, score: usize, id: PersonId, line: &str) {
        if self.would_take(score, line) {
            self.0.offer((score, line.replace(' ', ""), id));
        }
    }

    pub fn ids(self) -> Vec<PersonId> {
        self.0.ranked().map(|(.., id)| id).collect()
    }
}
