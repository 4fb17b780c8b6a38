//! Removing files, aliases, joins and backups, from the browser.

use serde_json::json;

use crate::support::server::Server;
use crate::support::{LINKS, Sandbox, WORDS, assert_has, game};

const MINE: &str =
    "id,nombre,padre,nacimiento\n1,Luis Paz Rey,,1900-01-02\n2,Eva Paz Gil,1,1930-03-04\n";
const COUSINS: &str =
    "id,nombre,padre,nacimiento\n8,Luis Paz Rey,,1900-01-02\n9,Eva Paz Gil,8,1930-03-04\n";

#[test]
fn a_file_is_removed_only_after_a_question() {
    let sandbox = Sandbox::with(&[("a.csv", LINKS)]);
    let server = Server::start(&sandbox, "");
    server.upload(&[("b.csv", WORDS)]);
    server.post("/ejemplos", &[]);
    let before = sandbox.ok("estado");
    let links = server.get("/").between(" href=\"./quitar", "\"");
    let ask = |name: &str| {
        server.get(&format!(
            "/quitar{}",
            links.iter().find(|it| it.contains(name)).unwrap()
        ))
    };
    assert!(!ask("a.csv").body.contains("no se puede deshacer"));
    assert_has(
        &ask("b.csv").body,
        &["¿Quitar b.csv?", "no se puede deshacer"],
    );
    assert_eq!(sandbox.ok("estado"), before);

    assert_has(
        &server.post(&ask("b.csv").action("quitar"), &[]).body,
        &["1 fichero quitado"],
    );
    assert_has(
        &server.post(&ask("ejemplos").action("quitar"), &[]).body,
        &["ficheros quitados"],
    );
    for unknown in ["/quitar", "/quitar?ruta=a.csv", "/quitar?ruta=."] {
        assert_has(&server.post(unknown, &[]).body, &["no está importado"]);
    }
    let state = sandbox.json("estado");
    assert_eq!(
        (&state["palabras"], &state["personas"]),
        (&json!(0), &json!(4))
    );
}

#[test]
fn a_suggested_alias_is_accepted_and_undone() {
    let games =
        game("Carlsen, Magnus", "Ana", "e4", "1-0") + &game("Magnus Carlsen", "Eva", "d4", "1-0");
    let sandbox = Sandbox::with(&[("a.pgn", &games)]);
    let server = Server::start(&sandbox, "");
    let page = server.get("/alias");
    let other = page
        .between("type=\"checkbox\" name=\"alias\" value=\"", "\"")
        .remove(0);
    assert_has(
        &server.post(&page.action("jugador="), &[]).body,
        &["marque el otro nombre"],
    );
    let page = server.post(&page.action("jugador="), &[("alias", &other)]);
    assert_eq!(sandbox.json("ajedrez mejor-jugador")["victorias"], 2);

    server.post(&page.action("quitar-alias"), &[]);
    assert_eq!(sandbox.json("ajedrez mejor-jugador")["victorias"], 1);
    assert_has(
        &server.post("/deshacer?numero=1", &[]).body,
        &["Deshaga primero el 2"],
    );
    server.post(&server.get("/deshacer?numero=2").action("deshacer"), &[]);
    assert_eq!(sandbox.json("ajedrez mejor-jugador")["victorias"], 2);
    server.post("/deshacer", &[]);
    assert_eq!(sandbox.column("cambios", "numero"), json!([1]));
}

#[test]
fn suggested_joins_are_accepted_and_parted() {
    let sandbox = Sandbox::with(&[("mio.csv", MINE), ("primo.csv", COUSINS)]);
    let server = Server::start(&sandbox, "");
    let people = || sandbox.json("estado")["personas"].clone();
    let namesakes = server.post("/unir", &[("a", "Eva Paz Gil"), ("b", "primo.csv:9")]);
    assert_has(&namesakes.body, &["href=\"./uniones?"]);

    let suggestions = server.get("/poblacion?vista=duplicados");
    let parents = server.post(&suggestions.action("primo.csv%3A9"), &[]);
    assert_has(
        &parents.body,
        &["son ahora una sola persona", "Falta unir a sus padres"],
    );
    assert_eq!(people(), 3);
    server.post(&parents.action("unir?"), &[]);
    assert_eq!(people(), 2);
    server.post(&server.get("/uniones").action("separar"), &[]);
    assert_eq!(people(), 3);
}

#[test]
fn duplicate_games_are_listed_and_counted_at_will() {
    let dated = format!(
        "[Site \"https://example.org/1\"]\n{}",
        game("Ana", "Beto", "e4", "1-0")
    );
    let sandbox = Sandbox::with(&[("a.pgn", &dated.repeat(2))]);
    let server = Server::start(&sandbox, "");
    for wins in [2, 1] {
        let page = server.get("/duplicadas");
        assert_has(&page.body, &["1 partida que repite otra", "Ana – Beto"]);
        server.post(&page.action("contar"), &[]);
        assert_eq!(sandbox.json("ajedrez mejor-jugador")["victorias"], wins);
    }
}

#[test]
fn a_backup_is_downloaded_and_restored_after_a_question() {
    let sandbox = Sandbox::with(&[("a.csv", LINKS)]);
    let before = sandbox.ok("estado");
    let server = Server::start(&sandbox, "");
    let backup = server.get("/copia?salida=db").bytes;
    server.upload(&[("b.csv", WORDS)]);
    let later = sandbox.ok("estado");

    let send = |name, bytes| server.post_files("/subir-copia", &[], &[("copia", name, bytes)]);
    let wrong = server.post(
        &send("carta.txt", WORDS.as_bytes()).action("restaurar"),
        &[],
    );
    assert_has(&wrong.body, &["restaurar carta.txt: no es una copia"]);
    let question = send("lunes.db", &backup);
    assert_has(
        &question.body,
        &["lunes.db", "Ahora tiene 2 ficheros", "no se podrá deshacer"],
    );
    assert_eq!(sandbox.ok("estado"), later);
    assert_has(
        &server.post(&question.action("restaurar"), &[]).body,
        &["restaurado la copia lunes.db"],
    );
    assert_eq!(sandbox.ok("estado"), before);

    let empty = Sandbox::new();
    let server = Server::start(&empty, "");
    let question = server.post_files("/subir-copia", &[], &[("copia", "lunes.db", &backup)]);
    server.post(&question.action("restaurar"), &[]);
    assert_eq!(empty.ok("estado"), before);
}

#[test]
fn the_tables_are_downloaded_as_the_command_writes_them() {
    let sandbox = Sandbox::with(&[("a.csv", LINKS), ("a.pgn", &game("Ana", "Beto", "e4", "*"))]);
    sandbox.ok("exportar --salida tablas");
    let download = Server::start(&sandbox, "").get("/copia?salida=zip").bytes;
    let mut zip = zip::ZipArchive::new(std::io::Cursor::new(download)).unwrap();
    assert_eq!(
        zip.len(),
        sandbox.path("tablas").read_dir().unwrap().count()
    );
    for index in 0..zip.len() {
        let part = zip.by_index(index).unwrap();
        let written = sandbox.path("tablas").join(part.enclosed_name().unwrap());
        assert_eq!(written.metadata().unwrap().len(), part.size());
    }
}
