//! Making a person's lines say what the database does, with as few changes as that takes.
//!
//! A record of a table starts with no lines, and a corrected one with those of its file.

use super::node::Node;
use super::version::Version;
use crate::family::{DayOrder, Person, Vital, gedcom_date};
use crate::formats::bytes::encoding::Fallback;
use crate::formats::bytes::lines::Block;
use crate::formats::gedcom::part::{Content, Part, Wedding};
use crate::formats::gedcom::{fields, records};
use crate::text::inert;

/// How the lines that we make are written.
#[derive(Clone, Copy)]
pub struct Spelling {
    pub version: Version,
    /// `None` leaves each date as it was typed.
    pub dates: Option<DayOrder>,
}

impl Spelling {
    pub const AS_TYPED: Spelling = Spelling {
        version: Version::Five,
        dates: None,
    };

    pub fn text(self, tag: &str, text: &str) -> Node {
        Node::with_text(tag, text, self.version)
    }

    pub fn name(self, name: &str) -> Node {
        // In `NAME`, a slash would start the surname.
        if name.contains('/') {
            return Node::new("NAME", "//").with(self.text("GIVN", name));
        }
        self.text("NAME", name)
    }

    /// What is no date becomes a phrase.
    fn date(self, typed: &str) -> Node {
        let Some(order) = self.dates else {
            return Node::new("DATE", &inert(typed));
        };
        let is_phrase = typed.starts_with('(') && typed.ends_with(')');
        match (gedcom_date(typed, order), self.version) {
            (Some(date), Version::Five) => Node::new("DATE", &date),
            (Some(date), Version::Seven) => Node::new("DATE", &date.replace("B.C.", "BCE")),
            (None, Version::Five) if is_phrase => self.text("DATE", typed),
            (None, Version::Five) => self.text("DATE", &format!("({typed})")),
            (None, Version::Seven) => Node::new("DATE", "").with(self.text("PHRASE", typed)),
        }
    }
}

impl Node {
    /// The person whom an import would make of this record.
    fn as_person(&self) -> Person {
        match self.as_read() {
            Some(Content::Person(person, _)) => person,
            _ => Person::default(),
        }
    }

    /// What an import would make of this family's couple.
    pub(super) fn as_wedding(&self) -> Wedding {
        match self.as_read() {
            Some(Content::Family(wedding)) => wedding,
            _ => Wedding::default(),
        }
    }

    fn as_read(&self) -> Option<Content> {
        Some(self.as_part().records.pop()?.content)
    }

    pub(super) fn as_part(&self) -> Part {
        let mut text = String::new();
        self.write(0, &mut text);
        let block = Block {
            first_line: 1,
            bytes: text.into_bytes(),
        };
        records::parse(&block, Fallback::default()).unwrap_or_default()
    }

    /// Rewrites the lines from which an import took `given`, where `wanted` is otherwise.
    pub fn correct(&mut self, given: &Person, wanted: &Person, spelling: Spelling) {
        if given.name != wanted.name {
            self.rename(&wanted.name, spelling);
        }
        if given.sex != wanted.sex {
            let sex = wanted.sex.map_or("U", |sex| sex.as_str());
            self.replace("SEX", Some(Node::new("SEX", sex)));
        }
        for vital in Vital::ALL {
            let [given, wanted] = [given, wanted].map(|it| vital.date_and_place(it));
            self.correct_event(vital.tags(), given, wanted, spelling);
        }
        let deaths = ["DEAT", "BURI", "CREM"];
        if given.is_dead() && !wanted.is_dead() {
            self.children.retain(|line| !line.is(&deaths));
        } else if wanted.is_dead() && !self.as_person().is_dead() {
            self.first_event(&["DEAT"]).value = "Y".into();
        }
    }

    /// `given` and `wanted` are each a date and a place. The event keeps its notes and its sources.
    pub fn correct_event(
        &mut self,
        tags: &[&str],
        given: [&str; 2],
        wanted: [&str; 2],
        spelling: Spelling,
    ) {
        if given == wanted {
            return;
        }
        let [date, place] = wanted;
        let event = self.first_event(tags);
        if given[0] != date {
            event.replace_value("DATE", (!date.is_empty()).then(|| spelling.date(date)));
        }
        if given[1] != place {
            let line = (!place.is_empty()).then(|| spelling.text("PLAC", place));
            event.replace_value("PLAC", line);
        }
        if wanted == ["", ""] {
            // Another event of its kind would now be taken for the one that was cleared.
            for other in self.children.iter_mut().filter(|it| it.is(tags)) {
                other.children.retain(|line| !line.is(&["DATE", "PLAC"]));
            }
            self.children
                .retain(|it| !it.is(tags) || !it.value.is_empty() || !it.children.is_empty());
        }
    }

    /// Of a record that joins several: puts first the event with this date and this place, since
    /// programs prefer the first. It takes nothing away, and adds only what some event already says.
    pub fn prefer_event(&mut self, tags: &[&str], wanted: [&str; 2]) {
        let said = |line: &Node| line.is(tags).then(|| line.date_and_place());
        let events: Vec<Option<[String; 2]>> = self.children.iter().map(said).collect();
        let saying = |part: usize| {
            let says =
                |event: &[String; 2]| !wanted[part].is_empty() && event[part] == wanted[part];
            events.iter().position(|it| it.as_ref().is_some_and(says))
        };
        let whole = events
            .iter()
            .position(|it| it.as_ref().is_some_and(|it| *it == wanted));
        let (Some(first), Some(best)) = (
            events.iter().position(Option::is_some),
            whole.or(saying(0)).or(saying(1)),
        ) else {
            return;
        };
        let donor = saying(1).filter(|&donor| whole.is_none() && donor != best);
        // A place that was restricted stays so.
        let given = donor
            .iter()
            .flat_map(|&it| self.children[it].all(&["PLAC", "RESN"]));
        let given: Vec<Node> = given.cloned().collect();
        let mut event = self.children[best].clone();
        if donor.is_some() && event.child("PLAC").is_some() {
            event.children.retain(|line| line.is(&["DATE", "RESN"]));
        } else {
            self.children.remove(best);
        }
        event.children.extend(given);
        self.children.insert(first, event);
    }

    /// Of an event, as the reader takes them.
    pub fn date_and_place(&self) -> [String; 2] {
        let text = |tag| self.text_of(tag).replace('@', "@@").into_bytes();
        let date = fields::text(&text("DATE"), Fallback::default());
        let place = fields::place(&text("PLAC"), Fallback::default());
        [date, place].map(String::from)
    }

    /// The one that the reader takes its date and its place from. It is added if there is none.
    pub fn first_event(&mut self, tags: &[&str]) -> &mut Node {
        let is_described = |it: &Node| it.is(tags) && it.date_and_place() != ["", ""];
        let is_plain = |it: &Node| it.is(tags) && !it.value.eq_ignore_ascii_case("N");
        let described = self.children.iter().position(is_described);
        let place = described.or_else(|| self.children.iter().position(is_plain));
        let place = place.unwrap_or_else(|| {
            self.children.push(Node::new(tags[0], ""));
            self.children.len() - 1
        });
        &mut self.children[place]
    }

    /// The new date or place keeps the notes, the sources and the restriction of the old one.
    fn replace_value(&mut self, tag: &str, mut line: Option<Node>) {
        if let Some((new, old)) = line.as_mut().zip(self.child(tag)) {
            new.children
                .extend(old.all(&["RESN", "NOTE", "SNOTE", "SOUR"]).cloned());
        }
        self.replace(tag, line);
    }

    /// Puts a line in the place of all those with a tag, or else last.
    fn replace(&mut self, tag: &str, line: Option<Node>) {
        let place = self.children.iter().position(|it| it.tag == tag);
        self.children.retain(|it| it.tag != tag);
        if let Some(line) = line {
            let place = place.unwrap_or(self.children.len());
            self.children.insert(place, line);
        }
    }

    /// The name keeps its notes and its sources. Its surname stays marked if it is still there.
    fn rename(&mut self, name: &str, spelling: Spelling) {
        let place = self.children.iter().position(|it| it.tag == "NAME");
        let mut old = place.map(|it| self.children.remove(it)).unwrap_or_default();
        let mut new = if name.contains('/') {
            spelling.name(name)
        } else {
            spelling.text("NAME", &with_surname_marked(name, &old.text()))
        };
        old.children
            .retain(|it| !it.is_continuation() && !it.is(&["GIVN", "SURN", "SPFX"]));
        new.children.append(&mut old.children);
        self.children.insert(place.unwrap_or(0), new);
    }
}

/// The surname is what follows the old given name, or else what starts with the old surname.
fn with_surname_marked(name: &str, old: &str) -> String {
    let mut parts = old.split('/').map(str::trim);
    let (Some(given), Some(surname)) = (parts.next(), parts.next().filter(|it| !it.is_empty()))
    else {
        return name.to_owned();
    };
    let first_surname = surname.split(' ').next().unwrap_or_default();
    let by_surname = format!("{name} ").find(&format!(" {first_surname} "));
    let by_given = name
        .starts_with(&format!("{given} "))
        .then_some(given.len());
    match by_surname.or(by_given) {
        Some(space) => format!("{} /{}/", &name[..space], &name[space + 1..]),
        None => name.to_owned(),
    }
}
