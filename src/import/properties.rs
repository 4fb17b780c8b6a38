//! Every reader, on damaged copies of good files: it may refuse them, but never panics and never stores nonsense.
//!
//! `PROPTEST_CASES=200000 PROPTEST_RNG_SEED=2 cargo test --lib properties` makes this a fuzzer.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed};

use super::{Error, Inputs, Options, import};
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

/// What the formats give a meaning to, and bytes that decoders trip on.
const PIECES: [&[u8]; 36] = [
    b"\"",
    b"\"\"",
    b"\\",
    b"|",
    b";",
    b",",
    b"\t",
    b"\n",
    b"\r",
    b"\n\n",
    b" ",
    b"{",
    b"}",
    b"(",
    b")",
    b"[",
    b"]",
    b"@",
    b"/",
    b"-",
    b"0",
    b"1",
    b"8",
    b".",
    b"=",
    b"\0",
    b"\xe2",
    b"\xc3\xb1",
    b"\xef\xbb\xbf",
    b"\xff\xfe",
    b"\xa0",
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
    prop_oneof![
        4 => (any::<Index>(), select(&PIECES[..])).prop_map(|(at, piece)| Damage::Insert(at, piece)),
        2 => (any::<Index>(), any::<u8>()).prop_map(|(at, byte)| Damage::Replace(at, byte)),
        3 => (any::<Index>(), 1..12usize).prop_map(|(at, length)| Damage::Remove(at, length)),
        3 => (any::<Index>(), any::<Index>(), 1..40usize).prop_map(|(from, to, length)| Damage::Copy(from, to, length)),
        1 => any::<Index>().prop_map(Damage::Cut),
    ]
}

fn damaged(sample: &str, damages: &[Damage]) -> Vec<u8> {
    let mut bytes = sample.as_bytes().to_vec();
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

fn check(bytes: Vec<u8>, kind: Option<Kind>) {
    let is_line_end = |byte: &&u8| matches!(byte, b'\n' | b'\r');
    let lines = 1 + bytes.iter().filter(is_line_end).count() as u64;
    let mut inputs = Inputs::default();
    inputs.add_stream("x", 0, std::io::Cursor::new(bytes));
    let mut options = Options::default();
    options.instructions.kind = kind;
    let store = Store::in_memory().unwrap();
    match import(&store, inputs, &options, &Unwatched) {
        Ok(outcome) => {
            let in_the_file = |rejection: Remark| {
                assert!((1..=lines).contains(&rejection.line), "{rejection:?}");
                anyhow::Ok(())
            };
            store
                .each_rejection(outcome.files[0].file.source, in_the_file)
                .unwrap();
            check_stored(&store);
        }
        Err(error) => assert!(matches!(error, Error::Refused(_))),
    }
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

fn seeded() -> Config {
    let given = Config::default();
    let rng_seed = if given.rng_seed == RngSeed::Random {
        RngSeed::Fixed(1)
    } else {
        given.rng_seed
    };
    Config {
        rng_seed,
        failure_persistence: None,
        ..given
    }
}

macro_rules! survives_damage {
    ($($name:ident: $sample:expr, $kind:expr;)*) => {
        proptest! {
            #![proptest_config(seeded())]
            $(#[test]
            fn $name(damages in prop::collection::vec(damage(), 0..8), is_given: bool) {
                check(damaged($sample, &damages), is_given.then_some($kind));
            })*
        }
    };
}

survives_damage! {
    words: WORDS, Kind::Words;
    phrases: PHRASES, Kind::Phrases;
    links: LINKS, Kind::Links;
    pedigree: PEDIGREE, Kind::Links;
    json: JSON, Kind::Links;
    course_games: COURSE, Kind::CourseGames;
    pgn: PGN, Kind::Pgn;
    gedcom: GEDCOM, Kind::Gedcom;
}
