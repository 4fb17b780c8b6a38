//! From one file's bytes, through its reader, to a stored source.

use std::io::Read;

use anyhow::{Result, bail};

use super::{Session, Status, Target};
use crate::import::inputs::PIPED;
use crate::import::lines::Lines;
use crate::import::notes::{Notes, Unusable};
use crate::import::sniff::{Format, sniff};
use crate::import::table::Shape;
use crate::import::unpack::{Meter, Unpacked};
use crate::import::{course_games, gedcom, json, links, pedigree, pgn, phrases, words};
use crate::kinship::{Identity, Tree};
use crate::source::Rejection;
use crate::store::{GameRow, SourceId};

impl Session<'_> {
    pub(super) fn take<'r>(
        &mut self,
        target: &Target,
        bytes: impl Read + 'r,
        meter: &'r Meter,
    ) -> Result<()> {
        let taken = Unpacked::new(bytes, meter)
            .and_then(Lines::new)
            .and_then(|lines| self.take_lines(target, lines));
        match taken.map_err(anyhow::Error::downcast::<Unusable>) {
            Ok(()) => Ok(()),
            Err(Ok(Unusable(reason))) => self.pass_over(target, &reason),
            Err(Err(error)) => Err(error.context(target.shown.clone())),
        }
    }

    fn take_lines(&mut self, target: &Target, mut lines: Lines) -> Result<()> {
        let store = self.change.store;
        let format = sniff(lines.head(), &target.shown, self.options.kind)?;
        let mut source = self.change.start_source(format.kind())?;
        let mut notes = Notes::default();
        let records = match self.read(&format, &mut lines, source, &mut notes) {
            Err(error) if error.is::<Unusable>() => {
                return self.change.discard(source).and(Err(error));
            }
            records => records?,
        };
        let hash = lines.finish()?;

        let mut is_copy = false;
        if let Some(same) = store.source_with(format.kind(), &hash)? {
            self.change.discard(source)?;
            (source, is_copy) = (same, !store.paths_of(same)?.is_empty());
        } else {
            self.change.add_rejections(source, &notes.rejections)?;
            self.change.keep(source, &hash, records, notes.mended)?;
            notes
                .warnings
                .iter()
                .for_each(|warning| self.listener.warn(&format!("{}: {warning}", target.shown)));
        }
        let path = target
            .path
            .clone()
            .unwrap_or_else(|| format!("{PIPED}/{}", &hash[..8]));
        let status = match store.file(&path)? {
            Some(stored) if stored.source == source => Status::Unchanged,
            Some(_) => Status::Replaced,
            None if is_copy => Status::Copy,
            None => Status::Imported,
        };
        self.change.set_file(&path, source, target.bytes)?;
        self.done.push((target.clone(), path, status));
        Ok(())
    }

    /// Stores a file's records, and counts them.
    fn read(
        &mut self,
        format: &Format,
        lines: &mut Lines,
        source: SourceId,
        notes: &mut Notes,
    ) -> Result<u64> {
        let store = self.change.store;
        let (mut records, mut tree) = (0, None::<Tree>);
        let mut add_games = |games: Vec<GameRow>| {
            records += games.len();
            store.add_games(source, &games)
        };
        match format {
            Format::Pgn => pgn::read(lines, notes, GameRow::new, add_games)?,
            Format::CourseGames => course_games::read(lines, notes, |games| {
                add_games(games.into_iter().map(GameRow::new).collect())
            })?,
            Format::Gedcom => tree = Some(gedcom::read(lines, notes)?),
            Format::Json => tree = Some(json::read(lines, notes)?),
            Format::Table(layout) => match layout.shape {
                Shape::Links => tree = Some(links::read(lines, layout, notes)?),
                Shape::Pedigree => tree = Some(pedigree::read(lines, layout, notes)?),
                Shape::Words => {
                    records = store.add_words(source, &words::read(lines, layout, notes)?)?
                }
                Shape::Phrases => {
                    records = store.add_phrases(source, &phrases::read(lines, layout, notes)?)?
                }
            },
        }
        // Bare names beside rejected links are the keys of some other JSON.
        let has_nothing = |tree: &Tree| {
            tree.people.is_empty()
                || (tree.identity == Identity::Name
                    && tree.links.is_empty()
                    && !notes.rejections.is_empty())
        };
        if records == 0 && tree.as_ref().is_none_or(has_nothing) {
            let first = notes
                .rejections
                .first()
                .map(|Rejection { line, reason }| format!("; línea {line}: {reason}"));
            bail!(Unusable(format!(
                "no tiene ningún registro válido de tipo {}{}",
                format.kind().as_str(),
                first.unwrap_or_default()
            )));
        }
        if let Some(tree) = tree {
            records = if tree.identity == Identity::Name {
                tree.links.len()
            } else {
                tree.people.len()
            };
            self.change.add_tree(source, tree)?;
        }
        Ok(records as u64)
    }
}
