//! Spanish ordinals, in words.

const UNITS: [&str; 10] = [
    "", "primero", "segundo", "tercero", "cuarto", "quinto", "sexto", "séptimo", "octavo", "noveno",
];
const TENS: [&str; 10] = [
    "",
    "décimo",
    "vigésimo",
    "trigésimo",
    "cuadragésimo",
    "quincuagésimo",
    "sexagésimo",
    "septuagésimo",
    "octogésimo",
    "nonagésimo",
];
const HUNDREDS: [&str; 10] = [
    "",
    "centésimo",
    "ducentésimo",
    "tricentésimo",
    "cuadringentésimo",
    "quingentésimo",
    "sexcentésimo",
    "septingentésimo",
    "octingentésimo",
    "noningentésimo",
];

/// The masculine ordinal. From a thousand on it is written in figures, which is easier to read.
pub fn ordinal(number: usize) -> String {
    if number >= 1000 {
        return format!("{number}.º");
    }
    let last_two = match number % 100 {
        11 => "undécimo".to_owned(),
        12 => "duodécimo".to_owned(),
        18 => "decimoctavo".to_owned(),
        teen @ 13..=19 => format!("decimo{}", UNITS[teen - 10]),
        rest => format!("{} {}", TENS[rest / 10], UNITS[rest % 10]),
    };
    let words = format!("{} {}", HUNDREDS[number / 100], last_two.trim());
    words.trim().to_owned()
}
