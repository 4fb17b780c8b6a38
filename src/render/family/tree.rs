//! Ancestors or descendants, as an indented list.

use anyhow::Result;

use super::Drawn;
use super::text::described;
use crate::answers::family::{FamilyTree, TreeEntry};
use crate::kinship::Direction;
use crate::render::{Output, Render, Style, Text};

/// Past this the generation is given as a number, or a long line of descent would print its square.
const DEEPEST_INDENT: usize = 30;

impl Render for FamilyTree {
    fn render(self, out: &mut Output) -> Result<()> {
        out.list(&self.entries, || outline(&self.entries))
    }
}

impl Render for Drawn<'_, FamilyTree> {
    fn render(self, out: &mut Output) -> Result<()> {
        let title = tree_title(&self.answer);
        let text = format!("{title}: dibujo escrito en {}.", self.path.display());
        out.list(&self.answer.entries, || text.into())
    }
}

pub fn tree_title(tree: &FamilyTree) -> String {
    match tree.direction {
        Direction::Ancestors => format!("Antepasados de {}", tree.root_name),
        Direction::Descendants => format!("Descendientes de {}", tree.root_name),
    }
}

fn outline(entries: &[TreeEntry]) -> Text {
    let mut text = Text::default();
    // What each generation above leaves in the margin.
    let mut stems: Vec<&str> = Vec::new();
    for entry in entries {
        if entry.depth == 0 {
            text.push(Style::Strong, described(&entry.who.person));
        } else {
            stems.truncate(entry.depth - 1);
            text.push(Style::Faint, margin(&stems, entry));
            text.push(Style::Plain, described(&entry.who.person));
            stems.push(if entry.is_last { "   " } else { "│  " });
        }
        if entry.is_adoptive {
            text.push(Style::Faint, " [adopción]");
        }
        if entry.is_repeat {
            text.push(Style::Faint, " [también en otra rama]");
        }
        text.end();
    }
    text
}

fn margin(stems: &[&str], entry: &TreeEntry) -> String {
    let mut margin = stems[..stems.len().min(DEEPEST_INDENT)].concat();
    margin += if entry.is_last { "└─ " } else { "├─ " };
    if entry.depth > DEEPEST_INDENT {
        margin += &format!("[{}] ", entry.depth);
    }
    margin
}
