//! Which animals a tab is about, and what else it asks.

use maud::{Markup, html};

use super::{BREEDERS, COLUMN_FIELD, GROUP_FILE, QUOTAS_FILE, Tab, View};
use crate::answers::family::FILE_COLUMN;
use crate::family::KnownShare;
use crate::render::site::Form;
use crate::render::site::parts::download;
use crate::text::name_key;

/// Any other column is reached through the field for a condition.
const MOST_COLUMN_FIELDS: usize = 12;

pub(super) fn questions(form: &Form, view: &View) -> Markup {
    let tab = view.tab;
    let fields = html! {
        input type="hidden" name="vista" value=(tab.names().0);
        fieldset { legend { "Qué animales" } (filters(form, view)) }
        (group(form))
        @if tab.is_of_breeders() {
            fieldset { legend { "Condiciones" } .fields { (limits(form, view)) (breeders(form)) } }
        } @else {
            (form.hidden(&BREEDERS))
        }
        @if tab == Tab::Plan { (quotas(form)) }
        .actions {
            button.button.main #preguntar {
                @match tab {
                    Tab::Mates => "Buscar",
                    Tab::Contributions => "Calcular",
                    Tab::Plan => "Planear",
                    _ => "Aplicar",
                }
            }
        }
    };
    form.posted(tab.path(), "card tight", fields)
}

fn filters(form: &Form, view: &View) -> Markup {
    let address = &form.address;
    let field = |name: &str| format!("{COLUMN_FIELD}{}", name_key(name));
    let columns = view.columns.columns.iter().enumerate();
    let shown = columns.filter(|(place, it)| {
        *place < MOST_COLUMN_FIELDS || address.get(&field(&it.name)).is_some()
    });
    let files = view
        .columns
        .files
        .iter()
        .map(|it| (it.as_str(), it.as_str()));
    let files = Vec::from_iter([("", "Todos")].into_iter().chain(files));
    let has_files = view.columns.files.len() > 1 || address.get(&field(FILE_COLUMN)).is_some();
    let is_hidden = view
        .columns
        .columns
        .iter()
        .any(|it| name_key(&it.name) == FILE_COLUMN);
    let sexes = [("", "Todos"), ("macho", "Machos"), ("hembra", "Hembras")];
    html! {
        .fields {
            (form.switch("vivos", "Solo los vivos"))
            (form.text("nacidos", "Nacidos", "p. ej., 2010..2012"))
            @if has_files && !is_hidden { (form.choice(&field(FILE_COLUMN), "Fichero", &files)) }
            (form.choice(&field("sexo"), "Sexo", &sexes))
            @for (_, column) in shown.filter(|(_, it)| field(&it.name) != field("sexo")) {
                @let example = if column.has_numbers { "p. ej., >100" } else { "cualquiera" };
                (form.suggesting(&field(&column.name), &column.name, example, &column.values))
            }
            (form.text("donde", "Otra condición", "columna=valor"))
        }
        @for condition in address.all("donde").iter().skip(1) {
            input type="hidden" name="donde" value=(condition);
        }
    }
}

fn group(form: &Form) -> Markup {
    let has_group = form.address.get("grupo").is_some();
    html! {
        details #desplegable open[form.has_fault_in("grupo")] {
            summary { "Grupo: " (if has_group { "el de la lista" } else { "todos" }) }
            .stack {
                (form.lines("grupo", "Nombres o ids, uno por línea; en blanco, todos", ""))
                (pasted_list(form, "grupo", GROUP_FILE))
            }
        }
    }
}

fn quotas(form: &Form) -> Markup {
    let has_quotas = form.address.get("cupos").is_some();
    html! {
        details #con-cupos open[form.has_fault_in("cupos")] {
            summary { "Cupos: " (if has_quotas { "los de la lista" } else { "ninguno" }) }
            .stack {
                (form.lines("cupos", "En cada línea, un macho y las hembras que puede cubrir", "ES4204,12"))
                (pasted_list(form, "cupos", QUOTAS_FILE))
            }
        }
    }
}

/// The file that the page's command names, unless the list came from one.
fn pasted_list(form: &Form, field: &str, name: &str) -> Markup {
    let address = &form.address;
    let is_file = address
        .attachment(field)
        .is_some_and(|it| it.file_name().is_some());
    html! {
        @if address.get(field).is_some() && !is_file {
            .actions { (download(&address.at(address.path(), &[field]).with("salida", name), name)) }
        }
    }
}

fn limits(form: &Form, view: &View) -> Markup {
    let columns = |none, only_numbers: bool| {
        let all = view.columns.columns.iter();
        let fitting = all.filter(|column| column.has_numbers || !only_numbers);
        let names = fitting.map(|column| (column.name.as_str(), column.name.as_str()));
        Vec::from_iter([("", none)].into_iter().chain(names))
    };
    html! {
        @match view.tab {
            Tab::Contributions => {
                (form.choice("valor", "Columna que se mejora", &columns("Ninguna", true)))
                (form.text("max-coancestria", "Coancestría, como mucho", "la menor"))
            }
            Tab::Plan => {
                (form.text("max-por-macho", "Hembras por macho, como mucho", "sin límite"))
                (form.text("max-f", "Consanguinidad, como mucho", "sin límite"))
                (form.choice("misma", "La pareja comparte", &columns("Nada", false)))
            }
            _ => { (form.person("persona", "Para quién", None)) }
        }
    }
}

fn breeders(form: &Form) -> Markup {
    let usual = KnownShare::USUAL_LEAST.to_string();
    html! {
        (form.text("min-conocido", "Ascendencia conocida del macho", &usual))
        (form.switch("con-bajas", "También las bajas"))
    }
}
