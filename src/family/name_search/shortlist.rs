use std::cmp::Ordering;

use crate::algo::merge_sort_by;
use crate::family::graph::PersonId;

/// The first few of many names, by a score and then alphabetically.
pub struct Shortlist {
    most: usize,
    names: Vec<Listed>,
    /// The last of a full list, which a newcomer must beat.
    cutoff: Option<Listed>,
    /// Namesakes take one place between them.
    is_distinct: bool,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Listed {
    score: usize,
    key: String,
    id: PersonId,
}

impl Shortlist {
    pub fn new(most: usize, is_distinct: bool) -> Shortlist {
        Shortlist {
            most,
            names: Vec::new(),
            cutoff: None,
            is_distinct,
        }
    }

    pub fn would_take(&self, score: usize, line: &str) -> bool {
        self.cutoff.as_ref().is_none_or(|last| {
            let key = line.bytes().filter(|&byte| byte != b' ');
            let by_name = || key.cmp(last.key.bytes());
            score.cmp(&last.score).then_with(by_name) == Ordering::Less
        })
    }

    pub fn offer(&mut self, score: usize, id: PersonId, line: &str) {
        if !self.would_take(score, line) {
            return;
        }
        let key = line.replace(' ', "");
        self.names.push(Listed { score, key, id });
        if self.names.len() / 2 >= self.most {
            self.trim();
        }
    }

    fn trim(&mut self) {
        self.names = merge_sort_by(std::mem::take(&mut self.names), Listed::cmp);
        if self.is_distinct {
            self.names.dedup_by(|a, b| a.key == b.key);
        }
        if self.names.len() >= self.most {
            self.names.truncate(self.most);
            self.cutoff = self.names.last().cloned();
        }
    }

    pub fn ids(mut self) -> Vec<PersonId> {
        self.trim();
        self.names.into_iter().map(|name| name.id).collect()
    }
}
