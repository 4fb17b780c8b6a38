//! Each kind of page shows the figures that its commands give as JSON.

use serde_json::{Value, json};

use super::ANNOTATED;
use crate::support::server::{Response, Server};
use crate::support::{Sandbox, assert_has};

/// One person dies before being born, and two records look like one person.
const FAULTY_TREE: &str = "0 HEAD\n\
    0 @I1@ INDI\n1 NAME Olga /Ruiz/\n1 BIRT\n2 DATE 1900\n1 DEAT\n2 DATE 1850\n\
    0 @I2@ INDI\n1 NAME Ramiro /Soto/\n1 BIRT\n2 DATE 3 MAY 1920\n1 DEAT\n2 DATE 4 JUN 1990\n\
    0 @I3@ INDI\n1 NAME Ramiro /Soto/\n1 BIRT\n2 DATE 3 MAY 1920\n1 DEAT\n2 DATE 4 JUN 1990\n\
    0 TRLR\n";

struct Site {
    server: Server,
    sandbox: Sandbox,
}

impl Site {
    fn new() -> Site {
        let sandbox = Sandbox::with(&[("a.pgn", ANNOTATED), ("a.ged", FAULTY_TREE)]);
        sandbox.ok("import --ejemplos");
        let server = Server::start(&sandbox, "");
        Site { server, sandbox }
    }

    /// A page, and the answer of each command that it says gives the same.
    fn open(&self, address: &str) -> (Response, Vec<Value>) {
        let page = self.server.get(address);
        assert_eq!(page.status, 200, "{address}");
        let commands = page.between("<code>tool ", "</code>");
        let answers = commands
            .iter()
            .map(|line| self.sandbox.json(&line.replace('"', "'")));
        (page, answers.collect())
    }
}

/// Each piece of text between the tags of some markup.
fn texts(markup: &str) -> Vec<String> {
    let pieces = markup.split('<').filter_map(|tag| tag.split_once('>'));
    let pieces = pieces.map(|(_, text)| html_escape::decode_html_entities(text.trim()));
    let pieces = pieces.filter(|text| !text.is_empty());
    pieces.map(String::from).collect()
}

/// The markup from the first `start` to the next `end`.
#[track_caller]
fn inside<'a>(page: &'a Response, start: &str, end: &str) -> &'a str {
    let rest = &page.body[page.body.find(start).expect(start)..];
    &rest[..rest.find(end).expect(end)]
}

/// A number is shown rounded, and perhaps as a percentage. A text may have a capital added.
fn shows(text: &str, value: &Value) -> bool {
    let Some(number) = value.as_f64() else {
        let value = value.as_str().unwrap().replace('\u{202e}', "\u{fffd}");
        return text.to_lowercase() == value.to_lowercase();
    };
    let words: Vec<&str> = text.split(' ').collect();
    let scale = if words.get(1) == Some(&"%") {
        100.0
    } else {
        1.0
    };
    let decimals = words[0].split_once('.').map_or(0, |(_, it)| it.len());
    // Only a whole number is shown without decimals.
    let margin = match decimals {
        0 => 0.0,
        _ => 0.51 / 10_f64.powi(decimals as i32),
    };
    let shown = words[0].parse::<f64>();
    shown.is_ok_and(|shown| (shown - number * scale).abs() <= margin)
}

/// The markup shows the values at some JSON pointers, in this order.
#[track_caller]
fn assert_shows(markup: &str, answer: &Value, pointers: &[&str]) {
    let all = texts(markup);
    let mut rest = all.iter();
    for pointer in pointers {
        let value = answer.pointer(pointer).expect(pointer);
        let is_shown = rest.any(|text| shows(text, value));
        assert!(is_shown, "{pointer} = {value} is not in {all:?}");
    }
}

/// A table has a row for each item of a list, and no other.
#[track_caller]
fn assert_table(page: &Response, name: &str, list: &Value, pointers: &[&str]) {
    let start = format!("role=\"region\" aria-label=\"{name}");
    let table = inside(page, &start, "</table>");
    let rows: Vec<&str> = table.split("<tr>").skip(2).collect();
    let list = list.as_array().unwrap();
    assert!(!list.is_empty(), "{name}");
    assert_eq!(rows.len(), list.len(), "{name}");
    for (row, item) in rows.into_iter().zip(list) {
        assert_shows(row, item, pointers);
    }
}

#[track_caller]
fn assert_tiles(page: &Response, answer: &Value, tiles: &[(&str, &str)]) {
    for (label, pointer) in tiles {
        let tile = inside(page, &format!("<dt>{label}</dt>"), "</dd>");
        assert_shows(tile, answer, &[pointer]);
    }
}

#[test]
fn what_is_stored() {
    let site = Site::new();
    let (page, answers) = site.open("/");
    let totals = [
        "/palabras",
        "/frases",
        "/partidas",
        "/tableros",
        "/personas",
        "/vinculos",
    ];
    assert_shows(
        inside(&page, "class=\"doors\"", "<section"),
        &answers[0],
        &totals,
    );
    let counts = ["/filas", "/reparadas", "/rechazadas"];
    assert_table(&page, "Ficheros", &answers[0]["fuentes"], &counts);

    let (page, answers) = site.open("/rechazos");
    assert_table(&page, "Filas", &answers[0], &["/linea", "/motivo"]);
}

#[test]
fn the_edits() {
    let site = Site::new();
    assert_has(&site.open("/cambios").0.body, &["ningún cambio"]);
    site.sandbox.ok("familia unir a.ged:I2 a.ged:I3");
    site.sandbox.ok("ajedrez alias Fianchetto <i>Otro</i>");
    let (page, mut answers) = site.open("/cambios");
    // The page has the latest first.
    answers[0].as_array_mut().unwrap().reverse();
    assert_table(
        &page,
        "Lista de cambios",
        &answers[0],
        &["/numero", "/descripcion"],
    );
}

#[test]
fn a_puzzle_and_a_booklet() {
    let site = Site::new();
    let (page, answers) = site.open("/grilla?numero=7");
    let rows = answers[0]["filas"].as_array().unwrap();
    assert_eq!(page.body.matches("class=\"row\"").count(), rows.len());
    for row in rows {
        assert_has(&page.body, &[row["definicion"].as_str().unwrap()]);
    }

    let (page, _) = site.open("/fichas?cantidad=2&numero=7");
    let phrase = |number| site.sandbox.json(&format!("grilla -s -n {number}"))["frase"].take();
    let shown = page.between("Frase: «", "» <a");
    assert_eq!(json!(shown), json!([phrase(7), phrase(8)]));
}

#[test]
fn the_explorer_and_games() {
    let site = Site::new();
    let game = [
        "/blancas",
        "/elo_blancas",
        "/negras",
        "/elo_negras",
        "/resultado",
        "/movimientos",
    ];
    let (page, answers) = site.open("/explorador?jugadas=e4&elo-min=1400&pagina=2");
    assert_table(&page, "Juegan", &answers[0], &["/jugada", "/partidas"]);
    assert_table(&page, "Partidas", &answers[1], &game);
    let bars = page.between("<title>blancas ", " %");
    for (next, bar) in answers[0].as_array().unwrap().iter().zip(bars) {
        let share = next["ganan_blancas"].as_f64().unwrap() / next["partidas"].as_f64().unwrap();
        assert_eq!(bar, format!("{:.0}", 100.0 * share));
    }

    let (page, answers) = site.open("/partidas?elo-min=1400&orden=elo&invertir=si&pagina=2");
    assert_table(&page, "Partidas", &answers[0], &game);
    let count = site
        .sandbox
        .json("ajedrez partidas --elo-min 1400 --contar");
    assert_shows(
        inside(&page, "<h2 aria-live", "</h2>"),
        &count,
        &["/partidas"],
    );

    let (page, answers) = site.open("/partida?numero=7&jugada=3");
    let players = ["/Black", "/BlackElo", "/White", "/WhiteElo"];
    assert_shows(&page.body, &answers[0]["etiquetas"], &players);
    let moves = answers[0]["jugadas"].as_array().unwrap();
    assert_eq!(page.body.matches("data-step tabindex").count(), moves.len());
    let fen = serde_html_form::to_string([("tablero", moves[2]["fen"].as_str())]).unwrap();
    assert_has(&page.body, &[&fen]);
}

#[test]
fn rankings_and_a_player() {
    let site = Site::new();
    let (page, answers) = site.open("/jugadores?color=negras");
    let best = texts(inside(&page, "<p class=\"lead\"", "</p>")).join(" ");
    let (name, wins) = (answers[0]["jugador"].as_str(), &answers[0]["victorias"]);
    assert_eq!(best, format!("{} , con {wins} victorias", name.unwrap()));
    let rate = ["/jugador", "/partidas", "/victorias", "/media"];
    assert_table(&page, "Clasificación", &answers[1], &rate);
    let (page, answers) = site.open("/jugadores?vista=invictos&min-partidas=1");
    assert_table(&page, "Clasificación", &answers[1], &rate[..2]);

    let (page, answers) = site.open("/jugador?nombre=GambitoSur&por=rival&elo-min=1400");
    let record = [
        ("Partidas", "/partidas"),
        ("Victorias", "/victorias"),
        ("Tablas", "/tablas"),
        ("Derrotas", "/derrotas"),
        ("Último Elo", "/elo"),
        ("Elo máximo", "/elo_maximo"),
    ];
    assert_tiles(&page, &answers[0], &record);
    let by_color = ["/blancas/partidas", "/negras/partidas"];
    assert_shows(
        inside(&page, "Por color", "</table>"),
        &answers[0],
        &by_color,
    );
    assert_table(&page, "Grupo\"", &answers[1], &["/grupo", "/partidas"]);

    let page = site.server.get("/jugador?nombre=-Ana <b>\u{202e}");
    let mistakes = site.sandbox.json("ajedrez errores");
    assert_table(&page, "Peores jugadas", &mistakes, &["/mejor/0", "/rival"]);
}

#[test]
fn people_and_a_pair() {
    let site = Site::new();
    let (page, answers) = site.open("/familia?persona=Austria");
    assert_table(&page, "Personas", &answers[0], &["/nombre"]);

    let (page, answers) = site.open("/familia?persona=Carlos II");
    let facts = [
        "/nacimiento",
        "/defuncion",
        "/padres/0/nombre",
        "/padres/1/nombre",
        "/hermanos/0/nombre",
        "/referencia",
    ];
    assert_shows(inside(&page, "<dl", "</dl>"), &answers[0], &facts);

    let (page, answers) = site.open("/parentesco?a=Felipe IV&b=Leopoldo I");
    let measures = [
        ("Grado de separación", "/grado"),
        ("Grado civil", "/grado_civil"),
        ("Coancestría (Malécot)", "/coancestria"),
        ("Coeficiente de relación (Wright)", "/coeficiente_relacion"),
    ];
    assert_tiles(&page, &answers[0], &measures);
    let (page, answers) = site.open("/parentesco?a=Isla&b=Uma");
    assert_table(
        &page,
        "Líneas",
        &answers[0]["lazos"],
        &["/ancestro/nombre", "/aporte"],
    );
}

#[test]
fn a_population() {
    let site = Site::new();
    let (page, answers) = site.open("/poblacion");
    let report = [
        ("Individuos", "/personas"),
        ("Fundadores", "/fundadores"),
        ("Fundadores efectivos", "/fundadores_efectivos"),
        ("Generaciones equivalentes", "/generaciones_equivalentes"),
        ("Consanguinidad media", "/consanguinidad_media"),
        ("Coancestría media", "/coancestria_media"),
        ("Tamaño efectivo", "/tamano_efectivo"),
    ];
    assert_tiles(&page, &answers[0], &report);

    for (address, pointers) in [
        (
            "/poblacion?vista=comprobar",
            ["/personas/0/nombre", "/motivo"],
        ),
        ("/poblacion?vista=duplicados", ["/a/nombre", "/motivo"]),
        (
            "/poblacion?vista=consanguinidad",
            ["/nombre", "/consanguinidad"],
        ),
        (
            "/poblacion?vista=coancestria",
            ["/nombre", "/coancestria_media"],
        ),
        ("/cruces?persona=Carlos II", ["/nombre", "/consanguinidad"]),
    ] {
        let (page, answers) = site.open(address);
        assert_table(&page, "", &answers[0], &pointers);
    }

    let (page, answers) = site.open("/cruces?vista=plan&max-por-macho=4");
    let mating = ["/hembra/nombre", "/macho/nombre", "/consanguinidad"];
    assert_table(&page, "Un macho", &answers[0]["cruces"], &mating);
    assert_tiles(
        &page,
        &answers[0],
        &[("Consanguinidad media", "/consanguinidad_media")],
    );
}
