//! Taking whole blocks out of the database, for other threads to replay their games.

use shakmaty::ByColor;

use super::GameBlock;
use super::traces::{TracePlace, signatures};
use crate::chess::{GameDigest, Mainline, Outcome};
use crate::store::{Error, Result, Store};

/// A copy of a block, and those of its games that are wanted.
pub struct TakenBlock {
    first_game: u32,
    texts: String,
    cards: Vec<u8>,
    figures: Vec<u8>,
    changes: Vec<u8>,
    plies: Vec<u8>,
    games: Vec<(u32, Moves)>,
}

enum Moves {
    Traced(TracePlace),
    /// They come from the game's own row.
    Untraced(Box<Mainline>),
}

pub struct ReplayedGame<'a> {
    pub id: u32,
    pub players: ByColor<&'a str>,
    pub outcome: Outcome,
    pub digest: GameDigest<'a>,
}

impl Store {
    /// The ids of all the games that have a block, ascending.
    pub(in crate::store::chess) fn ids_in_blocks(&self) -> Result<Vec<u32>> {
        let sql = "SELECT first_game, last_game FROM game_shelves ORDER BY first_game";
        let blocks = self.all(sql, [], |row| Ok(row.get(0)?..=row.get(1)?))?;
        Ok(blocks.into_iter().flatten().collect())
    }

    /// The block of the first of some games. Those that it lacks are left in `ids`.
    pub(in crate::store::chess) fn take_block(
        &self,
        ids: &mut &[u32],
    ) -> Result<Option<TakenBlock>> {
        let Some(&first_wanted) = ids.first() else {
            return Ok(None);
        };
        let sql = "SELECT first_game, texts, cards, figures, changes, plies, signatures
                   FROM game_shelves JOIN game_figures USING (first_game)
                   WHERE first_game = (SELECT max(first_game) FROM game_shelves WHERE first_game <= ?1)
                     AND last_game >= ?1";
        let row = self.first(sql, [first_wanted], |row| {
            let block = TakenBlock {
                first_game: row.get(0)?,
                texts: row.get(1)?,
                cards: row.get(2)?,
                figures: row.get(3)?,
                changes: row.get(4)?,
                plies: row.get(5)?,
                games: Vec::new(),
            };
            Ok((block, row.get::<_, Vec<u8>>(6)?))
        })?;
        let (mut block, signed) = row.ok_or(Error::LostGame)?;

        for (id, signed) in (block.first_game..).zip(signatures(&signed)) {
            if ids.first() == Some(&id) {
                *ids = &ids[1..];
                block.games.push(match signed {
                    Some((_, place)) => (id, Moves::Traced(place)),
                    None => (id, Moves::Untraced(self.mainline(id)?.into())),
                });
            }
        }
        if block.games.is_empty() {
            return Err(Error::Corrupt);
        }
        Ok(Some(block))
    }
}

impl TakenBlock {
    pub fn replay(&self, mut visit: impl FnMut(ReplayedGame) -> Result<()>) -> Result<()> {
        let block = GameBlock::new(&self.texts, &self.cards, &self.figures);
        for &(id, ref moves) in &self.games {
            let header = block.header((id - self.first_game) as usize)?;
            let digest = match moves {
                Moves::Traced(place) => {
                    let trace = place
                        .in_blobs(&self.changes, &self.plies)
                        .ok_or(Error::Corrupt)?;
                    GameDigest::traced(trace.plies.ok_or(Error::Corrupt)?, trace.changes)
                }
                Moves::Untraced(mainline) => GameDigest::replaying(mainline)?,
            };
            visit(ReplayedGame {
                id,
                players: header.players,
                outcome: header.outcome,
                digest,
            })?;
        }
        Ok(())
    }
}
