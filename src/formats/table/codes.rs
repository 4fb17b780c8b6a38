//! The short values of family tables: unknowns, sexes and kinds of link.

use super::nobody::is_phrase_for_nobody;
use crate::family::{LinkKind, Sex};
use crate::text::name_key;

const UNKNOWN_MARKS: [&str; 11] = [
    "-1", "-9", "-99", "-999", "NA", "ND", "na", "<NA>", "NaN", "nan", "\\N",
];
/// The abbreviations for an unknown value, in upper or lower case.
const UNKNOWN_WORDS: [&str; 8] = ["n/a", "n/d", "s/d", "s/p", "s/m", "null", "n.d.", "n.n."];

/// What a sheet's text has for a formula with no saved value. It is invisible, so a clean cell is empty.
pub const UNSAVED_FORMULA: &str = "\u{200b}\u{ad}\u{200b}";

/// The fault of a row that needs such a cell.
pub fn unsaved_formula(column: usize) -> String {
    format!(
        "la columna {} tiene una fórmula sin su valor guardado; \
         abra el libro en una hoja de cálculo, y guárdelo de nuevo",
        column + 1
    )
}

/// Whether a cell stands for nobody, or nothing.
pub fn is_unknown(cell: &str) -> bool {
    let cell = plain_id(cell);
    let is_mark = |c| matches!(c, '-' | '–' | '—' | '?' | '¿' | '.' | '*' | '_');
    cell.bytes().all(|byte| byte == b'0')
        || cell.chars().all(is_mark)
        || cell == UNSAVED_FORMULA
        || UNKNOWN_MARKS.contains(&cell)
        || UNKNOWN_WORDS
            .iter()
            .any(|word| cell.eq_ignore_ascii_case(word))
        || is_spreadsheet_error(cell)
        || is_phrase_for_nobody(cell)
}

/// A column of deaths may answer yes or no.
pub fn says_alive(cell: &str) -> bool {
    let answers = "no n false falso vivo viva vive alive living activo activa";
    answers.split(' ').any(|it| cell.eq_ignore_ascii_case(it))
}

/// `#N/D`, `#¡REF!`, `#NAME?`, `#NV` or `Err:502`, in any language. `#12` is an id.
fn is_spreadsheet_error(cell: &str) -> bool {
    let Some(name) = cell.strip_prefix('#') else {
        return cell.strip_prefix("Err:").is_some_and(is_number);
    };
    let is_not_available = matches!(name, "NV" | "NB" | "ND" | "NA")
        || (name.contains('/') && !name.contains(|c: char| c.is_ascii_digit()));
    is_not_available || name.ends_with(['!', '?']) || name.starts_with("##")
}

/// `7,24E+14`, or `7.24e+14`.
pub fn is_rounded(cell: &str) -> bool {
    let Some((mantissa, exponent)) = cell.split_once('+') else {
        return false;
    };
    let digits = mantissa
        .strip_suffix(['E', 'e'])
        .and_then(|it| it.split_once([',', '.']));
    is_number(exponent)
        && digits.is_some_and(|(whole, decimals)| is_number(whole) && is_number(decimals))
}

pub fn is_number(cell: &str) -> bool {
    !cell.is_empty() && cell.bytes().all(|byte| byte.is_ascii_digit())
}

/// A column of numbers with gaps is often saved as `7.0`, beside ids saved as `7`.
pub fn plain_id(cell: &str) -> &str {
    match cell.strip_suffix(".0") {
        Some(number) if is_number(number.trim_start_matches('-')) => number,
        _ => cell,
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SexCode {
    Known(Sex),
    /// Masculino, macho or mujer.
    LetterM,
    /// Hombre or hembra.
    LetterH,
    /// Beside this letter, `M` is male.
    LetterF,
    /// Varón, whose partner `M` is mujer.
    LetterV,
    Unknown,
}

impl SexCode {
    pub fn parse(cell: &str) -> Option<SexCode> {
        Some(match name_key(plain_id(cell)).as_str() {
            "m" => SexCode::LetterM,
            "h" => SexCode::LetterH,
            "f" => SexCode::LetterF,
            "v" => SexCode::LetterV,
            "1" | "male" | "man" | "masculino" | "hombre" | "varon" | "macho" => {
                SexCode::Known(Sex::Male)
            }
            "2" | "w" | "female" | "woman" | "femenino" | "mujer" | "hembra" => {
                SexCode::Known(Sex::Female)
            }
            "u" | "x" | "3" => SexCode::Unknown,
            other if is_unknown(other) || is_unknown(cell) => SexCode::Unknown,
            _ => return None,
        })
    }
}

/// The kinds of link, by how their words start. `padre adoptivo` is an adoption, so birth comes last.
const LINK_KINDS: [(LinkKind, &str); 5] = [
    (LinkKind::Adoption, "adop"),
    (LinkKind::Foster, "acog foster"),
    (LinkKind::Step, "step hijastr padrastro madrastra"),
    (LinkKind::Other, "tutor guardian otr other"),
    (
        LinkKind::Birth,
        "biol natural birth nacimiento sangre consanguine padre madre hij father mother sire dam",
    ),
];

/// From a cell that names the kind of a link.
pub fn link_kind(cell: &str) -> Option<LinkKind> {
    let words = crate::text::name_words(cell);
    let has = |start| words.iter().any(|word| word.starts_with(start));
    if has("no") || has("politic") || has("law") {
        return None;
    }
    let (kind, _) = LINK_KINDS
        .iter()
        .find(|(_, starts)| starts.split(' ').any(has))?;
    Some(*kind)
}

/// From a cell that says whether a link is adoptive.
pub fn adoption(cell: &str) -> Option<LinkKind> {
    match name_key(plain_id(cell)).as_str() {
        "si" | "s" | "x" | "1" | "yes" | "y" | "true" | "verdadero" => Some(LinkKind::Adoption),
        "no" | "n" | "false" | "falso" => Some(LinkKind::Birth),
        _ => link_kind(cell),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn errors_of_any_spreadsheet_are_unknown_and_ids_are_not() {
        let unknown = [
            "",
            "000",
            "-1.0",
            "--",
            "#N/D",
            "#¡DIV/0!",
            "#¿NOMBRE?",
            "#NV",
            "#Н/Д",
            "Err:502",
        ];
        for cell in unknown {
            assert!(is_unknown(cell), "{cell}");
        }
        for cell in ["#12", "#12/3", "#Rayo", "10", "-2", "Na", "Nan"] {
            assert!(!is_unknown(cell), "{cell}");
        }
    }
}
