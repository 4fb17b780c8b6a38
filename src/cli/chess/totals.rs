//! The commands about the collection as a whole.

use anyhow::Result;
use serde_json::{Value, json};

use super::players::{best_of, find};
use crate::chess::{Outcome, Piece, Results};
use crate::cli::app::App;
use crate::render::Text;
use crate::render::chess::histogram;
use crate::store::Access;

pub const RESULT_KEYS: [&str; 5] = [
    "partidas",
    "ganan_blancas",
    "tablas",
    "ganan_negras",
    "sin_resultado",
];

pub fn results_json(results: &Results) -> Value {
    let counts = [
        Outcome::WhiteWins,
        Outcome::Draw,
        Outcome::BlackWins,
        Outcome::Unfinished,
    ]
    .map(|outcome| results.of(outcome));
    RESULT_KEYS
        .into_iter()
        .zip([results.games()].into_iter().chain(counts))
        .collect()
}

/// The keys of several objects, in order.
pub fn joined<const N: usize>(objects: [Value; N]) -> Value {
    objects
        .into_iter()
        .filter_map(|object| {
            if let Value::Object(fields) = object {
                Some(fields)
            } else {
                None
            }
        })
        .flatten()
        .collect()
}

fn shortest_line(turns: u64) -> String {
    format!("Turnos de la partida más corta: {turns}")
}

fn plies_line(plies: u64) -> String {
    format!("Jugadas en total: {plies}")
}

pub fn shortest(app: &mut App) -> Result<()> {
    let turns = app.read()?.fewest_turns()?;
    app.out
        .answer(&json!({"turnos": turns}), shortest_line(turns))
}

pub fn plies(app: &mut App) -> Result<()> {
    let plies = app.read()?.ply_count()?;
    app.out
        .answer(&json!({"jugadas": plies}), plies_line(plies))
}

pub fn ending_with(app: &mut App, piece: Piece) -> Result<()> {
    let games = app.read()?.games_ending_with(piece)?;
    app.out.answer(
        &json!({"partidas": games}),
        format!("Partidas que terminan con {}: {games}", piece.name()),
    )
}

/// `exclude` is the new setting, if there is one.
pub fn duplicates(app: &mut App, exclude: Option<bool>) -> Result<()> {
    let store = app.open(if exclude.is_some() {
        Access::Write
    } else {
        Access::Read
    })?;
    exclude.map_or(Ok(()), |exclude| store.exclude_duplicates(exclude))?;
    let (count, are_excluded) = (store.duplicate_count()?, store.excludes_duplicates()?);
    store.finish()?;
    let state = if are_excluded {
        "No se cuentan; --incluir las devuelve."
    } else {
        "Se cuentan; --excluir las deja fuera."
    };
    app.out.answer(
        &json!({"duplicadas": count, "excluidas": are_excluded}),
        format!("Partidas duplicadas: {count}. {state}"),
    )
}

pub fn summary(app: &mut App, typed: Option<&str>) -> Result<()> {
    let store = app.read()?;
    let (results, order, (best, best_line)) = (store.results()?, store.order()?, best_of(&store)?);
    let (players, plies, distinct, turns) = (
        store.player_count()?,
        store.ply_count()?,
        store.board_count()?,
        store.fewest_turns()?,
    );
    let asked = typed.map(|typed| find(&store, typed)).transpose()?;

    let mut text = Text::default();
    let [unfinished, white, black, draws] = Outcome::ALL.map(|outcome| results.of(outcome));
    text.line(format!(
        "Partidas: {} (ganan blancas {white}, tablas {draws}, ganan negras {black}, sin resultado {unfinished})",
        results.games()
    ));
    text.line(format!("Jugadores: {players}"))
        .line(plies_line(plies));
    text.line(format!(
        "Tableros: {} ({distinct} distintos)",
        order.boards()
    ))
    .line(shortest_line(turns));
    text.line(format!("Puntuación mediana: {}", order.median()));
    if let Some(player) = &asked {
        text.line(format!(
            "Partidas ganadas por {}: {}",
            player.name, player.wins
        ));
    }
    text.line(best_line);
    if order.boards() > 0 {
        text.end().append(histogram(&order));
    }

    let wins =
        |player: crate::chess::Player| json!({"jugador": player.name, "victorias": player.wins});
    let bins: Value = order
        .groups()
        .map(|group| json!({"puntuacion": group.score, "tableros": group.boards}))
        .collect();
    let rest = json!({
        "jugadores": players,
        "jugadas": plies,
        "tableros": order.boards(),
        "tableros_distintos": distinct,
        "partida_mas_corta": turns,
        "mediana": order.median(),
        "mejor_jugador": best.map(wins),
        "ganadas": asked.map(wins),
        "histograma": bins,
    });
    app.out
        .answer(&joined([results_json(&results), rest]), text)
}
