//! PGN. The pgn-reader crate gives no line numbers and skips the moves that it can't spell, such as
//! Spanish ones, so the text is read here; the chess is shakmaty's.

mod games;
mod tokens;

use anyhow::Result;
use memchr::memrchr;

use self::tokens::{Token, Tokens, is_tag_line};
use super::limits;
use super::lines::{Block, Lines};
use super::notes::Notes;
use crate::chess::{Game, Outcome};
use crate::pipeline::map_in_order;
use crate::source::Numbered;

/// `prepare` runs on worker threads, and `store` on this one.
pub fn read<T: Send>(
    lines: &mut Lines,
    notes: &mut Notes,
    prepare: impl Fn(Numbered<Game>) -> T + Sync,
    mut store: impl FnMut(Vec<T>) -> Result<()>,
) -> Result<()> {
    let parse = |block: Block| -> Result<_> {
        let (mut games, mut notes) = (Vec::new(), Notes::default());
        games::parse(&block, &mut notes, |game| games.push(prepare(game)))?;
        Ok((games, notes))
    };
    map_in_order(
        || lines.next_block_cut("una partida", limits::LINE_BYTES, last_game_start),
        parse,
        |parsed| {
            let (games, more) = parsed?;
            notes.absorb(more)?;
            store(games)
        },
    )
}

/// Whether some trimmed lines open a PGN file: with tags, or with a first move.
pub fn is_pgn(lines: &[&[u8]]) -> bool {
    let is_tag = |line: &&[u8]| is_tag_line(line) && line.contains(&b']');
    let opens_game = |line: &&[u8]| {
        let first = moves_of(line)
            .first()
            .map(|first| crate::chess::read_moves(&Default::default(), &[first]));
        line.starts_with(b"1.") && first.is_some_and(|legal| legal.is_ok())
    };
    lines.iter().take(200).any(is_tag) || lines.iter().take(5).any(opens_game)
}

/// The moves in some movetext, without numbers or comments.
pub fn moves_of(text: &[u8]) -> Vec<&[u8]> {
    Tokens::new(text)
        .filter_map(|(_, token)| {
            if let Token::Move(text) = token {
                Some(text)
            } else {
                None
            }
        })
        .collect()
}

/// Where the text can be cut between two games: after a result or, if there has long been none, before tags.
fn last_game_start(bytes: &[u8]) -> Option<usize> {
    let is_desperate = bytes.len() > 4 * limits::MIB;
    let mut end = memrchr(b'\n', bytes)?;
    // The next line that is not blank, and where it starts.
    let mut following: Option<(usize, &[u8])> = None;
    while end > 0 {
        let start = memrchr(b'\n', &bytes[..end]).map_or(0, |before| before + 1);
        let line = bytes[start..end].trim_ascii();
        end = start.saturating_sub(1);
        if line.is_empty() {
            continue;
        }
        if let Some((cut, next)) = following.replace((start, line)) {
            let last_word = line
                .rsplit(u8::is_ascii_whitespace)
                .next()
                .and_then(|word| str::from_utf8(word).ok());
            let has_result = last_word.and_then(Outcome::parse).is_some();
            let cuts = if is_desperate {
                (is_tag_line(next) && !is_tag_line(line))
                    || next.starts_with(b"[Event ")
                    || has_result
            } else {
                is_tag_line(next) && has_result
            };
            if cuts {
                return Some(cut);
            }
        }
    }
    None
}
