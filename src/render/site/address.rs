//! A view's address, from which its links are built. Its parameters are named as the options of the
//! command that gives the same answer.

use std::fmt::{self, Display};

use crate::filter_options::FilterOptions;

/// The parameters that are either on or off, besides the filter's.
const SWITCHES: [&str; 8] = [
    "abanico",
    "con-matrimonios",
    "conyuges",
    "descendientes",
    "girar",
    "invertir",
    "letra-grande",
    "reparadas",
];

/// An address has a switch only while it is on.
pub fn is_switch(name: &str) -> bool {
    SWITCHES.contains(&name) || FilterOptions::is_switch(name)
}

#[derive(Clone)]
pub struct Address {
    path: String,
    /// No value is blank.
    parameters: Vec<(String, String)>,
}

impl Address {
    pub fn of(path: &str) -> Address {
        Address::new(path, Vec::new())
    }

    /// A parameter whose value is blank is left out.
    pub fn new(path: &str, mut parameters: Vec<(String, String)>) -> Address {
        parameters.retain(|(_, value)| !value.trim().is_empty());
        let path = path.to_owned();
        Address { path, parameters }
    }

    pub fn path(&self) -> &str {
        &self.path
    }

    pub fn get(&self, name: &str) -> Option<&str> {
        let mut pairs = self.parameters.iter();
        pairs.find(|it| it.0 == name).map(|it| it.1.as_str())
    }

    pub fn all(&self, name: &str) -> Vec<&str> {
        let named = self.parameters.iter().filter(|it| it.0 == name);
        named.map(|it| it.1.as_str()).collect()
    }

    pub fn parameters(&self) -> &[(String, String)] {
        &self.parameters
    }

    /// The value replaces any that the parameter had. A blank value removes the parameter.
    pub fn with(&self, name: &str, value: impl Display) -> Address {
        self.without(&[name]).and(name, value)
    }

    /// The value is added to any that the parameter had.
    pub fn and(&self, name: &str, value: impl Display) -> Address {
        let mut address = self.clone();
        let value = value.to_string();
        if !value.trim().is_empty() {
            address.parameters.push((name.to_owned(), value));
        }
        address
    }

    pub fn without(&self, names: &[&str]) -> Address {
        let mut address = self.clone();
        address.parameters.retain(|it| !names.contains(&&*it.0));
        address
    }

    /// Another page, with some of these parameters.
    pub fn at(&self, path: &str, kept: &[&str]) -> Address {
        let named = self.parameters.iter().filter(|it| kept.contains(&&*it.0));
        Address {
            path: path.to_owned(),
            parameters: named.cloned().collect(),
        }
    }
}

impl Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let query = serde_html_form::to_string(&self.parameters).map_err(|_| fmt::Error)?;
        match query.as_str() {
            "" => f.write_str(&self.path),
            query => write!(f, "{}?{query}", self.path),
        }
    }
}

impl maud::Render for Address {
    fn render_to(&self, buffer: &mut String) {
        self.to_string().render_to(buffer);
    }
}
