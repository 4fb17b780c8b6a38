//! Random games, in the course's format and in PGN.

use serde_json::{Map, Value};

use super::{Imported, RECORDS, SEEDS, row, text};
use crate::support::{Dice, RandomPlay};

fn play(dice: &mut Dice) -> RandomPlay {
    let plies = 1 + dice.below(200);
    RandomPlay::new(dice, plies)
}

#[test]
fn course_games() {
    const STORED: &str = "SELECT tags ->> 'Site', white, black, white_elo, black_elo, \
                          result, moves, boards FROM games ORDER BY id";
    for mut dice in SEEDS.map(Dice::new) {
        let mut file = String::new();
        let mut expected = Vec::new();
        for number in 0..RECORDS {
            let url = format!("https://example.org/{number}");
            let white = text(&mut dice);
            let black = text(&mut dice);
            let white_elo = (800 + dice.below(2000)).to_string();
            let black_elo = dice.pick(&["?", "1500", "2712"]);
            let RandomPlay {
                uci, mut boards, ..
            } = play(&mut dice);

            // Without its first board, no legal moves lead through a game.
            let is_lawless = boards.len() > 1 && dice.one_in(4);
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
            file += dice.pick(&["\n", "\n\n"]);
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
fn movetext(dice: &mut Dice, moves: &[String]) -> String {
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
            text += &format!("{}.{}", ply / 2 + 1, dice.pick(&["", " "]));
        }
        text += san;
        if dice.one_in(5) {
            text += dice.pick(&ASIDES);
        }
        text += dice.pick(&[" ", " ", " ", "\n"]);
    }
    text
}

#[test]
fn pgn() {
    const STORED: &str = "SELECT white, black, result, moves, line FROM games ORDER BY id";
    for mut dice in SEEDS.map(Dice::new) {
        let mut file = String::new();
        let mut expected = Vec::new();
        let mut expected_tags = Vec::new();
        for _ in 0..RECORDS {
            let line = (file.lines().count() + 1).to_string();
            let white = text(&mut dice);
            let black = text(&mut dice);
            let result = dice.pick(&["1-0", "0-1", "1/2-1/2", "*"]);
            let play = play(&mut dice);
            let mut tags = Map::new();
            for (name, value) in [
                ("Event", text(&mut dice).as_str()),
                ("White", &white),
                ("Black", &black),
                ("Result", result),
                ("Mi_etiqueta", &text(&mut dice)),
            ] {
                let escaped = value.replace('\\', "\\\\").replace('"', "\\\"");
                file += &format!("[{name} \"{escaped}\"]\n");
                tags.insert(name.into(), value.into());
            }
            file += &format!("\n{}{result}\n\n", movetext(&mut dice, &play.san));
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
