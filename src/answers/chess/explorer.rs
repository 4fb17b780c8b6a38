//! What was played from a board, and what could be.

use serde::Serialize;
use shakmaty::{ByColor, Color};

use super::index::{note_duplicates_among, read_games};
use super::messages::ChessError;
use super::results::Outcomes;
use super::selection::{Selection, games_of};
use crate::algo::merge_sort_by;
use crate::answers::{Answer, Database, Result};
use crate::chess::{
    Board, BoardQuery, Continuation, GameFilter, GameOpening, Letters, Line, Mailbox, Occurrence,
    Opening, Ply, continuations, start_position,
};
use crate::database::Snapshot;
use crate::store::{Store, ids};

/// This is shown for a step between two boards that is no legal move.
const ILLEGAL_STEP: &str = "?";

pub struct ExplorerQuery {
    /// The filter's position is the one explored, or else the usual start.
    pub filter: GameFilter,
    /// `None` for the letters that its moves were typed in, or else Spanish.
    pub letters: Option<Letters>,
}

pub struct Exploration {
    pub board_query: BoardQuery,
    /// The name of the position, or else the last one that its moves go through.
    pub opening: Option<GameOpening>,
    /// How many games reach it.
    pub games: usize,
    /// The names of the filter's player, as they are stored.
    pub players: Vec<String>,
    /// The player's before the opponents', White's before Black's, and the most played first.
    pub moves: Vec<NextMove>,
}

#[derive(Default, Serialize)]
pub struct NextMove {
    /// `None` for the games that ended on the board.
    #[serde(rename = "jugada")]
    pub san: Option<String>,
    /// The move for people to read, and to type after the query's moves.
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
    /// The opening that a game is in after it.
    #[serde(rename = "apertura")]
    pub opening: Option<GameOpening>,
}

impl Exploration {
    /// The opening that a move leads to, unless it has the name of the one that the game is already in.
    pub fn opening_entered<'a>(&self, next: &'a NextMove) -> Option<&'a GameOpening> {
        let name = self.opening.as_ref().map(|opening| &opening.name);
        next.opening.as_ref().filter(|it| Some(&it.name) != name)
    }
}

pub struct LegalMoves {
    pub board_query: BoardQuery,
    pub moves: Vec<LegalMove>,
}

#[derive(Default, Serialize)]
pub struct LegalMove {
    #[serde(rename = "jugada")]
    pub san: String,
    #[serde(skip)]
    pub shown: String,
    pub uci: String,
    /// The position after the move.
    pub fen: String,
}

impl LegalMove {
    /// Whether a text is this move as it is shown, with or without its check, or its squares.
    pub fn is_written(&self, text: &str) -> bool {
        let bare = |text: &str| text.replace(['+', '#', 'x', '='], "").replace('0', "O");
        bare(text) == bare(&self.shown) || text == self.uci
    }
}

impl ExplorerQuery {
    fn board_query(&self) -> BoardQuery {
        self.filter.board_query.unwrap_or(BoardQuery::INITIAL)
    }

    fn opening(&self) -> Option<Opening> {
        let BoardQuery { board, turn, .. } = self.board_query();
        let mut movers = Color::ALL.into_iter().filter(|&it| turn != Some(!it));
        let own = movers.find_map(|mover| Opening::at(board, mover));
        own.or_else(|| self.filter.line.as_ref()?.opening())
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
    let board_query = query.board_query();
    let filter = GameFilter {
        board_query: Some(board_query),
        ..query.filter.clone()
    };
    let mut snapshot = read_games(database)?;
    let mut selection = Selection::new(&mut snapshot, &filter)?;
    let groups = grouped_occurrences(&mut snapshot, &mut selection, &filter)?;
    let opening = query.opening();
    let mut moves = Vec::new();
    for (is_own, occurrences) in groups.by_side {
        for next in continuations(&occurrences) {
            let san = san(&snapshot.store, board_query.board, &next)?;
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
                opening: opening_after(board_query.board, &next)
                    .or(opening)
                    .map(GameOpening::from),
            });
        }
    }
    Ok(snapshot.answer(Exploration {
        board_query,
        opening: opening.map(GameOpening::from),
        games: groups.games,
        players: selection.player.names,
        moves,
    }))
}

fn opening_after(mut board: Board, next: &Continuation) -> Option<Opening> {
    let ply = next.ply.filter(|&ply| ply != Ply::UNKNOWN)?;
    Mailbox::of(&board).play_on(&mut board, ply);
    Opening::at(board, !next.mover)
}

struct Occurrences {
    games: usize,
    /// Each group comes with whether the player is to move, if a player was named.
    by_side: Vec<(Option<bool>, Vec<Occurrence>)>,
}

fn grouped_occurrences(
    snapshot: &mut Snapshot,
    selection: &mut Selection,
    filter: &GameFilter,
) -> Result<Occurrences> {
    // Occurrences say all that the explorer needs, unless there are other conditions.
    if !filter.asks_of_headers() {
        let occurrences = std::mem::take(&mut selection.occurrences);
        let games = note_duplicates_among(snapshot, games_of(&occurrences))?;
        return Ok(Occurrences {
            games: games as usize,
            by_side: vec![(None, occurrences)],
        });
    }
    let mut games = Vec::new();
    let mut as_color = ByColor::<Vec<u32>>::default();
    selection.each(snapshot, |game| {
        games.push(game.id);
        game.colors()
            .for_each(|color| as_color[color].push(game.id));
    })?;
    let mut occurrences = std::mem::take(&mut selection.occurrences);
    ids::keep_occurrences_of(&mut occurrences, &games);
    let mut by_side = vec![(None, occurrences)];
    if !filter.players.is_empty() {
        let is_own =
            |occurrence: &Occurrence| ids::has(&as_color[occurrence.mover()], occurrence.game());
        let (own, opponents) = by_side[0].1.iter().copied().partition(is_own);
        by_side = vec![(Some(true), own), (Some(false), opponents)];
    }
    Ok(Occurrences {
        games: games.len(),
        by_side,
    })
}

/// A board does not say how a move is written, but a game that played it does.
fn san(store: &Store, board: Board, next: &Continuation) -> Result<Option<String>> {
    let Some(ply) = next.ply else {
        return Ok(None);
    };
    let san = store.mainline(next.first_game)?.san_of(board, ply)?;
    Ok(Some(san.unwrap_or_else(|| ILLEGAL_STEP.to_owned())))
}

/// Lists the legal moves in the order of their squares. It needs no database.
pub fn legal_moves(query: &ExplorerQuery) -> Result<Answer<LegalMoves>> {
    let board_query = query.board_query().completed();
    let position = start_position(&board_query.fen()).ok_or(ChessError::IllegalPosition)?;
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
    Ok(LegalMoves { board_query, moves }.into())
}
