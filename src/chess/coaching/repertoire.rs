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

    /// Adds a game's main line and all its variations.
    pub fn add(&mut self, game: &Game) -> Result<(), Damaged> {
        let mainline = &game.mainline;
        let sans = mainline.sans(usize::MAX)?.unwrap_or_default();
        // Where the main line and each open variation have got to.
        let mut lines = vec![mainline.start_line()?];
        for item in movetext(mainline.first_number()?, &sans, &game.annotations) {
            let line = lines.last_mut().ok_or(Damaged)?;
            match item.mark {
                Mark::Move(san) => self.add_move(line, san).ok_or(Damaged)?,
                Mark::Open => {
                    let branch = line.branch().ok_or(Damaged)?;
                    lines.push(branch);
                }
                Mark::Close => drop(lines.pop()),
                Mark::Comment(_) | Mark::Glyph(_) => {}
            }
        }
        Ok(())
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
