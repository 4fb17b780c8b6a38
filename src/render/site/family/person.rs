//! One person: their card, the tree around them, and charts to take away.

use maud::{Markup, html};

use super::corrections::card_forms;
use super::facts::fact_cards;
use super::finding::search_form;
use super::privacy::{privacy_choice, with_privacy};
use super::{linked_drawing, person_link, views};
use crate::answers::family::{Card, Figure, MOST_RINGS, References};
use crate::family::Sex;
use crate::render::family::{book_facts, capitalized, events, surroundings_title, when_and_where};
use crate::render::site::{Address, Command, Form, Page};

pub const USUAL_GENERATIONS: usize = 4;

pub struct PersonPage {
    pub card: Card,
    pub surroundings: Figure,
    pub references: References,
}

pub fn person(form: &Form, page: &PersonPage) -> Page {
    let found = &page.card.found;
    let title = surroundings_title(&page.surroundings);
    let card = &page.card;
    let relatives = [&card.parents, &card.siblings, &card.children, &card.others];
    let relatives = relatives.into_iter().flatten().map(|it| &it.who);
    let partners = card.partners.iter().map(|it| &it.who);
    let references = page
        .references
        .among(relatives.chain(partners).chain([&found.who]));
    let body = html! {
        (views(form))
        (search_form(form, Some("")))
        (linked_drawing(&title, &page.surroundings, &page.references))
        .pair {
            section.card {
                h2 { "Ficha" }
                (facts(card, &references))
                .actions {
                    a.button href=(Address::of("/parentesco").with("a", &found.reference)) { "Su parentesco con…" }
                    a.button href=(Address::of("/ascendencia").with("persona", &found.reference)) { "Su ascendencia" }
                    a.button href=(Address::of("/libro").with("persona", &found.reference)) { "Su libro de familia" }
                    a.button href=(Address::of("/cruces").with("persona", &found.reference)) { "Mejores parejas" }
                }
            }
            (charts(form))
        }
        (fact_cards(card))
        (card_forms(form, card, &references))
    };
    let card = Command::new("familia ficha").argument(&found.reference);
    let options = ["descendientes", "abanico", "conyuges"];
    let generations = USUAL_GENERATIONS.to_string();
    let chart = Command::new("familia arbol")
        .argument(&found.reference)
        .options(&form.address, &options);
    let chart = with_privacy(chart, &form.address).option(
        "generaciones",
        form.address.get("generaciones").unwrap_or(&generations),
    );
    Page::new(found.who.person.name.as_str(), body)
        .same_as([card, chart.option("salida", "arbol.pdf")])
}

fn facts(card: &Card, references: &References) -> Markup {
    let groups = [
        ("Padres", &card.parents),
        ("Hermanos", &card.siblings),
        ("Hijos", &card.children),
        ("Otros", &card.others),
    ];
    html! {
        dl.facts {
            @for name in &card.other_names { dt { "Otro nombre" } dd { (name.as_str()) } }
            @match card.found.who.person.sex {
                Some(Sex::Male) => { dt { "Sexo" } dd { "Masculino" } }
                Some(Sex::Female) => { dt { "Sexo" } dd { "Femenino" } }
                None => {}
            }
            @for (event, when_and_where) in events(card) { dt { (event) } dd { (when_and_where) } }
            @for partner in &card.partners {
                dt { (capitalized(&partner.relation.for_sex(None))) }
                dd {
                    (person_link(&partner.who, references))
                    @if let Some(wedding) = when_and_where(&partner.wedding, &partner.wedding_place) {
                        br; small.faint { "Boda: " (wedding) }
                    }
                }
            }
            @for (name, relatives) in groups.into_iter().filter(|(_, it)| !it.is_empty()) {
                dt { (name) }
                dd { ul { @for it in relatives { li {
                    (person_link(&it.who, references)) " "
                    small.faint { "· " (it.relation.in_words(it.who.person.sex)) }
                } } } }
            }
            @for (name, value) in book_facts(card) { dt { (name) } dd { (value) } }
            dt { "Registro" }
            dd { ul { @for record in &card.records { li { (record.reference) } } } }
        }
    }
}

fn charts(form: &Form) -> Markup {
    let generations = USUAL_GENERATIONS.to_string();
    html! {
        form.card action=(Address::of("/familia")) {
            h2 { "Para imprimir" }
            (form.hidden(&["persona"]))
            .fields {
                (form.choice("descendientes", "Quiénes", &[("", "Antepasados"), ("si", "Descendientes")]))
                (form.choice("abanico", "Forma", &[("", "Árbol"), ("si", "Abanico")]))
                (form.text_with("generaciones", "Generaciones", "", Some(&generations)))
                (privacy_choice(form))
                (form.switch("conyuges", "Con cónyuges"))
            }
            .actions {
                button.button.main name="salida" value="pdf" { "↓ PDF" }
                button.button name="salida" value="svg" { "↓ SVG" }
                button.button name="salida" value="dot" { "↓ DOT" }
                button.button name="salida" value="csv" { "↓ CSV" }
            }
            p.faint { "El abanico es para PDF y SVG, y llega hasta " (MOST_RINGS) " generaciones." }
            .actions {
                "El dibujo de arriba:"
                button.button name="salida" value="familia.svg" { "↓ familia.svg" }
                button.button name="salida" value="familia.dot" { "↓ familia.dot" }
            }
            .actions {
                button.button name="salida" value="certificado" { "↓ Certificado genealógico" }
                a.button href=(form.address.at("/gedcom", &["persona"])) { "Exportar su rama…" }
            }
        }
    }
}
