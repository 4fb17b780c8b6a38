//! The pages of Familia, and what they share.

mod book;
mod corrections;
pub mod gedcom;
pub mod merge;
mod pair;
mod person;

pub use self::book::book;
pub use self::corrections::{add, correct};
pub use self::pair::{pair, pairs};
pub use self::person::{completeness, person, suggestions};
use super::request::Request;
use crate::answers::family::{Page, Withheld};
use crate::answers::{Answer, Database, Error, Result};
use crate::render::site::Paging;
use crate::render::site::family as pages;

pub fn page_of(paging: Paging) -> Page {
    Page {
        offset: paging.offset(),
        limit: paging.limit(),
    }
}

/// What a download leaves out, by the field «Privacidad».
pub fn withheld(request: &Request) -> Withheld {
    pages::withheld(request.address())
}

/// A question about the people whom some fields name. A name that fails is blamed on its own field.
pub fn ask_about<T>(
    request: &mut Request,
    fields: &[&str],
    question: impl FnOnce(&Database) -> Result<Answer<T>>,
) -> Result<Option<T>> {
    if request.form.has_faults() {
        return Ok(None);
    }
    let error = match question(&request.database) {
        Ok(answer) => return Ok(Some(request.take(answer))),
        Err(error) => error,
    };
    let field_with = |typed: &str| {
        let has_it =
            |field: &&str| request.address().get(field).map(str::trim) == Some(typed.trim());
        fields.iter().copied().find(has_it).unwrap_or(fields[0])
    };
    match error {
        Error::AmbiguousPerson { typed, candidates } => {
            let field = field_with(&typed);
            let offer = pages::namesakes(request.address(), field, &typed, &candidates);
            request.form.fail_with(field, offer);
        }
        Error::UnknownPerson { typed, nearest, .. } => {
            let field = field_with(&typed);
            let offer = pages::unknown(request.address(), field, &typed, &nearest);
            request.form.fail_with(field, offer);
        }
        error => request.blame(fields[fields.len() - 1], error)?,
    }
    Ok(None)
}
