//! When two games are one, and which copy counts.

use serde_json::{Value, json};

use crate::support::{RandomGame, Sandbox, SeededRng, assert_has, column, game};

const LONG: usize = 20;
const SHORT: usize = 19;

fn moves(plies: usize) -> String {
    RandomGame::new(&mut SeededRng::new(1), plies).san.join(" ")
}

/// `tags` are as in `Round=1; Date=2020`.
pub fn tagged(tags: &str, game: &str) -> String {
    let pairs = tags.split("; ").filter_map(|tag| tag.split_once('='));
    let lines = pairs.map(|(name, value)| format!("[{name} \"{value}\"]\n"));
    lines.collect::<String>() + game
}

fn copies(tags: &[&str], plies: usize) -> String {
    let one = game("Ana", "Beto", &moves(plies), "1-0");
    tags.iter().map(|tags| tagged(tags, &one)).collect()
}

fn counted(pgn: &str) -> Value {
    Sandbox::with(&[("a.pgn", pgn)]).column("ajedrez partidas", "numero")
}

#[test]
fn a_game_in_two_files_counts_once_until_the_user_includes_it() {
    let sandbox = Sandbox::with(&[("a.pgn", &copies(&["Event=Liga"], LONG))]);
    assert!(!sandbox.ok("estado").contains("duplicadas"));
    sandbox.write("b.pgn", copies(&["Event=Copa"], LONG));
    let notice = sandbox.run("import b.pgn").err;
    assert_has(&notice, &["1 partida duplicada", "una sola vez"]);
    let wins = || sandbox.json("ajedrez ganadas Ana")["victorias"].take();
    assert_eq!(wins(), 1);
    assert_eq!(
        sandbox.json("ajedrez duplicadas"),
        json!({"duplicadas": 1, "excluidas": true})
    );

    sandbox.ok("ajedrez duplicadas --incluir");
    sandbox.write("c.pgn", copies(&["Event=Abierto"], LONG));
    assert_has(&sandbox.run("import c.pgn").err, &["todas las copias"]);
    assert_eq!(wins(), 3);
}

#[test]
fn two_games_are_one_unless_something_that_both_state_differs() {
    // The tags of two games, and whether they are one if long, and if short.
    let cases = [
        ("", "", true, true),
        ("Round=?; Link=-", "Round=-; Date=????.??.??", true, true),
        ("Event=Liga; Site=Lugo", "Event=Copa; Site=Vigo", true, true),
        ("", "Date=2020.09.18; Round=3", true, false),
        ("Date=2020.09.18", "Date=2020-9-18; Round=3", true, true),
        ("Date=2020.09.18", "UTCDate=2020.09.18", true, true),
        ("Date=2020.09.18", "Date=2020.09.19", false, false),
        ("Date=2020.09.18", "Date=2020.??.??", true, false),
        ("Date=2020.09.??", "Date=2020.09.??", true, true),
        ("Date=2020.09.18", "Date=2020.10.??", false, false),
        ("Date=2020.09.18", "Date=2020.??.19", false, false),
        ("Date=1987.09.18", "Date=198?.??.??", true, false),
        ("Date=2020.09.18", "Date=19??.??.??", false, false),
        ("Round=1", "Round=1.5", true, false),
        ("Round=1.?", "Round=01", true, true),
        ("Round=1", "Round=15", false, false),
        ("Round=1.4", "Round=1.5", false, false),
        (
            "Site=https://a.es/1",
            "Link=https://a.es/1; Round=2",
            true,
            true,
        ),
        ("Site=https://a.es/1", "Site=https://a.es/2", false, false),
        ("Site=https://a.es/1", "Site=Lugo", true, false),
        ("Link=a; Round=1", "Link=a; Round=2", false, false),
        ("UTCTime=10:01:00", "UTCTime=10:01:01", false, false),
        ("StartTime=10:01:00", "StartTime=10:09:00", false, false),
        ("EndTime=10:01:00 PST", "EndTime=10:09:00 PST", false, false),
        ("EndTime=9:01:00 PST", "EndTime=09:01:00+02:00", true, true),
        ("UTCTime=??:??:??", "UTCTime=10:09:00", true, false),
        ("StartTime=10:01:00", "EndTime=10:09:00", true, false),
    ];
    for plies in [LONG, SHORT] {
        let (mut pgn, mut expected) = (String::new(), Vec::new());
        for (first, second, if_long, if_short) in cases {
            let name = format!("{first} y {second}");
            let one = game(name.trim(), "Beto", &moves(plies), "1-0");
            pgn += &(tagged(first, &one) + &tagged(second, &one));
            let are_one = if plies == LONG { if_long } else { if_short };
            expected.extend(are_one.then(|| name.trim().to_owned()));
        }
        let sandbox = Sandbox::with(&[("a.pgn", &pgn)]);
        let found = sandbox.column("ajedrez duplicadas --lista --limite 99", "blancas");
        assert_eq!(found, json!(expected), "{plies} plies");
    }
}

#[test]
fn other_players_or_another_start_make_another_game() {
    let one = game("Ana", "Beto", "e4", "*");
    let elsewhere = tagged("FEN=4k3/8/8/8/8/8/4P3/4K3 w - - 0 1", &one);
    let pgn = one + &elsewhere + &game("Beto", "Ana", "e4", "*");
    assert_eq!(counted(&pgn), json!([1, 2, 3]));
}

#[test]
fn a_vague_copy_never_unites_two_games_that_differ() {
    let pgn = copies(
        &["Round=1", "Round=1.1", "Round=1.2", "", "Round=1.2"],
        LONG,
    );
    let repeats = Sandbox::with(&[("a.pgn", &pgn)]).json("ajedrez duplicadas --lista");
    assert_eq!(column(&repeats, "numero"), json!([2, 4, 5]));
    assert_eq!(column(&repeats, "original"), json!([1, 1, 3]));
}

#[test]
fn thousands_of_look_alikes_each_find_their_own_copy() {
    let one = game("Ana", "Beto", "e4", "1-0");
    let file = |tags: &str| {
        let numbered = |number| tagged(&format!("{tags}; Link=juego/{number}"), &one);
        (0..3000).map(numbered).collect::<String>()
    };
    let sandbox = Sandbox::with(&[("a.pgn", &file("")), ("b.pgn", &file("Round=1"))]);
    let last = sandbox.json("ajedrez duplicadas --lista --saltar 2999");
    assert_eq!(column(&last, "numero"), json!([6000]));
    assert_eq!(column(&last, "original"), json!([3000]));
}

#[test]
fn the_first_copy_counts_unless_a_later_is_better_annotated_or_corrects_the_result() {
    for (copies, counts) in [
        (&[("", "1-0"), ("", "1-0")][..], 1),
        (&[("", "1-0"), ("", "*")], 1),
        (&[("", "*"), ("", "1-0")], 2),
        (&[("", "1-0"), ("", "0-1"), ("", "0-1")], 2),
        (&[("", "1-0"), ("$1", "1-0"), ("{Buena}", "1-0")], 2),
        (&[("$1 (d4)", "1-0"), ("{La mejor de todas}", "1-0")], 1),
        (
            &[
                ("{[%clk 0:03:00]}", "*"),
                ("{[%eval 0.2] [%clk 0:03:00]}", "*"),
            ],
            2,
        ),
    ] {
        let copy = |&(notes, result)| game("Ana", "Beto", &format!("e4 {notes} e5"), result);
        let pgn: String = copies.iter().map(copy).collect();
        assert_eq!(counted(&pgn), json!([counts]), "{copies:?}");
    }
}

#[test]
fn a_correction_counts_for_as_long_as_its_file_stays() {
    let sandbox = Sandbox::with(&[("a.pgn", &game("Ana", "Beto", "e4", "1-0"))]);
    let best = || sandbox.json("ajedrez mejor-jugador")["jugador"].take();
    sandbox.write("b.pgn", game("Ana", "Beto", "e4", "0-1"));
    sandbox.ok("import b.pgn");
    assert_eq!(best(), "Beto");
    assert_has(
        &sandbox.ok("ajedrez duplicadas --lista"),
        &["La 1 repite la 2"],
    );
    sandbox.ok("quitar b.pgn");
    assert_eq!(best(), "Ana");
}

#[test]
fn the_courses_games_repeat_only_those_of_another_file() {
    let board = "rnbqkbnrpppppppp....................P...........PPPP.PPPRNBQKBNR";
    let one = format!("https://example.org/1\nAna\nBeto\n1500\n?\n{board}\n\n");
    let sandbox = Sandbox::with(&[("a.txt", &one.repeat(2))]);
    assert_eq!(sandbox.json("ajedrez duplicadas")["duplicadas"], 0);
    sandbox.write("b.txt", one.repeat(3));
    sandbox.ok("import b.txt");
    assert_eq!(
        sandbox.column("ajedrez partidas", "numero"),
        json!([1, 2, 5])
    );
}

#[test]
fn an_event_matches_a_game_if_any_of_its_copies_does() {
    let pgn = copies(&["Event=Liga", "Event=Copa", "Event=Copa"], LONG);
    let sandbox = Sandbox::with(&[("a.pgn", &pgn)]);
    let found = |filter| sandbox.column(&format!("ajedrez partidas --evento {filter}"), "numero");
    for filter in [
        "liga",
        "copa",
        "=Copa --jugador Ana",
        "copa --tablero inicial",
    ] {
        assert_eq!(found(filter), json!([1]), "{filter}");
    }
    assert_eq!(found("abierto"), json!([]));
    sandbox.ok("ajedrez duplicadas --incluir");
    assert_eq!(found("copa"), json!([2, 3]));
}

#[test]
fn a_changed_file_loses_a_rematch_but_not_a_game_that_gains_a_tag() {
    let sandbox = Sandbox::with(&[("a.pgn", &copies(&["Round=1", "Round=2"], LONG))]);
    sandbox.write("a.pgn", copies(&["Round=1.3", "Round=3"], LONG));
    assert_has(&sandbox.run("import a.pgn").err, &["ya no trae 1 partida,"]);
}
