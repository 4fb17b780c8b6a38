//! Following a change of sources, at the cost of the games that come, go or move.

use foldhash::HashSet;

use super::blocks::fingerprints::Print;
use super::ids::{common, set_of, stretches, union, without};
use super::placement::{IdRange, place};
use super::recount::Recount;
use crate::algo::binary_search_by;
use crate::store::{Error, Result, SourceId, Store, id_list};

/// The games of a source that stays or arrives.
struct Span {
    source: SourceId,
    first: u32,
    last: u32,
    /// Whether the derived tables know them.
    is_indexed: bool,
    /// What is to be added to their ids.
    shift: i64,
}

impl Span {
    /// The games by which a new source is matched with the one that it replaces.
    fn probes(&self) -> impl Iterator<Item = u32> {
        let probes = [self.first.midpoint(self.last), self.first, self.last];
        probes.into_iter().filter(|_| !self.is_indexed)
    }
}

impl Store {
    /// `sources` are those that stay, in order. The derived tables know the games up to `last_indexed`,
    /// and are made afresh if they are `outdated`.
    pub(in crate::store) fn follow_sources(
        &self,
        sources: &[SourceId],
        orphans: &[SourceId],
        last_indexed: u32,
        outdated: bool,
    ) -> Result<()> {
        let mut spans = self.spans(sources, last_indexed)?;
        self.plan_moves(&mut spans, orphans, last_indexed)?;
        spans.retain(|span| !span.is_indexed || span.shift != 0);
        let changed: Vec<SourceId> = spans.iter().map(|span| span.source).collect();
        let moved = spans.iter().filter(|span| span.is_indexed);
        let stale = Vec::from_iter(moved.map(|span| span.source).chain(orphans.to_vec()));

        let mut indexed = self.games_from(&stale)?;
        indexed.retain(|&id| id <= last_indexed);
        indexed.shrink_to_fit();
        let unchanged = common(&indexed, &self.unchanged_games(&spans, orphans)?);
        let leaving = without(&indexed, &unchanged);
        if outdated || last_indexed == 0 || self.is_rebuilding_better(leaving.len())? {
            self.rearrange(&spans, orphans)?;
            return self.recount_all();
        }

        let mut recount = Recount::begin(self)?;
        recount.remove(&without(&leaving, &self.excluded_among(&leaving)?))?;
        let leaving_prints = self.prints_of(&leaving)?;
        self.forget_duplicates(&leaving)?;
        self.rearrange(&spans, orphans)?;

        let arriving = without(&self.games_from(&changed)?, &unchanged);
        let flips = self.regroup(&[leaving_prints, self.prints_of(&arriving)?].concat())?;
        recount.remove(&without(&flips.leaving, &arriving))?;
        recount.add(&union(&without(&arriving, &flips.leaving), &flips.entering))?;
        recount.finish()
    }

    fn spans(&self, sources: &[SourceId], last_indexed: u32) -> Result<Vec<Span>> {
        let mut spans = Vec::new();
        for &source in sources {
            let first = self.value("SELECT min(id) FROM games WHERE source_id = ?", [source])?;
            let last = self.value("SELECT max(id) FROM games WHERE source_id = ?", [source])?;
            if let Some((first, last)) = first.zip(last) {
                spans.push(Span {
                    source,
                    first,
                    last,
                    is_indexed: first <= last_indexed,
                    shift: 0,
                });
            }
        }
        Ok(spans)
    }

    fn plan_moves(
        &self,
        spans: &mut [Span],
        orphans: &[SourceId],
        last_indexed: u32,
    ) -> Result<()> {
        let former = self.former_games(spans, orphans, last_indexed)?;
        let mut preferred = Vec::new();
        for span in &*spans {
            let inherited = self.inherited_start(span, orphans, &former)?;
            preferred.push(IdRange {
                first: inherited.unwrap_or(span.first).max(1).into(),
                count: u64::from(span.last - span.first) + 1,
            });
        }
        for (span, first) in spans.iter_mut().zip(place(&preferred)) {
            span.shift = first.cast_signed() - i64::from(span.first);
        }
        Ok(())
    }

    /// The indexed games that may be the new sources' probes, sorted by print.
    fn former_games(
        &self,
        spans: &[Span],
        orphans: &[SourceId],
        last_indexed: u32,
    ) -> Result<Vec<(Print, u32)>> {
        let probes = set_of(spans.iter().flat_map(Span::probes).collect());
        if orphans.is_empty() || probes.is_empty() {
            return Ok(Vec::new());
        }
        let wanted = HashSet::from_iter(self.prints_of(&probes)?);
        let mut games = self.games_by_print(|print| wanted.contains(&print))?;
        games.retain(|&(_, id)| id <= last_indexed);
        Ok(games)
    }

    /// A changed file mostly has the games that it had. Where would it start, for those to keep their ids?
    fn inherited_start(
        &self,
        span: &Span,
        orphans: &[SourceId],
        former: &[(Print, u32)],
    ) -> Result<Option<u32>> {
        for probe in span.probes().filter(|_| !former.is_empty()) {
            let print = self.prints_of(&[probe])?.pop().ok_or(Error::LostGame)?;
            let (Ok(first) | Err(first)) = binary_search_by(former, |game| game.0.cmp(&print));
            let alike = former[first..].iter().take_while(|game| game.0 == print);
            let sql = format!(
                "SELECT old.id - (new.id - ?1) AS start_id FROM games new CROSS JOIN games old
                 WHERE new.id = ?2 AND old.id IN ({}) AND +old.source_id IN ({}) AND start_id > 0
                 ORDER BY abs(old.line - new.line)",
                id_list(&Vec::from_iter(alike.map(|&(_, id)| id.into()))),
                id_list(orphans)
            );
            if let Some(start) = self.value(&sql, [span.first, probe])? {
                return Ok(Some(start));
            }
        }
        Ok(None)
    }

    /// The ids that a new game will take from an old one that counted for just the same.
    fn unchanged_games(&self, spans: &[Span], orphans: &[SourceId]) -> Result<Vec<u32>> {
        // Tags and annotations decide which games are duplicates.
        const COLUMNS: &str =
            "_.white, _.black, _.result, _.start, _.moves, _.boards, _.tags, _.annotations";
        let [old, new] = ["old", "new"].map(|game| COLUMNS.replace('_', game));
        let sql = format!(
            "SELECT old.id FROM games new CROSS JOIN games old ON old.id = new.id + ?
             WHERE new.source_id = ? AND old.source_id IN ({}) AND ({old}) IS ({new})",
            id_list(orphans)
        );
        let mut ids = Vec::new();
        for span in spans
            .iter()
            .filter(|span| !span.is_indexed && span.shift != 0)
        {
            ids.extend(self.all(&sql, [span.shift, span.source], |row| row.get::<_, u32>(0))?);
        }
        Ok(set_of(ids))
    }

    /// Deletes the orphans' games, and gives the others their new ids, with blocks to match.
    fn rearrange(&self, spans: &[Span], orphans: &[SourceId]) -> Result<()> {
        let moving = spans.iter().filter(|span| span.shift != 0);
        let moved = Vec::from_iter(moving.clone().map(|span| span.source));
        self.delete_blocks(&[orphans, &moved].concat())?;
        for stretch in stretches(&self.games_from(orphans)?) {
            self.run("DELETE FROM games WHERE id BETWEEN ? AND ?", stretch)?;
        }
        for span in moving {
            let target = [span.first, span.last].map(|id| i64::from(id) + span.shift);
            // If some game has yet to leave those ids, these wait under their negatives.
            let is_taken = self.exists("SELECT 1 FROM games WHERE id BETWEEN ? AND ?", target)?;
            let sign = if is_taken { -1 } else { 1 };
            let sql = "UPDATE games SET id = ? * (id + ?) WHERE source_id = ?";
            self.run(sql, [sign, span.shift, span.source])?;
        }
        self.run("UPDATE games SET id = -id WHERE id < 0", [])?;
        // Damaged games can't be packed, and all the blocks are made afresh once they have gone.
        if self.are_games_damaged()? {
            return Ok(());
        }
        self.pack_games(&self.games_from(&moved)?)
    }

    pub(in crate::store) fn have_games(&self, sources: &[SourceId]) -> Result<bool> {
        let sql = format!(
            "SELECT 1 FROM games WHERE source_id IN ({})",
            id_list(sources)
        );
        self.exists(&sql, [])
    }

    fn games_from(&self, sources: &[SourceId]) -> Result<Vec<u32>> {
        let sql = format!(
            "SELECT id FROM games WHERE source_id IN ({})",
            id_list(sources)
        );
        self.select_ids(&sql, [])
    }
}
