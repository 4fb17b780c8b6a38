//! The filter of games. Every page reads it alike, so that a link between two means the same games.

use super::request::Request;
use crate::answers::chess::{FilterScope, conditions};
use crate::chess::GameFilter;
use crate::filter_options::{CONDITIONS, FilterOptions};
use crate::render::site::Address;
use crate::text::quoted;

/// A condition that is wrong is left out, and gets its error beside its field.
pub fn read(request: &mut Request, scope: FilterScope) -> GameFilter {
    let mut given = request.address().at("", &CONDITIONS);
    for name in CONDITIONS.iter() {
        if let Err(fault) = check(&given, name) {
            request.form.fail(name, fault);
            given = given.without(&[name]);
        }
    }
    let filter = deserialize(&given).unwrap_or_default().into_filter();
    if let Err(clash) = conditions::check(&filter, scope) {
        request.form.fail(clash.condition, clash.reason);
    }
    filter
}

/// serde stops at its first error and does not name the field, so each value is tried alone.
fn check(given: &Address, name: &str) -> Result<(), String> {
    for value in given.all(name) {
        deserialize(&Address::of("").and(name, value))?;
    }
    match deserialize(&given.at("", &[name])) {
        Ok(_) => Ok(()),
        Err(_) => Err(format!("{} solo puede darse una vez", quoted(name))),
    }
}

fn deserialize(given: &Address) -> Result<FilterOptions, String> {
    let mut parameters = given.parameters().to_vec();
    for (name, value) in &mut parameters {
        if FilterOptions::is_switch(name) {
            *value = true.to_string();
        }
    }
    let query = serde_html_form::to_string(parameters).unwrap_or_default();
    serde_html_form::from_str(&query).map_err(|fault| fault.to_string())
}
