//! The options that a puzzle and a booklet share, as fields and as a command.

use maud::{Markup, html};

use crate::render::site::{Address, Attachment, Command, Form};

/// Each list's field, what messages call it if it is pasted, and what a command calls its file.
pub const LISTS: [(&str, &str, &str); 5] = [
    ("vocabulario", "la lista", "lista.txt"),
    ("preferir", "las palabras preferidas", "preferidas.txt"),
    ("excluir", "las palabras excluidas", "excluidas.txt"),
    ("frases", "las frases propias", "frases.txt"),
    ("relleno-propio", "el relleno propio", "relleno.txt"),
];
pub const LEVELS: [(&str, &str); 3] = [("", "Normal"), ("facil", "Fácil"), ("dificil", "Difícil")];
const GRADES: [(&str, &str); 3] = [
    ("", "Cualquiera"),
    ("primaria", "Primaria"),
    ("secundaria", "Secundaria"),
];
const OPTIONS: [&str; 6] = [
    "filas",
    "columnas",
    "relleno",
    "nivel",
    "titulo",
    "letra-grande",
];
/// Only a booklet has these, and the other pages keep them for it.
pub const BOOKLET_OPTIONS: [&str; 4] = ["cantidad", "serie", "versiones", "leida"];
const EXAMPLE_LIST: &str = "volcán: Montaña que echa lava\nglaciar: Río de hielo\nisla\n…";

/// All that the teacher has chosen.
pub fn carried_names() -> Vec<&'static str> {
    [&LISTS.map(|it| it.0)[..], &OPTIONS, &BOOKLET_OPTIONS].concat()
}

/// Another page of the section, with all that the teacher has chosen.
pub fn carried(address: &Address, path: &str) -> Address {
    address.at(path, &carried_names())
}

pub fn command(words: &str, address: &Address) -> Command {
    let mut command = Command::new(words).options(address, &OPTIONS);
    for (field, _, pasted) in LISTS.into_iter().filter(|it| address.get(it.0).is_some()) {
        let chosen = address.attachment(field).and_then(Attachment::file_name);
        command = command.option(field.trim_end_matches("-propio"), chosen.unwrap_or(pasted));
    }
    command
}

pub fn lesson(form: &Form) -> Markup {
    let label = "Palabras de la lección: péguelas como las tenga, solas o con su definición";
    form.lines("vocabulario", label, EXAMPLE_LIST)
}

pub fn title(form: &Form) -> Markup {
    form.text("titulo", "Título", "El relieve, 5.º B")
}

pub fn fillers(form: &Form) -> Markup {
    form.choice("relleno", "Relleno", &GRADES)
}

/// The lists that few teachers need.
pub fn other_lists(form: &Form) -> Markup {
    html! {
        .fields.long.lists {
            (form.lines("excluir", "Palabras excluidas: no salen nunca", "yugular\nzoquete"))
            (form.lines("preferir", "Palabras preferidas: van donde quepan, si no hay lección", "isla\nvolcán: Montaña que echa lava"))
            (form.lines("frases", "Frases propias: sustituyen a las guardadas", "Querer es poder\nLa unión hace la fuerza"))
            (form.lines("relleno-propio", "Relleno propio: las palabras que conoce su clase", "casa\nperro\nmesa"))
        }
    }
}

/// Whether any of the lists, or of some other fields, has a fault and so must be in view.
pub fn has_fault(form: &Form, others: &[&str]) -> bool {
    let mut fields = LISTS[1..].iter().map(|it| &it.0).chain(others);
    fields.any(|field| form.has_fault_in(field))
}

/// What a closed group of fields says of those that are filled in.
pub fn in_use(form: &Form, others: &[&str]) -> Markup {
    let fields = LISTS[1..].iter().map(|it| &it.0).chain(others);
    let count = fields.filter(|it| form.address.get(it).is_some()).count();
    html! { @if count > 0 { " " span.badge { (count) " en uso" } } }
}
