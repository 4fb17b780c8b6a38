//! `tool ajedrez explorar`.

use anyhow::Result;
use serde_json::json;
use shakmaty::Color;

use super::Drawing;
use super::players::PlayedGames;
use super::totals::{RESULT_KEYS, joined, results_json};
use crate::chess::{Board, Continuation, Outcome, Situation, Visit, continuations};
use crate::cli::app::App;
use crate::render::Align::{Left, Right};
use crate::render::Text;
use crate::store::Store;
use crate::text::{counted, listed};

pub fn side_name(color: Color) -> &'static str {
    color.fold_wb("blancas", "negras")
}

/// The visits to a board, with its side to move and in someone's games, as far as those are given.
pub fn matching_visits(
    store: &Store,
    situation: Situation,
    played: Option<&PlayedGames>,
) -> Result<Vec<Visit>> {
    let mut visits = store.visits(situation.board)?;
    // The same board with the other side to move is another position.
    visits.retain(|visit| situation.turn.is_none_or(|turn| turn == visit.mover()));
    visits.retain(|visit| played.is_none_or(|played| played.has(visit.game())));
    Ok(visits)
}

pub fn run(
    app: &mut App,
    situation: Option<Situation>,
    players: &[String],
    drawing: &Drawing,
) -> Result<()> {
    let situation = situation.unwrap_or(Situation {
        board: Board::INITIAL,
        turn: Some(Color::White),
    });
    let store = app.read()?;
    let played = PlayedGames::of(&store, players)?;
    let visits = matching_visits(&store, situation, played.as_ref())?;
    let games = visits.chunk_by(|a, b| a.game() == b.game()).count();

    let mut text = drawing.draw(app, Some(situation))?;
    text.line(format!(
        "Se llega a él en {}.",
        counted(games, "partida", "partidas")
    ));
    let mut moves = Vec::new();
    // A player's own moves are told apart from those of the opponents.
    for is_own in if played.is_some() {
        vec![Some(true), Some(false)]
    } else {
        vec![None]
    } {
        let by_player = |visit: &Visit| {
            played
                .as_ref()
                .map(|played| played.has_as(visit.game(), visit.mover()))
        };
        let found = continuations(
            visits
                .iter()
                .copied()
                .filter(|visit| by_player(visit) == is_own),
        );
        for side in found.chunk_by(|a, b| a.mover == b.mover) {
            let sans = side
                .iter()
                .map(|next| san(&store, situation.board, next))
                .collect::<Result<Vec<_>>>()?;
            let names = played
                .as_ref()
                .map(|played| listed(&played.names, "o"))
                .unwrap_or_default();
            let who = is_own.map_or(String::new(), |is_own| {
                format!(": {}{names}", if is_own { "" } else { "rivales de " })
            });
            text.end()
                .line(format!("Juegan las {}{who}", side_name(side[0].mover)))
                .append(table(side, &sans));
            moves.extend(side.iter().zip(sans).map(|(next, san)| {
                joined([
                    json!({"jugada": san, "turno": side_name(next.mover), "propia": is_own}),
                    results_json(&next.results),
                ])
            }));
        }
    }
    let keys = [&["jugada", "turno", "propia"][..], &RESULT_KEYS].concat();
    app.out.rows(&keys, moves, || text)
}

/// `None` where the games end; `?` for a step between boards that is no legal move.
fn san(store: &Store, board: Board, next: &Continuation) -> Result<Option<String>> {
    let Some(ply) = next.ply else { return Ok(None) };
    Ok(Some(
        store
            .game(next.first_game)?
            .game
            .play
            .san_of(board, ply)?
            .unwrap_or_else(|| "?".to_owned()),
    ))
}

fn table(side: &[Continuation], sans: &[Option<String>]) -> Text {
    let row = |(Continuation { results, .. }, san): (&Continuation, &Option<String>)| {
        let share = |outcome| {
            format!(
                "{:.0} %",
                100.0 * results.of(outcome) as f64 / results.games() as f64
            )
        };
        let shares = [
            Outcome::WhiteWins,
            Outcome::Draw,
            Outcome::BlackWins,
            Outcome::Unfinished,
        ]
        .map(share);
        [
            san.clone().unwrap_or_else(|| "(fin)".to_owned()),
            results.games().to_string(),
        ]
        .into_iter()
        .chain(shares)
        .collect()
    };
    let mut columns = vec![
        ("Jugada", Left),
        ("Partidas", Right),
        ("Blancas", Right),
        ("Tablas", Right),
        ("Negras", Right),
    ];
    columns.extend(
        side.iter()
            .any(|next| next.results.of(Outcome::Unfinished) > 0)
            .then_some(("Sin resultado", Right)),
    );
    let mut text = Text::default();
    text.table(&columns, side.iter().zip(sans).map(row));
    text
}
