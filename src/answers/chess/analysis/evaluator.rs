//! How every answer gets a game's evaluations, whether they are its file's or an engine's.

use std::rc::Rc;

use foldhash::HashMap;

use crate::chess::{BoardQuery, Game, GameEvaluations, GameHeader, Mainline, Verdict};
use crate::store::{Result, Store};

/// So many positions are looked up one by one before it is asked whether to load them all.
const FIRST_LOOKUPS: usize = 1024;

pub struct Evaluator {
    store: Rc<Store>,
    /// All the verdicts, once there have been more lookups than there are verdicts. A few games then
    /// never pay for a large table, and many games never pay for a query a position.
    loaded: Option<HashMap<BoardQuery, Rc<Verdict>>>,
    lookups: usize,
    next_review: usize,
}

impl Evaluator {
    pub fn new(store: &Rc<Store>) -> Result<Evaluator> {
        Ok(Evaluator {
            loaded: (store.verdicts_up_to(1)? == 0).then(HashMap::default),
            store: Rc::clone(store),
            lookups: 0,
            next_review: FIRST_LOOKUPS,
        })
    }

    /// If this is false, the game has no evaluations and need not be read.
    pub fn may_cover(&self, header: &GameHeader) -> bool {
        header.has_evaluations || self.has_verdicts()
    }

    pub fn of(&mut self, game: &Game) -> Result<GameEvaluations> {
        let verdicts = self.verdicts(&game.mainline)?;
        Ok(GameEvaluations::new(game, &verdicts)?)
    }

    /// Reads as much of a game as its evaluations depend on: mostly its moves, which are quick to read.
    pub fn read(&self, id: u32, header: &GameHeader) -> Result<Game> {
        match header.has_evaluations {
            true => Ok(self.store.game(id)?.game),
            false => self.store.mainline(id).map(Game::bare),
        }
    }

    /// Writes what an engine has found among the game's annotations.
    pub fn annotate(&mut self, game: &mut Game) -> Result<GameEvaluations> {
        let evaluations = self.of(game)?;
        if self.has_verdicts() {
            evaluations.annotate(game)?;
        }
        Ok(evaluations)
    }

    /// One for each of the game's positions, or none at all.
    pub fn verdicts(&mut self, mainline: &Mainline) -> Result<Vec<Option<Rc<Verdict>>>> {
        if !self.has_verdicts() {
            return Ok(Vec::new());
        }
        let positions = mainline.positions()?;
        self.load_if_worthwhile(positions.len())?;
        let find = |position| match &self.loaded {
            Some(loaded) => Ok(loaded.get(position).cloned()),
            None => Ok(self.store.verdict(position)?.map(Rc::new)),
        };
        positions.iter().map(find).collect()
    }

    pub fn has_verdicts(&self) -> bool {
        self.loaded.as_ref().is_none_or(|loaded| !loaded.is_empty())
    }

    fn load_if_worthwhile(&mut self, more_lookups: usize) -> Result<()> {
        self.lookups += more_lookups;
        if self.loaded.is_some() || self.lookups < self.next_review {
            return Ok(());
        }
        self.next_review = 2 * self.lookups;
        if self.store.verdicts_up_to(self.lookups)? < self.lookups {
            let verdicts = self.store.verdicts()?.into_iter();
            let shared = verdicts.map(|(position, verdict)| (position, Rc::new(verdict)));
            self.loaded = Some(shared.collect());
        }
        Ok(())
    }
}
