//! What the targets in `fuzz/` call. Each may refuse its input, but never panics and never gives nonsense.

use super::lines::Lines;
use super::notes::Notes;
use super::{Options, gather, import};
use crate::kinship::{Date, People};
use crate::progress::Unwatched;
use crate::source::Kind;
use crate::store::{Store, StoredGame};

/// Reads the bytes as a PGN, and replays what is stored.
pub fn pgn(bytes: &[u8]) {
    let export = |stored: StoredGame| {
        crate::render::chess::pgn(&stored.game)?;
        anyhow::Ok(())
    };
    let store = imported(bytes, Some(Kind::Pgn));
    store.each_game(usize::MAX, export).unwrap();
}

/// The first byte picks a `--tipo`, or none, for the rest.
pub fn table(bytes: &[u8]) {
    const KINDS: [Option<Kind>; 4] = [
        None,
        Some(Kind::Words),
        Some(Kind::Phrases),
        Some(Kind::Links),
    ];
    if let Some((&choice, content)) = bytes.split_first() {
        imported(content, KINDS[usize::from(choice) % KINDS.len()]);
    }
}

/// The whole way of a file: unpacking, lines, sniffing, a reader and the store.
fn imported(bytes: &[u8], kind: Option<Kind>) -> Store {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, bytes).unwrap();
    let inputs = gather(&[file.path().into()], false, None).unwrap();
    let mut options = Options::default();
    options.told.kind = kind;
    let store = Store::in_memory().unwrap();
    match import(&store, &inputs, &options, &Unwatched) {
        Ok(_) => store,
        Err(error) => {
            assert!(!error.is::<crate::store::Error>(), "{error:#}");
            Store::in_memory().unwrap()
        }
    }
}

/// Reads the bytes as a GEDCOM. It leaves the store out, which would take most of the time.
pub fn gedcom(bytes: &[u8]) {
    let mut notes = Notes::default();
    let read =
        Lines::new(bytes, None).and_then(|mut lines| super::gedcom::read(&mut lines, &mut notes));
    let Ok(tree) = read else {
        return;
    };
    let People::ByFileId(people) = &tree.people else {
        panic!("a GEDCOM's people go by their ids");
    };
    for person in people {
        assert!(!person.name.is_empty(), "{person:?}");
        assert_eq!(person.name, person.name.trim());
        date(person.born.as_bytes());
    }
    let is_someone = |place: u32| (place as usize) < people.len();
    for link in &tree.links {
        assert!(
            is_someone(link.parent) && is_someone(link.child),
            "{link:?}"
        );
    }
    for marriage in &tree.marriages {
        let [one, other] = marriage.spouses;
        assert!(
            is_someone(one) && is_someone(other) && one != other,
            "{marriage:?}"
        );
    }
    let lines = 1..=bytes.len() as u64;
    for remark in notes.rejections.iter().chain(&notes.repairs) {
        assert!(lines.contains(&remark.line), "{remark:?}");
    }
}

/// A date has a bound, its bounds are in order, and it shows a year.
pub fn date(bytes: &[u8]) {
    let Some(date) = Date::parse(&String::from_utf8_lossy(bytes)) else {
        return;
    };
    match (date.earliest, date.latest) {
        (Some(first), Some(last)) => assert!(first.number <= last.number, "{date:?}"),
        (first, last) => assert!(first.or(last).is_some()),
    }
    let mut bounds = date.earliest.iter().chain(&date.latest);
    assert!(bounds.all(|day| day.year != 0), "{date:?}");
    assert!(date.to_string().contains(|c: char| c.is_ascii_digit()));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn good_input_passes_every_check() {
        pgn(b"[White \"A\"]\n\n1. e4 e5 *\n");
        table(b"\0padre,hijo\nAna,Beto\n");
        gedcom(b"0 @A@ INDI\n1 FAMS @F@\n0 @B@ INDI\n1 famc @F@\n0 @F@ FAM\n");
        date(b"BET 1700 AND 1705");
    }
}
