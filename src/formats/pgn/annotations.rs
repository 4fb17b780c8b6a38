//! A game's comments, NAGs and variations, from their tokens to the form that is stored.

use shakmaty::Chess;

use super::tokens::Token;
use crate::chess::{Annotations, Letters, Line, Ply, read_glyphs};
use crate::formats::bytes::encoding::decode;
use crate::text::clean;

/// A token that is no part of the main line.
pub struct Aside<'a> {
    /// How many of the main line's plies come before it.
    pub plies: usize,
    pub offset: usize,
    pub token: Token<'a>,
}

/// A game whose main line has been read, and whose brackets are known to pair up.
pub struct MainLine<'a> {
    pub start: &'a Chess,
    pub plies: &'a [Ply],
    pub letters: Letters,
}

struct Variation {
    /// `None` from its first move that can't be played. The rest is then kept as a comment.
    line: Option<Line>,
    /// Where the unplayed rest starts, in the block.
    unplayed_from: usize,
    /// Whether its bracket has been written, which waits for its first move.
    is_written: bool,
    /// The comments that wait with it.
    opening_comments: String,
}

struct Writer<'a> {
    block: &'a [u8],
    main: MainLine<'a>,
    /// The main line is replayed only as far as its variations need.
    replayed: Line,
    replayed_plies: usize,
    open: Vec<Variation>,
    text: String,
    lines_ended: usize,
    /// The first illegal move of any variation, and its offset.
    illegal: Option<(usize, String)>,
}

/// Also gives the offset and the text of the first move of a variation that can't be played.
pub fn annotations(
    block: &[u8],
    mut main: MainLine,
    asides: &[Aside],
) -> (Annotations, Option<(usize, String)>) {
    if asides.is_empty() {
        return (Annotations::default(), None);
    }
    // A main line of pawn moves reads as English whatever its variations are in.
    let shown = asides.iter().find_map(|aside| match aside.token {
        Token::Move(written) if is_short_algebraic(written) => Letters::shown_by(written),
        _ => None,
    });
    main.letters = shown.unwrap_or(main.letters);
    let mut writer = Writer {
        block,
        replayed: Line::new(main.start.clone()),
        replayed_plies: 0,
        main,
        open: Vec::new(),
        text: String::new(),
        lines_ended: 0,
        illegal: None,
    };
    for aside in asides {
        writer.take(aside);
    }
    writer.text.truncate(writer.text.trim_end().len());
    (Annotations(writer.text), writer.illegal)
}

/// Words of prose in brackets have capitals too, but no ranks.
fn is_short_algebraic(written: &[u8]) -> bool {
    written.iter().any(u8::is_ascii_digit)
}

/// The symbols that end a move, as in `Nf3!?`.
pub fn suffix(written: &[u8]) -> Option<&[u8]> {
    let last_of_move = written.iter().rposition(u8::is_ascii_alphanumeric)?;
    Some(&written[last_of_move + 1..]).filter(|suffix| !matches!(suffix, [] | [b'+' | b'#']))
}

impl Writer<'_> {
    fn take(&mut self, aside: &Aside) {
        while self.lines_ended < aside.plies {
            self.text.push('\n');
            self.lines_ended += 1;
        }
        match aside.token {
            Token::OpenVariation => self.open_variation(aside),
            Token::CloseVariation => self.close_variation(aside.offset),
            _ if self.is_in_unplayed() => {}
            Token::Move(written) => self.add_move(aside.offset, written),
            Token::Comment(text) => self.add_comment(&decode(text)),
            Token::Symbols(symbols) => self.add_glyphs(symbols),
            Token::Result(outcome) => self.add_comment(outcome.as_str()),
            _ => {}
        }
    }

    fn is_in_unplayed(&self) -> bool {
        self.open.last().is_some_and(|inner| inner.line.is_none())
    }

    fn open_variation(&mut self, aside: &Aside) {
        let parent = match self.open.last() {
            Some(outer) => outer.line.as_ref(),
            None => {
                let before = self.main.plies.iter().take(aside.plies);
                for &ply in before.skip(self.replayed_plies) {
                    self.replayed.play(ply);
                }
                self.replayed_plies = aside.plies;
                Some(&self.replayed)
            }
        };
        self.open.push(Variation {
            line: parent.and_then(Line::branch),
            unplayed_from: aside.offset + 1,
            is_written: false,
            opening_comments: String::new(),
        });
    }

    fn close_variation(&mut self, offset: usize) {
        let Some(closed) = self.open.pop() else {
            return;
        };
        if self.is_in_unplayed() {
            return;
        }
        let block = self.block;
        let unplayed = || decode(&block[closed.unplayed_from..offset]);
        match (closed.is_written, closed.line) {
            (false, None) => self.add_comment(&unplayed()),
            (false, Some(_)) => push_word(self.destination(), &closed.opening_comments),
            (true, line) => {
                if line.is_none() {
                    push_comment(&mut self.text, &unplayed());
                }
                push_word(&mut self.text, ")");
            }
        }
    }

    fn add_move(&mut self, offset: usize, written: &[u8]) {
        let Some(inner) = self.open.last_mut() else {
            return;
        };
        let letters = Letters::shown_by(written).unwrap_or(self.main.letters);
        let played = inner
            .line
            .as_mut()
            .and_then(|line| line.play_written(written, letters));
        let Some(san) = played else {
            inner.line = None;
            if self.illegal.is_none() && (inner.is_written || is_short_algebraic(written)) {
                self.illegal = Some((offset, decode(written).into_owned()));
            }
            if inner.is_written {
                inner.unplayed_from = offset;
            }
            return;
        };
        if !inner.is_written {
            inner.is_written = true;
            push_word(&mut self.text, "(");
            push_word(&mut self.text, &inner.opening_comments);
        }
        push_word(&mut self.text, &san);
    }

    fn add_comment(&mut self, comment: &str) {
        push_comment(self.destination(), comment);
    }

    fn add_glyphs(&mut self, symbols: &[u8]) {
        for glyph in read_glyphs(&decode(symbols)) {
            push_word(self.destination(), &format!("${glyph}"));
        }
    }

    fn destination(&mut self) -> &mut String {
        match self.open.last_mut() {
            Some(inner) if !inner.is_written => &mut inner.opening_comments,
            _ => &mut self.text,
        }
    }
}

fn push_word(text: &mut String, word: &str) {
    if !word.is_empty() && !text.is_empty() && !text.ends_with('\n') {
        text.push(' ');
    }
    text.push_str(word);
}

/// PGN has no way to escape a brace, so those inside become round.
fn push_comment(text: &mut String, comment: &str) {
    let comment = clean(comment);
    if comment.is_empty() {
        return;
    }
    push_word(text, "{");
    text.extend(comment.chars().map(|c| match c {
        '{' => '(',
        '}' => ')',
        other => other,
    }));
    text.push('}');
}
