//! One filter, on every command that counts games.

use serde_json::{Value, json};

use crate::support::{Sandbox, assert_has, column, game, tagged};

const MATE: &str = "e4 e5 Bc4 Nc6 Qh5 Nf6 Qxf7#";

fn club() -> Sandbox {
    let games = [
        tagged(
            "Date=2023.06.30;TimeControl=180+0;WhiteElo=1500;BlackElo=1600;ECO=C23;Event=Otoño",
            game("Ana", "Beto", MATE, "1-0"),
        ),
        tagged(
            "UTCDate=2024.01.02;UTCTime=21:00:00;TimeControl=60+1;WhiteElo=1900;BlackElo=1510;ECO=B90a;Opening=Sicilian: Najdorf",
            game("Ciro", "Ana", "e4 c5", "1-0"),
        ),
        tagged(
            "Date=2/1/2024;UTCTime=09:00:00;TimeControl=1/86400;BlackElo=1490;ECO=B20",
            game("Beto", "Ana", "e4 c5 d4 cxd4 c3", "1/2-1/2"),
        ),
        tagged(
            "Date=2023.??.??;FEN=4k3/8/8/8/8/8/4P3/R3K3 b - - 0 40",
            game("Beto", "Ciro", "Kd7 Ra7+", "0-1"),
        ),
        game("Ciro", "Beto", "d4", "*"),
    ];
    Sandbox::with(&[("club.pgn", &games.concat())])
}

#[test]
fn each_condition_picks_its_games() {
    let club = club();
    for (options, numbers) in [
        ("--jugador ana --color negras", json!([2, 3])),
        ("--jugador Ana --contra Beto", json!([1, 3])),
        ("--contra Ana --resultado gana", json!([2])),
        ("--jugador Beto --resultado pierde", json!([1, 4])),
        ("--resultado tablas", json!([3])),
        ("--desde 2023-07 --hasta 2023", json!([4])),
        ("--desde 02/01/2024", json!([2, 3])),
        ("--elo-min 1500 --elo-max 1600", json!([1])),
        ("--elo-max 2000", json!([1, 2])),
        ("--eco b9", json!([2])),
        ("--eco B00-B89", json!([3])),
        ("--apertura NAJDORF", json!([2])),
        ("--evento otono", json!([1])),
        ("--ritmo bala", json!([2])),
        ("--ritmo correspondencia", json!([3])),
        ("--min-movimientos 2 --max-movimientos 3", json!([3, 4])),
        ("--material R-RTP --material RTP*-R", json!([4])),
        ("--peones 8/8/8/8/8/8/4P3/8", json!([4])),
        ("--mate", json!([1])),
        ("--jugadas 'e4 c5' --resultado 1-0", json!([2])),
        ("--jugador Nadie", json!([])),
        ("--orden fecha", json!([2, 3, 1, 4, 5])),
        ("--orden fecha --invertir", json!([4, 1, 3, 2, 5])),
        ("--orden elo --limite 2", json!([2, 1])),
        ("--orden movimientos --saltar 2", json!([4, 3, 1])),
        ("--invertir --limite 1", json!([5])),
    ] {
        assert_eq!(
            club.column(&format!("ajedrez partidas {options}"), "numero"),
            numbers,
            "{options}"
        );
    }
}

#[test]
fn a_bad_value_is_wrong_usage_with_an_example() {
    let club = club();
    for (options, example) in [
        ("--desde ayer", "2015-06"),
        ("--eco Z9", "B90-B99"),
        ("--material QR", "RTP*-RTP*"),
        ("--ritmo lento", "blitz"),
        ("--elo-min alto", "1800"),
        ("--color negras", "--jugador Ana"),
        ("--desde 2020 --hasta 2019", "--desde 2015"),
        ("--salida a.pdf", "--mate"),
    ] {
        let ran = club.run(&format!("ajedrez partidas {options}"));
        assert_eq!(ran.status, Some(2), "{options}");
        assert_has(&ran.err, &[example]);
    }
}

#[test]
fn every_count_follows_the_filter() {
    let club = club();
    let ask = |question: &str| club.json(&format!("ajedrez {question}"));
    assert_eq!(ask("partidas --contar --desde 2024")["partidas"], 2);
    assert_eq!(ask("mejor-jugador --ritmo blitz")["jugador"], "Ana");
    assert_eq!(
        ask("mejor-jugador --resultado tablas")["jugador"],
        Value::Null
    );
    assert_eq!(ask("ganadas Ciro --color negras")["victorias"], 1);
    assert_eq!(ask("media-victorias Ana --contra Beto")[0]["media"], 0.5);
    assert_eq!(
        column(&ask("invictos --color blancas"), "jugador"),
        json!(["Ciro", "Ana"])
    );
    assert_eq!(
        column(&ask("explorar --jugadas e4 --hasta 2023"), "jugada"),
        json!(["e5"])
    );
    assert_eq!(
        ask("explorar --jugadas e4 --jugador Ana --color negras")[0]["partidas"],
        2
    );
    assert_eq!(ask("jugador Ana --hasta 2023")["elo"], 1500);
    assert_eq!(ask("jugador Ana")["elo"], 1510);
}

#[test]
fn a_record_is_split_into_groups_and_plotted() {
    let club = club();
    let groups = |question: &str| club.column(&format!("ajedrez jugador {question}"), "grupo");
    assert_eq!(groups("Ana --por mes"), json!(["2023-06", "2024-01"]));
    assert_eq!(groups("Beto --por mes"), json!(["2023-06", "2024-01", "?"]));
    assert_eq!(groups("Ana --por rival"), json!(["Beto", "Ciro"]));
    assert_eq!(
        groups("Ana --por apertura"),
        json!([
            "Apertura de alfil",
            "Defensa siciliana: gambito Morra",
            "Sicilian: Najdorf"
        ])
    );
    assert_eq!(
        club.json("ajedrez jugador Ana --por ritmo --salida elo.svg")[0],
        json!({"grupo": "bala", "partidas": 1, "victorias": 0, "tablas": 0, "derrotas": 1, "elo_rivales": 1900})
    );
    assert_has(
        &club.read("elo.svg"),
        &["Elo de Ana", ">bala<", ">blitz<", ">1500<"],
    );
}

#[test]
fn an_answer_says_if_it_counts_duplicates() {
    let pgn = game("Ana", "Beto", "e4", "1-0").repeat(2) + &game("Ciro", "Dora", "d4", "1-0");
    let sandbox = Sandbox::with(&[("a.pgn", &pgn)]);
    sandbox.ok("ajedrez duplicadas --incluir");
    let warns = |question: &str| {
        sandbox
            .run(&format!("ajedrez {question}"))
            .err
            .contains("1 partida duplicada")
    };
    let counting = [
        "mediana",
        "ganadas Ana",
        "explorar",
        "partidas",
        "repeticiones inicial",
        "jugador Beto",
    ];
    assert_eq!(counting.map(warns), [true; 6]);
    assert_eq!(
        [
            "ganadas Ciro",
            "explorar --jugadas d4",
            "partidas --contra Dora"
        ]
        .map(warns),
        [false; 3]
    );
    sandbox.ok("ajedrez duplicadas --excluir");
    assert_eq!(counting.map(warns), [false; 6]);
    assert_eq!(sandbox.column("ajedrez partidas", "numero"), json!([1, 3]));
}

#[test]
fn a_text_after_an_equals_sign_is_the_whole_tag() {
    let pgn = "[Opening \"Francesa\"]\n\ne4 *\n\n[Opening \"Francesa: avance\"]\n\ne4 e6 *\n";
    let sandbox = Sandbox::with(&[("a.pgn", pgn)]);
    let found = |text| sandbox.column(&format!("ajedrez partidas --apertura {text}"), "numero");
    assert_eq!(
        [found("francesa"), found("=francesa")],
        [json!([1, 2]), json!([1])]
    );
}

#[test]
fn the_rivals_rating_unwanted_events_and_groups_pick_their_games() {
    let club = club();
    let after_e4 = "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR";
    for (options, numbers) in [
        ("--jugador Ana --rival-min 1600", json!([1, 2])),
        ("--jugador Ana --rival-min 1601", json!([2])),
        ("--contra Ana --rival-min 1500", json!([1, 2])),
        ("--sin-evento OTONO", json!([2, 3, 4, 5])),
        ("--sin-evento x --sin-evento oto", json!([2, 3, 4, 5])),
        ("--sin-evento =oto", json!([1, 2, 3, 4, 5])),
        ("--grupo mes:2023-06", json!([1])),
        ("--grupo mes:?", json!([4, 5])),
        ("--jugador Beto --grupo rival:Ciro", json!([4, 5])),
        ("--grupo juega:Ana --grupo gana:Ciro", json!([2])),
        ("--grupo 'inicio:1. e4 e5 2. Ac4 Cc6'", json!([1])),
        ("--jugadas 'e4 c5' --grupo sigue:d2d4", json!([3])),
        ("--jugadas 'e4 c5' --grupo sigue:fin", json!([2])),
        (&format!("--posicion '{after_e4} b'"), json!([1, 2, 3])),
        (&format!("--posicion '{after_e4} w'"), json!([])),
    ] {
        let picked = club.column(&format!("ajedrez partidas {options}"), "numero");
        assert_eq!(picked, numbers, "{options}");
    }
    let best = club.json("ajedrez mejor-jugador --rival-min 1600");
    assert_eq!(best, json!({"jugador": "Ana", "victorias": 1}));
    for wrong in [
        "--rival-min 1500",
        "--grupo mes",
        "--grupo año:2020",
        "--grupo inicio:e4",
    ] {
        assert_eq!(
            club.run(&format!("ajedrez partidas {wrong}")).status,
            Some(2),
            "{wrong}"
        );
    }
}

#[test]
fn any_copy_of_a_game_gives_it_its_file_and_its_event() {
    let shared = |event| {
        tagged(
            &format!("Date=2020.01.02;Event={event}"),
            game("Ana", "Beto", MATE, "1-0"),
        )
    };
    let first = shared("Liga") + &game("Ana", "Ciro", "d4", "1-0");
    let second = game("Beto", "Ciro", "c4", "0-1") + &shared("Casual");
    let sandbox = Sandbox::with(&[
        ("a.pgn", &first),
        ("club/b.pgn", &second),
        ("c.pgn", &first),
    ]);
    let picked = |options| sandbox.column(&format!("ajedrez partidas {options}"), "numero");
    assert_eq!(picked("--fichero a.pgn"), json!([1, 2]));
    assert_eq!(picked("--fichero ./club/../c.pgn"), json!([1, 2]));
    assert_eq!(picked("--fichero club/b.pgn"), json!([1, 3]));
    assert_eq!(picked("--fichero club --fichero a.pgn"), json!([1, 2, 3]));
    assert_eq!(
        picked("--fichero a.pgn --evento casual --jugadas e4"),
        json!([1])
    );
    assert_eq!(picked("--sin-evento casual"), json!([2, 3]));
    sandbox.fails(
        "ajedrez partidas --fichero b.pgn",
        &["b.pgn no está importado", "club/b.pgn"],
    );

    std::fs::remove_file(sandbox.path("club/b.pgn")).unwrap();
    sandbox.ok("ajedrez duplicadas --incluir");
    assert_eq!(picked("--fichero club/b.pgn"), json!([3, 4]));
    assert_eq!(picked("--sin-evento casual"), json!([1, 2, 3]));
}
