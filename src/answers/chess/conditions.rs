//! The values of a filter's conditions, read from text, and the combinations that are refused.

use std::ops::RangeInclusive;
use std::str::FromStr;

use serde::{Deserialize, Deserializer, de};
use shakmaty::Color;

use crate::chess::{
    BoardQuery, Date, Day, EcoRange, FileName, Fragment, GameFilter, GameGroup, Letters,
    MaterialPattern, OpeningPattern, Outcome, Ply, Speed, TypedLine, WantedResult,
};
use crate::formats::bytes::encoding::decode;
use crate::formats::pgn::moves_of;
use crate::import::stored_path;
use crate::text::{listed, name_key, quoted};

/// Declares wrappers that are read from a text by a function, whose error says in Spanish what is wrong.
macro_rules! values {
    ($($name:ident($value:ty) = $read:expr;)*) => {$(
        #[derive(Clone)]
        pub struct $name(pub $value);

        impl FromStr for $name {
            type Err = String;

            fn from_str(text: &str) -> Result<$name, String> {
                let read: fn(&str) -> Result<$value, String> = $read;
                read(text).map($name)
            }
        }

        impl<'de> Deserialize<'de> for $name {
            fn deserialize<D: Deserializer<'de>>(text: D) -> Result<$name, D::Error> {
                String::deserialize(text)?.parse().map_err(de::Error::custom)
            }
        }

        impl From<$name> for $value {
            fn from(wrapper: $name) -> $value {
                wrapper.0
            }
        }
    )*};
}

values! {
    Side(Color) = |text| one_of(text, &[("blancas", Color::White), ("negras", Color::Black)]);
    GameResult(WantedResult) = result;
    FirstDay(Day) = |text| Ok(text.parse::<Date>()?.first_day());
    LastDay(Day) = |text| Ok(text.parse::<Date>()?.last_day());
    LowestRating(u64) = |text| number(text, 1800);
    HighestRating(u64) = |text| number(text, 2200);
    FewestMoves(u64) = |text| number(text, 40);
    MostMoves(u64) = |text| number(text, 25);
    EcoCodes(EcoRange) = str::parse;
    OpeningName(OpeningPattern) = |text| OpeningPattern::new(text).ok_or_else(|| no_text("siciliana"));
    EventName(Fragment) = |text| fragment(text, "Linares");
    GameSpeed(Speed) = |text| one_of(text, &Speed::ALL.map(|speed| (speed.name(), speed)));
    Moves((TypedLine, BoardQuery)) = moves;
    Material(MaterialPattern) = str::parse;
    Board(BoardQuery) = str::parse;
    Group(GameGroup) = group;
}

/// A command line gives a path, which is resolved as an import's is. A page's address gives what
/// is stored, and that is never looked for on the disk.
#[derive(Clone)]
pub struct File(pub FileName);

impl FromStr for File {
    type Err = String;

    fn from_str(text: &str) -> Result<File, String> {
        if text.is_empty() {
            return Err("falta el nombre del fichero, como partidas.pgn".to_owned());
        }
        let (typed, stored) = (text.to_owned(), stored_path(text.as_ref()));
        Ok(File(FileName { typed, stored }))
    }
}

impl<'de> Deserialize<'de> for File {
    fn deserialize<D: Deserializer<'de>>(text: D) -> Result<File, D::Error> {
        let stored = String::deserialize(text)?;
        let typed = stored.clone();
        Ok(File(FileName { typed, stored }))
    }
}

/// What a filtered question is about.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum FilterScope {
    Games,
    /// One player, or each in turn. The filter then needs no name to know whose side it means.
    Players,
}

/// Conditions that are each right, and together can only be a slip.
pub struct Clash {
    /// The condition that the user should change.
    pub condition: &'static str,
    pub reason: &'static str,
    /// The options of a command that is right.
    pub example: &'static str,
}

pub fn check(filter: &GameFilter, scope: FilterScope) -> Result<(), Clash> {
    check_range(&filter.period, "hasta", "--desde 2015 --hasta 2016")?;
    check_range(&filter.ratings, "elo-max", "--elo-min 1800 --elo-max 2200")?;
    let example = "--min-movimientos 20 --max-movimientos 40";
    check_range(&filter.moves, "max-movimientos", example)?;

    let is_players_result = matches!(
        filter.result,
        Some(WantedResult::PlayerWins | WantedResult::PlayerLoses)
    );
    let names_player = !filter.players.is_empty() || !filter.rivals.is_empty();
    let has_side = names_player || scope == FilterScope::Players;
    if !has_side && (filter.color.is_some() || is_players_result) {
        return Err(Clash {
            condition: "jugador",
            reason: "el color, y ganar o perder, son los de un jugador, y falta decir cuál",
            example: "--jugador Ana --color negras",
        });
    }
    if !has_side && filter.lowest_rival.is_some() {
        return Err(Clash {
            condition: "jugador",
            reason: "el Elo del rival es el de quien juega contra un jugador, y falta decir cuál",
            example: "--jugador Ana --rival-min 2000",
        });
    }
    Ok(())
}

fn check_range<T: PartialOrd>(
    range: &Option<RangeInclusive<T>>,
    condition: &'static str,
    example: &'static str,
) -> Result<(), Clash> {
    if range.as_ref().is_some_and(RangeInclusive::is_empty) {
        let reason = "un tramo termina antes de empezar";
        return Err(Clash {
            condition,
            reason,
            example,
        });
    }
    Ok(())
}

/// `None` if neither end is given. An end that is missing is that of `all`.
pub fn range<T: Copy>(
    start: Option<impl Into<T>>,
    end: Option<impl Into<T>>,
    all: RangeInclusive<T>,
) -> Option<RangeInclusive<T>> {
    let is_given = start.is_some() || end.is_some();
    let start = start.map_or(*all.start(), Into::into);
    let end = end.map_or(*all.end(), Into::into);
    is_given.then_some(start..=end)
}

fn number(text: &str, example: u64) -> Result<u64, String> {
    let fault = |_| format!("{} debe ser un número entero, como {example}", quoted(text));
    text.trim().parse().map_err(fault)
}

fn fragment(text: &str, example: &str) -> Result<Fragment, String> {
    Fragment::new(text).ok_or_else(|| no_text(example))
}

fn no_text(example: &str) -> String {
    format!("falta el texto que buscar, como {example}")
}

fn result(text: &str) -> Result<WantedResult, String> {
    if let Some(outcome) = Outcome::parse(text.trim()) {
        return Ok(WantedResult::Exactly(outcome));
    }
    let named = [
        ("1-0", WantedResult::Exactly(Outcome::WhiteWins)),
        ("0-1", WantedResult::Exactly(Outcome::BlackWins)),
        ("tablas", WantedResult::Exactly(Outcome::Draw)),
        ("gana", WantedResult::PlayerWins),
        ("pierde", WantedResult::PlayerLoses),
    ];
    one_of(text, &named)
}

/// The value with a name, whatever its case and accents.
pub(super) fn one_of<T: Copy>(text: &str, named: &[(&str, T)]) -> Result<T, String> {
    let key = name_key(text);
    let found = named.iter().find(|(name, _)| *name == key);
    found.map(|&(_, value)| value).ok_or_else(|| {
        let names: Vec<&str> = named.iter().map(|&(name, _)| name).collect();
        format!("{} no vale: escriba {}", quoted(text), listed(&names, "o"))
    })
}

/// The moves, and the position that they lead to.
fn moves(text: &str) -> Result<(TypedLine, BoardQuery), String> {
    let moves = moves_of(text.as_bytes());
    let line = TypedLine::read(&moves).map_err(|bad| {
        let written = format!("{} {}", bad.number, decode(moves[bad.index]));
        format!("la jugada {} {}", quoted(&written), bad.reason)
    })?;
    let position = line.board_query().map_err(|damaged| damaged.to_string())?;
    Ok((line, position))
}

/// Some typed moves, as far as they can be played.
pub fn legal_start(text: &str) -> String {
    let mut moves = moves_of(text.as_bytes());
    while let Err(bad) = TypedLine::read(&moves) {
        moves.truncate(bad.index);
    }
    Vec::from_iter(moves.into_iter().map(decode)).join(" ")
}

/// A kind and its value, as in `mes:2024-03`.
fn group(text: &str) -> Result<GameGroup, String> {
    type Reader = fn(&str) -> Result<GameGroup, String>;
    let kinds: [(&str, Reader); _] = [
        ("ritmo", |name| Ok(GameGroup::Speed(name.into()))),
        ("apertura", |name| Ok(GameGroup::Opening(name.into()))),
        ("familia", |name| Ok(GameGroup::Family(name.into()))),
        ("mes", |name| Ok(GameGroup::Month(name.into()))),
        ("rival", |name| Ok(GameGroup::Rival(name.into()))),
        ("juega", |name| Ok(GameGroup::PlayedBy(name.into()))),
        ("gana", |name| Ok(GameGroup::WonBy(name.into()))),
        ("inicio", first_moves),
        ("sigue", continuation),
        ("informe", reviewed),
    ];
    let (kind, value) = text.split_once(':').unwrap_or((text, ""));
    let read = one_of(kind, &kinds)?;
    match value.trim() {
        "" => Err(format!(
            "a {} le falta su valor, como en mes:2024-03",
            quoted(text)
        )),
        value => read(value),
    }
}

fn reviewed(text: &str) -> Result<GameGroup, String> {
    let named = [
        ("con-evaluacion", &GameGroup::Evaluated),
        ("derrotas-por-tiempo", &GameGroup::LostOnTime),
        ("ventajas-perdidas", &GameGroup::ThrownAway),
    ];
    one_of(&text.replace('_', "-"), &named).cloned()
}

fn first_moves(text: &str) -> Result<GameGroup, String> {
    const PLIES: usize = 4;
    let (line, _) = moves(text)?;
    if line.words().len() != PLIES {
        return Err(
            "un inicio son dos jugadas de cada bando, como inicio:e4 e5 Cf3 Cc6".to_owned(),
        );
    }
    Ok(GameGroup::FirstMoves(line.uci()))
}

fn continuation(text: &str) -> Result<GameGroup, String> {
    let ply = match text {
        "fin" => return Ok(GameGroup::Continuation(None)),
        "?" => Some(Ply::UNKNOWN),
        uci => Ply::from_uci(uci.as_bytes()),
    };
    let fault = || {
        format!(
            "{} no vale: escriba las dos casillas, como sigue:g1f3, o sigue:fin",
            quoted(text)
        )
    };
    Ok(GameGroup::Continuation(Some(ply.ok_or_else(fault)?)))
}

/// `es` or `en`.
pub fn notation(text: &str) -> Result<Letters, String> {
    one_of(text, &[("es", Letters::Spanish), ("en", Letters::English)])
}
