//! Know, or ask. A layout is accepted when the user or a known header names it, or when the data
//! bears it out and no other fits. Anything else is refused with the layouts to choose from.

use super::ambiguity::{Doubt, missing_parent, nothing_fits, usual_layouts};
use super::directives::Directives;
use super::evidence::{self, Fit};
use super::first_row::{FirstRow, with_header_words};
use super::given::GivenColumns;
use super::header::{by_known_header, head_row_numbers, is_all_known};
use super::layout::Layout;
use super::rows::{Row, Rows, SEPARATORS};
use super::sample::Sample;
use super::shape::Shape;
use crate::formats::Result;
use crate::formats::notes::Caveat;
use crate::source::Kind;

/// This many rows are enough to judge nearly any table by.
const FEW_ROWS: usize = 500;
const USUAL_TITLES: usize = 3;

/// What is known of a table besides its content.
#[derive(Default)]
pub struct Clues<'a> {
    pub kind: Option<Kind>,
    pub columns: Option<&'a GivenColumns>,
    pub separator: Option<char>,
    /// The file was found in a folder, and not named.
    pub is_found: bool,
}

/// The first rows of a file, split by one of the separators that it may have.
struct Split {
    separator: char,
    rows: Vec<Row>,
}

impl Split {
    fn sample(&self) -> Sample<'_> {
        Sample {
            separator: self.separator,
            rows: &self.rows,
        }
    }
}

/// The start of a file that may be a table.
struct Head<'a> {
    bytes: &'a [u8],
    directives: Directives,
    /// Likeliest first.
    splits: Vec<Split>,
}

impl<'a> Head<'a> {
    fn new(bytes: &'a [u8], known_separator: Option<char>) -> Head<'a> {
        let mut head = Head {
            bytes,
            directives: Directives::of(bytes),
            splits: Vec::new(),
        };
        head.splits = match known_separator.or(head.directives.separator) {
            Some(separator) => vec![head.split(separator, FEW_ROWS)],
            None => head.possible_splits(),
        };
        head
    }

    fn split(&self, separator: char, most_rows: usize) -> Split {
        let mut rows = Rows::sample(self.bytes, separator, most_rows);
        rows.retain(|row| row.line > self.directives.lines && !row.is_decoration());
        if self.directives.has_markup {
            rows.iter_mut().for_each(Directives::strip);
        }
        head_row_numbers(&mut rows, separator);
        Split { separator, rows }
    }

    fn possible_splits(&self) -> Vec<Split> {
        let mut splits = Vec::new();
        let glossary = self.split('=', FEW_ROWS);
        // A glossary's definitions may have any punctuation, but its words have none.
        let is_entry = |row: &Row| row.cells.len() > 1 && !row.cell(0).contains(SEPARATORS);
        if glossary.sample().share(is_entry) > 0.5 {
            return vec![glossary];
        }
        for separator in SEPARATORS {
            let split = self.split(separator, FEW_ROWS);
            let parts_most_rows = split.sample().is_table();
            // The first also stands for a table of one column.
            if splits.is_empty() || split.sample().width() > 1 {
                splits.push(split);
            }
            // No prose has a bar or a tab on most lines. Tabs may still be mixed with spaces.
            if parts_most_rows && separator == '|' {
                return splits;
            }
            if parts_most_rows && separator == '\t' {
                break;
            }
        }
        let is_punctuated =
            |split: &Split| matches!(split.separator, ',' | ';') && split.sample().is_table();
        if !splits.iter().any(is_punctuated) {
            splits.push(self.split(' ', FEW_ROWS));
        }
        splits
    }

    fn samples(&self) -> impl Iterator<Item = Sample<'_>> {
        self.splits.iter().map(Split::sample)
    }

    /// The split to show, or to take the user's word for.
    fn likeliest(&self) -> Option<Sample<'_>> {
        let is_regular = |sample: &Sample| {
            let table = sample.without_titles();
            match sample.separator {
                ' ' => table.has_even_rows() && table.rows.len() > 1,
                _ => table.is_table() && !evidence::is_prose(table),
            }
        };
        self.samples().find(is_regular).or(self.samples().next())
    }

    fn finish(&self, layout: Layout) -> Layout {
        Layout {
            has_markup: self.directives.has_markup,
            ..layout
        }
    }

    fn by_given_columns(&self, given: &GivenColumns) -> Option<Layout> {
        let mut samples = self.likeliest().into_iter().chain(self.samples());
        samples.find_map(|sample| given.layout(sample))
    }

    fn by_header(&self, kind: Option<Kind>) -> Option<Layout> {
        let layouts = self.samples().filter_map(|sample| {
            if self.directives.is_anki {
                return self.directives.anki_layout(sample);
            }
            let layout = by_known_header(sample)?;
            // A title has spaces too, but not just as many as every line below it.
            let table = sample.starting_at(layout.first_line - 1);
            let heads_pedigree =
                layout.shape == Shape::Pedigree && table.rows.first().is_some_and(is_all_known);
            let is_a_title = sample.separator == ' ' && !table.has_even_rows() && !heads_pedigree;
            (!is_a_title).then_some(layout)
        });
        let allowed = layouts.filter(|layout| kind.is_none_or(|kind| kind == layout.shape.kind()));
        // A title can pass for a header of one column, so any wider one wins, and then the first.
        let best = allowed.min_by_key(|layout| (layout.width == 1, layout.first_line))?;
        let is_one_column = || {
            self.likeliest()
                .is_none_or(|sample| !sample.is_table() || sample.separator == ' ')
        };
        (best.width > 1 || is_one_column()).then_some(best)
    }

    /// What the data bears out, by the likeliest separator that shows anything.
    fn by_data(&self, kind: Option<Kind>) -> Option<Result<Layout>> {
        // One column is the last resort, since any file is that too.
        let tables = self.samples().filter(|sample| sample.width() > 1);
        let mut samples = tables.chain(self.samples().filter(|sample| sample.width() == 1));
        samples.find_map(|sample| judge(sample, kind)).or_else(|| {
            // A pedigree may start with hundreds of founders.
            let sample = self
                .likeliest()
                .filter(|sample| sample.rows.len() > FEW_ROWS / 2)?;
            judge(self.split(sample.separator, usize::MAX).sample(), kind)
        })
    }

    fn by_given_kind(&self, kind: Kind) -> Option<Result<Layout>> {
        // Nothing but a list of phrases has prose in its first column.
        let sample = match self.likeliest()? {
            sample if kind != Kind::Phrases && sample.width() == 1 => {
                self.samples().find(|it| it.is_table())?
            }
            sample if kind == Kind::Phrases && sample.separator == ' ' => self.samples().next()?,
            sample => sample,
        };
        let table = sample.table();
        let roles = evidence::in_usual_order(table, kind)?;
        Some(layout_of(roles.into(), table, Some(kind)))
    }
}

/// The layout of a table that says what it is in a header or a directive.
pub fn named_layout(head: &[u8], kind: Kind) -> Option<Layout> {
    let head = Head::new(head, None);
    Some(head.finish(head.by_header(Some(kind))?))
}

pub fn find(head: &[u8], clues: &Clues) -> Result<Layout> {
    let head = Head::new(head, clues.separator);
    let kind = clues.kind;
    let shown = head.likeliest().unwrap_or(Sample {
        separator: ',',
        rows: &[],
    });
    if let Some(given) = clues.columns {
        let Some(layout) = head.by_given_columns(given) else {
            let layouts = usual_layouts(shown, Some(given.kind()));
            return Err(Doubt::LacksColumns(given.clone()).refusal(shown, layouts));
        };
        return Ok(head.finish(layout));
    }
    if let Some(mut layout) = head.by_header(kind) {
        layout.assumptions.extend(missing_parent(&layout));
        return Ok(head.finish(layout));
    }
    if let Some(named) = head.by_header(None) {
        let mut layouts = vec![named.roles];
        layouts.extend(usual_layouts(shown, kind));
        return Err(Doubt::OtherKind(named.shape.kind()).refusal(shown, layouts));
    }
    let first_row = shown.without_titles().rows.first();
    if let Some(header) = first_row.filter(|row| is_all_known(row)) {
        let doubt = Doubt::HeaderFallsShort { line: header.line };
        return Err(doubt.refusal(shown, usual_layouts(shown, kind)));
    }
    match head.by_data(kind).or_else(|| head.by_given_kind(kind?)) {
        Some(layout) => Ok(head.finish(layout?)),
        None => Err(nothing_fits(shown, kind)),
    }
}

/// `None` if the data bears nothing out.
fn judge(sample: Sample, kind: Option<Kind>) -> Option<Result<Layout>> {
    let table = sample.table();
    // A file that is mostly lines without the separator is no table with titles.
    if sample.rows.len() - table.rows.len() > table.rows.len().max(USUAL_TITLES) {
        return None;
    }
    let first = table.rows.first()?;
    let body = table.after(1);
    // A header would count against the layout that it heads.
    let mut fits = evidence::fits(body, kind);
    fits.retain(|fit| FirstRow::of(first, &fit.roles, body) != FirstRow::Record);
    if fits.is_empty() {
        fits = evidence::fits(table, kind);
    }
    if fits.len() > 1 {
        let layouts = fits.into_iter().map(|fit| fit.roles).collect();
        return Some(Err(Doubt::SeveralFit.refusal(sample, layouts)));
    }
    Some(layout_of(fits.pop()?, table, kind))
}

/// The layout with those roles, once it is known whether the first row is a header.
fn layout_of(fit: Fit, table: Sample, kind: Option<Kind>) -> Result<Layout> {
    let refusal = || nothing_fits(table, kind);
    let first = table.rows.first().ok_or_else(refusal)?;
    let body = table.after(1);
    let first_row = FirstRow::of(first, &fit.roles, body);
    let layout = match first_row {
        FirstRow::Doubtful if kind.is_none() => {
            return Err(Doubt::FirstRow(first.clone()).refusal(table, vec![fit.roles]));
        }
        FirstRow::Header => {
            Layout::new(with_header_words(fit.roles, first, body), Some(first), body)
        }
        FirstRow::Record | FirstRow::Doubtful => Layout::new(fit.roles, None, table),
    };
    let mut layout = layout.ok_or_else(refusal)?;
    if let Some(other) = fit.runner_up
        && other != layout.roles
        && kind.is_none()
    {
        let chosen = layout.roles.clone();
        layout
            .assumptions
            .push(Caveat::AssumedLayout { chosen, other });
    }
    if first_row == FirstRow::Header {
        layout.assumptions.push(Caveat::Text(format!(
            "línea {}: {} no se parece a las demás filas, y se toma por una cabecera",
            first.line,
            first.quoted()
        )));
    }
    Ok(layout)
}
