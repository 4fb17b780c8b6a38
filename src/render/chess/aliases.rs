//! Spellings that are one player, or may be.

use anyhow::Result;

use crate::answers::chess::{AliasGroup, AliasList};
use crate::render::words::quoted_list;
use crate::render::{Output, Render, Text};
use crate::text::{quoted, shell_word};

impl Render for AliasList {
    fn render(self, out: &mut Output) -> Result<()> {
        out.list(&self.groups, || {
            let mut text = Text::from(match (self.are_suggested, self.groups.is_empty()) {
                (true, true) => "Ningún nombre parece otra grafía de un jugador.",
                (true, false) => "Pueden ser una misma persona. Cada orden une los nombres de una:",
                (false, true) => "Ningún alias.",
                (false, false) => "Cuentan como un solo jugador:",
            });
            for group in &self.groups {
                text.line(if self.are_suggested {
                    command(group)
                } else {
                    sentence(group)
                });
            }
            text
        })
    }
}

fn sentence(group: &AliasGroup) -> String {
    format!(
        "  {}, también {}",
        quoted(&group.player),
        quoted_list(&group.aliases, "y")
    )
}

fn command(group: &AliasGroup) -> String {
    let names = || [&group.player].into_iter().chain(&group.aliases);
    let words: Vec<String> = names().map(|name| shell_word(name)).collect();
    let end_of_options = if names().any(|name| name.starts_with('-')) {
        "-- "
    } else {
        ""
    };
    format!("  tool ajedrez alias {end_of_options}{}", words.join(" "))
}
