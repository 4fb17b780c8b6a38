//! The long texts and the files that forms have brought. They stay in memory, and links carry their handles.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex};

use xxhash_rust::xxh3::Xxh3;

use super::locked;
use crate::render::site::{Attachment, MOST_FORM_BYTES};

/// A shorter text travels in the address itself, and so its bookmark outlives the program.
const SHORTEST_KEPT_TEXT: usize = 1000;
const MOST_BYTES: usize = 4 * MOST_FORM_BYTES;
const MOST_ATTACHMENTS: usize = 5000;
const HANDLE_MARK: char = '~';
const HANDLE_DIGITS: usize = 32;

/// Each with its handle, from the one that was used longest ago.
#[derive(Default)]
pub struct Attachments(Mutex<VecDeque<(String, Arc<Attachment>)>>);

impl Attachments {
    /// Returns what stands for the text in an address: its handle, or itself if it is short.
    pub fn keep_text(&self, text: String) -> String {
        if text.len() < SHORTEST_KEPT_TEXT || text.trim().is_empty() {
            return text;
        }
        self.keep(Attachment::Text(text))
    }

    /// Returns its handle, which is the same whenever the same thing is sent.
    pub fn keep(&self, attachment: Attachment) -> String {
        let mut hash = Xxh3::new();
        hash.update(attachment.file_name().unwrap_or_default().as_bytes());
        hash.update(attachment.bytes());
        let handle = format!("{HANDLE_MARK}{:0HANDLE_DIGITS$x}", hash.digest128());

        let mut all = locked(&self.0);
        all.retain(|(known, _)| *known != handle);
        all.push_back((handle.clone(), Arc::new(attachment)));
        let mut bytes: usize = all.iter().map(|(_, it)| it.bytes().len()).sum();
        while (bytes > MOST_BYTES || all.len() > MOST_ATTACHMENTS)
            && let Some((_, oldest)) = all.pop_front()
        {
            bytes -= oldest.bytes().len();
        }
        handle
    }

    pub fn get(&self, handle: &str) -> Option<Arc<Attachment>> {
        let mut all = locked(&self.0);
        let place = all.iter().rposition(|(known, _)| known == handle)?;
        let used = all.remove(place)?;
        all.push_back(used.clone());
        Some(used.1)
    }
}

pub fn is_handle(value: &str) -> bool {
    let digits = value.strip_prefix(HANDLE_MARK).unwrap_or_default();
    digits.len() == HANDLE_DIGITS && digits.bytes().all(|digit| digit.is_ascii_hexdigit())
}
