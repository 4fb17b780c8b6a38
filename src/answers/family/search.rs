//! Finding people by any parts of their name.

use compact_str::CompactString;
use foldhash::HashSet;
use serde::Serialize;

use super::lookup::{candidates, nearest_names};
use crate::algo::merge_sort_by;
use crate::answers::{Answer, Database, Notice, Result};
use crate::kinship::{PersonId, Sex};
use crate::store::{Store, StoredPerson};
use crate::text::{clean, name_key, name_words};

#[derive(Default, Serialize)]
pub struct FoundPerson {
    #[serde(flatten)]
    pub who: StoredPerson,
    #[serde(rename = "sexo")]
    sex: Option<&'static str>,
    #[serde(rename = "nacimiento")]
    born: Option<CompactString>,
    #[serde(rename = "defuncion")]
    died: Option<CompactString>,
}

impl From<StoredPerson> for FoundPerson {
    fn from(who: StoredPerson) -> FoundPerson {
        let known = |date: &CompactString| (!date.is_empty()).then(|| date.clone());
        FoundPerson {
            sex: who.person.sex.map(Sex::as_str),
            born: known(&who.person.born),
            died: known(&who.person.died),
            who,
        }
    }
}

struct Match {
    /// 0 for the whole name or id, and more the looser the fit.
    looseness: usize,
    name_key: String,
    who: StoredPerson,
}

impl Match {
    fn new(looseness: usize, who: StoredPerson) -> Match {
        Match {
            looseness,
            name_key: name_key(&who.person.name),
            who,
        }
    }

    fn rank(&self) -> (usize, &str) {
        (self.looseness, &self.name_key)
    }
}

/// Whole words rank before the starts of words, and those before other parts.
pub fn search(database: &Database, typed: &str, limit: usize) -> Result<Answer<Vec<FoundPerson>>> {
    let mut inquiry = database.read()?;
    let typed = clean(typed);
    let matches = matches(&inquiry.store, &typed)?;
    if matches.is_empty() {
        let nearest = nearest_names(&inquiry.store, &typed)?;
        if !nearest.is_empty() {
            inquiry.note(Notice::NobodyFound { nearest });
        }
    }
    let ranked = merge_sort_by(matches, |a, b| a.rank().cmp(&b.rank()));
    let found = ranked.into_iter().take(limit).map(|one| one.who.into());
    Ok(inquiry.answer(found.collect()))
}

fn matches(store: &Store, typed: &str) -> Result<Vec<Match>> {
    let named = candidates(store, typed)?;
    let named_ids: HashSet<PersonId> = named.iter().map(|who| who.id).collect();
    let mut matches: Vec<Match> = named.into_iter().map(|who| Match::new(0, who)).collect();

    let parts = name_words(typed);
    let Some(longest) = parts.iter().max_by_key(|part| part.len()) else {
        return Ok(matches);
    };
    store.each_person_with(longest, |who| {
        if let Some(looseness) = looseness(&parts, &who.person.name)
            && !named_ids.contains(&who.id)
        {
            matches.push(Match::new(1 + looseness, who));
        }
    })?;
    Ok(matches)
}

/// The sum of each part's closest fit with a word of the name; `None` if one fits none.
fn looseness(parts: &[String], name: &str) -> Option<usize> {
    let words = name_words(name);
    let closest = |part: &String| words.iter().filter_map(|word| fit(part, word)).min();
    parts.iter().map(closest).sum()
}

fn fit(part: &str, word: &str) -> Option<usize> {
    if word == part {
        Some(0)
    } else if word.starts_with(part) {
        Some(1)
    } else {
        word.contains(part).then_some(2)
    }
}
