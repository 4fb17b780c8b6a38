//! Games straight from their files, with no database.

use std::io::Read;

use foldhash::HashSet;
use xxhash_rust::xxh3::Xxh3;

use super::error::{About, Cause, Result};
use super::opening::{Contents, Origin};
use super::paths::is_readme;
use super::{Inputs, Target, Warning};
use crate::chess::Game;
use crate::formats::bytes::lines::Lines;
use crate::formats::bytes::unpack::{Meter, Unpacked};
use crate::formats::notes::Notes;
use crate::formats::sniff::{Format, sniff};
use crate::formats::table::Clues;
use crate::formats::{course_games, pgn};
use crate::progress::Progress;
use crate::source::{Numbered, Remark};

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
    /// Each file with a variation that an illegal move cuts short, and the first such move.
    pub illegal_variations: Vec<(String, Remark)>,
}

pub struct FileRejections {
    pub file: String,
    pub count: u64,
    pub first: Remark,
}

type Sink<'a> = &'a mut dyn FnMut(&GameFile, Vec<Numbered<Game>>) -> anyhow::Result<()>;

/// A file that is named twice is read once.
pub fn read_game_files(inputs: Inputs, progress: &dyn Progress, sink: Sink) -> Result<GamesRead> {
    let mut reader = Reader {
        sink,
        seen: HashSet::default(),
        read: GamesRead::default(),
    };
    for (target, origin) in inputs.streams {
        progress.reading(&target.shown);
        reader.take_input(&target, origin, progress)?;
    }
    Ok(reader.read)
}

struct Reader<'a> {
    sink: Sink<'a>,
    seen: HashSet<u64>,
    read: GamesRead,
}

impl Reader<'_> {
    fn take_input(
        &mut self,
        target: &Target,
        origin: Origin,
        progress: &dyn Progress,
    ) -> Result<()> {
        let meter = Meter::new(progress);
        let place = place_of(target, &origin);
        let mut refusals = Vec::new();
        let mut has_games = false;
        let mut take = |file: &Target, member: &str, bytes: &mut dyn Read| {
            match self.take(file, &format!("{place}/{member}"), bytes, &meter) {
                Ok(()) => has_games = true,
                Err(cause) if cause.is_fatal() => return Err(cause).about(file),
                Err(cause) => refusals.push(file.refused(cause)),
            }
            Ok(())
        };
        let opened = match origin.open(progress) {
            Err(Cause::IsDatabase) if target.is_found => return Ok(()),
            opened => opened.about(target)?,
        };
        match opened.contents(&meter).about(target)? {
            Contents::Archive(mut archive) => {
                for (name, index) in archive.members() {
                    if let Some(member) = target.member(&name).filter(|it| it.part.is_none()) {
                        take(&member, &name, &mut archive.open(index).about(&member)?)?;
                    }
                }
            }
            _ if target.part.is_some() => {}
            Contents::Workbook(mut bytes) | Contents::Plain(mut bytes) => {
                take(target, "", &mut bytes)?
            }
        }

        if !target.is_found && !has_games {
            let first = refusals.into_iter().next();
            return Err(first.unwrap_or(target.refused(Cause::NoSuchGames)).into());
        }
        refusals.retain(|refused| !is_readme(&refused.file.shown));
        for refused in refusals {
            self.read.warnings.push(Warning::PassedOver {
                refused,
                keeps_rows: false,
            });
        }
        Ok(())
    }

    fn take(
        &mut self,
        target: &Target,
        place: &str,
        bytes: impl Read,
        meter: &Meter,
    ) -> Result<(), Cause> {
        let mut bytes = Unpacked::new(bytes, meter)?;
        let mut lines = Lines::new(&mut bytes, None)?;
        let mut hasher = Xxh3::new();
        hasher.update(place.as_bytes());
        hasher.update(lines.head());
        let file = GameFile {
            shown: target.shown.clone(),
            identity: hasher.digest(),
        };
        if !self.seen.insert(file.identity) {
            return Ok(());
        }

        let mut notes = Notes::default();
        let mut games = 0;
        let pass_on = |batch: Vec<Numbered<Game>>| {
            games += batch.len();
            (self.sink)(&file, batch).map_err(Cause::Destination)
        };
        match sniff(lines.head(), &file.shown, &Clues::default()) {
            Ok(Format::Pgn) => pgn::read(&mut lines, &mut notes, |game| game, pass_on)?,
            Ok(Format::CourseGames) => course_games::read(&mut lines, &mut notes, pass_on)?,
            _ => return Err(Cause::NotGames),
        }
        let count = notes.rejections.len() as u64;
        let first = notes.rejections.into_iter().next();
        if games == 0 {
            return Err(Cause::NoValidGame { first });
        }
        for caveat in notes.warnings {
            let file = target.clone();
            self.read
                .warnings
                .push(Warning::FromReader { file, caveat });
        }
        let file = file.shown;
        let illegal = notes.illegal_variation.map(|first| (file.clone(), first));
        self.read.illegal_variations.extend(illegal);
        let rejections = first.map(|first| FileRejections { file, count, first });
        self.read.rejections.extend(rejections);
        Ok(())
    }
}

fn place_of(target: &Target, origin: &Origin) -> String {
    match (origin, target.bytes) {
        (Origin::File(path), Some(bytes)) => format!("{path:?} {bytes}"),
        // Two pipes have nothing to tell them apart, and may start alike.
        _ => format!("{:?} {}", std::time::SystemTime::now(), std::process::id()),
    }
}
