//! The openings that someone means to play, known by their positions and not by their order of moves.

use foldhash::HashMap;

use crate::chess::{BoardQuery, Damaged, Game, Letters, Line, Mark, Ply, movetext};

#[derive(Default)]
pub struct Repertoire {
    /// Each position, with the moves that it gives from there in SAN. A line's last has none.
    moves: HashMap<BoardQuery, Vec<String>>,
}

/// How a move that was made from one of a repertoire's positions stands to it.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Standing {
    /// It leads to another of its positions.
    #[default]
    Within,
    /// It leads outside, from where the repertoire has a move.
    Leaves,
    /// It leads outside, from the end of a line.
    PastTheEnd,
}

impl Repertoire {
    pub fn positions(&self) -> usize {
        self.moves.len()
    }

    pub fn has_moves(&self) -> bool {
        self.moves.values().any(|moves| !moves.is_empty())
    }

    pub fn moves_from(&self, position: &BoardQuery) -> &[String] {
        self.moves.get(position).map_or(&[], Vec::as_slice)
    }

    /// Adds a game's main line and all its variations. Gives the text of those that could not be
    /// followed to their end.
    pub fn add(&mut self, game: &Game) -> Result<Vec<String>, Damaged> {
        let mainline = &game.mainline;
        let sans = mainline.sans(usize::MAX)?.unwrap_or_default();
        // Where the main line and each open variation have got to.
        let mut lines = vec![mainline.start_line()?];
        let mut cut_short = Vec::new();
        for item in movetext(mainline.first_number()?, &sans, &game.annotations) {
            let line = lines.last_mut().ok_or(Damaged)?;
            match item.mark {
                Mark::Move(san) => self.add_move(line, san).ok_or(Damaged)?,
                Mark::Open => {
                    let branch = line.branch().ok_or(Damaged)?;
                    lines.push(branch);
                }
                Mark::Close => drop(lines.pop()),
                Mark::Comment(text) if is_illegal_line(text, line) => {
                    cut_short.push(text.to_owned())
                }
                Mark::Comment(_) | Mark::Glyph(_) => {}
            }
        }
        Ok(cut_short)
    }

    fn add_move(&mut self, line: &mut Line, san: &str) -> Option<()> {
        let ply = line.find(san.as_bytes(), Letters::English)?;
        let known = self.moves.entry(line.position().into()).or_default();
        // A null move shows a threat, and is nothing that a player could have remembered.
        if ply != Ply::NULL && !known.iter().any(|known| known == san) {
            known.push(san.to_owned());
        }
        line.play(ply)?;
        self.moves.entry(line.position().into()).or_default();
        Some(())
    }

    /// The moves of a game that were made from its positions, each with the plies before it.
    pub fn follow(&self, positions: &[BoardQuery]) -> impl Iterator<Item = (usize, Standing)> {
        positions
            .windows(2)
            .enumerate()
            .filter_map(|(plies, step)| {
                let standing = match self.moves.get(&step[0])? {
                    _ if self.moves.contains_key(&step[1]) => Standing::Within,
                    moves if moves.is_empty() => Standing::PastTheEnd,
                    _ => Standing::Leaves,
                };
                Some((plies, standing))
            })
    }
}

/// PGN's reader keeps a variation as a comment from its first illegal move on. Such a comment has
/// nothing but moves, and the first can be played neither next nor in place of the last.
fn is_illegal_line(comment: &str, line: &Line) -> bool {
    // Its own comments and variations follow in brackets.
    let words = comment
        .split('(')
        .next()
        .unwrap_or_default()
        .split([' ', '.']);
    let mut moves = words.filter(|word| word.contains(char::is_alphabetic));
    let is_legal_in = |line: &Line, written: &str| {
        let mut languages = [Letters::English, Letters::Spanish].into_iter();
        languages.any(|letters| line.find(written.as_bytes(), letters).is_some())
    };
    let Some(first) = moves.next().filter(|first| looks_like_move(first)) else {
        return false;
    };
    moves.all(looks_like_move)
        && !is_legal_in(line, first)
        && !line
            .branch()
            .is_some_and(|before| is_legal_in(&before, first))
}

fn looks_like_move(word: &str) -> bool {
    let is_square = |pair: &[u8]| matches!(pair, [b'a'..=b'h', b'0'..=b'9']);
    word.starts_with("O-O") || word.as_bytes().windows(2).any(is_square)
}
