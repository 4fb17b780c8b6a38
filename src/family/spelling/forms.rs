//! The other forms of a name: in other languages, as a pet name, or abbreviated.

use std::sync::LazyLock;

use foldhash::HashMap;

use super::{keys, sound};
use crate::family::person::Sex;

/// Each section of the table leads from a form to the usual one, both as they sound.
type Section = HashMap<String, String>;

/// Those of men, of women and of surnames.
static SECTIONS: LazyLock<Vec<Section>> = LazyLock::new(|| {
    let mut sections: Vec<Section> = Vec::new();
    for line in include_str!("forms.txt").lines() {
        if line.starts_with('[') {
            sections.push(Section::default());
        } else if let Some(section) = sections.last_mut() {
            let forms: Vec<String> = keys(line).into_iter().map(sound).collect();
            section.extend(forms.iter().map(|form| (form.clone(), forms[0].clone())));
        }
    }
    sections
});

/// The usual Spanish form of a given name that is known. The sex tells a Catalan `Joan` from an English one.
pub fn usual_given_name(sound: &str, sex: Option<Sex>) -> Option<&'static str> {
    let order = match sex {
        Some(Sex::Female) => [1, 0],
        _ => [0, 1],
    };
    let mut sections = order.into_iter().map(|place| &SECTIONS[place]);
    sections.find_map(|it| it.get(sound)).map(String::as_str)
}

/// The same for any word, which may be its own usual form.
pub fn usual_form(sound: &str, sex: Option<Sex>) -> &str {
    let surname = || SECTIONS[2].get(sound).map(String::as_str);
    let known = usual_given_name(sound, sex).or_else(surname);
    known.unwrap_or(sound)
}
