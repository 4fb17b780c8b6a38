//! Finding the evaluations in a game's comments: `[%eval]`, `[%evp]`, and the scores of engine matches.

use shakmaty::Color;

use super::Game;
use super::annotations::{Annotations, commands};
use super::evaluation::{Evaluation, centipawns};
use super::mainline::Damaged;

/// What ChessBase writes for a position that it has not evaluated.
const NOT_EVALUATED: u32 = 32_767;

/// A comment that starts with a score and its depth, as Cute Chess's `+0.60/12 0.4s` does.
struct MatchScore<'a> {
    score: &'a str,
    /// Whether its time is written in Cute Chess's way.
    has_seconds: bool,
}

impl<'a> MatchScore<'a> {
    fn of(comment: &'a str) -> Option<MatchScore<'a>> {
        let mut words = after_commands(comment).split_whitespace();
        let (score, depth) = words.next()?.split_once('/')?;
        depth.trim_end_matches(',').parse::<u16>().ok()?;
        let time = words.next().map(|time| time.trim_end_matches(','));
        let has_seconds = time.is_some_and(|time| time.strip_suffix('s').is_some_and(is_time));
        // Prose has fractions too, as in `3.5/9 en el torneo`.
        let has_hundredths = matches!(score.as_bytes(), [.., b'.' | b',', _, _]);
        let is_bare_score = (has_hundredths || score.contains('M')) && time.is_none_or(is_time);
        (has_seconds || is_bare_score).then_some(MatchScore { score, has_seconds })
    }

    /// Programs that give the mover's score always sign it. Fritz gives White's, and writes no `+`.
    fn shows_whites_side(&self) -> bool {
        let is_unsigned = self.score.starts_with(|c: char| c.is_ascii_digit());
        !self.has_seconds && is_unsigned && !matches!(self.score, "0.00" | "0,00")
    }

    fn as_written(&self) -> Option<Evaluation> {
        Evaluation::of_score(&self.score.replace(',', "."))
    }

    fn evaluation(&self, side: Color) -> Option<Evaluation> {
        let own = match self.as_written()? {
            // A mate is counted in plies, and the move that has the comment is one of them.
            Evaluation::Mate(plies) if plies < 0 => Evaluation::Mate((plies / 2).min(-1)),
            Evaluation::Mate(plies) => Evaluation::Mate(plies / 2),
            pawns => pawns,
        };
        Some(own.seen_by(side))
    }
}

fn is_time(text: &str) -> bool {
    !text.is_empty()
        && text
            .bytes()
            .all(|it| matches!(it, b'0'..=b':' | b'.' | b','))
}

/// What follows the commands, such as `[%clk 0:01:00]`, that open a comment.
fn after_commands(comment: &str) -> &str {
    let mut rest = comment.trim();
    while let Some((_, after)) = rest.strip_prefix("[%").and_then(|it| it.split_once(']')) {
        rest = after.trim_start();
    }
    rest
}

/// A comment that is only `-M1` or `+M3`. With no depth it is not from a match, so it is White's.
fn lone_mate(comment: &str) -> Option<Evaluation> {
    let text = after_commands(comment);
    let is_mate = text.starts_with("-M") || text.starts_with("+M");
    is_mate.then(|| Evaluation::of_score(text))?
}

/// The evaluation in a comment on one side's move.
pub fn evaluation_in(comment: &str, mover: Color) -> Option<Evaluation> {
    let mut values = commands(comment, "eval").filter(|value| !is_placeholder(value));
    let commanded = values.find_map(Evaluation::parse);
    commanded
        .or_else(|| MatchScore::of(comment)?.evaluation(mover))
        .or_else(|| lone_mate(comment))
}

fn is_placeholder(value: &str) -> bool {
    let score = value.split(',').next().and_then(centipawns);
    score.is_some_and(|score| score.unsigned_abs() == NOT_EVALUATED)
}

/// Splits `[%evp 0,2,20,30,28]` into its first ply and its scores. The second number is its last ply.
fn profile(value: &str) -> Option<(usize, impl Iterator<Item = &str>)> {
    let mut parts = value.split(',').map(str::trim);
    let first_ply: u16 = parts.next()?.parse().ok()?;
    parts.next()?.parse::<u16>().ok()?;
    Some((first_ply.into(), parts.filter(|score| !score.is_empty())))
}

/// The evaluation of the start, and then that after each ply of the main line.
pub fn evaluations(game: &Game) -> Result<Vec<Option<Evaluation>>, Damaged> {
    let annotations = &game.annotations;
    let mut scores = annotations.comments().filter_map(MatchScore::of);
    let are_whites = scores.any(|score| score.shows_whites_side());
    let mut mover = !game.mainline.first_number()?.mover;
    let mut found = vec![None; game.mainline.plies() + 1];
    let mut profiles = Vec::new();
    for (evaluation, notes) in found.iter_mut().zip(annotations.by_ply()) {
        let side = if are_whites { Color::White } else { mover };
        for comment in notes.comments() {
            *evaluation = evaluation.or_else(|| evaluation_in(comment, side));
            profiles.extend(commands(comment, "evp").filter_map(profile));
        }
        mover = !mover;
    }
    // A move's own evaluation comes before the whole game's.
    for (first_ply, scores) in profiles {
        for (evaluation, score) in found.iter_mut().skip(first_ply).zip(scores) {
            let listed = centipawns(score).filter(|_| !is_placeholder(score));
            *evaluation = evaluation.or(listed.map(Evaluation::of_centipawns));
        }
    }
    Ok(found)
}

/// The values in a comment that are meant as evaluations, and can't be read.
pub fn unreadable_in(comment: &str) -> Vec<&str> {
    let values = commands(comment, "eval");
    let mut unreadable = Vec::from_iter(values.filter(|it| Evaluation::parse(it).is_none()));
    for value in commands(comment, "evp") {
        match profile(value) {
            Some((_, scores)) => unreadable.extend(scores.filter(|it| centipawns(it).is_none())),
            None => unreadable.push(value),
        }
    }
    let score = MatchScore::of(comment).filter(|it| it.as_written().is_none());
    unreadable.extend(score.map(|it| it.score));
    unreadable
}

impl Annotations {
    /// Whether anything is meant as an evaluation, readable or not.
    pub fn has_evaluations(&self) -> bool {
        let is_score = |comment| MatchScore::of(comment).is_some() || lone_mate(comment).is_some();
        let may_have_score = || memchr::memchr2(b'/', b'M', self.0.as_bytes()).is_some();
        self.0.contains("[%ev") || (may_have_score() && self.comments().any(is_score))
    }

    pub fn unreadable_evaluations(&self) -> usize {
        if !self.has_evaluations() {
            return 0;
        }
        self.comments().map(|it| unreadable_in(it).len()).sum()
    }
}
