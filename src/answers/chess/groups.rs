//! One player's record by groups of games, and rating over time.

use std::cmp::Reverse;
use std::str::FromStr;

use foldhash::HashMap;
use serde::Serialize;
use shakmaty::Color;

use super::conditions::one_of;
use super::index::read_games;
use super::profile::PlayerQuery;
use super::results::Record;
use super::selection::Selection;
use crate::algo::{merge_sort_by, merge_sort_by_key};
use crate::answers::{Answer, Database, Result};
use crate::chess::{Aliases, Day, GameHeader, NOBODY, Pace, is_bye, is_nobody};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Grouping {
    Speed,
    Opening,
    /// An opening with all its variations.
    Family,
    Month,
    Rival,
}

impl FromStr for Grouping {
    type Err = String;

    fn from_str(text: &str) -> Result<Grouping, String> {
        use Grouping::{Family, Month, Opening, Rival, Speed};
        one_of(
            text,
            &[
                ("ritmo", Speed),
                ("apertura", Opening),
                ("familia", Family),
                ("mes", Month),
                ("rival", Rival),
            ],
        )
    }
}

pub struct Groups {
    pub grouping: Grouping,
    /// Months in order, and others by their games. The games that lack the datum go last, as `?`.
    pub groups: Vec<Group>,
}

#[derive(Default, Serialize)]
pub struct Group {
    #[serde(rename = "grupo")]
    pub name: String,
    #[serde(flatten)]
    pub record: Record,
    /// The mean rating of the rivals who have one.
    #[serde(rename = "elo_rivales")]
    pub rivals_rating: Option<u64>,
}

pub struct RatingHistory {
    pub name: String,
    /// One for each pace that has a dated rating, the fastest first.
    pub series: Vec<RatingSeries>,
}

pub struct RatingSeries {
    pub pace: Option<Pace>,
    /// The rating after the last game of each day, in order.
    pub days: Vec<(Day, u32)>,
}

#[derive(Default)]
struct Sums {
    record: Record,
    rated_rivals: u64,
    rivals_ratings: u64,
}

impl Grouping {
    fn key(self, header: &GameHeader, rival: Color, aliases: &Aliases) -> String {
        let name = match self {
            Grouping::Speed => header.speed().map(|speed| speed.name().to_owned()),
            Grouping::Rival if is_nobody(header.players[rival]) => None,
            Grouping::Rival => Some(aliases.player(header.players[rival]).to_owned()),
            Grouping::Month => {
                let month = header.date.and_then(|date| date.year_and_month());
                month.map(|(year, month)| format!("{year:04}-{month:02}"))
            }
            Grouping::Family => {
                let name = Grouping::Opening.key(header, rival, aliases);
                name.split([':', ','])
                    .next()
                    .map(|it| it.trim().to_owned())
                    .filter(|it| !it.is_empty())
            }
            Grouping::Opening => {
                let name = header.opening_name().map(str::to_owned);
                name.or_else(|| header.eco.map(|eco| eco.to_string()))
            }
        };
        name.unwrap_or_else(|| NOBODY.to_owned())
    }

    /// Whether a game goes in the group with a name.
    pub(super) fn puts(
        self,
        header: &GameHeader,
        rival: Color,
        aliases: &Aliases,
        name: &str,
    ) -> bool {
        self.key(header, rival, aliases) == name
    }
}

pub fn groups(
    database: &Database,
    query: &PlayerQuery,
    grouping: Grouping,
    limit: usize,
) -> Result<Answer<Groups>> {
    let mut snapshot = read_games(database)?;
    let filter = query.filter.about(&query.name);
    let selection = Selection::new(&mut snapshot, &filter)?;
    let mut sums: HashMap<String, Sums> = HashMap::default();
    selection.each(&mut snapshot, |game| {
        let rival = Color::from_white(game.sides.black);
        let sum = sums
            .entry(grouping.key(game.header, rival, &selection.aliases))
            .or_default();
        sum.record.add(game.header.outcome, game.colors());
        if let Some(rating) = game.header.ratings[rival]
            && !is_bye(game.header.players[rival])
        {
            sum.rated_rivals += 1;
            sum.rivals_ratings += u64::from(rating);
        }
    })?;

    let mut groups = Vec::new();
    for (name, sum) in sums {
        let to_round = sum.rated_rivals / 2;
        groups.push(Group {
            name,
            record: sum.record,
            rivals_rating: (sum.rivals_ratings + to_round).checked_div(sum.rated_rivals),
        });
    }
    let rank = |group: &Group| {
        let games = if grouping == Grouping::Month {
            0
        } else {
            group.record.games
        };
        (group.name == NOBODY, Reverse(games))
    };
    let mut groups = merge_sort_by(groups, |a, b| {
        rank(a).cmp(&rank(b)).then_with(|| a.name.cmp(&b.name))
    });
    groups.truncate(limit);
    Ok(snapshot.answer(Groups { grouping, groups }))
}

pub fn rating_history(database: &Database, query: &PlayerQuery) -> Result<Answer<RatingHistory>> {
    let mut snapshot = read_games(database)?;
    let filter = query.filter.about(&query.name);
    let selection = Selection::new(&mut snapshot, &filter)?;
    let mut points = Vec::new();
    selection.each(&mut snapshot, |game| {
        let header = game.header;
        let day = header
            .date
            .filter(|date| date.year().is_some())
            .map(|date| date.first_day());
        // Chess960 and games from a set position are rated apart.
        let day = day.filter(|_| header.is_usual);
        let rated = game
            .colors()
            .filter_map(|color| day.zip(header.rating_after(color)));
        points.extend(rated.map(|point| (header.pace, header.moment, point)));
    })?;

    let points = merge_sort_by_key(points, |&(pace, moment, (day, _))| {
        (pace.is_none(), pace, day, moment)
    });
    let series = points.chunk_by(|a, b| a.0 == b.0).map(|points| {
        let days = points.chunk_by(|(.., (a, _)), (.., (b, _))| a == b);
        RatingSeries {
            pace: points[0].0,
            days: days.map(|day| day[day.len() - 1].2).collect(),
        }
    });
    let name = selection.player.names[0].clone();
    Ok(snapshot.answer(RatingHistory {
        name,
        series: series.collect(),
    }))
}
