//! Where a player wins and where they go wrong.

use std::ops::ControlFlow;
use std::rc::Rc;
use std::str::FromStr;

use serde::Serialize;
use shakmaty::Color;

use crate::algo::merge_sort_by;
use crate::answers::chess::conditions::one_of;
use crate::answers::chess::games::note_unread_annotations;
use crate::answers::chess::index::read_games;
use crate::answers::chess::selection::{Match, Selection};
use crate::answers::chess::{
    ChessNotice, Evaluator, FoundBlunder, Grouping, Groups, Mistake, PlayerQuery, Profile,
    RatingHistory, describe_mistakes, groups, profile, rating_history,
};
use crate::answers::{Answer, Database, Notice, Result};
use crate::chess::{
    Circumstances, Date, Day, Game, GameFilter, Outcome, Phase, circumstances, ended_on_time,
    was_winning,
};
use crate::store::{self, Store};

/// So many openings of each colour, and so many of the worst moves, fill a sheet's two sides.
pub const USUAL_OPENINGS: usize = 8;
pub const USUAL_WORST_MOVES: usize = 6;

/// Some of a player's moves.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum MoveKind {
    In(Phase),
    InTimeTrouble,
}

impl MoveKind {
    pub fn name(self) -> &'static str {
        match self {
            MoveKind::In(phase) => phase.name(),
            MoveKind::InTimeTrouble => "apuro",
        }
    }

    fn has(self, made: Circumstances) -> bool {
        match self {
            MoveKind::In(phase) => made.phase == phase,
            MoveKind::InTimeTrouble => made.is_in_time_trouble,
        }
    }
}

impl FromStr for MoveKind {
    type Err = String;

    fn from_str(text: &str) -> Result<MoveKind, String> {
        let named = [
            ("apertura", MoveKind::In(Phase::Opening)),
            ("mediojuego", MoveKind::In(Phase::Middlegame)),
            ("final", MoveKind::In(Phase::Endgame)),
            ("apuro", MoveKind::InTimeTrouble),
        ];
        one_of(&text.replace('-', ""), &named)
    }
}

pub struct ReportQuery {
    pub player: PlayerQuery,
    /// How many openings are listed for each colour.
    pub most_openings: usize,
    /// The worst moves are those of this kind, or of any.
    pub worst_among: Option<MoveKind>,
    pub worst_offset: usize,
    pub worst_limit: usize,
}

#[derive(Serialize)]
pub struct Report {
    #[serde(flatten)]
    pub profile: Profile,
    #[serde(flatten)]
    pub review: Review,
    #[serde(rename = "ritmos", serialize_with = "its_rows")]
    pub speeds: Groups,
    #[serde(rename = "aperturas_blancas", serialize_with = "its_rows")]
    pub openings_as_white: Groups,
    #[serde(rename = "aperturas_negras", serialize_with = "its_rows")]
    pub openings_as_black: Groups,
    #[serde(rename = "peores")]
    pub worst: Vec<Mistake>,
    #[serde(skip)]
    pub worst_among: Option<MoveKind>,
    #[serde(skip)]
    pub ratings: RatingHistory,
}

fn its_rows<S: serde::Serializer>(groups: &Groups, serializer: S) -> Result<S::Ok, S::Error> {
    groups.groups.serialize(serializer)
}

/// What is counted by reading the games themselves.
#[derive(Serialize)]
pub struct Review {
    #[serde(rename = "con_evaluacion")]
    pub evaluated: u64,
    #[serde(rename = "derrotas_por_tiempo")]
    pub losses_on_time: u64,
    #[serde(rename = "ventajas_perdidas")]
    pub wins_thrown_away: u64,
    #[serde(rename = "fases")]
    pub phases: [PhaseMoves; 3],
    #[serde(rename = "apuro")]
    pub time_trouble: JudgedMoves,
    /// The first and the last day, among the games whose date is whole.
    #[serde(skip)]
    pub period: Option<[Day; 2]>,
}

#[derive(Serialize)]
pub struct PhaseMoves {
    #[serde(rename = "fase")]
    name: &'static str,
    #[serde(flatten)]
    judged: JudgedMoves,
}

/// The moves that have an evaluation before and after.
#[derive(Clone, Copy, Default, Serialize)]
pub struct JudgedMoves {
    #[serde(rename = "jugadas")]
    pub moves: u64,
    #[serde(rename = "errores")]
    pub mistakes: u64,
}

impl JudgedMoves {
    fn add(&mut self, is_mistake: bool) {
        self.moves += 1;
        self.mistakes += u64::from(is_mistake);
    }

    pub fn mistakes_in_a_hundred(self) -> Option<f64> {
        (self.moves > 0).then(|| 100.0 * self.mistakes as f64 / self.moves as f64)
    }
}

impl Review {
    fn new() -> Review {
        Review {
            evaluated: 0,
            losses_on_time: 0,
            wins_thrown_away: 0,
            phases: Phase::ALL.map(|phase| PhaseMoves {
                name: phase.name(),
                judged: JudgedMoves::default(),
            }),
            time_trouble: JudgedMoves::default(),
            period: None,
        }
    }

    fn cover(&mut self, date: Option<Date>) {
        let whole = date.filter(|date| date.first_day() == date.last_day());
        if let Some(day) = whole.map(|date| date.first_day()) {
            let [first, last] = self.period.unwrap_or([day; 2]);
            self.period = Some([first.min(day), last.max(day)]);
        }
    }

    /// The phases, and then time trouble, whose moves are in some phase too.
    pub fn by_kind(&self) -> impl Iterator<Item = (MoveKind, JudgedMoves)> {
        let phases = Phase::ALL.map(|it| (MoveKind::In(it), self.phases[it as usize].judged));
        phases
            .into_iter()
            .chain([(MoveKind::InTimeTrouble, self.time_trouble)])
    }
}

/// Goes through a player's games, one at a time.
struct Reviewer {
    store: Rc<Store>,
    evaluator: Evaluator,
    review: Review,
    blunders: Vec<(FoundBlunder, Circumstances)>,
}

impl Reviewer {
    fn add(&mut self, matched: &Match) -> store::Result<()> {
        let header = matched.header;
        self.review.cover(header.date);
        let loser = matched
            .colors()
            .find(|&it| header.outcome == Outcome::won_by(!it));
        let may_be_evaluated = self.evaluator.may_cover(header);
        let game = if loser.is_some() || (may_be_evaluated && header.is_annotated) {
            self.store.game(matched.id)?.game
        } else if may_be_evaluated {
            self.evaluator.read(matched.id, header)?
        } else {
            return Ok(());
        };
        self.review.losses_on_time += u64::from(loser.is_some() && ended_on_time(&game));
        if may_be_evaluated {
            self.judge(matched, &game, loser)?;
        }
        Ok(())
    }

    fn judge(&mut self, matched: &Match, game: &Game, loser: Option<Color>) -> store::Result<()> {
        let evaluations = self.evaluator.of(game)?;
        if !evaluations.is_evaluated {
            return Ok(());
        }
        let (review, by_ply) = (&mut self.review, &evaluations.by_ply);
        review.evaluated += 1;
        review.wins_thrown_away += u64::from(loser.is_some_and(|it| was_winning(it, by_ply)));

        let mut blunders = evaluations.blunders.into_iter().peekable();
        for ((made, around), ply) in circumstances(game)?
            .into_iter()
            .zip(by_ply.windows(2))
            .zip(1..)
        {
            let blunder = blunders.next_if(|blunder| blunder.ply == ply);
            if !matched.sides[made.mover] || around.contains(&None) {
                continue;
            }
            review.phases[made.phase as usize]
                .judged
                .add(blunder.is_some());
            if made.is_in_time_trouble {
                review.time_trouble.add(blunder.is_some());
            }
            let found = blunder.map(|blunder| ((matched.id, matched.number, blunder), made));
            self.blunders.extend(found);
        }
        Ok(())
    }
}

pub fn report(database: &Database, query: &ReportQuery) -> Result<Answer<Report>> {
    let database = &database.pinned();
    let player = &query.player;
    let mut snapshot = read_games(database)?;
    let mut reviewer = Reviewer {
        store: Rc::clone(&snapshot.store),
        evaluator: Evaluator::new(&snapshot.store)?,
        review: Review::new(),
        blunders: Vec::new(),
    };
    let filter = player.filter.about(&player.name);
    Selection::new(&mut snapshot, &filter)?.each_until(&mut snapshot, |matched| {
        reviewer.add(&matched).map(ControlFlow::Continue)
    })?;

    // The notices of the other answers would repeat those of the review.
    let report = Report {
        profile: profile(database, player)?.value,
        review: reviewer.review,
        speeds: groups(database, player, Grouping::Speed, usize::MAX)?.value,
        openings_as_white: openings(database, query, Color::White)?,
        openings_as_black: openings(database, query, Color::Black)?,
        worst: describe_mistakes(&snapshot.store, worst(reviewer.blunders, query))?,
        worst_among: query.worst_among,
        ratings: rating_history(database, player)?.value,
    };
    let (evaluated, games) = (report.review.evaluated, report.profile.record.games);
    if evaluated < games {
        snapshot.note(Notice::Chess(ChessNotice::Evaluated { evaluated, games }));
    }
    note_unread_annotations(&mut snapshot)?;
    Ok(snapshot.answer(report))
}

fn openings(database: &Database, query: &ReportQuery, color: Color) -> Result<Groups> {
    let player = &query.player;
    let with_color = PlayerQuery {
        name: player.name.clone(),
        filter: GameFilter {
            color: Some(color),
            ..player.filter.clone()
        },
        letters: player.letters,
    };
    let is_allowed = player.filter.color.is_none_or(|asked| asked == color);
    let limit = if is_allowed { query.most_openings } else { 0 };
    Ok(groups(database, &with_color, Grouping::Family, limit)?.value)
}

fn worst(blunders: Vec<(FoundBlunder, Circumstances)>, query: &ReportQuery) -> Vec<FoundBlunder> {
    let is_wanted = |made| query.worst_among.is_none_or(|kind| kind.has(made));
    let wanted = blunders.into_iter().filter(|&(_, made)| is_wanted(made));
    let wanted: Vec<FoundBlunder> = wanted.map(|(found, _)| found).collect();
    let worst_first = merge_sort_by(wanted, |(.., a), (.., b)| b.loss().total_cmp(&a.loss()));
    let shown = worst_first.into_iter().skip(query.worst_offset);
    shown.take(query.worst_limit).collect()
}
