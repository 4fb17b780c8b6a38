//! One request while it is answered: its data, its fields, and the notices so far.

use std::path::Path;

use crate::DEFAULT_DATABASE;
use crate::answers::{Answer, Database, Error, Result};
use crate::render::site::{Address, Form, Paging};
use crate::render::{explain, notice};

pub struct Request {
    pub database: Database,
    pub form: Form,
    pub notices: Vec<String>,
    /// The kind of file that is wanted in place of the page. No link on the page should inherit it.
    output: Option<String>,
}

impl Request {
    pub fn new(database: Database, address: Address) -> Request {
        Request {
            database,
            output: address.get("salida").map(str::to_owned),
            form: Form::new(address.without(&["salida"])),
            notices: Vec::new(),
        }
    }

    pub fn wants(&self, extension: &str) -> bool {
        self.output.as_deref() == Some(extension)
    }

    pub fn is_on(&self, switch: &str) -> bool {
        self.address().get(switch).is_some()
    }

    pub fn address(&self) -> &Address {
        &self.form.address
    }

    /// A field's text, unless it is blank.
    pub fn text(&self, field: &str) -> Option<String> {
        self.address().get(field).map(str::to_owned)
    }

    pub fn paging(&mut self, field: &'static str, size: usize) -> Paging {
        let number = self.form.number(field, 1..=Paging::LAST).unwrap_or(1);
        Paging {
            field,
            number,
            size,
        }
    }

    /// The answer itself. Its notices go at the top of the page.
    pub fn take<T>(&mut self, answer: Answer<T>) -> T {
        for worded in answer.notices.iter().map(notice) {
            if !self.notices.contains(&worded) {
                self.notices.push(worded);
            }
        }
        answer.value
    }

    /// Asks a question, unless some field is wrong. Its failure goes beside `field`, unless it is the database's.
    pub fn ask<T>(
        &mut self,
        field: &str,
        question: impl FnOnce(&Database) -> Result<Answer<T>>,
    ) -> Result<Option<T>> {
        if self.form.has_faults() {
            return Ok(None);
        }
        match question(&self.database) {
            Ok(answer) => Ok(Some(self.take(answer))),
            Err(error) => self.blame(field, error).map(|()| None),
        }
    }

    pub fn blame(&mut self, field: &str, error: Error) -> Result<()> {
        match error {
            Error::Database(_) | Error::System(_) | Error::Cancelled => return Err(error),
            error => self.form.fail(field, self.explain(&error)),
        }
        Ok(())
    }

    pub fn explain(&self, error: &Error) -> String {
        let path = self.database.path();
        explain(error, path.unwrap_or(Path::new(DEFAULT_DATABASE)))
    }
}
