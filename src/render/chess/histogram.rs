use crate::chess::Order;
use crate::render::{Align, Text};

/// Scores further from 0 than this are gathered at the ends.
const WIDEST_SCORE: i32 = 10;
const LONGEST_BAR: u64 = 40;
/// What ends a bar, by the eighths of a character that are left over.
const BAR_ENDS: [&str; 8] = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"];

pub struct Bin {
    pub score: i32,
    pub boards: u64,
}

/// How many boards have each score.
pub fn histogram(order: &Order) -> Text {
    let bins = bins(order);
    let tallest = bins.iter().map(|bin| bin.boards).max().unwrap_or(1);
    let row = |bin: &Bin| {
        vec![
            bin.label(),
            bin.boards.to_string(),
            bar(bin.boards, tallest),
        ]
    };
    let columns = [
        ("Puntuación", Align::Right),
        ("Tableros", Align::Right),
        ("", Align::Left),
    ];
    let mut text = Text::default();
    text.table(&columns, bins.iter().map(row));
    text
}

/// The bins go from the lowest score to the highest, with no gaps.
pub fn bins(order: &Order) -> Vec<Bin> {
    let mut bins: Vec<Bin> = Vec::new();
    for group in order.groups() {
        let own = group.score.clamp(-WIDEST_SCORE, WIDEST_SCORE);
        let first_missing = bins.last().map_or(own, |last| last.score + 1);
        for score in first_missing..=own {
            bins.push(Bin { score, boards: 0 });
        }
        if let Some(bin) = bins.last_mut() {
            bin.boards += group.boards;
        }
    }
    bins
}

impl Bin {
    /// The bins at the ends gather all the scores beyond them.
    pub fn is_one_score(&self) -> bool {
        self.score.abs() < WIDEST_SCORE
    }

    pub fn label(&self) -> String {
        match self.score {
            score if self.is_one_score() => score.to_string(),
            score @ 0.. => format!("≥ {score}"),
            score => format!("≤ {score}"),
        }
    }
}

fn bar(boards: u64, tallest: u64) -> String {
    let eighths = (boards * LONGEST_BAR * 8).div_ceil(tallest.max(1)) as usize;
    "█".repeat(eighths / 8) + BAR_ENDS[eighths % 8]
}
