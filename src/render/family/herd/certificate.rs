//! A pedigree certificate: an animal, three generations of its ancestors, and its inbreeding.

use super::flow::{BODY, NOTE, RULE, write_within};
use super::plot::{BAND, LINE};
use super::report_pdf::in_per_cent;
use crate::answers::family::{CERTIFIED_GENERATIONS, Certificate, Inbreeding, book_name, sex_word};
use crate::family::{PedigreeDepth, Person, Sex, sex_as_parent};
use crate::render::family::book_facts::depth_in_words;
use crate::render::family::text::percentage;
use crate::render::pdf::{self, A4, Color, Drawing, Paint, Path, Size, Type};

const TITLE: &str = "Certificado genealógico";
const PAGE: Size = Size {
    width: A4.height,
    height: A4.width,
};
const MARGIN: f32 = 42.0;
const WIDTH: f32 = PAGE.width - 2.0 * MARGIN;
/// The page has three columns, one for each generation.
const GAP: f32 = 22.0;
const COLUMN: f32 = (WIDTH - 2.0 * GAP) / 3.0;
const FACTS_TOP: f32 = 106.0;
const FACT_ROWS: usize = 5;
const FACT_LEADING: f32 = 13.0;
const TREE_TOP: f32 = 178.0;
const TREE_HEIGHT: f32 = 336.0;
const BOX_HEIGHT: f32 = 37.0;
const PADDING: f32 = 7.0;
const WARM: Color = Color(0xfa, 0xf0, 0xe1);
const DEFINITION: &str = "F es la consanguinidad: la probabilidad de que las dos copias de un gen \
    desciendan de una misma copia de un antepasado. Se calcula con todo el pedigrí conocido, y no \
    solo con estas tres generaciones.";
/// By generation, for a father, a mother and one of unknown sex.
const RELATIONS: [[&str; 3]; CERTIFIED_GENERATIONS as usize] = [
    ["Padre", "Madre", "Progenitor"],
    ["Abuelo", "Abuela", "Abuelo o abuela"],
    ["Bisabuelo", "Bisabuela", "Bisabuelo o bisabuela"],
];

pub fn certificate(Certificate { lineup, depth }: &Certificate) -> Vec<u8> {
    let nobody = Inbreeding::default();
    let animal = lineup.iter().flatten().next().unwrap_or(&nobody);
    let who = &animal.who;
    let mut page = Drawing::new(PAGE);
    page.text(MARGIN, 52.0, Type::bold(13.0).colored(LINE), TITLE);
    let room = 2.0 * COLUMN + GAP;
    write_within(
        &mut page,
        (MARGIN, 82.0),
        room,
        Type::bold(22.0),
        &who.person.name,
    );
    facts(&mut page, &who.person);
    inbreeding(&mut page, animal, *depth);
    for place in 1..lineup.len() {
        ancestor(&mut page, lineup, place);
    }

    let top = TREE_TOP + TREE_HEIGHT + 18.0;
    let source = match book_name(&who.file).as_str() {
        "" => DEFINITION.to_owned(),
        book => format!("Según {book}. {DEFINITION}"),
    };
    for (line, text) in NOTE.wrap(&source, room).iter().enumerate() {
        page.text(MARGIN, top + 11.0 * line as f32, NOTE, text);
    }
    let signed = top + 24.0;
    page.line(
        (left_of(2), signed),
        (left_of(2) + COLUMN, signed),
        Paint::stroke(Color::gray(90), 0.5),
    );
    page.centered(
        left_of(2) + COLUMN / 2.0,
        signed + 11.0,
        NOTE,
        "Fecha, firma y sello",
    );
    pdf::document(&format!("{TITLE} de {}", who.person.name), &[page])
}

fn left_of(column: usize) -> f32 {
    MARGIN + (COLUMN + GAP) * column as f32
}

/// As many as fit in two columns.
fn facts(page: &mut Drawing, person: &Person) {
    let mut facts = vec![format!("Identificador: {}", person.xref)];
    facts.extend(person.sex.map(|sex| format!("Sexo: {}", sex_word(sex))));
    let dates = [("Nacimiento", &person.born), ("Defunción", &person.died)];
    let dates = dates.iter().filter(|(_, date)| !date.is_empty());
    facts.extend(dates.map(|(event, date)| format!("{event}: {date}")));
    facts.extend(
        person
            .kept_cells()
            .iter()
            .map(|(name, cell)| format!("{name}: {cell}")),
    );
    if let more @ 2.. = facts.len().saturating_sub(2 * FACT_ROWS - 1) {
        facts.truncate(2 * FACT_ROWS - 1);
        facts.push(format!("(y {more} datos más en su ficha)"));
    }
    for (place, fact) in facts.iter().enumerate() {
        let baseline = FACTS_TOP + FACT_LEADING * (place % FACT_ROWS) as f32;
        write_within(
            page,
            (left_of(place / FACT_ROWS), baseline),
            COLUMN,
            BODY,
            fact,
        );
    }
}

fn inbreeding(page: &mut Drawing, animal: &Inbreeding, depth: Option<PedigreeDepth>) {
    let frame = Path::rounded_rectangle(left_of(2), 62.0, COLUMN, 96.0, 5.0);
    page.path(frame, Paint::stroke(LINE, 1.0));
    let depth = depth.map(depth_in_words);
    let lines = [
        (80.0, NOTE, "Consanguinidad (F)".to_owned()),
        (102.0, Type::bold(16.0), percentage(animal.coefficient)),
        (
            128.0,
            NOTE,
            depth
                .as_ref()
                .map_or("", |_| "Generaciones conocidas")
                .to_owned(),
        ),
        (143.0, BODY, depth.unwrap_or_default()),
    ];
    for (baseline, style, text) in lines {
        write_within(
            page,
            (left_of(2) + 10.0, baseline),
            COLUMN - 20.0,
            style,
            &text,
        );
    }
}

/// The column of a place in the lineup, and the height of its box's middle.
fn position(place: usize) -> (usize, f32) {
    let generation = (place + 1).ilog2();
    let boxes = 1 << generation;
    let row = (place + 1 - boxes) as f32;
    (
        generation as usize - 1,
        TREE_TOP + TREE_HEIGHT * (row + 0.5) / boxes as f32,
    )
}

fn ancestor(page: &mut Drawing, lineup: &[Option<Inbreeding>], place: usize) {
    let (column, middle) = position(place);
    let (left, top) = (left_of(column), middle - BOX_HEIGHT / 2.0);
    if column > 0 {
        let (_, child) = position((place - 1) / 2);
        let bend = left - GAP / 2.0;
        let line = Path::start((left - GAP, child)).line((bend, child));
        page.path(
            line.line((bend, middle)).line((left, middle)),
            Paint::stroke(Color::gray(140), 0.6),
        );
    }
    let frame = Path::rounded_rectangle(left, top, COLUMN, BOX_HEIGHT, 4.0);
    let Some(Inbreeding { who, coefficient }) = &lineup[place] else {
        page.path(frame, Paint::stroke(RULE, 0.6));
        page.text(left + PADDING, middle + 3.0, NOTE, "No consta");
        return;
    };
    let (relation, fill) = match sex_as_parent(&who.person) {
        Some(Sex::Male) => (RELATIONS[column][0], BAND),
        Some(Sex::Female) => (RELATIONS[column][1], WARM),
        None => (RELATIONS[column][2], Color::gray(240)),
    };
    page.path(frame, Paint::fill(fill).outlined(Color::gray(170), 0.6));
    let small = Type::regular(7.5).colored(NOTE.color);
    let person = &who.person;
    let id = Some(person.xref.to_string()).filter(|_| person.xref != person.name);
    let born = Some(format!("n. {}", person.born)).filter(|_| !person.born.is_empty());
    let details = Vec::from_iter(id.into_iter().chain(born)).join(" · ");
    let lines = [
        (10.0, small, relation),
        (21.5, Type::bold(10.0), &person.name),
        (32.0, small, &details),
    ];
    for (below, style, text) in lines {
        write_within(
            page,
            (left + PADDING, top + below),
            COLUMN - 2.0 * PADDING,
            style,
            text,
        );
    }
    let inbreeding = format!("F = {}", in_per_cent(*coefficient));
    page.right_aligned(left + COLUMN - PADDING, top + 10.0, small, &inbreeding);
}
