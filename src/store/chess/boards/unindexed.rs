//! Questions about the boards that a compact index leaves out.

use std::cmp::Reverse;
use std::hash::BuildHasher;
use std::ops::ControlFlow;

use super::runs::Runs;
use crate::algo::TopK;
use crate::chess::{Board, BoardSearch, IndexEntry, Occurrence, Turn};
use crate::progress::Progress;
use crate::store::chess::blocks::headers::{BlockGame, Wanted};
use crate::store::chess::index::FEWEST_PIECES_IF_COMPACT;
use crate::store::{Error, Result, Store};

/// So many counters take 128 MiB.
const MOST_COUNTERS: u64 = 1 << 25;
/// Some numbers of pieces are far commoner than others, so their tables must not be tiny.
const FEWEST_COUNTERS: u64 = 1 << 16;
/// The boards that the index leaves out have fewer pieces than this.
const TABLES: usize = FEWEST_PIECES_IF_COMPACT as usize;
/// On average, a counter reaches only one part in so many of the count that is looked for.
const MARGIN: u64 = 8;
/// A run this long sorts within the processor's cache.
const BOARDS_A_RUN: usize = 60_000;
/// Progress is reported once for so many games.
const GAMES_A_STEP: u64 = 1024;

/// Counts boards by their hash alone, so that each one's count is its own or more.
struct Counters {
    /// A table for each number of pieces, end to end.
    counts: Vec<u32>,
    hasher: foldhash::fast::RandomState,
    /// The count that is looked for.
    enough: u32,
}

impl Counters {
    /// As few counters as will tell apart the boards that occur so many times, since few stay in the processor's cache.
    fn new(boards: u64, times: u64) -> Counters {
        let enough = u32::try_from(times).unwrap_or(u32::MAX).max(1);
        let size = boards * MARGIN / MARGIN.max(enough.into());
        let size = size
            .clamp(FEWEST_COUNTERS, MOST_COUNTERS)
            .next_power_of_two();
        Counters {
            counts: vec![0; size as usize],
            hasher: Default::default(),
            enough,
        }
    }

    /// `None` for a board that the index has.
    fn place_of(&self, board: &Board) -> Option<usize> {
        let (table, size) = (board.pieces() as usize, self.counts.len() / TABLES);
        let place = self.hasher.hash_one(board) as usize & (size - 1);
        (table < TABLES).then_some(table * size + place)
    }

    fn count(&mut self, board: &Board) {
        if let Some(place) = self.place_of(board) {
            self.counts[place] = self.counts[place].saturating_add(1);
        }
    }

    fn may_be_frequent(&self, board: &Board) -> bool {
        (self.place_of(board)).is_some_and(|place| self.counts[place] >= self.enough)
    }

    /// No board with fewer pieces is frequent. It is `None` if none at all is.
    fn fewest_pieces(&self) -> Option<u32> {
        let first = self.counts.iter().position(|&count| count >= self.enough)?;
        Some((first / (self.counts.len() / TABLES)) as u32)
    }
}

impl Store {
    /// Goes through the games that count and may fit a search.
    fn each_candidate(
        &self,
        search: &BoardSearch,
        wanted: Wanted,
        mut visit: impl FnMut(&BlockGame) -> Result<()>,
    ) -> Result<()> {
        let excludes_duplicates = self.excludes_duplicates()?;
        self.each_header(wanted, std::slice::from_ref(search), |game| {
            if !(game.is_duplicate && excludes_duplicates) {
                visit(game)?;
            }
            Ok(ControlFlow::Continue(()))
        })
    }

    /// Finds them by replaying the games whose signature allows it.
    pub(super) fn search_occurrences(
        &self,
        board: Board,
        wanted: Wanted,
    ) -> Result<Vec<Occurrence>> {
        let search = BoardSearch::exactly(board);
        let mut occurrences = Vec::new();
        self.each_candidate(&search, wanted, |game| {
            let add =
                |turn: &Turn| occurrences.push(Occurrence::new(game.id, game.header.outcome, turn));
            search.each_fit(game.trace, || self.mainline(game.id), add)
        })?;
        Ok(occurrences)
    }

    /// The boards with so many pieces or more that `is_wanted`, of all the games that count, as a full index would sort them.
    pub fn sort_boards(
        &self,
        fewest_pieces: u32,
        mut is_wanted: impl FnMut(&Board) -> bool,
        progress: &dyn Progress,
    ) -> Result<Runs> {
        let runs = Runs::new(self.path.as_deref());
        let mut entries = Vec::new();
        let mut games = 0_u64;
        let search = BoardSearch::AtLeast(fewest_pieces);
        progress.replaying(self.results()?.games());
        let replayed = self.each_candidate(&search, Wanted::All, |game| {
            let keep = |turn: &Turn| {
                if is_wanted(&turn.board) {
                    entries.push(IndexEntry::new(game.id, game.header.outcome, turn));
                }
            };
            search.each_fit(game.trace, || self.mainline(game.id), keep)?;
            if entries.len() >= BOARDS_A_RUN {
                runs.add(&entries)?;
                entries.clear();
            }
            games += 1;
            if games.is_multiple_of(GAMES_A_STEP) {
                progress.advanced(GAMES_A_STEP);
            }
            Ok(())
        });
        progress.finished();
        replayed?;
        runs.add(&entries)?;
        Ok(runs)
    }

    /// The `wanted` most frequent boards, given those of the index. Few others can match the last
    /// of those, and a first pass that only counts hashes tells which, so that little has to be sorted.
    /// They have most of their pieces, so the second pass replays only the start of each game.
    pub(super) fn search_frequent(
        &self,
        indexed: Vec<(Board, u64)>,
        wanted: usize,
        progress: &dyn Progress,
    ) -> Result<Vec<(Board, u64)>> {
        let mut best = TopK::new(wanted);
        let fewest_indexed = indexed.iter().map(|&(_, times)| times).min();
        let times_to_match = fewest_indexed
            .filter(|_| indexed.len() >= wanted)
            .unwrap_or(0);
        indexed
            .into_iter()
            .for_each(|(board, times)| best.offer((Reverse(times), board)));

        let mut counters = Counters::new(self.ply_count()?, times_to_match);
        let only_count = |board: &Board| {
            counters.count(board);
            false
        };
        self.sort_boards(0, only_count, progress)?;
        if let Some(pieces) = counters.fewest_pieces() {
            self.sort_boards(pieces, |board| counters.may_be_frequent(board), progress)?
                .each_board(|(board, times)| {
                    best.offer((Reverse(times), board));
                    Ok::<_, Error>(())
                })?;
        }
        let ranked = best.ranked().map(|(Reverse(times), board)| (board, times));
        Ok(ranked.collect())
    }
}
