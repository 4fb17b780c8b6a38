//! Reading a pipe on a thread of its own, so that neither end can hang the import.
//!
//! The writer may be `tool` itself, holding the lock that the import waits for until all its output
//! is read. So when the import stalls, the rest of the pipe goes to a temporary file.

use std::fs::File;
use std::io::{self, Cursor, ErrorKind, Read, Seek, Write};
use std::sync::mpsc::{Receiver, RecvTimeoutError, SyncSender, TrySendError, sync_channel};
use std::thread;
use std::time::{Duration, Instant};

use crate::progress::Progress;

const PIECE_BYTES: usize = 1 << 16;
const PIECES_AHEAD: usize = 64;
const STALL: Duration = Duration::from_secs(1);
const PAUSE: Duration = Duration::from_millis(5);

type Piece = io::Result<Box<dyn Read + Send>>;

pub struct Pipe<'a> {
    current: Box<dyn Read + Send>,
    next: Receiver<Piece>,
    progress: &'a dyn Progress,
}

impl<'a> Pipe<'a> {
    /// `open` runs on the pipe's thread too, because a named pipe blocks until it has a writer.
    pub fn new<R: Read>(
        open: impl FnOnce() -> io::Result<R> + Send + 'static,
        progress: &'a dyn Progress,
    ) -> io::Result<Self> {
        let (sender, next) = sync_channel(PIECES_AHEAD);
        thread::Builder::new().spawn(move || {
            if let Err(error) = open().and_then(|pipe| pump(pipe, &sender)) {
                // If nobody is listening, nobody needs to know.
                let _ = sender.send(Err(error));
            }
        })?;
        Ok(Pipe {
            current: Box::new(io::empty()),
            next,
            progress,
        })
    }
}

impl Read for Pipe<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            let count = self.current.read(buffer)?;
            if count > 0 || buffer.is_empty() {
                return Ok(count);
            }
            match self.next.recv_timeout(PAUSE) {
                Ok(piece) => self.current = piece?,
                Err(RecvTimeoutError::Disconnected) => return Ok(0),
                Err(RecvTimeoutError::Timeout) => self.progress.go_on()?,
            }
        }
    }
}

fn pump(mut pipe: impl Read, sender: &SyncSender<Piece>) -> io::Result<()> {
    loop {
        let mut bytes = vec![0; PIECE_BYTES];
        match pipe.read(&mut bytes) {
            Ok(0) => return Ok(()),
            Ok(count) => bytes.truncate(count),
            Err(error) if error.kind() == ErrorKind::Interrupted => continue,
            Err(error) => return Err(error),
        }
        if let Some(unsent) = offer(Ok(Box::new(Cursor::new(bytes))), sender)? {
            let rest = spool(unsent?.chain(pipe))?;
            return sender
                .send(Ok(Box::new(rest)))
                .map_err(|_| ErrorKind::BrokenPipe.into());
        }
    }
}

/// Gives the piece back if the import stalls.
fn offer(mut piece: Piece, sender: &SyncSender<Piece>) -> io::Result<Option<Piece>> {
    let started = Instant::now();
    while started.elapsed() < STALL {
        match sender.try_send(piece) {
            Ok(()) => return Ok(None),
            Err(TrySendError::Full(unsent)) => piece = unsent,
            Err(TrySendError::Disconnected(_)) => return Err(ErrorKind::BrokenPipe.into()),
        }
        thread::sleep(PAUSE);
    }
    Ok(Some(piece))
}

fn spool(mut rest: impl Read) -> io::Result<File> {
    let mut file = tempfile::tempfile()?;
    io::copy(&mut rest, &mut file)?;
    file.flush()?;
    file.rewind()?;
    Ok(file)
}
