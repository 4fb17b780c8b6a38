//! Which stored phrases can be filled, and what the rest lack.

use serde::Serialize;

use crate::answers::{Answer, Database, Result};
use crate::grid::{Supply, Unfillable};

#[derive(Serialize)]
pub struct PhraseCheck {
    #[serde(rename = "frases")]
    pub phrases: usize,
    #[serde(rename = "con_sus_columnas")]
    pub with_own_columns: usize,
    #[serde(rename = "con_otras_columnas")]
    pub with_other_columns: usize,
    #[serde(rename = "imposibles")]
    pub impossible: usize,
    #[serde(rename = "diccionario")]
    pub fingerprint: String,
    #[serde(rename = "pendientes")]
    pub unfilled: Vec<UnfilledPhrase>,
    /// The words that have a fair clue.
    #[serde(skip)]
    pub usable_words: usize,
    #[serde(skip)]
    pub words: u64,
}

#[derive(Serialize)]
pub struct UnfilledPhrase {
    #[serde(rename = "frase")]
    pub text: String,
    #[serde(flatten)]
    pub why: Unfillable,
}

pub fn check(database: &Database) -> Result<Answer<PhraseCheck>> {
    let snapshot = database.read()?;
    let store = &snapshot.store;
    let fingerprint = store.open_stock()?;
    let words = store.usable_words()?;
    let phrases = store.phrases()?;

    let mut supply = Supply::new(words.iter().map(|word| word.as_str()));
    let mut unfilled = Vec::new();
    for (_, phrase) in &phrases {
        if supply
            .choose_columns(&phrase.text, phrase.columns, &[])
            .is_none()
        {
            unfilled.push(UnfilledPhrase {
                text: phrase.text.clone(),
                why: supply.why_unfillable(&phrase.text, phrase.columns),
            });
        }
    }
    let is_impossible = |phrase: &&UnfilledPhrase| phrase.why.workable.is_empty();
    let impossible = unfilled.iter().filter(is_impossible).count();
    let check = PhraseCheck {
        phrases: phrases.len(),
        with_own_columns: phrases.len() - unfilled.len(),
        with_other_columns: unfilled.len() - impossible,
        impossible,
        fingerprint,
        unfilled,
        usable_words: words.len(),
        words: store.word_count()?,
    };
    Ok(snapshot.answer(check))
}
