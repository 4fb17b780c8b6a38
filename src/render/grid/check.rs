//! Why phrases can't be filled.

use anyhow::Result;

use crate::answers::grid::{PhraseCheck, UnfilledPhrase};
use crate::grid::{Columns, Shortage, Unfillable};
use crate::render::{Output, Render, Text};
use crate::text::listed;

const MOST_COLUMNS_NAMED: usize = 6;

impl Render for PhraseCheck {
    fn render(self, out: &mut Output) -> Result<()> {
        let mut text = Text::default();
        for UnfilledPhrase { text: phrase, why } in &self.unfilled {
            text.heading(format!("«{phrase}»"));
            text.line(format!(
                "  En las columnas {} {}.",
                why.columns,
                lacking(why)
            ));
            text.line(format!("  {}", would_work(why)));
        }
        if !self.unfilled.is_empty() {
            text.end();
        }
        text.heading(format!("Frases: {}", self.phrases));
        text.line(format!(
            "  Se llenan con sus columnas: {}",
            self.with_own_columns
        ));
        text.line(format!(
            "  Solo con otras columnas: {}",
            self.with_other_columns
        ));
        text.line(format!("  Imposibles: {}", self.impossible));
        text.line(format!(
            "Palabras con alguna definición que sirve: {} de {}",
            self.usable_words, self.words
        ));
        text.line(format!("Diccionario: {}", self.fingerprint));
        out.object(&self, text)
    }
}

/// `faltan palabras con las letras k-w (_k__w…) e i-y ×2 (_i__y…)`.
pub fn lacking(why: &Unfillable) -> String {
    let describe = |shortage: &Shortage| {
        let pair = shortage.pair();
        let pattern = shortage.pattern(why.columns);
        match shortage.missing {
            1 => format!("{pair} ({pattern})"),
            missing => format!("{pair} ×{missing} ({pattern})"),
        }
    };
    let shortages: Vec<String> = why.shortages.iter().map(describe).collect();
    format!("faltan palabras con las letras {}", listed(&shortages, "y"))
}

pub fn would_work(why: &Unfillable) -> String {
    if why.workable.is_empty() {
        return "Tampoco sirven otras columnas: añada palabras así.".to_owned();
    }
    let best = why.workable.iter().take(MOST_COLUMNS_NAMED);
    let named: Vec<String> = best.map(Columns::to_string).collect();
    format!("Sirven las columnas {}.", named.join(" o "))
}
