//! Searches by replay agree with looking at every board, and a compact index with a full one.

use serde_json::{Value, json};

use crate::support::{INITIAL, RandomGame, Sandbox, SeededRng, assert_has, game};

/// Long random games, which are full of promotions, and the boards of each.
fn collection() -> (Sandbox, Vec<Vec<String>>) {
    let mut random = SeededRng::new(7);
    let (mut pgn, mut boards) = (String::new(), Vec::new());
    for _ in 0..25 {
        let played = RandomGame::new(&mut random, 260);
        pgn += &game("Ana", "Beto", &played.san.join(" "), "1-0");
        boards.push([vec![INITIAL.to_owned()], played.boards].concat());
    }
    (Sandbox::with(&[("a.pgn", &pgn)]), boards)
}

/// What a search compares of a board, as its option takes it.
type Key = fn(&str) -> String;

fn material(board: &str) -> String {
    let side = |pieces: &str| -> String {
        let each = pieces
            .chars()
            .map(|piece| board.matches(piece).collect::<String>());
        each.collect::<String>().to_uppercase()
    };
    format!("{}-{}", side("KQRBNP"), side("kqrbnp"))
}

fn pawns(board: &str) -> String {
    board.replace(|piece| !matches!(piece, 'p' | 'P'), ".")
}

#[test]
fn searches_find_just_the_games_with_such_a_board() {
    let (sandbox, games) = collection();
    sandbox.ok("ajedrez indice --compacto");
    let mut random = SeededRng::new(1);
    let searches: [(&str, Key); 3] = [
        ("material", material),
        ("peones", pawns),
        ("tablero", str::to_owned),
    ];
    for boards in &games {
        let depth = random.pick(&[4, 30, boards.len()]).min(boards.len());
        let board = &boards[random.below(depth)];
        for (option, key) in searches {
            let wanted = key(board);
            let has_it =
                |number: &usize| games[number - 1].iter().any(|other| key(other) == wanted);
            let expected: Vec<usize> = (1..=games.len()).filter(has_it).collect();
            let question = format!("ajedrez partidas --{option} {wanted}");
            assert_eq!(
                sandbox.column(&question, "numero"),
                json!(expected),
                "{question}"
            );
        }
    }
}

#[test]
fn a_compact_index_answers_as_a_full_one_for_any_kind_of_game() {
    let ending = "4k3/8/8/8/8/8/4P3/R3K3";
    let lawless = "r.b.k..r........p.N..bpp...P.p......pq..P.N.R..P.PP..PP.R..Q..K.";
    let games = [
        game("Ana", "Beto", "e4 d5 exd5 Qxd5 -- Qd8 Nc3", "1-0"),
        game("Ana", "Beto", "e4 d5 exd5 Qxd5 Ke2 Qd8 Ke1 Qd5 Nc3", "0-1"),
        game("Ciro", "Ana", "e4 d5 exd5 e5 dxe6", "*").repeat(2),
        format!(
            "[FEN \"{ending} w Q - 0 1\"]\n{}",
            game("Ana", "Ciro", "O-O-O", "1-0")
        ),
    ];
    let course =
        format!("https://example.org/1\nAna\nDora\n1500\n?\n{lawless}\n{INITIAL}\n{lawless}\n\n");
    let sandbox = Sandbox::with(&[("a.pgn", &games.concat()), ("b.txt", &course)]);
    let questions = [
        "explorar --jugadas 'e4 d5 exd5 Qxd5'".to_owned(),
        "explorar --jugadas 'e4 d5 exd5 e5' --jugador Ana".to_owned(),
        format!("explorar {ending}"),
        format!("explorar {lawless}"),
        format!("repeticiones {lawless}"),
        format!("ha-jugado Ciro {ending}"),
        format!("ha-jugado Beto {ending}"),
        "repeticiones".to_owned(),
        "frecuentes 9".to_owned(),
    ];
    let answers = || {
        questions
            .each_ref()
            .map(|question| sandbox.json(&format!("ajedrez {question}")))
    };
    let full = answers();
    assert!(full.iter().all(|answer| *answer != json!([])));
    assert_eq!(
        sandbox.json("ajedrez indice --compacto")["indice"],
        "compacto"
    );
    assert_eq!(answers(), full);
    assert_eq!(sandbox.json("estado")["tableros"], Value::Null);
    assert_eq!(
        sandbox.json("ajedrez resumen")["tableros_distintos"],
        Value::Null
    );
}

#[test]
fn a_database_remembers_its_index_and_gives_back_the_space() {
    let (sandbox, _) = collection();
    let frequent = sandbox.json("ajedrez frecuentes 40");
    let with_captures = "SELECT board FROM boards WHERE length(replace(board, '.', '')) < 32";
    sandbox.ok("import a.pgn --compacto");
    assert_eq!(sandbox.json("ajedrez frecuentes 40"), frequent);
    sandbox.write("b.pgn", game("Ana", "Beto", "e4 d5 exd5", "1-0"));
    sandbox.ok("import b.pgn");
    assert_has(&sandbox.ok("ajedrez indice"), &["compacto"]);
    assert_eq!(sandbox.sql(with_captures), [""; 0]);
    sandbox.ok("ajedrez indice --completo");
    assert!(sandbox.sql(with_captures).len() > 1000);
}
