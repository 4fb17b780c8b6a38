//! `{"padre": ["hijo"]}`.
//!
//! Values stay unparsed until they are needed. So nesting costs no stack, no list is held in
//! memory, and each value's place in the text gives its line.

use std::fmt;

use memchr::memchr_iter;
use serde::de::{Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;

use super::bytes::encoding::decode;
use super::bytes::lines::Lines;
use super::limits;
use super::named_tree::NamedTree;
use super::notes::Notes;
use super::{Refusal, Result};
use crate::family::{Link, LinkKind, People, Tree};
use crate::text::{clean, quoted};

const EXPECTED: &str = r#"{"padre": ["hijo", "hija"]}"#;

pub fn read(lines: &mut Lines, notes: &mut Notes) -> Result<Tree> {
    let text = whole_text(lines)?;
    let mut reader = Reader {
        text: &text,
        line: 1,
        counted: 0,
        tree: NamedTree::default(),
        notes,
        outcome: Ok(()),
    };
    let mut parser = serde_json::Deserializer::from_str(&text);
    let parsed = parser.deserialize_map(Families(&mut reader));
    if let Err(error) = parsed.and_then(|()| parser.end()) {
        let fault = fault(&text, &error);
        let reason = format!("{fault}; debe tener la forma {EXPECTED}");
        return Err(Refusal::at(error.line().max(1) as u64, reason));
    }
    reader.outcome?;
    let tree = reader.tree;
    drop(text);
    Ok(tree.finish(notes, People::ByName))
}

/// Names the slips of a JSON that was written by hand. The whole of it may be on one line.
pub(super) fn fault(text: &str, error: &serde_json::Error) -> String {
    if error.is_eof() {
        return "el JSON se acaba antes de cerrarse".into();
    }
    let earlier_lines = text
        .split_inclusive('\n')
        .take(error.line().saturating_sub(1));
    let line_start: usize = earlier_lines.map(str::len).sum();
    let offset = text.floor_char_boundary(line_start + error.column().saturating_sub(1));
    let (before, rest) = text.split_at(offset);
    match rest.chars().next() {
        Some(closing @ (']' | '}')) if before.trim_end().ends_with(',') => {
            format!("sobra la coma que precede a «{closing}»")
        }
        Some('`') => "sobran las marcas «```» que rodean el JSON".into(),
        Some('/' | '#') => "el JSON no admite comentarios".into(),
        Some('\'' | '“' | '‘' | '«') => {
            "los nombres van entre comillas dobles y rectas".into()
        }
        _ => {
            let place = quoted(rest.lines().next().unwrap_or_default());
            format!("el JSON no es válido al llegar a {place}")
        }
    }
}

pub(super) fn whole_text(lines: &mut Lines) -> Result<String> {
    let mut text = String::new();
    if let Some(whole) = lines.next_block_cut("el JSON", limits::JSON_BYTES, |_| None)? {
        for (_, line) in whole.lines() {
            text.extend([&decode(line), "\n"]);
        }
    }
    Ok(text)
}

struct Reader<'a> {
    text: &'a str,
    /// The line that the first `counted` bytes end on.
    line: u64,
    counted: usize,
    tree: NamedTree,
    notes: &'a mut Notes,
    /// Fails once there are too many rejections.
    outcome: Result<()>,
}

impl Reader<'_> {
    fn family(&mut self, key: &RawValue, children: &RawValue) {
        let line = self.line_of(key);
        let Some(parent) = self.name(key, line) else {
            return;
        };
        let children = children.get();
        if children != "null" && !children.starts_with('[') {
            let reason = format!(
                "los hijos de {} deben ser una lista de nombres, y no {}",
                quoted(&parent),
                quoted(&clean(children))
            );
            return self.reject(line, reason);
        }
        let parent = self.tree.person(&parent);
        let mut parser = serde_json::Deserializer::from_str(children);
        // The text is valid JSON, so this fails only on `null`, which has no children.
        let _ = parser.deserialize_seq(Children {
            reader: self,
            parent,
        });
    }

    fn child(&mut self, parent: u32, value: &RawValue) {
        let line = self.line_of(value);
        if let Some(child) = self.name(value, line) {
            let child = self.tree.person(&child);
            self.tree
                .link(Link::new(parent, child, LinkKind::Birth, line));
        }
    }

    fn name(&mut self, value: &RawValue, line: u64) -> Option<String> {
        let name: String = serde_json::from_str(value.get()).unwrap_or_default();
        let name = clean(&name);
        if name.is_empty() {
            let value = quoted(&clean(value.get()));
            self.reject(
                line,
                format!("{value} no es un nombre; debe ser un texto entre comillas"),
            );
            return None;
        }
        Some(name.into_owned())
    }

    fn reject(&mut self, line: u64, reason: String) {
        if self.outcome.is_ok() {
            self.outcome = self.notes.reject(line, reason);
        }
    }

    /// Values must be asked about in the order of the text.
    fn line_of(&mut self, value: &RawValue) -> u64 {
        let offset = value.get().as_ptr().addr() - self.text.as_ptr().addr();
        let passed = &self.text.as_bytes()[self.counted..offset];
        self.line += memchr_iter(b'\n', passed).count() as u64;
        self.counted = offset;
        self.line
    }
}

/// Visits every key, in order, where a map would lose a parent who is listed twice.
struct Families<'r, 'a>(&'r mut Reader<'a>);

impl<'de> Visitor<'de> for Families<'_, '_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(EXPECTED)
    }

    fn visit_map<M: MapAccess<'de>>(self, mut map: M) -> Result<(), M::Error> {
        let Families(reader) = self;
        while let Some((parent, children)) = map.next_entry()? {
            if reader.outcome.is_ok() {
                reader.family(parent, children);
            }
        }
        Ok(())
    }
}

struct Children<'r, 'a> {
    reader: &'r mut Reader<'a>,
    parent: u32,
}

impl<'de> Visitor<'de> for Children<'_, '_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(EXPECTED)
    }

    fn visit_seq<S: SeqAccess<'de>>(self, mut list: S) -> Result<(), S::Error> {
        while self.reader.outcome.is_ok()
            && let Some(child) = list.next_element()?
        {
            self.reader.child(self.parent, child);
        }
        Ok(())
    }
}
