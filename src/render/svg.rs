//! The elements that every SVG file is written with. They make text and attributes inert.

use std::fmt::{self, Display};

use html_escape::encode_double_quoted_attribute;

use super::markup;
use crate::text::inert;

pub struct Element {
    name: &'static str,
    attributes: String,
    /// `None` for an element that closes itself.
    content: Option<String>,
    has_lines: bool,
}

impl Element {
    pub fn new(name: &'static str) -> Element {
        Element {
            name,
            attributes: String::new(),
            content: None,
            has_lines: false,
        }
    }

    /// A file's root. The `unit` is that of its size on the page, and may be empty.
    pub fn svg(width: impl Display, height: impl Display, unit: &str) -> Element {
        Element::new("svg")
            .set("xmlns", "http://www.w3.org/2000/svg")
            .size(format!("{width}{unit}"), format!("{height}{unit}"))
            .set("viewBox", format!("0 0 {width} {height}"))
    }

    pub fn title(text: &str) -> Element {
        Element::new("title").text(text)
    }

    pub fn path(data: impl Display) -> Element {
        Element::new("path").set("d", data)
    }

    pub fn set(mut self, name: &'static str, value: impl Display) -> Element {
        let value = value.to_string();
        let value = inert(&value);
        let value = encode_double_quoted_attribute(&value);
        self.attributes.extend([" ", name, "=\"", &value, "\""]);
        self
    }

    pub fn set_some(self, name: &'static str, value: Option<impl Display>) -> Element {
        match value {
            Some(value) => self.set(name, value),
            None => self,
        }
    }

    pub fn at(self, x: impl Display, y: impl Display) -> Element {
        self.set("x", x).set("y", y)
    }

    pub fn size(self, width: impl Display, height: impl Display) -> Element {
        self.set("width", width).set("height", height)
    }

    pub fn text(self, text: &str) -> Element {
        self.append(&markup(text))
    }

    /// Adds a child on the current line.
    pub fn child(self, child: Element) -> Element {
        self.append(&child.to_string())
    }

    /// Adds a child on a new line. The end tag will then have a line of its own too.
    pub fn line(mut self, child: Element) -> Element {
        self.has_lines = true;
        self.append("\n").child(child)
    }

    pub fn lines(self, children: impl IntoIterator<Item = Element>) -> Element {
        children.into_iter().fold(self, Element::line)
    }

    pub fn into_file(self) -> String {
        format!("{self}\n")
    }

    fn append(mut self, markup: &str) -> Element {
        self.content.get_or_insert_default().push_str(markup);
        self
    }
}

impl Display for Element {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (name, attributes) = (self.name, &self.attributes);
        let line_end = if self.has_lines { "\n" } else { "" };
        match &self.content {
            None => write!(f, "<{name}{attributes}/>"),
            Some(content) => write!(f, "<{name}{attributes}>{content}{line_end}</{name}>"),
        }
    }
}
