//! Switches and the filter's conditions, as an address gives them.

use super::ANNOTATED;
use crate::support::server::Server;
use crate::support::{Sandbox, assert_has, game};

#[test]
fn a_switch_is_on_or_off_as_its_value_says() {
    let sandbox = Sandbox::with_examples();
    let server = Server::start(&sandbox, "");
    for switch in [
        "/partidas?mate",
        "/explorador?mate",
        "/jugadores?mate",
        "/jugador?nombre=GambitoSur&mate",
        "/partidas?invertir",
        "/explorador?girar",
        "/partida?girar",
        "/rechazos?reparadas",
        "/grilla?numero=1&letra-grande",
        "/fichas?cantidad=1&letra-grande",
        "/familia?persona=Felipe IV&salida=svg&descendientes",
        "/familia?persona=Felipe IV&salida=svg&abanico",
        "/familia?persona=Felipe IV&conyuges",
        "/parentesco?a=Isla&b=Uma&con-matrimonios",
    ] {
        let with = |value| server.get(&format!("{switch}={value}"));
        let (on, off) = (with("si").body, with("").body);
        assert!(on != off, "{switch}");
        for value in ["Sí", "1", "true", "on"] {
            assert!(with(value).body == on, "{switch}={value}");
        }
        for value in ["no", "NO", "0", "false", "off"] {
            assert!(with(value).body == off, "{switch}={value}");
        }
        let refused = with("quizá");
        assert_eq!(refused.status, 400, "{switch}");
        assert_has(&refused.body, &["«quizá» no vale", "escriba sí o no"]);
    }
}

#[test]
fn each_option_of_the_filter_is_a_field_that_picks_the_same_games() {
    let conditions = [
        "jugador=GambitoSur&jugador=Trebejo",
        "color=negras&jugador=GambitoSur",
        "contra=GambitoSur",
        "resultado=0-1",
        "desde=2020",
        "hasta=2020",
        "elo-min=1700",
        "elo-max=1700",
        "rival-min=1700&jugador=GambitoSur",
        "sin-evento=Club",
        "fichero=(ejemplos)/partidas.txt",
        "grupo=inicio:e4 e5 Cf3 Cc6",
        "tablero=rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b",
        "eco=A00",
        "apertura=Rey",
        "evento=Club",
        "ritmo=blitz",
        "min-movimientos=30",
        "max-movimientos=30",
        "jugadas=e4 c5",
        "material=RDTTAACCP*-RDTTAACP*&material=RP*-RP*",
        "peones=rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR",
        "mate=si",
    ];
    let tagged = format!("[Event \"Club\"]\n[ECO \"A00\"]\n{ANNOTATED}");
    let unfinished = game("Ana", "Beto", "d4", "*");
    let sandbox = Sandbox::with(&[("a.pgn", &tagged), ("b.pgn", &unfinished)]);
    sandbox.ok("import --ejemplos");
    let help = sandbox.ok("ajedrez mejor-jugador --help");
    let (_, options) = help.split_once("Filtro").unwrap();
    assert_eq!(options.matches("  --").count(), conditions.len());

    let count_of = |options: &str| {
        let answer = sandbox.json(&format!("ajedrez partidas --contar{options}"));
        answer["partidas"].as_u64().unwrap()
    };
    let all = count_of("");
    let server = Server::start(&sandbox, "");
    for condition in conditions {
        let options = condition.split('&').map(|it| format!(" '--{it}'"));
        let options = String::from_iter(options).replace("mate=si", "mate");
        let options = options.replace("--tablero", "--posicion");
        let count = count_of(&options);
        assert!((1..all).contains(&count), "{condition} picks {count}");
        let (name, _) = condition.split_once('=').unwrap();
        let page = server.get(&format!("/partidas?{condition}"));
        let (field, heading) = (format!("id=\"{name}\""), format!(">{count} partida"));
        assert_has(&page.body, &[&field, &heading]);
    }
}

#[test]
fn each_wrong_condition_is_explained_beside_its_field() {
    let sandbox = Sandbox::with_examples();
    let server = Server::start(&sandbox, "");
    let page = server.get("/partidas?elo-min=x&ritmo=%FF&eco=B9&eco=C1&desde=2020&hasta=2019");
    assert_eq!(page.status, 400);
    for (field, fault) in [
        ("elo-min", "«x» debe ser un número entero, como 1800."),
        ("ritmo", "«\u{fffd}» no vale: escriba bala"),
        ("eco", "«eco» solo puede darse una vez."),
        ("hasta", "Un tramo termina antes de empezar"),
    ] {
        assert_has(
            &page.body,
            &[&format!("{field}-error\" role=\"alert\">{fault}")],
        );
    }
}
