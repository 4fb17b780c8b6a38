use super::detail;
use crate::kinship::{Branch, Coefficient, Person};
use crate::render::{Style, Text};

/// `Carlos II (1661–1700, I1)`.
pub fn described(person: &Person) -> String {
    match detail(person).as_str() {
        "" => person.name.to_string(),
        detail => format!("{} ({detail})", person.name),
    }
}

/// Six decimals, or a power of ten where those would say too little.
pub fn decimal(value: Coefficient) -> String {
    match value.known() {
        None => "sin calcular".to_owned(),
        Some(value) if value.is_zero() || value.approximate() >= 1e-4 => {
            trimmed(value.approximate(), 6)
        }
        Some(value) => {
            let (digits, exponent) = value.scientific();
            format!("{}e{exponent}", trimmed(digits, 3))
        }
    }
}

/// The same, with its percentage where that is worth reading.
pub fn percentage(value: Coefficient) -> String {
    let percent = value.approximate() * 100.0;
    if percent >= 0.01 {
        format!("{} ({} %)", decimal(value), trimmed(percent, 2))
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
    // Past this the generation is given as a number, or a long line of descent would print its square.
    const DEEPEST_INDENT: usize = 30;
    let mut text = Text::default();
    let mut stems: Vec<&str> = Vec::new();
    for (branch, person) in entries {
        if branch.depth > 0 {
            stems.truncate(branch.depth - 1);
            let fork = if branch.is_last { "└─ " } else { "├─ " };
            let deep = if branch.depth > DEEPEST_INDENT {
                format!("[{}] ", branch.depth)
            } else {
                String::new()
            };
            text.push(
                Style::Faint,
                format!(
                    "{}{fork}{deep}",
                    stems[..stems.len().min(DEEPEST_INDENT)].concat()
                ),
            );
            stems.push(if branch.is_last { "   " } else { "│  " });
        }
        let adoption = if branch.edge.is_some_and(|edge| edge.adoptive) {
            " [adopción]"
        } else {
            ""
        };
        let repeat = if branch.is_repeat {
            " [también en otra rama]"
        } else {
            ""
        };
        text.push(
            if branch.depth == 0 {
                Style::Strong
            } else {
                Style::Plain
            },
            described(person),
        );
        text.push(Style::Faint, format!("{adoption}{repeat}")).end();
    }
    text
}
