use crate::chess::Order;
use crate::render::{Align, Text};

/// Scores further from 0 than this are gathered at the ends.
const WIDEST_SCORE: i32 = 10;
const LONGEST_BAR: u64 = 40;

/// How many boards have each score.
pub fn histogram(order: &Order) -> Text {
    let mut bins: Vec<(i32, u64)> = Vec::new();
    for group in order.groups() {
        let bin = group.score.clamp(-WIDEST_SCORE, WIDEST_SCORE);
        let next = bins.last().map_or(bin, |&(last, _)| last + 1);
        bins.extend((next..=bin).map(|score| (score, 0)));
        if let Some((_, boards)) = bins.last_mut() {
            *boards += group.boards;
        }
    }
    let tallest = bins.iter().map(|&(_, boards)| boards).max().unwrap_or(1);
    let row = |(score, boards): (i32, u64)| {
        let bound = match score {
            WIDEST_SCORE => "≥ ",
            _ if score == -WIDEST_SCORE => "≤ ",
            _ => "",
        };
        let eighths = (boards * LONGEST_BAR * 8).div_ceil(tallest.max(1)) as usize;
        let bar = "█".repeat(eighths / 8) + ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8];
        vec![format!("{bound}{score}"), boards.to_string(), bar]
    };
    let mut text = Text::default();
    text.table(
        &[
            ("Puntuación", Align::Right),
            ("Tableros", Align::Right),
            ("", Align::Left),
        ],
        bins.into_iter().map(row),
    );
    text
}
