//! From PGN tokens to games.

use anyhow::Result;
use compact_str::CompactString;
use memchr::memchr_iter;
use shakmaty::Chess;

use super::tokens::{Token, Tokens};
use crate::chess::{Game, Outcome, Play, read_moves, start_position};
use crate::import::encoding::decode;
use crate::import::limits;
use crate::import::lines::Block;
use crate::import::notes::Notes;
use crate::source::Numbered;
use crate::text::{clean, name_key, quoted};

/// A fault, at an offset in the block.
type Fault = (usize, String);

/// A game being read. Places are offsets in the block.
#[derive(Default)]
struct Draft<'a> {
    start: Option<usize>,
    tags: Vec<(CompactString, CompactString)>,
    tag_places: Vec<usize>,
    moves: Vec<&'a [u8]>,
    move_places: Vec<usize>,
    has_movetext: bool,
    has_first_number: bool,
    /// Where each variation that is still open began.
    variations: Vec<usize>,
    fault: Option<Fault>,
    is_mended: bool,
}

/// Reads the games of a block that starts and ends between games.
pub fn parse(
    block: &Block,
    notes: &mut Notes,
    mut found: impl FnMut(Numbered<Game>),
) -> Result<()> {
    let (mut line, mut counted) = (block.first_line, 0);
    let mut close = |draft: &mut Draft, result: Option<Outcome>| -> Result<()> {
        let Some(start) = draft.start.filter(|_| !draft.is_heading(result)) else {
            return Ok(());
        };
        line += memchr_iter(b'\n', &block.bytes[counted..start]).count() as u64;
        counted = start;
        if draft.tags.is_empty() && follows_later_number(&block.bytes, start) {
            return notes.reject(
                line,
                "hay jugadas después del resultado de una partida; quítelas o mueva el resultado"
                    .into(),
            );
        }
        match draft.finish(result) {
            Ok(game) => found((line, game)),
            Err((at, reason)) => {
                let below = memchr_iter(b'\n', &block.bytes[start..at.max(start)]).count() as u64;
                return notes.reject(line + below, reason);
            }
        }
        notes.mended += u64::from(draft.is_mended);
        if result.is_none() && notes.warnings.is_empty() {
            notes.warnings.push(format!(
                "línea {line}: la partida no termina en un resultado; compruebe que no esté cortada"
            ));
        }
        Ok(())
    };

    let mut draft = Draft::default();
    for (at, token) in Tokens::new(&block.bytes) {
        match token {
            Token::Result(outcome) if draft.variations.is_empty() => {
                close(&mut draft, Some(outcome))?;
                draft.reset();
            }
            Token::Tag { name, .. } if draft.is_ended_by(name, &block.bytes[..at]) => {
                close(&mut draft, None)?;
                draft.reset();
                draft.add(at, token);
            }
            Token::FirstMoveNumber
                if draft.variations.is_empty()
                    && draft.moves.len() > usize::from(!draft.tags.is_empty()) =>
            {
                close(&mut draft, None)?;
                draft.reset();
                draft.add(at, token);
            }
            // A move number written `12)`.
            Token::CloseVariation
                if draft.variations.is_empty() && is_number(&block.bytes[..at]) => {}
            _ => draft.add(at, token),
        }
    }
    close(&mut draft, None)
}

/// Whether the move at an offset has a number other than 1, and so can't open a game.
fn follows_later_number(text: &[u8], at: usize) -> bool {
    let number = text[..at]
        .trim_ascii_end()
        .rsplit(u8::is_ascii_whitespace)
        .next()
        .filter(|word| word.ends_with(b"."));
    let number = Some(&text[at..])
        .filter(|word| word[0].is_ascii_digit())
        .or(number);
    matches!(number, Some([b'2'..=b'9', ..] | [b'1', b'0'..=b'9', ..]))
}

/// Whether some text ends in a number that stands alone.
fn is_number(text: &[u8]) -> bool {
    let digits = text
        .iter()
        .rev()
        .take_while(|byte| byte.is_ascii_digit())
        .count();
    digits > 0
        && text[..text.len() - digits]
            .last()
            .is_none_or(u8::is_ascii_whitespace)
}

impl<'a> Draft<'a> {
    /// Keeps the lists' memory for the next game.
    fn reset(&mut self) {
        let Draft {
            mut tag_places,
            mut moves,
            mut move_places,
            ..
        } = std::mem::take(self);
        tag_places.clear();
        moves.clear();
        move_places.clear();
        *self = Draft {
            tags: Vec::with_capacity(12),
            tag_places,
            moves,
            move_places,
            ..Draft::default()
        };
    }

    fn tag_index(&self, name: &[u8]) -> Option<usize> {
        self.tags
            .iter()
            .position(|(known, _)| known.as_bytes().eq_ignore_ascii_case(name))
    }

    /// A tag after moves starts a game; so does a repeated one, after a blank line or if it was the first.
    fn is_ended_by(&self, name: &[u8], before: &[u8]) -> bool {
        self.has_movetext
            || self
                .tag_index(name)
                .is_some_and(|index| index == 0 || before.ends_with(b"\n\n"))
    }

    /// Text outside any game, such as a title: no tags, no result, and no move to start with.
    fn is_heading(&self, result: Option<Outcome>) -> bool {
        let is_first_move =
            |&first: &&[u8]| first != b"--" && read_moves(&Chess::default(), &[first]).is_ok();
        let opens_game = || self.has_first_number || self.moves.first().is_some_and(is_first_move);
        self.tags.is_empty() && (self.moves.is_empty() || (result.is_none() && !opens_game()))
    }

    fn add(&mut self, at: usize, token: Token<'a>) {
        self.start.get_or_insert(at);
        self.has_movetext |= !matches!(token, Token::Tag { .. });
        let past = |limit: usize, what: &str| {
            Some(format!("la partida pasa del límite de {limit} {what}"))
        };
        let fault = match token {
            Token::Tag { .. } if self.tags.len() == limits::TAGS => past(limits::TAGS, "etiquetas"),
            Token::Tag {
                name,
                value,
                is_whole,
            } => return self.add_tag(at, name, value, is_whole),
            Token::Move(_) | Token::Result(_) if !self.variations.is_empty() => None,
            Token::Move(_) if self.moves.len() == limits::PLIES => past(limits::PLIES, "jugadas"),
            Token::Move(text) => {
                self.moves.push(text);
                return self.move_places.push(at);
            }
            Token::OpenVariation if self.variations.len() == limits::VARIATION_DEPTH => {
                past(limits::VARIATION_DEPTH, "variantes anidadas")
            }
            Token::OpenVariation => return self.variations.push(at),
            Token::CloseVariation if self.variations.pop().is_none() => {
                Some("sobra un «)»; quítelo o abra su variante".into())
            }
            Token::UnclosedComment => {
                Some("el comentario que empieza con «{» no se cierra; añada el «}»".into())
            }
            Token::FirstMoveNumber => return self.has_first_number = true,
            Token::CloseVariation | Token::Result(_) => None,
        };
        if self.fault.is_none() {
            self.fault = fault.map(|reason| (at, reason));
        }
    }

    /// A repeated tag keeps its last value.
    fn add_tag(&mut self, at: usize, name: &[u8], value: &[u8], is_whole: bool) {
        let mut value = decode(value);
        if value.contains('\\') {
            value = value
                .split("\\\\")
                .map(|part| part.replace("\\\"", "\""))
                .collect::<Vec<_>>()
                .join("\\")
                .into();
        }
        let tag = (decode(name).into(), clean(&value).into());
        match self.tag_index(name) {
            Some(index) => (self.tags[index], self.is_mended) = (tag, true),
            None => {
                self.tags.push(tag);
                self.tag_places.push(at);
            }
        }
        self.is_mended |= !is_whole;
    }

    fn tag(&self, name: &str) -> Option<(usize, &str)> {
        let index = self.tag_index(name.as_bytes())?;
        Some((self.tag_places[index], self.tags[index].1.as_str()))
            .filter(|(_, value)| !matches!(*value, "" | "?"))
    }

    fn finish(&mut self, result: Option<Outcome>) -> Result<Game, Fault> {
        if let Some((at, variant)) = self
            .tag("Variant")
            .filter(|(_, variant)| !is_supported(variant))
        {
            return Err((
                at,
                format!(
                    "la variante {} no se admite: solo el ajedrez clásico y Chess960",
                    quoted(variant)
                ),
            ));
        }
        let start = match self.tag("FEN") {
            Some((at, fen)) => start_position(fen).ok_or_else(|| {
                (
                    at,
                    format!("el FEN {} no es una posición válida", quoted(fen)),
                )
            })?,
            None => Chess::default(),
        };
        let unclosed = self.variations.first().map(|&at| {
            (
                at,
                "la variante que empieza con «(» no se cierra; añada el «)»".into(),
            )
        });
        if let Some(fault) = self.fault.take().or(unclosed) {
            return Err(fault);
        }
        let plies = read_moves(&start, &self.moves).map_err(|bad| {
            let written = quoted(&format!("{} {}", bad.number, decode(self.moves[bad.index])));
            (
                self.move_places[bad.index],
                format!(
                    "la jugada {written} {}{}; corríjala",
                    bad.reason,
                    self.between()
                ),
            )
        })?;

        let tagged = self
            .tag("Result")
            .and_then(|(_, text)| Outcome::parse(&text.replace(' ', "")));
        self.is_mended |= result.is_none() || (tagged.is_none() && self.tag("Result").is_some());
        let outcome = tagged.or(result).unwrap_or(Outcome::Unfinished);
        Ok(Game {
            tags: std::mem::take(&mut self.tags),
            outcome,
            play: Play::from_plies(&start, &plies),
        })
    }

    /// Names the game in a message.
    fn between(&self) -> String {
        let players = self.tag("White").zip(self.tag("Black"));
        players
            .map(|((_, white), (_, black))| {
                format!(" en {}", quoted(&format!("{white} – {black}")))
            })
            .unwrap_or_default()
    }
}

fn is_supported(variant: &str) -> bool {
    const NAMES: &str = "standard normal chess classical clasico estandar fromposition position thematic odds oddschess \
                         chess960 960 ajedrez960 fischerandom fischerrandom fischerrandomchess frc freestyle wild/fr";
    let key = name_key(variant).replace(['-', '_'], "");
    NAMES.split(' ').any(|name| name == key)
}
