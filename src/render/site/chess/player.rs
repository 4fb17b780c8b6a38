//! One player's record, rating, openings and worst moves, each linked to its games.

use maud::{Markup, html};

use super::board::result_bar;
use super::filter::{filter, filtered};
use super::rankings::name_form;
use crate::answers::chess::{
    Group, Grouping, Groups, Mistake, Mistakes, Profile, RatingHistory, Record,
};
use crate::chess::{EcoRange, NOBODY};
use crate::filter_options::CONDITIONS;
use crate::render::Align::{Left, Right};
use crate::render::chess::{evaluation, rating_svg};
use crate::render::site::parts::{cell, download, figure, link, picture, table, tabs, tiles};
use crate::render::site::{Address, Form, Page, Paging};

/// How many exercises a worksheet has: ten pages of them.
pub const EXERCISES: usize = 60;

const GROUPINGS: [(Grouping, &str, &str); 4] = [
    (Grouping::Opening, "apertura", "Aperturas"),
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
    let filter = filter(form, &["jugador", "tablero"], &["nombre", "por"]);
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
    let games = address
        .at("/partidas", &CONDITIONS)
        .and("jugador", &profile.name);
    let body = html! {
        (record(profile, &games))
        (similar(address, profile))
        (filter)
        .pair {
            (by_color(profile, &games))
            @if let Some(plot) = rating_svg(&page.ratings) {
                section.card {
                    .heading { h2 { "Elo" } (link(&games.with("orden", "fecha"), "Sus partidas, por fecha")) }
                    (picture("Evolución del Elo", &plot))
                }
            }
            (groups(address, page, &games))
            (mistakes(address, page))
        }
    };
    let about = filtered("jugador", address).argument(&profile.name);
    let grouped = about
        .clone()
        .option("por", address.get("por").unwrap_or("apertura"));
    let worst = filtered("errores", &games).paged(page.mistakes_paging);
    Page::new(&profile.name, body).same_as([about, grouped, worst])
}

fn record(profile: &Profile, games: &Address) -> Markup {
    let record = profile.record;
    // The filter may be why there are none, and a link would lift its condition.
    let counted = |count, result| match count {
        0 => cell(0),
        _ => link(&games.with("resultado", result), figure(count)),
    };
    let mut figures = vec![
        ("Partidas", link(games, figure(record.games))),
        ("Victorias", counted(record.wins, "gana")),
        ("Tablas", counted(record.draws, "tablas")),
        ("Derrotas", counted(record.losses, "pierde")),
    ];
    figures.extend(
        profile
            .latest_rating
            .map(|rating| ("Último Elo", cell(rating))),
    );
    figures.extend(
        profile
            .best_rating
            .map(|rating| ("Elo máximo", cell(rating))),
    );
    tiles(&figures)
}

fn similar(address: &Address, profile: &Profile) -> Markup {
    html! {
        @if !profile.aliases.is_empty() { p.faint { "También figura como " (profile.aliases.join("; ")) "." } }
        @if !profile.similar_names.is_empty() {
            p.faint.actions {
                "Nombres parecidos:"
                @for name in &profile.similar_names { (link(&address.with("nombre", name), name)) }
            }
        }
    }
}

fn records(heading: &str, rows: impl Iterator<Item = (Markup, Record)>) -> Markup {
    let columns = [
        (heading, Left),
        ("Partidas", Right),
        ("Gana, tablas y pierde (%)", Left),
    ];
    let rows = rows.map(|(name, record)| {
        let bar = result_bar([
            (record.wins, "gana"),
            (record.draws, "tablas"),
            (record.losses, "pierde"),
        ]);
        vec![name, cell(figure(record.games)), bar]
    });
    table(heading, &columns, rows)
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
        rows.push((name, career.record));
        for opening in &career.openings {
            let moves = profile.letters.spell(&opening.moves);
            rows.push((link(&games.with("jugadas", &moves), &moves), opening.record));
        }
    }
    html! {
        section.card {
            h2 { "Por color" }
            (records("Primeras jugadas", rows.into_iter()))
            small.faint { "Los enlaces incluyen las partidas que llegan a lo mismo en otro orden." }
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
        .map(|it| (group_link(groups, it, games), it.record));
    html! {
        section.card {
            h2.unseen { "Por grupos" }
            (tabs("Grupos", views))
            (records("Grupo", rows))
            (paging.links(address, rest.len()))
        }
    }
}

fn group_link(groups: &Groups, group: &Group, games: &Address) -> Markup {
    let name = match group.is_moves {
        true => groups.letters.spell(&group.name),
        false => group.name.clone(),
    };
    let address = match groups.grouping {
        _ if name == NOBODY => return cell("Sin ese dato"),
        Grouping::Speed => games.with("ritmo", &name),
        Grouping::Month => games.with("desde", &name).with("hasta", &name),
        Grouping::Rival => games.with("contra", &name),
        Grouping::Opening if group.is_moves => games.with("jugadas", &name),
        Grouping::Opening if name.parse::<EcoRange>().is_ok() => games.with("eco", &name),
        Grouping::Opening => games.with("apertura", format!("={name}")),
    };
    link(&address, name)
}

fn mistakes(address: &Address, page: &PlayerPage) -> Markup {
    let (mistakes, paging) = (&page.mistakes, page.mistakes_paging);
    let columns = [
        ("Jugada", Left),
        ("Antes", Right),
        ("Después", Right),
        ("Mejor", Left),
        ("Rival", Left),
    ];
    let row = |it: &Mistake| {
        let game = Address::of("/partida")
            .with("numero", it.game)
            .with("jugada", it.ply);
        let game = game.with("girar", it.number.mover.fold_wb("", "si"));
        let [before, after] = it
            .evaluations
            .map(|both| both.map(evaluation))
            .unwrap_or_default();
        let better = it.better.first().map(|san| mistakes.letters.spell(san));
        vec![
            html! { a.row-link.whole href=(game) { (it.number) " " (mistakes.letters.spell(&it.san)) } },
            cell(before),
            cell(after),
            cell(better.unwrap_or_default()),
            cell(&it.rival),
        ]
    };
    html! {
        section.card {
            .heading {
                h2 { "Peores jugadas" }
                @if mistakes.total > 0 { (download(&address.with("salida", "pdf"), "Ejercicios en PDF")) }
            }
            @if mistakes.total == 0 {
                p.nothing { "Ninguna. Salen de las partidas que traen evaluaciones, como las analizadas en Lichess." }
            } @else {
                (table("Peores jugadas", &columns, paging.shown(&mistakes.moves).iter().map(row)))
                (paging.links(address, mistakes.moves.len()))
            }
            small.faint {
                "Hay evaluaciones en " (figure(mistakes.evaluated)) " de sus partidas."
                @if mistakes.unreadable > 0 { " Evaluaciones que no se pueden leer: " (mistakes.unreadable) "." }
            }
        }
    }
}
