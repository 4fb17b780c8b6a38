//! The Spanish names of relations.

use super::ordinals::ordinal;
use super::tree::Sex;

/// The name of a relation in the masculine, such as `tío abuelo segundo`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Relation(String);

impl Relation {
    pub(super) fn new(masculine: &str) -> Relation {
        Relation(masculine.to_owned())
    }

    /// With an adjective after it, such as `político`.
    pub fn qualified(self, masculine_adjective: &str) -> Relation {
        Relation(format!("{} {masculine_adjective}", self.0))
    }

    /// The masculine also serves where the sex is unknown.
    pub fn for_sex(&self, sex: Option<Sex>) -> String {
        let words: Vec<&str> = self.0.split(' ').collect();
        let inflect = |(index, word): (usize, &&str)| {
            let before_noun = words
                .get(index + 1)
                .is_some_and(|next| matches!(*next, "abuelo" | "nieto"));
            if sex == Some(Sex::Female) {
                feminine(word)
            } else if before_noun && (word.ends_with("primero") || word.ends_with("tercero")) {
                word.trim_end_matches('o').to_owned()
            } else {
                (*word).to_owned()
            }
        };
        words
            .iter()
            .enumerate()
            .map(inflect)
            .collect::<Vec<_>>()
            .join(" ")
    }
}

fn feminine(word: &str) -> String {
    match word {
        "padre" => "madre".to_owned(),
        "yerno" => "nuera".to_owned(),
        "padrastro" => "madrastra".to_owned(),
        _ => word
            .strip_suffix('o')
            .map_or_else(|| word.replace('º', "ª"), |stem| format!("{stem}a")),
    }
}

/// What someone is who lies `up` generations above and then `down` below. Oneself has no name.
pub fn blood_name(up: usize, down: usize, half: bool) -> Option<Relation> {
    let (nearest, gap) = (up.min(down), up.abs_diff(down));
    let line = |names: [&str; 4]| match gap {
        1..=4 => names[gap - 1].to_owned(),
        _ => format!("{} {}", ordinal(gap - 1), names[1]),
    };
    let direct = || {
        line(if up > down {
            ["padre", "abuelo", "bisabuelo", "tatarabuelo"]
        } else {
            ["hijo", "nieto", "bisnieto", "tataranieto"]
        })
    };
    Some(Relation(match (nearest, gap) {
        (0, 0) => return None,
        (0, _) => direct(),
        (1, 0) => if half { "medio hermano" } else { "hermano" }.to_owned(),
        (2, 0) => "primo hermano".to_owned(),
        (_, 0) => format!("primo {}", ordinal(nearest - 1)),
        _ => {
            let noun = if up > down { "tío" } else { "sobrino" }.to_owned();
            let parts = [
                Some(noun),
                (gap > 1).then(direct),
                (nearest > 1).then(|| ordinal(nearest)),
            ];
            parts.into_iter().flatten().collect::<Vec<_>>().join(" ")
        }
    }))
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
