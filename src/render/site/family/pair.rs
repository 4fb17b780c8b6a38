//! What one person is to another, drawn, with every line between them.

use maud::{Markup, html};

use super::privacy::privacy_choice;
use super::{linked_drawing, person_link, views};
use crate::answers::family::{CoupleLines, Lines, Pair, References, Relationship, USUAL_LINES};
use crate::family::Sex;
use crate::render::Align::{Left, Right};
use crate::render::family::{capitalized, decimal, sentence};
use crate::render::site::parts::{cell, table, tiles};
use crate::render::site::{Address, Command, Form, Page};

/// On a page. The command lists more.
pub const MOST_LINES: usize = 2_000;

pub struct PairPage {
    /// The pair with all its lines.
    pub pair: Pair,
    pub references: References,
}

pub fn pair(form: &Form, page: Option<&PairPage>) -> Page {
    let address = &form.address;
    let body = html! {
        (views(form))
        form.card action=(Address::of("/parentesco")) {
            .fields.long {
                (form.person("a", "Una persona", None))
                (form.person("b", "Y la otra", None))
            }
            .actions {
                button.button.main #relacionar { "Ver qué son" }
                (form.switch("con-matrimonios", "Contar también los matrimonios"))
            }
        }
        @if let Some(page) = page { (answer(form, page)) }
    };
    let command = page.map(|page| {
        let Relationship { a, b, .. } = &page.pair.relationship;
        let [a, b] = [a, b].map(|who| page.references.of(who));
        let command = Command::new("parentesco").argument(a).argument(b);
        command
            .words("--todos")
            .options(address, &["con-matrimonios", "limite"])
    });
    Page::new("Parentesco", body).same_as(command)
}

fn answer(form: &Form, PairPage { pair, references }: &PairPage) -> Markup {
    let relationship = &pair.relationship;
    let sentence = sentence(relationship);
    let lines = relationship
        .lines
        .as_ref()
        .filter(|it| !it.listed.is_empty());
    let references = &references.among(pair.figure.iter().flat_map(|it| &it.people));
    let [a, b] = [&relationship.a, &relationship.b].map(|who| person_link(who, references));
    html! {
        p.lead role="status" { (sentence) }
        p { "Fichas: " (a) " y " (b) }
        (measures(relationship))
        @if let Some(figure) = &pair.nearest_line { (linked_drawing(&sentence, figure, references)) }
        form.inline action=(Address::of("/parentesco")) {
            (form.hidden(&["a", "b", "con-matrimonios", "limite"]))
            (form.choice("lineas", "Qué líneas", &[("", "Todas las de esta página"), ("cercana", "Solo la más cercana")]))
            (privacy_choice(form))
            button.button name="salida" value="svg" { "↓ Dibujo en SVG" }
            button.button name="salida" value="dot" { "↓ DOT" }
            button.button name="salida" value="csv" { "↓ CSV" }
        }
        @if let Some(lines) = lines {
            section.card {
                h2 { "Todas sus líneas" }
                @if let Some(figure) = pair.figure.as_ref().filter(|_| lines.by_couple().len() > 1) {
                    (linked_drawing("Todas sus líneas", figure, references))
                }
                (lines_table(lines, relationship.b.person.sex, references))
                @if !lines.is_complete { (more_lines(&form.address, lines)) }
            }
        }
    }
}

fn more_lines(address: &Address, lines: &Lines) -> Markup {
    let shown = lines.listed.len();
    let more = (2 * shown).clamp(USUAL_LINES, MOST_LINES);
    html! {
        p { "Las demás líneas aportan " (decimal(lines.rest)) "." }
        @if shown < more {
            .actions { a.button #ver-mas href=(address.with("limite", more)) { "Ver más" } }
        } @else {
            p.faint { "La página no lista más de " (MOST_LINES) " líneas." }
        }
    }
}

fn measures(relationship: &Relationship) -> Markup {
    let or_none = |degree: Option<usize>| degree.map_or(cell("—"), cell);
    let mut figures = vec![("Grado de separación", or_none(relationship.degree))];
    if let Some(measures) = &relationship.measures {
        figures.extend([
            ("Grado civil", or_none(measures.civil_degree)),
            (
                "Grado canónico",
                cell(measures.canonical_degree.as_deref().unwrap_or("—")),
            ),
            ("Coancestría (Malécot)", cell(decimal(measures.kinship))),
            (
                "Coeficiente de relación (Wright)",
                cell(decimal(measures.relatedness)),
            ),
        ]);
    }
    tiles(&figures)
}

fn lines_table(lines: &Lines, sex: Option<Sex>, references: &References) -> Markup {
    let columns = [
        ("Es su", Left),
        ("Por", Left),
        ("Camino", Left),
        ("Aporta", Right),
    ];
    let mut rows = Vec::new();
    for CoupleLines { ancestors, ways } in lines.by_couple() {
        let through = html! {
            ul.plain { @for who in ancestors { li {
                @match who {
                    Some(who) => (person_link(who, references)),
                    None => "No constan",
                }
            } } }
        };
        for (line, contribution) in ways {
            let relation = line.relation.as_ref().map(|it| it.in_words(sex));
            let sides = line.descents();
            rows.push(vec![
                html! {
                    (capitalized(relation.as_deref().unwrap_or("la misma persona")))
                    @if let Some(degree) = &line.canonical_degree { p.faint { "Grado canónico: " (degree) } }
                },
                through.clone(),
                html! { @for side in sides { @if !side.is_empty() { p.faint { "↓ " (side.join(" ↓ ")) } } } },
                cell(decimal(contribution)),
            ]);
        }
    }
    html! { .lines { (table("Líneas", &columns, rows)) } }
}
