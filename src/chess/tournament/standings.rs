//! The players of a tournament, in the order of their points and tie-breaks.

use foldhash::{HashMap, HashSet};
use serde::Serialize;
use shakmaty::Color;

use super::pairing::{Pairing, PairingKind};
use crate::algo::{merge_sort_by, merge_sort_by_key};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TieBreak {
    SonnebornBerger,
    Wins,
    Buchholz,
    /// Buchholz without its lowest term.
    BuchholzCut,
    DirectEncounter,
    GamesAsBlack,
}

/// Points are halves, and their products quarters, so all these sums are exact.
#[derive(Default, Serialize)]
pub struct Entrant {
    /// Players whom no tie-break separates share it.
    #[serde(rename = "puesto")]
    pub place: usize,
    #[serde(rename = "jugador")]
    pub name: String,
    #[serde(rename = "elo")]
    pub rating: Option<u32>,
    #[serde(rename = "puntos")]
    pub points: f64,
    /// Those that were played to a result, as are the wins, the draws and the losses.
    #[serde(rename = "partidas")]
    pub games: u32,
    #[serde(rename = "victorias")]
    pub wins: u32,
    #[serde(rename = "tablas")]
    pub draws: u32,
    #[serde(rename = "derrotas")]
    pub losses: u32,
    #[serde(rename = "sin_jugar")]
    pub unplayed: u32,
    #[serde(rename = "sb")]
    pub sonneborn_berger: f64,
    pub buchholz: f64,
    #[serde(rename = "buchholz_1")]
    pub buchholz_cut: f64,
    #[serde(rename = "negras")]
    pub games_as_black: u32,
    /// The points made against those with whom the player was tied, if that tie-break was applied.
    #[serde(rename = "directo")]
    pub direct_encounter: Option<f64>,
    /// In the order of the pairings.
    #[serde(rename = "resultados")]
    pub encounters: Vec<Encounter>,
}

/// A pairing, as one of its players had it.
#[derive(Serialize)]
pub struct Encounter {
    #[serde(rename = "numero")]
    pub number: u64,
    #[serde(rename = "ronda")]
    pub round: Option<u32>,
    #[serde(rename = "rival")]
    pub rival_name: Option<String>,
    /// The rival's index among the standings.
    #[serde(skip)]
    pub rival: Option<usize>,
    /// `blancas` or `negras`, and `None` for a bye.
    pub color: Option<&'static str>,
    #[serde(rename = "puntos")]
    pub points: f64,
    #[serde(rename = "tipo")]
    pub kind: PairingKind,
}

impl Entrant {
    pub fn value(&self, tie_break: TieBreak) -> Option<f64> {
        match tie_break {
            TieBreak::SonnebornBerger => Some(self.sonneborn_berger),
            TieBreak::Wins => Some(self.wins.into()),
            TieBreak::Buchholz => Some(self.buchholz),
            TieBreak::BuchholzCut => Some(self.buchholz_cut),
            TieBreak::DirectEncounter => self.direct_encounter,
            TieBreak::GamesAsBlack => Some(self.games_as_black.into()),
        }
    }

    fn add(&mut self, pairing: &Pairing, color: Color) {
        let points = pairing.points[color];
        self.points += points;
        self.rating = self.rating.or(pairing.ratings[color]);
        match pairing.kind {
            PairingKind::Played => {
                self.games += 1;
                self.wins += u32::from(points == 1.0);
                self.draws += u32::from(points == 0.5);
                self.losses += u32::from(points == 0.0);
                self.games_as_black += u32::from(color.is_black());
            }
            PairingKind::Forfeit | PairingKind::Bye => self.unplayed += 1,
            PairingKind::Unfinished => {}
        }
        self.encounters.push(Encounter {
            number: pairing.number,
            round: pairing.round,
            rival_name: pairing.players[!color].clone(),
            rival: None,
            color: (pairing.kind != PairingKind::Bye).then(|| color.fold_wb("blancas", "negras")),
            points,
            kind: pairing.kind,
        });
    }

    fn scored(&self) -> impl Iterator<Item = &Encounter> {
        let all = self.encounters.iter();
        all.filter(|it| it.kind != PairingKind::Unfinished)
    }
}

/// Those who stay tied go by name.
pub fn standings(pairings: &[Pairing], tie_breaks: &[TieBreak]) -> Vec<Entrant> {
    let mut players = entrants(pairings);
    find_rivals(&mut players);
    add_rivals_points(&mut players);
    let everyone = (0..players.len()).collect();
    let mut tied_groups = Vec::new();
    for tied in split_by(everyone, |player| players[player].points) {
        tied_groups.extend(break_tie(&mut players, tied, tie_breaks));
    }
    let mut place = 1;
    for tied in tied_groups {
        tied.iter().for_each(|&it| players[it].place = place);
        place += tied.len();
    }
    let mut ranked = merge_sort_by_key(players, |player| player.place);
    find_rivals(&mut ranked);
    ranked
}

/// By name.
fn entrants(pairings: &[Pairing]) -> Vec<Entrant> {
    let mut by_name: HashMap<&str, Entrant> = HashMap::default();
    // A game against oneself, which an alias can make, decides nothing.
    for pairing in pairings
        .iter()
        .filter(|it| it.players.white != it.players.black)
    {
        for color in Color::ALL {
            if let Some(name) = &pairing.players[color] {
                by_name.entry(name).or_default().add(pairing, color);
            }
        }
    }
    let named = by_name.into_iter().map(|(name, standing)| Entrant {
        name: name.to_owned(),
        ..standing
    });
    merge_sort_by(named.collect(), |a: &Entrant, b| a.name.cmp(&b.name))
}

fn find_rivals(players: &mut [Entrant]) {
    let names = players.iter().map(|player| player.name.clone());
    let indexes: HashMap<String, usize> = names.zip(0..).collect();
    for encounter in players.iter_mut().flat_map(|it| &mut it.encounters) {
        encounter.rival = encounter.rival_name.as_ref().map(|name| indexes[name]);
    }
}

/// A forfeit counts as a game against that rival, and a bye as one against a rival with the player's own points.
fn add_rivals_points(players: &mut [Entrant]) {
    let points: Vec<f64> = players.iter().map(|player| player.points).collect();
    for player in players {
        let (mut all, mut weighted, mut lowest) = (0.0, 0.0, f64::INFINITY);
        for encounter in player.scored() {
            let rivals_points = match encounter.kind {
                PairingKind::Bye => player.points,
                _ => encounter.rival.map_or(0.0, |rival| points[rival]),
            };
            all += rivals_points;
            weighted += rivals_points * encounter.points;
            lowest = lowest.min(rivals_points);
        }
        player.sonneborn_berger = weighted;
        player.buchholz = all;
        player.buchholz_cut = (all - lowest).max(0.0);
    }
}

/// The groups that stay tied, the best first.
fn break_tie(players: &mut [Entrant], tied: Vec<usize>, order: &[TieBreak]) -> Vec<Vec<usize>> {
    let mut groups = vec![tied];
    for &tie_break in order {
        let split = |tied| match tie_break {
            TieBreak::DirectEncounter => split_by_encounters(players, tied),
            _ => split_by(tied, |it| players[it].value(tie_break).unwrap_or(0.0)),
        };
        groups = groups.into_iter().flat_map(split).collect();
    }
    groups
}

/// It applies only if all of them have met, and then again to those whom it leaves tied.
fn split_by_encounters(players: &mut [Entrant], tied: Vec<usize>) -> Vec<Vec<usize>> {
    let Some(points) = points_among(players, &tied) else {
        return vec![tied];
    };
    for &player in &tied {
        players[player]
            .direct_encounter
            .get_or_insert(points[&player]);
    }
    let groups = split_by(tied, |player| points[&player]);
    if groups.len() == 1 {
        return groups;
    }
    let again = groups.into_iter();
    again
        .flat_map(|tied| split_by_encounters(players, tied))
        .collect()
}

/// `None` unless they are several, and each has a result against each of the others.
fn points_among(players: &[Entrant], tied: &[usize]) -> Option<HashMap<usize, f64>> {
    let members: HashSet<usize> = tied.iter().copied().collect();
    let points_of = |&player: &usize| {
        let (mut met, mut points) = (HashSet::default(), 0.0);
        for encounter in players[player].scored() {
            if let Some(rival) = encounter.rival.filter(|rival| members.contains(rival)) {
                met.insert(rival);
                points += encounter.points;
            }
        }
        (!met.is_empty() && met.len() + 1 == tied.len()).then_some((player, points))
    };
    tied.iter().map(points_of).collect()
}

/// The players with each value, the highest first.
fn split_by(players: Vec<usize>, value: impl Fn(usize) -> f64) -> Vec<Vec<usize>> {
    let sorted = merge_sort_by(players, |&a, &b| value(b).total_cmp(&value(a)));
    let equals = sorted.chunk_by(|&a, &b| value(a) == value(b));
    equals.map(<[usize]>::to_vec).collect()
}
