//! A filter from plain strings, as a command line or a form gives them.

use std::ops::RangeInclusive;

use shakmaty::Color;

use crate::chess::{
    BoardQuery, BoardSearch, Date, Day, Fragment, GameFilter, Letters, Outcome, Speed, TypedLine,
    WantedResult,
};
use crate::formats::bytes::encoding::decode;
use crate::formats::pgn::moves_of;
use crate::text::{listed, name_key, quoted};

const ALL_TIME: RangeInclusive<Day> = Day::FIRST..=Day::LAST;
const ANY_NUMBER: RangeInclusive<u64> = 0..=u64::MAX;

/// Adds the condition that an option's name and value give, or says in Spanish what is wrong with the value.
pub fn add_condition(filter: &mut GameFilter, name: &str, text: &str) -> Result<(), String> {
    match name {
        "jugador" => filter.players.push(text.to_owned()),
        "contra" => filter.rivals.push(text.to_owned()),
        "color" => filter.color = Some(color(text)?),
        "resultado" => filter.result = Some(result(text)?),
        "desde" => start_at(
            &mut filter.period,
            ALL_TIME,
            text.parse::<Date>()?.first_day(),
        ),
        "hasta" => end_at(
            &mut filter.period,
            ALL_TIME,
            text.parse::<Date>()?.last_day(),
        ),
        "elo-min" => start_at(&mut filter.ratings, ANY_NUMBER, number(text, 1800)?),
        "elo-max" => end_at(&mut filter.ratings, ANY_NUMBER, number(text, 2200)?),
        "min-movimientos" => start_at(&mut filter.moves, ANY_NUMBER, number(text, 40)?),
        "max-movimientos" => end_at(&mut filter.moves, ANY_NUMBER, number(text, 25)?),
        "eco" => filter.eco = Some(text.parse()?),
        "apertura" => filter.opening = Some(fragment(text, "Sicilian")?),
        "evento" => filter.event = Some(fragment(text, "Linares")?),
        "ritmo" => filter.speed = Some(speed(text)?),
        "material" => filter.allow_material(text.parse()?),
        "peones" => filter
            .searches
            .push(BoardSearch::pawns_of(&text.parse::<BoardQuery>()?.board)),
        "mate" => filter.only_mates = true,
        // A board is a board whoever moves, but moves mean the position that the explorer shows.
        "tablero" => filter.board_query = Some(text.parse::<BoardQuery>()?.board.into()),
        "jugadas" => {
            let line = typed_line(text)?;
            filter.board_query = Some(line.board_query().map_err(|damaged| damaged.to_string())?);
            filter.line = Some(line);
        }
        _ => return Err(format!("{} no es una condición", quoted(name))),
    }
    Ok(())
}

/// Conditions that are each right, and together can only be a slip.
pub struct Clash {
    /// The one to change.
    pub condition: &'static str,
    pub reason: String,
}

/// A question about players asks each condition of every player in turn, so it needs none named.
pub fn check_conditions(filter: &GameFilter, is_about_players: bool) -> Result<(), Clash> {
    check_range(&filter.period, "hasta", "--desde 2015 --hasta 2016")?;
    check_range(&filter.ratings, "elo-max", "--elo-min 1800 --elo-max 2200")?;
    let example = "--min-movimientos 20 --max-movimientos 40";
    check_range(&filter.moves, "max-movimientos", example)?;

    let is_players_result = matches!(
        filter.result,
        Some(WantedResult::PlayerWins | WantedResult::PlayerLoses)
    );
    let has_side = is_about_players || !filter.players.is_empty() || !filter.rivals.is_empty();
    if !has_side && (filter.color.is_some() || is_players_result) {
        return Err(Clash {
            condition: "jugador",
            reason: "--color y --resultado gana o pierde son los de un jugador; \
                     diga cuál, como en --jugador Ana --color negras"
                .to_owned(),
        });
    }
    Ok(())
}

fn check_range<T: PartialOrd>(
    range: &Option<RangeInclusive<T>>,
    condition: &'static str,
    example: &str,
) -> Result<(), Clash> {
    if range.as_ref().is_some_and(RangeInclusive::is_empty) {
        let reason = format!("un tramo termina antes de empezar; escríbalo como {example}");
        return Err(Clash { condition, reason });
    }
    Ok(())
}

fn start_at<T: Copy>(range: &mut Option<RangeInclusive<T>>, all: RangeInclusive<T>, start: T) {
    *range = Some(start..=*range.take().unwrap_or(all).end());
}

fn end_at<T: Copy>(range: &mut Option<RangeInclusive<T>>, all: RangeInclusive<T>, end: T) {
    *range = Some(*range.take().unwrap_or(all).start()..=end);
}

fn number(text: &str, example: u64) -> Result<u64, String> {
    let fault = |_| format!("{} debe ser un número entero, como {example}", quoted(text));
    text.trim().parse().map_err(fault)
}

fn fragment(text: &str, example: &str) -> Result<Fragment, String> {
    Fragment::new(text).ok_or_else(|| format!("falta el texto que buscar, como {example}"))
}

fn color(text: &str) -> Result<Color, String> {
    one_of(text, &[("blancas", Color::White), ("negras", Color::Black)])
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

fn speed(text: &str) -> Result<Speed, String> {
    one_of(text, &Speed::ALL.map(|speed| (speed.name(), speed)))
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

fn typed_line(text: &str) -> Result<TypedLine, String> {
    let moves = moves_of(text.as_bytes());
    TypedLine::read(&moves).map_err(|bad| {
        let written = format!("{} {}", bad.number, decode(moves[bad.index]));
        format!("la jugada {} {}", quoted(&written), bad.reason)
    })
}

/// `es` or `en`.
pub fn notation(text: &str) -> Result<Letters, String> {
    one_of(text, &[("es", Letters::Spanish), ("en", Letters::English)])
}
