//! Asking how to read a file: its first rows, a menu for each column, its kind and its encoding.

use std::path::Path;

use maud::{Markup, html};

use super::{has_ids, kind_name, resume_address};
use crate::DEFAULT_DATABASE;
use crate::changes::ImportedFile;
use crate::formats::Refusal;
use crate::formats::foreign::Foreign;
use crate::formats::table::{Ambiguity, Doubt, Role, Row};
use crate::import::{Cause, Refused};
use crate::render::family::capitalized;
use crate::render::site::parts::{link, sentence};
use crate::render::site::{Address, Form, Page};
use crate::render::{Front, refusals};
use crate::source::{ColumnUse, Kind};
use crate::text::{clean, quoted, shortened};

/// Columns beyond these get no menu.
const MOST_COLUMNS: usize = 100;
const LETTERS_IN_CELL: usize = 40;
const ENCODINGS: [(&str, &str); 7] = [
    ("", "La que se deduzca"),
    ("utf-8", "UTF-8"),
    ("windows-1252", "Windows, Europa occidental"),
    ("macintosh", "Mac antiguo"),
    ("windows-1250", "Windows, Europa central"),
    ("iso-8859-2", "ISO, Europa central"),
    ("windows-1251", "Windows, cirílico"),
];
const HERDS: [(&str, &str); 3] = [
    ("", "Lo que se deduzca"),
    ("mismo", "Es el mismo rebaño"),
    ("otro", "Es otro rebaño"),
];
/// The other roles go by their own names.
const ROLE_LABELS: [(&str, &str); 7] = [
    ("silabas", "Sílabas"),
    ("definicion", "Definición"),
    ("progenitor", "Padre o madre"),
    ("progenitor2", "El otro progenitor"),
    ("id", "Identificador"),
    ("defuncion", "Defunción"),
    ("vinculo", "Clase de vínculo"),
];

#[derive(Clone, Default)]
pub struct Question {
    /// Its place among those of its upload.
    pub number: usize,
    /// The place of its file in the upload, and the member or sheet of it that is meant.
    pub file: usize,
    pub part: Option<String>,
    pub shown: String,
    /// Why the file was not imported, if it was not.
    pub reason: Option<String>,
    /// A row that only the user can say is a header or a record.
    pub possible_header: Option<Row>,
    remedy: Remedy,
    columns: Vec<ColumnUse>,
    first_rows: Vec<Row>,
    is_herd: bool,
    /// What is wrong with the answer that was given.
    fault: Option<String>,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Remedy {
    /// Only another file would do.
    #[default]
    None,
    Instructions,
    HerdChoice,
    /// The same, without refusing it for its rejected rows.
    Leniency,
}

impl Question {
    pub fn about_imported(file: &ImportedFile, possible_header: Option<Row>) -> Question {
        Question {
            shown: file.summary.shown.clone(),
            remedy: Remedy::Instructions,
            is_herd: has_ids(file),
            possible_header,
            columns: file.details.columns.clone(),
            ..Question::default()
        }
    }

    pub fn about_refused(refused: &Refused, database: Option<&Path>) -> Question {
        let database = database.unwrap_or(Path::new(DEFAULT_DATABASE));
        let mut question = Question {
            shown: refused.file.shown.clone(),
            reason: Some(refusals::reason(refused, database, Front::Site)),
            remedy: remedy_for(&refused.cause),
            ..Question::default()
        };
        match &refused.cause {
            Cause::Content(Refusal::Table(table)) => question.show_table(table),
            Cause::HeadersChanged { now, .. } => question.columns.clone_from(now),
            _ => {}
        }
        question
    }

    /// The menus start on the likeliest layout.
    fn show_table(&mut self, table: &Ambiguity) {
        let width = table.first_rows.iter().map(|row| row.cells.len()).max();
        let role_at = |column| table.layouts.first()?.at(column);
        let column = |column| ColumnUse {
            number: column + 1,
            role: role_at(column).map(|role| role.name().to_owned()),
            ..ColumnUse::default()
        };
        if table.separator.is_some() {
            self.columns = (0..width.unwrap_or(0)).map(column).collect();
        }
        self.first_rows.clone_from(&table.first_rows);
        let is_about = |row: &&Row| match &table.doubt {
            Doubt::HeaderFallsShort { line } => row.line == *line,
            _ => true,
        };
        self.possible_header = match &table.doubt {
            Doubt::FirstRow(row) => Some(row.clone()),
            Doubt::SeveralFit => None,
            _ => table
                .first_rows
                .iter()
                .find(is_about)
                .filter(|_| self.width() > 0)
                .cloned(),
        };
    }

    pub fn with_fault(&self, fault: String) -> Question {
        Question {
            fault: Some(fault),
            ..self.clone()
        }
    }

    pub fn width(&self) -> usize {
        self.columns.len().min(MOST_COLUMNS)
    }

    /// Whether its answer is the same request with one more choice, and so belongs to that page alone.
    pub fn repeats_the_request(&self) -> bool {
        matches!(self.remedy, Remedy::HerdChoice | Remedy::Leniency)
    }

    pub(super) fn has_remedy(&self) -> bool {
        self.remedy != Remedy::None
    }

    /// The form that answers it.
    pub(super) fn form(&self, form: &Form) -> Markup {
        let same_again = form.address.without(&["rebano"]);
        match self.remedy {
            Remedy::None => html! {},
            Remedy::Instructions => {
                let action = resume_address(&form.address).with("pregunta", self.number);
                form.change(&action, "stack", self.menus(form))
            }
            Remedy::HerdChoice => form.change(&same_again, "actions", html! {
                button.button name="rebano" value="mismo" { "Es el mismo: si difieren, vale esta tabla" }
                button.button name="rebano" value="otro" { "Es otro, con los mismos identificadores" }
            }),
            Remedy::Leniency => {
                form.change_button(&same_again.without(&["estricto"]), "Importar las filas buenas", "")
            }
        }
    }

    fn menus(&self, form: &Form) -> Markup {
        let kinds = Kind::ALL.map(|kind| (kind.as_str(), kind_name(kind)));
        let by_columns = if self.width() > 0 {
            "Lo que dicen las columnas"
        } else {
            "Lo que se deduzca"
        };
        let kinds = [&[("", by_columns)], &kinds[..]].concat();
        let header_choices = [
            ("", "Elija…"),
            ("si", "Es la cabecera"),
            ("no", "Lleva datos"),
        ];
        html! {
            @if let Some(fault) = &self.fault { p.fault role="alert" { (sentence(fault)) } }
            (self.table(form))
            .fields.long {
                @if let Some(row) = &self.possible_header {
                    (self.menu(form, "cabecera", &format!("La línea {}", row.line), &header_choices, None))
                }
                (self.menu(form, "tipo", "Qué contiene", &kinds, None))
                (self.menu(form, "codificacion", "Codificación", &ENCODINGS, None))
                @if self.is_herd { (self.menu(form, "rebano", "Si comparte animales con otra tabla", &HERDS, None)) }
            }
            .actions { button.button.main { "Leerlo así" span.unseen { ": " (self.shown) } } }
        }
    }

    fn table(&self, form: &Form) -> Markup {
        let labels = Role::names().map(role_label);
        let mut roles = vec![("", "Otra cosa")];
        roles.extend(
            Role::names()
                .into_iter()
                .zip(labels.iter().map(String::as_str)),
        );
        let cells = self.width().max(1);
        html! {
            @if self.width() > 0 || !self.first_rows.is_empty() {
                .scroller.columns tabindex="0" role="region" aria-label={ "Columnas de " (self.shown) } {
                    table {
                        thead { tr {
                            @if !self.first_rows.is_empty() { th.number scope="col" { "Línea" } }
                            @for (place, column) in self.columns.iter().take(MOST_COLUMNS).enumerate() {
                                @let label = column.header.clone().unwrap_or_else(|| format!("Columna {}", column.number));
                                th scope="col" { (self.menu(form, &column_field(place), &label, &roles, column.role.as_deref())) }
                            }
                            @if self.width() == 0 { th scope="col" { "Texto" } }
                        } }
                        tbody { @for row in &self.first_rows { tr {
                            td.number.faint { (row.line) }
                            @for column in 0..cells { td { (shortened(&clean(row.cell(column)), LETTERS_IN_CELL)) } }
                        } } }
                    }
                }
            }
        }
    }

    /// A page may have several questions, so each menu's id has its question's number.
    fn menu(
        &self,
        form: &Form,
        name: &str,
        label: &str,
        choices: &[(&str, &str)],
        usual: Option<&str>,
    ) -> Markup {
        let is_answered =
            form.address.get("pregunta") == Some(&self.number.to_string()) && self.fault.is_some();
        let chosen = if is_answered {
            form.address.get(name)
        } else {
            usual
        };
        let id = format!("{name}-{}", self.number);
        html! {
            .field {
                label for=(id) { (label) }
                select id=(id) name=(name) {
                    @for &(value, label) in choices { option value=(value) selected[chosen == Some(value)] { (label) } }
                }
            }
        }
    }
}

fn remedy_for(cause: &Cause) -> Remedy {
    match cause {
        Cause::Content(
            Refusal::Table(_)
            | Refusal::List(_)
            | Refusal::BadLine(_)
            | Refusal::NothingValid { .. }
            | Refusal::Foreign(Foreign::Markdown),
        )
        | Cause::HiddenSheet
        | Cause::HeadersChanged { .. }
        | Cause::AllRejected { .. } => Remedy::Instructions,
        Cause::DoubtfulHerd { .. } => Remedy::HerdChoice,
        Cause::StrictRejection(_) | Cause::StrictCycle => Remedy::Leniency,
        _ => Remedy::None,
    }
}

fn role_label(name: &str) -> String {
    let label = ROLE_LABELS.iter().find(|(known, _)| *known == name);
    label.map_or_else(|| capitalized(name), |(_, label)| (*label).to_owned())
}

/// Columns count from 0 here, and from 1 in the field's name.
pub fn column_field(column: usize) -> String {
    format!("columna-{}", column + 1)
}

/// A refusal that has stopped the whole import. `skippable` is the name of the file that was sent, if others came with it.
pub fn refused(form: &Form, question: &Question, skippable: Option<&str>) -> Page {
    let body = html! {
        section.card {
            h2.path { (question.shown) }
            @if let Some(reason) = &question.reason {
                p class=(if question.has_remedy() { "notice" } else { "fault" }) role="alert" { (sentence(reason)) }
            }
            (question.form(form))
            @if let Some(name) = skippable {
                (form.change_button(&resume_address(&form.address).and("sin", question.file), &format!("Importar los demás ficheros sin {}", quoted(name)), ""))
            }
        }
        p { "La base de datos sigue como estaba. " (link(&Address::of("/importar"), "Elegir otros ficheros")) }
    };
    let title = if question.has_remedy() {
        "Falta saber cómo leerlo"
    } else {
        "No se puede importar"
    };
    Page::new(title, body)
}
