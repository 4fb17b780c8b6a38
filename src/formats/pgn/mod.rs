//! PGN. The pgn-reader crate gives no line numbers and skips the moves that it can't spell, such as
//! Spanish ones, so the text is read here; the chess is shakmaty's.
//!
//! A file is cut into `blocks`, a block into `tokens`, and the tokens are grouped into `games`.
//! The `writer` goes the other way.

mod annotations;
mod blocks;
mod draft;
mod games;
mod tag_pair;
mod tags;
mod tokens;
mod variants;
mod words;
mod writer;

use std::io;

use shakmaty::Chess;

use self::blocks::last_game_start;
use self::games::Unreadable;
pub use self::games::parse;
use self::tag_pair::is_tag_line;
use self::tokens::{Token, Tokens};
pub use self::writer::write;
use super::bytes::lines::{Block, Lines};
use super::limits;
use super::notes::Notes;
use super::{Refusal, Result};
use crate::chess::{Game, read_moves};
use crate::pipeline::map_in_order;
use crate::source::Numbered;
use crate::text::counted;

/// How far into a file its first tag may be.
const LINES_TO_FIRST_TAG: usize = 200;
/// Moves without tags are weaker evidence, so they must come sooner.
const LINES_TO_FIRST_MOVE: usize = 5;

/// `prepare` runs on worker threads, and `store` on this one.
pub fn read<T: Send, E: From<Refusal> + From<io::Error>>(
    lines: &mut Lines,
    notes: &mut Notes,
    prepare: impl Fn(Numbered<Game>) -> T + Sync,
    mut store: impl FnMut(Vec<T>) -> Result<(), E>,
) -> Result<(), E> {
    let mut unreadable = Unreadable::default();
    map_in_order(
        || Ok(lines.next_block_cut("una partida", limits::LINE_BYTES, last_game_start)?),
        |block| read_block(&block, &prepare),
        |read| {
            let (games, block_notes, more) = read?;
            notes.absorb(block_notes)?;
            unreadable.count += more.count;
            unreadable.first = unreadable.first.take().or(more.first);
            store(games)
        },
    )?;
    if let Some(first) = unreadable.first {
        let count = counted(
            unreadable.count,
            "evaluación ilegible",
            "evaluaciones ilegibles",
        );
        notes.warn(format!(
            "{count}; {first}; escríbala como [%eval 0.25] o [%eval #-3]"
        ));
    }
    Ok(())
}

fn read_block<T>(
    block: &Block,
    prepare: impl Fn(Numbered<Game>) -> T,
) -> Result<(Vec<T>, Notes, Unreadable)> {
    let mut games = Vec::new();
    let mut notes = Notes::default();
    let unreadable = parse(block, &mut notes, |game| games.push(prepare(game)))?;
    Ok((games, notes, unreadable))
}

/// Whether some trimmed lines open a PGN file: with tags, or with a first move.
pub fn is_pgn(lines: &[&[u8]]) -> bool {
    let first = |count| lines.iter().copied().take(count);
    first(LINES_TO_FIRST_TAG).any(is_closed_tag) || first(LINES_TO_FIRST_MOVE).any(opens_game)
}

fn is_closed_tag(line: &[u8]) -> bool {
    is_tag_line(line) && line.contains(&b']')
}

fn opens_game(line: &[u8]) -> bool {
    line.starts_with(b"1.") && moves_of(line).first().copied().is_some_and(is_first_move)
}

/// Whether a move can be played from the usual start.
fn is_first_move(written: &[u8]) -> bool {
    read_moves(&Chess::default(), &[written]).is_ok()
}

/// The moves in some movetext, without numbers or comments.
pub fn moves_of(text: &[u8]) -> Vec<&[u8]> {
    let mut moves = Vec::new();
    for (_, token) in Tokens::new(text) {
        if let Token::Move(written) = token {
            moves.push(written);
        }
    }
    moves
}
