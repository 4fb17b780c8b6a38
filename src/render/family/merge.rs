//! The pairs of two trees, joining them, and the facts that conflict.

use std::path::Path;

use anyhow::Result;
use serde::Serialize;

use super::facts::conflict;
use super::text::{first_few, with_years};
use crate::answers::family::{Disagreement, Merge, MergeError, ProposedPair, Referred};
use crate::changes::JoinedPairs;
use crate::render::{Format, Front, Output, Render, Style, Text};
use crate::text::{counted, listed, quoted, shell_word};

/// A row of the table that is reviewed. `unir --pares` reads it back by these names.
#[derive(Default, Serialize)]
struct ReviewRow<'a> {
    a: &'a str,
    b: &'a str,
    unir: &'a str,
    certeza: &'a str,
    nombre_a: &'a str,
    nombre_b: &'a str,
    nacimiento_a: &'a str,
    nacimiento_b: &'a str,
    defuncion_a: &'a str,
    defuncion_b: &'a str,
    motivo: &'a str,
    conflictos: String,
}

impl<'a> From<&'a ProposedPair> for ReviewRow<'a> {
    fn from(pair: &'a ProposedPair) -> Self {
        let (a, b) = (&pair.a.who.person, &pair.b.who.person);
        let conflicts: Vec<String> = pair.conflicts.iter().map(conflict).collect();
        ReviewRow {
            a: &pair.a.reference,
            b: &pair.b.reference,
            unir: if pair.is_chosen { "sí" } else { "no" },
            certeza: if pair.is_sure { "seguro" } else { "dudoso" },
            nombre_a: &a.name,
            nombre_b: &b.name,
            nacimiento_a: &a.born,
            nacimiento_b: &b.born,
            defuncion_a: &a.died,
            defuncion_b: &b.died,
            motivo: &pair.reason,
            conflictos: conflicts.join(". "),
        }
    }
}

impl Render for &Merge {
    fn render(self, out: &mut Output) -> Result<()> {
        match out.format {
            Format::Json => out.object(self, ""),
            Format::Csv | Format::Excel => {
                let rows: Vec<ReviewRow> = self.pairs().map(Into::into).collect();
                out.list(&rows, Text::default)
            }
            Format::Text => out.text(whole_text(self)),
        }
    }
}

fn whole_text(merge: &Merge) -> Text {
    let mut text = Text::default();
    for (heading, pairs) in [
        ("Pares seguros", &merge.sure),
        ("Pares dudosos", &merge.doubtful),
    ] {
        if !pairs.is_empty() {
            text.heading(heading);
            pairs.iter().for_each(|pair| add_pair(&mut text, pair));
            text.end();
        }
    }
    text.line(merge_summary(merge));
    if merge.pairs().next().is_some() {
        let [a, b] = merge.trees.each_ref().map(|tree| shell_word(&tree.label));
        text.line("No se ha cambiado nada. Para revisar los pares y unirlos:");
        text.line(format!(
            "  tool familia fusionar {a} {b} --salida pares.csv"
        ));
        text.line("  tool familia unir --pares pares.csv");
    }
    text
}

fn add_pair(text: &mut Text, pair: &ProposedPair) {
    let side = |it: &Referred| format!("{}  {}", it.reference, with_years(&it.who.person));
    text.line(format!("{}  =  {}", side(&pair.a), side(&pair.b)));
    text.push(Style::Faint, format!("  {}", pair.reason)).end();
}

pub fn merge_summary(merge: &Merge) -> String {
    let trees = merge.trees.each_ref();
    let [a, b] = trees.map(|it| {
        format!(
            "{} ({})",
            it.label,
            counted(it.people, "persona", "personas")
        )
    });
    let sure = counted(merge.sure.len(), "par seguro", "pares seguros");
    let found = match (merge.sure.len(), merge.doubtful.len()) {
        (0, 0) => "no hay ningún par que unir".to_owned(),
        (_, 0) => format!("hay {sure}, y ninguno dudoso"),
        (_, doubtful) => format!("hay {sure} y {}", counted(doubtful, "dudoso", "dudosos")),
    };
    let joined = match merge.joined {
        0 => String::new(),
        1 => " Una persona ya está en los dos.".to_owned(),
        count => format!(" {count} personas ya están en los dos."),
    };
    format!("Entre {} {found}.{joined}", listed(&[a, b], "y"))
}

/// The pairs, once they are in a file.
pub struct WrittenPairs<'a> {
    pub merge: &'a Merge,
    pub path: &'a Path,
}

impl Render for WrittenPairs<'_> {
    fn render(self, out: &mut Output) -> Result<()> {
        if out.format == Format::Json {
            return self.merge.render(out);
        }
        let path = self.path.display().to_string();
        let mut text = Text::from(merge_summary(self.merge));
        text.line(format!("Pares escritos en {path}."));
        if self.merge.pairs().next().is_some() {
            text.line("Revise su columna «unir», que dice «no» en los dudosos, y después únalos:");
            text.line(format!("  tool familia unir --pares {}", shell_word(&path)));
        }
        out.text(text)
    }
}

impl Render for JoinedPairs {
    fn render(self, out: &mut Output) -> Result<()> {
        out.object(&self, joined_pairs(&self, Front::Terminal))
    }
}

pub fn joined_pairs(done: &JoinedPairs, front: Front) -> String {
    let undo = front.pick("«tool deshacer»", "«Deshacer», en Cambios,");
    let mut sentences = vec![match done.joined {
        0 => "No hay nada nuevo que unir.".to_owned(),
        1 => format!("Se ha unido 1 par; {undo} lo separa de nuevo."),
        count => {
            format!("Se han unido {count} pares en un solo cambio; {undo} los separa de nuevo.")
        }
    }];
    for (count, singular, plural) in [
        (
            done.already_joined,
            "par ya estaba unido.",
            "pares ya estaban unidos.",
        ),
        (
            done.declined,
            "par se deja sin unir.",
            "pares se dejan sin unir.",
        ),
    ] {
        sentences.extend((count > 0).then(|| counted(count, singular, plural)));
    }
    sentences.join(" ")
}

pub(super) fn conflicts_notice(first: &[Disagreement], count: usize, front: Front) -> String {
    let mut lines = vec![match count {
        1 => "hay un dato que no coincide, y la ficha muestra las dos versiones:".to_owned(),
        _ => format!(
            "hay {count} datos que no coinciden, y la ficha muestra las dos versiones de cada uno:"
        ),
    }];
    for Disagreement {
        a,
        b,
        conflict: facts,
    } in first
    {
        let name = &a.who.person.name;
        let records = listed(&[&a.reference, &b.reference], "y");
        lines.push(format!("  {name} ({records}), {}", conflict(facts)));
    }
    if count > first.len() {
        let all = front.pick("; con --formato json, unir los da todos", "");
        lines.push(format!("  … y {} más{all}", count - first.len()));
    }
    lines.join("\n")
}

pub fn merge_error(error: &MergeError, front: Front) -> String {
    match error {
        MergeError::NoSuchTree { typed, trees } => {
            let remedy = front.pick("impórtelo antes con «tool import»", "impórtelo antes");
            let known = match trees.is_empty() {
                true => String::new(),
                false => format!(". Están importados: {}", first_few(trees)),
            };
            format!("{typed} no es ningún árbol importado; {remedy}{known}")
        }
        MergeError::AmbiguousTree { typed, paths } => format!(
            "{typed} puede ser {} ficheros; escriba la ruta de uno: {}",
            paths.len(),
            first_few(paths)
        ),
        MergeError::SameTree { path } => format!(
            "los dos árboles son el mismo, {path}; elija dos distintos{}",
            front.pick(", o busque sus repetidos con «tool familia duplicados»", "")
        ),
        MergeError::NoPairs { file, unmarked: 0 } => {
            format!("{file}: no tiene ningún par; escriba dos personas en cada fila")
        }
        MergeError::NoPairs { file, .. } => format!(
            "{file}: ningún par está marcado; escriba «sí» en la columna «unir» de los que son la misma persona"
        ),
        MergeError::StalePair {
            reference,
            listed,
            stored,
        } => format!(
            "{reference} es {} y no {}; si el árbol ha cambiado, {}, y si es a quien quiere unir, borre ese nombre de la fila",
            quoted(stored),
            quoted(listed),
            front.pick(
                "repita «tool familia fusionar»",
                "compare de nuevo los dos árboles"
            )
        ),
    }
}
