//! From the draft to the file: the lines that go out, with their ids.

use compact_str::format_compact;
use foldhash::HashSet;

use super::concealing::{self, names_hidden};
use super::draft::{Draft, Key, Kind, LINKS, target};
use super::header;
use super::ids::Ids;
use super::selection::{Inclusion, Selection};
use super::{Consent, ExportError, ExportNotice, Gedcom, Scope};
use crate::answers::Result;
use crate::answers::family::privacy::Privacy;
use crate::family::HiddenNames;
use crate::formats::gedcom::kept::{Node, Version};

struct Writer<'a> {
    draft: Draft,
    inclusions: Vec<Inclusion>,
    ids: Ids,
    /// `None` unless the living and what is restricted are taken out.
    names: Option<&'a HiddenNames>,
    /// The records that have been pointed to, and are still to be written.
    pending: Vec<Key>,
    /// Each counts among the `mentions` once someone who is shown points to it.
    naming_hidden: HashSet<Key>,
    has_restricted: bool,
    /// The lines of those who are shown that named someone hidden.
    mentions: usize,
}

pub fn write(
    draft: Draft,
    privacy: &Privacy,
    scope: &Scope,
    consent: Consent,
    notices: &mut Vec<ExportNotice>,
) -> Result<Gedcom> {
    let names = (consent == Consent::WithoutLiving)
        .then(|| privacy.names())
        .transpose()?;
    let selection = Selection {
        draft: &draft,
        privacy,
        scope,
        names,
    };
    let inclusions = selection.inclusions();
    let mut gedcom = selection.counted(&inclusions);
    let private = selection.private_people(&inclusions);
    let is_private = |key: Key| inclusions[key] == Inclusion::LinksOnly;
    let goes_out = |key: Key| inclusions[key] != Inclusion::LeftOut;
    let mut writer = Writer {
        ids: Ids::new(&draft, goes_out, names.map(|_| &is_private as _)),
        naming_hidden: HashSet::from_iter(selection.naming_hidden(&inclusions)),
        draft,
        inclusions,
        names,
        pending: Vec::new(),
        has_restricted: private.iter().any(|&it| privacy.is_restricted(it)),
        mentions: 0,
    };
    gedcom.text = writer.whole();

    let living = private.iter().filter(|&&it| privacy.is_living(it)).count();
    let has_restricted = writer.has_restricted;
    if consent == Consent::Unasked && (living > 0 || has_restricted) {
        return Err(ExportError::PrivateData {
            living,
            has_restricted,
        }
        .into());
    }
    let (clashes, mentions) = (writer.ids.clashes, writer.mentions);
    notices.extend((clashes > 0).then_some(ExportNotice::IdsChanged { count: clashes }));
    notices.extend((mentions > 0).then_some(ExportNotice::MentionsDropped { count: mentions }));
    Ok(gedcom)
}

impl Writer<'_> {
    /// The records stay in the order of their files.
    fn whole(&mut self) -> String {
        let mut text = String::new();
        self.write_header(&mut text);
        let mut texts: Vec<Box<str>> = vec![Box::default(); self.inclusions.len()];
        let is_sure = |&key: &Key| {
            matches!(
                self.inclusions[key],
                Inclusion::Whole | Inclusion::LinksOnly
            )
        };
        let sure: Vec<Key> = (0..self.inclusions.len()).filter(is_sure).collect();
        let mut sure = sure.into_iter();
        while let Some(key) = sure.next().or_else(|| self.pending.pop()) {
            if self.draft.records[key].kind != Kind::Missing {
                let mut lines = String::new();
                self.record(key).write(0, &mut lines);
                texts[key] = lines.into();
            }
        }
        text.reserve(texts.iter().map(|it| it.len()).sum());
        text.extend(texts);
        text + "0 TRLR\n"
    }

    fn write_header(&mut self, text: &mut String) {
        let first = self
            .draft
            .records
            .iter()
            .position(|it| it.kind == Kind::Header);
        let mut given = first.map(|key| self.draft.take(key)).unwrap_or_default();
        first.inspect(|&key| self.inclusions[key] = Inclusion::LeftOut);
        if self.names.is_some() {
            header::make_impersonal(&mut given);
        }
        self.finish(&mut given);
        let mut header = header::header(given, self.draft.version);
        let mut submitter = None;
        if self.draft.version == Version::Five && header.child("SUBM").is_none() {
            let xref = self.ids.fresh('U');
            header.children.push(Node::pointing("SUBM", &xref));
            submitter = Some(Node {
                xref,
                ..header::submitter()
            });
        }
        for record in [header].iter().chain(&submitter) {
            record.write(0, text);
        }
    }

    fn record(&mut self, key: Key) -> Node {
        let mut record = self.draft.take(key);
        let kind = self.draft.records[key].kind;
        match (kind, self.inclusions[key], self.names) {
            (Kind::Header, ..) => header::set_aside(&mut record),
            (Kind::Person(_), Inclusion::LinksOnly, Some(_)) => {
                concealing::strip_person(&mut record)
            }
            (Kind::Family, Inclusion::LinksOnly, Some(_)) => concealing::strip_family(&mut record),
            (Kind::Person(_), _, Some(_)) if self.has_hidden_wedding(&record) => {
                concealing::strip_weddings(&mut record);
            }
            _ => {}
        }
        if self.names.is_some() {
            concealing::strip_twins_of_restricted(&mut record);
        }
        self.finish(&mut record);
        let own_id = self.draft.records[key].id.clone();
        if !own_id.is_empty() || matches!(kind, Kind::Person(_) | Kind::Family) {
            record.xref = self.ids.of(key, letter(kind, &record.tag)).clone();
        }
        // A table's id is the animal's name in the book, and is not lost for being no GEDCOM id.
        let is_renamed = self.draft.records[key].is_from_table && record.xref != own_id;
        if is_renamed
            && self.inclusions[key] == Inclusion::Whole
            && record.text_of("NAME") != own_id
        {
            let reference = self.draft.spelling().text("REFN", &own_id);
            record
                .children
                .extend(Some(reference).filter(|it| !self.is_concealed(it)));
        }
        record
    }

    fn has_hidden_wedding(&self, person: &Node) -> bool {
        let mut families = person.all(&["FAMS"]).filter_map(target);
        families.any(|family| self.inclusions[family] != Inclusion::Whole)
    }

    /// Drops the lines that are not to go, each with its own, and gives the pointers their ids.
    fn finish(&mut self, record: &mut Node) {
        let is_person = record.tag == "INDI";
        record.children.retain_mut(|line| {
            let is_own_name = is_person && line.is(&["NAME", "TITL"]);
            let is_concealed = match self.names {
                Some(_) if line.is_restricted_event() => true,
                _ => !is_own_name && self.is_concealed(line),
            };
            let is_kept = !is_concealed && self.follow(line);
            if is_kept {
                self.finish(line);
            }
            is_kept
        });
        self.has_restricted |= record.is_restricted();
        if self.names.is_some() {
            record.xref.clear();
        }
    }

    fn is_concealed(&mut self, line: &Node) -> bool {
        let Some(names) = self.names else {
            return false;
        };
        let is_mention = names_hidden(line, names);
        self.mentions += usize::from(is_mention);
        is_mention || line.tag == Node::REJECTED
    }

    /// Returns whether the line may stay, for what it points to.
    fn follow(&mut self, line: &mut Node) -> bool {
        let Some(key) = target(line) else {
            return true;
        };
        match self.inclusions[key] {
            Inclusion::LeftOut => {
                self.mentions += usize::from(self.naming_hidden.remove(&key));
                return false;
            }
            // A godfather's or a witness's line says who they were, and where.
            Inclusion::LinksOnly if self.names.is_some() && !line.is(LINKS) => return false,
            Inclusion::LinksOnly if self.names.is_some() && line.tag != "FAMC" => {
                concealing::strip_link(line);
            }
            Inclusion::IfPointedTo => {
                self.inclusions[key] = Inclusion::Whole;
                self.pending.push(key);
            }
            Inclusion::Whole | Inclusion::LinksOnly => {}
        }
        let letter = letter(self.draft.records[key].kind, &line.tag);
        line.value = format_compact!("@{}@", self.ids.of(key, letter));
        true
    }
}

/// That of a new id. `tag` is the record's, or that of a line that points to it.
fn letter(kind: Kind, tag: &str) -> char {
    match (kind, tag) {
        (Kind::Person(_), _) => 'I',
        (Kind::Family, _) => 'F',
        (_, "NOTE" | "SNOTE") => 'N',
        (_, "SOUR") => 'S',
        (_, "OBJE") => 'O',
        (_, "REPO") => 'R',
        (_, "SUBM") => 'U',
        _ => 'X',
    }
}
