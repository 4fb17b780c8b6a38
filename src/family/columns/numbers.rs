//! Numbers as a herd book writes them, with a decimal comma or a decimal point.

/// How one column writes its numbers. `1.234` is over a thousand only beside such as `12,5`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NumberStyle {
    /// `None` if no cell settles it, or if some have a comma and some a point.
    decimal_mark: Option<char>,
}

const MARKS: [char; 2] = [',', '.'];

impl NumberStyle {
    pub const UNSETTLED: NumberStyle = NumberStyle { decimal_mark: None };

    pub fn of<'a>(cells: impl IntoIterator<Item = &'a str>) -> NumberStyle {
        let mut marks = cells.into_iter().filter_map(sure_decimal_mark);
        let first = marks.next();
        NumberStyle {
            decimal_mark: first.filter(|&first| marks.all(|mark| mark == first)),
        }
    }

    pub fn read(self, cell: &str) -> Option<f64> {
        let usual = self.decimal_mark.filter(|_| may_be_thousands(cell));
        let decimal_mark = sure_decimal_mark(cell).or(usual);
        with_mark(cell, decimal_mark.or(last_mark(cell)).unwrap_or('.'))
    }

    /// Whether a cell is read with decimals for lack of anything that says otherwise.
    pub fn assumes_decimals(self, cell: &str) -> bool {
        self.decimal_mark.is_none() && may_be_thousands(cell)
    }
}

fn last_mark(cell: &str) -> Option<char> {
    cell.chars().rev().find(|c| MARKS.contains(c))
}

fn other_mark(mark: char) -> char {
    if mark == ',' { '.' } else { ',' }
}

/// Such as `1.234` or `12,500`, which are numbers with either mark.
fn may_be_thousands(cell: &str) -> bool {
    last_mark(cell).is_some() && MARKS.iter().all(|&mark| with_mark(cell, mark).is_some())
}

/// The mark, if the cell is a number with only one of the two.
fn sure_decimal_mark(cell: &str) -> Option<char> {
    last_mark(cell)?;
    match MARKS.map(|mark| with_mark(cell, mark).is_some()) {
        [true, false] => Some(MARKS[0]),
        [false, true] => Some(MARKS[1]),
        _ => None,
    }
}

fn with_mark(cell: &str, decimal_mark: char) -> Option<f64> {
    let cell = cell.replace('−', "-");
    let (whole, decimals) = cell.split_once(decimal_mark).unwrap_or((&cell, ""));
    let thousands_mark = other_mark(decimal_mark);
    let whole = whole.replace(' ', thousands_mark.encode_utf8(&mut [0; 4]));
    if let Some((first, rest)) = whole.split_once(thousands_mark) {
        let first = first.trim_start_matches(['-', '+']);
        let starts_well = (1..=3).contains(&first.len()) && !first.starts_with('0');
        let is_group =
            |group: &str| group.len() == 3 && group.bytes().all(|it| it.is_ascii_digit());
        if !starts_well || !rest.split(thousands_mark).all(is_group) {
            return None;
        }
    }
    let mut plain = whole.replace(thousands_mark, "");
    if !decimals.is_empty() {
        plain.extend([".", decimals]);
    }
    plain.parse().ok().filter(|number: &f64| number.is_finite())
}
