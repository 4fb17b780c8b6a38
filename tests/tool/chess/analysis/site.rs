//! Analysis and exercises on the site.

use std::io::Write;

use super::faulty_engines::{assert_none_is_left, wait_until};
use super::{SCHOLARS_MATE, club, played};
use crate::support::engine::SEARCHES_BEFORE_FAILING;
use crate::support::server::{Response, Server, form_body};
use crate::support::{assert_has, game};

const MISSED_QUEEN: &str = "e4 d5 Qg4 a6";

#[test]
fn a_job_analyses_the_filters_games_or_one_game() {
    let sandbox = club(&[
        played(SCHOLARS_MATE),
        game("Eva", "Luis", MISSED_QUEEN, "*"),
    ]);
    let server = Server::start(&sandbox, "--motor sound");
    let page = server.post("/analizar?jugador=Beto", &[("nodos", "20000")]);
    assert_has(
        &page.body,
        &[
            "1 partida analizada: 7 posiciones nuevas",
            "1 error",
            "3... Cf6",
        ],
    );
    assert_eq!(sandbox.told_to_engines("go"), ["nodes 20000"; 7]);
    let csv = server.get("/analisis?salida=csv").body;
    assert_eq!(csv, sandbox.ok("ajedrez errores --formato excel"));

    // It shares only its first move with the analysed game.
    let before = server.get("/partida?numero=2").body;
    assert!(before.contains("./analizar?numero=2") && !before.contains("class=\"graph\""));
    let after = server.post("/analizar?numero=2", &[]).body;
    assert_has(
        &after,
        &[
            "5 posiciones nuevas",
            "class=\"graph\"",
            "2. Dg4?",
            "2... a6?",
        ],
    );
    assert!(!after.contains("./analizar"));

    assert_has(
        &server.post("/olvidar?purgar=si", &[]).body,
        &["0 evaluaciones"],
    );
    assert_has(
        &server.post("/olvidar?jugador=Eva", &[]).body,
        &["5 evaluaciones"],
    );
}

#[test]
fn evaluations_are_deleted_only_after_a_question() {
    let sandbox = club(&[
        played(SCHOLARS_MATE),
        game("Eva", "Luis", MISSED_QUEEN, "*"),
    ]);
    let server = Server::start(&sandbox, "--motor sound");
    let page = server.post("/analizar", &[]).body;
    assert!(page.contains("href=\"./olvidar\"") && !page.contains("action=\"./olvidar"));
    for (query, title, deleted) in [
        ("?purgar=si", "sobrantes?", "0 evaluaciones"),
        ("?jugador=Eva", "de estas partidas?", "5 evaluaciones"),
        ("", "¿Borrar todas", "5 evaluaciones"),
    ] {
        let question = server.get(&format!("/olvidar{query}"));
        assert_has(&question.body, &[title, "no se puede deshacer"]);
        let done = server.post(&question.action("olvidar"), &[]);
        assert_has(&done.body, &[deleted]);
    }
    assert_eq!(server.get("/olvidar?desde=ayer").status, 400);
}

#[test]
fn a_request_never_chooses_the_engine() {
    let sandbox = club(&[played("e4")]);
    sandbox.script("other", "touch ran");
    let server = Server::start(&sandbox, "--motor sound");
    for path in ["/analizar", "/preparar"] {
        let page = server.post(&format!("{path}?motor=./other"), &[("motor", "./other")]);
        assert_eq!(page.status, 200);
    }
    assert!(!sandbox.path("ran").exists());
    assert_eq!(
        server.post("/analizar", &[("nodos", "1\nquit")]).status,
        400
    );
    assert_eq!(server.post("/olvidar?desde=ayer", &[]).status, 400);
    assert_eq!(
        sandbox.sql("SELECT engine FROM evaluations"),
        ["Prueba 1"; 2]
    );
}

#[test]
fn without_an_engine_the_page_says_how_to_get_one() {
    let sandbox = club(&[played("e4")]);
    let mut command = sandbox.command("web --puerto 0 --no-abrir");
    let server = Server::of(command.env("PATH", ""));
    let page = server.get("/analisis").body;
    assert_has(&page, &["stockfishchess.org", "tool web --motor RUTA"]);
    assert!(!page.contains("./analizar"));
    assert_has(
        &server.post("/analizar?numero=1", &[]).body,
        &["stockfishchess.org"],
    );

    let reader = Server::start(&sandbox, "--motor sound --solo-lectura");
    assert!(!reader.get("/analisis").body.contains("method=\"post\""));
    assert_eq!(reader.post("/analizar", &[]).status, 403);
}

#[test]
fn pages_answer_during_a_job_and_cancelling_keeps_its_work() {
    let sandbox = club(&[played("e4 e5 d4")]);
    sandbox.engine("stuck");
    // Each engine gets stuck after its first searches, however many there are.
    sandbox.write("b.pgn", crate::support::random_pgn(1, 60));
    sandbox.ok("import b.pgn");
    let server = Server::start(&sandbox, "--motor stuck");
    let body = form_body(&[], &[]);
    let mut stream = server.start_post("/analizar", body.len());
    stream.write_all(&body).unwrap();
    Response::read(stream);
    let stored = || sandbox.sql("SELECT position FROM evaluations").len();
    wait_until(|| stored() >= SEARCHES_BEFORE_FAILING);
    assert_has(
        &server.get("/partidas").body,
        &["61 partidas", "Analizando las partidas"],
    );
    let page = server.post("/cancelar?numero=1", &[]).body;
    assert_has(
        &page,
        &[
            "Análisis interrumpido",
            &format!("({} posiciones)", stored()),
        ],
    );
    assert_none_is_left(&sandbox);
}

#[test]
fn an_exercise_is_checked_by_the_server() {
    let sandbox = club(&[played(MISSED_QUEEN)]);
    let server = Server::start(&sandbox, "--motor sound");
    let list = server
        .post("/preparar?jugador=Beto", &[("limite", "5")])
        .body;
    assert_has(
        &list,
        &["1 ejercicio preparado", "1. Juegan negras: ganan ventaja"],
    );
    let sheet = server.get("/analisis?vista=ejercicios&salida=pdf");
    assert!(sheet.body.starts_with("%PDF-"));

    let said = |query: &str| {
        server
            .settle(server.get(&format!("/ejercicio?{query}")))
            .body
    };
    assert_has(&said("jugada=a6"), &["es lo que se jugó"]);
    assert_has(&said("jugada=g8f6"), &["Cf6 no es la mejor"]);
    assert_has(&said("jugada=Dh4"), &["no es una jugada legal"]);
    assert_has(&said("ayuda=pista"), &["la pieza de c8"]);
    assert_has(&said("jugada=Ag4"), &["¡Resuelto! 2... Axg4"]);
    assert_has(
        &said("paso=9&ayuda=solucion"),
        &["La solución es 2... Axg4"],
    );
    assert_has(&said("ejercicio=2"), &["No hay más ejercicios"]);
    assert_has(&said("numero=1&indice=4"), &["Juegan negras"]);
    for ply in [3, 5] {
        assert_has(&said(&format!("numero=1&indice={ply}")), &["No hay más"]);
    }
}
