//! What a player's page and their report both show. `games` is always the list of all those counted.

use maud::{Markup, html};

use super::board::result_bar;
use super::figures::{by_result, count_link, in_group};
use crate::answers::chess::{Group, Grouping, Groups, Mistake, Profile, RatingHistory, Record};
use crate::chess::{Letters, MoveNumber};
use crate::filter_options::CONDITIONS;
use crate::render::Align::{Left, Right};
use crate::render::chess::{evaluation, group_name, rating_svgs_for_screens};
use crate::render::site::Address;
use crate::render::site::parts::{cell, download, link, picture, table};

pub struct RecordRow {
    pub name: Markup,
    pub record: Record,
    pub games: Address,
}

pub fn record_tiles(profile: &Profile, games: &Address) -> Vec<(&'static str, Markup)> {
    let record = profile.record;
    let [wins, draws, losses] = by_result(games);
    let mut tiles = vec![
        ("Partidas", count_link(record.games, games)),
        ("Victorias", count_link(record.wins, &wins)),
        ("Tablas", count_link(record.draws, &draws)),
        ("Derrotas", count_link(record.losses, &losses)),
    ];
    tiles.extend(
        profile
            .latest_rating
            .map(|rating| ("Último Elo", cell(rating))),
    );
    tiles.extend(
        profile
            .best_rating
            .map(|rating| ("Elo máximo", cell(rating))),
    );
    tiles
}

pub fn records(heading: &str, rows: impl Iterator<Item = RecordRow>) -> Markup {
    let columns = [
        (heading, Left),
        ("Partidas", Right),
        ("Gana, tablas y pierde (%)", Left),
    ];
    let rows = rows.map(
        |RecordRow {
             name,
             record,
             games,
         }| {
            let shares = [
                (record.wins, "gana"),
                (record.draws, "tablas"),
                (record.losses, "pierde"),
            ];
            vec![
                name,
                count_link(record.games, &games),
                result_bar(shares, Some(by_result(&games))),
            ]
        },
    );
    html! { .records { (table(heading, &columns, rows)) } }
}

pub fn group_row(groups: &Groups, group: &Group, games: &Address) -> RecordRow {
    let kind = match groups.grouping {
        Grouping::Speed => "ritmo",
        Grouping::Opening => "apertura",
        Grouping::Family => "familia",
        Grouping::Month => "mes",
        Grouping::Rival => "rival",
    };
    let games = in_group(games, kind, &group.name);
    RecordRow {
        name: link(&games, group_name(groups, group)),
        record: group.record,
        games,
    }
}

/// A drawing's labels shrink with it, so a narrow card gets a plot that was drawn for it.
pub fn rating_card(ratings: &RatingHistory, games: &Address) -> Markup {
    let player = games
        .at("/jugador", &CONDITIONS)
        .with("nombre", &ratings.name);
    html! {
        @if let Some([narrow, wide]) = rating_svgs_for_screens(ratings) {
            section.card.plots {
                .heading { h2 { "Elo" } (link(&games.with("orden", "fecha"), "Sus partidas, por fecha")) }
                .if-narrow { (picture("Evolución del Elo", &narrow)) }
                .if-wide { (picture("Evolución del Elo", &wide)) }
                .actions { (download(&player.with("salida", "svg"), "Elo en SVG")) }
            }
        }
    }
}

/// Each opens its game at the board that the player had before them.
pub fn mistakes_table(mistakes: &[Mistake], letters: Letters) -> Markup {
    mistakes_beside(mistakes, letters, "Rival", |it| cell(&it.rival))
}

/// The last column says whose game each one is from.
pub fn mistakes_beside(
    mistakes: &[Mistake],
    letters: Letters,
    heading: &str,
    players: impl Fn(&Mistake) -> Markup,
) -> Markup {
    let columns = [
        ("Jugada", Left),
        ("Antes", Right),
        ("Después", Right),
        ("Mejor", Left),
        (heading, Left),
    ];
    let row = |it: &Mistake| {
        let game = before_move(it.game, it.ply, it.number);
        let [before, after] = it
            .evaluations
            .map(|both| both.map(evaluation))
            .unwrap_or_default();
        let better = it.better.first().map(|san| letters.spell(san));
        vec![
            html! { a.row-link.whole href=(game) { (it.number) " " (letters.spell(&it.san)) } },
            cell(before),
            cell(after),
            cell(better.unwrap_or_default()),
            players(it),
        ]
    };
    html! { .worst { (table("Peores jugadas", &columns, mistakes.iter().map(row))) } }
}

/// A game just before a move, seen from the side that made it.
pub fn before_move(game: u64, ply: usize, number: MoveNumber) -> Address {
    let game = Address::of("/partida").with("numero", game);
    let side = number.mover.fold_wb("", "si");
    game.with("jugada", ply - 1).with("girar", side)
}
