//! Where the chess pages' links lead, and what their downloads hold.

use crate::support::server::{Response, Server};
use crate::support::{Sandbox, assert_has, game, tagged};

const AFTER_E4: &str = "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR";
const REPERTOIRE: &str = "/repertorio?repertorio=1. e4 e5 (1... c5 2. Cf3) 2. Cf3&color=blancas";

/// Games that a careless link would miscount: transpositions, partial dates, and a board with either turn.
fn club() -> (Sandbox, Server) {
    let blunder = "f3 {[%eval 4] [%clk 0:00:09]} e5 {[%eval 0] [%clk 0:02:41]} g4 {[%eval #-1]} (e4 Bc5) (d4) Qh4#";
    let games = [
        tagged(
            "Date=2024.03.02;WhiteElo=1500;BlackElo=1700;TimeControl=180;ECO=C44",
            game("Ana", "Beto", "e4 e5 Nf3 Nc6 d4 exd4 Nxd4 Nxd4", "1-0"),
        ),
        tagged(
            "Date=2024.03.20;ECO=C44;Opening=Abierta",
            game("Ana", "Ciro", "Nf3 Nc6 e4 e5", "0-1"),
        ),
        tagged(
            "Date=2024.??.??;Termination=Time forfeit",
            game("Beto", "Ana", "e4 e5 Nf3 Nc6 Bb5", "1-0"),
        ),
        tagged(
            "Date=2024.04.01",
            game("Ciro", "Ana", "e3 Nf6 e4 Ng8", "0-1"),
        ),
        tagged("TimeControl=180", game("Ana", "Beto", blunder, "0-1")),
        game("Beto", "Ciro", "e4", "1/2-1/2"),
        tagged(
            "FEN=4k3/8/8/8/8/8/8/R3K3 w - - 0 1",
            game("Ana", "Ciro", "Ra2", "1-0"),
        ),
    ];
    let sandbox = Sandbox::with(&[
        ("a.pgn", &games.concat()),
        ("b.pgn", &game("Ana", "Dora", "e4 c5 c3", "*")),
    ]);
    let server = Server::start(&sandbox, "");
    (sandbox, server)
}

/// The address and the text of each link.
fn links(page: &Response) -> Vec<(String, String)> {
    let anchors = page.between(" href=\"./", "</a>");
    let split = |anchor: &String| {
        let (address, rest) = anchor.split_once('"')?;
        Some((format!("/{address}"), rest.split_once('>')?.1.to_owned()))
    };
    anchors.iter().filter_map(split).collect()
}

fn games_listed(page: &Response) -> Vec<String> {
    page.between("href=\"./partida?", "\"")
}

#[test]
fn every_figure_opens_just_the_games_that_it_counts() {
    let (_sandbox, server) = club();
    let pages = [
        "/jugador?nombre=Ana&por=apertura",
        "/jugador?nombre=Ana&por=familia",
        "/jugador?nombre=Ana&por=mes",
        "/jugador?nombre=Ana&por=rival",
        "/jugador?nombre=Ana&por=ritmo",
        "/informe?nombre=Ana",
        "/jugadores?min-partidas=1",
        "/jugadores?min-partidas=1&jugador=Ana",
        "/explorador?girar=si",
        "/explorador?jugador=Ana",
        &format!("{REPERTOIRE}&jugador=Ana"),
        &format!("{REPERTOIRE}&contra=Beto"),
    ];
    let filters = [
        "",
        "resultado=1-0",
        "desde=2024-03-10",
        "jugadas=e4 e5 Cf3 Cc6 d4",
        &format!("tablero={AFTER_E4}"),
    ];
    let filtered = pages
        .iter()
        .flat_map(|page| filters.map(|it| format!("{page}&{it}")));
    let mut checked = 0;
    for address in filtered.chain(
        [
            "/resumen",
            "/jugadores?min-partidas=1&color=negras&resultado=0-1",
        ]
        .map(String::from),
    ) {
        let page = server.get(&address);
        assert_eq!(page.status, 200, "{address}");
        for (target, text) in links(&page) {
            let count = text.trim_end_matches(|c: char| c.is_alphabetic() || c == ' ');
            let opens_games = target.starts_with("/partidas") || target.contains("ver=");
            if let Some(count) = count.parse::<usize>().ok().filter(|_| opens_games) {
                assert_eq!(
                    games_listed(&server.get(&target)).len(),
                    count,
                    "{address} → {target}"
                );
                checked += 1;
            }
        }
    }
    assert!(checked > 300, "{checked}");
}

#[test]
fn the_explorer_lists_the_games_that_it_counts() {
    let (_sandbox, server) = club();
    for (position, count) in [
        ("", 7),
        (AFTER_E4, 5),
        (&format!("{AFTER_E4} b"), 4),
        (&format!("{AFTER_E4} w KQkq - 0 3"), 1),
    ] {
        let page = server.get(&format!("/explorador?tablero={position}"));
        assert_has(&page.body, &[&format!(">{count} partida")]);
        assert_eq!(games_listed(&page).len(), count, "{position}");
    }
}

#[test]
fn a_game_opens_at_the_board_that_was_asked_about() {
    let (_sandbox, server) = club();
    for (address, opened) in [
        (
            "/partidas?material=RDTTAACCP*-RDTTAACP*&material=RDTTAACP*-RDTTAACCP*",
            "numero=1&jugada=8",
        ),
        (
            "/partidas?peones=4k3/pppp1ppp/8/8/4P3/8/PPP2PPP/4K3",
            "numero=1&jugada=7",
        ),
        (
            "/partidas?jugadas=e4 e5 Cf3 Cc6&contra=Ciro",
            "numero=2&jugada=4",
        ),
        (
            &format!("/partidas?posicion={AFTER_E4} w"),
            "numero=4&jugada=4",
        ),
        ("/partidas?mate=si", "numero=5&jugada=4"),
        ("/jugador?nombre=Ana", "numero=5&jugada=2"),
        ("/informe?nombre=Ana&fase=apuro", "numero=5&jugada=2"),
        (
            &format!("{REPERTOIRE}&jugador=Ana&contra=Dora&ver=1"),
            "numero=8&jugada=2",
        ),
    ] {
        assert_eq!(games_listed(&server.get(address)), [opened], "{address}");
    }
}

#[test]
fn a_typo_leaves_the_board_as_it_was_and_the_text_to_mend() {
    let (_sandbox, server) = club();
    let board = |page: &Response| page.between("aria-label=\"Tablero. ", "\"");
    for (typed, shown, kept) in [
        (
            "jugadas=e4 e9 Cf3&anterior=e4 e5",
            "jugadas=e4 e5",
            "e4 e9 Cf3",
        ),
        ("jugadas=e4 e5 Cf9&anterior=inicial", "", "e4 e5 Cf9"),
        ("jugadas=e4 e5 Cf9", "jugadas=e4 e5", "e4 e5 Cf9"),
        ("tablero=8/8/x&anterior=e4", "jugadas=e4", "8/8/x"),
        (
            &format!("tablero=8/8/x&anterior={AFTER_E4} b"),
            "jugadas=e4",
            "8/8/x",
        ),
        (
            &format!("tablero={AFTER_E4} b&jugada=Cf9"),
            "jugadas=e4",
            "Cf9",
        ),
    ] {
        let [wrong, right] = [typed, shown].map(|it| server.get(&format!("/explorador?{it}")));
        assert_eq!(
            (wrong.status, board(&wrong)),
            (400, board(&right)),
            "{typed}"
        );
        assert_eq!(games_listed(&wrong), games_listed(&right), "{typed}");
        assert_has(&wrong.body, &[&format!("value=\"{kept}\""), "aria-invalid"]);
    }
}

#[test]
fn a_page_says_once_how_many_duplicates_it_counts() {
    let games = String::from_iter((1..=40).map(|round| {
        format!(
            "[Round \"{round}\"]\n{}",
            game("Ana", "Beto", "e4 e5", "1-0")
        )
        .repeat(2)
    }));
    let sandbox = Sandbox::with(&[("a.pgn", &games)]);
    sandbox.ok("ajedrez duplicadas --incluir");
    let server = Server::start(&sandbox, "");
    for address in [
        "/partidas",
        "/partidas?jugador=Ana&pagina=2",
        "/explorador",
        "/jugadores",
        "/jugador?nombre=Ana",
        "/informe?nombre=Ana",
    ] {
        assert_eq!(
            server.get(address).between("espuesta cuenta ", " "),
            ["40"],
            "{address}"
        );
    }
}

#[test]
fn a_file_is_chosen_among_those_stored_and_never_looked_for() {
    let (sandbox, server) = club();
    let stored = sandbox.column("ajedrez partidas --contra Dora", "ruta")[0].take();
    let stored = stored.as_str().unwrap();
    let page = server.get(&format!("/partidas?fichero={stored}"));
    assert_eq!(games_listed(&page), ["numero=8&jugada=0"]);
    assert_has(&page.body, &[">a.pgn</option>", " selected>b.pgn</option>"]);
    // These would be the same file to anything that looked at the disk.
    for path in ["b.pgn", &stored.replace("b.pgn", "./b.pgn")] {
        let page = server.get(&format!("/partidas?fichero={path}"));
        assert_eq!(page.status, 400);
        assert_has(&page.body, &["elija uno de la lista"]);
    }
}

#[test]
fn each_download_is_what_its_command_writes() {
    let (sandbox, server) = club();
    sandbox.write("r.pgn", "1. e4 e5 (1... c5 2. Cf3) 2. Cf3");
    for (address, command) in [
        (
            "/partidas?orden=fecha&pagina=2&salida=pgn",
            "partidas --orden fecha --anotadas",
        ),
        ("/partidas?salida=pgn-sin-anotar", "partidas --pgn"),
        (
            "/partidas?jugador=Beto&salida=csv",
            "partidas --jugador Beto --formato excel",
        ),
        (
            "/explorador?jugadas=e4&salida=csv",
            "explorar --jugadas e4 --formato excel",
        ),
        (
            "/jugadores?min-partidas=1&salida=csv",
            "media-victorias --formato excel",
        ),
        (
            "/jugadores?min-partidas=1&vista=invictos&salida=csv",
            "invictos --formato excel",
        ),
        (
            "/jugador?nombre=Ana&por=mes&salida=csv",
            "jugador Ana --por mes --formato excel",
        ),
        (
            "/jugador?nombre=Ana&salida=errores",
            "errores --jugador Ana --formato excel",
        ),
        ("/resumen?salida=csv", "resumen --formato excel"),
        (
            &format!("{REPERTOIRE}&jugador=Ana&salida=csv"),
            "repertorio r.pgn --color blancas --jugador Ana --formato excel",
        ),
    ] {
        assert_eq!(
            server.get(address).body,
            sandbox.ok(&format!("ajedrez {command}")),
            "{address}"
        );
    }
    for (address, command, file) in [
        (
            "/explorador?jugadas=e4&girar=si&salida=svg",
            "explorar --jugadas e4 --girar",
            "f.svg",
        ),
        (
            "/partida?numero=5&jugada=3&salida=svg",
            "partida 5 --jugada 3",
            "f.svg",
        ),
        (
            "/partida?numero=5&variante=1&paso=1&salida=svg",
            "explorar --jugadas 'f3 e5 d4'",
            "f.svg",
        ),
        ("/jugador?nombre=Ana&salida=svg", "jugador Ana", "f.svg"),
        (
            "/jugador?nombre=Ana&salida=pdf",
            "errores --jugador Ana",
            "f.pdf",
        ),
        (
            "/partidas?mate=si&limite=600&salida=pdf",
            "partidas --mate",
            "f.pdf",
        ),
        ("/informe?nombre=Ana&salida=pdf", "informe Ana", "f.pdf"),
    ] {
        sandbox.ok(&format!("ajedrez {command} --salida {file}"));
        assert!(server.get(address).body == sandbox.read(file), "{address}");
    }
}

#[test]
fn a_pgn_download_has_every_game() {
    const GAMES: usize = 20_001;
    let games = String::from_iter((0..GAMES).map(|it| game(&format!("J{it}"), "Ana", "e4", "*")));
    let sandbox = Sandbox::with(&[("a.pgn", &games)]);
    let pgn = Server::start(&sandbox, "").get("/partidas?salida=pgn");
    assert_eq!(pgn.body.matches("[White ").count(), GAMES);
}
