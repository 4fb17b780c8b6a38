//! A breeder's answers as workbooks. Their headers are the keys of the JSON.

use anyhow::Result;
use chrono::NaiveDate;
use foldhash::HashMap;

use super::figures::{CONTRIBUTION, chosen_by, herd_figures, interval_figures};
use crate::answers::family::{
    Animal, Cohort, Contributions, Finding, HerdBook, HerdReport, Inbreeding, LikelySame,
    MatingPlan, MeanKinship, StoredPerson, book_name, sex_word,
};
use crate::family::{Birth, Coefficient, DateStyle, DistinctHeaders, NumberStyle, Person};
use crate::render::workbook::{Cell, Workbook};
use crate::text::name_key;

/// With more digits, a whole number is an ear tag or a chip.
const MOST_DIGITS: usize = 9;
const WHO: [&str; 5] = ["id", "nombre", "sexo", "anio", "fuente"];
const COHORT: [&str; 4] = [
    "personas",
    "consanguinidad_media",
    "consanguinidad_minima",
    "consanguinidad_maxima",
];

fn fraction(value: Coefficient) -> Cell {
    Cell::Fraction(value.approximate())
}

fn optional(number: Option<f64>) -> Cell {
    number.map_or(Cell::Empty, Cell::Number)
}

fn exact_date(written: &str, dates: DateStyle) -> Option<Cell> {
    let date = dates.read(written).filter(|date| date.is_exact)?;
    // A Julian or a Hebrew date says its calendar, which a cell would lose.
    let is_gregorian = !written.contains('@');
    NaiveDate::from_num_days_from_ce_opt(date.day?)
        .filter(|_| is_gregorian)
        .and_then(Cell::date)
}

/// A day is a date, a bare year is a number, and anything else stays as it was written.
fn date(written: &str, dates: DateStyle) -> Cell {
    let year = || {
        written
            .parse::<u16>()
            .ok()
            .map(|it| Cell::Number(it.into()))
    };
    exact_date(written, dates)
        .or_else(year)
        .unwrap_or(written.into())
}

fn sex(person: &Person) -> Cell {
    person.sex.map_or("", sex_word).into()
}

/// The cells under [`WHO`], and then some more.
fn about(who: &StoredPerson, more: impl IntoIterator<Item = Cell>) -> Vec<Cell> {
    let person = &who.person;
    let year = Birth::of(&person.born).map(|birth| birth.year.into());
    let [id, name, file] =
        [person.xref.as_str(), &person.name, &book_name(&who.file)].map(Cell::from);
    [id, name, sex(person), optional(year), file]
        .into_iter()
        .chain(more)
        .collect()
}

fn headers_about<'a>(more: &[&'a str]) -> Vec<&'a str> {
    [&WHO, more].concat()
}

fn one_sheet(
    name: &str,
    headers: &[&str],
    rows: impl ExactSizeIterator<Item = Vec<Cell>>,
) -> Result<Vec<u8>> {
    let mut book = Workbook::new();
    book.add(name, headers, rows)?;
    book.into_bytes()
}

pub fn inbreeding(ranked: &[Inbreeding]) -> Result<Vec<u8>> {
    let rows = ranked
        .iter()
        .map(|it| about(&it.who, [fraction(it.coefficient)]));
    one_sheet("Consanguinidad", &headers_about(&["consanguinidad"]), rows)
}

pub fn mates(ranked: &[Inbreeding]) -> Result<Vec<u8>> {
    let rows = ranked
        .iter()
        .map(|it| about(&it.who, [fraction(it.coefficient)]));
    one_sheet("Parejas", &headers_about(&["consanguinidad"]), rows)
}

pub fn mean_kinships(ranked: &[MeanKinship]) -> Result<Vec<u8>> {
    let rows = ranked.iter().map(|it| about(&it.who, [fraction(it.mean)]));
    one_sheet("Coancestría", &headers_about(&["coancestria_media"]), rows)
}

pub fn checks(findings: &[Finding]) -> Result<Vec<u8>> {
    let rows = findings.iter().map(|it| {
        let people: Vec<String> = it.people.iter().map(|who| who.person.label()).collect();
        vec![Cell::Text(people.join("; ")), it.reason.as_str().into()]
    });
    one_sheet("Comprobaciones", &["personas", "motivo"], rows)
}

pub fn duplicates(pairs: &[LikelySame]) -> Result<Vec<u8>> {
    let rows = pairs.iter().map(|LikelySame { a, b, reason, .. }| {
        let [a_name, b_name] = [a, b].map(|it| it.who.person.name.as_str());
        [&a.reference, a_name, &b.reference, b_name, reason]
            .map(Cell::from)
            .into()
    });
    one_sheet(
        "Duplicados",
        &["a", "nombre_a", "b", "nombre_b", "motivo"],
        rows,
    )
}

fn add_summary<const N: usize>(book: &mut Workbook, figures: [(&str, Cell); N]) -> Result<()> {
    let rows = figures
        .into_iter()
        .map(|(name, value)| vec![name.into(), value]);
    book.add("Resumen", &["cifra", "valor"], rows)
}

pub fn plan(plan: &MatingPlan) -> Result<Vec<u8>> {
    let mut book = Workbook::new();
    let headers = [
        "macho",
        "hembra",
        "consanguinidad",
        "macho_fundador",
        "nombre_macho",
        "nombre_hembra",
    ];
    let rows = plan.matings.iter().map(|it| {
        let pair = [&it.male.person, &it.female.person];
        let [male, female] = pair.map(|person| person.xref.as_str().into());
        let [his_name, her_name] = pair.map(|person| person.name.as_str().into());
        let is_founder = if it.is_male_founder { "sí" } else { "no" };
        vec![
            male,
            female,
            fraction(it.inbreeding),
            is_founder.into(),
            his_name,
            her_name,
        ]
    });
    book.add("Cruces", &headers, rows)?;
    let rows = plan
        .unmated
        .iter()
        .map(|it| about(&it.who, [it.reason.as_str().into()]));
    book.add("Sin cruce", &headers_about(&["motivo"]), rows)?;
    let figures = [
        ("Cruces", plan.matings.len().into()),
        ("Hembras sin cruce", plan.unmated.len().into()),
        ("Consanguinidad media", fraction(plan.mean_inbreeding)),
        ("La que habría al azar", fraction(plan.at_random)),
    ];
    add_summary(&mut book, figures)?;
    book.into_bytes()
}

/// Its first sheet is a list of quotas too.
pub fn contributions(answer: &Contributions) -> Result<Vec<u8>> {
    let mut book = Workbook::new();
    let rows = answer.males.iter().map(|it| {
        let [male, name] = [it.reference.as_str(), &it.who.person.name].map(Cell::from);
        vec![
            male,
            it.quota.into(),
            Cell::Fraction(it.share),
            name,
            optional(it.value),
        ]
    });
    book.add(
        "Cupos",
        &["macho", "hembras", "contribucion", "nombre", "valor"],
        rows,
    )?;
    let figures = [
        ("Hembras", answer.females.into()),
        ("Coancestría", Cell::Fraction(answer.kinship)),
        (
            "Coancestría con todos por igual",
            Cell::Fraction(answer.even_kinship),
        ),
        ("Valor", optional(answer.value)),
        ("Valor con todos por igual", optional(answer.even_value)),
    ];
    add_summary(&mut book, figures)?;
    book.into_bytes()
}

pub fn report(herd: &HerdBook) -> Result<Vec<u8>> {
    let report = &herd.report;
    let mut book = Workbook::new();
    book.add(
        "Resumen",
        &["cifra", "valor", "qué es"],
        figure_rows(report).into_iter(),
    )?;
    add_animals(&mut book, herd)?;
    let rows = report.ancestors.iter();
    let rows = rows.map(|it| {
        about(
            &it.who,
            [it.contribution, it.cumulative].map(Cell::Fraction),
        )
    });
    book.add("Ancestros", &headers_about(&["aporte", "acumulado"]), rows)?;
    let rows = report
        .years
        .iter()
        .map(|it| cohort_row(it.number.into(), it.cohort));
    book.add("Por año", &[&["anio"][..], &COHORT].concat(), rows)?;
    let rows = report
        .generations
        .iter()
        .map(|it| cohort_row(it.number as f64, it.cohort));
    book.add(
        "Por generación",
        &[&["generacion"][..], &COHORT].concat(),
        rows,
    )?;
    book.into_bytes()
}

fn figure_rows(report: &HerdReport) -> Vec<Vec<Cell>> {
    let row = |name: &str, value, definition: &str| vec![name.into(), value, definition.into()];
    let number = |value: f64| match value.fract() {
        0.0 => Cell::Number(value),
        _ => Cell::Fraction(value),
    };
    let mut rows =
        Vec::from(herd_figures(report).map(|it| row(it.name, number(it.number), it.definition)));
    let half = report.ancestors_for_half().map_or(Cell::Empty, Cell::from);
    rows.push(row("Ancestros que explican la mitad", half, CONTRIBUTION));
    for figure in interval_figures(&report.intervals) {
        let name = format!("Intervalo {}", figure.name.to_lowercase());
        rows.push(row(&name, number(figure.number), figure.definition));
    }
    rows.push(row(
        "Animales del informe",
        Cell::Empty,
        &format!("Son {}.", chosen_by(&report.criteria)),
    ));
    rows
}

fn cohort_row(key: f64, cohort: Cohort) -> Vec<Cell> {
    let [mean, lowest, highest] = [cohort.mean, cohort.lowest, cohort.highest].map(fraction);
    vec![
        Cell::Number(key),
        cohort.members.into(),
        mean,
        lowest,
        highest,
    ]
}

fn add_animals(book: &mut Workbook, herd: &HerdBook) -> Result<()> {
    let [father, mother] = match herd.has_sexless_parents {
        true => ["progenitor", "progenitor2"],
        false => ["padre", "madre"],
    };
    let own = [
        "id",
        "nombre",
        father,
        mother,
        "sexo",
        "nacimiento",
        "defuncion",
    ];
    let computed = [
        "consanguinidad",
        "coancestria_media",
        "generaciones_equivalentes",
    ];
    // Our own headers keep their names, also when the book was once one of these sheets.
    let mut distinct = DistinctHeaders::default();
    let [own, computed] =
        [&own[..], &computed].map(|all| Vec::from_iter(all.iter().map(|it| distinct.add(it))));
    let kept = herd
        .columns
        .iter()
        .map(|header| distinct.add(header))
        .collect();

    let dates = herd
        .animals
        .iter()
        .flat_map(|it| [it.person.born.as_str(), &it.person.died]);
    let dates = DateStyle::of(dates);
    let columns = kept_columns(herd);
    let rows = herd.animals.iter().enumerate().map(|(row, animal)| {
        let mut cells = own_cells(animal, dates);
        cells.extend(columns.iter().map(|column| column.cell(row)));
        cells.extend([animal.inbreeding, animal.mean_kinship].map(fraction));
        cells.push(Cell::Fraction(animal.equivalent_generations));
        cells
    });
    book.add("Animales", &[own, kept, computed].concat(), rows)
}

fn own_cells(
    Animal {
        person, parents, ..
    }: &Animal,
    dates: DateStyle,
) -> Vec<Cell> {
    let [id, name] = [&person.xref, &person.name].map(|it| it.as_str().into());
    let [father, mother] = parents
        .each_ref()
        .map(|id| id.as_deref().unwrap_or_default().into());
    let died = match person.died.as_str() {
        "" if person.is_dead() => "sí".into(),
        written => date(written, dates),
    };
    vec![
        id,
        name,
        father,
        mother,
        sex(person),
        date(&person.born, dates),
        died,
    ]
}

struct KeptColumn {
    /// One for each animal.
    cells: Vec<String>,
    /// `None` if its digits are codes, which must stay as they are.
    numbers: Option<NumberStyle>,
    dates: DateStyle,
}

impl KeptColumn {
    fn new(cells: Vec<String>) -> KeptColumn {
        let is_code = |cell: &String| {
            let is_whole = cell.bytes().all(|byte| byte.is_ascii_digit());
            is_whole && (cell.len() > MOST_DIGITS || (cell.len() > 1 && cell.starts_with('0')))
        };
        let style = || NumberStyle::of(cells.iter().map(String::as_str));
        KeptColumn {
            numbers: (!cells.iter().any(is_code)).then(style),
            dates: DateStyle::of(cells.iter().map(String::as_str)),
            cells,
        }
    }

    fn cell(&self, row: usize) -> Cell {
        let text = self.cells[row].as_str();
        // `12E3` is likelier to be a tattoo than twelve thousand.
        let is_code = text.contains(['e', 'E']) && !text.contains(['-', '+']);
        let style = self
            .numbers
            .filter(|it| !is_code && !it.assumes_decimals(text));
        let number = style.and_then(|it| it.read(text)).map(Cell::Number);
        // A date cell would lose a time of day.
        let day = || {
            exact_date(text, self.dates)
                .filter(|_| text.contains(['/', '-', '.', ' ']) && !text.contains(':'))
        };
        number.or_else(day).unwrap_or_else(|| text.into())
    }
}

fn kept_columns(herd: &HerdBook) -> Vec<KeptColumn> {
    let places: HashMap<String, usize> = herd
        .columns
        .iter()
        .map(|it| name_key(it))
        .zip(0..)
        .collect();
    let mut columns = vec![vec![String::new(); herd.animals.len()]; herd.columns.len()];
    for (row, animal) in herd.animals.iter().enumerate() {
        for (header, cell) in animal.person.kept_cells() {
            if let Some(&column) = places.get(&name_key(&header)) {
                columns[column][row] = cell;
            }
        }
    }
    columns.into_iter().map(KeptColumn::new).collect()
}
