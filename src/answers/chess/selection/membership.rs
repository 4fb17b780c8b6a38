//! Whether a game is in a group: one of those that some figure of an answer counts.

use std::cell::RefCell;

use shakmaty::Color;

use super::Selection;
use crate::algo::binary_search_by;
use crate::answers::chess::Grouping;
use crate::chess::{GameEvaluations, GameGroup, Outcome, Ply, ended_on_time, was_winning};
use crate::store::{self, BlockGame, Store};

impl Selection<'_> {
    /// `side` is the player's.
    pub(super) fn is_in_group(
        &self,
        store: &Store,
        group: &GameGroup,
        game: &BlockGame,
        side: Color,
    ) -> store::Result<bool> {
        let header = &game.header;
        let goes_under =
            |grouping: Grouping, name| grouping.puts(header, !side, &self.aliases, name);
        let is_played_by = |name: &str, color| self.aliases.player(header.players[color]) == name;
        let is_lost = header.outcome == Outcome::won_by(!side);
        Ok(match group {
            GameGroup::Speed(name) => goes_under(Grouping::Speed, name),
            GameGroup::Opening(name) => goes_under(Grouping::Opening, name),
            GameGroup::Family(name) => goes_under(Grouping::Family, name),
            GameGroup::Month(name) => goes_under(Grouping::Month, name),
            GameGroup::Rival(name) => goes_under(Grouping::Rival, name),
            GameGroup::FirstMoves(moves) => header.first_moves == moves,
            GameGroup::Continuation(ply) => self.is_continued_by(game.id, *ply),
            GameGroup::PlayedBy(name) => Color::ALL.into_iter().any(|it| is_played_by(name, it)),
            GameGroup::WonBy(name) => Color::ALL
                .into_iter()
                .any(|it| header.outcome == Outcome::won_by(it) && is_played_by(name, it)),
            GameGroup::LostOnTime => is_lost && ended_on_time(&store.game(game.id)?.game),
            GameGroup::Evaluated => self.evaluations(game)?.is_some(),
            GameGroup::ThrownAway => {
                is_lost
                    && self
                        .evaluations(game)?
                        .is_some_and(|it| was_winning(side, &it.by_ply))
            }
        })
    }

    /// `None` if the game does not count as evaluated.
    fn evaluations(&self, game: &BlockGame) -> store::Result<Option<GameEvaluations>> {
        let evaluator = self.evaluator.as_ref().map(RefCell::borrow_mut);
        let Some(mut evaluator) = evaluator.filter(|it| it.may_cover(&game.header)) else {
            return Ok(None);
        };
        let game = evaluator.read(game.id, &game.header)?;
        Ok(Some(evaluator.of(&game)?).filter(|it| it.is_evaluated))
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
