//! The phrases that people write for a parent whom they don't know.

use std::sync::LazyLock;

use foldhash::HashMap;

use crate::text::{name_key, name_words};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Word {
    /// It says "unknown" by itself.
    Unknown,
    /// It says so of something else.
    Negation,
    /// What may be unknown or missing, and the words that join those.
    Subject,
    /// It says that there is nobody to name, but an animal may be called so.
    Vague,
}

/// Without case or accents.
const WORDS: [(Word, &str); 4] = [
    (
        Word::Unknown,
        "unknown unknowns unk unkn unrecorded unregistered unidentified unassigned unspecified \
         undetermined unavailable missing none desconocido desconocida desconocidos desconocidas \
         desconoce desconocen descon desc ninguno ninguna ningun ignorado ignorada ignora \
         indeterminado indeterminada desconhecido desconhecida desconhecidos desconegut \
         desconeguda desconecido desconecida inconnu inconnue inconnus unbekannt \
         sconosciuto sconosciuta onbekend",
    ),
    (
        Word::Negation,
        "no not non nao sin sem sense sans senza ohne kein keine without falta",
    ),
    (
        Word::Subject,
        "padre madre padres progenitor progenitores semental toro vaca macho hembra animal \
         origen genealogia pedigri father mother parent parents sire dam bull cow ram ewe male \
         female origin pedigree pai mae pare mare pere vater mutter dato datos dados data info \
         informacion information registro registrado registrada registrar record records \
         recorded registered known available applicable given listed found identified specified \
         stated entered consta figura sabe conoce conocido conocida conocer identificado \
         identificada identificar determinar determinado determinada especificado especificada \
         especificar asignado asignada asignar declarado declarada informado informada inscrito \
         inscrita aplica procede disponible hay tiene se es de del el la en a o is in on of the \
         or file",
    ),
    (
        Word::Vague,
        "nadie nada nobody noone nil void blank empty vacio ninguem nn sn ns nc sd xx xxx ignoto \
         ignota anonimo anonima anonymous fundador fundadora fundadores founder founders wild \
         externo externa importado importada imported comprado comprada \
         purchased varios various multiple mult pendiente false falso",
    ),
];

fn kind(key: &str) -> Option<Word> {
    static KINDS: LazyLock<HashMap<&str, Word>> = LazyLock::new(|| {
        let each = |(kind, words): (Word, &'static str)| words.split(' ').map(move |it| (it, kind));
        WORDS.into_iter().flat_map(each).collect()
    });
    KINDS.get(key).copied()
}

/// `no father`, `Padre desconocido` or `(not recorded)`: nothing but such words, and so no name.
pub fn is_phrase_for_nobody(cell: &str) -> bool {
    if cell.bytes().any(|byte| byte.is_ascii_digit()) {
        return false;
    }
    let words = cell.split(|c: char| !c.is_alphabetic());
    let (mut is_unknown, mut is_negated, mut has_subject) = (false, false, false);
    for word in words.filter(|word| !word.is_empty()) {
        match kind(&name_key(word)) {
            Some(Word::Unknown) => is_unknown = true,
            Some(Word::Negation) => is_negated = true,
            Some(Word::Subject) => has_subject = true,
            Some(Word::Vague) | None => return false,
        }
    }
    is_unknown || (is_negated && has_subject)
}

/// `Nadie`, `no`, `N/C` or `Carnero desconocido`, which only a row of its own would show to be a name.
pub fn may_mean_nobody(cell: &str) -> bool {
    if cell.contains(char::is_numeric) {
        return false;
    }
    let words = name_words(cell);
    let kinds: Vec<Option<Word>> = words.iter().map(|word| kind(word)).collect();
    let whole = words.concat();
    // A horse may be `No Nay Never` or `Unknown Soldier`, and a phrase has no such capitals.
    let is_prose = cell
        .split(' ')
        .skip(1)
        .all(|it| !it.starts_with(char::is_uppercase))
        && cell.contains(' ');
    let denies =
        kinds.first() == Some(&Some(Word::Negation)) || kinds.contains(&Some(Word::Unknown));
    let is_vague = kinds.contains(&Some(Word::Vague)) && !kinds.contains(&None);
    (denies && is_prose)
        || is_vague
        || kind(&whole) == Some(Word::Vague)
        || matches!(whole.as_str(), "no" | "na" | "nd" | "sinnombre" | "noname")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn phrases_are_told_from_names() {
        for phrase in [
            "No Sire",
            "PADRE DESCONOCIDO",
            "(not recorded)",
            "se desconoce",
            "Inconnu",
        ] {
            assert!(is_phrase_for_nobody(phrase), "{phrase}");
        }
        for vague in [
            "Nadie",
            "no",
            "N/C",
            "no one",
            "Carnero desconocido",
            "toro externo",
        ] {
            assert!(!is_phrase_for_nobody(vague), "{vague}");
            assert!(may_mean_nobody(vague), "{vague}");
        }
        for name in [
            "No Nay Never",
            "Unknown Soldier",
            "unknown 2",
            "Toro",
            "Sem",
            "Wild Rose",
        ] {
            assert!(!is_phrase_for_nobody(name), "{name}");
            assert!(!may_mean_nobody(name), "{name}");
        }
    }
}
