//! A puzzle to play, and the games that this browser has left half done.

use maud::{Markup, PreEscaped, html};

use super::fields::{self, BOOKLET_OPTIONS, LEVELS};
use super::reading::reading;
use super::{Made, sheet_downloads, views};
use crate::answers::grid::{ListReading, SheetFile};
use crate::render::grid::page;
use crate::render::site::{Address, Form, Page};

const FOLDED: [&str; 8] = [
    "vocabulario",
    "frase",
    "autor",
    "columnas",
    "filas",
    "relleno",
    "titulo",
    "letra-grande",
];

/// `held` is a list that must be checked before it gives a puzzle.
pub fn play(form: &Form, held: Option<&ListReading>, made: Option<&Made>) -> Page {
    let address = &form.address;
    let controls = html! {
        .inline {
            (form.text("numero", "Número", "7"))
            (form.choice("nivel", "Nivel", &LEVELS))
            button.button.main { "Jugar" }
        }
        (form.hidden(&BOOKLET_OPTIONS))
        details #mas-opciones open[held.is_some() || fields::has_fault(form, &FOLDED)] {
            summary { "Más opciones" (fields::in_use(form, &FOLDED)) }
            .card { (more_options(form)) }
        }
    };
    let body = html! {
        .toolbar { (views(form)) (form.posted("/grilla", "play-options", controls)) }
        @if let Some(held) = held { (reading(form, held, true)) }
        @if let Some(made) = made {
            @let another = html! { a.button href=(another(address, made.file)) { "Otra grilla" } };
            (game(form, made, another))
        } @else {
            (games_in_progress())
        }
    };
    let Some(puzzle) = made.map(|made| &made.file.puzzles[0]) else {
        return Page::new("Algogrilla", body);
    };
    let command = fields::command("grilla", address).options(address, &["frase", "autor"]);
    Page::new(puzzle.title(), body)
        .with_own_heading()
        .same_as([command.option("numero", puzzle.number)])
}

/// A lesson's sheets come in order, and any others at random.
fn another(address: &Address, file: &SheetFile) -> Address {
    let puzzle = &file.puzzles[0];
    match puzzle.lesson {
        Some(_) => address.with("numero", puzzle.number + 1),
        None => address.without(&["numero"]),
    }
}

fn more_options(form: &Form) -> Markup {
    html! {
        .fields.long {
            (form.text("frase", "Frase propia", "Más vale tarde que nunca"))
            (form.text("autor", "Autor de la frase", ""))
            (fields::title(form))
        }
        .fields {
            (form.text("filas", "Filas", "12, o 8-14"))
            (form.text("columnas", "Columnas", "2,5"))
            (fields::fillers(form))
            (form.switch("letra-grande", "Letra grande"))
        }
        (fields::lesson(form))
        (fields::other_lists(form))
        .actions { button.button.main { "Hacer la grilla" } }
    }
}

/// A sheet that comes from its own text, and so needs no dictionary.
pub fn play_sheet(form: &Form, made: &Made) -> Page {
    let address = &form.address;
    let puzzle = &made.file.puzzles[0];
    let levels = [
        ("", "El de la ficha"),
        ("facil", "Fácil"),
        ("normal", "Normal"),
        ("dificil", "Difícil"),
    ];
    let kept = [fields::carried_names(), vec!["hoja", "ficha"]].concat();
    let kept = Vec::from_iter(kept.into_iter().filter(|name| *name != "nivel"));
    let body = html! {
        .toolbar {
            (views(form))
            form.play-options action=(Address::of(address.path())) {
                (form.hidden(&kept))
                .inline { (form.choice("nivel", "Nivel", &levels)) button.button.main { "Jugar" } }
            }
        }
        (game(form, made, html! {}))
    };
    Page::new(puzzle.title(), body).with_own_heading()
}

/// The puzzle carries its own text, which the script keeps once the game has begun.
fn game(form: &Form, made: &Made, next: Markup) -> Markup {
    let puzzle = &made.file.puzzles[0];
    let alone = SheetFile::new(vec![puzzle.clone()], Vec::new(), None);
    let editing = fields::carried(&form.address, "/hoja").with("hoja", &made.handle);
    let name = match puzzle.subtitle() {
        Some(_) => format!("{} (número {})", puzzle.title(), puzzle.numbering()),
        None => format!("Algogrilla número {}", puzzle.numbering()),
    };
    html! {
        link rel="stylesheet" href="/grilla.css";
        .card.puzzle data-sheet=(alone.text()) data-name=(name) { (PreEscaped(page::markup(puzzle))) }
        .actions { (next) a.button href=(editing) { "Editar esta grilla" } }
        .actions { (sheet_downloads(&form.address)) }
        (games_in_progress())
        script type="module" src="/grilla.js" {}
    }
}

/// It stays hidden unless the script finds a game to offer, and fills in a copy of the template for each.
pub fn games_in_progress() -> Markup {
    html! {
        div data-games hidden { section.card {
            h2 { "Grillas a medias" }
            template {
                form.actions method="post" enctype="multipart/form-data" action=(Address::of("/grilla-de-hoja")) {
                    input type="hidden" name="hoja";
                    span data-summary {}
                    button.button.main { "Continuar" span.unseen data-name {} }
                    button.button type="button" data-discard { "Descartar" span.unseen data-name {} }
                }
            }
        } }
    }
}
