//! Algogrilla: a puzzle to play, and a booklet to hand out.

use maud::{Markup, PreEscaped, html};

use super::parts::{download, link, picture, tabs};
use super::{Address, Command, Form, Page, Paging};
use crate::answers::grid::Booklet;
use crate::grid::Puzzle;
use crate::render::grid::{page, svg};

/// What the command calls a pasted list.
pub const LIST_FILE: &str = "lista.txt";
pub const USUAL_SHEETS: u64 = 4;

/// What a sheet is asked for with, besides its number and its list.
const OPTIONS: [&str; 4] = ["filas", "nivel", "titulo", "letra-grande"];
const LEVELS: [(&str, &str); 3] = [("", "Normal"), ("facil", "Fácil"), ("dificil", "Difícil")];
const EXAMPLE_LIST: &str = "volcán: Montaña que echa lava\nglaciar: Río de hielo\nisla\n…";

fn views(form: &Form) -> Markup {
    let view = |path, label| (Address::of(path), label, form.address.path() == path);
    tabs(
        "Algogrilla",
        [view("/grilla", "Jugar"), view("/fichas", "Preparar fichas")],
    )
}

fn command(words: &str, address: &Address) -> Command {
    let command = Command::new(words).options(address, &OPTIONS);
    match address.get("vocabulario") {
        Some(_) => command.option("vocabulario", LIST_FILE),
        None => command,
    }
}

pub fn play(form: &Form, puzzle: Option<&Puzzle>) -> Page {
    let address = &form.address;
    let body = html! {
        (views(form))
        form.inline.narrow action=(Address::of("/grilla")) {
            (form.hidden(&["vocabulario", "filas", "titulo", "letra-grande"]))
            (form.text("numero", "Número", "7"))
            (form.choice("nivel", "Nivel", &LEVELS))
            button.button.main { "Jugar" }
        }
        @if let Some(puzzle) = puzzle {
            link rel="stylesheet" href="/grilla.css";
            .card.puzzle { (PreEscaped(page::markup(puzzle))) }
            .actions {
                a.button href=(address.at("/grilla", &["nivel"])) { "Otra al azar" }
                (download(&address.with("salida", "pdf"), "PDF para imprimir"))
            }
            script type="module" src="/grilla.js" {}
        }
    };
    let Some(puzzle) = puzzle else {
        return Page::new("Algogrilla", body);
    };
    let command = command("grilla", address).option("numero", puzzle.number);
    Page::new(puzzle.title(), body)
        .with_own_heading()
        .same_as([command])
}

pub fn booklet(form: &Form, booklet: Option<&Booklet>, paging: Paging) -> Page {
    let address = &form.address;
    let usual_count = USUAL_SHEETS.to_string();
    let body = html! {
        (views(form))
        (form.posted("/fichas", "card", html! {
            .pair {
                (form.lines("vocabulario", "Palabras de la lección: péguelas como las tenga, solas o con su definición", EXAMPLE_LIST))
                .stack {
                    (form.text("titulo", "Título", "El relieve, 5.º B"))
                    .fields {
                        (form.text_with("cantidad", "Fichas", "", Some(&usual_count)))
                        (form.text("filas", "Filas de cada una", "12, o 8-14"))
                        (form.choice("nivel", "Nivel", &LEVELS))
                        (form.text("numero", "Desde la número", "1"))
                        (form.switch("letra-grande", "Letra grande"))
                    }
                }
            }
            .actions {
                button.button.main #ver { "Ver las fichas" }
                button.button name="salida" value="pdf" { "↓ Cuaderno en PDF" }
                @if address.get("vocabulario").is_some() {
                    (download(&address.with("salida", "txt"), LIST_FILE))
                }
            }
        }))
        @if let Some(booklet) = booklet {
            @let puzzles = paging.skip(&booklet.file.puzzles);
            section.stack {
                .pair { @for puzzle in paging.shown(puzzles) { (preview(address, puzzle)) } }
                (paging.links(address, puzzles.len()))
            }
        }
    };
    let command = booklet.and_then(|booklet| {
        let command =
            command("grilla cuaderno", address).option("cantidad", booklet.file.puzzles.len());
        let command = command.option("numero", booklet.file.puzzles.first()?.number);
        Some(command.option("salida", "cuaderno.pdf"))
    });
    Page::new("Fichas para la clase", body).same_as(command)
}

fn preview(address: &Address, puzzle: &Puzzle) -> Markup {
    let kept = [&OPTIONS[..], &["vocabulario"]].concat();
    let playing = address.at("/grilla", &kept).with("numero", puzzle.number);
    let name = format!("Ficha {}", puzzle.number);
    html! {
        article.card {
            h2 { (name) }
            p.faint {
                @if let Some(lesson) = &puzzle.lesson {
                    (lesson.rows) " de sus " (puzzle.rows.len()) " palabras son de la lista. "
                }
                "Frase: «" (puzzle.phrase) "» " (link(&playing, "Jugarla"))
            }
            (picture(&name, &svg(puzzle, false)))
        }
    }
}
