//! The blocks that searches read, and answers that keep only part of what they find.

use serde_json::json;

use crate::support::{Sandbox, random_pgn};

const BLOCKS: &str = "
    SELECT first_game || ' ' || games || texts || hex(cards || signatures || changes || plies || figures || prints)
    FROM game_shelves JOIN game_figures USING (first_game) JOIN game_fingerprints USING (first_game)
    ORDER BY first_game";

#[test]
fn blocks_that_are_packed_while_reading_are_those_that_the_rows_give() {
    // The comment makes a piece of the file end in the middle of a block.
    let comment = format!("[Annotator \"{}\"]\n[White ", "x".repeat(400));
    let games = random_pgn(3, 700).replace("[White ", &comment);
    let sandbox = Sandbox::with(&[("a.pgn", &games)]);
    sandbox.ok("import a.pgn --compacto");
    let packed = sandbox.sql(BLOCKS);
    assert!(games.len() > 300_000 && packed.len() == 2);

    sandbox.ok("ajedrez reindexar");
    assert!(sandbox.sql(BLOCKS) == packed);
}

/// With no results to cut the file at, they all come in one piece.
#[test]
fn a_block_may_have_more_than_a_million_boards() {
    let moves = "Nf3 Nf6 Ng1 Ng8\n".repeat(5000);
    let games = (0..54).map(|player| format!("[White \"p{player}\"]\n\n{moves}\n"));
    let sandbox = Sandbox::with(&[("a.pgn", &String::from_iter(games))]);
    sandbox.ok("import a.pgn");
    assert_eq!(sandbox.sql("SELECT games || '' FROM game_shelves"), ["54"]);
    assert_eq!(
        sandbox.sql("SELECT sum(times) || '' FROM boards"),
        [(54 * 20_001).to_string()]
    );
}

/// These too come in one piece.
#[test]
fn a_piece_of_a_file_may_have_more_names_than_a_block_can_number() {
    let games =
        (0..34_000).map(|game| format!("[White \"w{game}\"]\n[Black \"b{game}\"]\n\n1. e4\n\n"));
    let sandbox = Sandbox::with(&[("a.pgn", &String::from_iter(games))]);
    sandbox.ok("import a.pgn --compacto");
    let totals = sandbox.sql("SELECT count(*) || ' ' || max(games) FROM players");
    assert_eq!(totals, ["68000 1"]);
}

#[test]
fn the_first_few_mistakes_are_those_of_the_whole_list() {
    let games = (0..40).map(|game| {
        let loss = 3 + game % 7;
        format!("[White \"p{game}\"]\n\n1. e4 {{[%eval 0]}} f5 {{[%eval {loss}]}} *\n\n")
    });
    let sandbox = Sandbox::with(&[("a.pgn", &String::from_iter(games))]);
    sandbox.ok("import a.pgn");
    let all = sandbox.column("ajedrez errores", "numero");
    let first = sandbox.column("ajedrez errores --limite 7", "numero");
    assert_eq!(all.as_array().unwrap().len(), 40);
    assert_eq!(first.as_array().unwrap()[..], all.as_array().unwrap()[..7]);
}

#[test]
fn a_compact_index_finds_the_frequent_boards_that_come_after_many_captures() {
    let trades = "e4 d5 exd5 Qxd5 Qf3 Qxf3 Nxf3 Bg4 Bb5+ c6 Bxc6+ Nxc6 h3 Bxf3 gxf3 Nf6";
    // The knights go through four boards, and the last two moves above have reached two of them.
    let shuffle = " Nc3 Ng8 Nb1 Nf6".repeat(50);
    let games = format!(
        "{}[White \"a\"]\n\n{trades}{shuffle} *\n",
        random_pgn(5, 20)
    );
    let sandbox = Sandbox::with(&[("a.pgn", &games)]);
    sandbox.ok("import a.pgn");
    let frequent = sandbox.json("ajedrez frecuentes 5");
    assert_eq!(
        sandbox.column("ajedrez frecuentes 4", "veces"),
        json!([51, 51, 50, 50])
    );

    sandbox.ok("ajedrez indice --compacto");
    assert_eq!(sandbox.json("ajedrez frecuentes 5"), frequent);
}
