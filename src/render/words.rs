//! Bits of Spanish that several messages share.

use crate::text::{listed, quoted};

/// `«a», «b» y «c»`.
pub fn quoted_list(names: &[impl AsRef<str>], conjunction: &str) -> String {
    let names: Vec<String> = names.iter().map(|name| quoted(name.as_ref())).collect();
    listed(&names, conjunction)
}

/// ` ¿Quiso decir «a» o «b»?`, or nothing.
pub fn did_you_mean(names: &[impl AsRef<str>]) -> String {
    if names.is_empty() {
        return String::new();
    }
    format!(" ¿Quiso decir {}?", quoted_list(names, "o"))
}
