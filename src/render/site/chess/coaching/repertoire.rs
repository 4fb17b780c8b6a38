//! Repertorio: where a player's games leave it, or what an opponent plays against it.

use std::str::FromStr;

use maud::{Markup, html};

use crate::answers::chess::{ComparedMove, Comparison, GameMoment, NumberedGame};
use crate::filter_options::CONDITIONS;
use crate::render::Align::{Left, Right};
use crate::render::chess::{
    planned_answer, played_after, points, repertoire_heading, spelled_move, spelled_options,
};
use crate::render::site::chess::figures::count_link;
use crate::render::site::chess::filter::{field, filter, filtered};
use crate::render::site::chess::games::games_at;
use crate::render::site::parts::{cell, download, figure, link, table, tiles};
use crate::render::site::{Address, Attachment, Form, Page, Paging};
use crate::text::{counted, quoted};

/// The parameter with the repertoire's text or file.
pub const REPERTOIRE: &str = "repertorio";
/// The parameter with the figure whose games are listed.
pub const LISTED: &str = "ver";
const OWN_FIELDS: [&str; 3] = ["color", "jugador", "contra"];
const COLORS: [(&str, &str); 2] = [("blancas", "Blancas"), ("negras", "Negras")];
const EXAMPLE: &str = "1. e4 e5 (1... c5 2. Cc3) (1... e6 2. d4) 2. Cf3 Cc6 3. Ac4";

/// One of the page's figures.
#[derive(Clone, Copy)]
pub enum Part {
    All,
    LeftByPlayer,
    LeftByRival,
    NeverLeft,
    /// A row of the table, from 1.
    Row(usize),
}

const NAMED_PARTS: [(Part, &str); 4] = [
    (Part::All, "todas"),
    (Part::LeftByPlayer, "propias"),
    (Part::LeftByRival, "del-rival"),
    (Part::NeverLeft, "sin-salir"),
];

impl Part {
    pub fn games(self, comparison: &Comparison) -> &[GameMoment] {
        match self {
            Part::All => &comparison.games,
            Part::LeftByPlayer => &comparison.left_by_player,
            Part::LeftByRival => &comparison.left_by_rival,
            Part::NeverLeft => &comparison.never_left,
            Part::Row(_) => self.played(comparison).map_or(&[], |played| &played.games),
        }
    }

    fn played(self, comparison: &Comparison) -> Option<&ComparedMove> {
        match self {
            Part::Row(row) => comparison.moves().get(row.checked_sub(1)?),
            _ => None,
        }
    }

    fn label(self, comparison: &Comparison) -> &'static str {
        match self {
            Part::All | Part::Row(_) => "Partidas",
            Part::LeftByPlayer if comparison.is_about_rival() => "Sale su oponente",
            Part::LeftByPlayer => "Sale el jugador",
            Part::LeftByRival => "Sale el rival",
            Part::NeverLeft => "No sale nadie",
        }
    }
}

impl FromStr for Part {
    type Err = String;

    fn from_str(text: &str) -> Result<Part, String> {
        let named = NAMED_PARTS.iter().find(|it| it.1 == text).map(|it| it.0);
        let part = named.or_else(|| text.parse().ok().map(Part::Row));
        part.ok_or_else(|| {
            format!(
                "{} no es ninguna de las cifras de esta página",
                quoted(text)
            )
        })
    }
}

/// The games of one figure, from a page's first on.
pub struct ListedGames {
    pub part: Part,
    pub games: Vec<NumberedGame>,
}

pub fn repertoire(
    form: &Form,
    comparison: Option<&Comparison>,
    listed: Option<&ListedGames>,
    paging: Paging,
) -> Page {
    let address = form.address.without(&[LISTED, paging.field]);
    let Some(comparison) = comparison else {
        let body = html! {
            section.card.narrow {
                p { "Compare un repertorio con las partidas de un jugador, para ver dónde se sale de él. Si solo escribe un rival, verá qué juega ese rival contra el repertorio." }
                (fields(form))
            }
            (filter(form, &OWN_FIELDS, &[REPERTOIRE]))
        };
        return Page::new("Repertorio", body);
    };
    let totals = NAMED_PARTS.map(|(part, name)| {
        let count = part.games(comparison).len() as u64;
        (
            part.label(comparison),
            count_link(count, &address.with(LISTED, name)),
        )
    });
    let body = html! {
        (tiles(&totals))
        details.card.filter #datos {
            summary { "Repertorio, color y jugador" span.faint { " · " (figure(counted(comparison.positions, "posición", "posiciones"))) } }
            (fields(form))
        }
        (filter(form, &OWN_FIELDS, &[REPERTOIRE]))
        section.card {
            @match listed {
                Some(listed) => (games(comparison, listed, &form.address, paging)),
                None => (moves(comparison, &address, paging)),
            }
        }
    };
    let file = address
        .attachment(REPERTOIRE)
        .and_then(Attachment::file_name);
    let command = filtered("repertorio", &address).argument(file.unwrap_or("repertorio.pgn"));
    Page::new(repertoire_heading(comparison), body).same_as([command])
}

fn fields(form: &Form) -> Markup {
    let mut others = CONDITIONS.clone();
    others.retain(|name| !OWN_FIELDS.contains(name));
    let fields = html! {
        (form.hidden(&others))
        (form.lines(REPERTOIRE, "Repertorio en PGN, con variantes o con cada línea en su renglón", EXAMPLE))
        .fields {
            (form.choice("color", "Color del repertorio", &COLORS))
            (field(form, "jugador"))
            (field(form, "contra"))
        }
        .actions { button.button.main #comparar { "Comparar" } }
    };
    form.posted("/repertorio", "", fields)
}

fn moves(comparison: &Comparison, address: &Address, paging: Paging) -> Markup {
    let (letters, is_about_rival) = (comparison.letters, comparison.is_about_rival());
    let (title, plan) = match is_about_rival {
        true => ("Sus jugadas, las más frecuentes primero", "Respuesta"),
        false => ("Las salidas, las más frecuentes primero", "Previsto"),
    };
    let columns = [
        ("Jugada", Left),
        ("Partidas", Right),
        ("Puntos", Right),
        (plan, Left),
    ];
    let board = address.at("/explorador", &CONDITIONS).without(&["tablero"]);
    let board = board.with("girar", comparison.color.fold_wb("", "si"));
    let row = |(played, row): (&ComparedMove, usize)| {
        vec![
            html! {
                strong.whole { (spelled_move(played, letters)) }
                @if !is_about_rival { " " span.whole.badge[played.is_own].faint[!played.is_own] { @if played.is_own { "propia" } @else { "del rival" } } }
                br;
                small { (link(&board.with("jugadas", letters.spell(&played.line)), played_after(played, letters))) }
            },
            count_link(played.record.games, &address.with(LISTED, row)),
            cell(points(&played.record)),
            cell(if is_about_rival {
                planned_answer(played, letters)
            } else {
                spelled_options(played, letters)
            }),
        ]
    };
    let rest = paging.skip(comparison.moves());
    html! {
        .heading {
            h2 { (title) }
            .actions {
                (download(&address.with("salida", "csv"), "CSV"))
                @if address.attachment(REPERTOIRE).and_then(Attachment::file_name).is_none() {
                    (download(&address.with("salida", "pgn"), "repertorio.pgn"))
                }
            }
        }
        .exits { (table(title, &columns, paging.shown(rest).iter().zip(paging.offset() + 1..).map(row))) }
        (paging.links(address, rest.len()))
        small.faint { "Bajo cada jugada están las que llevan a su posición. Los puntos son los del bando del repertorio." }
    }
}

fn games(
    comparison: &Comparison,
    listed: &ListedGames,
    address: &Address,
    paging: Paging,
) -> Markup {
    let all = listed.part.games(comparison);
    let name = match listed.part.played(comparison) {
        Some(played) => format!("Con {}", spelled_move(played, comparison.letters)),
        None => listed.part.label(comparison).to_owned(),
    };
    let plies = paging.skip(all).iter().map(|game| game.plies);
    html! {
        .heading {
            h2 aria-live="polite" { (figure(counted(all.len(), "partida", "partidas"))) }
            (link(&address.without(&[LISTED, paging.field]), "Volver a las jugadas"))
        }
        @if !matches!(listed.part, Part::All) { p.faint { (name) "." } }
        (games_at(paging.shown(&listed.games).iter().zip(plies)))
        (paging.links(address, listed.games.len()))
    }
}
