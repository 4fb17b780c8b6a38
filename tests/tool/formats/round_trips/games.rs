//! Random games, in the course's format and in PGN.

use serde_json::{Map, Value};

use super::{Imported, RECORDS, SEEDS, row, text};
use crate::support::{RandomGame, SeededRng};

fn play(rng: &mut SeededRng) -> RandomGame {
    let plies = 1 + rng.below(200);
    RandomGame::new(rng, plies)
}

#[test]
fn course_games() {
    const STORED: &str = "SELECT tags ->> 'Site', white, black, white_elo, black_elo, \
                          result, moves, boards FROM games ORDER BY id";
    for mut rng in SEEDS.map(SeededRng::new) {
        let mut file = String::new();
        let mut expected = Vec::new();
        for number in 0..RECORDS {
            let url = format!("https://example.org/{number}");
            let white = text(&mut rng);
            let black = text(&mut rng);
            let white_elo = (800 + rng.below(2000)).to_string();
            let black_elo = rng.pick(&["?", "1500", "2712"]);
            let RandomGame {
                uci, mut boards, ..
            } = play(&mut rng);

            // Without its first board, no legal moves lead through a game.
            let is_lawless = boards.len() > 1 && rng.one_in(4);
            let mut stored_moves = String::new();
            let mut stored_boards = String::new();
            if is_lawless {
                boards.remove(0);
                stored_boards = boards.join(" ");
            } else {
                stored_moves = uci.join(" ");
            }

            file += &format!("{url}\n{white}\n{black}\n{white_elo}\n{black_elo}\n");
            file += &boards.join("\n");
            file += rng.pick(&["\n", "\n\n"]);
            let result = if boards.len() % 2 == 1 { "1-0" } else { "0-1" };
            let black_elo = black_elo.trim_matches('?');
            expected.push(row([
                &url,
                &white,
                &black,
                &white_elo,
                black_elo,
                result,
                &stored_moves,
                &stored_boards,
            ]));
        }
        Imported::new(file).assert_rows(STORED, &expected);
    }
}

/// Numbered moves, among what a reader must pass over.
fn movetext(rng: &mut SeededRng, moves: &[String]) -> String {
    const ASIDES: [&str; 6] = [
        "!?",
        " $14",
        " {¿y 1-0? (no) [%clk 0:01:00]}",
        " {en dos\nlíneas}",
        " (1. h4 {otra} (1. a4) h5)",
        " ; hasta el final {\n",
    ];
    let mut text = String::new();
    for (ply, san) in moves.iter().enumerate() {
        if ply % 2 == 0 {
            text += &format!("{}.{}", ply / 2 + 1, rng.pick(&["", " "]));
        }
        text += san;
        if rng.one_in(5) {
            text += rng.pick(&ASIDES);
        }
        text += rng.pick(&[" ", " ", " ", "\n"]);
    }
    text
}

#[test]
fn pgn() {
    const STORED: &str = "SELECT white, black, result, moves, line FROM games ORDER BY id";
    for mut rng in SEEDS.map(SeededRng::new) {
        let mut file = String::new();
        let mut expected = Vec::new();
        let mut expected_tags = Vec::new();
        for _ in 0..RECORDS {
            let line = (file.lines().count() + 1).to_string();
            let white = text(&mut rng);
            let black = text(&mut rng);
            let result = rng.pick(&["1-0", "0-1", "1/2-1/2", "*"]);
            let play = play(&mut rng);
            let mut tags = Map::new();
            for (name, value) in [
                ("Event", text(&mut rng).as_str()),
                ("White", &white),
                ("Black", &black),
                ("Result", result),
                ("Mi_etiqueta", &text(&mut rng)),
            ] {
                let escaped = value.replace('\\', "\\\\").replace('"', "\\\"");
                file += &format!("[{name} \"{escaped}\"]\n");
                tags.insert(name.into(), value.into());
            }
            file += &format!("\n{}{result}\n\n", movetext(&mut rng, &play.san));
            expected.push(row([&white, &black, result, &play.uci.join(" "), &line]));
            expected_tags.push(Value::Object(tags));
        }
        let imported = Imported::new(file);
        imported.assert_rows(STORED, &expected);
        let stored_tags = imported.sandbox.sql("SELECT tags FROM games ORDER BY id");
        for (stored, expected) in stored_tags.iter().zip(&expected_tags) {
            assert_eq!(&serde_json::from_str::<Value>(stored).unwrap(), expected);
        }
    }
}
