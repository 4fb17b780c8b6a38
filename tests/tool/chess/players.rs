use serde_json::json;

use crate::support::{Sandbox, assert_has, column, game};

fn rated(elo: u32, date: &str, game: String) -> String {
    let tags = format!("[WhiteElo \"{elo}\"]\n[Date \"{date}\"]\n[Result");
    game.replace("[Result", &tags)
}

fn club() -> Sandbox {
    let games = [
        rated(
            1900,
            "2020.01.01",
            game("Gil, Ana", "Beto", "e4 e5 Nf3 Nc6", "1-0"),
        ),
        rated(
            1850,
            "2021.??.??",
            game("Gil, Ana", "Ciro", "e4 e5 Nf3 Nc6 Bb5", "1/2-1/2"),
        ),
        game("Beto", "Gil,A", "d4 d5", "0-1"),
        // The board after 1. e4 e5, but with Black to move.
        game("Ciro", "?", "e3 e5 e4 Nf6", "0-1"),
    ];
    Sandbox::with(&[("club.pgn", &games.concat())])
}

#[test]
fn the_explorer_counts_moves_and_results() {
    let answer = club().json("ajedrez explorar");
    assert_eq!(column(&answer, "jugada"), json!(["e4", "d4", "e3"]));
    let first = &answer[0];
    assert_eq!(first["partidas"], 2);
    assert_eq!(first["ganan_blancas"], 1);
    assert_eq!(first["tablas"], 1);
    assert_eq!(first["ganan_negras"], 0);
}

#[test]
fn the_explorer_minds_whose_turn_it_is() {
    let club = club();
    let placement = "rnbqkbnr/pppp1ppp/8/4p3/4P3/8/PPPP1PPP/RNBQKBNR";
    let moves = |arguments: &str| club.column(&format!("ajedrez explorar {arguments}"), "jugada");
    assert_eq!(moves("--jugadas '1. e4 e5'"), json!(["Nf3"]));
    assert_eq!(
        moves(&format!("'{placement} b KQkq - 0 2'")),
        json!(["Nf6"])
    );
    assert_eq!(moves(placement), json!(["Nf3", "Nf6"]));
    assert_eq!(moves("--jugadas 'd4 d5'"), json!([null]));
}

#[test]
fn the_explorer_tells_a_players_moves_from_the_opponents() {
    let moves = club().json("ajedrez explorar --jugador gil,ana --jugador Gil,A");
    assert_eq!(column(&moves, "jugada"), json!(["e4", "d4"]));
    assert_eq!(column(&moves, "propia"), json!([true, false]));
}

#[test]
fn games_are_listed_by_player_and_by_board() {
    let club = club();
    assert_eq!(
        club.column("ajedrez partidas --jugador Beto", "negras"),
        json!(["Beto", "Gil,A"])
    );
    assert_eq!(
        club.column("ajedrez partidas --jugadas e4 --jugador Ciro", "resultado"),
        json!(["1/2-1/2"])
    );
    assert_eq!(
        club.column("ajedrez partidas --tablero inicial --limite 1", "linea"),
        json!([1])
    );
}

#[test]
fn a_profile_has_the_record_rating_openings_and_spellings() {
    let profile = club().json("ajedrez jugador 'gil, ana'");
    assert_eq!(profile["elo"], 1850);
    assert_eq!(profile["elo_maximo"], 1900);
    assert_eq!(profile["blancas"]["tablas"], 1);
    assert_eq!(
        profile["blancas"]["aperturas"][0]["jugadas"],
        "1. e4 e5 2. Nf3 Nc6"
    );
    assert_eq!(profile["parecidos"], json!(["Gil,A"]));
}

#[test]
fn rankings_break_ties_by_name_and_nobody_is_no_player() {
    let club = club();
    assert_has(
        &club.ok("ajedrez mejor-jugador"),
        &["Gil, Ana, con 1 victoria (empate con Gil,A)"],
    );
    assert_eq!(
        club.column("ajedrez media-victorias", "jugador"),
        json!(["Gil,A", "Gil, Ana", "Beto", "Ciro"])
    );
    assert_eq!(
        club.column("ajedrez invictos --min-partidas 2", "jugador"),
        json!(["Gil, Ana"])
    );
    let mistyped = club.run("ajedrez ganadas Betto");
    assert_eq!(mistyped.status, Some(0));
    assert_has(&mistyped.err, &["¿Quiso decir «Beto»?"]);
}

#[test]
fn excluded_duplicates_stay_out_of_later_imports_too() {
    let one = game("Ana", "Beto", "e4 e5", "1-0");
    let sandbox = Sandbox::with(&[("a.pgn", &one.repeat(2))]);
    assert_eq!(
        sandbox.json("ajedrez duplicadas"),
        json!({"duplicadas": 1, "excluidas": true})
    );
    let undated = one.replace("[Result", "[Date \"????.??.??\"]\n[Result");
    let rematch = one.replace("[Result", "[Round \"2\"]\n[Result");
    sandbox.write("b.pgn", undated + &rematch);
    assert_eq!(sandbox.json("import b.pgn")["duplicadas"], 2);
    assert_eq!(sandbox.json("ajedrez ganadas Ana")["victorias"], 2);
    assert_eq!(
        sandbox.column("ajedrez partidas --jugador Ana", "ronda"),
        json!([null, "2"])
    );
    sandbox.ok("ajedrez duplicadas --incluir");
    assert_eq!(
        sandbox.column("ajedrez repeticiones inicial", "veces"),
        json!([4])
    );
}

#[test]
fn a_board_is_drawn_with_its_fen_and_as_svg() {
    let club = club();
    assert_has(
        &club.ok("ajedrez tablero 0 --salida t.svg"),
        &["8  r n b q k b n r\n", "FEN: rnbqkbnr/pppppppp/8/8/8/8/"],
    );
    assert_eq!(club.read("t.svg").matches("<g transform").count(), 32);
}
