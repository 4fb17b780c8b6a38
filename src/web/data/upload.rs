//! The files that a browser has sent. They wait in a temporary file that has no name, so that a slow
//! sender never holds the database, and a question about one does not make the user send it again.

use std::collections::VecDeque;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::sync::{Arc, Mutex};

use crate::render::site::data::Question;
use crate::web::locked;

/// Earlier uploads are forgotten past either of these, but never the latest.
const MOST_UPLOADS: usize = 20;
const MOST_BYTES_KEPT: u64 = 1 << 30;

pub struct UploadedFile {
    /// It is only ever shown and stored. It has its folder, if a folder was sent.
    pub name: String,
    /// Where it starts in the temporary file.
    pub start: u64,
    pub bytes: u64,
}

pub struct Upload {
    pub number: u64,
    pub files: Vec<UploadedFile>,
    spool: Mutex<Arc<File>>,
    /// The path that each file is stored under, once that is settled.
    pub destinations: Mutex<Vec<String>>,
    /// What the user has been asked, or may say, about how to read them.
    pub questions: Mutex<Vec<Question>>,
}

/// From the oldest.
#[derive(Default)]
pub struct Uploads {
    kept: Mutex<VecDeque<Arc<Upload>>>,
    count: Mutex<u64>,
}

impl Uploads {
    pub fn add(&self, spool: Arc<File>, files: Vec<UploadedFile>) -> Arc<Upload> {
        let mut count = locked(&self.count);
        *count += 1;
        let upload = Arc::new(Upload {
            number: *count,
            files,
            spool: Mutex::new(spool),
            destinations: Mutex::default(),
            questions: Mutex::default(),
        });
        let mut kept = locked(&self.kept);
        while kept.len() >= MOST_UPLOADS
            || kept.iter().map(|it| it.bytes()).sum::<u64>() > MOST_BYTES_KEPT
        {
            kept.pop_front();
        }
        kept.push_back(Arc::clone(&upload));
        upload
    }

    pub fn numbered(&self, number: &str) -> Option<Arc<Upload>> {
        let number: u64 = number.parse().ok()?;
        locked(&self.kept)
            .iter()
            .find(|it| it.number == number)
            .cloned()
    }

    /// Its disk space comes back once no job is reading it.
    pub fn forget(&self, upload: &Upload) {
        locked(&self.kept).retain(|it| it.number != upload.number);
    }
}

impl Upload {
    pub fn bytes(&self) -> u64 {
        self.files.iter().map(|file| file.bytes).sum()
    }

    /// Whether it takes too much of the disk to be kept only in case the user changes their mind.
    pub fn is_large(&self) -> bool {
        self.bytes() > MOST_BYTES_KEPT
    }

    pub fn open(self: &Arc<Upload>, index: usize) -> impl Read + Send + 'static + use<> {
        let file = &self.files[index];
        let rest = SpoolReader {
            upload: Arc::clone(self),
            position: file.start,
        };
        rest.take(file.bytes)
    }
}

/// Each has a position of its own, since all the files of an upload share one handle.
struct SpoolReader {
    upload: Arc<Upload>,
    position: u64,
}

impl Read for SpoolReader {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut spool = locked(&self.upload.spool);
        spool.seek(SeekFrom::Start(self.position))?;
        let read = spool.read(buffer)?;
        self.position += read as u64;
        Ok(read)
    }
}
