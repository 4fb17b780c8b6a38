//! Torneos: the list of events, and a crosstable whose results lead to their games.

use maud::{Markup, html};

use super::filter::{filter, filtered};
use crate::answers::chess::{Crosstable, EventEdition};
use crate::chess::{Encounter, Entrant, Game, PairingKind};
use crate::filter_options::CONDITIONS;
use crate::render::Align::{Left, Right};
use crate::render::Front;
use crate::render::chess::tournament::{
    dates, figures, headings, notes, result, row_number, summary, tie_break_names, title,
    which_tournament,
};
use crate::render::site::parts::{cell, download, figure, link, sentence, table, tabs};
use crate::render::site::{Address, Form, Page, Paging};

/// The parameters that are not the filter's.
const OPTIONS: [&str; 3] = ["desempate", "vista", "juntos"];
const TIE_BREAKS: [(&str, &str); 7] = [
    ("", "Sonneborn-Berger"),
    ("victorias", "Victorias"),
    ("directo", "Encuentro directo"),
    ("buchholz", "Buchholz"),
    ("buchholz-1,buchholz", "Buchholz -1 y Buchholz"),
    (
        "directo,buchholz-1,buchholz",
        "Directo, Buchholz -1 y Buchholz",
    ),
    ("negras", "Partidas con negras"),
];

/// `editions` starts at the first, whatever the page. It is `None` if a field is wrong.
pub fn list(form: &Form, editions: Option<&[EventEdition]>, paging: Paging) -> Page {
    let body = html! {
        (search(form))
        @match editions {
            Some([]) => p.nothing { "Ningún torneo. Los torneos salen de la etiqueta Event de las partidas." },
            Some(editions) => section.card { (editions_table(&form.address, editions, paging)) },
            None => {},
        }
    };
    let command = filtered("torneo --lista", &form.address);
    Page::new("Torneos", body).same_as([command.option("limite", paging.offset() + paging.size)])
}

/// What the address names is several tournaments.
pub fn choice(form: &Form, editions: &[EventEdition], paging: Paging) -> Page {
    let together = form.address.without(&[paging.field]).with("juntos", "si");
    let body = html! {
        (search(form))
        section.card {
            p.lead role="status" { (sentence(&which_tournament(editions, Front::Site))) }
            (editions_table(&form.address, editions, paging))
            p { (link(&together, "Contarlos como un solo torneo")) }
        }
    };
    Page::new("Torneos", body)
}

/// Only a game with a round is taken to be of a tournament, as a server names an event for every game.
pub(super) fn link_from_game(game: &Game) -> Markup {
    let has_round = game.tag("Round").is_some_and(|round| round != "-");
    html! {
        @if let Some(event) = game.tag("Event").filter(|_| has_round) {
            " · " (link(&Address::of("/torneo").with("evento", format!("={event}")), "Ver el torneo"))
        }
    }
}

fn search(form: &Form) -> Markup {
    let others = CONDITIONS.iter().copied().filter(|&name| name != "evento");
    html! {
        .card.narrow {
            form.inline action=(Address::of("/torneos")) role="search" {
                (form.hidden(&others.collect::<Vec<_>>()))
                (form.text("evento", "Buscar un torneo", "Linares"))
                button.button.main { "Buscar" }
            }
        }
        (filter(form, &["evento", "tablero"], &[]))
    }
}

fn editions_table(address: &Address, editions: &[EventEdition], paging: Paging) -> Markup {
    let columns = [("Evento", Left), ("Fechas", Left), ("Partidas", Right)];
    let row = |edition: &EventEdition| {
        let to = edition_address(address, edition);
        vec![
            html! { a.row-link href=(to) { (edition.name) span.unseen { ", " (dates(edition)) } } },
            cell(dates(edition)),
            cell(figure(edition.games)),
        ]
    };
    let rest = paging.skip(editions);
    html! {
        .editions { (table("Torneos", &columns, paging.shown(rest).iter().map(row))) }
        (paging.links(address, rest.len()))
    }
}

/// A condition on players or moves serves to find a tournament, and must not leave out its other games.
/// It may have hidden the event's other editions, so the years take its place.
fn edition_address(address: &Address, edition: &EventEdition) -> Address {
    let others = address.at("", &CONDITIONS).without(&["evento", "fichero"]);
    let year = |date: &Option<String>| Some(date.as_ref()?.split('-').next()?.to_owned());
    let years = year(&edition.first_date).zip(year(&edition.last_date));
    let years = years.filter(|_| !others.parameters().is_empty());
    let (first, last) = edition.period.clone().or(years).unwrap_or_default();
    let table = address.at("/torneo", &["fichero", "desempate", "vista"]);
    let table = table.with("evento", format!("={}", edition.name));
    table.with("desde", first).with("hasta", last)
}

/// `table` is `None` if a field is wrong.
pub fn crosstable(form: &Form, table: Option<&Crosstable>, paging: Paging) -> Page {
    let address = form.address.without(&[paging.field]);
    let Some(table) = table.filter(|it| !it.standings.is_empty()) else {
        let body =
            html! { (search(form)) @if table.is_some() { p.nothing { "Ninguna partida." } } };
        return Page::new("Torneo", body);
    };
    let by_rival = table.columns.are_rivals();
    let views = [
        (address.with("vista", "rivales"), "Por rivales", by_rival),
        (address.with("vista", "rondas"), "Por rondas", !by_rival),
    ];
    let games = address.at("/partidas", &CONDITIONS);
    let body = html! {
        p.faint { (summary(table)) }
        section.card {
            .heading {
                @if table.has_both_layouts { (tabs("Vistas", views)) }
                form.inline action=(Address::of("/torneo")) {
                    (form.hidden(&CONDITIONS)) (form.hidden(&["vista", "juntos"]))
                    (form.choice("desempate", "Desempate", &TIE_BREAKS))
                    button.button { "Ordenar" }
                }
            }
            (results_table(table, &games, paging))
            (paging.links(&address, paging.skip(&table.standings).len()))
            div { @for note in notes(table, Front::Site) { p.faint { (note) } } }
            .actions {
                a.button href=(games) { "Ver sus partidas" }
                (download(&address.with("salida", "csv"), "CSV"))
            }
        }
        (filter(form, &["tablero"], &OPTIONS))
    };
    let command = filtered("torneo", &address).options(&address, &OPTIONS);
    Page::new(title(table), body).same_as([command])
}

fn results_table(table: &Crosstable, games: &Address, paging: Paging) -> Markup {
    let players = paging.shown(paging.skip(&table.standings));
    let has_ratings = table.standings.iter().any(|it| it.rating.is_some());
    html! {
        .scroller tabindex="0" role="region" aria-label="Clasificación y resultados" {
            table.crosstable {
                thead { tr {
                    th.number scope="col" { "N.º" }
                    th.name scope="col" { "Jugador" }
                    th.number scope="col" { "Puntos" }
                    @for (short, long) in table.tie_breaks.iter().map(|&it| tie_break_names(it)) {
                        th.number scope="col" { abbr title=(long) { (short) } }
                    }
                    @for heading in headings(&table.columns) { th.result scope="col" { (heading) } }
                    @if has_ratings { th.number scope="col" { "Elo" } }
                } }
                tbody { @for (player, index) in players.iter().zip(paging.offset()..) { tr {
                    td.number { (row_number(table, index)) }
                    th.name scope="row" { (link(&games.with("jugador", &player.name), &player.name)) }
                    @for figure in figures(table, player) { td.number { (figure) } }
                    (result_cells(table, player, index))
                    @if has_ratings { td.number { @if let Some(rating) = player.rating { (rating) } } }
                } } }
            }
        }
    }
}

fn result_cells(table: &Crosstable, player: &Entrant, index: usize) -> Markup {
    html! {
        @for (column, encounters) in table.columns.cells(player).iter().enumerate() {
            td.result.own[table.columns.are_rivals() && column == index] {
                @for encounter in encounters {
                    @let game = Address::of("/partida").with("numero", encounter.number);
                    @let is_black = encounter.color == Some("negras");
                    a.won[encounter.points == 1.0] title=(described(player, encounter))
                        href=(game.with("girar", if is_black { "si" } else { "" })) {
                        (result(&table.columns, encounter))
                    }
                }
            }
        }
    }
}

fn described(player: &Entrant, encounter: &Encounter) -> String {
    let mut parts = vec![player.name.clone()];
    parts.extend(encounter.round.map(|round| format!("ronda {round}")));
    parts.extend(encounter.color.map(|color| format!("con {color}")));
    parts.extend(
        encounter
            .rival_name
            .iter()
            .map(|rival| format!("contra {rival}")),
    );
    parts.extend(match encounter.kind {
        PairingKind::Played => None,
        PairingKind::Unfinished => Some("sin resultado".to_owned()),
        PairingKind::Forfeit => Some("incomparecencia".to_owned()),
        PairingKind::Bye => Some("descanso".to_owned()),
    });
    parts.join(" · ")
}
