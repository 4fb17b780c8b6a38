//! Whether a game is in a group: one of those that some figure of an answer counts.

use shakmaty::Color;

use super::Selection;
use crate::algo::binary_search_by;
use crate::answers::chess::Grouping;
use crate::chess::{GameGroup, Outcome, Ply};
use crate::store::BlockGame;

impl Selection<'_> {
    /// `side` is the player's.
    pub(super) fn is_in_group(&self, group: &GameGroup, game: &BlockGame, side: Color) -> bool {
        let header = &game.header;
        let goes_under =
            |grouping: Grouping, name| grouping.puts(header, !side, &self.aliases, name);
        let is_played_by = |name: &str, color| self.aliases.player(header.players[color]) == name;
        match group {
            GameGroup::Speed(name) => goes_under(Grouping::Speed, name),
            GameGroup::Opening(name) => goes_under(Grouping::Opening, name),
            GameGroup::Month(name) => goes_under(Grouping::Month, name),
            GameGroup::Rival(name) => goes_under(Grouping::Rival, name),
            GameGroup::FirstMoves(moves) => header.first_moves == moves,
            GameGroup::Continuation(ply) => self.is_continued_by(game.id, *ply),
            GameGroup::PlayedBy(name) => Color::ALL.into_iter().any(|it| is_played_by(name, it)),
            GameGroup::WonBy(name) => Color::ALL
                .into_iter()
                .any(|it| header.outcome == Outcome::won_by(it) && is_played_by(name, it)),
        }
    }

    /// Whether a game went on from the filter's position with a move or, for `None`, ended there.
    fn is_continued_by(&self, game: u32, ply: Option<Ply>) -> bool {
        let Ok(first) = binary_search_by(&self.occurrences, |it| it.game().cmp(&game)) else {
            return false;
        };
        let mut own = self.occurrences[first..]
            .iter()
            .take_while(|it| it.game() == game);
        own.any(|occurrence| occurrence.next() == ply)
    }
}
