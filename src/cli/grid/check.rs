//! `tool grilla comprobar`.

use anyhow::Result;
use serde_json::{Value, json};

use crate::cli::app::App;
use crate::grid::{Columns, Shortage, Supply};
use crate::render::Text;
use crate::text::listed;

/// `faltan palabras con las letras k-w (_k__w…) y i-y ×2 (_i__y…)`.
pub fn lacking(shortages: &[Shortage], columns: Columns) -> String {
    let describe = |shortage: &Shortage| {
        let times = if shortage.missing > 1 {
            format!(" ×{}", shortage.missing)
        } else {
            String::new()
        };
        format!("{}{times} ({})", shortage.pair(), shortage.pattern(columns))
    };
    format!(
        "faltan palabras con las letras {}",
        listed(&shortages.iter().map(describe).collect::<Vec<_>>(), "y")
    )
}

pub fn would_work(columns: &[Columns]) -> String {
    const MOST_NAMED: usize = 6;
    let named: Vec<String> = columns
        .iter()
        .take(MOST_NAMED)
        .map(Columns::to_string)
        .collect();
    if named.is_empty() {
        return "Tampoco sirven otras columnas: añada palabras así.".to_owned();
    }
    format!("Sirven las columnas {}.", named.join(" o "))
}

pub fn run(app: &mut App) -> Result<()> {
    let store = app.read()?;
    let fingerprint = store.open_stock()?;
    let (words, phrases) = (store.usable_words()?, store.phrases()?);
    let mut supply = Supply::new(words.iter().map(|word| word.as_str()));
    let (mut text, mut details, mut impossible) = (Text::default(), Vec::<Value>::new(), 0);
    for (_, phrase) in &phrases {
        let columns = phrase
            .columns
            .or_else(|| supply.workable(&phrase.text).next());
        let columns = columns.unwrap_or_else(|| supply.closest(&phrase.text));
        let shortages = supply.shortages(&phrase.text, columns);
        if shortages.is_empty() {
            continue;
        }
        let others: Vec<Columns> = supply.workable(&phrase.text).collect();
        impossible += usize::from(others.is_empty());
        text.heading(format!("«{}»", phrase.text));
        text.line(format!(
            "  En las columnas {columns} {}.",
            lacking(&shortages, columns)
        ))
        .line(format!("  {}", would_work(&others)));
        let missing: Vec<_> = shortages
            .iter()
            .map(|one| json!({"letras": one.pair(), "palabras": one.missing}))
            .collect();
        details.push(json!({"frase": phrase.text, "columnas": columns, "faltan": missing, "otras_columnas": others}));
    }

    let (own, other) = (phrases.len() - details.len(), details.len() - impossible);
    if !details.is_empty() {
        text.end();
    }
    text.heading(format!("Frases: {}", phrases.len()));
    text.line(format!("  Se llenan con sus columnas: {own}"))
        .line(format!("  Solo con otras columnas: {other}"));
    text.line(format!("  Imposibles: {impossible}"));
    text.line(format!(
        "Palabras con alguna definición que sirve: {} de {}",
        words.len(),
        store.word_count()?
    ));
    text.line(format!("Diccionario: {fingerprint}"));
    let answer = json!({
        "frases": phrases.len(),
        "con_sus_columnas": own,
        "con_otras_columnas": other,
        "imposibles": impossible,
        "diccionario": fingerprint,
        "pendientes": details,
    });
    app.out.answer(&answer, text)
}
