use super::detail;
use crate::kinship::{Branch, Coefficient, Person};
use crate::render::{Style, Text};

const DECIMALS: usize = 6;
const SCIENTIFIC_DECIMALS: usize = 3;
const PERCENT_DECIMALS: usize = 2;
/// Below this, `DECIMALS` would show fewer than three digits.
const SMALLEST_DECIMAL: f64 = 1e-4;
/// Below this, `PERCENT_DECIMALS` would show next to nothing.
const SMALLEST_PERCENT: f64 = 0.01;
/// Past this the generation is given as a number, or a long line of descent would print its square.
const DEEPEST_INDENT: usize = 30;

/// `Carlos II (1661–1700, I1)`.
pub fn described(person: &Person) -> String {
    match detail(person).as_str() {
        "" => person.name.to_string(),
        detail => format!("{} ({detail})", person.name),
    }
}

/// Six decimals, or a power of ten where those would say too little.
pub fn decimal(value: Coefficient) -> String {
    let Some(value) = value.known() else {
        return "sin calcular".to_owned();
    };
    if value.is_zero() || value.approximate() >= SMALLEST_DECIMAL {
        return trimmed(value.approximate(), DECIMALS);
    }
    let (digits, exponent) = value.scientific();
    format!("{}e{exponent}", trimmed(digits, SCIENTIFIC_DECIMALS))
}

/// The same, with its percentage where that is worth reading.
pub fn percentage(value: Coefficient) -> String {
    let percent = value.approximate() * 100.0;
    if percent >= SMALLEST_PERCENT {
        let percent = trimmed(percent, PERCENT_DECIMALS);
        format!("{} ({percent} %)", decimal(value))
    } else {
        decimal(value)
    }
}

fn trimmed(number: f64, decimals: usize) -> String {
    format!("{number:.decimals$}")
        .trim_end_matches('0')
        .trim_end_matches('.')
        .to_owned()
}

pub fn tree(entries: &[(Branch, Person)]) -> Text {
    let mut text = Text::default();
    // What each generation above the current entry draws to its left.
    let mut stems: Vec<&str> = Vec::new();
    for (branch, person) in entries {
        if branch.depth == 0 {
            text.push(Style::Strong, described(person));
        } else {
            stems.truncate(branch.depth - 1);
            text.push(Style::Faint, indent(&stems, branch));
            text.push(Style::Plain, described(person));
            stems.push(if branch.is_last { "   " } else { "│  " });
        }
        text.push(Style::Faint, remarks(branch)).end();
    }
    text
}

fn indent(stems: &[&str], branch: &Branch) -> String {
    let shown = stems.len().min(DEEPEST_INDENT);
    let mut indent = stems[..shown].concat();
    indent += if branch.is_last { "└─ " } else { "├─ " };
    if branch.depth > DEEPEST_INDENT {
        indent += &format!("[{}] ", branch.depth);
    }
    indent
}

fn remarks(branch: &Branch) -> String {
    let mut remarks = String::new();
    if branch.edge.is_some_and(|edge| edge.adoptive) {
        remarks += " [adopción]";
    }
    if branch.is_repeat {
        remarks += " [también en otra rama]";
    }
    remarks
}
