//! Spellings that are one player, and games that are one game.

use maud::{Markup, html};

use super::views;
use crate::answers::chess::{AliasGroup, AliasList, Duplicates, Repeat};
use crate::render::Align::{Left, Right};
use crate::render::site::parts::{cell, download, figure, file_name, link, table};
use crate::render::site::{Address, Command, Form, Page, Paging};
use crate::text::counted;

fn player_link(name: &str) -> Markup {
    link(&Address::of("/jugador").with("nombre", name), name)
}

pub fn aliases(form: &Form, stored: &AliasList, suggested: &AliasList, paging: Paging) -> Page {
    let suggested = paging.skip(&suggested.groups);
    let typing = html! {
        h2 { "Unir dos nombres" }
        .inline {
            (form.text("jugador", "Nombre que queda", "García, Ana"))
            (form.text("alias", "Su otro nombre", "anita64"))
            button.button.main { "Son el mismo jugador" }
        }
    };
    let mut columns = vec![("Jugador", Left), ("También figura como", Left)];
    if form.can_change {
        columns.push(("Quitar", Right));
    }
    let pairs = stored
        .groups
        .iter()
        .flat_map(|group| group.aliases.iter().map(move |alias| (group, alias)));
    let rows = pairs.map(|(group, alias)| {
        let action = Address::of("/quitar-alias").with("alias", alias);
        vec![
            player_link(&group.player),
            cell(alias),
            form.change_button(&action, "Quitar", &format!("el alias {alias}")),
        ]
    });
    let body = html! {
        (views("/alias"))
        p { "Un jugador puede figurar con varios nombres. Al unirlos, sus partidas cuentan juntas en todas las páginas." }
        (form.change(&Address::of("/poner-alias"), "card", typing))
        @if !stored.groups.is_empty() { section.card { h2 { "Nombres unidos" } (table("Alias", &columns, rows)) } }
        section.card {
            h2 { "Pueden ser el mismo jugador" }
            @if suggested.is_empty() { p.nothing { "Ningún nombre parece otra grafía de un jugador." } }
            ul.plain.offers { @for group in paging.shown(suggested) { li { (suggestion(form, group)) } } }
            (paging.links(&Address::of("/alias"), suggested.len()))
        }
    };
    Page::new("Alias de jugadores", body).same_as([
        Command::new("ajedrez alias"),
        Command::new("ajedrez alias --sugerir"),
    ])
}

/// Each name can be unticked, since one of several may be someone else.
fn suggestion(form: &Form, group: &AliasGroup) -> Markup {
    if !form.can_change {
        return html! { (player_link(&group.player)) ": " (group.aliases.join("; ")) };
    }
    let fields = html! {
        strong { (player_link(&group.player)) }
        @for alias in &group.aliases {
            .field { label.switch { input type="checkbox" name="alias" value=(alias) checked; (alias) } }
        }
        button.button { "Unir" span.unseen { " con " (group.player) } }
    };
    form.change(
        &Address::of("/poner-alias").with("jugador", &group.player),
        "actions",
        fields,
    )
}

pub fn duplicate_games(
    form: &Form,
    duplicates: &Duplicates,
    repeats: &[Repeat],
    paging: Paging,
) -> Page {
    let action = Address::of("/contar-duplicadas");
    let (state, action, label) = match duplicates.are_excluded {
        true => (
            "Cada partida cuenta una sola vez.",
            action.with("incluir", "si"),
            "Contar todas las copias",
        ),
        false => (
            "Cuentan todas las copias.",
            action,
            "Contar cada partida una sola vez",
        ),
    };
    let game = |number: u64| link(&Address::of("/partida").with("numero", number), number);
    let columns = [
        ("Copia", Right),
        ("Original", Right),
        ("Jugadores", Left),
        ("Fichero", Left),
        ("Línea", Right),
    ];
    let row = |it: &Repeat| {
        let players = format!("{} – {}", it.white, it.black);
        vec![
            game(it.number),
            game(it.original),
            cell(players),
            file_name(&it.file),
            cell(it.line),
        ]
    };
    let body = html! {
        (views("/duplicadas"))
        section.card {
            .heading {
                p { "Hay " (figure(counted(duplicates.games, "partida que repite otra", "partidas que repiten otra"))) ". " (state) }
                (form.change_button(&action, label, ""))
            }
            @if duplicates.games > 0 {
                (table("Partidas repetidas", &columns, paging.shown(repeats).iter().map(row)))
                (paging.links(&form.address, repeats.len()))
                .actions { (download(&Address::of("/duplicadas").with("salida", "csv"), "Todas, en CSV")) }
            }
        }
    };
    Page::new("Partidas duplicadas", body)
        .same_as([Command::new("ajedrez duplicadas --lista").paged(paging)])
}
