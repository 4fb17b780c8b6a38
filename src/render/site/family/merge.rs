//! Two trees' pairs side by side, each with a box to tick.

use compact_str::CompactString;
use maud::{Markup, html};
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use super::{card_address, views};
use crate::answers::family::{Brief, Merge, ProposedPair, Referred};
use crate::family::{Conflict, Sex};
use crate::render::family::merge_summary;
use crate::render::site::parts::{figure, sentence};
use crate::render::site::{Address, Command, Form, Page, Paging};

pub const REVIEW: &str = "/fusionar";
const JOIN: &str = "/unir-pares";
pub const PAIRS_A_PAGE: usize = 40;

/// Which of the pairs are on show.
#[derive(Clone, Copy, PartialEq)]
pub enum PairList {
    Doubtful,
    Differing,
    Sure,
}

/// Each with its value in an address, and its label.
const LISTS: [(PairList, &str, &str); 3] = [
    (PairList::Doubtful, "dudosos", "Dudosos"),
    (
        PairList::Differing,
        "diferencias",
        "Seguros con diferencias",
    ),
    (PairList::Sure, "seguros", "Todos los seguros"),
];

impl PairList {
    /// Unless one is named, the first that has any pair.
    pub fn chosen(value: Option<&str>, merge: &Merge) -> PairList {
        let named = LISTS.iter().find(|it| Some(it.1) == value);
        let first = || LISTS.iter().find(|it| it.0.pairs(merge).next().is_some());
        named.or_else(first).map_or(PairList::Sure, |it| it.0)
    }

    pub fn pairs(self, merge: &Merge) -> impl Iterator<Item = &ProposedPair> {
        merge.pairs().filter(move |pair| match self {
            PairList::Doubtful => !pair.is_sure,
            PairList::Differing => pair.is_sure && pair.has_differences,
            PairList::Sure => pair.is_sure,
        })
    }
}

pub struct Review<'a> {
    pub merge: &'a Merge,
    pub list: PairList,
    pub paging: Paging,
    /// Those of this page, and their people's relatives.
    pub pairs: Vec<&'a ProposedPair>,
    pub briefs: Vec<[Brief; 2]>,
}

/// What stands for a pair in a form. Its first letter says whether it was proposed as sure.
pub fn pair_key(pair: &ProposedPair) -> String {
    let kind = if pair.is_sure { 's' } else { 'd' };
    format!("{kind}{:x}", pair_hash(pair))
}

pub fn is_proposed(key: &str) -> bool {
    key.starts_with('s')
}

/// It changes if any pair does.
pub fn fingerprint(merge: &Merge) -> String {
    let hashes = merge
        .pairs()
        .map(|it| pair_hash(it) ^ u64::from(it.is_sure));
    format!("{:x}", hashes.fold(0, u64::wrapping_add))
}

fn pair_hash(pair: &ProposedPair) -> u64 {
    let first = xxh3_64(pair.a.reference.as_bytes());
    xxh3_64_with_seed(pair.b.reference.as_bytes(), first)
}

pub fn page(form: &Form, trees: &[String], review: Option<&Review>) -> Page {
    let body = html! {
        (views(form))
        (chooser(form, trees))
        @if let Some(review) = review {
            p.lead { (merge_summary(review.merge)) }
            @if review.merge.pairs().next().is_some() { (form.posted(REVIEW, "review", pairs(form, review))) }
        }
        @if form.can_change { (upload(form)) }
    };
    let command = review.map(|review| {
        let labels = review.merge.trees.iter().map(|tree| &tree.label);
        let command = labels.fold(Command::new("familia fusionar"), Command::argument);
        [
            command.option("salida", "pares.csv"),
            Command::new("familia unir --pares pares.csv"),
        ]
    });
    Page::new("Fusionar dos árboles", body).same_as(command.into_iter().flatten())
}

fn chooser(form: &Form, trees: &[String]) -> Markup {
    let choices = Vec::from_iter(trees.iter().map(|tree| (tree.as_str(), tree.as_str())));
    // The cousin's tree is usually the last to have come.
    let last_first = Vec::from_iter(choices.iter().rev().copied());
    html! {
        @if trees.len() < 2 && !form.has_faults() {
            p.nothing { "Para fusionar hacen falta dos árboles. Importe también el otro, y vuelva a esta página." }
        } @else {
            form.inline.narrow action=(Address::of(REVIEW)) {
                (form.choice("a", "Su árbol", &choices))
                (form.choice("b", "El otro árbol", &last_first))
                button.button.main { "Comparar" }
            }
        }
    }
}

fn upload(form: &Form) -> Markup {
    let fields = html! {
        (form.file("pares", "La tabla de pares, con «sí» o «no» en su columna «unir»"))
        .actions { button.button { "Unir los pares de la tabla" } }
    };
    html! {
        details.narrow #tabla open[form.has_fault_in("pares")] {
            summary { "¿Ha revisado los pares en una hoja de cálculo?" }
            (form.change(&Address::of(JOIN), "", fields))
        }
    }
}

/// Every control is a button of this one form, so that no tick is lost on the way to another page.
fn pairs(form: &Form, review: &Review) -> Markup {
    let Review { merge, pairs, .. } = review;
    let keys = Vec::from_iter(pairs.iter().map(|pair| pair_key(pair)));
    html! {
        (form.hidden(&["a", "b", "ver", "pagina", "cambiados"]))
        input type="hidden" name="huella" value=(fingerprint(merge));
        input type="hidden" name="vistos" value=(keys.join(" "));
        .actions role="group" aria-label="Listas de pares" {
            @for (list, value, label) in LISTS {
                button.button id={ "lista-" (value) } name="ir-a-lista" value=(value)
                    aria-current=[(list == review.list).then_some("page")] {
                    (label) " (" (figure(list.pairs(merge).count())) ")"
                }
            }
        }
        section.card aria-label="Pares" {
            @if pairs.is_empty() {
                p.nothing { "No hay ningún par en esta lista." }
            } @else {
                .heading {
                    p.faint { "Marque los que son la misma persona. Lo que no coincide va resaltado." }
                    .actions {
                        button.button #marcar-todos name="marcar" value="todos" { "Marcar la página" }
                        button.button #marcar-ninguno name="marcar" value="ninguno" { "Desmarcarla" }
                    }
                }
                ol.plain.proposals {
                    @for ((pair, briefs), key) in pairs.iter().zip(&review.briefs).zip(&keys) {
                        (proposal(pair, briefs, key))
                    }
                }
            }
            (page_buttons(review))
        }
        (last_step(form, review))
    }
}

fn page_buttons(review: &Review) -> Markup {
    let Paging { number, size, .. } = review.paging;
    let last = review.list.pairs(review.merge).count().div_ceil(size);
    html! {
        @if number > 1 || last > 1 {
            nav.pages aria-label="Páginas" {
                @if number > 1 {
                    button.button name="ir-a-pagina" value=((number - 1).min(last.max(1))) { "← Anterior" }
                }
                span { "Página " (number) " de " (last) }
                @if number < last { button.button name="ir-a-pagina" value=(number + 1) { "Siguiente →" } }
            }
        }
    }
}

fn last_step(form: &Form, Review { merge, pairs, .. }: &Review) -> Markup {
    let chosen = merge.pairs().filter(|pair| pair.is_chosen).count();
    let on_page = pairs.iter().filter(|pair| pair.is_chosen).count();
    html! {
        .actions.last-step {
            p role="status" {
                "Pares marcados en total: "
                strong #marcados data-elsewhere=(chosen - on_page) { (chosen) }
            }
            @if form.can_change {
                button.button.main #unir formaction=(Address::of(JOIN)) { "Unir los marcados" }
            }
            button.button #descargar name="salida" value="csv" { "↓ Tabla en CSV" }
        }
    }
}

fn proposal(pair: &ProposedPair, [of_a, of_b]: &[Brief; 2], key: &str) -> Markup {
    html! {
        li {
            label.verdict {
                input type="checkbox" name="par" value=(key) checked[pair.is_chosen];
                span {
                    span.unseen { "Unir " (pair.a.reference) " con " (pair.b.reference) ". " }
                    (sentence(&pair.reason))
                }
            }
            (record(&pair.a, of_a, &pair.conflicts))
            (record(&pair.b, of_b, &pair.conflicts))
        }
    }
}

fn record(record: &Referred, brief: &Brief, conflicts: &[Conflict]) -> Markup {
    let person = &record.who.person;
    let details = person.details.as_deref().cloned().unwrap_or_default();
    let conflicts_in = |key: &str| conflicts.iter().any(|it| it.fact.ends_with(key));
    let born = if details.is_born_by_baptism {
        ""
    } else {
        &person.born
    };
    let sex = match person.sex.filter(|_| conflicts_in("sexo")) {
        Some(Sex::Male) => "Masculino",
        Some(Sex::Female) => "Femenino",
        None => "",
    };
    let event = |date: &str, place: &str| {
        let parts = [date, place].into_iter().filter(|part| !part.is_empty());
        Vec::from_iter(parts).join(", ")
    };
    let names = |names: &[CompactString]| names.join("; ");
    let facts = [
        ("Sexo", "sexo", sex.to_owned()),
        (
            "Nacimiento",
            "nacimiento",
            event(born, &details.birth_place),
        ),
        (
            "Bautismo",
            "bautismo",
            event(&details.baptized, &details.baptism_place),
        ),
        (
            "Defunción",
            "defunción",
            event(&person.died, &details.death_place),
        ),
        (
            "Entierro",
            "entierro",
            event(&details.buried, &details.burial_place),
        ),
        ("Padres", "padres", names(&brief.parents)),
        ("Parejas", "parejas", names(&brief.partners)),
        ("Hijos", "hijos", names(&brief.children)),
    ];
    html! {
        .record {
            p { a href=(card_address(&record.reference)) { strong { (person.name) } " " small.faint { (record.reference) } } }
            dl {
                @for (label, key, text) in facts.iter().filter(|fact| !fact.2.is_empty()) {
                    dt { (label) }
                    dd { @if conflicts_in(key) { mark { (text) } } @else { (text) } }
                }
            }
        }
    }
}
