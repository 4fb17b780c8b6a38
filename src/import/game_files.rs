//! Games straight from their files, with no database.

use std::io::Read;

use anyhow::{Context, Result, bail};
use foldhash::HashSet;
use xxhash_rust::xxh3::Xxh3;
use zip::ZipArchive;

use super::Warning;
use super::inputs::{Input, Inputs, Origin};
use super::opening::{Opened, explain_zip, open, visible_members};
use super::paths::is_readme;
use crate::chess::Game;
use crate::formats::bytes::lines::Lines;
use crate::formats::bytes::unpack::{Meter, Unpacked};
use crate::formats::notes::{Notes, Unusable};
use crate::formats::sniff::{Format, sniff};
use crate::formats::table::Clues;
use crate::formats::{course_games, pgn};
use crate::progress::Progress;
use crate::source::{Numbered, Remark};

const NO_GAMES: &str = "no es un fichero de partidas; \
                        para exportar otros datos, impórtelos y exporte sin nombrar ficheros";

/// A file of games, or a member of an archive.
pub struct GameFile {
    pub shown: String,
    /// A hash of its place, size and first bytes, which tells it from any other file.
    pub identity: u64,
}

#[derive(Default)]
pub struct GamesRead {
    pub warnings: Vec<Warning>,
    pub rejections: Vec<FileRejections>,
}

pub struct FileRejections {
    pub file: String,
    pub count: u64,
    pub first: Remark,
}

type Sink<'a> = &'a mut dyn FnMut(&GameFile, Vec<Numbered<Game>>) -> Result<()>;

/// A file that is named twice is read once.
pub fn read_game_files(inputs: &Inputs, progress: &dyn Progress, sink: Sink) -> Result<GamesRead> {
    let mut reader = Reader {
        sink,
        seen: HashSet::default(),
        read: GamesRead::default(),
    };
    for input in &inputs.files {
        progress.reading(&input.shown);
        reader.take_input(input, progress)?;
    }
    Ok(reader.read)
}

struct Reader<'a> {
    sink: Sink<'a>,
    seen: HashSet<u64>,
    read: GamesRead,
}

impl Reader<'_> {
    fn take_input(&mut self, input: &Input, progress: &dyn Progress) -> Result<()> {
        let named = || input.shown.clone();
        let meter = Meter::new(progress);
        let place = place_of(&input.origin);
        let mut reasons = Vec::new();
        let mut has_games = false;
        let mut take = |shown: String, member: &str, bytes: &mut dyn Read| -> Result<()> {
            match self.take(&shown, &format!("{place}/{member}"), bytes, &meter) {
                Ok(()) => has_games = true,
                Err(error) => match error.downcast() {
                    Ok(Unusable(reason)) => reasons.push((shown, reason)),
                    Err(error) => return Err(error.context(shown)),
                },
            }
            Ok(())
        };
        let is_wanted = |name: &str| input.part.as_ref().is_none_or(|part| part == name);
        match open(&input.origin, progress).with_context(named)? {
            Opened::Zip(file) => {
                let mut archive = ZipArchive::new(meter.watch(file))
                    .map_err(|error| explain_zip(&error, &input.shown))?;
                for (name, index) in visible_members(&archive) {
                    let shown = format!("{}/{name}", input.shown);
                    if is_wanted(&name) {
                        let member = archive.by_index(index);
                        let mut bytes = member.map_err(|error| explain_zip(&error, &shown))?;
                        take(shown, &name, &mut bytes)?;
                    }
                }
            }
            Opened::Workbook(stream) | Opened::Stream(stream) if input.part.is_none() => {
                take(named(), "", &mut meter.watch(stream))?;
            }
            _ => {}
        }

        if input.is_named && !has_games {
            match reasons.first() {
                Some((file, reason)) => bail!("{file}: {reason}"),
                None => bail!("{}: no contiene esas partidas; compruebe la ruta", named()),
            }
        }
        reasons.retain(|(file, _)| !is_readme(file));
        for (file, reason) in reasons {
            self.read.warnings.push(Warning::PassedOver {
                file,
                reason,
                keeps_rows: false,
            });
        }
        Ok(())
    }

    fn take(&mut self, shown: &str, place: &str, bytes: impl Read, meter: &Meter) -> Result<()> {
        let mut bytes = Unpacked::new(bytes, meter)?;
        let mut lines = Lines::new(&mut bytes, None)?;
        let mut hasher = Xxh3::new();
        hasher.update(place.as_bytes());
        hasher.update(lines.head());
        let file = GameFile {
            shown: shown.to_owned(),
            identity: hasher.digest(),
        };
        if !self.seen.insert(file.identity) {
            return Ok(());
        }

        let mut notes = Notes::default();
        let mut games = 0;
        let pass_on = |batch: Vec<Numbered<Game>>| {
            games += batch.len();
            (self.sink)(&file, batch)
        };
        match sniff(lines.head(), shown, &Clues::default()) {
            Ok(Format::Pgn) => pgn::read(&mut lines, &mut notes, |game| game, pass_on)?,
            Ok(Format::CourseGames) => course_games::read(&mut lines, &mut notes, pass_on)?,
            _ => bail!(Unusable(NO_GAMES.into())),
        }
        if games == 0 {
            bail!(notes.nothing_valid("ninguna partida válida"));
        }
        self.note(shown, notes);
        Ok(())
    }

    fn note(&mut self, shown: &str, notes: Notes) {
        for message in notes.warnings {
            let file = shown.to_owned();
            let warning = Warning::FromReader { file, message };
            self.read.warnings.push(warning);
        }
        let count = notes.rejections.len() as u64;
        if let Some(first) = notes.rejections.into_iter().next() {
            let file = shown.to_owned();
            let rejections = FileRejections { file, count, first };
            self.read.rejections.push(rejections);
        }
    }
}

fn place_of(origin: &Origin) -> String {
    match origin {
        Origin::File { canonical, bytes } => format!("{canonical:?} {bytes}"),
        // Two pipes have nothing to tell them apart, and may start alike.
        _ => format!("{:?} {}", std::time::SystemTime::now(), std::process::id()),
    }
}
