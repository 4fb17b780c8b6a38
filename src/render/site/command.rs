//! The command that gives a view's answer.

use std::fmt::Display;

use super::address::{Address, is_switch};
use super::paging::Paging;
use crate::text::shell_word;

/// What follows `tool`.
#[derive(Clone)]
pub struct Command(pub(super) String);

impl Command {
    pub fn new(words: &str) -> Command {
        Command(words.to_owned())
    }

    /// The words are the program's own, so they need no quotes.
    pub fn words(self, words: &str) -> Command {
        Command(format!("{} {words}", self.0))
    }

    pub fn paged(self, paging: Paging) -> Command {
        let command = self.option("limite", paging.size);
        match paging.offset() {
            0 => command,
            offset => command.option("saltar", offset),
        }
    }

    pub fn argument(self, value: impl Display) -> Command {
        Command(format!("{} {}", self.0, shell_word(&value.to_string())))
    }

    pub fn switch(self, name: &str, is_on: bool) -> Command {
        if !is_on {
            return self;
        }
        Command(format!("{} --{name}", self.0))
    }

    pub fn option(self, name: &str, value: impl Display) -> Command {
        let value = shell_word(&value.to_string());
        // After a space, a value that starts with a dash would be taken for an option.
        let is_dashed = value.trim_start_matches(['"', '\'']).starts_with('-');
        let joint = if is_dashed { '=' } else { ' ' };
        Command(format!("{} --{name}{joint}{value}", self.0))
    }

    /// Adds each of the named options that the address has.
    pub fn options(self, address: &Address, names: &[&str]) -> Command {
        let pairs = address.parameters().iter();
        let named = pairs.filter(|(name, _)| names.contains(&name.as_str()));
        named.fold(self, |command, (name, value)| match value.as_str() {
            _ if is_switch(name) => command.switch(name, true),
            value => command.option(name, value),
        })
    }
}
