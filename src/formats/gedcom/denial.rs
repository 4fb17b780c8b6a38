//! Whether some text says that a couple never married. The words here have no accents.

use crate::text::push_spaced_key;

/// These count only as the whole text: a register calls each spouse "unmarried" on the wedding day.
const STATUSES: [&str; 25] = [
    "unmarried",
    "unwed",
    "no marriage",
    "partners",
    "partner",
    "unmarried couple",
    "unmarried partners",
    "living together",
    "lived together",
    "living apart together",
    "cohabitation",
    "sin casar",
    "sin casarse",
    "sin matrimonio",
    "no hubo matrimonio",
    "no hubo boda",
    "pareja de hecho",
    "union de hecho",
    "union libre",
    "concubinato",
    "sem casamento",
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
                           estaban estuvieron llegaron eram foram estavam chegaram";
const MARRYING: &str = "married marry wed casaron casados casadas casado casada casarse casar \
                        caso casaram casou contrajeron";
/// After "not married", these tell when, where or how the couple did marry.
const LIMITS: &str = "before previously until till again yet in at by on hasta antes por en ate \
                      de na no pela em";
/// Before it, these tell of someone else or of an earlier time.
const OTHER_SUBJECTS: &str = "who whose previously son daughter parents bride groom hijo hija \
                              padres filho filha pais";

pub fn denies_marriage(text: &str) -> bool {
    let mut folded = String::with_capacity(text.len());
    push_spaced_key(&mut folded, text);
    let whole = folded.trim_matches(|c: char| !c.is_alphanumeric());
    STATUSES.contains(&whole) || folded.split(['.', ',', ';', '(', ')']).any(is_denial)
}

fn is_denial(clause: &str) -> bool {
    let is_among = |word: &str, list: &str| list.split(' ').any(|listed| listed == word);
    let words = clause.split(|c: char| !c.is_alphanumeric() && c != '\'');
    let words = words.filter(|word| !word.is_empty());
    if !words.clone().any(|word| NEGATIONS.contains(&word)) {
        return false;
    }
    let own = words.take_while(|word| !is_among(word, OTHER_SUBJECTS));
    let own: Vec<&str> = own
        .filter(|word| !is_among(word, AUXILIARIES))
        .chain([""])
        .collect();
    own.array_windows().any(|[negation, verb, next]| {
        NEGATIONS.contains(negation) && is_among(verb, MARRYING) && !is_among(next, LIMITS)
    })
}
