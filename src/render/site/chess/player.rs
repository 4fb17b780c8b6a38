//! One player's record, rating, openings and worst moves, each linked to its games.

use maud::{Markup, html};

use super::figures::{count_link, games_of, in_group};
use super::filter::{filter, filtered};
use super::rankings::name_form;
use super::records::{RecordRow, group_row, mistakes_table, rating_card, record_tiles, records};
use super::worksheet::worksheet_form;
use crate::answers::chess::{Grouping, Groups, Mistakes, Profile, RatingHistory};
use crate::filter_options::CONDITIONS;
use crate::render::site::parts::{download, link, tabs, tiles};
use crate::render::site::{Address, Form, Page, Paging};

const GROUPINGS: [(Grouping, &str, &str); 5] = [
    (Grouping::Opening, "apertura", "Aperturas"),
    (Grouping::Family, "familia", "Familias"),
    (Grouping::Speed, "ritmo", "Ritmos"),
    (Grouping::Month, "mes", "Meses"),
    (Grouping::Rival, "rival", "Rivales"),
];

pub struct PlayerPage {
    pub profile: Profile,
    pub ratings: RatingHistory,
    /// The groups from the first on, whatever the page.
    pub groups: Groups,
    pub groups_paging: Paging,
    pub mistakes: Mistakes,
    pub mistakes_paging: Paging,
}

pub fn player(form: &Form, page: Option<&PlayerPage>) -> Page {
    let address = &form.address;
    let filter = filter(form, &["jugador"], &["nombre", "por"]);
    let Some(page) = page.filter(|it| it.profile.record.games > 0) else {
        let body = html! {
            .card.narrow {
                (name_form(form))
                @if let Some(page) = page {
                    p { "Ninguna partida." } (similar(address, &page.profile))
                }
            }
            (filter)
        };
        return Page::new("Jugador", body);
    };
    let profile = &page.profile;
    let games = games_of(address).and("jugador", &profile.name);
    let body = html! {
        (tiles(&record_tiles(profile, &games)))
        .actions {
            a.button href=(address.at("/informe", &CONDITIONS).with("nombre", &profile.name)) { "Informe" }
            a.button href=(games.at("/repertorio", &CONDITIONS)) { "Comparar con un repertorio" }
        }
        (similar(address, profile))
        (filter)
        .pair {
            (by_color(profile, &games))
            (rating_card(&page.ratings, &games))
            (groups(address, page, &games))
            (mistakes(form, page, &games))
        }
    };
    let about = filtered("jugador", address).argument(&profile.name);
    let grouped = about
        .clone()
        .option("por", address.get("por").unwrap_or("apertura"));
    let worst = filtered("errores", &games).paged(page.mistakes_paging);
    Page::new(&profile.name, body).same_as([about, grouped, worst])
}

fn similar(address: &Address, profile: &Profile) -> Markup {
    html! {
        @if !profile.aliases.is_empty() { p.faint { "También figura como " (profile.aliases.join("; ")) "." } }
        @if !profile.similar_names.is_empty() {
            p.faint.actions {
                "Nombres parecidos:"
                @for name in &profile.similar_names { (link(&address.with("nombre", name), name)) }
                a.button href=(Address::of("/alias")) { "Unir nombres" }
            }
        }
    }
}

fn by_color(profile: &Profile, games: &Address) -> Markup {
    let mut rows = Vec::new();
    for (color, career) in [
        ("blancas", &profile.as_white),
        ("negras", &profile.as_black),
    ] {
        if career.record.games == 0 {
            continue;
        }
        let games = games.with("color", color);
        let explorer = games.at("/explorador", &CONDITIONS);
        let explorer = explorer.with("girar", if color == "negras" { "si" } else { "" });
        let name = html! {
            strong { (link(&games, format!("Con {color}"))) } " · " (link(&explorer, "explorar"))
        };
        rows.push(RecordRow {
            name,
            record: career.record,
            games: games.clone(),
        });
        for opening in &career.openings {
            let moves = profile.letters.spell(&opening.moves);
            let games = in_group(&games, "inicio", &moves);
            rows.push(RecordRow {
                name: html! {
                    (link(&games, &moves))
                    @if let Some(name) = &opening.opening { br; small.faint { (name) } }
                },
                record: opening.record,
                games,
            });
        }
    }
    html! {
        section.card {
            h2 { "Por color" }
            (records("Primeras jugadas", rows.into_iter()))
        }
    }
}

fn groups(address: &Address, page: &PlayerPage, games: &Address) -> Markup {
    let (groups, paging) = (&page.groups, page.groups_paging);
    let views = GROUPINGS.map(|(grouping, name, label)| {
        (
            address.without(&[paging.field]).with("por", name),
            label,
            grouping == groups.grouping,
        )
    });
    let rest = paging.skip(&groups.groups);
    let rows = paging
        .shown(rest)
        .iter()
        .map(|it| group_row(groups, it, games));
    html! {
        section.card {
            h2.unseen { "Por grupos" }
            .heading { (tabs("Grupos", views)) (download(&address.with("salida", "csv"), "Grupos en CSV")) }
            (records("Grupo", rows))
            (paging.links(address, rest.len()))
        }
    }
}

fn mistakes(form: &Form, page: &PlayerPage, games: &Address) -> Markup {
    let (mistakes, paging) = (&page.mistakes, page.mistakes_paging);
    let name = form.address.get("nombre").unwrap_or_default();
    html! {
        section.card {
            .heading {
                h2 { "Peores jugadas" }
                @if mistakes.total > 0 { (download(&form.address.with("salida", "errores"), "Errores en CSV")) }
            }
            @if mistakes.total == 0 {
                p.nothing { "Ninguna. Salen de las partidas que traen evaluaciones, o de las que se analizan con un motor." }
            } @else {
                (mistakes_table(paging.shown(&mistakes.moves), mistakes.letters))
                (paging.links(&form.address, mistakes.moves.len()))
                (worksheet_form(form, &["nombre", "por"], "Ejercicios en PDF"))
            }
            small.faint {
                "Hay evaluaciones en " (count_link(mistakes.evaluated, &in_group(games, "informe", "con-evaluacion"))) " de sus partidas."
                @if mistakes.unreadable > 0 { " Evaluaciones que no se pueden leer: " (mistakes.unreadable) "." }
                " " a href=(form.address.at("/analisis", &CONDITIONS).with("jugador", name)) { "Analizarlas y preparar ejercicios" }
            }
        }
    }
}
