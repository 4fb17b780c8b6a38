//! Asking instead of guessing: the first rows as they were split, and the commands that settle it.

use super::cell_kind::is_text;
use super::given::GivenColumns;
use super::layout::{Layout, Roles};
use super::role::Role;
use super::rows::Row;
use super::sample::Sample;
use super::shape::{NEEDED_ROLES, Shape};
use crate::formats::notes::Unusable;
use crate::source::Kind;
use crate::text::{clean, quoted, shell_word, shortened};

const ROWS_SHOWN: usize = 4;
const CELLS_SHOWN: usize = 8;
const LETTERS_SHOWN: usize = 28;
const COMMANDS_SHOWN: usize = 6;
const SAY_WHICH: &str = "Dígalo con una de estas órdenes, cambiando los números si hace falta";

pub fn nothing_fits(sample: Sample, given_kind: Option<Kind>, command: &str) -> Unusable {
    let doubt = match given_kind {
        _ if sample.width() > 1 => "no se sabe qué hay en cada columna".to_owned(),
        Some(kind) => format!(
            "no es una tabla de {}, porque tiene una sola columna",
            kind.as_str()
        ),
        None => {
            "no es de ningún tipo conocido; si lo es, indíquelo con --tipo, y si es una tabla, \
                 separe sus columnas con «|», «;», «=», comas o tabuladores"
                .to_owned()
        }
    };
    refuse(
        &doubt,
        sample,
        SAY_WHICH,
        &usual_options(sample, given_kind),
        command,
    )
}

pub fn several_fit(sample: Sample, layouts: &[Roles], command: &str) -> Unusable {
    let options: Vec<String> = layouts.iter().map(Roles::as_option).collect();
    let doubt = "sus columnas se pueden leer de varias maneras";
    refuse(doubt, sample, "Elija una", &options, command)
}

pub fn doubtful_header(table: Sample, roles: &Roles, command: &str) -> Unusable {
    let first = &table.rows[0];
    let by_name = roles.iter().map(|(role, column)| match first.cell(column) {
        name if name.contains(',') => format!("{}={}", role.name(), column + 1),
        name => format!("{}={name}", role.name()),
    });
    let options = [by_name.collect::<Vec<_>>().join(","), roles.as_option()];
    let doubt = format!(
        "no se sabe si la línea {} es una cabecera o lleva datos",
        first.line
    );
    let advice = "Use la primera orden si es una cabecera, y la segunda si no";
    refuse(&doubt, table, advice, &options, command)
}

pub fn header_falls_short(
    sample: Sample,
    header: &Row,
    given_kind: Option<Kind>,
    command: &str,
) -> Unusable {
    let doubt = format!(
        "a la cabecera de la línea {} le falta alguna columna: hacen falta {NEEDED_ROLES}",
        header.line
    );
    refuse(
        &doubt,
        sample,
        SAY_WHICH,
        &usual_options(sample, given_kind),
        command,
    )
}

pub fn lacks_columns(sample: Sample, given: &GivenColumns, command: &str) -> Unusable {
    let doubt = format!("no tiene las columnas de «--columnas {given}»");
    refuse(
        &doubt,
        sample,
        SAY_WHICH,
        &usual_options(sample, Some(given.kind())),
        command,
    )
}

pub fn other_kind(
    sample: Sample,
    named: &Layout,
    given_kind: Option<Kind>,
    command: &str,
) -> Unusable {
    let doubt = format!(
        "su cabecera es la de una tabla de {}, y no la de ese --tipo",
        named.shape.kind().as_str()
    );
    let mut options = vec![named.roles.as_option()];
    options.extend(usual_options(sample, given_kind));
    refuse(&doubt, sample, SAY_WHICH, &options, command)
}

pub fn assumed_layout(roles: &Roles, other: &Roles, command: &str) -> String {
    format!(
        "ninguna cabecera dice qué es cada columna, y se lee como {}; si no es así: \
         {command} --columnas {}",
        roles.as_option(),
        other.as_option()
    )
}

/// For a pedigree with one parent, beside a column that we don't know and could be the other.
pub fn assumed_one_parent(layout: &Layout, command: &str) -> Option<String> {
    let header = layout.header.as_ref()?;
    let roles = &layout.roles;
    let missing = match (roles.has(Role::Father), roles.has(Role::Mother)) {
        (true, false) => Role::Mother,
        (false, true) => Role::Father,
        _ => return None,
    };
    let is_unnamed = |&column: &usize| {
        let cell = header.cell(column);
        roles.at(column).is_none() && !cell.is_empty() && Role::of_header(cell).is_none()
    };
    let column = (0..layout.width).find(is_unnamed)?;
    let mut other = roles.clone();
    other.set(missing, column);
    (layout.shape == Shape::Pedigree && roles.parent_columns().len() == 1).then(|| {
        format!(
            "ninguna columna se llama «{}»; si es {}: {command} --columnas {}",
            missing.name(),
            quoted(header.cell(column)),
            other.as_option()
        )
    })
}

pub fn assumed_header(row: &Row) -> String {
    format!(
        "línea {}: {} no se parece a las demás filas, y se toma por una cabecera",
        row.line,
        quoted(&clean(&row.cells.join(" ")))
    )
}

fn refuse(
    doubt: &str,
    sample: Sample,
    advice: &str,
    options: &[String],
    command: &str,
) -> Unusable {
    let split = match sample.separator {
        _ if sample.width() <= 1 => String::new(),
        '\t' => ", partidas por tabuladores".to_owned(),
        ' ' => ", partidas por espacios".to_owned(),
        separator => format!(", partidas por «{separator}»"),
    };
    let mut message = format!("{doubt}. Sus primeras filas{split}:");
    for row in sample.rows.iter().take(ROWS_SHOWN) {
        message += &format!("\n  línea {}:  {}", row.line, numbered_cells(row));
    }
    message += &format!("\n{advice}:");
    for option in options.iter().take(COMMANDS_SHOWN) {
        message += &format!("\n  {command} --columnas {}", shell_word(option));
    }
    Unusable(message)
}

fn numbered_cells(row: &Row) -> String {
    let mut cells = Vec::new();
    for (cell, number) in row.cells.iter().take(CELLS_SHOWN).zip(1..) {
        cells.push(format!(
            "{number} «{}»",
            shortened(&clean(cell), LETTERS_SHOWN)
        ));
    }
    if row.cells.len() > CELLS_SHOWN {
        cells.push("…".to_owned());
    }
    cells.join("  ")
}

/// The manual's layouts that a table of this width could have.
fn usual_options(sample: Sample, given_kind: Option<Kind>) -> Vec<String> {
    let span = sample.span();
    let first = span.start;
    let pair = |one, other| Roles::from([(one, first), (other, first + 1)]);
    let mut layouts = Vec::new();
    if span.len() > 2 {
        layouts.push(
            [
                (Role::Id, first),
                (Role::Father, first + 1),
                (Role::Mother, first + 2),
            ]
            .into(),
        );
    }
    if span.len() < 2 {
        layouts.push([(Role::Phrase, first)].into());
    } else if sample.mostly(first, is_text) {
        layouts.extend([
            pair(Role::Phrase, Role::Author),
            pair(Role::Clue, Role::Word),
        ]);
    } else if sample.mostly(first + 1, is_text) {
        layouts.extend([
            pair(Role::Word, Role::Clue),
            pair(Role::Author, Role::Phrase),
        ]);
    } else {
        layouts.extend([
            pair(Role::Father, Role::Child),
            pair(Role::Child, Role::Father),
        ]);
        if sample.mostly(first, |cell| cell.contains(char::is_alphabetic)) {
            layouts.extend([
                pair(Role::Word, Role::Clue),
                pair(Role::Phrase, Role::Author),
            ]);
        }
    }
    let is_given = |roles: &Roles| roles.shape().map(|shape| shape.kind()) == given_kind;
    if layouts.iter().any(is_given) {
        layouts.retain(is_given);
    }
    layouts.iter().map(Roles::as_option).collect()
}
