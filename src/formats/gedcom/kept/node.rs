//! A line with those below it. `CONC` and `CONT` stay as lines, so that a record goes out as it came in.

use compact_str::{CompactString, format_compact};

use super::version::Version;
use crate::formats::gedcom::line::{Line, Meaning, restricts};
use crate::text::inert;

/// With its level and its tag, a line then stays within the 255 bytes of GEDCOM 5.5.1.
pub(super) const LONGEST_VALUE: usize = 200;

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Node {
    /// Without its `@`s, and empty if it has none.
    pub xref: CompactString,
    pub tag: CompactString,
    /// As it is written.
    pub value: CompactString,
    pub children: Vec<Node>,
}

impl Node {
    /// The tag of a record that an import rejected, which keeps its lines and means nothing.
    pub const REJECTED: &'static str = "_REJECTED";

    /// `value` is written as it is.
    pub fn new(tag: &str, value: &str) -> Node {
        Node {
            tag: tag.into(),
            value: value.into(),
            ..Node::default()
        }
    }

    pub fn pointing(tag: &str, id: &str) -> Node {
        Node::new(tag, &format_compact!("@{id}@"))
    }

    /// A user's text, which can be taken for no pointer and no other line.
    pub fn with_text(tag: &str, text: &str, version: Version) -> Node {
        let mut lines = Vec::new();
        for line in text.split('\n') {
            // A tab is the one control character that GEDCOM allows.
            let line = Vec::from_iter(line.split('\t').map(inert)).join("\t");
            let longest = match version {
                Version::Five => LONGEST_VALUE,
                Version::Seven => usize::MAX,
            };
            for (place, piece) in pieces(&line, longest).into_iter().enumerate() {
                let tag = if place == 0 { "CONT" } else { "CONC" };
                lines.push(Node::new(tag, &version.escaped(piece)));
            }
        }
        Node {
            tag: tag.into(),
            value: lines.remove(0).value,
            children: lines,
            ..Node::default()
        }
    }

    pub fn with(mut self, child: Node) -> Node {
        self.children.push(child);
        self
    }

    /// The lines of one record. A line that is no GEDCOM goes on with the one before.
    pub fn parse(text: &str) -> Node {
        let mut open = OpenNodes::default();
        for line in text.split('\n') {
            match Meaning::of(line) {
                Meaning::Line(line) => open.add(&line),
                Meaning::Mended(mended) => {
                    Line::parse(0, mended.as_bytes()).inspect(|line| open.add(line));
                }
                Meaning::LostRecord => open.push(0, Node::new(Node::REJECTED, line.trim())),
                Meaning::LostLink => open.push(1, Node::new(Node::REJECTED, line.trim())),
                Meaning::Stray => open.add_stray(line),
                Meaning::Blank => {}
            }
        }
        open.close_from(1);
        open.0.pop().unwrap_or_default().1
    }

    pub fn write(&self, level: usize, out: &mut String) {
        match u8::try_from(level) {
            Ok(digit @ 0..10) => out.push((b'0' + digit).into()),
            _ => *out += &level.to_string(),
        }
        if !self.xref.is_empty() {
            out.extend([" @", &self.xref, "@"]);
        }
        out.extend([" ", &self.tag]);
        if !self.value.is_empty() {
            out.extend([" ", &self.value]);
        }
        out.push('\n');
        for child in &self.children {
            child.write(level + 1, out);
        }
    }

    pub fn is(&self, tags: &[&str]) -> bool {
        tags.contains(&self.tag.as_str())
    }

    pub fn is_continuation(&self) -> bool {
        self.is(&["CONC", "CONT"])
    }

    pub fn child(&self, tag: &str) -> Option<&Node> {
        self.children.iter().find(|child| child.tag == tag)
    }

    pub fn all<'a>(&'a self, tags: &'a [&str]) -> impl Iterator<Item = &'a Node> {
        self.children.iter().filter(|child| child.is(tags))
    }

    /// Whether it passes a test, or some line below it does.
    pub fn any(&self, test: &impl Fn(&Node) -> bool) -> bool {
        test(self) || self.children.iter().any(|child| child.any(test))
    }

    /// Drops the lines below it that fail a test, at any depth, each with its own. The test may change them.
    pub fn prune(&mut self, is_kept: &mut impl FnMut(&mut Node) -> bool) {
        self.children.retain_mut(|child| is_kept(child));
        for child in &mut self.children {
            child.prune(is_kept);
        }
    }

    /// Its whole value, with the line breaks.
    pub fn text(&self) -> String {
        let mut text = self.value.to_string();
        for line in self.all(&["CONC", "CONT"]) {
            if line.tag == "CONT" {
                text.push('\n');
            }
            text += &line.value;
        }
        if text.contains('@') {
            return text.replace("@@", "@");
        }
        text
    }

    /// That of its first line with this tag, or nothing.
    pub fn text_of(&self, tag: &str) -> String {
        self.child(tag).map(Node::text).unwrap_or_default()
    }

    /// The id that it points to.
    pub fn pointer(&self) -> Option<&str> {
        let (id, rest) = self.value.trim().strip_prefix('@')?.split_once('@')?;
        let is_alone = rest.is_empty() || self.is(&["HUSB", "WIFE", "CHIL", "FAMC", "FAMS"]);
        (is_alone && !id.is_empty() && !id.starts_with('#') && !self.is_continuation())
            .then_some(id)
    }

    /// The ids that its lines with these tags point to.
    pub fn pointers<'a>(&'a self, tags: &'a [&str]) -> impl Iterator<Item = &'a str> {
        self.all(tags).filter_map(Node::pointer)
    }

    /// The families that a person is a child of, by a line of their own or of some event.
    pub fn parent_families(&self) -> impl Iterator<Item = &str> {
        let holders = std::iter::once(self).chain(self.all(&["BIRT", "ADOP"]));
        holders.flat_map(|holder| holder.pointers(&["FAMC"]))
    }

    pub fn is_restricted(&self) -> bool {
        self.all(&["RESN"]).any(|it| restricts(it.value.as_bytes()))
    }

    /// Some programs restrict only the date of an event, or its place.
    pub fn is_restricted_event(&self) -> bool {
        self.is_restricted() || self.all(&["DATE", "PLAC"]).any(Node::is_restricted)
    }
}

/// Pieces that neither start nor end with a space, which some programs would trim.
fn pieces(mut text: &str, longest: usize) -> Vec<&str> {
    let mut pieces = Vec::new();
    // Each `@` may be doubled.
    let longest = if text.contains('@') {
        longest / 2
    } else {
        longest
    };
    while text.len() > longest {
        let is_inside_word = |&cut: &usize| {
            text.is_char_boundary(cut)
                && !text[..cut].ends_with(' ')
                && !text[cut..].starts_with(' ')
        };
        let cut = (1..=longest).rev().find(is_inside_word);
        let (piece, rest) = text.split_at(cut.unwrap_or(text.floor_char_boundary(longest)));
        pieces.push(piece);
        text = rest;
    }
    pieces.push(text);
    pieces
}

/// The latest line and those that it hangs from, each with its level, from the record down.
#[derive(Default)]
struct OpenNodes(Vec<(u8, Node)>);

impl OpenNodes {
    fn add(&mut self, line: &Line) {
        let text = CompactString::from_utf8_lossy;
        let node = Node {
            xref: text(line.xref.unwrap_or_default()),
            tag: text(line.tag),
            value: text(line.value),
            children: Vec::new(),
        };
        if line.level == 0 || !node.is_continuation() {
            return self.push(line.level, node);
        }
        // Some programs give a continuation the level of its own line, which then has to be that one.
        let above = self.0.iter().rposition(|(level, _)| *level < line.level);
        let has_text = |place: &usize| !self.0[*place].1.value.is_empty();
        let owner = above.filter(has_text).or(self.0.len().checked_sub(1));
        if let Some((_, owner)) = owner.map(|place| &mut self.0[place]) {
            let place = owner.children.partition_point(Node::is_continuation);
            owner.children.insert(place, node);
        }
    }

    fn add_stray(&mut self, line: &str) {
        let Some((_, latest)) = self.0.last_mut() else {
            return;
        };
        // The reader passed over it, so it must not become part of a name, a date or a link.
        let is_text = latest.is(&["NOTE", "SNOTE", "TEXT"]) && latest.pointer().is_none();
        let tag = if is_text { "CONT" } else { "_TEXT" };
        latest.children.push(Node::new(tag, line));
    }

    fn push(&mut self, level: u8, node: Node) {
        self.close_from(level);
        self.0.push((level, node));
    }

    fn close_from(&mut self, level: u8) {
        while self.0.len() > 1
            && let Some((_, node)) = self.0.pop_if(|(open, _)| *open >= level)
            && let Some((_, parent)) = self.0.last_mut()
        {
            parent.children.push(node);
        }
    }
}
