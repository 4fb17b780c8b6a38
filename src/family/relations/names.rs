//! The Spanish names of relations.

use std::cmp::Ordering;

use super::forks::Forks;
use super::ordinals::ordinal;
use crate::family::person::Sex;

/// The name of a relation in the masculine, such as `tío abuelo segundo`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Relation(String);

impl Relation {
    pub fn new(masculine: &str) -> Relation {
        Relation(masculine.to_owned())
    }

    /// With an adjective after it, such as `político`.
    pub fn qualified(self, masculine_adjective: &str) -> Relation {
        Relation(format!("{} {masculine_adjective}", self.0))
    }

    /// Both forms where the sex is unknown and they differ: `padre o madre`.
    pub fn in_words(&self, sex: Option<Sex>) -> String {
        let [masculine, feminine] = [Sex::Male, Sex::Female].map(|sex| self.for_sex(Some(sex)));
        match sex {
            Some(Sex::Female) => feminine,
            None if masculine != feminine => format!("{masculine} o {feminine}"),
            _ => masculine,
        }
    }

    /// The masculine also serves where the sex is unknown.
    pub fn for_sex(&self, sex: Option<Sex>) -> String {
        let mut inflected = Vec::new();
        let mut words = self.0.split(' ').peekable();
        while let Some(word) = words.next() {
            inflected.push(match sex {
                Some(Sex::Female) => feminine(word),
                _ => masculine(word, words.peek().copied()).to_owned(),
            });
        }
        inflected.join(" ")
    }
}

/// The nearest lines between two people: so many generations up from the first, and then down.
#[derive(Clone, Copy, Debug, Default)]
pub struct Distance {
    pub up: usize,
    pub down: usize,
    pub forks: Forks,
}

impl Distance {
    pub fn civil_degree(self) -> usize {
        self.up + self.down
    }

    /// As marriage dispensations word it: the generations from each of the two up to their common
    /// ancestor, the fewer first. Oneself has none.
    pub fn canonical_degree(self) -> Option<String> {
        match (self.up.min(self.down), self.up.max(self.down)) {
            (_, 0) => None,
            (0, steps) => Some(format!("{} en línea recta", ordinal(steps))),
            (fewer, more) => Some(format!("{} con {}", ordinal(fewer), ordinal(more))),
        }
    }

    pub fn is_of_siblings(self) -> bool {
        (self.up, self.down) == (1, 1)
    }

    /// Only siblings are called half here, and nobody double.
    pub fn name(self) -> Option<Relation> {
        blood_name(self.up, self.down, self.forks.is_half())
    }

    /// Such as `medio primo hermano` or `primo hermano doble`.
    pub fn full_name(self) -> Option<Relation> {
        let Relation(name) = blood_name(self.up, self.down, false)?;
        let half = if self.forks.is_half() { "medio " } else { "" };
        let double = if self.forks.is_double() { " doble" } else { "" };
        Some(Relation(format!("{half}{name}{double}")))
    }

    pub(super) fn keep_nearest(&mut self, other: Distance) {
        match (other.civil_degree(), other.up).cmp(&(self.civil_degree(), self.up)) {
            Ordering::Less => *self = other,
            Ordering::Equal => self.forks = self.forks.with(other.forks),
            Ordering::Greater => {}
        }
    }
}

/// Two ordinals lose their ending before a noun: `tercer abuelo`.
fn masculine<'a>(word: &'a str, next: Option<&str>) -> &'a str {
    let is_before_noun = matches!(next, Some("abuelo" | "nieto"));
    let has_short_form = word.ends_with("primero") || word.ends_with("tercero");
    if is_before_noun && has_short_form {
        word.trim_end_matches('o')
    } else {
        word
    }
}

fn feminine(word: &str) -> String {
    match word {
        "padre" => "madre".to_owned(),
        "yerno" => "nuera".to_owned(),
        "padrastro" => "madrastra".to_owned(),
        _ => match word.strip_suffix('o') {
            Some(stem) => format!("{stem}a"),
            None => word.replace('º', "ª"),
        },
    }
}

/// What someone is who lies `up` generations above and then `down` below. Oneself has no name.
pub fn blood_name(up: usize, down: usize, half: bool) -> Option<Relation> {
    let name = match (up, down) {
        (0, 0) => return None,
        (_, 0) => ancestor(up),
        (0, _) => descendant(down),
        (1, 1) if half => "medio hermano".to_owned(),
        (1, 1) => "hermano".to_owned(),
        (2, 2) => "primo hermano".to_owned(),
        _ if up == down => format!("primo {}", ordinal(up - 1)),
        _ => uncle_or_nephew(up, down),
    };
    Some(Relation(name))
}

fn ancestor(generations: usize) -> String {
    match generations {
        1 => "padre".to_owned(),
        2 => "abuelo".to_owned(),
        3 => "bisabuelo".to_owned(),
        4 => "tatarabuelo".to_owned(),
        _ => format!("{} abuelo", ordinal(generations - 1)),
    }
}

fn descendant(generations: usize) -> String {
    match generations {
        1 => "hijo".to_owned(),
        2 => "nieto".to_owned(),
        3 => "bisnieto".to_owned(),
        4 => "tataranieto".to_owned(),
        _ => format!("{} nieto", ordinal(generations - 1)),
    }
}

/// In `tío abuelo segundo`, `abuelo` gives the generation and `segundo` the distance sideways.
fn uncle_or_nephew(up: usize, down: usize) -> String {
    let name = match up.abs_diff(down) {
        1 if up > down => "tío".to_owned(),
        1 => "sobrino".to_owned(),
        gap if up > down => format!("tío {}", ancestor(gap)),
        gap => format!("sobrino {}", descendant(gap)),
    };
    match up.min(down) {
        1 => name,
        sideways => format!("{name} {}", ordinal(sideways)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn name(up: usize, down: usize, sex: Option<Sex>) -> String {
        blood_name(up, down, false)
            .map(|relation| relation.for_sex(sex))
            .unwrap_or_default()
    }

    #[test]
    fn the_first_five_generations() {
        let row = |up| {
            (0..5)
                .map(|down| name(up, down, None))
                .collect::<Vec<_>>()
                .join(",")
        };
        assert_eq!(row(0), ",hijo,nieto,bisnieto,tataranieto");
        assert_eq!(
            row(1),
            "padre,hermano,sobrino,sobrino nieto,sobrino bisnieto"
        );
        assert_eq!(
            row(2),
            "abuelo,tío,primo hermano,sobrino segundo,sobrino nieto segundo"
        );
        assert_eq!(
            row(3),
            "bisabuelo,tío abuelo,tío segundo,primo segundo,sobrino tercero"
        );
        assert_eq!(
            row(4),
            "tatarabuelo,tío bisabuelo,tío abuelo segundo,tío tercero,primo tercero"
        );
    }

    #[test]
    fn ordinals_go_on_and_agree() {
        assert_eq!(name(5, 0, None), "cuarto abuelo");
        assert_eq!(name(14, 0, None), "decimotercer abuelo");
        assert_eq!(name(0, 22, Some(Sex::Female)), "vigésima primera nieta");
        assert_eq!(name(9, 3, Some(Sex::Female)), "tía quinta abuela tercera");
        assert_eq!(name(112, 112, None), "primo centésimo undécimo");
        assert_eq!(name(100_000, 0, Some(Sex::Female)), "99999.ª abuela");
    }
}
