//! A view's address. Its parameters are named as the options of the command that gives the same answer.

use std::fmt::{self, Display};

#[derive(Clone)]
pub struct Address {
    path: String,
    /// None is blank.
    parameters: Vec<(String, String)>,
}

impl Address {
    pub fn of(path: &str) -> Address {
        Address::parse(path, "")
    }

    pub fn parse(path: &str, query: &str) -> Address {
        let pairs = form_urlencoded::parse(query.as_bytes()).into_owned();
        Address {
            path: path.to_owned(),
            parameters: pairs.filter(|it| !it.1.trim().is_empty()).collect(),
        }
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

    /// In place of any value that it had. A blank one leaves none.
    pub fn with(&self, name: &str, value: impl Display) -> Address {
        self.without(&[name]).and(name, value)
    }

    /// Besides any value that it had.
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
        let mut query = form_urlencoded::Serializer::new(String::new());
        match query.extend_pairs(&self.parameters).finish().as_str() {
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
