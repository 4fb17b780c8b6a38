//! What every command has at hand: the database, and somewhere to write.

use anyhow::Result;

use super::console::warn;
use crate::answers::{Answer, Database};
use crate::render::{self, Front, Output, Render};

pub struct App<'a> {
    pub database: Database,
    pub out: Output<'a>,
}

impl App<'_> {
    pub fn show(&mut self, answer: Answer<impl Render>) -> Result<()> {
        print_notices(answer).render(&mut self.out)
    }
}

/// The answer itself, once its notices are on stderr.
pub fn print_notices<T>(answer: Answer<T>) -> T {
    for notice in &answer.notices {
        warn(&render::notice(notice, Front::Terminal));
    }
    answer.value
}
