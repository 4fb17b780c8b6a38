//! Whether some text says that a couple never married. The words here have no accents.

use crate::text::push_spaced_key;

/// These count only as a line's first sentence: a register calls each spouse "unmarried" on the wedding day.
const STATUSES: [&str; 10] = [
    "unmarried",
    "unwed",
    "no marriage",
    "partners",
    "partner",
    "living together",
    "lived together",
    "living apart together",
    "cohabitation",
    "sin casar",
];
/// These count also as the end of a text, where no wedding can follow them.
const UNIONS: [&str; 23] = [
    "unmarried couple",
    "unmarried partners",
    "no marriage took place",
    "there was no marriage",
    "without marrying",
    "sin casarse",
    "sin estar casados",
    "sin matrimonio",
    "no hubo matrimonio",
    "nunca hubo matrimonio",
    "no hubo boda",
    "nunca hubo boda",
    "pareja de hecho",
    "union de hecho",
    "union libre",
    "concubinato",
    "amancebados",
    "sem casamento",
    "nao houve casamento",
    "uniao de facto",
    "uniao de fato",
    "uniao estavel",
    "non maries",
];

/// A denial is one of these, maybe some `AUXILIARIES`, and one of `MARRYING`.
const NEGATIONS: [&str; 8] = [
    "never", "not", "didn't", "weren't", "no", "nunca", "jamas", "nao",
];
const AUXILIARIES: &str = "get got ever been were legally officially formally actually se a \
                           estaban estuvieron llegaron eram foram estavam chegaram han habian \
                           fueron eran estan estado legalmente oficialmente sao estao matrimonio nupcias";
const MARRYING: &str = "married marry wed casaron casados casadas casado casada casarse casar \
                        caso casaram casou contrajeron contraer contraido contrairam";
/// After "not married", these tell when, where or how the couple did marry.
const LIMITS: &str = "before previously until till again yet in at by on hasta antes por en ate \
                      de na no pela em";
/// These start as one of the `LIMITS`, and limit nothing.
const EMPHASES: [&str; 5] = [
    " at all",
    " at any time",
    " in their li",
    " in life",
    " en su vida",
];
/// Before "not married", these tell of someone else or of an earlier time.
const OTHER_SUBJECTS: &str = "who whose previously son daughter parents bride groom hijo hija \
                              padres filho filha pais";
/// Before one of the `UNIONS`, these tell that a wedding came after it.
const EARLIER: &str = "before first after married antes primero tras despues casaron casaram apos";

pub fn denies_marriage(text: &str) -> bool {
    let mut folded = String::with_capacity(text.len());
    for line in text.lines() {
        let start = folded.len();
        push_spaced_key(&mut folded, line);
        let opening = folded[start..].split(['.', ';']).next().map(bare);
        if opening.is_some_and(|it| STATUSES.contains(&it) || UNIONS.contains(&it)) {
            return true;
        }
        folded.push(' ');
    }
    ends_in_union(&folded) || folded.split(['.', ',', ';', '(', ')']).any(is_denial)
}

fn bare(text: &str) -> &str {
    text.trim_matches(|c: char| !c.is_alphanumeric())
}

fn words(text: &str) -> impl Iterator<Item = &str> + Clone {
    let words = text.split(|c: char| !c.is_alphanumeric() && c != '\'');
    words.filter(|word| !word.is_empty())
}

fn is_among(word: &str, list: &str) -> bool {
    list.split(' ').any(|listed| listed == word)
}

fn ends_in_union(text: &str) -> bool {
    let text = bare(text).trim_end_matches(" entre ellos");
    let opening = UNIONS.iter().find_map(|union| text.strip_suffix(union));
    let is_about_another = |word| is_among(word, OTHER_SUBJECTS) || is_among(word, EARLIER);
    opening.is_some_and(|opening| !words(opening).any(is_about_another))
}

fn is_denial(clause: &str) -> bool {
    if !words(clause).any(|word| NEGATIONS.contains(&word)) {
        return false;
    }
    let emphasis = EMPHASES.iter().find_map(|it| clause.rfind(it));
    let clause = &clause[..emphasis.unwrap_or(clause.len())];
    let words = Vec::from_iter(words(clause).filter(|word| !is_among(word, AUXILIARIES)));
    // In a family's record, "the parents" with no owner are the couple.
    let words = match &words[..] {
        [
            "the" | "los" | "os",
            "parents" | "padres" | "pais",
            rest @ ..,
        ] if rest.first().is_some_and(|word| NEGATIONS.contains(word)) => rest,
        all => all,
    };
    let own = words
        .iter()
        .copied()
        .take_while(|word| !is_among(word, OTHER_SUBJECTS));
    let own = Vec::from_iter(own.chain([""]));
    own.array_windows().any(|[negation, verb, next]| {
        NEGATIONS.contains(negation) && is_among(verb, MARRYING) && !is_among(next, LIMITS)
    })
}
