//! Forms that travel in the body: long lists, files and changes.

use crate::support::server::{Response, Server};
use crate::support::{Sandbox, assert_has, game};

#[test]
fn a_long_list_is_kept_from_page_to_page() {
    let rows = (1..=9000).map(|it| format!("oveja-{it},0,0,H\n"));
    let herd = format!("id,padre,madre,sexo\n{}", String::from_iter(rows));
    let sandbox = Sandbox::with(&[("a.csv", &herd)]);
    let server = Server::start(&sandbox, "--solo-lectura");
    let group = String::from_iter((1..=8000).map(|it| format!("oveja-{it}\n")));
    assert!(group.len() > 80_000);

    let report = server.post("/poblacion", &[("grupo", &group)]);
    assert_has(&report.body, &[">8000<", "oveja-8000\n</textarea>"]);
    let links = report.between(" href=\"", "\"");
    let other_view = links.iter().find(|it| it.contains("vista=consanguinidad"));
    let other_view = other_view.unwrap();
    assert!(other_view.len() < 100);
    assert_has(&server.get(other_view).body, &["oveja-8000\n</textarea>"]);

    let restarted = Server::start(&sandbox, "").get(other_view);
    assert_has(&restarted.body, &["vuelva a darlos"]);
}

#[test]
fn a_file_takes_the_place_of_a_pasted_list() {
    let sandbox = Sandbox::with_examples();
    let server = Server::start(&sandbox, "");
    let file = (
        "grupo",
        "reyes.txt",
        &b"Felipe IV\r\nNadie P\xe9rez\r\n"[..],
    );
    let page = server.post_files("/poblacion", &[("grupo", "Uma")], &[file]);
    assert_has(&page.body, &["Se usa «reyes.txt»", "Nadie Pérez"]);
}

#[test]
fn a_form_past_the_limit_is_refused_before_it_is_sent() {
    let sandbox = Sandbox::with_examples();
    let server = Server::start(&sandbox, "");
    let response = Response::read(server.start_post("/poblacion", (32 << 20) + 1));
    assert_eq!(response.status, 413);
    assert_has(&response.body, &["límite de 32 MiB"]);
}

#[test]
fn a_change_is_made_unless_the_site_only_reads() {
    let sandbox = Sandbox::with(&[("a.pgn", &game("Ana", "Beto", "e4", "*"))]);
    sandbox.ok("ajedrez alias Ana Anita");
    let before = sandbox.read("tool.db");
    for options in ["--solo-lectura", "--ejemplos"] {
        let server = Server::start(&sandbox, options);
        assert!(!server.get("/cambios").body.contains("./deshacer"));
        assert_eq!(server.post("/deshacer?numero=1", &[]).status, 403);
    }
    assert_eq!(sandbox.read("tool.db"), before);

    let server = Server::start(&sandbox, "");
    let page = server.post("/deshacer?numero=1", &[]);
    assert_has(&page.body, &["Deshecho el cambio 1", "ningún cambio"]);
    assert_has(
        &server.post("/deshacer?numero=1", &[]).body,
        &["No se ha hecho el cambio"],
    );
}
