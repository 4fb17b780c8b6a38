//! Informe: where a player wins and where they go wrong, each figure linked to its games.

use maud::{Markup, html};

use crate::answers::chess::{Groups, JudgedMoves, MoveKind, Profile, Report, Review};
use crate::filter_options::CONDITIONS;
use crate::render::Align::{Left, Right};
use crate::render::chess::{mistake_rate, move_kind_name, weakest_phase, worst_heading};
use crate::render::site::chess::figures::{count_link, games_of, in_group};
use crate::render::site::chess::filter::{filter, filtered};
use crate::render::site::chess::records::{
    RecordRow, group_row, mistakes_table, rating_card, record_tiles, records,
};
use crate::render::site::parts::{cell, download, figure, link, table, tiles};
use crate::render::site::{Address, Form, Page, Paging};

pub fn report(form: &Form, report: Option<&Report>, paging: Paging) -> Page {
    let filter = filter(form, &["jugador"], &["nombre"]);
    let Some(report) = report.filter(|it| it.profile.record.games > 0) else {
        let body = html! {
            .card.narrow {
                p { "El informe repasa los resultados de un jugador, sus aperturas y sus errores." }
                form.inline action=(Address::of("/informe")) {
                    (form.hidden(&CONDITIONS))
                    (form.text("nombre", "Nombre del jugador", "Carlsen, Magnus"))
                    button.button.main { "Ver el informe" }
                }
                @if report.is_some() { p { "Ninguna partida." } }
            }
            (filter)
        };
        return Page::new("Informe", body);
    };
    let (address, profile) = (&form.address, &report.profile);
    let games = games_of(address).and("jugador", &profile.name);
    let player = address
        .at("/jugador", &CONDITIONS)
        .with("nombre", &profile.name);
    let body = html! {
        .actions {
            (download(&address.without(&[paging.field]).with("salida", "pdf"), "Informe en PDF"))
            a.button href=(player) { "Ficha del jugador" }
        }
        (tiles(&record_tiles(profile, &games)))
        (tiles(&review_tiles(&report.review, &games)))
        (filter)
        .pair {
            (phases(&report.review, &address.without(&[paging.field]), &games))
            (worst(report, address, paging))
            section.card {
                h2 { "Resultados" }
                (records("Color", colors(profile, &games)))
                (grouped("Ritmo", &report.speeds, &games))
            }
            (rating_card(&report.ratings, &games))
            (openings("blancas", &report.openings_as_white, &games))
            (openings("negras", &report.openings_as_black, &games))
        }
    };
    let command = filtered("informe", address).options(address, &["fase"]);
    Page::new(format!("Informe de {}", profile.name), body)
        .same_as([command.argument(&profile.name)])
}

fn review_tiles(review: &Review, games: &Address) -> [(&'static str, Markup); 3] {
    let counted = |count, name| count_link(count, &in_group(games, "informe", name));
    [
        (
            "Con evaluaciones",
            counted(review.evaluated, "con-evaluacion"),
        ),
        (
            "Derrotas por tiempo",
            counted(review.losses_on_time, "derrotas-por-tiempo"),
        ),
        (
            "Derrotas tras ir ganando",
            counted(review.wins_thrown_away, "ventajas-perdidas"),
        ),
    ]
}

fn phases(review: &Review, address: &Address, games: &Address) -> Markup {
    let columns = [
        ("Fase", Left),
        ("Jugadas", Right),
        ("Errores", Right),
        ("Cada 100", Right),
    ];
    let row = |(kind, judged): (MoveKind, JudgedMoves)| {
        vec![
            cell(move_kind_name(kind)),
            cell(figure(judged.moves)),
            count_link(judged.mistakes, &address.with("fase", kind.name())),
            cell(mistake_rate(judged)),
        ]
    };
    html! {
        section.card {
            h2 { "Dónde falla" }
            @if review.evaluated == 0 {
                p.nothing { "Estas partidas no traen evaluaciones, y sin ellas no se ven los errores." }
            } @else {
                @if let Some(sentence) = weakest_phase(review) { p { (sentence) } }
                (table("Errores por fase", &columns, review.by_kind().map(row)))
                small.faint { "Está en apuro quien empieza una jugada con menos de la décima parte del tiempo inicial." }
            }
            p { (link(&games.at("/analisis", &CONDITIONS), "Analizar sus partidas con un motor")) }
        }
    }
}

fn worst(report: &Report, address: &Address, paging: Paging) -> Markup {
    html! {
        @if report.review.evaluated > 0 {
            section.card {
                .heading {
                    h2 aria-live="polite" { (worst_heading(report.worst_among)) }
                    @if report.worst_among.is_some() { (link(&address.without(&["fase", paging.field]), "Ver las de todas las fases")) }
                }
                (mistakes_table(paging.shown(&report.worst), report.profile.letters))
                (paging.links(address, report.worst.len()))
            }
        }
    }
}

fn colors(profile: &Profile, games: &Address) -> impl Iterator<Item = RecordRow> {
    let sides = [
        ("blancas", profile.as_white.record),
        ("negras", profile.as_black.record),
    ];
    let played = sides.into_iter().filter(|(_, record)| record.games > 0);
    played.map(|(color, record)| {
        let games = games.with("color", color);
        RecordRow {
            name: link(&games, format!("Con {color}")),
            record,
            games,
        }
    })
}

fn grouped(heading: &str, groups: &Groups, games: &Address) -> Markup {
    records(
        heading,
        groups
            .groups
            .iter()
            .map(|group| group_row(groups, group, games)),
    )
}

fn openings(color: &str, groups: &Groups, games: &Address) -> Markup {
    let games = games.with("color", color);
    html! {
        @if !groups.groups.is_empty() {
            section.card {
                h2 { "Sus aperturas más jugadas con " (color) }
                (grouped(&format!("Apertura con {color}"), groups, &games))
            }
        }
    }
}
