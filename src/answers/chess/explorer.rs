//! What was played from a board, and what could be.

use serde::Serialize;
use shakmaty::ByColor;

use super::messages::ChessError;
use super::results::Outcomes;
use super::selection::Selection;
use super::upkeep::{inquire, note_duplicates_among};
use super::visits::games_of;
use crate::algo::merge_sort_by;
use crate::answers::database::Inquiry;
use crate::answers::{Answer, Database, Result};
use crate::chess::{
    Board, Continuation, GameFilter, Letters, Line, Ply, Situation, Visit, continuations,
    start_position,
};
use crate::store::{Store, ids};

/// Stands for a step between two boards that is no legal move.
const LAWLESS_STEP: &str = "?";

pub struct ExplorerQuery {
    /// Its situation is the one explored, or else the usual start.
    pub filter: GameFilter,
    /// `None` for those that its moves were typed in, or else Spanish.
    pub letters: Option<Letters>,
}

pub struct Exploration {
    pub situation: Situation,
    /// How many games reach it.
    pub games: usize,
    /// As they are stored.
    pub players: Vec<String>,
    /// The player's before the opponents', White's before Black's, and the most played first.
    pub moves: Vec<NextMove>,
}

#[derive(Default, Serialize)]
pub struct NextMove {
    /// `None` for the games that ended on the board.
    #[serde(rename = "jugada")]
    pub san: Option<String>,
    /// For people to read, and to type after the query's moves.
    #[serde(skip)]
    pub shown: Option<String>,
    #[serde(rename = "turno")]
    pub mover: &'static str,
    /// Whether the player who was asked about made it.
    #[serde(rename = "propia")]
    pub is_own: Option<bool>,
    #[serde(flatten)]
    pub outcomes: Outcomes,
    pub uci: Option<String>,
}

pub struct LegalMoves {
    pub situation: Situation,
    pub moves: Vec<LegalMove>,
}

#[derive(Default, Serialize)]
pub struct LegalMove {
    #[serde(rename = "jugada")]
    pub san: String,
    #[serde(skip)]
    pub shown: String,
    pub uci: String,
    /// After it.
    pub fen: String,
}

impl LegalMove {
    /// As it is shown, with or without its check, or by its squares.
    pub fn is_written(&self, text: &str) -> bool {
        let bare = |text: &str| text.replace(['+', '#', 'x', '='], "").replace('0', "O");
        bare(text) == bare(&self.shown) || text == self.uci
    }
}

impl ExplorerQuery {
    fn situation(&self) -> Situation {
        self.filter.situation.unwrap_or(Situation::INITIAL)
    }

    fn show(&self, ply: Ply, san: &str) -> String {
        let letters = self.filter.letters(self.letters);
        match &self.filter.line {
            Some(line) if ply != Ply::UNKNOWN => line.spell_next(ply, san, letters),
            _ => letters.spell(san),
        }
    }
}

pub fn explore(database: &Database, query: &ExplorerQuery) -> Result<Answer<Exploration>> {
    let situation = query.situation();
    let filter = GameFilter {
        situation: Some(situation),
        ..query.filter.clone()
    };
    let mut inquiry = inquire(database)?;
    let mut selection = Selection::new(&mut inquiry, &filter)?;
    let groups = grouped_visits(&mut inquiry, &mut selection, &filter)?;
    let mut moves = Vec::new();
    for (is_own, visits) in groups.by_side {
        for next in continuations(visits) {
            let san = san(&inquiry.store, situation.board, &next)?;
            moves.push(NextMove {
                shown: next
                    .ply
                    .zip(san.as_deref())
                    .map(|(ply, san)| query.show(ply, san)),
                san,
                mover: next.mover.fold_wb("blancas", "negras"),
                is_own,
                outcomes: next.results.into(),
                uci: next.ply.filter(|&ply| ply != Ply::UNKNOWN).map(Ply::uci),
            });
        }
    }
    Ok(inquiry.answer(Exploration {
        situation,
        games: groups.games,
        players: selection.player.names,
        moves,
    }))
}

struct Visits {
    games: usize,
    /// Each with whether the player is to move, if there is one.
    by_side: Vec<(Option<bool>, Vec<Visit>)>,
}

fn grouped_visits(
    inquiry: &mut Inquiry,
    selection: &mut Selection,
    filter: &GameFilter,
) -> Result<Visits> {
    // Visits say all that the explorer needs, unless there are other conditions.
    if !filter.asks_of_cards() {
        let visits = std::mem::take(&mut selection.visits);
        let games = note_duplicates_among(inquiry, games_of(&visits))?;
        return Ok(Visits {
            games: games as usize,
            by_side: vec![(None, visits)],
        });
    }
    let mut games = Vec::new();
    let mut as_color = ByColor::<Vec<u32>>::default();
    selection.each(inquiry, |game| {
        games.push(game.id);
        game.colors()
            .for_each(|color| as_color[color].push(game.id));
    })?;
    let mut visits = std::mem::take(&mut selection.visits);
    ids::keep_visits_of(&mut visits, &games);
    let mut by_side = vec![(None, visits)];
    if !filter.players.is_empty() {
        let is_own = |visit: &Visit| ids::has(&as_color[visit.mover()], visit.game());
        let (own, opponents) = by_side[0].1.iter().copied().partition(is_own);
        by_side = vec![(Some(true), own), (Some(false), opponents)];
    }
    Ok(Visits {
        games: games.len(),
        by_side,
    })
}

/// A board does not say how a move is written, but a game that played it does.
fn san(store: &Store, board: Board, next: &Continuation) -> Result<Option<String>> {
    let Some(ply) = next.ply else {
        return Ok(None);
    };
    let san = store.play(next.first_game)?.san_of(board, ply)?;
    Ok(Some(san.unwrap_or_else(|| LAWLESS_STEP.to_owned())))
}

/// By their squares. It needs no database.
pub fn legal_moves(query: &ExplorerQuery) -> Result<Answer<LegalMoves>> {
    let situation = query.situation().completed();
    let position = start_position(&situation.fen()).ok_or(ChessError::IllegalPosition)?;
    let line = Line::new(position);
    let describe = |ply: Ply| {
        let mut after = line.clone();
        let san = after.play(ply)?;
        Some(LegalMove {
            shown: query.show(ply, &san),
            san,
            uci: ply.uci(),
            fen: after.fen(),
        })
    };
    let moves = line
        .legal_plies()
        .into_iter()
        .filter_map(describe)
        .collect();
    let moves = merge_sort_by(moves, |a: &LegalMove, b| a.uci.cmp(&b.uci));
    Ok(LegalMoves { situation, moves }.into())
}
