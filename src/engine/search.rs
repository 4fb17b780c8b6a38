//! Reading what an engine says while it searches.

/// For the side that is to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Score {
    Centipawns(i32),
    /// In so many moves; negative if the mover gets mated.
    Mate(i32),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Variation {
    pub score: Score,
    pub moves: Vec<String>,
}

#[derive(Debug, PartialEq, Eq)]
pub struct Found {
    /// Its line starts with the move that the engine chose. `None` if it gave no exact score.
    pub best: Option<Variation>,
    /// From the same depth as the best one.
    pub second: Option<Score>,
}

/// An `info` line.
#[derive(Default)]
struct Info {
    /// From 1, for the best line.
    rank: Option<usize>,
    nodes: Option<u64>,
    score: Option<Score>,
    /// Whether the true score is only known to be above this one, or below it.
    is_bound: bool,
    moves: Vec<String>,
}

impl Info {
    fn parse<'a>(mut words: impl Iterator<Item = &'a str>) -> Info {
        fn number<'a, T: std::str::FromStr>(
            words: &mut impl Iterator<Item = &'a str>,
        ) -> Option<T> {
            words.next()?.parse().ok()
        }
        let mut info = Info::default();
        let mut is_in_line = false;
        while let Some(word) = words.next() {
            is_in_line &= matches!(word.as_bytes(), [b'a'..=b'h', b'1'..=b'8', ..]);
            match word {
                _ if is_in_line => info.moves.push(word.to_owned()),
                "pv" => is_in_line = true,
                "multipv" => info.rank = number(&mut words),
                "nodes" => info.nodes = number(&mut words),
                "cp" => info.score = number(&mut words).map(Score::Centipawns),
                // No finished position is sent, so a mate in none says nothing.
                "mate" => info.score = number(&mut words).filter(|&it| it != 0).map(Score::Mate),
                "lowerbound" | "upperbound" => info.is_bound = true,
                // The rest of the line is free text.
                "string" => break,
                _ => {}
            }
        }
        info
    }
}

/// What has been heard of one search.
#[derive(Default)]
pub(super) struct Search {
    /// The last exact score of the best line.
    best: Option<Variation>,
    /// Whether nothing else has been scored since, so that a second line would go with it.
    is_best_fresh: bool,
    /// The last two lines that came together with exact scores.
    pair: Option<(Variation, Score)>,
    pub nodes: u64,
}

impl Search {
    /// Gives the result if the line ends the search.
    pub fn hear(&mut self, line: &str) -> Option<Found> {
        let mut words = line.split_whitespace();
        match words.next()? {
            "bestmove" => return Some(self.result(words.next().unwrap_or_default())),
            "info" => self.note(Info::parse(words)),
            _ => {}
        }
        None
    }

    fn note(&mut self, info: Info) {
        self.nodes = info.nodes.unwrap_or(self.nodes);
        let Some(score) = info.score else {
            return;
        };
        let follows_best = std::mem::take(&mut self.is_best_fresh);
        match info.rank.unwrap_or(1) {
            _ if info.is_bound => {}
            0 | 1 => {
                let moves = info.moves;
                self.best = Some(Variation { score, moves });
                self.is_best_fresh = true;
            }
            2 if follows_best => self.pair = self.best.clone().map(|best| (best, score)),
            _ => {}
        }
    }

    fn result(&mut self, chosen: &str) -> Found {
        let is_chosen = |line: &Variation| line.moves.first().is_some_and(|first| first == chosen);
        if let Some((best, second)) = self.pair.take().filter(|(best, _)| is_chosen(best)) {
            return Found {
                best: Some(best),
                second: Some(second),
            };
        }
        // The engine may have changed its mind at the last moment, with no time to score its new move.
        let mut best = self.best.take();
        if let Some(best) = best.as_mut().filter(|best| !is_chosen(best)) {
            best.moves = vec![chosen.to_owned()];
        }
        Found { best, second: None }
    }
}
