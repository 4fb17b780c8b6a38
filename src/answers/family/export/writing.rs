//! From the draft to the file: who and what goes out, and with which ids.

use compact_str::format_compact;

use super::concealing::{self, names_hidden};
use super::draft::{Draft, Key, Kind, LINKS, target};
use super::header;
use super::ids::Ids;
use super::{Consent, Gedcom, Scope};
use super::{ExportError, ExportNotice};
use crate::answers::Result;
use crate::answers::family::privacy::Privacy;
use crate::family::HiddenNames;
use crate::formats::gedcom::kept::{Node, Version};

/// What becomes of a record.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Fate {
    Written,
    /// It keeps only its links.
    Stripped,
    /// It goes out if some line that does points to it.
    IfPointedTo,
    LeftOut,
}

struct Writer<'a> {
    draft: Draft,
    fates: Vec<Fate>,
    ids: Ids,
    /// `None` unless the living and what is restricted are taken out.
    names: Option<&'a HiddenNames>,
    /// The records that have been pointed to, and are still to be written.
    pending: Vec<Key>,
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
    let mut mentions = 0;
    let fate = |key| fate(&draft, key, privacy, scope, names, &mut mentions);
    let fates: Vec<Fate> = (0..draft.records.len()).map(fate).collect();
    let is_stripped = |key: Key| fates[key] == Fate::Stripped;
    let ids = Ids::new(
        &draft,
        |key| fates[key] != Fate::LeftOut,
        names.map(|_| &is_stripped as _),
    );
    let mut gedcom = counted(&draft, &fates);
    let living = living_in(&draft, &fates, privacy);
    let mut writer = Writer {
        draft,
        fates,
        ids,
        names,
        pending: Vec::new(),
        has_restricted: false,
        mentions,
    };
    gedcom.text = writer.whole();
    if consent == Consent::Unasked && (living > 0 || writer.has_restricted) {
        let has_restricted = writer.has_restricted;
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

fn fate(
    draft: &Draft,
    key: Key,
    privacy: &Privacy,
    scope: &Scope,
    names: Option<&HiddenNames>,
    mentions: &mut usize,
) -> Fate {
    let has_everything = scope.is_whole() && names.is_none();
    match (draft.records[key].kind, names) {
        (Kind::Person(person), _) if !scope.has(person) => Fate::LeftOut,
        (Kind::Person(person), _) if privacy.hides(person) => Fate::Stripped,
        (Kind::Person(_), _) | (Kind::Header, None) => Fate::Written,
        (Kind::Family, _) => family_fate(draft, key, privacy, scope, names.is_some()),
        (Kind::Other | Kind::Missing, _) if has_everything => Fate::Written,
        (Kind::Other, Some(names)) if concealing::is_withheld(&draft.get(key), names) => {
            *mentions += usize::from(names_hidden(&draft.get(key), names));
            Fate::LeftOut
        }
        (Kind::Other, _) => Fate::IfPointedTo,
        (Kind::Header | Kind::Missing | Kind::Gone | Kind::JoinedInto(_), _) => Fate::LeftOut,
    }
}

fn family_fate(draft: &Draft, key: Key, privacy: &Privacy, scope: &Scope, conceals: bool) -> Fate {
    let members = &draft.members[&key];
    let people = || members.all().filter_map(|key| draft.person(key));
    let is_hidden = |key: &Key| draft.person(*key).is_some_and(|it| privacy.hides(it));
    // With one member left, a family would tell only of those who are left out.
    let is_alone = people().filter(|&it| scope.has(it)).count() < people().count().min(2);
    let is_unrelated = !scope.is_whole() && people().next().is_none();
    let is_restricted = conceals && draft.may_be_restricted(key) && draft.get(key).is_restricted();
    let holders = if members.partners.is_empty() {
        &members.children
    } else {
        &members.partners
    };
    if is_alone || is_unrelated || is_restricted || (conceals && holders.is_empty()) {
        Fate::LeftOut
    } else if holders.iter().any(is_hidden) {
        Fate::Stripped
    } else {
        Fate::Written
    }
}

fn counted(draft: &Draft, fates: &[Fate]) -> Gedcom {
    let mut gedcom = Gedcom {
        version: draft.version.as_str(),
        ..Gedcom::default()
    };
    for (record, &fate) in draft
        .records
        .iter()
        .zip(fates)
        .filter(|it| *it.1 != Fate::LeftOut)
    {
        let is_person = matches!(record.kind, Kind::Person(_));
        gedcom.people += usize::from(is_person);
        gedcom.hidden += usize::from(is_person && fate == Fate::Stripped);
        gedcom.families += usize::from(record.kind == Kind::Family);
    }
    gedcom
}

/// Those who go out, and those who are left out but whose wedding would go.
fn living_in(draft: &Draft, fates: &[Fate], privacy: &Privacy) -> usize {
    let mut keys: Vec<Key> = Vec::new();
    for key in (0..fates.len()).filter(|&key| fates[key] == Fate::Stripped) {
        let Some(members) = draft.members.get(&key) else {
            keys.push(key);
            continue;
        };
        let absent = members
            .partners
            .iter()
            .filter(|&&it| fates[it] == Fate::LeftOut);
        let tells = |_: &&Key| {
            draft
                .get(key)
                .children
                .iter()
                .any(|it| !it.is(LINKS) && it.tag != Node::COPARENTS)
        };
        keys.extend(absent.filter(tells));
    }
    keys.sort_unstable();
    keys.dedup();
    let people = keys.into_iter().filter_map(|key| draft.person(key));
    people.filter(|&person| privacy.is_living(person)).count()
}

impl Writer<'_> {
    /// The records stay in the order of their files.
    fn whole(&mut self) -> String {
        let mut text = String::new();
        self.write_header(&mut text);
        let mut texts: Vec<Box<str>> = vec![Box::default(); self.fates.len()];
        let is_sure = |&key: &Key| matches!(self.fates[key], Fate::Written | Fate::Stripped);
        let sure: Vec<Key> = (0..self.fates.len()).filter(is_sure).collect();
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
        first.inspect(|&key| self.fates[key] = Fate::LeftOut);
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
        match (kind, self.fates[key], self.names) {
            (Kind::Header, ..) => header::set_aside(&mut record),
            (Kind::Person(_), Fate::Stripped, Some(_)) => concealing::strip_person(&mut record),
            (Kind::Family, Fate::Stripped, Some(_)) => concealing::strip_family(&mut record),
            (Kind::Person(_), _, Some(_)) if self.has_hidden_wedding(&record) => {
                concealing::strip_weddings(&mut record);
            }
            _ => {}
        }
        self.finish(&mut record);
        let own_id = self.draft.records[key].id.clone();
        if !own_id.is_empty() || matches!(kind, Kind::Person(_) | Kind::Family) {
            record.xref = self.ids.of(key, letter(kind, &record.tag)).clone();
        }
        // A table's id is the animal's name in the book, and is not lost for being no GEDCOM id.
        let is_renamed = self.draft.records[key].is_from_table && record.xref != own_id;
        if is_renamed && self.fates[key] == Fate::Written && record.text_of("NAME") != own_id {
            let reference = self.draft.spelling().text("REFN", &own_id);
            record
                .children
                .extend(Some(reference).filter(|it| !self.is_concealed(it)));
        }
        record
    }

    fn has_hidden_wedding(&self, person: &Node) -> bool {
        let mut families = person.all(&["FAMS"]).filter_map(target);
        families.any(|family| self.fates[family] != Fate::Written)
    }

    /// Drops the lines that are not to go, each with its own, and gives the pointers their ids.
    fn finish(&mut self, record: &mut Node) {
        let is_person = record.tag == "INDI";
        record.children.retain_mut(|line| {
            let is_own_name = is_person && line.tag == "NAME";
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
        match self.fates[key] {
            Fate::LeftOut => return false,
            // A godfather's or a witness's line says who they were, and where.
            Fate::Stripped if self.names.is_some() && !line.is(LINKS) => return false,
            Fate::Stripped if self.names.is_some() && line.tag != "FAMC" => {
                concealing::strip_link(line);
            }
            Fate::IfPointedTo => {
                self.fates[key] = Fate::Written;
                self.pending.push(key);
            }
            Fate::Written | Fate::Stripped => {}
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
