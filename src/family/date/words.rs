//! What each word of a date means. Words are whole, in lower case and without accents.

use std::sync::LazyLock;

use foldhash::HashMap;

use super::calendar::Calendar;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Meaning {
    Calendar(Calendar),
    /// From 1. The Julian calendar has the Gregorian months.
    Month(Calendar, i32),
    Before,
    After,
    About,
    Between,
    /// It turns a `Before` or an `After` round.
    Not,
    /// It is understood only as part of a qualifier, as the `a` of `posterior a`.
    Particle,
    Filler,
}

/// English, Spanish and Portuguese first, and then Catalan, French, Italian, German and Dutch.
const CHRISTIAN_MONTHS: [&str; 12] = [
    "jan january ene enero janeiro gen gener janv janvier gennaio januar januari",
    "feb febr february febrero fev fevereiro febrer fevr fevrier febbraio februar februari",
    "mar march marzo mzo marco marc mars marz mrz maart mrt",
    "apr april abr abril avr avril aprile",
    "may mayo mai maio maig mag maggio mei",
    "jun june junio junho juny juin giu giugno juni",
    "jul july julio julho juliol juil juillet lug luglio juli",
    "aug august ago agosto agto agost aout augustus",
    "sep sept september septiembre setiembre set setembro setembre septembre settembre 7bre",
    "oct october octubre out outubro octobre ott ottobre okt oktober 8bre",
    "nov november noviembre novembro novembre 9bre",
    "dec december dic diciembre dez dezembro desembre decembre dicembre dezember 10bre xbre",
];

/// They are months only after a day, as in `3-V-1850`.
pub const ROMAN_MONTHS: &str = "i ii iii iv v vi vii viii ix x xi xii";

const HEBREW_MONTHS: [&str; 13] = [
    "tsh tishrei tishri",
    "csh cheshvan heshvan",
    "ksl kislev",
    "tvt tevet",
    "shv shevat shvat",
    "adr",
    "ads",
    "nsn nisan",
    "iyr iyar",
    "svn sivan",
    "tmz tammuz tamuz",
    "aav av",
    "ell elul",
];

const FRENCH_MONTHS: [&str; 13] = [
    "vend vendemiaire vendimiario",
    "brum brumaire brumario",
    "frim frimaire frimario",
    "nivo nivose nivoso",
    "pluv pluviose pluvioso",
    "vent ventose ventoso",
    "germ germinal",
    "flor floreal",
    "prai prairial pradial",
    "mess messidor mesidor",
    "ther thermidor termidor",
    "fruc fructidor",
    "comp",
];

const OTHER_WORDS: [(Meaning, &str); 11] = [
    // GEDCOM 5 writes `@#DJULIAN@`, and 7 `JULIAN`.
    (
        Meaning::Calendar(Calendar::Gregorian),
        "dgregorian gregorian gregoriano",
    ),
    (
        Meaning::Calendar(Calendar::Julian),
        "djulian julian juliano",
    ),
    (Meaning::Calendar(Calendar::Hebrew), "dhebrew hebrew"),
    (
        Meaning::Calendar(Calendar::French),
        "dfrench dfrench_r french_r",
    ),
    (
        Meaning::Before,
        "< bef before to until prior antes ant anterior anteriormente anterioridad previo \
         previamente hasta ate",
    ),
    (
        Meaning::After,
        "> aft after from since despues desp depois dep apos pos post posterior posteriormente \
         posterioridad desde partir tras tarde luego ulterior",
    ),
    (
        Meaning::About,
        "~ ? ± h cª abt about around approx approximately est estimated cal calc calculated c ca cca cir \
         circa cerca aprox aproximadamente aproximado aproximada hacia sobre por alrededor torno \
         volta perto proximo estimado estimada calculado calculada menos prob probable \
         probablemente provavel provavelmente",
    ),
    (Meaning::Between, "bet btw between entre"),
    (Meaning::Not, "no not nao"),
    (
        Meaning::Particle,
        "a al ao o ou or con mas mais poco pouco que",
    ),
    // `t` and `z` come with a time of day.
    (
        Meaning::Filler,
        "int de del do da el en em ano an dia in on of the st nd rd th º r t z am pm utc",
    ),
];

static MEANINGS: LazyLock<HashMap<&str, Meaning>> = LazyLock::new(|| {
    let mut lists = OTHER_WORDS.to_vec();
    for (calendar, months) in [
        (Calendar::Gregorian, &CHRISTIAN_MONTHS[..]),
        (Calendar::Hebrew, &HEBREW_MONTHS),
        (Calendar::French, &FRENCH_MONTHS),
    ] {
        let meanings = (1..).map(|month| Meaning::Month(calendar, month));
        lists.extend(meanings.zip(months.iter().copied()));
    }
    let words = lists
        .into_iter()
        .flat_map(|(meaning, list)| list.split(' ').map(move |word| (word, meaning)));
    words.collect()
});

pub fn meaning(word: &str) -> Option<Meaning> {
    MEANINGS.get(word).copied()
}
