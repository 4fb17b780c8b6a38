//! Every reader reads a good file whole, and damage to one record leaves the others. Damage anywhere
//! may get a file refused, but never makes a reader panic or store nonsense.
//!
//! `PROPTEST_CASES=200000 PROPTEST_RNG_SEED=2 cargo test --lib properties` makes this a fuzzer.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed};

use super::{Cause, Error, Imported, Inputs, Options, import};
use crate::family::KinshipCalculator;
use crate::progress::Unwatched;
use crate::source::{Kind, Remark};
use crate::store::Store;

const WORDS: &str = "Lista\npalabra;sílabas;definición\nogro;o-gro;\"Gigante; \"\"feo\"\"\"\nsol;solAstro rey\naño;;Doce &amp; meses\n";
const PHRASES: &str =
    "\"Más vale...\" (Primera parte)|2,5|Alguien\n“Otra frase más”|Nadie\n«Y una, tercera»|1.3|\n";
const LINKS: &str = "padre,hijo\nAna,Beto\n\"Beto\",Ciro\nCiro,Ana\n";
const PEDIGREE: &str = "id\tsire\tdam\tsex\n1\t0\tNA\tM\n2\t\t\tH\n3\t1.0\t2\t1\n4\t3\t2\tF\n";
const JSON: &str = "{\"Ana\": [\"Beto\", \"Cir\\u00f3\"],\n\"Beto\": [], \"Eva\": [1, [\"x\"]]}";
const COURSE: &str = "https://example.org/1\nana\nbeto\n1500\n?\n\
    rnbqkbnrpppppppp....................P...........PPPP.PPPRNBQKBNR\n\
    rnbqkbnrpppp.ppp............p.......P...........PPPP.PPPRNBQKBNR\n\n";
const PGN: &str = "[White \"Ana \\\"A\\\"\"]\n[Result \"1-0\"]\n\n1. e4 {ojo} d5 (1... c5 $1 (1... e5)) 2. exd5 ♞f6 3. Z0 c6 ; nota\n\
    4. dxc6 e5 5. cxb7 Ae7 6. bxa8=D 0-0 1-0\n\n[Variant \"Chess960\"]\n\
    [FEN \"1r3kr1/pppppppp/8/8/8/8/PPPPPPPP/1R3KR1 w GBgb - 0 1\"]\n\n1. O-O O-O-O 2. a2a4 *\n";
const GEDCOM: &str = "0 HEAD\n1 CHAR ANSEL\n0 @I1@ INDI\n1 NAME Ana /Gi\n2 CONC l/\n1 SEX F\n1 BIRT\n2 DATE 3 MAY 44 B.C.\n1 FAMS @F1@\n\
    0 @I2@ INDI\n1 FAMC @F1@\n2 PEDI birth\n1 ADOP\n2 FAMC @F1@\n3 ADOP HUSB\n0 @X@ INDI\n\
    0 @F1@ FAM\n1 HUSB @X@\n1 CHIL @I2@\n2 _MREL step\n1 MARR\n2 DATE 1900\n0 TRLR\n";

/// What the formats give a meaning to.
const MARKS: &[u8] = b"\"\\|;,\t\n\r {}()[]@/-018.=\0\xe2\xa0";
/// Longer pieces, and bytes that decoders trip on.
const PIECES: [&[u8]; 10] = [
    b"\"\"",
    b"\n\n",
    b"\xc3\xb1",
    b"\xef\xbb\xbf",
    b"\xff\xfe",
    b"\xe2\x80\x9c",
    b"\xcc\x81",
    b"\xc4\xb0",
    b"99999999999999999999",
    b"\x1f\x8b",
];

#[derive(Clone, Debug)]
enum Damage {
    Insert(Index, &'static [u8]),
    Replace(Index, u8),
    Remove(Index, usize),
    Copy(Index, Index, usize),
    Cut(Index),
}

fn damage() -> impl Strategy<Value = Damage> {
    let pieces: Vec<&[u8]> = MARKS.chunks(1).chain(PIECES).collect();
    prop_oneof![
        4 => (any::<Index>(), select(pieces)).prop_map(|(at, piece)| Damage::Insert(at, piece)),
        2 => (any::<Index>(), any::<u8>()).prop_map(|(at, byte)| Damage::Replace(at, byte)),
        3 => (any::<Index>(), 1..12usize).prop_map(|(at, length)| Damage::Remove(at, length)),
        3 => (any::<Index>(), any::<Index>(), 1..40usize).prop_map(|(from, to, length)| Damage::Copy(from, to, length)),
        1 => any::<Index>().prop_map(Damage::Cut),
    ]
}

/// A copied line may be a tag or a level, which rightly opens or joins the next record.
fn damage_in_place() -> impl Strategy<Value = Damage> {
    damage().prop_filter("a copy", |damage| !matches!(damage, Damage::Copy(..)))
}

fn damaged(sample: &[u8], damages: &[Damage]) -> Vec<u8> {
    let mut bytes = sample.to_vec();
    for damage in damages {
        let end = bytes.len();
        let span =
            |at: &Index, length: usize| at.index(end + 1)..(at.index(end + 1) + length).min(end);
        let (place, new) = match damage {
            Damage::Insert(at, piece) => (span(at, 0), piece.to_vec()),
            Damage::Replace(at, byte) => (span(at, 1), vec![*byte]),
            Damage::Remove(at, length) => (span(at, *length), Vec::new()),
            Damage::Copy(from, to, length) => (span(to, 0), bytes[span(from, *length)].to_vec()),
            Damage::Cut(at) => (span(at, end), Vec::new()),
        };
        bytes.splice(place, new);
    }
    bytes
}

/// Imports a content, and checks what is stored. `None` if it is refused.
fn imported(bytes: Vec<u8>, kind: Option<Kind>) -> Option<(Store, Imported)> {
    let is_line_end = |byte: &&u8| matches!(byte, b'\n' | b'\r');
    let lines = 1 + bytes.iter().filter(is_line_end).count() as u64;
    let inputs = Inputs::given("x".into(), bytes);
    let mut options = Options::default();
    options.instructions.kind = kind;
    let store = Store::in_memory().unwrap();
    let imported = match import(&store, inputs, &options, &Unwatched) {
        Ok(mut outcome) => outcome.files.remove(0),
        Err(Error::Refused(refused)) if !matches!(refused.cause, Cause::Database(_)) => {
            return None;
        }
        Err(error) => panic!("{error}"),
    };
    let in_the_file = |rejection: Remark| {
        assert!((1..=lines).contains(&rejection.line), "{rejection:?}");
        anyhow::Ok(())
    };
    let source = imported.file.source;
    store.each_rejection(source, in_the_file).unwrap();
    check_stored(&store);
    Some((store, imported))
}

fn check_stored(store: &Store) {
    for word in store.usable_words().unwrap() {
        for entry in store.fair_entries(&word).unwrap() {
            assert_eq!(crate::grid::letters(&entry.syllables.concat()), word);
        }
    }
    for id in store.game_ids().unwrap() {
        crate::formats::pgn::write(&store.game(id).unwrap().game, true).unwrap();
    }
    let graph = store.graph().unwrap();
    let mut calculator = KinshipCalculator::new(&graph);
    for edge in graph.edges().filter(|edge| !edge.adoptive) {
        assert!(!calculator.kinship(edge.parent, edge.child).is_zero());
    }
}

/// How to write a file of one format, with a record for each name.
struct Template {
    kind: Kind,
    start: &'static str,
    /// `%` stands for the name, here and in `stored`.
    record: &'static str,
    end: &'static str,
    /// The record's first cells, as a dry run shows them.
    stored: &'static str,
    /// A record that must be rejected.
    bad: &'static str,
}

impl Template {
    /// The names whose records are stored as they were written, and how many records are rejected.
    fn read<'a>(
        &self,
        names: &'a [String],
        records: &[Vec<u8>],
        kind: Option<Kind>,
    ) -> (Vec<&'a String>, u64) {
        let bytes = [self.start.into(), records.join(&b'\n'), self.end.into()].concat();
        let (store, Imported { file, .. }) = imported(bytes, kind).expect("the file is refused");
        let rows = store
            .first_records(file.source, self.kind, usize::MAX)
            .unwrap();
        let is_stored = |name: &&String| {
            let expected = self.stored.replace('%', name);
            rows.iter().any(|(_, cells)| cells.join("|") == expected)
        };
        (names.iter().filter(is_stored).collect(), file.rejected)
    }

    fn check(&self, stems: &[String], victim: Index, damages: &[Damage]) {
        // No name is a slip away from another.
        let name = |(stem, letter)| format!("{letter}{stem}{letter}o{letter}a");
        let names: Vec<String> = stems.iter().zip("bcdfglmnp".chars()).map(name).collect();
        let record = |name: &String| self.record.replace('%', name).into_bytes();
        let mut records: Vec<Vec<u8>> = names.iter().map(record).collect();
        assert_eq!(
            self.read(&names, &records, None),
            (names.iter().collect(), 0)
        );

        let victim = victim.index(names.len());
        let mut others: Vec<&String> = names.iter().collect();
        others.remove(victim);
        let whole = std::mem::replace(&mut records[victim], self.bad.into());
        assert_eq!(self.read(&names, &records, None), (others.clone(), 1));

        // A slip in its syntax spoils a whole JSON.
        if self.start != "{" {
            records[victim] = damaged(&whole, damages);
            let (mut kept, _) = self.read(&names, &records, Some(self.kind));
            kept.retain(|&name| *name != names[victim]);
            assert_eq!(kept, others, "after {}", records[victim].escape_ascii());
        }
    }
}

fn seeded(cases: u32) -> Config {
    let mut config = Config::default();
    if config.rng_seed == RngSeed::Random {
        config.rng_seed = RngSeed::Fixed(1);
        config.cases = cases;
    }
    config.failure_persistence = None;
    config
}

macro_rules! properties {
    ($($name:ident: $kind:ident, $sample:expr, [$start:expr, $record:expr, $end:expr] => $stored:expr, $bad:expr;)*) => {
        $(mod $name {
            use super::*;

            proptest! {
                #![proptest_config(seeded(256))]
                #[test]
                fn survives_damage(damages in vec(damage(), 0..8), is_given: bool) {
                    let read = imported(damaged($sample.as_bytes(), &damages), is_given.then_some(Kind::$kind));
                    assert!(read.is_some() || !damages.is_empty());
                }
            }

            proptest! {
                #![proptest_config(seeded(24))]
                #[test]
                fn keeps_good_records(
                    stems in vec("([aeiouáú][lmnñrst]){1,3}a", 4..9),
                    victim: Index,
                    damages in vec(damage_in_place(), 1..3),
                ) {
                    let kind = Kind::$kind;
                    let template =
                        Template { kind, start: $start, record: $record, end: $end, stored: $stored, bad: $bad };
                    template.check(&stems, victim, &damages);
                }
            }
        })*
    };
}

properties! {
    words: Words, WORDS,
        ["palabra;sílabas;definición\n", "%ro;%-ro;\"Uno; dos\"", ""] => "%ro|%-ro|Uno; dos", "sol;lu-na;Astro";
    phrases: Phrases, PHRASES,
        ["frase|columnas|autor\n", "\"Más vale %\"|2,5|Ana", ""] => "Más vale %|2,5|Ana", "...|2,5|Ana";
    links: Links, LINKS,
        ["padre,hijo\n", "Ana %,\"Eva, %\"", ""] => "Eva, %||Ana %", "a,b,c";
    pedigree: Links, PEDIGREE,
        ["id\tsire\tdam\tsex\n", "%\tpa%\tma%\tF", ""] => "%|F|pa%, ma%", "a\tb\tc\tF\td";
    json: Links, JSON,
        ["{", "\"Ana %\": [\"Eva %\"],", "\"Luz\": []}"] => "Eva %||Ana %", "\"x\": 1,";
    course_games: CourseGames, COURSE,
        ["", "https://example.org/1\n%\nbeto\n1500\n?\n\
              rnbqkbnrpppppppp....................P...........PPPP.PPPRNBQKBNR\n", ""]
        => "%|beto|1-0|", "https://example.org/2\nana\n";
    pgn: Pgn, PGN,
        ["", "[Event \"E\"]\n[White \"%\"]\n[Black \"B\"]\n\n1. e4 {ojo} d5 (1... c5) 2. exd5 0-1\n", ""]
        => "%|B|0-1|", "[Event \"E\"]\n\n1. e5 *\n";
    gedcom: Gedcom, GEDCOM,
        ["0 HEAD\n", "0 @P%@ INDI\n1 NAME Ana /%/\n0 @C%@ INDI\n1 NAME Eva /%/\n1 SEX F\n\
                      0 @F%@ FAM\n1 WIFE @P%@\n1 CHIL @C%@", "\n0 TRLR\n"]
        => "Eva %|F|Ana %", "0 @F@ FAM\n1 CHIL @X@";
}
