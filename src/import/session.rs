//! One call to `import`: each input goes through its reader into the store.

use std::fs::File;
use std::io::{Read, Seek};

use anyhow::{Context, Result, anyhow, bail, ensure};
use foldhash::{HashMap, HashSet};
use zip::ZipArchive;
use zip::result::ZipError;

use super::inputs::{Input, Origin, PIPED, is_hidden};
use super::lines::Lines;
use super::notes::{Notes, Unusable};
use super::sniff::{Format, sniff};
use super::table::Shape;
use super::unpack::{DAMAGED, Meter, Unpacked, peek};
use super::{course_games, foreign, gedcom, json, links, pedigree, pgn, phrases, words};
use crate::kinship::{Identity, Tree};
use crate::source::{Kind, Rejection};
use crate::store::{Change, FileReport, GameRow, SourceId, Store, StoredPerson};

#[derive(Clone, Copy, Default)]
pub struct Options {
    pub kind: Option<Kind>,
    /// A rejected record fails the call.
    pub is_strict: bool,
}

/// Hears how an import is going.
pub trait Listener {
    fn reading(&self, _file: &str) {}
    fn advanced(&self, _bytes: u64) {}
    fn indexing(&self) {}
    fn warn(&self, _message: &str) {}
}

impl Listener for () {}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Status {
    Imported,
    Replaced,
    Unchanged,
    Copy,
}

impl Status {
    pub fn as_str(self) -> &'static str {
        ["importada", "reemplazada", "sin cambios", "copia"][self as usize]
    }
}

pub struct Imported {
    pub shown: String,
    pub status: Status,
    pub report: FileReport,
}

/// A file, or a member of an archive.
#[derive(Clone)]
struct Target {
    shown: String,
    /// `None` for a pipe.
    path: Option<String>,
    bytes: Option<u64>,
    is_named: bool,
}

struct Session<'a> {
    change: Change<'a>,
    options: Options,
    listener: &'a dyn Listener,
    /// Each with its path as stored.
    done: Vec<(Target, String, Status)>,
}

/// The caller commits, or not: one call is one transaction.
pub fn import(store: &Store, inputs: &[Input], options: Options, listener: &dyn Listener) -> Result<Vec<Imported>> {
    let rejected_before: HashMap<SourceId, u64> =
        store.files()?.iter().map(|file| (file.source, file.rejected)).collect();
    let mut session = Session { change: Change::begin(store)?, options, listener, done: Vec::new() };
    for input in inputs {
        listener.reading(&input.shown);
        session.take_input(input)?;
    }
    listener.indexing();
    let crowded = session.change.settle()?;
    if let Some(&first) = crowded.first() {
        let StoredPerson { person, file, .. } = store.person(first)?;
        let others = if crowded.len() > 1 {
            format!(" (y lo mismo pasa con {} más)", crowded.len() - 1)
        } else {
            String::new()
        };
        listener.warn(&format!(
            "{file}: {} tiene más de dos padres biológicos{others}; cuentan para el grado, pero los coeficientes que dependan de ellos quedan sin calcular",
            person.label()
        ));
    }

    // A changed file keeps its place, so its links can close a cycle with those of a later one.
    for file in store
        .files()?
        .iter()
        .filter(|file| rejected_before.get(&file.source).is_some_and(|&before| file.rejected > before))
    {
        let message = format!("{}: algunos de sus vínculos cierran ahora un ciclo", file.path);
        ensure!(!options.is_strict, "{message} (con --estricto no se importa nada)");
        listener.warn(&format!("{message}; véase «tool rechazos»"));
    }

    let mut imported = Vec::new();
    for (target, path, status) in session.done {
        let Some(report) = store.file(&path)? else { continue };
        // Cycles are only known now, and may have taken a file's every link.
        let is_all_rejected = report.records == 0 && target.is_named && status != Status::Unchanged;
        if options.is_strict || is_all_rejected {
            let why =
                if is_all_rejected { "no tiene ningún registro válido" } else { "con --estricto no se importa nada" };
            store.each_rejection(report.source, Some(1), |Rejection { line, reason }| {
                bail!("{}: línea {line}: {reason} ({why})", target.shown)
            })?;
        }
        imported.push(Imported { shown: target.shown, status, report });
    }
    Ok(imported)
}

impl Session<'_> {
    fn take_input(&mut self, input: &Input) -> Result<()> {
        let listener = self.listener;
        let on_read = |bytes| listener.advanced(bytes);
        let meter = Meter::new(&on_read);
        let mut target = Target { shown: input.shown.clone(), path: None, bytes: None, is_named: input.is_named };
        let named = || input.shown.clone();
        let stream: Box<dyn Read> = match &input.origin {
            Origin::File(path, bytes) => {
                (target.path, target.bytes) = (Some(path.to_string_lossy().into_owned()), Some(*bytes));
                Box::new(File::open(path).with_context(named)?)
            }
            Origin::Stream(Some(path)) => Box::new(File::open(path).with_context(named)?),
            Origin::Stream(None) => Box::new(std::io::stdin()),
            Origin::BuiltIn(content) => {
                target.path = Some(input.shown.clone());
                Box::new(*content)
            }
        };
        let (start, mut stream) = peek(stream).with_context(named)?;
        let first_new = self.done.len();
        match (&start[..], &input.origin) {
            (b"PK\x03\x04" | b"PK\x05\x06", Origin::File(path, _)) => {
                self.take_archive(&target, File::open(path).with_context(named)?, &meter)?;
            }
            (b"PK\x03\x04" | b"PK\x05\x06", _) => {
                // An archive's index is at its end.
                let mut copy = tempfile::tempfile()?;
                std::io::copy(&mut stream, &mut copy).with_context(named)?;
                self.take_archive(&target, copy, &meter)?;
            }
            (_, Origin::File(path, _)) if self.is_unchanged(&target, path).with_context(named)? => {}
            _ => self.take(&target, meter.watch(stream), &meter)?,
        }
        self.drop_stale_members(&target, first_new)
    }

    /// If a file has the size that it had, its hash can spare parsing it.
    fn is_unchanged(&mut self, target: &Target, file: &std::path::Path) -> Result<bool> {
        let store = self.change.store;
        let Some((path, bytes)) = target.path.as_ref().zip(target.bytes) else { return Ok(false) };
        let is_alike = |stored: &FileReport| {
            stored.bytes == Some(bytes) && self.options.kind.is_none_or(|kind| kind == stored.kind)
        };
        let Some(stored) = store.file(path)?.filter(is_alike) else { return Ok(false) };
        let meter = Meter::new(&|_| ());
        let hash = Unpacked::new(meter.watch(File::open(file)?), &meter)?.finish()?;
        let is_unchanged = store.source_with(stored.kind, &hash)? == Some(stored.source);
        if is_unchanged {
            self.listener.advanced(bytes);
            self.done.push((target.clone(), path.clone(), Status::Unchanged));
        }
        Ok(is_unchanged)
    }

    /// An archive with one file stands for that file; one with several, for a folder.
    fn take_archive(&mut self, target: &Target, file: impl Read + Seek, meter: &Meter) -> Result<()> {
        let explain = |error: ZipError, shown: &str| {
            let unsupported = "está cifrado o usa una compresión que no se lee; extráigalo antes de importarlo";
            let is_unsupported =
                matches!(error, ZipError::UnsupportedArchive(_) | ZipError::CompressionMethodNotSupported(_));
            anyhow!("{shown}: {}", if is_unsupported { unsupported } else { DAMAGED })
        };
        let mut archive = ZipArchive::new(meter.watch(file)).map_err(|error| explain(error, &target.shown))?;
        let name = |index| archive.name_for_index(index).and_then(Result::ok).map(|name| (name.into_owned(), index));
        let mut members: Vec<(String, usize)> = (0..archive.len()).filter_map(name).collect();
        members.retain(|(name, _)| !name.ends_with('/') && !name.split('/').any(is_hidden));
        members.sort();
        let names: Vec<String> = members.iter().map(|(name, _)| name.clone()).collect();
        if let Some(what) = foreign::by_members(&target.shown, &names) {
            return self.pass_over(target, &what);
        }
        let before = self.done.len();
        for (name, index) in &members {
            let within =
                |archive: &String| if members.len() == 1 { archive.clone() } else { format!("{archive}/{name}") };
            let (shown, path) = (within(&target.shown), target.path.as_ref().map(within));

            let member = archive.by_index(*index).map_err(|error| explain(error, &shown))?;
            self.take(
                &Target { shown, path, bytes: None, is_named: target.is_named && members.len() == 1 },
                member,
                meter,
            )?;
        }
        if self.done.len() == before && members.len() != 1 {
            return self.pass_over(target, "no contiene ningún fichero de un tipo conocido");
        }
        Ok(())
    }

    /// A changed archive replaces all that it gave, members that have gone included.
    fn drop_stale_members(&self, target: &Target, first_new: usize) -> Result<()> {
        let given: HashSet<&String> = self.done[first_new..].iter().map(|(_, path, _)| path).collect();
        let Some(path) = target.path.as_ref().filter(|_| !given.is_empty()) else { return Ok(()) };
        let stored = self.change.store.paths_under(path)?;
        for stale in stored.iter().filter(|path| !given.contains(path)) {
            self.change.remove_file(stale)?;
            self.listener.warn(&format!("se quita {stale}, que {} ya no da con ese nombre", target.shown));
        }
        Ok(())
    }

    fn pass_over(&self, target: &Target, reason: &str) -> Result<()> {
        if target.is_named {
            bail!("{}: {reason}", target.shown);
        }
        let stored = target.path.as_ref().map(|path| self.change.store.file(path)).transpose()?.flatten();
        let kept = if stored.is_some() { ". Se conserva lo que se importó de él" } else { "" };
        self.listener.warn(&format!("se omite {}: {reason}{kept}", target.shown));
        Ok(())
    }

    fn take<'r>(&mut self, target: &Target, bytes: impl Read + 'r, meter: &'r Meter) -> Result<()> {
        let taken = Unpacked::new(bytes, meter).and_then(Lines::new).and_then(|lines| self.take_lines(target, lines));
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
            Err(error) if error.is::<Unusable>() => return self.change.discard(source).and(Err(error)),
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
            notes.warnings.iter().for_each(|warning| self.listener.warn(&format!("{}: {warning}", target.shown)));
        }
        let path = target.path.clone().unwrap_or_else(|| format!("{PIPED}/{}", &hash[..8]));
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
    fn read(&mut self, format: &Format, lines: &mut Lines, source: SourceId, notes: &mut Notes) -> Result<u64> {
        let store = self.change.store;
        let (mut records, mut tree) = (0, None::<Tree>);
        let mut add_games = |games: Vec<GameRow>| {
            records += games.len();
            store.add_games(source, &games)
        };
        match format {
            Format::Pgn => pgn::read(lines, notes, GameRow::new, add_games)?,
            Format::CourseGames => {
                course_games::read(lines, notes, |games| add_games(games.into_iter().map(GameRow::new).collect()))?
            }
            Format::Gedcom => tree = Some(gedcom::read(lines, notes)?),
            Format::Json => tree = Some(json::read(lines, notes)?),
            Format::Table(layout) => match layout.shape {
                Shape::Links => tree = Some(links::read(lines, layout, notes)?),
                Shape::Pedigree => tree = Some(pedigree::read(lines, layout, notes)?),
                Shape::Words => records = store.add_words(source, &words::read(lines, layout, notes)?)?,
                Shape::Phrases => records = store.add_phrases(source, &phrases::read(lines, layout, notes)?)?,
            },
        }
        // Bare names beside rejected links are the keys of some other JSON.
        let has_nothing = |tree: &Tree| {
            tree.people.is_empty()
                || (tree.identity == Identity::Name && tree.links.is_empty() && !notes.rejections.is_empty())
        };
        if records == 0 && tree.as_ref().is_none_or(has_nothing) {
            let first = notes.rejections.first().map(|Rejection { line, reason }| format!("; línea {line}: {reason}"));
            bail!(Unusable(format!(
                "no tiene ningún registro válido de tipo {}{}",
                format.kind().as_str(),
                first.unwrap_or_default()
            )));
        }
        if let Some(tree) = tree {
            records = if tree.identity == Identity::Name { tree.links.len() } else { tree.people.len() };
            self.change.add_tree(source, tree)?;
        }
        Ok(records as u64)
    }
}
