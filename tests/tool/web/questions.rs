//! The questions that an upload raises: one after another, and answered again from an earlier page.

use serde_json::{Value, json};

use crate::support::server::{Response, Server};
use crate::support::{LINKS, Sandbox, WORDS, assert_has, column, zip};

const HERD: &str = "id,padre,madre\nA,,\nB,,\nC,A,B\nD,A,B\nE,A,B\n";
/// Nothing in it says which column has the parents, or whether it has a header.
const UNCLEAR: &str = "Ana;Beto\nEva;Ciro\nLuz;Noa\n";

fn stored_paths(sandbox: &Sandbox) -> Value {
    column(&sandbox.json("estado")["fuentes"], "ruta")
}

fn answer(server: &Server, page: &Response, header: &str) -> Response {
    let fields = [
        ("columna-1", "padre"),
        ("columna-2", "hijo"),
        ("cabecera", header),
    ];
    server.post(&page.action("pregunta="), &fields)
}

#[test]
fn going_back_to_add_a_file_keeps_the_one_that_it_was_to_replace() {
    let sandbox = Sandbox::new();
    let server = Server::start(&sandbox, "");
    server.upload(&[("a.csv", LINKS)]);
    let choice = server.upload(&[("a.csv", UNCLEAR)]).action("subida=");
    server.post(&choice, &[("repetidos", "sustituir")]);
    let question = server.post(&choice, &[("repetidos", "anadir")]);
    assert_has(&answer(&server, &question, "no").body, &["a-2.csv"]);
    let both = json!(["(entrada)/a.csv", "(entrada)/a-2.csv"]);
    assert_eq!(stored_paths(&sandbox), both);
    answer(&server, &question, "si");
    assert_eq!(stored_paths(&sandbox), both);
    assert_eq!(sandbox.json("estado")["vinculos"], 3 + 2);
}

#[test]
fn a_name_that_was_taken_while_its_question_waited_is_asked_about() {
    let sandbox = Sandbox::new();
    let server = Server::start(&sandbox, "");
    let question = server.upload(&[("a.csv", UNCLEAR)]);
    server.upload(&[("a.csv", LINKS)]);
    let clash = answer(&server, &question, "no");
    assert_has(&clash.body, &["Ya hay un fichero con ese nombre"]);
    server.post(&clash.action("subida="), &[("repetidos", "anadir")]);
    assert_eq!(sandbox.json("estado")["vinculos"], 3 + 3);
}

#[test]
fn an_added_file_does_not_take_the_name_of_another_that_came_with_it() {
    let sandbox = Sandbox::new();
    let server = Server::start(&sandbox, "");
    server.upload(&[("a.csv", LINKS)]);
    let clash = server.upload(&[("a.csv", WORDS), ("a-2.csv", HERD)]);
    server.post(&clash.action("subida="), &[("repetidos", "anadir")]);
    let paths = ["a.csv", "a-2.csv", "a-3.csv"].map(|name| format!("(entrada)/{name}"));
    assert_eq!(stored_paths(&sandbox), json!(paths));
}

#[test]
fn a_table_keeps_its_columns_while_its_herd_is_asked_about() {
    let sandbox = Sandbox::new();
    let server = Server::start(&sandbox, "");
    server.upload(&[("a.csv", HERD)]);
    let columns = server.upload(&[("b.csv", "cosa,uno,dos\nC,A,B\nD,A,B\nE,Z,B\n")]);
    let fields = [
        ("columna-1", "id"),
        ("columna-2", "padre"),
        ("columna-3", "madre"),
        ("cabecera", "si"),
    ];
    let herd = server.post(&columns.action("pregunta="), &fields);
    let report = server.post(&herd.action("subida="), &[("rebano", "mismo")]);
    assert_has(&report.body, &["1 fichero importado", "6 individuos"]);
    assert_eq!(sandbox.json("estado")["personas"], 6);
}

#[test]
fn a_header_that_the_user_pointed_out_is_not_read_later_as_a_record() {
    let sandbox = Sandbox::new();
    let server = Server::start(&sandbox, "");
    let report = answer(&server, &server.upload(&[("a.csv", UNCLEAR)]), "si");
    assert_has(&report.body, &["name=\"cabecera\""]);
    answer(&server, &report, "si");
    assert_eq!(sandbox.json("estado")["vinculos"], 2);
}

#[test]
fn an_archive_of_unclear_tables_has_a_question_for_each() {
    let names = ["a.csv", "b.csv", "c.csv", "d.csv", "e.csv", "f.csv"];
    let packed = zip(&names.map(|name| (name, UNCLEAR)));
    let archive = ("ficheros", "z.zip", &packed[..]);
    let words = ("ficheros", "palabras.csv", WORDS.as_bytes());
    for files in [&[archive][..], &[archive, words]] {
        let sandbox = Sandbox::new();
        let server = Server::start(&sandbox, "");
        let questions = server.post_files("/subir", &[], files);
        assert_eq!(questions.body.matches(">sin importar<").count(), 6);
        let report = answer(&server, &questions, "no");
        assert_has(&report.body, &["1 fichero importado, y 5 sin importar"]);
        assert!(!report.body.contains("Importar el resto"));
        assert_eq!(sandbox.json("estado")["vinculos"], 3);
    }
}

#[test]
fn what_came_with_a_file_that_was_settled_in_a_trial_is_not_forgotten() {
    let sandbox = Sandbox::new();
    let server = Server::start(&sandbox, "");
    let files = [
        ("ficheros", "a.csv", UNCLEAR.as_bytes()),
        ("ficheros", "b.csv", WORDS.as_bytes()),
    ];
    let trial = server.post_files("/subir", &[("probar", "si")], &files);
    let trial = answer(&server, &trial, "no");
    let first = server.post(&trial.action("subida="), &[]);
    assert_has(&first.body, &["Importar el resto"]);
    let rest = server.post(&first.action("subida="), &[]);
    assert!(!rest.body.contains("sin importar"));
    assert_eq!(
        stored_paths(&sandbox),
        json!(["(entrada)/a.csv", "(entrada)/b.csv"])
    );
}

#[test]
fn a_file_that_has_left_the_disk_is_told_of_without_a_command() {
    let sandbox = Sandbox::with(&[("a.csv", LINKS), ("b.csv", WORDS), ("c.csv", WORDS)]);
    for name in ["b.csv", "c.csv"] {
        std::fs::remove_file(sandbox.path(name)).unwrap();
    }
    let server = Server::start(&sandbox, "");
    let clash = server.upload(&[("a.csv", WORDS)]);
    let report = server.post(&clash.action("subida="), &[("repetidos", "sustituir")]);
    assert_has(&report.body, &["c.csv; puede quitarlos en Inicio"]);
}
