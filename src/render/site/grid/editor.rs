//! One sheet of a file, with a row open for changing, beside the page that it prints as.

use maud::{Markup, html};

use super::fields::{self, LEVELS};
use super::{booklet_downloads, preview, sheet_downloads, views};
use crate::answers::grid::{Alternative, OpenSheet};
use crate::grid::{Level, Puzzle, Title};
use crate::render::grid::{origin, svg};
use crate::render::site::parts::{link, picture};
use crate::render::site::{Address, Command, Form, Page};

/// So many alternatives are shown, until all are asked for.
const FIRST_ALTERNATIVES: usize = 12;

pub struct Editing<'a> {
    pub open: &'a OpenSheet,
    /// The open row, from 1.
    pub row: Option<usize>,
    pub alternatives: Vec<Alternative>,
    /// Whether the database has the sheets just as they are now.
    pub is_saved: bool,
}

fn state_names() -> Vec<&'static str> {
    [fields::carried_names(), vec!["hoja", "ficha", "guardada"]].concat()
}

/// The editor with the same sheet, and no row open.
pub fn editor_address(address: &Address) -> Address {
    address.at("/hoja", &state_names())
}

pub fn editor(form: &Form, editing: &Editing) -> Page {
    let address = editor_address(&form.address);
    let puzzle = editing.open.puzzle();
    let name = preview::name(puzzle);
    let playing = address
        .at("/grilla-de-hoja", &state_names())
        .without(&["nivel"]);
    let body = html! {
        (views(form))
        (saving(form, editing))
        @if editing.open.file.puzzles.len() > 1 { (other_sheets(&address, editing.open)) }
        .pair.editor {
            section.card.tight.unprinted {
                h2 { (name) }
                p.faint { (preview::summary(puzzle)) (link(&playing, "Jugarla")) }
                p.faint { "Pulse una fila para cambiarla. El botón «Atrás» del navegador deshace cada cambio." }
                .sheet-rows { @for place in 0..puzzle.rows.len() { (row(form, editing, place)) } }
            }
            (picture(&format!("{name}, tal como se imprime"), &svg(puzzle, false)))
        }
        section.card.unprinted {
            h2 { "Descargar" }
            .actions { (sheet_downloads(&address)) }
            .actions { (booklet_downloads(&address.with("cuaderno", "si"))) }
        }
        (heading_form(form, editing.open))
        (text_form(form, &address))
    };
    let command =
        Command::new("grilla cuaderno --hoja cuaderno.txt").option("salida", "cuaderno.pdf");
    Page::new("Editar fichas", body).same_as([command])
}

fn saving(form: &Form, editing: &Editing) -> Markup {
    let opened_as = form.address.get("guardada");
    let title = editing
        .open
        .puzzle()
        .handout
        .title
        .as_ref()
        .map(Title::as_str);
    let action = form.address.at("/guardar-fichas", &state_names());
    let controls = html! {
        (form.text_with("nombre", "Nombre con que se guardan", "Tema 3", opened_as.or(title)))
        @if form.has_fault_in("nombre") { (form.switch("sustituir", "Sustituir las que tengan ese nombre")) }
        button.button.main #guardar { "Guardar" }
        p.faint {
            @if editing.is_saved { "No hay cambios sin guardar." } @else { "Estas fichas todavía no están guardadas tal como las ve." }
        }
    };
    html! {
        (form.change(&action, "inline narrow", controls))
        @if !form.can_change {
            p.faint.unprinted { "Aquí no se guarda nada. Para conservar estas fichas, descargue el cuaderno en texto, y ábralo después en «Mis fichas»." }
        }
    }
}

fn other_sheets(address: &Address, open: &OpenSheet) -> Markup {
    html! {
        nav.tabs aria-label="Fichas del cuaderno" {
            @for (place, puzzle) in open.file.puzzles.iter().enumerate() {
                a id={ "ficha-" (place + 1) } href=(address.with("ficha", place + 1))
                    aria-current=[(place == open.place).then_some("page")] {
                    span.unseen { "Ficha " } (puzzle.number)
                    @if let Some(version) = puzzle.version { (version) }
                }
            }
        }
    }
}

fn row(form: &Form, editing: &Editing, place: usize) -> Markup {
    let address = editor_address(&form.address);
    let number = place + 1;
    let is_open = editing.row == Some(number);
    let is_changed = form.address.get("cambiada") == Some(&number.to_string());
    let target = if is_open {
        address
    } else {
        address.with("fila", number)
    };
    html! {
        div.open[is_open].changed[is_changed] {
            (preview::row(editing.open.puzzle(), place, &target, Some(format!("fila-{number}"))))
            @if is_open { (row_panel(form, editing.open.puzzle(), place, &editing.alternatives)) }
        }
    }
}

fn row_panel(form: &Form, puzzle: &Puzzle, place: usize, alternatives: &[Alternative]) -> Markup {
    let entry = &puzzle.rows[place].entry;
    let address = editor_address(&form.address).with("fila", place + 1);
    let shown = match form.address.get("mas") {
        Some(_) => alternatives,
        None => &alternatives[..alternatives.len().min(FIRST_ALTERNATIVES)],
    };
    html! {
        .row-panel {
            form action=(Address::of("/hoja")) {
                (form.hidden(&[state_names(), vec!["fila"]].concat()))
                p.faint { "Aquí cabe una palabra " (puzzle.slots()[place].need()) "." }
                .row-fields {
                    (form.text_with("palabra", "Palabra", "", Some(&entry.word)))
                    (form.text_with("definicion", "Definición", "", Some(&entry.clue)))
                }
                .actions { button.button.main { "Cambiar" } }
            }
            h3 { "Otras palabras que caben" }
            @if shown.is_empty() { p.faint { "No hay ninguna a mano, pero puede escribir la suya." } }
            ul.plain.alternatives { @for word in shown { li { (alternative(&address, word)) } } }
            @if shown.len() < alternatives.len() {
                (link(&address.with("mas", "si"), format!("Ver las {}", alternatives.len())))
            }
        }
    }
}

fn alternative(address: &Address, word: &Alternative) -> Markup {
    let origin = origin(word);
    html! {
        a href=(address.with("palabra", &word.word).with("definicion", &word.clue)) {
            strong { (word.word) } " " (word.clue)
            @if !origin.is_empty() { " " span.badge { (origin) } }
        }
    }
}

/// Its fields show the sheet's own values, and not those that the address carries for a new booklet.
fn heading_form(form: &Form, open: &OpenSheet) -> Markup {
    let handout = &open.puzzle().handout;
    let level = handout.level.filter(|&level| level != Level::Normal);
    let own = Address::of("/hoja")
        .with("titulo", handout.title.as_ref().map_or("", Title::as_str))
        .with("nivel", level.map_or("", Level::name))
        .with(
            "letra-grande",
            if handout.is_large_print { "si" } else { "" },
        );
    let own = Form::new(own, form.can_change);
    let shown = if form.address.get("aplicar").is_some() {
        form
    } else {
        &own
    };
    let mut hidden = state_names();
    hidden.retain(|name| !["titulo", "nivel", "letra-grande"].contains(name));
    html! {
        form.card.unprinted action=(Address::of("/hoja")) {
            h2 { "Título y nivel" }
            (form.hidden(&hidden))
            .fields.long {
                (fields::title(shown))
                (shown.choice("nivel", "Nivel", &LEVELS))
                (shown.switch("letra-grande", "Letra grande"))
            }
            .actions {
                button.button #aplicar name="aplicar" value="esta" { "Aplicar a esta ficha" }
                @if open.file.puzzles.len() > 1 {
                    button.button #aplicar-a-todas name="aplicar" value="todas" { "Aplicar a todas" }
                }
            }
        }
    }
}

fn text_form(form: &Form, address: &Address) -> Markup {
    let mut hidden = state_names();
    hidden.retain(|name| !["hoja", "ficha"].contains(name));
    let controls = html! {
        (form.hidden(&hidden))
        (form.lines("hoja", "Texto de las fichas", ""))
        .actions { button.button { "Usar este texto" } }
    };
    html! {
        details.unprinted #como-texto {
            summary { "Editar como texto" }
            (form.posted(address.path(), "card sheet-text", controls))
        }
    }
}
