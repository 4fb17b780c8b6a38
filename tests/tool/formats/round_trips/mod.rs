//! Random records, written as a file of each kind, are stored exactly, and none is rejected.

mod games;

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use serde_json::json;

use crate::support::{Sandbox, SeededRng};

const SEEDS: Range<u64> = 0..4;
const RECORDS: usize = 40;
const SEPARATORS: [u8; 4] = *b"|;,\t";
const SYLLABLES: [&str; 12] = [
    "ma", "té", "ri", "só", "lu", "ña", "güe", "ní", "po", "cá", "bú", "de",
];

fn syllables(rng: &mut SeededRng) -> Vec<&'static str> {
    let count = 2 + rng.below(3);
    (0..count).map(|_| rng.pick(&SYLLABLES)).collect()
}

fn word(rng: &mut SeededRng) -> String {
    syllables(rng).concat()
}

/// A few words among the marks that formats give a meaning to.
///
/// It ends in a bare word, because some readers are meant to drop a last `;` or quotes around the whole.
fn text(rng: &mut SeededRng) -> String {
    const PATTERNS: [&str; 16] = [
        "_ ", "_ ", "_, ", "_,", "_; ", "_;", "_|", "\"_\" ", "\"_ ", "_\", ", "«_» ", "d'_ ",
        "_\\", "[_] ", "{_ ", "_@",
    ];
    let mut text = String::new();
    for _ in 0..rng.below(4) {
        text += &rng.pick(&PATTERNS).replace('_', &word(rng));
    }
    text + &word(rng)
}

/// Texts that all differ.
fn names(rng: &mut SeededRng) -> Vec<String> {
    (0..RECORDS).map(|n| format!("{} {n}", text(rng))).collect()
}

/// Empty now and then.
fn date(rng: &mut SeededRng) -> String {
    if rng.one_in(3) {
        return String::new();
    }
    format!("{} MAY {}", 1 + rng.below(31), 1500 + rng.below(500))
}

/// A file as a spreadsheet writes it. Some spaces become tabs, which are stored as spaces again.
fn table(rng: &mut SeededRng, separator: u8, header: &[&str], rows: &[Vec<String>]) -> Vec<u8> {
    let mut writer = csv::WriterBuilder::new()
        .delimiter(separator)
        .from_writer(Vec::new());
    writer.write_record(header).unwrap();
    for row in rows {
        // With more bars or tabs, the lines of one cell could pass for rows.
        let may_break = b",;".contains(&separator) || !row.concat().contains(char::from(separator));
        let line_end = if may_break {
            rng.pick(&["\n", "\r\n"])
        } else {
            " "
        };
        let space = rng.pick(&[" ", " ", "\t", line_end]);
        let cells = row.iter().map(|cell| cell.replace(' ', space));
        writer.write_record(cells).unwrap();
    }
    writer.into_inner().unwrap()
}

/// A file that has been imported with nothing rejected.
struct Imported {
    sandbox: Sandbox,
    /// Shown when a check fails.
    content: String,
}

impl Imported {
    /// The file's name gives no hint of its kind.
    #[track_caller]
    fn new(content: impl AsRef<[u8]>) -> Imported {
        let sandbox = Sandbox::new();
        sandbox.write("datos", &content);
        sandbox.ok("import datos");
        let content = sandbox.read("datos");
        assert_eq!(sandbox.json("rechazos"), json!([]), "in:\n{content}");
        Imported { sandbox, content }
    }

    /// Every column as text, with NULL as an empty one.
    fn rows(&self, query: &str) -> Vec<Vec<String>> {
        let database = self.sandbox.database();
        let mut statement = database.prepare(query).unwrap();
        let columns = statement.column_count();
        let rows = statement.query_map([], |row| (0..columns).map(|at| cell(row, at)).collect());
        rows.unwrap().map(Result::unwrap).collect()
    }

    #[track_caller]
    fn assert_rows(&self, query: &str, expected: &[Vec<String>]) {
        self.assert_same(&self.rows(query), expected);
    }

    #[track_caller]
    fn assert_rows_in_any_order(&self, query: &str, expected: &[Vec<String>]) {
        let mut stored = self.rows(query);
        let mut expected = expected.to_vec();
        stored.sort();
        expected.sort();
        self.assert_same(&stored, &expected);
    }

    #[track_caller]
    fn assert_same(&self, stored: &[Vec<String>], expected: &[Vec<String>]) {
        assert!(!expected.is_empty());
        for (stored, expected) in stored.iter().zip(expected) {
            assert_eq!(stored, expected, "in:\n{}", self.content);
        }
        assert_eq!(stored.len(), expected.len(), "in:\n{}", self.content);
    }
}

fn cell(row: &rusqlite::Row, column: usize) -> rusqlite::Result<String> {
    use rusqlite::types::Value::{Integer, Null, Text};
    Ok(match row.get(column)? {
        Null => String::new(),
        Integer(number) => number.to_string(),
        Text(text) => text,
        other => panic!("{other:?} is not text"),
    })
}

fn row<const N: usize>(cells: [&str; N]) -> Vec<String> {
    cells.map(String::from).to_vec()
}

/// The same rows, imported with each separator.
fn imported_tables(rng: &mut SeededRng, header: &[&str], rows: &[Vec<String>]) -> [Imported; 4] {
    SEPARATORS.map(|separator| Imported::new(table(rng, separator, header, rows)))
}

#[test]
fn words() {
    for mut rng in SEEDS.map(SeededRng::new) {
        let mut rows = Vec::new();
        for _ in 0..RECORDS {
            let syllables = syllables(&mut rng);
            let clue = text(&mut rng);
            rows.push(vec![syllables.concat(), syllables.join("-"), clue]);
        }
        for imported in imported_tables(&mut rng, &["palabra", "sílabas", "definición"], &rows) {
            imported.assert_rows("SELECT word, syllables, clue FROM words ORDER BY id", &rows);
        }
    }
}

#[test]
fn phrases() {
    const STORED: &str =
        "SELECT phrase, left_column || ',' || right_column, author FROM phrases ORDER BY id";
    for mut rng in SEEDS.map(SeededRng::new) {
        let mut rows = Vec::new();
        for _ in 0..RECORDS {
            let columns = rng.pick(&["", "1,2", "1,4", "2,5", "3,6"]);
            rows.push(row([&text(&mut rng), columns, &text(&mut rng)]));
        }
        for imported in imported_tables(&mut rng, &["frase", "columnas", "autor"], &rows) {
            imported.assert_rows(STORED, &rows);
        }
    }
}

const PEOPLE: &str = "SELECT xref, name, sex, born, died FROM people";
const LINKS: &str = "SELECT parent.xref, child.xref, kind FROM parent_links \
                     JOIN people parent ON parent.id = parent_id \
                     JOIN people child ON child.id = child_id";

/// Each parent's children. Parents come before them among the names, so there is no cycle.
fn children_by_parent(rng: &mut SeededRng) -> BTreeMap<String, BTreeSet<String>> {
    let names = names(rng);
    let mut families: BTreeMap<String, BTreeSet<String>> = BTreeMap::new();
    for (index, child) in names.iter().enumerate().skip(1) {
        for _ in 0..1 + rng.below(2) {
            let parent = names[rng.below(index)].clone();
            families.entry(parent).or_default().insert(child.clone());
        }
    }
    families
}

fn assert_families(imported: &Imported, families: &BTreeMap<String, BTreeSet<String>>) {
    let mut people = BTreeSet::new();
    let mut links = Vec::new();
    for (parent, children) in families {
        for child in children {
            people.extend([parent, child].map(|name| row([name, name, "", "", ""])));
            links.push(row([parent, child, "birth"]));
        }
    }
    imported.assert_rows_in_any_order(PEOPLE, &Vec::from_iter(people));
    imported.assert_rows_in_any_order(LINKS, &links);
}

#[test]
fn links() {
    for mut rng in SEEDS.map(SeededRng::new) {
        let families = children_by_parent(&mut rng);
        let mut rows = Vec::new();
        for (parent, children) in &families {
            rows.extend(children.iter().map(|child| row([parent, child])));
        }
        for imported in imported_tables(&mut rng, &["padre", "hijo"], &rows) {
            assert_families(&imported, &families);
        }
    }
}

#[test]
fn json_links() {
    for mut rng in SEEDS.map(SeededRng::new) {
        let families = children_by_parent(&mut rng);
        let compact = serde_json::to_string(&families).unwrap();
        let indented = serde_json::to_string_pretty(&families).unwrap();
        assert_families(&Imported::new(compact), &families);
        assert_families(&Imported::new(indented), &families);
    }
}

struct Person {
    id: String,
    name: String,
    sex: &'static str,
    born: String,
    died: String,
    /// The father and the mother, as indexes of earlier people.
    parents: Option<[usize; 2]>,
}

impl Person {
    /// As [`PEOPLE`] gives it.
    fn row(&self) -> Vec<String> {
        row([&self.id, &self.name, self.sex, &self.born, &self.died])
    }
}

/// Men have the even indexes and women the odd ones.
fn people(rng: &mut SeededRng, ids: Vec<String>) -> Vec<Person> {
    let mut people = Vec::new();
    for (index, id) in ids.into_iter().enumerate() {
        let earlier_pairs = index / 2;
        let mut parents = None;
        if earlier_pairs > 0 && !rng.one_in(4) {
            let father = 2 * rng.below(earlier_pairs);
            let mother = 2 * rng.below(earlier_pairs) + 1;
            parents = Some([father, mother]);
        }
        people.push(Person {
            id,
            name: text(rng),
            sex: if index % 2 == 0 { "M" } else { "F" },
            born: date(rng),
            died: date(rng),
            parents,
        });
    }
    people
}

#[test]
fn pedigree() {
    const HEADER: [&str; 7] = [
        "id",
        "nombre",
        "sexo",
        "nacimiento",
        "defunción",
        "padre",
        "madre",
    ];
    for mut rng in SEEDS.map(SeededRng::new) {
        let ids = names(&mut rng);
        let people = people(&mut rng, ids);
        let mut rows = Vec::new();
        let mut links = Vec::new();
        for person in &people {
            let mut cells = person.row();
            for side in 0..2 {
                match person.parents {
                    Some(parents) if !rng.one_in(5) => {
                        let parent = &people[parents[side]].id;
                        cells.push(parent.clone());
                        links.push(row([parent, &person.id, "birth"]));
                    }
                    _ => cells.push(rng.pick(&["", "0", "NA"]).into()),
                }
            }
            // A row may come before those of its parents.
            rows.insert(rng.below(rows.len() + 1), cells);
        }
        let expected: Vec<_> = people.iter().map(Person::row).collect();
        for imported in imported_tables(&mut rng, &HEADER, &rows) {
            imported.assert_rows_in_any_order(PEOPLE, &expected);
            imported.assert_rows_in_any_order(LINKS, &links);
        }
    }
}

/// An `INDI` record without its pointers. The name is split anywhere by a `CONC`.
fn individual(rng: &mut SeededRng, person: &Person) -> String {
    let name: Vec<char> = format!("/{}/", person.name.replace('@', "@@"))
        .chars()
        .collect();
    let (start, end) = name.split_at(1 + rng.below(name.len() - 1));
    let mut record = format!("0 @{}@ INDI\n", person.id);
    record += &format!("1 NAME {}\n", String::from_iter(start));
    record += &format!("2 CONC {}\n", String::from_iter(end));
    record += &format!("1 SEX {}\n", person.sex);
    record += &event("BIRT", &person.born);
    record += &event("DEAT", &person.died);
    record + "1 NOTE Vivió aquí\n2 CONT y allá\n1 RESI\n2 DATE 1400\n"
}

fn event(tag: &str, date: &str) -> String {
    if date.is_empty() {
        return String::new();
    }
    format!("1 {tag}\n2 DATE {date}\n")
}

#[test]
fn gedcom() {
    const MARRIAGES: &str = "SELECT husband.xref, wife.xref, date, divorced FROM marriages \
                             JOIN people husband ON husband.id = first_id \
                             JOIN people wife ON wife.id = second_id";
    for mut rng in SEEDS.map(SeededRng::new) {
        let ids = (0..RECORDS).map(|n| format!("{}{n}", rng.pick(&["I", "I", "I0", "P_"])));
        let ids = ids.collect();
        let people = people(&mut rng, ids);
        let mut records: Vec<String> = people
            .iter()
            .map(|person| individual(&mut rng, person))
            .collect();
        let mut families: BTreeMap<[usize; 2], Vec<usize>> = BTreeMap::new();
        for (child, person) in people.iter().enumerate() {
            if let Some(parents) = person.parents {
                families.entry(parents).or_default().push(child);
            }
        }

        let mut links = Vec::new();
        let mut marriages = Vec::new();
        for (number, ([father, mother], children)) in families.into_iter().enumerate() {
            let mut family = format!("0 @F{number}@ FAM\n");
            // The family, the person or both may state each tie.
            for (partner, tag) in [(father, "HUSB"), (mother, "WIFE")] {
                let is_in_family = !rng.one_in(3);
                if is_in_family {
                    family += &format!("1 {tag} @{}@\n", people[partner].id);
                }
                if !is_in_family || rng.one_in(2) {
                    records[partner] += &format!("1 FAMS @F{number}@\n");
                }
            }
            for child in children {
                let (pedigree, kind) = rng.pick(&[
                    ("", "birth"),
                    ("", "birth"),
                    ("2 PEDI adopted\n", "adoption"),
                    ("2 PEDI foster\n", "foster"),
                ]);
                let is_in_family = !rng.one_in(3);
                if is_in_family {
                    family += &format!("1 CHIL @{}@\n", people[child].id);
                }
                if !is_in_family || !pedigree.is_empty() || rng.one_in(2) {
                    records[child] += &format!("1 FAMC @F{number}@\n{pedigree}");
                }
                links.push(row([&people[father].id, &people[child].id, kind]));
                links.push(row([&people[mother].id, &people[child].id, kind]));
            }
            let wedding = date(&mut rng);
            let (divorce, divorced) = rng.pick(&[("", "0"), ("1 DIV Y\n", "1")]);
            marriages.push(row([
                &people[father].id,
                &people[mother].id,
                &wedding,
                divorced,
            ]));
            records.push(family + &event("MARR", &wedding) + divorce);
        }

        // Pointers go both to earlier records and to later ones.
        records.sort_by_cached_key(|_| rng.below(1000));
        let imported = Imported::new(format!(
            "0 HEAD\n1 CHAR UTF-8\n{}0 TRLR\n",
            records.concat()
        ));
        let expected: Vec<_> = people.iter().map(Person::row).collect();
        imported.assert_rows_in_any_order(PEOPLE, &expected);
        imported.assert_rows_in_any_order(LINKS, &links);
        imported.assert_rows_in_any_order(MARRIAGES, &marriages);
    }
}
