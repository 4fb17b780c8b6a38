//! From a record's lines to its facts, following its pointers to notes, sources and media.

use super::names::event_name;
use super::{Annotations, Archive, Event, Facts, Remark};
use crate::answers::Result;
use crate::formats::gedcom::kept::Node;
use crate::store::StoredPerson;
use crate::text::clean;

const NOTES: &[&str] = &["NOTE", "SNOTE"];
/// The lines below an event that say something more about it.
const DETAILS: [(&str, &str); 6] = [
    ("CAUS", "causa"),
    ("AGE", "edad"),
    ("AGNC", "entidad"),
    ("RELI", "religión"),
    ("ADDR", "dirección"),
    ("TYPE", "tipo"),
];
/// What programs write for their own use. It goes out in an export, and is of no interest to read.
const BOOKKEEPING: &str = "_UID _GUID _UPD _CRE _APID _FSFTID _FID _AMTID _OID _COLOR _TAG _MTTAG _PROOF \
                           _NMR _STAT _MSTAT _MARR _MARRIED _COPARENTS _SELFED _FREL _MREL _PHOTO _PRIV";

/// Reads the records of one file.
pub struct Reader<'a> {
    archive: &'a Archive<'a>,
    record: &'a StoredPerson,
}

impl<'a> Reader<'a> {
    pub fn of(archive: &'a Archive, record: &'a StoredPerson) -> Reader<'a> {
        Reader { archive, record }
    }

    pub fn facts(&self, record: &Node) -> Result<Facts> {
        let mut facts = Facts {
            is_restricted: record.is_restricted(),
            ..Facts::default()
        };
        for line in &record.children {
            match self.event(line)? {
                Some(event) => facts.events.push(event),
                // A name's notes and sources are the person's.
                None => self.annotate(&mut facts.annotations, line, false)?,
            }
        }
        Ok(facts)
    }

    fn event(&self, line: &Node) -> Result<Option<Event>> {
        let is_own_tag =
            line.tag.starts_with('_') && !BOOKKEEPING.split(' ').any(|it| it == line.tag);
        let known_name = event_name(&line.tag).or(is_own_tag.then_some(&line.tag));
        let Some(mut name) = known_name
            .filter(|_| line.pointer().is_none())
            .map(String::from)
        else {
            return Ok(None);
        };
        let is_named_by_type = line.is(&["EVEN", "FACT"]) && !plain(line, "TYPE").is_empty();
        if is_named_by_type {
            name = plain(line, "TYPE");
        }
        let [mut date, place] = line.date_and_place();
        if let (true, Some(phrased)) = (date.is_empty(), line.child("DATE")) {
            date = plain(phrased, "PHRASE");
        }
        let value = clean(&readable(&line.text())).into_owned();
        let mut annotations = Annotations::default();
        for below in &line.children {
            self.annotate(&mut annotations, below, line.is_restricted())?;
        }
        let event = Event {
            tag: line.tag.to_string(),
            name,
            value: known(value.clone()).filter(|it| it != "Y"),
            date: known(date),
            place: known(place),
            details: details(line, is_named_by_type),
            annotations,
            is_restricted: line.is_restricted_event(),
            file: self.record.file.clone(),
        };
        // Programs write an empty event for each box of their forms, and `N` for one that never was.
        let says_something = !value.is_empty() || !line.children.is_empty();
        Ok((says_something && value != "N").then_some(event))
    }

    /// Adds the line if it is a note, a source or a medium, and otherwise any that are below it.
    fn annotate(&self, all: &mut Annotations, line: &Node, is_restricted: bool) -> Result<()> {
        let is_restricted = is_restricted || line.is_restricted();
        let (list, tags, describe): (_, _, fn(&Node, &Node) -> String) = match line.tag.as_str() {
            "NOTE" | "SNOTE" => (&mut all.notes, NOTES, |_, note| readable(&note.text())),
            "SOUR" => (&mut all.sources, &["SOUR"][..], citation),
            "OBJE" => (&mut all.media, &["OBJE"][..], medium),
            "CHAN" | "CREA" => return Ok(()),
            _ => {
                let mut found = Annotations::default();
                for below in &line.children {
                    self.annotate(&mut found, below, is_restricted)?;
                }
                if let Some(id) = line.pointer() {
                    for remark in found.lists().into_iter().flatten() {
                        remark.linked = Some((self.record.source, id.into()));
                    }
                }
                all.absorb(found);
                return Ok(());
            }
        };
        let pointed = match line.pointer() {
            Some(id) => Some(
                self.archive
                    .record(self.record.source, id, tags)?
                    .unwrap_or_default(),
            ),
            None => None,
        };
        let content = pointed.as_ref().unwrap_or(line);
        let remark = Remark {
            text: describe(line, content),
            is_restricted: is_restricted || content.is_restricted(),
            linked: None,
        };
        let is_restricted = remark.is_restricted;
        if !remark.text.is_empty() && !list.contains(&remark) {
            list.push(remark);
        }
        // A citation may have notes of its own, and a note its sources.
        let mut below = line.all(&["NOTE", "SNOTE", "SOUR", "OBJE"]);
        below.try_for_each(|it| self.annotate(all, it, is_restricted))
    }
}

fn known(text: String) -> Option<String> {
    Some(text).filter(|text| !text.is_empty())
}

/// The text of a line below another, on one line.
fn plain(node: &Node, tag: &str) -> String {
    let line = node.child(tag).filter(|line| !line.is_restricted());
    clean(&readable(&line.map(Node::text).unwrap_or_default())).into_owned()
}

fn details(event: &Node, is_named_by_type: bool) -> Vec<String> {
    let mut details = Vec::new();
    for (tag, name) in DETAILS {
        let mut text = plain(event, tag);
        if let (true, Some(address)) = (text.is_empty() && tag == "ADDR", event.child(tag)) {
            text = joined(
                ["ADR1", "ADR2", "CITY", "STAE", "CTRY"].map(|it| plain(address, it)),
                ", ",
            );
        }
        let is_said = tag == "TYPE" && is_named_by_type;
        if !text.is_empty() && !is_said {
            details.push(format!("{name}: {text}"));
        }
    }
    details
}

fn joined<const N: usize>(parts: [String; N], between: &str) -> String {
    Vec::from_iter(parts.into_iter().filter_map(known)).join(between)
}

/// `Libro de bautismos, Parroquia de San Pedro; Folio 12: «Luis, hijo de…»`.
fn citation(line: &Node, source: &Node) -> String {
    let titles = [
        plain(source, "TITL"),
        plain(source, "ABBR"),
        clean(&source.text()).into(),
    ];
    let title = titles
        .into_iter()
        .find_map(known)
        .unwrap_or_else(|| plain(source, "TEXT"));
    let work = joined([title, plain(source, "AUTH"), plain(source, "PUBL")], ", ");
    let cited = joined([work, plain(line, "PAGE")], "; ");
    let quotation = plain(line.child("DATA").unwrap_or(line), "TEXT");
    match known(quotation).filter(|it| *it != cited) {
        Some(quotation) => joined([cited, format!("«{quotation}»")], ": "),
        None => cited,
    }
}

fn medium(line: &Node, medium: &Node) -> String {
    let holders = [Some(line), Some(medium), medium.child("FILE")];
    let title = holders
        .into_iter()
        .flatten()
        .find_map(|it| known(plain(it, "TITL")));
    joined([title.unwrap_or_default(), plain(medium, "FILE")], ": ")
}

/// Some programs write their notes in HTML.
fn readable(text: &str) -> String {
    const BREAKS: [&str; 5] = ["</p>", "<br>", "<br/>", "<br />", "</div>"];
    let mut text = text.to_owned();
    if BREAKS.iter().any(|mark| text.contains(mark)) {
        for mark in BREAKS {
            text = text.replace(mark, "\n");
        }
        text = without_marks(&text);
    }
    let text = html_escape::decode_html_entities(&text);
    let lines = text.lines().map(clean).filter(|line| !line.is_empty());
    Vec::from_iter(lines).join("\n")
}

fn without_marks(html: &str) -> String {
    let mut pieces = html.split('<');
    let mut text = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let is_mark = piece.starts_with(|c: char| c == '/' || c.is_ascii_alphabetic());
        match piece.split_once('>').filter(|_| is_mark) {
            Some((_, after)) => text += after,
            None => text.extend(["<", piece]),
        }
    }
    text
}
