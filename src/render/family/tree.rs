//! Ancestors or descendants, as an indented list.

use anyhow::Result;

use super::text::{described, union_sign};
use super::{Drawn, columns, dot, fan, sheets, svg};
use crate::answers::family::{FamilyTree, TreeChart, TreeEntry};
use crate::family::Direction;
use crate::render::{Output, Render, Style, Text, pdf};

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

/// The file of the chart that was asked for, if any was.
pub fn tree_chart(tree: &FamilyTree) -> Option<Vec<u8>> {
    let title = &tree_title(tree);
    Some(match tree.chart.as_ref()? {
        TreeChart::Svg(figure) => svg(title, figure, None).into(),
        TreeChart::Dot(figure) => dot(title, figure).into(),
        TreeChart::Pdf => pdf::document(title, &columns::sheets(title, tree)),
        TreeChart::FanPdf(wedges) => pdf::document(title, &fan::sheets(title, wedges)),
        TreeChart::FanSvg(wedges) => {
            pdf::svg(title, &sheets::titled(fan::for_screen(wedges), title)).into()
        }
    })
}

fn tree_title(tree: &FamilyTree) -> String {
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
        if let Some(number) = entry
            .number
            .as_ref()
            .filter(|_| entry.depth <= DEEPEST_INDENT)
        {
            text.push(Style::Faint, format!("  n.º {number}"));
        }
        for partner in &entry.partners {
            let partner = format!(
                "  {}{}",
                union_sign(partner),
                described(&partner.who.person)
            );
            text.push(Style::Faint, partner);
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
