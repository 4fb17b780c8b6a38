//! Jugadores: who wins most, and who never loses.

use maud::{Markup, html};

use super::figures::{by_result, count_link, games_of, in_group};
use super::filter::{filter, filtered};
use crate::answers::chess::{BestPlayer, Undefeated, WinRate};
use crate::filter_options::CONDITIONS;
use crate::render::Align::{Left, Right};
use crate::render::site::parts::{cell, download, figure, link, table, tabs};
use crate::render::site::{Address, Form, Page, Paging};
use crate::text::counted;

/// With a lower minimum, the top of the ranking is all players of one lucky game.
pub const USUAL_FEWEST_GAMES: usize = 5;
const FEWEST: &str = "min-partidas";
const TIES_NAMED: usize = 5;

pub struct Rankings {
    pub best: BestPlayer,
    pub ranking: Ranking,
}

/// Each list starts at its first row, whatever the page.
pub enum Ranking {
    WinRates(Vec<WinRate>),
    Undefeated(Vec<Undefeated>),
}

pub(super) fn name_form(form: &Form) -> Markup {
    html! {
        form.inline action=(Address::of("/jugador")) role="search" {
            (form.text("nombre", "Buscar un jugador", "Carlsen, Magnus"))
            button.button.main { "Ver" }
        }
    }
}

pub fn rankings(
    form: &Form,
    rankings: Option<&Rankings>,
    is_undefeated: bool,
    paging: Paging,
) -> Page {
    let address = form.address.without(&[paging.field]);
    let views = [
        (
            address.without(&["vista"]),
            "Media de victorias",
            !is_undefeated,
        ),
        (address.with("vista", "invictos"), "Invictos", is_undefeated),
    ];
    let usual = USUAL_FEWEST_GAMES.to_string();
    let body = html! {
        .pair {
            .card {
                (name_form(form))
                p.actions {
                    (link(&Address::of("/informe"), "Informe de un jugador")) "·"
                    (link(&Address::of("/repertorio"), "Comparar un repertorio"))
                }
            }
            @if let Some(rankings) = rankings { (best(&address, &rankings.best)) }
        }
        (filter(form, &[], &["vista", FEWEST]))
        section.card {
            .heading {
                (tabs("Clasificaciones", views))
                form.inline action=(Address::of("/jugadores")) {
                    (form.hidden(&CONDITIONS)) (form.hidden(&["vista"]))
                    (form.text_with(FEWEST, "Mínimo de partidas", "", Some(&usual)))
                    button.button { "Aplicar" }
                }
            }
            @if let Some(rankings) = rankings {
                (ranking(&address, &rankings.ranking, paging))
                @if address.get(FEWEST).is_none() {
                    p.faint { "Solo figura quien tiene " (usual) " partidas o más. " (link(&address.with(FEWEST, 1), "Ver a todos")) }
                }
                .actions { (download(&address.with("salida", "csv"), "CSV")) }
            }
        }
    };
    let listing = filtered(
        if is_undefeated {
            "invictos"
        } else {
            "media-victorias"
        },
        &address,
    );
    let listing = listing.option(FEWEST, address.get(FEWEST).unwrap_or(&usual));
    let listing = listing.option("limite", paging.offset() + paging.size);
    Page::new("Jugadores", body).same_as([filtered("mejor-jugador", &address), listing])
}

/// A link to the same games, seen from one player.
fn player_link(address: &Address, name: &str) -> Markup {
    let player = address.at("/jugador", &CONDITIONS).without(&["jugador"]);
    link(&player.with("nombre", name), name)
}

/// The games that a ranking counts for a player, and those of them that the player won.
fn games_and_wins(address: &Address, name: &str) -> [Address; 2] {
    let games = games_of(address);
    // With a player in the filter, the ranking is of everyone in that player's games.
    if address.get("jugador").is_some() {
        return ["juega", "gana"].map(|kind| in_group(&games, kind, name));
    }
    let games = games.with("jugador", name);
    let [wins, ..] = by_result(&games);
    [games, wins]
}

fn best(address: &Address, best: &BestPlayer) -> Markup {
    html! {
        section.card.tight {
            h2.minor { "Mejor jugador" }
            @if let Some(name) = &best.name {
                p.lead {
                    @let [_, wins] = games_and_wins(address, name);
                    (player_link(address, name)) ", con "
                    (link(&wins, figure(counted(best.wins, "victoria", "victorias"))))
                }
                @if !best.tied_with.is_empty() {
                    p.faint {
                        "Empata con " (counted(best.tied_with.len(), "jugador", "jugadores")) ":"
                        @for name in best.tied_with.iter().take(TIES_NAMED) { " " (player_link(address, name)) }
                        @if best.tied_with.len() > TIES_NAMED { "…" }
                    }
                }
            } @else {
                p.lead { "Nadie ha ganado ninguna partida." }
            }
        }
    }
}

fn ranking(address: &Address, ranking: &Ranking, paging: Paging) -> Markup {
    let mut columns = vec![("N.º", Right), ("Jugador", Left), ("Partidas", Right)];
    let named = |name: &str, count: u64| {
        let [games, _] = games_and_wins(address, name);
        vec![player_link(address, name), count_link(count, &games)]
    };
    let rows: Vec<Vec<Markup>> = match ranking {
        Ranking::Undefeated(players) => {
            let players = paging.skip(players).iter();
            players.map(|it| named(&it.name, it.games)).collect()
        }
        Ranking::WinRates(players) => {
            columns.extend([("Victorias", Right), ("Media", Right)]);
            let row = |it: &WinRate| {
                let rate = format!("{:.1} %", 100.0 * it.rate);
                let [_, wins] = games_and_wins(address, &it.name);
                [
                    named(&it.name, it.games),
                    vec![count_link(it.wins, &wins), cell(rate)],
                ]
                .concat()
            };
            paging.skip(players).iter().map(row).collect()
        }
    };
    let placed = paging.shown(&rows).iter().zip(paging.offset() + 1..);
    let placed = placed.map(|(row, place)| [&[cell(place)], &row[..]].concat());
    html! {
        .ranking { (table("Clasificación", &columns, placed)) }
        (paging.links(address, rows.len()))
    }
}
