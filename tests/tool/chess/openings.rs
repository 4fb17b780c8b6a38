//! The names of openings.

use serde_json::{Value, json};

use crate::released::format_3;
use crate::support::{Sandbox, assert_has, game};

const NAJDORF: &str = "e4 c5 Nf3 d6 d4 cxd4 Nxd4 Nf6 Nc3 a6";
const NAJDORF_NAME: &str = "Defensa siciliana: variante Najdorf";

fn club() -> Sandbox {
    let bare = |moves: &str| game("Ana", "Beto", moves, "1-0");
    let tagged = |tags: &str, moves| format!("{tags}\n{}", bare(moves));
    let games = [
        bare(&format!("{NAJDORF} Rg1 h5")),
        bare("Nf3 d5 d4 Nf6 c4 e6 Nc3 Be7"),
        bare("d4 d5 c4 e6 Nc3 Nf6 Nf3 Be7"),
        bare("e4 e5 Nf3 Nc6 Bb5"),
        tagged("[ECO \"B80\"]", "Nf3 c5 e4 d6 d4 cxd4 Nxd4 Nf6 Nc3 a6"),
        tagged("[Opening \"La mía\"]\n[Variation \"Del abuelo\"]", "e4 e6"),
        tagged("[FEN \"4k3/8/8/8/8/8/8/R3K3 w - - 0 1\"]", "Ra7"),
        bare("e4 c5 Nf3 d6 d4 cxd4 Nxd4 Nf6 Nc3 g6 Be3 Bg7 f3"),
        bare("d4 d5 c4 c6"),
    ];
    Sandbox::with(&[("club.pgn", &games.concat())])
}

fn opening_of(sandbox: &Sandbox, number: usize) -> Value {
    sandbox.json(&format!("ajedrez partida {number}"))["apertura"].take()
}

#[test]
fn a_game_has_the_last_named_position_that_it_reaches_unless_its_tags_say_otherwise() {
    let club = club();
    let of = |number| opening_of(&club, number);
    assert_eq!(of(1), json!({"eco": "B90", "nombre": NAJDORF_NAME}));
    assert_eq!(of(2)["eco"], "D37");
    assert_eq!(of(2), of(3));
    assert_eq!(of(5), json!({"eco": "B80", "nombre": NAJDORF_NAME}));
    assert_eq!(of(6), json!({"eco": "C00", "nombre": "La mía"}));
    assert_eq!(of(7), Value::Null);
    assert_has(&club.ok("ajedrez partida 4"), &["C60 Apertura española"]);
    assert!(!club.ok("ajedrez partidas --pgn --limite 4").contains("ECO"));
}

#[test]
fn a_position_counts_however_late_or_from_whatever_start_it_is_reached() {
    let late = "Nf3 Nf6 Ng1 Ng8 ".repeat(20) + NAJDORF;
    let after_e4 = "[FEN \"rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq - 0 1\"]\n";
    let pgn = [
        game("A", "B", &late, "*"),
        after_e4.to_owned() + &game("A", "B", "c6", "*"),
        // This is the Open Game's board, with the other side to move.
        game("A", "B", "e3 e5 e4", "*"),
    ];
    let sandbox = Sandbox::with(&[("a.pgn", &pgn.concat())]);
    for (number, eco) in [(1, "B90"), (2, "B10"), (3, "A00")] {
        assert_eq!(opening_of(&sandbox, number)["eco"], eco);
        let found = sandbox.column(&format!("ajedrez partidas --eco {eco}"), "numero");
        assert_eq!(found, json!([number]));
    }
}

#[test]
fn the_filter_goes_by_the_tags_or_the_table_on_both_indexes() {
    let club = club();
    for index in ["--completo", "--compacto"] {
        club.ok(&format!("ajedrez indice {index}"));
        for (options, numbers) in [
            ("--eco B90", json!([1])),
            ("--eco B80", json!([5])),
            ("--eco C", json!([4, 6])),
            ("--apertura najdorf", json!([1, 5])),
            ("--apertura SICILIANA", json!([1, 5, 8])),
            ("--apertura 'sicilian defence'", json!([1, 5, 8])),
            ("--apertura 'siciliana najdorf'", json!([1, 5])),
            ("--apertura 'gambito de dama'", json!([2, 3])),
            ("--apertura 'queens gambit'", json!([2, 3])),
            ("--apertura espanola", json!([4])),
            ("--apertura 'Ruy López'", json!([4])),
            ("--apertura slav", json!([9])),
            ("--apertura rancesa", json!([6])),
            ("--apertura 'la mia'", json!([6])),
            ("--apertura abuelo", json!([6])),
            ("--apertura '=Defensa eslava'", json!([9])),
            ("--apertura '=Defensa siciliana'", json!([])),
            ("--apertura ...", json!([])),
        ] {
            let found = club.column(&format!("ajedrez partidas {options}"), "numero");
            assert_eq!(found, numbers, "{options}");
        }
    }
}

#[test]
fn a_players_openings_have_names() {
    let club = club();
    let groups = club.column("ajedrez jugador Ana --por apertura", "grupo");
    assert_eq!(groups[0], NAJDORF_NAME);
    assert_eq!([&groups[5], &groups[6]], ["La mía", "?"]);
    assert_eq!(
        club.json("ajedrez jugador Ana")["blancas"]["aperturas"][0]["apertura"],
        json!({"eco": "B50", "nombre": "Defensa siciliana: 2...d6"})
    );
    assert_has(&club.ok("ajedrez jugador Ana"), &["B50 Defensa siciliana"]);
}

#[test]
fn the_explorer_names_the_position_and_where_each_move_leads() {
    let club = club();
    let after_e4 = club.ok("ajedrez explorar --jugadas e4");
    assert_has(&after_e4, &["Apertura: B00 ", "C00 Defensa francesa"]);
    assert_eq!(
        club.json("ajedrez explorar --jugadas e4")[0]["apertura"],
        json!({"eco": "B20", "nombre": "Defensa siciliana"})
    );
    let off_the_table = format!("ajedrez explorar --jugadas '{NAJDORF} Rg1'");
    assert_has(&club.ok(&off_the_table), &[NAJDORF_NAME]);
    assert_eq!(club.json(&off_the_table)[0]["apertura"]["eco"], "B90");
    let by_board = club.ok("ajedrez explorar rnbqkbnr/pppp1ppp/4p3/8/4P3/8/PPPP1PPP/RNBQKBNR");
    assert_has(&by_board, &["Apertura: C00 Defensa francesa"]);
    assert!(!club.ok("ajedrez explorar").contains("Apertura:"));
}

#[test]
fn an_upgraded_database_has_its_games_named() {
    let found = format_3().column("ajedrez partidas --apertura escandinava", "numero");
    assert_ne!(found, json!([]));
}
